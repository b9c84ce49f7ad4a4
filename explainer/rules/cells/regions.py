"""More sets of cells without repeats: extra regions, diagonals, disjoint groups and windoku."""

from collections.abc import Iterable, Sequence

from explainer.model.board import Board, Cell
from explainer.model.constraints import ALWAYS, Distinct, Source
from explainer.model.lesson import Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.rule import ClueRule
from explainer.model.shapes import Outline, Shade, Shape, Stroke
from explainer.rules.shared.outlines import keep_apart, refuse_repeats

_SHADES = ("#e2e2e2", "#d9e7f5", "#f5e8cf", "#dcefdc", "#eadff2")
_ROWS = {2: ("top", "bottom"), 3: ("top", "middle", "bottom")}
_COLUMNS = {2: ("left", "right"), 3: ("left", "middle", "right")}
_WINDOWS = {"top left": (1, 1), "top right": (1, 5), "bottom left": (5, 1), "bottom right": (5, 5)}


def _differ(digits: Iterable[int]) -> bool:
    held = list(digits)
    return len(set(held)) == len(held)


def _window(board: Board, top: int, left: int) -> tuple[Cell, ...]:
    return tuple(board.at(top + r, left + c) for r in range(3) for c in range(3))


def _group(board: Board, cells: Sequence[Cell]) -> str:
    """A disjoint group by its place in the boxes, if they are small rectangles."""
    shapes = {(len({c // board.size for c in box}), len({c % board.size for c in box})) for box in board.boxes}
    (height, width), (row, column) = min(shapes), board.place(cells[0])
    if len(shapes) > 1 or height * width != board.size or height not in _ROWS or width not in _COLUMNS:
        return f"the disjoint group of {board.name(cells[0])}"
    place = dict.fromkeys([_ROWS[height][row % height], _COLUMNS[width][column % width]])
    return f"the {' '.join(place)} disjoint group"


class Region(ClueRule):
    name = "region"
    keywords = ("region",)

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        refuse_repeats(puzzle.board, clue, clue.cells, "region")

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        return _differ(grid[cell] for cell in clue.cells)

    def build(self, model: Model, clue: Statement) -> None:
        keep_apart(model, clue, f"the region at {model.board.name(min(clue.cells))}", "region")

    def draw_all(self, model: Model, clues: list[Statement], known: Sequence[int]) -> Iterable[Shape]:
        yield from (Shade(clue.cells, _SHADES[index % len(_SHADES)]) for index, clue in enumerate(clues))
        if len(clues) > 1:
            yield from (Outline(tuple(sorted(clue.cells)), colour="#8a8a8a") for clue in clues)

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return ["**Extra regions.** No digit repeats in a shaded region."]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return [f"Region: {' '.join(map(puzzle.board.name, sorted(clue.cells)))}" for clue in clues]

    def lesson(self) -> Lesson:
        return Lesson(
            "Extra regions",
            "region r234c234",
            (
                Example(
                    "One more house",
                    "A region of nine cells holds every digit, and its cells see each other.",
                    Scene("region r234c234\ngiven r2c2 5", ("r4c4",)),
                ),
            ),
            (Scene("size 4\nregion r23c23\ngiven r2c2 1\ngiven r2c3 2\ngiven r3c2 3", ("r3c3",)),),
        )


class Diagonal(ClueRule):
    name = "diagonal"
    keywords = ("diagonal",)

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        size = puzzle.board.size
        return _differ(grid[:: size + 1] if clue.words[0] == "negative" else grid[size - 1 : -1 : size - 1])

    def build(self, model: Model, clue: Statement) -> None:
        board, rising = model.board, clue.words[0] == "positive"
        cells = tuple(board.at(i, board.size - 1 - i if rising else i) for i in range(board.size))
        model.add(Distinct(Source((clue.line,), f"the {clue.words[0]} diagonal", shows=ALWAYS), cells))

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        size = puzzle.board.size
        ends = ((0, size), (size, 0)) if clue.words[0] == "positive" else ((0, 0), (size, size))
        yield Stroke(ends, "#5fa8d8", 0.04, always=True)

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        size = puzzle.board.size
        runs = {"positive": f"r{size}c1 to r1c{size}", "negative": f"r1c1 to r{size}c{size}"}
        ways = [f"the {way} diagonal ({runs[way]})" for way in runs if any(way in clue.words for clue in clues)]
        return [f"**Diagonal{'s' if len(ways) > 1 else ''}.** No digit repeats on {' or on '.join(ways)}."]

    def lesson(self) -> Lesson:
        return Lesson(
            "Diagonals",
            "diagonal positive\ndiagonal negative",
            (
                Example(
                    "One more house",
                    "A diagonal holds every digit, and its cells see each other.",
                    Scene("diagonal negative\ngiven r1c1 5", ("r9c9",)),
                ),
            ),
            (Scene("size 4\ndiagonal negative\ngiven r1c1 1\ngiven r2c2 2\ngiven r3c1 3", ("r3c3", "r4c4")),),
        )


class Disjoint(ClueRule):
    name = "disjoint"
    keywords = ("disjoint",)

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        if not puzzle.board.boxes:
            raise clue.error('"disjoint" needs boxes, and this grid has none')

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        return _differ(10 * place + grid[cell] for box in puzzle.board.boxes for place, cell in enumerate(sorted(box)))

    def build(self, model: Model, clue: Statement) -> None:
        for cells in zip(*map(sorted, model.board.boxes)):
            source = Source((clue.line,), _group(model.board, cells), shows=ALWAYS, sight="box position")
            model.add(Distinct(source, cells))

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return ["**Disjoint groups.** Cells in one box position, such as top left, form a group with no repeats."]

    def lesson(self) -> Lesson:
        return Lesson(
            "Disjoint groups",
            "disjoint",
            (
                Example(
                    "Nine more houses",
                    "The top left cells of the boxes hold every digit, and so do those in each other place.",
                    Scene("disjoint\ngiven r1c1 5", ("r4c4",)),
                ),
            ),
            (Scene("size 4\ndisjoint\ngiven r1c1 1\ngiven r1c3 2\ngiven r3c1 3", ("r3c3",)),),
        )


class Windoku(ClueRule):
    name = "windoku"
    keywords = ("windoku",)

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        if puzzle.board.size != 9:
            raise clue.error('"windoku" needs a 9×9 grid; on another, state each window as a region')

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        return all(_differ(grid[at + row + i] for row in (0, 9, 18) for i in range(3)) for at in (10, 14, 46, 50))

    def build(self, model: Model, clue: Statement) -> None:
        for where, corner in _WINDOWS.items():
            model.add(
                Distinct(Source((clue.line,), f"the {where} window", shows=ALWAYS), _window(model.board, *corner))
            )

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        return [Shade(_window(puzzle.board, *corner), always=True) for corner in _WINDOWS.values()]

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return ["**Windoku.** No digit repeats in a window: the shaded 3×3 squares from r2c2, r2c6, r6c2 and r6c6."]

    def lesson(self) -> Lesson:
        return Lesson(
            "Windoku",
            "windoku",
            (
                Example(
                    "Four more houses",
                    "Each window holds every digit, and its cells see each other.",
                    Scene("windoku\ngiven r2c2 5", ("r4c4",)),
                ),
            ),
            (Scene("windoku\ngiven r2c7 5\ngiven r3c1 5\ngiven r7c2 5\ngiven r6c3 1\ngiven r4c3 2", ("r4c4",)),),
        )


RULES = (Region(), Diagonal(), Disjoint(), Windoku())
