"""Naked and hidden sets, and fish. Each is a pigeonhole count."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeVar

from explainer.model.argument import Fish, HiddenSet, NakedSet, TooFew
from explainer.model.bits import mask_of, members
from explainer.model.constraints import Facts
from explainer.model.inference import Inference, inferred
from explainer.propagate.position import Position
from explainer.propagate.view import Unit
from explainer.techniques.classic.singles import confined, seeing_all, wanted_digits

Key = TypeVar("Key")

SIZES = {2: "pair", 3: "triple", 4: "quad"}
FISH = {2: "X-wing", 3: "Swordfish", 4: "Jellyfish"}
NAKED = {2: 38, 3: 43, 4: 52}
HIDDEN = {2: 40, 3: 47, 4: 62}
FISH_COST = {2: 56, 3: 63, 4: 72}


def tight(items: Sequence[tuple[Key, int]], size: int) -> Iterator[tuple[tuple[Key, ...], int]]:
    """Each choice of `size` (key, mask) items whose masks have just `size` members between them."""
    small = [item for item in items if 2 <= item[1].bit_count() <= size]

    def grow(keys: tuple[Key, ...], whole: int, start: int) -> Iterator[tuple[tuple[Key, ...], int]]:
        if len(keys) == size:
            if whole.bit_count() == size:
                yield keys, whole
            return
        for index in range(start, len(small) - size + len(keys) + 1):
            if (more := whole | small[index][1]).bit_count() <= size:
                yield from grow((*keys, small[index][0]), more, index + 1)

    return grow((), 0, 0) if len(small) >= size else iter(())


def naked_sets(size: int, position: Position) -> Iterator[Inference]:
    """N cells that see each other and have only N digits between them use those digits up.

    So a cell that sees each of them that can hold one of the digits cannot hold it.
    """
    domains, peers = position.domains, position.view.peers
    small = [cell for cell in position.open if 2 <= domains[cell].bit_count() <= size]

    def grow(cells: tuple[int, ...], digits: int, further: list[int]) -> Iterator[Inference]:
        if len(cells) == size:
            if found := naked_set(position, cells, digits):
                yield found
            return
        for index, cell in enumerate(further):
            if (more := digits | domains[cell]).bit_count() <= size:
                yield from grow((*cells, cell), more, [c for c in further[index + 1 :] if peers[cell] >> c & 1])

    return grow((), 0, small)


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
    for unit, wanted in _by_unit(position).items():
        for digits, places in tight(wanted, size) if len(wanted) > size else ():
            own = mask_of(digits)
            if conclusions := {cell: own for cell in members(places) if position.domains[cell] & ~own}:
                premises = dict.fromkeys(members(unit.mask & ~places), position.board.anything & ~own)
                yield inferred(
                    HiddenSet(unit.constraint, own, members(places)), conclusions, premises, [unit.constraint]
                )


def fish(size: int, position: Position) -> Iterator[Inference]:
    """If N rows keep a digit within N columns, they use up those columns' copies of it; and the other way round."""
    board, by_unit = position.board, _by_unit(position)
    for base, cover, side in (("r", "c", 1), ("c", "r", 0)):
        lines = [unit for unit in by_unit if unit.kind == base]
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


def _by_unit(position: Position) -> dict[Unit, list[tuple[int, int]]]:
    return position.kept(_near_focus) if position.focus == -1 else _near_focus(position)


def _near_focus(position: Position) -> dict[Unit, list[tuple[int, int]]]:
    found: dict[Unit, list[tuple[int, int]]] = defaultdict(list)
    for unit, digit, places in wanted_digits(position, position.focus):
        found[unit].append((digit, places))
    return found
