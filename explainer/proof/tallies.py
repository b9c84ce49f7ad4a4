"""Counts for z3, and the identity between them that it could only prove by search."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from explainer.model.bits import mask_of, members, single, union
from explainer.model.constraints import Constraint, Facts, Var
from explainer.model.model import Model
from explainer.model.tallies import Scored, Unlike, full_sets
from explainer.proof.encoding import Encoder, at_most_one, encode, every, some

if TYPE_CHECKING:
    import z3


@encode.register
def _unlike(whole: Unlike, encoder: Encoder) -> str:
    """As in a house, numbers that are as many as their values take each of those."""
    domains = encoder.model.domains(whole.vars)

    def takers(value: int, places: Sequence[int]) -> list[str]:
        return [encoder.is_(whole.vars[place], value) for place in places if domains[place] >> value & 1]

    once = (at_most_one(takers(value, range(len(domains)))) for value in members(union(domains)))
    sets = list(full_sets(domains))
    if any(len(places) > pool.bit_count() for pool, places in sets):
        return "false"
    return every([*once, *(some(takers(value, places)) for pool, places in sets for value in members(pool))])


def add_up(model: Model, counts: Sequence[Scored], limits: Sequence[Constraint]) -> int | None:
    """What the counts make together, if each cell adds the same to that whatever it holds.

    `limits` are conditions on one cell each.
    """
    total = 0
    for var in {var for count in counts for var in count.counted}:
        tables = [scores for count in counts for own, scores in zip(count.counted, count.scores) if own == var]
        values = members(model.variables[var].domain)
        left = [value for value in values if all(limit.holds([value]) for limit in limits if limit.vars == (var,))]
        if len(amounts := {sum(scores[value] for scores in tables) for value in left}) > 1:
            return None
        total += max(amounts, default=1)
    return total if all(count.allowed is None for count in counts) else None


def by_matching(model: Model, cited: Sequence[Constraint], premises: Facts, conclusions: Facts) -> bool:
    """Whether numbers that all differ cannot each have a value of their own, unless the conclusions hold.

    With no conclusions, it looks for a contradiction.
    """
    denials = [{var: premises.get(var, -1) & ~mask} for var, mask in conclusions.items()] or [{}]
    wholes = [piece for piece in cited if isinstance(piece, Unlike)]

    def masks(whole: Unlike, facts: Facts) -> list[int]:
        return [facts.get(var, -1) & model.variables[var].domain for var in whole.vars]

    return all(any(not _matched(masks(whole, premises | denial)) for whole in wholes) for denial in denials)


def _matched(masks: Sequence[int]) -> bool:
    holders: dict[int, int] = {}

    def seated(place: int, tried: set[int]) -> bool:
        for value in (value for value in members(masks[place]) if value not in tried):
            tried.add(value)
            if value not in holders or seated(holders[value], tried):
                holders[value] = place
                return True
        return False

    return all(seated(place, set()) for place in range(len(masks)))


def by_tallies(
    model: Model,
    cited: Sequence[Constraint],
    groups: Sequence[Sequence[Var]],
    premises: Facts,
    conclusions: Facts,
    context: Callable[[], z3.Context],
) -> bool:
    """Quick proofs: for long counts of one digit or over every row, and numbers that differ. False shows nothing."""
    from explainer.proof.linear import by_counting

    sizes: dict[int, int] = {}
    for count in (piece for piece in cited if isinstance(piece, Scored)):
        kind = mask_of(value for own in count.scores for value, score in enumerate(own) if score)
        sizes[kind] = sizes.get(kind, 0) + len(count.vars)
    rows = sum(piece.source.house.startswith("r") for piece in cited) == model.board.size
    digits = union(
        kind for kind, size in sizes.items() if size > model.board.size and kind > 1 and (rows or single(kind))
    )
    if digits and by_counting(model, cited, groups, premises, conclusions, context(), digits):
        return True
    return by_matching(model, cited, premises, conclusions)
