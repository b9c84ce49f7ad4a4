"""Each loop's and each junction's balance, as a lemma on digits.

A current with no meter either stays unknown, which leaves an inequality, or is replaced: in a loop by what a junction
says of it, and at a junction by Ohm's law. So fractions are exact, and no variable has to hold one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from math import prod

from explainer.model.constraints import Constraint, Var
from explainer.model.inference import Filter, Inference, Masks
from explainer.model.phrases import listed
from explainer.position.filters import SelfFiltering
from explainer.rules.circuit.algebra import Amount, Law, Product, Term, polynomial
from explainer.rules.circuit.kirchhoff import Circuit, Cut
from explainer.rules.circuit.loops import Loop
from explainer.rules.circuit.names import Name, together
from explainer.rules.circuit.network import Branch
from explainer.rules.circuit.reckoning import Reckoner
from explainer.rules.circuit.wording import Setting, say_law

# More than this in one equation is more than a reader takes in.
_MOST_AMOUNTS = 8
_MOST_DIRECTIONS = 5

_BOUNDS, _WAYS, _REPLACING, _MANY_WAYS = 25, 22, 6, 7

_OHM = "Ohm's law", "Voltage is current × resistance."
_LOOP = "Loop balance", "Round a loop, the voltages balance the drops, each of which is current × resistance."
_PARALLEL = "Parallel wires", "Two routes between the same junctions drop the same voltage, current × resistance."
_JUNCTION = "Junction balance", "As much current leaves a junction as enters it."


@dataclass(eq=False)
class LawLemma(SelfFiltering):
    """Its variables are the law's directions, then its cells."""

    law: Law
    exact: bool

    def holds(self, values: Sequence[int]) -> bool:
        return self.law.holds(values)

    def filter(self, peers: Sequence[int]) -> Filter:
        return LawFilter(self, peers)


class LawFilter(Filter):
    def __init__(self, lemma: LawLemma, peers: Sequence[int]) -> None:
        super().__init__(lemma.source, (lemma,), lemma.vars, lemma.source.cost)
        self.reckoner, self.exact = Reckoner(lemma.law, peers), lemma.exact

    def compute(self, masks: Masks) -> Masks | None:
        return self.reckoner.narrow(masks, self.exact)

    def infer(self, domains: Sequence[int]) -> Inference | None:
        """It is dearer while many ways are open, so that a reader meets it when they are few."""
        found = super().infer(domains)
        if found and (after := self.narrow(self.pick(domains))):
            sizes = sorted(map(len, self.reckoner.options(after)))
            found.cost += _MANY_WAYS * sum(self.exact and prod(sizes[:-1]) > many for many in (4, 12, 40))
            found.cost += _MANY_WAYS * min(3, len(self.reckoner.forms(self.pick(domains))) - 1)
        return found


@dataclass
class _Draft:
    """A law as it is being written."""

    circuit: Circuit
    needed: list[Constraint]
    amounts: dict[Amount, int] = field(default_factory=dict)
    terms: list[Term] = field(default_factory=list)
    meters: dict[int, Var] = field(default_factory=dict)
    unknown: list[tuple[int, Branch]] = field(default_factory=list)
    replaced: list[Branch] = field(default_factory=list)

    def amount(self, kind: str, cells: tuple[int, ...]) -> int:
        return self.amounts.setdefault(Amount(kind, cells), len(self.amounts))

    def resistance(self, branch: Branch) -> int:
        return self.amount("resistor", branch.resistors)

    def reading(self, branch: Branch) -> int:
        assert branch.meter
        amount = self.amount("meter", branch.meter.cells)
        self.meters[amount] = self.circuit.direction(branch)
        self.needed += self.circuit.readings([branch])
        return amount

    def voltages(self, loop: Loop) -> list[Product]:
        """The loop's batteries, less the drops on its metered wires."""
        found: list[Product] = [
            (way * part.push, (self.amount("battery", part.cells),)) for b, way in loop for part in b.of("battery")
        ]
        return found + [(-way, (self.reading(b), self.resistance(b))) for b, way in loop if b.meter and b.resistors]

    def law(self) -> Law:
        unknown = tuple((sign, self.circuit.direction(branch)) for sign, branch in self.unknown)
        return Law(tuple(self.amounts), tuple(self.terms), tuple(self.meters.items()), unknown)


def add_laws(circuit: Circuit) -> None:
    seen: set[object] = set()
    for replacing in (False, True):
        found = [_loop_law(circuit, loop, replacing) for loop in circuit.loops]
        found += [_junction_law(circuit, cells, replacing) for cells in circuit.cuts]
        for draft, setting in found:
            circuit.model.deadline.check()
            law = draft.law()
            if not law.terms or len(law.amounts) > _MOST_AMOUNTS or len(law.directions) > _MOST_DIRECTIONS:
                continue
            if replacing != bool(draft.replaced) or not any(law.forms):
                continue
            if (content := _content(law)) not in seen or circuit.model.fog:
                seen.add(content)
                _add(draft, law, setting)


