"""What `check` finds out. A part that was not asked for, or not reached in time, is None."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from explainer.model.board import Cell
from explainer.model.model import Model
from explainer.model.puzzle import Grid
from explainer.plan.clash import Clash
from explainer.propagate.position import Position
from explainer.render.blocks import Block
from explainer.render.steps import Step
from explainer.search.retrying import FEW


@dataclass(frozen=True)
class Request:
    lookahead: int
    brief: bool = False  # the verdict alone
    conflict: bool = False  # but with a broken puzzle's conflict
    clues: bool = False  # also which clues are spare


GRINDS = FEW + 1
"""From so many look-aheads, a fair puzzle may feel like trial and error."""


@dataclass(frozen=True)
class Look:
    """One look-ahead of a fair path."""

    step: int
    length: int
    cells: tuple[Cell, ...]  # those that it supposes something of


@dataclass(frozen=True)
class WayOn:
    """The shortest case work that was found where logic ends."""

    length: int
    nested: bool
    blocks: Sequence[Block]


@dataclass
class Report:
    """Filled in as the work goes, so that what was found outlasts the deadline."""

    model: Model
    request: Request
    verdict: str = "undecided"
    solutions: Sequence[Grid] = ()
    stopped: bool = False  # by the deadline or by Ctrl-C, with some of the report still to do
    interrupted: bool = False
    end: Position | None = None  # where logic ends, or where time ran out
    # broken
    clash: Clash | None = None
    argument: Sequence[Step] | None = None
    # multiple
    possible: Sequence[int] | None = None  # for each cell, the values that some solution gives it
    # bifurcation and fogbound
    way_on: WayOn | None = None
    light: tuple[Cell, Cell] | None = None  # a dark cell, and one that would be forced if it were lit
    cures: list[Cell] | None = None  # a given in any one of these makes the puzzle fair; or eases one that grinds
    tried: int = 0  # how many givens were tried
    # direct and lookahead
    steps: Sequence[Step] | None = None
    eased: dict[Cell, int] = field(default_factory=dict)  # the look-aheads that are left with each cure
    # with one solution
    undrawn: Sequence[int] | None = None  # the variables of a shading or a route that it leaves open
    # with one solution, on request
    spare_lines: Sequence[int] | None = None
    spare_givens: Sequence[Cell] | None = None
    unused_lines: Sequence[int] | None = None

    @property
    def differing(self) -> list[Cell]:
        """Where two solutions differ."""
        return [cell for cell, values in enumerate(zip(*self.solutions)) if len(set(values)) > 1]

    @property
    def looks(self) -> list[Look]:
        """The look-aheads of its steps."""
        found = []
        for number, part in ((s.number, part) for s in self.steps or () for part in s.parts if part.branches):
            about = (case.tie.vars if case.tie else case.supposed.facts for case in part.inference.cases)
            cells = dict.fromkeys(cell for some in about for var in some for cell in self.model.variables[var].near)
            found.append(Look(number, part.length, tuple(cells)))
        return found
