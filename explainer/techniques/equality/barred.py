"""A house or a clue needs a digit. A cell that differs from each of its places, seen or not, cannot be that digit."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from explainer.arguments.subject import Aims, Batches, Finding, Move, Subject
from explainer.model.argument import Need, Pointing, cited
from explainer.model.bits import mask_of, members
from explainer.model.constraints import Constraint, Facts
from explainer.model.equalities import TwinPointing, Twins
from explainer.model.inference import Filter, Inference, inferred
from explainer.propagate.position import Position
from explainer.propagate.view import Unit
from explainer.techniques.classic.singles import wanted_digits
from explainer.techniques.equality.equal_cells import WHOLE_CLASS, Equals, Links, differences, equalities, links_of
from explainer.techniques.holding import Needs, open_clues, without

BARRED = 77

Classes = dict[int, Equals]


class Needed(NamedTuple):
    by: Unit | Filter
    digits: int
    places: int


def needs(position: Position) -> Iterator[Needed]:
    """Those of the houses, and of the clues that the puzzle states."""
    yield from (Needed(unit, 1 << digit, places) for unit, digit, places in wanted_digits(position) if places)
    for clue, cells in open_clues(position):
        masks = clue.pick(position.domains)
        for digit in position.board.digits if clue.source.lines else ():
            places = cells & position.spots[digit]
            if places.bit_count() > 1 and not clue.narrow(without(clue, masks, 1 << digit, places)):
                yield Needed(clue, 1 << digit, places)


def barred_digits(position: Position) -> Iterator[Inference]:
    equal, unlike, peers = equalities(position), differences(position), position.view.peers
    cells = [cell for cell in position.open if cell in equal or cell in unlike]
    held = list(needs(position)) if cells else []
    classes = {cell: Equals(position, cell, equal, WHOLE_CLASS) for cell in cells}
    for cell, twins in classes.items():
        stand_ins = {other: each for other, each in classes.items() if twins.seen & mask_of(each.cells)}
        barred = twins.seen | twins.parted(unlike) | mask_of(stand_ins)
        lost: dict[Unit | Filter, Needed] = {}
        for need in held:
            if position.domains[cell] & need.digits and not need.places & ~barred and need.places & ~peers[cell]:
                by, digits, places = lost.get(need.by, need)
                lost[by] = Needed(by, digits | need.digits, places | need.places)
        yield from filter(None, (_barred(position, need, twins, unlike, stand_ins) for need in lost.values()))


def _barred(position: Position, need: Needed, twins: Equals, unlike: Links, stand_ins: Classes) -> Inference | None:
    (by, digits, places), cell = need, twins.cells[0]
    alike, results = _reasons(twins, unlike, stand_ins, places)
    if isinstance(by, Filter):
        return None if cell in by.vars else _Barred(position, need, alike, results).infer(position.domains)
    node = TwinPointing(Need(digits, members(places), by.cited), alike, tuple(map(cited, results)))
    rest = position.board.anything & ~digits
    premises = dict.fromkeys(members(by.mask & ~places), rest)
    return inferred(node, {cell: rest}, premises, [by.constraint, *links_of(*alike), *results])


def _reasons(twins: Equals, unlike: Links, others: Classes, places: int) -> tuple[tuple[Twins, ...], list[Constraint]]:
    """What parts a cell from these places: its equals, then those of the places; and the results."""
    seen, theirs, parting = places & twins.seen, [], {}
    for place in members(places & ~twins.seen):
        if (twin := next((twin for twin in twins.cells if place in unlike.get(twin, ())), None)) is not None:
            parting[place] = twin
        else:
            stand_in = next(cell for cell in others[place].cells if twins.seen >> cell & 1)
            theirs.append(others[place].joining([stand_in]))
            seen |= 1 << stand_in
    ours = twins.joining([*dict.fromkeys([*twins.covering(seen).cells, *parting.values()])][1:])
    return (ours, *theirs), list(dict.fromkeys(unlike[twin][place] for place, twin in parting.items()))


class _Barred(Needs):
    def __init__(self, position: Position, need: Needed, twins: tuple[Twins, ...], results: list[Constraint]) -> None:
        assert isinstance(need.by, Filter)
        super().__init__(need.by, position.board.contents, need.digits, need.places, twins[0].cells[:1], True)
        self.cites, self.cost = (*self.cites, *links_of(*twins), *results), BARRED
        self.twins, self.results = twins, tuple(map(cited, results))

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        for batch in super().moves(subject, masks, aims):
            yield (partial(self._parted, move) for move in batch)

    def _parted(self, move: Move, masks: Facts) -> Finding | None:
        if not (found := move(masks)) or not isinstance(found.argument, Pointing):
            return None
        need = found.argument.need
        need = replace(need, places=tuple(place for place in need.places if self.seen >> place & 1))
        return Finding(TwinPointing(need, self.twins, self.results), found.shows)
