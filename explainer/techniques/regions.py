"""The sets of houses that people add up, or set against each other."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise, product, starmap

from explainer.model.bits import mask_of, members, union
from explainer.model.board import SIDES
from explainer.propagate.view import Unit, View

_MOST_BOXES = 5


@dataclass(frozen=True)
class Region:
    """Some houses, less some others."""

    units: tuple[tuple[Unit, int], ...]
    plus: tuple[int, ...]  # the cells that are left, each as often as it is
    minus: tuple[int, ...]

    @cached_property
    def mask(self) -> int:
        return mask_of((*self.plus, *self.minus))


def region(added: Iterable[Unit], taken: Iterable[Unit] = ()) -> Region:
    units = (*((unit, 1) for unit in added), *((unit, -1) for unit in taken))
    plus, minus = sorted([cell for unit, times in units if times > 0 for cell in unit.cells]), []
    for cell in sorted([cell for unit, times in units if times < 0 for cell in unit.cells]):
        if cell in plus:
            plus.remove(cell)
        else:
            minus.append(cell)
    return Region(units, tuple(plus), tuple(minus))


def sum_regions(view: View) -> list[Region]:
    rows, columns, boxes = (_of_kind(view, kind) for kind in "rcb")
    found = [region([unit]) for unit in view.units]
    for lines in (rows, columns):
        found += [region(band) for band in _bands(lines) if 1 < len(band) <= 5]
        found += [region((a, b)) for (i, a), (j, b) in combinations(enumerate(lines), 2) if j > i + 1]
    found += [region(pair) for pair in product(rows, columns)]
    found.append(region([*rows[:1], *rows[-1:], *columns[:1], *columns[-1:]]))
    found += map(region, _clusters(view, boxes))
    found += [
        region([line], [box]) for line in (*rows, *columns) for box in boxes if (line.mask & box.mask).bit_count() > 1
    ]
    neighbours = (list(pairwise(lines)) for lines in (rows, columns))
    return found + view.kept(equivalences) + list(starmap(region, product(*neighbours)))


def equivalences(view: View) -> list[Region]:
    """As many houses added as taken away, so that the two sets of cells left over hold the same digits."""
    rows, columns, boxes = (_of_kind(view, kind) for kind in "rcb")
    found = []
    others = [unit for unit in view.units if not unit.constraint.source.house]
    for band in (band for lines in (rows, columns) for band in _bands(lines)):
        inside = union(unit.mask for unit in band)
        for kind in (boxes, others):
            taken = sorted(kind, key=lambda unit: -(unit.mask & inside).bit_count())[: len(band)]
            if len(taken) == len(band) and 0 < len((left := region(band, taken)).plus) <= 5:
                found.append(left)
    if len(boxes) == 9 and all(len({cell // 9 for cell in box.cells}) == 3 for box in boxes):
        for r, c in product(range(3), repeat=2):
            outer = [columns[i] for i in (0, 1, 2, 6, 7, 8) if i not in (c, 8 - c)]
            found.append(region(outer, [boxes[3], boxes[5], rows[r], rows[8 - r]]))
    for size in (2, 3, 4) if len(rows) > 5 else ():
        for first, second in product(_spreads(len(rows), size), repeat=2):
            found.append(region([rows[i] for i in first], [columns[i] for i in second]))
    return found


def bands_of_boxes(view: View) -> list[Region]:
    """Rows or columns, less the boxes that just fill them. Nothing is left."""
    found = []
    for band in (band for kind in "rc" for band in _bands(_of_kind(view, kind))):
        inside = union(unit.mask for unit in band)
        if len(boxes := [box for box in _of_kind(view, "b") if not box.mask & ~inside]) == len(band):
            found.append(region(band, boxes))
    return found


def _spreads(size: int, count: int) -> list[tuple[int, ...]]:
    """The choices of lines that setters build on: those that mirror about the middle, and those at an edge."""
    mirrored = [c for c in combinations(range(size), count) if set(c) == {size - 1 - i for i in c}]
    return [*mirrored, tuple(range(count)), tuple(range(size - count, size))]


def _of_kind(view: View, kind: str) -> list[Unit]:
    return [unit for unit in view.units if unit.kind == kind]


def _bands(lines: list[Unit]) -> Iterator[list[Unit]]:
    return (lines[i:j] for i, j in combinations(range(len(lines) + 1), 2) if j - i < len(lines))


def _clusters(view: View, boxes: list[Unit]) -> list[list[Unit]]:
    """Boxes that join along their sides."""
    board = view.model.board
    around = [mask_of(n for cell in box.cells for n in board.reach(cell, SIDES)) for box in boxes]
    touching = [mask_of(j for j, other in enumerate(boxes) if other.mask & near) for near in around]
    level = [1 << i for i in range(len(boxes))]
    found: list[int] = []
    for _ in range(_MOST_BOXES - 1):
        level = sorted({c | 1 << j for c in level for i in members(c) for j in members(touching[i] & ~c)})
        found += level
    return [[boxes[i] for i in members(cluster)] for cluster in found] + [boxes] * bool(boxes)
