"""A puzzle as variables and constraints."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from explainer.model.bits import mask_of
from explainer.model.board import KING, Cell
from explainer.model.constraints import (
    ALWAYS,
    Constraint,
    Distinct,
    Facts,
    Joint,
    Scan,
    Showing,
    Source,
    Sum,
    Table,
    Var,
    all_lit,
)
from explainer.model.deadline import Deadline
from explainer.model.diagram import Diagram, unroll
from explainer.model.inference import Filter, Technique
from explainer.model.puzzle import Puzzle, Statement

if TYPE_CHECKING:
    from explainer.model.rule import Rule

C = TypeVar("C", bound=Constraint)
T = TypeVar("T")

Split = tuple[tuple[Var, int], ...]
"""Facts of which one is true. Each is a variable and a mask."""


@dataclass(frozen=True)
class Variable:
    """Something unknown: a cell's contents, or whatever a rule adds."""

    key: str  # in saved guides, so it must never change: `r1c1`, `edge r1c1 r2c2`
    name: str  # in a sentence
    labels: tuple[str, ...]  # of its values, in saved guides
    domain: int
    near: tuple[Cell, ...] = ()  # the cells that a picture picks out for it
    phrase: Callable[[int], str] | None = None  # a whole clause that says it is in this mask
    dormant: int = 0  # while it can still be in this mask, no case supposes it; -1 for one that only z3 reads
    chorus: Callable[[Facts], list[str]] | None = None  # stands for `phrase`, for all the variables that share it
    states: tuple[str, ...] = ()  # for one that is about its `near` cell, what each value makes that: "in a zone"
    legend: str = ""  # where its name is a letter, what that stands for: "the total of the line from r1c1"
    asked: bool = False  # its values are the puzzle's own question, so a case may suppose each, however many they are
    low: int = 0  # in a sum, its value v stands for the number (v + low) / scale
    scale: int = 1
    follows: bool = False  # from other variables, of which a sentence would rather speak
    filtered: bool = False  # the filters of its constraints follow it through, with no technique of its rule's
    by_rule: bool = False  # nested cases suppose it only as its rule's `splits` do
    mirror: tuple[int, ...] = ()  # for one that is solved along with the letters, what a swap makes of each value

    @property
    def is_steady(self) -> bool:
        """Whether what is shown of it in letters is true of it."""
        return self.mirror == tuple(range(len(self.labels)))


class Crowd(NamedTuple):
    """Variables that bound each other's total, as cells do that see each other."""

    vars: tuple[Var, ...]
    least: Callable[[Sequence[int], Sequence[Var], int], int | None]  # from all candidates: of some, times a sign


@dataclass(frozen=True)
class Fog:
    lit: int  # at the start
    reveals: tuple[tuple[int, int], ...] = ()  # (cells worked out, cells then lit); with none, a digit lights its 3×3
    lines: tuple[int, ...] = ()


