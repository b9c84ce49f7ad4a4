"""A sandwich or an X-sum is told by its length, then by where it can lie, and then as a cage."""

from dataclasses import replace

import pytest

from explainer.arguments.choice import fitted
from explainer.model.bits import mask_of
from explainer.model.layouts import Layouts
from explainer.proof.arguments import Flaw, Oracle, Setting, check
from explainer.render.sentences import Memory, said
from explainer.rules.outside.layouts import rungs
from tests.support import start, told


def argued(clue, givens, aims):
    """`givens` has cells' names; `aims` has places in row 1, from 1."""
    position = start("\n".join([clue, *(f"given {cell} {digit}" for cell, digit in givens.items())]), {})
    model, shown = position.model, {place - 1: mask_of(digits) for place, digits in aims.items()}
    found = (clue.infer(position.domains) for rung in model.kept(rungs).values() for clue in rung)
    each = (fitted(model, position.view.peers, position.domains, replace(i, conclusions=shown)) for i in found if i)
    return position, next(inference for inference in each if inference.argument)


def worded(*puzzle):
    return said(told(*argued(*puzzle))[0], Memory()).text


CAGE = "sandwich 16 row 1", {"r1c1": 1, "r1c5": 9, "r2c2": 3, "r5c4": 3, "r1c9": 4}, {6: [3, 5, 7]}
FAR = "sandwich 12 row 1", {"r1c1": 1, "r1c2": 8}, {4: [9]}


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (
            ("sandwich 8 row 1", {"r1c1": 1, "r1c2": 2, "r1c4": 9}, {3: [6]}),
            "has its crusts in r1c1 and r1c4, so **r1c3 = 6** (8 − 2).",
        ),
        (CAGE, "row 1 already has its 4. {3,5,8} and {3,6,7} are out, as all three see a 3, leaving {2,6,8}"),
        (
            ("sandwich 27 row 1", {"r1c1": 1, "r1c8": 9}, {9: [8]}),
            "The digits 2 to 8 total 35, so the cell outside the crusts is 35 − 27 = 8: **r1c9 = 8**.",
        ),
        (FAR, "the 9 must be in r1c4 or r1c5. A 9 in r1c5 would enclose at least 8 + 2 + 3 = 13. So **r1c4 = 9**."),
        (
            ("sandwich 18 row 1", {"r2c1": 1, "r3c9": 1}, {5: range(1, 9)}),
            "three or four cells between its crusts. A 9 in r1c5 would need the 1 in r1c1 or r1c9, but both see a 1.",
        ),
        (
            ("xsum 8 row 1 from left", {"r2c2": 6}, {1: [3]}),
            "X = 2 would need r1c2 to be 6, but it sees a 6. So **r1c1 = 3**.",
        ),
    ],
)
def test_the_argument_is_given(puzzle, words):
    assert words in worded(*puzzle)


@pytest.mark.parametrize(
    ("puzzle", "index", "change", "flaw"),
    [
        (CAGE, 0, {"total": 17}, "gives a total"),
        (CAGE, 0, {"limits": ()}, "leaves a combination out"),
        (FAR, 1, {"extreme": (8, 2, 4)}, "gets a bound wrong"),
    ],
)
def test_wrong_working_is_refused(puzzle, index, change, flaw):
    position, inference = argued(*puzzle)
    node, model = inference.argument, position.model
    assert isinstance(node, Layouts)
    placings = tuple(replace(each, **change) if i == index else each for i, each in enumerate(node.placings))
    setting = Setting(model, Oracle(model), position.view.peers, inference.cites, inference.premises)
    check(node, setting, inference.conclusions)
    with pytest.raises(Flaw, match=flaw):
        check(replace(node, placings=placings), setting, inference.conclusions)


@pytest.mark.parametrize(
    ("candidates", "words"),
    [
        ({0: [1, 8, 9], 1: [1, 8, 9]}, "would leave only 8 for r1c1 and r1c2 (1, 8 or 9)"),
        (dict.fromkeys((0, 1), (1, 2, 3, 4, 5, 6, 7, 9)), "would leave no place for the 8"),
    ],
)
def test_crusts_side_by_side_must_leave_the_rest_of_the_house_its_digits(candidates, words):
    position = start("sandwich 0 row 1", dict.fromkeys(range(4, 9), range(2, 8)) | candidates)
    found = position.view.filters[0].infer(position.domains)
    inference = fitted(position.model, position.view.peers, position.domains, found)
    assert words in said(told(position, inference)[0], Memory()).text


def narrowing(clue, candidates):
    position = start(clue, candidates)
    model = position.model
    found = (clue.infer(position.domains) for rung in model.kept(rungs).values() for clue in rung)
    each = (fitted(model, position.view.peers, position.domains, inference) for inference in found if inference)
    return said(told(position, next(i for i in each if isinstance(i.argument, Layouts)))[0], Memory()).lines


def test_a_digit_with_no_other_place_is_put_in_the_cells():
    text = narrowing("xsum 12 row 1 from left", {0: [3]} | dict.fromkeys(range(3, 9), (1, 2, 5, 6, 7, 8, 9)))
    assert "the 4 must be in those cells" in text


def test_cells_beyond_the_sum_say_how_many_digits_they_can_spare():
    text = narrowing("xsum 14 row 1 from left", {0: [4]} | dict.fromkeys(range(5, 9), (1, 2, 3, 5, 6, 8)))
    assert "r1c6789 need four of {1,2,3,5,6,8} and can spare only two" in text


def test_three_cases_are_a_list():
    text = narrowing("xsum 15 row 1 from left", {0: [3, 4, 5], 8: [1]})
    assert text.count("\n- X = ") == 3 and not text.rpartition("\n")[2].startswith("- ")
