"""A sum as its reader works it: the settled terms taken off, and the rest in groups of cells that see each other."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from explainer.model.bits import highest, lowest, mask_of, members, single
from explainer.model.constraints import ALWAYS, Sum, Var
from explainer.model.model import Model
from explainer.model.phrases import either, grouped, listed, spelled
from explainer.model.telling import Telling
from explainer.position.sums import weighted_cliques

Group = tuple[int, list[Var]]
"""A weight, and one variable or some cells that all see each other."""

_NAMED = 5  # more cells than this are counted, not named


def added(terms: Iterable[tuple[int, object]]) -> str:
    """`15 − 4 − 2×5`, from (weight, term)."""
    ordered = sorted(terms, key=lambda term: term[0] < 0)
    text = "".join(f" {'+' if w > 0 else '−'} {'' if abs(w) == 1 else f'{abs(w)}×'}{term}" for w, term in ordered)
    return text[3:] if text.startswith(" +") else f"0{text}"


def number(value: int) -> str:
    return str(value).replace("-", "−")


def numbers(values: Iterable[int]) -> str:
    """`3, 5 or 7 to 12`"""
    runs = [[v for _, v in run] for _, run in groupby(enumerate(sorted(values)), lambda pair: pair[1] - pair[0])]
    return either(
        w for run in runs for w in ([f"{number(run[0])} to {number(run[-1])}"] if len(run) > 3 else map(number, run))
    )


def relation(model: Model, terms: Mapping[Var, int], low: int | None, high: int | None) -> str:
    """`r2c4 + 2×r2c5 = r3c1 + 7`"""
    named = [(weight, model.variables[var].name) for var, weight in terms.items()]
    if len(named) > _NAMED + 1:
        alike = {weight: [name for w, name in named if w == weight] for weight, _ in named}
        named = [(w, name) for w, names in alike.items() for name in (grouped(names) if abs(w) == 1 else names)]
    if named and all(weight < 0 for weight, _ in named):
        flipped = {var: -weight for var, weight in terms.items()}
        return relation(model, flipped, None if high is None else -high, None if low is None else -low)
    if low is not None and high is not None and low != high:
        return f"{number(low)} ≤ {added(named)} ≤ {number(high)}"
    bound = (low if high is None else high) or 0
    left, right = [(w, name) for w, name in named if w > 0], [(-w, name) for w, name in named if w < 0]
    sign = "=" if low == high else "≥" if high is None else "≤"
    constant = [(1 if bound > 0 else -1, str(abs(bound)))] if bound else []
    return f"{added(left)} {sign} {added(right + constant) if right else number(bound)}"


def plainest(t: Telling, var: Var) -> int:
    """What to tell the reader of a variable: no more than they know, and no less than the inference needs."""
    whole, wide = t.model.variables[var].domain, t.given(var)
    narrow = t.known[var] & wide
    if var not in t.premises or not narrow:
        return wide & whole
    if single(narrow):
        return narrow
    above, below = whole >> lowest(narrow) << lowest(narrow), whole & (2 << highest(narrow)) - 1
    parities = [mask_of(v for v in members(whole) if v % 2 == rest) for rest in (0, 1)]
    options = [m for m in (wide & whole, above, below, *parities, narrow) if not m & ~wide and not narrow & ~m]
    return min(options, key=lambda mask: len(t.state(var, mask).split()))


class Working:
    """`Σ terms` is from `low` to `high`, and each variable is in its mask."""

    def __init__(
        self, t: Telling, constraint: Sum, masks: Mapping[Var, int], familiar: bool, clear: bool = False
    ) -> None:
        """A `familiar` sum needs no writing out. With `clear`, a settled digit is out of the cells that see it."""
        self.t, self.sum = t, constraint
        self.familiar = familiar and all(abs(weight) == 1 for weight in constraint.weights)
        self.weights = weights = dict(zip(constraint.vars, constraint.weights))
        self.settled = {v: lowest(m) for v, m in masks.items() if single(m) and v not in t.conclusions}
        self.terms = {var: weight for var, weight in weights.items() if var not in self.settled}
        done = sum(weights[var] * value for var, value in self.settled.items())
        self.low, self.high = (None if end is None else end - done for end in (constraint.low, constraint.high))
        self.free = {var: t.model.variables[var].domain for var in self.terms}  # what needs no stating
        self.used: set[int] = set()
        for cell, digit in self.settled.items() if clear else ():
            for var in (var for var in self.terms if t.sees(cell, var)):
                self.free[var] &= ~(1 << digit)
                self.used.add(digit)
        self.masks = {var: masks[var] & self.free[var] for var in self.terms}
        self.groups: list[Group] = weighted_cliques(self.terms, t.peers)

    @property
    def exact(self) -> bool:
        return self.low is not None and self.low == self.high

    def allows(self, total: int) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)

    def without(self, var: Var) -> list[Group]:
        """The other terms."""
        return weighted_cliques({v: w for v, w in self.terms.items() if v != var}, self.t.peers)

    def of(self, group: Sequence[Var]) -> list[int]:
        return [self.masks[var] for var in group]

    def facts(self, variables: Iterable[Var]) -> str:
        told = {var: self.masks[var] for var in variables if self.masks[var] != self.free[var]}
        return self.claims(told, {var: ~self.free[var] for var in told})

    def claims(self, masks: dict[Var, int], understood: Mapping[Var, int] | None = None) -> str:
        """`r1c1 is odd`. The `understood` values are known to be out, so a claim may let them in."""
        t, domains = self.t, self.t.model.domains(masks)
        wide = {v: (m | (understood or {}).get(v, 0)) & whole for (v, m), whole in zip(masks.items(), domains)}
        known = [masks.get(var, mask) for var, mask in enumerate(t.known)]
        return replace(t, inference=replace(t.inference, premises=wide), known=known).facts()

    def taken_off(self, sign: int) -> list[tuple[int, int]]:
        """The sum's total, less its settled terms, all times the sign."""
        total = sign * (self.sum.low or 0)
        steps = [(-sign * self.weights[var], value) for var, value in self.settled.items()]
        return [(1 if total > 0 else -1, abs(total)), *steps] if total else steps

    def equation(self) -> str:
        """What is left of the sum, and what was taken off."""
        t, many = self.t, len(self.terms) > _NAMED
        if many and self.familiar and not self.settled:
            return ""
        if self.settled and self.exact and set(self.terms.values()) == {1} and (self.used <= self._barred()):
            left = f"the other {spelled(len(self.terms))} cells make" if many else self._open() + " ="
            steps = self.taken_off(1)
            working = f"{added(steps)} = " if len(steps) > 1 else f"{t.names(self.settled)} = "
            stated = self.claims({v: 1 << n for v, n in self.settled.items() if not t.model.is_cell(v) and steps[1:]})
            without = f" with no second {either(sorted(self.used))}" if self.used else ""
            return f"{stated}{', and ' * bool(stated)}{left} {working}{number(self.low or 0)}{without}"
        if self.exact and len(self.settled) == 1 and len(self.terms) == 2 and self.familiar:
            whole = relation(t.model, self.weights, self.sum.low, self.sum.high)
            return f"{whole}, {self.lead().removesuffix(', ')}"
        return self.lead() + relation(t.model, self.terms, self.low, self.high)

    def reminder(self) -> str:
        """The equation, unless the reader has it already."""
        return "" if self.familiar and not self.settled and len(self.terms) > 2 else self.equation()

    def _open(self) -> str:
        return " + ".join(map(self.t.name, self.terms))

    def _barred(self) -> set[int]:
        """The settled digits that no open cell can repeat."""
        return {d for d in self.used if not any(self.free[v] >> d & 1 for v in self.terms if self.t.model.is_cell(v))}

    def lead(self) -> str:
        """`with r1c1 = 4, `, `with 4 and 5 placed and no second 4, `"""
        t = self.t
        alike = [var for var in self.settled if self.weights[var] == 1 and t.model.is_cell(var)]
        alike = alike if len(alike) > 1 else []
        words = [f"{' + '.join(str(self.settled[var]) for var in alike)} placed"] if alike else []
        for var in (var for var in self.settled if var not in alike):
            words.append(f"{t.name(var)} {'=' if t.model.is_cell(var) else 'at'} {self.settled[var]}")
        if self.used:
            everywhere = self.used == self._barred()
            words.append(
                f"no second {either(sorted(self.used))}" if everywhere else "no repeat in cells that see each other"
            )
        return f"with {listed(words)}, " if words else ""

    def cells(self, group: Sequence[Var]) -> str:
        """Names a group, or counts it where that leaves no doubt."""
        if len(group) > 2 and len(self.groups) == 1 and len(group) == len(self.terms):
            return f"{'the other' if self.settled else 'its'} {spelled(len(group))} cells"
        return self.t.cells(group)

    def apart(self, group: Sequence[Var]) -> str:
        """Why a group's digits differ: ` in row 1`. Empty if the clue itself says so."""
        model, wanted = self.t.model, set(group)
        around = [c.source for c in model.apart() if wanted <= set(c.vars)]
        if len(group) < 2 or any(source.lines and source.lines == self.sum.source.lines for source in around):
            return ""
        source = next((source for source in around if not model.fog or source.shows == ALWAYS), None)
        if source is None:
            return " (which see each other)"
        if source.house:
            lined = source.house[0] in "rc" and len(grouped(map(self.t.name, group))) == 1
            return "" if lined and not self.cells(group).endswith("cells") else f" in {source.name}"
        return f" ({source.name} apart)" if source.name.startswith("a ") else f" (which differ, in {source.name})"
