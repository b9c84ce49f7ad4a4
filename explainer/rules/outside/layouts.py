"""A sandwich or an X-sum can lie along its house in a few ways. What holds in all of them, holds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from operator import or_
from typing import NamedTuple

from explainer.arguments.subject import LaidOut, Measure
from explainer.model.argument import Among, Way
from explainer.model.bits import mask_of, union
from explainer.model.constraints import Facts, Scan
from explainer.model.inference import Filter
from explainer.model.law import Law, Masks, Reading
from explainer.model.model import Model
from explainer.propagate.filters.choice import SelfFiltering
from explainer.propagate.filters.scans import ScanFilter
from explainer.propagate.subsets import TOTALS, apart, digit_sets, stages, survivors
from explainer.rules.shared.patterns import lemma

FEW = 4  # layouts that a sentence may list


class Layout(NamedTuple):
    anchor: Among  # its X, or its crusts
    masks: Masks  # what each cell can hold in it
    summed: range = range(0)  # the places of the cells that make `total`
    total: int = 0

    def sets(self) -> list[tuple[int, ...]]:
        return digit_sets([self.masks[i] for i in self.summed], self.total) if self.summed else []


Layouts = Callable[[Masks], list[Layout]]


def filled(anchor: Among, masks: Sequence[int], summed: range, total: int) -> Layout | None:
    """The layout in which these cells make the total, if they can."""
    own = tuple(masks[summed.start : summed.stop])
    if not all(masks) or (left := _making(own, total)) is None:
        return None
    return Layout(anchor, (*masks[: summed.start], *left, *masks[summed.stop :]), summed, total)


@lru_cache(maxsize=1 << 14)
def _making(masks: Masks, total: int) -> list[int] | None:
    reached, wanted = stages(masks), TOTALS[len(masks)].get(total, 0)
    return survivors(masks, reached, wanted) if reached[-1] & wanted else None


class LayoutFilter(LaidOut):
    """Says nothing while there are more than `most` layouts."""

    def __init__(
        self, whole: Filter, measure: Measure, layouts: Layouts, cost: int, most: int = 99, lemma: Law | None = None
    ) -> None:
        """With a `lemma`, all that it finds is seen at a glance."""
        super().__init__(
            replace(whole.source, readings=(Reading(lemma),) if lemma else ()), whole.cites, whole.vars, cost
        )
        self.whole, self.measure, self.find, self.most = whole, measure, layouts, most

    def compute(self, masks: Masks) -> Masks | None:
        if not (found := self.find(masks)):
            return None
        return masks if len(found) > self.most else tuple(map(union, zip(*[layout.masks for layout in found])))

    def layouts(self, masks: Facts) -> Iterator[list[Way]]:
        """Each layout with each of its combinations; or with all the digits that those have."""
        found = self.find(tuple(masks[cell] for cell in self.vars))
        summed = [(each.anchor, tuple(self.vars[i] for i in each.summed), each.sets()) for each in found]
        if not self.source.readings:
            yield [
                (anchor, Among(cells, mask_of(digits))) if cells else (anchor,)
                for anchor, cells, sets in summed
                for digits in sets or [()]
            ]
            yield [(a, Among(cells, union(map(mask_of, sets)))) if cells else (a,) for a, cells, sets in summed]


class _InFull(LayoutFilter):
    """Also drops a layout that leaves the rest of the house no way to be filled."""

    def __init__(self, whole: Filter, measure: Measure, layouts: Layouts, rough: Layouts, cost: int) -> None:
        super().__init__(whole, measure, layouts, cost)
        self.rough = rough

    def allows(self, masks: Masks) -> bool:
        return all(masks) and any(map(_sets_inside, self.rough(masks)))

    def compute(self, masks: Masks) -> Masks | None:
        kept: Masks = (0,) * len(masks)
        for layout in self.rough(masks):
            if tuple(map(or_, kept, layout.masks)) != kept and (sets := _sets_inside(layout)):
                inner, outer = _parted(layout)
                rest = survivors(outer, stages(outer), apart(sets, union(layout.masks), len(masks)))
                rest[layout.summed.start : layout.summed.start] = survivors(inner, stages(inner), sets)
                kept = tuple(map(or_, kept, rest))
        return kept if all(kept) else None


def _parted(layout: Layout) -> tuple[Masks, Masks]:
    """The candidates of the cells that make its total, and of the others."""
    _, masks, summed, _ = layout
    return masks[summed.start : summed.stop], masks[: summed.start] + masks[summed.stop :]


def _sets_inside(layout: Layout) -> int:
    """The family of the sets that make its total, and leave the other cells a way to be filled."""
    inner, outer = _parted(layout)
    sets = stages(inner)[-1] & TOTALS[len(inner)].get(layout.total, 0)
    return sets and sets & apart(stages(outer)[-1], union(layout.masks), len(layout.masks))


@dataclass(eq=False)
class LaidScan(Scan, SelfFiltering):
    """A clue on one house, whose arguments list its layouts."""

    whole: Filter
    measure: Measure
    layouts: Layouts
    rough: Layouts

    def filter(self, peers: Sequence[int]) -> Filter:
        return _InFull(self.whole, self.measure, self.layouts, self.rough, self.source.cost)


def add_laid_out(model: Model, scan: Scan, measure: Measure, layouts: Layouts, rough: Layouts | None = None) -> Filter:
    """Adds the clue, and returns the filter that reads it in full. `rough` may give layouts that miss the total too."""
    peers = [mask_of(scan.vars)] * len(model.board.cells)
    whole = ScanFilter(model, scan, peers, scan.source.cost)
    laid = LaidScan(
        scan.source, scan.vars, scan.start, scan.step, scan.accept, whole, measure, layouts, rough or layouts
    )
    whole.cites = (model.add(laid),)
    return whole


def add_technique(model: Model, name: str, filters: Sequence[Filter]) -> None:
    """One rung for filters of one cost. Later ones of that name join it."""
    rung = model.kept(rungs).setdefault(name, [])
    if filters and not rung:
        model.techniques.append(lemma(name, filters[0].cost, lambda view: [f for f in rung if view.shows(f.cites[0])]))
    rung += filters


def rungs(model: Model) -> dict[str, list[Filter]]:
    return {}


def lengths(digits: Sequence[int], total: int) -> list[int]:
    """How many of these digits can make the total."""
    return [n for n in range(len(digits) + 1) if digit_sets([mask_of(digits)] * n, total)]
