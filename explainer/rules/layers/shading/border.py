"""Where both colours are connected, each takes one stretch of the border. A count of a colour limits its stretch."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial, reduce
from itertools import combinations
from operator import and_

from explainer.model.bits import highest, mask_of
from explainer.model.constraints import Constraint, Facts, Scan
from explainer.model.law import Law
from explainer.model.phrases import counted
from explainer.rules.layers.layer import NO, OPEN, YES, Layer, rule_source
from explainer.rules.layers.shading.plane import Plane, ring_of
from explainer.rules.layers.shading.portions import Portion
from explainer.rules.layers.shading.sight import SightLine
from explainer.rules.layers.spotting import Later, Spotted, spot

_IDEA = "Each colour takes one unbroken stretch of the border, or one colour would cut the other in two."
_ONE_STRETCH = "each colour takes one stretch of the border"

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


def counted_border(plane: Plane, portions: Sequence[Portion], sights: Sequence[SightLine]) -> None:
    """Reads the border together with the counts that lie along it."""
    model, ring = plane.layer.model, mask_of(ring_of(plane.layer.board))
    along = [portion for portion in portions if (portion.cells & ring).bit_count() > 2]
    sights = [sight for sight in sights if ring >> sight.cell & 1]
    if not plane.border or not (along or sights):
        return
    ways = _Ways(plane.layer, whole := plane.border)
    if along:
        spot(model, whole.source, (*whole.vars, *(portion.var for portion in along)), _Counted(ways, along).find)
    for sight in sights:
        source = replace(whole.source, shows=model.showing(sight.source, (sight.cell,)))
        spot(model, source, (*whole.vars, sight.cell), _Seen(ways, sight).find)


class _Ways:
    """Numbers the ways to colour the border, so that a set of them is a mask."""

    def __init__(self, layer: Layer, whole: Constraint) -> None:
        self.layer, self.whole, ring = layer, whole, ring_of(layer.board)
        arcs = (mask_of((ring * 2)[start : start + size]) for start in range(len(ring)) for size in range(len(ring)))
        self.ring = mask_of(ring)
        self.shadings = list(dict.fromkeys([*arcs, self.ring]))
        self.every = (1 << len(self.shadings)) - 1
        shaded = {cell: mask_of(n for n, way in enumerate(self.shadings) if way >> cell & 1) for cell in ring}
        self.having = {layer.flags[cell]: {YES: own, NO: self.every & ~own} for cell, own in shaded.items()}

    def marks(self, known: Facts) -> Facts:
        return {var: known[var] for var in self.having if known[var] != OPEN}

    def fitting(self, marks: Facts) -> int:
        return reduce(and_, [self.having[var][side] for var, side in marks.items()], self.every)

    def news(self, now: int, left: int) -> Facts | None:
        """The colours that the ways which are left agree on, and those before did not. None if no way is left."""
        if left in (0, now):
            return {} if left == now else None
        unsure = ((var, own[YES]) for var, own in self.having.items() if 0 != own[YES] & now != now)
        return {var: YES if own & left else NO for var, own in unsure if own & left in (0, left)}

    def give(self, marks: Facts, ways: int, shows: Facts | None) -> bool:
        return not self.fitting(marks) & ways & ~(0 if shows is None else self.fitting(shows))

    def fewest(self, marks: Facts, ways: int, shows: Facts | None) -> Facts:
        for var in list(marks):
            if self.give(fewer := {v: side for v, side in marks.items() if v != var}, ways, shows):
                marks = fewer
        return marks


def _ending(why: str, shows: Facts | None) -> str:
    return f"As {why}, {{result}}." if shows else f"That cannot be, as {why}."


class _Counted:
    """One portion's count, or two portions that each have both colours."""

    def __init__(self, ways: _Ways, portions: Sequence[Portion]) -> None:
        self.ways, self.portions, self.within = ways, portions, cache(self._within)

    def _within(self, portion: Portion, side: int, most: int) -> int:
        cells = portion.cells & self.ways.ring
        counts = ((cells & (way if side == YES else ~way)).bit_count() for way in self.ways.shadings)
        return mask_of(n for n, count in enumerate(counts) if count <= most)

    def _meeting(self, limit: Sequence[_Most]) -> int:
        return reduce(and_, [self.within(*each) for each in limit])

    def find(self, known: Facts) -> Iterator[Later]:
        now = self.ways.fitting(marks := self.ways.marks(known))
        mixed = [p for p in self.portions if not p.cells & ~self.ways.ring and not known[p.var] & (1 | 1 << p.size)]
        limits = [[(p, side, p.most(side, known[p.var])) for side in (YES, NO)] for p in self.portions]
        for two in combinations(mixed, 2):
            if (two[0].cells & two[1].cells).bit_count() < 2:
                limits.append([(p, side, p.size - 1) for p in two for side in (YES, NO)])
        for limit in limits:
            if (shows := self.ways.news(now, now & self._meeting(limit))) != {}:
                yield Later(shows, partial(self._told, limit, marks, shows))

    def _told(self, limit: Sequence[_Most], marks: Facts, shows: Facts | None, _: Sequence[int]) -> Spotted:
        limit = next(([each] for each in limit if self.ways.give(marks, self.within(*each), shows)), limit)
        counts: Facts = {}
        for portion, side, most in limit:
            counts[portion.var] = counts.get(portion.var, -1) & portion.at_most(side, most)[portion.var]
        technique, why = "Counted stretch of border", _ONE_STRETCH
        if len(counts) > 1:
            technique = "Two changes of colour"
            why = "the border changes colour only twice" + ", once in each of those" * bool(shows)
        law = Law(technique, f"{{facts}}. {_ending(why, shows)}", idea=_IDEA, cost=28 + len(counts))
        cites = (self.ways.whole, *dict.fromkeys(portion.definition for portion, _, _ in limit))
        return Spotted(law, cites, counts | self.ways.fewest(marks, self._meeting(limit), shows), shows)


