"""Where a digit goes, and what equal sets share."""

from itertools import pairwise

from explainer.model.constraints import SameDigits
from explainer.model.equalities import Homes, Shared
from explainer.search.direct import DirectSearch
from explainer.techniques.equality.equal_cells import twin_pointing
from explainer.techniques.equality.homes import matching_sets, where_it_goes
from explainer.techniques.equality.shared import shared_combinations
from tests.support import left, start, told, words_of

LADDERED = "palindrome r3c1 r2c2 r3c3 r2c4 r3c5 r2c6\n"


def equal_to(position, cell):
    return next(found for found in where_it_goes(position) if found.derives.vars[0] == cell)


def test_a_part_cannot_equal_its_total():
    """In box 2, r1c3's digit is not in row 1, nor in the five cells that add up to it."""
    position = start("arrow r1c3 -> r2c4 r2c5 r2c6\narrow r1c3 -> r3c4 r3c5\n")
    found = equal_to(position, 2)
    assert found.derives.vars == (2, 23) and len(found.argument.less) == 5
    assert "less than r1c3" in words_of(told(position, found)[0])


def test_a_whole_class_of_equal_cells_pools_its_sight():
    """The first four of these seven leave more than one place in every house."""
    twins = ["r1c1", "r2c4", "r3c7", "r5c5", "r4c2", "r8c6", "r9c9"]
    position = start("".join(f"clone {a} = {b}\n" for a, b in pairwise(twins)))
    (part,) = told(position, equal_to(position, 0))
    assert isinstance(part.inference.argument, Homes) and part.inference.derives.vars in ((0, 56), (0, 52))


def test_a_cell_is_barred_by_what_its_equal_sees():
    position = start(LADDERED)
    sets = [set(map(frozenset, found.derives.sides)) for found in matching_sets(position)]
    assert {frozenset({0, 1, 2}), frozenset({13, 21, 23})} in sets
    assert any(
        "r3c789 see r2c789, r2c2's palindrome twin r3c5" in words_of(told(start(LADDERED), each)[0])
        for each in matching_sets(position)
    )


def test_equal_sets_share_their_combinations():
    position = start(LADDERED + "renban r1c4 r1c5 r1c6\narrow r1c2 -> r2c3 r3c2 r2c1\n")
    DirectSearch(position).run()
    assert any(isinstance(result, SameDigits) for result in position.derived)
    assert all(position.domains[cell] == 0b11110 for cell in (3, 4, 5))


def test_two_clues_on_the_same_cells_share_their_combinations():
    position = start("renban r1c1 r1c2 r1c3\ncage 18 r1c1 r1c2 r1c3\n")
    found = next(shared_combinations(position))
    (part,) = told(position, found)
    assert isinstance(part.inference.argument, Shared) and left(part, "r1c1") == "567"


def test_each_equal_cell_is_named_with_what_it_sees():
    position = start("clone r1c1 = r2c4\n", {cell: range(1, 9) for cell in (24, 25, 26)})
    text = words_of(told(position, next(f for f in twin_pointing(position) if 0 in f.conclusions))[0])
    assert "r1c1 sees r1c789, and r2c4 sees r2c789. So r1c1 is not 9." in text
