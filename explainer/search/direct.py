"""Climbs the ladder for the cheapest direct inference."""

from collections.abc import Callable
from itertools import compress, count, dropwhile, islice
from operator import ne

from explainer.arguments.choice import argued
from explainer.model.bits import mask_of, single
from explainer.model.constraints import Constraint
from explainer.model.inference import Inference, Technique
from explainer.propagate.position import Position
from explainer.techniques.classic.singles import naked_singles
from explainer.techniques.clues import ROUTINE
from explainer.techniques.ladder import ladder

_COMPARED = 60
_NOTED = 50  # a technique notes nothing more for later while so many of its results have open cells
_DEAR = 45  # what a dearer technique finds is kept for later, not looked for again
_PLACING = 6  # placing a digit is worth this much extra effort


class DirectSearch:
    def __init__(self, position: Position, rough: bool = False) -> None:
        """A `rough` one takes all that a filter finds, whether or not a direct argument gives it."""
        self.position, self.rough = position, rough
        self.ladder = ladder(position.model)
        self.hurried = False  # once something has been supposed, a dear find is used before cheaper ones are sought
        self._asked: dict[Technique, tuple[Position, int]] = {}
        self._noted: dict[str, list[Constraint]] = {}
        self._spare: dict[Technique, list[Inference]] = {}

    def run(self, dearest: int = 1000, instead: Callable[[], Inference | None] | None = None) -> None:
        """Applies direct inferences, up to this cost, until there are none. Before a dear one, it tries `instead`."""
        position = self.position
        while not position.failed and not position.solved and (found := self.cheapest(dearest)):
            if instead and found.cost >= _DEAR:
                found = instead() or found
            position.apply(found)
            for technique in [each for each, spare in self._spare.items() if each.in_bulk and found in spare]:
                self._take_all(technique)

    def _take_all(self, technique: Technique) -> None:
        """Results that no filter reads change no candidate, so the technique goes on from them at once."""
        while spare := self._spare[technique]:
            for noted in filter(self.position.changes, spare):
                self.position.apply(noted)
            results = [each.derives for each in spare if each.derives]
            self._noted.setdefault(technique.name, []).extend(results)
            if not all(result.source.silent for result in results) or not self._find(technique):
                break

    def singles(self) -> None:
        """Applies singles, and digits that a clue leaves in its last cell, until there are none."""
        position = self.position
        while not position.failed:
            # A cell's last candidate needs no house named, so it is the quickest to read.
            found = next(naked_singles(position), None) or self.cheapest(ROUTINE)
            if not found or found.cost > ROUTINE:
                return
            position.apply(found)

    def cheapest(self, dearest: int = 1000) -> Inference | None:
        """Among equals, one that places a digit, and then one near the last."""
        best: list[Inference] = []
        for technique in self.ladder:
            if technique.cost > dearest or (best and self._rank(best[0])[0] <= technique.cost):
                break
            self.position.model.deadline.check()
            if self.hurried and not best and technique.cost >= _DEAR:
                if spare := next(filter(None, map(self._left_over, self._spare)), None):
                    return self._argued(spare[0])
            for found in sorted(self._find(technique), key=self._rank):
                if best and self._rank(best[0]) <= self._rank(found):
                    break
                if told := self._argued(found):
                    best = [min([*best, told], key=self._rank)]
        return best[0] if best else None

    def _argued(self, inference: Inference) -> Inference | None:
        """As much of it as one direct argument gives. What has none is left to the look-aheads."""
        return inference if self.rough else argued(self.position.model, self.position.view.peers, inference)

    def _find(self, technique: Technique) -> list[Inference]:
        position = self.position
        if technique.cost < _DEAR:
            return self._sought(technique)
        if not self._left_over(technique):
            room = _COMPARED
            if technique.in_bulk:
                noted = self._noted.get(technique.name, ())
                room = _NOTED - sum(bool(mask_of(c.vars) & ~position.placed) for c in noted)
            self._spare[technique] = self._sought(technique, max(room, 0))
        return self._spare[technique]

    def _sought(self, technique: Technique, most: int | None = None) -> list[Inference]:
        """A technique that can do so looks only near what has changed, or what it found, since it was last asked."""
        position = self.position
        if not technique.wakes:
            return list(islice(filter(position.changes, technique.find(position)), most))
        before, unfinished = self._asked.pop(technique, (None, -1))
        if before and before.view is position.view:
            changed = mask_of(compress(count(), map(ne, before.domains, position.domains)))
            derived = mask_of(var for result in position.derived[len(before.derived) :] for var in result.vars)
            position.focus = unfinished | changed | derived | position.placed ^ before.placed
        try:
            found = list(islice(filter(position.changes, technique.find(position)), most))
        finally:
            position.focus = -1
        if len(found) != most:
            self._asked[technique] = position.fork(), mask_of(var for each in found for var in each.scope)
        return found

    def stalled_at(self, position: Position) -> None:
        """Takes it that no technique finds anything at this earlier position."""
        self._asked = dict.fromkeys(self.ladder, (position, 0))

    def _left_over(self, technique: Technique) -> list[Inference]:
        position = self.position
        again = (i.filter.infer(position.domains) if i.filter else i for i in self._spare.get(technique, ()))
        news = (inference for inference in again if inference and position.changes(inference))
        self._spare[technique] = list(dropwhile(lambda inference: not self._argued(inference), news))
        return self._spare[technique]

    def _rank(self, inference: Inference) -> tuple[int, int]:
        position = self.position
        if inference.impossible:
            return 0, inference.cost
        cells = [var for var in inference.conclusions if position.model.is_cell(var)]
        places = any(single(position.domains[cell] & inference.conclusions[cell]) for cell in cells)
        cost = max(15, inference.cost - _PLACING) if places and inference.cost > 15 else inference.cost
        last = next(iter(position.trail[-1].inference.conclusions), 0) if position.trail else 0
        if not cells or not position.model.is_cell(last):
            return cost, 0
        (r, c), (r2, c2) = position.board.place(cells[0]), position.board.place(last)
        return cost, abs(r - r2) + abs(c - c2)
