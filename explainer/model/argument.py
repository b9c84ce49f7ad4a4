"""Reasons as data: the nodes of an argument's tree.

A node says nothing of the position. It is read against its inference's premises, and each number in it is checked
against them. `arguments/` and `techniques/` find the nodes, `proof/arguments/` checks them, and `render/sentences/`
words them. Their fields are also the JSON of a saved guide, so a field that has been released keeps its name.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from itertools import repeat
from typing import Annotated, ClassVar, cast

from explainer.model.constraints import Constraint, Distinct, Facts, Source, Sum
from explainer.model.contents import SCELL
from explainer.model.law import Law
from explainer.model.memo import remembered

Variable = Annotated[int, "variable"]
Cells = tuple[Variable, ...]
Digits = Annotated[int, "digits"]
Known = Annotated[Facts, "facts"]

MOST_LISTED = 8
MOST_CASES = 4
MOST_LINKS = 5
"""The limits of a direct argument: fillings in all, cases, and links of a chain."""

FORMS: dict[str, type[Argument]] = {}


class Argument:
    kind: ClassVar[str]  # bound, fillings, cases, count, residue, sum, chain or lemma
    form: ClassVar[str]
    title: ClassVar[str] = ""  # its name as a technique, if that is always the same

    def __init_subclass__(cls, kind: str, form: str) -> None:
        cls.kind, cls.form = kind, form
        FORMS[form] = cls

    @property
    def cost(self) -> int:
        """For a human, on the ladder's scale."""
        raise NotImplementedError

    @property
    def is_short(self) -> bool:
        """Whether it keeps to any limits of its own on a direct argument."""
        return True

    @property
    def listed(self) -> int:
        """How many fillings it lists itself."""
        return 0


def nodes(tree: object) -> Iterator[Argument]:
    """Every node of a tree, the root first."""
    waiting = [tree]
    while waiting:
        item = waiting.pop()
        is_node, branches = _shape(type(item))
        if is_node:
            yield cast(Argument, item)
        if branches:
            waiting += [getattr(item, name) for name in branches]
        elif isinstance(item, tuple):
            waiting += item[::-1]


@remembered
def _shape(kind: type) -> tuple[bool, list[str]]:
    """Whether it is a node, and its fields that may hold others, the last first."""
    is_leaf = not is_dataclass(kind) or issubclass(kind, Cited | Constraint | Law | Among)
    plain = ("int", "bool", "Cells", "Digits", "Variable", "tuple[Way, ...]")
    names = [] if is_leaf else [each.name for each in reversed(fields(kind)) if each.type not in plain]
    return issubclass(kind, Argument), names


def named(tree: object) -> Iterator[int]:
    """The variables that the nodes of a tree pick out."""
    if isinstance(tree, tuple):
        for item in tree:
            yield from named(item)
    elif is_dataclass(tree) and not isinstance(tree, Cited | Constraint | Law | Taker):
        for each in fields(tree):
            value = getattr(tree, each.name)
            yield from value if each.type == "Cells" else [value] if each.type == "Variable" else named(value)


def is_direct(argument: Argument) -> bool:
    """Whether a reader checks it at a glance."""
    every = list(nodes(argument))
    splits = [node for node in every if isinstance(node, Trials | Cases)]
    return (
        sum(node.listed for node in every) <= MOST_LISTED
        and sum(len(node.branches) for node in splits) <= MOST_CASES
        and not any(isinstance(n, Trials | Cases) for node in splits for n in nodes(node.branches))
        and all(len(node.cases) <= MOST_CASES for node in every if isinstance(node, Colouring))
        and all(node.is_short for node in every)
        and all(node.length <= MOST_LINKS for node in every if isinstance(node, Chain))
    )


@dataclass
class Cited:
    """A clue, or some pieces of one, or a house."""

    source: Source = field(compare=False)
    pieces: tuple[Constraint, ...]
    about: tuple[int, ...] = ()  # in a saved guide, a lemma's variables: its pieces are then what it rests on

    @property
    def vars(self) -> tuple[int, ...]:
        return self.about or tuple(dict.fromkeys(var for piece in self.pieces for var in piece.vars))


def cited(*pieces: Constraint) -> Cited:
    return Cited(pieces[0].source, pieces)


