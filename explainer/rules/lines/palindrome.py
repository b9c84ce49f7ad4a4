"""Palindrome lines, which read the same both ways."""

import operator
from collections.abc import Iterable

from explainer.model.constraints import Source, Table, all_lit
from explainer.model.law import Law
from explainer.model.lesson import Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.shapes import Shape
from explainer.rules.shared.lines import LineRule, badge, stroke

_COLOUR = "#bdbdbd"
_LAW = Law("Palindrome mirror", "{a} and {b} mirror each other on the palindrome", partner="palindrome twin", cost=17)


class Palindrome(LineRule):
    name = "palindrome"
    keywords = ("palindrome",)

    def noun(self, clue: Statement) -> str:
        return "palindrome"

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        digits = [grid[cell] for cell in clue.cells]
        return digits == digits[::-1]

    def build(self, model: Model, clue: Statement) -> None:
        """In fog, no cell's mirror is known until the whole line is lit."""
        name, among = self.called(model.puzzle, clue), self.among(model.puzzle, clue)
        source = Source((clue.line,), name, "palindrome", _LAW, all_lit(*clue.cells), 17, among=among)
        for a, b in zip(clue.cells[: len(clue.cells) // 2], reversed(clue.cells)):
            if a != b:
                model.add(Table(source, (a, b), operator.eq))

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        return [stroke(puzzle.board, clue, _COLOUR), *badge(puzzle.board, clue, "=", _COLOUR)]

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return ["**Palindromes.** A grey line marked = reads the same from both ends."]

    def lesson(self) -> Lesson:
        line = "palindrome r3c3 r3c4 r4c4 r4c5 r5c6\n"
        reason = "Cells equally far from the middle hold one digit, so what either of them sees is ruled out of both."
        lemmas = (Example("Palindrome mirror", reason, Scene(f"{line}given r3c9 4\ngiven r9c6 7", ("r3c3", "r5c6"))),)
        exercises = (Scene("size 4\npalindrome r2c2 r2c3 r3c3\ngiven r1c1 1\ngiven r3c4 2\ngiven r4c4 3", ("r2c2",)),)
        return Lesson("Palindromes", line, lemmas, exercises)


RULES = (Palindrome(),)
