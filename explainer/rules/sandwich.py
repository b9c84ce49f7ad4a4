"""Sandwiches: the sum of the digits between a house's lowest and highest, its crusts."""

from explainer.model.constraints import ALWAYS, Scan, Source
from explainer.model.model import Model
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.telling import Said
from explainer.rules.outside import OutsideRule, cells_of, house_of


def _known_crusts(source: Source, cells: tuple[int, ...], crusts: tuple[int, int], total: int) -> Scan:
    """Remembers how many crusts have passed, and the filling so far."""

    def step(memory: tuple[int, int], index: int, digit: int) -> tuple[int, int] | None:
        passed, filling = memory
        if digit in crusts:
            return (passed + 1, filling) if passed == 0 or passed == 1 and filling == total else None
        if passed == 1:
            return (1, filling + digit) if filling + digit <= total else None
        return memory

    return Scan(source, cells, (0, 0), step, lambda memory: memory[0] == 2)


def _unknown_crusts(source: Source, cells: tuple[int, ...], total: int) -> Scan:
    """Remembers the lowest and highest so far, the sum since each, and whether the filling between them is right."""

    def step(memory: tuple[int, int, int, int, bool], index: int, digit: int) -> tuple[int, int, int, int, bool]:
        low, high, since_low, since_high, right = memory
        past_low, past_high = min(since_low + digit, total + 1), min(since_high + digit, total + 1)
        if index == 0:
            return digit, digit, 0, 0, False
        if digit < low:
            return digit, high, 0, past_high, since_high == total
        if digit > high:
            return low, digit, past_low, 0, since_low == total
        return low, high, past_low, past_high, right

    return Scan(source, cells, (0, 0, 0, 0, False), step, lambda memory: memory[-1])


class Sandwich(OutsideRule):
    name = noun = "sandwich"
    keywords = ("sandwich",)
    mark = "S"

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        digits = [grid[cell] for cell in cells_of(puzzle.board, clue)]
        start, end = sorted((digits.index(min(digits)), digits.index(max(digits))))
        return sum(digits[start + 1 : end]) == clue.numbers[0]

    def build(self, model: Model, clue: Statement) -> None:
        board, total = model.board, clue.numbers[0]
        name, cells = f"the {total} sandwich in {house_of(clue)}", cells_of(board, clue)
        source = Source(
            (clue.line,), name, "sandwich", lambda t: Said("Sandwich", t.so(f"{name}: {t.facts()}")), ALWAYS
        )
        if len(board.digits) > board.size:
            model.add(_unknown_crusts(source, cells, total))
        else:
            model.add(_known_crusts(source, cells, (board.digits[0], board.digits[-1]), total))

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        digits = puzzle.board.digits
        crusts = f"the {digits[0]} and the {digits[-1]}"
        if len(digits) > puzzle.board.size:
            crusts = "the lowest and the highest digit"
        return [
            f"**Sandwiches.** {self.marked(puzzle)} is the sum of the digits between {crusts} of its row or column. "
            "Those two are the crusts."
        ]


RULES = (Sandwich(),)
