"""A list that has been given is used again, one bound stands for several trials, and no dead digit is offered."""

import pytest

from explainer.model.argument import Among, Branch, Cited, Crowd, Fillings, Trials, cited
from explainer.model.bits import mask_of
from explainer.render.sentences.fillings import by_the_readings, listing
from explainer.render.sentences.memory import Memory
from explainer.render.sentences.words import Words, tell
from explainer.rules.dots.marks import Dot
from explainer.rules.dots.runs import runs
from explainer.techniques.equality.shared import shared_combinations
from tests.render.test_lines import counts
from tests.render.test_lists import masks, ways
from tests.render.test_working import reading
from tests.support import start, words_of
from tests.techniques.test_classes import finds


def run_of(position):
    dots = [each for each in position.model.constraints if isinstance(each, Dot)]
    run = next(runs(position.model, dots))
    return Cited(run.source, run.pieces)


def test_a_digit_is_found_in_the_readings_that_were_just_given():
    position, memory = start("black r1c1 r1c2\nblack r1c2 r1c3", {2: [1, 2]}), Memory()
    node = Fillings(run_of(position), ways([(0,), (1,), (2,)], [[4], [2], [1]], [[8], [4], [2]]))
    w = Words(position, masks({2: [1, 2]}), {}, memory)
    assert "must read 4-2-1 or 8-4-2" in listing(w, node)
    memory.listed = node
    assert by_the_readings(w, 1 << 2, (1, 2)) == "both readings have a 2 in r1c2 or r1c3"
    assert not by_the_readings(w, 1 << 4, (1, 2))


def test_a_missing_mark_thins_the_readings_of_a_run():
    puzzle = "all xv given\nwhite r1c1 r1c2\nwhite r1c2 r1c3\ncandidates r1c2 124\ngiven r5c3 5"
    words = "must read 1-2-3, 3-2-1 or 5-4-3 along the white dots. But {2,3} in r1c1 and r1c2 would need a V, which"
    assert any(f"{words} leaves 1-2-3 or 5-4-3." in words_of(part) for part in finds(shared_combinations, puzzle))


def test_a_run_of_different_marks_names_them():
    assert run_of(start("white r1c1 r1c2\nv r1c2 r2c2")).source.law.via == "along the white dot and the V"


def test_a_partner_is_not_offered_a_digit_that_it_sees():
    text = reading("whisper r1c1 r2c2\ngiven r2c9 8", {0: [3, 4, 6], 10: [1, 3, 6, 9]}, {10: [1, 8, 9]})
    assert text.endswith("its whisper neighbour r2c2, which sees an 8, is 1 or 9.")


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        ("thermo r7c2 r8c1 r9c2\ncandidates r1c2 r4c2 789", "a 7 in r7c2 would force a 9 into r9c2, and the two"),
        (
            "all xv given\ncandidates r1c4 r2c4 r3c4 r8c4 r9c4 124579\ncandidates r6c4 12345789",
            "a 2 in r5c4 would rule 3 and 8 out of r6c4",
        ),
    ],
)
def test_a_trial_says_what_it_does_to_the_other_cell(puzzle, words):
    assert any(words in text for text in counts(puzzle))


@pytest.mark.parametrize(
    ("had", "tried", "words"),
    [
        (range(1, 10), [2, 3], "share box 1 and so are three different digits. So r2c2 is at least 4."),
        (range(3, 10), [2, 3, 4, 5], "smallest possible digits are 3, 4 and 5. So r2c2 is at least 6."),
    ],
)
def test_one_bound_serves_for_a_cell_above_several(had, tried, words):
    cells, premises = (1, 9, 11), dict.fromkeys((1, 9, 11), had)
    position = start("greater r2c2 r1c2\ngreater r2c2 r2c1\ngreater r2c2 r2c3", premises | {10: range(2, 10)})
    spokes = tuple(cited(each) for each in position.model.constraints if each.source.tag == "inequality")
    crowd = Crowd(10, spokes, Among(cells, mask_of(had[:2])))
    node = Trials(spokes[0], (Branch(Among((10,), mask_of(tried)), crowd),))
    assert words in tell(node, Words(position, masks(premises), {10: position.model.board.anything & ~mask_of(tried)}))
