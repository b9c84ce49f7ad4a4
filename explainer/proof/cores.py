"""Small sets of constraints that rule something out."""

from collections.abc import Collection, Sequence

from explainer.model.constraints import Constraint, Facts, Var
from explainer.model.model import Model
from explainer.proof.encoding import encode, every
from explainer.proof.prover import Prover, trusted

_SHRINKING = 150_000
# z3's effort on one question about the first conflict; on one about another, which may be smaller; and on all others.
_FIRST = 600_000
_ANOTHER = 200_000
_OTHERS = 1_000_000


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


def conflicts(model: Model, statements: Sequence[int], suspects: Collection[int] = ()) -> list[list[int]]:
    """A few sets of a broken puzzle's statements that cannot all hold, the smallest first.

    Each is as small as a bounded effort makes it. `statements` are the lines that may be left out, and the search
    starts among the `suspects`. A statement is read as it is in the whole puzzle: leaving out a dot adds nothing to
    `all kropki given`.
    """
    prover = Prover(model)
    switches = {line: prover.encoder.fresh() for line in statements}
    for constraint in trusted(model):
        model.deadline.check()
        formula = encode(constraint, prover.encoder)
        needed = [switches[line] for line in constraint.source.lines if line in switches]
        prover.add(f"(=> {every(needed)} {formula})" if needed else formula)
    found: list[list[int]] = []

    def search(lines: Sequence[int], effort: int, shrinking: int) -> None:
        if prover.check([switches[line] for line in lines], effort) is False:
            core = prover.core()
            kept = prover.shrink((), [switches[line] for line in lines if switches[line] in core], shrinking)
            found.append([line for line in lines if switches[line] in kept])

    if suspects:
        search([line for line in statements if line in suspects], 10 * _FIRST, _FIRST)
    if not found:
        search(statements, 0, _FIRST)
    tried: list[int] = []
    start = prover.spent
    while len(best := min(found, key=len)) > 2 and (left := set(best) - set(tried)) and prover.spent < start + _OTHERS:
        tried.append(min(left))
        search([line for line in statements if line != tried[-1]], _ANOTHER, _ANOTHER // 4)
    return sorted((lines for i, lines in enumerate(found) if lines not in found[:i]), key=len)
