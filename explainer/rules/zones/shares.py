"""What each cell can add to a divisible sum, as the reader has it, and which of those cannot be."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from explainer.model.bits import members
from explainer.model.board import Cell
from explainer.model.telling import Telling
from explainer.rules.zones.contents import IN, OUT, contents_of
from explainer.rules.zones.pencil import live, side
from explainer.rules.zones.remainders import Congruence, Term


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


def ways(congruence: Congruence, cells: Sequence[Sequence[Share]]) -> Iterator[tuple[int, ...]]:
    """What the cells can each add, so that the sum is right."""
    if not cells:
        yield from [()] * (congruence.target % congruence.modulus == 0)
        return
    wanted = needs(congruence, cells[1:])
    for amount in amounts(cells[0]):
        if amount % congruence.modulus in wanted:
            for rest in ways(replace(congruence, target=congruence.target - amount), cells[1:]):
                yield amount, *rest


def clashes(t: Telling, congruence: Congruence, cells: Sequence[Sequence[Share]]) -> list[Clash] | None:
    """A few clashes, one of which spoils each filling that has the right sum. None if some filling has no clash."""
    distinct = [[*{(share.amount, share.symbols): share for share in shares}.values()] for shares in cells]
    distinct.sort(key=len)
    wanted = [needs(congruence, distinct[index + 1 :]) for index in range(len(distinct))]

    def spoil(filling: list[Share]) -> Iterator[list[Clash]]:
        """The clashes of each way to go on, as soon as it has one."""
        own = [
            Clash(symbol, tuple(sorted((a.cell, b.cell))))
            for a, b in combinations(filling, 2)
            for symbol in members(a.symbols & b.symbols)
            if t.sees(a.cell, b.cell)
        ]
        if own or len(filling) == len(distinct):
            yield own
            return
        made = sum(share.amount for share in filling)
        for share in distinct[len(filling)]:
            if (made + share.amount) % congruence.modulus in wanted[len(filling)]:
                yield from spoil([*filling, share])

    spoilt = []
    for own in spoil([]):
        if not own:
            return None
        spoilt.append(own)
    found: list[Clash] = []
    while waiting := Counter(clash for own in spoilt if set(own).isdisjoint(found) for clash in own):
        found.append(waiting.most_common(1)[0][0])
    return found
