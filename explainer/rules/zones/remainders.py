"""What a sum that must be a multiple allows its cells, worked out on remainders."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from explainer.model.bits import members, union
from explainer.model.board import Cell
from explainer.model.constraints import Constraint, Source, Var
from explainer.model.inference import Filter, Masks
from explainer.rules.zones.contents import IN, OUT, Contents

_TRIES = 3000
_MOST_OPEN = 3  # cells that a reader can hold apart at a glance
_MOST_CASES = 64  # fillings of the other cells, to try against a candidate of the widest
_SMALL_MODULUS, _FEW_CASES = 5, 16  # past this modulus, nearly every candidate needs an argument of its own


@dataclass(frozen=True)
class Term:
    """A cell's share of a sum: its digit total, times a factor that depends on whether it is in a zone."""

    cell: Cell
    zone: Var | None  # None without zones
    outside: int
    inside: int


@dataclass(frozen=True)
class Congruence:
    """The terms sum to `target`, give or take a multiple of `modulus`."""

    terms: tuple[Term, ...]
    modulus: int
    target: int = 0

    @property
    def vars(self) -> tuple[Var, ...]:
        return (*(term.cell for term in self.terms), *(term.zone for term in self.terms if term.zone is not None))


Option = tuple[int, int, int]
"""A remainder, the side of the zones' border that gives it, and the mask of the contents that do."""


class RemainderFilter(Filter):
    """Each cell must leave a remainder that the others can make up. An S-cell is never out of its own zone."""

    def __init__(
        self, source: Source, cites: Sequence[Constraint], congruence: Congruence, contents: Contents, cost: int
    ) -> None:
        super().__init__(source, cites, congruence.vars, cost)
        self.congruence, self.contents, self.count = congruence, contents, len(congruence.terms)
        self.zoned = len(self.vars) > self.count
        self.classes = [self._classes(term) for term in congruence.terms]

    def _classes(self, term: Term) -> list[Option]:
        found: dict[tuple[int, int], int] = {}
        for side, factor in ((OUT, term.outside), (IN, term.inside))[: 1 + self.zoned]:
            allowed = ~self.contents.double if side == OUT and self.zoned else -1
            for total, values in enumerate(self.contents.by_total):
                key = (factor * total % self.congruence.modulus, side)
                found[key] = found.get(key, 0) | values & allowed
        return [(remainder, side, values) for (remainder, side), values in found.items() if values]

    def options(self, masks: Masks) -> list[list[Option]]:
        sides = masks[self.count :] or (OUT,) * self.count
        return [
            [(remainder, side, values & mask) for remainder, side, values in classes if values & mask and side & zone]
            for classes, mask, zone in zip(self.classes, masks, sides)
        ]

    def effort(self, masks: Masks) -> tuple[int, int]:
        """How many cells can add to the sum, and how many of those are not settled."""
        sides = masks[self.count :] or (OUT,) * self.count
        adding = [
            mask & (mask - 1) != 0 or not term.outside * term.inside and side == OUT | IN and mask > 1
            for term, mask, side in zip(self.congruence.terms, masks, sides)
            if side & IN and term.inside or side & OUT and term.outside
        ]
        return len(adding), sum(adding)

    def wanted(self, options: list[list[Option]]) -> list[int]:
        """For each term and for the end, the remainders so far from which the target can still be made."""
        modulus = self.congruence.modulus
        every, found = (1 << modulus) - 1, [1 << self.congruence.target]
        for own in reversed(options):
            twice, earlier = found[-1] << modulus | found[-1], 0
            for remainder, _, _ in own:
                earlier |= twice >> remainder
            found.append(earlier & every)
        return found[::-1]

    def compute(self, masks: Masks) -> Masks | None:
        modulus, options = self.congruence.modulus, self.options(masks)
        wanted = self.wanted(options)
        if not (made := wanted[0] & 1):
            return None
        values, sides = [0] * self.count, [0] * self.count
        for index, own in enumerate(options):
            twice, made = made << modulus | made, 0
            for remainder, side, mask in own:
                if onward := twice >> modulus - remainder & wanted[index + 1]:
                    made |= onward
                    values[index] |= mask
                    sides[index] |= side
        return (*values, *sides) if self.zoned else tuple(values)


