"""No digit is doubled twice. So if two boxes can only double a 1 or a 2, no other box doubles either."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from explainer.model.bits import mask_of, members, union
from explainer.model.board import Cell, House
from explainer.model.constraints import Constraint, Count, Facts
from explainer.model.inference import Inference, Technique
from explainer.model.law import Law
from explainer.model.phrases import capital, either, listed
from explainer.propagate.position import Position
from explainer.rules.layers.layer import OPEN, Layer, cells_named
from explainer.rules.layers.spotting import Spotted
from explainer.rules.layers.values.amounts import Amount, giving

_COST = 40
_LARGEST = 4  # houses
_MOST_PLACES = 3  # in each

Quota = tuple[House, Count]
"""A house, and what says that it has one cell on the side."""


@dataclass
class _Sets:
    layer: Layer
    side: int
    word: str  # "doubled"
    quotas: Sequence[Quota]
    wholes: Mapping[int, Constraint]  # for each digit, what says that it is on the side at most once
    values: Mapping[Cell, Amount]

    def find(self, position: Position) -> Iterator[Inference]:
        known, flags = position.domains, self.layer.flags
        able = {cell: self._digits(known, cell) for cell, flag in enumerate(flags) if known[flag] & self.side}
        narrow: dict[str, list[tuple[Quota, int]]] = {}
        for quota in self.quotas:
            own = [able[cell] for cell in quota[0].cells if cell in able]
            if 0 < len(own) <= _MOST_PLACES and 0 < union(own).bit_count() <= _LARGEST:
                narrow.setdefault(quota[0].key[0], []).append((quota, union(own)))
        for size in range(1, _LARGEST + 1):
            for some in (some for family in narrow.values() for some in combinations(family, size)):
                digits = union(own for _, own in some)
                if digits.bit_count() == size and (size == 1 or all(own.bit_count() > 1 for _, own in some)):
                    yield from (
                        found.inference(known) for found in self._told(known, able, [q for q, _ in some], digits)
                    )

    def _digits(self, known: Sequence[int], cell: Cell) -> int:
        amount = self.values.get(cell)
        return known[cell] & giving(amount, self.side, known[amount.var]) if amount else known[cell]

    def _only(self, known: Sequence[int], cell: Cell, side: int, digits: int) -> tuple[Facts, list[Constraint]]:
        """The plainest facts by which the cell, on this side, has one of these digits; and what they are read by."""
        if not known[cell] & ~digits:
            return {cell: digits}, []
        amount = self.values[cell]
        value = {amount.var: known[amount.var]}
        return value | ({cell: known[cell]} if giving(amount, side, known[amount.var]) & ~digits else {}), [
            amount.definition
        ]

    def _told(self, known: Sequence[int], able: Facts, quotas: Sequence[Quota], digits: int) -> Iterator[Spotted]:
        layer, side, other = self.layer, self.side, OPEN - self.side
        inside = mask_of(cell for house, _ in quotas for cell in house.cells)
        places = [cell for cell in members(inside) if cell in able]
        targets = [cell for cell, own in able.items() if own & digits and not inside >> cell & 1]
        if not targets:
            return
        quiet = layer.facts(inside & ~mask_of(places), other)
        premises, cites = (
            dict(quiet),
            [*(self.wholes[digit] for digit in members(digits)), *(each for _, each in quotas)],
        )
        for facts, by in (self._only(known, cell, side, digits) for cell in places):
            premises, cites = premises | facts, cites + by
        noun, word = layer.words.noun[side], self.word
        says = listed(
            f"{house.name}'s {noun} is {cells_named(layer.board, (cell for cell in house.cells if cell in able), 'or')}"
            for house, _ in quotas
        )
        if len(places) == len(quotas):
            says = layer.says(places, side)
        taken = f"{'they take' if quotas[1:] else 'it takes'} the {word} {listed(members(digits))}"
        says = f"{says}, so {taken}. No other {either(members(digits))} is {word}, so {{result}}."
        law = Law(f"{capital(word)} digits used up", says, cost=_COST + 2 * len(quotas))
        if marked := [cell for cell in targets if known[layer.flags[cell]] == side]:
            yield Spotted(
                law, cites, premises | layer.facts(mask_of(marked), side), dict.fromkeys(marked, ~digits), quiet
            )
        for cell in (cell for cell in targets if cell not in marked):
            flag, amount = layer.flags[cell], self.values.get(cell)
            if not able[cell] & ~digits:
                facts, by = self._only(known, cell, side, digits)
                yield Spotted(law, cites + by, premises | facts, {flag: other}, quiet)
            elif amount and (gone := able[cell] & digits & ~giving(amount, other, known[amount.var])):
                value = {amount.var: known[amount.var]}
                yield Spotted(law, [*cites, amount.definition], premises | value, {cell: ~gone}, quiet)
            elif amount:
                kept = mask_of(
                    v
                    for (d, on), v in amount.index.items()
                    if known[cell] >> d & 1 and (on != side or not digits >> d & 1)
                )
                if known[amount.var] & ~kept:
                    yield Spotted(
                        law, [*cites, amount.definition], premises | {cell: known[cell]}, {amount.var: kept}, quiet
                    )


def digits_used_up(
    layer: Layer,
    side: int,
    word: str,
    quotas: Sequence[Quota],
    wholes: Mapping[int, Constraint],
    values: Mapping[Cell, Amount],
) -> Technique:
    """The `quotas` of a kind, such as the boxes, have no cell in common."""
    find = _Sets(layer, side, word, [each for each in quotas if each[1].low], wholes, values).find
    return Technique("Modified digits used up", _COST, find, in_cases=True, sparingly=True)
