"""Cells that start with fewer candidates: odd, even, or a pencilled list."""

from collections.abc import Iterable

from explainer.model.bits import mask_of
from explainer.model.constraints import Source, Table
from explainer.model.law import Law
from explainer.model.lesson import Chart, Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.phrases import either, listed
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.rule import ClueRule
from explainer.model.shapes import GREY, Disc, Label, Polygon, Shape, rectangle

_MARKS = {"odd": "grey circle", "even": "grey square"}


class Parity(ClueRule):
    name = "odd-even"
    keywords = ("odd", "even")

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        return all(grid[cell] % 2 == (clue.kind == "odd") for cell in clue.cells)

    def build(self, model: Model, clue: Statement) -> None:
        allowed = [digit for digit in model.board.digits if digit % 2 == (clue.kind == "odd")]
        first, *more = {cell for each in model.puzzle.of(clue.kind) for cell in each.cells}
        cells = f"the {clue.kind} cells" if more else f"the {clue.kind} cell, {model.board.name(first)}"
        bare = "" if model.fog else f"pencil {listed(allowed)} into {cells}."
        _restrict(model, clue, allowed, _MARKS[clue.kind], f"{clue.kind.capitalize()} cell", clue.kind, bare)

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        for centre in map(puzzle.board.centre, clue.cells):
            odd = clue.kind == "odd"
            yield Disc(centre, 0.38, GREY, "none") if odd else Polygon(rectangle(centre, 0.72, 0.72), GREY, "none")

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        kinds = [kind for kind in _MARKS if any(clue.kind == kind for clue in clues)]
        return [f"**{kind.capitalize()} cells.** A {_MARKS[kind]} holds an {kind} digit." for kind in kinds]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        found = {kind: sorted({c for clue in clues if clue.kind == kind for c in clue.cells}) for kind in _MARKS}
        name = puzzle.board.name
        return [f"{kind.capitalize()}: {', '.join(map(name, cells))}." for kind, cells in found.items() if cells]

    def lesson(self) -> Lesson:
        rows = tuple((kind, listed(d for d in range(1, 10) if d % 2 == (kind == "odd"))) for kind in _MARKS)
        return Lesson(
            "Odd and even cells",
            "odd r4c4\neven r5c5",
            (
                Example(
                    "Few candidates",
                    "An even cell has only four candidates, so three even digits that it sees settle it.",
                    Scene("even r1c1\ngiven r1c4 2\ngiven r1c7 4\ngiven r5c1 8", ("r1c1",)),
                ),
                Example(
                    "The quota of evens",
                    "A house has just four even digits. Once four of its cells are even, the rest are odd.",
                    Scene("even r1c1..r1c4", ("r1c5",)),
                ),
            ),
            (Scene("size 6\nodd r1c1 r1c2\ngiven r1c6 3\ngiven r4c1 5", ("r1c1", "r1c2")),),
            (Chart("The two classes", ("Cell", "Digits"), rows),),
        )


class Candidates(ClueRule):
    name = "candidates"
    keywords = ("candidates",)

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        for digit in clue.digits:
            if digit not in puzzle.board.digits:
                raise clue.error(f"{digit} is not one of this puzzle's digits")

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        return all(grid[cell] in clue.digits for cell in clue.cells)

    def build(self, model: Model, clue: Statement) -> None:
        _restrict(model, clue, clue.digits, "pencil marks", "Pencil marks", either(sorted(set(clue.digits))))

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        text = "".join(map(str, sorted(set(clue.digits))))
        return [Label((x, y + 0.35), text, min(0.24, 1.5 / len(text))) for x, y in map(puzzle.board.centre, clue.cells)]

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return ["**Pencil marks.** A cell with small digits printed in it holds one of them."]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        marks = [f"{either(sorted(set(c.digits)))} in {listed(map(puzzle.board.name, c.cells))}" for c in clues]
        return [f"Pencil marks: {'; '.join(marks)}."]

    def lesson(self) -> Lesson:
        pair = Scene("candidates r1c1 r1c2 12\ncandidates r1c3 123", ("r1c3",))
        return Lesson(
            "Pencil marks",
            "candidates r5c5 135",
            (Example("Ready-made sets", "Two cells of a house with the same two marks use up both digits.", pair),),
            (Scene("candidates r1c1 37\ncandidates r5c1 379\ngiven r1c9 3\ngiven r5c5 3", ("r1c1", "r5c1")),),
        )


def _restrict(
    model: Model, clue: Statement, digits: Iterable[int], mark: str, technique: str, claim: str, bare: str = ""
) -> None:
    allowed = mask_of(digits)
    law = Law(technique, bare=bare or "{result}, as marked.", says=f"{{a}} is marked {claim}", cost=16, alike=True)

    def test(digit: int) -> bool:
        return bool(allowed >> digit & 1)

    for cell in dict.fromkeys(clue.cells):
        name = f"the {mark} in {model.board.name(cell)}"
        model.add(Table(Source((clue.line,), name, mark, law, cost=16), (cell,), test))


RULES = (Parity(), Candidates())
