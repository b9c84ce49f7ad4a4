"""Quadruples: digits that the four cells round a corner must hold."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import combinations

from explainer.model.bits import mask_of
from explainer.model.board import Board, Cell
from explainer.model.constraints import AnyOf, Scan, Source
from explainer.model.law import Law, Masks, Reading
from explainer.model.lesson import Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.phrases import a_number, listed, spelled
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.rule import ClueRule
from explainer.model.shapes import Disc, Label, Shape

_FULL = "a quad with four digits has no room for another, so pencil its digits into its four cells."


def _square(board: Board, corner: Cell) -> tuple[Cell, ...]:
    return corner, corner + 1, corner + board.size, corner + board.size + 1


def _cross_off(wanted: tuple[int, ...], index: int, digit: int) -> tuple[int, ...]:
    if digit not in wanted:
        return wanted
    return wanted[: wanted.index(digit)] + wanted[wanted.index(digit) + 1 :]


def _technique(wanted: tuple[int, ...]) -> str:
    return {1: "Quad digit", 4: "Full quad"}.get(len(wanted), "Quad digits" if len(set(wanted)) > 1 else "Quad repeat")


def _listed(wanted: tuple[int, ...]) -> str:
    if len(set(wanted)) > 1:
        return listed(wanted)
    return f"{spelled(len(wanted))} {wanted[0]}s, which must lie diagonally" if wanted[1:] else a_number(wanted[0])


def _confined(wanted: tuple[int, ...], masks: Masks) -> Iterator[tuple[tuple[int, ...], list[int]]]:
    """Digits that have too few places, or only as many and other candidates there; with those places."""
    for some in (some for size in range(len(wanted)) for some in combinations(wanted, size + 1)):
        places = [index for index, mask in enumerate(masks) if mask & mask_of(some)]
        if len(places) < len(some) or len(places) == len(some) and any(masks[i] & ~mask_of(some) for i in places):
            yield some, places


def _room(wanted: tuple[int, ...], masks: Masks) -> Masks | None:
    """Some of the digits have only as many places, and so fill those."""
    some, places = next(_confined(wanted, masks), ((), []))
    return tuple(mask & mask_of(some) or mask for mask in masks) if len(places) == len(some) else None


@cache
def _where_they_fit(wanted: tuple[int, ...]) -> Callable[[Masks, Masks], str]:
    def working(masks: Masks, lost: Masks) -> str:
        some, places = next(_confined(wanted, masks), (wanted, range(len(masks))))
        cells = listed(f"{{cells[{place}]}}" for place in places)
        return f"the {listed(some)} of {{clue}} fit{'s' * (not some[1:])} only in {cells}"

    return working


class Quad(ClueRule):
    name = "quad"
    keywords = ("quad",)

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        if len(clue.cells) > 1:
            raise clue.error("a quad is named by one cell, the top left of its four", clue.cells[1])
        if puzzle.board.size - 1 in puzzle.board.place(clue.cells[0]):
            raise clue.error("a quad's cell is the top left of four, so not in the last row or column", clue.cells[0])
        if len(clue.digits) > 4:
            raise clue.error("a quad has at most four digits")
        if strange := [digit for digit in clue.digits if digit not in puzzle.board.digits]:
            raise clue.error(f"{strange[0]} is not one of this puzzle's digits")

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        row, column = puzzle.board.place(clue.cells[0])
        held = [grid[puzzle.board.at(row + r, column + c)] for r in (0, 1) for c in (0, 1)]
        return all(held.count(digit) >= clue.digits.count(digit) for digit in clue.digits)

    def build(self, model: Model, clue: Statement) -> None:
        cells, digits = _square(model.board, clue.cells[0]), tuple(sorted(clue.digits))
        corner = model.board.name(cells[0])
        name, among = f"the quad at {corner}", ("the quads at", corner)
        groups = [(digit,) * count for digit, count in Counter(digits).items()]
        for wanted in dict.fromkeys([*groups, digits]):
            cost = 18 if len(wanted) == 1 else 22
            law = Law(_technique(wanted), f"{{clue}} needs {_listed(wanted)}", at="in", holds=wanted, cost=cost)
            if len(wanted) == len(cells):
                law = replace(law, bare=_FULL, alike=True, listed=False)
            elif len(set(wanted)) > 1:
                law = replace(law, listed=False, working=_where_they_fit(wanted))
            source = Source((clue.line,), name, "quad", law, cost=cost, needs=law, among=among)
            source = replace(source, readings=(Reading(law, partial(_room, wanted) if len(set(wanted)) > 1 else None),))
            if len(wanted) == 1:
                alone = replace(
                    law, says=f"{law.says}, and only one of its cells can take it{{cells:barred}}: {{result}}.", cost=17
                )
                source = replace(source, readings=(Reading(alone), *source.readings))
                model.add(AnyOf(source, cells, (1 << wanted[0],) * 4))
            else:
                model.add(Scan(source, cells, wanted, _cross_off, lambda left: not left))

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        x, y = (at + 0.5 for at in puzzle.board.centre(clue.cells[0]))
        digits = [str(digit) for digit in sorted(clue.digits)]
        yield Disc((x, y), 0.28, over=True)
        for row, shift in [(digits, 0.0)] if len(digits) < 3 else [(digits[:2], -0.1), (digits[2:], 0.11)]:
            yield Label((x, y + shift), " ".join(row), 0.22)

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        repeats = any(len(set(clue.digits)) < len(clue.digits) for clue in clues)
        twice = ", as often as it is written" if repeats else ""
        return [
            f"**Quads.** Each digit in a circle is in the four cells round it{twice}. "
            "A quad is named by the top left of those cells."
        ]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        quads = [f"{''.join(map(str, sorted(clue.digits)))} at {puzzle.board.name(clue.cells[0])}" for clue in clues]
        return [f"Quads: {', '.join(quads)}"]

    def lesson(self) -> Lesson:
        return Lesson(
            "Quads",
            "quad r3c3 1 2 7\nquad r6c6 4 4 5 9",
            (
                Example("Full quad", "Four digits leave no room for another.", Scene("quad r1c1 1 2 3 4", ("r1c1",))),
                Example(
                    "Last place",
                    "A digit that three of the cells cannot hold is in the fourth.",
                    Scene("quad r3c3 5\ngiven r3c9 5\ngiven r9c3 5", ("r4c4",)),
                ),
                Example(
                    "A repeated digit",
                    "Two of a digit lie in opposite cells, in different boxes.",
                    Scene("quad r3c3 7 7\ngiven r3c3 1", ("r3c4", "r4c3")),
                ),
            ),
            (Scene("quad r1c1 1 2\ngiven r1c5 1\ngiven r1c8 2", ("r2c1",)),),
        )


RULES = (Quad(),)
