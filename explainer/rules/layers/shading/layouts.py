"""A clue on a line whose shading picks the cells that add up: its runs, its first run, the first three of a colour.

It is stated as a choice of *layouts*. Each gives some cells their sides, and some groups of cells their totals.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from explainer.model.bits import lowest, mask_of, members, union
from explainer.model.board import Cell
from explainer.model.constraints import Scan, Var
from explainer.model.model import Model
from explainer.propagate.subsets import TOTALS, WITHOUT, making, stages
from explainer.rules.layers.layer import NO, YES, Layer, layers_of
from explainer.rules.layers.terms import Drawing
from explainer.rules.own.naming import Clue
from explainer.rules.own.quantities import Quantities
from explainer.rules.own.terms import Algebra, Term, leaves

_PICKING = {"runs", "take", "drop", "first", "last", "leading"}
_FEWEST = 5  # cells; a shorter clue is read whole
_MOST = 300  # layouts

Group = tuple[int, int]
"""Some places of the line, and the totals that their digits may make; both as masks."""

Rest = tuple[int, int, tuple[Group, ...]]


class Layout(NamedTuple):
    inside: int  # the places that are in the layer
    outside: int
    groups: tuple[Group, ...]

    @property
    def counted(self) -> int:
        return union(places for places, _ in self.groups)

    def has_digits(self, digits: int) -> bool:
        """Whether each group by itself can be filled, its cells being in one house."""
        return all(all(fitted((digits,) * places.bit_count(), totals)[0]) for places, totals in self.groups)

    def mirrored(self, size: int) -> "Layout":
        def turned(places: int) -> int:
            return mask_of(size - 1 - place for place in members(places))

        groups = tuple((turned(places), totals) for places, totals in reversed(self.groups))
        return Layout(turned(self.inside), turned(self.outside), groups)

    @property
    def side(self) -> int:
        """That of the cells which count; 0 if they have no one side."""
        return YES if not self.counted & ~self.inside else NO * (not self.counted & ~self.outside)


class Line(NamedTuple):
    layer: Layer
    cells: tuple[Cell, ...]
    layouts: list[Layout]
    choice: Var | None  # where either colour may be the one that counts: which it is
    whole: Scan

    @property
    def needed(self) -> int:
        """The digits that count in every layout."""
        anything = self.layer.board.anything
        each = {tuple((places.bit_count(), totals) for places, totals in layout.groups) for layout in self.layouts}
        return ~union(~union(fitted((anything,) * size, totals)[1] for size, totals in groups) for groups in each)


@lru_cache(maxsize=1 << 15)
def fitted(masks: tuple[int, ...], totals: int) -> tuple[tuple[int, ...], int]:
    """The candidates with which cells that see each other make a total, and the digits that they then must use."""
    totals &= mask_of(TOTALS[len(masks)])
    sets = stages(masks)[-1] & union(TOTALS[len(masks)][total] for total in members(totals))
    return making(masks, totals), mask_of(digit for digit in range(1, 10) if sets and not sets & WITHOUT[digit])


def lines_of(model: Model) -> list[Line]:
    """Use it through `model.kept`."""
    return []


class _NoLayouts(Exception):
    pass


def laid_out(model: Model, clue: Clue) -> Line | None:
    """States the clue, if it is of this kind."""
    if _PICKING.isdisjoint(part.op for part in clue.definition.parts):
        return None
    shared = model.kept(Quantities)
    conditions = [term for _, term in shared.expansion().conditions(clue.definition, clue.arguments)]
    term = shared.algebra.plain(shared.algebra.all(conditions))
    cells = tuple(dict.fromkeys(cell for leaf in leaves(term) for cell in model.variables[leaf.data].near))
    if len(cells) < _FEWEST or not any(set(cells) <= set(house.cells) for house in model.board.houses):
        return None
    cells = tuple(sorted(cells, reverse=cells[0] > cells[-1]))
    for layer in model.kept(layers_of).values():
        if not term.vars & ~mask_of([*cells, *(layer.flags[cell] for cell in cells)]):
            try:
                found = _Finder(shared.algebra, layer, cells).layouts(term, 0, 0, 0)
                layouts = _merged((each for each in found if each.has_digits(model.board.anything)), len(cells))
            except _NoLayouts:
                return None
            if {Layout(outside, inside, groups) for inside, outside, groups in layouts} == set(layouts):
                model.kept(Drawing).blind.update(conditions)
            model.kept(lines_of).append(line := _stated(model, clue, layer, cells, layouts))
            return line
    return None


class _Finder:
    def __init__(self, algebra: Algebra, layer: Layer, cells: Sequence[Cell]) -> None:
        self.algebra, self.layer, self.cells = algebra, layer, cells
        self.flags = mask_of(layer.flags)
        self._done: dict[tuple[Var, int], dict[Term, Term]] = {}

    def layouts(self, term: Term, place: int, inside: int, outside: int) -> Iterator[Layout]:
        self.layer.model.deadline.check()
        if not term.vars & self.flags:
            ways = self._ways(term)
            for way in (way for way in ways if not any(other < way for other in ways)):
                if sum(places for places, _ in way) != union(places for places, _ in way):
                    raise _NoLayouts
                yield Layout(inside, outside, tuple(sorted(way, key=lambda group: lowest(group[0]))))
            return
        flag = self.layer.flags[self.cells[place]]
        for value in (0, 1):
            rest = self.algebra.assign(term, flag, value, self._done.setdefault((flag, value), {}))
            yield from self.layouts(rest, place + 1, inside | value << place, outside | 1 - value << place)

    def _ways(self, term: Term) -> list[frozenset[Group]]:
        """A condition on digits, as a choice of sets of totals."""
        if term.fixed:
            return [frozenset()] * term.low
        if term.op == "or":
            return list(dict.fromkeys(way for arg in term.args for way in self._ways(arg)))
        if term.op == "and":
            ways = product(*map(self._ways, term.args))
            return list(dict.fromkeys(frozenset().union(*each) for each in ways))
        total = term.args[0] if term.op in ("within", "among") else term
        parts = total.args if total.op == "sum" and set(total.data) == {1} else (total,)
        if any(part.op != "var" for part in parts):
            raise _NoLayouts
        totals = range(term.data[0], term.data[1] + 1) if term.op == "within" else term.data
        return [frozenset([(mask_of(self.cells.index(part.data) for part in parts), mask_of(totals))])]


def _merged(found: Iterator[Layout], size: int) -> list[Layout]:
    """Those with the same groups on the same side are one, if between them they leave some cells free."""
    alike: dict[tuple[tuple[Group, ...], int], list[Layout]] = {}
    for layout in found:
        alike.setdefault((layout.groups, layout.side), []).append(layout)
    merged = []
    for (groups, _), some in alike.items():
        whole = Layout(~union(~each.inside for each in some), ~union(~each.outside for each in some), groups)
        shadings = [1 << size - (each.inside | each.outside).bit_count() for each in (whole, *some)]
        merged += [whole] if shadings[0] == sum(shadings[1:]) else some
    if not 0 < len(merged) <= _MOST or not all(layout.groups and layout.side for layout in merged):
        raise _NoLayouts
    return merged


def _stated(model: Model, clue: Clue, layer: Layer, cells: tuple[Cell, ...], layouts: list[Layout]) -> Line:
    variables, choice = [var for cell in cells for var in (layer.flags[cell], cell)], None
    if len({layout.side for layout in layouts}) > 1:
        cases = [f"{clue.name} counts its {layer.words.cells(side)}" for side in (NO, YES)]
        key = f"{clue.statement.kind} {clue.statement.line} colour"
        choice = model.kept(Quantities).choice(key, f"the colour that {clue.name} counts", cases, [], cells, True)
    start: frozenset[Rest] = frozenset(layouts)

    def step(rests: frozenset[Rest], index: int, value: int) -> frozenset[Rest] | None:
        if choice is not None and not index:
            return frozenset(layout for layout in layouts if layout.side == 1 << value)
        place, is_digit = divmod(index - (choice is not None), 2)
        after = (
            _read_digit(rest, 1 << place, value) if is_digit else _read_side(rest, 1 << place, value) for rest in rests
        )
        return frozenset(filter(None, after)) or None

    source = replace(clue.source, tag="", silent=True)
    read = (*([] if choice is None else [choice]), *variables)
    return Line(layer, cells, layouts, choice, model.add(Scan(source, read, start, step, bool)))


def _read_side(rest: Rest, place: int, value: int) -> Rest | None:
    inside, outside, groups = rest
    return None if place & (outside if value else inside) else (inside & ~place, outside & ~place, groups)


def _read_digit(rest: Rest, place: int, digit: int) -> Rest | None:
    groups = []
    for places, totals in rest[2]:
        if places & place:
            places, totals = places ^ place, totals >> digit
            if not (totals if places else totals & 1):
                return None
        groups += [(places, totals)] * bool(places)
    return rest[0], rest[1], tuple(groups)
