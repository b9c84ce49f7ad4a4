"""Shows the working behind what a sandwich or an X-sum gives, in a solver's order.

The total allows a few lengths. The candidates for the crusts, or for X, leave a few placings of those lengths. Each
placing is then a plain cage: some cannot make their total, and the others have a few combinations.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from explainer.arguments.subject import LaidOut, Subject
from explainer.model.argument import MOST_LISTED, Among, Cells
from explainer.model.bits import highest, lowest, mask_of, members, single, union
from explainer.model.constraints import Facts, Var
from explainer.model.law import Law
from explainer.model.layouts import Layouts, Limit, Placing, Unmatched
from explainer.propagate.subsets import digit_sets

_MOST_FAILING = 6  # placings
_MOST_PLACINGS = 4  # that stand
_FEW = 2  # combinations, which are plainer to rule out one by one than by a bound


class Working(NamedTuple):
    node: Layouts
    premises: Facts
    shows: Facts


def working(subject: Subject, law: Law, known: Sequence[int], stated: Facts, wanted: Facts) -> Working | None:
    """The shortest working that leaves these cells no more than is `wanted`. `stated` are premises that would do."""
    line = _Line(subject, law, known, stated)

    def suffices(found: Working) -> bool:
        return not any(known[var] & found.shows.get(var, -1) & ~mask for var, mask in wanted.items())

    if not (found := next(filter(suffices, line.workings(wanted)), None)):
        return None
    for placing in sorted((each for each in found.node.placings if each.sets), key=lambda each: -len(each.sets or ())):
        bare = (replace(each, sets=None, limits=()) if each is placing else each for each in found.node.placings)
        if suffices(shorter := line.finished(replace(found.node, placings=tuple(bare)))):
            found = shorter
    return found if found.node.listed <= MOST_LISTED else None


class _Line:
    """One clue's cells, as its reader has them."""

    def __init__(self, subject: Subject, law: Law, known: Sequence[int], stated: Facts) -> None:
        clue, self.anything = subject.clue, subject.model.board.anything
        assert isinstance(clue, LaidOut)
        self.cells, self.known = clue.vars, known
        self.total, self.lengths, self.crusts = clue.measure
        self.node = Layouts(law, clue.cited, total=self.total, lengths=self.lengths, crusts=self.crusts)
        self.is_full = self.anything.bit_count() == len(self.cells)
        self.placed = {cell: known[cell] for cell in self.cells if single(known[cell])}
        self.free = self.anything & ~union(self.placed.values())
        self.sight = {
            cell: known[cell] | self.free & ~union(filter(single, map(known.__getitem__, members(subject.peers[cell]))))
            for cell in self.cells
        }
        self.masks = {cell: self.sight[cell] & stated[cell] for cell in self.cells} | self.placed
        self.fixed = [cell for cell in self.cells if not known[cell] & ~self.crusts]

    def workings(self, wanted: Facts) -> Iterator[Working]:
        anchors, barring = self._crusts() if self.crusts else self._starts()
        unmatched = self._unmatched(wanted) if self.crusts and not self.fixed else None
        if unmatched and (anchors[2:] or not unmatched.node.unmatched[1:]):
            yield unmatched
        node = replace(self.node, barring=barring, placings=tuple(self._placing(each, False) for each in anchors))
        if len(anchors) <= _MOST_PLACINGS + 2 * bool(self.fixed):
            yield self.finished(node)
        if unmatched:
            yield unmatched
        if not anchors or len(anchors) > _MOST_PLACINGS + _MOST_FAILING:
            return
        beyond = tuple(self._placing(each, True) for each in anchors)
        if self.is_full and sum(len(self._open(p.cells)) + 1 for p in beyond) < sum(
            len(self._open(p.cells)) for p in node.placings
        ):
            node = replace(node, placings=beyond, outside=True)
        caged = [self._caged(placing) for placing in node.placings]
        if 0 < (standing := sum(bool(p.sets) for p in caged)) <= _MOST_PLACINGS >= len(caged) - standing - 2:
            yield self.finished(replace(node, placings=tuple(caged)))

    def _open(self, cells: Sequence[Var]) -> Cells:
        return tuple(cell for cell in cells if cell not in self.placed)

    # Where it can lie

    def _partners(self, cell: Var) -> list[Var]:
        at = self.cells.index(cell)
        return [other for i, other in enumerate(self.cells) if abs(i - at) - 1 in self.lengths]

    def _unmatched(self, wanted: Facts) -> Working | None:
        """Crusts that have no place for the other crust."""
        alike: dict[tuple[int, bool], list[Var]] = {}
        for cell, mask in wanted.items():
            if lost := self.known[cell] & ~mask:
                is_central = not self._partners(cell) and not lost & ~self.crusts
                alike.setdefault((self.crusts if is_central else lost, is_central), []).append(cell)
        found, premises = [], dict(self.placed)
        for (lost, _), cells in alike.items():
            places = tuple(sorted({other for cell in cells for other in self._partners(cell)}))
            needed = self.crusts ^ lost or self.crusts
            if lost & ~self.crusts or any(self.known[place] & needed for place in places):
                return None
            premises |= {place: premises.get(place, self.anything) & ~needed for place in places}
            found.append(Unmatched(tuple(sorted(cells)), lost, places))
        shows = {cell: self.anything & ~each.digits for each in found for cell in each.cells}
        return Working(replace(self.node, unmatched=tuple(found)), premises, shows)

    def _starts(self) -> tuple[list[Among], Facts]:
        first, allowed = self.cells[0], mask_of(self.lengths)
        left = self.known[first]
        barring = left if not left & ~allowed else self.anything & ~(allowed & ~left)
        return [Among((first,), 1 << x) for x in members(left & allowed)], {first: barring}

    def _pairs(self, masks: Facts) -> list[Among]:
        return [
            Among((a, b), self.crusts)
            for (i, a), (j, b) in combinations(enumerate(self.cells), 2)
            if j - i - 1 in self.lengths and masks[a] & self.crusts and masks[b] & self.crusts
            if not self.crusts & ~(masks[a] | masks[b]) and all(cell in (a, b) for cell in self.fixed)
        ]

    def _crusts(self) -> tuple[list[Among], Facts]:
        """The places for the crusts, with the fewest candidates that leave only those. Pencil marks go first."""
        masks = {cell: self.known[cell] | self.anything & ~self.crusts for cell in self.cells} | self.placed
        masks |= {cell: self.known[cell] for cell in self.fixed}
        pairs, loose = self._pairs(masks), [cell for cell in self._open(self.cells) if cell not in self.fixed]
        loose.sort(key=lambda cell: not self.sight[cell] & ~masks[cell])
        for crusts in (self.crusts, *(1 << digit for digit in members(self.crusts))):
            for cell in loose:
                if crusts & ~masks[cell] and self._pairs(wider := masks | {cell: masks[cell] | crusts}) == pairs:
                    masks = wider
        return pairs, {cell: masks[cell] for cell in self._open(self.cells) if masks[cell] != self.anything}

    def _inside(self, anchor: Among) -> Cells:
        start = self.cells.index(anchor.cells[0])
        return self.cells[start + 1 : self.cells.index(anchor.cells[1]) if self.crusts else lowest(anchor.values)]

    def _placing(self, anchor: Among, outside: bool) -> Placing:
        inside, total = self._inside(anchor), self.total - (0 if self.crusts else lowest(anchor.values))
        if not outside:
            return Placing(anchor, inside, total)
        rest = tuple(cell for cell in self.cells if cell not in inside and cell not in anchor.cells)
        return Placing(anchor, rest, sum(members(self.anything & ~anchor.values)) - total)

    # What its cells then make

    def _caged(self, placing: Placing) -> Placing:
        """With its combinations, or with the reason why it has none."""
        cells, pool = self._open(placing.cells), self.free & ~placing.anchor.values
        left = placing.total - sum(lowest(self.placed[cell]) for cell in placing.cells if cell in self.placed)
        sets = [mask_of(digits) for digits in combinations(members(pool), len(cells)) if sum(digits) == left]
        others = tuple(cell for cell in self._open(self.cells) if cell not in (*cells, *placing.anchor.cells))
        options = [limit for limit in self._limits(cells, others, pool, sets) if limit.out]
        limits: list[Limit] = []
        while options and sets:
            limits.append(best := max(options, key=lambda limit: len(limit.out) / self._effort(limit, pool)))
            sets = [each for each in sets if each not in best.out]
            options = [replace(o, out=out) for o in options if (out := tuple(s for s in o.out if s in sets))]
        is_plain = (
            len(limits) == 1 and len(limits[0].out) <= _FEW or len(cells) == 1 and self.anything >> max(left, 0) & 1
        )
        if not sets and not is_plain and (bound := self._bounded(placing, cells, pool, left)):
            return bound
        return replace(placing, sets=tuple(sets), limits=tuple(limits))

    def _effort(self, limit: Limit, pool: int) -> float:
        if limit.only:
            is_seen = not any(self.sight[cell] & pool & ~limit.digits for cell in limit.cells)
            return len(limit.cells) + limit.digits.bit_count() / 4 + (not is_seen) / 2
        return 1 + any(self.sight[cell] & limit.digits for cell in limit.cells) / 2

    def _limits(self, cells: Cells, others: Cells, pool: int, sets: Sequence[int]) -> Iterator[Limit]:
        """A digit that the cells lack, or that the others do; and some cells that need a few digits."""
        for some, is_own in ((cells, True), (others, False)) if sets else ():
            lacking = pool & ~union(self.masks[cell] for cell in some) if some and (is_own or self.is_full) else 0
            for digit in members(lacking):
                yield Limit(some, 1 << digit, False, tuple(s for s in sets if bool(s >> digit & 1) == is_own))
            narrow = [cell for cell in some if pool & ~self.masks[cell]]
            for group in (group for size in range(len(narrow)) for group in combinations(narrow, size + 1)):
                digits = pool & union(self.masks[cell] for cell in group)
                out = tuple(s for s in sets if (digits & (s if is_own else ~s)).bit_count() < len(group))
                if out:  # it names no digit that the reader has lost
                    yield Limit(group, pool & union(self.known[cell] for cell in group), True, out)

    def _bounded(self, placing: Placing, cells: Cells, pool: int, left: int) -> Placing | None:
        """Where the least that its cells can make is too much, or the most too little."""

        def extreme(masks: Facts) -> tuple[int, ...] | None:
            sets = sorted(digit_sets([masks[cell] & pool for cell in cells]), key=sum) if cells else [()]
            return None if not sets or sum(sets[0]) <= left <= sum(sets[-1]) else sets[-(sum(sets[0]) < left)]

        masks = {cell: self.masks[cell] for cell in cells}
        if extreme(masks) is None:
            return None
        for cell in sorted(cells, key=lambda cell: -masks[cell].bit_count()):
            own = masks[cell] & pool
            ranges = (self.anything, self.anything & -1 << lowest(own), self.anything & (2 << highest(own)) - 1)
            masks[cell] = next((m for m in ranges if extreme(masks | {cell: m}) is not None), self.known[cell])
        digits = [lowest(self.placed[cell]) for cell in placing.cells if cell in self.placed]
        using = {cell: mask for cell, mask in masks.items() if pool & ~mask}
        return replace(placing, sets=(), extreme=(*digits, *(extreme(masks) or ())), using=using or None)

    # What follows

    def finished(self, node: Layouts) -> Working:
        premises = self.placed | (node.barring or {})
        for placing in node.placings:
            facts = [dict.fromkeys(each.cells, each.digits if each.only else ~each.digits) for each in placing.limits]
            spare = self.anything & ~self.free | placing.anchor.values
            for cell, mask in (item for some in (*facts, placing.using or {}) for item in some.items()):
                premises[cell] = premises.get(cell, self.anything) & (mask | spare)
        standing = [placing for placing in node.placings if placing.sets != ()]
        ways = [self._way(placing, each, premises) for placing in standing for each in placing.sets or (None,)]
        shows = {cell: union(way[cell] for way in ways) for cell in self._open(self.cells)}
        if self.crusts and len(standing) == 1:  # one crust that cannot be the 1 settles both
            a, b = sorted(standing[0].anchor.cells, key=lambda cell: not self.crusts & ~self.sight[cell])
            a, b = (a, b) if self.crusts & ~self.known[a] else (b, a)
            if single(own := self.known[a] & self.crusts) and not self.placed.keys() & {a, b}:
                premises[a] = premises.get(a, self.anything) & ~(self.crusts ^ own)
                shows |= {a: own, b: self.crusts ^ own}
        if len(ways) == 1 and len(two := self._open(standing[0].cells)) == 2 and standing[0].sets:
            if single(
                own := self.known[a := min(two, key=lambda c: (self.known[c] & shows[c]).bit_count())] & shows[a]
            ):
                premises[a] = premises.get(a, self.anything) & ~(shows[a] ^ own)
                shows |= {a: own, sum(two) - a: shows[a] ^ own}
        return Working(node, premises, shows)

    def _way(self, placing: Placing, digits: int | None, premises: Facts) -> Facts:
        """What one placing, with one of its combinations, leaves each cell."""
        anchor, pool = placing.anchor, self.anything & ~placing.anchor.values
        way = dict.fromkeys(self.cells, pool & ~(digits or 0))
        way |= dict.fromkeys(placing.cells, pool if digits is None else digits)
        for cell, other in zip(anchor.cells, anchor.cells[::-1]):
            left = premises.get(other, -1) & anchor.values
            way[cell] = anchor.values & ~(left if other != cell and single(left) else 0)
        return way
