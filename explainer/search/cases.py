"""Turns followed suppositions into inferences: one that fails, or several that agree."""

from collections.abc import Sequence
from dataclasses import replace

from explainer.model.bits import single
from explainer.model.constraints import Constraint, Facts, Sum, Unlike
from explainer.model.inference import Case, Inference
from explainer.propagate.position import Position
from explainer.search.fusing import fused, overtaken
from explainer.search.trim import Trimmer
from explainer.techniques.equality.unlike import PARTED

LOOKAHEAD = 100


def refutation(failed: Position, widen: bool = False) -> Inference:
    """The supposition led to a contradiction, so it is false. Under S-cells it is widened only on request."""
    trimmer = Trimmer(failed)
    trimmer.want_contradiction()
    case = _case(failed, trimmer, widen=widen or failed.board.contents.one_digit)
    if case.tie:
        return replace(_inference({}, trimmer.outer, (case,), ()), derives=Unlike(PARTED, case.tie.vars))
    conclusions = {case.var: failed.model.variables[case.var].domain & ~case.mask}
    return _inference(conclusions, trimmer.outer, (case,), ())


def agreement(branches: Sequence[Position], removed: Facts, premises: Facts, by: Sequence[Constraint]) -> Inference:
    """By the premises, and by these houses and clues, one of the suppositions is true. Each takes these values away."""
    cases, premises = [], dict(premises)
    for branch in branches:
        trimmer = Trimmer(branch)
        if branch.failed:
            trimmer.want_contradiction()
        else:
            for var, values in removed.items():
                trimmer.want(var, values)
        cases.append(_case(branch, trimmer, widen=False))
        premises |= {v: mask & premises.get(v, -1) for v, mask in trimmer.outer.items()}
    conclusions = {var: branches[0].model.variables[var].domain & ~values for var, values in removed.items()}
    found = _inference(conclusions, premises, sorted(cases, key=lambda case: not case.links), by)
    found.question = tuple(by) * bool(cases[0].others or cases[0].tie)
    return found


def _case(branch: Position, trimmer: Trimmer, widen: bool) -> Case:
    """With `widen`, it supposes no more than the links use."""
    links, event = tuple(fused(branch, walked := trimmer.walk())), branch.trail[0]
    for own, gone in overtaken(branch, walked, links):
        trimmer.outer[own] = trimmer.outer.get(own, branch.model.variables[own].domain) & ~gone
    (var, *others), tie = event.inference.conclusions, event.inference.derives
    mask, variables, uses = event.inference.conclusions[var], branch.model.variables, trimmer.wanted.get(0, {})
    for own, used in uses.items():
        if used & mask:  # the cell was placed by the supposition and its earlier candidates together
            trimmer.outer[own] = trimmer.outer.get(own, variables[own].domain) & ~(used & mask)
    if widen and not tie and not uses.get(var, 0) & mask and not (single(mask) and trimmer.paid >> var & 1):
        wider = variables[var].domain & ~uses.get(var, 0)
        if event.domains[var] & ~wider and wider & event.domains[var] != mask:
            mask = wider
    return Case(var, mask, links, tuple(others), tie if isinstance(tie, Sum) else None)


def _inference(conclusions: Facts, premises: Facts, cases: Sequence[Case], by: Sequence[Constraint]) -> Inference:
    inner = {result for case in cases for result in (case.tie, *(link.derives for link in case.links))}
    used = (c for case in cases for link in case.links for c in link.cites if c not in inner)
    found = Inference(None, 0, conclusions, premises, tuple(dict.fromkeys([*by, *used])), cases=tuple(cases))
    found.cost = LOOKAHEAD + found.length
    return found
