"""A position: every variable's candidates, and the trail of inferences that led there."""

from __future__ import annotations

from collections.abc import Callable
from itertools import compress, count
from operator import ne
from typing import Any, NamedTuple, TypeVar

from explainer.model.argument import Emptied, Repeat
from explainer.model.bits import lowest, members
from explainer.model.constraints import Constraint, Facts, Var, within
from explainer.model.inference import Filter, Inference, inferred
from explainer.model.model import Model
from explainer.propagate.view import View

T = TypeVar("T")


class Event(NamedTuple):
    """An inference, and the position just before it."""

    inference: Inference
    domains: list[int]
    placed: int
    view: View


class Position:
    __slots__ = (
        *("model", "board", "domains", "placed", "worked_out", "view", "trail", "derived"),
        *("failed", "supposed", "quick", "focus", "_spots", "_kept", "_filters"),
    )

    def __init__(self, model: Model, view: View | None = None) -> None:
        """The start of a solve. `view` lends filters that are already built."""
        self.model, self.board = model, model.board
        self.domains = model.domains()
        self.placed = 0  # the cells whose digits are already out of the cells that see them
        self.worked_out = 0  # those of them that were not given
        self.view = view if view and view.lit == model.lit(0) else View(model, model.lit(0), view)
        self.trail: list[Event] = []
        self.derived: list[Constraint] = []
        self.failed = False
        self.supposed = False
        self.quick = False  # a technique may skip its dearest searches
        self.focus = -1  # a technique may skip whatever has none of these variables
        self._spots: tuple[list[int], int, list[int]] = (
            [],
            0,
            [],
        )  # as last worked out, after the candidates and `placed`
        self._kept: tuple[list[int] | None, dict[object, Any]] = None, {}
        self._filters: tuple[View | None, list[Constraint], list[Filter]] = None, [], []
        self._read_givens()

    @property
    def solved(self) -> bool:
        return self.placed.bit_count() == self.board.size**2 and not self.failed

    @property
    def open(self) -> list[int]:
        """The cells that are not placed."""
        return list(members(~self.placed & (1 << len(self.view.peers)) - 1))

    @property
    def spots(self) -> list[int]:
        """For each symbol, the mask of the open cells that can hold it."""
        before, placed, spots = self._spots
        if before is not self.domains or placed != self.placed:
            spots = self._spots_since(before, placed, spots)
            self._spots = self.domains, self.placed, spots
        return spots

    def _spots_since(self, before: list[int], placed: int, spots: list[int]) -> list[int]:
        contents, domains, cells = self.board.contents, self.domains, len(self.view.peers)
        if not before or placed & ~self.placed:
            before, spots = [0] * cells, [0] * len(contents.holding)
        spots = spots[:]
        for cell in compress(count(), map(ne, before, domains[:cells])):
            for symbol in members(contents.symbols_in(before[cell]) ^ contents.symbols_in(domains[cell])):
                spots[symbol] ^= 1 << cell
        return [places & ~self.placed for places in spots]

    def kept(self, make: Callable[[Position], T]) -> T:
        """`make(self)`, worked out once until the next inference: a place for what several techniques read."""
        domains, made = self._kept
        if domains is not self.domains:
            self._kept = _, made = self.domains, {}
        if make not in made:
            made[make] = make(self)
        return made[make]

    @property
    def filters(self) -> list[Filter]:
        """Those of the clues that show, and of what has been derived."""
        view, derived, filters = self._filters
        if view is not self.view or derived is not self.derived:
            filters = [*self.view.filters, *(self.view.filter_of(c) for c in self.derived if not c.source.silent)]
            self._filters = self.view, self.derived, filters
        return filters

    def knows(self, facts: Facts) -> bool:
        """Whether each of these variables is already within its mask."""
        return within(self.domains, facts)

    def changes(self, inference: Inference) -> bool:
        """Whether the inference says anything new."""
        if inference.impossible or inference.derives:
            return inference.derives not in self.derived
        domains = self.domains
        for var, mask in inference.conclusions.items():
            if domains[var] & ~mask or inference.single and not self.placed >> var & 1:
                return True
        return False

    def apply(self, inference: Inference) -> None:
        """A cell that it leaves with one value is placed by it, and its digit leaves the cells that see it."""
        self.trail.append(Event(inference, self.domains, self.placed, self.view))
        self.domains = domains = self.domains[:]
        self.failed |= inference.impossible
        if inference.derives:
            self.derived = [*self.derived, inference.derives]
        before, cells = self.placed, len(self.view.peers)
        for var, mask in inference.conclusions.items():
            domains[var] = left = domains[var] & mask
            if left and var < cells and not left & (left - 1):
                self.placed |= 1 << var
        if self.placed != before:
            self._clear(self.placed & ~before)
            if inference.single != "given":
                self.worked_out |= self.placed & ~before
                if self.model.fog and not self.supposed:
                    self._lift_fog()
        if not self.failed and 0 in self.domains:
            self.apply(self._dead_end(inference))

    def _dead_end(self, last: Inference) -> Inference:
        """A variable has nothing left. If that is a given which a digit in its sight repeats, that is the reason."""
        empty = self.domains.index(0)
        given = last.conclusions.get(empty, 0) if last.single == "given" else 0
        for cell in members(self.view.peers[empty] & self.placed) if given else ():
            if common := self.board.contents.symbols_in(given) & self.board.contents.symbols_in(self.domains[cell]):
                return inferred(Repeat((cell, empty), lowest(common)), {}, {cell: self.domains[cell], empty: given})
        return inferred(Emptied(empty), {}, {empty: 0})

    def suppose(self, var: Var, mask: int, others: tuple[Var, ...] = (), tie: Constraint | None = None) -> Position:
        """A copy with a `Supposition`. No fog lifts there. Its trail starts with the supposition."""
        other = self.fork()
        other.supposed = other.quick = True
        other.apply(Inference(None, 0, dict.fromkeys((var, *others), mask), derives=tie, single="supposed"))
        return other

    def fork(self) -> Position:
        """A copy with an empty trail, to try something out."""
        other = object.__new__(Position)
        for name in Position.__slots__:
            setattr(other, name, getattr(self, name))
        other.trail = []
        return other

    def copy(self) -> Position:
        """A copy with the same trail so far."""
        other = self.fork()
        other.trail = self.trail[:]
        return other

    def rewound(self, time: int) -> Position:
        """A copy as it was before this event of its trail, with an empty trail."""
        other = self.fork()
        if time < len(self.trail):
            _, other.domains, other.placed, other.view = self.trail[time]
            other.failed = False
        return other

    def _clear(self, cells: int) -> None:
        domains, clashing, peers = self.domains, self.board.contents.clashing, self.view.peers
        for cell in members(cells):
            if domains[cell]:
                rest = ~clashing[domains[cell].bit_length() - 1]
                for peer in members(peers[cell]):
                    domains[peer] &= rest

    def _lift_fog(self) -> None:
        if (lit := self.model.lit(self.worked_out)) != self.view.lit:
            self.view = View(self.model, lit, self.view)
            self._clear(self.placed)
            self._read_givens()

    def _read_givens(self) -> None:
        for constraint, given in self.model.givens.items():
            known = self.placed >> given.cell & 1 and self.domains[given.cell] == 1 << given.value
            if self.view.lit >> given.cell & 1 and not known and not self.failed:
                self.apply(Inference(None, 0, {given.cell: 1 << given.value}, {}, (constraint,), single="given"))
