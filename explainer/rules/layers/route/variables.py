"""The route's variables: its cells and its steps; and, if a rule asks, its turns and its direction."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import combinations, permutations

from explainer.model.bits import mask_of
from explainer.model.board import KING, SIDES, Cell
from explainer.model.constraints import Constraint, Facts, Table, Var
from explainer.model.law import Law
from explainer.model.model import Model, Variable
from explainer.model.phrases import either, listed
from explainer.model.puzzle import Statement
from explainer.rules.layers.layer import NO, OPEN, YES, Layer, Words, cells_named, rule_source

UNTAKEN = 1  # the mask of a step that has no direction

Test = Callable[..., bool]

Bar = tuple[Facts, Sequence[Constraint]]
"""Facts of the drawing that are never all so, by these constraints."""


class Route:
    def __init__(self, model: Model, clue: Statement) -> None:
        self.model, self.board, self.noun = model, model.board, clue.kind
        self.ends = tuple(cells[0] for cells in clue.groups)
        slants = [each.line for each in model.puzzle.of("route") if each.words == ("diagonal",)]
        self.diagonal, self.lines = bool(slants), (clue.line,)
        words = Words(self.noun)
        words.one = words.many = {YES: f"on the {self.noun}", NO: f"off the {self.noun}"}
        words.adjective, words.noun = (
            {YES: self.noun, NO: f"off-{self.noun}"},
            {YES: f"{self.noun} cell", NO: "other cell"},
        )
        self.on = Layer(model, "on route", clue.line, words)
        self.steps: list[dict[Cell, Var]] = [{} for _ in self.board.cells]
        self.pairs: dict[Var, tuple[Cell, Cell]] = {}
        for a, b in sorted(self.board.pairs(KING if slants else SIDES)):
            key, var = f"step {self.board.name(a)} {self.board.name(b)}", len(model.variables)
            name, phrase = f"[step {self.span((a, b))}]", partial(_alone, self.clauses, var)
            model.variable(Variable(key, name, ("no", "yes"), OPEN, (a, b), phrase, chorus=self.clauses))
            self.steps[a][b] = self.steps[b][a] = var
            self.pairs[var] = a, b
        self.degrees = [model.add(self._degree(cell)) for cell in self.board.cells]
        self.walled: dict[Var, Constraint] = {}
        self.turns: dict[Cell, Var] = {}
        self.turnings: dict[Cell, Table] = {}  # what defines each turn
        self.passings: dict[Cell, Table] = {}  # that it leaves each cell as often as it enters, if a rule reads that
        self.takings: list[Table] = []  # that a step is taken just if it has a direction
        self.bars: list[Bar] = []
        self.barring: list[Callable[[int], Iterable[Bar]]] = [self._bars_on]  # each gives those within some variables

    def _bars_on(self, variables: int) -> Iterator[Bar]:
        return (bar for bar in self.bars if not mask_of(bar[0]) & ~variables)

    def needs(self, cell: Cell) -> int:
        """How many steps the cell has, if it is on the route."""
        return 2 - (cell in self.ends)

    def _degree(self, cell: Cell) -> Constraint:
        source = rule_source(
            self.lines, f"the {self.noun} at {self.board.name(cell)}", Law("Two steps a cell", cost=16)
        )
        return Table(source, (self.on.flags[cell], *self.steps[cell].values()), _has_steps(self.needs(cell)))

    def stretches(self, size: int) -> Iterator[tuple[Cell, ...]]:
        """Each way in which two or three cells could follow each other, in one direction only."""
        if size == 2:
            yield from self.pairs.values()
        for cell in self.board.cells if size == 3 else ():
            yield from ((a, cell, b) for a, b in combinations(self.steps[cell], 2) if cell not in self.ends)

    def runs(self, steps: Iterable[Var]) -> list[list[Cell]]:
        """These steps, joined end to end. A closed run ends where it starts."""
        left: dict[Cell, list[Cell]] = {}
        for a, b in map(self.pairs.__getitem__, steps):
            left.setdefault(a, []).append(b)
            left.setdefault(b, []).append(a)
        found = []
        for start in sorted(left, key=lambda cell: (cell not in self.ends[:1], len(left[cell]) != 1, cell)):
            while left[start]:
                found.append(run := [start])
                while left[run[-1]]:
                    run.append(left[run[-1]].pop(0))
                    left[run[-1]].remove(run[-2])
        return found

    def ruled_out(self, known: Sequence[int]) -> list[tuple[Cell, Cell]]:
        """The steps that are barred, where no wall, and neither of their cells, makes that plain."""

        def has_room(cell: Cell) -> bool:
            taken = sum(known[var] == YES for var in self.steps[cell].values())
            return known[self.on.flags[cell]] != NO and taken < self.needs(cell)

        return [
            pair
            for var, pair in self.pairs.items()
            if known[var] == NO and var not in self.walled and all(map(has_room, pair))
        ]

    # Words

    def span(self, cells: Iterable[Cell]) -> str:
        return "–".join(map(self.board.name, cells))

    def clauses(self, facts: Facts) -> list[str]:
        by_mask = {mask: [var for var in facts if facts[var] & OPEN == mask] for mask in (YES, NO, OPEN, 0)}
        spans = {mask: [self.span(self.pairs[var]) for var in some] for mask, some in by_mask.items()}
        clauses = {
            YES: f"runs {listed(map(self.span, self.runs(by_mask[YES])))}",
            NO: f"does not step {either(spans[NO])}",
            OPEN: f"may step {either(spans[OPEN])}",
            0: f"both takes and does not take {either(spans[0])}",
        }
        return [f"the {self.noun} {clause}" for mask, clause in clauses.items() if by_mask[mask]]

    # What only some rules read

    def turn(self, cell: Cell) -> Var | None:
        """Whether the route turns there. None for an end, where it does not."""
        if cell not in self.turns and cell not in self.ends:
            place, var = self.board.name(cell), len(self.model.variables)
            key, phrase = f"turn at {place}", partial(_alone, self._turn_clauses, var)
            self.turns[cell] = self.model.variable(
                Variable(key, f"[{key}]", ("no", "yes"), OPEN, (cell,), phrase, chorus=self._turn_clauses)
            )
            source = rule_source(self.lines, f"the {self.noun} at {place}", Law("Turn or straight", cost=19))
            test = _turning(tuple(other - cell for other in self.steps[cell]))
            self.turnings[cell] = self.model.add(Table(source, (var, *self.degrees[cell].vars), test))
        return self.turns.get(cell)

    def _turn_clauses(self, facts: Facts) -> list[str]:
        verbs = {YES: "turns", NO: "does not turn", OPEN: "may turn", 0: "both turns and does not turn"}
        near = {self.model.variables[var].near[0]: mask & OPEN for var, mask in facts.items()}
        cells = {mask: sorted(cell for cell in near if near[cell] == mask) for mask in verbs}
        places = {mask: cells_named(self.board, some, "or" if mask == NO else "and") for mask, some in cells.items()}
        return [f"the {self.noun} {verb} at {places[mask]}" for mask, verb in verbs.items() if places[mask]]

    def way(self, a: Cell, b: Cell) -> tuple[Var, int]:
        """A variable, and its value if the route steps from `a` to `b`."""
        return self._ways[self.steps[a][b]], 1 + (a > b)

    @cached_property
    def _ways(self) -> dict[Var, Var]:
        ways, name = {}, self.board.name
        for step, (a, b) in self.pairs.items():
            labels = ("none", f"to {name(b)}", f"to {name(a)}")
            phrase = partial(_alone, self._way_clauses, len(self.model.variables))
            key, called = f"way {name(a)} {name(b)}", f"[way of {self.span((a, b))}]"
            ways[step] = self.model.variable(
                Variable(key, called, labels, 7, (a, b), phrase, UNTAKEN, self._way_clauses)
            )
            source = rule_source(self.lines, f"the step {self.span((a, b))}", Law("Direction of travel", cost=15))
            self.takings.append(self.model.add(Table(source, (step, ways[step]), _is_taken)))
        for cell, steps in enumerate(self.steps):
            counts = {0: ((0, 1),), 1: ((1, 0),)}[self.ends.index(cell)] if cell in self.ends else ((0, 0), (1, 1))
            verb = dict(zip(self.ends, ("starts at", "ends at"))).get(cell, "leaves as often as it enters")
            law = Law("Direction of travel", f"the {self.noun} {verb} {name(cell)}", cost=19)
            test = _passing(tuple(1 + (other > cell) for other in steps), counts)
            source = rule_source(self.lines, f"the {self.noun} at {name(cell)}", law)
            self.passings[cell] = self.model.add(Table(source, tuple(map(ways.__getitem__, steps.values())), test))
        return ways

    def rest_directions(self) -> None:
        """Once every clue is stated: if none reads a direction, then no step does."""
        ways = set(vars(self).get("_ways", {}).values())
        reading = [c for c in self.model.constraints if not ways.isdisjoint(c.vars)]
        if all(c.source.lines == self.lines for c in reading):
            self.model.constraints[:] = [c for c in self.model.constraints if ways.isdisjoint(c.vars)]
            self.passings, self.takings = {}, []
            for var in ways:
                self.model.variables[var] = replace(self.model.variables[var], dormant=-1)

    def mark_steady(self) -> None:
        """Once every clue is stated: no swap of the digits moves the route."""
        ways = (var for whole in self.passings.values() for var in whole.vars)
        for var in {*self.on.flags, *self.pairs, *self.turns.values(), *ways}:
            variable = self.model.variables[var]
            self.model.variables[var] = replace(variable, mirror=tuple(range(len(variable.labels))))

    def _way_clauses(self, facts: Facts) -> list[str]:
        goes, never, steps = list[tuple[Cell, ...]](), list[tuple[Cell, ...]](), dict[Var, int]()
        for var, mask in ((var, mask & 7) for var, mask in facts.items()):
            a, b = pair = self.model.variables[var].near
            if mask in (2, 3, 4, 5):
                (never if mask & UNTAKEN else goes).append(pair if mask in (2, 5) else (b, a))
            else:
                steps[self.steps[a][b]] = mask & UNTAKEN | YES * bool(mask & 6)
        taken, barred = (["→".join(map(self.board.name, run)) for run in _chained(some)] for some in (goes, never))
        verb = "does not go" if len(barred) == len(never) else "takes none of the steps"
        clauses = [f"goes {listed(taken)}"] * bool(goes) + [f"{verb} {either(barred)}"] * bool(never)
        return [*(f"the {self.noun} {clause}" for clause in clauses), *self.clauses(steps)]


def _alone(chorus: Callable[[Facts], list[str]], var: Var, mask: int) -> str:
    return "".join(chorus({var: mask}))


def _chained(moves: Sequence[tuple[Cell, ...]]) -> list[tuple[Cell, ...]]:
    """Each joined to one that starts where it ends."""
    runs = list(moves)
    while link := next(((p, q) for p, q in permutations(runs, 2) if p[-1] == q[0]), None):
        runs = [run + link[1][1:] if run is link[0] else run for run in runs if run is not link[1]]
    return runs


def route_of(model: Model) -> Route | None:
    """Use it through `model.kept`."""
    return next((Route(model, clue) for clue in model.puzzle.of("loop", "path")), None)


@cache
def _has_steps(count: int) -> Test:
    return lambda on, *steps: sum(steps) == count * on


@cache
def _turning(moves: tuple[int, ...]) -> Test:
    return lambda turns, on, *steps: sum(steps) == 2 * on and turns == (sum(map(int.__mul__, steps, moves)) != 0)


def _is_taken(step: int, way: int) -> bool:
    return step == (way > 0)


@cache
def _passing(inward: tuple[int, ...], counts: tuple[tuple[int, int], ...]) -> Test:
    """`counts` has how often the route may enter and leave."""

    def test(*ways: int) -> bool:
        entries = sum(map(int.__eq__, ways, inward))
        return (entries, sum(map(bool, ways)) - entries) in counts

    return test
