"""Chooses among the look-aheads of a stall, for the length of the whole guide."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from explainer.model.constraints import Facts
from explainer.model.inference import Inference
from explainer.propagate.position import Position
from explainer.propagate.probe import Marks, Probe, doubt_in
from explainer.search.direct import DirectSearch
from explainer.search.spread import Spread, watches

SLACK = 2  # a spread may overcount, since it cannot tell which of its links will be fused

_TO_FIND = 12  # finding a look-ahead at all is as hard as following this many of its links
_WIDTH = 4
_DEPTH = 3
_SOLVED = 50  # bits; a full grid has no further stall
_TRIED = 4
_FOLLOWED = 12  # inferences, where the probe will not do
_CLIMB = 56  # the dearest technique with which a plan is tried out


@dataclass(eq=False)
class Option:
    """A look-ahead that is known to be there, but is not trimmed or argued until it is chosen."""

    conclusions: Facts
    length: int  # as far as it is known
    prove: Callable[[], Inference | None] | None
    found: Inference | None = None

    def proved(self) -> Inference | None:
        if self.prove:
            found, self.prove = self.prove(), None
            if found and found.length and found.is_argued:
                self.found, self.length, self.conclusions = found, found.length, found.conclusions
        return self.found

    def may_serve(self, domains: Sequence[int], limit: int) -> bool:
        if not self.found:
            return bool(self.prove) and self.length <= limit + SLACK
        facts = (fact for case in self.found.cases for fact in case.supposed.facts.items())
        return self.length <= limit and all(domains[var] & mask for var, mask in facts)


class Plan(NamedTuple):
    options: tuple[Option, ...]
    marks: Marks | None
    worth: float  # what it unlocks, for each unit of the reader's work


def suits_the_probe(position: Position) -> bool:
    """The probe knows no rule's own techniques, and a rule's own variables may lead nowhere without them."""
    added = position.model.variables[len(position.board.cells) :]
    plain = position.board.contents.one_digit and all(variable.filtered for variable in added)
    return plain or not any(technique.in_cases and not technique.sparingly for technique in position.model.techniques)


class Chooser:
    def __init__(self, position: Position, probe: Probe) -> None:
        self.position, self.probe = position, probe
        self._watches = None if suits_the_probe(position) else watches(position)
        self._followed: dict[object, Marks | None] = {}

    def best(self, options: Sequence[Option], limit: int, depth: int = 1) -> Plan | None:
        """The plan of up to `depth` options that unlocks most by the probe, of those that prove to be within the limit.

        Two or three may unlock what none does alone.
        """
        domains = self.position.domains
        while plan := self._plan([option for option in options if option.may_serve(domains, limit)], depth):
            if all(option.proved() and option.may_serve(domains, limit) for option in plan.options):
                return plan
        return None

    def tried_out(self, options: Sequence[Option], limit: int) -> Inference | None:
        """Of the few best plans, the first look-ahead of the one that takes the ladder furthest."""
        worths: dict[Inference | None, float] = {}
        while len(worths) < _TRIED and (plan := self.best(options, limit, _DEPTH)):
            first, trial = plan.options[0], self.position.fork()
            trial.quick = True
            for found in filter(None, (option.found for option in plan.options)):
                trial.apply(found)
            climb = DirectSearch(trial, rough=True)
            climb.stalled_at(self.position)
            climb.run(_CLIMB)
            left = 0 if trial.failed else doubt_in(trial.domains)
            worths[first.found] = self._worth(left, plan.options)
            if not left:
                break
            options = [option for option in options if option.conclusions.keys() != first.conclusions.keys()]
        return max(worths, key=worths.__getitem__, default=None)

    def _plan(self, options: Sequence[Option], depth: int) -> Plan | None:
        beam, found = [Plan((), self.probe.start, 0)], list[Plan]()
        for _ in range(1 if self._watches else depth):
            longer = {
                frozenset(plan.options): plan for shorter in beam[::-1] for plan in self._longer(shorter, options)
            }
            beam = sorted(longer.values(), key=lambda plan: -plan.worth)[:_WIDTH]
            found += beam
        return max(found, key=lambda plan: plan.worth, default=None)

    def _longer(self, plan: Plan, options: Sequence[Option]) -> Iterable[Plan]:
        for option in options:
            if plan.marks and any(plan.marks.domains[var] & ~mask for var, mask in option.conclusions.items()):
                more = (*plan.options, option)
                if (key := frozenset(fact for each in more for fact in each.conclusions.items())) not in self._followed:
                    self.position.model.deadline.check()
                    self._followed[key] = self._follow(option.conclusions, plan.marks)
                marks = self._followed[key]
                yield Plan(more, marks, self._worth(marks.doubt if marks else 0, more))

    def _follow(self, facts: Facts, start: Marks) -> Marks | None:
        if not self._watches:
            return self.probe.follow(facts.items(), start)
        trial = self.position.fork()
        trial.supposed = trial.quick = True
        trial.apply(Inference(None, 0, facts))
        return None if Spread(trial, self._watches, rough=True).run(_FOLLOWED) else Marks(trial.domains, [])

    def _worth(self, left: float, options: Sequence[Option]) -> float:
        gained = self.probe.start.doubt - left + _SOLVED * (not left)
        return gained / sum(_TO_FIND + option.length for option in options)
