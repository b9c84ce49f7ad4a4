"""What the options of a cell add to a sum. Cells that add alike share one table, and so what is worked out from it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import gcd

from explainer.model.bits import mask_of, members, union
from explainer.rules.layers.values.slots import MARKED, PLAIN, digits_of

NEVER = 10**9
_BOTH = 1 | 1 << MARKED  # times a digit's bit: its two options


class Adds(dict[int, int]):
    """By option. Get one from `adds_of`."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__


@lru_cache(maxsize=1 << 10)
def adds_of(pairs: tuple[tuple[int, int], ...]) -> Adds:
    return Adds(pairs)


@lru_cache(maxsize=1 << 16)
def least(adds: Adds, sign: int, options: int) -> int:
    """Of what these options add, times the sign."""
    return min([sign * adds[option] for option in members(options)])


@lru_cache(maxsize=1 << 14)
def over(adds: Adds, sign: int, room: int) -> int:
    """The options that add more than there is room for."""
    return mask_of(option for option, add in adds.items() if sign * add > room)


@lru_cache(maxsize=1 << 16)
def stride(adds: Adds, options: int) -> int:
    """The greatest number that divides every difference between what these options add."""
    first = least(adds, 1, options)
    return gcd(*[adds[option] - first for option in members(options)])


Cells = tuple[tuple[Adds, int], ...]
"""Cells that see each other, each with what it adds and its options."""

Pools = tuple[tuple[Adds, int, int], ...]
"""The same, by kinds. Each kind has what it adds, the options of its cells, and their number."""


def _kind(adds: Adds, options: int, scarce: bool) -> tuple[Adds, bool, bool]:
    """Cells are of one kind if they add alike, and have the same sides left."""
    return adds, options & PLAIN > 0, scarce or options > PLAIN


def pools_of(cells: Iterable[tuple[Adds, int]], scarce: bool) -> Pools:
    kinds: dict[tuple[Adds, bool, bool], tuple[Adds, int, int]] = {}
    for adds, options in cells:
        _, had, count = kinds.get(key := _kind(adds, options, scarce), (adds, 0, 0))
        kinds[key] = adds, had | options, count + 1
    return tuple(kinds.values())


def _after(pools: Pools, digit: int, taker: int = -1, kept: int = -1) -> Pools:
    """Without this digit, which a cell of one kind may have taken."""
    kept &= ~(_BOTH << digit)
    return tuple([(adds, o & kept, n - (i == taker)) for i, (adds, o, n) in enumerate(pools) if n > (i == taker)])


@lru_cache(maxsize=1 << 17)
def pooled(pools: Pools, sign: int, scarce: bool) -> tuple[int, ...] | None:
    """The terms of the least that different digits add; None if there are too few. A `scarce` layer has one at most."""
    if not pools:
        return ()
    digits = members(digits_of(union([options for _, options, _ in pools])))
    if len(digits) < sum([count for _, _, count in pools]):
        return None
    digit = digits[0]
    ways = [pooled(_after(pools, digit), sign, scarce)]
    for index, (adds, options, _) in enumerate(pools):
        for option in members(options & _BOTH << digit):
            rest = pooled(_after(pools, digit, index, PLAIN if scarce and option > digit else -1), sign, scarce)
            ways.append(rest if rest is None else (sign * adds[option], *rest))
    return min([way for way in ways if way is not None], key=sum, default=None)


@lru_cache(maxsize=1 << 16)
def least_terms(cells: Cells, sign: int, scarce: bool) -> tuple[int, ...]:
    """Those of the least that some cells add, times the sign: cell by cell, or from the digits that they share."""
    each = tuple([least(adds, sign, options) for adds, options in cells])
    shared = pooled(pools_of(cells, scarce), sign, scarce) if each[1:] else ()
    return shared if shared and sum(shared) > sum(each) else each


@lru_cache(maxsize=1 << 16)
def too_dear(cells: Cells, sign: int, scarce: bool, spare: int) -> tuple[int, ...]:
    """For each cell, the options with which they add over `spare` more than their least."""
    terms, each = least_terms(cells, sign, scarce), [least(adds, sign, options) for adds, options in cells]
    room = spare + sum(terms)
    dear = [over(adds, sign, room - sum(each) + own) & options for (adds, options), own in zip(cells, each)]
    if cells[1:] and any(options & over(adds, sign, spare + min(terms)) for adds, options in cells):
        by_kind = _too_dear(pools_of(cells, scarce), sign, scarce, room)
        plain = [least(adds, sign, options & PLAIN) if options & PLAIN else NEVER for adds, options in cells]
        for place, (adds, options) in enumerate(cells):
            marked = over(adds, sign, room - sum(plain) + plain[place]) & ~PLAIN if scarce else 0
            dear[place] |= (by_kind[_kind(adds, options, scarce)] | marked) & options
    return tuple(dear)


@lru_cache(maxsize=1 << 15)
def _too_dear(pools: Pools, sign: int, scarce: bool, room: int) -> dict[tuple[Adds, bool, bool], int]:
    def fits(index: int, option: int) -> bool:
        rest = pooled(_after(pools, option % MARKED, index, PLAIN if scarce and option > MARKED else -1), sign, scarce)
        return rest is not None and sign * pools[index][0][option] + sum(rest) <= room

    return {
        _kind(adds, options, scarce): mask_of(option for option in members(options) if not fits(index, option))
        for index, (adds, options, _) in enumerate(pools)
    }


def unlike(options: Sequence[int], sign: int) -> list[int] | None:
    """Different values, one for each of these masks, whose total times the sign is no more than any choice gives."""
    left, found = list(members(union(options))[::sign]), []
    for first in sorted([members(mask)[::sign][0] * sign for mask in options]):
        if not (left := [value for value in left if value * sign >= first]):
            return None
        found.append(left.pop(0))
    return found
