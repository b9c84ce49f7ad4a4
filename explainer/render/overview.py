"""What a guide says before its steps: the verdict, the break-in, the techniques, and how hard it is."""

from collections.abc import Iterable, Sequence

from explainer.model.argument import NakedSet, Need, Pointing
from explainer.model.constraints import Var
from explainer.model.inference import Inference
from explainer.model.phrases import listed
from explainer.plan.difficulty import difficulty, grade
from explainer.plan.parts import Part
from explainer.render.guide import Guide
from explainer.render.pointers import is_general
from explainer.render.sentences.titles import shown, title
from explainer.render.spans import folded, step_link, steps_linked, unlinked
from explainer.render.steps import Step

_KEY_STEPS = 4
_FOOTHOLD = 4  # digits
_LEANED_ON = 150  # what it is worth, as a cost, for all the others to rest on a step
_A_DIGIT = 20  # and for it to place a digit
_A_SWEEP = 40  # candidates; to rule out so many is worth a digit
_HARD = 60  # past this cost, a step is no likelier to be the break-in
_OPEN = 6  # a puzzle is open once one digit in so many is found
_IDEA = 28  # the cost from which a step is more than reading off one small clue
_A_GLANCE = 35  # words
_NAMED = 4
_MOST_NUMBERED = 12


def plural(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def numbered(steps: Sequence[Step]) -> str:
    return unlinked(_linked(steps))


def _linked(steps: Sequence[Step]) -> str:
    return steps_linked(step.number for step in steps)


def break_in(steps: Sequence[Step]) -> Step | None:
    """Of the steps before the digits begin to flow, one that most of the others rest on and that takes some thought."""
    total, placed, early = sum(len(step.placed) for step in steps), 0, []
    for step in steps:
        if step.is_reasoned and not step.is_opening:
            early.append(step)
        placed += len(step.placed)
        if early and placed >= max(_FOOTHOLD, total // _OPEN):
            break

    def weight(step: Step) -> tuple[bool, float]:
        resting = {step.number}
        for later in early:
            resting.update([later.number] * bool(resting.intersection(later.uses)))
        merit = min(step.cost, _HARD) + _A_DIGIT * (bool(step.placed) or _ruled_out(step) >= _A_SWEEP)
        return _is_an_idea(step), merit + _LEANED_ON * len(resting) / len(early)

    return max(early, key=weight, default=None)


def _ruled_out(step: Step) -> int:
    ends = zip(step.parts[0].before.domains, step.parts[-1].after.domains, step.model.board.cells)
    return sum((before & ~after).bit_count() for before, after, _ in ends)


def _is_an_idea(step: Step) -> bool:
    """Whether it gains something, and by more than a glance or a scan of pencil marks."""
    own = [part for part in step.parts if not part.routine]
    is_hard = any(part.inference.cost >= _IDEA and not _is_a_scan(part) for part in own)
    return (
        is_hard
        and sum(part.size for part in own) > _A_GLANCE
        and any(part.inference.conclusions for part in step.parts)
    )


def _is_a_scan(part: Part) -> bool:
    node = part.inference.argument
    return isinstance(node, Pointing) and not node.need.reason and bool(node.need.by.source.house)


def key_steps(steps: Sequence[Step]) -> list[Step]:
    """The break-in, and the few steps that are hardest or that unlock the most."""
    opening = break_in(steps)
    rest = [step for step in steps if step is not opening and step.is_reasoned and not step.is_opening]
    rest = [step for step in rest if any(p.inference.conclusions and not is_general(p) for p in step.parts)]
    hard = min(_IDEA, max((step.cost for step in rest), default=0))
    rest = sorted((step for step in rest if step.cost >= hard), key=_weight, reverse=True)
    chosen = rest[: min(_KEY_STEPS - 1, len(steps) // 6)]
    return [step for step in steps if step is opening or step in chosen]


def _weight(step: Step) -> int:
    """How much a picture would help: it is hard, it reads many candidates, and much comes of it."""
    read = {var for part in step.parts if not part.routine for var in part.inference.premises}
    return step.cost + min(len(step.placed), 10) + min(len(read), 10)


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
