"""How a guide speaks of an own rule and its statements."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from explainer.language.expressions import Definition
from explainer.model.board import Board, Cell
from explainer.model.constraints import Showing, Source, all_lit
from explainer.model.law import Law
from explainer.model.phrases import capital, framed, listed, literal
from explainer.model.puzzle import Statement
from explainer.rules.own.arguments import Argument, arguments_of, cells_of

_IN_ORDER = {"steps", "windows", "mirrors", "first", "last", "rest", "inner", "index", "take", "drop", "reverse"}
_IN_ORDER |= {"leading", "runs"}
_SMALL = 4  # cells
_AREAS = ("cage", "region", "area", "group", "box", "zone")


def spoken(definition: Definition) -> str:
    return " ".join(definition.name.replace("_", " ").split()) or "own"


def figure(definition: Definition) -> str:
    """What a statement is drawn as: a `line`, a `cage`, a `clue` on single cells, or a `rule` with no cells."""
    marks = {p.mark: p for p in definition.parameters}
    if not (last := marks.get("lists") or marks.get("cells")):
        return "clue" if "cell" in marks else "rule"
    if "line" in last.name or "line" in definition.name:
        return "line"
    ordered = last.mark == "cells" and _reads_in_order(definition)
    return "line" if ordered and not any(word in last.name for word in _AREAS) else "cage"


def _reads_in_order(definition: Definition) -> bool:
    return any(e.op in _IN_ORDER for rule in (definition, *definition.needs) for e in rule.parts)


@dataclass(frozen=True)
class Clue:
    """One statement, as a definition with its arguments. The rest is worked out from those where it is not given."""

    definition: Definition
    statement: Statement
    board: Board
    arguments: tuple[Argument, ...]
    kind: str = ""  # "split pea line"
    place: str = ""  # "at r1c1"
    shows: Showing | None = None
    lines: tuple[int, ...] = ()
    drawn: str = ""  # its figure

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return cells_of(self.statement)

    @cached_property
    def body(self) -> tuple[Cell, ...]:
        """Its last list of cells."""
        lists = (a for a in reversed(self.arguments) if isinstance(a, tuple) and a and isinstance(a[0], int))
        return next(lists, self.cells)

    @cached_property
    def figure(self) -> str:
        return self.drawn or figure(self.definition)

    @property
    def rule(self) -> str:
        return self.kind or spoken(self.definition)

    @property
    def title(self) -> str:
        """`Nabner`, to head the names of its lemmas."""
        return capital(self.rule)

    @cached_property
    def noun(self) -> str:
        """`nabner line`, `product 24 cage`, `noeleven rule`."""
        numbers = [str(number).replace("-", "−") for number in self.statement.numbers]
        if self.kind:
            return " ".join([*numbers[:1] * (len(numbers) == 1), self.kind])
        return " ".join([self.rule, *numbers, *[self.figure] * (not self.rule.endswith(self.figure))])

    def whole(self, cells: Sequence[Cell]) -> str:
        """`row 1`, if these are the cells of a house. Where their order counts, it must be reading order."""
        cells = tuple(cells if self.law.ordered else sorted(cells))
        return next((house.name for house in self.board.houses if house.cells == cells), "")

    @cached_property
    def name(self) -> str:
        place = self.place or framed("in ", self.whole(self.cells))
        place = place or (f"at {self.board.name(self.cells[0])}" if self.cells else "")
        return f"the {self.noun} {place}".strip()

    def at(self, cells: Sequence[Cell]) -> str:
        """One piece of a whole-grid rule."""
        return f"the {self.noun} on {listed(map(self.board.name, cells))}"

    @cached_property
    def law(self) -> Law:
        at = {"line": "on", "cage": "in"}.get(self.figure, "by")
        ordered = _reads_in_order(self.definition)
        return Law(self.title, "{clue} must hold", f"{at} the {self.noun}", at, idea=self.idea, ordered=ordered)

    @cached_property
    def idea(self) -> str:
        sentence = literal(self.definition.sentence)
        sentence += "." * (sentence[-1] not in ".!?")
        if self.definition.shipped:
            return sentence * self.statement.defined
        return f"The {self.rule} rule says: “{sentence}”"

    @cached_property
    def source(self) -> Source:
        shows = all_lit(*self.cells) if self.shows is None else self.shows
        return Source(self.lines or (self.statement.line,), self.name, self.rule, self.law, shows=shows)


def stated(definition: Definition, statement: Statement, board: Board, kind: str = "") -> Clue:
    return Clue(definition, statement, board, arguments_of(definition, statement), kind)


def told_apart(clues: Sequence[Clue]) -> list[Clue]:
    """Statements that would have one name are named by both their ends. A large one that is alone needs no place."""
    if len(clues) == 1 and len(clues[0].cells) > _SMALL and clues[0].figure == "cage":
        return [replace(clues[0], place=" ")]
    names = Counter(name for name, _ in {(clue.name, clue.cells): None for clue in clues})
    return [
        replace(clue, place=f"from {clue.board.name(clue.body[0])} to {clue.board.name(clue.body[-1])}")
        if names[clue.name] > 1
        else clue
        for clue in clues
    ]
