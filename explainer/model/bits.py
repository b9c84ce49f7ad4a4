"""Small sets as bit masks: bit `v` stands for the value, or the cell, `v`."""

from collections.abc import Iterable

from explainer.model.memo import remembered


@remembered
def members(mask: int) -> tuple[int, ...]:
    """The members of a mask, rising."""
    found = []
    while mask:
        low = mask & -mask
        found.append(low.bit_length() - 1)
        mask ^= low
    return tuple(found)


def mask_of(values: Iterable[int]) -> int:
    mask = 0
    for value in values:
        mask |= 1 << value
    return mask


def union(masks: Iterable[int]) -> int:
    whole = 0
    for mask in masks:
        whole |= mask
    return whole


def single(mask: int) -> bool:
    """Whether the mask has just one member."""
    return mask != 0 and mask & (mask - 1) == 0


def is_run(mask: int) -> bool:
    """Whether its members follow each other with no gap."""
    return not mask & (mask + (mask & -mask))


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def highest(mask: int) -> int:
    return mask.bit_length() - 1
