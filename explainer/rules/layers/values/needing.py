"""What a clue on amounts cannot do without: a doubler among its cells in one house, or a digit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from explainer.arguments.subject import Aims, Arguing, Batches, Finding, Subject
from explainer.model.bits import mask_of, members, union
from explainer.model.constraints import Constraint, Facts, Var
from explainer.model.inference import Inference, Technique
from explainer.model.law import Masks
from explainer.model.phrases import a_noun, listed
from explainer.propagate.position import Position
from explainer.rules.layers.layer import NO, OPEN, YES, cells_named
from explainer.rules.layers.values.scales import Reading
from explainer.rules.layers.values.weighing import Rivals, WeighFilter, Weighted, in_force

_MODIFIER, _DIGIT = 32, 43
_LONGEST_DERIVED = 6  # terms; in a longer sum nobody looks for a needed digit


class _Needs(Arguing):
    """The clue fails unless one of the `places` has the value, so no target has it. For a flag, `by` those houses."""

    def __init__(
        self,
        clue: WeighFilter,
        guard: Facts,
        value: int,
        places: Sequence[Var],
        targets: Sequence[Var],
        by: Sequence[Constraint],
    ) -> None:
        variables = (*clue.vars, *(var for var in (*targets, *guard) if var not in clue.vars))
        super().__init__(replace(clue.source, tag=""), (*clue.cites, *by), variables, _MODIFIER if by else _DIGIT)
        self.clue, self.guard, self.value, self.places, self.targets, self.by = clue, guard, value, places, targets, by

    def _without(self, known: Facts) -> Masks | None:
        is_on = not any(known[var] & ~mask for var, mask in self.guard.items())
        return self.clue.without(known, self.value, self.places) if is_on else None

    def compute(self, masks: Masks) -> Masks | None:
        known = dict(zip(self.vars, masks))
        if not self._without(known) or not self.clue.fails_without(known, self.value, self.places):
            return masks
        after = tuple([mask & ~(1 << self.value) if var in self.targets else mask for var, mask in known.items()])
        return after if all(after) else None

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        yield [partial(self._argued, read) for read in self.clue.scales.readings]

    def _argued(self, read: Reading, known: Facts) -> Finding | None:
        if not (live := self._without(known)) or not (found := read(live)) or found.left is not None:
            return None
        scales, (_, working, cost) = self.clue.scales, found.working()
        layer, law = scales.layer, self.source.law
        if self.by:
            cells, thing = [flag - layer.first for flag in self.places], a_noun(layer.words.noun[YES])
            so = f"the rest of {listed(house.source.name for house in self.by)} is {layer.words.one[NO]}"
        else:
            cells, thing, so = list(self.places), a_noun(str(self.value)), "{result}"
        where = cells_named(layer.board, cells, "or")
        says = f"{scales.asks()}. " + (
            f"Without {thing} in {where}, {working}. So one of those is {thing}, and {so}."
            if working
            else f"That takes {thing} in {where}, so {so}."
        )
        name = f"Clue that needs {thing}" if self.by else "Digit a clue must hold"
        law = replace(law, technique=name, says=says, whole=True, via="", partner="", cost=cost + 10)
        shows = {var: layer.model.variables[var].domain & ~(1 << self.value) for var in self.targets}
        return Finding(Weighted(law, self.cited), shows)


def _needed_modifiers(position: Position) -> Iterator[Inference]:
    """A clue that its plain digits in one house cannot meet has that house's doubler."""
    domains, quotas = position.domains, position.model.kept(Rivals).quotas
    for clue, guard in in_force(position):
        if not clue.scales.scarce or not clue.mask & position.focus:
            continue
        flags = [flag for flag in clue.scales.layer.flags if clue.mask >> flag & 1 and domains[flag] == OPEN]
        houses = dict.fromkeys(house for flag in flags for house in quotas.get(flag, ()))
        for places in dict.fromkeys(tuple(flag for flag in flags if flag in house.vars) for house in houses):
            by = [house for house in houses if set(places) <= set(house.vars)]
            by = [house for house in by if any(domains[flag] & YES for flag in house.vars if flag not in places)]
            if places[1:] and by:
                targets = [flag for house in by for flag in house.vars if flag not in places]
                yield from _found(position, clue, guard, 1, places, tuple(dict.fromkeys(targets)), tuple(by))


def _needed_digits(position: Position) -> Iterator[Inference]:
    """No cell that sees all the places of a digit that a clue needs can hold it."""
    domains, peers, spots = position.domains, position.view.peers, position.spots
    for clue, guard in in_force(position):
        cells = mask_of(slot.cell for slot in clue.slots if slot.has_digit) & ~position.placed
        if not clue.mask & position.focus or not clue.source.lines and len(clue.slots) > _LONGEST_DERIVED:
            continue
        if union(domains[cell] for cell in members(cells)).bit_count() == cells.bit_count():
            continue  # a naked set is plainer
        for digit in position.board.digits:
            holders, others = cells & spots[digit], members(spots[digit] & ~cells)
            sights = {sight for cell in others if (sight := peers[cell] & holders).bit_count() > 1}
            if not sights or not clue.fails_without(domains, digit, members(holders)):
                continue
            told: list[int] = []
            for places in sorted(sights):
                if all(own & ~places for own in told) and clue.fails_without(domains, digit, members(places)):
                    for cell in members(places):
                        places ^= clue.fails_without(domains, digit, members(places ^ 1 << cell)) << cell
                    told.append(places)
                    targets = [cell for cell in others if not places & ~peers[cell]]
                    if places.bit_count() > 1:
                        yield from _found(position, clue, guard, digit, members(places), targets, ())


def _found(
    position: Position,
    clue: WeighFilter,
    guard: Facts,
    value: int,
    places: Sequence[Var],
    targets: Sequence[Var],
    by: Sequence[Constraint],
) -> Iterator[Inference]:
    if clue.fails_without(position.domains, value, places):
        yield from filter(None, [_Needs(clue, guard, value, places, targets, by).infer(position.domains)])


NEEDS = (
    Technique("Clue that needs a modifier", _MODIFIER, _needed_modifiers, in_cases=True, wakes=True, sparingly=True),
    Technique("Digit a clue must hold", _DIGIT, _needed_digits, in_cases=True, wakes=True, sparingly=True),
)
