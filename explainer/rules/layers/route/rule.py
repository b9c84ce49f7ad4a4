"""A loop or a path that the solver draws: its statements, as constraints."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from explainer.model.board import KING, SIDES, Board, Cell
from explainer.model.constraints import Facts, all_lit, any_lit
from explainer.model.law import Law
from explainer.model.lesson import Lesson
from explainer.model.model import Model
from explainer.model.phrases import capital, listed
from explainer.model.puzzle import Puzzle, Statement
from explainer.model.rule import Rule
from explainer.model.shapes import Disc, Label, Meaning, Shape
from explainer.rules.layers import pictures
from explainer.rules.layers.counts import read_own_rules
from explainer.rules.layers.layer import NO, OPEN, YES, cells_named, rule_source
from explainer.rules.layers.route import lines as route_lines
from explainer.rules.layers.route import shape as route_shape
from explainer.rules.layers.route.clues import read_shaped
from explainer.rules.layers.route.lengths import add_length
from explainer.rules.layers.route.travel import add_travel
from explainer.rules.layers.route.variables import Route, route_of
from explainer.rules.layers.route.windows import add_shapes
from explainer.rules.layers.spotting import bar, fix
from explainer.rules.layers.values.weighing import weigh_all

_MOST_NAMED = 12  # steps that stay open


class Routes(Rule):
    name = "route"
    keywords = ("route", "loop", "path", "wall")

    def check_all(self, puzzle: Puzzle, clues: list[Statement]) -> None:
        board, routes = puzzle.board, puzzle.of("loop", "path")
        if not routes:
            raise clues[0].error('this needs a route: add "loop", or "path A -> B"')
        if routes[1:]:
            raise routes[1].error(f"a puzzle has one route at most, and line {routes[0].line} states one")
        for clue in clues:
            if clue.kind == "path" and (any(cells[1:] for cells in clue.groups) or clue.groups[0] == clue.groups[1]):
                raise clue.error("a path runs from one cell to another, as in: path r1c1 -> r9c9")
            if clue.kind == "wall" and (len(clue.cells) != 2 or clue.cells[1] not in board.reach(clue.cells[0], KING)):
                raise clue.error("a wall stands between two cells that touch", clue.cells[-1])
            route_lines.check(puzzle, clue)

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        route = _route(model)
        route_shape.build(route)
        for clue in clues:
            word = clue.words[0] if clue.kind == "route" else clue.kind
            if word == "wall":
                _wall(route, clue)
            elif word in ("through", "avoids"):
                law = Law("Given", "{result}, as given.", cost=15, understood=True)
                for cell in dict.fromkeys(clue.cells):
                    source = rule_source([clue.line], f"the mark at {model.board.name(cell)}", law, all_lit(cell))
                    fix(model, source, {route.on.flags[cell]: YES if word == "through" else NO})
            elif word == "apart":
                _apart(route, clue)
            elif word in route_lines.KINDS:
                route_lines.build(route, clue)
        if route.diagonal:
            _slants(route)

    def finish(self, model: Model, clues: list[Statement]) -> None:
        _route(model).rest_directions()
        _route(model).mark_steady()
        add_travel(_route(model))
        rules = route_lines.add_lemmas(_route(model))
        add_shapes(_route(model))
        add_length(_route(model))
        read_shaped(_route(model), next(iter(rules), None))
        model.kept(read_own_rules)
        model.kept(weigh_all)

    def draw_all(self, model: Model, clues: list[Statement], known: Sequence[int]) -> Iterable[Shape]:
        yield from pictures.of_route(route := _route(model), known)
        for clue in clues:
            if clue.kind == "wall":
                yield pictures.wall(model.board, *clue.cells)
            for x, y in map(model.board.centre, clue.cells if clue.kind == "route" else ()):
                means = Meaning(f"the {route.noun} {'goes through' if 'through' in clue.words else 'avoids'} it")
                yield (
                    Disc((x + 0.36, y - 0.36), 0.08, means=means)
                    if "through" in clue.words
                    else Label((x + 0.36, y - 0.36), "⊘", 0.26, means=means)
                )

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        route, said = puzzle.of("loop", "path")[0], {clue.words for clue in clues if clue.kind == "route"}
        noun, ends = route.kind, [puzzle.board.name(cells[0]) for cells in route.groups]
        what = f"a path from {ends[0]} to {ends[1]}" if ends else "one loop of at least four cells"
        how = "side by side or diagonally" if ("diagonal",) in said else "side by side"
        sentences = [f"Draw {what}. It steps {how}, and visits no cell twice."]
        sentences += ["It never crosses itself."] * (("diagonal",) in said)
        if puzzle.of("wall"):
            corner = ", nor past a corner that a wall or a post touches" * (("diagonal",) in said)
            sentences.append(f"It does not go through a wall{corner}.")
        if said & {("apart",), ("apart", "diagonally")}:
            sentences.append("Two of its cells that are side by side follow each other on it.")
        sentences += ["Two that touch at a corner are at most two steps apart."] * (("apart", "diagonally") in said)
        sentences += ["It visits each cell with a small ring."] * (("through",) in said)
        sentences += ["It visits no cell marked ⊘."] * (("avoids",) in said)
        sentences += [
            f"{capital(rule)}." for clue in clues if (rule := route_lines.plain_words(puzzle.board, noun, clue))
        ]
        return [f"**The {noun}.** {' '.join(sentences)}"]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        board, walls = puzzle.board, ["|".join(map(puzzle.board.name, clue.cells)) for clue in puzzle.of("wall")]
        marks = [
            f"The route {c.words[0].replace('through', 'goes through')} {cells_named(board, c.cells)}."
            for c in clues
            if c.kind == "route" and c.cells
        ]
        return [f"Walls: {', '.join(f'`{wall}`' for wall in walls)}."] * bool(walls) + marks

    def drawing(self, model: Model, clues: list[Statement]) -> dict[int, int]:
        return dict.fromkeys(_route(model).pairs, YES)

    def progress(self, model: Model, clues: list[Statement], known: Sequence[int], lit: int) -> list[str]:
        return pictures.route_as_text(_route(model), known)

    def ending(self, model: Model, clues: list[Statement], known: Sequence[int]) -> list[str]:
        route = _route(model)
        runs = "; ".join(map(route.span, route.runs(var for var in route.pairs if known[var] == YES)))
        if not (unsure := [route.span(pair) for var, pair in route.pairs.items() if known[var] == OPEN]):
            return [f"The {route.noun}: {runs}."]
        left = listed(unsure) if len(unsure) <= _MOST_NAMED else f"{len(unsure)} steps"
        return [f"The {route.noun} must take: {runs or 'no one step'}. The rules leave {left} open."]

    def results(self, model: Model, clues: list[Statement], known: Sequence[int]) -> dict[str, object]:
        pairs = _route(model).pairs
        return {"route": [list(map(model.board.name, pair)) for var, pair in pairs.items() if known[var] == YES]}

    def lesson(self) -> Lesson:
        from explainer.rules.layers.lessons import ROUTE

        return ROUTE


def _route(model: Model) -> Route:
    route = model.kept(route_of)
    assert route
    return route


def _corners(board: Board, a: Cell, b: Cell) -> set[tuple[int, int]]:
    """Those that the two cells share."""
    one, other = ({(r + i, c + j) for i in (0, 1) for j in (0, 1)} for r, c in map(board.place, (a, b)))
    return one & other


def _wall(route: Route, clue: Statement) -> None:
    board, (a, b) = route.board, clue.cells
    near, corners = {a, *board.reach(a, KING)}, _corners(board, a, b)
    barred = [
        var for cell in near for other, var in route.steps[cell].items() if _corners(board, cell, other) <= corners
    ]
    if barred:
        law = Law("Wall", "{clue} is in the way, so {result}.", cost=15, understood=True)
        name = f"the {'wall' if len(corners) > 1 else 'post'} between {board.name(a)} and {board.name(b)}"
        wall = fix(route.model, rule_source([clue.line], name, law, any_lit(a, b)), dict.fromkeys(sorted(barred), NO))
        route.walled |= dict.fromkeys(barred, wall)


def _bar(route: Route, lines: Iterable[int], law: Law, facts: Facts) -> None:
    source = rule_source([*route.lines, *lines], f"the {route.noun}", law)
    route.bars.append((facts, [bar(route.model, source, facts)]))


def _slants(route: Route) -> None:
    size, steps = route.board.size, route.steps
    for corner in (route.board.at(r, c) for r in range(size - 1) for c in range(size - 1)):
        a, b, c, d = square = corner, corner + 1, corner + size, corner + size + 1
        _bar(route, (), Law("No crossing", "two steps never cross", cost=16), {steps[a][d]: YES, steps[b][c]: YES})
        for three in combinations(square, 3) if not route.ends else ():
            sides = {steps[p][q]: YES for p, q in combinations(three, 2)}
            _bar(route, (), Law("No early loop", "a loop has at least four cells", cost=18), sides)


def _apart(route: Route, clue: Statement) -> None:
    board, on, steps = route.board, route.on.flags, route.steps
    says = f"two cells of the {route.noun} that are side by side follow each other"
    law = Law("No touching", says, f"as the {route.noun} does not touch itself", idea=f"{capital(says)}.", cost=17)
    for a, b in board.pairs(SIDES):
        _bar(route, [clue.line], law, {on[a]: YES, on[b]: YES, steps[a][b]: NO})
    says = f"two cells of the {route.noun} that touch at a corner are within two steps"
    law = Law("No touching", says, "with no touching at a corner", idea=f"{capital(says)}.", cost=19)
    for a, b in sorted(set(board.pairs(KING)) - set(board.pairs(SIDES))) if "diagonally" in clue.words else ():
        # A cell beside both that is on the route follows each of them, by the rule above.
        between = set(board.reach(a, SIDES)) & set(board.reach(b, SIDES))
        direct = {steps[a][b]: NO} if route.diagonal else {}
        _bar(route, [clue.line], law, {on[a]: YES, on[b]: YES} | {on[cell]: NO for cell in sorted(between)} | direct)
