"""Where no single supposition fails: z3 finds a fact with a small core, and nested cases narrate it."""

from collections.abc import Sequence

from explainer.engine.cases import refutation
from explainer.engine.lookahead import watches
from explainer.engine.spread import Spread, Watches
from explainer.model.bits import members
from explainer.model.constraints import Var
from explainer.model.inference import Inference
from explainer.model.phrases import capital, listed
from explainer.model.telling import Said, Telling
from explainer.position.position import Position
from explainer.proof.cores import Cores, follows

_CORES_COMPARED = 3
_PROBED = 40


def bifurcation(position: Position, forced: dict[Var, int]) -> Inference:
    """Rules out one value of a cell that z3 found to be forced by what shows.

    z3 chooses the fact and the cells to split on. The argument itself is made of direct inferences alone.
    """
    model, watching = position.model, watches(position)
    domains = position.domains
    narrow = sorted(forced, key=lambda cell: domains[cell].bit_count())[:_PROBED]
    facts = [(cell, value) for cell in narrow for value in members(domains[cell]) if value != forced[cell]]
    facts.sort(key=lambda fact: _left(position, *fact, watching) * (domains[fact[0]].bit_count() + 2))
    cores = Cores(model, position.view.lit, domains)
    options = [(cores.against(*fact) or [], fact) for fact in facts[:_CORES_COMPARED]]
    core, (cell, value) = min(options, key=lambda option: len(option[0]))
    found = _refute(position.suppose(cell, 1 << value), sorted({var for c in core for var in c.vars}), watching)
    cited = [*found.grounds, *position.view.apart]
    if not follows(model, [c for c in cited if not c.source.implied], found.premises, found.conclusions):
        raise AssertionError("a step does not follow from what it cites")
    return found


def _left(position: Position, var: Var, value: int, watching: Watches) -> int:
    trial = position.suppose(var, 1 << value)
    return 0 if Spread(trial, watching).run() else sum(mask.bit_count() - 1 for mask in trial.domains)


def _refute(branch: Position, core: Sequence[Var], watching: Watches) -> Inference:
    """The branch has no solution, so whatever is supposed inside it fails in the end."""
    spread = Spread(branch, watching)
    while not spread.run():
        domains = branch.domains
        variables = branch.model.variables
        askable = {
            v: None for v, mask in enumerate(domains) if mask.bit_count() > 1 and not mask & variables[v].dormant
        }
        unsettled = [v for v in core if v in askable] or list(askable)
        if not unsettled:
            branch.apply(_last_word(branch))
            continue
        options = []
        for var in sorted(unsettled, key=lambda v: domains[v].bit_count())[:_PROBED]:
            left = sorted((_left(branch, var, value, watching), value) for value in members(domains[var]))
            options.append((sum(size**3 for size, _ in left), var, left[0][1]))
            if (
                not left[-1][0]
                or len(options) >= 8
                and min(options)[0] < sum(m.bit_count() - 1 for m in domains) ** 3 / 3
            ):
                break
        _, var, value = min(options)
        branch.apply(_refute(branch.suppose(var, 1 << value), core, watching))
    return refutation(branch)


def _last_word(branch: Position) -> Inference:
    """Every variable is settled and no technique objects, so the clash is in constraints that only z3 reads."""
    model = branch.model
    cell = model.board.cells[0]
    core = Cores(model, branch.view.lit, branch.domains).against(cell, members(branch.domains[cell])[0])
    assert core
    premises = {var: branch.domains[var] for constraint in core for var in constraint.vars}
    names = listed(dict.fromkeys(constraint.source.name for constraint in core))

    def say(t: Telling) -> Said:
        return Said("Check", capital(f"{t.facts()}, and with those {names} cannot hold."))

    return Inference(say, 30, {}, premises, tuple(core), impossible=True)
