"""What a sum allows, given which of its cells see each other."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from operator import itemgetter, mul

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


Reach = tuple[int, int, tuple[tuple[int, int], ...], Masks | None]
"""What a group adds to a sum. First the least; then the rest, as a mask of how much more; then each of those with the
group's own total as a bit; and its candidates if any total will do, or None if those are all that it has."""


def _reach(weight: int, masks: Masks) -> Reach:
    least, more, shifts, every = _shifts(weight, totals_of(masks))
    left = making(masks, every) if every and len(masks) > 1 else masks
    return least, more, shifts, None if left == masks else left


@lru_cache(maxsize=1 << 12)
def _shifts(weight: int, options: tuple[int, ...]) -> tuple[int, int, tuple[tuple[int, int], ...], int]:
    least = weight * options[0 if weight > 0 else -1] if options else 0
    shifts = tuple([(weight * total - least, 1 << total) for total in options])
    return least, mask_of(shift for shift, _ in shifts), shifts, mask_of(options)


@cache
def _reaches(weight: int) -> Memo[Masks, Reach]:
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
        groups = ((weight, list(map(total.vars.index, group))) for weight, group in weighted_cliques(terms, peers))
        self.groups = [(places, _picker(places), _reaches(weight)) for weight, places in groups]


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
        made = 1  # bit t: the groups so far can add up to base + t
        work = []
        for places, pick, reaches in grouping.groups:
            least, more, shifts, left = reaches[own := pick(masks)]
            if not more:
                return None
            work.append((places, own, more, shifts, left, made))
            base += least
            if made == 1:
                made = more
            elif not (made & made + 1 or more & more + 1):  # two runs make a run
                made |= made * (more + 1 >> 1) | more
            else:
                before, made = made, 0
                for shift in members(more):
                    made |= before << shift
        low, high = self.sum.low, self.sum.high
        if high is not None and high - base + 1 < made.bit_length():
            made &= (1 << max(0, high - base + 1)) - 1
        if low is not None and low > base:
            made = made >> (low - base) << (low - base)
        if not made:
            return None
        kept = list(masks)
        for places, own, more, shifts, left, before in reversed(work):
            widest, gaps = more.bit_length() - 1, before & before + 1 or more & more + 1 or made & made + (made & -made)
            if not gaps and made & before and made >> widest:  # its least and greatest totals fit, so all between do
                made = ((1 << made.bit_length()) - max(1, (made & -made) >> widest)) & before
            else:
                earlier = fits = 0
                for shift, total in shifts:
                    if back := made >> shift & before:
                        earlier |= back
                        fits |= total
                made, left = earlier, making(own, fits)
            if left and left != own:
                for place, mask in zip(places, left):
                    kept[place] = mask
        return tuple(kept)
