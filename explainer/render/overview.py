"""What a guide says before its steps: the verdict, the break-in, the techniques, and how hard it is."""

from collections.abc import Iterable, Sequence

from explainer.model.argument import NakedSet, Need, Pointing
from explainer.model.constraints import Var
from explainer.model.inference import Inference
from explainer.model.phrases import listed
from explainer.plan.difficulty import difficulty, grade
from explainer.plan.keys import break_in, key_steps
from explainer.render.guide import Guide
from explainer.render.sentences.titles import shown, title
from explainer.render.spans import folded, step_link, steps_linked, unlinked
from explainer.render.steps import Step

_NAMED = 4
_MOST_NUMBERED = 12


def plural(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def numbered(steps: Sequence[Step]) -> str:
    return unlinked(_linked(steps))


def _linked(steps: Sequence[Step]) -> str:
    return steps_linked(step.number for step in steps)


def techniques(steps: Sequence[Step]) -> list[str]:
    """Their names, the hardest first."""
    reasoned = [part for step in steps for part in step.parts if not part.routine]
    names = (title(part) for part in sorted(reasoned, key=lambda part: -part.inference.cost))
    return list(dict.fromkeys(names)) or ["Singles"] * bool(steps)


def _verdict(guide: Guide) -> str:
    steps, count = guide.steps, plural(len(guide.steps), "step")
    short, long = ([step for step in steps if step.tier == tier] for tier in ("lookahead", "bifurcation"))
    if guide.verdict == "direct":
        return f"solved directly in {count}. No step needs a look-ahead."
    if guide.verdict == "lookahead":
        lengths = [part.length for step in short for part in step.parts if part.branches]
        where = _linked(short) if len(short) <= _MOST_NUMBERED else f"the first in {_linked(short[:1])}"
        return (
            f"solved in {count}, with {plural(len(lengths), 'short look-ahead')} ({where}). "
            f"A look-ahead supposes something and follows it, here for at most {plural(max(lengths), 'deduction')}."
        )
    if guide.verdict == "bifurcation":
        return (
            f"one solution, reached in {count}, but it needs bifurcation at {_linked(long)}. That means that these "
            f"techniques found no way on within {plural(guide.lookahead, 'deduction')}; a person may yet find one."
        )
    if guide.verdict == "fogbound":
        partly = any(c.source.hides is not None for c in guide.end.view.constraints)
        return (
            f"fogbound. There is one solution, but after {count} the clues that show force no further digit."
            + " A clue in view is only partly lit, and a person may get more from it than this does." * partly
        )
    if guide.verdict == "multiple":
        return "there is more than one solution. The steps hold what is true in all of them."
    if guide.verdict == "broken":
        return "broken. There is no solution."
    cause = "The work was interrupted" if guide.interrupted else "Time ran out"
    return f"undecided. {cause}; the steps hold what was proved."


def overview(guide: Guide, for_page: bool = False) -> list[str]:
    """Markdown paragraphs that spoil no digit. A page also folds away those that give away an idea."""
    verdict, rating, opening = [f"**Verdict:** {_verdict(guide)}"], [], []
    if guide.complete:
        opening = [_break_in(guide, step)] if (step := break_in(guide.steps)) else []
        score = difficulty(guide.steps)
        rating = [f"**Difficulty:** {grade(score)} ({score:.1f} out of 10)."]
    used = [_techniques(guide.steps)] if guide.steps else []
    if not for_page:
        return [unlinked(text) for text in (*verdict, *opening, *rating, *used)]
    summary = "The break-in and the techniques" if opening else "The techniques"
    return [*verdict, *rating, *(folded(summary, [*opening, *used]) if used else ())]


def _break_in(guide: Guide, opening: Step) -> str:
    first, *rest = (part for part in opening.parts if not part.routine)
    ideas = [first, *(part for part in rest if not isinstance(part.inference.argument, NakedSet))]
    hardest = sorted(ideas, key=lambda part: -part.inference.cost)
    results = (part.inference for part in hardest)
    concluded = [var for each in results for var in _about(each)]
    near = [cell for var in concluded for cell in guide.model.variables[var].near]
    place = f", around {guide.model.board.name(near[0])}" if near else ""
    text = f"**Break-in:** {_linked([opening])} ({shown(title(hardest[0]))}){place}."
    if others := [step_link(step.number) for step in key_steps(guide.steps) if step is not opening]:
        text += f" The other key {'steps are' if len(others) > 1 else 'step is'} {listed(others)}."
    return text


def _about(inference: Inference) -> Iterable[Var]:
    """The cells of its pattern or its result, and not those that a pattern clears."""
    match inference.argument:
        case NakedSet(cells=cells) | Pointing(need=Need(places=cells)):
            return cells
    return inference.derives.vars if inference.derives else inference.conclusions


def _techniques(steps: Sequence[Step]) -> str:
    """The hardest few with their first steps, and those that do most of the remaining work."""
    names = list(dict.fromkeys(map(shown, techniques(steps))))
    if len(names) <= _NAMED + 1:
        return f"**Techniques,** hardest first: {'; '.join(names)}."
    uses = {n: [s for s in steps if any(not p.routine and shown(title(p)) == n for p in s.parts)] for n in names}
    hardest = "; ".join(f"{name} ({_linked(uses[name][:1])})" for name in names[:_NAMED])
    common = [name for name in sorted(names[_NAMED:], key=lambda name: -len(uses[name]))[:3] if uses[name][1:]]
    rest = f" The commonest of the rest: {'; '.join(common)}." if common else ""
    return f"**Techniques,** hardest first: {hardest}.{rest}"
