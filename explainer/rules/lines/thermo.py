"""Thermometers, whose digits rise from the bulb, and slow ones, whose digits never fall."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise

from explainer.model.bits import highest, lowest, single
from explainer.model.board import Board
from explainer.model.constraints import Distinct, Scan, Source, Table, all_lit
from explainer.model.law import Law, Masks, Reading
from explainer.model.lesson import Chart, Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.phrases import capital, dashed, listed, spelled
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.shapes import GREY, Disc, Shape
from explainer.rules.shared.lines import LineRule, apart_in_fog, relate, stroke

_ROOM = "Count up from a thermometer's bulb for each cell's least digit, and down from its tip for the greatest."
_FORCED = "A slow thermometer must rise wherever two neighbours on it share a house, and may stay level elsewhere."

Level = frozenset[int]
"""The places on a line from which it may stay level to the next cell."""


def rising(rise: int, masks: Masks, level: Level = frozenset()) -> Masks | None:
    """Each cell's least candidate pushes up the next, and its greatest pushes down the one before."""
    kept = list(masks)
    for index in range(1, len(kept)):
        kept[index] &= -1 << max(0, lowest(kept[index - 1]) + rise * (index - 1 not in level))
    for index in reversed(range(len(kept) - 1)):
        kept[index] &= (1 << max(0, highest(kept[index + 1]) + 1 - rise * (index not in level))) - 1
    return tuple(kept) if all(kept) else None


def _limits(level: Level, anything: int, masks: Masks, lost: Masks) -> str:
    """The least and the greatest that the line can read, as far as the result needs them."""
    kept = rising(1, masks, level) or masks
    if all(map(single, kept)):
        return f"{{clue}} must read {dashed(map(lowest, kept))}"
    ends = {
        f"at least {dashed(map(lowest, kept))}": any(gone & (mask & -mask) - 1 for gone, mask in zip(lost, kept)),
        f"at most {dashed(map(highest, kept))}": any(gone >> highest(mask) for gone, mask in zip(lost, kept)),
    }
    free = rising(1, (anything,) * len(masks), level) or masks
    always = [end for end, pick in zip(ends, (lowest, highest)) if [*map(pick, free)] == [*map(pick, kept)]]
    if all(ends.values()) and len(always) == 1:  # that end owes nothing to the premises
        return f"{{clue}} reads {next(end for end in ends if end not in always)} (and by its length, {always[0]})"
    return f"{{clue}} reads {listed(end for end, needed in ends.items() if needed)}"


@cache
def _working(level: Level, anything: int) -> Callable[[Masks, Masks], str]:
    """The same object for all lines, so that their laws compare equal."""
    return partial(_limits, level, anything)


def _by_its_length(length: int, anything: int) -> str:
    """What holds of every thermometer of so many cells."""
    if not (kept := rising(1, (anything,) * length)) or all(map(single, kept)):
        return ""
    least, most = (dashed(map(end, kept)) for end in (lowest, highest))
    return f"a thermometer of {spelled(length)} cells reads at least {least} and at most {most}."


