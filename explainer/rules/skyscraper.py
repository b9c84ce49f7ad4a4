"""Skyscrapers: how many digits are higher than all before them."""

from dataclasses import dataclass, replace
from functools import partial

from explainer.model.bits import highest, lowest, members, union
from explainer.model.board import Board, Cell
from explainer.model.constraints import ALWAYS, Scan, Source, Table
from explainer.model.inference import Masks
from explainer.model.lesson import Chart, Lemma, Lesson, Scene
from explainer.model.model import Model
from explainer.model.phrases import capital, counted
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.telling import Said, Telling
from explainer.position.working import numbers
from explainer.rules.layouts import told
from explainer.rules.outside import OutsideRule, cells_of, view_of


def _scan(source: Source, cells: tuple[Cell, ...], count: int) -> Scan:
    """Remembers the tallest so far, and how many have been seen."""

    def step(memory: tuple[int, int], index: int, digit: int) -> tuple[int, int] | None:
        tallest, seen = memory
        if digit <= tallest:
            return memory
        return (digit, seen + 1) if seen < count else None

    return Scan(source, cells, (0, 0), step, lambda memory: memory[1] == count)


def _counts(masks: Masks) -> int:
    """The mask of how many can be seen along these cells, which hold different digits."""
    reached = {0: 1}  # for the digits used so far
    for mask in masks:
        following: dict[int, int] = {}
        for used, seen in reached.items():
            for digit in members(mask & ~used):
                more = used | 1 << digit
                following[more] = following.get(more, 0) | seen << (1 << digit > used)
        reached = following
    return union(reached.values())


def tallest(digits: tuple[int, ...], count: int, place: int) -> int:
    """The most that a cell can hold, counting places from 0, if `count` are seen. 0 if nothing will do."""
    taller = max(0, count - 1 - place)
    return digits[-1 - taller] if taller < len(digits) else 0


@dataclass(frozen=True)
class Skyline:
    board: Board
    name: str
    cells: tuple[Cell, ...]
    count: int

    def say_height(self, place: int, t: Telling) -> Said:
        taller = counted(self.count - 1 - place, "taller digit")
        reason = f"{self.name} needs {taller} behind {t.name(self.cells[place])}"
        idea = "Each cell adds at most one to the count, and the rest must be taller ones further on."
        return Said("Skyscraper height", t.so(f"{reason}, and {t.facts()}" if t.premises else reason), idea)

    def say(self, t: Telling) -> Said:
        masks = told(t, self.cells)
        reason = f"{t.facts()}. For {self.name}, " if t.premises else f"for {self.name}, "
        if t.impossible:
            seen = _counts(masks)
            return Said("Skyscraper count", t.so(reason + (self._seen(seen) if seen else "a digit would repeat")))
        if self.count == 1 and not t.premises:
            return Said("Skyscraper count", t.so(f"{self.name} sees only the first cell, which is the tallest"))
        ways: dict[str, list[str]] = {}
        for cell, mask in t.conclusions.items():
            place, tried = self.cells.index(cell), {}
            for digit in members(t.known[cell] & ~mask):
                tried[digit] = _counts((*masks[:place], 1 << digit, *masks[place + 1 :]))
            sides = {d: (seen >> self.count > 0, seen % (1 << self.count) > 0) for d, seen in tried.items()}
            for side in dict.fromkeys(sides.values()):
                digits = [digit for digit in tried if sides[digit] == side]
                seen = union(tried[digit] for digit in digits)
                outcome = self._seen(seen) if seen else "a digit would repeat"
                ways.setdefault(outcome, []).append(f"{numbers(digits)} in {t.name(cell)}")
        if len(t.conclusions) > 1 and len(ways) == 1:
            return Said("Skyscraper count", capital(f"{reason}{next(iter(ways))} unless {t.result()}."))
        trials = "; ".join(f"with {', or '.join(where)}, {outcome}" for outcome, where in ways.items())
        return Said("Skyscraper count", capital(f"{reason}{trials}. So {t.result()}."))

    def _seen(self, counts: int) -> str:
        if highest(counts) < self.count:
            return f"at most {highest(counts)} would be seen"
        return (
            f"{f'at least {lowest(counts)}' if lowest(counts) > self.count else numbers(members(counts))} would be seen"
        )


class Skyscraper(OutsideRule):
    name = noun = "skyscraper"
    keywords = ("skyscraper",)
    mark = "▲"

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        digits = [grid[cell] for cell in cells_of(puzzle.board, clue)]
        return sum(all(digit > other for other in digits[:i]) for i, digit in enumerate(digits)) == clue.numbers[0]

    def build(self, model: Model, clue: Statement) -> None:
        board, count, cells = model.board, clue.numbers[0], cells_of(model.board, clue)
        skyline = Skyline(board, f"the {count} {view_of(clue)}", cells, count)
        source = Source((clue.line,), skyline.name, say=skyline.say, shows=ALWAYS, cost=18 if count == 1 else 52)
        scan = model.add(_scan(source, cells, count))
        for place, cell in enumerate(cells[: max(0, count - 1)]):
            lemma = replace(source, say=partial(skyline.say_height, place), cost=18, implied=True, rests_on=(scan,))
            model.add(Table(lemma, (cell,), tallest(board.digits, count, place).__ge__))

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return [
            f"**Skyscrapers.** Digits are heights, and a taller one hides the lower ones behind it. "
            f"{self.marked(puzzle)} says how many are seen from there."
        ]

    def lesson(self) -> Lesson:
        digits = tuple(range(1, 10))
        rows = tuple((str(n), *(str(tallest(digits, n, place)) for place in range(3))) for n in range(2, 10))
        return Lesson(
            "Skyscrapers",
            "skyscraper 4 row 3 from left",
            (
                Lemma(
                    "Height",
                    "The cells near a large clue are low, to leave enough taller digits behind them.",
                    Scene("skyscraper 7 row 1 from left", ("r1c1", "r1c2")),
                ),
                Lemma(
                    "Only one seen",
                    "The first digit hides all the others, so it is the tallest.",
                    Scene("skyscraper 1 row 1 from left", ("r1c1",)),
                ),
            ),
            (Scene("skyscraper 2 row 1 from left\ngiven r1c9 9", ("r1c1",)),),
            (Chart("The most that each cell can hold", ("Clue", "First", "Second", "Third"), rows),),
        )


RULES = (Skyscraper(),)
