"""Families of digit sets as 512-bit numbers, so that one shift adds a digit to every set at once.

Bit `s` stands for the set whose mask is `s << 1`.
"""

from collections.abc import Sequence
from functools import lru_cache

from explainer.model.bits import members
from explainer.model.memo import Memo, remembered

EMPTY = 1
"""The family that has the empty set alone."""

EVERY = (1 << 512) - 1

SHIFT = [0, *(1 << d for d in range(9))]
WITH = [0, *(sum(1 << s for s in range(512) if s & SHIFT[d]) for d in range(1, 10))]
WITHOUT = [EVERY & ~family for family in WITH]


def _by_size_and_total() -> list[dict[int, int]]:
    table: list[dict[int, int]] = [{} for _ in range(10)]
    for s in range(512):
        digits = members(s << 1)
        table[len(digits)][sum(digits)] = table[len(digits)].get(sum(digits), 0) | 1 << s
    return table


TOTALS = _by_size_and_total()
"""For each size, and each total, the sets of that size and total."""


_REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_ADDING = Memo[int, list[tuple[int, int]]](lambda mask: [(WITHOUT[d], SHIFT[d]) for d in members(mask)])
_TAKING = Memo[int, list[tuple[int, int, int]]](lambda mask: [(WITH[d], SHIFT[d], 1 << d) for d in members(mask)])


def stages(masks: Sequence[int]) -> tuple[int, ...]:
    """The sets that the first 0, 1, 2 … of these cells can hold, if they all see each other."""
    return _stages(tuple(masks))


@remembered
def _stages(masks: tuple[int, ...]) -> tuple[int, ...]:
    if not masks:
        return (EMPTY,)
    found = _stages(masks[:-1])
    before, after = found[-1], 0
    for lacking, shift in _ADDING[masks[-1]]:
        after |= (before & lacking) << shift
    return found + (after,)


def survivors(masks: Sequence[int], reached: Sequence[int], wanted: int) -> list[int]:
    """Each cell's candidates that lead to one of the `wanted` sets. `reached` is `stages(masks)`."""
    kept = list(masks)
    for index in range(len(masks) - 1, -1, -1):
        earlier, left, before = 0, 0, reached[index]
        for having, shift, bit in _TAKING[masks[index]]:
            if back := (wanted & having) >> shift & before:
                left |= bit
                earlier |= back
        wanted, kept[index] = earlier, left
    return kept


def apart(family: int, digits: int, size: int) -> int:
    """What the other cells of `size` can hold, where some hold a set of the family, and all are among `digits`."""
    if digits.bit_count() < size:
        return 0
    found = int.from_bytes(family.to_bytes(64, "little").translate(_REVERSED)) >> (511 ^ digits >> 1)
    for digit in members(digits) if digits.bit_count() > size else ():
        found |= (found & WITH[digit]) >> SHIFT[digit]
    return found


@remembered
def totals_of(masks: tuple[int, ...]) -> tuple[int, ...]:
    """What one variable, or some cells that all see each other, can add up to, rising."""
    return members(masks[0]) if len(masks) == 1 else _totals_in(_stages(masks)[-1])


@remembered
def _totals_in(family: int) -> tuple[int, ...]:
    """Its sets are all of one size."""
    size = (family.bit_length() - 1).bit_count()
    return tuple(sorted([total for total, sets in TOTALS[size].items() if family & sets]))


@lru_cache(maxsize=1 << 12)
def _with_totals(size: int, totals: int) -> int:
    return sum([TOTALS[size][total] for total in members(totals)])


@lru_cache(maxsize=1 << 15)
def making(masks: tuple[int, ...], totals: int) -> tuple[int, ...]:
    """The candidates with which they make one of a mask of totals."""
    if len(masks) == 1:
        return (masks[0] & totals,)
    return tuple(survivors(masks, _stages(masks), _with_totals(len(masks), totals)))


def digit_sets(masks: Sequence[int], total: int | None = None) -> list[tuple[int, ...]]:
    """The combinations that these cells can hold if they all see each other, with this total or with any."""
    return list(map(members, digit_masks(tuple(masks), total)))


def digit_masks(masks: tuple[int, ...], total: int | None = None) -> Sequence[int]:
    """The same, in the same order, each as a mask."""
    if len(masks) == 1:  # it may be a line's total, which runs past 9
        return [1 << value for value in members(masks[0]) if total is None or total == value]
    family = _stages(masks)[-1]
    if family and total is not None:
        family &= TOTALS[len(masks)].get(total, 0)
    return _listed(family)


@remembered
def _listed(family: int) -> tuple[int, ...]:
    return tuple(sorted([s << 1 for s in members(family)], key=members))
