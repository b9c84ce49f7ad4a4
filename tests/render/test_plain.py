"""A sentence names only what is live, names it once, and states the set that it goes on to use."""

import pytest

from explainer.model.argument import Among, Fillings, NakedSet, cited
from explainer.model.bits import mask_of
from explainer.model.inference import Inference, inferred
from explainer.render.sentences import Memory, _by_clue, clearing, said
from explainer.render.sentences.words import Words
from explainer.techniques.equality.equal_cells import pointing_at_twins
from tests.support import guide_of, start, text_of, told

NO_4 = [1, 2, 3, 5, 6, 7, 8, 9]


def headings(puzzle):
    return [step.heading for step in guide_of(puzzle, full=True).steps]


def test_a_place_that_the_reader_has_lost_is_not_listed():
    position = start("clone r6c4 = r5c3", dict.fromkeys([30, 31, 32, 41, 49, 50], NO_4))
    found = next(each for each in pointing_at_twins(position) if 37 in each.conclusions)
    position.apply(Inference(None, 0, {40: mask_of(NO_4)}))
    (part,) = told(position, found)
    assert said(part, Memory()).text.startswith("The 4 in box 5 must be in r56c4.")
    assert not part.inference.premises[40] >> 4 & 1


def test_a_combination_with_a_digit_in_sight_is_not_listed():
    text = text_of("thermo r2c3 r1c3\ncandidates r5c3 7 8\ngiven r9c3 9")
    assert "a 7 in r2c3 would make r1c3 an 8 and leave nothing for r5c3. So" in text


def test_a_heading_says_what_is_combined_on_one_clue():
    found = headings("zipper r1c1 r1c2 r2c2 r3c2 r3c3\ncandidates r2c2 2 3 4 5 6 7 8 9")
    assert "Combining the sums on the zipper from r1c1" in found


def test_a_heading_names_a_line_at_two_cells_by_its_noun():
    found = headings("whisper r1c3 r1c4\nthermo r2c3 r1c3\ncandidates r1c4 2 3 4 5 6 7 8 9")
    assert "The whisper at r1c3 and r1c4" in found


def test_a_bound_made_again_says_which_cells_go_together():
    text = text_of("arrow r1c1 -> r2c2 r3c3 r4c4\narrow r9c1 -> r8c2 r7c3 r6c4")
    assert "the arrow from r9c1, where r7c3 and r8c2 share box 7: r7c3 and r8c2 are at most 7" in text


def test_a_clue_is_named_once_for_all_the_lists_that_repeat_on_it():
    position = start("zipper r1c1 r1c2 r1c3 r1c4 r1c5", {2: [8]})
    ways = [mask_of(pair) for pair in ((1, 7), (2, 6), (3, 5))]
    lists = [
        Fillings(cited(position.model.constraints[-1]), tuple((Among(cells, way),) for way in ways))
        for cells in ((0, 4), (1, 3))
    ]
    assert _by_clue(lists, Words(position), None) == "r1c1 and r1c5, and for r1c2 and r1c4, on the zipper from r1c1"
    assert _by_clue(lists[1:], Words(position), lists[0]) == "r1c2 and r1c4"


@pytest.mark.parametrize(
    ("puzzle", "before", "words"),
    [
        ("given r1c9 7", [7, 8, 9], "r1c1 and r1c2 see a 7, so they are {8,9}, which clears"),
        ("", [7, 8, 9], "r1c1 and r1c2 are then {8,9}, which clears"),
        ("", [8, 9], "That clears"),
    ],
)
def test_a_set_is_stated_before_it_clears_a_house(puzzle, before, words):
    position = start(puzzle, {0: [8, 9], 1: [8, 9]})
    pair = mask_of([8, 9])
    found = inferred(NakedSet((0, 1), pair), {2: position.board.anything & ~pair}, {0: pair, 1: pair}, [])
    memory = Memory(shown=dict.fromkeys((0, 1), mask_of(before)))
    assert clearing(told(position, found), memory).startswith(words)


def test_cells_that_see_a_quads_digit_point_to_no_earlier_step():
    position = start("quad r5c5 4\ngiven r5c9 4\ngiven r9c5 4")
    (part,) = told(position, position.view.filters[0].infer(position.domains))
    memory = Memory(step=3, sources={40: [1], 41: [1]})
    assert "the other open cells see the 4s in r5c9 and r9c5" in said(part, memory).text
    assert not memory.sources
