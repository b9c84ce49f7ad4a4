"""What a rule draws. Lengths are in cells, and points count from the grid's top left corner.

Shapes are painted in order, under the digits. Those marked `over` are painted above the grid lines too.
Fog hides what lies in dark cells, except shapes marked `always`: a grid-wide rule, or the solver's own drawing.
"""

from dataclasses import dataclass

from explainer.model.board import Cell

Point = tuple[float, float]

INK = "#1a1a1a"
GREY = "#c4c4c4"
PAPER = "#ffffff"


@dataclass(frozen=True)
class Stroke:
    points: tuple[Point, ...]
    colour: str = GREY
    width: float = 0.25
    dash: tuple[float, ...] = ()
    arrowhead: bool = False
    over: bool = False
    always: bool = False


@dataclass(frozen=True)
class Disc:
    centre: Point
    radius: float
    fill: str = PAPER  # or "none"
    edge: str = INK  # or "none"
    over: bool = False
    always: bool = False


@dataclass(frozen=True)
class Polygon:
    points: tuple[Point, ...]
    fill: str = PAPER
    edge: str = INK
    over: bool = False
    always: bool = False


@dataclass(frozen=True)
class Label:
    centre: Point
    text: str
    size: float = 0.3
    colour: str = INK
    over: bool = True
    always: bool = False


@dataclass(frozen=True)
class Outline:
    """A cage: a dashed border just inside these cells, with a label in the corner of the first."""

    cells: tuple[Cell, ...]
    label: str = ""
    colour: str = INK
    over: bool = False
    always: bool = False


@dataclass(frozen=True)
class Shade:
    cells: tuple[Cell, ...]
    colour: str = "#e6e6e6"
    over: bool = False
    always: bool = False


Shape = Stroke | Disc | Polygon | Label | Outline | Shade


def rectangle(centre: Point, width: float, height: float) -> tuple[Point, ...]:
    x, y = centre
    return tuple((x + dx * width / 2, y + dy * height / 2) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1)))


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    """The point this share of the way from `a` to `b`."""
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
