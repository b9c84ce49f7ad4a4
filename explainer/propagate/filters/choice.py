"""Chooses, for each constraint, the quickest filter that reads it in full."""

from collections.abc import Sequence

from explainer.model.bits import mask_of
from explainer.model.constraints import AnyOf, Constraint, Joint, Sum, Table
from explainer.model.inference import Filter
from explainer.model.law import Masks
from explainer.model.model import Model
from explainer.propagate.filters.fillings import FillingsFilter, fillings
from explainer.propagate.filters.scans import ScanFilter
from explainer.propagate.filters.sums import SumFilter, weighted_cliques

_LONG = 18
_LAST_RESORT = 92  # so long a clue is better read against whole houses


class AnyOfFilter(Filter):
    """When one way is left, it holds."""

    def __init__(self, constraint: AnyOf, cost: int) -> None:
        super().__init__(constraint.source, (constraint,), constraint.vars, cost)
        self.wanted = constraint.masks

    def compute(self, masks: Masks) -> Masks | None:
        ways = [i for i, (mask, wanted) in enumerate(zip(masks, self.wanted)) if mask & wanted]
        if len(ways) != 1:
            return masks if ways else None
        return (*masks[: ways[0]], masks[ways[0]] & self.wanted[ways[0]], *masks[ways[0] + 1 :])


class SelfFiltering(Constraint):
    """A rule's own kind of lemma, which brings its filter with it."""

    def filter(self, peers: Sequence[int]) -> Filter:
        raise NotImplementedError


class _BusySum(SumFilter):
    """Lists its fillings, which gives the same answers sooner, once it has been asked often enough to repay that."""

    def __init__(self, model: Model, constraint: Sum, peers: Sequence[int], cost: int) -> None:
        super().__init__(constraint, peers, cost)
        self.model, self.patience = model, 3 ** len(self.vars)
        self.listed: Filter | None = None

    def compute(self, masks: Masks) -> Masks | None:
        self.patience -= 1
        if not self.patience and (found := fillings(self.model, self.cites, self.peers)):
            self.listed = FillingsFilter(self.source, self.cites, *found, self.cost)
        return self.listed.compute(masks) if self.listed else super().compute(masks)

    def allows(self, masks: Masks) -> bool:
        return self.listed.allows(masks) if self.listed else super().allows(masks)


def filter_for(model: Model, constraint: Constraint, peers: Sequence[int]) -> Filter:
    if isinstance(constraint, SelfFiltering):
        return constraint.filter(peers)
    for read in model.readers if not constraint.source.lines else ():
        if found_by_a_rule := read(constraint, peers):
            return found_by_a_rule
    size = len(constraint.vars)
    cost = constraint.source.cost or (
        min(30, 16 + 2 * size) if size <= _LONG or not isinstance(constraint, Sum) else _LAST_RESORT
    )
    if isinstance(constraint, AnyOf):
        return AnyOfFilter(constraint, cost)
    if isinstance(constraint, Sum) and size <= 6 and _groups_suffice(constraint, peers):
        return _BusySum(model, constraint, peers, cost)
    if isinstance(constraint, Sum) and size > 5:
        return SumFilter(constraint, peers, cost)
    if (size <= 7 or isinstance(constraint, Table)) and (found := fillings(model, (constraint,), peers)):
        return FillingsFilter(constraint.source, (constraint,), *found, cost)
    if isinstance(constraint, Sum):
        return SumFilter(constraint, peers, cost)
    return ScanFilter(model, constraint, peers, cost)


def joint_filter(model: Model, joint: Joint, peers: Sequence[int]) -> Filter | None:
    """None if it has too many fillings to list, and so too many for a reader."""
    if not (found := fillings(model, joint.pieces, peers)):
        return None
    return FillingsFilter(joint.source, joint.pieces, *found, joint.source.cost or 26 + 2 * len(found[0]))


def _groups_suffice(constraint: Sum, peers: Sequence[int]) -> bool:
    """Whether no cell of the sum sees a cell of another group."""
    whole = mask_of(constraint.vars)
    groups = weighted_cliques(dict(zip(constraint.vars, constraint.weights)), peers)
    return not any(var < len(peers) and peers[var] & whole & ~mask_of(group) for _, group in groups for var in group)
