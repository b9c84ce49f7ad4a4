"""A sandwich or an X-sum can lie along its house in a few ways. What holds in all of them, holds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from explainer.model.bits import mask_of, single, union
from explainer.model.constraints import Constraint
from explainer.model.inference import Filter, Inference, Masks, Technique
from explainer.model.model import Model
from explainer.model.phrases import combination, either
from explainer.model.telling import Say, Telling
from explainer.position.position import Position
from explainer.position.subsets import TOTALS, digit_sets, stages, survivors

FEW = 4  # layouts that a sentence may list
_FEW_SETS = 8


class Layout(NamedTuple):
    name: str  # "X = 3", "r1c2 and r1c5"
    masks: Masks  # what each cell can hold in it
    summed: range = range(0)  # the places of the cells that make `total`
    total: int = 0

    def sets(self) -> list[tuple[int, ...]]:
        return digit_sets([self.masks[i] for i in self.summed], self.total) if self.summed else []


Layouts = Callable[[Masks], list[Layout]]


def filled(name: str, masks: Sequence[int], summed: range, total: int) -> Layout | None:
    """The layout in which these cells make the total, if they can."""
    own = [masks[i] for i in summed]
    reached, wanted = stages(own), TOTALS[len(own)].get(total, 0)
    if not reached[-1] & wanted or not all(masks):
        return None
    kept = (*masks[: summed.start], *survivors(own, reached, wanted), *masks[summed.stop :])
    return Layout(name, kept, summed, total)


class LayoutFilter(Filter):
    """Says nothing while there are more than `most` layouts."""

    def __init__(self, clue: Constraint, layouts: Layouts, say: Say, cost: int, most: int = 99) -> None:
        super().__init__(replace(clue.source, say=say), (clue,), clue.vars, cost)
        self.layouts, self.most = layouts, most

    def compute(self, masks: Masks) -> Masks | None:
        if not (found := self.layouts(masks)):
            return None
        return masks if len(found) > self.most else tuple(map(union, zip(*(layout.masks for layout in found))))


def add_technique(model: Model, name: str, filters: Sequence[Filter]) -> None:
    """One rung for filters of one cost."""

    def find(position: Position) -> Iterator[Inference]:
        near = (each for each in filters if each.mask & position.focus and position.view.shows(each.cites[0]))
        return filter(None, (each.infer(position.domains) for each in near))

    if filters:
        model.techniques.append(Technique(name, filters[0].cost, find, in_cases=True))


def told(t: Telling, cells: Sequence[int]) -> Masks:
    """The cells' candidates, as `t.facts()` gives them to the reader, who lets no digit repeat."""
    settled = {cell: t.known[cell] for cell in cells if cell in t.premises and single(t.known[cell])}
    used = union(settled.values())
    return tuple(settled.get(cell, t.given(cell) & ~used) for cell in cells)


def explains(t: Telling, cells: Sequence[int], found: Sequence[Layout]) -> bool:
    """Whether the conclusions hold in every layout."""
    if t.impossible:
        return not found
    left = dict(zip(cells, map(union, zip(*(layout.masks for layout in found)))))
    return bool(found) and not any(left[cell] & t.known[cell] & ~mask for cell, mask in t.conclusions.items())


def listing(found: Sequence[Layout], joint: str) -> str:
    """`X = 3 with {1,4}, or X = 2 with {6}`"""
    sets = [layout.sets() for layout in found]
    few = sum(map(len, sets)) <= _FEW_SETS
    return ", or ".join(
        f"{layout.name} {joint} {either(map(combination, each)) if few else f'a total of {layout.total}'}"
        if each
        else layout.name
        for layout, each in zip(found, sets)
    )


def lengths(digits: Sequence[int], total: int) -> list[int]:
    """How many of these digits can make the total."""
    return [n for n in range(len(digits) + 1) if digit_sets([mask_of(digits)] * n, total)]
