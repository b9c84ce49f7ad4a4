"""A rule on each three cells of the route may bar a shape of four, whatever the digits: two turns in a row, say."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import combinations, product
from typing import NamedTuple

from explainer.model.argument import MOST_CASES
from explainer.model.board import Cell
from explainer.model.constraints import Constraint, Facts
from explainer.model.law import Law
from explainer.model.phrases import either
from explainer.rules.layers.layer import NO, OPEN, YES, rule_source
from explainer.rules.layers.route.variables import Bar, Route
from explainer.rules.layers.spotting import Spotted, spot
from explainer.rules.layers.terms import Drawing
from explainer.rules.own.formulas import Writer
from explainer.rules.own.guards import Guarded

Window = tuple[Cell, Cell, Cell]


def add_shapes(route: Route) -> None:
    model, pieces = route.model, dict[Window, Constraint]()
    stated: list[tuple[Window, Constraint]] = []
    for piece in (c for c in model.constraints if len(c.vars) == 5 and not c.source.implied and not c.source.silent):
        runs = route.runs(var for var in piece.vars if var in route.pairs)
        if len(runs) == 1 and len(runs[0]) == 3 and set(runs[0]) <= set(piece.vars) and not model.fog:
            a, b, c = runs[0]
            pieces[a, b, c] = pieces[c, b, a] = piece
            stated.append(((a, b, c), piece))
    shapes = _Shapes(route, pieces)
    for window, piece in stated:
        shapes.reword(window, piece)
    for b, c in route.pairs.values() if pieces else ():
        source = rule_source(next(iter(pieces.values())).source.lines, f"the {route.noun}", Law("Shape", cost=23))
        spot(model, source, (*route.steps[b].values(), *route.steps[c].values()), partial(shapes.through, b, c))
    for cell in route.board.cells if pieces and shapes.any_barred() else ():
        source = rule_source(next(iter(pieces.values())).source.lines, f"the {route.noun}", Law("Shape", cost=27))
        near = (var for other in route.steps[cell] for var in route.steps[other].values())
        spot(model, source, (route.on.flags[cell], *near), partial(shapes.at, cell))
    route.barring.append(shapes.bars)


class _Stuck(NamedTuple):
    cells: Window
    onward: list[Cell]
    premises: Facts


class _Shapes:
    def __init__(self, route: Route, pieces: dict[Window, Constraint]) -> None:
        self.route, self.pieces = route, pieces
        self.endings, self.barred = cache(self._endings), cache(self._barred)

    def _endings(self, window: Window) -> set[tuple[int, ...]]:
        """The digits that the window's last two cells can have, if the route runs through it."""
        piece, rows = self.pieces[window], product(self.route.board.digits, repeat=3)
        places = [window.index(var) if var in window else 3 for var in piece.vars]
        return {row[1:] for row in rows if piece.holds([(*row, 1)[place] for place in places])}

    def _formula(self, window: Window) -> str:
        """What the window's digits must meet, if just one condition is asked of them and it is short."""
        model = self.route.model
        drawing = model.kept(Drawing)
        asked = drawing.asked.get(window) or drawing.asked.get(window[::-1], [])
        terms = [term for term in asked if term is not drawing.algebra.true]
        return Writer(model, drawing.algebra, model.board.name).claim(terms[0]) if len(terms) == 1 else ""

    def reword(self, window: Window, piece: Constraint) -> None:
        """Its steps go into its name, so that its formula speaks of the digits alone."""
        if formula := self._formula(window):
            rule = piece.source.law.technique.lower()
            name = f"the {rule} rule along {self.route.span(window)}"
            for part in (piece, *([piece.inner] if isinstance(piece, Guarded) else ())):
                law = replace(part.source.law, says=f"{{clue}} says that {formula}", formula=formula, via="")
                readings = tuple(replace(each, law=replace(law, cost=each.law.cost)) for each in part.source.readings)
                part.source = replace(part.source, name=name, law=law, readings=readings)

    def _barred(self, a: Cell, b: Cell, c: Cell, d: Cell) -> str:
        """Why the route never runs through these four cells, if it never does."""
        if not {(a, b, c), (d, c, b)} <= self.pieces.keys():
            return ""
        if any(pair[::-1] in self.endings((d, c, b)) for pair in self.endings((a, b, c))):
            return ""
        asks = [self._formula(window) for window in ((a, b, c), (d, c, b))]
        return f"takes both {asks[0]} and {asks[1]}" * all(asks)

    def _fours(self, variables: int = -1) -> Iterator[tuple[Cell, Cell, Cell, Cell]]:
        """The barred ones whose steps are among these variables."""
        steps = self.route.steps
        for b, c in (pair for var, pair in self.route.pairs.items() if self.pieces and variables >> var & 1):
            for a, d in product(steps[b], steps[c]):
                if variables >> steps[a][b] & variables >> steps[c][d] & 1 and self.barred(a, b, c, d):
                    yield a, b, c, d

    def any_barred(self) -> bool:
        return any(self._fours())

    def bars(self, variables: int) -> Iterator[Bar]:
        for a, b, c, d in self._fours(variables):
            shape = {self.route.steps[p][q]: YES for p, q in ((a, b), (b, c), (c, d))}
            yield shape, (self.pieces[a, b, c], self.pieces[d, c, b])

    def through(self, b: Cell, c: Cell, known: Facts) -> Iterator[Spotted]:
        route, steps = self.route, self.route.steps
        for a, d in product(steps[b], steps[c]) if known[steps[b][c]] != NO else ():
            shape = steps[a][b], steps[b][c], steps[c][d]
            unsure = [var for var in shape if known[var] != YES]
            if not unsure[1:] and all(known[var] == OPEN for var in unsure) and (why := self.barred(a, b, c, d)):
                both = self.pieces[a, b, c], self.pieces[d, c, b]
                premises = {var: YES for var in shape if var not in unsure}
                says = f"running {route.span((a, b, c, d))} {why}, which cannot be." + " So {result}." * bool(unsure)
                yield Spotted(self._law(says, 23), both, premises, dict.fromkeys(unsure, NO) or None, premises)

    def _stuck(self, a: Cell, b: Cell, c: Cell, known: Facts) -> _Stuck | None:
        """If the route ran through these three, each way on from the last would make a barred shape."""
        steps = {d: var for d, var in self.route.steps[c].items() if d != b}
        taken = [d for d, var in steps.items() if known[var] == YES][:1]
        onward = taken or [d for d, var in steps.items() if known[var] != NO]
        if c in self.route.ends or not onward or not all(self.barred(a, b, c, d) for d in onward):
            return None
        premises = {steps[taken[0]]: YES} if taken else {var: NO for d, var in steps.items() if d not in onward}
        return _Stuck((a, b, c), onward, premises)

    def at(self, cell: Cell, known: Facts) -> Iterator[Spotted]:
        """A way through the cell needs a way on at each end that is not barred."""
        route, steps, on = self.route, self.route.steps[cell], self.route.on.flags[cell]
        if known[on] == NO or cell in route.ends:
            return
        taken = {other for other, var in steps.items() if known[var] == YES}
        ways = [w for w in combinations((o for o, var in steps.items() if known[var] != NO), 2) if taken.issubset(w)]
        stuck = {(a, c): self._stuck(a, cell, c, known) or self._stuck(c, cell, a, known) for a, c in ways}
        if not any(stuck.values()):
            return
        shape = {var: known[var] for var in steps.values() if known[var] != OPEN}
        options = [(ways, dict[int, int](), dict.fromkeys([on, *steps.values()], NO))]
        for other in {other for way in ways for other in way} - taken:
            options.append(([way for way in ways if other in way], {}, {steps[other]: NO}))
            if known[on] == YES:
                options.append(([way for way in ways if other not in way], {on: YES}, {steps[other]: YES}))
        for needed, more, shows in options:
            if 0 < len(needed) <= MOST_CASES and all(found := [stuck[way] for way in needed]):
                yield self._told(cell, list(filter(None, found)), shape | more, shows)
                if needed is ways:
                    return

    def _told(self, cell: Cell, found: Sequence[_Stuck], shape: Facts, shows: Facts) -> Spotted:
        route, name = self.route, self.route.board.name
        clauses = [f"{route.span(each.cells)} could go on only to {either(map(name, each.onward))}" for each in found]
        first = (*found[0].cells, found[0].onward[0])
        says = (
            f"at {name(cell)}, {', and '.join(clauses)}. But {route.span(first)} {self.barred(*first)}, which cannot be"
        )
        others = sum(len(each.onward) for each in found) - 1
        says += f", and the same goes for the other{'s' * (others > 1)}" * bool(others)
        cites = [route.degrees[cell], *(route.degrees[each.cells[2]] for each in found)]
        for (a, b, c), onward, _ in found:
            cites += [self.pieces[a, b, c], *(self.pieces[d, c, b] for d in onward)]
        premises = shape | {var: mask for each in found for var, mask in each.premises.items()}
        return Spotted(self._law(says + ". So {result}.", 24 + 3 * len(found)), cites, premises, shows, premises)

    def _law(self, says: str, cost: int) -> Law:
        law = next(iter(self.pieces.values())).source.law
        return Law(f"{law.technique}: barred shape", says, idea=law.idea, cost=cost)
