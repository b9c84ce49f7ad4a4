"""Skyscrapers: how many digits are higher than all before them."""

from explainer.model.board import Cell
from explainer.model.constraints import ALWAYS, Scan, Source
from explainer.model.model import Model
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.telling import Said
from explainer.rules.outside import OutsideRule, cells_of, house_of


def _scan(source: Source, cells: tuple[Cell, ...], count: int) -> Scan:
    """Remembers the tallest so far, and how many have been seen."""

    def step(memory: tuple[int, int], index: int, digit: int) -> tuple[int, int] | None:
        tallest, seen = memory
        if digit <= tallest:
            return memory
        return (digit, seen + 1) if seen < count else None

    return Scan(source, cells, (0, 0), step, lambda memory: memory[1] == count)


class Skyscraper(OutsideRule):
    name = noun = "skyscraper"
    keywords = ("skyscraper",)
    mark = "▲"

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        digits = [grid[cell] for cell in cells_of(puzzle.board, clue)]
        return sum(all(digit > other for other in digits[:i]) for i, digit in enumerate(digits)) == clue.numbers[0]

    def build(self, model: Model, clue: Statement) -> None:
        name, cells = f"the skyscraper clue of {clue.numbers[0]} in {house_of(clue)}", cells_of(model.board, clue)
        source = Source(
            (clue.line,), name, "skyscraper", lambda t: Said("Skyscraper", t.so(f"{name}: {t.facts()}")), ALWAYS
        )
        model.add(_scan(source, cells, clue.numbers[0]))

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return [
            f"**Skyscrapers.** Digits are heights, and a taller one hides the lower ones behind it. "
            f"{self.marked(puzzle)} says how many are seen from there."
        ]


RULES = (Skyscraper(),)
