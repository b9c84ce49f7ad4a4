"""X-sums: the first X digits have this sum, where X is the first of them."""

from dataclasses import dataclass, replace

from explainer.arguments.subject import Measure
from explainer.model.argument import Among
from explainer.model.bits import members
from explainer.model.board import Board, Cell
from explainer.model.constraints import ALWAYS, Scan, Source, Table
from explainer.model.law import Law, Masks
from explainer.model.lesson import Chart, Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.phrases import listed
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.rules.outside.layouts import FEW, Layout, LayoutFilter, add_laid_out, add_technique, filled, lengths
from explainer.rules.shared.outside import OutsideRule, cells_of, view_of

_LAW = Law("X-sum", "the first X digits of {clue} make its total", at="in", way="{0} followed by {1}|{0} alone")


def _scan(source: Source, cells: tuple[Cell, ...], total: int) -> Scan:
    """Remembers how many cells are still to come, and what they must make."""

    def step(memory: tuple[int, int], index: int, digit: int) -> tuple[int, int] | None:
        count, rest = (digit, total) if index == 0 else memory
        if count == 0:
            return memory
        return (count - 1, rest - digit) if rest >= digit and (count > 1 or rest == digit) else None

    return Scan(source, cells, (0, 0), step, lambda memory: memory == (0, 0))


def span(digits: tuple[int, ...], x: int) -> tuple[int, int]:
    """The least and the greatest sum of X digits that start with X."""
    others = [digit for digit in digits if digit != x]
    return x + sum(others[: x - 1]), x + sum(others[::-1][: x - 1])


@dataclass(frozen=True)
class Run:
    """The cells that one X-sum can take."""

    board: Board
    name: str
    cells: tuple[Cell, ...]
    total: int

    def can_start(self, x: int) -> bool:
        return x <= len(self.cells) and x - 1 in lengths([d for d in self.board.digits if d != x], self.total - x)

    @property
    def start(self) -> Law:
        """The lemma on how long it can be, with the nearest lengths that fall short and that run over."""
        spans = {x: span(self.board.digits, x) for x in self.board.digits if x <= len(self.cells)}
        short = [f"X = {x} makes at most {high}" for x, (_, high) in spans.items() if 1 < high < self.total][-1:]
        over = [f"X = {x} makes at least {low}" for x, (low, _) in spans.items() if low > self.total][:1]
        gaps = [
            f"X = {x} would need a second {x}"
            for x, (a, b) in spans.items()
            if a <= self.total <= b and not self.can_start(x)
        ]
        return Law("X-sum length", f"for {{clue}}, {listed([*short, *gaps, *over]) or 'X = 1 makes only 1'}", cost=18)

    def layouts(self, masks: Masks) -> list[Layout]:
        return [
            layout
            for x in members(masks[0])
            if x <= len(masks)
            and (
                layout := filled(
                    Among(self.cells[:1], 1 << x),
                    [1 << x, *(m & ~(1 << x) for m in masks[1:])],
                    range(1, x),
                    self.total - x,
                )
            )
        ]


class XSum(OutsideRule):
    name = "xsum"
    noun = "X-sum"
    keywords = ("xsum",)
    mark = "X"
    measures = "X-sum"

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        digits = [grid[cell] for cell in cells_of(puzzle.board, clue)]
        return digits[0] <= len(digits) and sum(digits[: digits[0]]) == clue.numbers[0]

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        few, many = [], []
        for clue in clues:
            total, cells = clue.numbers[0], cells_of(model.board, clue)
            run = Run(model.board, f"the X-sum of {total} {view_of(clue)}", cells, total)
            source = Source((clue.line,), run.name, law=_LAW, shows=ALWAYS, cost=80)
            measure = Measure(total, tuple(filter(run.can_start, model.board.digits)))
            whole = add_laid_out(model, _scan(source, cells, total), measure, run.layouts)
            lemma = replace(source, law=run.start, cost=18, implied=True, rests_on=whole.cites)
            model.add(Table(lemma, cells[:1], run.can_start))
            few.append(LayoutFilter(whole, measure, run.layouts, 28, FEW))
            many.append(LayoutFilter(whole, measure, run.layouts, 52))
        add_technique(model, "X-sum combinations", few)
        add_technique(model, "X-sum layouts", many)

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return [
            f"**X-sums.** {self.marked(puzzle)} is the sum of the first X digits from that side, "
            "where X is the first of them."
        ]

    def lesson(self) -> Lesson:
        digits = tuple(range(1, 10))
        rows = tuple((str(x), *map(str, span(digits, x))) for x in digits)
        return Lesson(
            "X-sums",
            "xsum 20 row 3 from left",
            (
                Example(
                    "Length",
                    "A small X cannot reach a large sum, and a large X overshoots a small one.",
                    Scene("xsum 8 row 1 from left", ("r1c1",)),
                ),
                Example(
                    "Combinations",
                    "Each X that is left makes the next cells a cage without X.",
                    Scene("xsum 6 row 1 from left", ("r1c2",)),
                ),
            ),
            (Scene("xsum 44 row 1 from left", ("r1c1", "r1c9")),),
            (Chart("What each X can make", ("X", "Least", "Greatest"), rows),),
        )


RULES = (XSum(),)
