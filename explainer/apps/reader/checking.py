"""Checks a draft's claims in order, each from what the earlier ones established, and finishes the solve."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from explainer.apps.reader.claims import Claim
from explainer.apps.reader.paths import branch, solutions, to_digits
from explainer.apps.reader.proving import prove
from explainer.model.deadline import Deadline, OutOfTime
from explainer.model.inference import Inference
from explainer.model.model import Model
from explainer.model.phrases import listed
from explainer.model.puzzle import Grid
from explainer.model.saved import DEFAULT_LOOKAHEAD, TIERS
from explainer.plan.budget import Budget
from explainer.plan.shorten import effort, shortened
from explainer.proof.counting import Counter, settle
from explainer.proof.encoding import encode
from explainer.propagate.position import Position
from explainer.render.steps import Step, tell
from explainer.search.solve import solve, tier

REMARKS = {
    "holds": "",
    "unlit": "does not yet follow from what is lit, so the steps lift more fog first",
    "bifurcation": "needs bifurcation at this point: these techniques found no shorter way to it",
    "fogbound": "is true, but does not follow: the clues that show force no further digit before it",
    "unproved": "is true in every solution, but no steps were found that reach it",
    "false": "is false",
    "open": "fails in at least one of the puzzle's solutions",
    "undrawn": "is not forced: the solution's digits leave that part of the drawing open",
    "unchecked": "was not checked",
}


@dataclass(frozen=True)
class Finding:
    claim: Claim
    status: str  # a key of REMARKS
    detail: str = ""
    proof: Sequence[Inference] = ()

    @property
    def remark(self) -> str:
        return REMARKS[self.status] + f": {self.detail}" * bool(self.detail)

    @property
    def faulty(self) -> bool:
        return self.status not in ("holds", "unlit")


@dataclass(frozen=True)
class Checked:
    model: Model
    verdict: str  # of the whole path, as in a guide
    findings: Sequence[Finding]
    steps: Sequence[Step]
    end: Position
    known: Sequence[int]  # the candidates there, with what a finished grid forces of a drawing

    def steps_to(self, finding: Finding) -> list[Step]:
        return [step for step in self.steps if step.parts[0].origin in finding.proof]


def check(model: Model, claims: Sequence[Claim], limit: int = DEFAULT_LOOKAHEAD) -> Checked:
    """A claim that is false, or out of reach, is passed over: no later step leans on it."""
    position = start = Position(model)
    findings: list[Finding] = []
    rest: list[Inference] = []
    verdict = "undecided"
    with suppress(OutOfTime, KeyboardInterrupt):
        if found := solutions(model):
            for claim in claims:
                findings.append(_finding(position, claim, found, limit))
                position = branch(position, findings[-1].proof)
            verdict, rest = _finish(position, limit)
        else:
            verdict = "broken"
    cause = "the puzzle has no solution" if verdict == "broken" else "time ran out"
    findings += [Finding(claim, "unchecked", cause) for claim in claims[len(findings) :]]
    budget, model.deadline = Budget(model.deadline), Deadline()
    proofs = [*(finding.proof for finding in findings), rest]
    steps = tell(model, [i for proof in proofs for i in proof], limit, start.view, [p[0] for p in proofs if p], budget)
    end = branch(position, rest)
    if budget.fell_short:
        told = {part.origin for step in steps for part in step.parts}
        whole = next((n for n, each in enumerate(findings) if each.proof and each.proof[-1] not in told), len(claims))
        findings[whole:] = [Finding(claim, "unchecked", "time ran out") for claim in claims[whole:]]
        verdict, end = "undecided", steps[-1].parts[-1].after if steps else start
    if verdict == "solved":
        verdict = max((step.tier for step in steps), key=TIERS.index, default="direct")
    return Checked(model, verdict, findings, steps, end, settle(model, end.domains) if end.solved else end.domains)


def _finding(position: Position, claim: Claim, found: Sequence[Grid], limit: int) -> Finding:
    unique = len(found) == 1
    if failing := _failing(claim, found[0]):
        board = position.board
        held = listed(f"{board.name(c)} is {board.contents.labels[found[0][c]].replace('-', 'empty')}" for c in failing)
        return Finding(claim, "false", f"in the solution, {held}") if unique else Finding(claim, "open")
    for load, grid in product(claim.loads, found):
        if denial := load.denial(grid):
            return Finding(claim, "false", f"in the solution, {denial}") if unique else Finding(claim, "open")
    if unique and (wrong := _misdrawn(position.model, claim, found[0])):
        return wrong
    if not unique and _can_fail(position, claim, -1):
        return Finding(claim, "open")
    if (proof := prove(position, claim, limit, unique)) is None:
        if claim.loads and not unique:
            return Finding(claim, "unchecked", "the steps do not settle its circuit's digits")
        return Finding(claim, "fogbound" if position.model.fog else "unproved")
    end = branch(position, proof)
    proof = [e.inference for e in end.trail[len(position.trail) :] if e.inference.single != "given"]
    if any(tier(inference, limit) == "bifurcation" for inference in proof):
        return Finding(claim, "bifurcation", "", proof)
    unlit = end.view is not position.view and _can_fail(position, claim, position.view.lit)
    return Finding(claim, "unlit" if unlit else "holds", "", proof)


def _failing(claim: Claim, grid: Grid) -> list[int]:
    """The cells of those parts of the claim that the grid denies."""
    on_cells = (denial for denial in claim.denials() if max(denial.vars) < len(grid))
    denials = (denial for denial in on_cells if denial.holds([grid[cell] for cell in denial.vars]))
    return list(dict.fromkeys(cell for denial in denials for cell in denial.vars))


def _misdrawn(model: Model, claim: Claim, grid: Grid) -> Finding | None:
    """Holds what it says of a current, a zone or a tentacle to every drawing that the solution allows."""
    if not (drawn := [var for var in claim.facts if not model.is_cell(var)]):
        return None
    counter = Counter(model)
    counter.know([1 << value for value in grid])
    for var, possible in zip(drawn, counter.possible(drawn, model.domains())):
        if possible & ~claim.facts[var]:
            phrase = model.variables[var].phrase
            assert phrase
            if possible & claim.facts[var]:
                return Finding(claim, "undrawn")
            return Finding(claim, "false", f"in the solution, {phrase(possible)}")
    return None


def _can_fail(position: Position, claim: Claim, lit: int) -> bool:
    """Whether some grid meets all that is known and shows, and denies the claim."""
    counter = Counter(position.model, lit)
    counter.know(position.domains)
    prover = counter.prover
    return any(prover.check([prover.switch(encode(denial, prover.encoder))]) for denial in claim.denials())


def _finish(position: Position, limit: int) -> tuple[str, list[Inference]]:
    model = position.model
    state = solve(branch(position), limit)
    deadline, model.deadline = model.deadline, Deadline()
    kept = to_digits(position, state.position)
    model.deadline = deadline
    with suppress(OutOfTime, KeyboardInterrupt):
        if state.outcome == "solved" and not model.fog and (end := shortened(position, kept, branch(position))):
            kept = min(kept, to_digits(position, end), key=effort)
    return state.outcome, kept
