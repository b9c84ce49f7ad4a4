"""Once each of its cells has its side, a clue on amounts is a clue on digits, which every technique can read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from math import gcd

from explainer.model.argument import Lemma
from explainer.model.bits import members, single
from explainer.model.constraints import Constraint, Facts, Source, Sum, Table, Var
from explainer.model.inference import Inference, Technique, inferred
from explainer.model.law import Law
from explainer.model.phrases import combination
from explainer.propagate.position import Position
from explainer.rules.layers.layer import OPEN, YES
from explainer.rules.layers.values.equating import asked
from explainer.rules.layers.values.scales import Scales
from explainer.rules.layers.values.slots import MARKED, SEES
from explainer.rules.layers.values.weighing import WeighFilter, in_force

_COST = 47  # just before the sums over houses
_MOST_TABLED = 4  # cells
_NAME = "A clue on digits"


def _clues_on_digits(position: Position) -> Iterator[Inference]:
    domains, made = position.domains, position.view.table(_derivation)
    for clue, guard in in_force(position):
        sides = {slot.layer.flags[slot.cell]: domains[slot.layer.flags[slot.cell]] for slot in clue.slots if slot.layer}
        if (
            clue.source.lines
            and OPEN not in sides.values()
            and sum(not single(domains[s.cell]) for s in clue.slots) > 1
        ):
            if (key := (clue, *sides.values())) not in made:
                made[key] = _derivation(clue, guard | sides)
            yield from filter(None, [made[key]])


def _derivation(clue: WeighFilter, known: Facts) -> Inference | None:
    scales, model = clue.scales, clue.scales.layer.model
    shifts = [MARKED * bool(slot.layer and known[slot.layer.flags[slot.cell]] == YES) for slot in clue.slots]
    source = Source((), clue.source.name, among=clue.source.among, cost=clue.cost)
    plain: Constraint
    if total := _as_a_sum(scales, shifts, source):
        plain, says = total, f"{{facts}}, so {clue.source.law.at} {{clue}}, {asked(model, total)}."
    elif len(shifts) <= _MOST_TABLED and all(slot.has_digit for slot in clue.slots):
        plain, says = _as_a_table(scales, shifts, source), "{facts}, so {clue} now depends on the digits alone."
    else:
        return None
    return inferred(Lemma(Law(_NAME, says, whole=True, cost=_COST), clue.cited), {}, known, clue.cites, plain)


def _as_a_sum(scales: Scales, shifts: Sequence[int], source: Source) -> Sum | None:
    """None unless what each cell adds goes up evenly with its digit."""
    if not (total := scales.total) or scales.only:
        return None
    weights, fixed = dict[Var, int](), 0
    for slot, adds, shift in zip(scales.slots, scales.adds, shifts):
        values = members(scales.layer.model.variables[slot.cell].domain)
        slope = (adds[values[-1] + shift] - adds[values[0] + shift]) // max(values[-1] - values[0], 1)
        base = adds[values[0] + shift] - slope * values[0]
        if any(adds[value + shift] != base + slope * value for value in values):
            return None
        weights |= {slot.cell: slope} if slope else {}
        fixed += base
    if len(weights) < 2:
        return None
    unit = gcd(*weights.values()) * (1 if max(weights.values()) > 0 else -1)
    ends = [None if end is None else own - fixed for end, own in ((total.low, scales.low), (total.high, scales.high))]
    low, high = ends if unit > 0 else ends[::-1]
    law = Law(total.source.law.technique, at=total.source.law.at)
    if fixed or list(map(abs, weights.values())) != [unit] * len(shifts) or unit != scales.unit:
        source, law = Source((), "", cost=source.cost), Law("Derived sum")  # its name would give another total
    terms = tuple(weight // unit for weight in weights.values())
    return Sum(replace(source, law=law), tuple(weights), terms, low and -(-low // unit), high and high // unit)


def _as_a_table(scales: Scales, shifts: Sequence[int], source: Source) -> Table:
    """Digits that its first cell reads alike are a kind that it speaks of."""
    alike = (options >> shifts[0] & scales.layer.board.anything for options in scales.kinds[0].values())
    kinds = tuple((kind, f"in {combination(members(kind))}") for kind in alike if kind.bit_count() > 1)
    own, is_ordered = scales.piece.source.law, not scales.total or len(set(zip(scales.adds, shifts))) > 1
    law = Law(own.technique, scales.asks(), at=own.at, kinds=kinds * (len(kinds) > 1), ordered=is_ordered)
    return Table(replace(source, law=law), tuple(slot.cell for slot in scales.slots), partial(_meets, scales, shifts))


def _meets(scales: Scales, shifts: Sequence[int], *digits: int) -> bool:
    if any(digits[i] == digits[j] and scales.tie[i][j] & SEES for i, j in combinations(scales.places, 2)):
        return False
    return scales.holds([digit + shift for digit, shift in zip(digits, shifts)])


ON_DIGITS = Technique(_NAME, _COST, _clues_on_digits, in_bulk=True)
