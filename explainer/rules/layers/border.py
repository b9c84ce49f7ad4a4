"""Where both colours are connected, each takes one stretch of the border. A count of a colour limits its stretch."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial, reduce
from itertools import combinations
from operator import and_

from explainer.model.bits import mask_of, union
from explainer.model.constraints import Constraint, Facts, Scan
from explainer.model.law import Law
from explainer.rules.layers.layer import NO, OPEN, YES, Layer, rule_source
from explainer.rules.layers.plane import Plane, ring_of
from explainer.rules.layers.portions import Portion
from explainer.rules.layers.spotting import Later, Spotted, spot

_IDEA = "Each colour takes one unbroken stretch of the border, or one colour would cut the other in two."

_Most = tuple[Portion, int, int]
"""A portion has at most so many cells on a side."""


def one_stretch(plane: Plane, lines: Sequence[int]) -> None:
    layer, law = plane.layer, Law("One stretch of border", idea=_IDEA, cost=24)

    def step(memory: tuple[int, int], index: int, value: int) -> tuple[int, int] | None:
        changes = memory[1] + (index > 0 and value != memory[0])
        return (value, changes) if changes <= 2 else None

    flags = tuple(layer.flags[cell] for cell in ring_of(layer.board))
    whole = layer.model.add(Scan(rule_source(lines, "the border", law), flags, (0, 0), step, lambda _: True))
    spot(layer.model, whole.source, flags, partial(_round_the_border, layer, whole))
    plane.border = whole


def _round_the_border(layer: Layer, whole: Constraint, known: Facts) -> Iterator[Spotted]:
    """Between two cells of one colour, the way round that has none of the other is all theirs."""
    flags, law, name = whole.vars, whole.source.law, lambda var: layer.board.name(var - layer.first)
    marked = [place for place, var in enumerate(flags) if known[var] != OPEN]
    turns = [i for i, place in enumerate(marked) if known[flags[place]] != known[flags[marked[i - 1]]]]
    if len(turns) > 2:
        four = {flags[marked[i]]: known[flags[marked[i]]] for i in turns[:4]}
        says = "{facts}, so the border would change colour four times."
        yield Spotted(replace(law, says=says), (whole,), four, None)
        return
    for start, then in zip(turns, turns[::-1]):
        first, last, other = marked[start], marked[then - 1], flags[marked[then]]
        arc = [flags[(first + i) % len(flags)] for i in range(1, (last - first) % len(flags))]
        if any(known[var] == OPEN for var in arc):
            premises = {var: known[var] for var in (flags[first], flags[last], other)}
            way = f"the border from {name(flags[first])} clockwise to {name(flags[last])}"
            says = f"{{facts}}, so {way} is one colour: {{result}}."
            yield Spotted(replace(law, says=says), (whole,), premises, dict.fromkeys(arc, known[flags[first]]))


def counted_border(plane: Plane, portions: Sequence[Portion]) -> None:
    ring = mask_of(ring_of(plane.layer.board))
    if plane.border and (along := [portion for portion in portions if (portion.cells & ring).bit_count() > 2]):
        read = (*plane.border.vars, *(portion.var for portion in along))
        spot(plane.layer.model, plane.border.source, read, _Stretches(plane.layer, plane.border, along).find)


class _Stretches:
    """Numbers the ways to colour the border, so that a set of ways is a mask."""

    def __init__(self, layer: Layer, whole: Constraint, portions: Sequence[Portion]) -> None:
        self.layer, self.whole, self.portions, ring = layer, whole, portions, ring_of(layer.board)
        arcs = (mask_of((ring * 2)[start : start + size]) for start in range(len(ring)) for size in range(len(ring)))
        self.ring = mask_of(ring)
        self.ways = list(dict.fromkeys([*arcs, self.ring]))
        self.every = (1 << len(self.ways)) - 1
        shaded = {cell: mask_of(n for n, way in enumerate(self.ways) if way >> cell & 1) for cell in ring}
        self.having = {layer.flags[cell]: {YES: own, NO: self.every & ~own} for cell, own in shaded.items()}
        self.within = cache(self._within)

    def _within(self, portion: Portion, side: int, most: int) -> int:
        counts = ((portion.cells & self.ring & (way if side == YES else ~way)).bit_count() for way in self.ways)
        return mask_of(n for n, count in enumerate(counts) if count <= most)

    def _left(self, marks: Facts, ways: int) -> int:
        return reduce(and_, [self.having[var][side] for var, side in marks.items()], ways)

    def find(self, known: Facts) -> Iterator[Later]:
        marks = {var: known[var] for var in self.having if known[var] != OPEN}
        now = self._left(marks, self.every)
        unsure = [(var, own[YES]) for var, own in self.having.items() if 0 != own[YES] & now != now]
        mixed = [p for p in self.portions if not p.cells & ~self.ring and not known[p.var] & (1 | 1 << p.size)]
        limits = [[(p, side, p.most(side, known[p.var])) for side in (YES, NO)] for p in self.portions]
        for two in combinations(mixed, 2):
            if (two[0].cells & two[1].cells).bit_count() < 2:
                limits.append([(p, side, p.size - 1) for p in two for side in (YES, NO)])
        for limit in limits:
            if (left := now & self._meeting(limit)) != now:
                if shows := {var: YES if own & left else NO for var, own in unsure if own & left in (0, left)}:
                    yield Later(shows if left else None, partial(self._told, limit, marks, shows if left else None))

    def _meeting(self, limit: Sequence[_Most]) -> int:
        return reduce(and_, [self.within(*each) for each in limit])

    def _told(self, limit: Sequence[_Most], marks: Facts, shows: Facts | None, _: Sequence[int]) -> Spotted:
        wrong = self.every if shows is None else union(self.having[var][OPEN - side] for var, side in shows.items())
        enough = ([each] for each in limit if not self._left(marks, self.within(*each)) & wrong)
        ways = self._meeting(limit := next(enough, limit))
        for var in list(marks):
            if not self._left(fewer := {v: side for v, side in marks.items() if v != var}, ways) & wrong:
                marks = fewer
        counts: Facts = {}
        for portion, side, most in limit:
            counts[portion.var] = counts.get(portion.var, -1) & portion.at_most(side, most)[portion.var]
        technique, why = "Counted stretch of border", "each colour takes one stretch of the border"
        if len(counts) > 1:
            technique = "Two changes of colour"
            why = "the border changes colour only twice" + ", once in each of those" * bool(shows)
        says = f"{{facts}}. As {why}, {{result}}." if shows else f"{{facts}}. That cannot be, as {why}."
        cites = (self.whole, *dict.fromkeys(portion.definition for portion, _, _ in limit))
        return Spotted(Law(technique, says, idea=_IDEA, cost=28 + len(counts)), cites, counts | marks, shows)