def _content(law: Law) -> object:
    """The same for two laws that say the same."""
    terms = [(weight, frozenset(law.amounts[a] for a in amounts)) for weight, amounts in polynomial(law.terms)]
    return frozenset(frozenset((way * w, what) for w, what in (*terms, *law.unknown)) for way in (1, -1))


def _add(draft: _Draft, law: Law, setting: Setting) -> None:
    extra = _REPLACING * len(draft.replaced) + max(0, len(law.amounts) - 3)
    for exact in (False, True):
        if not exact or any(form and not form.exceeds for form in law.forms):
            cost = (_WAYS if exact else _BOUNDS) + extra
            source = draft.circuit.lemma(setting.name, partial(say_law, law, setting), cost, draft.needed)
            draft.circuit.model.add(LawLemma(source, (*law.directions, *law.cells), law, exact))


def _loop_law(circuit: Circuit, loop: Loop, replacing: bool) -> tuple[_Draft, Setting]:
    draft = _Draft(circuit, [circuit.loops[loop]])
    draft.terms = [Term((product,)) for product in draft.voltages(loop)]
    junctions: list[str] = []
    for branch, way in loop:
        if branch.meter or not branch.resistors:
            continue
        cells = next((cells for cells, cut in circuit.cuts.items() if _only_unmetered(cut) is branch), None)
        if not replacing or cells is None or len(cut := dict(circuit.cuts[cells])) == 1:
            draft.unknown.append((-way, branch))
            continue
        products = [(way * cut[branch] * out, (draft.reading(b),)) for b, out in cut.items() if b is not branch]
        draft.terms.append(Term(tuple(products), factor=draft.resistance(branch)))
        draft.replaced.append(branch)
        draft.needed += circuit.cut_equations(cells)
        junctions += map(circuit.model.board.name, cells)
    batteries = sum(len(branch.of("battery")) for branch, _ in loop)
    drops = sum(bool(branch.resistors) for branch, _ in loop)
    technique, idea = _OHM if (batteries, drops) == (1, 1) else _PARALLEL if (batteries, drops) == (0, 2) else _LOOP
    note = f"the current in {_wires(draft)} from the balance at {listed(dict.fromkeys(junctions))}" * bool(junctions)
    lead = f"round {circuit.loop_name(loop)}"
    return draft, Setting(
        technique, idea, circuit.loops[loop].source.name, lead, note, _unknown_wires(draft), _names(circuit)
    )


def _junction_law(circuit: Circuit, cells: tuple[int, ...], replacing: bool) -> tuple[_Draft, Setting]:
    draft = _Draft(circuit, circuit.cut_equations(cells))
    cut = sorted(circuit.cuts[cells], key=lambda pair: not pair[0].meter)
    for branch, out in cut:
        loops = [loop for loop in circuit.loops if _only_unmetered([p for p in loop if p[0].resistors]) is branch]
        loop = min(loops, key=lambda loop: sum(len(b.parts) for b, _ in loop), default=None)
        if branch.meter:
            draft.terms.append(Term(((out, (draft.reading(branch),)),)))
        elif replacing and loop:
            way = out * dict(loop)[branch]
            if products := tuple((way * sign, amounts) for sign, amounts in draft.voltages(loop)):
                draft.terms.append(Term(products, divisor=draft.resistance(branch)))
            draft.replaced.append(branch)
            draft.needed.append(circuit.loops[loop])
        else:
            draft.unknown.append((out, branch))
    name = circuit.cut_name(cells)
    note = f"the current in {_wires(draft)} as voltage ÷ resistance" * bool(draft.replaced)
    return draft, Setting(*_JUNCTION, name, f"at {name}", note, _unknown_wires(draft), _names(circuit))


def _only_unmetered(wires: Cut | list[tuple[Branch, int]]) -> Branch | None:
    unmetered = [branch for branch, _ in wires if not branch.meter]
    return unmetered[0] if len(unmetered) == 1 else None


def _names(circuit: Circuit) -> dict[Var, Name]:
    return {circuit.direction(branch): circuit.names[branch] for branch in circuit.branches}


def _wires(draft: _Draft) -> str:
    return together(draft.circuit.names[branch] for branch in draft.replaced)


def _unknown_wires(draft: _Draft) -> str:
    return together(draft.circuit.names[branch] for _, branch in draft.unknown)
