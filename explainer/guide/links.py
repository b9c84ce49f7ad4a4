"""Inside a supposition the reader has no pencil marks, so a single or a dead end says what there was before."""

from dataclasses import replace

from explainer.model.bits import lowest, members, single
from explainer.model.constraints import Distinct
from explainer.model.phrases import capital, either, listed
from explainer.model.telling import Said, Telling
from explainer.position.position import Position

_MOST_LISTED = 7


def recalled(t: Telling, said: Said, outside: Position, inside: Position) -> Said:
    """A link's words. `outside` is the position before the supposition, and `inside` that before the link."""
    inference, text = t.inference, ""
    if t.model.board.scells or inference.filter or inference.cases:
        return said
    if inference.single == "naked":
        text = _last_candidate(t, outside)
    elif inference.single == "hidden" or said.technique == "No place for a digit":
        text = _last_place(t, outside)
    elif said.technique == "No digit left":
        text = _emptied(t, outside, inside)
    return replace(said, text=text) if text else said


def _last_candidate(t: Telling, outside: Position) -> str:
    ((cell, mask),) = t.conclusions.items()
    was = outside.domains[cell]
    if not 1 < was.bit_count() <= _MOST_LISTED:
        return ""
    return f"{t.name(cell)} was {either(members(was))}, so now {t.placing(cell, lowest(mask))}."


def _last_place(t: Telling, outside: Position) -> str:
    house = t.inference.cites[0]
    digit = lowest(t.model.board.anything & ~next(iter(t.premises.values()), 0))
    places = [cell for cell in house.vars if outside.domains[cell] >> digit & 1]
    if not isinstance(house, Distinct) or not 1 < len(places) < _MOST_LISTED:
        return ""
    was = f"the {digit} in {house.source.name} was in {t.cells(places, 'or')}"
    if t.impossible:
        return capital(f"{was}, and now has no place.")
    return capital(f"{was}, so now {t.placing(next(iter(t.conclusions)), digit)}.")


def _emptied(t: Telling, outside: Position, inside: Position) -> str:
    (cell,) = t.premises
    was = outside.domains[cell]
    last = inside.trail[-1] if inside.trail else None
    if last and single(digit := last.domains[cell] & last.inference.conclusions.get(cell, 0)):
        for other, mask in last.inference.conclusions.items():
            if t.sees(cell, other) and last.domains[other] & mask == digit:
                shared = t.shared((cell, other))
                apart = f"share {shared}" if shared else "see each other"
                return f"But {t.cells((cell, other))} {apart}, so they cannot both be {lowest(digit)}."
    if was.bit_count() > _MOST_LISTED:
        return ""
    holders: dict[int, int] = {}
    for other in members(inside.view.peers[cell] & inside.placed & ~outside.placed):
        if inside.domains[other] & was:
            holders.setdefault(lowest(inside.domains[other]), other)
    losses = [f"it sees {listed(t.placing(holders[d], d) for d in sorted(holders))}"] if holders else []
    if rest := [digit for digit in members(was) if digit not in holders]:
        losses.append(f"{listed(rest)} {'are' if rest[1:] else 'is'} ruled out above")
    if not holders:
        losses = [f"{('that is', 'both are', 'all are')[min(len(rest), 3) - 1]} ruled out above"]
    return f"{t.name(cell)} has no digit left: it was {either(members(was))}, but {', and '.join(losses)}."
