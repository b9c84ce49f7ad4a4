"""Lists the few ways in which a clue can be filled: as combinations, cell by cell, or as its rule lays them out."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations, islice
from operator import and_

from explainer.arguments.subject import Finding, LaidOut, Move, Subject, TooHard
from explainer.model.argument import MOST_LISTED, Among, Fillings, Seat, Way
from explainer.model.bits import members, single, union
from explainer.model.constraints import Facts, Sum, Var
from explainer.model.law import Masks
from explainer.propagate.filters.sums import cliques
from explainer.propagate.subsets import digit_masks

_PATIENCE = 150  # combinations tried
_MOST_CELLS = 9
_MOST_PARTS = 7
_SEATED = 4  # cells; with so many, a reader does not see at a glance which combinations have no seating
_MOST_UNSEATED = 3

Groups = Sequence[Sequence[Var]]


def moves(subject: Subject, masks: Facts, cells: Sequence[Var], unordered: bool = False) -> Iterator[Move]:
    """With `unordered`, even a line whose order matters may be listed by its combinations."""
    if isinstance(clue := subject.clue, LaidOut):
        for index, _ in enumerate(clue.layouts(masks)):
            yield partial(_laid_out, subject, index)
        return
    for groups in subject.worked(_groupings, tuple(cells), unordered) if 1 < len(cells) <= _MOST_CELLS else ():
        yield partial(listing, subject, groups, False)
        if any(group[1:] for group in groups):
            yield partial(listing, subject, groups, True)


def _groupings(subject: Subject, cells: Sequence[Var], unordered: bool) -> list[Groups]:
    """Cells that see each other, and that count alike in every sum, may be listed as one combination."""
    found: list[Groups] = []
    stepped = all(len(piece.vars) == 2 and not isinstance(piece, Sum) for piece in subject.clue.cites)
    if subject.model.board.contents.one_digit and (unordered or not stepped and not subject.clue.source.law.ordered):
        sums = [dict(zip(piece.vars, piece.weights)) for piece in subject.clue.cites if isinstance(piece, Sum)]
        alike: dict[tuple[int, ...], list[Var]] = {}
        for var in cells:
            alike.setdefault(tuple(terms.get(var, 0) for terms in sums), []).append(var)
        groups = [group for some in alike.values() for group in cliques(some, subject.peers)]
        if not sums and len(whole := cliques(subject.clue.vars, subject.peers)) == 1:
            found.append(whole)  # with its placed digits, as a renban's run is written
        elif len(groups) < len(cells) and (sums or len(groups) == 1):
            found.append(groups)
    row = subject.in_order(subject.clue.vars if stepped else cells)  # a line is read out with its placed digits
    return found + [[[var] for var in row]] * (len(row) <= _MOST_PARTS)


def listing(subject: Subject, groups: Groups, seated: bool, masks: Facts) -> Finding | None:
    """The ways to fill these groups. Whatever else the clue has is left out of the list."""
    ways = subject.worked(_few_ways, tuple(map(tuple, groups)), subject.row(masks))
    seats = _seats(ways, masks) if seated and ways else ()
    return _found(subject, ways, seats) if seats or not seated else None


def _few_ways(subject: Subject, groups: tuple[tuple[Var, ...], ...], row: Masks) -> list[Way]:
    """None, if they are too many or too hard to list."""
    lister = _Lister(subject, groups)
    try:
        if len(ways := lister.ways(row, MOST_LISTED)) > MOST_LISTED:
            return []
        free = [[place for place in places if not single(row[place])] for places in lister.places] if ways else []
        if any(len(places) >= _SEATED for places in free):
            pools = {place: union(row[other] for other in places) for places in free for place in places}
            most = max(MOST_LISTED, len(ways) + _MOST_UNSEATED)
            if len(lister.ways(tuple(pools.get(place, mask) for place, mask in enumerate(row)), most)) > most:
                return []
    except TooHard:
        return []
    return [tuple(map(Among, groups, way)) for way in ways]


class _Lister:
    """Gives each group its digits in turn."""

    def __init__(self, subject: Subject, groups: Groups) -> None:
        self.subject = subject
        self.places = [list(map(subject.vars.index, group)) for group in groups]
        total = subject.total if subject.total and subject.total.low == subject.total.high else None
        self.total = total.low if total else None
        self.weights = dict(zip(map(subject.vars.index, total.vars), total.weights)) if total else {}

    def ways(self, row: Masks, most: int) -> list[tuple[int, ...]]:
        """It stops once it has more than `most`."""
        self.found: list[tuple[int, ...]] = []
        self.most, self.tries = most, _PATIENCE
        self._extend((), row)
        return self.found

    def _extend(self, way: tuple[int, ...], row: Masks) -> None:
        self.tries -= 1
        if self.tries < 0:
            raise TooHard
        if not (left := self.subject.narrow_row(row)):
            return
        if len(way) == len(self.places):
            if self.subject.can_fill_row(left):
                self.found.append(way)
            return
        places, masks = self.places[len(way)], list(left)
        for values in digit_masks(tuple(map(left.__getitem__, places)), self._share(places, left)):
            for place in places:
                masks[place] = left[place] & values
            self._extend((*way, values), tuple(masks))
            if len(self.found) > self.most:
                return

    def _share(self, places: list[int], row: Masks) -> int | None:
        """What a group must make, if it is all that is open of a sum."""
        if (left := self.total) is None:
            return None
        for place, weight in self.weights.items():
            if place in places:
                if weight != self.weights[places[0]]:
                    return None
            elif row[place].bit_count() == 1:
                left -= weight * (row[place].bit_length() - 1)
            else:
                return None
        return left // self.weights[places[0]]


def _laid_out(subject: Subject, index: int, masks: Facts) -> Finding | None:
    assert isinstance(subject.clue, LaidOut)
    options = next(islice(subject.clue.layouts(masks), index, None), ())
    whole = subject.about(subject.clue.whole, subject.limit)
    try:
        live = (way for way in options if whole.can_fill(_within(masks, way)))
        return _found(subject, list(islice(live, MOST_LISTED + 1)), ())
    except TooHard:
        return None


def _within(masks: Facts, way: Way) -> Facts:
    return masks | {var: masks[var] & part.values for part in way for var in part.cells}


def _seats(ways: Sequence[Way], masks: Facts) -> tuple[Seat, ...]:
    found = []
    for parts in zip(*ways):
        for digit in members(reduce(and_, (part.values for part in parts))) if parts[0].cells[1:] else ():
            able = [cell for cell in parts[0].cells if masks[cell] >> digit & 1]
            if len(able) == 1 and not single(masks[able[0]] & union(part.values for part in parts)):
                found.append(Seat(digit, able[0]))
    return tuple(found)


def _found(subject: Subject, ways: Sequence[Way], seats: tuple[Seat, ...]) -> Finding | None:
    if not 0 < len(ways) <= MOST_LISTED:
        return None
    shows = dict.fromkeys(subject.clue.vars, 0)
    for way in ways:
        own = {var: part.values for part in reversed(way) for var in part.cells}
        for var in shows:
            shows[var] |= own[var] if var in own else _allowed(subject, way, var)
    shows = {var: subject.domain(var) & mask for var, mask in shows.items()}
    shows |= {seat.cell: 1 << seat.digit for seat in seats}
    return Finding(Fillings(subject.clue.cited, tuple(ways), seats), shows)


def _allowed(subject: Subject, way: Way, var: Var) -> int:
    """What one way leaves a variable that it does not name: all but the digits that are used up in its sight."""
    full = (part for part in way if is_full(subject, part))
    return ~union(part.values for part in full if all(subject.sees(cell, var) for cell in part.cells))


def is_full(subject: Subject, part: Among) -> bool:
    """Whether the part uses each of its digits."""
    pairs: Iterable[tuple[Var, Var]] = combinations(part.cells, 2)
    return part.values.bit_count() == len(part.cells) and all(subject.sees(a, b) for a, b in pairs)
