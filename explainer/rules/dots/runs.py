"""Connected dots that lie in one house, to be read together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from explainer.model.board import Cell
from explainer.model.constraints import Joint, Source
from explainer.model.law import Law
from explainer.model.model import Model
from explainer.model.phrases import grouped, listed
from explainer.rules.dots.marks import Dot

MOST_DOTS = 4


def runs(model: Model, new: Sequence[Dot]) -> Iterator[Joint]:
    """Every run that has one of the new dots. A house with more dots than cells gets only its shortest runs."""
    dots = list({(frozenset(c.vars), c.mark): c for c in model.constraints if isinstance(c, Dot)}.values())
    fresh, met = set(new), set()
    for house in model.apart():
        inside = [i for i, dot in enumerate(dots) if set(dot.vars) <= set(house.vars)]
        grown: list[tuple[int, ...]] = [(i,) for i in inside]
        for _ in range(1 if model.board.contents.double or len(inside) > len(house.vars) else MOST_DOTS - 1):
            model.deadline.check()
            grown = sorted(
                {
                    tuple(sorted((*run, i)))
                    for run in grown
                    for i in inside
                    if i not in run and any(set(dots[i].vars) & set(dots[j].vars) for j in run)
                }
            )
            for run in grown:
                if run not in met and any(dots[i] in fresh for i in run):
                    met.add(run)
                    yield _joint(model, [dots[i] for i in run])


def _joint(model: Model, dots: list[Dot]) -> Joint:
    ends = [cell for dot in dots for cell in dot.vars]
    cells: list[Cell] = [min(ends, key=lambda cell: (ends.count(cell), cell))]
    pieces: list[Dot] = []
    while len(pieces) < len(dots):
        pieces.append(next(dot for cell in reversed(cells) for dot in dots if cell in dot.vars and dot not in pieces))
        cells += [cell for cell in pieces[-1].vars if cell not in cells]
    lines = tuple(sorted(line for dot in dots for line in dot.source.lines))
    what = "marks" if any(dot.mark.kind == "sum" for dot in dots) else "dots"
    if len({dot.mark for dot in dots}) == 1:
        what = f"{dots[0].mark.noun}s"
    names = list(map(model.board.name, cells))
    is_a_line = all({*pair} == {*dot.vars} for pair, dot in zip(pairwise(cells), pieces)) and len(cells) > len(dots)
    name = f"the run of {what} {'–'.join(names) if is_a_line else f'on {listed(grouped(names))}'}"
    nouns = Counter(dot.mark.noun for dot in pieces)
    way = (
        listed(f"the {noun}{'s' * (count > 1)}" for noun, count in nouns.items()) if what == "marks" else f"the {what}"
    )
    return Joint(Source(lines, name, law=Law(f"run of {what}", via=f"along {way}")), tuple(pieces))
