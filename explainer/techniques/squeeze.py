"""One cell, and the cells that small clues tie to it, counted against a house."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, product

from explainer.arguments import cases, lemmas
from explainer.arguments.subject import Aims, Arguing, Batches, Finding, Move, Subject
from explainer.model.argument import MOST_CASES, Brought, Spoke
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import Facts, Source
from explainer.model.inference import Filter, Inference, inferred
from explainer.model.law import Law, Masks
from explainer.model.memo import Memo
from explainer.propagate.position import Position
from explainer.propagate.subsets import stages
from explainer.propagate.view import Unit, View
from explainer.techniques.classic.singles import confined, seeing_all, wanted_digits

SQUEEZE, SHUT_OUT, BROUGHT = 42, 61, 66
_MOST_CLUES = 2

Spokes = dict[int, Filter]
"""For each cell that a clue on two cells ties to the hub, that clue."""


def squeezes(position: Position) -> Iterator[Inference]:
    """Cells of one house need different digits. A digit in the hub that leaves them too few cannot be there."""
    for hub, spokes in _hubs(position).items():
        near = mask_of(spokes)
        if not (near | 1 << hub) & position.focus or not (groups := position.view.kept(_groups_among)[near]):
            continue
        allowed = {
            d: {c: _allowed(position.domains, hub, d, clue) for c, clue in spokes.items()}
            for d in members(position.domains[hub])
        }
        for group in groups:
            for own in allowed.values():
                if not stages([own[cell] for cell in members(group)])[-1]:
                    cells = _crowd({cell: own[cell] for cell in members(group)})
                    found = _Squeeze(hub, {cell: spokes[cell] for cell in cells}).infer(position.domains)
                    if found and len(cells) > 1:
                        yield found


def _groups_among(view: View) -> Memo[int, list[int]]:
    """For some cells, each two or more of them that a house or a clue keeps apart."""
    masks = [mask_of(apart.vars) for apart in view.apart]
    return Memo(lambda cells: list(dict.fromkeys(mask & cells for mask in masks if (mask & cells).bit_count() > 1)))


def shut_outs(position: Position) -> Iterator[Inference]:
    """A house needs a digit. What would clash with each of its places, by sight or by one small clue, is false."""
    hubs, peers = _hubs(position), position.view.peers
    near = {hub: mask_of(spokes) for hub, spokes in hubs.items()}
    for unit, digit, places in wanted_digits(position):
        if not 1 < places.bit_count() <= 4:
            continue
        for hub in hubs:
            if not near[hub] & places:
                continue
            for value in members(position.domains[hub]):
                rest = places & ~(peers[hub] if value == digit else 1 << hub)
                if rest & ~near[hub] or not 0 < rest.bit_count() <= _MOST_CLUES:
                    continue
                spokes = {cell: hubs[hub][cell] for cell in members(rest)}
                if not any(_allowed(position.domains, hub, value, clue) >> digit & 1 for clue in spokes.values()):
                    if found := _ShutOut(hub, spokes, unit, digit, peers[hub]).infer(position.domains):
                        yield found


def brought_digits(position: Position) -> Iterator[Inference]:
    """On a whisper, a 4 has a 9 beside it. If all its places in a house are like that, one of those cells is 9."""
    hubs, whole = _hubs(position), position.model.domains()
    for unit, digit, places in wanted_digits(position):
        if not 1 < places.bit_count() <= MOST_CASES or places & ~mask_of(hubs):
            continue
        brought: dict[int, dict[int, list[Spoke]]] = {}
        for place in members(places):
            for end, clue in hubs[place].items():
                if single(partner := _allowed(whole, place, digit, clue)) and partner != 1 << digit:
                    brought.setdefault(lowest(partner), {}).setdefault(place, []).append(Spoke(place, end, clue.cited))
        for partner, options in brought.items():
            for spokes in product(*options.values()) if mask_of(options) == places else ():
                if targets := seeing_all(position, mask_of(spoke.end for spoke in spokes)) & position.spots[partner]:
                    conclusions = dict.fromkeys(members(targets), position.board.anything & ~(1 << partner))
                    cites = [unit.constraint, *(piece for spoke in spokes for piece in spoke.by.pieces)]
                    node = Brought(unit.needs(digit, places), partner, spokes)
                    yield inferred(node, conclusions, confined(position, unit, digit, places), cites)


def _hubs(position: Position) -> dict[int, Spokes]:
    hubs: dict[int, Spokes] = {}
    still = mask_of(position.open)
    for clue in position.filters:
        if len(clue.vars) == 2 and not clue.mask & ~still:
            a, b = clue.vars
            hubs.setdefault(a, {}).setdefault(b, clue)
            hubs.setdefault(b, {}).setdefault(a, clue)
    return hubs


def _allowed(domains: list[int] | dict[int, int], hub: int, digit: int, clue: Filter) -> int:
    """What the clue leaves its other cell, with this digit in the hub."""
    other = clue.vars[0] == hub
    after = clue.narrow((1 << digit, domains[clue.vars[1]]) if other else (domains[clue.vars[0]], 1 << digit))
    return after[other] if after else 0


def _crowd(masks: dict[int, int]) -> tuple[int, ...]:
    """The fewest of these cells that have fewer digits than cells; none if there are no such."""
    choices = (cells for size in range(1, len(masks) + 1) for cells in combinations(masks, size))
    return next((cells for cells in choices if union(masks[c] for c in cells).bit_count() < len(cells)), ())


class _Squeeze(Arguing):
    def __init__(self, hub: int, spokes: Spokes) -> None:
        cites = [c for clue in spokes.values() for c in clue.cites]
        super().__init__(Source((), "", law=Law("Squeeze")), cites, (hub, *spokes), SQUEEZE + len(spokes))
        self.hub, self.spokes = hub, spokes

    def left(self, masks: Masks, digit: int) -> int:
        own = dict(zip(self.vars, masks))
        return union(_allowed(own, self.hub, digit, clue) for clue in self.spokes.values())

    def compute(self, masks: Masks) -> Masks | None:
        kept = mask_of(d for d in members(masks[0]) if self.left(masks, d).bit_count() >= len(self.spokes))
        return (kept, *masks[1:]) if kept else None

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        yield cases.trials(subject, masks, aims) if aims else lemmas.crowds(subject, masks, self.hub)


class _ShutOut(Arguing):
    def __init__(self, hub: int, spokes: Spokes, unit: Unit, digit: int, seen: int) -> None:
        cites = [unit.constraint, *(c for clue in spokes.values() for c in clue.cites)]
        variables = tuple(dict.fromkeys((hub, *unit.cells)))
        super().__init__(Source((), ""), cites, variables, SHUT_OUT + 2 * len(spokes))
        self.hub, self.spokes, self.unit, self.digit, self.seen = hub, spokes, unit, digit, seen

    def compute(self, masks: Masks) -> Masks | None:
        own = dict(zip(self.vars, masks))
        kept = mask_of(v for v in members(masks[0]) if any(self._room(own, v, cell) for cell in self.unit.cells))
        return (kept, *masks[1:]) if kept else None

    def _room(self, own: dict[int, int], value: int, cell: int) -> bool:
        if cell == self.hub or self.seen >> cell & 1 and value == self.digit:
            return cell == self.hub and value == self.digit
        mask = _allowed(own, self.hub, value, self.spokes[cell]) if cell in self.spokes else own[cell]
        return bool(mask >> self.digit & 1)

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        places = mask_of(cell for cell in self.unit.cells if masks[cell] >> self.digit & 1)

        def confined(move: Move, masks: Facts) -> Finding | None:
            return None if any(masks[c] >> self.digit & 1 for c in members(self.unit.mask & ~places)) else move(masks)

        if aims and places.bit_count() > 1:
            found = cases.places(
                subject.about(_Spokes(self.hub, self.spokes)), masks, aims, self.unit.needs(self.digit, places)
            )
            yield (partial(confined, move) for move in found)


class _Spokes(Filter):
    """The small clues round a hub, which a case reads one at a time."""

    def __init__(self, hub: int, spokes: Spokes) -> None:
        cites = [piece for clue in spokes.values() for piece in clue.cites]
        super().__init__(replace(cites[0].source, law=Law("Shut out")), cites, (hub, *spokes), SHUT_OUT)

    def compute(self, masks: Masks) -> Masks | None:
        return masks
