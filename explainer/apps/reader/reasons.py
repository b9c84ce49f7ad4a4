"""Finds only the steps that one cell needs, or that rule one candidate out of it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from explainer.apps.reader.digits import Entries, denied
from explainer.apps.reader.paths import Onward, at_once, branch, burden, solutions
from explainer.apps.reader.standing import Standing, standing
from explainer.model.bits import members, single
from explainer.model.board import Cell
from explainer.model.deadline import Deadline, OutOfTime
from explainer.model.inference import Inference
from explainer.model.model import Model
from explainer.model.puzzle import Grid
from explainer.model.saved import DEFAULT_LOOKAHEAD, TIERS
from explainer.plan.budget import Budget
from explainer.plan.order import replay, tidy
from explainer.plan.parts import parts
from explainer.plan.shorten import shortened
from explainer.plan.steps import plan
from explainer.propagate.position import Position
from explainer.render.steps import Step, worded
from explainer.search.cases import refutation
from explainer.search.solve import Progress, solve
from explainer.search.spread import Spread, watches


@dataclass(frozen=True)
class Why:
    cell: Cell
    start: Position
    end: Position
    outcome: str  # placed, given or excluded; or else the verdict that leaves it open
    steps: Sequence[Step] = ()
    without: str = ""  # the candidate that was asked about
    reader: Standing | None = None

    @property
    def model(self) -> Model:
        return self.start.model

    @property
    def candidates(self) -> list[str]:
        """What the steps leave it."""
        left = 0 if self.outcome == "broken" else self.end.domains[self.cell]
        return [self.model.board.contents.labels[value] for value in members(left)]


def why(
    model: Model,
    cell: Cell,
    limit: int = DEFAULT_LOOKAHEAD,
    progress: Progress | None = None,
    entries: Entries | None = None,
    without: str = "",
) -> Why:
    """From the reader's `entries`, if they have any. With `without`, why the cell is not that."""
    start, values = Position(model), denied(model.board, without) if without else 0
    answer, found = Why(cell, start, start, "undecided", without=without), None
    if entries and (entries.digits or entries.marks):
        try:
            if not (found := solutions(model)):
                return replace(answer, outcome="broken")
            reader = _apart_from(cell, values, model, entries, found)
        except (OutOfTime, KeyboardInterrupt):
            return answer
        start = reader.position
        answer = replace(answer, start=start, end=start, reader=reader)
    if start.failed:
        return replace(answer, outcome="broken")
    if values and not start.domains[cell] & values:
        return replace(answer, outcome="excluded")
    if start.placed >> cell & 1:
        return replace(answer, outcome="given")
    state = solve(branch(start), limit, progress, found)
    if state.outcome == "broken":
        return replace(answer, outcome="broken")
    last, ends, quick = state.position, [state.position], []
    with suppress(OutOfTime):
        if values and last.domains[cell] & ~values:
            quick = list(_shortcuts(start, cell, values, limit))
        if last.solved:
            ends += _tidied(start, last) if answer.reader else [replay(start, tidy(last))]
    budget, model.deadline = Budget(model.deadline), Deadline()
    if quick or values and not last.domains[cell] & values:
        proofs = [_removal(start, end, cell, values) for end in ends if not end.domains[cell] & values] + quick
        outcome, proof = "excluded", min(proofs, key=lambda proof: _reading(proof, limit))
    else:
        outcome, proof = state.outcome, min((_needed(start, end, cell) for end in ends), key=lambda p: burden(p, limit))
        if last.placed >> cell & 1:
            outcome = "placed" if last.worked_out >> cell & 1 else "given"
    checked = parts(branch(start), proof, budget)
    if budget.fell_short:
        return answer
    return replace(answer, outcome=outcome, steps=worded(plan(checked, limit)), end=branch(start, proof))


def _apart_from(cell: Cell, values: int, model: Model, entries: Entries, found: Sequence[Grid]) -> Standing:
    """All that the reader wrote is checked, but their own answer to the question is no reason for it."""
    checked = standing(model, entries, found)
    faulty = {*checked.wrong, *checked.lost}
    digits = {other: value for other, value in entries.digits.items() if other != cell and other not in faulty}
    marks = {other: mask for other, mask in entries.marks.items() if other not in faulty | entries.digits.keys()}
    if cell in marks:
        marks[cell] = marks[cell] | values if values or not single(marks[cell]) else model.board.anything
    return replace(
        standing(model, Entries(digits, marks, entries.drawing), found), wrong=checked.wrong, lost=checked.lost
    )


def _tidied(start: Position, solved: Position) -> list[Position]:
    everything = Onward(start, solved)
    everything.want_all()
    return list(filter(None, [shortened(solved, everything.walk(), branch(start))]))


def _reading(proof: Sequence[Inference], limit: int) -> tuple[bool, int]:
    """To one who asks "why not?", a short look-ahead is a better answer than a long direct way round."""
    hardest, length = burden(proof, limit)
    return TIERS[hardest] == "bifurcation", length


def _removal(start: Position, end: Position, cell: Cell, values: int) -> list[Inference]:
    """If the values go by sight of what the fog hid, a given or a clue, then what lights that is needed too."""
    trimmer = Onward(start, end)
    history = trimmer.history
    gone = next(time for time, domains in enumerate(history.domains) if not domains[cell] & values)
    trimmer.want(cell, values, gone)
    proof = trimmer.walk()
    if start.model.fog and branch(start, proof).domains[cell] & values:
        for light in members(history.lights(gone, Inference(None, 0, {cell: ~values})) & ~start.placed):
            trimmer.want_cell(light)
        proof = trimmer.walk()
    return proof


def _shortcuts(start: Position, cell: Cell, values: int, limit: int) -> Iterator[list[Inference]]:
    """What a whole solve may pass by: one direct inference that rules the values out, and supposing them."""
    for end in islice(at_once(start, lambda other, left: other == cell and not left & values), 1):
        yield _removal(start, end, cell, values)
    spread = Spread(start.suppose(cell, values), watches(start))
    if limit and spread.run(2 * limit) and (found := refutation(spread.position)).length <= limit:
        yield [found]


def _needed(start: Position, end: Position, cell: Cell) -> list[Inference]:
    trimmer = Onward(start, end)
    if end.placed >> cell & 1:
        trimmer.want_cell(cell)
    else:
        trimmer.want(cell, ~end.domains[cell])
    return trimmer.walk()
