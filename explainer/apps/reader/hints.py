"""From a reader's digits and pencil marks, the shortest way to one more."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from explainer.apps.reader.digits import Entries
from explainer.apps.reader.paths import Onward, Walk, at_once, branch, burden, solutions, to_digits
from explainer.apps.reader.standing import Standing, standing
from explainer.model.bits import mask_of, single
from explainer.model.deadline import Deadline, OutOfTime
from explainer.model.inference import Inference
from explainer.model.model import Model
from explainer.model.saved import DEFAULT_LOOKAHEAD
from explainer.plan.budget import Budget
from explainer.plan.parts import Part, parts
from explainer.plan.shorten import effort, nearest
from explainer.plan.steps import planned
from explainer.propagate.position import Position
from explainer.render.steps import Step, worded
from explainer.search.direct import DirectSearch
from explainer.techniques.clues import ROUTINE

_PLAIN = 3  # a way on with no more effort than this is not worth bettering
_COMPARED = 4  # of the digits that one inference places


@dataclass(frozen=True)
class Hint:
    model: Model
    outcome: str  # step, finished, fogbound, multiple, broken or undecided
    reader: Standing | None = None  # None if nothing was checked
    steps: Sequence[Step] = ()  # only the last places a digit


def hint(model: Model, entries: Entries, limit: int = DEFAULT_LOOKAHEAD) -> Hint:
    answer = Hint(model, "undecided")
    try:
        if not (found := solutions(model)):
            return Hint(model, "broken")
        reader = standing(model, entries, found)
        answer, position, unique = Hint(model, "undecided", reader), reader.position, reader.unique
        if position.solved:
            return replace(answer, outcome="finished")
        if not (proof := _next_digit(position, limit, unique, mask_of([*reader.wrong, *reader.lost]))):
            return replace(answer, outcome="fogbound" if unique else "multiple")
    except (OutOfTime, KeyboardInterrupt):
        return answer
    budget, model.deadline = Budget(model.deadline), Deadline()
    checked = parts(branch(position), proof, budget)
    return answer if budget.fell_short else replace(answer, outcome="step", steps=_steps(checked, limit))


def _next_digit(position: Position, limit: int, unique: bool, wrong: int) -> list[Inference] | None:
    """The way that is quickest to read. Among those of one tier, one that leaves the wrong cells to the reader."""

    def rank(proof: list[Inference]) -> tuple[int, bool, int, int]:
        hardest, length = burden(proof, limit)
        return hardest, bool(branch(position, proof).placed & wrong), length, sum(i.cost for i in proof)

    easy = (t.find(position) for t in DirectSearch(position).ladder if t.cost <= ROUTINE)
    ends = [branch(position, [inference]) for found in easy for inference in found if inference.cost <= ROUTINE]
    if ends := [end for end in ends if end.placed != position.placed]:
        best = min(ends, key=lambda end: rank([end.trail[len(position.trail)].inference]))
        return to_digits(position, best)
    walk = Walk(position, limit, unique)
    if not walk.to_next_digit():
        return None
    options = [to_digits(position, walk.position)]
    if effort(options[0]) > _PLAIN or walk.position.placed & wrong:
        everything = Onward(position, walk.position)
        everything.want_all()
        ideas = everything.walk()
        ends = [branch(position, proof) for proof in nearest(position, ideas)]
        ends += islice(at_once(position, lambda _, left: single(left)), _COMPARED)
        options += [to_digits(position, end) for end in ends if end.placed != position.placed]
    return min(options, key=rank)


def _steps(told: Sequence[Part], limit: int) -> list[Step]:
    """One inference a step, and a single in a whole sentence."""
    return worded(planned([[part] for part in told], limit), whole_singles=True)
