"""Finds the clues of a puzzle that some swaps of the digits leave true, and those swaps."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from string import ascii_uppercase

from explainer.model.bits import mask_of, members, single
from explainer.model.constraints import Constraint, Distinct, Facts
from explainer.model.letters import UNCHANGED, Pairs, Swap, in_letters, pairs_of, survives
from explainer.model.model import Model
from explainer.proof.prover import trusted
from explainer.propagate.position import Position

_MOST_KINDS = 5
_MOST_ASIDE = 6  # clues, beside a drawing; more would do more than tell high from low


@dataclass
class Symmetry:
    digits: tuple[int, ...]
    kept: list[Constraint]
    settled: Facts  # the rules' own variables that those speak of
    relations: Sequence[Pairs] = ()  # what a swap must keep
    aside: int = 0  # the variables of the other clues
    mirror: Swap | None = None  # the only swap, if it is that of high and low

    def swap(self, fixed: int, source: int, target: int) -> Swap | None:
        """One that leaves the `fixed` digits alone, and turns one digit into another. It moves few others."""
        start = {digit: digit for digit in members(fixed)}
        if source in start or target in start:
            return None
        if self._degrees[source] != self._degrees[target]:
            return None
        if self.mirror:
            return self.mirror if self.mirror[source] == target and all(self.mirror[d] == d for d in start) else None
        return self._completed(start | {source: target})

    @cached_property
    def _degrees(self) -> dict[int, list[int]]:
        """How many partners each digit has, on each side of each relation. A swap keeps that."""
        return {
            digit: [sum(pair[side] == digit for pair in pairs) for pairs in self.relations for side in (0, 1)]
            for digit in self.digits
        }

    def _completed(self, moves: dict[int, int]) -> Swap | None:
        (a, b), items = next(reversed(moves.items())), moves.items()
        if any(
            ((a, c) in pairs) != ((b, d) in pairs) or ((c, a) in pairs) != ((d, b) in pairs)
            for pairs in self.relations
            for c, d in items
        ):
            return None
        if (digit := next((d for d in self.digits if d not in moves), None)) is None:
            return tuple(moves.get(value, value) for value in UNCHANGED)
        options = sorted(set(self.digits).difference(moves.values()), key=lambda to: (to != digit, to))
        options = [to for to in options if self._degrees[to] == self._degrees[digit]]
        return next(filter(None, (self._completed(moves | {digit: to}) for to in options)), None)

    def orbit(self, fixed: int, digit: int) -> list[int]:
        return [other for other in self.digits if other == digit or self.swap(fixed, digit, other)]

    @property
    def is_whole(self) -> bool:
        """Whether any digit can stand for any other: its clues say only that cells are equal, or differ."""
        kinds = ({(a, b) for a in self.digits for b in self.digits if (a == b) == equal} for equal in (True, False))
        return not self.mirror and not set(self.relations).difference(map(frozenset, kinds))

    @property
    def written(self) -> tuple[str, ...]:
        """A letter for each digit that moves. Where a clue pairs them all off, partners have letters in a row."""
        if self.mirror:
            return ()
        moved = [digit for digit in self.digits if self.orbit(0, digit)[1:]]
        matchings = ({a: b for a, b in pairs if a != b} for pairs in self.relations if len(pairs) <= len(self.digits))
        partners = next((each for each in matchings if set(each) == set(moved) == set(each.values())), {})
        letters = dict(
            zip(dict.fromkeys(d for digit in moved for d in (digit, partners.get(digit, digit))), ascii_uppercase)
        )
        return tuple(letters.get(digit, str(digit)) for digit in self.digits)


def settled_in(position: Position) -> Facts:
    """The rules' own variables that are known, but for those that a solve in letters would find again."""
    own = islice(enumerate(zip(position.model.variables, position.domains)), len(position.board.cells), None)
    return {var: mask for var, (variable, mask) in own if single(mask) and not variable.mirror}


def symmetries(position: Position) -> Iterator[tuple[Symmetry, Model]]:
    """Each with the puzzle in its letters. Most of the clues must be kept, and some set aside."""
    model, digits = position.model, position.board.digits
    settled, clues = settled_in(position), [c for c in trusted(model) if not isinstance(c, Distinct)]
    sight = len(model.apart()) - len(model.houses)
    for found in (find(model, clues, settled) for find in (_on_pairs, _mirrored)):
        if 0 < len(clues) - len(found.kept) <= len(found.kept) + sight * (not found.mirror) and any(
            found.orbit(0, d)[1:] for d in digits
        ):
            found.settled = {var: settled[var] for c in found.kept for var in c.vars if var in settled}
            found.aside = mask_of(var for clue in clues if clue not in found.kept for var in clue.vars)
            yield found, in_letters(model, found.settled, found.kept, found.written)


def _on_pairs(model: Model, clues: Sequence[Constraint], settled: Facts) -> Symmetry:
    """Keeps each kind of clue on two cells, the commonest first, while more than one swap is left."""
    digits, kinds = model.board.digits, {clue: pairs_of(model, clue, settled) for clue in clues}
    found = Symmetry(digits, [], {})
    for pairs, _ in Counter(filter(None, kinds.values())).most_common(_MOST_KINDS):
        wider = Symmetry(digits, [], {}, [*found.relations, pairs])
        if any(wider.orbit(0, digit)[2:] for digit in digits):
            found = wider
    found.kept = [clue for clue in clues if kinds[clue] in found.relations]
    return found


def _mirrored(model: Model, clues: Sequence[Constraint], settled: Facts) -> Symmetry:
    digits = model.board.digits
    opposite = dict(zip(digits, reversed(digits)))
    mirror = tuple(opposite.get(value, value) for value in UNCHANGED)
    plain = [clue for clue in clues if all(map(model.is_cell, clue.vars)) and clue not in model.givens]
    drawn = [clue for clue in clues if any(model.variables[var].mirror for var in clue.vars)]
    is_enough = 2 * (len(plain) + len(drawn)) >= len(clues)
    if not is_enough or not all(_goes_along(model, clue) and survives(model, clue, mirror) for clue in drawn):
        return Symmetry(digits, [], {}, mirror=mirror)
    kept = [clue for clue in plain if len(clue.vars) <= model.board.size and survives(model, clue, mirror)]
    is_few = not drawn or len(clues) - len(drawn) - len(kept) <= _MOST_ASIDE
    return Symmetry(digits, [*drawn, *kept] * is_few, {}, mirror=mirror)


def _goes_along(model: Model, clue: Constraint) -> bool:
    return all(model.is_cell(var) or model.variables[var].mirror for var in clue.vars)
