"""Tight sums: combines clues and houses into a sum that can only just be made.

Say that some clues leave A − B = 20, where A is five cells of one box and B five of another. A is at most 35 and B at
least 15, so A is {5,6,7,8,9} and B is {1,2,3,4,5}. No cell need cancel on the way there, so the ledger's greedy search
cannot find it.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from explainer.model.inference import Inference
from explainer.model.model import Model
from explainer.propagate.position import Position
from explainer.propagate.view import View
from explainer.techniques.sums.innies import derivation, ledger_of
from explainer.techniques.sums.ledger import Entry, Ledger, is_checkable
from explainer.techniques.sums.regrouping import without_overlaps

TIGHT = 91

_MOST_TERMS = 24
_MOST_ENTRIES = 24
_MOST_TIMES = 3
_MOST_MOVES = 12
_EXPLAINED = 24
_PROGRESS = 0.87  # after a search that found nothing, the next waits until this share of the candidates is left


Way = dict[Entry, int]
Option = tuple[float, Inference]


@dataclass
class _Tried:
    view: View
    fruitless: int = 0  # how many candidates there were
    state: object = None  # the candidates and the sums of the last search
    ways: list[Way] = field(default_factory=list)  # and what it found


def tight_sums(position: Position) -> Iterator[Inference]:
    """The one sum that rules out most for its length."""
    tried, left = position.view.kept(_Tried), _candidates(position.domains)
    if position.quick or _PROGRESS * tried.fruitless < left <= tried.fruitless:
        return
    if options := _options(position, tried):
        yield max(options, key=lambda option: option[0])[1]
    else:
        tried.fruitless = left


def _options(position: Position, tried: _Tried) -> list[Option]:
    """A search finds several sums. There is no new one while any of those still rules something out."""
    ledger = ledger_of(position)
    if len(ledger.clues) < 2:
        return []
    entries = {entry.constraint: entry for entry in ledger.moves}
    usable = (way for way in tried.ways if all(entry.constraint in entries for entry in way))
    earlier = [{entries[entry.constraint]: times for entry, times in way.items()} for way in usable]
    found, state = list(_gainful(position, ledger, earlier)), (position.domains, list(entries))
    if found or tried.state == state:
        return found
    tried.ways, tried.state = _ways(position, ledger), state
    return list(_gainful(position, ledger, tried.ways))


def _gainful(position: Position, ledger: Ledger, ways: list[Way]) -> Iterator[Option]:
    for chosen in ways:
        if not 0 < len((found := ledger.combined(chosen)).terms) <= _MOST_TERMS or ledger.knows(found):
            continue
        inference = derivation(position, found, tight=True)
        assert inference.derives
        clue = position.view.filter_of(inference.derives)
        before = clue.pick(position.domains)
        if gain := _candidates(before) - _candidates(clue.narrow(before) or ()):
            length = 2 * sum(times**2 for times in chosen.values()) + len(found.terms)
            yield gain**0.3 / length, inference


def _ways(position: Position, ledger: Ledger) -> list[Way]:
    from explainer.techniques.sums.relaxation import Relaxation  # most puzzles never need it, and it is slow to import

    relaxation = Relaxation(position, ledger.moves)
    limits = sorted(relaxation.limits(), key=lambda limit: limit.var)
    reasons = list(relaxation.reasons(limits[:: len(limits) // _EXPLAINED + 1]))
    reasons += filter(None, [without_overlaps(each, list(ledger.houses.values())) for each in reasons if each.overlaps])
    ways = (_whole(reason.shares) for reason in reasons)
    return list({tuple(way.items()): way for way in ways if _is_short(position.model, way)}.values())


def _is_short(model: Model, chosen: Way) -> bool:
    """Two parts of a line that each make its total are swapped for each other in one move."""
    balances = [entry for entry in chosen if not entry.plain]
    totals = Counter(var for entry in balances for var in entry.terms if not model.is_cell(var))
    moves = len(balances) - sum(count // 2 for count in totals.values())
    return 1 < len(chosen) <= _MOST_ENTRIES and moves <= _MOST_MOVES and is_checkable(chosen)


def _whole(shares: dict[Entry, float]) -> Way:
    """The shares, scaled so that the least is 1; empty unless all are then small whole numbers."""
    unit = min(map(abs, shares.values()), default=1)
    times = {entry: share / unit for entry, share in shares.items()}
    if all(abs(n - round(n)) < 0.01 and abs(round(n)) <= _MOST_TIMES for n in times.values()):
        return {entry: round(n) for entry, n in times.items()}
    return {}


def _candidates(masks: tuple[int, ...] | list[int]) -> int:
    return sum(map(int.bit_count, masks))
