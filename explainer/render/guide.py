"""A finished guide, and the way to one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from explainer.model.bits import lowest
from explainer.model.deadline import Deadline, OutOfTime
from explainer.model.errors import Unsound
from explainer.model.inference import Inference
from explainer.model.model import Model
from explainer.model.puzzle import Grid, Puzzle
from explainer.model.saved import DEFAULT_LOOKAHEAD, TIERS
from explainer.plan.budget import Budget, leave_time_to_check
from explainer.plan.clash import Clash, argument
from explainer.plan.finishing import drawn_out, finished
from explainer.plan.order import tidy, written_together
from explainer.plan.polishing import polished
from explainer.proof.counting import settle
from explainer.propagate.position import Position
from explainer.render.opening import link_to_play
from explainer.render.solution_code import Code
from explainer.render.steps import Step, tell
from explainer.rules.catalogue import build, rules_of
from explainer.search.solve import Progress, Solve, solve
from explainer.search.trim import trim


@dataclass(frozen=True)
class Guide:
    model: Model
    verdict: str
    steps: Sequence[Step]
    lookahead: int
    end: Position  # where the steps lead
    known: Sequence[int]  # the candidates there, with what a finished grid forces of a drawing
    solutions: Sequence[Grid] = ()
    clash: Clash | None = None
    interrupted: bool = False
    settled: bool = True  # false if time ran out before `known` had all that the grid forces
    code: Code | None = None  # the solution code, if one was asked for

    @property
    def puzzle(self) -> Puzzle:
        return self.model.puzzle

    @property
    def complete(self) -> bool:
        return self.verdict in TIERS

    @property
    def solution(self) -> Grid | None:
        """If there is just one."""
        return self.solutions[0] if len(self.solutions) == 1 else None

    @property
    def link(self) -> str | None:
        return link_to_play(self.model, self.solution)


def write(
    puzzle: Puzzle,
    lookahead: int = DEFAULT_LOOKAHEAD,
    timeout: float | None = None,
    full: bool = False,
    progress: Progress | None = None,
) -> Guide:
    try:
        model = build(puzzle, Deadline(timeout))
        position = Position(model)
    except (OutOfTime, KeyboardInterrupt) as stop:
        bare = Position(Model(puzzle, rules=[]))
        rules_of(puzzle)
        return Guide(
            bare.model, "undecided", (), lookahead, bare, bare.domains, interrupted=not isinstance(stop, OutOfTime)
        )
    leave_time_to_check(model.deadline)
    return finish(solve(position, lookahead, progress, letters=True), full, progress)


def finish(state: Solve, full: bool = False, progress: Progress | None = None) -> Guide:
    """The guide to a solve. It replaces the model's deadline, so that what was proved can be written down."""
    position, model, lookahead = state.position, state.position.model, state.limit
    if state.outcome == "broken":
        return _broken(state, progress)
    budget = Budget(model.deadline)
    model.deadline = budget.for_trimming()
    known, settled = state.position.domains, False
    if state.outcome == "solved":
        with suppress(OutOfTime, KeyboardInterrupt):
            known, settled = settle(model, drawn_out(position).domains), True
    inferences = _kept(state, full)
    if state.outcome == "solved":
        left, model.deadline = model.deadline, Deadline()
        inferences = finished(position, inferences, lookahead, left)
    model.deadline = Deadline()
    steps = tell(model, inferences, lookahead, position.view, budget=budget, full=full, pictures=True)
    end = steps[-1].parts[-1].after if steps else Position(model, position.view)
    verdict = "undecided" if state.outcome == "solved" and not end.solved else state.outcome
    if verdict == "solved":
        verdict = max((step.tier for step in steps), key=TIERS.index, default="direct")
        if state.solutions != [tuple(lowest(known[cell]) for cell in model.board.cells)]:
            raise Unsound("the steps end in a grid that is not the solution")
    known = known if end.solved else end.domains
    return Guide(model, verdict, steps, lookahead, end, known, state.solutions or (), None, state.interrupted, settled)


def _kept(state: Solve, full: bool) -> list[Inference]:
    """A guide that reaches no solution keeps its removals. Short of time, it keeps as many as it can write down."""
    position = state.position
    try:
        if position.solved and not full:
            kept = tidy(position)
        else:
            kept = trim(position, dict(enumerate(position.domains)), full=full, placed=not full)
    except OutOfTime:
        return [event.inference for event in position.trail if event.inference.single != "given"]
    with suppress(OutOfTime):
        return written_together(polished(position, kept, prune=position.solved and not full))
    return kept


def _broken(state: Solve, progress: Progress | None) -> Guide:
    model = told = state.position.model
    if progress:
        progress("broken", state.position)
    clash, interrupted = Clash(), state.interrupted
    kept: list[Inference] = []
    try:
        clash.find(model)
        told, kept = argument(model, clash, state.limit)
    except (OutOfTime, KeyboardInterrupt) as stop:
        interrupted |= isinstance(stop, KeyboardInterrupt)
    budget = Budget(model.deadline)
    model.deadline = told.deadline = Deadline()
    steps = tell(told, kept, state.limit, budget=budget)
    steps = [] if budget.fell_short else steps
    end = Position(model)
    return Guide(model, "broken", steps, state.limit, end, end.domains, (), clash, interrupted)
