"""Colouring: cells whose kinds are tied to each other before any is known, and what a house's quota makes of that."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product

from explainer.arguments.ties import Group, Web, link
from explainer.model.argument import Colouring, Colours, Taker, Tie, is_direct
from explainer.model.bits import mask_of, union
from explainer.model.constraints import Facts
from explainer.model.inference import Inference, inferred
from explainer.model.schemes import Scheme, schemes
from explainer.propagate.position import Position
from explainer.propagate.view import Unit

COLOURING = 58
_MOST_TIES = 14


def colourings(position: Position) -> Iterator[Inference]:
    if not position.view.filters:
        return
    for scheme in schemes(position.board.digits):
        web = Web(position, scheme)
        tied = mask_of(web.ties)
        for unit in (unit for unit in position.view.units if (unit.mask & tied).bit_count() > 1):
            position.model.deadline.check()
            yield from _in_unit(position, web, unit)


def _in_unit(position: Position, web: Web, unit: Unit) -> Iterator[Inference]:
    """Tries each group's ways against the number of digits of each kind that the house has."""
    scheme = web.scheme
    kinds = (*scheme.kinds, position.board.anything & ~union(scheme.kinds))
    tied = [Group(cells, ways, ties) for cells, ways, ties in web.groups(unit.cells) if len(ties) <= _MOST_TIES]
    if not tied:
        return
    loose = {c: _kinds_of(position.domains[c], kinds) for c in unit.cells if not any(c in g.cells for g in tied)}
    seen = position.view.table(_in_unit)
    state = (
        scheme,
        *((g.cells, g.ways) for g in tied),
        *loose.items(),
        *(_kinds_of(position.domains[c], kinds) for c in unit.cells),
    )
    if state in seen or not (house := _House(tied, loose, kinds)).fits({}):
        return
    for cell in unit.cells:
        own = _kinds_of(position.domains[cell], kinds)
        if len(own) > 1 and not all(house.fits({cell: k}) for k in own):
            mask = union(kind for k, kind in enumerate(kinds) if house.fits({cell: k}))
            if found := _inference(position, scheme, unit, tied, loose, kinds, (cell,), mask):
                yield found
                return
    for a, b in combinations([c for c in unit.cells if c in web.ties], 2) if len(scheme.kinds) == 2 else ():
        for alike in (True, False):
            if house.links(a, b, alike) and web.worth_joining(a, b):
                if found := _inference(position, scheme, unit, tied, loose, kinds, (a, b), alike):
                    yield found
                    return
    seen[state] = None


@cache
def _kinds_of(mask: int, kinds: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(index for index, kind in enumerate(kinds) if kind & mask)


class _House:
    """Counts are packed one to a decimal place, and the counts that can be reached are the bits of one number."""

    def __init__(self, tied: Sequence[Group], loose: dict[int, tuple[int, ...]], kinds: tuple[int, ...]) -> None:
        self.kinds = range(len(kinds))
        places = [*(10**k for k in range(len(kinds) - 1)), 0]
        self.quota = sum(place * kind.bit_count() for place, kind in zip(places, kinds))
        groups = [*tied, *(Group((cell,), tuple((k,) for k in own)) for cell, own in loose.items())]
        self.groups = [(g.cells, [(way, sum(places[k] for k in way)) for way in g.ways]) for g in groups]

    def fits(self, fixed: dict[int, int]) -> bool:
        """Whether the house can have the right number of each kind, with these cells of these kinds."""
        reached = 1
        for cells, ways in self.groups:
            for cell, kind in fixed.items():
                if cell in cells:
                    ways = [way for way in ways if way[0][cells.index(cell)] == kind]
            reached = union([reached << count for _, count in ways])
        return bool(reached >> self.quota & 1)

    def links(self, a: int, b: int, alike: bool) -> bool:
        wrong = [(i, j) for i in self.kinds for j in self.kinds if max(i, j) > 1 or (i == j) != alike]
        return not any(self.fits({a: i, b: j}) for i, j in wrong)


def _inference(
    position: Position,
    scheme: Scheme,
    unit: Unit,
    tied: list[Group],
    loose: dict[int, tuple[int, ...]],
    kinds: tuple[int, ...],
    about: tuple[int, ...],
    found: int,
) -> Inference | None:
    """`found` is a mask for one cell; for two, whether they are alike. Drops the groups and facts not needed for it."""
    anything = _kinds_of(position.board.anything, kinds)

    def holds(groups: list[Group], rest: dict[int, tuple[int, ...]]) -> bool:
        house = _House(groups, rest, kinds)
        if len(about) == 2:
            return house.links(about[0], about[1], bool(found))
        return not any(kind & ~found and house.fits({about[0]: k}) for k, kind in enumerate(kinds))

    for group in sorted(tied, key=lambda group: -len(group.ties)):
        fewer = [other for other in tied if other is not group]
        wider = loose | {cell: _kinds_of(position.domains[cell], kinds) for cell in group.cells}
        if holds(fewer, wider):
            tied, loose = fewer, wider
    for cell in loose:
        if loose[cell] != anything and holds(tied, loose | {cell: anything}):
            loose = loose | {cell: anything}
    premises: Facts = {c: union(kinds[k] for k in own) for c, own in loose.items() if own != anything}
    bonds = [tie for group in tied for tie in group.ties]
    if not bonds or not is_direct(node := _node(scheme, unit, tied, premises, kinds)):
        return None
    for var, mask in (premise for tie in bonds for premise in tie.premises.items()):
        premises[var] = premises.get(var, -1) & mask
    cites = [unit.constraint, *(piece for tie in bonds for piece in tie.clue.cites)]
    if len(about) == 2:
        return inferred(node, {}, premises, cites, link(scheme, about, bool(found)))
    house = _House(tied, loose, kinds)
    left = {cell: union(kind for k, kind in enumerate(kinds) if house.fits({cell: k})) for cell in unit.cells}
    return inferred(node, {c: mask for c, mask in left.items() if position.domains[c] & ~mask}, premises, cites)


def _node(scheme: Scheme, unit: Unit, tied: Sequence[Group], loose: Facts, kinds: tuple[int, ...]) -> Colouring:
    steady = [group for group in tied if len({tuple(sorted(way)) for way in group.ways}) == 1]
    varying = [group for group in tied if group not in steady]
    cells, taken = tuple(c for group in steady for c in group.cells), [k for group in steady for k in group.ways[0]]
    sets = [union(some) for size in range(1, len(kinds)) for some in combinations(kinds, size)]
    cases = []
    for ways in product(*(group.ways for group in varying)):
        colours = {cell: kinds[k] for group, way in zip(varying, ways) for cell, k in zip(group.cells, way)}
        masks = [*colours.values(), *loose.values(), *(kinds[k] for k in taken)]
        over = (digits for digits in sets if sum(not mask & ~digits for mask in masks) > digits.bit_count() > 0)
        cases.append(Colours(colours, next(over, 0)))
    ties = tuple(Tie(tie.cells, tie.alike, tie.clue.cited) for group in tied for tie in group.ties)
    counts = tuple(Taker(cells, taken.count(k)) for k in range(len(scheme.kinds)) if cells)
    return Colouring(unit.constraint, scheme.kinds, ties, counts, tuple(cases))
