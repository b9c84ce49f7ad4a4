"""From a model to a verdict and a trail of inferences."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from explainer.model.bits import lowest
from explainer.model.deadline import A_LINK, OutOfTime
from explainer.model.errors import Unsound
from explainer.model.inference import Inference
from explainer.model.model import Model
from explainer.model.puzzle import Grid
from explainer.model.saved import DEFAULT_LOOKAHEAD, TIERS
from explainer.proof.counting import Counter
from explainer.proof.prover import Prover
from explainer.proof.sat import SatProver
from explainer.propagate.position import Position
from explainer.search.bifurcate import Bifurcation
from explainer.search.colouring import miscolouring
from explainer.search.direct import DirectSearch
from explainer.search.letters import Letterer
from explainer.search.lookahead import LookaheadSearch
from explainer.search.retrying import FEW, Stall, with_few_lookaheads

QUICK_COUNT = 1_500_000  # effort that counts the solutions of most puzzles
# If a solve's first try at counting is not enough, it goes on later, with what the steps have proved by then.
_FIRST_COUNT, _SECOND_COUNT = 400_000, 3_000_000
_PATIENCE = 4  # long suppositions in a row that place no digit, before nested cases go for one
_BETWEEN = 46  # the dearest technique tried between the look-aheads of one scan

Progress = Callable[[str, Position], None]
"""Told, now and then, the phase ("counting", "solving", "looking ahead", "bifurcating", or a verdict)."""


class Enough(Exception):
    """Raised by a `Progress` that has learned all it needs, to end the solve there."""


@dataclass
class Solve:
    position: Position
    limit: int
    solutions: list[Grid] | None = None  # up to two; None while they are not counted
    fogbound: bool = False
    stopped: bool = False  # by the deadline, or by Ctrl-C
    interrupted: bool = False
    _counters: dict[type[Prover], tuple[int, Counter]] = field(default_factory=dict)  # each with the cells that it sees

    @property
    def outcome(self) -> str:
        """The verdict; or "solved", since the tier depends on the steps that survive trimming."""
        if self.solutions is not None and len(self.solutions) != 1:
            return "multiple" if self.solutions else "broken"
        return "solved" if self.position.solved and self.solutions else "fogbound" if self.fogbound else "undecided"

    def _counter(self, prover: type[Prover], lit: int = -1) -> Counter:
        if prover not in self._counters or self._counters[prover][0] != lit:
            self._counters[prover] = lit, Counter(self.position.model, lit, prover)
        (counter := self._counters[prover][1]).know(self.position.domains)
        return counter

    def count(self, effort: int = 0) -> None:
        if self.position.failed and self.solutions != []:
            if self.solutions or Counter(self.position.model).solutions(1):
                raise Unsound("the steps reach a contradiction, though the puzzle has a solution")
            self.solutions = []
        if self.solutions is None:
            self.solutions = self._counter(SatProver).solutions(2, effort)

    def forced(self, variables: Sequence[int] | None = None) -> dict[int, int]:
        """The open cells, or those of these variables, whose values follow from what shows."""
        position = self.position
        return self._counter(Prover, position.view.lit if position.model.fog else -1).forced(variables or position.open)


def tier(inference: Inference, limit: int) -> str:
    return TIERS[0 if not inference.cases else 2 if inference.nested or inference.length > limit else 1]


def deduce(model: Model) -> Position:
    """As far as direct techniques go."""
    DirectSearch(position := Position(model)).run()
    return position


def solve(
    position: Position,
    limit: int = DEFAULT_LOOKAHEAD,
    progress: Progress | None = None,
    solutions: list[Grid] | None = None,
    letters: bool = False,
) -> Solve:
    """Counts the solutions, then finds steps until the grid is full or no further digit follows.

    No technique and no look-ahead is shown a solution. A broken puzzle is only counted: see `argue`.
    `solutions` spares the count, where it is already known. With `letters`, the path is for a whole guide: a stall
    may be solved in letters, and the state's position may be that of a second path.
    """
    state = Solve(position, limit, solutions)
    try:
        first_stalls: list[Stall] = []
        _run(state, progress or (lambda phase, position: None), letters, first_stalls)
        if letters and state.outcome == "solved":
            state.position = with_few_lookaheads(position, limit, first_stalls) or position
    except Enough:
        pass
    except OutOfTime:
        state.stopped = True
    except KeyboardInterrupt:
        state.stopped = state.interrupted = True
    return state


def _run(state: Solve, progress: Progress, letters: bool, first_stalls: list[Stall]) -> None:
    position = state.position
    direct, ahead = DirectSearch(position), LookaheadSearch(position, state.limit)
    progress("counting", position)
    if not position.model.puzzle.clues and not position.model.fog:
        direct.run()  # quicker than counting on a classic, and steps that fill the grid show that it has one solution
        if position.solved:
            state.solutions = [tuple(lowest(position.domains[cell]) for cell in position.board.cells)]
    state.count(_FIRST_COUNT)
    stalls, checked = 0, None
    long_at: list[int] = []
    grinding, scanned = False, -1  # once nested cases are needed anyway, only a new digit earns another scan
    letterer, nested = Letterer(position, state.limit), Bifurcation(position, state.forced)
    while state.solutions != []:
        progress("multiple" if state.outcome == "multiple" else "solving", position)
        letters &= state.outcome != "multiple"
        direct.run(instead=letterer.directly if letters else None)
        if position.solved or position.failed:
            state.count()
            return
        stalls += 1
        if position.model.fog or stalls == 1:
            state.count(0 if position.model.fog else _SECOND_COUNT)
        if state.solutions == []:
            return
        if (position.model.fog or state.outcome == "multiple") and checked != position.placed:
            if not state.forced():
                state.fogbound = state.outcome != "multiple"
                return
            checked = position.placed
        if letters and state.outcome != "multiple" and (lettered := letterer.looking_ahead()):
            position.apply(lettered)
            continue
        progress("looking ahead", position)
        if not grinding and state.outcome != "multiple" and (parted := miscolouring(position, state.limit)):
            position.apply(parted)
            continue
        found = None if grinding and scanned == position.placed else ahead.short()
        scanned = position.placed
        if found and len(first_stalls) == stalls - 1 < FEW:
            first_stalls.append(Stall(position.copy(), ahead.choices(found)))
        if not found:
            state.count()
            if state.outcome in ("multiple", "broken"):
                return
            progress("bifurcating", position)
            if not grinding and long_at.count(position.placed) < _PATIENCE:
                found = ahead.long()
            found = found or nested.step()
            if tier(found, state.limit) == "bifurcation":
                long_at.append(position.placed)
                ahead.hurried = bool(position.view.filters)
                grinding |= ahead.hurried and found.nested
        direct.hurried = bool(position.view.filters) and not ahead.is_careful
        while found and not position.failed:
            position.apply(found)
            position.model.deadline.reserve(found.length * A_LINK)
            direct.run(_BETWEEN)
            found = None if position.model.fog or state.outcome == "multiple" or grinding else ahead.spare()


def argue(position: Position, limit: int = DEFAULT_LOOKAHEAD, most: int = -1) -> None:
    """Takes a position with no solution on to its contradiction, if suppositions that are not nested get there.

    It gives up after `most` of them, unless that is -1.
    """
    direct, ahead = DirectSearch(position), LookaheadSearch(position, limit)
    direct.run()
    while most and not position.failed and (found := ahead.short() or ahead.long()):
        most -= 1
        position.apply(found)
        direct.run()
