"""The arguments about one sum: its bounds, its last two terms, the totals of a few terms, and its remainders."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations, product, takewhile
from operator import mul

from explainer.arguments.lemmas import pooled
from explainer.arguments.subject import Finding, Move, Subject
from explainer.model.argument import MOST_LISTED, Bound, Extreme, LastTerms, Residue, Totals
from explainer.model.bits import highest, lowest, mask_of, members, single, union
from explainer.model.constraints import Facts, Sum, Var
from explainer.model.law import Masks
from explainer.propagate.filters.sums import weighted_cliques
from explainer.propagate.subsets import WITH, stages, survivors

_MOST_TOTALLED = 3  # terms
_MOST_PAIRS = 30  # of their values, for a reader to add up


def moves(subject: Subject, total: Sum, masks: Facts, cells: Sequence[Var], failing: bool = False) -> Iterator[Move]:
    """`cells` are the terms that are not taken as settled. With `failing`, only a contradiction is of use."""
    weights = dict(zip(total.vars, total.weights))
    if len(cells) <= 2:
        for apart, target in product((False, True) if cells[1:] and subject.sees(*cells) else (False,), (*cells, None)):
            yield partial(_last_terms, subject, total, tuple(cells), apart, target)
        if not cells[1:]:
            return
    for groups in subject.worked(_groupings, total, tuple(cells)):
        for low in (True, False):
            if (total.high if low else total.low) is not None:
                yield partial(_bound, subject, total, groups, low, failing)
    if total.low != total.high:
        return
    for target in (*cells, None):
        if 1 < len(rest := tuple(cell for cell in cells if cell != target)) <= _MOST_TOTALLED:
            yield partial(_totals, subject, total, rest, target)
    moduli = dict.fromkeys([2, 3, *(abs(weight) for weight in total.weights if abs(weight) > 1)])
    for modulus in () if failing else moduli:
        unknown = [cell for cell in cells if len(_remainders(weights[cell], masks[cell], modulus)) > 1]
        if len(unknown) == 1:
            yield partial(_residue, subject, total, cells, modulus, unknown[0])


def _groupings(subject: Subject, total: Sum, cells: Sequence[Var]) -> list[list[list[Var]]]:
    """The terms in groups that see each other: greedily, house by house, and round the cells that owe a digit."""
    peers, weights = subject.peers, dict(zip(total.vars, total.weights))
    terms = {cell: weights[cell] for cell in cells}
    found = [[group for _, group in weighted_cliques(terms, peers)]]
    if len(found[0]) == len(set(terms.values())):
        return found
    houses = subject.model.board.houses
    firsts = [[house.cells for house in houses if house.key[0] == kind] for kind in "brc"]
    firsts += [[subject.limit.vars]] if subject.limit else []
    for own in firsts:
        groups = [[cell for cell in some if terms.get(cell) == w] for some in own for w in set(terms.values())]
        groups = [g for g in groups if g[1:] and all(subject.sees(a, b) for a, b in combinations(g, 2))]
        rest = {var: weight for var, weight in terms.items() if not any(var in group for group in groups)}
        groups += [group for _, group in weighted_cliques(rest, peers)]
        if not any(sorted(map(sorted, groups)) == sorted(map(sorted, other)) for other in found):
            found.append(groups)
    return found


def _settled(total: Sum, masks: Facts, cells: Sequence[Var]) -> int | None:
    """What the other terms add; None unless each has one value."""
    made = 0
    for var, weight in zip(total.vars, total.weights):
        if var not in cells:
            if masks[var].bit_count() != 1:
                return None
            made += weight * (masks[var].bit_length() - 1)
    return made


@lru_cache(maxsize=1 << 13)
def _sets(masks: tuple[int, ...], held: int, rising: bool) -> list[tuple[int, ...]]:
    """The combinations of cells that see each other, with the digit `held` if there is one, by their totals."""
    if len(masks) == 1:
        return [(value,) for value in members(masks[0] & 1 << held if held else masks[0])[:: 1 if rising else -1]]
    return _by_total(stages(masks)[-1] & (WITH[held] if held else -1), rising)


@lru_cache(maxsize=1 << 12)
def _by_total(family: int, rising: bool) -> list[tuple[int, ...]]:
    return sorted(sorted(members(each << 1) for each in members(family)), key=sum)[:: 1 if rising else -1]


@lru_cache(maxsize=1 << 14)
def _ends(masks: tuple[int, ...], held: int, rising: bool, room: int) -> list[int]:
    """What is left to each of those cells, if their total is within `room` of its first."""
    sets = _sets(masks, held, rising)
    first = sum(sets[0])
    near = [mask_of(digits) for digits in takewhile(lambda digits: abs(sum(digits) - first) <= room, sets)]
    if not room:
        return [union(near)] * len(masks)
    ends = [1 << max(0, first + (room if rising else -room))]
    if masks[1:]:
        ends = survivors(masks, stages(masks), sum([1 << (digits >> 1) for digits in near]))
    return [(2 << highest(end)) - 1 if rising else -1 << lowest(end) for end in ends]


def _bound(
    subject: Subject, total: Sum, groups: list[list[Var]], low: bool, failing: bool, masks: Facts
) -> Finding | None:
    """No group can move further from its extreme than the sum has to spare."""
    weights, limit = dict(zip(total.vars, total.weights)), subject.limit
    if (reached := _settled(total, masks, [var for group in groups for var in group])) is None:
        return None
    options, firsts = [], []
    for group in groups:
        owes = limit and limit.low and single(limit.mask) and set(limit.vars) <= set(group)
        own, weight = tuple(map(masks.__getitem__, group)), weights[group[0]]
        held, rising = lowest(limit.mask) if limit and owes else 0, low == (weight > 0)
        if not (sets := _sets(own, held, rising)):
            return None
        options.append((group, own, held, rising, abs(weight)))
        firsts.append(sets[0])
        reached += weight * sum(sets[0])
    spare = (total.high or 0) - reached if low else reached - (total.low or 0)
    if failing and spare >= 0:
        return None
    bound = Bound(total, low, tuple(map(Extreme, map(tuple, groups), firsts)), spare)
    if spare < 0:
        return Finding(bound, None)
    shows: Facts = {}
    variables = subject.model.variables
    for group, own, held, rising, weight in options:
        for var, end in zip(group, _ends(own, held, rising, spare // weight)):
            shows[var] = variables[var].domain & end
    return Finding(bound, shows)


def tight(subject: Subject, masks: Facts) -> Iterator[Move]:
    """A sum's one filling as its least or its greatest: cell by cell, if that does, or else in groups."""
    total, cells = subject.total, subject.open(masks)
    if not total or total.low != total.high or not all(map(subject.model.is_cell, cells)):
        return
    weights = {weight for var, weight in zip(total.vars, total.weights) if var in cells}
    if not subject.model.board.contents.one_digit or not cells[2:] and weights != {1, -1}:
        return
    groupings = [[[cell] for cell in cells], *subject.worked(_groupings, total, tuple(cells))]
    for groups, low in product(groupings, (True, False)):
        pools = ((len(group), union(masks[cell] for cell in group)) for group in groups if group[1:])
        is_known = any(size == pool.bit_count() and not (low and highest(pool) == size) for size, pool in pools)
        if groups[1:] and not is_known:  # a set that is known, or is all of the sum, is plainer as a combination
            yield partial(_seated, partial(_bound, subject, total, groups, low, False))


