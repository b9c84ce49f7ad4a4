"""What each cell can add to a divisible sum, as the reader has it, and which of those cannot be."""

from collections.abc import Iterable, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

from explainer.model.bits import lowest, members
from explainer.model.board import Cell
from explainer.model.telling import Telling
from explainer.rules.zones.contents import IN, OUT, contents_of
from explainer.rules.zones.pencil import live, side
from explainer.rules.zones.remainders import Congruence, Term

_MOST_FILLINGS = 5000


class Share(NamedTuple):
    """One thing that a cell can hold, on one side of the zones' border."""

    cell: Cell
    value: int
    side: int
    amount: int
    symbols: int  # none, on the side that the sum does not count


class Clash(NamedTuple):
    """Two cells that see each other would both have this symbol."""

    symbol: int
    cells: tuple[Cell, ...]


def shares_of(t: Telling, term: Term) -> list[Share]:
    contents = contents_of(t.model.board)
    sides = OUT if term.zone is None else side(t, term.cell, term.zone)
    return [
        Share(term.cell, value, where, factor * contents.totals[value], contents.symbols[value] if factor else 0)
        for value in members(live(t, term.cell))
        for where, factor in ((OUT, term.outside), (IN, term.inside))
        if where & sides and not (where == OUT and term.zone is not None and contents.double >> value & 1)
    ]


def amounts(shares: Iterable[Share]) -> list[int]:
    return sorted({share.amount for share in shares})


def totals(cells: Iterable[Sequence[Share]]) -> list[int]:
    """What these cells can add between them."""
    made = {0}
    for shares in cells:
        made = {total + amount for total in made for amount in amounts(shares)}
    return sorted(made)


def needs(congruence: Congruence, others: Iterable[Sequence[Share]]) -> list[int]:
    """The remainders that these cells leave for one more to make up."""
    return sorted({(congruence.target - total) % congruence.modulus for total in totals(others)})


def clashes(t: Telling, congruence: Congruence, cells: Sequence[Sequence[Share]]) -> list[Clash] | None:
    """A few clashes, one of which spoils each filling that has the right sum. None if that is too much to try."""
    distinct = [{(share.amount, share.symbols): share for share in shares}.values() for shares in cells]
    fillings = list(islice(product(*distinct), _MOST_FILLINGS + 1))
    spoilt = [
        [
            Clash(lowest(a.symbols & b.symbols), (a.cell, b.cell))
            for a, b in combinations(filling, 2)
            if a.symbols & b.symbols and t.sees(a.cell, b.cell)
        ]
        for filling in fillings
        if (sum(share.amount for share in filling) - congruence.target) % congruence.modulus == 0
    ]
    if len(fillings) > _MOST_FILLINGS or not all(spoilt):
        return None
    found: list[Clash] = []
    while waiting := [clash for own in spoilt if not set(own) & set(found) for clash in own]:
        found.append(max(dict.fromkeys(waiting), key=waiting.count))
    return found