class Thermo(LineRule):
    name = "thermo"
    keywords = ("thermo",)
    strict = True

    def noun(self, clue: Statement) -> str:
        return "thermometer" if self.strict else "slow thermometer"

    def heading(self, clue: Statement) -> str:
        return f"{super().heading(clue)}, bulb first"

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        digits = [grid[cell] for cell in clue.cells]
        return digits == sorted(set(digits) if self.strict else digits)

    def build(self, model: Model, clue: Statement) -> None:
        cells, rises = clue.cells, operator.lt if self.strict else operator.le
        title, moves = capital(f"{self.noun(clue)} bounds"), "rises" if self.strict else "does not fall"
        is_plain = self.strict and model.board.contents.one_digit and len(set(cells)) == len(cells)
        bare = _by_its_length(len(cells), model.board.anything) * is_plain
        step = Law(title, f"the {self.noun(clue)} {moves} from {{a}} to {{b}}")
        step = replace(step, bare=bare, alike=True) if bare and len(cells) == 2 else step
        name, among = self.called(model.puzzle, clue), self.among(model.puzzle, clue)
        source = Source((clue.line,), name, "thermometer", step, all_lit(*cells), among=among)
        if len(set(cells)) < len(cells) or len(cells) == 2:
            for a, b in pairwise(cells):
                relate(model, source, a, b, rises)
        else:
            level = frozenset(i for i, pair in enumerate(pairwise(cells)) if self._may_repeat(model.board, pair))
            says = f"{{clue}} {'never falls' if level else 'rises at each step'}"
            law = Law(title, says, idea=_ROOM if self.strict else _FORCED, ordered=True, cost=20)
            law = replace(law, working=_working(level, model.board.anything), level=level, bare=bare, alike=bool(bare))
            whole = replace(source, law=law, cost=22, readings=(Reading(law, partial(rising, 1, level=level)),))
            model.add(Scan(whole, cells, 0, lambda last, i, d: d if last + (i - 1 not in level) <= d else None, bool))
        if self.strict:
            model.add(Distinct(source, tuple(dict.fromkeys(cells))))
        if model.fog:
            self._partly_lit(model, clue, replace(source, hides=source.shows))

    def _may_repeat(self, board: Board, pair: tuple[int, int]) -> bool:
        is_housed = board.contents.one_digit and any(set(pair) <= set(house.cells) for house in board.houses)
        return not self.strict and not is_housed

    def _partly_lit(self, model: Model, clue: Statement, source: Source) -> None:
        """A step's direction shows once the line is lit from it back to the bulb, or on to the tip."""
        cells = clue.cells
        for index, step in enumerate(pairwise(cells)):
            for lit in (cells[: index + 1], cells[index + 1 :]):
                model.add(
                    Table(replace(source, shows=all_lit(*lit)), step, operator.lt if self.strict else operator.le)
                )
        if self.strict:
            apart_in_fog(model, source, cells)

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        bulb = puzzle.board.centre(clue.cells[0])
        shapes: list[Shape] = [stroke(puzzle.board, clue, GREY, 0.3), Disc(bulb, 0.4, GREY, "none")]
        return shapes if self.strict else [*shapes, stroke(puzzle.board, clue, "#ffffff", 0.06, (0.12, 0.14))]

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return ["**Thermometers.** Digits rise strictly along a thermometer, from its bulb to its tip."]

    def lesson(self) -> Lesson:
        rows = tuple((str(n), f"1 to {10 - n}", f"{n} to 9", str(10 - n)) for n in range(2, 10))
        chart = Chart("Room on a thermometer", ("Cells", "Bulb", "Tip", "Candidates in each cell"), rows)
        lemmas = (
            Example(
                "Thermometer bounds",
                "Each cell must leave a smaller digit for every cell before it, and a larger for every cell after.",
                Scene("thermo r5c2..r5c8", ("r5c2", "r5c5", "r5c8")),
            ),
            Example(
                "A bound passes along",
                "A cell's least candidate pushes up those after it. Its greatest pushes down those before it.",
                Scene("thermo r5c3..r5c7\ngiven r5c5 3", ("r5c3", "r5c4")),
            ),
        )
        exercises = (Scene("thermo r1c1..r1c4\ngiven r1c1 5\ngiven r1c9 7", ("r1c2", "r1c3", "r1c4")),)
        return Lesson("Thermometers", "thermo r5c3..r5c7", lemmas, exercises, (chart,))


class SlowThermo(Thermo):
    name = "slowthermo"
    keywords = ("slowthermo",)
    strict = False

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return ["**Slow thermometers.** Along a thermometer with a dashed core, digits never fall from bulb to tip."]

    def lesson(self) -> Lesson:
        lemmas = (
            Example(
                "Never falling",
                "A cell is at least as large as those before it. It may equal one that it does not see.",
                Scene("slowthermo r3c3 r4c4 r4c5\ngiven r3c3 7", ("r4c4", "r4c5")),
            ),
            Example(
                "Rising within a house",
                "Cells that see each other cannot be equal, so between them the line does rise.",
                Scene("slowthermo r5c3..r5c7", ("r5c3", "r5c7")),
            ),
        )
        exercises = (Scene("slowthermo r3c2 r3c3 r4c4\ngiven r4c4 2", ("r3c2", "r3c3")),)
        return Lesson("Slow thermometers", "slowthermo r3c2 r3c3 r4c4 r4c5", lemmas, exercises)


RULES = (Thermo(), SlowThermo())
