"""What a position has drawn of the tentacles, and what stands in the way of drawing more."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from typing import Any

from explainer.model.board import Cell
from explainer.model.constraints import Var
from explainer.rules.octopus.body import ANY_PIECE, DRAWN, UNDRAWN, Body, Cells


class Obstacle(IntEnum):
    """Why an edge cannot be drawn, the plainest reason first."""

    TAKEN = auto()
    CROSSING = auto()
    LOOP = auto()
    TWO_ENDS = auto()
    TOO_SHORT = auto()
    WRONG_LENGTH = auto()
    OTHER_PIECE = auto()
    NO_MOVE = auto()
    NO_MOVE_OPPOSITE = auto()
    RULED_OUT = auto()


@dataclass(frozen=True)
class Strand:
    """A longest run of drawn edges. It runs outwards, if it has a cell next to the head or on the border."""

    cells: Cells
    rooted: bool  # joined to the head, by its first cell
    pieces: int

    def starting(self, end: Cell) -> Cells:
        return self.cells if self.cells[0] == end else self.cells[::-1]


class Drawing:
    """With a `fault`, no drawing can be finished, and `strands` is empty."""

    def __init__(self, body: Body, domains: Sequence[int]) -> None:
        self.body, self.domains, self.lengths = body, domains, domains[body.length]
        self.drawn = [pair for pair in body.pairs if domains[body.edge[pair]] == DRAWN]
        self.links: dict[Cell, list[Cell]] = {cell: [] for cell in body.firsts}
        for pair in self.drawn:
            for a, b in (pair, body.turned(pair)):
                self.links.setdefault(a, []).append(b)
                self.links.setdefault(b, []).append(a)
        self.strands: list[Strand] = []  # one of each two twins
        self.strand_at: dict[Cell, Strand] = {}
        self._obstacles: dict[tuple[Cell, Cell], Obstacle | None] = {}
        self._around: dict[Cell, dict[Cell, Obstacle | None]] = {}
        self.kept: dict[object, Any] = {}  # what the techniques have worked out from it
        self.fault = self._clash() or self._trace()
        if self.fault:
            self.strands, self.strand_at = [], {}

    def is_full(self, cell: Cell) -> bool:
        return len(self.links.get(cell, ())) >= self.body.capacity(cell)

    def is_end(self, cell: Cell) -> bool:
        """Whether a strand stops here, and has to go on."""
        return cell in self.strand_at and not self.is_full(cell)

    @cached_property
    def ends(self) -> list[Cell]:
        """One of each two twins."""
        return [c for s in self.strands for c in dict.fromkeys((s.cells[-1], s.cells[0])) if self.is_end(c)]

    def through(self, cell: Cell) -> Strand:
        """The strand at a cell; where nothing is drawn, the cell alone."""
        return self.strand_at.get(cell) or Strand((cell,), False, ANY_PIECE)

    def options(self, cell: Cell) -> list[Cell]:
        """The neighbours that the cell is not joined to."""
        return [b for b in self.body.near[cell] if b not in self.links.get(cell, ())]

    def around(self, cell: Cell) -> dict[Cell, Obstacle | None]:
        """Those neighbours, each with what stands in the way."""
        if cell not in self._around:
            self._around[cell] = {b: self.obstacle(cell, b) for b in self.options(cell)}
        return self._around[cell]

    def ways(self, cell: Cell) -> list[Cell]:
        return [b for b, why in self.around(cell).items() if not why]

    def obstacle(self, a: Cell, b: Cell) -> Obstacle | None:
        """For an edge that is not drawn. A reason that the picture shows comes before an earlier step's."""
        if (a, b) not in self._obstacles:
            self._obstacles[a, b] = self._obstacles[b, a] = self._obstacle(a, b)
        return self._obstacles[a, b]

    def carriers(self, strand: Strand) -> list[Var]:
        """The variables that say which piece the strand is: one alone, where that says it all."""
        narrowed = [v for v in map(self.body.piece.__getitem__, strand.cells) if ~self.domains[v] & ANY_PIECE]
        return next(([v] for v in narrowed if self.domains[v] & ANY_PIECE == strand.pieces), narrowed)

    def facts(self, strand: Strand) -> list[Var]:
        """The variables from which the strand can be read again."""
        return [*self.body.edges(strand.cells), *self.carriers(strand)]

    def grounds(self, a: Cell, b: Cell) -> list[Var]:
        """The variables from which the obstacle to an edge, or else the strand that it would make, can be read."""
        body, why = self.body, self.obstacle(a, b)
        if full := [cell for cell in (a, b) if self.is_full(cell)]:
            return [body.edge[full[0], other] for other in self.links[full[0]]]
        if why is Obstacle.CROSSING:
            return body.edges(body.crossing[a, b] or ())
        if why is Obstacle.RULED_OUT:
            return [body.edge[a, b]]
        strands = self.through(a), self.through(b)
        if why in (None, Obstacle.OTHER_PIECE):
            return [var for strand in strands for var in self.facts(strand)]
        return [body.length, *(edge for strand in strands for edge in body.edges(strand.cells))]

    def _obstacle(self, a: Cell, b: Cell) -> Obstacle | None:
        body, mine, other = self.body, self.through(a), self.through(b)
        if self.is_full(a) or self.is_full(b) or mine.rooted and other.rooted:
            return Obstacle.TAKEN
        if self._crossed(a, b):
            return Obstacle.CROSSING
        if b in mine.cells or body.twin(b) in mine.cells:
            return Obstacle.LOOP
        joined = mine.starting(a)[::-1] + other.starting(b)
        if misfit := self._misfit(joined, mine.pieces & other.pieces):
            return misfit
        return Obstacle.RULED_OUT if self.domains[body.edge[a, b]] == UNDRAWN else None

    def _crossed(self, a: Cell, b: Cell) -> bool:
        across = self.body.crossing[a, b]
        return across is not None and self.domains[self.body.edge[across]] == DRAWN

    def _misfit(self, cells: Cells, pieces: int) -> Obstacle | None:
        lengths = self.body.lengths(cells) | self.body.lengths(cells[::-1])
        if not lengths:
            return Obstacle.TWO_ENDS
        if not lengths & self.lengths:
            return Obstacle.TOO_SHORT if 0 < lengths < self.lengths & -self.lengths else Obstacle.WRONG_LENGTH
        return None if pieces else Obstacle.OTHER_PIECE

    def _clash(self) -> tuple[Obstacle, Cells] | None:
        for cell, others in self.links.items():
            if len(others) > self.body.capacity(cell):
                return Obstacle.TAKEN, (cell, *others)
        return next(((Obstacle.CROSSING, pair) for pair in self.drawn if self._crossed(*pair)), None)

    def _trace(self) -> tuple[Obstacle, Cells] | None:
        """Follows each strand from its inner end. What is left without an end is a loop."""
        body = self.body
        for start in sorted(self.links, key=lambda c: (len(self.links[c]) == 2, body.ring[c], c)):
            if start in self.strand_at:
                continue
            run = [start]
            while ahead := [b for b in self.links[run[-1]] if b not in run[-2:]]:
                if ahead[0] == start:
                    return Obstacle.LOOP, (*run, start)
                run.append(ahead[0])
            cells, pieces = tuple(run), ANY_PIECE
            for cell in cells:
                pieces &= self.domains[body.piece[cell]]
            if misfit := self._misfit(cells, pieces):
                return misfit, cells
            for way in (body.turned(cells), cells):
                self.strand_at.update(dict.fromkeys(way, Strand(way, body.ring[start] == 1, pieces)))
            self.strands.append(self.strand_at[start])
        return None
