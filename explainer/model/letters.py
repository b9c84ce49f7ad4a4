"""A puzzle in letters: only those of its clues that hold however some digits are swapped.

No clue that is kept can tell a solution from its relabellings, so any one of them will do, and a few cells may be
named freely. The clues that were set aside then say which relabelling is the true grid.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import product

from explainer.model.argument import Argument, Cells, Cited, Digits
from explainer.model.bits import lowest, mask_of, single
from explainer.model.constraints import AnyOf, Constraint, Count, Distinct, Facts, Scan, Sum, Table, Var
from explainer.model.law import Law
from explainer.model.model import Model

MOST_NAMINGS = 8
"""So few ways to name the letters are listed, and tried one by one."""

Swap = tuple[int, ...]
"""A relabelling: what each of the values 0 to 9 becomes."""

Pairs = frozenset[tuple[int, int]]

UNCHANGED: Swap = tuple(range(10))


@dataclass(eq=False)
class Lettering(Constraint):
    """Cells with one letter hold one digit. If `namings` are listed, one of them turns the letters into the digits."""

    letters: tuple[int, ...]  # for each cell of the grid, as a value; 0 for one that has none
    namings: tuple[Swap, ...]
    steady: int = 0  # the digits that need no letter
    key: tuple[Var, ...] = ()  # a house whose cells stand for their letters
    labels: tuple[str, ...] = ()  # of the values; none if they were written as digits

    def holds(self, values: Sequence[int]) -> bool:
        pairs = [(self.letters[cell], value) for cell, value in zip(self.vars, values)]
        digits = dict(pairs)
        alike = all((letter if self.steady >> letter & 1 else digits[letter]) == value for letter, value in pairs)
        return alike and (not self.namings or any(all(n[a] == b for a, b in digits.items()) for n in self.namings))

    def standing_for(self, var: Var) -> Var:
        """The cell of the key with the same letter. Any other variable stands for itself."""
        if var not in self.vars:
            return var
        return next(cell for cell in self.key if self.letters[cell] == self.letters[var])


@dataclass
class Relabelling(Argument, kind="letters", form="relabelling"):
    """From here on only the houses and the clues that are `kept` are read, and digits are `written` as letters."""

    title = "solving in letters"
    kept: tuple[Cited, ...]
    written: tuple[str, ...] = ()

    @property
    def cost(self) -> int:
        return 95


@dataclass
class Naming(Argument, kind="letters", form="naming"):
    """Each cell in turn is given some values. One of the `swaps` turns any other candidate of it into one of those."""

    title = "naming"
    cells: Cells
    values: tuple[Digits, ...]
    swaps: tuple[tuple[int, ...], ...]

    @property
    def cost(self) -> int:
        return 50


@dataclass
class Lettered(Argument, kind="letters", form="lettered"):
    """The letters have gone as far as they can, and their lettering is known of the true digits."""

    title = "back to digits"

    @property
    def cost(self) -> int:
        return 50


@dataclass
class ByLetter(Argument, kind="letters", form="by letter"):
    """What the lettering gives, by itself or with one clue."""

    title = "naming the letters"
    lettering: Cited
    clue: Cited | None = None

    @property
    def cost(self) -> int:
        return 29


def in_letters(model: Model, settled: Facts, kept: Iterable[Constraint], written: Sequence[str]) -> Model:
    """The same grid with its houses and these clues. `settled` has the values of their variables that are no cells.

    With nothing `written` for the digits, they stay as figures, and the clues keep their lemmas.
    """
    kept = set(kept)
    other = copy(model)
    other.board = replace(model.board, stands_in=True, letters=tuple(written))
    other.puzzle = replace(model.puzzle, board=other.board, givens=())
    other.givens, other.techniques, other.joints = {}, [], []
    other.variables = [
        replace(variable, labels=other.board.contents.labels)
        if model.is_cell(var)
        else variable
        if variable.mirror and not written and var not in settled
        else replace(variable, domain=settled.get(var, variable.domain), dormant=-1)
        for var, variable in enumerate(model.variables)
    ]
    other.constraints = [*model.apart()]
    aside = {line for c in model.constraints if c not in kept and not c.source.implied for line in c.source.lines}
    for constraint in (c for c in model.constraints if not isinstance(c, Distinct)):
        source, grounds = constraint.source, constraint.source.rests_on
        is_drawn = any(model.variables[var].mirror for var in constraint.vars) and aside.isdisjoint(source.lines)
        follows = kept.issuperset(grounds) if grounds else is_drawn
        if written and constraint in kept:
            other.constraints.append(_neutral(model, constraint, settled))
        elif constraint in kept or not written and source.implied and follows:
            other.constraints.append(constraint)
    if not written:
        other.joints = [joint for joint in model.joints if kept.issuperset(joint.pieces)]
    return other


def pairs_of(model: Model, constraint: Constraint, settled: Facts) -> Pairs | None:
    """What a clue on two cells allows them. None for any other clue."""
    cells = [var for var in constraint.vars if model.is_cell(var)]
    if len(cells) != 2 or not all(var in cells or single(settled.get(var, 0)) for var in constraint.vars):
        return None
    rows = product(*(model.board.digits if var in cells else [lowest(settled[var])] for var in constraint.vars))
    first, second = map(constraint.vars.index, cells)
    return frozenset((row[first], row[second]) for row in rows if constraint.holds(row))


def _neutral(model: Model, constraint: Constraint, settled: Facts) -> Constraint:
    """A clue on two cells, with no words about size or sums."""
    pairs = pairs_of(model, constraint, settled)
    assert pairs is not None
    source, law = constraint.source, constraint.source.law
    says = "{a} and {b} are equal" if all(a == b for a, b in pairs) else "{a} and {b} are partners"
    plain = Law(law.technique, says, law.via or f"by the {source.tag or law.technique.lower()}", law.at)
    cells = tuple(filter(model.is_cell, constraint.vars))
    return Table(replace(source, law=plain, readings=(), needs=None), cells, lambda a, b: (a, b) in pairs)


def survives(model: Model, constraint: Constraint, swap: Swap) -> bool:
    """Whether the swap turns each of its fillings into another. A rule's own variable goes by its `mirror`."""
    if all(model.variables[var].is_steady for var in constraint.vars):
        return True
    if not isinstance(constraint, Table | Sum | Scan | AnyOf | Count):
        return isinstance(constraint, Distinct)
    diagram, twins = model.diagram(constraint), {(0, 0)}
    for var, layer in zip(constraint.vars, diagram) if diagram and diagram[0] else ():
        own = swap if model.is_cell(var) else model.variables[var].mirror
        moved, onward = own.__getitem__ if own else int, set()
        for node, twin in twins:
            edges = dict(layer[twin])
            if any(moved(value) not in edges for value, _ in layer[node]):
                return False
            onward |= {(to, edges[moved(value)]) for value, to in layer[node]}
        twins = onward
    return True


def steady_facts(model: Model, domains: Sequence[int]) -> Facts:
    """What a solve in letters has drawn. No swap changes that."""
    return {var: mask for var, mask in enumerate(domains) if model.variables[var].is_steady and single(mask)}


def unmoved(digits: Iterable[int], swaps: Sequence[Swap]) -> int:
    return mask_of(digit for digit in digits if all(swap[digit] == digit for swap in swaps))


def closure(swaps: Iterable[Swap]) -> tuple[Swap, ...]:
    """All that these swaps make, one after another; or nothing, if that is too many to list."""
    swaps, found = list(swaps), [UNCHANGED]
    for made in found:
        found += [n for n in dict.fromkeys(tuple(swap[value] for value in made) for swap in swaps) if n not in found]
        if len(found) > MOST_NAMINGS:
            return ()
    return tuple(sorted(found))
