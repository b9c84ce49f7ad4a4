"""The steps that matter most: the break-in, and those that are hardest or that unlock the most."""

from collections.abc import Sequence
from typing import TypeVar

from explainer.model.argument import Pointing
from explainer.plan.parts import Part
from explainer.plan.steps import Planned

S = TypeVar("S", bound=Planned)

_KEY_STEPS = 4
_FOOTHOLD = 4  # digits
_LEANED_ON = 150  # what it is worth, as a cost, for all the others to rest on a step
_A_DIGIT = 20  # and for it to place a digit
_A_SWEEP = 40  # candidates; to rule out so many is worth a digit
_HARD = 60  # past this cost, a step is no likelier to be the break-in
_OPEN = 6  # a puzzle is open once one digit in so many is found
_IDEA = 28  # the cost from which a step is more than reading off one small clue
_A_GLANCE = 35  # words


def break_in(steps: Sequence[S]) -> S | None:
    """Of the steps before the digits begin to flow, one that most of the others rest on and that takes some thought.

    There is none if the first pencil marks set the digits flowing.
    """
    total, placed, early = sum(len(step.placed) for step in steps), 0, []
    for step in steps:
        if step.is_reasoned and not step.is_opening:
            early.append(step)
        placed += len(step.placed)
        if placed >= max(_FOOTHOLD, total // _OPEN) and (early or step.is_opening):
            break

    def weight(step: Planned) -> tuple[bool, float]:
        resting = {step.number}
        for later in early:
            resting.update([later.number] * bool(resting.intersection(later.uses)))
        merit = min(step.cost, _HARD) + _A_DIGIT * (bool(step.placed) or _ruled_out(step) >= _A_SWEEP)
        return _is_an_idea(step), merit + _LEANED_ON * len(resting) / len(early)

    return max(early, key=weight, default=None)


def _ruled_out(step: Planned) -> int:
    ends = zip(step.parts[0].before.domains, step.parts[-1].after.domains, step.model.board.cells)
    return sum((before & ~after).bit_count() for before, after, _ in ends)


def _is_an_idea(step: Planned) -> bool:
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


def key_steps(steps: Sequence[S]) -> list[S]:
    """The break-in, and the few steps that are hardest or that unlock the most."""
    opening = break_in(steps)
    rest = [step for step in steps if step is not opening and step.is_reasoned and not step.is_opening]
    rest = [step for step in rest if any(p.inference.conclusions and not p.is_general for p in step.parts)]
    hard = min(_IDEA, max((step.cost for step in rest), default=0))
    rest = sorted((step for step in rest if step.cost >= hard), key=_weight, reverse=True)
    chosen = rest[: min(_KEY_STEPS - 1, len(steps) // 6)]
    return [step for step in steps if step is opening or step in chosen]


def _weight(step: Planned) -> int:
    """How much a picture would help: it is hard, it reads many candidates, and much comes of it."""
    read = {var for part in step.parts if not part.routine for var in part.inference.premises}
    return step.cost + min(len(step.placed), 10) + min(len(read), 10)
