"""The shortest exact claim about a set of a cell's contents."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from explainer.model.bits import lowest, members, single
from explainer.model.board import Cell
from explainer.model.model import Model
from explainer.model.phrases import either, listed
from explainer.rules.zones.contents import EMPTY, SCELL, Contents, contents_of


def name_contents(model: Model) -> None:
    """Gives each cell's variable its phrase."""
    for cell in model.board.cells:
        model.variables[cell] = replace(model.variables[cell], phrase=partial(_phrase, model, cell))


def _phrase(model: Model, cell: Cell, mask: int) -> str:
    return f"{model.board.name(cell)} {claim(model, mask)}"


def claim(model: Model, narrow: int, wide: int | None = None) -> str:
    """`is a lone 3 or 6`: the shortest claim that is true of all of `narrow`, and of nothing outside `wide`.

    With projections, it is silent about the pairs that they rule out everywhere.
    """
    contents = contents_of(model.board)
    whole = contents.anything
    wide = (narrow if wide is None else wide) & whole
    if model.puzzle.of("projections") and narrow & (fitting := whole & ~contents.double | contents.projectable):
        if fitting & ~wide == 0 and wide != whole:
            return _claim(contents, whole, narrow & fitting, wide)
        whole = fitting
    return _claim(contents, whole, narrow & whole, wide & whole)


@lru_cache(maxsize=4096)
def _claim(contents: Contents, whole: int, narrow: int, wide: int) -> str:
    if not narrow:
        return "has nothing left"
    if wide == whole:
        return "can be anything"
    return min(_claims(contents, whole, narrow, wide), key=lambda text: len(text.split()))


def _claims(contents: Contents, whole: int, narrow: int, wide: int) -> Iterator[str]:
    yield f"is {_options(contents, whole, narrow, wide)}"
    if single(narrow):
        return
    yield from _by_traits(contents, whole, narrow, wide)
    totals = contents.totals_of(narrow)
    if contents.with_totals(totals) & whole & ~wide == 0:
        yield f"{'is empty or ' * (totals[0] == 0)}has digit total {either(filter(None, totals))}"
    barred = contents.totals_of(whole & ~wide)
    if not contents.with_totals(barred) & narrow:
        yield f"{'is not empty and ' * (barred[0] == 0)}has a digit total other than {either(filter(None, barred))}"
    yield f"is not {_options(contents, whole, whole & ~wide, whole & ~narrow, 'nor')}"


def _by_traits(contents: Contents, whole: int, narrow: int, wide: int) -> Iterator[str]:
    """Which symbols it has and lacks, as few as will do, then any exceptions."""
    traits = {}
    for symbol in (*contents.board.digits, EMPTY, SCELL):
        if not narrow & contents.having[symbol]:
            traits[symbol, False] = whole & contents.lacking(symbol)
        elif not narrow & contents.lacking(symbol):
            traits[symbol, True] = whole & contents.having[symbol]

    def excess(without: tuple[int, bool] | None = None) -> int:
        left = whole & ~wide
        for trait, mask in traits.items():
            left &= -1 if trait == without else mask
        return left

    for trait in list(traits):
        if excess(trait) == excess():
            del traits[trait]
    held, lacked = ([d for d in contents.board.digits if (d, has) in traits] for has in (True, False))
    parts = [f"holds {listed(held)}"] if held else []
    if lacked:
        parts.append(f"{'but' if held else 'holds'} no {either(lacked)}")
    parts = [" ".join(parts)] if parts else []
    kinds = {(SCELL, True): "is an S-cell", (SCELL, False): "is not an S-cell", (EMPTY, False): "is not empty"}
    if (SCELL, False) in traits and (EMPTY, False) in traits:
        parts.append("is a lone digit")
    else:
        parts += [text for trait, text in kinds.items() if trait in traits]
    if parts and excess():
        parts.append(f"is not {_options(contents, whole, excess(), whole & ~narrow, 'nor')}")
    if parts:
        yield listed(parts)


def _options(contents: Contents, whole: int, narrow: int, wide: int, last: str = "or") -> str:
    """`empty, a lone 3 or an S-cell holding 2`"""
    parts = ["empty"] if narrow & contents.empty else []
    if lone := narrow & contents.lone:
        missing = members(contents.lone & ~wide)
        if not missing:
            parts.append("a lone digit")
        elif len(missing) + 3 < lone.bit_count():
            parts.append(f"a lone digit other than {either(missing)}")
        else:
            parts.append(f"a lone {either(members(lone))}")
    if pairs := narrow & contents.double:
        endings = list(_pairs(contents, whole & contents.double, pairs, wide))
        if last == "or" and endings[0]:  # under a "not", this would be a double negative
            barred = members(whole & contents.double & ~wide)
            endings.append(f" with any pair but {either(contents.board.labels[value] for value in barred)}")
        parts.append("an S-cell" + min(endings, key=lambda text: len(text.split())))
    return listed(parts, last) if len(parts) < 2 or " or " not in parts[-2] else f", {last} ".join(parts)


def _pairs(contents: Contents, whole: int, narrow: int, wide: int) -> Iterator[str]:
    digits, labels, barred = contents.board.digits, contents.board.labels, whole & ~wide
    if not barred:
        yield ""
        return
    if single(narrow):
        yield f" holding {listed(contents.board.contents[lowest(narrow)])}"
        return
    for digit in digits:
        if not narrow & contents.lacking(digit) and not barred & contents.having[digit]:
            yield f" holding {digit}"
    yield f" with the pair {either(labels[v] for v in members(narrow))}"
    safe = [digit for digit in digits if not barred & contents.having[digit] and narrow & contents.having[digit]]
    if not narrow & ~contents.with_any(safe):
        yield f" holding {either(safe)}"
    absent = [digit for digit in digits if not narrow & contents.having[digit] and barred & contents.having[digit]]
    if not barred & ~contents.with_any(absent):
        yield f" without {either(absent)}"
    if not barred & contents.with_totals(totals := contents.totals_of(narrow)):
        yield f" with digit total {either(totals)}"
    if barred == whole & ~contents.projectable:
        yield " whose digits sum to a digit"