@dataclass
class Among:
    """Each of these variables has one of these values. Cells that see each other and are as many use them all."""

    cells: Cells
    values: int


Way = tuple[Among, ...]


# Lemmas


@dataclass
class Role:
    """Variables that a lemma's sentence names."""

    name: str
    cells: Cells


@dataclass
class Lemma(Argument, kind="lemma", form="lemma"):
    """What one rule says at a glance. Each of `claims` follows in turn from the clue, and then the conclusions do."""

    law: Law
    clue: Cited
    roles: tuple[Role, ...] = ()
    claims: tuple[Known, ...] = ()
    apart: Cells = ()  # cells whose seeing each other it rests on

    @property
    def cost(self) -> int:
        return self.law.cost + bool(self.apart)


# Sums


@dataclass
class Extreme:
    """The least or the greatest that some terms of one weight can be. They all see each other."""

    cells: Cells
    values: tuple[int, ...]


@dataclass
class Bound(Argument, kind="bound", form="sum bound"):
    """With every term as `low` as it goes, or as high, the sum has `spare` left. Below zero, it cannot be made."""

    total: Sum
    low: bool
    groups: tuple[Extreme, ...]  # of the terms that are not settled
    spare: int

    @property
    def cost(self) -> int:
        cells = sum(len(group.cells) for group in self.groups)
        return (
            17 + (2 if self.spare or len(self.groups) < 3 else 1) * len(self.groups) + cells // (2 if self.spare else 3)
        )


@dataclass
class LastTerms(Argument, kind="sum", form="last terms"):
    """A sum with at most two terms that are not settled: each fixes the other."""

    total: Sum
    cells: Cells
    apart: bool = False  # it rests on the two seeing each other

    @property
    def cost(self) -> int:
        return 14 if len(self.cells) < 2 else 19 + self.apart


@dataclass
class Totals(Argument, kind="sum", form="totals"):
    """A few terms can make only these totals, which fixes the sum's last open term, if it has one."""

    total: Sum
    cells: Cells
    makes: tuple[int, ...]

    @property
    def cost(self) -> int:
        return 18 + 3 * len(self.cells) + len(self.makes)


@dataclass
class Residue(Argument, kind="residue", form="residue"):
    """All the other terms have known remainders, so that of this one's term is known."""

    total: Sum
    modulus: int
    cell: Variable
    remainder: int

    @property
    def cost(self) -> int:
        return 20 + 2 * self.modulus + len(self.total.vars)


@dataclass
class Addend:
    """A sum, or a house for its total, and how many times it is added."""

    total: Sum | Distinct
    times: int

    @property
    def terms(self) -> dict[int, int]:
        return dict(zip(self.total.vars, self.total.weights if isinstance(self.total, Sum) else repeat(1)))


@dataclass
class Addition(Argument, kind="sum", form="addition"):
    """Houses and clues are added and taken away. With the settled terms put in, a new sum is left."""

    addends: tuple[Addend, ...]
    result: Sum
    tight: bool = False  # it was chosen because it can only just be made

    @property
    def cost(self) -> int:
        return 91 if self.tight else min(85, 48 + len(self.addends) + max(0, len(self.result.vars) - 2))


# Fillings


@dataclass
class Seat:
    """Every filling has this digit, and only this cell can take it."""

    digit: int
    cell: Variable


