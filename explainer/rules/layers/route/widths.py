"""A clue on the route's stretches in one line bounds their numbers of cells. Those are then fitted as in a nonogram."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import groupby, pairwise, product
from operator import and_

from explainer.model.bits import mask_of, union
from explainer.model.board import Cell
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import listed, spelled
from explainer.rules.layers.layer import NO, OPEN, YES
from explainer.rules.layers.route.variables import Route

_LONGEST = 9  # cells

Drawing = tuple[int, int]
"""The variables that are so, and those that are not, as masks."""


class Widths:
    """Each width is the least and the greatest size of a stretch. Unless they are `all`, any others may follow."""

    def __init__(self, route: Route, line: Sequence[Cell], widths: Sequence[tuple[int, int]], is_all: bool) -> None:
        self.route, self.line, self.widths, self.is_all = route, line, widths, is_all
        self.ways = [
            mask_of(c for c, on in zip(line, row) if on) for row in product((0, 1), repeat=len(line)) if self._fits(row)
        ]

    def _fits(self, row: Sequence[int]) -> bool:
        sizes = [len(list(run)) for on, run in groupby(row) if on]
        is_enough = len(sizes) == len(self.widths) or len(sizes) > len(self.widths) and not self.is_all
        return is_enough and all(low <= size <= high for size, (low, high) in zip(sizes, self.widths))

    def forced(self, known: Facts) -> Facts | None:
        """The open cells that are on the route or off it, and the steps along the line that it cannot take."""
        route, flags = self.route, self.route.on.flags
        on = mask_of([c for c in self.line if YES in [known[var] for var in (flags[c], *route.steps[c].values())]])
        off = mask_of([cell for cell in self.line if known[flags[cell]] == NO])
        if not (left := [way for way in self.ways if way & on == on and not way & off]):
            return None
        always, ever, gap = reduce(and_, left), union(left), abs(self.line[1] - self.line[0])
        parted = ever & ever >> gap & ~union([way & way >> gap for way in left])  # from the next cell
        shows = {flags[c]: YES if always >> c & 1 else NO for c in self.line if (always & ~on | ~ever) >> c & 1}
        shows |= {route.steps[a][b]: NO for a, b in pairwise(self.line) if parted >> min(a, b) & 1}
        return {var: side for var, side in shows.items() if known[var] == OPEN}

    @property
    def needs(self) -> str:
        """A bound that only the line's length sets goes unsaid."""
        spare, start = len(self.line) + 1 - sum(low + 1 for low, _ in self.widths), self.route.board.name(self.line[0])

        def told(low: int, high: int) -> str:
            if high >= low + spare:
                return f"{low} or more"
            return str(low) if low == high else f"{low}{' or ' if high == low + 1 else ' to '}{high}"

        sizes = listed(told(*width) for width in self.widths)
        sizes += " cell" if sizes == "1" else " cells"
        if self.widths[1:]:
            some = f"{spelled(len(self.widths))} stretches of {sizes}, in order from {start}"
            return some if self.is_all else f"first {some}"
        return f"just one stretch, of {sizes}" if self.is_all else f"the first stretch from {start} to have {sizes}"


def line_of(route: Route, variables: Sequence[Var]) -> list[Cell]:
    """The cells whose flags these are, if they run straight on from each other."""
    cells = [var - route.on.first for var in variables]
    if not 2 < len(cells) <= _LONGEST or not set(variables) <= set(route.on.flags):
        return []
    return cells if all(b in route.steps[a] and b - a == cells[1] - cells[0] for a, b in pairwise(cells)) else []


def widths_of(route: Route, cells: Sequence[Cell], drawings: Sequence[Drawing]) -> Widths | None:
    """Those of the stretches that all the drawings settle, from one end of the line or the other."""
    for line in (cells, cells[::-1]):
        found = [_stretches((route.on.flags[cell] for cell in line), each) for each in drawings]
        if widths := [(min(own), max(own)) for own in zip(*(sizes for sizes, _ in found))]:
            return Widths(route, line, widths, all(is_whole and len(sizes) == len(widths) for sizes, is_whole in found))
    return None


def _stretches(flags: Iterable[Var], drawing: Drawing) -> tuple[list[int], bool]:
    """The sizes of those that end before the first open cell, and whether there is no such cell."""
    (yes, no), sizes, size = drawing, list[int](), 0
    for flag in flags:
        if yes >> flag & 1:
            size += 1
        elif no >> flag & 1:
            sizes, size = sizes + [size] * (size > 0), 0
        else:
            return sizes, False
    return sizes + [size] * (size > 0), True
