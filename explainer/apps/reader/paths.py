"""Goes on from a position that the reader already has, and keeps only what is new and needed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from explainer.arguments.choice import argued
from explainer.model.bits import members
from explainer.model.errors import Unsound
from explainer.model.inference import Inference
from explainer.model.model import Model
from explainer.model.puzzle import Grid
from explainer.model.saved import TIERS
from explainer.plan.shorten import effort
from explainer.propagate.position import Position
from explainer.search.bifurcate import Bifurcation
from explainer.search.colouring import miscolouring
from explainer.search.direct import DirectSearch
from explainer.search.lookahead import LookaheadSearch
from explainer.search.solve import QUICK_COUNT, Solve, tier
from explainer.search.trim import Trimmer
from explainer.techniques.ladder import ladder

_AT_ONCE = 70  # the dearest technique that is asked for one inference to settle a question


def branch(position: Position, inferences: Iterable[Inference] = ()) -> Position:
    """A copy that keeps its trail, after those of the inferences that add something."""
    other = position.fork()
    other.trail = position.trail[:]
    for inference in inferences:
        if other.changes(inference):
            other.apply(inference)
    return other


def advance(position: Position, inference: Inference) -> None:
    """Applies an inference to a position that is known to have a solution."""
    position.apply(inference)
    if position.failed:
        raise Unsound("the steps reach a contradiction, though the puzzle has a solution")


def burden(proof: Sequence[Inference], limit: int) -> tuple[int, int]:
    """For choosing between proofs: its hardest tier, then how long it takes to read."""
    return max((TIERS.index(tier(i, limit)) for i in proof), default=0), 3 * effort(proof) + len(proof)


def solutions(model: Model) -> list[Grid]:
    """Up to two. They tell a wrong digit or a false claim, and no step is shown them."""
    state = Solve(Position(model), 0)
    state.count(QUICK_COUNT)
    if state.solutions is None:
        DirectSearch(state.position).run()
        state.count()
    return state.solutions or []


def at_once(position: Position, settles: Callable[[int, int], bool]) -> Iterator[Position]:
    """Where one direct inference leads, for each that leaves some cell with candidates that settle a question."""
    model, domains = position.model, position.domains
    for technique in (each for each in ladder(model) if each.cost <= _AT_ONCE):
        for found in technique.find(position):
            model.deadline.check()
            for cell, mask in found.conclusions.items():
                if model.is_cell(cell) and domains[cell] & ~mask and settles(cell, domains[cell] & mask):
                    aimed = replace(found, conclusions={cell: mask}) if found.filter else found
                    told = argued(model, position.view.peers, aimed)
                    if told and settles(cell, domains[cell] & told.conclusions.get(cell, -1)):
                        yield branch(position, [told])


class Walk:
    """Finds one inference after another, on a branch of its own."""

    def __init__(self, start: Position, limit: int, unique: bool) -> None:
        self.position = position = branch(start)
        self.direct, self.ahead = DirectSearch(position), LookaheadSearch(position, limit)
        self._state = Solve(position, limit)
        self._nested = Bifurcation(position, self._state.forced)
        self._may_end = bool(position.model.fog) or not unique
        self._forced_at = -1

    def can_go_on(self) -> bool:
        """Whether what shows forces another digit."""
        if self._may_end and self._forced_at != self.position.placed:
            if not self._state.forced():
                return False
            self._forced_at = self.position.placed
        return not self.position.solved

    def short(self) -> Inference | None:
        return miscolouring(self.position, self.ahead.limit) or self.ahead.short()

    def long(self) -> Inference:
        return self.ahead.long() or self._nested.step()

    def to_next_digit(self) -> bool:
        position, placed = self.position, self.position.placed
        while position.placed == placed:
            if not (found := self.direct.cheapest()) and not self.can_go_on():
                return False
            advance(position, found or self.short() or self.long())
        return True


class Onward(Trimmer):
    """Trims the part of a trail that follows `start`. All that came before is free to use."""

    def __init__(self, start: Position, end: Position) -> None:
        super().__init__(end)
        self.first = len(start.trail)
        self.paid |= start.placed
        for time in range(self.first):
            before, after = self.history.domains[time : time + 2]
            self.wanted[time] = {var: before[var] & ~after[var] for var in self.trail[time].inference.conclusions}

    def want_cell(self, cell: int) -> None:
        """Keeps what places it; for a given, what lifts the fog from it."""
        time = self.history.placed_at[cell]
        inference = self.trail[time].inference
        lifted = inference.single == "given" and self.model.fog
        for each in members(self.history.lights(time, inference)) if lifted else (cell,):
            self._want_placed(each)

    def walk(self) -> list[Inference]:
        kept = []
        for time in reversed(range(self.first, len(self.trail))):
            if time in self.wanted and self.trail[time].inference.single != "given":
                kept.append(self._trimmed(time, self.trail[time].inference))
        return kept[::-1]


def to_digits(start: Position, end: Position) -> list[Inference]:
    """What leads from `start` to every digit of `end`."""
    trimmer = Onward(start, end)
    trimmer.want_placements()
    return trimmer.walk()
