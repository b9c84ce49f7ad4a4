"""Fish in which clues stand in for houses: a quad or a cage that must hold a digit uses it up as a row does."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from explainer.arguments.choice import cheapest
from explainer.arguments.needs import pointing
from explainer.arguments.subject import Subject
from explainer.model.argument import Fish, Need, Pointing, is_direct
from explainer.model.bits import mask_of, members, union
from explainer.model.constraints import Distinct, Facts
from explainer.model.inference import Filter, Inference, inferred
from explainer.model.memo import Memo
from explainer.propagate.position import Position
from explainer.propagate.view import Unit, View
from explainer.techniques.classic.sets import tight
from explainer.techniques.classic.singles import confined, wanted_digits
from explainer.techniques.holding import indispensable, open_clues

CLUE_FISH = 59
_MOST_PLACES = 6
_REMEMBERED = 512


class Base(NamedTuple):
    """The digit is in one of these places, because of a house or a clue."""

    places: int
    by: Unit | Filter


Shape = tuple[tuple[Base, ...], tuple[Distinct, ...]]


def clue_fish(position: Position) -> Iterator[Inference]:
    """N needs for a digit, with no place in common, that lie within N houses use up those houses' copies of it."""
    needs = _clue_needs(position)
    for unit, digit, places in wanted_digits(position) if needs else ():
        if digit in needs and places.bit_count() <= _MOST_PLACES:
            needs[digit].append(Base(places, unit))
    for digit, own in needs.items():
        position.model.deadline.check()
        for bases, covers in position.view.kept(_shapes)[tuple(own)]:
            if found := _fish(position, digit, bases, covers):
                yield found


def _shapes(view: View) -> Memo[tuple[Base, ...], list[Shape]]:
    """For a digit's needs, those of clues first: each few that lie within as many houses, with those houses."""
    kinds = [[house for key, house in view.model.houses.items() if key[0] == kind] for kind in "rcb"]
    spans = [Memo(partial(_span, [mask_of(house.vars) for house in houses])) for houses in kinds]

    def find(needs: tuple[Base, ...]) -> list[Shape]:
        return [
            (bases, tuple(houses[i] for i in members(span)))
            for size in (2, 3)
            for houses, spanned in zip(kinds, spans)
            for bases, span in tight([(need, spanned[need.places]) for need in needs], size)
            if not isinstance(bases[0].by, Unit) and _are_apart([base.places for base in bases])
        ]

    return Memo(find, _REMEMBERED)


def _span(houses: list[int], places: int) -> int:
    return mask_of([index for index, house in enumerate(houses) if house & places])


def _are_apart(places: list[int]) -> bool:
    return sum(places) == union(places)


def _clue_needs(position: Position) -> dict[int, list[Base]]:
    needs: dict[int, dict[int, Base]] = {}
    for clue, cells in open_clues(position):
        for digit in indispensable(position, clue) if clue.source.lines else ():
            if 1 < (places := cells & position.spots[digit]).bit_count() <= _MOST_PLACES:
                needs.setdefault(digit, {}).setdefault(places, Base(places, clue))
    return {digit: list(found.values()) for digit, found in needs.items()}


def _fish(position: Position, digit: int, bases: tuple[Base, ...], covers: tuple[Distinct, ...]) -> Inference | None:
    body = union(base.places for base in bases)
    if not (targets := mask_of(cell for house in covers for cell in house.vars) & position.spots[digit] & ~body):
        return None
    premises: Facts = {}
    needs = []
    for base in bases:
        if not (found := _need(position, digit, base)):
            return None
        needs.append(found[0])
        premises |= {var: mask & premises.get(var, -1) for var, mask in found[1].items()}
    conclusions = dict.fromkeys(members(targets), position.board.anything & ~(1 << digit))
    fish, cites = Fish(tuple(needs), covers), (piece for need in needs for piece in need.by.pieces)
    return inferred(fish, conclusions, premises, cites) if is_direct(fish) else None


def _need(position: Position, digit: int, base: Base) -> tuple[Need, Facts] | None:
    """Why it needs the digit there, with the premises for that."""
    if isinstance(base.by, Unit):
        return base.by.needs(digit, base.places), confined(position, base.by, digit, base.places)
    subject, masks = (
        Subject(position.model, position.view.peers, base.by),
        {v: position.domains[v] for v in base.by.vars},
    )
    found = cheapest(subject, masks, pointing(subject, masks, 1 << digit, members(base.places), ()))
    return (found[0].need, found[1]) if found and isinstance(found[0], Pointing) else None
