"""Short, exact English for a set of a cell's contents, and for where the zones lie."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

from explainer.model.bits import lowest, members, single
from explainer.model.board import Cell
from explainer.model.constraints import Facts, Var
from explainer.model.model import Model
from explainer.model.phrases import capital, either, listed
from explainer.model.telling import Telling
from explainer.rules.zones.contents import EMPTY, IN, SCELL, Contents, contents_of

_FEW_PAIRS = 5
_CANDIDATE_WORDS = 16

_PLURALS = (
    ("is not an S-cell", "are not S-cells"),
    ("is an S-cell", "are S-cells"),
    ("is a lone digit", "are lone digits"),
    ("is a lone", "are each a lone"),
    ("is ", "are "),
    ("holds ", "hold "),
    ("has ", "have "),
)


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


def zone_claim(mask: int, surely: bool) -> str:
    return f"is {'surely ' * surely}{'in a zone' if mask == IN else 'out of the zones'}"


def symbol_name(symbol: int) -> str:
    """`S-cell`, `empty cell` or `5`, as in "the … of row 1"."""
    return {EMPTY: "empty cell", SCELL: "S-cell"}.get(symbol, str(symbol))


def stated(t: Telling, facts: Facts, narrow: Facts | None = None) -> str:
    """The facts as clauses. Cells that share a claim share a clause."""
    groups: dict[str, list[Var]] = {}
    clauses = []
    for var, mask in facts.items():
        variable = t.model.variables[var]
        if t.model.is_cell(var) and t.model.board.scells:
            groups.setdefault(claim(t.model, (narrow or facts)[var], mask), []).append(var)
        elif variable.key.startswith("zone "):
            groups.setdefault(zone_claim(mask, not t.supposed), []).append(variable.near[0])
        else:
            clauses.append(t.clause(var, (narrow or facts)[var], mask))
    shared = (f"{t.names(who)} {plural(text) if len(who) > 1 else text}" for text, who in groups.items())
    return _joined([*shared, *clauses])


def facts(t: Telling, variables: Iterable[Var] | None = None) -> str:
    """The premises about these variables, or about all."""
    chosen = {v: t.premises[v] for v in (t.premises if variables is None else variables) if v in t.premises}
    return stated(t, chosen, {var: t.known[var] & mask or mask for var, mask in chosen.items()})


def live(t: Telling, cell: Cell) -> int:
    """The reader's candidates, less any pairs that are too large for a projection."""
    contents = contents_of(t.model.board)
    return t.known[cell] & (~contents.double | contents.projectable if t.model.puzzle.of("projections") else -1)


def pairs_left(t: Telling, cell: Cell) -> str:
    """`14 or 18`: what the reader still has for the cell as an S-cell. Empty if that is a long list."""
    pairs = members(live(t, cell) & contents_of(t.model.board).double)
    return either(t.model.board.labels[value] for value in pairs) if 0 < len(pairs) <= _FEW_PAIRS else ""


def why_pairs(t: Telling, cell: Cell) -> str:
    """`can use only 1, 4 and 8, with a total of at most 9`, if that is what leaves an S-cell its pairs."""
    contents, digits = contents_of(t.model.board), t.model.board.digits
    usable = [digit for digit in digits if t.known[cell] & contents.having[digit]]
    pairs = contents.double & ~contents.with_any(digit for digit in digits if digit not in usable)
    reason, left = f"can use only {listed(usable)}", live(t, cell) & contents.double
    if pairs == left:
        return reason
    if t.model.puzzle.of("projections") and pairs & contents.projectable == left:
        return f"{reason}, with a total of at most {digits[-1]}"
    return ""


def _by_candidates(t: Telling, cells: list[Var], told: Container[Var]) -> str:
    """`given that r1c1 is a lone 2 or 5, `: the candidates that a conclusion leans on, if they are not yet told."""
    if not (untold := [cell for cell in cells if cell not in told]):
        return ""
    known = stated(t, {cell: t.known[cell] for cell in untold})
    if not untold[1:] and not t.known[untold[0]] & ~contents_of(t.model.board).double and pairs_left(t, untold[0]):
        known = f"{t.name(untold[0])} can only be {pairs_left(t, untold[0])}"
    if len(known.split()) <= _CANDIDATE_WORDS:
        return f"given that {known}, "
    return f"by {'their' if len(cells) > 1 else 'its'} candidates "


def result(t: Telling, without: Var | None = None, told: Container[Var] = ()) -> str:
    """What the conclusions add to the premises; or what they leave, where that is much shorter to say.

    `told` are the cells whose candidates the sentence has given already.
    """
    model = t.model
    if not model.board.scells:
        return t.result()
    plain, narrow, remaining, left_over = {}, {}, {}, []
    for var, shown in t.conclusions.items():
        left = t.after(var)
        if var == without:
            continue
        if not model.is_cell(var):
            plain[var] = narrow[var] = shown
            continue
        shown, added = _added(t, var)
        whole = claim(model, shown, added)
        if whole.startswith("is empty or") and not t.known[var] & contents_of(model.board).empty:
            shown &= ~contents_of(model.board).empty
            whole = claim(model, shown, added)
        if single(left):
            why = f"{t.name(var)} {whole}, leaving " if len(whole.split()) <= 11 else _by_candidates(t, [var], told)
            why = "" if single(shown) else why
            left_over.append(why + t.placing(var, lowest(left)))
        elif left and len(whole.split()) > 5 + len(claim(model, left, added).split()):
            remaining[var] = added
        else:
            plain[var], narrow[var] = (
                added,
                shown if whole.startswith(("is not", "holds no")) else left & shown or shown,
            )
    if remaining:
        rest = stated(t, remaining, {var: t.after(var) for var in remaining})
        left_over.insert(0, _by_candidates(t, list(remaining), told) + rest)
    return _joined([*filter(None, [stated(t, plain, narrow)]), *left_over])


def _added(t: Telling, cell: Cell) -> tuple[int, int]:
    """The least and the most that a claim about the cell may allow, so as not to repeat its own candidates."""
    shown, whole, clue = t.conclusions[cell], t.model.variables[cell].domain, t.inference.filter
    if clue and cell in t.premises:
        masks = tuple([whole if var == cell else t.given(var) for var in clue.vars])
        afresh = (clue.narrow(masks) or masks)[clue.vars.index(cell)]
        if not afresh & t.known[cell] & ~shown and afresh & shown:
            return afresh, afresh
    return shown, shown | whole & ~t.given(cell)


def so(t: Telling, reason: str) -> str:
    """A whole sentence: the reason, then the conclusions or the contradiction."""
    return capital(f"{reason}, which is impossible." if t.impossible else f"{reason}, so {result(t)}.")


def plural(text: str) -> str:
    for one, many in _PLURALS:
        text = f" {text}".replace(f" {one}", f" {many}")[1:]
    return text


def _joined(clauses: list[str]) -> str:
    return "; ".join(clauses) if any("," in clause for clause in clauses[:-1]) else listed(clauses)
