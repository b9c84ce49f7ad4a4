"""Cells that hold the same digit before anyone knows which, and sets of cells that hold the same digits."""

from collections.abc import Iterator, Sequence

from explainer.model.argument import cited
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import Constraint, Unlike
from explainer.model.equalities import Leftovers, TwinPointing, Twins
from explainer.model.inference import Inference, inferred
from explainer.propagate.position import Position
from explainer.propagate.view import View
from explainer.techniques.classic.singles import confined, wanted_digits
from explainer.techniques.regions import Region, equivalences

TWINS, LEFTOVERS = 50, 57
WHOLE_CLASS = 9
_MOST_TWINS = 4

Links = dict[int, dict[int, Constraint]]


class Equals:
    """A cell, and those that a clue or an earlier step makes equal to it."""

    def __init__(self, position: Position, cell: int, links: Links, most: int = _MOST_TWINS) -> None:
        self.paths: dict[int, tuple[Constraint, ...]] = {cell: ()}
        queue = [cell]
        for near in queue:
            for other, link in links.get(near, {}).items():
                if other not in self.paths:
                    self.paths[other] = (*self.paths[near], link)
                    queue.append(other)
        self.cells, self.peers = tuple(queue[:most]), position.view.peers
        self.seen = union(self.peers[c] for c in self.cells)

    def parted(self, unlike: Links) -> int:
        """The cells that one of them has been shown to differ from."""
        return union(mask_of(unlike.get(cell, ())) for cell in self.cells)

    def covering(self, cells: int) -> Twins:
        """The first cell and as few of its twins as see all these cells."""
        used = list(self.cells)
        for twin in reversed(self.cells[1:]):
            if not cells & ~union(self.peers[c] for c in used if c != twin):
                used.remove(twin)
        return self.joining(used[1:])

    def joining(self, others: Sequence[int]) -> Twins:
        """The first cell and these, with the links between them."""
        links = dict.fromkeys(link for twin in others for link in self.paths[twin])
        return Twins((self.cells[0], *others), tuple(map(cited, links)))


def links_of(*twins: Twins) -> list[Constraint]:
    return [piece for each in twins for link in each.by for piece in link.pieces]


def twin_pointing(position: Position) -> Iterator[Inference]:
    """Equal cells cannot hold a digit if, between them, they see all its places in a house."""
    links = equalities(position)
    wanted = list(wanted_digits(position)) if links else []
    for twins in (Equals(position, cell, links) for cell in links):
        cell = twins.cells[0]
        for unit, digit, places in wanted:
            if places and not places & ~twins.seen and position.domains[cell] >> digit & 1:
                found = TwinPointing(unit.needs(digit, places), (twins.covering(places),))
                conclusions = {cell: position.board.anything & ~(1 << digit)}
                premises = confined(position, unit, digit, places)
                yield inferred(found, conclusions, premises, [unit.constraint, *links_of(*found.twins)])


def pointing_at_twins(position: Position) -> Iterator[Inference]:
    """A cell cannot hold a digit if it sees each of that digit's places in a house, or a cell equal to it."""
    links, peers = equalities(position), position.view.peers
    twins = {cell: Equals(position, cell, links) for cell in links}
    for unit, digit, places in wanted_digits(position) if links else ():
        targets = position.spots[digit] & ~places if places & mask_of(twins) else 0
        for place in members(places):
            targets &= twins[place].seen if place in twins else peers[place]
        alike: dict[tuple[tuple[int, int], ...], list[int]] = {}
        for target in members(targets):
            unseen = members(places & ~peers[target])
            stand_ins = ((place, next(c for c in twins[place].cells if peers[target] >> c & 1)) for place in unseen)
            alike.setdefault(tuple(stand_ins), []).append(target)
        for pairs, cells in alike.items():
            found = TwinPointing(unit.needs(digit, places), tuple(twins[a].joining([b]) for a, b in pairs))
            if 0 < len(cites := links_of(*found.twins)) <= _MOST_TWINS:
                conclusions = dict.fromkeys(cells, position.board.anything & ~(1 << digit))
                yield inferred(found, conclusions, confined(position, unit, digit, places), [unit.constraint, *cites])


def leftovers(position: Position) -> Iterator[Inference]:
    """Some houses, less as many others, leave two sets of cells with the same digits.

    So one set has room for each digit at least as often as the other holds it.
    """
    domains, anything = position.domains, position.board.anything
    having, sure = [0] * 10, [0] * 10
    for cell in position.board.cells:
        for digit in members(domains[cell]):
            having[digit] |= 1 << cell
        if single(domains[cell]):
            sure[lowest(domains[cell])] |= 1 << cell
    for region, plus, minus in position.view.kept(_without_repeats):
        for sign, first, second in ((1, plus, minus), (-1, minus, plus)):
            for digit in position.board.digits:
                if (count := (having[digit] & second).bit_count()) > 2 or (sure[digit] & first).bit_count() != count:
                    continue
                bit, here, there = 1 << digit, members(first), members(second)
                room, held = members(having[digit] & second), members(sure[digit] & first)
                conclusions = {c: anything & ~bit for c in here if c not in held and domains[c] & bit}
                conclusions |= {cell: bit for cell in room if domains[cell] != bit}
                if conclusions:
                    premises = dict.fromkeys(held, bit) | {c: anything & ~bit for c in there if c not in room}
                    added, taken = (
                        tuple(u.constraint for u, times in region.units if times == s) for s in (sign, -sign)
                    )
                    found = Leftovers(added, taken, digit, held, room)
                    yield inferred(found, conclusions, premises, added + taken)


def _without_repeats(view: View) -> list[tuple[Region, int, int]]:
    """Each equivalence in which no cell stands twice, with the masks of its two sets."""
    plain = (each for each in view.kept(equivalences) if each.mask.bit_count() == len(each.plus + each.minus))
    return [(each, mask_of(each.plus), mask_of(each.minus)) for each in plain]


def differences(position: Position) -> Links:
    links: Links = {}
    for result in (result for result in position.derived if isinstance(result, Unlike)):
        cell, *others = result.vars
        for other in others:
            links.setdefault(cell, {})[other] = links.setdefault(other, {})[cell] = result
    return links


def equalities(position: Position) -> Links:
    return position.kept(_equalities)


def _equalities(position: Position) -> Links:
    links: Links = {}
    anything = position.board.anything
    for clue in position.filters:
        if len(clue.vars) == 2 and all(position.model.is_cell(v) and not position.placed >> v & 1 for v in clue.vars):
            if all(clue.narrow((1 << d, anything)) == (1 << d, 1 << d) for d in position.board.digits):
                a, b = clue.vars
                links.setdefault(a, {})[b] = links.setdefault(b, {})[a] = clue.cites[0]
    return links
