"""The nodes of arguments about cells, and sets of cells, that hold the same digits or differ."""

from __future__ import annotations

from dataclasses import dataclass

from explainer.model.argument import Argument, Cells, Cited, Digits, Need, Variable
from explainer.model.constraints import Distinct


@dataclass
class Twins:
    """Cells that these clues and results make equal."""

    cells: Cells
    by: tuple[Cited, ...]


@dataclass
class TwinPointing(Argument, kind="count", form="equal cells"):
    """Pointing, where a cell sees whatever a cell equal to it sees, and any that it has been shown to be `unlike`."""

    need: Need
    twins: tuple[Twins, ...]
    unlike: tuple[Cited, ...] = ()

    @property
    def cost(self) -> int:
        links = sum(len(twins.by) for twins in self.twins) + len(self.unlike)
        return 50 + links + (self.need.reason.cost - 10 if self.need.reason else 0)


@dataclass
class Less:
    """One clue makes a cell less than another: a part against its total, or two cells of a thermometer."""

    small: Variable
    large: Variable
    by: Cited


@dataclass
class Match:
    """These clues and results make `cells` hold the same digits as `others`."""

    cells: Cells
    others: Cells
    by: tuple[Cited, ...]


@dataclass
class Homes(Argument, kind="count", form="homes"):
    """Different digits, each known by the cells that hold it, have only as many places in a house.

    A digit is in no cell that one of its own is `less` or more than, or has been shown to be `unlike`; nor in one whose
    `matches` its own all see. One digit may have several places: whatever differs from all those differs from it.
    """

    twins: tuple[Twins, ...]
    house: Distinct
    places: Cells
    less: tuple[Less, ...] = ()
    matches: tuple[Match, ...] = ()
    unlike: tuple[Cited, ...] = ()

    @property
    def cost(self) -> int:
        links = sum(len(each.by) for each in self.twins) + sum(len(each.by) for each in self.matches)
        return min(90, 75 + 3 * len(self.places) + links + len(self.less) + len(self.unlike))


@dataclass
class Shared(Argument, kind="fillings", form="shared combinations"):
    """One clue allows some cells these `ways`. Another allows only the `kept` ones to them, or to an equal set."""

    title = "shared combinations"
    match: Match
    first: Cited
    second: Cited
    ways: tuple[Digits, ...]
    kept: tuple[Digits, ...]

    @property
    def listed(self) -> int:
        return len(self.ways)

    @property
    def cost(self) -> int:
        return 48 + len(self.ways) + 2 * len(self.match.by)


@dataclass
class Leftovers(Argument, kind="count", form="leftovers"):
    """Some houses, less as many others, leave two sets with the same digits.

    The first holds the digit in `held`, as often as the second has `room` for it.
    """

    added: tuple[Distinct, ...]
    taken: tuple[Distinct, ...]
    digit: int
    held: Cells
    room: Cells

    @property
    def sides(self) -> tuple[list[int], list[int]]:
        """The two sets. A cell stands as often as it is left."""
        first = [cell for house in self.added for cell in house.vars]
        second = []
        for cell in (cell for house in self.taken for cell in house.vars):
            first.remove(cell) if cell in first else second.append(cell)
        return sorted(first), sorted(second)

    @property
    def cost(self) -> int:
        return 57 + min(30, 2 * len(self.sides[0]))
