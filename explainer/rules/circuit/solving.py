"""Explains an equation by a listing: `r6c6 is 5, 6 or 8, so the right side is 15, 18 or 24. Only 18 = 3 × 6 fits.`"""

from itertools import product
from math import prod

from explainer.model.bits import members, single
from explainer.model.constraints import Facts
from explainer.model.phrases import capital, either, listed
from explainer.rules.circuit.algebra import Form, Side, Term
from explainer.rules.circuit.listing import Listing, Row, listing
from explainer.rules.circuit.working import HERE, Account, Working, number, sentences

_FEW_FILLINGS = 5
_FEW_SPARE = 3  # so few totals out of reach are quicker to list than to explain


def by_listing(w: Working, form: Form, masks: Facts, tried: int | None = None) -> Account | None:
    """Finds every way to balance it. `tried` is a cell whose candidates have just been given."""
    options = w.options(masks)
    if not all(options) or not (plan := listing(w.reckoner, form, options)):
        return None
    solving = _Solving(w, form, masks, plan, tried)
    left = list(masks.values())
    for index, values in enumerate(zip(*solving.ways)):
        w.reckoner.keep(index, set(values), left)
    return Account(sentences(solving.reading, *solving.steps()), dict(zip(masks, left)) if solving.ways else {})


def by_refuting(w: Working, form: Form, lost: Facts) -> Account | None:
    """Tries just the candidates that go, one cell at a time. That is shorter where many ways are left."""
    masks, texts = dict(w.masks), []
    for cell in sorted(lost, key=lambda cell: lost[cell].bit_count()):
        if not (found := by_listing(w, form, masks | {cell: lost[cell]}, cell)) or found.left:
            return None
        working = found.text.replace(capital(HERE), "That gives ")
        texts.append(f"Try {either(members(lost[cell]))} in {w.t.name(cell)}. {working}")
        masks[cell] &= ~lost[cell]
    return Account(" ".join(texts), w.whole | {cell: w.whole[cell] & ~mask for cell, mask in lost.items()})


