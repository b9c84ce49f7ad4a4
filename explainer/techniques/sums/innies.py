"""Innies and outies: adds and subtracts the sums of houses and clues until few cells are left."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from explainer.model.argument import Addend, Addition
from explainer.model.bits import mask_of, single
from explainer.model.constraints import Constraint, Source, Sum
from explainer.model.inference import Filter, Inference, inferred
from explainer.model.law import Law, Masks
from explainer.propagate.filters.sums import SumFilter
from explainer.propagate.position import Position
from explainer.propagate.view import View
from explainer.techniques.equality.equal_cells import Equals, equalities
from explainer.techniques.sums.ledger import Combined, Ledger, Terms, add

NARROWING, SMALL, LARGER = 48, 60, 90
_LISTED = 3  # terms
_DERIVED = Source((), "", law=Law("Derived sum"))


@dataclass
class _Found:
    """The sums of one position. They stay true as it narrows, so they are sought again only when a digit is placed."""

    view: View
    state: tuple[int, int] = (-1, -1)
    made: dict[object, Inference] = field(default_factory=dict)  # by their terms, so that their filters are built once
    cheapest: list[Inference] = field(default_factory=list)  # the same, by their costs
    readers: dict[object, Filter] = field(default_factory=dict)
    idle: dict[object, Masks] = field(default_factory=dict)  # the candidates with which each last ruled nothing out


def narrowing_sums(position: Position) -> Iterator[Inference]:
    """Sums that rule something out at once."""
    kept, view = position.view.kept(_Found), position.view
    for inference in _sums(position):
        total = inference.derives
        assert isinstance(total, Sum)
        if (masks := tuple(map(position.domains.__getitem__, total.vars))) == kept.idle.get(
            key := (total.vars, total.weights, total.low)
        ):
            continue
        position.model.deadline.check()
        if _may_narrow(total, masks):
            if key not in kept.readers:  # to list the fillings of every sum that is found would take long
                kept.readers[key] = SumFilter(total, view.peers, 0) if total.vars[_LISTED:] else view.filter_of(total)
            if kept.readers[key].infer(position.domains):
                yield inference
                continue
        kept.idle[key] = masks


def small_sums(most: int, cost: int, position: Position) -> Iterator[Inference]:
    """Sums of a few cells, noted for other techniques to use. Swapping a cell for its equal makes no new one."""
    links = equalities(position)
    first = {cell: min(Equals(position, cell, links).paths) for cell in links}
    stated = (c for c in (*position.view.constraints, *position.derived) if isinstance(c, Sum))
    known = {frozenset[tuple[int, int]](), *(_merged(position, total, first) for total in stated if first)}
    for found in _sums(position):
        if isinstance(total := found.derives, Sum) and len(total.vars) <= most:
            if (key := _merged(position, total, first)) not in known:
                known.add(key)
                yield replace(found, cost=max(cost, found.cost))


def _merged(position: Position, total: Sum, first: dict[int, int]) -> frozenset[tuple[int, int]]:
    """Its open terms, with each cell written as the first of those that equal it."""
    terms: Terms = {}
    for var, weight in zip(total.vars, total.weights):
        if not single(position.domains[var]):
            add(terms, {first.get(var, var): weight}, 1)
    sign = 1 if terms and terms[min(terms)] > 0 else -1
    return frozenset((var, sign * weight) for var, weight in terms.items())


def ledger_of(position: Position) -> Ledger:
    return Ledger(position, _equalities(position))


def _equalities(position: Position) -> list[Sum]:
    """Derived sums that no combination of others would give, such as that two cells are equal.

    One that touches no clue's sum cancels nothing but houses, and is left out.
    """
    results = [c for c in position.derived if isinstance(c, Sum) and c.source.cost]
    return [c for c in results if c.low or position.view.kept(_summed) & mask_of(c.vars)]


def _summed(view: View) -> int:
    return mask_of(var for c in view.constraints if isinstance(c, Sum) for var in c.vars)


def _stated(view: View) -> frozenset[Constraint]:
    return frozenset(view.constraints)


def _sums(position: Position) -> list[Inference]:
    kept, known, stated = position.view.kept(_Found), set(position.derived), position.view.kept(_stated)

    def holds(inference: Inference) -> bool:
        """A position that was only tried out may have had more to go on."""
        return position.knows(inference.premises) and all(c in stated or c in known for c in inference.cites)

    settled = mask_of([var for var, mask in enumerate(position.domains) if mask.bit_count() == 1])
    if position.quick and not kept.state[0] & ~settled:  # a trial makes do with those of an earlier position
        return [inference for inference in kept.cheapest if inference.derives not in known and holds(inference)]
    if kept.state != (state := (settled, len(_equalities(position)))):
        ledger = ledger_of(position)
        kept.state = state
        found = {(*sorted(each.terms.items()), each.total): each for each in ledger.combinations()}
        sound = {key: inference for key, inference in kept.made.items() if holds(inference)}
        kept.made = {key: sound.get(key) or derivation(position, each) for key, each in found.items()}
        kept.cheapest = sorted(kept.made.values(), key=lambda inference: inference.cost)
    return [inference for inference in kept.cheapest if inference.derives not in known]


def _may_narrow(total: Sum, masks: Masks) -> bool:
    """A long sum rules nothing out unless it is near its least or greatest total."""
    assert total.low is not None
    if len(total.vars) <= 5:
        return True
    low = high = 0
    for mask, weight in zip(masks, total.weights):
        least, most = weight * ((mask & -mask).bit_length() - 1), weight * (mask.bit_length() - 1)
        low, high = (low + least, high + most) if least < most else (low + most, high + least)
    return min(total.low - low, high - total.low) <= 8 + 2.2 * len(total.vars)


def derivation(position: Position, found: Combined, tight: bool = False) -> Inference:
    variables = tuple(sorted(found.terms))
    derived = Sum(_DERIVED, variables, tuple(found.terms[var] for var in variables), found.total, found.total)
    addends = tuple(Addend(entry.constraint, times) for entry, times in found.entries)
    premises = {var: position.domains[var] for var in found.settled}
    return inferred(Addition(addends, derived, tight), {}, premises, (each.total for each in addends), derived)
