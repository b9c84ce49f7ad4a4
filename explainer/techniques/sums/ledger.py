"""Searches the sums that houses and clues publish for combinations in which most cells cancel."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import gcd

from explainer.model.bits import lowest, mask_of, members, single
from explainer.model.constraints import Distinct, Numeral, Sum, Var
from explainer.propagate.position import Position
from explainer.techniques.regions import Region, sum_regions

_MOST_TERMS = 12
_MOST_CLUES = 12
_MOST_HOUSES = 8

Terms = dict[Var, int]


@dataclass(frozen=True, eq=False)
class Entry:
    """One published sum."""

    constraint: Sum | Distinct
    terms: Terms
    total: int
    house: bool
    open: Terms  # the terms that are not settled
    mask: int  # of those

    @property
    def plain(self) -> bool:
        """Whether it just says what some cells add up to."""
        return set(self.terms.values()) == {1}


@dataclass(frozen=True)
class Combined:
    entries: tuple[tuple[Entry, int], ...]  # each with how many times it is added
    terms: Terms
    total: int
    settled: tuple[Var, ...]  # whose values went into the total


class Ledger:
    def __init__(self, position: Position, more: Sequence[Sum]) -> None:
        self.position = position
        whole = sum(position.board.digits)
        self.houses = {
            u: self._entry(u.constraint, dict.fromkeys(u.cells, 1), whole, True) for u in position.view.units
        }
        sums = [c for c in (*position.view.constraints, *more) if isinstance(c, Sum) and c.low == c.high]
        sums = [c for c in sums if not isinstance(c, Numeral)]
        clues = [self._entry(c, dict(zip(c.vars, c.weights)), c.low or 0, False) for c in sums]
        self.clues = [entry for entry in clues if entry.open]
        self.moves = [*self.clues, *(entry for entry in self.houses.values() if entry.open)]
        self._halves = [(entry.mask, (len(entry.open) + 1) // 2, entry) for entry in self.moves]
        self.known = {_key(entry.open) for entry in (*self.clues, *self.houses.values())}
        for derived in (c for c in position.derived if isinstance(c, Sum)):
            self.known.add(_key(self._entry(derived, dict(zip(derived.vars, derived.weights)), 0, False).open))

    def combinations(self) -> list[Combined]:
        """For each new sum of few cells, the simplest way to it that was found."""
        best: dict[object, dict[Entry, int]] = {}
        passed: set[object] = set()  # many starts soon run into the same few sums
        for start in self._starts() if self.clues else ():
            self.position.model.deadline.check()
            for chosen, terms in self._descend(start):
                if (state := frozenset(chosen.items())) in passed:
                    break
                passed.add(state)
                if 0 < len(terms) <= _MOST_TERMS and (key := _key(terms)) not in self.known:
                    if (len(chosen) < len(best.get(key, ())) or key not in best) and not self._has_house(terms):
                        best[key] = dict(chosen)
        few = (chosen for chosen in best.values() if sum(not entry.house for entry in chosen) <= _MOST_CLUES)
        return list(map(self.combined, filter(is_checkable, few)))

    def knows(self, found: Combined) -> bool:
        return _key(found.terms) in self.known

    def _has_house(self, terms: Terms) -> bool:
        """Whether a whole house is still among the terms, where its total could stand."""
        present = mask_of(terms)
        whole = [entry for entry in self.houses.values() if entry.mask & present == entry.mask and len(entry.open) > 1]
        return any(len({terms[var] for var in entry.open}) == 1 for entry in whole)

    def _entry(self, constraint: Sum | Distinct, terms: Terms, total: int, house: bool) -> Entry:
        still = {var: weight for var, weight in terms.items() if not single(self.position.domains[var])}
        return Entry(constraint, terms, total, house, still, mask_of(still))

    def _starts(self) -> Iterator[dict[Entry, int]]:
        covered = 0
        for entry in self.clues:
            covered |= entry.mask
            yield {entry: 1}
        for region in self.position.view.kept(sum_regions):
            if region.mask & covered and self._uncovered(region, covered) <= _MOST_TERMS:
                yield {self.houses[unit]: times for unit, times in region.units}
        yield from self._sheaves()

    def _uncovered(self, region: Region, covered: int) -> int:
        return (region.mask & ~covered & ~self.position.placed).bit_count()

    def _sheaves(self) -> Iterator[dict[Entry, int]]:
        """All the clues that reach well into one house, added up: their cells there must differ."""
        sides = {(e, sign): mask_of(v for v, w in e.open.items() if w == sign) for e in self.clues for sign in (1, -1)}
        for unit in self.houses:
            near = [(inside.bit_count(), entry) for entry in self.clues if (inside := entry.mask & unit.mask)]
            near.sort(key=lambda each: -each[0])
            for least in (1, 2):
                for sign in (1, -1):
                    chosen, taken = {}, 0
                    for inside, entry in near:
                        side = sides[entry, sign] & unit.mask
                        if side.bit_count() >= least and not side & taken and 2 * side.bit_count() >= inside:
                            chosen[entry], taken = sign, taken | side
                    if len(chosen) > 1:
                        yield chosen
                        yield {self.houses[unit]: -1} | chosen

    def _descend(self, chosen: dict[Entry, int]) -> Iterator[tuple[dict[Entry, int], Terms]]:
        """Adds whichever sum cancels the most cells, for as long as one helps."""
        terms: Terms = {}
        for entry, times in chosen.items():
            add(terms, entry.open, times)
        while len(chosen) <= _MOST_CLUES + 8:
            if len(chosen) > 1 and any(not entry.house for entry in chosen):
                yield chosen, terms
            present = mask_of(terms)
            best: tuple[int, Entry, int] | None = None
            near = [entry for mask, half, entry in self._halves if (mask & present).bit_count() >= half]
            for entry in near:
                shared = entry.mask & present
                most = 2 * (2 * shared.bit_count() - len(entry.open)) + (not entry.house)  # if all of those cancel
                if most <= (best[0] if best else 0) or entry in chosen:
                    continue
                ratios: dict[int, int] = {}
                for var in members(shared):
                    times, rest = divmod(-terms[var], entry.open[var])
                    ratios[times] = ratios.get(times, 0) + (not rest)
                times = max(ratios, key=ratios.__getitem__)
                gain = 2 * (ratios[times] - (entry.mask & ~present).bit_count()) + (not entry.house)
                if ratios[times] and gain > 0 and (best is None or gain > best[0]):
                    best = gain, entry, times
            if best is None:
                return
            _, entry, times = best
            chosen[entry] = times
            add(terms, entry.open, times)

    def combined(self, chosen: dict[Entry, int]) -> Combined:
        terms: Terms = {}
        for entry, times in chosen.items():
            add(terms, entry.terms, times)
        domains = self.position.domains
        settled = tuple(sorted([var for var in terms if domains[var].bit_count() == 1]))
        total = sum(entry.total * times for entry, times in chosen.items())
        total -= sum(terms.pop(var) * lowest(domains[var]) for var in settled)
        scale = gcd(total, *terms.values()) * (1 if (total or sum(terms.values())) >= 0 else -1)
        entries = sorted(chosen.items(), key=lambda item: not item[0].house)
        return Combined(tuple(entries), {var: w // scale for var, w in terms.items()}, total // scale, settled)


def is_checkable(chosen: dict[Entry, int]) -> bool:
    """A sum over very many houses must be arithmetic alone, so it cannot also lean on a rule's lemma."""
    houses = sum(entry.house for entry in chosen)
    return houses <= _MOST_HOUSES or not any(entry.constraint.source.implied for entry in chosen)


def add(terms: Terms, more: Terms, times: int) -> None:
    for var, weight in more.items():
        if left := terms.get(var, 0) + weight * times:
            terms[var] = left
        else:
            del terms[var]


def _key(terms: Terms) -> object:
    scale = gcd(*terms.values()) * (1 if terms[min(terms)] > 0 else -1) if terms else 1
    return frozenset(terms.items() if scale == 1 else [(var, weight // scale) for var, weight in terms.items()])
