"""Cells that differ though they do not see each other.

The digit of r1c1 is in r2c4 or r2c5 in box 2. Both see r2c9, so r2c9 differs from r1c1. Thousands of such things are
true, so only those are noted that soon leave a digit one place in a house, or rule out a candidate.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial, reduce
from itertools import permutations
from operator import and_

from explainer.model.argument import Lemma, Role, cited
from explainer.model.bits import mask_of, members, single
from explainer.model.constraints import Source, Sum, Unlike
from explainer.model.inference import Inference, inferred
from explainer.model.law import Law
from explainer.propagate.position import Position
from explainer.techniques.equality.barred import needs
from explainer.techniques.equality.survey import Survey

UNLIKE = 92
_MOST_NOTES = 6  # behind one result
_ROUNDS = 4
_MOST_PLACES = 4
PARTED = Source((), "", silent=True)
_PARTNERS = Law(
    "Pairs with one total",
    "{ours} make the same total as {theirs}, and {seeing} sees {seen}. So {cell} differs from {others}.",
    idea="Two pairs with the same total share both their digits or neither.",
    whole=True,
    cost=60,
)

Pair = tuple[int, int]


@dataclass(eq=False)
class _Note:
    """A cell differs from some others, by one argument. `write` gives it, for those of them that are needed."""

    cell: int
    write: Callable[[Unlike], Inference]
    needs: list[Pair]  # the differences that it rests on
    places: tuple[int, ...] = ()  # and each of the others must differ from all these

    def rests_on(self, other: int) -> list[Pair]:
        return [*self.needs, *((other, place) for place in self.places)]


def differing_cells(position: Position) -> Iterator[Inference]:
    """The notes behind each result, as far as they rest on no others. Once those are taken, it finds the next."""
    search = _Search(position)
    proofs = (search.behind(pairs) for pairs in search.results())
    wanted: dict[_Note, set[int]] = {}
    for note, others in (item for proof in proofs if len(proof) <= _MOST_NOTES for item in proof.items()):
        wanted.setdefault(note, set()).update(others)
    for note, others in wanted.items():
        if not any(pair in search.notes for other in others for pair in note.rests_on(other)):
            yield note.write(Unlike(PARTED, (note.cell, *sorted(others))))


class _Search:
    """Works out differences round by round, each from those of the rounds before."""

    def __init__(self, position: Position) -> None:
        self.position, self.survey = position, Survey(position)
        survey, peers = self.survey, position.view.peers
        self.start = {cell: survey.places(cell) for cell in position.open}
        self.rooms = dict(self.start)
        self.apart = [peers[cell] | mask_of(survey.unlike.get(cell, ())) for cell in position.board.cells]
        self.notes: dict[Pair, _Note] = {}
        for note, others in sorted(self._partners(), key=lambda found: -found[1].bit_count()):
            self._take(note, others)
        for _ in range(_ROUNDS):
            position.model.deadline.check()
            for note, others in sorted(self._pointings(), key=lambda found: len(found[0].needs) + len(found[0].places)):
                self._take(note, others)

    def _take(self, note: _Note, others: int) -> None:
        cell = note.cell
        for other in members(others & self.rooms[cell] & ~self.position.placed):
            self.notes[cell, other] = self.notes[other, cell] = note
            for a, b in ((cell, other), (other, cell)):
                self.rooms[a] &= ~(1 << b)
                self.apart[a] |= 1 << b

    def _partners(self) -> Iterator[tuple[_Note, int]]:
        """Of two pairs with the same total, if one cell of each differs, so do the other two."""
        position, peers = self.position, self.position.view.peers
        sums = (c for c in position.view.constraints if isinstance(c, Sum) and c.weights == (1, 1) and c.low == c.high)
        pairs = [c for c in sums if all(var in self.rooms for var in c.vars) and not c.source.implied]
        for ours, theirs in permutations(pairs, 2):
            for cell, partner in permutations(ours.vars) if ours.low == theirs.low else ():
                others = mask_of(a for a, b in permutations(theirs.vars) if peers[partner] >> b & 1)
                if others and not set(ours.vars) & set(theirs.vars):
                    yield _Note(cell, partial(_by_partners, ours, theirs), []), others

    def _pointings(self) -> Iterator[tuple[_Note, int]]:
        for cell, room in self.rooms.items():
            own = mask_of(self.survey.classes[cell].cells)
            for unit in self.position.view.units:
                if 1 < (places := room & unit.mask).bit_count() <= _MOST_PLACES and not unit.mask & own:
                    if others := reduce(and_, [self.apart[place] for place in members(places)], room & ~own):
                        write = partial(self.survey.pointing, unit, places)
                        yield _Note(cell, write, self._parted(cell, unit.mask & ~places), members(places)), others

    def _parted(self, cell: int, cells: int) -> list[Pair]:
        return [(cell, other) for other in members(cells & self.start[cell])]

    def results(self) -> Iterator[list[Pair]]:
        """For each thing that now follows, the differences that it takes."""
        position = self.position
        changed = [cell for cell, room in self.rooms.items() if room != self.start[cell]]
        held = list(needs(position)) if changed else []
        for cell in changed:
            room, own = self.rooms[cell], mask_of(self.survey.classes[cell].cells)
            for unit in position.view.units:
                if single(place := room & unit.mask) and not unit.mask & own and not place & position.placed:
                    yield self._parted(cell, unit.mask & ~place)
            for _, digits, places in held:
                if position.domains[cell] & digits and not places & room:
                    yield self._parted(cell, places)

    def behind(self, pairs: list[Pair]) -> dict[_Note, set[int]]:
        """The notes that give these differences, each with the cells that it must name."""
        found: dict[_Note, set[int]] = {}
        for a, b in (queue := list(pairs)):
            if (note := self.notes.get((a, b))) and len(found) <= _MOST_NOTES:
                if (other := b if a == note.cell else a) not in found.setdefault(note, set()):
                    found[note].add(other)
                    queue += note.rests_on(other)
        return found


def _by_partners(ours: Sum, theirs: Sum, result: Unlike) -> Inference:
    cell, *others = result.vars
    partners = {a: b for pair in (ours, theirs) for a, b in permutations(pair.vars)}
    roles = {"ours": ours.vars, "theirs": theirs.vars, "cell": (cell,), "others": tuple(others)}
    roles |= {"seeing": (partners[cell],), "seen": tuple(partners[other] for other in others)}
    lemma = Lemma(_PARTNERS, cited(ours, theirs), tuple(Role(*item) for item in roles.items()))
    return inferred(lemma, {}, {}, (ours, theirs), result)
