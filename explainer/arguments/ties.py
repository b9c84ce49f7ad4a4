"""Which cells' kinds the clues tie together, under one scheme."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import combinations

from explainer.model.bits import mask_of, single, union
from explainer.model.constraints import Constraint, Facts, Source, Sum, Table
from explainer.model.inference import Filter
from explainer.model.law import Law
from explainer.model.schemes import Scheme
from explainer.propagate.position import Position

_LARGEST_CLUE = 6
_MOST_OPEN = 3  # with more open cells, a clue does not show a tie at a glance


@dataclass(frozen=True, eq=False)
class Bond:
    """Two cells are of one kind, or of different kinds, by one clue."""

    cells: tuple[int, int]
    alike: bool
    clue: Filter
    premises: Facts


Kinds = tuple[int, ...]
"""A kind for each cell of a group; the index one past the scheme's kinds is "none of them"."""


@dataclass(frozen=True)
class Group:
    """Cells of one house that are coloured together, and the ways in which they can be."""

    cells: tuple[int, ...]
    ways: tuple[Kinds, ...]
    ties: tuple[Bond, ...] = ()


@lru_cache(maxsize=1 << 12)
def _ways(cells: int, kinds: int, bonds: tuple[tuple[int, ...], ...]) -> list[Kinds]:
    """The colourings of so many cells; none, if they are many. A bond is two of them, rising, and whether alike."""
    ways: list[Kinds] = [()]
    for cell in range(cells):
        back = [(other, alike) for other, own, alike in bonds if own == cell]
        ways = [(*w, k) for w in ways for k in range(kinds) if all((w[other] == k) == alike for other, alike in back)]
        if len(ways) > 48:
            return []
    return ways


class Web:
    def __init__(self, position: Position, scheme: Scheme) -> None:
        self.position, self.scheme = position, scheme
        domains, whole = position.domains, union(scheme.kinds)
        self.undecided = {
            cell
            for cell in position.open
            if not domains[cell] & ~whole and sum(bool(domains[cell] & k) for k in scheme.kinds) > 1
        }
        self.ties: dict[int, dict[int, Bond]] = {}
        self._trees: dict[int, dict[int, int | None]] = {}
        undecided = mask_of(self.undecided)
        for clue in position.filters:
            if len(clue.vars) > _LARGEST_CLUE or (own := clue.mask & undecided).bit_count() < 2:
                continue
            key = scheme, own, clue.pick(domains)
            for tie in clue.kept(key, partial(self._ties_of, clue)) if clue.lends(domains) else ():
                a, b = tie.cells
                self.ties.setdefault(a, {}).setdefault(b, tie)
                self.ties.setdefault(b, {}).setdefault(a, tie)

    def worth_joining(self, a: int, b: int) -> bool:
        """Whether a tie between the two would be new, and would join two colourings that clues have begun."""
        return {a, b} <= self.undecided and a in self.ties and b in self.ties and not self.joins(a, b)

    def joins(self, a: int, b: int) -> bool:
        return a in self.ties and b in self._tree(a)

    def groups(
        self, cells: Sequence[int]
    ) -> Iterator[tuple[tuple[int, ...], tuple[tuple[int, ...], ...], tuple[Bond, ...]]]:
        """Among these cells, those that are tied together: with the kinds that they can take, and the ties used."""
        left = [cell for cell in cells if cell in self.ties]
        while left:
            tree = self._tree(left[0])
            own = tuple(cell for cell in left if cell in tree)
            left = [cell for cell in left if cell not in tree]
            if len(own) < 2:
                continue
            path = {cell: None for end in own for cell in _to_root(tree, end)}
            if len(self.scheme.kinds) > 2:
                path |= {c: None for a in list(path) for c in self.ties[a] if len(path.keys() & self.ties[c]) > 1}
                ties = [self.ties[a][b] for a, b in combinations(path, 2) if b in self.ties[a]]
            else:
                ties = [self.ties[cell][parent] for cell in path if (parent := tree[cell]) is not None]
            order = [cell for cell in tree if cell in path]
            bonds = tuple((*sorted(map(order.index, tie.cells)), tie.alike) for tie in ties)
            ways = _ways(len(order), len(self.scheme.kinds), bonds)
            if ways and len(ways) <= 6:
                yield own, tuple(dict.fromkeys(tuple(way[order.index(c)] for c in own) for way in ways)), tuple(ties)

    def _tree(self, root: int) -> dict[int, int | None]:
        if root in self._trees:
            return self._trees[root]
        tree = self._trees[root] = {root: None}
        queue = [root]
        for cell in queue:
            for other in self.ties[cell]:
                if other not in tree:
                    tree[other] = cell
                    queue.append(other)
        return tree

    def _ties_of(self, clue: Filter) -> list[Bond]:
        found = []
        places = [i for i, var in enumerate(clue.vars) if var in self.undecided]
        masks = list(clue.pick(self.position.domains))
        plain = isinstance(clue.cites[0], Sum) and self.scheme.name == "parity"
        for i, j in combinations(places, 2) if plain or sum(not single(mask) for mask in masks) <= _MOST_OPEN else ():
            for alike in (True, False):
                if self._tied(clue, masks, i, j, alike):
                    premises = self._premises(clue, masks, i, j, alike)
                    found.append(Bond((clue.vars[i], clue.vars[j]), alike, clue, premises))
        return found

    def _tied(self, clue: Filter, masks: list[int], i: int, j: int, alike: bool) -> bool:
        whole = union(self.scheme.kinds)
        for kind in self.scheme.kinds:
            after = clue.narrow((*masks[:i], masks[i] & kind, *masks[i + 1 :]))
            if after and after[j] & ~(kind if alike else whole & ~kind):
                return False
        return not clue.narrow((*masks[:i], masks[i] & ~whole, *masks[i + 1 :]))

    def _premises(self, clue: Filter, masks: list[int], i: int, j: int, alike: bool) -> Facts:
        wide = list(masks)
        whole = self.position.model.domains(clue.vars)
        for index, domain in enumerate(whole):
            kinds = union(kind for kind in self.scheme.kinds if kind & masks[index])
            for trial in (domain, masks[index] | kinds & domain):
                if trial != wide[index] and self._tied(clue, [*wide[:index], trial, *wide[index + 1 :]], i, j, alike):
                    wide[index] = trial
                    break
        return {var: mask for var, mask, domain in zip(clue.vars, wide, whole) if mask != domain}


def _to_root(tree: dict[int, int | None], cell: int | None) -> Iterator[int]:
    while cell is not None:
        yield cell
        cell = tree[cell]


def link(scheme: Scheme, cells: tuple[int, ...], alike: bool) -> Constraint:
    """That two cells are of one kind, or of different kinds, as a result for later steps."""
    first, second = scheme.kinds

    def test(a: int, b: int) -> bool:
        both = 1 << a | 1 << b
        if both & ~(first | second):
            return False
        same = not both & ~first or not both & first
        return same == alike

    sort = "have the same parity" if alike else "differ in parity"
    if scheme.name != "parity":
        sort = "are both high or both low" if alike else "are one high and one low"
    law = Law("Colouring", "{a} and {b} " + sort, kinds=tuple(zip(scheme.kinds, scheme.words)))
    return Table(Source((), "", law=law), cells, test)
