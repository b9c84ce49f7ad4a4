"""How facts and derived constraints are written in a saved guide, and read back."""

from itertools import compress, count, product
from math import prod
from typing import Any

from explainer.model.bits import mask_of, members
from explainer.model.constraints import AnyOf, Constraint, Facts, SameDigits, Source, Sum, Table, Unlike, Var
from explainer.model.letters import Lettering
from explainer.model.model import Model

FORMAT = 1
TIERS = ("direct", "lookahead", "bifurcation")
DEFAULT_LOOKAHEAD = 8

_MOST_WEIGHT = 10**7  # z3 adds up weights in 32 bits
_MOST_ROWS = 10**5

Json = dict[str, Any]


class Unknown(ValueError):
    """A saved guide names something that its puzzle does not have."""


class Names:
    def __init__(self, model: Model) -> None:
        self.variables = model.variables
        self._vars = {variable.key: var for var, variable in enumerate(model.variables)}

    def key(self, var: Var) -> str:
        return self.variables[var].key

    def labels(self, var: Var, mask: int) -> list[str]:
        variable = self.variables[var]
        return [variable.labels[value] for value in members(mask & variable.domain)]

    def write_facts(self, facts: Facts) -> dict[str, list[str]]:
        return {self.key(var): self.labels(var, mask) for var, mask in sorted(facts.items())}

    def write_constraint(self, constraint: Constraint) -> Json:
        keys = [self.key(var) for var in constraint.vars]
        if isinstance(constraint, Lettering):
            letters, namings = "".join(map(str, constraint.letters)), list(map(list, constraint.namings))
            return {"letters": letters, "namings": namings, "steady": list(members(constraint.steady))}
        if isinstance(constraint, SameDigits):
            return {"sum": dict(zip(keys, constraint.weights)), "low": 0, "high": 0, "same_digits": True}
        if isinstance(constraint, Sum):
            return {"sum": dict(zip(keys, constraint.weights)), "low": constraint.low, "high": constraint.high}
        if isinstance(constraint, Unlike):
            return {"cell": keys[0], "unlike": keys[1:]}
        if isinstance(constraint, AnyOf):
            return {"any": [[self.key(v), self.labels(v, m)] for v, m in zip(constraint.vars, constraint.masks)]}
        own = [self.variables[var] for var in constraint.vars]
        rows = filter(constraint.holds, product(*(members(variable.domain) for variable in own)))
        return {"table": keys, "rows": ["|".join(v.labels[value] for v, value in zip(own, row)) for row in rows]}

    def var(self, key: str) -> Var:
        if key not in self._vars:
            raise Unknown(f"the puzzle has no {key!r}")
        return self._vars[key]

    def value(self, var: Var, label: object) -> int:
        variable = self.variables[var]
        found = [value for value in members(variable.domain) if variable.labels[value] == str(label)]
        if not found:
            raise Unknown(f"{variable.key} cannot be {label!r}")
        return found[0]

    def mask(self, var: Var, labels: list[object]) -> int:
        return mask_of(self.value(var, label) for label in labels)

    def read_facts(self, written: dict[str, list[object]]) -> Facts:
        return {self.var(key): self.mask(self.var(key), labels) for key, labels in written.items()}

    def read_constraint(self, written: Json) -> Constraint:
        source = Source((), "an earlier result")
        if "letters" in written:
            letters, namings = tuple(map(int, written["letters"])), [tuple(map(int, n)) for n in written["namings"]]
            steady = mask_of(digit for digit in range(10) if digit in written["steady"])
            return Lettering(source, tuple(compress(count(), letters)), letters, tuple(namings), steady)
        if "sum" in written:
            low, high = (None if written[side] is None else int(written[side]) for side in ("low", "high"))
            weights = tuple(map(int, written["sum"].values()))
            if sum(map(abs, weights)) > _MOST_WEIGHT:
                raise Unknown("a derived sum's weights are too large")
            if (same := written.get("same_digits")) and (set(weights) != {1, -1} or sum(weights) or low or high):
                raise Unknown("two sets with the same digits are not of one size")
            kind = SameDigits if same else Sum
            return kind(source, tuple(map(self.var, written["sum"])), weights, low, high)
        if "unlike" in written:
            return Unlike(source, tuple(map(self.var, [written["cell"], *written["unlike"]])))
        if "any" in written:
            variables = tuple(self.var(key) for key, _ in written["any"])
            return AnyOf(source, variables, tuple(self.mask(v, way[1]) for v, way in zip(variables, written["any"])))
        variables = tuple(map(self.var, written["table"]))
        if prod(self.variables[var].domain.bit_count() for var in variables) > _MOST_ROWS:
            raise Unknown("a derived table has too many variables")
        rows = {tuple(map(self.value, variables, row.split("|"))) for row in written["rows"]}
        return Table(source, variables, lambda *values: values in rows)


def veiled(step: Json) -> Json:
    """A step in letters. `placed` and `removed` speak of true digits, so its own go under `in_letters`."""
    inner = {key: list(map(veiled, step[key])) for key in ("parts", "chain")}
    return step | inner | {"placed": {}, "removed": {}, "in_letters": {key: step[key] for key in ("placed", "removed")}}


def unveiled(step: Json) -> Json:
    if step["placed"] or step["removed"]:
        raise Unknown("a step in letters says nothing of true digits")
    inner = {key: list(map(unveiled, step[key])) for key in ("parts", "chain")}
    own = {key: step["in_letters"][key] for key in ("placed", "removed")}
    return {key: value for key, value in step.items() if key != "in_letters"} | inner | own
