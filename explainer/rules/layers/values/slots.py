"""The cells of a clue on amounts. A cell's *options* are its digits on each side of a layer, held as a mask."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from explainer.model.bits import mask_of, members, single
from explainer.model.constraints import Constraint, Var
from explainer.model.law import Masks
from explainer.model.model import Model
from explainer.rules.layers.layer import NO, YES, Layer
from explainer.rules.layers.values.amounts import Amount, Amounts

MARKED = 10  # added to a digit, for its option in the layer
PLAIN = (1 << MARKED) - 1
SEES, QUOTA, ONCE = 1, 2, 4
"""What ties two cells: their digits differ; they are not both in the layer; they are not both in it with one digit."""
DIFFERS, ITS_DIGIT, ITS_CELL = 8, 16, 32
"""Two numbers that are no cells differ. A cell is doubled just if it has its house's doubled digit: each way round."""


@dataclass
class Slot:
    """A cell with its amounts; or any other variable of the clue, whose options are then its values."""

    cell: Var
    has_digit: bool
    layer: Layer | None = None
    amounts: list[Amount] = field(default_factory=list)
    options: dict[int, dict[Var, int]] = field(default_factory=dict)  # each with the values that it gives
    _live: dict[Masks, int] = field(default_factory=dict)
    _shown: dict[tuple[int, Masks], Masks] = field(default_factory=dict)

    @cached_property
    def vars(self) -> tuple[Var, ...]:
        return tuple(next(iter(self.options.values())))

    def live(self, masks: Masks) -> int:
        """The options that these candidates of its variables leave."""
        if masks not in self._live:
            fits = (o for o, own in self.options.items() if all(m >> v & 1 for m, v in zip(masks, own.values())))
            self._live[masks] = mask_of(fits)
        return self._live[masks]

    def shown(self, options: int, masks: Masks) -> Masks:
        """What it is to have just these options left. No amount is spoken of where the digit and the side say all."""
        if (key := (options, masks)) not in self._shown:
            own = tuple(mask_of(self.options[o][var] for o in members(options)) for var in self.vars)
            is_told = self.amounts and self.live((*own[:2], *masks[2:])) == options
            self._shown[key] = (*own[:2], *[-1] * len(self.amounts)) if is_told else own
        return self._shown[key]


def slots_of(model: Model, piece: Constraint) -> list[Slot] | None:
    """None if one cell is read through two layers."""
    amounts, slots = model.kept(Amounts).by_var, dict[Var, Slot]()
    for amount in (amounts[var] for var in piece.vars if var in amounts):
        slot = slots.setdefault(amount.cell, Slot(amount.cell, True, amount.layer))
        slot.amounts.append(amount)
        if slot.layer is not amount.layer:
            return None
    for cell, slot in slots.items():
        assert slot.layer
        for side in (NO, YES):
            for digit in model.board.digits:
                values = {amount.var: amount.index[digit, side] for amount in slot.amounts}
                slot.options[digit + MARKED * (side == YES)] = {
                    cell: digit,
                    slot.layer.flags[cell]: int(side == YES),
                } | values
    read = {var for slot in slots.values() for var in slot.vars}
    for var in (var for var in piece.vars if var not in read):
        slots[var] = Slot(var, model.is_cell(var), options={v: {var: v} for v in members(model.variables[var].domain)})
    return sorted(slots.values(), key=lambda slot: min(piece.vars.index(var) for var in slot.vars if var in piece.vars))


def digits_of(options: int) -> int:
    return (options | options >> MARKED) & PLAIN


@lru_cache(maxsize=1 << 16)
def allowed(options: int, tie: int) -> int:
    """The options of another cell that go with at least one of these."""
    if tie & DIFFERS:
        return ~options if single(options) else -1
    if tie & ITS_DIGIT:
        return options >> MARKED | (PLAIN & ~options if single(options & PLAIN) else PLAIN * bool(options & PLAIN))
    if tie & ITS_CELL:
        return options << MARKED | PLAIN & ~(options * single(options))
    barred = 0
    if single(digits := digits_of(options)):
        barred |= (digits | digits << MARKED) * bool(tie & SEES) | options * bool(tie & ONCE and not options & PLAIN)
    if tie & QUOTA and not options & PLAIN:
        barred |= PLAIN << MARKED
    elif tie & QUOTA and tie & SEES and single(options & PLAIN):
        barred |= (options & PLAIN) << MARKED
    return ~barred


def narrowed(options: Sequence[int], ties: Sequence[Sequence[tuple[int, int]]]) -> list[int]:
    """Each cell's options that go with some option of each other cell."""
    left = list(options)
    for own, tied in zip(options, ties):
        for other, tie in tied:
            left[other] &= allowed(own, tie)
    return left
