"""Reads a clue on values, or on shaded digits, cell by cell: each cell is a digit and a side of a layer at once.

So it knows that two cells of a house differ, that they are not both doublers, and that no digit is doubled twice.
It finds only what one of its arguments shows: the last two cells, a few ways, a few combinations, a bound or a
remainder.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import accumulate, combinations, pairwise, permutations, starmap
from operator import and_

from explainer.arguments.subject import Aims, Arguing, Batches, Finding, Subject
from explainer.language.layers import spelled_out
from explainer.model.argument import Lemma
from explainer.model.constraints import Clauses, Constraint, Count, Facts, Source, Sum, Table, Var
from explainer.model.inference import Filter
from explainer.model.law import Law, Masks
from explainer.model.model import Model
from explainer.model.tallies import Unlike
from explainer.proof.arguments import Goal, Setting, check
from explainer.proof.arguments.oracle import trusted
from explainer.proof.weighing import by_weighing
from explainer.propagate.filters.choice import SelfFiltering
from explainer.propagate.position import Position
from explainer.rules.layers.layer import NO, YES, rule_source
from explainer.rules.layers.values.amounts import Amounts, spot_amount
from explainer.rules.layers.values.crowds import crowds_of
from explainer.rules.layers.values.houses import HouseDigit
from explainer.rules.layers.values.scales import Live, Reading, Scales, total_of
from explainer.rules.layers.values.slots import DIFFERS, ITS_CELL, ITS_DIGIT, ONCE, QUOTA, Slot, slots_of
from explainer.rules.own.guards import Guarded, GuardFilter

_REMEMBERED = 4096
_MOST_RIVALS = 12  # cells of one clue, for its pairs to be kept from being doubled alike


@dataclass
class Weighted(Lemma, kind="lemma", form="amounts"):
    """What one clue on values, or on shaded digits, leaves its cells."""


@check.register
def _weighted(node: Weighted, setting: Setting, goal: Goal) -> None:
    """By adding up, where that shows it; and otherwise as any lemma is."""
    plain = not node.claims and not node.roles and not node.apart and not isinstance(goal, Constraint)
    shown = goal if isinstance(goal, dict) else None
    if not plain or not by_weighing(setting.model, trusted(node.clue.pieces), setting.sees, setting.facts, shown):
        check.dispatch(Lemma)(node, setting, goal)


def weigh_all(model: Model) -> None:
    """Use it through `model.kept`, once every clue is stated."""
    amounts, rivals = model.kept(Amounts), model.kept(Rivals)
    unweighed: set[Var] = set()
    for whole in list(model.constraints) if amounts.by_var else ():
        piece = whole.inner if isinstance(whole, Guarded) else whole
        guard = whole.vars[: piece is not whole]
        if whole.source.silent or whole.source.implied or amounts.by_var.keys().isdisjoint(whole.vars):
            continue
        slots = [] if amounts.by_var.keys().isdisjoint(piece.vars) else slots_of(model, piece) or []
        read = tuple(var for slot in slots for var in slot.vars)
        is_long = len(slots) > 4 and not isinstance(piece, Table) and not total_of(piece)[0]
        if not slots or is_long or isinstance(piece, Guarded) or set(guard) & set(read):
            unweighed.update(whole.vars)
            continue
        unweighed.update(guard)
        ties, supports = rivals.among(slots)
        shows = model.showing(whole.source, whole.vars)
        source = replace(whole.source, tag="", readings=(), shows=shows, implied=True, rests_on=(whole, *supports))
        model.add(Weighed(source, (*guard, *read), piece, slots, ties, getattr(whole, "mask", 0) * bool(guard)))
        whole.source = replace(whole.source, silent=True)
    for amount in amounts.by_var.values():
        spot_amount(amount, amount.var in unweighed)
    if amounts.by_var:
        model.readers.append(partial(_derived, rivals))
        model.crowds += crowds_of(model, rivals.quotas, rivals.unlike)


def _derived(rivals: "Rivals", total: Constraint, peers: Sequence[int]) -> Filter | None:
    """A sum that a step has derived is read as a clue is."""
    model = rivals.model
    if not isinstance(total, Sum) or model.kept(Amounts).by_var.keys().isdisjoint(total.vars):
        return None
    if not (slots := slots_of(model, total)):
        return None
    ties, supports = rivals.among(slots, stating=False)
    return WeighFilter(total.source, (total, *supports), Scales(total, slots, ties, peers))


class Rivals:
    """What a layer's rules ask of two cells, with the constraints that an argument cites for that."""

    def __init__(self, model: Model) -> None:
        self.model, self._made = model, dict[object, Constraint]()
        self.clues = [c for c in spelled_out(model.puzzle.clues) if c.kind == "distinct"]
        self.unlike = [c for c in model.constraints if isinstance(c, Unlike) and not model.fog]
        self.links = {c.vars[1:]: c for c in model.constraints if isinstance(c, HouseDigit)}
        self.quotas: dict[Var, list[Constraint]] = {}  # for a flag, its houses that have one cell in the layer
        for quota in (c for c in model.constraints if isinstance(c, Count) and (c.mask, c.high) == (YES, 1)):
            for flag in quota.vars if quota.source.silent and not quota.source.implied else ():
                self.quotas.setdefault(flag, []).append(quota)

    def among(self, slots: Sequence[Slot], stating: bool = True) -> tuple[dict[tuple[int, int], int], list[Constraint]]:
        """The ties, and all that a reading of these cells rests on. Without `stating`, the model gains nothing."""
        ties: dict[tuple[int, int], int] = {}
        found: list[Constraint] = [amount.definition for slot in slots for amount in slot.amounts]
        for (i, a), (j, b) in combinations(enumerate(slots), 2):
            for (k, own), (m, other) in permutations(((i, a), (j, b))):
                if own.layer and (link := self.links.get((own.layer.flags[own.cell], other.cell))):
                    ties[k, m], ties[m, k] = ITS_DIGIT, ITS_CELL
                    found.append(link)
            if not a.has_digit and (whole := next((c for c in self.unlike if {a.cell, b.cell} <= set(c.vars)), None)):
                if not b.has_digit:
                    ties[i, j] = ties[j, i] = DIFFERS
                    found.append(whole)
            if not a.layer or a.layer is not b.layer:
                continue
            flags = a.layer.flags[a.cell], a.layer.flags[b.cell]
            once = next((c for c in self.clues if c.words == (a.layer.name,)), None)
            if quotas := [c for c in self.quotas.get(flags[0], ()) if flags[1] in c.vars]:
                ties[i, j] = ties[j, i] = QUOTA
                found.append(max(quotas, key=lambda quota: quota in found))
            elif once and stating and len(slots) <= _MOST_RIVALS:
                if (key := frozenset(flags)) not in self._made:
                    rows = tuple((NO, NO, ~(1 << d), ~(1 << d)) for d in self.model.board.digits)
                    source = rule_source([once.line], f"the {a.layer.words.cells(YES)}", Law("Two of a kind"))
                    self._made[key] = self.model.add(Clauses(source, (*flags, a.cell, b.cell), rows))
                ties[i, j] = ties[j, i] = ONCE
                found.append(self._made[key])
        return ties, list(dict.fromkeys(found))


