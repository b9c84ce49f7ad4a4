"""What a sum allows, given which of its cells see each other."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise, repeat
from operator import call, getitem, gt, itemgetter, mul
from typing import NamedTuple

from explainer.model.bits import mask_of, members
from explainer.model.constraints import Sum, Var
from explainer.model.inference import Filter
from explainer.model.law import Masks
from explainer.model.memo import Memo
from explainer.propagate.subsets import making, totals_of

_IS_OPEN = bytes([0, 0, *[1] * 254])  # by the number of candidates


def cliques(variables: Sequence[Var], peers: Sequence[int]) -> list[list[Var]]:
    """Splits the variables into few groups of cells that all see each other, greedily, the largest first."""
    cells = tuple([var for var in variables if var < len(peers)])
    among = mask_of(cells)
    groups = _cliques(cells, tuple([peers[cell] & among for cell in cells]))
    return [*map(list, groups), *([var] for var in variables if var >= len(peers))]


@lru_cache(maxsize=1 << 13)
def _cliques(cells: tuple[Var, ...], sight: tuple[int, ...]) -> list[list[Var]]:
    groups, left, peers = [], list(cells), dict(zip(cells, sight))
    while left:
        best: list[Var] = []
        among = mask_of(left)
        for seed in left:
            if (near := peers[seed] & among).bit_count() < len(best):
                continue
            seen = [var for var in left if near >> var & 1 and var != seed]
            for order in (seen, seen[::-1]):
                group, common = [seed], near
                for var in order:
                    if common >> var & 1:
                        group.append(var)
                        common &= peers[var]
                if len(group) > len(best):
                    best = group
            if len(best) == len(left) or len(best) == 9:
                break
        groups.append(sorted(best, key=left.index))
        left = [var for var in left if var not in best]
    return groups


def weighted_cliques(terms: dict[Var, int], peers: Sequence[int]) -> list[tuple[int, list[Var]]]:
    """A sum's terms as groups of cells that see each other and have one weight."""
    return [
        (weight, group)
        for weight in dict.fromkeys(terms.values())
        for group in cliques([var for var in terms if terms[var] == weight], peers)
    ]


def totals(masks: Sequence[int]) -> Sequence[int]:
    """What one variable, or some cells that all see each other, can add up to."""
    return totals_of(tuple(masks))


class _Reach(NamedTuple):
    """What a group of terms can add to a sum."""

    least: int
    width: int  # how much more, at the most; -1 if it cannot be filled
    gap: int  # the most amounts in a row, within that, that it cannot add
    solid: int  # its width, if it has no gap
    totals: int  # its own, as a mask
    left: Masks | None = None  # its candidates if any total will do, unless those are all that it has


def _reach(weight: int, masks: Masks) -> _Reach:
    reach = _reach_of(weight, totals_of(masks))
    is_roomy = all(map(gt, sorted(map(int.bit_count, masks)), range(1, len(masks))))  # so no few of them use digits up
    if is_roomy or not reach.totals or (left := making(masks, reach.totals)) == masks:
        return reach
    return reach._replace(left=left)


@lru_cache(maxsize=1 << 12)
def _reach_of(weight: int, options: tuple[int, ...]) -> _Reach:
    if not options:
        return _Reach(0, -1, 0, 0, 0)
    amounts = sorted(weight * total for total in options)
    width, gap = amounts[-1] - amounts[0], max((b - a - 1 for a, b in pairwise(amounts) if a < b), default=0)
    return _Reach(amounts[0], width, gap, 0 if gap else width, mask_of(options))


@lru_cache(maxsize=1 << 12)
def _shifts(weight: int, least: int, options: int) -> list[tuple[int, int]]:
    """How much more than the least each of these totals adds, with that total as a bit."""
    return [(weight * total - least, 1 << total) for total in members(options)]


@cache
def _reaches(weight: int) -> Memo[Masks, _Reach]:
    return Memo(partial(_reach, weight))


def _picker(places: Sequence[int]) -> Callable[[Masks], Masks]:
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


