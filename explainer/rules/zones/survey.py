"""A position at a glance: where each symbol can be, and where the zones surely are, as masks of cells."""

from collections.abc import Sequence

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
        self.zones: Sequence[Var] = ()
        self.can: list[int] = []  # for each symbol, the cells that can have it
        self.sure: list[int] = []  # and those that must
        self.inside = self.outside = 0
        self._domains: Sequence[int] = ()
        self._packed: dict[int, int] = {}

    def of(self, domains: Sequence[int]) -> "Survey":
        if domains is not self._domains:
            self._domains, width, packed = domains, self.width, self._packed
            whole = sum([(packed.get(m) or self._pack(m)) << cell for cell, m in enumerate(domains[:width])])
            layers = [whole >> shift & (1 << width) - 1 for shift in range(0, 2 * _SYMBOLS * width, width)]
            self.can, self.sure = layers[:_SYMBOLS], layers[_SYMBOLS:]
            self.inside = sum([1 << cell for cell, var in enumerate(self.zones) if domains[var] == IN])
            self.outside = sum([1 << cell for cell, var in enumerate(self.zones) if domains[var] == OUT])
        return self

    def reach(self, cells: int) -> int:
        """These cells and all that touch them."""
        around = self.contents.around
        return union([around[cell] for cell in members(cells)])

    def _pack(self, mask: int) -> int:
        having = self.contents.having
        flags = [*(mask & values != 0 for values in having), *(0 != mask == mask & values for values in having)]
        packed = self._packed[mask] = sum([flag << layer * self.width for layer, flag in enumerate(flags)])
        return packed
