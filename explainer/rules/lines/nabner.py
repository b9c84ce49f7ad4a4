"""Nabner lines, on which no two digits are equal or consecutive."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import combinations
from operator import and_

from explainer.model.bits import mask_of, members, union
from explainer.model.constraints import Distinct, Scan, Source, Table, all_lit
from explainer.model.law import Law, Masks, Reading
from explainer.model.lesson import Chart, Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.phrases import combination
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.shapes import Shape
from explainer.propagate.subsets import digit_sets
from explainer.rules.shared.lines import LineRule, apart_in_fog, badge, stroke, traceable

_COLOUR = "#efd35f"
_LAW = Law("Nabner", "no two digits on {clue} are equal or consecutive")


def _spaced(a: int, b: int) -> bool:
    return abs(a - b) > 1


def _step(used: int, _: int, digit: int) -> int | None:
    return None if used >> digit - 1 & 0b111 else used | 1 << digit


def _beside_placed(masks: Masks) -> Masks:
    """A digit that is equal or next to every candidate of one cell is in no other."""
    near = [reduce(and_, (0b111 << digit - 1 for digit in members(mask))) for mask in masks]
    return tuple(mask & ~union(near[:index] + near[index + 1 :]) for index, mask in enumerate(masks))


class Nabner(LineRule):
    name = "nabner"
    keywords = ("nabner",)

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        return all(grid[a] - grid[b] not in (-1, 0, 1) for a, b in combinations(set(clue.cells), 2))

    def build(self, model: Model, clue: Statement) -> None:
        cells = tuple(dict.fromkeys(clue.cells))
        source = Source(
            (clue.line,), self.called(model.puzzle, clue), "nabner", _LAW, readings=(Reading(_LAW, _beside_placed),)
        )
        model.add(Distinct(source, cells))
        model.add(Scan(source, cells, 0, _step, bool))
        if model.fog:
            apart_in_fog(model, source, clue.cells)
            for a, b, shows in traceable(clue.cells):
                model.add(Table(replace(source, readings=(), shows=shows, hides=all_lit(*cells)), (a, b), _spaced))

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        return [stroke(puzzle.board, clue, _COLOUR), *badge(puzzle.board, clue, "Nb", _COLOUR)]

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return ["**Nabner lines.** No two digits anywhere on a yellow line marked Nb are equal or consecutive."]

    def lesson(self) -> Lesson:
        found = {length: _sets([mask_of(range(1, 10))] * length) for length in (4, 5)}
        rows = tuple((str(length), " ".join(map(combination, sets))) for length, sets in found.items())
        lemmas = (
            Example(
                "Nabner spacing",
                "A digit keeps itself, the one above and the one below off the whole line.",
                Scene("nabner r5c4..r5c6\ngiven r5c4 5", ("r5c5", "r5c6")),
            ),
            Example(
                "Nabner sets", "Five spaced digits just fit, as 1, 3, 5, 7, 9.", Scene("nabner r5c3..r5c7", ("r5c3",))
            ),
        )
        exercises = (Scene("nabner r1c1..r1c4\ngiven r1c1 2\ngiven r1c2 5\ngiven r5c3 7", ("r1c3", "r1c4")),)
        return Lesson("Nabner lines", "nabner r5c3..r5c6", lemmas, exercises, (Chart("Sets", ("Cells", "Sets"), rows),))


def _sets(masks: list[int]) -> list[tuple[int, ...]]:
    return [digits for digits in digit_sets(masks) if all(map(_spaced, digits, digits[1:]))]


RULES = (Nabner(),)
