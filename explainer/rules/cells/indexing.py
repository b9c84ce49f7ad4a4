"""Cells whose digit says where another digit lies in their row, column or box."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from explainer.model.bits import lowest, mask_of, members, single
from explainer.model.board import Board, Cell
from explainer.model.constraints import Count, Distinct, Source, Table, all_lit
from explainer.model.inference import Filter
from explainer.model.law import Law, Masks, Reading
from explainer.model.lesson import Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.phrases import a_number, grouped, listed
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.rule import ClueRule
from explainer.model.shapes import Shade, Shape
from explainer.rules.outside.layouts import add_technique

_COST, _BOX_COST = 17, 36
_SHADES = {"column": "#f8d9d9", "row": "#d9e7f5", "box": "#dcefdc"}
_RULES = {
    "column": "names the column where its row has the digit that is its own column's number: "
    "a 4 in r2c1 puts a 1 in r2c4",
    "row": "names the row where its column has the digit that is its own row's number: a 4 in r1c2 puts a 1 in r4c2",
    "box": "names the place, in reading order, where its box has the digit that is its own place: "
    "a 4 in a box's first cell puts a 1 in its fourth",
}


@cache
def _together(place: int, digit: int) -> Callable[[int, int], bool]:
    """The pointer names this place just when the digit is there, as a house has the digit only once."""
    return lambda pointer, target: (pointer == place) == (target == digit)


@dataclass(frozen=True)
class Pointer:
    """A cell that gives the place of `digit` among the cells of a house."""

    cell: Cell
    way: str
    house: str
    cells: tuple[Cell, ...]

    @property
    def digit(self) -> int:
        return self.cells.index(self.cell) + 1

    def label(self, board: Board, cell: Cell, had: int, other: Cell, held: int) -> str:
        """Why the digit that is placed in one of its cells settles another."""
        if other == self.cell and held == self.cells.index(cell) + 1:
            return f"indexed by {board.name(other)}"
        if other == self.cell:
            return f"not {self.digit}, which {board.name(other)} puts {self._at(board, held)}"
        if held == self.digit:
            return f"indexing the {held} in {board.name(other)}"
        return f"not {self.cells.index(other) + 1}, which would index {a_number(self.digit)} in {board.name(other)}"

    def _at(self, board: Board, place: int) -> str:
        return f"in {board.name(self.cells[place - 1])}" if 0 < place <= len(self.cells) else "elsewhere"


class PointerFilter(Filter):
    """The pointer can name a place just while the digit can be there."""

    def __init__(self, pointer: Pointer, links: Sequence[Table]) -> None:
        super().__init__(
            replace(links[0].source, readings=(Reading(links[0].source.law),)), links, pointer.cells, _COST
        )
        self.digit = pointer.digit

    def compute(self, masks: Masks) -> Masks | None:
        bit, own = 1 << self.digit, self.digit - 1
        places = masks[own] & mask_of(i + 1 for i, mask in enumerate(masks) if mask & bit)
        for index, mask in enumerate(masks):
            places &= 2 << index if mask == bit else -1
        kept = [mask if places >> index + 1 & 1 else mask & ~bit for index, mask in enumerate(masks)]
        if single(places):
            kept[lowest(places) - 1] = bit
        kept[own] = places
        return tuple(kept) if all(kept) else None


def _pointer(board: Board, way: str, cell: Cell) -> Pointer:
    prefix = {"column": "r", "row": "c", "box": "b"}[way]
    house = next(house for house in board.houses if house.key[0] == prefix and cell in house.cells)
    return Pointer(cell, way, house.name, tuple(sorted(house.cells)))


def _share_out(model: Model, box: Distinct, ties: Mapping[Pointer, Sequence[Table]]) -> None:
    """What a box's having each digit once says of the indexes of the rows, or the columns, that cross it."""
    inside, name = set(box.vars), box.source.name
    crossing = [each for each in ties if inside.intersection(each.cells) and not inside.issuperset(each.cells)]

    def just_one(cells: Sequence[Cell], values: Iterable[int], links: Sequence[Table], digit: int, whole: bool) -> None:
        reason = f"{name} {'is all indexes and ' * whole}has one {digit}"
        indexes = listed(grouped(map(model.board.name, cells)))
        says = f"{reason}, so just one of {indexes} is {listed(map(str, sorted(values)), 'or')}"
        law = Law("Indexes and boxes", says, at="by", opening=says, cost=_BOX_COST)
        lines = tuple(sorted({line for link in links for line in link.source.lines}))
        shows = all_lit(*(link.vars[0] for link in links))
        source = Source(lines, f"the indexing of {name}'s {digit}", "", law, shows, _BOX_COST, readings=(Reading(law),))
        model.add(Count(replace(source, implied=True, rests_on=(box, *links)), tuple(cells), mask_of(values), 1, 1))

    for way in _RULES:
        pointers = [each for each in crossing if each.way == way]
        lines = list(dict.fromkeys(each.cells for each in pointers))
        across = dict(enumerate(zip(*lines), 1))
        places = [place for place, cells in across.items() if inside.issuperset(cells)]
        if len(places) * len(lines) != len(inside) or len(lines) < 2:
            continue
        for place, cells in across.items():
            if place not in places and len(own := [each for each in pointers if each.digit == place]) == len(lines):
                links = [link for each in own for link in ties[each] if link.vars[-1] in inside]
                just_one(cells, places, links, place, False)
            if place not in places and len(own := [each for each in pointers if each.cell in inside]) == len(inside):
                links = [link for each in own for link in ties[each] if link.vars[-1] in cells]
                just_one(cells, places, links, place, True)


