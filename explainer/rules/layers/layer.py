"""A layer: one yes-or-no variable for each cell, and the words for them."""

from collections.abc import Iterable, Sequence
from functools import partial

from explainer.language.layers import spelled_out
from explainer.model.bits import mask_of, members
from explainer.model.board import Board, Cell
from explainer.model.constraints import ALWAYS, Facts, Showing, Source
from explainer.model.law import Law
from explainer.model.model import Model, Variable
from explainer.model.phrases import a_noun, grouped, listed, literal
from explainer.model.puzzle import Statement

NO, YES, OPEN = 1, 2, 3
"""The masks of a yes-or-no variable. The first two are a layer's *sides*."""

_NOUNS = {"doubler": "doubled", "negator": "negated", "halver": "halved"}


def side_of(clue: Statement) -> int:
    return NO if clue.words[0] == "not" else YES


def house_named(board: Board, cells: Iterable[Cell]) -> str:
    """`row 1`, if these are just its cells."""
    wanted = set(cells)
    return next((house.name for house in board.houses if wanted == set(house.cells)), "")


def cells_named(board: Board, cells: Iterable[Cell], last: str = "and") -> str:
    house = house_named(board, cells := list(cells)) * (last == "and")
    return f"the cells of {house}" if house else listed(grouped(map(board.name, cells)), last)


def rule_source(lines: Iterable[int], name: str, law: Law, shows: Showing = ALWAYS) -> Source:
    """For a constraint that z3 reads as it stands, and that steps read only through its lemmas."""
    return Source(tuple(sorted(set(lines))), name, law=law, shows=shows, silent=True)


class Words:
    """How a guide speaks of the cells on each side of a layer."""

    def __init__(self, name: str, counted: bool = False) -> None:
        """`counted`: a name such as "ten" would be taken for a digit, so it is always followed by "cell"."""
        word = literal(name.replace("_", " ").strip() or name)
        other = "unshaded" if name == "shaded" else f"non-{word}"
        if name in _NOUNS or counted and not name.endswith("ed"):
            noun = word if name in _NOUNS else f"{word} cell"
            self.noun, self.adjective = {YES: noun, NO: "plain cell"}, {YES: noun, NO: "plain"}
            self.one, self.many = {YES: a_noun(noun), NO: "plain"}, {YES: f"{noun}s", NO: "plain"}
        else:
            self.noun, self.adjective = {YES: f"{word} cell", NO: f"{other} cell"}, {YES: word, NO: other}
            self.one = self.many = {YES: word, NO: other if name == "shaded" else f"not {word}"}
        self.done = _NOUNS.get(name, self.adjective[YES])  # of a digit in it

    def cells(self, side: int) -> str:
        return f"{self.noun[side]}s"


class Layer:
    def __init__(self, model: Model, name: str, line: int, words: Words) -> None:
        self.model, self.board, self.name, self.line, self.words = model, model.board, name, line, words
        self.first = len(model.variables)
        self.flags = tuple(
            model.variable(
                Variable(
                    f"{name} {(place := self.board.name(cell))}",
                    f"[{place} is {words.one[YES]}]",
                    ("no", "yes"),
                    OPEN,
                    (cell,),
                    partial(self._phrase, cell),
                    chorus=self.clauses,
                    states=(words.one[NO], words.one[YES]),
                )
            )
            for cell in self.board.cells
        )

    @property
    def is_scarce(self) -> bool:
        """Whether few cells are in it, as with doublers."""
        return self.words.one[NO] == "plain"

    def _phrase(self, cell: Cell, mask: int) -> str:
        return "".join(self.clauses({self.flags[cell]: mask}))

    def clauses(self, facts: Facts) -> list[str]:
        """`r1c1 and r1c2 are shaded`, `r2c2 is unshaded`"""
        sides: dict[int, list[Cell]] = {}
        for var, mask in facts.items():
            sides.setdefault(mask & OPEN, []).append(var - self.first)
        return [self.says(cells, side) for side, cells in sides.items()]

    def says(self, cells: Sequence[Cell], side: int) -> str:
        words = self.words.many if cells[1:] else self.words.one
        state = (
            words.get(side) or f"{'either' if side else 'neither'} {words[YES]} {'or' if side else 'nor'} {words[NO]}"
        )
        return f"{cells_named(self.board, cells)} {'are' if cells[1:] else 'is'} {state}"

    def where(self, known: Sequence[int] | Facts, mask: int) -> int:
        """The cells whose variables have just this mask."""
        return mask_of([cell for cell, var in enumerate(self.flags) if known[var] == mask])

    def facts(self, cells: int, side: int) -> Facts:
        return {self.flags[cell]: side for cell in members(cells)}


def layers_of(model: Model) -> dict[str, Layer]:
    """The puzzle's layers, by name. Use it through `model.kept`."""
    clues = list(spelled_out(model.puzzle.clues))
    valued = {clue.words[-1] for clue in clues if clue.kind == "value"}
    return {
        (name := clue.words[0]): Layer(model, name, clue.line, Words(name, name in valued))
        for clue in clues
        if clue.kind == "layer"
    }
