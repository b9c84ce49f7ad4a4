"""The reader's pencil marks: what each step has said of each variable."""

from collections.abc import Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

from explainer.model.constraints import Var
from explainer.model.model import Model
from explainer.plan.parts import Part
from explainer.plan.sight import is_pencilled, noted
from explainer.plan.steps import Planned
from explainer.propagate.position import Position


class Note(NamedTuple):
    step: int
    part: Part
    mask: int  # the values that it leaves

    @property
    def is_written(self) -> bool:
        """Whether it leaves so few that a reader writes them in the cell."""
        return is_pencilled(self.mask & self.part.before.board.anything)


class Pencil:
    def __init__(self, steps: Sequence[Planned] = ()) -> None:
        self._when: dict[Position, tuple[int, int]] = {}  # a part's place in the guide, and its step
        self._notes: dict[tuple[Model, Var], list[tuple[int, Note]]] = {}
        self._starts = {step.number: step.parts[0].before for step in steps}
        for time, (number, part) in enumerate((step.number, part) for step in steps for part in step.parts):
            self._when[part.before] = time, number
            for var, mask in noted(part.inference).items() if not part.routine else ():
                self._notes.setdefault((part.before.model, var), []).append((time, Note(number, part, mask)))

    def step(self, part: Part) -> int:
        """0 for a link of a case."""
        return self._when.get(part.before, (0, 0))[1]

    def notes(self, part: Part, var: Var) -> list[Note]:
        """Those from before this part, the latest first."""
        now, _ = self._when.get(part.before, (0, 0))
        return [note for time, note in reversed(self._notes.get((part.before.model, var), ())) if time < now]

    def at_first(self, part: Part, var: Var) -> int:
        """Its candidates when the step began."""
        return self._starts.get(self.step(part), part.before).domains[var]

    def in_this_step(self, part: Part, var: Var) -> int:
        """The values that are left by what the step has said so far."""
        return reduce(and_, (note.mask for note in self.notes(part, var) if note.step == self.step(part)), -1)

    def in_mind(self, part: Part, var: Var) -> int:
        """The values that are left by the marks in a cell, and by this step and the last."""
        mask = by_all = part.before.board.anything
        for note in self.notes(part, var):
            by_all &= note.mask
            mask &= note.mask if note.is_written or note.step >= self.step(part) - 1 else -1
        return by_all if is_pencilled(by_all) else mask