class _Grouping:
    """A sum's terms, by their places in it: those that are settled, and the groups of those that are open."""

    def __init__(self, total: Sum, peers: Sequence[int], is_open: bytes) -> None:
        settled = [place for place, open_ in enumerate(is_open) if not open_]
        self.settled, self.weights = _picker(settled), [total.weights[place] for place in settled]
        self.base = -sum(self.weights)  # a value is one less than its mask's length
        terms = {var: weight for var, weight, open_ in zip(total.vars, total.weights, is_open) if open_}
        self.groups = [(w, list(map(total.vars.index, group))) for w, group in weighted_cliques(terms, peers)]
        self.picks = [_picker(places) for _, places in self.groups]
        self.reaches = [_reaches(weight) for weight, _ in self.groups]


class SumFilter(Filter):
    """Works out each group's possible totals, then which of them can add up."""

    def __init__(self, constraint: Sum, peers: Sequence[int], cost: int) -> None:
        super().__init__(constraint.source, (constraint,), constraint.vars, cost)
        self.sum, self.peers = constraint, peers
        self._groupings = Memo(partial(_Grouping, constraint, peers))

    def compute(self, masks: Masks) -> Masks | None:
        try:
            grouping = self._groupings[bytes(map(int.bit_count, masks)).translate(_IS_OPEN)]
        except ValueError:  # a total with more values than a byte counts
            grouping = self._groupings[bytes([mask.bit_count() > 1 for mask in masks])]
        base = sum(map(mul, grouping.weights, map(int.bit_length, grouping.settled(masks))), grouping.base)
        if not grouping.groups:
            return masks if self.sum.allows(base) else None
        owns = list(map(call, grouping.picks, repeat(masks)))
        reaches: list[_Reach] = list(map(getitem, grouping.reaches, owns))
        leasts, widths, gaps, solids, every, lefts = zip(*reaches)
        base, span, low, high = sum(leasts, base), sum(widths), self.sum.low, self.sum.high
        rise = span if high is None else min(span, high - base)  # how far the groups may be above their least, in all
        fall = span if low is None else min(span, base + span - low)
        if rise < 0 or fall < 0 or rise + fall < span or -1 in widths:
            return None
        if (gap := max(gaps)) and (len(solids) < 2 or sorted(solids)[-2] < gap):
            fits = _exactly(grouping, reaches, span - fall, rise)
        elif max(widths) > min(rise, fall):  # whichever group is left out, another fills all the gaps
            fits = [_within(weight, reach, rise, fall) for (weight, _), reach in zip(grouping.groups, reaches)]
        elif any(lefts):
            fits = every
        else:
            return masks
        if not all(fits):
            return None
        kept = list(masks)
        for (_, places), own, fit, whole, left in zip(grouping.groups, owns, fits, every, lefts):
            if left := left if fit == whole else making(own, fit):
                for place, mask in zip(places, left):
                    kept[place] = mask
        return tuple(kept)


def _within(weight: int, reach: _Reach, rise: int, fall: int) -> int:
    """A group's totals that add no more than `rise` above its least, and no less than `fall` below its most."""
    _, width, _, _, options, _ = reach
    if width <= rise and width <= fall:
        return options
    up, down = (rise // weight, fall // weight) if weight > 0 else (fall // -weight, rise // -weight)
    cut = max(0, options.bit_length() - 1 - down)
    return (options & ((options & -options) << up + 1) - 1) >> cut << cut


def _exactly(grouping: _Grouping, reaches: list[_Reach], low: int, high: int) -> Sequence[int]:
    """For each group, its totals in the ways to add from `low` to `high` more than the least."""
    made, work = 1, []  # bit t: the groups so far can add t
    for (weight, _), reach in zip(grouping.groups, reaches):
        shifts, before, made = _shifts(weight, reach.least, reach.totals), made, 0
        work.append((shifts, before))
        for shift, _ in shifts:
            made |= before << shift
    made, fits = (made & (2 << high) - 1) >> low << low, []
    for shifts, before in reversed(work):
        earlier = fit = 0
        for shift, total in shifts:
            if back := made >> shift & before:
                earlier |= back
                fit |= total
        made = earlier
        fits.append(fit)
    return fits[::-1]
