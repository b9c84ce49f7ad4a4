"""What all line rules share: a line's checks, its steps, its name and its stroke."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from explainer.model.bits import mask_of
from explainer.model.board import Board, Cell
from explainer.model.constraints import Distinct, Showing, Source, Table, all_lit, any_lit
from explainer.model.law import Law
from explainer.model.model import Model
from explainer.model.puzzle import Puzzle, Statement
from explainer.model.rule import ClueRule
from explainer.model.shapes import INK, PAPER, Disc, Label, Shape, Stroke, between

_SHORT = 3  # cells, which a name gives in full
_REVISITED = Law("Line that meets itself", "{clue} comes back to {a}, which must then go with itself")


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

    def called(self, puzzle: Puzzle, clue: Statement) -> str:
        return " ".join(filter(None, ["the", self.noun(clue), *_whereabouts(puzzle, clue)]))

    def among(self, puzzle: Puzzle, clue: Statement) -> tuple[str, str]:
        """How a list of several such lines names it."""
        link, cells = _whereabouts(puzzle, clue)
        return f"the {self.noun(clue)}s {link}".strip(), cells

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        routes: dict[str, list[str]] = {}
        for clue in clues:
            routes.setdefault(self.heading(clue), []).append(route(puzzle.board, clue.cells))
        return [f"{heading}: {'; '.join(found)}." for heading, found in routes.items()]

    def heading(self, clue: Statement) -> str:
        return f"{self.noun(clue).capitalize()}s"


def _whereabouts(puzzle: Puzzle, clue: Statement) -> tuple[str, str]:
    """A word and some cells to find a line by. Only a straight one is named by its ends alone."""
    board, cells = puzzle.board, clue.cells
    if clue.closed or len(cells) == 1:
        return "through", board.name(cells[0])
    if len(cells) <= _SHORT or _is_straight(board, cells):
        return "", stretch(board, cells)
    ends = [{other.cells[0], other.cells[-1]} for other in puzzle.of(clue.kind) if other is not clue and other.cells]
    if not any(cells[0] in each for each in ends):
        return "from", board.name(cells[0])
    if len(cells) == _SHORT + 1 or {cells[0], cells[-1]} in ends:
        return "", route(board, cells)
    return "from", f"{board.name(cells[0])} round to {board.name(cells[-1])}"


def _is_straight(board: Board, cells: Sequence[Cell]) -> bool:
    return len({(r - row, c - column) for (row, column), (r, c) in pairwise(map(board.place, cells))}) == 1


def stretch(board: Board, cells: Sequence[Cell]) -> str:
    """Some of a line: by its ends if it is straight, and otherwise by every cell."""
    return (span if _is_straight(board, cells) else route)(board, cells)


def span(board: Board, cells: Sequence[Cell]) -> str:
    """A straight line by its ends."""
    return f"{board.name(cells[0])}–{board.name(cells[-1])}"


def route(board: Board, cells: Iterable[Cell]) -> str:
    return "–".join(map(board.name, cells))


def peers_so_far(model: Model) -> list[int]:
    """For each cell, the mask of those that see it by the rules built so far."""
    peers = [0] * model.board.size**2
    for group in model.apart():
        mask = mask_of(group.vars)
        for cell in group.vars:
            peers[cell] |= mask & ~(1 << cell)
    return peers


def relate(model: Model, source: Source, a: Cell, b: Cell, test: Callable[[int, int], bool]) -> Table:
    """Adds a test on two cells, which are one cell where a line comes back on itself."""
    if a == b:
        return model.add(Table(replace(source, tag="", law=_REVISITED, readings=()), (a,), lambda d: test(d, d)))
    return model.add(Table(source, (a, b), test))


def traced(cells: Sequence[Cell]) -> Showing:
    """When fog shows that a stretch is all one line: a lit cell shows where its line goes on."""
    return any_lit(*cells) if len(cells) <= 2 else all_lit(*cells[1:-1])


def traceable(cells: Sequence[Cell], longest: int = 9) -> list[tuple[Cell, Cell, Showing]]:
    """Every two cells of a stretch this short, with when fog shows that they are on one line."""
    places = combinations(range(len(cells)), 2)
    return [
        (cells[i], cells[j], traced(cells[i : j + 1])) for i, j in places if j - i < longest and cells[i] != cells[j]
    ]


def apart_in_fog(model: Model, source: Source, cells: Sequence[Cell]) -> None:
    """For a line with no repeats: the part of it that can be traced has none."""
    for a, b, shows in traceable(cells):
        model.add(Distinct(replace(source, shows=shows, hides=all_lit(*cells)), (a, b)))


def stroke(board: Board, clue: Statement, colour: str, width: float = 0.22, dash: tuple[float, ...] = ()) -> Stroke:
    return Stroke(tuple(map(board.centre, clue.cells)), colour, width, dash)


def badge(board: Board, clue: Statement, text: str, colour: str) -> list[Shape]:
    """A letter on the line's first step, so that colour is not needed to tell lines apart."""
    x, y = board.centre(clue.cells[0])
    x2, y2 = board.centre(clue.cells[1]) if len(clue.cells) > 1 else (x - 0.6, y - 0.6)
    spot = between((x, y), (x2, y2), 0.5 / max(1, abs(x2 - x), abs(y2 - y)))
    return [Disc(spot, 0.15, PAPER, colour, over=True), Label(spot, text, 0.2, INK)]
