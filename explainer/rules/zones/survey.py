"""A position at a glance: where each symbol can be, and where the zones surely are, as masks of cells."""

from collections.abc import Sequence
from functools import lru_cache

from explainer.model.bits import members, union
from explainer.model.constraints import Var
from explainer.model.model import Model
from explainer.rules.zones.contents import IN, OUT, SCELL, contents_of

_SYMBOLS = SCELL + 1


class Survey:
    """Every technique of this package reads the same one, which is made again only when the candidates change."""

    def __init__(self, model: Model) -> None:
        self.contents = contents_of(model.board)
        self.width = model.board.size**2
        self.zones: Sequence[Var] = ()  # each cell's zone variable; they are consecutive
        self.can: list[int] = []  # for each symbol, the cells that can have it
        self.sure: list[int] = []  # and those that must
        self.inside = self.outside = 0
        self._domains: Sequence[int] = ()
        self._whole = 0  # all the layers of `can` and `sure`, side by side
        self._pack = lru_cache(maxsize=1 << 14)(self._flags)

    def of(self, domains: Sequence[int]) -> "Survey":
        if domains is self._domains:
            return self
        before, width, self._domains = self._domains or [0] * len(domains), self.width, domains
        if changed := [cell for cell in range(width) if domains[cell] != before[cell]]:
            for cell in changed:
                self._whole ^= (self._pack(before[cell]) ^ self._pack(domains[cell])) << cell
            layers = [self._whole >> shift & (1 << width) - 1 for shift in range(0, 2 * _SYMBOLS * width, width)]
            self.can, self.sure = layers[:_SYMBOLS], layers[_SYMBOLS:]
        zones = slice(self.zones[0], self.zones[-1] + 1) if self.zones else slice(0)
        if domains[zones] != before[zones]:
            self.inside = sum([1 << cell for cell, mask in enumerate(domains[zones]) if mask == IN])
            self.outside = sum([1 << cell for cell, mask in enumerate(domains[zones]) if mask == OUT])
        return self

    def reach(self, cells: int) -> int:
        """These cells and all that touch them."""
        around = self.contents.around
        return union([around[cell] for cell in members(cells)])

    def _flags(self, mask: int) -> int:
        having = self.contents.having
        flags = [*(mask & values != 0 for values in having), *(0 != mask == mask & values for values in having)]
        return sum([flag << layer * self.width for layer, flag in enumerate(flags)])
