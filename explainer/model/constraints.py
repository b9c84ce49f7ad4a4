"""The vocabulary in which rules state themselves, once, for both the techniques and z3.

A constraint speaks of variables, and of their values as numbers from 0. A cell's variable is the cell itself.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from operator import not_
from typing import Any

from explainer.model.bits import mask_of
from explainer.model.law import Law, Reading

Var = int
Facts = dict[Var, int]
"""Each variable is in the set that its mask names."""

Showing = tuple[int, ...]
"""When something shows in fog: each of these masks of cells must have a lit cell."""

ALWAYS: Showing = ()


def within(domains: Sequence[int], facts: Facts) -> bool:
    """Whether each of these variables is already within its mask."""
    for var, mask in facts.items():  # noqa: SIM110 (a generator takes three times as long)
        if domains[var] & ~mask:
            return False
    return True


def any_lit(*cells: int) -> Showing:
    return (mask_of(cells),)


def all_lit(*cells: int) -> Showing:
    return tuple(1 << cell for cell in cells)


@dataclass(frozen=True)
class Source:
    """Where a constraint comes from, and how a guide speaks of it."""

    lines: tuple[int, ...]  # every statement that it rests on
    name: str  # as a sentence names it: "the 15 cage at r1c1"
    tag: str = ""  # "cage". With a tag, a digit that follows from placed digits alone is folded as a single.
    law: Law = Law("One clue")  # its name as a technique, and what it asks
    shows: Showing | None = None  # None: when all its cells are lit
    cost: int = 0  # for a human, on the ladder's scale; 0 leaves that to its size
    house: str = ""  # r1, c3 or b5, for the board's own houses
    implied: bool = False  # a lemma: techniques use it, but z3 never takes it on trust
    rests_on: tuple[Constraint, ...] = ()  # what z3 needs, to prove a use of that lemma
    silent: bool = False  # the reverse: z3 reads it, but no technique narrows by it
    hides: Showing | None = None  # for a partly lit clue: techniques drop it once this shows
    readings: tuple[Reading, ...] = ()  # its lemmas
    needs: Law | None = None  # for a clue that names digits which it must hold, as a quad does
    sight: str = ""  # how its cells see each other, where its name would not help: "box position"
    among: tuple[str, str] = ("", "")  # how a list of several such clues names it: ("the cages at", "r1c1")


@dataclass(eq=False)
class Constraint:
    source: Source
    vars: tuple[Var, ...]

    def holds(self, values: Sequence[int]) -> bool:
        """Whether these values, one for each of `vars`, meet it."""
        raise NotImplementedError


@dataclass(eq=False)
class Distinct(Constraint):
    """No digit repeats in these cells: they see each other. With as many cells as digits, they hold them all."""

    def holds(self, values: Sequence[int]) -> bool:
        return len(set(values)) == len(values)


@dataclass(eq=False)
class Table(Constraint):
    """A test on a few variables. It is tried on every filling, so keep their product under about 10,000.

    Tables that share one `test` object share that work.
    """

    test: Callable[..., bool]

    def holds(self, values: Sequence[int]) -> bool:
        return bool(self.test(*values))


@dataclass(eq=False)
class Sum(Constraint):
    """`low <= Σ weight × value <= high`. Each variable stands once. A bound of None is no bound."""

    weights: tuple[int, ...]
    low: int | None
    high: int | None

    def holds(self, values: Sequence[int]) -> bool:
        return self.allows(sum(w * v for w, v in zip(self.weights, values)))

    def allows(self, total: int) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)


@dataclass(eq=False)
class Numeral(Sum):
    """Its last variable is the number that its cells spell. Added to houses, it would tell nothing."""


@dataclass(eq=False)
class SameDigits(Sum):
    """The cells of weight 1 hold the same digits as those of weight -1. Most techniques read only the equal sums."""

    @property
    def sides(self) -> tuple[tuple[Var, ...], tuple[Var, ...]]:
        first, second = (tuple(v for v, w in zip(self.vars, self.weights) if w == sign) for sign in (1, -1))
        return first, second

    def holds(self, values: Sequence[int]) -> bool:
        first, second = (sorted(v for v, w in zip(values, self.weights) if w == sign) for sign in (1, -1))
        return first == second


@dataclass(eq=False)
class Unlike(Constraint):
    """The first cell differs from each of the others, though it need not see them."""

    def parts(self, a: Var, b: Var) -> bool:
        return a != b and self.vars[0] in (a, b) and a in self.vars and b in self.vars

    def holds(self, values: Sequence[int]) -> bool:
        return values[0] not in values[1:]


@dataclass(eq=False)
class Scan(Constraint):
    """A condition that is read along its variables, in order, with a small memory. Each variable stands once.

    `step(memory, index, value)` gives the next memory, or None to refuse. It need not remember which digits were
    used to keep them apart: cells that see each other are kept apart for it.
    """

    start: Hashable
    step: Callable[[Any, int, int], Hashable | None]
    accept: Callable[[Any], bool]

    def holds(self, values: Sequence[int]) -> bool:
        memory: Hashable | None = self.start
        for index, value in enumerate(values):
            if (memory := self.step(memory, index, value)) is None:
                return False
        return self.accept(memory)


@dataclass(eq=False)
class Once(Scan):
    """At most one of these variables is in its mask; just one, if that is `needed`."""

    masks: tuple[int, ...]
    needed: bool

    @classmethod
    def of(cls, source: Source, variables: tuple[Var, ...], masks: Sequence[int], needed: bool) -> Once:
        def step(met: bool, index: int, value: int) -> bool | None:
            return (None if met else True) if masks[index] >> value & 1 else met

        return cls(source, variables, False, step, lambda met: met or not needed, tuple(masks), needed)


@dataclass(eq=False)
class HowMany(Scan):
    """Its first variable is the number of the others that are 1. Sums over houses do not read it, as they do a Sum."""

    @classmethod
    def of(cls, source: Source, count: Var, flags: Iterable[Var]) -> HowMany:
        return cls(source, (count, *flags), 0, _left_to_find, not_)


def _left_to_find(left: int, index: int, value: int) -> int | None:
    return value if index == 0 else left - value if left >= value else None


@dataclass(eq=False)
class AnyOf(Constraint):
    """At least one of these variables is in its mask. "This digit is somewhere here" is one."""

    masks: tuple[int, ...]

    def holds(self, values: Sequence[int]) -> bool:
        return any(mask >> value & 1 for mask, value in zip(self.masks, values))


@dataclass(eq=False)
class Named(AnyOf):
    """Its one variable is given a side only to name the sides, which the rules treat alike. Any of `among` would do."""

    among: tuple[Var, ...]


@dataclass(eq=False)
class Count(Constraint):
    """From `low` to `high` of these variables have a value in the mask."""

    mask: int
    low: int
    high: int

    def holds(self, values: Sequence[int]) -> bool:
        return self.low <= sum(self.mask >> value & 1 for value in values) <= self.high

    def narrowed(self, facts: Facts) -> Facts:
        """The candidates once the count is full, or needs every variable that can join it."""
        able = [var for var in self.vars if facts[var] & self.mask]
        sure = [var for var in able if not facts[var] & ~self.mask]
        if len(sure) > self.high or len(able) < self.low:
            return facts | dict.fromkeys(self.vars, 0)
        kept = ~self.mask if len(sure) == self.high else self.mask if len(able) == self.low else -1
        return facts | {var: facts[var] & kept for var in able if var not in sure}


@dataclass(eq=False)
class Clauses(Constraint):
    """Several AnyOfs on the same variables: each row has a mask for each. z3 reads it without helper constants."""

    rows: tuple[tuple[int, ...], ...]

    def holds(self, values: Sequence[int]) -> bool:
        return all(any(mask >> value & 1 for mask, value in zip(row, values)) for row in self.rows)


@dataclass(eq=False)
class Joint:
    """Some pieces of one clue, to be read together with which of their cells see each other.

    A stretch of a whisper is one: no step of it rules out a 4 between two cells of a row, but two steps do.
    """

    source: Source
    pieces: tuple[Constraint, ...]


def equation(source: Source, plus: Sequence[Var], minus: Sequence[Var] = (), total: int = 0) -> Sum:
    """`Σ plus − Σ minus = total`. A variable may be named several times."""
    weights: dict[Var, int] = {}
    for sign, side in ((1, plus), (-1, minus)):
        for var in side:
            weights[var] = weights.get(var, 0) + sign
    weights = {var: weight for var, weight in weights.items() if weight}
    return Sum(source, tuple(weights), tuple(weights.values()), total, total)


def with_grounds(pieces: Iterable[Constraint]) -> list[Constraint]:
    """The pieces, and then what each lemma among them rests on."""
    seen = set(found := list(pieces))
    for piece in found:
        if grounds := piece.source.rests_on:
            found += [ground for ground in grounds if ground not in seen]
            seen.update(grounds)
    return found
