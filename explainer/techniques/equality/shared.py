"""Two clues on the same cells, or on sets with the same digits, allow only the combinations that suit both.

A renban of three that holds the digits of an arrow's three cells is {1,2,3} or {2,3,4}.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice, permutations

from explainer.arguments.subject import Aims, Arguing, Batches, Finding, Subject
from explainer.model.argument import MOST_LISTED, cited
from explainer.model.bits import mask_of, members, union
from explainer.model.constraints import Facts, SameDigits, Sum
from explainer.model.equalities import Match, Shared
from explainer.model.inference import Filter, Inference
from explainer.model.law import Law, Masks
from explainer.propagate.position import Position
from explainer.propagate.subsets import digit_sets

SHARED = 52
_MOST_CELLS = 4
_LONGEST_CLUE = 7


def shared_combinations(position: Position) -> Iterator[Inference]:
    made = position.view.table(_Shared)
    for match, first, second in _pairs(position):
        if (key := (first, second, match.cells, match.others)) not in made:
            made[key] = _Shared(match, first, second)
        if found := made[key].infer(position.domains):
            yield found


def _pairs(position: Position) -> Iterator[tuple[Match, Filter, Filter]]:
    still, peers = mask_of(position.open), position.view.peers
    clues = [
        clue
        for clue in (*position.filters, *position.view.joints)
        if (clue.mask & still).bit_count() > 1 and len(clue.vars) <= _LONGEST_CLUE and clue.lends(position.domains)
        if not isinstance(clue.cites[0], SameDigits)
    ]
    on_pair: dict[tuple[int, int], list[Filter]] = {}
    for clue in clues:
        for a, b in combinations(members(clue.mask & still), 2):
            on_pair.setdefault((a, b), []).append(clue)
    for first, second in dict.fromkeys(pair for some in on_pair.values() for pair in permutations(some, 2)):
        cells = members(first.mask & second.mask & still)
        if (first.mask | second.mask) & position.focus and len(cells) <= _MOST_CELLS and _are_two(first, second):
            if all(peers[a] >> b & 1 for a, b in combinations(cells, 2)):
                yield Match(cells, cells, ()), first, second
    for same in (c for c in position.derived if isinstance(c, SameDigits)):
        for cells, others in permutations(same.sides):
            for first in (clue for clue in clues if not mask_of(cells) & ~clue.mask):
                for second in (clue for clue in clues if not mask_of(others) & ~clue.mask):
                    yield Match(cells, others, (cited(same),)), first, second


def _are_two(first: Filter, second: Filter) -> bool:
    """Two sums are better added up than listed, and two pieces of one clue are read as that clue."""
    sums = all(isinstance(piece, Sum) for piece in (*first.cites, *second.cites))
    return not sums and first.source.lines != second.source.lines


def _fits(clue: Filter, masks: Facts, cells: tuple[int, ...], digits: int) -> bool:
    """Whether the clue can have these digits in these cells, in some order."""
    own = [masks[var] & digits if var in cells else masks[var] for var in clue.vars]
    return clue.narrow(tuple(own)) is not None


class _Shared(Arguing):
    def __init__(self, match: Match, first: Filter, second: Filter) -> None:
        source = replace(first.source, tag="", law=Law("Shared combinations"), readings=())
        cites = [*first.cites, *second.cites, *(piece for link in match.by for piece in link.pieces)]
        super().__init__(source, cites, tuple(dict.fromkeys((*first.vars, *second.vars))), SHARED)
        self.match, self.first, self.second = match, first, second

    def find(self, masks: Facts) -> Finding | None:
        cells, others = self.match.cells, self.match.others
        options = map(mask_of, digit_sets([masks[cell] for cell in cells]))
        ways = tuple(islice((way for way in options if _fits(self.first, masks, cells, way)), MOST_LISTED + 1))
        if not 0 < len(ways) <= MOST_LISTED:
            return None
        kept = tuple(way for way in ways if _fits(self.second, masks, others, way))
        found = Shared(self.match, self.first.cited, self.second.cited, ways, kept)
        return Finding(found, dict.fromkeys((*cells, *others), union(kept)) if kept else None)

    def compute(self, masks: Masks) -> Masks | None:
        if not (found := self.find(dict(zip(self.vars, masks)))):
            return masks
        left = tuple(mask & found.shows.get(var, -1) if found.shows else 0 for var, mask in zip(self.vars, masks))
        return left if all(left) else None

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        yield [self.find]
