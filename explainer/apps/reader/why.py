"""The answer to `why`, in words."""

from collections.abc import Iterator
from dataclasses import replace

from explainer.apps.reader.digits import denied
from explainer.apps.reader.reasons import Why
from explainer.apps.reader.standing import faults_json, remarks
from explainer.model.bits import lowest, mask_of, members, single
from explainer.model.phrases import either
from explainer.model.saved import DEFAULT_LOOKAHEAD, FORMAT, Json
from explainer.plan.keys import key_steps
from explainer.render import figures
from explainer.render.blocks import plain
from explainer.render.markdown import Store, picture, step_body
from explainer.render.overview import plural
from explainer.render.pictures import Figure
from explainer.render.saving import steps_json
from explainer.render.sentences.words import Words
from explainer.render.spans import labelled

MARKS = {"direct": "", "lookahead": " (look-ahead)", "bifurcation": " (bifurcation)"}
_NEVER = {
    "broken": "The puzzle has no solution, so nothing can be said of {}. `explainer check` shows which clues clash.",
    "multiple": "No step places {}: the puzzle has more than one solution.",
    "fogbound": "No step places {}: before that, the clues that show force no further digit.",
    "undecided": "Time ran out before {} was placed.",
}
LEGEND = (
    "In a run of digits, the house or clue in brackets forces each; any other is its cell's last candidate. "
    "The brackets also name any earlier step that this rests on."
)


def summary(answer: Why) -> str:
    name, steps = answer.model.board.name(answer.cell), answer.steps
    left = either(map(_spoken, answer.candidates))
    takes = f" That takes {plural(len(steps), 'step')} from {'your position' if answer.reader else 'the start'}."
    if answer.outcome == "excluded":
        return f"{name} {_is_not(answer)}{_evidently(answer)}." + takes * bool(steps)
    stays = f" So {_spoken(answer.without)} cannot be ruled out." * bool(answer.without)
    if answer.outcome == "given":
        return f"{name} is given as {left}.{stays}" + " It starts in the fog, and these steps light it." * bool(steps)
    if answer.outcome == "placed":
        return f"{name} is {left}.{takes}{stays}"
    narrowed = steps and len(answer.candidates) <= 9
    stays = f" No step rules out {_spoken(answer.without)}." * bool(answer.without and answer.outcome != "broken")
    return _NEVER[answer.outcome].format(name) + stays + f" These steps leave it {left}." * bool(narrowed)


def _spoken(label: str) -> str:
    return "empty" if label.lower() in ("-", "empty") else label


def _is_not(answer: Why) -> str:
    board = answer.model.board
    in_part = not single(denied(board, answer.without))
    return f"holds no {answer.without}" if in_part else f"is not {_spoken(answer.without)}"


def _evidently(answer: Why) -> str:
    """The last link, where that is a digit in the grid and so no step of its own."""
    end, cell, board = answer.end, answer.cell, answer.model.board
    if end.placed >> cell & 1 and not end.worked_out >> cell & 1:
        return f": it is given as {_spoken(answer.candidates[0])}"
    values = denied(board, answer.without)
    for other in members(end.view.peers[cell] & end.placed):
        if not values & ~board.contents.clashing[value := lowest(end.domains[other])]:
            house = next((house.name for house in board.houses if {cell, other} <= set(house.cells)), "")
            how = f"shares {house} with" if house else "sees"
            by = Words(end).otherwise([cell], [other])
            return f": it {how} {board.name(other)}{by}, which is {_spoken(board.contents.labels[value])}"
    return f", since it is {_spoken(answer.candidates[0])}" if end.placed >> cell & 1 else ""


def why_markdown(answer: Why, store: Store | None = None, for_page: bool = False) -> str:
    return "\n\n".join(_paragraphs(answer, store, for_page)) + "\n"


def why_json(answer: Why, limit: int = DEFAULT_LOOKAHEAD) -> Json:
    return {
        "format": FORMAT,
        "cell": answer.model.board.name(answer.cell),
        "not": answer.without or None,
        "outcome": answer.outcome,
        "candidates": answer.candidates,
        **faults_json(answer.reader),
        "message": plain(" ".join(_opening(answer))),
        "steps": steps_json(answer.model, answer.steps, limit),
    }


def question(answer: Why) -> str:
    name = answer.model.board.name(answer.cell)
    return f"Why is {name} not {_spoken(answer.without)}?" if answer.without else f"Why {name}?"


def first_figure(answer: Why) -> Figure:
    marked = answer.reader.marked if answer.reader else ()
    return replace(figures.of_position(answer.start), pencil=mask_of(marked))


def _opening(answer: Why) -> Iterator[str]:
    if answer.reader and (answer.reader.wrong or answer.reader.lost or answer.reader.misdrawn or answer.reader.swapped):
        yield from remarks(answer.reader, goes_on=True)
    yield summary(answer)


def _paragraphs(answer: Why, store: Store | None, for_page: bool) -> Iterator[str]:
    def section(heading: str, kind: str, step: int = 0) -> str:
        return labelled(heading, kind, step) if for_page else heading

    model, steps, end = answer.model, answer.steps, answer.end
    yield f"# {question(answer)}"
    yield from _opening(answer)
    if not steps:
        return
    yield "## Steps"
    if any(part.routine for step in steps for part in step.parts):
        yield LEGEND
    keys = key_steps(steps)
    for step in steps:
        yield section(f"### {step.number}. {step.technique}{MARKS[step.tier]}", "step", step.number)
        if step in keys:
            figure = figures.whole(step) if store else figures.of_step(step)
            yield picture(step.model, figure, f"step-{step.number}", f"Step {step.number}", store)
        yield from step_body(step, for_page)
    yield section("## Where the steps end", "solution")
    asked = 1 << answer.cell
    figure = replace(figures.of_position(end), conclusions=asked, pencil=asked & ~end.placed, fresh=asked & end.placed)
    yield picture(model, figure, "end", "The digits that it needs", store)