class _Solving:
    def __init__(self, w: Working, form: Form, masks: Facts, plan: Listing, tried: int | None) -> None:
        self.w, self.form, self.masks, self.plan, self.tried = w, form, masks, plan, tried
        self.options, self.reading = w.options(masks), w.reading(form, masks)
        self.ways = w.reckoner.ways(form, self.options)
        self.clashing = self._clashing(masks)
        self.bounded = False  # whether the candidates and the range of what is sought have been quoted

    def steps(self) -> list[str]:
        w, plan = self.w, self.plan
        if not plan.sought:
            facts = self._facts(self.masks, list(w.law.cells))
            return [facts, "" if self.ways else self._clash() if self.clashing else "that does not balance"]
        made = [self._made(index) for index in (*plan.listed, *plan.sought) if self.ways]
        if plan.listed or plan.sought[1:] or (need := plan.rows[0][1]) is None:
            return [self._tried(), self._fitting(), *made]
        cells = w.cells(plan.sought)
        facts = self._facts(self.masks, [cell for cell in w.law.cells if cell not in cells])
        if self.ways:
            return [facts, *made]
        fact = self._clash() if self.clashing else self._facts(self.masks, cells)
        why = f"but {fact}" if fact and need > 0 else "which it cannot be"
        why = why if need == int(need) else "which is not a whole number"
        return [facts, f"that needs {self._sought()} to be {number(need)}, {why}"]

    def _facts(self, masks: Facts, cells: list[int]) -> str:
        """What is known of these cells, less what has been said already."""
        return self.w.facts(masks, [cell for cell in self.w.unread(self.masks, cells) if cell != self.tried])

    def _sought(self) -> str:
        sought = self.plan.sought
        return " × ".join(map(self.w.word, sought)) if sought[1:] else self.w.noun(sought[0])

    def _tried(self) -> str:
        """What the listed amounts can be, and what each choice leaves for those that are sought."""
        w, plan, sought = self.w, self.plan, self._sought()
        facts = self._facts(self.masks, [cell for cell in w.law.cells if cell not in w.cells(plan.sought)])
        if not plan.listed:
            return facts
        if plan.side and plan.totals is not None:
            return self._totals(plan.side, plan.totals, facts)
        if plan.fractions:
            quotients = ", and ".join(map(self._quotients, plan.fractions))
            return sentences(facts, quotients) + " A whole number needs like denominators"
        needs = ["anything" if need is None else number(need) for _, need in plan.rows]
        if len(plan.listed) == 1:
            values = f"{w.noun(plan.listed[0])} is {either(self.options[plan.listed[0]])}"
            lead = values if len(w.cells(plan.listed)) == 1 and self.reading or not facts else f"{facts}, so {values}"
            return f"{facts if facts == values else lead}, which needs {sought} to be {either(needs)} respectively"
        sums = [index for index in plan.listed if len(w.cells([index])) > 1]
        values = listed(f"{w.noun(index)} is {either(self.options[index])}" for index in sums)
        lead = self._differing(", so ".join(filter(None, [facts, values])))
        lead += ". Then " * bool(lead)
        if plan.side:
            workings = [plan.side.written([*map(str, row)].__getitem__) for row, _ in plan.rows]
            return f"{lead}{sought} would be {either(f'{a} = {b}' for a, b in zip(workings, needs))}"
        choices = [f"({','.join(str(row[index]) for index in plan.listed)})" for row, _ in plan.rows]
        names = ", ".join(map(w.noun, plan.listed))
        return f"{lead}({names}) = {either(choices)} needs {sought} to be {either(needs)} respectively"

    def _quotients(self, term: Term) -> str:
        """`21 ÷ r5c1 is 21/4, 7/2 or 3`"""
        side, known = Side((term,)), [values[0] for values in self.options]
        assert term.divisor is not None
        values = [
            side.value([*known[: term.divisor], v, *known[term.divisor + 1 :]]) for v in self.options[term.divisor]
        ]
        written = side.written(lambda index: self.w.word(index) if index == term.divisor else str(known[index]))
        return f"{written} is {either(map(number, values))}"

    def _differing(self, facts: str) -> str:
        """The facts, and that the listed cells differ where the listing relies on it."""
        w, plan = self.w, self.plan
        if len(plan.rows) == prod(len(self.options[index]) for index in plan.listed):
            return facts
        cells = w.cells(plan.listed)
        who = "they" if all(w.t.name(cell) in facts for cell in cells) else w.t.names(cells)
        return f"{facts}; " * bool(facts) + f"{who if len(cells) == 2 else 'cells that see each other'} differ"

    def _totals(self, side: Side, totals: tuple[int, ...], facts: str) -> str:
        w, plan = self.w, self.plan
        if len(w.cells(side.amounts)) == 1:
            return facts
        facts = self._differing(facts)
        every = sorted({int(need or 0) for _, need in plan.rows})
        if len(every) <= len(totals) + _FEW_SPARE:
            return f"{facts}, so " * bool(facts) + f"{w.side(self.form, side)} is {either(every)}"
        self.bounded = True
        low, high = (prod(self.options[index][end] for index in plan.sought) for end in (0, -1))
        reach = (
            f"at least {low}"
            if every[-1] <= high
            else f"at most {high}"
            if every[0] >= low
            else f"from {low} to {high}"
        )
        other = w.side(self.form, self.form.right if side is self.form.left else self.form.left)
        own = (
            f"so {w.side(self.form, side)} is {either(totals)}" if totals else f"which {w.side(self.form, side)} is not"
        )
        given = self._facts(self.masks, w.cells(plan.sought))
        if w.setting.terse and totals[1:] and side.amounts[1:] and not plan.sought[1:]:
            return sentences(facts, given) + f" The products in {other}'s range are {listed(totals)}"
        return sentences(facts, given, f"{'then ' * bool(given)}{other} is {reach}, {own}").removesuffix(".")

    def _fitting(self) -> str:
        """The ways that fit the sought amounts' candidates, and those that only a repeated digit rules out."""
        w, masks = self.w, self.masks
        if self.plan.totals is None and len(self.plan.sought) == 1 and len(self.ways) == len(self.plan.rows) > 1:
            return ""
        cells = w.cells(self.plan.sought)
        summed = w.cells(index for index in self.plan.sought if w.law.amounts[index].kind == "resistor")
        for cell in () if self.bounded else cells:
            wider = masks | {cell: w.whole[cell]}
            if not single(masks[cell]) and (cell not in summed or not summed[1:] or self._totals_suffice(wider)):
                same = sorted(w.reckoner.ways(self.form, w.options(wider))) == sorted(self.ways)
                masks = wider if same and self._clashing(wider) == self.clashing else masks
        facts = "" if self.bounded else self._facts(masks, cells)
        ways = self._written(self.ways)
        fits = f"only {listed(ways)} {'fit' if ways[1:] else 'fits'}" if ways else "nothing fits"
        return f"as {facts}, " * bool(facts) + fits + (f" ({self._clash()})" if self.clashing else "")

    def _totals_suffice(self, masks: Facts) -> bool:
        """Whether these wider candidates lose all the same digits, with no resistor's sums spelt out."""
        w, left = self.w, list(masks.values())
        if not self.plan.listed or any(self._sums(index) for index in self.plan.sought if w.cells([index])[1:]):
            return False
        for index, values in enumerate(zip(*self.ways)):
            w.reckoner.keep(index, set(values), left)
        return not any(mask & w.lost.get(cell, 0) for cell, mask in zip(masks, left))

    def _clashing(self, masks: Facts) -> list[Row]:
        """The ways that only a repeated digit rules out, less those that the listing has left out already."""
        w, listed_ = self.w, self.plan.listed
        rows = {tuple(row[index] for index in listed_) for row, _ in self.plan.rows}
        pairs = zip(w.law.amounts, w.options(masks), w.blind.options(tuple(masks.values())))
        ways = w.blind.ways(self.form, tuple(free if a.kind == "battery" else own for a, own, free in pairs))
        return sorted(way for way in ways if self._repeat(way) and tuple(way[index] for index in listed_) in rows)

    def _repeat(self, row: Row) -> list[int]:
        """Two cells that see each other, and that this way gives one digit."""
        for a, u, b, v in self.w.reckoner.apart:
            if row[a] // u % 10 == row[b] // v % 10:
                return [self.w.cells([a])[-1 if u == 1 else 0], self.w.cells([b])[-1 if v == 1 else 0]]
        return []

    def _clash(self) -> str:
        where = [self.w.t.shared(self._repeat(row)) for row in self.clashing]
        houses = f" in {either(dict.fromkeys(where))}" * all(where)
        return f"{listed(self._written(self.clashing))} would repeat a digit{houses}"

    def _written(self, rows: list[Row]) -> list[str]:
        """`12 = 3 × 4 or 4 × 3`, or tersely `3 × 4` and `4 × 3`."""
        if self.w.setting.terse and len(long := [s for s in (self.form.left, self.form.right) if s.amounts[1:]]) == 1:
            return [long[0].written([*map(str, row)].__getitem__) for row in sorted(rows)]
        rights: dict[str, list[str]] = {}
        for row in sorted(rows):
            left, right = (side.written([*map(str, row)].__getitem__) for side in (self.form.left, self.form.right))
            rights.setdefault(left, []).append(right)
        return [f"{left} = {' or '.join(some)}" for left, some in rights.items()]

    def _made(self, index: int) -> str:
        """How the cells of a long resistor make its resistance, if anything is concluded about them."""
        w, cells = self.w, self.w.cells([index])
        if w.law.amounts[index].kind != "resistor" or sum(not single(self.masks[cell]) for cell in cells) < 2:
            return ""
        if w.lost.keys().isdisjoint(cells):
            return ""
        totals = sorted({row[index] for row in self.ways})
        facts = "" if self.plan.listed else w.facts(self.masks, cells)
        total = f"{w.noun(index)} is then {either(totals)}"
        if not (sums := self._sums(index)):
            return total + f", where {facts}" * bool(facts)
        return f"{total}, which can only be {either(sums)}" + f", as {facts}" * bool(facts)

    def _sums(self, index: int) -> list[str]:
        """The ways for a resistor's cells to make its resistance, if they are few."""
        w, cells, totals = self.w, self.w.cells([index]), {row[index] for row in self.ways}
        pairs = [(i, j) for j in range(len(cells)) for i in range(j) if w.t.sees(cells[i], cells[j])]
        rows = product(*(members(self.masks[cell]) for cell in cells)) if len(cells) <= _FEW_FILLINGS else ()
        sums = [" + ".join(map(str, r)) for r in rows if sum(r) in totals and all(r[i] != r[j] for i, j in pairs)]
        return sums if len(sums) <= _FEW_FILLINGS else []
