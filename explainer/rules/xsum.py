"""X-sums: the first X digits have this sum, where X is the first of them."""

from explainer.model.board import Cell
from explainer.model.constraints import ALWAYS, Scan, Source
from explainer.model.model import Model
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.telling import Said
from explainer.rules.outside import OutsideRule, cells_of, house_of


def _scan(source: Source, cells: tuple[Cell, ...], total: int) -> Scan:
    """Remembers how many cells are still to come, and what they must make."""

    def step(memory: tuple[int, int], index: int, digit: int) -> tuple[int, int] | None:
        count, rest = (digit, total) if index == 0 else memory
        if count == 0:
            return memory
        return (count - 1, rest - digit) if rest >= digit and (count > 1 or rest == digit) else None

    return Scan(source, cells, (0, 0), step, lambda memory: memory == (0, 0))


class XSum(OutsideRule):
    name = "xsum"
    noun = "X-sum"
    keywords = ("xsum",)
    mark = "X"

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        digits = [grid[cell] for cell in cells_of(puzzle.board, clue)]
        return digits[0] <= len(digits) and sum(digits[: digits[0]]) == clue.numbers[0]

    def build(self, model: Model, clue: Statement) -> None:
        name, cells = f"the X-sum of {clue.numbers[0]} in {house_of(clue)}", cells_of(model.board, clue)
        source = Source((clue.line,), name, "X-sum", lambda t: Said("X-sum", t.so(f"{name}: {t.facts()}")), ALWAYS)
        model.add(_scan(source, cells, clue.numbers[0]))

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return [
            f"**X-sums.** {self.marked(puzzle)} is the sum of the first X digits from that side, "
            "where X is the first of them."
        ]


RULES = (XSum(),)
