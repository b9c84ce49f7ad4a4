"""A clue's share of a house: its cells there, and how many digits of a kind they can take."""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from itertools import combinations
from operator import and_, or_

from explainer.model.bits import mask_of, members, union
from explainer.model.inference import Filter
from explainer.model.law import Masks
from explainer.model.memo import Memo, remembered
from explainer.model.schemes import named_classes
from explainer.propagate.filters.choice import SelfFiltering
from explainer.propagate.filters.fillings import FillingsFilter, fillings
from explainer.propagate.position import Position
from explainer.propagate.view import Unit, View

_LARGEST_CLUE = 7
_LARGEST_DERIVED = 4
_LARGEST_SHARE = 5
_REMEMBERED = 8_000
_COUNTS = bytes(byte.bit_count() for byte in range(256))


class Share:
    def __init__(self, clue: FillingsFilter, mask: int) -> None:
        self.clue, self.mask, self.cells = clue, mask, members(mask)
        self._rows: dict[int, list[int]] = {}

    def rows(self, kind: int) -> list[int]:
        """The fillings with none, one, two … digits of this kind in these cells."""
        if kind not in self._rows:
            counts = [-1]
            for cell in self.cells:
                has = union(
                    rows for digit, rows in self.clue.uses[self.clue.vars.index(cell)].items() if kind >> digit & 1
                )
                counts = [same & ~has | fewer & has for same, fewer in zip([*counts, 0], [0, *counts])]
            self._rows[kind] = counts
        return self._rows[kind]

    def own(self, masks: Masks) -> list[int]:
        """Of the clue's candidates, those of these cells."""
        return [masks[self.clue.vars.index(cell)] for cell in self.cells]

    def sets(self, masks: Masks) -> list[int]:
        """The sets of digits that these cells can hold."""
        clue = self.clue
        ways = {0: clue.alive(masks)}
        for cell, mask in zip(self.cells, self.own(masks)):
            uses = clue.uses[clue.vars.index(cell)]
            options = [(1 << digit, rows) for digit, rows in uses.items() if mask >> digit & 1]
            longer: dict[int, int] = {}
            for held, alive in ways.items():
                for bit, using in options:
                    if not held & bit and (rows := alive & using):
                        longer[held | bit] = longer.get(held | bit, 0) | rows
            ways = longer
        return list(ways)

    def takes_by_rule(self, kind: int, count: int, least: bool) -> bool:
        """Whether its rule speaks of the kind, and gives these cells at least or at most so many, whatever they are."""
        fewer, more = self.rows(kind)[:count], self.rows(kind)[count + 1 :]
        whole = union(self.clue.uses[0].values())
        speaks = any(kind == own for own, _ in self.clue.cites[0].source.law.kinds)
        return speaks and not whole & union(fewer if least else more)

    def within(self, masks: Masks, kind: int, least: int, most: int) -> Masks:
        """What the clue allows, if these cells take from `least` to `most` digits of the kind."""
        live = self.clue.alive(masks) & union(self.rows(kind)[max(least, 0) : max(most + 1, 0)])
        return self.clue.used(masks, live) if live else (0,) * len(masks)


class Kinds:
    """The sets of digits that are worth counting. A count for each of them is kept in a byte, so all go at once."""

    def __init__(self, digits: tuple[int, ...]) -> None:
        small = (mask_of(chosen) for size in (2, 3) for chosen in combinations(digits, size))
        self.all = list(dict.fromkeys([*named_classes(digits), *small]))
        self.places = {kind: place for place, kind in enumerate(self.all)}
        self._meets = self._table(lambda mask, kind: bool(mask & kind))
        self._within = self._table(lambda mask, kind: not mask & ~kind)
        self._tally = self._table(lambda mask, kind: (1 << (mask & kind).bit_count()) - 1)

    def _table(self, count: Callable[[int, int], int]) -> Callable[[int], int]:
        return remembered(lambda mask: int.from_bytes(bytes([count(mask, kind) for kind in self.all])))

    def sure(self, masks: Sequence[int]) -> bytes:
        """How many cells with these candidates must be of each kind."""
        return sum(map(self._within, masks)).to_bytes(len(self.all))

    def able(self, masks: Sequence[int]) -> bytes:
        return sum(map(self._meets, masks)).to_bytes(len(self.all))

    def bounds(self, sets: Sequence[int]) -> tuple[bytes, bytes]:
        """The fewest and the most of each kind in any of these sets of digits."""
        tallies, size = list(map(self._tally, sets)), len(self.all)
        least, most = reduce(and_, tallies), reduce(or_, tallies)
        return least.to_bytes(size).translate(_COUNTS), most.to_bytes(size).translate(_COUNTS)