@dataclass
class Fillings(Argument, kind="fillings", form="fillings"):
    """Every way in which a clue can still be filled."""

    clue: Cited
    ways: tuple[Way, ...]
    seats: tuple[Seat, ...] = ()

    @property
    def listed(self) -> int:
        return len(self.ways)

    @property
    def cost(self) -> int:
        parts = sum(map(len, self.ways))
        parts += sum(len(each.cells) - 1 for each in self.ways[0]) * (len(self.ways[0]) > 1) + 25 * (
            not self.clue.source.law.listed
        )
        parts += 4 * sum(1 < len(each.cells) < each.values.bit_count() for way in self.ways for each in way)
        return (
            17
            + len(self.ways)
            + (parts if self.ways[0][1:] else parts // 2)
            + 3 * len(self.seats)
            + 3 * (len(self.clue.pieces) > 1)
        )


# Cases


@dataclass
class Clash(Argument, kind="count", form="clash"):
    """Left free, this variable would have to take one of some values, and it has none of them."""

    needs: Among
    argument: Argument

    @property
    def cost(self) -> int:
        return self.argument.cost + 1


@dataclass
class Crowd(Argument, kind="count", form="crowd"):
    """One step from the hub each, cells that see each other are left fewer digits than they need."""

    hub: Variable
    spokes: tuple[Cited, ...]
    left: Among

    @property
    def cost(self) -> int:
        return 18 + 2 * len(self.left.cells)


@dataclass
class Branch:
    """If one variable has one of some values, then `shows` follows; or, with None, a contradiction."""

    given: Among
    argument: Argument | None  # None: by sight alone
    shows: Known | None = None

    @property
    def cost(self) -> int:
        return 4 + max(0, self.argument.cost - 16 if self.argument else 0) // 2


@dataclass
class Trials(Argument, kind="cases", form="trials"):
    """Each of a few candidates fails at once."""

    clue: Cited
    branches: tuple[Branch, ...]

    @property
    def cost(self) -> int:
        return 27 + sum(branch.cost for branch in self.branches)


@dataclass
class Cases(Argument, kind="cases", form="cases"):
    """One of a few branches is true: they share out a variable's values, or else the places of `need`."""

    clue: Cited
    branches: tuple[Branch, ...]
    need: Need | None = None

    @property
    def cost(self) -> int:
        return 34 + sum(branch.cost for branch in self.branches)


@dataclass
class Spoke:
    """A clue on two cells."""

    start: Variable
    end: Variable
    by: Cited


@dataclass
class Brought(Argument, kind="cases", form="brought digit"):
    """Wherever a house has one digit, a clue on two cells puts another beside it. So one of those ends has that."""

    title = "a digit brings its partner"
    need: Need
    digit: int
    spokes: tuple[Spoke, ...]  # one from each place

    @property
    def is_short(self) -> bool:
        return len(self.spokes) <= MOST_CASES

    @property
    def cost(self) -> int:
        return 60 + 3 * len(self.spokes)


# Counts


@dataclass
class Emptied(Argument, kind="count", form="emptied"):
    """A variable has no value left."""

    cell: Variable

    @property
    def cost(self) -> int:
        return 10


@dataclass
class Repeat(Argument, kind="count", form="repeat"):
    """Two cells that see each other hold one digit."""

    cells: Cells
    digit: int

    @property
    def cost(self) -> int:
        return 10


@dataclass
class Need:
    """Each of these digits is in one of these places, because a house or a clue must hold it.

    A clue's `reason` is its fillings, a lemma, or the contradiction that it meets without the digit there.
    """

    digits: Digits
    places: Cells
    by: Cited
    reason: Argument | None = None


@dataclass
class Pointing(Argument, kind="count", form="pointing"):
    """No cell that sees all of a digit's places can hold it. One place takes it, and none is a contradiction."""

    need: Need

    @property
    def cost(self) -> int:
        if reason := self.need.reason:
            return reason.cost + (8 if isinstance(reason, Lemma) else 30 if isinstance(reason, Clash) else 15)
        return (35 if self.need.places[1:] else 10) + (self.need.by.source.house[:1] != "b")


@dataclass
class Holding(Argument, kind="count", form="holding"):
    """A house has room for a digit only on one clue, which is then read with that digit."""

    need: Need
    argument: Argument

    @property
    def cost(self) -> int:
        return 22 + self.argument.cost


@dataclass
class NakedSet(Argument, kind="count", form="naked set"):
    """Cells that see each other have only as many digits between them, and use those up."""

    cells: Cells
    digits: Digits

    @property
    def cost(self) -> int:
        return {1: 11 if self.digits >> SCELL else 17, 2: 38, 3: 43}.get(self.digits.bit_count(), 52)


@dataclass
class TooFew(Argument, kind="count", form="too few digits"):
    """Cells that see each other have fewer digits between them than they need."""

    title = "too few digits"

    cells: Cells
    digits: Digits

    @property
    def cost(self) -> int:
        return 28 + 5 * self.digits.bit_count()


@dataclass
class HiddenSet(Argument, kind="count", form="hidden set"):
    """Some digits have only as many places in a house, and fill those."""

    house: Distinct
    digits: Digits
    places: Cells

    @property
    def cost(self) -> int:
        return {2: 40, 3: 47}.get(self.digits.bit_count(), 62) if self.places[1:] else 9


@dataclass
class Fish(Argument, kind="count", form="fish"):
    """Needs for one digit, with no place in common, lie within as many houses and use up their copies of it."""

    needs: tuple[Need, ...]
    covers: tuple[Distinct, ...]

    @property
    def cost(self) -> int:
        return {2: 56, 3: 63}.get(len(self.needs), 72) + 2 * sum(bool(need.reason) for need in self.needs)


@dataclass
class Taker:
    """Some cells of a house take at least, or at most, so many digits of a kind: by a clue, or by their candidates."""

    cells: Cells
    count: int
    by: Cited | None = None
    reason: Argument | None = None  # their fillings; or the contradiction, if none or all of them took one


@dataclass
class Quota(Argument, kind="count", form="quota"):
    """A house has so many digits of a kind. If it is `crowded`, the takers leave at most `left` for these cells.

    Otherwise the takers are all its other cells, and they leave at least that many. `argument` reads a clue with that.
    """

    house: Distinct
    digits: Digits
    crowded: bool
    takers: tuple[Taker, ...]
    cells: Cells
    left: int
    argument: Argument | None = None

    @property
    def cost(self) -> int:
        reasons = [taker.reason for taker in self.takers if taker.reason] + [self.argument] * bool(self.argument)
        return 54 + 2 * sum(bool(taker.by) for taker in self.takers) + sum(r.cost - 16 for r in reasons if r) // 2


@dataclass
class Tie:
    """A clue makes two cells of one kind, or of different kinds."""

    cells: Cells
    alike: bool
    by: Cited


@dataclass
class Colours:
    """One way to colour the tied cells of a house; `over` is a set of digits that it has too many of, if any."""

    cells: Known
    over: Digits


@dataclass
class Colouring(Argument, kind="count", form="colouring"):
    """Ties between cells are counted against the number of digits of each kind that a house has."""

    house: Distinct
    kinds: tuple[Digits, ...]
    ties: tuple[Tie, ...]
    steady: tuple[Taker, ...]  # for each kind: the tied cells that take as many of it however they are coloured
    cases: tuple[Colours, ...]  # for the other tied cells

    @property
    def cost(self) -> int:
        return min(80, 58 + len(self.ties))


# Chains


@dataclass
class Spot:
    """The digit is in one of these cells."""

    digit: int
    cells: Cells


@dataclass
class Link:
    """One of two spots is true: they are a cell's two candidates, or all of a digit's places in a house."""

    start: Spot
    end: Spot
    house: Distinct | None


@dataclass
class Chain(Argument, kind="chain", form="chain"):
    """Each link's end clashes with the next one's start, so the first start or the last end is true.

    `joins` has the clue, if sight is not enough, between each two links; and `ends` those from the two ends on.
    """

    links: tuple[Link, ...]
    joins: tuple[Cited | None, ...]
    ends: tuple[Cited | None, Cited | None] = (None, None)

    @property
    def length(self) -> int:
        return 2 * len(self.links) - 1 + sum(map(bool, self.ends))

    @property
    def is_wing(self) -> bool:
        """Whether it runs between two cells of two candidates, from a digit to the same digit."""
        first, last = self.links[0], self.links[-1]
        return len(self.links) == 3 and first.start.digit == last.end.digit and not first.house and not last.house

    @property
    def cost(self) -> int:
        grouped = sum(bool(spot.cells[1:]) for link in self.links for spot in (link.start, link.end))
        base = 64 if len(self.links) == 2 else 66 if self.is_wing else 74
        return 80 if any(self.ends) else base + 2 * grouped + 4 * sum(map(bool, self.joins))


@dataclass
class Wing(Argument, kind="chain", form="xyz-wing"):
    """A cell with x, y and z sees one with x and z, and one with y and z. One of the three is z."""

    pivot: Variable
    wings: Cells
    digit: int

    @property
    def cost(self) -> int:
        return 68
