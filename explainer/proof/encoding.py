"""Constraints as SMT-LIB text, over one Boolean for each value of each variable.

Text is some forty times quicker to build than z3's Python terms.
"""

from collections.abc import Iterable, Sequence
from functools import singledispatch
from itertools import combinations

from explainer.model.bits import highest, lowest, members
from explainer.model.constraints import AnyOf, Clauses, Constraint, Distinct, SameDigits, Sum, Unlike, Var
from explainer.model.model import Model

_LARGEST_DIAGRAM = 3_000  # cells × totals; a longer sum goes to z3's pseudo-Boolean solver
_MOST_UNNAMED = 12  # a variable with more values, such as a cell under S-cells, gets a name for each set of them


class Encoder:
    """Writes terms, and gathers the declarations that they need in `pending`."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.pending: list[str] = []
        self.used: set[Var] = set()
        self.arithmetic = False
        self._reals: dict[str, str] = {}
        self._sets: dict[tuple[Var, int], str] = {}
        self._count = 0

    def is_(self, var: Var, value: int) -> str:
        domain = self.model.variables[var].domain
        if var not in self.used:
            self.used.add(var)
            names = [f"x{var}_{v}" for v in members(domain)]
            self.pending += [f"(declare-const {name} Bool)" for name in names]
            self.pending.append(f"(assert (and {some(names)} {at_most_one(names)}))")
        return f"x{var}_{value}" if domain >> value & 1 else "false"

    def within(self, var: Var, mask: int) -> str:
        domain = self.model.variables[var].domain
        mask &= domain
        if domain.bit_count() <= _MOST_UNNAMED or mask.bit_count() < 2:
            return some(self.is_(var, value) for value in members(mask))
        if (var, mask) not in self._sets:
            inside, rest = (some(self.is_(var, value) for value in members(part)) for part in (mask, domain & ~mask))
            name = self._sets[var, mask] = self.fresh()
            self._sets[var, domain & ~mask] = f"(not {name})"
            self.pending.append(f"(assert (and (= {name} {inside}) (= (not {name}) {rest})))")
        return self._sets[var, mask]

    def outside(self, var: Var, mask: int) -> str:
        """The negation of `within`, as unit clauses."""
        return every(f"(not {self.is_(var, v)})" for v in members(mask & self.model.variables[var].domain))

    def diagram(self, constraint: Constraint) -> str:
        """A constraint that has no encoding of its own."""
        return _paths(constraint, self)

    def fresh(self, sort: str = "Bool") -> str:
        self._count += 1
        self.arithmetic |= sort != "Bool"
        self.pending.append(f"(declare-const h{self._count} {sort})")
        return f"h{self._count}"

    def real(self, name: str) -> str:
        if name not in self._reals:
            self._reals[name] = self.fresh("Real")
        return self._reals[name]


def some(terms: Iterable[str]) -> str:
    found = list(terms)
    return found[0] if len(found) == 1 else f"(or {' '.join(found)})" if found else "false"


def every(terms: Iterable[str]) -> str:
    found = list(terms)
    return found[0] if len(found) == 1 else f"(and {' '.join(found)})" if found else "true"


def real_number(value: int) -> str:
    return f"{value}.0" if value >= 0 else f"(- {-value}.0)"


def at_most_one(terms: Sequence[str]) -> str:
    if len(terms) > 3:
        return f"((_ at-most 1) {' '.join(terms)})"
    return every(f"(or (not {a}) (not {b}))" for a, b in combinations(terms, 2))


def apart(encoder: Encoder, cells: Sequence[Var], full: bool = False) -> str:
    """No digit stands twice in these cells; if they are `full`, each stands once."""
    board = encoder.model.board
    terms = []
    for digit in board.digits:
        places = [encoder.within(cell, board.contents.holding[digit]) for cell in cells]
        terms += [at_most_one(places), some(places)] if full else [at_most_one(places)]
    return every(terms)


def unlike(encoder: Encoder, cells: Sequence[Var]) -> list[str]:
    """What else holds of cells that see each other: no two are S-cells, and no two are empty."""
    contents = encoder.model.board.contents
    return [at_most_one([encoder.within(cell, contents.holding[kind]) for cell in cells]) for kind in contents.kinds]


def weighed(encoder: Encoder, total: Sum) -> str:
    """A sum as pseudo-Boolean bounds. It has no helper constants, so it can be negated."""
    terms, weights, base = [], [], 0
    for var, weight in zip(total.vars, total.weights):
        values = members(encoder.model.variables[var].domain)
        least = min(weight * value for value in values)
        base += least
        terms += [encoder.is_(var, value) for value in values if weight * value > least]
        weights += [weight * value - least for value in values if weight * value > least]
    bounds = []
    for name, bound, upper in (("pbge", total.low, False), ("pble", total.high, True)):
        if bound is None:
            continue
        if not terms or not 0 <= bound - base <= sum(weights):
            bounds.append("true" if (base <= bound if upper else base >= bound) else "false")
        else:
            bounds.append(f"((_ {name} {bound - base} {' '.join(map(str, weights))}) {' '.join(terms)})")
    return every(bounds)


@singledispatch
def encode(constraint: Constraint, encoder: Encoder) -> str:
    """A formula that can be made true just when the constraint holds."""
    return encoder.diagram(constraint)


@encode.register
def _distinct(constraint: Distinct, encoder: Encoder) -> str:
    return apart(encoder, constraint.vars, encoder.model.is_full(constraint))


@encode.register
def _any_of(constraint: AnyOf, encoder: Encoder) -> str:
    return some(map(encoder.within, constraint.vars, constraint.masks))


@encode.register
def _clauses(constraint: Clauses, encoder: Encoder) -> str:
    literals = []
    for var, masks in zip(constraint.vars, zip(*constraint.rows)):
        domain = encoder.model.variables[var].domain
        literals.append(
            {
                mask: encoder.outside(var, ~mask) if (domain & ~mask).bit_count() == 1 else encoder.within(var, mask)
                for mask in dict.fromkeys(masks)
            }
        )
    return every(some(terms[mask] for terms, mask in zip(literals, row)) for row in constraint.rows)


@encode.register
def _sum(constraint: Sum, encoder: Encoder) -> str:
    domains = encoder.model.domains(constraint.vars)
    span = sum(abs(weight) * (highest(d) - lowest(d)) for weight, d in zip(constraint.weights, domains))
    return weighed(encoder, constraint) if span * len(domains) > _LARGEST_DIAGRAM else _paths(constraint, encoder)


@encode.register
def _unlike(constraint: Unlike, encoder: Encoder) -> str:
    first, *others = constraint.vars
    values = members(encoder.model.variables[first].domain)
    return every(f"(not (and {encoder.is_(first, v)} {encoder.is_(other, v)}))" for other in others for v in values)


@encode.register
def _same_digits(constraint: SameDigits, encoder: Encoder) -> str:
    """It has no helper constants, so it can be negated."""
    first, second = constraint.sides
    counts = []
    for digit in encoder.model.board.digits:
        terms = [*(encoder.is_(v, digit) for v in first), *(f"(not {encoder.is_(v, digit)})" for v in second)]
        counts += [f"((_ {bound} {len(second)}) {' '.join(terms)})" for bound in ("at-least", "at-most")]
    return every(counts)


def alike(domain: int, layer: Sequence[Sequence[tuple[int, int]]]) -> Iterable[int]:
    """A variable's values, in sets that every node of the layer treats alike."""
    onward = [dict(edges) for edges in layer]
    sets: dict[tuple[int | None, ...], int] = {}
    for value in members(domain):
        key = tuple([edges.get(value) for edges in onward])
        sets[key] = sets.get(key, 0) | 1 << value
    return sets.values()


