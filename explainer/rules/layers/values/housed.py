"""A house has room for its doubler, or for a digit, only on one clue on amounts. So that clue has it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from explainer.arguments.subject import Aims, Arguing, Batches, Finding, Subject
from explainer.model.argument import Role
from explainer.model.bits import mask_of, members
from explainer.model.constraints import Constraint, Count, Facts, Var
from explainer.model.inference import Inference, Technique
from explainer.model.law import Masks
from explainer.model.phrases import capital
from explainer.propagate.position import Position
from explainer.rules.layers.layer import OPEN, YES, cells_named
from explainer.rules.layers.values.scales import Holds, Reading
from explainer.rules.layers.values.slots import MARKED, PLAIN
from explainer.rules.layers.values.weighing import Rivals, WeighFilter, Weighted, in_force

_COST = 44
_MOST_PLACES = 4


class _Housed(Arguing):
    """One of the house's variables has the value, and only the `places` can."""

    def __init__(self, clue: WeighFilter, guard: Facts, house: Constraint, value: int, places: Sequence[Var]) -> None:
        rest = {var: ~(1 << value) for var in house.vars if var not in places}
        variables = (*clue.vars, *(var for var in (*rest, *guard) if var not in clue.vars))
        super().__init__(replace(clue.source, tag=""), (*clue.cites, house), variables, _COST)
        self.clue, self.house, self.value, self.given = clue, house, value, rest | guard
        self.slots = tuple(place for place, slot in enumerate(clue.slots) if not set(places).isdisjoint(slot.vars[:2]))
        holds = Holds(self.slots, ~PLAIN if isinstance(house, Count) else 1 << value | 1 << value + MARKED)
        self.readings = [partial(read, holds=holds) for read in (clue.scales.ways, clue.scales.combinations)]
        self.readings = self.readings[: 1 + bool(clue.scales.total)]

    def compute(self, masks: Masks) -> Masks | None:
        known = dict(zip(self.vars, masks))
        if not (found := next(filter(None, (self._argued(read, known) for read in self.readings)), None)):
            return masks
        after = found.shows and tuple([mask & found.shows.get(var, -1) for var, mask in known.items()])
        return after if after and all(after) else None

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        yield [partial(self._argued, read) for read in self.readings]

    def _argued(self, read: Reading, known: Facts) -> Finding | None:
        if any(known[var] & ~mask for var, mask in self.given.items()):
            return None
        if not (found := self.clue.argued_by(read, known)):
            return None
        assert isinstance(found.argument, Weighted)
        layer, law = self.clue.scales.layer, found.argument.law
        thing = layer.words.noun[YES] if isinstance(self.house, Count) else str(self.value)
        where = cells_named(layer.board, (self.clue.slots[place].cell for place in self.slots), "or")
        lead = f"the {thing} in {self.house.source.name} must be in {where}{{rest:quiet}}. "
        says = capital(law.says) if law.whole else f"{capital(law.says)}{', so {result}' * bool(found.shows)}."
        name = f"{capital(thing) if isinstance(self.house, Count) else 'Digit'} a house puts on a clue"
        says = lead + says + " That cannot be." * (not law.whole and not found.shows)
        law = replace(law, technique=name, says=says, whole=True, cost=law.cost + 12)
        rest = tuple(var for var in self.house.vars if var not in self.clue.vars)
        return Finding(Weighted(law, self.cited, (Role("rest", rest),)), found.shows)


def _housed(position: Position) -> Iterator[Inference]:
    domains, model = position.domains, position.model
    quotas = dict.fromkeys(house for some in model.kept(Rivals).quotas.values() for house in some)
    wanted: list[tuple[Constraint, int, int]] = [
        (unit.constraint, digit, position.spots[digit] & unit.mask)
        for unit in position.view.units
        for digit in position.board.digits
    ]
    for quota in (house for house in quotas if isinstance(house, Count) and house.low):
        if YES not in (masks := [domains[flag] for flag in quota.vars]):
            wanted.append((quota, 1, mask_of(flag for flag, mask in zip(quota.vars, masks) if mask == OPEN)))
    wanted = [each for each in wanted if 1 < each[2].bit_count() <= _MOST_PLACES]
    for clue, guard in in_force(position):
        for house, value, places in wanted:
            if not places & ~clue.mask and (clue.mask | mask_of(house.vars)) & position.focus:
                key = clue, house, value, places
                if key not in (made := position.view.table(_Housed)):
                    made[key] = _Housed(clue, guard, house, value, members(places))
                yield from filter(None, [made[key].infer(domains)])


HOUSED = Technique("What a house puts on a clue", _COST, _housed, in_cases=True, wakes=True, sparingly=True)
