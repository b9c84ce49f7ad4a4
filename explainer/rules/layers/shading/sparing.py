"""A count of a colour, against the cells of that colour which the shape needs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from explainer.model.bits import lowest, members, single, union
from explainer.model.constraints import Constraint, Facts
from explainer.model.graphs import Connected
from explainer.model.law import Law
from explainer.model.phrases import a_noun, capital, listed
from explainer.rules.layers.layer import NO, OPEN, YES, cells_named, rule_source
from explainer.rules.layers.shading.plane import Plane, Sides
from explainer.rules.layers.shading.portions import Portion
from explainer.rules.layers.spotting import Later, Spotted, spot

_LARGEST_POCKET = 4  # cells


@dataclass
class _Need:
    """One of these `cells` has the colour, as those of the `wall` do not."""

    cells: int
    wall: int
    rule: Constraint
    joining: tuple[int, ...] = ()  # for an area's ways out: a cell in it, and one elsewhere, unless that is the border


def spare_cells(plane: Plane, portions: Sequence[Portion]) -> None:
    layer = plane.layer
    source = rule_source([layer.line], f"the {layer.words.cells(YES)}", Law("Counting a colour", cost=27))
    spot(layer.model, source, (*layer.flags, *(portion.var for portion in portions)), _Sparing(plane, portions).find)


class _Sparing:
    def __init__(self, plane: Plane, portions: Sequence[Portion]) -> None:
        self.plane, self.layer, self.portions = plane, plane.layer, portions
        self.squares = {
            (portion, side): [
                (square, rule)
                for square, rule in plane.squares.get(OPEN - side, {}).items()
                if (square & portion.cells).bit_count() > 1
            ]
            for portion in portions
            for side in (NO, YES)
        }

    def find(self, known: Facts) -> Iterator[Later]:
        sides = self.plane.sides(known)
        unsure = ~(sides[NO] | sides[YES])
        for side in (YES, NO):
            exits, last = None, []
            for portion in self.portions:
                spare = portion.most(side, known[portion.var]) - (portion.cells & sides[side]).bit_count()
                if spare >= (free := portion.cells & unsure).bit_count():
                    continue
                exits = list(self._exits(sides, side)) if exits is None else exits
                for needs in self._packings(portion, side, sides, exits, spare):
                    rest = free & ~union(need.cells for need in needs)
                    if len(needs) > spare or rest:
                        shows = None if len(needs) > spare else self.layer.facts(rest, OPEN - side)
                        yield Later(shows, partial(self._used_up, portion, side, known, needs, shows))
                last += [portion] * (spare == 1)
            for whole in (whole for whole in self.plane.areas if whole.mask == side and last):
                yield from self._stranded(whole, last, sides, known)

    def _exits(self, sides: Sides, side: int) -> Iterator[_Need]:
        for whole in (whole for whole in self.plane.areas if whole.mask == side):
            for area in whole.graph.areas(sure := sides[side] | whole.outside):
                if area != sure and not area & whole.outside:
                    around, ends = whole.graph.around(area), (area, *[sure & ~area] * (not whole.outside))
                    wall = around & sides[OPEN - side]
                    yield _Need(around & ~wall, wall, whole, tuple(map(lowest, ends)))

    def _packings(
        self, portion: Portion, side: int, sides: Sides, exits: Sequence[_Need], spare: int
    ) -> Iterator[list[_Need]]:
        """Needs with no cell in common, that take all the cells which the portion has to spare, or one more."""
        if spare <= 0:
            yield []
            return
        others, beyond = sides[OPEN - side], ~portion.cells | sides[side]
        needs = [
            _Need(square & ~others, square & others, rule)
            for square, rule in self.squares[portion, side]
            if not square & ~others & beyond
        ]
        needs = [need for need in (*needs, *exits) if need.cells.bit_count() > 1 and not need.cells & beyond]
        for order in (needs, needs[::-1]) if len(needs) >= spare else ():
            chosen, taken = list[_Need](), 0
            for need in sorted(order, key=lambda need: need.cells.bit_count()):
                if not need.cells & taken and len(chosen) <= spare:
                    chosen.append(need)
                    taken |= need.cells
            if len(chosen) >= spare:
                yield chosen

    def _filled(self, portion: Portion, side: int, known: Facts) -> Facts:
        sure = portion.cells & self.layer.where(known, side)
        return portion.at_most(side, portion.most(side, known[portion.var])) | self.layer.facts(sure, side)

    def _used_up(
        self, portion: Portion, side: int, known: Facts, needs: Sequence[_Need], shows: Facts | None, _: Sequence[int]
    ) -> Spotted:
        layer, board, one = self.layer, self.layer.board, a_noun(self.layer.words.noun[side])
        shape = layer.facts(union(need.wall for need in needs), OPEN - side)
        shape |= {layer.flags[cell]: side for need in needs for cell in need.joining}
        premises, clauses = self._filled(portion, side, known), []
        if pairs := sorted(need.cells for need in needs if not need.joining):
            places = listed(f"one in {cells_named(board, members(cells), 'or')}" for cells in pairs)
            clauses.append(f"no 2×2 is all {layer.words.many[OPEN - side]}, which takes {one}{places[3:]}")
        for need in (need for need in needs if need.joining):
            area = f"the {layer.words.adjective[side]} area at {board.name(need.joining[0])}"
            clauses.append(f"{area} has to get out by {cells_named(board, members(need.cells), 'or')}")
        says = "{facts}" + "".join(f". {capital(clause)}" for clause in clauses)
        if needs:
            says += ". That leaves none to spare, so {result}." if shows else ". That is one too many."
        else:
            says += ", so {result}." if shows else ": too many."
        law = Law("None to spare", says, cost=22 + 3 * len(needs))
        cites = (portion.definition, *(need.rule for need in needs))
        return Spotted(law, cites, premises | shape, shows, [var for var in shape if var not in premises])

    def _stranded(self, whole: Connected, last: Sequence[Portion], sides: Sides, known: Facts) -> Iterator[Later]:
        """A cell that would be the last of its colour in some portions cannot get out through any of them."""
        side, graph = whole.mask, whole.graph
        sure, unsure = sides[side] | whole.outside, ~(sides[NO] | sides[YES] | whole.outside)
        for cell in members(union(portion.cells for portion in last) & unsure):
            full = [portion for portion in last if portion.cells >> cell & 1]
            able = ~sides[OPEN - side] & ~(union(portion.cells for portion in full) & unsure)
            area = 1 << cell
            while area.bit_count() <= _LARGEST_POCKET and (more := graph.around(area) & able):
                area |= more
            if area.bit_count() <= _LARGEST_POCKET and sure & ~area and not area & whole.outside:
                told = partial(self._shut_in, whole, full, cell, area, known)
                yield Later({self.layer.flags[cell]: OPEN - side}, told)

    def _shut_in(
        self, whole: Connected, full: Sequence[Portion], cell: int, area: int, known: Facts, _: Sequence[int]
    ) -> Spotted:
        layer, side, sides = self.layer, whole.mask, self.plane.sides(known)
        around, name = whole.graph.around(area), layer.board.name
        gaps = around & ~sides[OPEN - side]
        full = next(([p] for p in full if not gaps & ~p.cells), [p for p in full if p.cells & gaps])
        premises = {var: mask for portion in full for var, mask in self._filled(portion, side, known).items()}
        wall = around & ~union(portion.cells & ~sides[side] for portion in full)
        shape, goal = layer.facts(wall, OPEN - side), "the border"
        if not whole.outside:
            counted = union(portion.cells for portion in full) & sides[side] & ~area
            beyond = lowest(counted or sides[side] & ~area)
            shape, goal = shape | {layer.flags[beyond]: side}, f"the {layer.words.adjective[side]} {name(beyond)}"
        says = f"{{facts}}. As {a_noun(layer.words.noun[side])}, {name(cell)} would be the last in "
        says += f"{listed(portion.name for portion in full)}, and "
        says += f"with {cells_named(layer.board, members(wall))} {layer.words.many[OPEN - side]}, " * bool(wall)
        says += f"it {'would stand alone' if single(area) else f'could not reach {goal}'}. So {{result}}."
        law, cites = Law("Stranded cell", says, cost=30), (whole, *(portion.definition for portion in full))
        quiet = [var for var in shape if var not in premises]
        return Spotted(law, cites, premises | shape, {layer.flags[cell]: OPEN - side}, quiet)
