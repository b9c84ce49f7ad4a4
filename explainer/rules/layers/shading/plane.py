"""What a layer's rules say of its shape, kept for the lemmas that read several of them together."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from explainer.model.bits import mask_of
from explainer.model.board import Board, Cell
from explainer.model.constraints import Constraint, Facts
from explainer.model.graphs import Connected
from explainer.model.model import Model
from explainer.rules.layers.layer import NO, YES, Layer, layers_of

Sides = dict[int, int]
"""The cells that are known to be on each side, as masks."""


@dataclass
class Plane:
    layer: Layer
    areas: list[Connected] = field(default_factory=list)
    squares: dict[int, dict[int, Constraint]] = field(default_factory=dict)  # by side: each 2×2 that it may not fill
    patterns: dict[Constraint, Facts] = field(default_factory=dict)  # all that no 2×2 may be
    border: Constraint | None = None  # it changes colour at most twice

    def sides(self, known: Facts) -> Sides:
        return {side: self.layer.where(known, side) for side in (NO, YES)}


def planes_of(model: Model) -> dict[Layer, Plane]:
    """Use it through `model.kept`."""
    return {layer: Plane(layer) for layer in model.kept(layers_of).values()}


def ring_of(board: Board) -> list[Cell]:
    """The border, clockwise from the top left corner."""
    last = board.size - 1
    return [*board.row(0), *board.column(last)[1:], *board.row(last)[-2::-1], *board.column(0)[-2:0:-1]]


def squares_of(board: Board) -> dict[int, Sequence[Cell]]:
    """Each 2×2, as a mask and in reading order."""
    size = board.size
    corners = (board.at(r, c) for r in range(size - 1) for c in range(size - 1))
    return {mask_of(cells): cells for cells in ((at, at + 1, at + size, at + size + 1) for at in corners)}
