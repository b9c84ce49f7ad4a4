"""Puts a trimmed proof in the order that reads best: each inference just before the digit that needs it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from explainer.model.bits import members, union
from explainer.model.deadline import OutOfTime
from explainer.model.inference import Inference
from explainer.model.letters import ByLetter, Lettered, steady_facts
from explainer.plan.polishing import polished
from explainer.plan.pruning import pruned
from explainer.propagate.history import History
from explainer.propagate.position import Position
from explainer.search.direct import DirectSearch
from explainer.search.trim import trim


def replay(start: Position, inferences: Iterable[Inference]) -> Position:
    """A fresh position of the same puzzle, after these inferences. Those that add nothing are left out."""
    position = Position(start.model, start.view)
    for inference in inferences:
        if position.changes(inference) and not position.failed:
            position.apply(inference)
    return position


def tidy(position: Position) -> list[Inference]:
    """The proof of a position's digits, trimmed. What is put off can lean on more digits, so it is trimmed again."""
    kept = trim(position)
    if all(inference.single for inference in kept):
        return kept
    with suppress(OutOfTime):
        if lettering := next((inference for inference in kept if inference.stage), None):
            kept = _from_letters(position, kept, lettering)
        if position.solved and not position.model.fog:
            kept = trim(pruned(replay(position, kept)))
        if _holds(position, ordered := trim(_rescheduled(replay(position, kept)))):
            kept = ordered
    return kept


def _from_letters(position: Position, kept: list[Inference], lettering: Inference) -> list[Inference]:
    """Tidies the steps in letters, and names the letters afresh: no candidates are carried past the letters."""
    stage = lettering.stage
    assert stage
    stage.inferences = polished(stage.end, tidy(stage.end), prune=True)
    lettering.conclusions = steady_facts(position.model, replay(stage.end, stage.inferences).domains)
    before = [*trim(position, lettering.premises), lettering]
    DirectSearch(afresh := replay(position, before)).run()
    return trim(afresh) if afresh.solved else kept


def ends_letters(inference: Inference) -> bool:
    """Whether it gives the lettering, or writes a clue in it."""
    return isinstance(inference.argument, Lettered | ByLetter) and bool(inference.derives)


def written_together(inferences: Sequence[Inference]) -> list[Inference]:
    """The clues are written in letters as soon as there is a lettering."""
    first = next((index for index, inference in enumerate(inferences) if inference.stage), len(inferences))
    known = inferences[first].premises.items() if inferences[first:] else {}.items()
    early = [each for each in inferences[first:] if ends_letters(each) and each.premises.items() <= known]
    return [*inferences[:first], *early, *(each for each in inferences[first:] if each not in early)]


def _holds(start: Position, inferences: Sequence[Inference]) -> bool:
    """Whether, in this order, each inference's premises are known when it comes."""
    trail = replay(start, inferences).trail
    return not any(e.domains[var] & ~mask for e in trail for var, mask in e.inference.premises.items())


def _rescheduled(proof: Position) -> Position:
    history, trail = History(proof), proof.trail
    position = Position(proof.model, proof.view)
    direct = DirectSearch(position)
    placing = [t for t in range(len(trail)) if history.placed_by(t) and trail[t].inference.single != "given"]
    todo = sum(1 << t for t, event in enumerate(trail) if event.inference.single != "given")
    alike: dict[object, list[int]] = {}
    for time in members(todo):
        alike.setdefault(_idea(history, time), []).append(time)
    behind: list[int] = []
    for time in range(len(trail)):
        behind.append(1 << time | union(behind[need] for need in history.needs(time)) if todo >> time & 1 else 0)
    while True:
        direct.singles()
        todo &= ~sum(1 << t for t in placing if not history.placed_by(t) & ~position.placed)
        if not (targets := [t for t in placing if todo >> t & 1]):
            return position
        lacking = _Lacking(history, position, todo)
        for time in lacking.in_order(min(targets, key=lacking.effort), behind):
            todo &= ~(1 << time)
            if position.changes(trail[time].inference):
                position.apply(trail[time].inference)
            for other in alike.pop(_idea(history, time), []):
                todo &= ~(1 << other)
                if position.changes(trail[other].inference):
                    position.apply(trail[other].inference)


def _idea(history: History, time: int) -> object:
    """Equal for inferences that read one kind of clue in one way, to one end, from nothing else."""
    inference = history.trail[time].inference
    lines = {line for constraint in inference.cites for line in constraint.source.lines}
    if inference.premises or inference.cases or history.model.fog or len(lines) != 1 or history.needs(time):
        return time
    found = frozenset(inference.conclusions.values())
    return inference.cost, found, *(clue.kind for clue in history.model.puzzle.clues if clue.line in lines)


class _Lacking:
    """What each inference of a proof still needs at a position. A set of times on its trail is a mask."""

    def __init__(self, history: History, position: Position, todo: int) -> None:
        self.history, self.todo, self.needed = history, todo, dict[int, int]()
        for time in members(todo):
            # One that adds nothing now may still stand for a digit that it placed with the help of earlier ones.
            if position.changes(history.trail[time].inference) or history.placed_by(time) & ~position.placed:
                self.needed[time] = 1 << time | union([self.needed.get(need, 0) for need in history.needs(time)])
        self._by_cost: dict[int, int] = {}
        for time in self.needed:
            cost = history.trail[time].inference.cost
            self._by_cost[cost] = self._by_cost.get(cost, 0) | 1 << time

    def effort(self, target: int) -> int:
        needed = self.needed[target]
        return sum([cost * (needed & times).bit_count() for cost, times in self._by_cost.items()])

    def in_order(self, target: int, behind: Sequence[int]) -> list[int]:
        """What the target needs, and then itself, with each line of thought kept together.

        By the mask of all that is `behind` each time, the longest lines come first, so short ones stand by their use.
        """
        order: dict[int, None] = {}

        def visit(time: int) -> None:
            if time in self.needed and time not in order:
                for earlier in sorted(self.history.needs(time), key=lambda t: -(behind[t] & self.todo).bit_count()):
                    visit(earlier)
                order[time] = None

        visit(target)
        return list(order)
