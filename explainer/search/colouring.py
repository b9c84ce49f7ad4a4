"""A digit that nobody knows yet has two places in a house. Suppose that it is in one, and colour the cells that must
then be equal. If some colour is left with no place in a house, the digit is in the other.
"""

from collections.abc import Iterator

from explainer.model.bits import lowest, members, single
from explainer.model.inference import Inference
from explainer.propagate.position import Position
from explainer.search.cases import refutation
from explainer.search.suppositions import equal_to
from explainer.techniques.equality.homes import homeless, where_it_goes
from explainer.techniques.equality.survey import Survey

_MOST_JOINED = 24  # many of them will be trimmed away
_FOLLOWED = 12


def miscolouring(position: Position, limit: int) -> Inference | None:
    """The shortest of a few look-aheads that each show two cells to differ."""
    if not limit or not position.board.contents.one_digit or position.board.contents.lettered:
        return None
    failing = sorted(_failing(position))[:_FOLLOWED]
    found = filter(None, (_followed(position, cell, place) for _, cell, place in failing))
    return min((each for each in found if each.length <= limit), key=lambda each: each.length, default=None)


def _followed(position: Position, cell: int, place: int) -> Inference | None:
    branch = position.suppose(*equal_to(position, cell, place))
    for _ in range(_MOST_JOINED):
        position.model.deadline.check()
        if not (found := next(homeless(branch), None) or next(where_it_goes(branch), None)):
            break
        branch.apply(found)
        if branch.failed:
            return refutation(branch)
    return None


def _failing(position: Position) -> Iterator[tuple[int, int, int]]:
    """Each cell with one of its digit's two places that fails, after how many cells have been joined."""
    survey, houses = Survey(position), [unit.mask for unit in position.view.units]
    start = _Colours(houses, position.placed, {cell: (1 << cell, survey.places(cell)) for cell in position.open})
    for cell, others in survey.links.items():
        for other in others:
            start.join(cell, other)
    asked: set[int] = set()
    for cell, (own, room) in start.colours.items():
        position.model.deadline.check()
        for places in (room & house for house in houses if not own & house and not room & house & position.placed):
            for place in members(places) if places.bit_count() == 2 else ():
                if (pair := own | start.colours[place][0]) not in asked:
                    asked.add(pair)
                    if joined := _Colours(houses, position.placed, dict(start.colours)).fails(cell, place):
                        yield joined, cell, place


class _Colours:
    """For each open cell, those that equal it and those that may. It keeps no reasons, and so is quick."""

    def __init__(self, houses: list[int], placed: int, colours: dict[int, tuple[int, int]]) -> None:
        self.houses, self.placed, self.colours = houses, placed, colours

    def join(self, a: int, b: int) -> list[int]:
        """Gives the cells that are left with less room."""
        (own, room), (other, more) = self.colours[a], self.colours[b]
        own, room, changed = own | other, room & more, [a]
        for cell, (theirs, left) in self.colours.items():
            if own >> cell & 1:
                self.colours[cell] = own, room
            elif theirs & ~room and left & own:
                self.colours[cell] = theirs, left & ~own
                changed.append(cell)
        return changed

    def fails(self, a: int, b: int) -> int:
        """How many cells are joined before a colour has no place in a house; 0 if that does not come about."""
        waiting, joined = self.join(a, b), 1
        for cell in waiting:
            for house in self.houses:
                own, room = self.colours[cell]
                if not own & house and not (places := room & house):
                    return joined
                if not own & house and single(places) and not places & self.placed and joined < _MOST_JOINED:
                    waiting += self.join(cell, lowest(places))
                    joined += 1
        return 0
