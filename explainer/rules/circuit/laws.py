"""Each loop's and each junction's balance, as a lemma on digits.

A current with no meter either stays unknown, which leaves an inequality, or is replaced: in a loop by what a junction
says of it, and at a junction by Ohm's law. So fractions are exact, and no variable has to hold one.
"""

from dataclasses import dataclass, field
from functools import partial

from explainer.model.constraints import Constraint, Var
from explainer.rules.circuit.algebra import Amount, Law, Product, Term, polynomial
from explainer.rules.circuit.filters import LAW_COST, LawLemma
from explainer.rules.circuit.kirchhoff import Circuit, Cut
from explainer.rules.circuit.loops import Loop
from explainer.rules.circuit.names import together
from explainer.rules.circuit.network import Branch
from explainer.rules.circuit.wording import say_law
from explainer.rules.circuit.working import Setting

# More than this in one equation is more than a reader takes in.
_MOST_AMOUNTS = 8
_MOST_DIRECTIONS = 5

_REPLACING = 6

_OHM = "Ohm's law", "Voltage is current × resistance."
_LOOP = "Loop balance", "Round a loop, the voltages balance the drops, each of which is current × resistance."
_PARALLEL = "Parallel wires", "Two routes between the same junctions drop the same voltage, current × resistance."
_JUNCTION = "Junction balance", "As much current leaves a junction as enters it."


@dataclass
class _Draft:
    """A law as it is being written."""

    circuit: Circuit
    name: str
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
    cost = LAW_COST + _REPLACING * len(draft.replaced) + max(0, len(law.amounts) - 3)
    source = draft.circuit.lemma(_name(draft, law), partial(say_law, law, setting), cost, draft.needed)
    draft.circuit.model.add(LawLemma(source, (*law.directions, *law.cells), law))


def _name(draft: _Draft, law: Law) -> str:
    """For the sentences of other techniques, it has its equation where it has just one."""
    form, *others = law.forms
    if others or not form:
        return draft.name
    names = [list(map(draft.circuit.model.board.name, amount.cells)) for amount in law.amounts]
    return f"{draft.name} (where {form.written(lambda index: law.amounts[index].spelt(names[index]))})"


def _loop_law(circuit: Circuit, loop: Loop, replacing: bool) -> tuple[_Draft, Setting]:
    draft = _Draft(circuit, circuit.loops[loop].source.name, [circuit.loops[loop]])
    draft.terms = [Term((product,)) for product in draft.voltages(loop)]
    carriers: dict[int, str] = {}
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
        carriers[draft.resistance(branch)] = f"at {circuit.cut_name(cells)} {circuit.names[branch].wire} carries"
    batteries = sum(len(branch.of("battery")) for branch, _ in loop)
    drops = sum(bool(branch.resistors) for branch, _ in loop)
    technique, idea = _OHM if (batteries, drops) == (1, 1) else _PARALLEL if (batteries, drops) == (0, 2) else _LOOP
    note = f"A junction's meters give the current in {_wires(draft)}." * bool(carriers)
    lead = f"round {circuit.loop_name(loop)}"
    return draft, Setting(technique, idea, lead, note, _unknown_wires(draft), circuit.wires, carriers=carriers)


def _junction_law(circuit: Circuit, cells: tuple[int, ...], replacing: bool) -> tuple[_Draft, Setting]:
    draft = _Draft(circuit, circuit.cut_name(cells), circuit.cut_equations(cells))
    cut = sorted(circuit.cuts[cells], key=lambda pair: not pair[0].meter)
    for branch, out in cut:
        loops = [loop for loop in circuit.loops if _only_unmetered([p for p in loop if p[0].resistors]) is branch]
        loop = min(loops, key=_size, default=None)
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
    note, voltage = _across(draft)
    brief = "Unmetered wires carry voltage ÷ resistance" * bool(note)
    if voltage is not None:
        digits = map(circuit.model.board.name, list(draft.amounts)[voltage].cells)
        brief = f"Unmetered wires carry V ÷ resistance, where V = 10×{' + '.join(digits)}"
    lead, unknown = f"at {draft.name}", _unknown_wires(draft)
    return draft, Setting(*_JUNCTION, lead, note, unknown, circuit.wires, voltage, brief and f"{brief}.")


def _size(loop: Loop) -> int:
    """How many amounts a loop's equation has."""
    return sum(len(b.of("battery")) + bool(b.resistors) * (1 + bool(b.meter)) for b, _ in loop)


def _across(draft: _Draft) -> tuple[str, int | None]:
    """The sentence on the currents that Ohm's law gives, and the amount that it calls V, if any."""
    if not draft.replaced:
        return "", None
    amounts, wires = list(draft.amounts), _wires(draft)
    each = "each carries" if draft.replaced[1:] else "it carries"
    drives = {tuple(some for _, some in term.products) for term in draft.terms if term.divisor is not None}
    indices = [index for drive in drives for some in drive for index in some]
    if len(indices) != 1 or sum(term.divisor is not None for term in draft.terms) < len(draft.replaced):
        return f"With no meter on {wires}, {each} the voltage across it ÷ its resistance.", None
    names = list(map(draft.circuit.model.board.name, amounts[indices[0]].cells))
    voltage = f"V = 10×{' + '.join(names)}" if names[1:] else names[0]
    text = f"The battery's voltage, {voltage}, lies across {wires}, so {each} voltage ÷ resistance."
    return text, indices[0] if names[1:] else None


def _only_unmetered(wires: Cut | list[tuple[Branch, int]]) -> Branch | None:
    unmetered = [branch for branch, _ in wires if not branch.meter]
    return unmetered[0] if len(unmetered) == 1 else None


def _wires(draft: _Draft) -> str:
    return together(draft.circuit.names[branch] for branch in draft.replaced)


def _unknown_wires(draft: _Draft) -> str:
    return together(draft.circuit.names[branch] for _, branch in draft.unknown)
