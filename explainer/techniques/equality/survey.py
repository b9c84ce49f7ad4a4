"""Where each open cell's digit can be, though no one knows yet which digit it is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations
from typing import TypeVar

from explainer.model.argument import cited
from explainer.model.bits import mask_of, members, single, union
from explainer.model.constraints import Constraint, Facts, SameDigits, Unlike
from explainer.model.equalities import Homes, Less, Match
from explainer.model.inference import Inference, inferred
from explainer.propagate.position import Position
from explainer.propagate.view import Unit, View
from explainer.techniques.equality.equal_cells import WHOLE_CLASS, Equals, differences, equalities, links_of

T = TypeVar("T")

_MOST = 3  # digits at once
_LONGEST_CLUE = 6


class Survey:
    """Where each open cell's digit cannot be."""

    def __init__(self, position: Position) -> None:
        self.position, self.links, self.less = position, equalities(position), position.view.kept(_orders)
        self.classes = {cell: Equals(position, cell, self.links, WHOLE_CLASS) for cell in position.open}
        self.unlike = differences(position)
        results = (c for c in position.derived if isinstance(c, SameDigits))
        self.sets = [Match(here, there, (cited(c),)) for c in results for here, there in permutations(c.sides)]

    def may_equal(self, cell: int, other: int) -> bool:
        return bool(self.position.domains[cell] & self.position.domains[other])

    def sharing(self, cell: int) -> int:
        """The cells that have a candidate in common with it."""
        domains = self.position.domains
        return mask_of(other for other in self.position.board.cells if domains[cell] & domains[other])

    def is_paired(self, cells: Sequence[int], room: int) -> bool:
        """Whether one of them is already known to equal a cell of the room."""
        return any(mask_of(self.classes[cell].paths) & room for cell in cells)

    def room(self, cell: int) -> int:
        """The cells that neither sight, order, a match nor an earlier result keeps from holding its digit."""
        twins = self.classes[cell]
        barred = twins.seen | twins.parted(self.unlike) | union(mask_of(self.less[twin]) for twin in twins.cells)
        barred |= union(mask_of(self.classes[other].cells) for other in self.links if twins.seen >> other & 1)
        return ~barred & ~union(mask_of(match.cells) for match in self.sets if not mask_of(match.others) & ~twins.seen)

    def places(self, cell: int) -> int:
        """Those of them that have a candidate in common with it."""
        return self.room(cell) & self.sharing(cell)

    def matches(self) -> Iterator[tuple[Unit, tuple[int, ...], int]]:
        """Each house, with cells that see each other and have only as many places there.

        Where rows, columns and boxes alone confine them, pointing and the law of leftovers say as much.
        """
        position, peers = self.position, self.position.view.peers
        placed, plain = members(position.placed), position.view.kept(_in_houses)
        rooms = {c: self.room(c) & ~mask_of(p for p in placed if not self.may_equal(c, p)) for c in position.open}
        rooms = {cell: room for cell, room in rooms.items() if ~room & ~plain[cell] & ~position.placed & ~(1 << cell)}
        for unit in position.view.units:
            places = {
                cell: spots
                for cell, room in rooms.items()
                if 1 < (spots := room & unit.mask).bit_count() <= _MOST
                if not unit.mask & mask_of(self.classes[cell].cells) and not spots & position.placed
            }
            for room in dict.fromkeys(places.values()):
                fitting = [cell for cell, spots in places.items() if not spots & ~room]
                for cells in combinations(fitting, room.bit_count()):
                    if all(peers[a] >> b & 1 for a, b in combinations(cells, 2)):
                        if any(unit.mask & ~room & ~plain[cell] & ~position.placed for cell in cells):
                            yield unit, cells, room
                            break

    def homes(self, unit: Unit, cells: Sequence[int], room: int) -> tuple[Homes, Facts, list[Constraint]]:
        """The argument, with its premises and what it cites. Each other cell of the house gets its plainest reason."""
        domains, anything, peers = self.position.domains, self.position.board.anything, self.position.view.peers
        premises: Facts = {}
        classes, less, matches, unlike = [], list[Less](), list[Match](), list[Constraint]()
        for cell in cells:
            twins, sight, ordered, lacking = self.classes[cell], 0, [], []
            for other in members(unit.mask & ~room & ~peers[cell]):
                if not self.may_equal(cell, other) and (single(domains[other]) or not twins.seen >> other & 1):
                    lacking.append(other)
                elif twins.seen >> other & 1:
                    sight |= 1 << other
                elif (twin := next((c for c in twins.cells if other in self.less[c]), None)) is not None:
                    less.append(self.less[twin][other])
                    ordered.append(twin)
                elif (twin := next((c for c in twins.cells if other in self.unlike.get(c, ())), None)) is not None:
                    unlike.append(self.unlike[twin][other])
                    ordered.append(twin)
                else:
                    matches.append(match := self._match(other, twins))
                    sight |= mask_of(match.others)
            classes.append(twins.joining([*dict.fromkeys([*twins.covering(sight).cells, *ordered])][1:]))
            placed = all(single(domains[other]) for other in lacking)
            for other in lacking:
                own = ~domains[other] if placed else domains[cell]
                premises[cell] = premises.get(cell, anything) & own
                premises[other] = premises.get(other, anything) & (domains[other] if single(domains[other]) else ~own)
        results = tuple(map(cited, dict.fromkeys(unlike)))
        found = Homes(tuple(classes), unit.constraint, members(room), _once(less), _once(matches), results)
        reasons = [*(each.by for each in found.less), *(each for match in found.matches for each in match.by), *results]
        return found, premises, [unit.constraint, *links_of(*classes), *(c for by in reasons for c in by.pieces)]

    def pointing(self, unit: Unit, places: int, result: Unlike) -> Inference:
        """The first cell's digit has these places in the house, and the others differ from them all."""
        (cell, *others), peers = result.vars, self.position.view.peers
        found, premises, cites = self.homes(unit, [cell], places)
        more = [self.unlike[other][place] for other in others for place in members(places & ~peers[other])]
        found = replace(found, unlike=_once([*found.unlike, *map(cited, more)]))
        return inferred(found, {}, premises, [*cites, *more], result)

    def _match(self, cell: int, twins: Equals) -> Match:
        """The cell, or a set with it, holds the same digits as cells that the twins see."""
        own = self.classes.get(cell)
        for other in own.cells if own else ():
            if own and twins.seen >> other & 1:
                return Match((cell,), (other,), own.joining([other]).by)
        return next(match for match in self.sets if cell in match.cells and not mask_of(match.others) & ~twins.seen)


def _once(items: list[T]) -> tuple[T, ...]:
    return tuple(item for index, item in enumerate(items) if item not in items[:index])


def _in_houses(view: View) -> list[int]:
    board = view.model.board
    return [union(mask_of(house.cells) for house in board.houses if cell in house.cells) for cell in board.cells]


def _orders(view: View) -> list[dict[int, Less]]:
    """For each cell, those out of its sight that one clue makes less than it, or greater."""
    model = view.model
    found: list[dict[int, Less]] = [{} for _ in model.board.cells]
    for clue in (clue for clue in view.filters if len(clue.vars) <= _LONGEST_CLUE):
        whole = tuple(model.domains(clue.vars))
        for (i, small), (j, large) in permutations(enumerate(clue.vars), 2):
            if model.is_cell(max(small, large)) and not view.peers[small] >> large & 1:
                masks = list(whole)
                for digit in model.board.digits:
                    masks[i], masks[j] = whole[i] & -1 << digit, 1 << digit
                    if clue.narrow(tuple(masks)):
                        break
                else:
                    found[small][large] = found[large][small] = Less(small, large, clue.cited)
    return found
