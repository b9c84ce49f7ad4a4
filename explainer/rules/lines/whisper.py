"""Whisper lines: neighbours differ by at least 5, or by at least the stated number."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from explainer.model.bits import mask_of
from explainer.model.board import Board
from explainer.model.law import Law
from explainer.model.lesson import Chart, Example, Lesson, Scene
from explainer.model.phrases import either, spans
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.shapes import Shape
from explainer.rules.lines.steps import Classes, Gait, StepRule
from explainer.rules.shared.lines import badge, stroke

USUAL_GAP = 5


def _gap(clue: Statement) -> int:
    return clue.numbers[0] if clue.numbers else USUAL_GAP


@lru_cache(maxsize=64)
def _gait(gap: int, noun: str, board: Board) -> Gait:
    """A low digit has only higher partners and a high digit only lower. If no digit has both, the line alternates."""
    low = [d for d in board.digits if d + gap <= board.digits[-1]]
    high = [d for d in board.digits if d - gap >= board.digits[0]]
    classes: tuple[Classes, ...] = ()
    idea = ""
    if low and low[-1] < high[0]:
        halves = f"{either(spans(low))} low and {either(spans(high))} high"
        idea = f"Call {halves}: two of a kind are too close to be neighbours on a {noun}."
        joined = "high and low alternate along the whispers that meet here"
        kinds = (mask_of(low), "low"), (mask_of(high), "high")
        law = Law("Whisper high and low", "{clue} alternates high and low", idea=idea, kinds=kinds, joined=joined)
        classes = (Classes(law, (mask_of(low), mask_of(high)), True),)
    says = f"neighbours on the whisper differ by at least {gap}"
    step = Law("Whisper gap", says, f"along the {noun}", partner=f"{noun} neighbour", turns=idea)
    barred = "has no digit far enough away to go beside it"
    return Gait(lambda a, b: abs(a - b) >= gap, noun, step, Law("Whisper stretch", via=step.via), barred, classes)


class Whisper(StepRule):
    name = "whisper"
    keywords = ("whisper",)

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        super().check(puzzle, clue)
        if _gap(clue) < 1:
            raise clue.error("a whisper's difference is at least 1")

    def noun(self, clue: Statement) -> str:
        return "whisper"

    def heading(self, clue: Statement) -> str:
        return "Whispers" if _gap(clue) == USUAL_GAP else f"Whispers of {_gap(clue)}"

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        return all(abs(grid[a] - grid[b]) >= _gap(clue) for a, b in pairwise(clue.cells))

    def gait(self, puzzle: Puzzle, clue: Statement) -> Gait:
        is_usual = all(_gap(each) == USUAL_GAP for each in puzzle.of(self.name))
        return _gait(_gap(clue), "whisper" if is_usual else f"gap-{_gap(clue)} whisper", puzzle.board)

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        if _gap(clue) == USUAL_GAP:
            return [stroke(puzzle.board, clue, "#7fd68f")]
        return [stroke(puzzle.board, clue, "#ffb866"), *badge(puzzle.board, clue, str(_gap(clue)), "#ffb866")]

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        sentences = [
            f"Neighbours on {'a plain green line' if gap == USUAL_GAP else f'an orange line marked {gap}'} "
            f"differ by at least {gap}."
            for gap in dict.fromkeys(map(_gap, clues))
        ]
        return [f"**Whispers.** {' '.join(sentences)}"]

    def lesson(self) -> Lesson:
        digits = range(1, 10)
        rows = tuple((str(a), either(b for b in digits if abs(a - b) >= USUAL_GAP) or "none") for a in digits)
        line = "whisper r5c3..r5c6\n"
        lemmas = (
            Example("No 5 on a whisper", "No digit is 5 or more away from 5.", Scene(line, ("r5c3", "r5c6"))),
            Example(
                "High and low",
                "Two digits below 5 are too close, and so are two above it. The line alternates high and low.",
                Scene(f"{line}given r5c3 2", ("r5c4", "r5c5", "r5c6")),
            ),
            Example(
                "The squeeze on 4 and 6",
                "A 4's only partner is 9, and a 6's is 1. So neither fits between two cells that see each other.",
                Scene("whisper r5c4..r5c6", ("r5c5",)),
            ),
        )
        exercises = (
            Scene("whisper r1c1..r1c3\ngiven r1c1 3\ngiven r1c9 9", ("r1c2", "r1c3")),
            Scene("whisper r1c1..r1c3\ngiven r1c1 7\ngiven r5c2 1", ("r1c2", "r1c3")),
        )
        return Lesson("Whispers", line, lemmas, exercises, (Chart("Partners", ("Digit", "Neighbours"), rows),))


RULES = (Whisper(),)
