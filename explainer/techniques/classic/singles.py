"""Singles and pointing. They hold for every symbol that a house has once, and so for an S-cell or an empty cell."""

from collections.abc import Iterator

from explainer.model.argument import Pointing
from explainer.model.bits import lowest, members, single
from explainer.model.inference import Inference, inferred
from explainer.model.memo import Memo
from explainer.propagate.position import Position
from explainer.propagate.view import Unit, View

NAKED, HIDDEN, POINTING = 12, 10, 35
_HOLDS = 17  # a digit's last place, in a cell that may hold another too


def naked_singles(position: Position) -> Iterator[Inference]:
    """A cell with one candidate left holds it."""
    domains = position.domains
    return (naked(cell, domains[cell]) for cell in position.open if domains[cell].bit_count() == 1)


def hidden_singles(position: Position) -> Iterator[Inference]:
    """A digit with one place left in a house goes there."""
    for unit, digit, places in wanted_digits(position):
        if not places & (places - 1) and position.changes(found := hidden(position, unit, digit, places)):
            yield found


def pointing(position: Position) -> Iterator[Inference]:
    """A house must put the digit in one of its places, so no cell that sees them all can hold it."""
    seeing, spots = position.view.seeing, position.spots
    for unit, digit, places in wanted_digits(position):
        if places & (places - 1) and (targets := seeing[places] & spots[digit]):
            yield pointed(position, unit, digit, places, targets)


def wanted_digits(position: Position, near: int = -1) -> list[tuple[Unit, int, int]]:
    """Each house, boxes first, with each digit that is not yet placed in it, and the mask of its places."""
    wanted = position.kept(_wanted)
    return wanted if near == -1 else [each for each in wanted if each[0].mask & near]


def _wanted(position: Position) -> list[tuple[Unit, int, int]]:
    spots = position.spots
    return [(unit, digit, spots[digit] & unit.mask) for unit, digits in unplaced(position) for digit in digits]


def unplaced(position: Position) -> list[tuple[Unit, list[int]]]:
    """Each house that has open cells, boxes first, with the digits that are not yet placed in it."""
    cells = members(position.placed)
    return position.view.kept(_by_placed)[position.placed, tuple(map(position.domains.__getitem__, cells))]


def _by_placed(view: View) -> Memo[tuple[int, tuple[int, ...]], list[tuple[Unit, list[int]]]]:
    """What is `unplaced`, by the cells that are placed and their values."""
    units, contents = sorted(view.units, key=lambda unit: unit.kind != "b"), view.model.board.contents

    def find(placed: tuple[int, tuple[int, ...]]) -> list[tuple[Unit, list[int]]]:
        held = [0] * len(contents.holding)
        for cell, values in zip(members(placed[0]), placed[1]):
            for digit in members(contents.symbols_in(values)):
                held[digit] |= 1 << cell
        still = [unit for unit in units if unit.mask & ~placed[0]]
        return [(unit, [d for d in members(unit.symbols) if not held[d] & unit.mask]) for unit in still]

    return Memo(find, 64)


def seeing_all(position: Position, cells: int) -> int:
    return position.view.seeing[cells]


def confined(position: Position, unit: Unit, digit: int, places: int) -> dict[int, int]:
    """The premises that keep a digit out of the rest of a house."""
    return dict.fromkeys(
        members(unit.mask & ~places), position.board.anything & ~position.board.contents.holding[digit]
    )


def naked(cell: int, mask: int) -> Inference:
    return Inference(None, NAKED, {cell: mask}, {cell: mask}, single="naked")


def hidden(position: Position, unit: Unit, digit: int, places: int) -> Inference:
    """With no place at all, this is a contradiction."""
    holding = position.board.contents.holding[digit]
    placed = {lowest(places): holding} if places else {}
    found = inferred(
        Pointing(unit.needs(digit, places)), placed, confined(position, unit, digit, places), unit.citing(digit)
    )
    if places and single(position.domains[lowest(places)] & holding):
        found.single = "hidden"
    elif places and digit in position.board.digits:
        found.cost = _HOLDS
    return found


def pointed(position: Position, unit: Unit, digit: int, places: int, targets: int) -> Inference:
    gone = dict.fromkeys(members(targets), position.board.anything & ~position.board.contents.holding[digit])
    found = inferred(
        Pointing(unit.needs(digit, places)), gone, confined(position, unit, digit, places), unit.citing(digit)
    )
    found.cost = max(found.cost, POINTING)
    return found
