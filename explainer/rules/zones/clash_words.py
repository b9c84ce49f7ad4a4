"""Names a case of a divisible sum, and the clashes that spoil every way to finish it."""

from collections.abc import Sequence

from explainer.model.bits import mask_of
from explainer.model.board import Cell
from explainer.model.phrases import either
from explainer.model.telling import Telling
from explainer.rules.zones.contents import EMPTY, IN, OUT, SCELL, contents_of
from explainer.rules.zones.pencil import live, options
from explainer.rules.zones.remainders import Congruence, Term
from explainer.rules.zones.shares import Share, clashes
from explainer.rules.zones.words import symbol_name, zone_claim


def case_of(t: Telling, term: Term, shares: Sequence[Share]) -> str:
    """`r1c1 = 3 or 6`, `r1c1 empty`, `r1c1 = 4 in a zone`."""
    name, values = t.name(term.cell), mask_of(share.value for share in shares)
    if term.zone in t.conclusions and len({share.side for share in shares}) == 1:
        return name + _holding(t, values) * (values != live(t, term.cell)) + _lying(shares[0].side)
    barred = values & ~t.conclusions.get(term.cell, -1)
    if barred == values or term.zone is None:
        return name + _holding(t, barred)
    lying = _lying((IN | OUT) & ~t.conclusions[term.zone])
    return name + f"{_holding(t, barred)} or" * bool(barred) + lying


def _holding(t: Telling, values: int) -> str:
    if values == contents_of(t.model.board).empty:
        return " empty"
    text = options(t, values)
    return f" {'=' if text[:1].isdigit() else 'as'} {text}"


def _lying(side: int) -> str:
    return zone_claim(side).removeprefix("is")


def spoilt(t: Telling, congruence: Congruence, cells: Sequence[Sequence[Share]], own: Cell | None = None) -> str:
    """`would need a second 1 or 5 in row 4, at r4c1, or an 8 in both r4c1 and r5c1`. The subject is the cell `own`."""
    pairs: dict[tuple[Cell, ...], list[int]] = {}
    for clash in clashes(t, congruence, cells) or ():
        pairs.setdefault(clash.cells, []).append(clash.symbol)
    if not pairs:
        return "would need a repeat in a house"
    return f"would need {', or '.join(_repeat(t, pair, symbols, own) for pair, symbols in pairs.items())}"


def _repeat(t: Telling, pair: tuple[Cell, ...], symbols: list[int], own: Cell | None) -> str:
    symbols = sorted(symbols, key=lambda symbol: (symbol == EMPTY, symbol))
    kinds = either(map(symbol_name, symbols))
    if own in pair:
        return f"a second {kinds} in {t.shared(pair) or 'sight'}, at {t.name(sum(pair) - own)}"
    return f"{'an' if symbols[0] in (8, EMPTY, SCELL) else 'a'} {kinds} in both {t.names(pair)}"
