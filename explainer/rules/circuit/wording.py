"""The sentence for a loop's or a junction's balance: its equation, and the plainest arithmetic that settles it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from explainer.model.bits import highest, lowest, single
from explainer.model.constraints import Var
from explainer.model.inference import Masks
from explainer.model.phrases import capital, either, listed
from explainer.model.telling import Said, Telling
from explainer.rules.circuit.algebra import Form, Law, Side
from explainer.rules.circuit.names import Name, together
from explainer.rules.circuit.reckoning import MOST_TRIES, Options, Reckoner, pinned, tries

_MOST_WORDS = 70
_ARITHMETIC = 6
_FEW_WAYS = 4
_FEW_TOTALS = 8
_FEW_CELLS = 4


@dataclass(frozen=True)
class Setting:
    technique: str
    idea: str
    name: str  # "the junction r3c1"
    lead: str  # "at the junction r3c1"
    note: str  # how the currents without meters were replaced, if any were
    unknown: str  # the wires whose currents stay unknown, if any do
    names: dict[Var, Name]  # of the wires, by their directions


def say_law(law: Law, setting: Setting, t: Telling) -> Said:
    """The best text that is short enough. Where even the plainest is long, a few words of arithmetic are worth it."""
    texts = [(text, sum(any(map(str.isalnum, word)) for word in text.split())) for text in _texts(law, setting, t)]
    most = max(_MOST_WORDS, texts[-1][1] + _ARITHMETIC)
    return Said(setting.technique, next(text for text, words in texts if words <= most), setting.idea)


def _texts(law: Law, setting: Setting, t: Telling) -> Iterator[str]:
    """The ways to say it, the best first. The last is true of anything that the law concludes."""
    narrow, hull, wide = (_Working(law, setting, t, view) for view in (_narrow, _hull, lambda _, wide, __: wide))
    placed = _Working(law, setting, t, _placed)
    if placed.nearly_known and placed.shows(True):
        yield from placed.by_ways(_FEW_WAYS)
    for working in (hull, narrow):
        if working.shows(False):
            yield from working.by_bounds()
    if narrow.shows(True):
        yield from narrow.by_ways(_FEW_WAYS)
        if placed.shows(True):
            yield from placed.by_ways(_FEW_WAYS)
        yield from narrow.by_ways(_FEW_WAYS, tight=True)
        yield from narrow.by_totals()
    yield (narrow if narrow.shows(True) else wide).plainly()


def _narrow(known: int, wide: int, whole: int) -> int:
    return whole if wide == whole else known & wide or wide


def _placed(known: int, wide: int, whole: int) -> int:
    """The premise, or the digit itself where the reader has it."""
    return known if single(known) else _narrow(known, wide, whole)


def _hull(known: int, wide: int, whole: int) -> int:
    """Only the bounds that the premise puts on a digit."""
    narrow = _narrow(known, wide, whole)
    if single(narrow):
        return narrow
    low, high = (end(whole if end(wide) == end(whole) else narrow) for end in (lowest, highest))
    return whole & ((2 << high) - (1 << low))


class _Working:
    """The law, read under one statement of its premises."""

    def __init__(self, law: Law, setting: Setting, t: Telling, view: Callable[[int, int, int], int]) -> None:
        self.law, self.setting, self.t = law, setting, t
        self.reckoner = Reckoner(law, t.peers)
        self.masks = tuple(
            (view if t.model.is_cell(var) else _narrow)(t.known[var], t.given(var), t.model.variables[var].domain)
            for var in self.reckoner.vars
        )
        count = len(law.directions)
        settled = (*(t.known[v] or m for v, m in zip(law.directions, self.masks)), *self.masks[count:])
        if 0 < len(self.reckoner.forms(settled)) < len(self.reckoner.forms(self.masks)):
            self.masks = settled
        self.options = self.reckoner.options(self.masks)
        self.forms = [form for form in self.reckoner.forms(self.masks) if form]

    @property
    def nearly_known(self) -> bool:
        """Whether just one amount is open, or one side is known and only has to be factored."""
        unsettled = {index for index, values in enumerate(self.options) if len(values) > 1}
        sides = [side for form in self.forms for side in (form.left, form.right)]
        return len(unsettled) <= 1 or any(unsettled.isdisjoint(side.amounts) for side in sides)

    def shows(self, exact: bool) -> bool:
        return self._gives(self.reckoner.narrow(self.masks, exact))

    def plainly(self) -> str:
        if self.t.impossible:
            return self._sentence("no digits balance it", ".")
        return self._sentence("", f"in every way to balance it, {self._result(True)}.")

    def by_ways(self, most: int, tight: bool = False) -> Iterator[str]:
        """`only 12 = 3 × 4 fits`. If `tight`, the arithmetic has no spaces."""
        if (ways := self._ways()) is None:
            return
        written = list(dict.fromkeys(form.written([*map(str, row)].__getitem__) for form, row in ways))
        if tight:
            written = [way.replace(" ", "") for way in written]
        if not written and len(self.forms) <= 2:
            reads = either(form.written(self._known_word) for form in self.forms)
            open_ = any(len(values) > 1 for values in self.options)
            yield self._sentence(f"it reads {reads}, which {'no digits fit' if open_ else 'is false'}", ".", brief=True)
        elif 0 < len(written) <= most:
            yield self._concluded(f"only {listed(written)} {'fit' if written[1:] else 'fits'}", brief=True)

    def by_totals(self) -> Iterator[str]:
        """`both sides can only be 12, 14 or 18`"""
        if len(self.forms) == 1 and (ways := self._ways()):
            totals = sorted({form.left.value(row) for form, row in ways})
            if len(totals) <= _FEW_TOTALS:
                yield self._concluded(f"the two sides can only meet at {either(totals)}")

    def by_bounds(self) -> Iterator[str]:
        """`the left side is at least 12 and the right at most 4 × 3 = 12`"""
        if not all(self.options) or not 0 < len(self.forms) <= 3:
            return
        reasons = [self._bounds(form) for form in self.forms]
        if None in reasons:
            return
        if len(self.forms) == 1 or self._same_sides():
            reason = "; ".join(dict.fromkeys(filter(None, reasons)))
        else:
            orders = ("first", "second", "third")
            reason = "; ".join(f"in the {order}, {reason}" for order, reason in zip(orders, reasons) if reason)
        if reason or self._facts() and len(self.forms) == 1:
            yield self._concluded(reason, exact=False)

    def _gives(self, after: Masks | list[int] | None) -> bool:
        if after is None or self.t.impossible:
            return after is None and self.t.impossible
        shown = dict(zip(self.reckoner.vars, after))
        return not any(shown[var] & self.t.known[var] & ~mask for var, mask in self.t.conclusions.items())

    def _ways(self) -> list[tuple[Form, tuple[int, ...]]] | None:
        if not all(self.options) or not self.forms or None in self.reckoner.forms(self.masks):
            return None
        if tries(self.options) > MOST_TRIES or any(form.exceeds for form in self.forms):
            return None
        return [(form, row) for form in self.forms for row in self.reckoner.ways(form, self.options)]

    def _bounds(self, form: Form) -> str | None:
        """Why this form loses what it does. Empty if it loses nothing that matters, and None if bounds cannot say."""
        reckoner, options = self.reckoner, self.options
        if not reckoner.within(form, options):
            return self._gap(form, options)
        if (kept := reckoner.bounded(form, options)) is None:
            return None
        cuts = [(index, value) for index in range(len(options)) for value in self._cut_values(index, kept[index])]
        clauses: dict[tuple[Side, bool], list[str]] = {}
        for index, value in cuts:
            trial = pinned(options, index, value)
            high, low = self._failing(form, trial)
            own, other, most = (high, low, True) if index in high.amounts else (low, high, False)
            if index in other.amounts or not reckoner.extreme(own, trial, most):
                gap = self._gap(form, trial)
                return f"if {self._word(index)} were {value}, {gap}" if gap and len(cuts) == 1 else None
            if self._meet(high, low):
                return self._gap(form, options, (high, low))
            found = clauses.setdefault((other, not most), [])
            if len(own.amounts) > 1:
                subject = f"{self._word(index).strip('()')} = {value}"
                found.append(f"{subject} would make {self._side(form, own)} {self._limit(own, trial, most)}")
        return "; ".join(
            clause
            for (side, most), some in clauses.items()
            if (clause := ", but ".join(filter(None, [self._claim(form, side, options, most), listed(some)])))
        )

    def _cut_values(self, index: int, kept: tuple[int, ...]) -> list[int]:
        """The values just beyond an amount's bounds, at each end that the conclusions need."""
        values, cells = self.options[index], self.law.amounts[index].cells
        below, above = [v for v in values if v < kept[0]], [v for v in values if v > kept[-1]]
        found = []
        for lost, nearest in ((below, below[-1:]), (above, above[:1])):
            masks = list(self.masks)
            self.reckoner.keep(index, {*kept, *lost}, masks)
            shown = dict(zip(self.reckoner.vars, masks))
            if any(shown[c] & self.t.known[c] & ~self.t.conclusions.get(c, -1) for c in cells):
                found += nearest
        return found

    def _failing(self, form: Form, options: Options) -> tuple[Side, Side]:
        """The side that cannot get high enough, and the other."""
        fine = self.reckoner.reaches(form.left, form.right, options, form.exceeds)
        return (form.right, form.left) if fine else (form.left, form.right)

    def _meet(self, high: Side, low: Side) -> bool:
        """Whether they only just reach each other, so that both are at their limits."""
        return not self.reckoner.reaches(high, low, self.options, True)

    def _gap(self, form: Form, options: Options, sides: tuple[Side, Side] | None = None) -> str | None:
        high, low = sides or self._failing(form, options)
        if not self.reckoner.extreme(high, options, True) or not self.reckoner.extreme(low, options, False):
            return None
        return listed(filter(None, (self._claim(form, side, options, side is high) for side in (low, high))))

    def _claim(self, form: Form, side: Side, options: Options, most: bool) -> str:
        """`the voltage is at least 12`. Empty for a lone cell whose candidates the sentence gives anyway."""
        cells = [cell for index in side.amounts for cell in self.law.amounts[index].cells]
        if not cells or len(cells) == 1 and cells[0] in self.t.premises:
            return ""
        return f"{self._side(form, side)} is {self._limit(side, options, most)}"

    def _side(self, form: Form, side: Side) -> str:
        if side.amounts and side.amounts == tuple(i for i, a in enumerate(self.law.amounts) if a.kind == "battery"):
            return "the voltage"
        if len(side.amounts) == 1 or len(self.forms) > 1 and self._same_sides():
            return side.written(self._word)
        return "the left side" if side is form.left else "the right side"

    def _limit(self, side: Side, options: Options, most: bool) -> str:
        """`at most 4 × 3 = 12`"""
        found = self.reckoner.extreme(side, options, most)
        assert found
        value, amounts = found
        bound = ("at most " if most else "at least ") * any(len(options[a]) > 1 for a in side.amounts)
        working = f"{side.written(lambda a: str(amounts[a]))} = " * (len(amounts) > 1)
        return f"{bound}{working}{value}".replace("-", "−")

    def _same_sides(self) -> bool:
        return len({frozenset((form.left, form.right)) for form in self.forms}) == 1

    def _word(self, index: int) -> str:
        amount = self.law.amounts[index]
        names = [self.t.name(cell) for cell in amount.cells]
        return names[0] if len(names) == 1 else f"({'10×' * (amount.kind == 'battery')}{' + '.join(names)})"

    def _known_word(self, index: int) -> str:
        return str(self.options[index][0]) if len(self.options[index]) == 1 else self._word(index)

    def _facts(self, brief: bool = False) -> str:
        """The cells' candidates. If `brief`, several placed digits go unlisted, as the arithmetic shows them."""
        t, count = self.t, len(self.law.directions)
        masks = {c: m for c, m in zip(self.law.cells, self.masks[count:]) if m != t.model.variables[c].domain}
        placed = [cell for cell in masks if single(t.known[cell])]
        brief = brief and len(placed) > 2
        groups: dict[str, list[int]] = {}
        for cell, mask in masks.items():
            if not brief or cell not in placed:
                groups.setdefault(t.state(cell, t.known[cell] & mask or mask, mask), []).append(cell)
        claims = [f"{t.names(who)} {'are' + claim[2:] if who[1:] else claim}" for claim, who in groups.items()]
        rest = claims or not all(single(t.known[cell]) for cell in self.law.cells)
        return listed(claims + [f"{'the other' if rest else 'all its'} digits are known"] * brief)

    def _flows(self) -> str:
        """The directions that the equation's signs rest on."""
        groups: dict[str, list[Name]] = {}
        for var, mask in zip(self.law.directions, self.masks):
            if mask != self.t.model.variables[var].domain:
                name = self.setting.names[var]
                groups.setdefault(name.phrase(mask).removeprefix(name.wire), []).append(name)
        clauses = []
        for claim, names in groups.items():
            plural = claim.replace("flows", "flow").replace("carries", "carry").replace("does", "do")
            clauses.append(together(names) + (plural if names[1:] else claim))
        return listed(clauses)

    def _equation(self) -> str:
        """The opening sentence: where we are, the directions that matter, and what must hold."""
        setting, forms = self.setting, self.forms
        flows = self._flows()
        lead = setting.lead + f", with {setting.note}" * bool(setting.note)
        if not forms:
            return capital(f"{lead}, the directions must allow a balance{f', and {flows}' * bool(flows)}.")
        if len(forms) > 1 and self._same_sides():
            sides = listed(side.written(self._word) for side in (forms[0].left, forms[0].right))
            claim = f"the current in {setting.unknown} goes by which is larger of {sides}"
        elif len(forms) <= 3:
            claim = either(form.written(self._word) for form in forms)
        else:
            claim = self._unsigned()
        if None in self.reckoner.forms(self.masks):
            claim += f", unless {setting.unknown} can make up any difference"
        elif forms[0].exceeds and len(forms) == 1:
            claim += f", with the rest in {setting.unknown}" * (not flows)
        return capital(f"{flows}, so {lead}, {claim}." if flows else f"{lead}, {claim}.")

    def _unsigned(self) -> str:
        """The law with its signs left to the directions."""
        form = self.forms[0]
        terms = [Side((term,)).written(self._word, unsigned=True) for term in (*form.left.terms, *form.right.terms)]
        rest = f", and what is left for {self.setting.unknown}," * bool(self.setting.unknown)
        return f"{listed(terms)}{rest} must cancel, each signed by its direction"

    def _sentence(self, reason: str, end: str, exact: bool = True, brief: bool = False) -> str:
        facts = self._facts(brief)
        blind = Reckoner(self.law, [0] * len(self.t.peers))
        if not self._gives(blind.narrow(self.masks, exact)):
            facts = f"{facts}, and " * bool(facts) + self._apart(exact)
        return f"{self._equation()} {capital(f'as {facts}, ' * bool(facts) + reason + end)}"

    def _apart(self, exact: bool) -> str:
        """`r1c2 and r4c2 see each other`, where one pair of a few cells is all that matters."""
        t, cells = self.t, self.law.cells
        for a, b in combinations(cells, 2) if len(cells) <= _FEW_CELLS else ():
            peers = [0] * len(t.peers)
            peers[a], peers[b] = 1 << b, 1 << a
            if t.sees(a, b) and self._gives(Reckoner(self.law, peers).narrow(self.masks, exact)):
                return f"{t.names((a, b))} see each other"
        return "cells that see each other differ"

    def _result(self, exact: bool) -> str:
        """The conclusions, claiming no more than the stated facts show."""
        t, shown = self.t, dict(zip(self.reckoner.vars, self.reckoner.narrow(self.masks, exact) or ()))
        conclusions = {var: mask | shown.get(var, 0) for var, mask in t.conclusions.items()}
        for var, mask in shown.items():
            if var in conclusions and t.model.is_cell(var) and t.known[var] & mask == t.after(var):
                conclusions[var] = mask
        return replace(t, inference=replace(t.inference, conclusions=conclusions)).result()

    def _concluded(self, reason: str, exact: bool = True, brief: bool = False) -> str:
        if not reason:
            return self._sentence("", f"{self._result(exact)}.", exact)
        end = ", which is impossible." if self.t.impossible else f". So {self._result(exact)}."
        return self._sentence(reason, end, exact, brief)
