"""Region sum lines: box borders cut the line into parts with equal sums."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby, pairwise

from explainer.model.board import Board
from explainer.model.constraints import Source, all_lit, any_lit, equation
from explainer.model.law import Law
from explainer.model.lesson import Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.rule import ClueRule
from explainer.model.shapes import Shape, Stroke
from explainer.rules.sums.equal_sums import Part, add_equal_sums, line_names

_PARTS = Law(
    "Region sum",
    bare="where a region sum line has a two-cell part and a lone cell, neither of the two can be {top}, "
    "and the lone cell is {least}",
)


def _parts(board: Board, clue: Statement) -> list[Part]:
    """In order along the line. A loop that ends in the box where it began has one part there."""
    parts = [tuple(cells) for _, cells in groupby(clue.path, board.box_of.__getitem__)]
    if clue.closed and len(parts) > 1 and board.box_of[parts[0][0]] == board.box_of[parts[-1][0]]:
        return [parts[-1] + parts[0], *parts[1:-1]]
    return parts


class RegionSum(ClueRule):
    name = "regionsum"
    keywords = ("regionsum",)

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        if not puzzle.board.boxes:
            raise clue.error("a region sum line needs boxes, and this grid has none")

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        box, path = puzzle.board.box_of, clue.path
        sums = [0]
        for before, cell in pairwise((path[0], *path)):
            if box[before] != box[cell]:
                sums.append(0)
            sums[-1] += grid[cell]
        if clue.closed and box[path[0]] == box[path[-1]]:
            sums = [sums[0] + sums[-1], *sums[1:-1]]
        return len(set(sums)) == 1

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        for clue, name in zip(clues, line_names(model.board, clues, "line")):
            parts = _parts(model.board, clue)
            add_equal_sums(model, clue, parts, name, _PARTS)
            if model.fog and len(parts) > 1:
                for before, after in pairwise([*parts, parts[0]] if clue.closed else parts):
                    self._add_lit(model, clue, before, after)

    def _add_lit(self, model: Model, clue: Statement, before: Part, after: Part) -> None:
        """Two lit parts in a row are equal, and a lit part is at least as much as what shows of the next."""
        name = f"the line through {model.board.name(before[-1])} and {model.board.name(after[0])}"
        law = Law("Region sum")
        source = Source((clue.line,), name, law=law, shows=all_lit(*before, *after), hides=all_lit(*clue.cells))
        model.add(equation(source, before, after))
        for lit, onward in ((before, after), (after, before[::-1])):
            for length in range(1, len(onward) + 1):
                part = replace(source, shows=all_lit(*lit, *onward[: length - 1]), hides=any_lit(onward[length - 1]))
                model.add(replace(equation(part, onward[:length], lit), low=None))

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        yield Stroke(tuple(map(puzzle.board.centre, clue.cells)), "#7fc4f0", 0.2)

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return ["**Region sum lines.** Box borders cut a blue line into parts, which all have the same sum."]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        board = puzzle.board
        return [
            f"Region sum line: {' = '.join(' + '.join(map(board.name, part)) for part in _parts(board, clue))}"
            for clue in clues
        ]

    def lesson(self) -> Lesson:
        return Lesson(
            "Region sum lines",
            "regionsum r2c2..r2c7",
            (
                Example(
                    "Long against short",
                    "The longest part sets the least sum, and the shortest the greatest.",
                    Scene("regionsum r1c1..r1c4", ("r1c4", "r1c1")),
                ),
                Example(
                    "One part gives the sum",
                    "Once one part is known, each of the others is a cage.",
                    Scene("regionsum r1c2 r1c3 r2c4 r2c5\ngiven r1c2 1\ngiven r1c3 3", ("r2c4",)),
                ),
            ),
            (Scene("regionsum r2c2 r3c2 r3c3 r2c3 r2c4 r2c5\ngiven r2c4 1", ("r2c5",)),),
        )


RULES = (RegionSum(),)