class Pinned(Filter):
    """A reading that keeps what is known of the zones among its premises: a box is easier to read with all of it."""

    def __init__(self, reading: RemainderFilter, masks: Masks, cost: int) -> None:
        super().__init__(reading.source, reading.cites, reading.vars, cost)
        self.reading, self.sides = reading, masks[reading.count :]

    def compute(self, masks: Masks) -> Masks | None:
        if any(mask & ~side for mask, side in zip(masks[self.reading.count :], self.sides)):
            return masks
        return self.reading.narrow(masks)


class SightFilter(RemainderFilter):
    """The same, where cells that see each other share no digit, and are not both empty or both S-cells.

    It looks for one filling that uses each candidate, and keeps the candidate if the search runs long. Among
    wide-open cells it does not look at all: that is no longer a glance.
    """

    def __init__(self, quick: RemainderFilter, once: Sequence[Constraint], peers: Sequence[int], cost: int) -> None:
        super().__init__(quick.source, (*quick.cites, *once), quick.congruence, quick.contents, cost)
        self.quick, self.peers = quick, peers

    def compute(self, masks: Masks) -> Masks | None:
        if (narrowed := self.quick.narrow(masks)) is None:
            return None
        if self.effort(masks)[1] > _MOST_OPEN:
            return narrowed
        terms, symbols = self.congruence.terms, self.contents.symbols
        widths = sorted(
            union(mask for _, side, mask in own if (term.inside if side == IN else term.outside)).bit_count() or 1
            for term, own in zip(terms, self.options(masks))
        )[:-1]
        if prod(widths) > (_MOST_CASES if self.congruence.modulus <= _SMALL_MODULUS else _FEW_CASES):
            return narrowed
        options = self.options(narrowed)
        choices = [
            [
                (remainder, side, one, symbols[one.bit_length() - 1] if counts else 0)
                for remainder, side, mask in own
                for counts in [term.inside if side == IN else term.outside]
                for one in ([1 << value for value in members(mask)] if counts else [mask])
            ]
            for term, own in zip(terms, options)
        ]
        search = _Search(self, choices, self.wanted(options))
        for index, own in enumerate(choices):
            for choice in own:
                if choice not in search.used[index]:
                    search.support(index, choice)
        if not all(search.used):
            return None
        values, sides = [0] * self.count, [0] * self.count
        for index, used in enumerate(search.used):
            for _, side, mask, _ in used:
                values[index] |= mask
                sides[index] |= side
        return (*values, *sides) if self.zoned else tuple(values)


Choice = tuple[int, int, int, int]
"""An option with one content, and its symbols. Where the cell adds nothing, all its contents are one choice."""


class _Search:
    def __init__(self, sight: SightFilter, choices: list[list[Choice]], wanted: list[int]) -> None:
        cells = [term.cell for term in sight.congruence.terms]
        self.modulus, self.choices, self.wanted = sight.congruence.modulus, choices, wanted
        self.seen = [[j for j, other in enumerate(cells) if sight.peers[cell] >> other & 1] for cell in cells]
        self.used: list[set[Choice]] = [set() for _ in cells]
        self.tries = _TRIES

    def support(self, index: int, choice: Choice) -> None:
        filling: list[Choice | None] = [None] * len(self.choices)
        filling[index] = choice
        if self._fill(filling, 0, 0):
            for used, made in zip(self.used, filling):
                used.update([made] if made else ())

    def _fill(self, filling: list[Choice | None], index: int, made: int) -> bool:
        self.tries -= 1
        if index == len(filling) or self.tries < 0:
            return True
        fixed, taken = filling[index], 0
        for other in self.seen[index]:
            if choice := filling[other]:
                taken |= choice[3]
        for choice in [fixed] if fixed else self.choices[index]:
            onward = (made + choice[0]) % self.modulus
            if not choice[3] & taken and self.wanted[index + 1] >> onward & 1:
                filling[index] = choice
                if self._fill(filling, index + 1, onward):
                    return True
        filling[index] = fixed
        return False
