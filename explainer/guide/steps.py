"""Groups parts into the steps of a guide: one idea each, with the singles that it brings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from explainer.engine.solve import tier
from explainer.guide.gathering import gathered
from explainer.guide.parts import MOST_WORDS, Part, parts
from explainer.guide.prose import Block, blocks, plain, reasoning
from explainer.model.deadline import Deadline
from explainer.model.inference import Inference
from explainer.model.model import Model
from explainer.model.saved import DEFAULT_LOOKAHEAD, TIERS
from explainer.position.position import Position
from explainer.position.view import View

_SHORT = 75  # different ideas share a step only while it stays this short


@dataclass(frozen=True, eq=False)
class Step:
    number: int
    technique: str
    tier: str
    uses: tuple[int, ...]
    parts: tuple[Part, ...]
    blocks: tuple[Block, ...]

    @cached_property
    def text(self) -> str:
        """Its words, without Markdown and without the links of its chain."""
        return plain(" ".join(block.text for block in self.blocks if not block.depth))

    @property
    def heading(self) -> str:
        """Its technique; or, if it runs through several, the hardest two in order."""
        costs: dict[str, int] = {}
        for part in self.parts:
            if not part.routine:
                costs[part.said.technique] = max(part.inference.cost, costs.get(part.said.technique, 0))
        hardest = sorted(costs, key=lambda name: -costs[name])[:2]
        return " + ".join(name for name in costs if name in hardest) or self.technique

    @property
    def cost(self) -> int:
        return max(part.inference.cost for part in self.parts)

    @property
    def placed(self) -> dict[int, int]:
        return {cell: value for part in self.parts for cell, value in part.placed.items()}


def tell(
    model: Model,
    inferences: Sequence[Inference],
    limit: int = DEFAULT_LOOKAHEAD,
    view: View | None = None,
    breaks: Sequence[Inference] = (),
    by: Deadline | None = None,
) -> list[Step]:
    """The steps that trimmed inferences make, from the start of the puzzle. Each of `breaks` starts a step."""
    groups: list[list[Part]] = []
    start = Position(model, view)
    hurry = by is not None and by.left() < 1
    for part in parts(
        start, inferences if breaks or hurry else gathered(start, inferences), by, placing=by is not None
    ):
        if groups and part.origin not in breaks and _joins(groups[-1], part):
            groups[-1].append(part)
        else:
            groups.append([part])
    groups = [piece for group in groups for piece in _singles_apart(group)]
    numbers = {part: number for number, group in enumerate(groups, 1) for part in group}
    ideas: set[str] = set()
    steps = []
    for number, group in enumerate(groups, 1):
        uses = sorted({numbers[need] for part in group for need in part.needs} - {number})
        hardest = max((tier(part.inference, limit) for part in group), key=TIERS.index)
        steps.append(Step(number, _technique(group), hardest, tuple(uses), tuple(group), tuple(blocks(group, ideas))))
    return steps


def _technique(group: list[Part]) -> str:
    reasoned = [part for part in group if not part.routine]
    return max(reasoned, key=lambda part: part.inference.cost).said.technique if reasoned else "Singles"


def _joins(group: list[Part], part: Part) -> bool:
    if part.routine:
        return True
    reasoned = [earlier for earlier in group if not earlier.routine]
    if not reasoned or part.branches or any(earlier.branches for earlier in reasoned):
        return False
    if group[0].before.view is not part.before.view or len(group) - len(reasoned) > 4:
        return False
    size = reasoning([*group, part]) + 6 * (len(group) - len(reasoned))
    last = reasoned[-1]
    if last.said.technique == part.said.technique or last.inference.derives in part.inference.cites:
        return size <= MOST_WORDS
    same_clue = not set(last.inference.cites).isdisjoint(part.inference.cites)
    return size <= _SHORT and (same_clue or any(need in group for need in part.needs))


def _singles_apart(group: list[Part]) -> list[list[Part]]:
    """A long run of singles at the very end stands by itself."""
    start = max((i + 1 for i, part in enumerate(group) if not part.routine), default=0)
    return [group[:start], group[start:]] if start and len(group) - start > 6 and group[-1].after.solved else [group]
