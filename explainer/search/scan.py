"""Finds the look-aheads of one position: suppositions that fail, and questions whose cases agree."""

from collections.abc import Iterator
from functools import cached_property, partial, reduce
from itertools import compress, islice, takewhile
from math import inf
from operator import or_, xor

from explainer.model.bits import mask_of, members, single, union
from explainer.model.constraints import Facts, Var
from explainer.model.inference import Inference, Supposition
from explainer.propagate.position import Position
from explainer.propagate.probe import Marks, Probe, doubt_in
from explainer.search.cases import agreement, refutation
from explainer.search.choosing import Option, suits_the_probe
from explainer.search.spread import Spread, in_cases, watches
from explainer.search.suppositions import Question, questions, suppositions, wider

_HURRIED = 120
_MOST_AGREED = 4  # options from one question


class Scan:
    """A later pass, with a greater length or dearer techniques, goes on where the earlier ones stopped."""

    def __init__(self, position: Position, hurried: bool) -> None:
        """A `hurried` one tries only the narrowest variables."""
        self.position, self.watches = position.fork(), watches(position)
        self.probe = Probe(position, self.watches.live)
        self._screened = suits_the_probe(position)
        self._marks: dict[Supposition, Marks | None] = {}
        self._rested = [0] * len(position.domains)  # for each variable, the values that a probe has left it, alone
        self._spreads: dict[Supposition, Spread] = {}
        self._deepened: set[Supposition] = set()  # followed with techniques that the probe lacks
        self._offered: set[object] = set()
        facts = islice(suppositions(position, self.watches), _HURRIED if hurried else None)
        self._facts = sorted(facts, key=self._doubt_without)

    def refutations(self, longest: int) -> Iterator[Option]:
        """Those whose failure would unlock most come first. A value that fails brings its variable's wider sets."""
        widened: set[Var] = set()
        for fact in filter(self._may_fail, self._facts):
            if self._spread(fact).run(longest):
                yield from self._refuted(fact, longest)
                if (var := fact.var) not in widened:
                    widened.add(var)
                    yield from self._wider(var, longest)

    def _wider(self, var: Var, longest: int) -> Iterator[Option]:
        values = (fact for fact in self._facts if fact.var == var and single(fact.mask))
        failing = union(fact.mask for fact in filter(self.fails_by_probe, values))
        for fact in filter(self._may_fail, wider(self.position, var, failing)):
            if self._spread(fact).run(longest):
                yield from self._refuted(fact, longest)

    def _may_fail(self, fact: Supposition) -> bool:
        return not self._screened or self.fails_by_probe(fact)

    def fails_by_probe(self, fact: Supposition) -> bool:
        """It does not, if it is true where the probe of another came to rest."""
        if fact not in self._marks and not fact.others and self._rested[fact.var] & fact.mask:
            return False
        return not self._probed(fact)

    def _doubt_without(self, fact: Supposition) -> float:
        marks = self._probed(Supposition(fact.var, self.position.domains[fact.var] & ~fact.mask))
        return marks.doubt if marks else inf

    def keys(self, doubt: float) -> Iterator[Supposition]:
        """The facts whose failure would leave less doubt than this, the least first."""
        return takewhile(lambda fact: self._doubt_without(fact) < doubt, self._facts)

    def promising(self) -> list[Supposition]:
        """The single values that lead somewhere, the furthest first."""
        start = self.probe.start.doubt
        left = {fact: marks.doubt if (marks := self._probed(fact)) else 0 for fact in self._facts if single(fact.mask)}
        alone = {fact: start - self.position.domains[fact.var].bit_count().bit_length() for fact in left}
        return sorted((fact for fact in left if left[fact] < alone[fact]), key=left.__getitem__)

    def dear_refutations(self, facts: list[Supposition], longest: int, dearest: int) -> Iterator[Option]:
        """With the shared techniques up to this cost at hand inside the case."""
        usual, dear = self.watches.techniques, in_cases(self.position, dearest)
        for fact in facts:
            self.watches.techniques = dear
            self._deepened.add(fact)
            fails = self._spread(fact).run(longest)
            self.watches.techniques = usual
            yield from self._refuted(fact, longest, dearest) if fails else ()

    def agreements(self, longest: int, doubt: float = inf) -> Iterator[Option]:
        """Of a clue's combinations, or a digit's two homes, one case may fail instead of agreeing.

        A question is passed over if, by the probe, its answer cannot leave less doubt than this.
        """
        for question in self._questions:
            first = question.cases[0]
            if not (common := self._may_agree(question, doubt)):
                continue
            if first.others or first.tie:
                spreads = [self._spread(fact) for fact in question.cases]
                for failed in [spread for spread in spreads if spread.run(longest)] or spreads[:1]:
                    bare = (Spread(self.position.suppose(*fact), self.watches) for fact in question.cases)
                    each = [own if own is failed or not own.position.failed else new for own, new in zip(spreads, bare)]
                    yield from islice(self._agreed(question, each, longest), _MOST_AGREED)
            elif self._still_agree(question.cases, common, longest - 2 * len(question.cases)):
                spreads = [self._spread(fact) for fact in question.cases]
                yield from islice(self._agreed(question, spreads, longest), _MOST_AGREED)

    @cached_property
    def _questions(self) -> list[Question]:
        return list(questions(self.position, self.watches))

    def _may_agree(self, question: Question, doubt: float) -> Facts:
        """The values that all its cases may rule out, as far as the probe can tell."""
        domains, cases = self.position.domains, question.cases
        if not self._screened or cases[0].tie or not self._deepened.isdisjoint(cases):
            return dict(enumerate(domains))
        ends = [marks.domains for marks in map(self._probed, cases) if marks]
        left = list(reduce(partial(map, or_), ends[1:], iter(ends[0]))) if ends else []
        if left and doubt_in(left) >= doubt:
            return {}
        if not ends or cases[0].others and len(ends) < len(cases):
            return dict(enumerate(domains))
        lost = list(map(xor, domains, left))
        return dict(compress(enumerate(lost), lost))

    def _still_agree(self, cases: list[Supposition], common: Facts, longest: int) -> bool:
        """Follows the cases, the least eventful first, while none fails and all rule out some of these values."""
        for fact in sorted(cases, key=self._eventfulness):
            if (spread := self._spread(fact)).run(longest):
                return False
            left = spread.position.domains
            if not (common := {var: lost for var, values in common.items() if (lost := values & ~left[var])}):
                return False
        return True

    def _eventfulness(self, fact: Supposition) -> float:
        if fact in self._spreads or not self._screened:
            return -inf
        return -marks.doubt if (marks := self._probed(fact)) else 0

    def _agreed(self, question: Question, spreads: list[Spread], longest: int) -> Iterator[Option]:
        """Each shortest way to a common result, with all else that the same links give."""
        standing = [spread for spread in spreads if not spread.position.failed]
        failing = sum(spread.size for spread in spreads if spread not in standing)
        removals: list[tuple[Var, int, tuple[int, ...]]] = []
        for spread in standing:
            spread.catch_up()
        for var in (var for var in standing[0].removals.history if self.position.model.variables[var].dormant != -1):
            common = self.position.domains[var] & ~union(spread.position.domains[var] for spread in standing)
            removals += [
                (var, 1 << v, tuple(s.removals.behind(var, 1 << v) for s in standing)) for v in members(common)
            ]
        found = []
        for links in dict.fromkeys(links for _, _, links in removals):
            if 0 < (size := failing + sum(map(int.bit_count, links))) <= longest:
                gone: Facts = {}
                for var, value, own in removals:
                    if not any(some & ~all_ for some, all_ in zip(own, links)):
                        gone[var] = gone.get(var, 0) | value
                found.append((size, gone))
        for size, gone in sorted(found, key=lambda each: -sum(map(int.bit_count, each[1].values())) / (each[0] + 4)):
            if (key := (*question.cases, size, *gone.items())) not in self._offered:
                self._offered.add(key)
                branches = [spread.position.copy() for spread in spreads]
                prove = partial(agreement, branches, gone, question.premises, question.by)
                yield Option({var: ~values for var, values in gone.items()}, size, prove)

    def _refuted(self, fact: Supposition, longest: int, dearest: int = 0) -> Iterator[Option]:
        if fact not in self._offered:
            self._offered.add(fact)
            prove = partial(self._refutation, fact, longest, dearest)
            option = Option({fact.var: ~fact.mask}, self._spreads[fact].size, prove)
            if self.position.model.variables[fact.var].asked:  # its links may rule out many of the other answers too
                option.proved()
            yield option

    def _refutation(self, fact: Supposition, longest: int, dearest: int) -> Inference | None:
        """If one of its links has no direct argument, the supposition is followed again by those that have."""
        if (found := refutation(self._spreads[fact].position)).is_argued:
            return found
        again = Spread(self.position.suppose(*fact), watches(self.position, dearest))
        return refutation(again.position) if again.run(longest) else None

    def _probed(self, fact: Supposition) -> Marks | None:
        if fact not in self._marks:
            self.position.model.deadline.check()
            marks = self._marks[fact] = self.probe.follow([*fact.facts.items(), *self._used_up(fact)])
            if marks:
                self._rested = [seen if m & (m - 1) else seen | m for seen, m in zip(self._rested, marks.domains)]
        return self._marks[fact]

    def _used_up(self, fact: Supposition) -> Iterator[tuple[Var, int]]:
        """Each digit of a combination leaves the cells that see all its places there."""
        position = self.position
        for digit in members(fact.mask) if fact.others[1:] else ():
            places = mask_of((fact.var, *fact.others)) & position.spots[digit]
            yield from ((cell, ~(1 << digit)) for cell in members(places and position.view.seeing[places]))

    def _spread(self, fact: Supposition) -> Spread:
        if fact not in self._spreads:
            self._spreads[fact] = Spread(self.position.suppose(*fact), self.watches, rough=True)
        return self._spreads[fact]
