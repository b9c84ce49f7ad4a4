"""`regionsum route`: box borders cut the route into stretches with one total."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from itertools import islice, pairwise

from explainer.model.argument import MOST_CASES
from explainer.model.bits import mask_of, members, single, union
from explainer.model.board import Cell
from explainer.model.constraints import Facts, Sum, Var
from explainer.model.graphs import Instance, Lazy
from explainer.model.inference import Inference
from explainer.model.law import Law, Masks
from explainer.model.model import Variable
from explainer.model.phrases import either, listed, spans
from explainer.model.puzzle import Statement
from explainer.propagate.filters.sums import SumFilter, totals
from explainer.rules.layers.layer import NO, OPEN, YES, rule_source
from explainer.rules.layers.route.variables import Route
from explainer.rules.layers.spotting import Spotted, spot, write_down, written

_MOST_FILLED = 3  # open cells, for a stretch's digits to be read off its total
_MOST_LEFT = 3  # cells of a box beside its whole stretches, for their sum to be worth having


@dataclass(eq=False)
class BoxTotals(Lazy):
    """Each stretch of the route inside one box makes the total."""

    route: Route
    cells: tuple[Cell, ...]
    total: Var
    _sums: dict[object, Inference] = field(default_factory=dict)

    @cached_property
    def peers(self) -> list[int]:
        return [mask_of(self.cells) & ~(1 << cell) for cell in self.route.board.cells]

    @cached_property
    def steps(self) -> tuple[Var, ...]:
        """Those inside the box, and those across its border."""
        return tuple(dict.fromkeys(var for cell in self.cells for var in self.route.steps[cell].values()))

    def inner(self, cell: Cell) -> Iterator[tuple[Cell, Var]]:
        return ((other, var) for other, var in self.route.steps[cell].items() if other in self.cells)

    def pieces(self, masks: Facts) -> Iterator[list[Cell]]:
        """The cells that are sure to be on the route, in sets that steps inside the box join."""
        left = [cell for cell in self.cells if masks[self.route.on.flags[cell]] == YES]
        while left:
            piece = [left[0]]
            for cell in piece:
                piece += [other for other, var in self.inner(cell) if masks[var] == YES and other not in piece]
            left = [cell for cell in left if cell not in piece]
            yield piece

    def joining(self, piece: Sequence[Cell], masks: Facts) -> Facts:
        steps = {var: YES for cell in piece for other, var in self.inner(cell) if masks[var] == YES and other in piece}
        return {self.route.on.flags[piece[0]]: YES} | steps

    def leaving(self, piece: Sequence[Cell]) -> Facts:
        return {var: NO for cell in piece for other, var in self.inner(cell) if other not in piece}

    def making(self, piece: Sequence[Cell], low: int | None, high: int | None) -> Sum:
        return Sum(self.source, (*piece, self.total), (*[1] * len(piece), -1), low, high)

    def sums(self, domains: Sequence[int]) -> Iterator[Inference]:
        """For each stretch that is drawn in full, its sum; and what several of them leave the rest of the box."""
        known = {var: domains[var] for var in self.vars}
        whole = [piece for piece in self.pieces(known) if all(known[var] == NO for var in self.leaving(piece))]
        few_left = whole[1:] and 0 < len(self.cells) - sum(map(len, whole)) <= _MOST_LEFT
        for some in [[piece] for piece in whole] + [whole] * bool(few_left):
            drawn = {v: m for piece in some for v, m in (self.joining(piece, known) | self.leaving(piece)).items()}
            if (key := frozenset(drawn.items())) not in self._sums:
                self._sums[key] = self._written(some, drawn)
            yield self._sums[key]

    def _written(self, some: Sequence[list[Cell]], drawn: Facts) -> Inference:
        route, law, name = self.route, self.source.law, self.route.board.name
        runs = route.runs(var for var, mask in drawn.items() if mask == YES and var in route.pairs)
        told = listed(map(route.span, [*runs, *(piece for piece in some if not piece[1:])]))
        if not some[1:]:
            law, cells = replace(law, says=f"{told} is a whole stretch, so {{result}}."), sorted(some[0])
            return written(law, (self,), drawn, self.making(cells, 0, 0), f"{' + '.join(map(name, cells))} = N")
        box = route.model.houses[f"b{route.board.box_of[self.cells[0]] + 1}"]
        rest, made = sorted(set(self.cells).difference(*some)), sum(route.board.digits)
        law = replace(law, says=f"{told} are whole stretches, and {box.source.name} makes {made}, so {{result}}.")
        total = Sum(self.source, (*rest, self.total), (*[1] * len(rest), len(some)), made, made)
        return written(law, (self, box), drawn, total, f"{' + '.join(map(name, rest))} + {len(some)}×N = {made}")

    def broken(self, values: Sequence[int]) -> Iterator[Instance]:
        masks = {var: 1 << value for var, value in zip(self.vars, values)}
        for piece in self.pieces(masks):
            if (over := sum(masks[cell].bit_length() - 1 for cell in piece) - masks[self.total].bit_length() + 1) > 0:
                yield _instance(self.joining(piece, masks), self.making(piece, None, 0))
            elif over:
                on = {self.route.on.flags[piece[0]]: YES}
                yield _instance(on | self.leaving(piece), self.making(piece, 0, None))

    def likely(self, masks: Sequence[int]) -> Iterator[Instance]:
        known = dict(zip(self.vars, masks))
        return (_instance(self.joining(piece, known), self.making(piece, None, 0)) for piece in self.pieces(known))


def _instance(facts: Facts, then: Sum) -> Instance:
    return Instance(tuple({var: mask} for var, mask in facts.items()), then)


def build(route: Route, clue: Statement) -> None:
    model, most = route.model, sum(route.board.digits)
    labels, legend = tuple(map(str, range(most + 1))), f"the total of each stretch of the {route.noun} in a box"
    total = model.variable(Variable(f"route total {clue.line}", "N", labels, (2 << most) - 2, legend=legend))
    boxes: list[BoxTotals] = []
    for number, cells in enumerate(route.board.boxes, 1):
        source = rule_source(
            [*route.lines, clue.line], f"the {route.noun} in box {number}", Law("Stretch in a box", cost=27)
        )
        inner = dict.fromkeys(var for cell in cells for other, var in route.steps[cell].items() if other in cells)
        variables = (*cells, *(route.on.flags[cell] for cell in cells), *inner, total)
        whole = model.add(BoxTotals(source, variables, route, cells, total))
        spot(model, source, (*variables, *whole.steps), partial(_in_a_box, whole, number))
        boxes.append(whole)
    write_down(model, lambda position: (found for whole in boxes for found in whole.sums(position.domains)))


def _in_a_box(whole: BoxTotals, number: int, known: Facts) -> Iterator[Spotted]:
    route, total, law = whole.route, whole.total, whole.source.law
    steps = tuple([known[var] for var in whole.steps])
    yield from _kept_out(whole, number, known, steps)
    for piece in whole.pieces(known):
        drawn = whole.joining(piece, known)
        if len(drawn) != len(piece) or not (runs := route.runs(list(drawn)[1:]) or [piece]) or runs[1:]:
            continue
        run = runs[0]
        ways = _few_ways(whole, steps, tuple(run))
        is_listed = len(ways) <= MOST_CASES
        read = dict.fromkeys(cell for way in (ways if is_listed else ()) for cell in way) | dict.fromkeys(run)
        shape = {var: known[var] for var in whole.steps if is_listed and known[var] != OPEN} | drawn
        digits = {cell: known[cell] for cell in read}
        cites = [whole, *(route.degrees[cell] for cell in whole.cells if is_listed)]
        if not ways:
            continue
        made = [mask_of(totals([known[cell] for cell in way])) for way in (ways if is_listed else [run])]
        if is_listed:
            lead = f"in box {number}, the {route.noun}'s stretch is {_with_totals(route, ways, made)}"
            reach = union(made)
        else:
            lead = f"in box {number}, the {route.noun}'s stretch takes in {route.span(run)}"
            reach = -(made[0] & -made[0])
        if not known[total] & reach:
            premises = shape | digits | {total: route.model.variables[total].domain & ~reach}
            told = replace(law, says=f"{lead}, but {{facts}}.", cost=law.cost + 2 * len(made))
            yield Spotted(told, cites, premises, None, shape | digits)
            continue
        if known[total] & ~reach:
            told = replace(law, says=f"{lead}, so {{result}}.", cost=law.cost + 2 * len(made))
            yield Spotted(
                told,
                cites,
                shape | digits,
                {total: reach & route.model.variables[total].domain},
                shape | (digits if is_listed else {}),
            )
            continue
        if is_listed and len(live := [way for way, own in zip(ways, made) if own & known[total]]) < len(ways):
            taken, gone = (
                [{var for a, b in pairwise(way) for var in [route.steps[a][b]]} for way in some]
                for some in (live, ways)
            )
            # A step elsewhere in the box may still belong to another stretch.
            near = [var for cell in set(live[0]).intersection(*live) for _, var in whole.inner(cell)]
            barred = set.union(*gone).intersection(near) - set.union(*taken)
            shows = dict.fromkeys(set.intersection(*taken), YES) | dict.fromkeys(barred, NO)
            told = replace(law, says=f"{lead}, so {{result}}.", cost=law.cost + 2 * len(made))
            yield Spotted(
                told, cites, shape | digits | {total: known[total]}, dict(sorted(shows.items())), shape | digits
            )
        exact = len(ways) == 1 and sum(not single(known[cell]) for cell in ways[0]) <= _MOST_FILLED - 1
        cells = ways[0] if len(ways) == 1 else run
        bounds = [(0, 0)] if exact else [(None, 0), (0, None)][: 1 + (len(ways) == 1)]
        for low, high in bounds:
            clue = SumFilter(whole.making(cells, low, high), whole.peers, 0)
            if (after := clue.narrow(tuple(known[var] for var in clue.vars))) is not None:
                shows = {cell: mask for cell, mask in zip(cells, after) if mask != known[cell]}
                says = (
                    f"{route.span(cells)} is a whole stretch, and makes N"
                    if len(ways) == 1
                    else f"{route.span(run)} is within one stretch, and makes at most N"
                )
                premises = {var: known[var] for var in clue.vars}
                own = shape if len(ways) == 1 else drawn
                yield Spotted(
                    replace(law, says=f"in box {number}, {says}, so {{result}}."), cites, own | premises, shows, own
                )


def _with_totals(route: Route, ways: Sequence[list[Cell]], made: Sequence[int]) -> str:
    return either(f"{route.span(way)} ({either(spans(members(own))) or 'no total'})" for way, own in zip(ways, made))


def _kept_out(whole: BoxTotals, number: int, known: Facts, steps: Masks) -> Iterator[Spotted]:
    """A cell is off the route if no stretch through it can make the total."""
    route, total = whole.route, whole.total
    for cell in whole.cells if known[total] != route.model.variables[total].domain else ():
        if known[route.on.flags[cell]] == OPEN and 0 < len(ways := _few_ways(whole, steps, (cell,))) <= MOST_CASES:
            made = [mask_of(totals([known[each] for each in way])) for way in ways]
            if not union(made) & known[total]:
                shapes = _with_totals(route, ways, made)
                says = f"in box {number}, a stretch through {route.board.name(cell)} would be {shapes}. "
                quiet = {var: known[var] for var in whole.steps if known[var] != OPEN}
                quiet |= {each: known[each] for way in ways for each in way}
                law = replace(whole.source.law, says=says + "But {facts}, so {result}.", cost=28 + 2 * len(ways))
                cites = [whole, *(route.degrees[each] for each in whole.cells)]
                yield Spotted(law, cites, quiet | {total: known[total]}, {route.on.flags[cell]: NO}, quiet)


@lru_cache(maxsize=1 << 12)
def _few_ways(whole: BoxTotals, steps: Masks, run: tuple[Cell, ...]) -> list[list[Cell]]:
    """The first few, and one more if there are too many to list."""
    return list(islice(_completions(whole, dict(zip(whole.steps, steps)), list(run)), MOST_CASES + 1))


def _completions(whole: BoxTotals, known: Facts, run: list[Cell]) -> Iterator[list[Cell]]:
    """The whole stretches that take in this run. A loop that never leaves the box is one of them."""
    route = whole.route

    def grown(way: list[Cell], lone: bool) -> Iterator[list[Cell]]:
        """Each way to end it, by a step out of the box or at the path's end."""
        tip, steps = way[-1], route.steps[way[-1]]
        onward = [o for o, var in steps.items() if known[var] & YES and o not in way[-2:-1]]
        if not lone and (sure := [o for o in onward if known[steps[o]] == YES]):
            onward = sure
        if tip in route.ends and not lone:
            yield way
            return
        if tip in route.ends or any(o not in whole.cells or o == way[0] for o in onward):
            yield way
        for other in (o for o in onward if o in whole.cells and o not in way):
            yield from grown([*way, other], False)

    met: set[tuple[Cell, ...]] = set()
    for half in grown(run, len(run) == 1):
        for way in grown(half[::-1], len(half) == 1):
            if tuple(way) not in met and tuple(way[::-1]) not in met:
                met.add(tuple(way))
                yield way
