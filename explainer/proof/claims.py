"""Proves one claim from what it cites alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import z3

from explainer.model.bits import members
from explainer.model.constraints import Constraint, Distinct, Facts, SameDigits, Sum, Table, Var
from explainer.model.model import Model
from explainer.proof.encoding import Encoder, apart, encode, every, some, unlike, weighed
from explainer.proof.linear import by_counting, by_totals
from explainer.proof.prover import Prover
from explainer.proof.tallies import by_tallies
from explainer.proof.weighing import by_weighing

_AT_FIRST = 400_000


@dataclass
class Claim:
    cited: list[Constraint]
    groups: list[tuple[Var, ...]]  # cells that it speaks of and that see each other
    premises: Facts
    conclusions: Facts
    derives: Constraint | None = None
    impossible: bool = False
    outcomes: Sequence[tuple[Facts | Sum, Facts | None]] = field(default=())  # if the first holds: these, or never


def proved(model: Model, claim: Claim, context: z3.Context, only_sums: bool = False) -> bool:
    """Tries the quick ways first. Each reads no more than the claim cites, so any of them is a proof."""
    goal = None if claim.conclusions or claim.impossible else claim.derives
    if isinstance(goal, Sum) and not isinstance(goal, SameDigits):
        if by_totals(model, claim.cited, claim.premises, goal, context):
            return True
    groups = [*claim.groups, *(cited.vars for cited in claim.cited if isinstance(cited, Distinct))]

    def sees(a: Var, b: Var) -> bool:
        return any(a in group and b in group for group in groups)

    shown = None if claim.impossible else claim.conclusions
    if not claim.derives and by_weighing(model, claim.cited, sees, claim.premises, shown):
        return True
    if not claim.derives and by_tallies(model, claim.cited, claim.groups, claim.premises, shown or {}, lambda: context):
        return True
    prover = _negated(model, claim, context)
    if not only_sums and (answer := prover.check(effort=_AT_FIRST)) is not None:
        return not answer
    conclusions = {} if claim.impossible else claim.conclusions
    if not claim.derives and by_counting(model, claim.cited, claim.groups, claim.premises, conclusions, context):
        return True
    return not only_sums and not prover.check()


def _negated(model: Model, claim: Claim, context: z3.Context) -> Prover:
    prover = Prover(model, context)
    encoder = prover.encoder
    prover.require(claim.cited)
    prover.know(claim.premises.items())
    for group in claim.groups:
        prover.add(apart(encoder, group, len(group) == len(model.board.digits)))
    for group in (*claim.groups, *(cited.vars for cited in claim.cited if isinstance(cited, Distinct))):
        for formula in unlike(encoder, group):
            prover.add(formula)
    for supposed, facts in claim.outcomes:
        case = weighed(encoder, supposed) if isinstance(supposed, Sum) else _all(encoder, supposed)
        prover.add(f"(=> {case} {'false' if facts is None else _all(encoder, facts)})")
    if not claim.impossible:
        derived = _exactly(encoder, claim.derives) if claim.derives else "true"
        prover.add(f"(not (and {_all(encoder, claim.conclusions)} {derived}))")
    return prover


def _all(encoder: Encoder, facts: Facts) -> str:
    return every(encoder.within(var, mask) for var, mask in facts.items())


def _exactly(encoder: Encoder, constraint: Constraint) -> str:
    """The constraint with no helper constants, so that it can be negated."""
    if isinstance(constraint, Sum) and not isinstance(constraint, SameDigits):
        return weighed(encoder, constraint)
    if not isinstance(constraint, Table):
        return encode(constraint, encoder)
    rows: list[tuple[int, ...]] = [()]
    for domain in encoder.model.domains(constraint.vars):
        rows = [(*row, value) for row in rows for value in members(domain)]
    return some(every(map(encoder.is_, constraint.vars, row)) for row in rows if constraint.holds(row))
