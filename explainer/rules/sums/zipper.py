"""Zipper lines: cells equally far from the middle have one sum."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from explainer.model.bits import highest
from explainer.model.board import Cell
from explainer.model.constraints import Sum
from explainer.model.inference import Filter
from explainer.model.law import Law, Masks, Reading
from explainer.model.lesson import Chart, Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.rule import ClueRule
from explainer.model.shapes import Disc, Shape, Stroke, between
from explainer.rules.outside.layouts import add_technique
from explainer.rules.sums.equal_sums import Part, add_equal_sums, line_names

_COLOUR = "#cdb8ee"
_COST = 19
_PAIRS = Law("Zipper", bare="no cell of a pair round a zipper's middle cell can be {top}, and the middle is {least}")
_MIDDLE = Law(
    "Zipper middle",
    "the middle of {clue} is its highest digit",
    idea="Each pair on a zipper adds up to its middle cell.",
    cost=_COST,
)


def _parts(clue: Statement) -> list[Part]:
    """The middle cell, if there is one, then the pairs from the middle outwards."""
    cells, half = clue.cells, len(clue.cells) // 2
    middle: list[Part] = [(cells[half],)] if len(cells) % 2 else []
    return middle + [(cells[i], cells[-1 - i]) for i in reversed(range(half))]


class MiddleFilter(Filter):
    """Every other cell and its partner add up to the middle, so the middle is higher than all of them."""

    def __init__(self, sums: Sequence[Sum], middle: Cell, others: Sequence[Cell], least: int) -> None:
        super().__init__(replace(sums[0].source, readings=(Reading(_MIDDLE),)), sums, (middle, *others), _COST)
        self.least = least

    def compute(self, masks: Masks) -> Masks | None:
        below = (2 << highest(masks[0]) >> self.least) - 1
        kept = (masks[0], *(mask & below for mask in masks[1:]))
        return kept if below > 0 and all(kept) else None


class Zipper(ClueRule):
    name = "zipper"
    keywords = ("zipper",)

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        if clue.closed:
            raise clue.error("a zipper cannot be a closed loop, which has no middle", clue.cells[-1])

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        digits, sums = [grid[cell] for cell in clue.cells], set()
        while len(digits) > 1:
            sums.add(digits.pop(0) + digits.pop())
        return len(sums | set(digits)) == 1

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        middles = []
        for clue, name in zip(clues, line_names(model.board, clues, "zipper")):
            parts = _parts(clue)
            sums = add_equal_sums(model, clue, parts, name, _PAIRS, "pair on")
            if len(parts[0]) == 1 and len(parts) > 2 and len(set(clue.cells)) == len(clue.cells):
                others = [cell for cell in clue.cells if cell not in parts[0]]
                middles.append(MiddleFilter(sums, parts[0][0], others, model.board.digits[0]))
        add_technique(model, "Zipper middle", middles)

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        points = tuple(map(puzzle.board.centre, clue.cells))
        yield Stroke(points, _COLOUR, 0.2)
        yield Disc(between(points[len(points) // 2], points[(len(points) - 1) // 2]), 0.22, _COLOUR, "none")

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return [
            "**Zippers.** On a lavender line, every two cells equally far from the middle have the same sum. "
            "If the line has a middle cell, its digit is that sum."
        ]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        name = puzzle.board.name
        return [
            f"Zipper from {name(clue.cells[0])}: {' = '.join(' + '.join(map(name, part)) for part in _parts(clue))}"
            for clue in clues
        ]

    def lesson(self) -> Lesson:
        rows = tuple(
            (str(total), " ".join(f"{a}+{total - a}" for a in range(1, (total + 1) // 2))) for total in range(3, 10)
        )
        return Lesson(
            "Zippers",
            "zipper r2c2..r2c6",
            (
                Example(
                    "The middle is highest",
                    "Each pair adds up to the middle cell, so no other cell is a 9.",
                    Scene("zipper r1c1..r1c3", ("r1c1", "r1c2")),
                ),
                Example(
                    "Separate pairs",
                    "Pairs that all see each other need a sum that can be made in that many ways.",
                    Scene("zipper r1c1..r1c7", ("r1c4",)),
                ),
            ),
            (Scene("zipper r1c1..r1c5\ngiven r1c3 5\ngiven r1c1 1", ("r1c5", "r1c2")),),
            (Chart("Pairs of different digits", ("Sum", "Pairs"), rows),),
        )


RULES = (Zipper(),)
