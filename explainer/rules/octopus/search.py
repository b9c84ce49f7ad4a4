"""Follows a strand by its free steps, as far as a reader can at a glance."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from explainer.model.board import Cell
from explainer.model.constraints import Var
from explainer.rules.octopus.body import Cells
from explainer.rules.octopus.drawing import Drawing, Strand

MOST_ROUTES = 3
"""How many routes a sentence may list."""

MOST_TRIES = 8
"""How many steps a reader may have to try, to see that there is no other route."""


class Route(NamedTuple):
    cells: Cells  # outwards, the strand included
    pieces: int


class TooFar(Exception):
    """The search has gone beyond a glance."""


class Search:
    """Follows a strand outwards to the border, or back to a tentacle that has left the head."""

    def __init__(self, drawing: Drawing, strand: Strand) -> None:
        self.drawing, self.strand = drawing, strand
        self.visited: dict[Cell, None] = {}
        self.stuck: list[Cells] = []  # the tries, from an end of the strand, after which no step was left
        self._tries = 0

    def routes(self, lengths: int = -1, first: Cell | None = None) -> Iterator[Route]:
        """Those of these lengths, or that go to `first`. Raises TooFar when the tries are spent."""
        self._tries, cells = MOST_TRIES, self.strand.cells
        for start in (cells,) if self.strand.rooted else (cells, cells[::-1]):
            if self.drawing.is_end(start[-1]):
                yield from self._onward(start, self.strand.pieces, lengths & self.drawing.lengths, first)

    def few(self) -> list[Route] | None:
        """All the routes, unless there are too many to see."""
        with suppress(TooFar):
            found = list(islice(self.routes(), MOST_ROUTES + 1))
            return found if len(found) <= MOST_ROUTES else None
        return None

    def none(self, lengths: int = -1, first: Cell | None = None) -> bool:
        with suppress(TooFar):
            return not any(self.routes(lengths, first))
        return False

    def grounds(self) -> list[Var]:
        """The variables that it has read."""
        drawing = self.drawing
        read = [var for a in self.visited for b in drawing.options(a) for var in drawing.grounds(a, b)]
        return [drawing.body.length, *drawing.facts(self.strand), *read]

    def _onward(self, cells: Cells, pieces: int, lengths: int, only: Cell | None = None) -> Iterator[Route]:
        drawing, body, end = self.drawing, self.drawing.body, cells[-1]
        self.visited[end] = None
        tries = self._tries
        for cell in drawing.ways(end) if only is None else (only,):
            other, across = drawing.through(cell), body.crossing[end, cell]
            if cell in cells or across and across[0] in cells and _joined(cells, *across):
                continue
            longer = cells + other.starting(cell)
            route = Route(longer if self.strand.rooted else longer[::-1], pieces & other.pieces)
            if not route.pieces or not body.lengths(route.cells) & lengths:
                continue
            self._tries -= 1
            if self._tries < 0:
                raise TooFar
            if body.capacity(longer[-1]) == 1:
                yield route
            else:
                yield from self._onward(longer, route.pieces, lengths)
        if tries == self._tries and cells[len(self.strand.cells) :]:
            self.stuck.append(cells[len(self.strand.cells) - 1 :])


def _joined(cells: Cells, a: Cell, b: Cell) -> bool:
    return b in cells and abs(cells.index(a) - cells.index(b)) == 1
