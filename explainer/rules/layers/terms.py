"""What an own rule reads of the drawing, as terms: `shaded(c)`, `value(c)`, `on(c)`, `steps(route)` and their kin."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from explainer.model.bits import lowest, mask_of, members
from explainer.model.board import Cell
from explainer.model.constraints import Source, Var
from explainer.model.errors import PuzzleError
from explainer.model.graphs import Graph
from explainer.model.model import Model
from explainer.rules.layers.layer import NO, YES, Layer, layers_of
from explainer.rules.layers.route.shaped import Grower, Shaped, Tree
from explainer.rules.layers.route.variables import Route, route_of
from explainer.rules.layers.values.amounts import Amount, Amounts
from explainer.rules.own.quantities import Quantities
from explainer.rules.own.terms import Term, leaves
from explainer.rules.own.values import Fractional, Item, Value

_MOST_LEFT = 3_000  # partial results, in a test of whether two conditions are the same
_MOST_DRAWN = 24  # cells, steps and turns, in a condition that is stated by its shapes
_LARGEST = 400  # of an amount that gets a variable

Stretch = tuple[Cell, ...]


class Drawing:
    """Use it through `model.kept`."""

    def __init__(self, model: Model) -> None:
        self.model, self.shared = model, model.kept(Quantities)
        self.algebra, self.amounts = self.shared.algebra, model.kept(Amounts)
        self.conditions: list[Term] = []  # all that own rules ask, as they were written
        self.blind: set[Term] = set()  # those of them that are known to say the same with the colours swapped
        self.passing: Stretch = ()  # while a stretch of the route is read: its cells
        self.asked: dict[Stretch, list[Term]] = {}  # of a stretch, whichever way the route runs along it
        self._leading: dict[Term, tuple[Cell, Cell]] = {}
        self._same: dict[Term, bool] = {}
        self._grower = Grower(self.algebra, model.deadline)
        self.trees: dict[Term, tuple[tuple[Var, ...], Tree]] = {}

    @property
    def route(self) -> Route:
        if not (route := self.model.kept(route_of)):  # in a part of a file, which the parser has not seen
            raise PuzzleError("a rule reads the route, and there is none")
        return route

    def flag(self, var: Var | None) -> Term:
        return self.algebra.false if var is None else self.algebra.var(var, 0, 1)

    def of_cell(self, function: str, words: Sequence[str], cell: Cell) -> Term:
        if function == "layer":
            if not (layer := self.model.kept(layers_of).get(words[0])):
                raise PuzzleError(f'a rule reads the layer "{words[0]}", and there is none')
            return self.flag(layer.flags[cell])
        if function == "on":
            return self.algebra.true if cell in self.passing else self.flag(self.route.on.flags[cell])
        if self.passing[1:-1] == (cell,):
            return self.algebra.number(int(2 * cell != self.passing[0] + self.passing[2]))
        return self.flag(self.route.turn(cell))

    def value(self, cell: Cell) -> Value:
        if not self.amounts.stated:
            return self.algebra.var(cell, self.model.board.digits[0], self.model.board.digits[-1])
        term = self._term(amount := self.amounts.value(cell))
        return Fractional(term, amount.scale) if amount.scale > 1 else term

    def _term(self, amount: Amount) -> Term:
        algebra, values = self.algebra, list(amount.numbers)
        if not values[1:]:
            return algebra.number(int(amount.numbers[values[0]] * amount.scale))
        var = algebra.var(amount.var, values[0], values[-1])
        if amount.low is not None:
            self.shared.stater.summable.add(amount.var)
            return algebra.shift(var, amount.low)
        return algebra.pick(var, [algebra.number(int(number * amount.scale)) for number in amount.numbers.values()])

    # The route

    def joined(self, a: Cell, b: Cell) -> Term:
        return self.flag(self.route.steps[a].get(b))

    def leads(self, a: Cell, b: Cell) -> Term:
        if b not in self.route.steps[a]:
            return self.algebra.false
        var, way = self.route.way(a, b)
        self._leading[term := self.algebra.within(self.algebra.var(var, 0, 2), way, way)] = a, b
        return term

    def travels(self, cells: Stretch) -> Term:
        return self.algebra.all([self.leads(*step) for step in pairwise(cells)])

    def stretches(self, size: int) -> Iterator[Item]:
        return ((self.travels(way), way) for cells in self.route.stretches(size) for way in (cells, cells[::-1]))

    def along(self, size: int, asked: Callable[[Stretch], Term]) -> Term:
        """That each stretch of the route meets a condition. Direction is read only where it makes a difference."""
        algebra, found, outside = self.algebra, [], self.passing
        for cells in self.route.stretches(size):
            self.passing = cells
            there, back = asked(cells), asked(cells[::-1])
            untaken = [algebra.negation(self.joined(*step)) for step in pairwise(cells)]
            if self.are_same(there, back):
                found.append(algebra.any([*untaken, there]))
                self.asked.setdefault(cells, []).append(there)
            else:
                found.append(algebra.any([*untaken, there, back]))
                found += (
                    algebra.any([algebra.negation(self.travels(way)), term])
                    for way, term in ((cells, there), (cells[::-1], back))
                )
        self.passing = outside
        return algebra.all(found)

    def are_same(self, one: Term, other: Term) -> bool:
        algebra = self.algebra
        shape, _ = self.shared.stater.shape(algebra.equal(algebra.plain(one), algebra.plain(other)))
        if shape not in self._same:
            left = {shape}
            for leaf in leaves(shape):
                left = {algebra.assign(term, leaf.data, v) for term in left for v in range(leaf.low, leaf.high + 1)}
                if len(left) > _MOST_LEFT:
                    break
            self._same[shape] = left == {algebra.true}
        return self._same[shape]

    # Sums of what cells add

    def stated(self, condition: Term, listing: bool = False) -> Term:
        """The condition, with a variable for each term of a sum that one cell's digit and side settle.

        With `listing`, its rule makes lists by where they stop, and a part that the route shapes is left whole.
        """
        route = self.model.kept(route_of)
        if not (layers := [*self.model.kept(layers_of).values(), *([route.on] if route else [])]):
            return condition
        self.conditions.append(condition)
        if not listing or not route or self.model.fog:
            return self._with_amounts(condition, layers, {})
        parts = [condition] if self._is_shaped(condition) or condition.op != "and" else condition.args
        kept = [part for part in parts if self._is_shaped(part)]
        rest = self._with_amounts(self.algebra.all(part for part in parts if part not in kept), layers, {})
        return self.algebra.all([*map(self._sealed, kept), rest])

    def _is_shaped(self, condition: Term) -> bool:
        """Whether it is a long one on the route and the digits, and is only totals once the route is drawn."""
        route, cells = self.route, condition.vars & mask_of(self.model.board.cells)
        drawn, flags = condition.vars & ~cells, mask_of(route.on.flags)
        is_sight = not drawn & ~flags and cells.bit_count() < 2
        if is_sight or not 2 < drawn.bit_count() <= _MOST_DRAWN and not drawn & mask_of(route.turns.values()):
            return False
        if drawn.bit_count() > _MOST_DRAWN or drawn & ~flags & ~mask_of([*route.pairs, *route.turns.values()]):
            return False
        shape, variables = self.shared.stater.shape(self.algebra.plain(condition))
        if grown := self._grower.tree(shape):
            self.trees[self._sealed(condition)] = variables, grown[0]
        return bool(grown)

    def _sealed(self, condition: Term) -> Term:
        """As one part, however many it has."""
        return self.algebra.quantity(condition)

    def shaped(self, source: Source, condition: Term) -> Shaped | None:
        """The one constraint for a part of a stated condition, if that depends on how the route runs."""
        found = self.trees.get(condition)
        return found and Shaped(replace(source, silent=True), *found)

    def _with_amounts(self, term: Term, layers: Sequence[Layer], done: dict[Term, Term]) -> Term:
        if term not in done:
            algebra, done[term] = self.algebra, term
            if term.op in ("and", "or", "not", "quantity"):
                args = [self._with_amounts(arg, layers, done) for arg in term.args]
                done[term] = term if args == list(term.args) else algebra.rebuilt(term, args)
            elif term.op in ("within", "among") and (crossed := self._crossed(term)):
                done[term] = crossed
            elif term.op in ("within", "among", "%") and (total := self._summed(algebra.plain(term.args[0]), layers)):
                done[term] = algebra.rebuilt(term, [total, *term.args[1:]])
        return done[term]

    def _crossed(self, test: Term) -> Term | None:
        """How often the route enters an area, or leaves it, is asked of the steps on its border, with no direction."""
        algebra, total = self.algebra, self.algebra.plain(test.args[0])
        if total.op != "sum" or set(total.data) != {1} or not all(arg in self._leading for arg in total.args):
            return None
        route, moves = self.route, [self._leading[arg] for arg in total.args]
        steps = {route.steps[a][b] for a, b in moves}
        beside = (mask_of(other for other, var in own.items() if var not in steps) for own in route.steps)
        area = Graph(tuple(beside)).reach(mask_of(b for _, b in moves), -1)
        if len(steps) < len(moves) or any(area >> a & 1 for a, _ in moves):
            return None
        more = sum(sign for end, sign in zip(route.ends, (1, -1)) if area >> end & 1)
        counts = range(test.data[0], test.data[1] + 1) if test.op == "within" else test.data
        crossings = algebra.sum(map(self.flag, sorted(steps)))
        wanted = [2 * count + more for count in counts]
        return (
            algebra.within(crossings, wanted[0], wanted[-1])
            if test.op == "within"
            else algebra.among(crossings, wanted)
        )

    def _summed(self, term: Term, layers: Sequence[Layer]) -> Term | None:
        algebra = self.algebra
        total, more = (term.args[0], term.data) if term.op == "shift" else (term, 0)
        if total.op != "sum":
            return None
        owners = {arg: self._owner(arg, layers) for arg in total.args if arg.op != "var"}
        if not owners or not all(owners.values()) or len({lowest(arg.vars) for arg in total.args}) < 2:
            return None
        args = [self._amount(arg, layer) if (layer := owners.get(arg)) else arg for arg in total.args]
        return algebra.shift(algebra.sum(args, total.data), more)

    def _owner(self, term: Term, layers: Sequence[Layer]) -> Layer | None:
        cell, *others = members(term.vars)
        if not self.model.is_cell(cell) or max(term.high, -term.low) > _LARGEST // 2:
            return None
        return next((layer for layer in layers if others == [layer.flags[cell]]), None)

    def _amount(self, term: Term, layer: Layer) -> Term:
        assign, cell = self.algebra.assign, lowest(term.vars)
        sides = {side: assign(term, layer.flags[cell], int(side == YES)) for side in (NO, YES)}
        worth = {(d, s): Fraction(assign(sides[s], cell, d).low) for d in self.model.board.digits for s in sides}
        return self._term(self.amounts.of(cell, layer, worth))
