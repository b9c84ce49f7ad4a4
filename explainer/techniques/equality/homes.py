"""A cell's digit is somewhere in every house. Digits that have only as many places there fill those places.

One digit with one place makes two cells equal. Two or three make two sets that hold the same digits.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import Constraint, Facts, SameDigits, Source, Sum
from explainer.model.inference import Inference, inferred
from explainer.model.law import Law
from explainer.propagate.position import Position
from explainer.techniques.equality.equal_cells import equalities
from explainer.techniques.equality.survey import Survey

WHERE, MATCHING = 78, 80
_EQUAL = Source((), "", "equal cells", Law("Equal cells"), cost=18)
_EQUAL_SETS = Source((), "", law=Law("Derived sum"), cost=28)


def where_it_goes(position: Position) -> Iterator[Inference]:
    survey, joined = Survey(position), 0
    for cell in position.open:
        if (own := mask_of(survey.classes[cell].paths)) & joined:
            continue
        room = survey.places(cell)
        for unit in position.view.units:
            if not unit.mask & own and single(place := unit.mask & room) and not place & position.placed:
                found, premises, cites = survey.homes(unit, [cell], place)
                yield inferred(found, {}, premises, cites, Sum(_EQUAL, (cell, lowest(place)), (1, -1), 0, 0))
                joined |= own | place
                break


def homeless(position: Position) -> Iterator[Inference]:
    """A contradiction: some cell's digit has no place in a house."""
    survey = Survey(position)
    for cell in position.open:
        room = survey.places(cell) | mask_of(survey.classes[cell].paths)
        for unit in (unit for unit in position.view.units if not unit.mask & room):
            found, premises, cites = survey.homes(unit, [cell], 0)
            yield inferred(found, {}, premises, cites)


def two_homes(position: Position) -> Iterator[tuple[int, tuple[int, ...], Facts, list[Constraint]]]:
    """Cells with a twin whose digit has just two places in a house by sight and candidates, and what shows that."""
    survey = Survey(position) if equalities(position) else None
    for cell in (cell for cell in survey.links if cell == min(survey.classes[cell].cells)) if survey else ():
        assert survey
        twins = survey.classes[cell]
        room = ~twins.seen & survey.sharing(cell)
        for unit in position.view.units:
            places = unit.mask & room
            if places.bit_count() == 2 and not places & position.placed and not unit.mask & mask_of(twins.cells):
                yield cell, members(places), *survey.homes(unit, [cell], places)[1:]


def matching_candidates(position: Position) -> Iterator[Inference]:
    """The two sets share their candidates."""
    domains, anything, survey = position.domains, position.board.anything, Survey(position)
    for unit, cells, room in survey.matches():
        for here, there in permutations((cells, members(room))):
            held = union(domains[cell] for cell in here)
            if conclusions := {cell: held for cell in there if domains[cell] & ~held}:
                found, premises, cites = survey.homes(unit, cells, room)
                more = {cell: held & premises.get(cell, anything) for cell in here}
                yield inferred(found, conclusions, premises | more, cites)


def matching_sets(position: Position) -> Iterator[Inference]:
    """The two sets are noted, where a clue lies on one of them or there are equal cells to go on with."""
    survey = Survey(position)
    known = {mask_of(derived.vars) for derived in position.derived if isinstance(derived, SameDigits)}
    for unit, cells, room in survey.matches():
        own = mask_of(cells)
        clued = any(not own & ~clue.mask or not room & ~clue.mask for clue in position.view.filters)
        if own | room not in known and (clued or survey.links) and not survey.is_paired(cells, room):
            known.add(own | room)
            found, premises, cites = survey.homes(unit, cells, room)
            same = SameDigits(_EQUAL_SETS, (*members(room), *cells), (1,) * len(cells) + (-1,) * len(cells), 0, 0)
            yield replace(inferred(found, {}, premises, cites, same), cost=found.cost + 4)
