"""Solves again, knowing the hard ideas of a first path, and each time takes the digit that is quickest to explain.

The first path took the cheapest inference at each point, and many cheap ones can make a long way round.
"""

from collections.abc import Sequence

from explainer.arguments.subject import Arguing
from explainer.model.argument import Addition, HiddenSet, NakedSet, Pointing
from explainer.model.bits import members, single
from explainer.model.constraints import Constraint, Sum, Var
from explainer.model.inference import Filter, Inference
from explainer.propagate.position import Position
from explainer.search.direct import DirectSearch
from explainer.search.spread import UNBOUNDED, Spread, Watches
from explainer.search.trim import trim
from explainer.techniques.classic.sets import HIDDEN
from explainer.techniques.clues import ROUTINE
from explainer.techniques.ladder import EVERYDAY, ladder

_OPTIONS = 8


def weight(inference: Inference) -> int:
    """About how long it takes to read, in phrases of eight words."""
    node, clue = inference.argument, inference.filter
    if inference.cases:
        return 4 + 3 * inference.length
    if isinstance(node, Addition):
        return 2 + len(node.addends) + len(node.result.vars) // 5
    if inference.cost <= ROUTINE:
        return 0
    if not clue and isinstance(node, Pointing | NakedSet | HiddenSet):
        return 2 + (inference.cost > HIDDEN[2])
    if not clue:
        return 2 + inference.cost // 15
    if isinstance(clue, Arguing):
        return 2 + inference.cost // 10
    unknown = sum(not single(inference.premises.get(var, 0)) for var in clue.vars)
    is_sum = isinstance(clue.cites[0], Sum) and unknown > 2
    return (1 + min(unknown, 10) if is_sum else min(max(unknown, 2), 5)) + inference.cost // 30


def effort(inferences: Sequence[Inference]) -> int:
    return sum(map(weight, inferences))


def shortened(solved: Position, ideas: Sequence[Inference], start: Position | None = None) -> Position | None:
    """A finished position with the new path as its trail. It goes on from `start`, which is changed."""
    position = start or Position(solved.model, solved.view)
    direct = DirectSearch(position)
    direct.singles()
    while not position.solved:
        if not (options := Survey(position, ideas).options()):
            return None
        for inference in min(options, key=lambda proof: (effort(proof) + 1) / _unlocked(position, proof) ** 0.6):
            if position.changes(inference):
                position.apply(inference)
        direct.singles()
    return position


def nearest(position: Position, ideas: Sequence[Inference]) -> list[list[Inference]]:
    """For each of the next few digits, the inferences that place it. The ideas must be trimmed."""
    return Survey(position, ideas).options()


def _unlocked(position: Position, proof: Sequence[Inference]) -> int:
    trial = position.fork()
    for inference in proof:
        trial.apply(inference)
    DirectSearch(trial).singles()
    return max(1, (trial.placed & ~position.placed).bit_count())


class Survey(Spread):
    """Spreads out from a position as far as the next few digits, without placing any."""

    def __init__(
        self, position: Position, ideas: Sequence[Inference], barred: Sequence[Constraint] = (), rough: bool = False
    ) -> None:
        trial = position.fork()
        trial.quick = True
        self.derived = {idea.derives for idea in ideas if idea.derives}
        filters = [clue for clue in (*position.filters, *position.view.joints) if clue.cites[0] not in barred]
        filters += [
            i.filter for i in ideas if i.filter and self.derived.isdisjoint(i.cites) and i.filter not in filters
        ]
        super().__init__(trial, Watches(trial, list(dict.fromkeys(filters)), []), rough)
        self.origins: dict[Constraint, int] = {}
        self.ideas = [idea for idea in ideas if not idea.single and position.changes(idea)]
        for clue in filters:
            self._offer(clue)
        for technique in ladder(position.model):
            for inference in technique.find(trial) if 15 < technique.cost <= EVERYDAY else ():
                if not inference.derives:
                    self.push(inference.filter or inference, inference)
        self._offer_ideas()

    def options(self) -> list[list[Inference]]:
        """For each of the nearest digits, the inferences that place it."""
        position, longest = self.position, UNBOUNDED
        found: dict[Var, list[Inference]] = {}
        while len(found) < _OPTIONS and (inference := self.next(longest)):
            position.model.deadline.check()
            trial = position.fork()
            trial.apply(inference)
            if not (cells := members(trial.placed & ~position.placed)):
                self.apply(inference)
            elif not found.keys() >= set(cells):
                trial.trail = [*position.trail, *trial.trail]
                found[next(cell for cell in cells if cell not in found)] = trim(trial)
                longest = min(longest, 2 * self.size + 4)
        return list(found.values())

    def weight(self, inference: Inference) -> int:
        return weight(inference)

    def history_of(self, inference: Inference) -> int:
        events = super().history_of(inference)
        for constraint in inference.cites:
            events |= self.origins.get(constraint, 0)
        for var, mask in inference.conclusions.items():
            if single(left := self.position.domains[var] & mask):
                events |= self.removals.behind(var, mask & ~left)
        return events

    def notice(self, behind: int) -> None:
        super().notice(behind)
        if derived := self.position.trail[-1].inference.derives:
            self.origins[derived] = behind
        if derived and not derived.source.silent:
            clue = self.position.view.filter_of(derived)
            for var in clue.vars:
                self.watches.filters[var].append(clue)
            self._offer(clue)
        self._offer_ideas()

    def _offer(self, clue: Filter) -> None:
        if found := clue.infer(self.position.domains):
            self.push(clue, found)

    def _offer_ideas(self) -> None:
        known = self.position.derived
        waiting = []
        for idea in self.ideas:
            unmet = not self.position.knows(idea.premises)
            if unmet or any(c in self.derived and c not in known for c in idea.cites):
                waiting.append(idea)
            else:
                self.push(idea, idea)
        self.ideas = waiting
