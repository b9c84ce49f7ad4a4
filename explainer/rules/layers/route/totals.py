"""What a reader sees at a glance of one total along the route: its last two cells, or its least and its greatest."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, product
from operator import and_, itemgetter

from explainer.model.bits import mask_of, members, single
from explainer.model.board import Cell
from explainer.model.constraints import Source, Sum
from explainer.model.law import Masks
from explainer.propagate.filters.sums import SumFilter, totals, weighted_cliques
from explainer.rules.layers.route.partners import Partners
from explainer.rules.layers.route.shaped import Asked

_REMEMBERED = 512
_LONGEST_RUN = 3  # cells, for their digits to be tried as partners


class Totaller:
    """Its `joined` cells follow each other on the route, so they hold `partners`."""

    def __init__(
        self, asked: Asked, sight: Sequence[int], joined: Sequence[tuple[Cell, Cell]] = (), partners: Partners = ()
    ) -> None:
        cells = asked.cells
        self.asked, self.sight, self.partners = asked, sight, partners
        self.pick = itemgetter(*cells) if cells[1:] else lambda known: (known[cells[0]],)
        self._joined = [(cells.index(a), cells.index(b)) for a, b in joined if len(cells) <= _LONGEST_RUN]
        self._apart = [(i, j) for (i, a), (j, b) in combinations(enumerate(cells), 2) if sight[a] >> b & 1]
        groups = weighted_cliques(dict(zip(cells, asked.weights)), sight)
        self._groups = [(weight, list(map(cells.index, group))) for weight, group in groups]
        self.barring = mask_of(cells) if asked.barred is not None else 0  # it says nothing while three are open
        self._ends = asked.ranges[0][0], asked.ranges[-1][1]
        self.fits, self.narrow = lru_cache(_REMEMBERED)(self._fits), lru_cache(_REMEMBERED)(self._narrow)

    def _is_short(self, masks: Masks) -> bool:
        return bool(self._joined) or sum([mask & mask - 1 > 0 for mask in masks]) <= 2

    def _rows(self, masks: Masks) -> "filter[tuple[int, ...]]":
        def holds(row: tuple[int, ...]) -> bool:
            return (
                self.asked.allows(sum(map(int.__mul__, row, self.asked.weights)))
                and all(row[i] != row[j] for i, j in self._apart)
                and all(self.partners[row[i]] >> row[j] & 1 for i, j in self._joined)
            )

        return filter(holds, product(*map(members, masks)))

    def _fits(self, masks: Masks) -> bool:
        least = most = 0
        for weight, places in self._groups:
            if not (made := totals(tuple([masks[place] for place in places]))):
                return False
            least += weight * made[-(weight < 0)]
            most += weight * made[-(weight > 0)]
        low, high = self._ends
        if low is not None and most < low or high is not None and least > high:
            return False
        return not self._is_short(masks) or any(self._rows(masks))

    def _narrow(self, masks: Masks) -> Masks | None:
        if not self.fits(masks):
            return None
        if all(map(single, masks)):
            return masks
        if self._is_short(masks):
            return tuple(map(mask_of, zip(*self._rows(masks))))
        after, (low, high) = masks, self._ends
        for ends in {(low, None), (None, high)} - {(None, None)}:
            bound = SumFilter(Sum(Source((), ""), self.asked.cells, self.asked.weights, *ends), self.sight, 0)
            after = tuple(map(and_, after, bound.compute(masks) or masks))
        return after if all(after) else masks
