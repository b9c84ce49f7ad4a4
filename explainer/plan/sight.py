"""What a reader sees in the grid itself: the digits placed in a cell's row, column and box, and its pencil marks."""

from explainer.model.argument import Fillings, HiddenSet, NakedSet
from explainer.model.bits import lowest, mask_of, members, union
from explainer.model.constraints import ALWAYS, Facts, Source
from explainer.model.inference import Inference
from explainer.propagate.position import Position
from explainer.propagate.view import View

_MOST_MARKS = 4


def is_pencilled(candidates: int) -> bool:
    """Whether they are so few that a reader writes them in."""
    return candidates.bit_count() <= _MOST_MARKS


def noted(inference: Inference) -> Facts:
    """What its words say of each variable: its conclusions, and the set or the list that it names."""
    named: Facts = {}
    match inference.argument:
        case NakedSet(cells=cells, digits=digits) | HiddenSet(places=cells, digits=digits):
            named = dict.fromkeys(cells, digits)
        case Fillings(ways=ways):
            own = [{var: part.values for part in way for var in part.cells} for way in ways]
            named = {var: union(row.get(var, -1) for row in own) for var in own[0]} if own else {}
    return named | {var: mask & named.get(var, -1) for var, mask in inference.conclusions.items()}


def housemates(view: View) -> list[int]:
    """For each cell, the mask of the others in its houses."""
    board = view.model.board
    found = [0] * len(board.cells)
    for house in board.houses:
        cells = mask_of(house.cells)
        for cell in house.cells:
            found[cell] |= cells & ~(1 << cell)
    return found


def in_sight(position: Position, cell: int) -> int:
    """The values that an open cell's houses leave it."""
    mask, clashing = position.model.variables[cell].domain, position.board.contents.clashing
    for other in members(position.view.kept(housemates)[cell] & position.placed):
        mask &= ~clashing[lowest(position.domains[other])]
    return mask


def rule_between(position: Position, a: int, b: int) -> Source:
    """That by which two cells see each other."""
    return next(each.source for each in position.view.apart if a in each.vars and b in each.vars)


def is_a_line(position: Position, rule: Source) -> bool:
    """Whether it keeps cells apart by their order or their size, and is no move, cage or extra house."""
    is_a_house = any(unit.constraint.source.name == rule.name for unit in position.view.units)
    return rule.shows != ALWAYS and rule.law.at != "in" and not is_a_house


def seen_otherwise(position: Position, cell: int, values: int) -> list[int]:
    """The placed cells that take some of these values from a cell, where none in its houses does."""
    found = []
    if others := position.view.peers[cell] & ~position.view.kept(housemates)[cell] & position.placed:
        values &= in_sight(position, cell)
        for other in members(others):
            if taken := values & position.board.contents.clashing[lowest(position.domains[other])]:
                found.append(other)
                values &= ~taken
    return found
