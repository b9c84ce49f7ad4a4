"""Cells with a total: killer cages, plain sums and little killers."""

from collections.abc import Iterable
from dataclasses import replace

from explainer.model.bits import mask_of, members
from explainer.model.board import Board, Cell
from explainer.model.constraints import ALWAYS, Scan, Source, all_lit, equation
from explainer.model.law import Law, Reading
from explainer.model.lesson import Chart, Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.phrases import combination, spelled
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.rule import ClueRule
from explainer.model.shapes import INK, Label, Outline, Shape, Stroke, between
from explainer.propagate.subsets import digit_sets
from explainer.rules.shared.outlines import keep_apart, lit_parts, refuse_repeats

_REMAINDER = Law(
    "Cage remainder", "what {clue} still lacks must be made in the dark, by digits that it has not used", cost=45
)


def _add_total(model: Model, clue: Statement, name: str, noun: str, among: str) -> None:
    """The total stands in the first cell. While the outline may go on in the dark, it is only an upper bound."""
    total, first = clue.numbers[0], min(clue.cells)
    source = Source((clue.line,), name, clue.kind, Law(noun, at="in"), among=(among, model.board.name(first)))
    model.add(equation(source, clue.cells, total=total))
    for part in lit_parts(model.board, sorted(set(clue.cells))) if model.fog else ():
        if first in part.cells and len(part.cells) * model.board.digits[-1] > total:
            law = Law(noun, at="in", idea="A cage that goes on in the dark can only grow.")
            source = Source((clue.line,), name, law=law, shows=part.shows + all_lit(first), hides=part.hides)
            model.add(replace(equation(source, part.cells, total=total), low=None))


def _add_remainders(model: Model, clue: Statement, name: str) -> None:
    """What a partly lit cage still lacks must be made by digits that it has not used."""
    total, first, digits = clue.numbers[0], min(clue.cells), mask_of(model.board.digits)

    def can_finish(used: int) -> bool:
        sums = 1
        for digit in members(digits & ~used):
            sums |= sums << digit
        rest = total - sum(members(used))
        return rest >= 0 and bool(sums >> rest & 1)

    for part in lit_parts(model.board, clue.cells):
        if first in part.cells:
            shows, readings = part.shows + all_lit(first), (Reading(_REMAINDER),)
            source = Source((clue.line,), name, shows=shows, hides=part.hides, cost=45, readings=readings)
            model.add(Scan(source, part.cells, 0, _use, can_finish))


def _use(used: int, index: int, digit: int) -> int | None:
    return None if used >> digit & 1 else used | 1 << digit


def _listed(board: Board, cells: Iterable[Cell]) -> str:
    return " ".join(map(board.name, cells))


class Cage(ClueRule):
    name = "cage"
    keywords = ("cage",)
    measures = "total"

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        refuse_repeats(puzzle.board, clue, clue.cells, "cage")

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        digits = [grid[cell] for cell in clue.cells]
        return len(set(digits)) == len(digits) and all(sum(digits) == total for total in clue.numbers)

    def build(self, model: Model, clue: Statement) -> None:
        total = f"{clue.numbers[0]} " if clue.numbers else ""
        name = f"the {total}cage at {model.board.name(min(clue.cells))}"
        if keep_apart(model, clue, name, "cage") and clue.numbers:
            _add_total(model, clue, name, "Cage", "the cages at")
            if model.fog:
                _add_remainders(model, clue, name)

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        yield Outline(tuple(sorted(clue.cells)), "".join(map(str, clue.numbers)))

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        totals = [bool(clue.numbers) for clue in clues]
        total = ", and sum to the number in its corner" + ("" if all(totals) else ", if it has one")
        count = len(puzzle.board.digits)
        is_full = puzzle.board.contents.one_digit and any(len(clue.cells) == count for clue in clues)
        full = f" So a cage of {spelled(count)} cells holds every digit." * is_full
        return [f"**Killer cages.** Digits in a cage do not repeat{total if any(totals) else ''}.{full}"]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return [
            f"Cage {f'of {c.numbers[0]}' if c.numbers else 'with no total'}: {_listed(puzzle.board, sorted(c.cells))}"
            for c in clues
        ]

    def lesson(self) -> Lesson:
        rows = tuple(
            (str(size), str(total), combination(sets[0]))
            for size in range(2, 6)
            for total in range(46)
            if len(sets := digit_sets([mask_of(range(1, 10))] * size, total)) == 1
        )
        return Lesson(
            "Killer cages",
            "cage 15 r1c1 r1c2 r2c1\ncage 7 r4c4..r4c6",
            (
                Example(
                    "Combinations",
                    "A total near the least or the greatest can be made in only one or two ways.",
                    Scene("cage 7 r1c1..r1c3", ("r1c1",)),
                ),
                Example(
                    "Least and greatest sums",
                    "The other cells differ, so they make only so much. That bounds the one that is left.",
                    Scene("cage 20 r1c1..r1c3", ("r1c1",)),
                ),
                Example(
                    "Last cell",
                    "Take the placed digits from the total.",
                    Scene("cage 15 r1c1..r1c3\ngiven r1c1 4\ngiven r1c2 5", ("r1c3",)),
                ),
            ),
            (
                Scene("cage 12 r1c1 r1c2\ngiven r1c5 3\ngiven r1c8 5\ngiven r6c1 8", ("r1c1", "r1c2")),
                Scene("cage 16 r1c1 r1c2\ncage 17 r4c1 r5c1\ngiven r4c9 8", ("r1c1", "r1c2")),
            ),
            (Chart("Totals with one combination", ("Cells", "Total", "Digits"), rows),),
        )