@dataclass(eq=False)
class Weighed(SelfFiltering):
    """One clue, with what settles its amounts. With a `mask`, it holds only if its first variable is in that."""

    piece: Constraint
    slots: list[Slot]
    ties: dict[tuple[int, int], int]
    mask: int

    def holds(self, values: Sequence[int]) -> bool:
        known = dict(zip(self.vars, values))
        return all(part.holds([known[var] for var in part.vars]) for part in self.source.rests_on)

    def filter(self, peers: Sequence[int]) -> Filter:
        inner = WeighFilter(self.source, (self,), Scales(self.piece, self.slots, self.ties, peers))
        return GuardFilter(self, inner) if self.mask else inner  # type: ignore[arg-type]


class WeighFilter(Arguing):
    def __init__(self, source: Source, cites: Sequence[Constraint], scales: Scales) -> None:
        self.scales, self.slots = scales, scales.slots
        variables = [var for slot in self.slots for var in slot.vars]
        super().__init__(source, cites, variables, min(30, 16 + 2 * len(self.slots)))
        self._parts = list(starmap(slice, pairwise(accumulate((len(slot.vars) for slot in self.slots), initial=0))))
        self._weighed = lru_cache(_REMEMBERED)(self._lefts)

    def lends(self, domains: Sequence[int]) -> bool:
        return False

    def compute(self, masks: Masks) -> Masks | None:
        live = self.live(masks)
        if not all(live) or (lefts := self._weighed(live)) is None:
            return None
        after = masks
        for left in lefts:
            after = tuple(map(and_, after, self._shown(left, live, masks)))
        return after if all(after) else None

    def live(self, masks: Masks) -> Masks:
        return tuple([slot.live(masks[part]) for slot, part in zip(self.slots, self._parts)])

    def without(self, known: Facts | Sequence[int], value: int, places: Sequence[Var]) -> Masks | None:
        """The options, if these variables lack the value. None if that leaves a cell none, which is plainer to say."""
        live = self.live(tuple([known[var] & ~(1 << value) if var in places else known[var] for var in self.vars]))
        return live if all(live) else None

    def fails_without(self, known: Facts | Sequence[int], value: int, places: Sequence[Var]) -> bool:
        return (live := self.without(known, value, places)) is not None and self._weighed(live) is None

    def _lefts(self, live: Masks) -> list[Live] | None:
        """What each reading that has news leaves the cells."""
        lefts: list[Live] = []
        for read in self.scales.readings:
            if found := read(live):
                if found.left is None:
                    return None
                lefts += [found.left] * (tuple(found.left) != live)
                if found.is_whole:
                    break
        return lefts

    def _shown(self, left: Live, live: Live, masks: Masks) -> list[int]:
        shown: list[int] = []
        for slot, part, own, had in zip(self.slots, self._parts, left, live):
            shown += slot.shown(own, masks[part]) if own != had else [-1] * len(slot.vars)
        return shown

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        yield [partial(self.argued_by, read) for read in (*self.scales.parts, *self.scales.readings)]

    def argued_by(self, read: Reading, known: Facts) -> Finding | None:
        live = self.live(masks := tuple([known[var] for var in self.vars]))
        if not all(live) or not (found := read(live)):
            return None
        shown = None if found.left is None else dict(zip(self.vars, self._shown(found.left, live, masks)))
        return Finding(Weighted(self.scales.law(found), self.cited), shown)


def in_force(position: Position) -> Iterator[tuple[WeighFilter, Facts]]:
    """The clues on amounts that hold here, each with the fact that it waited for, if any."""
    for clue in position.filters:
        if isinstance(clue, WeighFilter):
            yield clue, {}
        elif isinstance(clue, GuardFilter) and isinstance(clue.inner, WeighFilter):
            if position.knows(guard := {clue.vars[0]: clue.on}):
                yield clue.inner, guard