kinds_of = cache(Kinds)


class Takes:
    """A share under given candidates. For each of the `Kinds`: the `least` and the `most` that it takes, and by how
    much those are tighter than its cells' candidates alone would show."""

    def __init__(self, share: Share, masks: Masks, sets: list[int], kinds: Kinds) -> None:
        self.share, self.masks = share, masks
        self.least, self.most = kinds.bounds(sets)
        own = share.own(masks)
        self.gains = _less(self.least, kinds.sure(own)), _less(kinds.able(own), self.most)
        self.width = _less(self.most, self.least)
        self._bites: dict[tuple[int, int, int], bool] = {}

    def bites(self, kind: int, least: int, most: int) -> bool:
        """Whether holding it to these counts would cost the clue a candidate."""
        if (key := (kind, least, most)) not in self._bites:
            self._bites[key] = self.share.within(self.masks, kind, least, most) != self.masks
        return self._bites[key]


def _less(counts: bytes, others: bytes) -> bytes:
    return (int.from_bytes(counts) - int.from_bytes(others)).to_bytes(len(counts))


class Shares:
    """Finds and remembers the shares of one view."""

    def __init__(self, view: View) -> None:
        self.view, self.kinds = view, kinds_of(view.model.board.digits)
        self._short = Memo(self._readable)
        self.searched: set[object] = set()
        self._twins: dict[Filter, FillingsFilter | None] = {}
        self._shares: dict[tuple[Filter, int], Share] = {}
        self._takes: dict[tuple[Share, Masks], Takes | None] = {}

    def clues(self, position: Position, long_sums: bool) -> list[FillingsFilter]:
        if len(self._takes) > _REMEMBERED:
            self._takes.clear()
            self.searched.clear()
        live = [c for c in (*position.filters, *self.view.joints) if (c.mask & ~position.placed).bit_count() > 1]
        return [twin for c in live if (long_sums or self._short[c]) and (twin := self.listed(c))]

    def of(self, position: Position, unit: Unit, clues: list[FillingsFilter]) -> list[Takes]:
        still = unit.mask & ~position.placed
        near = [clue for clue in clues if 2 <= (clue.mask & still).bit_count() <= _LARGEST_SHARE]
        if not position.focus & union([unit.mask, *(clue.mask for clue in near)]):
            return []
        found = []
        for clue in near:
            if (clue, clue.mask & still) not in self._shares:
                self._shares[clue, clue.mask & still] = Share(clue, clue.mask & still)
            key = self._shares[clue, clue.mask & still], clue.pick(position.domains)
            if key not in self._takes:
                sets = key[0].sets(key[1])
                self._takes[key] = Takes(*key, sets, self.kinds) if sets else None
            if takes := self._takes[key]:
                found.append(takes)
        return found

    def _readable(self, clue: Filter) -> bool:
        """A derived sum is easy to count only if it is short, or lies in one house like a cage."""
        short = bool(clue.source.lines) or len(clue.vars) <= _LARGEST_DERIVED
        return short or any(not clue.mask & ~unit.mask for unit in self.view.units)

    def listed(self, clue: Filter) -> FillingsFilter | None:
        """The same clue with its fillings listed, if they are few enough."""
        if isinstance(clue, FillingsFilter):
            return clue
        if any(isinstance(cited, SelfFiltering) for cited in clue.cites):
            return None
        if clue not in self._twins:
            found = fillings(self.view.model, clue.cites, self.view.peers) if len(clue.vars) <= _LARGEST_CLUE else None
            self._twins[clue] = FillingsFilter(clue.source, clue.cites, *found, clue.cost) if found else None
        return self._twins[clue]