@dataclass(eq=False)
class Model:
    """Starts as the bare board with its givens. Each rule then adds to it."""

    puzzle: Puzzle
    deadline: Deadline = field(default_factory=Deadline)
    rules: list[tuple[Rule, list[Statement]]] = field(default_factory=list)
    constraints: list[Constraint] = field(default_factory=list)
    joints: list[Joint] = field(default_factory=list)
    techniques: list[Technique] = field(default_factory=list)  # the rules' own
    readers: list[Callable[[Constraint, Sequence[int]], Filter | None]] = field(default_factory=list)  # of results
    crowds: list[Crowd] = field(default_factory=list)  # they only suggest sums to add
    classes: dict[int, str] = field(default_factory=dict)  # a rule's own words for some sets of digits: "middle"
    fog: Fog | None = None
    splits: list[Callable[[Any], Iterable[Split]]] = field(default_factory=list)  # of a position, for nested cases

    def __post_init__(self) -> None:
        self.board = board = self.puzzle.board
        self.variables = [
            Variable(board.name(cell), board.name(cell), board.contents.labels, board.anything, (cell,))
            for cell in board.cells
        ]
        self.houses = {
            house.key: self.add(Distinct(Source((), house.name, shows=ALWAYS, house=house.key), house.cells))
            for house in board.houses
        }
        self.givens = {
            Table(Source((g.line,), f"the given at {board.name(g.cell)}"), (g.cell,), g.value.__eq__): g
            for g in self.puzzle.givens
        }
        self.once: dict[tuple[str, int], Constraint] = {}  # by house and kind: what says that it has just one
        self._diagrams: dict[object, Diagram] = {}
        self._kept: dict[object, Any] = {}

    def kept(self, make: Callable[[Model], T]) -> T:
        """`make(self)`, worked out once: a place for what several rules share."""
        if make not in self._kept:
            self._kept[make] = make(self)
        return self._kept[make]

    def add(self, constraint: C) -> C:
        self.deadline.check()
        self.constraints.append(constraint)
        return constraint

    def variable(self, variable: Variable) -> Var:
        self.variables.append(variable)
        return len(self.variables) - 1

    def only(self, lines: Iterable[int]) -> Model:
        """The same board and variables, with just the constraints and givens that rest on these lines."""
        kept, part = set(lines), copy(self)
        kept.update(member.line for clue in self.puzzle.clues for member in clue.members if clue.line in kept)

        def stays(constraint: Constraint) -> bool:
            return kept.issuperset(constraint.source.lines) and all(map(stays, constraint.source.rests_on))

        part.constraints = list(filter(stays, self.constraints))
        part.joints = [joint for joint in self.joints if all(map(stays, joint.pieces))]
        part.givens = {constraint: given for constraint, given in self.givens.items() if given.line in kept}
        return part

    def is_cell(self, var: Var) -> bool:
        return var < self.board.size**2

    def is_full(self, constraint: Constraint) -> bool:
        """Whether it is a house in the wide sense: cells that hold every digit once."""
        return isinstance(constraint, Distinct) and len(constraint.vars) == len(self.board.digits)

    def apart(self) -> list[Distinct]:
        """Every set of cells that see each other, the houses first."""
        return [c for c in self.constraints if isinstance(c, Distinct)]

    def domains(self, variables: Iterable[Var] | None = None) -> list[int]:
        """What these variables, or all, can be before anything is known."""
        return [self.variables[v].domain for v in (range(len(self.variables)) if variables is None else variables)]

    def diagram(self, constraint: Constraint) -> Diagram:
        domains = tuple(self.domains(constraint.vars))
        key: object = (constraint.test, domains) if isinstance(constraint, Table) else constraint
        if isinstance(constraint, Scan):
            key = constraint.start, constraint.step, constraint.accept, domains
        elif type(constraint) is Sum:
            key = constraint.weights, constraint.low, constraint.high, domains
        if key not in self._diagrams:
            self._diagrams[key] = unroll(constraint, domains, self.deadline)
        return self._diagrams[key]

    def showing(self, source: Source, variables: Sequence[Var]) -> Showing:
        return all_lit(*filter(self.is_cell, variables)) if source.shows is None else source.shows

    def shows(self, constraint: Constraint, lit: int) -> bool:
        return self.fog is None or all(lit & cells for cells in self.showing(constraint.source, constraint.vars))

    def lit(self, worked_out: int) -> int:
        """The lit cells, once the solver has worked out these."""
        board = self.board
        if self.fog is None:
            return mask_of(board.cells)
        lit = self.fog.lit
        if not self.fog.reveals:
            return lit | mask_of(n for c in board.cells if worked_out >> c & 1 for n in (c, *board.reach(c, KING)))
        givens = mask_of(given.cell for given in self.puzzle.givens)
        while True:
            known, before = worked_out | givens & lit, lit
            for needed, cells in self.fog.reveals:
                lit |= cells if needed & known == needed else 0
            if lit == before:
                return lit