class _Seen:
    """A digit on the border that counts cells is at least the number of those on the border."""

    def __init__(self, ways: _Ways, sight: SightLine) -> None:
        self.ways, self.sight, own = ways, sight, ways.having[sight.layer.flags[sight.cell]]
        self.within = [0] * (sight.layer.board.digits[-1] + 1)  # for each digit, the ways that count no more
        for side, (start, each) in sight.counts.items():
            reached = [own.get(side, ways.every)]  # the ways in which at least none, one, two … count
            for counting in (ways.fitting(needs) for needs in each if ways.having.keys() >= needs.keys()):
                reached = [had | fewer & counting for had, fewer in zip([*reached, 0], [0, *reached])]
            for digit in range(max(start, 0), len(self.within)):
                self.within[digit] |= reached[0] & ~next(iter(reached[digit - start + 1 :]), 0)

    def find(self, known: Facts) -> Iterator[Later]:
        now, most = self.ways.fitting(marks := self.ways.marks(known)), highest(known[self.sight.cell])
        if (shows := self.ways.news(now, now & self.within[most])) != {}:
            yield Later(shows, partial(self._told, most, marks, shows))

    def _told(self, most: int, marks: Facts, shows: Facts | None, _: Sequence[int]) -> Spotted:
        sight, board = self.sight, self.sight.layer.board
        says = f"{board.name(sight.cell)} counts at most {counted(most, 'cell')} along the border. "
        law = Law("Counted stretch of border", says + _ending(_ONE_STRETCH, shows), idea=_IDEA, cost=31)
        digits = {sight.cell: board.anything & (2 << most) - 1} if most < board.digits[-1] else {}
        premises = self.ways.fewest(marks, self.within[most], shows) | digits
        return Spotted(law, (self.ways.whole, *sight.cites), premises, shows)
