"""A digit on the route needs a partner on each side, and two partners in one house differ."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations

from explainer.model.argument import MOST_CASES
from explainer.model.bits import mask_of, members, single, union
from explainer.model.board import Cell
from explainer.model.constraints import Constraint, Facts, Var
from explainer.model.law import Law
from explainer.model.model import Model
from explainer.model.phrases import either, listed, spans
from explainer.rules.layers.layer import NO, OPEN, YES, cells_named
from explainer.rules.layers.route.chessboard import Chessboard
from explainer.rules.layers.route.variables import Route
from explainer.rules.layers.spotting import Later, Spotted

Partners = tuple[int, ...]
"""For each digit, those that may be next to it."""

Way = tuple[Cell, ...]
"""The cells that one cell is joined to."""


def house_sight(model: Model) -> list[int]:
    """Use it through `model.kept`."""
    houses = [mask_of(house.cells) for house in model.board.houses]
    return [union(house for house in houses if house >> cell & 1) & ~(1 << cell) for cell in model.board.cells]


@dataclass
class StepRule:
    """A statement that asks the same of the two digits of every step."""

    route: Route
    partners: Partners
    pieces: dict[Var, Constraint]
    colours: Chessboard | None

    @cached_property
    def law(self) -> Law:
        return next(iter(self.pieces.values())).source.law

    @cached_property
    def sight(self) -> list[int]:
        return self.route.model.kept(house_sight)

    def reads(self, cell: Cell) -> list[Var]:
        route = self.route
        more = (route.turns.get(cell), self.colours.phase if self.colours else None)
        return [cell, *route.steps[cell], *route.degrees[cell].vars, *filter(None, more)]

    def at(self, cell: Cell, known: Facts) -> Iterator[Spotted | Later]:
        route, steps = self.route, self.route.steps[cell]
        if (side := known[route.on.flags[cell]]) == NO:
            return
        taken = {other for other, var in steps.items() if known[var] == YES}
        exits = [other for other, var in steps.items() if known[var] & YES]
        ways = [way for way in combinations(exits, route.needs(cell)) if taken.issubset(way)]
        if (turn := route.turns.get(cell)) and known[turn] != OPEN:
            ways = [way for way in ways if (sum(way) != 2 * cell) == (known[turn] == YES)]
        if side == YES and known[cell] & self._lonely and self._is_hemmed(cell, known):
            yield Later({cell: ~self._lonely}, partial(self._hemmed, cell))
            return
        usable = self.colours.allowed(cell, known[self.colours.phase]) if self.colours else -1
        if not ways or not (digits := members(known[cell] & usable)):
            return
        few = len(digits) <= MOST_CASES and len(ways) > 1
        if side == OPEN and not few and any(self._fits(cell, digit, way, known) for digit in digits for way in ways):
            return
        bad = [digit for digit in digits if not any(self._fits(cell, digit, way, known) for way in ways)]
        if bad and (side == YES or len(bad) == len(digits)):
            yield self._without(cell, bad, ways, known)
        elif few:
            live = [way for way in ways if any(self._fits(cell, digit, way, known) for digit in digits)]
            if len(live) < len(ways) and len(live) <= MOST_CASES:
                yield self._only(cell, digits, ways, live, known)

    @cached_property
    def _lonely(self) -> int:
        """The digits with just one partner."""
        return mask_of(digit for digit, own in enumerate(self.partners) if single(own))

    def _is_hemmed(self, cell: Cell, known: Facts | Sequence[int]) -> bool:
        """Whether it is drawn between two cells that see each other."""
        way = [other for other, var in self.route.steps[cell].items() if known[var] == YES]
        return len(way) == 2 and bool(self.sight[way[0]] >> way[1] & 1)

    def _hemmed(self, cell: Cell, known: Sequence[int], wanted: Collection[Var] = (), *_: object) -> Spotted:
        """All such cells of its run, for those digits."""
        route, lonely = self.route, self._lonely
        runs = route.runs(var for var in route.pairs if known[var] == YES)
        run = sorted({other for run in runs if cell in run for other in run})
        cells = [other for other in run if known[other] & lonely and self._is_hemmed(other, known)]
        cells = [other for other in cells if other in wanted] or cells
        drawn = {var: YES for other in cells for var in route.steps[other].values() if known[var] == YES}
        where = f"{cells_named(route.board, cells)} {'each lie' if cells[1:] else 'lies'} between two cells"
        says = f"{self._goes_with(members(lonely))}. On the {route.noun}, {where} that see each other, so {{result}}."
        cites, cut = list(map(self.pieces.__getitem__, drawn)), partial(self._hemmed, cell, known)
        return Spotted(self._law(says, 22), cites, drawn, dict.fromkeys(cells, ~lonely), drawn, cut)

    def _fits(self, cell: Cell, digit: int, way: Way, known: Facts) -> bool:
        partners, sight = self.partners[digit], self.sight
        left = [known[other] & partners & ~((sight[cell] >> other & 1) << digit) for other in way]
        return all(left) and not (way[1:] and left[0] == left[1] and single(left[0]) and sight[way[0]] >> way[1] & 1)

    def _lacking(self, cell: Cell, digits: Sequence[int], ways: Sequence[Way], known: Facts) -> Facts:
        """As much of the neighbours' candidates as it takes for these digits to fit none of these ways."""
        anything, wanted = self.route.board.anything, union(self.partners[digit] for digit in digits)
        masks = {other: known[other] | anything & ~wanted for way in ways for other in way}
        for other in masks:
            if not any(self._fits(cell, digit, way, masks | {other: anything}) for digit in digits for way in ways):
                masks[other] = anything
        return {other: mask for other, mask in masks.items() if mask != anything}

    def _shape(self, cell: Cell, known: Facts) -> tuple[Facts, list[Constraint]]:
        """What leaves the cell just its ways, and all that a reading of those rests on."""
        route, steps, turn = self.route, self.route.steps[cell].values(), self.route.turns.get(cell)
        shape = {var: known[var] for var in (*steps, *filter(None, [turn])) if known[var] != OPEN}
        cites = [*map(self.pieces.__getitem__, steps), route.degrees[cell]]
        return shape, cites + ([route.turnings[cell]] if turn in shape else [])

    def _held(self, cell: Cell, digits: Sequence[int], known: Facts) -> tuple[Facts, list[Constraint], str]:
        """Why the cell has one of these digits if it is on the route; with words, if its square's colour counts."""
        if not self.colours or not known[cell] & ~mask_of(digits):
            return {cell: mask_of(digits)}, [], ""
        phase, anything = known[self.colours.phase], self.route.board.anything
        premises = {cell: mask_of(digits) | anything & ~self.colours.allowed(cell, phase), self.colours.phase: phase}
        square = f", as it is a {self.colours.square(cell)} square" * (phase != OPEN)
        words = f"on the {self.route.noun}, {self.route.board.name(cell)} could only be {either(digits)}{square}. "
        return premises, [self.colours.pieces[cell]], words

    def _goes_with(self, digits: Sequence[int]) -> str:
        return listed(f"{digit} goes only with {either(spans(members(self.partners[digit])))}" for digit in digits)

    def _without(self, cell: Cell, bad: Sequence[int], ways: Sequence[Way], known: Facts) -> Spotted:
        """These digits fit no way through the cell."""
        route, on = self.route, self.route.on.flags[cell]
        each, lone = ([digit for digit in bad if bool(self.partners[digit]) == has] for has in (True, False))
        (shape, cites), lead = self._shape(cell, known), ""
        reasons = [f"nothing can be next to {either(lone)} on the {route.noun}"] * bool(lone)
        if each:
            among = either(map(route.board.name, sorted({other for way in ways for other in way})))
            partner = "two partners" if route.needs(cell) == 2 else "a partner"
            reasons.append(f"{self._goes_with(each)}, and {route.board.name(cell)} cannot find {partner} in {among}")
        premises, shape = self._lacking(cell, bad, ways, known), shape if each else {}
        if known[on] == YES:
            premises, shows, quiet = premises | {on: YES}, {cell: ~mask_of(bad)}, [on]
        else:
            held, more, lead = self._held(cell, bad, known)
            premises, shows, cites, quiet = premises | held, {on: NO}, cites + more, [*held] * bool(lead)
        law = self._law(f"{lead}{listed(reasons)}, so {{result}}.", 20 + 3 * len(each))
        return Spotted(law, cites, premises | shape, shows, [*shape, *quiet])

    def _only(self, cell: Cell, digits: Sequence[int], ways: list[Way], live: list[Way], known: Facts) -> Spotted:
        """Whichever digit the cell has, only the `live` ways have partners for it."""
        route, steps, on = self.route, self.route.steps[cell], self.route.on.flags[cell]
        (shape, cites), (held, more, lead) = self._shape(cell, known), self._held(cell, digits, known)
        shows = {steps[other]: NO for way in ways for other in way if not any(other in each for each in live)}
        if known[on] == YES:
            shows |= {steps[other]: YES for other in live[0] if all(other in way for way in live)}
            shape[on] = YES
        if len(live) == 1 and known[on] == YES:
            shows = {var: side for var, side in shows.items() if side == YES}
        runs = either(route.span((way[0], cell, *way[1:])) for way in live)
        place = route.board.name(cell)
        says = f"{lead}{self._goes_with(digits)}, which leaves only {runs} at {place}. So {{result}}."
        premises = self._lacking(cell, digits, [way for way in ways if way not in live], known) | held | shape
        law = self._law(says, 26 + 3 * len(digits))
        return Spotted(law, cites + more, premises, shows, [*shape, *(held if lead else ())])

    def _law(self, says: str, cost: int) -> Law:
        return Law(f"Partners on the {self.route.noun}", says, idea=self.law.idea, cost=cost)
