"""Where logic ends: the shortest way on, and single givens that would remove the need."""

from dataclasses import replace

from explainer.apps.check.report import GRINDS, Report, WayOn
from explainer.language.lines import split_lines
from explainer.model.bits import single
from explainer.model.board import Cell
from explainer.model.inference import Inference
from explainer.model.letters import Relabelling
from explainer.model.puzzle import Given
from explainer.plan.parts import parts
from explainer.proof.counting import Counter
from explainer.proof.prover import trusted
from explainer.propagate.position import Position
from explainer.render.casework import case_work
from explainer.render.guide import finish
from explainer.render.sentences.memory import Memory
from explainer.rules.catalogue import build
from explainer.search.direct import DirectSearch
from explainer.search.lookahead import LookaheadSearch
from explainer.search.solve import Enough, Solve, solve

# The search is bounded by these counts and never by the clock, so that its result repeats.
_CURES = 3
_WEIGHED = 16  # cells from which all direct techniques are followed up, to rank them
_TRIED = 8  # givens with which the puzzle is solved again
_MISSES = 2  # once there are two cures, since the less promising cells come later
_LOOKS = 30  # look-aheads in all those solves, beyond the ones that reach the stall
_LIGHTS = 8
_EASING = 4  # givens that are tried on a puzzle that grinds
_MOST_LEFT = 6


def study(report: Report, state: Solve) -> None:
    assert report.end
    if report.verdict == "fogbound":
        report.light = _light(report.end)
    else:
        report.way_on = _way_on(report.end, state)
    _cure(report, state)


def ease(report: Report) -> None:
    """Givens with which a puzzle that grinds takes few look-aheads; or else the one that saves most."""
    parts = (part for step in report.steps or () for part in step.parts)
    stall = next(part.before for part in parts if part.branches or isinstance(part.inference.argument, Relabelling))
    report.cures, usual = [], len(report.looks)
    for cell in _promising(stall, report.solutions[0])[:_EASING]:
        report.tried += 1
        if (left := _looks_with(report, cell, min(usual - 1, _MOST_LEFT))) is not None:
            counts = report.eased | {cell: left}
            few = [cell for cell, count in counts.items() if count < GRINDS]
            report.cures = few or [min(counts, key=counts.__getitem__)]
            report.eased = {cell: counts[cell] for cell in report.cures}
        if len(report.cures) == _CURES:
            return


def _looks_with(report: Report, cell: Cell, most: int) -> int | None:
    """How many look-aheads its guide has with one more given. None if it is not fair within so many."""
    state, _ = _solved_with(report, cell, most)
    if state.outcome != "solved":
        return None
    if not any(event.inference.cases or event.inference.stage for event in state.position.trail):
        return 0
    guide = finish(state)
    report.model.deadline.check()
    count = sum(bool(part.branches) for step in guide.steps for part in step.parts)
    return count if guide.verdict in ("direct", "lookahead") and count <= most else None


def _way_on(stall: Position, state: Solve) -> WayOn:
    """The solve took the step that unlocks most for its length, so a shorter one may exist."""
    found = next(e.inference for e in state.position.trail if e.domains is stall.domains and e.inference.cases)
    if not found.nested:
        shortest = LookaheadSearch(stall.fork(), state.limit).long(shortest=True)
        found = shortest if shortest and state.limit < shortest.length < found.length else found
    (part,) = parts(stall.fork(), [found])
    return WayOn(found.length, found.nested, tuple(case_work(part, Memory())))


def _light(stall: Position) -> tuple[Cell, Cell] | None:
    """Tries the dark cells that would show the most clues."""
    model, lit = stall.model, stall.view.lit
    hidden = [c for c in trusted(model) if not model.shows(c, lit)]
    shown = {
        cell: sum(model.shows(c, lit | 1 << cell) for c in hidden) for cell in model.board.cells if not lit >> cell & 1
    }
    for cell in sorted(filter(shown.__getitem__, shown), key=lambda cell: -shown[cell])[:_LIGHTS]:
        counter = Counter(model, lit | 1 << cell)
        counter.know(stall.domains)
        given = {g.cell for g in model.puzzle.givens}
        if forced := counter.forced([other for other in stall.open if other not in given]):
            return cell, min(forced)
    return None


def _cure(report: Report, state: Solve) -> None:
    stall, solution = report.end, report.solutions[0]
    assert stall
    report.cures = cures = []
    trail = state.position.trail
    before = next((t for t, event in enumerate(trail) if event.domains is stall.domains), len(trail))
    usual, looks = sum(bool(event.inference.cases) for event in trail[:before]), _LOOKS
    for cell in _promising(stall, solution)[:_TRIED]:
        again, used = _solved_with(report, cell, usual + looks)
        looks -= max(0, used - usual)
        report.tried += 1
        cures += [cell] * (again.outcome == "solved")
        if len(cures) == _CURES or looks <= 0 or len(cures) > 1 and report.tried - len(cures) >= _MISSES:
            return


def _promising(stall: Position, solution: tuple[int, ...]) -> list[Cell]:
    """The lit, open cells, by how far their digit would take a solver. A given in the dark would not show."""
    trials = {}
    for cell in stall.open:
        if stall.view.lit >> cell & 1 and not single(stall.domains[cell]):
            trials[cell] = trial = stall.fork()
            trial.apply(Inference(None, 0, {cell: 1 << solution[cell]}, single="given"))
            DirectSearch(trial).singles()

    def left(cell: Cell) -> int:
        return sum(map(int.bit_count, trials[cell].domains))

    weighed: list[Cell] = []
    for cell in sorted(trials, key=left)[:_WEIGHED]:
        DirectSearch(trials[cell]).run()
        weighed.append(cell)
        if sum(trials[other].solved for other in weighed) > _CURES:
            break
    return sorted(weighed, key=left)


def _solved_with(report: Report, cell: Cell, most: int) -> tuple[Solve, int]:
    """Solves the puzzle afresh with one more given, while that is fair. Also says how many look-aheads that took."""
    puzzle, solution, looks = report.model.puzzle, report.solutions[0], 0

    def watch(phase: str, position: Position) -> None:
        nonlocal looks
        looks += phase == "looking ahead"
        if phase == "bifurcating" or looks > most:
            raise Enough

    given = Given(cell, solution[cell], len(split_lines(puzzle.text)) + 1)
    model = build(replace(puzzle, givens=(*puzzle.givens, given)), report.model.deadline)
    state = solve(Position(model), report.request.lookahead, watch, [solution], letters=True)
    if state.interrupted:
        raise KeyboardInterrupt
    model.deadline.check()
    return state, looks
