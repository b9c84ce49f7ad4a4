"""Naked and hidden sets, and fish. Each is a pigeonhole count."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from explainer.model.argument import Fish, HiddenSet, NakedSet, TooFew
from explainer.model.bits import mask_of, members
from explainer.model.constraints import Facts
from explainer.model.inference import Inference, inferred
from explainer.propagate.position import Position
from explainer.techniques.classic.singles import confined, seeing_all, unplaced

Key = TypeVar("Key")

SIZES = {2: "pair", 3: "triple", 4: "quad"}
FISH = {2: "X-wing", 3: "Swordfish", 4: "Jellyfish"}
NAKED = {2: 38, 3: 43, 4: 52}
HIDDEN = {2: 40, 3: 47, 4: 62}
FISH_COST = {2: 56, 3: 63, 4: 72}


def tight(items: Sequence[tuple[Key, int]], size: int) -> Iterator[tuple[tuple[Key, ...], int]]:
    """Each choice of `size` (key, mask) items whose masks have just `size` members between them."""
    small = [item for item in items if 2 <= item[1].bit_count() <= size]

    chosen: list[tuple[tuple[Key, ...], int, int]] = [((), 0, 0)]
    for lacking in reversed(range(size)):
        chosen = [
            ((*keys, key), more, index)
            for keys, whole, start in chosen
            for index, (key, mask) in enumerate(small[start : max(0, len(small) - lacking)], start + 1)
            if (more := whole | mask).bit_count() <= size
        ]
        if not chosen:
            break
    return ((keys, whole) for keys, whole, _ in chosen if whole.bit_count() == size)


def naked_sets(size: int, position: Position) -> Iterator[Inference]:
    """N cells that see each other and have only N digits between them use those digits up.

    So a cell that sees each of them that can hold one of the digits cannot hold it.
    """
    domains = position.domains
    small = [cell for cell in position.open if 2 <= domains[cell].bit_count() <= size]
    return _grown(position, size, (), 0, small)


def _grown(
    position: Position, size: int, cells: tuple[int, ...], digits: int, further: list[int]
) -> Iterator[Inference]:
    domains, peers = position.domains, position.view.peers
    for index, cell in enumerate(further, 1):
        more, seen = digits | domains[cell], peers[cell]
        if len(cells) + 1 == size:
            if found := naked_set(position, (*cells, cell), more):
                yield found
        elif fitting := [c for c in further[index:] if seen >> c & 1 and (more | domains[c]).bit_count() <= size]:
            yield from _grown(position, size, (*cells, cell), more, fitting)


def naked_set(position: Position, cells: tuple[int, ...], digits: int) -> Inference | None:
    domains, anything = position.domains, position.board.anything
    seen = seeing_all(position, mask_of(cells))
    conclusions = {c: anything & ~digits for c in members(seen & ~position.placed) if domains[c] & digits}
    if position.supposed and (crowded := [cell for cell in conclusions if not domains[cell] & ~digits]):
        cells = tuple(sorted((*cells, crowded[0])))
        return inferred(TooFew(cells, digits), {}, dict.fromkeys(cells, digits))
    if conclusions:
        premises = dict.fromkeys(cells, digits)
        return inferred(NakedSet(tuple(sorted(cells)), digits), conclusions, premises)
    for digit in members(digits) if len(cells) > 2 else ():
        holders = mask_of(cell for cell in cells if domains[cell] >> digit & 1)
        if holders and (targets := seeing_all(position, holders) & position.spots[digit] & ~mask_of(cells)):
            conclusions = dict.fromkeys(members(targets), anything & ~(1 << digit))
            premises = {cell: digits if holders >> cell & 1 else digits & ~(1 << digit) for cell in cells}
            return inferred(NakedSet(tuple(sorted(cells)), digits), conclusions, premises)
    return None


def hidden_sets(size: int, position: Position) -> Iterator[Inference]:
    """N digits with only N places between them in a house fill those places."""
    spots, focus = position.spots, position.focus
    for unit, wanted in unplaced(position):
        if len(wanted) <= size or not (cells := unit.mask) & focus:
            continue
        scarce = [(digit, places) for digit in wanted if (places := spots[digit] & cells).bit_count() <= size]
        for digits, places in tight(scarce, size) if len(scarce) >= size else ():
            own = mask_of(digits)
            if conclusions := {cell: own for cell in members(places) if position.domains[cell] & ~own}:
                premises = dict.fromkeys(members(unit.mask & ~places), position.board.anything & ~own)
                yield inferred(
                    HiddenSet(unit.constraint, own, members(places)), conclusions, premises, [unit.constraint]
                )


def fish(size: int, position: Position) -> Iterator[Inference]:
    """If N rows keep a digit within N columns, they use up those columns' copies of it; and the other way round."""
    board = position.board
    for base, cover, side in (("r", "c", 1), ("c", "r", 0)):
        lines = [
            unit for unit, wanted in unplaced(position) if wanted and unit.mask & position.focus and unit.kind == base
        ]
        for digit in board.contents.symbols:
            places = [position.spots[digit] & unit.mask for unit in lines]
            few = [i for i, mask in enumerate(places) if mask.bit_count() <= size and lines[i].symbols >> digit & 1]
            spans = [(i, mask_of([board.place(cell)[side] for cell in members(places[i])])) for i in few]
            for chosen, span in tight(spans, size):
                units = [lines[i] for i in chosen]
                covers = [position.model.houses[f"{cover}{i + 1}"] for i in members(span)]
                covered = mask_of(cell for house in covers for cell in house.vars)
                if targets := covered & position.spots[digit] & ~sum(unit.mask for unit in units):
                    premises: Facts = {}
                    for i in chosen:
                        premises |= confined(position, lines[i], digit, places[i])
                    conclusions = dict.fromkeys(members(targets), board.contents.lacking(digit))
                    found = Fish(tuple(lines[i].needs(digit, places[i]) for i in chosen), tuple(covers))
                    yield inferred(found, conclusions, premises, (c for unit in units for c in unit.citing(digit)))
