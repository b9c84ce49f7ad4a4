"""Writes the steps and pictures into an author's draft."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from explainer.apps.reader.checking import Checked, Finding, check
from explainer.apps.reader.claims import Claim, read_claim
from explainer.apps.reader.draft import Draft, Fence, read_draft
from explainer.apps.reader.why import LEGEND, MARKS
from explainer.formats import read_text
from explainer.model.bits import lowest
from explainer.model.deadline import Deadline
from explainer.model.errors import PuzzleError
from explainer.model.model import Model
from explainer.model.phrases import capital, literal
from explainer.model.puzzle import Grid
from explainer.model.saved import DEFAULT_LOOKAHEAD, TIERS
from explainer.plan.keys import key_steps
from explainer.render import figures
from explainer.render.markdown import Store, picture, step_body
from explainer.render.opening import clue_list, credits, link_to_play, rules
from explainer.render.overview import numbered
from explainer.render.pictures import Figure, start
from explainer.render.solution_code import Code
from explainer.render.spans import folded
from explainer.render.steps import Step
from explainer.rules.catalogue import build

UNFINISHED = {
    "fogbound": "The solve ends here: the clues that show force no further digit.",
    "multiple": "The solve ends here: the puzzle has more than one solution.",
    "broken": "The puzzle has no solution. `explainer check` shows which clues clash.",
    "undecided": "Time ran out before the solve was finished.",
}


@dataclass(frozen=True)
class Filled:
    draft: Draft
    checked: Checked
    for_page: bool = False  # then comments show the page where each step is
    article: bool = False  # for readers: it has the rules, and none of the draft's blocks
    folding: bool = False  # then each spoiler is folded away
    code: Code | None = None

    @property
    def solution(self) -> Grid | None:
        checked = self.checked
        return tuple(lowest(checked.known[c]) for c in checked.model.board.cells) if checked.verdict in TIERS else None

    def markdown(self, store: Store | None = None) -> str:
        found = {finding.claim.line: finding for finding in self.checked.findings}
        fillings = [list(self._after(fence, found, store)) for fence in self.draft.fences]
        if not self.article:
            return self.draft.filled(fillings, list(self._ending(store)))
        title = "" if self.draft.titled else literal(self.checked.model.puzzle.title)
        return self.draft.article(fillings, [f"# {title}"] * bool(title), list(self._ending(store)))

    def _section(self, name: str, *paragraphs: str) -> Sequence[str]:
        if self.folding and name != "grid":
            return folded(capital(name), paragraphs)
        return [f"<!-- page: {name} -->", *paragraphs, "<!-- page: end -->"] if self.for_page else paragraphs

    def _after(self, fence: Fence, found: Mapping[int, Finding], store: Store | None) -> Iterator[str]:
        checked = self.checked
        if fence.kind == "puzzle":
            if self.article:
                yield from credits(checked.model.puzzle, link_to_play(checked.model, self.solution) if store else None)
                yield from rules(checked.model)
            yield from self._section("grid", picture(checked.model, start(checked.model), "start", "The puzzle", store))
            if self.article and not store and not checked.model.fog:
                yield from filter(None, [clue_list(checked.model)])
            if any(part.routine for step in checked.steps for part in step.parts):
                yield f"*{LEGEND}*"
            return
        findings = [found[line] for line, _ in fence.body if line in found]
        steps = [step for finding in findings for step in checked.steps_to(finding)]
        pictured = [*key_steps(steps), *steps[-1:]][: max(1, len(key_steps(steps)))]
        for finding in findings:
            if finding.status != "holds":
                yield _note(finding)
            yield from self._steps(checked.steps_to(finding), pictured, store)
        if findings and not steps and not self.article and all(finding.status == "holds" for finding in findings):
            yield "*This follows from what is already known.*"

    def _steps(self, steps: Sequence[Step], pictured: Sequence[Step], store: Store | None) -> Iterator[str]:
        """Under no headings, which would break into the author's own."""
        model = self.checked.model
        for step in steps:
            first, *rest = step_body(step, self.for_page)
            if step in pictured:
                rest.append(picture(model, figures.of_step(step), f"step-{step.number}", f"Step {step.number}", store))
            head = f"**Step {step.number}. {step.technique}{MARKS[step.tier]}.** {first}"
            yield from self._section(f"step {step.number}", head, *rest)

    def _ending(self, store: Store | None) -> Iterator[str]:
        checked, model = self.checked, self.checked.model
        claimed = {step for finding in checked.findings for step in checked.steps_to(finding)}
        if rest := [step for step in checked.steps if step not in claimed]:
            yield "## The rest of the solve"
            if long := [step for step in rest if step.tier == "bifurcation"]:
                yield f"It needs bifurcation at {numbered(long)}."
            yield from self._steps(rest, key_steps(rest), store)
        if checked.verdict in TIERS:
            yield "## The finished grid"
            grid = picture(model, Figure(checked.known, checked.end.placed), "solution", "The solution", store)
            lines = [f"- {text}" for rule, clues in model.rules for text in rule.ending(model, clues, checked.known)]
            code = [self.code.paragraph(self.solution)] if self.code and self.solution else []
            yield from self._section("solution", grid, *["\n".join(lines)] * bool(lines), *code)
            return
        yield f"**{UNFINISHED[checked.verdict]}**"
        if checked.verdict != "broken":
            yield picture(model, figures.of_position(checked.end), "end", "The last position", store)


def read(text: str, deadline: Deadline | None = None) -> tuple[Draft, Model, list[Claim]]:
    draft = read_draft(text)
    puzzle, *others = (fence for fence in draft.fences if fence.kind == "puzzle")
    if others:
        raise PuzzleError("a draft has one puzzle block, and this is a second", others[0].first)
    alone = "\n" * (puzzle.first - 1) + "\n".join(["~~~~puzzle", *dict(puzzle.body).values(), "~~~~"])
    model = build(read_text(alone), deadline)
    lines = [line for fence in draft.fences if fence.kind == "claim" for line in fence.body]
    return draft, model, [claim for number, line in lines if (claim := read_claim(model, number, line))]


def fill(draft: Draft, model: Model, claims: Sequence[Claim], limit: int = DEFAULT_LOOKAHEAD) -> Filled:
    return Filled(draft, check(model, claims, limit))


def _note(finding: Finding) -> str:
    note = f"“{literal(finding.claim.text)}” {finding.remark}."
    return f"> **Check this claim.** {note}" if finding.faulty else note
