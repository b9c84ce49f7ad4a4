"""Keypad lines: neighbours on the line are one chess move apart on the keypad 123 / 456 / 789."""

from collections.abc import Iterable
from itertools import pairwise

from explainer.model.lesson import Lesson
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.shapes import Shape
from explainer.rules.lines.keypad.lesson import lesson
from explainer.rules.lines.keypad.pieces import HOW, PIECES, gait, move_test, moves, reached, ring
from explainer.rules.lines.steps import Gait, StepRule
from explainer.rules.shared.lines import badge, stroke

__all__ = ["COLOURS", "HOW", "LETTERS", "PIECES", "RULES", "gait", "move_test", "moves", "reached", "ring"]

LETTERS = dict(zip(PIECES, "PNBRKQ"))
COLOURS = dict(zip(PIECES, ("#b9b9b9", "#f0b860", "#8cc4ec", "#dba3c8", "#e6dc6e", "#7fcfb8")))

_PLAIN_MOVES = {
    "pawn": "14 47 25 58 36 69",
    "knight": "16 18 27 29 34 38 49 67",
    "bishop": "159 357 24 26 48 68",
    "rook": "123 456 789 147 258 369",
    "king": "1245 2356 4578 5689",
    "queen": "159 357 24 26 48 68 123 456 789 147 258 369",
}
"""For each piece, groups of keys in which any two are one move apart."""


class Keypad(StepRule):
    name = "keypad"
    keywords = ("keypad",)

    def noun(self, clue: Statement) -> str:
        return f"{clue.words[0]} line"

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        groups = _PLAIN_MOVES[clue.words[0]].split()
        keys = [str(grid[cell]) for cell in clue.cells]
        return all(a != b and any(a in group and b in group for group in groups) for a, b in pairwise(keys))

    def gait(self, puzzle: Puzzle, clue: Statement) -> Gait:
        return gait(clue.words[0], puzzle.board)

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        colour = COLOURS[clue.words[0]]
        return [stroke(puzzle.board, clue, colour), *badge(puzzle.board, clue, LETTERS[clue.words[0]], colour)]

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        used = [piece for piece in PIECES if any(clue.words[0] == piece for clue in clues)]
        how = " ".join(f"A {piece} ({LETTERS[piece]}) moves {HOW[piece]}." for piece in used)
        return [
            "**Keypad lines.** Lay the digits out as a keypad, 123 over 456 over 789. Neighbours on a line are one "
            f"move of its chess piece apart on that keypad. {how} Staying put is no move."
        ]

    def lesson(self) -> Lesson:
        return lesson()


RULES = (Keypad(),)
