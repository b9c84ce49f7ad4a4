"""An argument about a sum, and the pieces that all kinds of them use."""

from collections.abc import Sequence
from typing import NamedTuple

from explainer.model.bits import union
from explainer.model.constraints import Facts, Var
from explainer.position.subsets import TOTALS, stages, survivors

FEW = 6  # combinations or fillings that a sentence may list


class Argument(NamedTuple):
    kind: str
    reason: str
    shows: Facts | None  # None for a contradiction
    effort: int = 0  # what it leaves the reader to work out, counted in words


def joined(*clauses: str) -> str:
    return "; ".join(filter(None, clauses))


def within(group: Sequence[Var], masks: list[int], allowed: Sequence[int]) -> Facts:
    wanted = union(TOTALS[len(group)].get(total, 0) for total in allowed)
    return dict(zip(group, survivors(masks, stages(masks), wanted)))
