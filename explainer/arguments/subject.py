"""The clue that an argument is about, and the shape that every way of arguing has."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from explainer.model.argument import Argument, Way
from explainer.model.bits import lowest, members, single
from explainer.model.constraints import Count, Facts, Sum, Var
from explainer.model.inference import Filter
from explainer.model.law import Masks
from explainer.model.model import Model

T = TypeVar("T")

_PATIENCE = 400  # tries, in a search for one filling


class Finding(NamedTuple):
    argument: Argument
    shows: Facts | None  # what the argument itself leaves its variables; None for a contradiction

    def removes(self, masks: Facts) -> Facts:
        return {var: lost for var, mask in (self.shows or {}).items() if (lost := masks[var] & ~mask)}


Move = Callable[[Facts], Finding | None]
"""One way of arguing, from some candidates. It is asked again with wider ones, to see which of them it needs."""

Batches = Iterator[Iterable[Move]]
"""Ways of arguing, in batches. A batch is sought only if those before it were not good enough."""

Aims = Facts | None
"""The values to be ruled out; None for a contradiction."""


class Arguing(Filter):
    """A filter that brings its own ways of arguing."""

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        raise NotImplementedError


class Measure(NamedTuple):
    """What a sandwich or an X-sum asks of its house."""

    total: int
    lengths: tuple[int, ...]  # of the filling; or the values of X
    crusts: int = 0  # their digits; none for an X-sum


class LaidOut(Filter):
    """A filter whose fillings have parts of its own, such as a sandwich's crusts."""

    measure: Measure
    whole: Filter  # reads the same clue in full

    def layouts(self, masks: Facts) -> Iterable[Sequence[Way]]:
        """Lists that each cover every filling. A way that cannot be filled is dropped from them."""
        raise NotImplementedError


class TooHard(Exception):
    """It takes a search to see whether the clue can be filled, so no reader would list its fillings."""


class Subject:
    def __init__(self, model: Model, peers: Sequence[int], clue: Filter, limit: Count | None = None) -> None:
        """`limit` is what a house has been shown to ask of the clue's cells."""
        self.model, self.peers, self.clue, self.limit = model, peers, clue, limit
        only = clue.cites[0] if len(clue.cites) == 1 else None
        self.total = only if isinstance(only, Sum) else None  # the clue, if it is one sum
        self.vars = tuple(dict.fromkeys((*clue.vars, *limit.vars) if limit else clue.vars))
        self._is_bare = not limit and self.vars == clue.vars
        self._setting = limit and (limit.vars, limit.mask, limit.low, limit.high), model.fog and tuple(peers)

    def about(self, clue: Filter, limit: Count | None = None) -> Subject:
        return Subject(self.model, self.peers, clue, limit)

    def row(self, masks: Facts) -> Masks:
        """The candidates of `vars`."""
        return tuple(map(masks.__getitem__, self.vars))

    def worked(self, make: Callable[..., T], *given: object) -> T:
        """`make(self, *given)`, worked out once for this clue and limit."""
        return self.clue.kept((make, given, self._setting), partial(make, self, *given))

    def in_order(self, variables: Sequence[Var]) -> list[Var]:
        """As the clue's statement has them, so that a list of fillings runs along its line."""
        lines = self.clue.source.lines
        drawn = [c for clue in self.model.puzzle.clues if (clue.line,) == lines for group in clue.groups for c in group]
        is_walk = all(len(piece.vars) == 2 for piece in self.clue.cites) and not self.model.puzzle.definitions
        return (
            list(variables)
            if is_walk or self.total or not set(variables) <= set(drawn)
            else sorted(variables, key=drawn.index)
        )

    def domain(self, var: Var) -> int:
        return self.model.variables[var].domain

    def sees(self, a: Var, b: Var) -> bool:
        return a < len(self.peers) and bool(self.peers[a] >> b & 1)

    def open(self, masks: Facts) -> list[Var]:
        return [var for var in self.clue.vars if masks[var].bit_count() != 1]

    def suppose(self, masks: Facts, var: Var, values: int) -> Facts:
        """The candidates with the variable among these values, and with what sight and the limit make of that."""
        masks = masks | {var: masks[var] & values}
        if single(masks[var]) and var < len(self.peers):
            rest = ~self.model.board.contents.clashing[lowest(masks[var])]
            masks |= {other: mask & rest for other, mask in masks.items() if self.peers[var] >> other & 1}
        return self.limit.narrowed(masks) if self.limit else masks

    def narrow(self, masks: Facts) -> Facts | None:
        """What the clue's filter and the limit leave."""
        masks = self.limit.narrowed(masks) if self.limit else masks
        after = self.clue.narrow(tuple([masks[var] for var in self.clue.vars]))
        return after and masks | dict(zip(self.clue.vars, after)) or None

    def narrow_row(self, row: Masks) -> Masks | None:
        if self._is_bare:
            return self.clue.narrow(row)
        return self.row(left) if (left := self.narrow(dict(zip(self.vars, row)))) else None

    def can_fill(self, masks: Facts) -> bool:
        """Whether the clue has a filling in which the cells that see each other differ."""
        return self.can_fill_row(self.row(masks))

    def can_fill_row(self, row: Masks) -> bool:
        if self.clue.exact and self._is_bare:
            return self.clue.allows(row)
        return self.worked(_can_fill, row)


def _can_fill(subject: Subject, row: Masks) -> bool:
    return _filled(subject, subject.worked(_sight), row, list(range(len({*subject.clue.vars}))), iter(range(_PATIENCE)))


def _sight(subject: Subject) -> list[list[int]]:
    """For each place in a row, those that it sees."""
    return [[place for place, other in enumerate(subject.vars) if subject.sees(var, other)] for var in subject.vars]


def _filled(subject: Subject, sight: list[list[int]], row: Masks, waiting: list[int], tries: Iterator[int]) -> bool:
    if next(tries, None) is None:
        raise TooHard
    if not (after := subject.narrow_row(row)):
        return False
    left, clashing = list(after), subject.model.board.contents.clashing
    while True:
        unsettled = []
        for place in waiting:
            if (mask := left[place]) & (mask - 1):
                unsettled.append(place)
            elif not mask:
                return False
            elif sight[place]:
                rest = ~clashing[mask.bit_length() - 1]
                for other in sight[place]:
                    left[other] &= rest
        if len(unsettled) == len(waiting):
            break
        waiting = unsettled
        if subject.limit:
            left = list(subject.limit.narrowed(dict(zip(subject.vars, left))).values())
    if not all(left):
        return False
    if not waiting:
        values = dict(zip(subject.vars, map(lowest, left)))
        pieces = (piece for piece in subject.clue.cites if values.keys() >= set(piece.vars))
        return bool(subject.narrow_row(tuple(left))) and all(p.holds([values[v] for v in p.vars]) for p in pieces)
    sizes = list(map(int.bit_count, left))
    place = min(waiting, key=sizes.__getitem__)
    for value in members(left[place]):
        left[place] = 1 << value
        if _filled(subject, sight, tuple(left), waiting, tries):
            return True
    return False
