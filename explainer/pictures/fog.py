"""What fog leaves of a shape. What it hides is kept out of the file, not just painted over."""

import math
from dataclasses import replace
from itertools import pairwise

from explainer.model.board import Board
from explainer.model.shapes import Disc, Label, Outline, Point, Polygon, Shade, Shape, Stroke, between

_SMALL = 0.75  # a mark no wider than this, on an edge or a corner, belongs to the cells on both sides
_NEAR = 0.02


def divide(board: Board, shapes: list[Shape], lit: int) -> tuple[list[Shape], list[Shape]]:
    """The shapes that fog may partly cover, and those that show whole above it."""
    under: list[Shape] = []
    above: list[Shape] = []
    for shape in shapes:
        if shape.always or _shows_whole(board, shape, lit):
            above.append(shape)
        else:
            under += _lit_parts(board, shape, lit)
    return under, above


def _shows_whole(board: Board, shape: Shape, lit: int) -> bool:
    """A clue outside the grid, or a small mark on the edge between a lit cell and a dark one."""
    if isinstance(shape, Outline | Shade):
        return False
    xs, ys = zip(*(shape.points if isinstance(shape, Stroke | Polygon) else [shape.centre]))
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    if not all(0 <= along <= board.size for along in middle):
        return True
    around = {bool(lit >> cell & 1) for cell in _touching(board, middle, 0.1)}
    return len(around) == 2 and max(max(xs) - min(xs), max(ys) - min(ys)) < _SMALL


def _lit_parts(board: Board, shape: Shape, lit: int) -> list[Shape]:
    def seen(point: Point) -> bool:
        return any(lit >> cell & 1 for cell in _touching(board, point, _NEAR))

    def crosses(a: Point, b: Point) -> bool:
        count = math.ceil(2 * math.dist(a, b)) * 2 + 1
        return seen(a) or seen(b) or any(seen(between(a, b, i / count)) for i in range(1, count))

    if isinstance(shape, Disc | Label):
        return [shape] if seen(shape.centre) else []
    if isinstance(shape, Polygon):
        return [shape] if any(crosses(a, b) for a, b in pairwise(shape.points + shape.points[:1])) else []
    if isinstance(shape, Stroke):
        runs: list[list[Point]] = []
        for a, b in pairwise(shape.points):
            if crosses(a, b):
                if not runs or runs[-1][-1] != a:
                    runs.append([a])
                runs[-1].append(b)
        headed = shape.arrowhead and seen(shape.points[-1])
        return [replace(shape, points=tuple(run), arrowhead=headed and run is runs[-1]) for run in runs]
    shown = [cell for cell in shape.cells if lit >> cell & 1]
    if not shown or isinstance(shape, Shade):
        return [replace(shape, cells=tuple(shown))] if shown else []
    near = {cell for one in shown for cell in _touching(board, board.centre(one), 1)}
    label = shape.label if min(shape.cells) in shown else ""
    return [replace(shape, cells=tuple(cell for cell in shape.cells if cell in near), label=label)]


def _touching(board: Board, point: Point, reach: float) -> list[int]:
    columns, rows = (range(max(0, math.floor(v - reach)), min(board.size, math.floor(v + reach) + 1)) for v in point)
    return [board.at(row, column) for row in rows for column in columns]
