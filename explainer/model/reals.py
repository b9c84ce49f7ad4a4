"""Constraints on real unknowns. They are `silent`: z3 reads them, and a rule's lemmas stand in for them on the ladder.

Each unknown is tied to a finite variable that holds its sign, which is all that a position knows of it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from explainer.model.constraints import Constraint, Source, Var

NEGATIVE, ZERO, POSITIVE = range(3)
"""The values of a sign variable: the sign, plus one."""


@dataclass(frozen=True)
class Unknown:
    name: str
    sign: Var


@dataclass(frozen=True)
class Summand:
    """`weight × the cell's digit × the unknown`. One of the last two may be missing."""

    weight: int
    cell: Var | None = None
    unknown: Unknown | None = None


@dataclass(eq=False)
class Balance(Constraint):
    """The summands add up to zero."""

    summands: tuple[Summand, ...]

    def holds(self, values: Sequence[int]) -> bool:
        """Whether any reals of these signs meet it, whatever other constraints say of them."""
        value = dict(zip(self.vars, values))
        totals: dict[Unknown | None, int] = {}
        for s in self.summands:
            sign = value[s.unknown.sign] - ZERO if s.unknown else 1
            totals[s.unknown] = totals.get(s.unknown, 0) + s.weight * sign * (1 if s.cell is None else value[s.cell])
        return any(total > 0 for total in totals.values()) == any(total < 0 for total in totals.values())


@dataclass(eq=False)
class Magnitude(Constraint):
    """The unknown is plus or minus a cell's digit. Its variables are the unknown's sign, then the cell."""

    unknown: Unknown

    def holds(self, values: Sequence[int]) -> bool:
        return values[0] != ZERO


def balance(source: Source, summands: Sequence[Summand]) -> Balance:
    signs = [s.unknown.sign for s in summands if s.unknown]
    cells = [s.cell for s in summands if s.cell is not None]
    return Balance(source, tuple(dict.fromkeys([*signs, *cells])), tuple(summands))