def _seated(bound: Move, masks: Facts) -> Finding | None:
    if not (found := bound(masks)) or not isinstance(node := found.argument, Bound) or node.spare:
        return None
    seats = {cell: bit for group in node.groups for cell, bit in seating(group, masks).items()}
    return Finding(node, (found.shows or {}) | seats)


def seating(group: Extreme, masks: Facts) -> Facts:
    """The cells that have room for only one of the group's digits, each once those before it have theirs."""
    seats: Facts = {}
    for cell in group.cells * len(group.cells):
        if cell not in seats and single(left := masks[cell] & mask_of(group.values) & ~union(seats.values())):
            seats[cell] = left
    return seats


def _last_terms(
    subject: Subject, total: Sum, cells: tuple[Var, ...], apart: bool, target: Var | None, masks: Facts
) -> Finding | None:
    """What one term leaves the `target`; or with none, what the sum leaves of the candidates that both share."""
    if (base := _settled(total, masks, cells)) is None:
        return None
    weights = tuple([total.weights[total.vars.index(cell)] for cell in cells])
    start = masks if target is not None else pooled(subject, masks, cells, apart)
    shows = {}
    for place, cell in enumerate(cells):
        if target is None or target == cell:
            rows = tuple([subject.domain(var) if var == cell else start[var] for var in cells])
            shows[cell] = _last_values(total.low, total.high, base, weights, rows, apart, place)
    possible = all(masks[cell] & mask for cell, mask in shows.items()) and (bool(cells) or total.allows(base))
    return Finding(LastTerms(total, cells, apart), shows if possible else None)


