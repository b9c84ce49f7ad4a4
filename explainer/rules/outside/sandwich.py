"""Sandwiches: the sum of the digits between a house's lowest and highest, its crusts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations

from explainer.arguments.subject import Measure
from explainer.model.argument import Among
from explainer.model.bits import mask_of
from explainer.model.board import Board, Cell
from explainer.model.constraints import ALWAYS, Scan, Source
from explainer.model.law import Law, Masks
from explainer.model.lesson import Chart, Example, Lesson, Scene
from explainer.model.memo import Memo
from explainer.model.model import Model
from explainer.model.phrases import either, spelled
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.rules.outside.layouts import FEW, Layout, LayoutFilter, add_laid_out, add_technique, filled, lengths
from explainer.rules.shared.outside import OutsideRule, cells_of, house_of

_LAW = Law(
    "Sandwich filling",
    "the digits between the crusts of {clue} make its total",
    at="in",
    way="the filling {1}, between {0:cells}|the crusts in {0:cells}",
)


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


@cache
def _placing(crusts: int, gaps: tuple[int, ...]) -> Callable[[Masks, Masks], str]:
    def working(masks: Masks, _: Masks) -> str:
        """Where the crusts can go, if that is in few ways."""
        ways = [
            f"{{cells[{i}]}} and {{cells[{j}]}}"
            for i, j in combinations([i for i, mask in enumerate(masks) if mask & crusts], 2)
            if j - i - 1 in gaps and not crusts & ~(masks[i] | masks[j])
            if all(mask & ~crusts for k, mask in enumerate(masks) if k not in (i, j))
        ]
        return f"the crusts can only be {', or '.join(ways)}" * (0 < len(ways) <= FEW)

    return working


@dataclass(frozen=True)
class Crusts:
    """Where one sandwich's crusts can go, in a house that holds every digit."""

    board: Board
    cells: tuple[Cell, ...]
    total: int

    @cached_property
    def lengths(self) -> list[int]:
        return lengths(self.board.digits[1:-1], self.total)

    @cached_property
    def crusts(self) -> int:
        return mask_of((self.board.digits[0], self.board.digits[-1]))

    @property
    def spacing(self) -> Law:
        low, high = self.board.digits[0], self.board.digits[-1]
        cells = f"{either(map(spelled, self.lengths))} cell{'s' * (self.lengths != [1])}"
        says = f"{{clue}} needs {cells} between its {low} and {high}" if self.lengths else "no digits make {clue}"
        return Law("Sandwich crusts", says, at="in", cost=24, working=_placing(self.crusts, tuple(self.lengths)))

    def spaced(self, masks: Masks) -> list[Layout]:
        """The filling takes so many cells, and the crusts are that far apart."""
        filling, found = [mask & ~self.crusts for mask in masks], []
        for anchor, i, j, first, second in self._places[tuple([mask & self.crusts for mask in masks])]:
            kept = filling[:]
            kept[i], kept[j] = first, second
            if all(kept):
                found.append(Layout(anchor, tuple(kept), range(i + 1, j), self.total))
        return found

    def filled(self, masks: Masks) -> list[Layout]:
        """And the cells between them can make the total."""
        return self._filled[masks]

    @cached_property
    def _filled(self) -> Memo[Masks, list[Layout]]:
        """Several filters ask for the same ones in turn."""
        return Memo(lambda masks: [layout for each in self.spaced(masks) if (layout := filled(*each))], 512)

    @cached_property
    def _places(self) -> Memo[Masks, list[tuple[Among, int, int, int, int]]]:
        return Memo(self._crusts_at, 2048)

    def _crusts_at(self, masks: Masks) -> list[tuple[Among, int, int, int, int]]:
        """Given the crusts that each cell can be: each two places for them, with those that each can then be."""
        crusts, found = self.crusts, []
        for i, j in combinations([i for i, mask in enumerate(masks) if mask], 2):
            if j - i - 1 in self.lengths:
                ends = [a for a in (crusts & -crusts, crusts & crusts - 1) if masks[i] & a and masks[j] & ~a]
                anchor = Among((self.cells[i], self.cells[j]), crusts)
                found += [(anchor, i, j, sum(ends), sum(crusts ^ a for a in ends))] if ends else []
        return found


class Sandwich(OutsideRule):
    name = noun = "sandwich"
    keywords = ("sandwich",)
    mark = "S"
    measures = "sum between the crusts"

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        digits = [grid[cell] for cell in cells_of(puzzle.board, clue)]
        start, end = sorted((digits.index(min(digits)), digits.index(max(digits))))
        return sum(digits[start + 1 : end]) == clue.numbers[0]

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        board, spaced, few, many = model.board, [], [], []
        for clue in clues:
            total, cells = clue.numbers[0], cells_of(board, clue)
            name = f"the {total} sandwich in {house_of(clue)}"
            if len(board.digits) > board.size:
                model.add(_unknown_crusts(Source((clue.line,), name, "sandwich", _LAW, ALWAYS), cells, total))
                continue
            crusts = Crusts(board, cells, total)
            source = Source((clue.line,), name, law=_LAW, shows=ALWAYS, cost=80)
            scan = _known_crusts(source, cells, (board.digits[0], board.digits[-1]), total)
            measure = Measure(total, tuple(crusts.lengths), crusts.crusts)
            whole = add_laid_out(model, scan, measure, crusts.filled, crusts.spaced)
            spaced.append(LayoutFilter(whole, measure, crusts.spaced, 24, lemma=crusts.spacing))
            few.append(LayoutFilter(whole, measure, crusts.filled, 30, FEW))
            many.append(LayoutFilter(whole, measure, crusts.filled, 52))
        add_technique(model, "Sandwich layouts", many)
        add_technique(model, "Sandwich crusts", spaced)
        add_technique(model, "Sandwich filling", few)

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        digits = puzzle.board.digits
        crusts = f"the {digits[0]} and the {digits[-1]}"
        if len(digits) > puzzle.board.size:
            crusts = "the lowest and the highest digit"
        return [
            f"**Sandwiches.** {self.marked(puzzle)} is the sum of the digits between {crusts} of its row or column. "
            "Those two are the crusts."
        ]

    def lesson(self) -> Lesson:
        sums: dict[str, list[int]] = {}
        for total in range(36):
            if sizes := lengths(range(2, 9), total):
                sums.setdefault(either(sizes), []).append(total)
        rows = tuple((", ".join(map(str, totals)), sizes) for sizes, totals in sums.items())
        return Lesson(
            "Sandwiches",
            "sandwich 12 row 3\nsandwich 0 column 5",
            (
                Example(
                    "Crusts",
                    "The sum says how many cells the filling takes. A long filling keeps the crusts out of the middle.",
                    Scene("sandwich 33 row 1", ("r1c5",)),
                ),
                Example(
                    "Filling",
                    "Once the crusts are placed, the cells between them are a cage without a 1 or a 9.",
                    Scene("sandwich 7 row 1\ngiven r1c1 1\ngiven r1c4 9", ("r1c2",)),
                ),
            ),
            (
                Scene("sandwich 35 row 1\ngiven r5c1 1", ("r1c1", "r1c9")),
                Scene("sandwich 4 row 2\ngiven r2c1 9", ("r2c2", "r2c3")),
            ),
            (Chart("How long a filling is", ("Sums", "Cells"), rows),),
        )


RULES = (Sandwich(),)
