"""What shows of a puzzle. Without fog there is one view, of everything."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeVar, cast

from explainer.model.argument import Cited, Need, cited
from explainer.model.bits import mask_of, members
from explainer.model.constraints import Constraint, Distinct, Joint, Source, Var
from explainer.model.inference import Filter
from explainer.model.memo import Memo
from explainer.model.model import Model
from explainer.propagate.filters.choice import filter_for, joint_filter

T = TypeVar("T")
F = TypeVar("F", bound=Filter)

_REMEMBERED = 2048


@dataclass(frozen=True, eq=False)
class Unit:
    """Cells that hold some symbols once each: a house, or a clue as large as one."""

    constraint: Distinct
    cells: tuple[int, ...]
    mask: int
    symbols: int  # those that it must hold
    once: dict[int, Constraint]  # for a symbol that is no digit, what says so

    @property
    def kind(self) -> str:
        """`r`, `c` or `b`; empty for a clue."""
        return self.constraint.source.house[:1]

    @cached_property
    def cited(self) -> Cited:
        return cited(self.constraint)

    def citing(self, symbol: int) -> tuple[Constraint, ...]:
        return (self.constraint, self.once[symbol]) if symbol in self.once else (self.constraint,)

    def needs(self, digit: int, places: int) -> Need:
        return Need(1 << digit, members(places), self.cited)


class View:
    def __init__(self, model: Model, lit: int, earlier: View | None = None) -> None:
        self.model, self.lit = model, lit
        self._made: dict[object, Filter | None] = earlier._made if earlier else {}
        self._kept: dict[object, Any] = {}
        self._built = Memo[tuple[Callable[..., Filter], tuple[Hashable, ...]], Filter](_build, _REMEMBERED)
        shown = [c for c in model.constraints if model.shows(c, lit)]
        self._shown = set(shown)
        self.constraints = [c for c in shown if not self._replaced(c.source)]
        self.apart = [c for c in self.constraints if isinstance(c, Distinct)]
        self.peers = [0] * model.board.size**2
        units: dict[int, Unit] = {}
        for group in self.apart:
            mask = mask_of(group.vars)
            for cell in group.vars:
                self.peers[cell] |= mask & ~(1 << cell)
            once = {kind: said for (key, kind), said in model.once.items() if key == group.source.house}
            if symbols := model.board.contents.lone * model.is_full(group) | mask_of(once):
                units.setdefault(mask, Unit(group, group.vars, mask, symbols, once))
        self.units = list(units.values())
        self.seeing = Memo(partial(_seeing, self.peers))  # for some cells, those that see them all

    def shows(self, constraint: Constraint) -> bool:
        return constraint in self._shown

    def kept(self, make: Callable[[View], T]) -> T:
        """`make(self)`, worked out once: a place for a technique's tables."""
        if make not in self._kept:
            self._kept[make] = make(self)
        return self._kept[make]

    def table(self, owner: object) -> dict[Any, Any]:
        """A place for what one function has made so far. It starts empty."""
        return self._kept.setdefault((dict, owner), {})

    def built(self, make: Callable[..., F], *given: Hashable) -> F:
        """A technique's filter, `make(*given)`. One that is met again still has its answers and its arguments."""
        return cast(F, self._built[make, given])

    @cached_property
    def filters(self) -> list[Filter]:
        """One for each constraint that techniques read, the cheapest first."""
        read = [c for c in self.constraints if c.vars and not isinstance(c, Distinct) and not c.source.silent]
        return sorted(map(self.filter_of, read), key=lambda f: f.cost)

    @cached_property
    def joints(self) -> list[Filter]:
        """One for each joint that shows, the cheapest first."""
        found = [self._joint(joint) for joint in self.model.joints if self._joint_shows(joint)]
        return sorted(filter(None, found), key=lambda f: f.cost)

    def filter_of(self, constraint: Constraint) -> Filter:
        key = (constraint, self._sight(constraint.vars))
        if not (made := self._made.get(key)):
            made = self._made[key] = filter_for(self.model, constraint, self.peers)
        return made

    def _joint(self, joint: Joint) -> Filter | None:
        key = (joint, self._sight([var for piece in joint.pieces for var in piece.vars]))
        if key not in self._made:
            self._made[key] = joint_filter(self.model, joint, self.peers)
        return self._made[key]

    def _joint_shows(self, joint: Joint) -> bool:
        return all(self.model.shows(piece, self.lit) for piece in joint.pieces) and not self._replaced(joint.source)

    def _replaced(self, source: Source) -> bool:
        return source.hides is not None and all(self.lit & cells for cells in source.hides)

    def _sight(self, variables: Sequence[Var]) -> tuple[int, ...]:
        among = mask_of(variables)
        return tuple(self.peers[var] & among for var in variables if self.model.is_cell(var))


def _build(recipe: tuple[Callable[..., Filter], tuple[Hashable, ...]]) -> Filter:
    return recipe[0](*recipe[1])


def _seeing(peers: Sequence[int], cells: int) -> int:
    common = -1
    for cell in members(cells):
        common &= peers[cell]
    return common
