"""A law as the reader has it: its equation in the puzzle's words, and the candidates that go into it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod
from typing import NamedTuple

from explainer.model.bits import lowest, mask_of, single
from explainer.model.board import Cell
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import capital
from explainer.model.telling import Telling
from explainer.rules.circuit.algebra import Form, Law, Side, Term
from explainer.rules.circuit.names import Name, flowing
from explainer.rules.circuit.reckoning import Reckoner

HERE = "here that is "


@dataclass(frozen=True)
class Setting:
    technique: str
    idea: str
    lead: str  # "at the junction r3c1"
    note: str  # a sentence on how the currents without meters were replaced, if any were
    unknown: str  # the wires whose currents stay unknown, if any do
    names: dict[Var, Name]  # of the wires, by their directions
    voltage: int | None = None  # the amount that the note calls V
    brief: str = ""  # the note in fewer words
    carriers: dict[int, str] = field(default_factory=dict)  # by resistance: "at r3c1, the top wire carries"
    terse: bool = False  # words are short, so a filling shows only the side that is worked out
    filled: bool = False  # and the equation comes just once, with the placed digits in it


class Account(NamedTuple):
    text: str
    left: Facts  # the candidates that it leaves: none, if the equation cannot hold


def sentences(*clauses: str) -> str:
    return " ".join(f"{capital(clause)}." for clause in clauses if clause)


def number(value: object) -> str:
    return str(value).replace("-", "−")


class Working:
    """`masks` are the reader's candidates for the law's cells, and for those directions that matter."""

    def __init__(self, law: Law, setting: Setting, t: Telling) -> None:
        self.law, self.setting, self.t = law, setting, t
        self.reckoner = Reckoner(law, t.peers)
        self.blind = Reckoner(law, [0] * len(t.peers))
        self.whole = dict(zip(self.reckoner.vars, t.model.domains(self.reckoner.vars)))
        self.masks = {var: t.known[var] & t.given(var) or t.given(var) for var in self.reckoner.vars}
        for var in law.directions:
            if var not in t.premises and self.forms(self.masks | {var: self.whole[var]}) == self.forms(self.masks):
                self.masks[var] = self.whole[var]

    def forms(self, masks: Facts) -> list[Form | None]:
        return list(self.reckoner.forms(tuple(masks.values())))

    def options(self, masks: Facts) -> tuple[tuple[int, ...], ...]:
        return self.reckoner.options(tuple(masks.values()))

    @cached_property
    def lost(self) -> Facts:
        """The candidates that the reader crosses out."""
        return {var: lost for var, mask in self.t.conclusions.items() if (lost := self.masks[var] & ~mask)}

    def cells(self, amounts: Iterable[int]) -> list[Cell]:
        return [cell for index in amounts for cell in self.law.amounts[index].cells]

    def word(self, index: int) -> str:
        """An amount as an equation has it."""
        amount = self.law.amounts[index]
        return "V" if index == self.setting.voltage else amount.spelt(list(map(self.t.name, amount.cells)))

    def settled(self, masks: Facts) -> list[int]:
        """The amounts that have one value left, if they are enough of the equation to write it out again."""
        values = self.options(masks)
        found = [index for index, own in enumerate(values) if len(own) == 1]
        return found if len(values) > 2 and all(values) and 3 * len(self.cells(found)) >= len(self.law.cells) else []

    def unread(self, masks: Facts, cells: Iterable[Cell]) -> list[Cell]:
        """Those of the cells that the reading leaves something to say about."""
        if not (settled := self.settled(masks)):
            return list(cells)
        voltage = self.cells([] if self.setting.voltage is None else [self.setting.voltage])
        return [c for c in cells if c not in self.cells(settled) and (c in voltage or not single(masks[c]))]

    def reading(self, form: Form, masks: Facts) -> str:
        """The equation with what is known put in. Empty if that is too little."""
        if not (settled := self.settled(masks)):
            return ""
        values = self.options(masks)

        def filled(index: int) -> str:
            if index in settled or index == self.setting.voltage:
                return str(values[index][0]) if index in settled else "V"
            names = [str(lowest(masks[c])) if single(masks[c]) else self.t.name(c) for c in self.cells([index])]
            return self.law.amounts[index].spelt(names).replace(f"10×{names[0]} ", f"{names[0]}0 ", names[0].isdigit())

        facts = self.facts(masks, [cell for cell in self.cells(settled) if not single(masks[cell])])
        return (f"as {facts}, and no digit repeats, that is " if facts else HERE) + form.written(filled)

    def noun(self, index: int) -> str:
        """An amount as a sentence has it: `the voltage`."""
        amounts = self.law.amounts
        if len(amounts[index].cells) > 1 and [i for i, a in enumerate(amounts) if a.kind == "battery"] == [index]:
            return "V" if index == self.setting.voltage else "the voltage"
        return self.word(index).strip("()")

    def side(self, form: Form, side: Side) -> str:
        if len(side.amounts) == 1 and len(side.terms) == 1:
            return self.noun(side.amounts[0])
        return "the left side" if side is form.left else "the right side"

    def facts(self, masks: Facts, cells: Iterable[Cell]) -> str:
        """These cells' candidates, each in the plainest words that allow no more than its mask."""
        premises = {cell: masks[cell] for cell in cells if masks[cell] != self.whole[cell]}
        known = [self.masks.get(var, 0) & masks.get(var, 0) or mask for var, mask in enumerate(self.t.known)]
        return replace(self.t, inference=replace(self.t.inference, premises=premises), known=known).facts()

    def result(self, left: Facts) -> str:
        """The conclusions, for an argument that leaves these candidates.

        Where it shows more of a cell than is used, they name the digits lost: a looser bound would read as a slip.
        """
        t, shown = self.t, {}
        for var, mask in t.conclusions.items():
            if left[var] & t.known[var] == t.after(var):
                shown[var] = left[var]
            elif var in self.law.cells and var in self.lost:
                shown[var] = self.whole[var] & ~self.lost[var]
            else:
                shown[var] = left[var] | mask
        return replace(t, inference=replace(t.inference, conclusions=shown)).result()

    def opening(self, claim: str, form: Form | None = None) -> str:
        """The directions that the equation's signs rest on, where we are, and what must hold."""
        flows = {var: self.masks[var] for var in self.law.directions if self.masks[var] != self.whole[var]}
        said, lead, note = flowing(self.setting.names, flows), self.setting.lead, self.setting.note
        terms = (*form.left.terms, *form.right.terms) if form else ()
        carried = [
            f"{self.setting.carriers[term.factor]} {Side((Term(term.products),)).written(self.word)}"
            for term in terms
            if term.factor in self.setting.carriers
        ]
        if carried:
            return sentences(f"{said}, so " * bool(said) + "; ".join(carried)) + f" {capital(lead)}, {claim}"
        if note:
            return f"{capital(said)}. " * bool(said) + f"{note} {capital(lead)}, {claim}"
        return capital(f"{said}, so {lead}, {claim}" if said else f"{lead}, {claim}")

    def equation(self, form: Form) -> str:
        written = form.written(self.word)
        if not form.exceeds:
            return written
        if self.setting.lead.startswith("at"):
            return f"{written}, with the rest of the current in {self.setting.unknown}"
        return f"{written}, with the rest of the voltage dropped in {self.setting.unknown}"

    def when(self, form: Form | None) -> str:
        """The open directions that give this form: `the top wire flows leftwards`. Empty if they are too many ways."""
        choices = self.reckoner.forms(tuple(self.masks.values()))
        every = [flows for some in choices.values() for flows in some]
        own, anyhow = ([mask_of(column) for column in zip(*rows)] for rows in (choices[form], every))
        flows = {var: mask for var, mask, wide in zip(self.law.directions, own, anyhow) if mask != wide}

        def picks(some: Facts) -> bool:
            places = [(self.law.directions.index(var), mask) for var, mask in some.items()]
            return sum(prod(mask >> row[i] & 1 for i, mask in places) for row in every) == len(choices[form])

        for var in sorted(flows, key=lambda var: (var in self.t.conclusions, single(flows[var]))):
            if picks(fewer := {other: mask for other, mask in flows.items() if other != var}):
                flows = fewer
        return flowing(self.setting.names, flows) if picks(flows) else ""
