"""Where no single supposition fails: nested cases, on the questions that earlier contradictions ran through."""

from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest
from itertools import compress, count
from math import exp, inf, log
from operator import ne
from typing import NamedTuple

from explainer.model.bits import members
from explainer.model.constraints import Var
from explainer.model.errors import Unsound
from explainer.model.inference import Case, Inference
from explainer.model.model import Split
from explainer.propagate.position import Position
from explainer.search.cases import refutation
from explainer.search.sounding import Sounding
from explainer.search.spread import Spread, watches

_COMPARED = 4  # splits that are tried out, deep inside the cases
_COMPARED_FIRST = 48  # and outside them, where a poor one costs most
_DEEPER = 0.7  # how that number falls with each level
_FADING = 0.97  # the weight of a contradiction, against that of the next
_BITS = 4  # about so many bits of the busiest variables, once known, leave a third of the work
_MOST_PLACES = 3


class _Trial(NamedTuple):
    """A case of a split, roughly followed."""

    work: float  # that is left in it, as a share of that before the split; 0 if it fails
    fact: tuple[Var, int]


class Bifurcation:
    """z3 says which fact to refute. The argument itself is made of direct inferences alone."""

    def __init__(self, position: Position, forced: Callable[[Sequence[Var]], dict[Var, int]]) -> None:
        """`forced` gives those of some variables that have one value in all that shows, with it."""
        self.position, self.forced = position, forced
        self._busy: list[float] = []  # for each variable, how many recent contradictions ran through it
        self._weight = 1.0
        self._view = position.view
        self._refuted: list[Inference] = []  # each serves again wherever its premises hold
        self._false: list[_Trial] = []  # the cases of the last split that are still to be refuted

    def step(self) -> Inference:
        """Refutes one case of a split. What shows must force another digit."""
        position = self.position
        if position.view is not self._view:
            self._view, self._refuted, self._false = position.view, [], []
        self._watches = watches(position)
        self._sounding = Sounding(position, self._watches)
        self._busy = self._busy or [1.0 + min(len(clues), 4) for clues in self._watches.filters]
        self._false = _open(self._false, position.domains)
        if not self._false:
            splits = [split for split in self._splits(position) if split[1:]]
            forced = self.forced(sorted({var for split in splits for var, _ in split}))
            trials = self._best(position, [split for split in splits if all(var in forced for var, _ in split)], 0)
            self._false = [trial for trial in trials if not trial.fact[1] >> forced[trial.fact[0]] & 1]
        return self._refute(position, self._false[0], 1)

    def _splits(self, position: Position) -> Iterator[Split]:
        """A variable's values, a symbol's few places in a house, and what the rules ask."""
        model, holding = position.model, position.board.contents.holding
        for var, (domain, variable) in enumerate(zip(position.domains, model.variables)):
            if domain & domain - 1 and not domain & variable.dormant and not variable.by_rule:
                yield tuple([(var, 1 << value) for value in members(domain)])
        for unit in position.view.units:
            for symbol in members(unit.symbols):
                if 1 < (places := position.spots[symbol] & unit.mask).bit_count() <= _MOST_PLACES:
                    yield tuple([(cell, holding[symbol]) for cell in members(places)])
        for ask in model.splits:
            yield from ask(position)

    def _best(self, position: Position, splits: Sequence[Split], depth: int) -> list[_Trial]:
        """The cases of the split that leaves least to do, the easiest first."""
        busy, tries = self._busy, max(_COMPARED, int(_COMPARED_FIRST * _DEEPER**depth))
        busiest = nlargest(20, [own for own, mask in zip(busy, position.domains) if mask & mask - 1])
        scale = len(busiest) / sum(busiest) / _BITS
        least, chosen = inf, []
        tried: dict[tuple[Var, int], _Trial] = {}
        for split in nlargest(tries, splits, lambda split: sum([busy[var] for var, _ in split]) / len(split) ** 2):
            work = 0.0
            for fact in split:
                tried[fact] = tried.get(fact) or self._tried(position, fact, scale)
                if (work := work + tried[fact].work) >= least:
                    break
            else:
                least, chosen = work, sorted((tried[fact] for fact in split), key=lambda trial: trial.work)
                if not least:
                    break
        return chosen

    def _tried(self, position: Position, fact: tuple[Var, int], scale: float) -> _Trial:
        if not (after := self._sounding.follow(position, fact)):
            return _Trial(0, fact)
        before = position.domains
        changed = compress(count(), map(ne, before, after))
        gain = sum([self._busy[v] * log(before[v].bit_count() / after[v].bit_count()) for v in changed])
        return _Trial(exp(-gain * scale), fact)

    def _refute(self, position: Position, trial: _Trial, depth: int) -> Inference:
        """The case has no solution, so whatever is supposed inside it fails in the end."""
        fails = not trial.work and Spread(end := position.suppose(*trial.fact), self._watches, rough=True).run()
        if not fails or not (found := refutation(end, widen=True)).is_argued:
            found = refutation(self._exhausted(position.suppose(*trial.fact), depth), widen=True)
        self._blame(found.cases[0])
        self._refuted.append(found)
        return found

    def _blame(self, case: Case) -> None:
        self._weight /= _FADING
        for var in {case.var, *(var for link in case.links if not link.cases for var in link.conclusions)}:
            self._busy[var] += self._weight
        if self._weight > 1e6:
            self._busy, self._weight = [max(own / self._weight, 1e-6) for own in self._busy], 1.0

    def _exhausted(self, branch: Position, depth: int) -> Position:
        """The branch, taken to its contradiction."""
        spread, trials = Spread(branch, self._watches), list[_Trial]()
        while not spread.run():
            domains = branch.domains
            known = (found for found in self._refuted if branch.knows(found.premises) and branch.changes(found))
            if found := min(known, key=lambda found: found.length, default=None):
                branch.apply(found)
                continue
            trials = _open(trials, domains)
            if not (trials := trials or self._best(branch, list(self._splits(branch)), depth)):
                raise Unsound("a case has no solution, but no clue objects to its full grid")
            found = self._refute(branch, trials[0], depth + 1)
            if failed := _without_its_supposition(branch, found):
                return failed
            branch.apply(found)
        return branch


def _open(trials: Sequence[_Trial], domains: Sequence[int]) -> list[_Trial]:
    return [trial for trial in trials if 0 != domains[trial.fact[0]] & trial.fact[1] != domains[trial.fact[0]]]


def _without_its_supposition(position: Position, found: Inference) -> Position | None:
    """The position after the links of a refutation, if they reach their contradiction with nothing supposed."""
    position = position.copy()
    for link in found.cases[0].links:
        if position.failed or not position.knows(link.premises):
            break
        position.apply(link)
    return position if position.failed else None
