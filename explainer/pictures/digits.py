"""What is written in the cells: digits and pencil marks."""

from collections.abc import Iterator
from typing import NamedTuple

from explainer.model.bits import members
from explainer.model.board import Board, Cell
from explainer.model.model import Model
from explainer.model.shapes import INK, PAPER
from explainer.pictures.figure import Figure, written
from explainer.pictures.markup import element, group, path, text, trace, units

SOLVED = "#1256b8"
STRUCK = "#c43c00"
EMPTY = "∅"

_DIGIT = 0.62
_LONE = 0b1111111110  # the values that are one digit
_FEW_PAIRS = 4


class Mark(NamedTuple):
    label: str
    struck: bool = False


def marks(board: Board, left: int, removed: int = 0) -> tuple[list[Mark], list[Mark]]:
    """A cell's pencil marks: its lone digits, and what else it can be under S-cells.

    A few pairs are listed. More are just `S`, with the digits that they hold if the cell must be an S-cell.
    """
    both = (left | removed) & board.anything
    lone = [Mark(str(v), bool(removed >> v & 1)) for v in members(both & _LONE)]
    pairs = both & ~_LONE & ~1
    kept = pairs & ~removed
    if pairs.bit_count() <= _FEW_PAIRS:
        rest = [Mark(board.labels[v], bool(removed >> v & 1)) for v in members(pairs)]
    elif 0 < kept.bit_count() <= _FEW_PAIRS:
        rest = [Mark(board.labels[v]) for v in members(kept)]
    else:
        rest = [Mark("S", not kept)]
        if pairs == both:
            lone = [Mark(str(d), not kept & board.holding[d]) for d in board.digits if pairs & board.holding[d]]
            rest = [Mark("S-cell")]
    return lone, rest + [Mark(EMPTY, bool(removed & 1))] * (both & 1)


def digits(model: Model, figure: Figure) -> list[str]:
    """Givens are black and heavy, solved digits blue and light, and those just placed are underlined."""
    board = model.board
    givens: list[str] = []
    solved: list[str] = []
    underlines = []
    for cell, (value, given) in written(model, figure).items():
        x, y = board.centre(cell)
        label = board.labels[value] if value else EMPTY
        size = _DIGIT if 0 < value < 10 else 0.5
        digit = text((x, y), label, size, font_size=None if size == _DIGIT else units(size))
        (givens if given else solved).append(digit)
        if figure.fresh >> cell & 1:
            underlines.append(trace([(x - 0.18, y + 0.32), (x + 0.18, y + 0.32)]))
    look = {"font_size": units(_DIGIT), "stroke": PAPER, "stroke_width": 5}
    return [
        *group(givens, fill=INK, font_weight="bold", **look),
        *group(solved, fill=SOLVED, **look),
        *path(underlines, stroke=SOLVED, stroke_width=4),
    ]


def pencil_marks(model: Model, figure: Figure) -> list[str]:
    filled = written(model, figure)
    lines = [
        line
        for cell in model.board.cells
        if cell not in filled and (figure.pencil >> cell & 1 or figure.removed.get(cell))
        for line in _pencilled(model.board, cell, figure.known[cell], figure.removed.get(cell, 0))
    ]
    return group(lines, fill=SOLVED, font_size=27, stroke=PAPER, stroke_width=5)


def _pencilled(board: Board, cell: Cell, left: int, removed: int) -> Iterator[str]:
    lone, rest = marks(board, left, removed)
    rows = [(row, 0.01) for row in _halved(lone, 4)] + [(row, 0.07) for row in _halved(rest, 3)]
    size = 0.27 if len(rows) < 3 and len(lone) < 9 and len(rest) < 3 else 0.22
    x, y = board.centre(cell)
    y -= (len(rows) - 1) * size / 2 - 0.02
    for row, gap in rows:
        advance = 0.56 * size
        at = x - (sum(len(mark.label) * advance + gap for mark in row) - gap) / 2
        places: dict[bool, list[tuple[int, str]]] = {False: [], True: []}
        strikes = []
        for label, struck in row:
            width = len(label) * advance
            if label == "S-cell":
                yield text((x, y), label, 0.2, font_size=20)
            else:
                places[struck] += [(units(at + (i + 0.5) * advance), char) for i, char in enumerate(label)]
            if struck:
                strikes.append(trace([(at, y + 0.42 * size), (at + width, y - 0.42 * size)]))
            at += width + gap
        for struck, chars in places.items():
            if chars:
                yield element(
                    "text",
                    "".join(char for _, char in chars),
                    x=" ".join(str(place) for place, _ in chars),
                    y=units(y + 0.35 * size),
                    fill=STRUCK if struck else None,
                    font_size=None if size == 0.27 else units(size),
                )
        yield from path(strikes, stroke=STRUCK, stroke_width=2)
        y += size


def _halved(row: list[Mark], most: int) -> list[list[Mark]]:
    half = (len(row) + 1) // 2
    return [row[:half], row[half:]] if len(row) > most else [row] if row else []