class PlainSum(ClueRule):
    name = "sum"
    keywords = ("sum",)
    measures = "total"

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        return sum(grid[cell] for cell in clue.cells) == clue.numbers[0]

    def build(self, model: Model, clue: Statement) -> None:
        _add_total(
            model, clue, f"the {clue.numbers[0]} sum at {model.board.name(min(clue.cells))}", "Sum", "the sums at"
        )

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        yield Outline(tuple(sorted(set(clue.cells))), f"Σ{clue.numbers[0]}", "#1f5fa8")

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return ["**Sums.** Cells marked Σ add up to that number. They may repeat a digit where other rules allow it."]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return [f"Sum of {clue.numbers[0]}: {_listed(puzzle.board, sorted(clue.cells))}" for clue in clues]

    def lesson(self) -> Lesson:
        return Lesson(
            "Sums",
            "sum 12 r3c3 r3c4 r4c4",
            (
                Example(
                    "Repeats",
                    "Only cells that see each other must differ, so a sum can be lower than a cage of its size.",
                    Scene("sum 4 r3c3 r3c4 r4c4", ("r3c3", "r3c4", "r4c4")),
                ),
            ),
            (Scene("sum 34 r3c3 r3c4 r4c4 r4c5", ("r3c4",)),),
        )


class LittleKiller(PlainSum):
    name = "littlekiller"
    keywords = ("littlekiller",)

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        board, (down, across) = puzzle.board, _direction(puzzle.board, clue)
        row, column = board.place(clue.cells[0])
        for index, cell in enumerate(clue.cells):
            if board.place(cell) != (row + index * down, column + index * across):
                raise clue.error("a little killer runs along one diagonal; for other cells, use sum", cell)
        if board.reach(clue.cells[0], ((-down, -across),)):
            raise clue.error("a little killer starts at the edge of the grid, by its clue", clue.cells[0])

    def build(self, model: Model, clue: Statement) -> None:
        name = f"the {clue.numbers[0]} diagonal from {model.board.name(clue.cells[0])}"
        among = "the diagonals from", model.board.name(clue.cells[0])
        source = Source((clue.line,), name, "diagonal", Law("Little killer"), ALWAYS, among=among)
        model.add(equation(source, clue.cells, total=clue.numbers[0]))

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        (down, across), (x, y) = _direction(puzzle.board, clue), puzzle.board.centre(clue.cells[0])
        outside = (x - across, y - down)
        yield Label(between(outside, (x, y), -0.08), str(clue.numbers[0]), 0.4)
        points = (between(outside, (x, y), 0.18), between(outside, (x, y), 0.42))
        yield Stroke(points, INK, 0.035, arrowhead=True, over=True)

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return [
            "**Little killers.** A number outside the grid is the sum of the diagonal that its arrow points along. "
            "Digits there may repeat where other rules allow it."
        ]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        ends = [" to ".join(map(puzzle.board.name, dict.fromkeys((c.cells[0], c.cells[-1])))) for c in clues]
        return [f"Diagonal of {clue.numbers[0]}: {run}" for clue, run in zip(clues, ends)]

    def lesson(self) -> Lesson:
        return Lesson(
            "Little killers",
            "littlekiller 20 r1c4..r4c1",
            (
                Example(
                    "Least sum, box by box",
                    "Cells of the diagonal differ within a box. Add up the least of each box, and see what is to "
                    "spare.",
                    Scene("littlekiller 12 r1c6..r6c1", ("r1c6", "r4c3")),
                ),
                Example("Greatest sum", "The same holds from above.", Scene("littlekiller 17 r1c2 r2c1", ("r1c2",))),
            ),
            (Scene("littlekiller 35 r1c4..r4c1", ("r2c3", "r1c4")),),
        )


def _direction(board: Board, clue: Statement) -> tuple[int, int]:
    """A diagonal's step in rows and columns. One of a single cell cuts across the nearest corner."""
    row, column = board.place(clue.cells[0])
    if len(clue.cells) > 1:
        next_row, next_column = board.place(clue.cells[1])
        return 1 if next_row > row else -1, 1 if next_column > column else -1
    down, across = (1 if 2 * place < board.size else -1 for place in (row, column))
    return (down, -across) if row in (0, board.size - 1) else (-down, across)


RULES = (Cage(), PlainSum(), LittleKiller())