@lru_cache(maxsize=1 << 13)
def _last_values(
    low: int | None, high: int | None, base: int, weights: Masks, masks: Masks, apart: bool, place: int
) -> int:
    """The values at this place in the fillings that lie within the bounds."""
    found = 0
    for row in product(*map(members, masks)):
        made = sum(map(mul, weights, row), base)
        if (low is None or low <= made) and (high is None or made <= high) and not (apart and row[0] == row[1]):
            found |= 1 << row[place]
    return found


@lru_cache(maxsize=1 << 13)
def _few_totals(masks: Masks, seeing: tuple[tuple[int, int], ...]) -> list[int]:
    """What some terms can make, where these pairs of them differ. None, if that is too much for a reader to add up."""
    makes, sets = set(), set()
    for row in product(*map(members, masks)):
        if all(row[i] != row[j] for i, j in seeing):
            makes.add(sum(row))
            sets.add(tuple(sorted(row)))
            if len(makes) > MOST_LISTED or len(sets) > _MOST_PAIRS:
                return []
    return sorted(makes)


def _totals(subject: Subject, total: Sum, cells: tuple[Var, ...], target: Var | None, masks: Facts) -> Finding | None:
    weights = dict(zip(total.vars, total.weights))
    base = _settled(total, masks, [*cells, -1 if target is None else target])
    if base is None or len({weights[cell] for cell in cells}) > 1:
        return None
    seeing = tuple([(i, j) for i, j in combinations(range(len(cells)), 2) if subject.sees(cells[i], cells[j])])
    if not (makes := _few_totals(tuple(map(masks.__getitem__, cells)), seeing)):
        return None
    left = {(total.low or 0) - base - weights[cells[0]] * made for made in makes}
    found = Totals(total, cells, tuple(makes))
    if target is None:
        return None if 0 in left else Finding(found, None)
    shown = mask_of(value for value in members(subject.domain(target)) if weights[target] * value in left)
    return Finding(found, {target: shown} if shown & masks[target] else None)


@lru_cache(maxsize=1 << 13)
def _remainders(weight: int, mask: int, modulus: int) -> set[int]:
    return {weight * value % modulus for value in members(mask)}


def _residue(
    subject: Subject, total: Sum, cells: Sequence[Var], modulus: int, cell: Var, masks: Facts
) -> Finding | None:
    weights = dict(zip(total.vars, total.weights))
    known = [_remainders(weight, masks[var], modulus) for var, weight in weights.items() if var != cell]
    if any(len(each) != 1 for each in known) or _settled(total, masks, cells) is None:
        return None
    remainder = ((total.low or 0) - sum(map(min, known))) % modulus
    shown = mask_of(v for v in members(subject.domain(cell)) if weights[cell] * v % modulus == remainder)
    return Finding(Residue(total, modulus, cell, remainder), {cell: shown}) if shown & masks[cell] else None
