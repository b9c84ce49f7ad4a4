"""The steps of a guide, with their words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from explainer.model.inference import Inference
from explainer.model.model import Model
from explainer.model.saved import DEFAULT_LOOKAHEAD
from explainer.plan.budget import Budget
from explainer.plan.keys import key_steps
from explainer.plan.parts import parts
from explainer.plan.steps import Planned, plan
from explainer.propagate.position import Position
from explainer.propagate.view import View
from explainer.render.blocks import Block, plain
from explainer.render.headings import heading
from explainer.render.pencil import Pencil
from explainer.render.pointers import echo_note, first_uses, needs_marks
from explainer.render.prose import blocks
from explainer.render.sentences import Memory, title

_MANY_DIGITS = 12  # since the last picture


@dataclass(frozen=True, eq=False)
class Step(Planned):
    heading: str
    blocks: tuple[Block, ...]
    is_pictured: bool = False  # its words leave some candidates to a picture

    @cached_property
    def text(self) -> str:
        """Its words, without Markdown and without the links of its chain."""
        return plain(" ".join(block.text for block in self.blocks if not block.depth or block.is_item))

    @cached_property
    def _techniques(self) -> dict[str, int]:
        """In order, each with its cost."""
        costs: dict[str, int] = {}
        for part in (part for part in self.parts if not part.routine):
            costs[title(part)] = max(part.inference.cost, costs.get(title(part), 0))
        return costs

    @property
    def technique(self) -> str:
        return max(self._techniques, key=self._techniques.__getitem__, default="Singles")


def tell(
    model: Model,
    inferences: Sequence[Inference],
    limit: int = DEFAULT_LOOKAHEAD,
    view: View | None = None,
    breaks: Sequence[Inference] = (),
    budget: Budget | None = None,
    full: bool = False,
    notes: bool = True,
    pictures: bool = False,
) -> list[Step]:
    """The steps that trimmed inferences make, from the start of the puzzle. Each of `breaks` starts a step."""
    return worded(plan(parts(Position(model, view), inferences, budget), limit, breaks), full, notes, pictures=pictures)


def _meet(first: Planned, second: Planned) -> bool:
    """Whether they have a cell or a clue in common, or are both openings, and so more than a heading."""
    old, new = (
        {each for part in step.parts if not part.routine for each in (*part.cells, *part.inference.cites)}
        for step in (first, second)
    )
    return second.is_opening or not old.isdisjoint(new)


def worded(
    steps: Sequence[Planned],
    full: bool = False,
    notes: bool = True,
    whole_singles: bool = False,
    pictures: bool = False,
) -> list[Step]:
    """With `full`, long case work is given whole. With `notes`, a step names those whose candidates it leans on.

    With `pictures`, it has a picture of those candidates instead, unless a step or two gave them just as they are.
    """
    pencil = Pencil(steps if notes else ())
    memory = Memory(full=full, whole_singles=whole_singles, pencil=pencil)
    patterns, found = dict[object, int](), list[Step]()
    last_use = {each: step.number for step in steps for part in step.parts for each in part.inference.grounds}
    uses, keys, fresh = first_uses(steps) if notes else {}, key_steps(steps) if pictures else [], 0
    for step in steps:
        memory.passing = {
            each for part in step.parts if (each := part.inference.derives) and last_use.get(each) == step.number
        }
        memory.begin(step.number, [part.inference.derives for part in step.parts if part.inference.derives])
        name = heading(step, memory.results)
        if step.is_reasoned and (alike := [old for old in found if old.heading == name and _meet(old, step)]):
            name += ", continued" if alike[-1] is found[-1] else ", again"
        is_stale = fresh >= _MANY_DIGITS and (step.is_reasoned or len(step.placed) >= _MANY_DIGITS)
        memory.marked = pictures and not step.is_opening and (step in keys or is_stale or needs_marks(step, pencil))
        start, (first, *rest) = memory.fork(), blocks(step, memory, uses)
        if pictures and memory.needs_marks and not memory.marked and not step.is_opening:
            memory, start.marked = start, True
            first, *rest = blocks(step, memory, uses)
        first = first._replace(text=echo_note(step, patterns) * notes + first.text)
        found.append(Step(**vars(step), heading=name, blocks=(first, *rest), is_pictured=memory.marked))
        fresh = fresh * (not memory.marked) + len(step.placed)
    return found
