"""Wings, colouring and chains of at most five links.

A strong link joins two claims of which at least one is true; a weak link, two of which at most one is. Along
strong, weak, strong (weak, strong), one of the two ends is true, so whatever clashes with both is false.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

from explainer.model.argument import Chain, Cited, Link, Spot, Wing
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import Facts
from explainer.model.inference import Filter, Inference, inferred
from explainer.propagate.position import Position
from explainer.propagate.view import Unit
from explainer.techniques.classic.singles import confined, seeing_all, wanted_digits

SHORT, XYZ, GROUPED = 64, 68, 76
_LONG = 74  # three strong links that are no wing
_CELLS = 81
_LARGEST_GROUP = 4


class Claim(NamedTuple):
    """The digit is in one of these cells."""

    digit: int
    cells: int

    @property
    def candidates(self) -> int:
        return self.cells << self.digit * _CELLS

    @property
    def spot(self) -> Spot:
        return Spot(self.digit, members(self.cells))


class Strong(NamedTuple):
    """A strong link: the two candidates of a cell, or the places of a digit in a house."""

    start: Claim
    end: Claim
    unit: Unit | None


def chains(position: Position) -> Iterator[Inference]:
    links = list(_strong_links(position))
    clashes = {claim: _clashes(position, claim) for claim in dict.fromkeys(c for link in links for c in link[:2])}
    by_clue = _clue_clashes(position, list(clashes))
    starting: dict[Claim, list[Strong]] = {}
    for link in links:
        starting.setdefault(link.start, []).append(link)
    by_first: dict[int, list[tuple[int, list[Strong]]]] = {}
    for claim, own_links in starting.items():
        by_first.setdefault(lowest(claim.candidates), []).append((claim.candidates, own_links))
    firsts = mask_of(by_first)
    onward = {
        claim: [
            link
            for first in members(clash & firsts)
            for candidates, own_links in by_first[first]
            if candidates & clash == candidates
            for link in own_links
        ]
        for claim, clash in clashes.items()
    }
    for claim, other in by_clue:
        if claim in onward and other.candidates & ~clashes[claim]:
            onward[claim] += starting.get(other, [])
    best: dict[int, tuple[int, Chain, tuple[Strong, ...]]] = {}

    def weak(a: Claim, b: Claim) -> Cited | None:
        return by_clue[a, b].cited if b.candidates & ~clashes[a] else None

    def chain(path: tuple[Strong, ...]) -> Chain:
        return _chain(path, tuple(weak(a.end, b.start) for a, b in zip(path, path[1:])))

    def weigh(gone: int, least: int, *path: Strong) -> None:
        """`least` is what a chain of its shape costs at the least."""
        if gone not in best or least < best[gone][0]:
            found = chain(path)
            if gone not in best or found.cost < best[gone][0]:
                best[gone] = found.cost, found, path

    reach = dict(clashes)
    for claim, other in by_clue:
        reach[claim] = reach.get(claim, 0) | other.candidates
    ahead = {claim: [(link, clashes[link.end]) for link in found] for claim, found in onward.items()}
    beyond = {claim: union([clash for _, clash in found]) for claim, found in ahead.items()}
    pairs: dict[int, tuple[Strong, ...]] = {}
    unpaired = -1
    for first in links:
        position.model.deadline.check()
        start, own, near = first.start, clashes[first.start], reach[first.start]
        for second, clash in ahead[first.end]:
            if own & clash:
                weigh(own & clash, SHORT, first, second)
            if new := near & reach[second.end] & unpaired & ~(own & clash):
                pairs |= dict.fromkeys(members(new), (first, second))
                unpaired ^= new
            for third, last in ahead[second.end] if own & beyond[second.end] else ():
                if own & last and third.end > start:
                    weigh(own & last, _LONG if first.unit or third.unit else SHORT, first, second, third)
    for gone, (_, found, path) in sorted(best.items(), key=lambda item: item[1][0]):
        yield _inference(position, found, path, gone)
    for candidate, path in pairs.items():  # two strong links leave room for a clue as the weak link at each end
        target = Claim(candidate // _CELLS, 1 << candidate % _CELLS)
        found = replace(chain(path), ends=(weak(path[0].start, target), weak(path[1].end, target)))
        yield _inference(position, found, path, 1 << candidate)


def grouped_chains(position: Position) -> Iterator[Inference]:
    """Chains of one digit whose claims are any few cells of a house, as a knight's move or a diagonal parts them.

    Each house's places are parted into those that the claim before it sees, and the rest.
    """
    houses: dict[int, list[tuple[Unit, int]]] = {}
    for unit, digit, places in wanted_digits(position):
        if 1 < places.bit_count() <= 2 * _LARGEST_GROUP:
            houses.setdefault(digit, []).append((unit, places))
    for digit, own in houses.items():
        position.model.deadline.check()
        if (state := (position.spots[digit], *own)) in (fruitless := position.view.table(grouped_chains)):
            continue
        onward, done = cache(partial(_parted, position, digit, own)), 0
        for target in members(position.spots[digit]):
            paths: list[tuple[Strong, ...]] = [(link,) for link in onward(1 << target)]
            for _ in range(2):
                paths = [(*path, link) for path in paths for link in onward(path[-1].end.cells)]
                closed = (path for path in paths if not path[-1].end.cells & ~position.view.peers[target])
                if path := min(closed, key=_size, default=None):
                    gone = _clashes(position, path[0].start) & _clashes(position, path[-1].end)
                    if gone & ~done:
                        done |= gone
                        yield _inference(position, _chain(path, (None,) * (len(path) - 1)), path, gone)
                    break
        if not done:
            fruitless[state] = None


def _parted(position: Position, digit: int, houses: Sequence[tuple[Unit, int]], cells: int) -> list[Strong]:
    """The strong links that start in sight of all these cells."""
    seen = seeing_all(position, cells)
    return [
        Strong(Claim(digit, start), Claim(digit, places ^ start), unit)
        for unit, places in houses
        if (start := places & seen)
        and not places & cells
        and start.bit_count() <= _LARGEST_GROUP
        and 0 < (places ^ start).bit_count() <= _LARGEST_GROUP
    ]


def _size(path: tuple[Strong, ...]) -> int:
    return sum((link.start.cells | link.end.cells).bit_count() for link in path)


def _chain(path: tuple[Strong, ...], joins: tuple[Cited | None, ...]) -> Chain:
    links = (Link(start.spot, end.spot, unit.constraint if unit else None) for start, end, unit in path)
    return Chain(tuple(links), joins)


def xyz_wings(position: Position) -> Iterator[Inference]:
    """A cell with x, y, z sees one with x, z and one with y, z. Whichever it holds, one of the three is z."""
    domains = position.domains
    for pivot in (cell for cell in position.open if domains[cell].bit_count() == 3):
        wings = [c for c in members(position.view.peers[pivot]) if domains[c].bit_count() == 2]
        for a, b in combinations([c for c in wings if not domains[c] & ~domains[pivot]], 2):
            if single(z := domains[a] & domains[b]):
                if targets := seeing_all(position, mask_of((pivot, a, b))) & position.spots[lowest(z)]:
                    conclusions = dict.fromkeys(members(targets), position.board.anything & ~z)
                    premises = {cell: domains[cell] for cell in (pivot, a, b)}
                    yield inferred(Wing(pivot, (a, b), lowest(z)), conclusions, premises)


def _strong_links(position: Position) -> Iterator[Strong]:
    for cell in position.open:
        if position.domains[cell].bit_count() == 2:
            a, b = (Claim(digit, 1 << cell) for digit in members(position.domains[cell]))
            yield from (Strong(a, b, None), Strong(b, a, None))
    seen = set()
    for unit, digit, places in wanted_digits(position):
        if (digit, places) in seen or not 2 <= places.bit_count() <= 5:
            continue
        seen.add((digit, places))
        pieces = list(dict.fromkeys([places & other.mask for other in position.view.units if other is not unit]))
        for part in dict.fromkeys(pieces + [1 << cell for cell in members(places)]):
            rest = places & ~part
            if part and rest and (single(rest) or any(not rest & ~piece for piece in pieces if piece != places)):
                if part != places and (places.bit_count() == 2 or places not in pieces):
                    yield Strong(Claim(digit, part), Claim(digit, rest), unit)
                    yield Strong(Claim(digit, rest), Claim(digit, part), unit)


def _clashes(position: Position, claim: Claim) -> int:
    """The candidates that cannot be true with it."""
    found = Claim(claim.digit, seeing_all(position, claim.cells) & position.spots[claim.digit]).candidates
    if single(claim.cells):
        others = members(position.domains[lowest(claim.cells)] & ~(1 << claim.digit))
        found |= sum(Claim(digit, claim.cells).candidates for digit in others)
    return found


def _clue_clashes(position: Position, claims: list[Claim]) -> dict[tuple[Claim, Claim], Filter]:
    """Weak links that a clue on two cells makes, such as a dot."""
    found, known, board = {}, set(claims), position.board
    for clue in position.filters:
        if len(clue.vars) == 2 and all(map(position.model.is_cell, clue.vars)):
            a, b = clue.vars
            for mine in (c for d in members(position.domains[a]) if (c := Claim(d, 1 << a)) in known):
                allowed = clue.narrow((1 << mine.digit, board.anything))
                for digit in members(position.domains[b] & ~allowed[1]) if allowed else ():
                    found[mine, Claim(digit, 1 << b)] = found[Claim(digit, 1 << b), mine] = clue
    return found


def _inference(position: Position, chain: Chain, path: tuple[Strong, ...], gone: int) -> Inference:
    anything = position.board.anything
    premises: Facts = {}
    for start, end, unit in path:
        pair = {lowest(start.cells): 1 << start.digit | 1 << end.digit}
        for var, mask in (confined(position, unit, start.digit, start.cells | end.cells) if unit else pair).items():
            premises[var] = premises.get(var, anything) & mask
    conclusions: Facts = {}
    for digit, cell in (divmod(candidate, _CELLS) for candidate in members(gone)):
        conclusions[cell] = conclusions.get(cell, anything) & ~(1 << digit)
    clues = [piece for clue in (*chain.joins, *chain.ends) if clue for piece in clue.pieces]
    return inferred(chain, conclusions, premises, [*(link.house for link in chain.links if link.house), *clues])
