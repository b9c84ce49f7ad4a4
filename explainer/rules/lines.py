"""What all line rules share: a line's checks, its steps, its name and its stroke."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from explainer.model.board import Board, Cell
from explainer.model.constraints import Showing, Source, Table, all_lit, any_lit
from explainer.model.model import Model
from explainer.model.puzzle import Puzzle, Statement
from explainer.model.rule import ClueRule
from explainer.model.shapes import INK, PAPER, Disc, Label, Shape, Stroke, between


class LineRule(ClueRule):
    """A rule about each of some lines."""

    least = 2  # cells

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        if len(clue.cells) < self.least:
            raise clue.error(f'"{clue.kind}" needs a line of at least {self.least} cells')
        for a, b in pairwise(clue.cells):
            if a == b:
                raise clue.error(f"the line steps from {puzzle.board.name(a)} to itself", a)

    def noun(self, clue: Statement) -> str:
        """What a sentence calls such a line: `whisper`, `knight line`."""
        return f"{clue.kind} line"

    def called(self, board: Board, clue: Statement) -> str:
        if clue.closed or len(clue.cells) == 1:
            return f"the {self.noun(clue)} through {board.name(clue.cells[0])}"
        return f"the {self.noun(clue)} {span(board, clue.cells)}"

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        routes: dict[str, list[str]] = {}
        for clue in clues:
            routes.setdefault(self.heading(clue), []).append(route(puzzle.board, clue.cells))
        return [f"{heading}: {'; '.join(found)}." for heading, found in routes.items()]

    def heading(self, clue: Statement) -> str:
        return f"{self.noun(clue).capitalize()}s"


def span(board: Board, cells: Sequence[Cell]) -> str:
    """A line, or a stretch of one, by its ends."""
    return f"{board.name(cells[0])}–{board.name(cells[-1])}"


def route(board: Board, cells: Iterable[Cell]) -> str:
    return "–".join(map(board.name, cells))


def relate(model: Model, source: Source, a: Cell, b: Cell, test: Callable[[int, int], bool]) -> Table:
    """Adds a test on two cells, which are one cell where a line comes back on itself."""
    if a == b:
        return model.add(Table(Source(source.lines, source.name, shows=source.shows), (a,), lambda d: test(d, d)))
    return model.add(Table(source, (a, b), test))


def traced(cells: Sequence[Cell]) -> Showing:
    """When fog shows that a stretch is all one line: a lit cell shows where its line goes on."""
    return any_lit(*cells) if len(cells) <= 2 else all_lit(*cells[1:-1])


def stroke(board: Board, clue: Statement, colour: str, width: float = 0.22, dash: tuple[float, ...] = ()) -> Stroke:
    return Stroke(tuple(map(board.centre, clue.cells)), colour, width, dash)


def badge(board: Board, clue: Statement, text: str, colour: str) -> list[Shape]:
    """A letter on the line's first step, so that colour is not needed to tell lines apart."""
    x, y = board.centre(clue.cells[0])
    x2, y2 = board.centre(clue.cells[1]) if len(clue.cells) > 1 else (x - 0.6, y - 0.6)
    spot = between((x, y), (x2, y2), 0.5 / max(1, abs(x2 - x), abs(y2 - y)))
    return [Disc(spot, 0.15, PAPER, colour, over=True), Label(spot, text, 0.2, INK)]
