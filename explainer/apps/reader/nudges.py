"""A hint in words, at three strengths: where to look, which idea, the whole step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from explainer.apps.reader.hints import Hint
from explainer.apps.reader.standing import faults_json, remarks
from explainer.model import argument as tree
from explainer.model.bits import mask_of
from explainer.model.equalities import Homes, Leftovers, TwinPointing
from explainer.model.phrases import counted, listed
from explainer.model.saved import DEFAULT_LOOKAHEAD, FORMAT, Json
from explainer.plan.parts import Part
from explainer.render import figures
from explainer.render.blocks import plain
from explainer.render.markdown import picture, step_body
from explainer.render.saving import steps_json
from explainer.render.sentences import said, title
from explainer.render.sentences.memory import Memory
from explainer.render.sentences.names import clue_names
from explainer.render.steps import Step

_NAMED = 4
_ENDINGS = {
    "finished": "The grid is full and every digit is right. The puzzle is solved.",
    "fogbound": "The clues that show force no further digit. That is the puzzle's fault: it is fogbound here.",
    "multiple": "No further digit is forced from here, so any way on is a guess.",
    "broken": "This puzzle has no solution, so no hint can be trusted. `explainer check` shows which clues clash.",
    "undecided": "Time ran out before a next step was found.",
}
_SINGLES = {
    "hidden": "A digit has only one place left there.",
    "naked": "That cell has only one candidate left.",
    "": "The digits already there settle one more.",
}
_ONE_CLUE = "Ask what that one clue allows, with the candidates that its cells have left."
_IDEAS: dict[type, str] = {
    tree.Bound: "Make the cells as low, or as high, as they can go, and see how little room the total leaves.",
    tree.LastTerms: "Take the known digits from the total, and see what the rest must make.",
    tree.Totals: "Only a few totals can be made there.",
    tree.Residue: "Look at the remainders: all but one are known.",
    tree.Addition: "Add and take away whole houses and clues, until a sum of only a few cells is left.",
    tree.Fillings: "List the few ways to fill it, and see what they agree on.",
    tree.Trials: "Some of a cell's candidates leave that clue no way to be filled.",
    tree.Cases: "There are only a few cases, and they agree on something.",
    tree.Crowd: "One candidate would leave the cells next to it too few digits between them.",
    tree.Pointing: "Ask where one digit can go there. A cell that sees all its places cannot hold it.",
    tree.Holding: "One digit has room only on that clue. Read the clue again with that digit on it.",
    tree.NakedSet: "A few cells that see each other have only as many digits between them, and use those up.",
    tree.HiddenSet: "A few digits have only as many places there, and leave no room for others.",
    tree.Fish: "Follow one digit: its places there lie in only as many other houses.",
    tree.Quota: "A house has only so many digits of one kind. Count the cells that must take them.",
    tree.Colouring: "Colour the cells that clues tie together, and count each colour in a house.",
    TwinPointing: "A cell cannot hold a digit if it differs from all its places, as from what an equal cell sees.",
    tree.Brought: "Wherever one digit goes there, a clue puts the same partner beside it.",
    Homes: "Without knowing a cell's digit, ask where else that digit can go.",
    Leftovers: "Take one set of houses from another: the two sets of cells that are left hold the same digits.",
    tree.Chain: "Follow the links of two choices each: one end of the chain or the other is true.",
    tree.Wing: "Whichever digit the middle cell takes, one of three cells holds the same digit.",
}


def hint_markdown(hint: Hint, strength: int) -> str:
    return "\n\n".join(_paragraphs(hint, strength)) + "\n"


def hint_json(hint: Hint, strength: int, limit: int = DEFAULT_LOOKAHEAD) -> Json:
    """It gives away no more than the words of that strength do."""
    steps = hint.steps
    return {
        "format": FORMAT,
        "outcome": hint.outcome,
        "strength": strength,
        **faults_json(hint.reader),
        "message": plain(" ".join(_preamble(hint))),
        "where": plain(where(steps)) if steps else None,
        "idea": plain(idea(steps)) if steps and strength > 1 else None,
        "steps": steps_json(hint.model, steps, limit) if strength > 2 else [],
    }


def crux(steps: Sequence[Step]) -> Step:
    """The first look-ahead; or else the hardest step, and of equals the last, which the others lead up to."""
    steps = [step for step in steps if not step.parts[0].understood] or steps
    return next((step for step in steps if step.tier != "direct"), max(reversed(steps), key=lambda step: step.cost))


def where(steps: Sequence[Step]) -> str:
    main, last = crux(steps), steps[-1].parts[0]
    before = sum(not step.parts[0].understood for step in steps[: steps.index(main)])
    text = f"Look at {_places(main.parts[0])}."
    if before:
        text += f" First narrow down the candidates that it needs, which takes {counted(before, 'plainer step')}."
    if main is not steps[-1]:
        board, cell = last.before.board, next(iter(last.placed))
        house = f"box {board.box_of[cell] + 1}" if board.boxes else f"row {board.place(cell)[0] + 1}"
        text += f" It leads to a digit in {house}."
    return text


def idea(steps: Sequence[Step]) -> str:
    """The technique of the crux, with its general reason."""
    main = crux(steps)
    part = main.parts[0]
    name, node = title(part), part.inference.argument
    if part.branches:
        way = "Try each possibility: they agree" if part.branches[1:] else "Try a candidate: it fails"
        reason = f"{way} after {counted(part.length, 'inference')}."
        reason += " That is bifurcation: no shorter way on was found." * (main.tier == "bifurcation")
    elif part.routine:
        reason = _SINGLES[part.inference.single] if part.before.board.contents.one_digit else _SINGLES[""]
    else:
        reason = said(part, Memory()).idea or _IDEAS.get(type(node), _ONE_CLUE if part.inference.filter else "")
    return f"{name}. {reason}".strip()


def _places(part: Part) -> str:
    """The clues and houses that it cites, or else the cells that it starts from."""
    inference, model = part.inference, part.before.model
    clues = [c for c in inference.cites if c not in part.before.derived and not inference.cases]
    clues = [c for c in clues if c not in model.once.values()] or clues
    own = inference.filter.source.name if inference.filter and clues else ""
    if own or clues:
        return own or clue_names(clues[: _NAMED + 1]) + ", among others" * bool(clues[_NAMED + 1 :])
    cited = [var for constraint in inference.cites for var in constraint.vars]
    about = [case.var for case in inference.cases] or cited or inference.premises or inference.conclusions
    names = list(dict.fromkeys(model.board.name(cell) for var in about for cell in model.variables[var].near))
    return listed([*names[:_NAMED], "more"] if len(names) > _NAMED + 1 else names) or "the whole grid"


def _preamble(hint: Hint) -> Iterator[str]:
    if reader := hint.reader:
        yield from ["This puzzle has more than one solution."] * (not reader.unique)
        yield from remarks(reader, bool(hint.steps))
    if not reader and hint.outcome == "undecided":
        yield "Time ran out before the solutions were counted, so nothing was checked."
    elif hint.outcome != "step":
        yield _ENDINGS[hint.outcome]


def _paragraphs(hint: Hint, strength: int) -> Iterator[str]:
    yield from _preamble(hint)
    if not (steps := hint.steps):
        return
    yield f"**Where:** {where(steps)}"
    if strength > 1:
        yield f"**Idea:** {idea(steps)}"
    if strength < 3:
        yield f"*For {'the idea' if strength == 1 else 'the whole step'}, use `--strength {strength + 1}`.*"
        return
    assert hint.reader
    figure = replace(figures.of_position(hint.reader.position), pencil=mask_of(hint.reader.marked))
    yield picture(hint.model, figure, "position", "Your position", None)
    for step in steps:
        first, *rest = step_body(step)
        yield f"**Step {step.number}. {step.technique}.** {first}" if steps[1:] else f"**Step:** {first}"
        yield from rest
