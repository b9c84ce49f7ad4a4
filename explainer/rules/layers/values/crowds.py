"""Amounts whose total is bounded as a group, for tight sums: the values of a house, and totals that all differ."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from explainer.model.constraints import Constraint, Var
from explainer.model.model import Crowd, Model
from explainer.rules.layers.values.adding import Adds, adds_of, pooled, pools_of, unlike
from explainer.rules.layers.values.amounts import Amounts
from explainer.rules.layers.values.slots import Slot, slots_of


def crowds_of(
    model: Model, quotas: Mapping[Var, Sequence[Constraint]], wholes: Sequence[Constraint]
) -> Iterator[Crowd]:
    """`quotas` has, for a flag, its houses with one cell in the layer. The `wholes` keep some numbers apart."""
    amounts = model.kept(Amounts)
    for house in model.board.houses if amounts.layer and not model.fog else ():
        values = [amounts.values[cell] for cell in house.cells if cell in amounts.values]
        if values[1:]:
            variables, flags = tuple(value.var for value in values), {value.layer.flags[value.cell] for value in values}
            slots = slots_of(model, Constraint(values[0].definition.source, variables)) or []
            adds = (
                adds_of(tuple((o, own[var]) for o, own in slot.options.items())) for var, slot in zip(variables, slots)
            )
            scarce = any(flags <= set(quota.vars) for quota in quotas.get(min(flags), ()))
            yield Crowd(variables, partial(_values, dict(zip(variables, zip(adds, slots))), scarce))
    for whole in wholes:
        yield Crowd(whole.vars, _numbers)


def _values(
    cells: Mapping[Var, tuple[Adds, Slot]], scarce: bool, known: Sequence[int], some: Sequence[Var], sign: int
) -> int | None:
    own = ((adds, slot.live(tuple([known[var] for var in slot.vars]))) for adds, slot in map(cells.__getitem__, some))
    terms = pooled(pools_of(own, scarce), sign, scarce)
    return None if terms is None else sum(terms)


def _numbers(known: Sequence[int], some: Sequence[Var], sign: int) -> int | None:
    terms = unlike([known[var] for var in some], sign)
    return None if terms is None else sign * sum(terms)
