"""Small sets of constraints that rule something out."""

from collections.abc import Sequence

from explainer.model.constraints import Constraint, Facts, Var
from explainer.model.model import Model
from explainer.proof.encoding import encode, every
from explainer.proof.prover import Prover, trusted

_SHRINKING = 150_000


class Cores:
    """One switch for each constraint that shows. What is already known holds outright."""

    def __init__(self, model: Model, lit: int, domains: Sequence[int]) -> None:
        self.model, self.prover = model, Prover(model)
        self.prover.know(enumerate(domains))
        groups: dict[object, list[Constraint]] = {}  # clauses that only z3 reads go with the rest of their source
        for constraint in trusted(model, lit):
            groups.setdefault(id(constraint.source) if constraint.source.silent else constraint, []).append(constraint)
        encoder = self.prover.encoder
        self.switches = {self.prover.switch(every(encode(c, encoder) for c in cs)): cs for cs in groups.values()}

    def against(self, var: Var, value: int, effort: int = 0) -> list[Constraint] | None:
        """Constraints that cannot hold if the variable has this value. None if they can, or the effort ran out."""
        fixed = [self.prover.encoder.is_(var, value)]
        if self.prover.check([*fixed, *self.switches], effort) is not False:
            return None
        core = self.prover.core()
        far_first = sorted((s for s in self.switches if s in core), key=lambda s: var in self.switches[s][0].vars)
        return [c for name in self.prover.shrink(fixed, far_first, _SHRINKING) for c in self.switches[name]]


def follows(model: Model, cited: Sequence[Constraint], premises: Facts, conclusions: Facts) -> bool:
    """Whether the conclusions follow from these constraints and premises alone."""
    prover = Prover(model)
    prover.require(cited)
    prover.know(premises.items())
    prover.add(f"(not {every(prover.encoder.within(var, mask) for var, mask in conclusions.items())})")
    return not prover.check()


def conflict(model: Model) -> list[int]:
    """The lines of a broken puzzle's statements that cannot all hold, though any fewer can."""
    prover = Prover(model)
    stated = trusted(model)
    switches = {line: prover.encoder.fresh() for line in sorted({n for c in stated for n in c.source.lines})}
    for constraint in stated:
        formula = encode(constraint, prover.encoder)
        lines = constraint.source.lines
        prover.add(f"(=> {every(switches[line] for line in lines)} {formula})" if lines else formula)
    prover.check(list(switches.values()))
    core = prover.core()
    kept = prover.shrink((), [name for name in switches.values() if name in core])
    return [line for line, name in switches.items() if name in kept]
