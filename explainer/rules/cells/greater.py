"""Inequality signs between two cells."""

import operator
from collections.abc import Iterable
from dataclasses import replace
from math import dist

from explainer.model.constraints import Source, Table, any_lit
from explainer.model.law import Law
from explainer.model.lesson import Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.phrases import listed
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.rule import ClueRule
from explainer.model.shapes import INK, Shape, Stroke, between

_LAW = Law("Inequality", "{a} is greater than {b}", at="across", converse="{b} is less than {a}", alike=True)


class Greater(ClueRule):
    name = "greater"
    keywords = ("greater",)

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        if len(clue.cells) != 2 or clue.cells[0] == clue.cells[1]:
            raise clue.error('"greater" compares two different cells, the larger first')

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        return grid[clue.cells[0]] > grid[clue.cells[1]]

    def build(self, model: Model, clue: Statement) -> None:
        sign, digits = " > ".join(map(model.board.name, clue.cells)), model.board.digits
        bare = f"the larger cell of an inequality is never {digits[0]}, and the smaller is never {digits[-1]}."
        law, among = replace(_LAW, bare=bare), ("the inequalities", sign)
        source = Source((clue.line,), f"the inequality {sign}", "inequality", law, any_lit(*clue.cells), among=among)
        model.add(Table(source, clue.cells, operator.gt))

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        large, small = map(puzzle.board.centre, clue.cells)
        (x, y), length = between(large, small), dist(large, small)
        dx, dy = ((to - start) / length for start, to in zip(large, small))
        corners = ((-0.08, 0.14), (0.08, 0.0), (-0.08, -0.14))
        if length > 1.5:
            yield Stroke((large, small), width=0.04, dash=(0.1, 0.1))
        yield Stroke(
            tuple((x + on * dx - off * dy, y + on * dy + off * dx) for on, off in corners), INK, 0.04, over=True
        )

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return ["**Inequalities.** A sign between two cells opens towards the larger digit."]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        smaller: dict[str, list[str]] = {}
        for large, small in (map(puzzle.board.name, clue.cells) for clue in clues):
            smaller.setdefault(large, []).append(small)
        return [f"Inequalities: {'; '.join(f'{large} > {listed(rest)}' for large, rest in smaller.items())}."]

    def lesson(self) -> Lesson:
        chain = "greater r5c4 r5c5\ngreater r5c5 r5c6\n"
        reason = "The larger cell is above the other's least candidate, and the smaller is below the other's greatest."
        lemmas = (Example("Inequality bounds", reason, Scene(chain, ("r5c4", "r5c5", "r5c6"))),)
        return Lesson(
            "Inequalities",
            chain,
            lemmas,
            (Scene("greater r2c2 r2c1\ngreater r2c2 r1c2\ngreater r2c3 r2c2\ngiven r2c3 4", ("r2c2",)),),
        )


RULES = (Greater(),)
