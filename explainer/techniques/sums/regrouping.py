"""Rewrites a bound on a sum so that no cell is in two of its groups.

A reader bounds each cell once. Where two groups overlap, one can give way to the rest of its house: to say that six
cells of a column make at most 39 is to say that the other three make at least 6.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from explainer.techniques.sums.ledger import Entry

_MOST_SWAPS = 4
_WIDTH = 6


class Reason(NamedTuple):
    shares: dict[Entry, float]  # how many times each sum is added
    groups: list[tuple[int, float]]  # cells that see each other, and how many times their least total is added

    @property
    def overlaps(self) -> int:
        seen = count = 0
        for cells, _ in self.groups:
            count, seen = count + (cells & seen).bit_count(), seen | cells
        return count


def without_overlaps(reason: Reason, houses: Sequence[Entry]) -> Reason | None:
    """The same bound, by as few swaps as were found to do it."""
    beam = [reason]
    for _ in range(_MOST_SWAPS + 1):
        if not beam or not beam[0].overlaps:
            break
        swapped = (other for each in beam for other in _swaps(each, houses))
        beam = sorted(swapped, key=lambda each: (each.overlaps, sum(c.bit_count() for c, _ in each.groups)))[:_WIDTH]
    return beam[0] if beam and not beam[0].overlaps else None


def _swaps(reason: Reason, houses: Sequence[Entry]) -> Iterator[Reason]:
    for index, (cells, times) in enumerate(reason.groups):
        others = [*reason.groups[:index], *reason.groups[index + 1 :]]
        if cells.bit_count() > 1 and any(cells & other for other, _ in others):
            for house in (house for house in houses if not cells & ~house.mask):
                shares = reason.shares | {house: reason.shares.get(house, 0) + times}
                if not round(shares[house], 3):
                    del shares[house]
                yield Reason(shares, [*others, (house.mask & ~cells, -times)])
