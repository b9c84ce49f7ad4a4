"""Holds each inference to its argument, before a word of it is written."""

from collections.abc import Sequence
from operator import ne

from explainer.model.argument import is_direct
from explainer.model.bits import members, union
from explainer.model.constraints import Constraint, Table, Unlike
from explainer.model.errors import Unsound
from explainer.model.inference import Inference
from explainer.model.letters import Naming
from explainer.proof.arguments import Flaw, Goal, Oracle, Setting, check
from explainer.proof.letters import Stretch
from explainer.propagate.position import Position


def check_inference(
    oracle: Oracle,
    position: Position,
    inference: Inference,
    ends: Sequence[Position] = (),
    stretch: Stretch | None = None,
) -> None:
    """`position` is the one just before it. `ends` are where its cases lead, by links that are checked."""
    try:
        if any(position.domains[var] & ~mask for var, mask in inference.premises.items()):
            raise Flaw("rests on what the reader does not know")
        if not all(_at_hand(position, constraint) for constraint in inference.cites):
            raise Flaw("uses a clue that does not show, or a result that no step has reached")
        if inference.cases:
            _check_cases(oracle, position, inference, ends)
        elif stretch and isinstance(inference.argument, Naming) and not position.supposed:
            stretch.name(inference.argument, position.domains, position.view.peers, inference.conclusions)
        elif not inference.argument:
            if any(position.domains[var] & ~mask for var, mask in inference.conclusions.items()):
                raise Flaw("is missing")
        elif not is_direct(inference.argument):
            raise Flaw("is too long to be direct")
        else:
            setting = Setting(
                position.model, oracle, position.view.peers, inference.grounds, inference.premises, exact=True
            )
            goal: Goal = None if inference.impossible else inference.derives or inference.conclusions
            check(inference.argument, setting, goal)
    except Flaw as flaw:
        about = ", ".join(position.model.variables[var].key for var in inference.conclusions or inference.premises)
        form = inference.argument.form if inference.argument else "cases"
        raise Unsound(f"the argument ({form}) of a step about {about or 'a sum'} {flaw}") from None


def check_lettering(position: Position, inference: Inference, stretch: Stretch, end: Position) -> None:
    """`end` is where the checked steps in letters lead."""
    try:
        if any(position.domains[var] & ~mask for var, mask in inference.premises.items()):
            raise Flaw("rests on what the reader does not know")
        stretch.close(inference.derives, end.domains, inference.conclusions)
    except Flaw as flaw:
        raise Unsound(f"the solve in letters {flaw}") from None


def _at_hand(position: Position, constraint: Constraint) -> bool:
    source = constraint.source
    if not source.lines and not source.house:
        return constraint in position.derived
    return position.model.shows(constraint, position.view.lit)


def _check_cases(oracle: Oracle, position: Position, inference: Inference, ends: Sequence[Position]) -> None:
    """Whatever a conclusion rules out is in a case that fails, or is ruled out by every case of a question."""
    cases, domains = inference.cases, position.domains
    if len(cases) == 1 and (tie := cases[0].tie):
        result = inference.derives
        if not ends[0].failed or inference.conclusions or not isinstance(result, Unlike) or result.vars != tie.vars:
            raise Flaw("does not reach its contradiction")
        return
    if len(cases) == 1:
        holds = ends[0].failed and inference.conclusions.keys() == {cases[0].var}
        if not holds or domains[cases[0].var] & ~cases[0].mask & ~inference.conclusions[cases[0].var]:
            raise Flaw("does not reach its contradiction")
        return
    if inference.question:
        untied = [Table(case.tie.source, case.tie.vars, ne) for case in cases if case.tie]
        others = [case.supposed.facts for case in cases if not case.tie]
        covered = not oracle.can([*inference.question, *untied], inference.premises, position.view.peers, others)
    elif len(about := {case.var for case in cases}) == 1:
        covered = not domains[cases[0].var] & ~union(case.mask for case in cases)
    else:
        holding = position.board.contents.holding
        units = (unit for unit in position.view.units if about <= set(unit.cells))
        units = (unit for unit in units if cases[0].mask in (holding[symbol] for symbol in members(unit.symbols)))
        places = ({cell for cell in unit.cells if domains[cell] & cases[0].mask} for unit in units)
        covered = {case.mask for case in cases} == {cases[0].mask} and any(each <= about for each in places)
    if not covered:
        raise Flaw("leaves a case out")
    for end in ends:
        if not end.failed and any(end.domains[var] & ~mask for var, mask in inference.conclusions.items()):
            raise Flaw("has a case that does not agree")