def _paths(constraint: Constraint, encoder: Encoder) -> str:
    """One Boolean for each node of the diagram, true on the path that the values take."""
    if not constraint.vars:
        return "true" if constraint.holds(()) else "false"
    diagram = encoder.model.diagram(constraint)
    if not diagram[0]:
        return "false"
    clauses = []
    nodes = ["true"]
    for index, (var, layer) in enumerate(zip(constraint.vars, diagram)):
        encoder.model.deadline.check()
        width = len(diagram[index + 1]) if index + 1 < len(diagram) else 1
        following = [encoder.fresh() for _ in range(width)] if width > 1 else ["true"]
        domain = encoder.model.variables[var].domain
        sets = alike(domain, layer) if domain.bit_count() > _MOST_UNNAMED else [1 << v for v in members(domain)]
        literal = {lowest(mask): encoder.within(var, mask) for mask in sets}
        parents: list[dict[str, None]] = [{} for _ in following]
        arrivals: list[dict[str, None]] = [{} for _ in following]
        users: dict[int, list[str]] = {value: [] for value in literal}
        for node, every_edge in zip(nodes, layer):
            edges = [edge for edge in every_edge if edge[0] in literal]
            clauses.append(f"(or (not {node}) {' '.join([literal[value] for value, _ in edges])})")
            for value, to in edges:
                users[value].append(node)
                if width > 1:
                    clauses.append(f"(or (not {node}) (not {literal[value]}) {following[to]})")
                    parents[to][node] = arrivals[to][literal[value]] = None
            if width > 1:
                clauses.append(f"(or (not {node}) {' '.join(dict.fromkeys([following[to] for _, to in edges]))})")
        clauses += [f"(or (not {literal[value]}) {some(found)})" for value, found in users.items()]
        if width > 1:
            clauses.append(at_most_one(following))
            for node, before, by in zip(following, parents, arrivals):
                clauses += [f"(or (not {node}) {some(before)})", f"(or (not {node}) {some(by)})"]
        nodes = following
    return every(clauses)
