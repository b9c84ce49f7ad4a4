"""Lines that sum to their circles: arrows, pill arrows and double arrows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from math import dist

from explainer.model.board import Cell
from explainer.model.constraints import Scan, Source, Sum, all_lit, any_lit, equation
from explainer.model.law import Law, Reading
from explainer.model.lesson import Chart, Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.rule import ClueRule
from explainer.model.shapes import PAPER, Disc, Shape, Stroke, between
from explainer.rules.shared.outlines import refuse_repeats

_COLOUR = "#8a8a8a"
_RADIUS = 0.4
_LONGEST_PILL = 4
_LONGEST_START = 12  # of a partly lit line
_TWO_CELLS = "on each two-cell arrow, neither cell can be {top}, and the circle is {least}"
_DARK_CIRCLE = Law(
    "Arrow with a dark circle",
    "{clue} must fit in its circle, wherever that lies in the dark",
    idea="A lit stretch of an arrow, with the dark cells that it runs into, adds up to no more than one digit, "
    "unless one of those cells is the circle.",
    cost=45,
)


def _shaft(clue: Statement) -> tuple[Cell, ...]:
    """The cells of the line. One that closes a loop counts once."""
    line = clue.groups[1]
    return line[:-1] if len(line) > 2 and line[0] == line[-1] else line


def _balance(source: Source, line: Sequence[Cell], bulb: Sequence[Cell]) -> Sum:
    """The line equals the bulb, read as one number."""
    weights = Counter(line)
    weights.subtract({cell: 10**place for place, cell in reversed(list(enumerate(reversed(bulb))))})
    cells = tuple(cell for cell in weights if weights[cell])
    return Sum(source, cells, tuple(weights[cell] for cell in cells), 0, 0)


def _add_stretches(model: Model, clue: Statement) -> None:
    """What a lit stretch of a line gives while its circle is dark, in a puzzle with no pills.

    It shows a step into the dark at each end but the tip. The circle may be either of those cells, or lie beyond.
    """
    path, most = (*clue.cells, *_shaft(clue)), model.board.digits[-1]
    for start, stop in combinations(range(1, min(len(path), _LONGEST_START) + 1), 2):
        lit, ends = path[start:stop], (path[start - 1], *path[stop : stop + 1])
        if len({*lit, *ends}) == len(lit) + len(ends):
            name = f"the arrow through {model.board.name(lit[0])}"
            readings = (Reading(_DARK_CIRCLE),)
            source = Source((clue.line,), name, shows=all_lit(*lit), hides=any_lit(*ends), cost=45, readings=readings)
            model.add(_stretch(source, lit, ends, most))


def _stretch(source: Source, lit: Sequence[Cell], ends: Sequence[Cell], most: int) -> Scan:
    """Remembers the sum of the lit cells, then each end."""

    def step(memory: tuple[int, ...], index: int, digit: int) -> tuple[int, ...] | None:
        if index >= len(lit):
            return (*memory, digit)
        return (memory[0] + digit,) if memory[0] + digit <= most else None

    def accept(memory: tuple[int, ...]) -> bool:
        line, *dark = memory
        circled = line == dark[0] if len(dark) == 1 else line + min(dark) <= max(dark)
        return circled or sum(memory) <= most

    return Scan(source, (*lit, *ends), (0,), step, accept)


class Arrow(ClueRule):
    name = "arrow"
    keywords = ("arrow",)

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        refuse_repeats(puzzle.board, clue, clue.cells, "bulb")
        if len(clue.cells) > _LONGEST_PILL:
            raise clue.error(f"a bulb has at most {_LONGEST_PILL} cells", clue.cells[_LONGEST_PILL])

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        return int("".join(str(grid[cell]) for cell in clue.cells)) == sum(grid[cell] for cell in _shaft(clue))

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        arrows = Counter(clue.cells for clue in clues)
        for clue in clues:
            self._build(model, clue, arrows[clue.cells] > 1)
            if model.fog and all(len(bulb) == 1 for bulb in arrows):
                _add_stretches(model, clue)

    def _build(self, model: Model, clue: Statement, shares_bulb: bool) -> None:
        bulb, line, board = clue.cells, _shaft(clue), model.board
        noun = "Arrow" if len(bulb) == 1 else "Pill arrow"
        start = f"the {noun.lower()} from {board.name(bulb[0])}"
        tips = [_shaft(other)[-1] for other in model.puzzle.of(clue.kind) if other.cells == bulb]
        way = f" through {board.name(line[0])}" if tips.count(line[-1]) > 1 else f" to {board.name(line[-1])}"
        name = start + way * shares_bulb
        whole = all_lit(*bulb, *line)
        law = Law(noun, bare=_TWO_CELLS, sides=("the arrow", "the circle" if len(bulb) == 1 else "the pill"))
        among = f"the {noun.lower()}s", f"from {board.name(bulb[0])}" + way * shares_bulb
        if (total := _balance(Source((clue.line,), name, "arrow", law, whole, among=among), line, bulb)).vars:
            model.add(total)
        lengths = range(1, min(len(line), _LONGEST_START) + 1) if model.fog else range(0)
        for length in lengths:
            seen = f"{start} through {board.name(line[0])}" if shares_bulb else start
            law = Law(noun, idea="An arrow that goes on in the dark can only grow.")
            hides = whole if length == lengths[-1] else any_lit(line[length - 1])
            source = Source((clue.line,), seen, law=law, shows=all_lit(*bulb, *line[: length - 1]), hides=hides)
            if (part := _balance(source, line[:length], bulb)).vars:
                model.add(replace(part, low=None))

    def draw_all(self, model: Model, clues: list[Statement], known: Sequence[int]) -> Iterable[Shape]:
        centre = model.board.centre
        for clue in clues:
            line = [centre(cell) for cell in clue.groups[1]]
            points = [min(map(centre, reversed(clue.cells)), key=lambda point: dist(point, line[0])), *line]
            if length := dist(points[-2], points[-1]):
                points[-1] = between(points[-1], points[-2], -0.15 / length)
            yield Stroke(tuple(points), _COLOUR, 0.05, arrowhead=bool(length))
        for bulb in dict.fromkeys(clue.cells for clue in clues):
            if len(bulb) == 1:
                yield Disc(centre(bulb[0]), _RADIUS, edge=_COLOUR)
            else:
                yield Stroke(tuple(map(centre, bulb)), _COLOUR, 2 * _RADIUS)
                yield Stroke(tuple(map(centre, bulb)), PAPER, 2 * _RADIUS - 0.08)

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        pills = " A pill of several cells is read as one number." if any(len(c.cells) > 1 for c in clues) else ""
        for cells in dict.fromkeys(clue.cells for clue in clues if list(clue.cells) != sorted(clue.cells)):
            pills += f" The pill {' '.join(map(puzzle.board.name, cells))} is read in that order."
        return [
            "**Arrows.** The digits along an arrow sum to the digit in its circle. "
            f"They may repeat where other rules allow it.{pills}"
        ]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        name = puzzle.board.name
        return [
            f"{'Arrow' if len(clue.cells) == 1 else 'Pill arrow'}: "
            f"{' '.join(map(name, clue.cells))} = {' + '.join(map(name, _shaft(clue)))}"
            for clue in clues
        ]

    def lesson(self) -> Lesson:
        rows = tuple((str(n), str(sum(range(n + 1))), str(9 - sum(range(n)))) for n in (1, 2, 3))
        return Lesson(
            "Arrows",
            "arrow r2c2 -> r2c3 r3c4 r4c4\narrow r7c2 r7c3 -> r7c4..r7c7",
            (
                Example(
                    "Least sum",
                    "Cells of an arrow that see each other differ, so three of them make at least 1 + 2 + 3.",
                    Scene("arrow r1c1 -> r1c2..r1c4", ("r1c1", "r1c2")),
                ),
                Example(
                    "Repeats",
                    "Cells that do not see each other may hold the same digit.",
                    Scene("arrow r3c2 -> r3c3 r4c4\ngiven r3c2 2", ("r3c3", "r4c4")),
                ),
                Example(
                    "Pills",
                    "A short line cannot make much, which caps the tens digit.",
                    Scene("arrow r1c1 r1c2 -> r1c3 r1c4", ("r1c1",)),
                ),
            ),
            (Scene("arrow r5c2 -> r5c3 r5c4\ngiven r5c3 6\ngiven r5c7 1\ngiven r5c9 8", ("r5c2", "r5c4")),),
            (Chart("Cells that see each other", ("Cells", "Least sum", "Each at most"), rows),),
        )


class DoubleArrow(ClueRule):
    name = "doublearrow"
    keywords = ("doublearrow",)

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        if len(clue.cells) < 3:
            raise clue.error("a double arrow needs a cell between its two ends")

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        first, *inner, last = (grid[cell] for cell in clue.cells)
        return first + last == sum(inner)

    def build(self, model: Model, clue: Statement) -> None:
        board, (first, *inner, last) = model.board, clue.cells
        name, whole = f"the double arrow {board.name(first)}–{board.name(last)}", all_lit(*clue.cells)
        source = Source((clue.line,), name, "double arrow", Law("Double arrow", sides=("the line", "the ends")), whole)
        if (total := equation(source, inner, (first, last))).vars:
            model.add(total)
        for end, line in ((first, inner), (last, inner[::-1])) if model.fog else ():
            seen, most = f"the double arrow from {board.name(end)}", board.digits[-1]
            law = Law("Double arrow", idea=f"The far end of a double arrow is at most {most}.")
            for length in range(2, min(len(line), _LONGEST_START) + 1):
                source = Source((clue.line,), seen, law=law, shows=all_lit(end, *line[:length]), hides=whole)
                model.add(replace(equation(source, line[:length], (end,), most), low=None))

    def draw_all(self, model: Model, clues: list[Statement], known: Sequence[int]) -> Iterable[Shape]:
        for clue in clues:
            yield Stroke(tuple(map(model.board.centre, clue.cells)), "#b0703c", 0.07)
        for end in dict.fromkeys(clue.cells[i] for clue in clues for i in (0, -1)):
            yield Disc(model.board.centre(end), _RADIUS, edge="#b0703c")

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return ["**Double arrows.** The digits on a line between two circles sum to the two circled digits together."]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        lines = [[puzzle.board.name(cell) for cell in clue.cells] for clue in clues]
        return [f"Double arrow: {first} + {last} = {' + '.join(inner)}" for first, *inner, last in lines]

    def lesson(self) -> Lesson:
        return Lesson(
            "Double arrows",
            "doublearrow r2c2..r2c5",
            (
                Example(
                    "Least sum",
                    "A long line makes a lot, so both circles are high.",
                    Scene("doublearrow r1c1..r1c7", ("r1c1", "r1c7")),
                ),
                Example(
                    "Greatest sum",
                    "A line of one cell makes at most 9, so the circles are low.",
                    Scene("doublearrow r1c1..r1c3", ("r1c1", "r1c2")),
                ),
            ),
            (Scene("doublearrow r1c1..r1c4\ngiven r1c1 1\ngiven r1c4 4", ("r1c2",)),),
        )


RULES = (Arrow(), DoubleArrow())
