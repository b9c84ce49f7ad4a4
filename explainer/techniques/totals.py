"""Innies and outies: adds and subtracts the sums of houses and clues until few cells are left."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from explainer.model.bits import highest, lowest, single
from explainer.model.constraints import Constraint, Source, Sum, Var
from explainer.model.inference import Inference
from explainer.model.phrases import capital, listed
from explainer.model.telling import Said, Telling
from explainer.position.arithmetic import explain_sum, written
from explainer.position.position import Position
from explainer.techniques.ledger import Combined, Entry, Ledger
from explainer.techniques.sets import house_names

NARROWING, SMALL, LARGER = 48, 60, 90
_NAMED = 4


@dataclass
class _Found:
    """The sums of one position. They stay true as it narrows, so they are sought again only when a digit is placed."""

    state: tuple[int, int] = (-1, -1)
    made: dict[object, Inference] = field(default_factory=dict)  # by their terms, so that their filters are built once


def narrowing_sums(position: Position) -> Iterator[Inference]:
    """Sums that rule something out at once."""
    for inference in _sums(position):
        assert inference.derives
        position.model.deadline.check()
        total = inference.derives
        if _may_narrow(position, total) and position.view.filter_of(total).infer(position.domains):
            yield inference


def small_sums(most: int, cost: int, position: Position) -> Iterator[Inference]:
    """Sums of a few cells, noted for other techniques to use."""
    for found in _sums(position):
        if found.derives and len(found.derives.vars) <= most:
            yield Inference(found.say, max(cost, found.cost), {}, found.premises, found.cites, derives=found.derives)


def ledger_of(position: Position) -> Ledger:
    return Ledger(position, _equalities(position))


def _equalities(position: Position) -> list[Sum]:
    """Derived sums that no combination of others would give, such as that two cells are equal."""
    return [c for c in position.derived if isinstance(c, Sum) and c.source.cost]


def _sums(position: Position) -> list[Inference]:
    kept = position.view.kept(_nothing_found)
    settled = sum(1 << var for var, mask in enumerate(position.domains) if single(mask))
    if kept.state != (state := (settled, len(_equalities(position)))):
        ledger = ledger_of(position)
        kept.state = state
        found = {(*sorted(each.terms.items()), each.total): each for each in ledger.combinations()}
        kept.made = {key: kept.made.get(key) or derivation(position, each) for key, each in found.items()}
    return [
        inference
        for inference in sorted(kept.made.values(), key=lambda i: i.cost)
        if inference.derives not in position.derived
    ]


def _nothing_found(_: object) -> _Found:
    return _Found()


def _may_narrow(position: Position, total: Constraint) -> bool:
    """A long sum rules nothing out unless it is near its least or greatest total."""
    assert isinstance(total, Sum) and total.low is not None
    if len(total.vars) <= 5:
        return True
    low = high = 0
    for var, weight in zip(total.vars, total.weights):
        ends = weight * lowest(position.domains[var]), weight * highest(position.domains[var])
        low, high = low + min(ends), high + max(ends)
    return min(total.low - low, high - total.low) <= 8 + 2.2 * len(total.vars)


def derivation(position: Position, found: Combined) -> Inference:
    variables = tuple(sorted(found.terms))
    weights = tuple(found.terms[var] for var in variables)
    bare = Sum(Source((), ""), variables, weights, found.total, found.total)
    name = f"the sum {written(position.model, bare)}"
    derived = Sum(Source((), name, say=_say_use), variables, weights, found.total, found.total)
    cost = NARROWING + len(found.entries) + max(0, len(variables) - 2)
    premises = {var: position.domains[var] for var in found.settled}
    cites = tuple(entry.constraint for entry, _ in found.entries)
    return Inference(partial(_say_sum, found), min(cost, 85), {}, premises, cites, derives=derived)


def _say_use(t: Telling) -> Said:
    (total,) = t.inference.cites
    assert isinstance(total, Sum)
    if len(total.vars) == 1 and not t.impossible:
        return Said("Innies and outies", f"So {t.result()}.")
    kind, text = explain_sum(t, total, written(t.model, total))
    return Said("Bounds on a sum" if kind in ("bounds", "least", "greatest") else "Ways to make a sum", text)


def _say_sum(found: Combined, t: Telling) -> Said:
    assert isinstance(t.inference.derives, Sum)
    sign = 1 if found.entries[0][1] > 0 else -1
    entries = [(entry, times * sign) for entry, times in found.entries]
    houses = [(entry, times) for entry, times in entries if entry.house]
    fixed = [(entry, times) for entry, times in entries if not entry.house and entry.plain]
    balances = [entry for entry, _ in entries if not entry.house and not entry.plain]
    sentences: list[str] = []
    for side in (1, -1):
        for group in (houses, fixed):
            if chosen := [(entry, times * side) for entry, times in group if times * side > 0]:
                amount = sum(entry.total * times for entry, times in chosen)
                names = _names(chosen)
                if not sentences:
                    sentences.append(f"{names} make{'s' * (len(chosen) == 1)} {amount}")
                else:
                    stated = len(chosen) == 1 and f" {amount} " in names
                    sentences.append(f"{'add' if side > 0 else 'take away'} {names}" + f" ({amount})" * (not stated))
    if balances:
        swaps = listed(written(t.model, entry.constraint) for entry in balances if isinstance(entry.constraint, Sum))
        named = _names([(entry, 1) for entry in balances])
        if all(entry.constraint.source.tag == "equal cells" for entry in balances):
            sentences.append(f"use {swaps}")
        else:
            sentences.append(f"by {named}, {swaps}" if len(swaps) < 60 else f"put in the equal sums of {named}")
    if found.settled:
        sentences.append(f"put in {_settled(t, found.settled)}")
    kinds = {times > 0 for _, times in houses}
    if len(kinds) == 2 and len(houses) > 3:
        name = "Set equivalence sum"
    else:
        name = "Innies and outies" if houses else "Combined sums"
    left = written(t.model, derived := t.inference.derives)
    if derived.weights == (1,):
        left = f"{derived.low} for {t.name(derived.vars[0])}"
    return Said(name, " ".join(capital(f"{sentence}.") for sentence in sentences) + f" That leaves {left}.")


def _names(entries: list[tuple[Entry, int]]) -> str:
    names = [
        entry.constraint.source.name + ("" if n == 1 else " twice" if n == 2 else f" {n} times") for entry, n in entries
    ]
    kinds: dict[str, list[str]] = {}
    for name in names:
        kind, at, place = name.rpartition(" at ")
        if at:
            kinds.setdefault(kind, []).append(place)
        else:
            kinds.setdefault(name, [])
    if len(kinds) > _NAMED and all(kind.endswith("cage") and places for kind, places in kinds.items()):
        return f"the cages at {listed(place for places in kinds.values() for place in places)}"
    return house_names([f"{kind}{'s' * (len(at) > 1)} at {listed(at)}" if at else kind for kind, at in kinds.items()])


def _settled(t: Telling, variables: tuple[Var, ...]) -> str:
    if len(variables) > 3 and all(map(t.model.is_cell, variables)):
        return f"the digits already placed in {t.cells(variables)}"
    return listed(f"{t.name(var)} = {lowest(t.premises[var])}" for var in variables)