class Indexing(ClueRule):
    name = "index"
    keywords = ("index",)

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        if clue.words[0] == "box" and not puzzle.board.boxes:
            raise clue.error('"index box" needs boxes, and this grid has none')

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        board = puzzle.board
        for cell in clue.cells:
            row, column = board.place(cell)
            if clue.words[0] == "box":
                house = sorted(board.boxes[board.box_of[cell]])
            else:
                house = list(board.row(row) if clue.words[0] == "column" else board.column(column))
            if grid[cell] > board.size or grid[house[grid[cell] - 1]] != house.index(cell) + 1:
                return False
        return True

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        board, filters = model.board, []
        ties: dict[Pointer, list[Table]] = {}
        for clue in clues:
            for cell in dict.fromkeys(clue.cells):
                pointer = _pointer(board, clue.words[0], cell)
                name = f"the index at {board.name(cell)}"
                says = f"{board.name(cell)} says where the {pointer.digit} is in {pointer.house}"
                law = Law("Indexing", says, at="by", opening=says, ordered=True, one_clue=True, cost=_COST)
                brief = f"{board.name(cell)} indexes {pointer.house}'s {pointer.digit}"
                role = cell, f"indexing {pointer.house}'s {pointer.digit}"
                law = replace(law, brief=brief, role=role, label=partial(pointer.label, board))
                source = Source(
                    (clue.line,), name, "index", law, all_lit(cell), among=("the indexes at", board.name(cell))
                )
                links = [
                    model.add(Table(source, (cell, target), _together(place, pointer.digit)))
                    for place, target in enumerate(pointer.cells, 1)
                    if target != cell
                ]
                if board.digits[-1] > board.size:
                    links.append(model.add(Table(source, (cell,), board.size.__ge__)))
                ties.setdefault(pointer, links)
                filters.append(PointerFilter(pointer, links))
        add_technique(model, "Indexing", filters)
        for box in (house for house in model.houses.values() if house.source.house[0] == "b"):
            if model.is_full(box):
                _share_out(model, box, ties)

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        yield Shade(clue.cells, _SHADES[clue.words[0]])

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        colours = {"column": "red", "row": "blue", "box": "green"}
        return [
            f"**{way.capitalize()} indexing.** The digit in a {colours[way]} cell {rule}."
            for way, rule in _RULES.items()
            if any(way in clue.words for clue in clues)
        ]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        board, lines = puzzle.board, []
        for way in _RULES:
            if marked := mask_of(cell for clue in clues if way in clue.words for cell in clue.cells):
                left, places = marked, []
                for house in board.houses:
                    if not mask_of(house.cells) & ~marked and mask_of(house.cells) & left:
                        places.append(house.name)
                        left &= ~mask_of(house.cells)
                lines.append(f"{way.capitalize()} indexing: {listed([*places, *map(board.name, members(left))])}")
        return lines

    def lesson(self) -> Lesson:
        return Lesson(
            "Indexing",
            "index column r1c1..r9c1",
            (
                Example(
                    "From the index",
                    "A digit in column 1 says where its row has the 1.",
                    Scene("index column r2c1\ngiven r2c1 4", ("r2c4",)),
                ),
                Example(
                    "Back to the index",
                    "Where the 1 cannot go, the index cannot point.",
                    Scene("index column r2c1\ngiven r1c5 1", ("r2c1",)),
                ),
            ),
            (
                Scene("index column r2c5\ngiven r2c8 5", ("r2c5",)),
                Scene("index row r1c3\ngiven r1c3 7", ("r7c3",)),
            ),
        )


RULES = (Indexing(),)
