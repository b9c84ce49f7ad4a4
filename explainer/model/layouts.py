"""The working for a sandwich or an X-sum: where it can lie along its house, and what its cells then total."""

from __future__ import annotations

from dataclasses import dataclass

from explainer.model.argument import Among, Cells, Digits, Known, Lemma


@dataclass
class Limit:
    """These cells have `only` these digits, or else lack them. That rules `out` some combinations."""

    cells: Cells
    digits: Digits
    only: bool
    out: tuple[Digits, ...]


@dataclass
class Placing:
    """With its crusts or its X at the `anchor`, these `cells` make the `total`.

    `sets` are the combinations that the `limits` leave those that are open: none if it fails, and None if they are
    not listed. Or it fails because the least or the most that they can be, its `extreme`, misses the total.
    """

    anchor: Among
    cells: Cells
    total: int
    sets: tuple[Digits, ...] | None = None
    limits: tuple[Limit, ...] = ()
    extreme: tuple[int, ...] = ()
    using: Known | None = None  # the candidates behind the extreme


@dataclass
class Unmatched:
    """One of these crusts in one of these cells would need the other crust in `places`, which cannot take it."""

    cells: Cells
    digits: Digits
    places: Cells


@dataclass
class Layouts(Lemma, kind="fillings", form="layouts"):
    """The total allows these `lengths`, and the candidates in `barring` leave just these placings.

    A sandwich has `crusts`, and an X-sum none. With `outside`, the placings add up the rest of the house. Where only
    a few crusts go, they are `unmatched`, and no placing is listed.
    """

    total: int = 0
    lengths: tuple[int, ...] = ()
    crusts: Digits = 0
    barring: Known | None = None
    placings: tuple[Placing, ...] = ()
    outside: bool = False
    unmatched: tuple[Unmatched, ...] = ()

    @property
    def listed(self) -> int:
        return sum(len(placing.sets or ()) for placing in self.placings)

    @property
    def words(self) -> int:
        """About how many it takes."""
        cages = (each for each in self.placings if each.sets is not None)
        return 24 + 12 * self.outside + 18 * len(self.unmatched) + sum(12 + 8 * len(each.limits) for each in cages)
