"""Follows facts to their end, in place and with no reasons.

It reaches what `search.spread` reaches by singles, pointing, naked pairs and one clue at a time. It only says where
that slower search is worth its while, and how much a result would unlock. No step rests on it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import compress, repeat
from math import log2, prod
from operator import ne

from explainer.model.bits import mask_of, members
from explainer.model.constraints import Var
from explainer.model.inference import Filter
from explainer.model.memo import Memo
from explainer.propagate.position import Position

_MOST_PLACES = 3  # of a digit that points

Todo = list[tuple[Var, int]]


@dataclass
class Marks:
    domains: list[int]
    spots: list[int]  # for each symbol, the cells that can hold it, placed ones too

    @cached_property
    def doubt(self) -> float:
        return doubt_in(self.domains)


def doubt_in(domains: Sequence[int]) -> float:
    """How much is still unknown, in bits."""
    return log2(prod(map(int.bit_count, domains)))


class Probe:
    def __init__(self, position: Position, filters: Sequence[Filter]) -> None:
        """The position must have nothing left that these filters, or the houses, find."""
        board, domains = position.board, position.domains
        self._contents, self._peers = board.contents, position.view.peers
        self._seeing = position.view.seeing
        self._filters = sorted(filters, key=lambda clue: len(clue.vars))
        self._readers = [0] * len(domains)
        for index, clue in enumerate(self._filters):
            for var in clue.vars:
                self._readers[var] |= 1 << index
        self.start = self.marks(domains)
        self._houses = []  # for each symbol and some cells, those of their houses that still want it
        for symbol, places in enumerate(self.start.spots):
            units = [
                u for u in position.view.units if u.symbols >> symbol & 1 and not u.mask & places & position.placed
            ]
            self._houses.append(Memo(partial(_meeting, [unit.mask for unit in units])))

    def marks(self, domains: list[int]) -> Marks:
        cells = range(len(self._peers))
        return Marks(domains, [mask_of([c for c in cells if domains[c] & own]) for own in self._contents.holding])

    def follow(self, facts: Iterable[tuple[Var, int]], start: Marks | None = None) -> Marks | None:
        """What is left with these facts too; None if they meet a contradiction."""
        start = start or self.start
        marks = Marks(start.domains[:], start.spots[:])
        domains, spots, todo, unread, filters = marks.domains, marks.spots, list(facts), 0, self._filters
        while todo:
            before = spots[:]
            if (woken := self._settle(domains, spots, todo)) is None or not self._point(before, spots, todo):
                return None
            unread |= woken
            while unread and not todo:
                first = unread & -unread
                unread ^= first
                clue = filters[first.bit_length() - 1]
                if (after := clue.narrow(masks := clue.pick(domains))) != masks:
                    if after is None:
                        return None
                    todo += compress(zip(clue.vars, after), map(ne, masks, after))
        return marks

    def _settle(self, domains: list[int], spots: list[int], todo: Todo) -> int | None:
        """Applies the facts, with the singles and pairs that they leave in cells. Gives the filters to read again."""
        peers, contents, woken = self._peers, self._contents, 0
        plain, cells, readers = contents.one_digit, len(peers), self._readers
        while todo:
            var, mask = todo.pop()
            if (new := (old := domains[var]) & mask) == old:
                continue
            if not new:
                return None
            domains[var] = new
            woken |= readers[var]
            if var >= cells:
                continue
            bit = 1 << var
            for symbol in members(old ^ new if plain else contents.symbols_in(old) ^ contents.symbols_in(new)):
                spots[symbol] ^= bit
            if (count := new.bit_count()) == 1:
                for symbol in members(new if plain else contents.symbols_in(new)):
                    if targets := peers[var] & spots[symbol]:
                        todo += zip(members(targets), repeat(~contents.holding[symbol]))
            elif count == 2 and plain:
                low, high = members(new)
                for other in members(peers[var] & spots[low] & spots[high]):
                    if domains[other] == new and (targets := peers[var] & peers[other] & (spots[low] | spots[high])):
                        todo += zip(members(targets), repeat(~new))
        return woken

    def _point(self, before: list[int], after: list[int], todo: Todo) -> bool:
        """Queues what follows for each symbol that has lost places. False if a house has none for it."""
        seeing, holding = self._seeing, self._contents.holding
        for symbol in compress(range(len(after)), map(ne, before, after)):
            spots = after[symbol]
            for house in self._houses[symbol][before[symbol] ^ spots]:
                if (count := (places := house & spots).bit_count()) <= _MOST_PLACES:
                    if not count:
                        return False
                    if count == 1:
                        todo.append((places.bit_length() - 1, holding[symbol]))
                    if targets := seeing[places] & spots:
                        todo += zip(members(targets), repeat(~holding[symbol]))
        return True


def _meeting(houses: list[int], cells: int) -> list[int]:
    return [house for house in houses if house & cells]
