"""Where direct techniques stall: takes the look-ahead that unlocks most."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from math import inf

from explainer.model.inference import Inference, Supposition
from explainer.propagate.position import Position
from explainer.propagate.probe import Probe
from explainer.search.choosing import SLACK, Chooser, Option
from explainer.search.scan import Scan
from explainer.search.spread import UNBOUNDED, watches

_CAREFUL = 4  # so many look-aheads are each tried out, from a scan of their own
_COMPARED = 13
_RIVAL = 0.9  # a question is asked if it may unlock this share of what the best refutation does
_KEYS = 10
_DEAR = {46: 240, 60: 120}  # the dearest shared technique inside a case, and how many suppositions get it
_FEW = 8
_LONG_ONES = 40


class LookaheadSearch:
    """A scan is dear. The more of them a puzzle has needed, the more of one's finds are used before the next."""

    def __init__(self, position: Position, limit: int) -> None:
        self.position, self.limit = position, limit
        self.hurried = False  # once bifurcation is needed anyway, scans try only the narrowest variables
        self._options: list[Option] = []
        self._scan: Scan | None = None
        self._scans = self._used = 0
        self._tries: dict[int, Counter[Supposition]] = {}

    @property
    def is_careful(self) -> bool:
        return self._scans <= _CAREFUL and not self.hurried

    def spare(self) -> Inference | None:
        """A look-ahead from the last scan, while it is too soon for another."""
        if self._used >= 3 * (self._scans - _CAREFUL):
            return None
        self._used += 1
        return self._choose(Chooser(self.position, Probe(self.position, watches(self.position).live)), self.limit)

    def short(self) -> Inference | None:
        """A look-ahead within the limit."""
        if not self.limit:
            return None
        if found := self.spare():
            return found
        self._scans, self._used = self._scans + 1, 0
        scan, longest = self._scanned(), self.limit + SLACK
        chooser = Chooser(self.position, scan.probe)
        found = self._first(chooser, scan.refutations(longest), _COMPARED + 3 * self._scans)
        self._options[:0] = scan.agreements(self.limit + 2, _rivalling(scan, found, _RIVAL) if found else inf)
        if (found := self._choose(chooser, self.limit)) and self.is_careful:
            self._options += self._keys(scan, found)
            return chooser.tried_out(self._options, self.limit)
        batch = _FEW if self.is_careful else _FEW // 2
        for dearest, count in _DEAR.items() if not found and not self.hurried else ():
            found = self._first(chooser, self._dear(scan, count, longest, dearest), batch)
            if found := found or self._first(chooser, scan.agreements(longest), UNBOUNDED):
                break
        return found

    def choices(self, taken: Inference) -> Iterator[Inference]:
        """The look-ahead that has just been found, and then the best of the same scan that are about other cells."""
        scan, options, limit = self._scanned(), self._options[:], self.limit

        def in_turn(found: Inference | None, left: list[Option]) -> Iterator[Inference]:
            while found:
                yield found
                left = [option for option in left if option.conclusions.keys() != found.conclusions.keys()]
                plan = Chooser(scan.position, scan.probe).best(left, limit)
                found = plan.options[0].found if plan else None

        return in_turn(taken, options)

    def long(self, shortest: bool = False) -> Inference | None:
        """One of any length. Now and then, trimming brings it within the limit."""
        scan = self._scanned()
        chooser = Chooser(self.position, scan.probe)
        for longest in (2 * self.limit + 8, UNBOUNDED):
            self._options += [*islice(scan.refutations(longest), _LONG_ONES), *scan.agreements(longest)]
            nearest = sorted(self._options, key=lambda option: option.length)[:_FEW]
            proved = [found for option in nearest if (found := option.proved())]
            if shortest and proved:
                return min(proved, key=lambda found: found.length)
            if found := self._choose(chooser, self.limit) or self._choose(chooser, UNBOUNDED):
                return found
        return None

    def _scanned(self) -> Scan:
        if not self._scan or self._scan.position.domains is not self.position.domains:
            self._scan, self._options = Scan(self.position, self.hurried), []
        return self._scan

    def _first(self, chooser: Chooser, options: Iterator[Option], batch: int) -> Inference | None:
        """Takes in the options batch by batch, until one is within the limit."""
        while True:
            self._options += (more := list(islice(options, batch)))
            if (found := self._choose(chooser, self.limit)) or not more:
                return found

    def _dear(self, scan: Scan, count: int, longest: int, dearest: int) -> Iterator[Option]:
        """Once scans are many, a supposition that has stood up to these techniques waits behind those that have not."""
        tries = self._tries.setdefault(dearest, Counter())
        for fact in sorted(scan.promising()[:count], key=lambda fact: 0 if self.is_careful else tries[fact]):
            tries[fact] += 1
            yield from scan.dear_refutations([fact], longest, dearest)

    def _keys(self, scan: Scan, best: Inference) -> list[Option]:
        """Dear techniques are spent on the suppositions whose failure would unlock more than the best so far."""
        keys = list(islice(scan.keys(_rivalling(scan, best, 1.5)), _KEYS))
        return list(scan.dear_refutations(keys, self.limit + SLACK, max(_DEAR)))

    def _choose(self, chooser: Chooser, limit: int) -> Inference | None:
        return plan.options[0].found if (plan := chooser.best(self._options, limit)) else None


def _rivalling(scan: Scan, best: Inference, share: float) -> float:
    """The doubt that is left once this share of what a look-ahead unlocks is gone."""
    start, after = scan.probe.start.doubt, scan.probe.follow(best.conclusions.items())
    return start - share * (start - after.doubt) if after else 0
