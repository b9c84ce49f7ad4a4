"""A sentence names only the cells, clues and edges that do the work."""

import pytest

from explainer.model.argument import Chain, Link, NakedSet, Spot
from explainer.model.bits import mask_of
from explainer.model.errors import Unsound
from explainer.render.sentences.memory import Memory
from explainer.render.sentences.words import Words, tell
from tests.support import start, text_of

BENT = "cage r1c2 r1c3 r1c4 r2c1 r2c2"  # keeps r2c1 and r1c4 apart, in no house


def test_a_set_in_two_houses_clears_each_of_its_own_digits():
    position = start(BENT, {1: [1, 2, 3], 3: [1, 2], 9: [2, 3]})
    shown = {8: ~mask_of([1]), 18: ~mask_of([3])}
    premises = {cell: position.domains[cell] for cell in (1, 3, 9)}
    text = tell(NakedSet((1, 3, 9), mask_of([1, 2, 3])), Words(position, premises, shown, Memory()))
    assert "Its 1 must be in r1c24, so r1c9 is not 1. Its 3 must be in r1c2 or r2c1, so r3c1 is not 3." in text


def test_a_false_claim_of_sight_is_never_printed():
    with pytest.raises(Unsound, match="r9c9 sees r1c1"):
        Words(start("size 9")).seeing([80], [0, 8])


def test_a_whisper_is_named_by_its_gap_where_the_gaps_differ():
    text = text_of("whisper r1c1..r1c3\nwhisper 4 r5c1..r5c3")
    assert "no cell on a gap-5 whisper can be 5" in text and "on a whisper" not in text


def test_cases_name_the_edges_that_they_read():
    marks = "\n".join(f"candidates r{row}c2 12345" for row in (1, 4, 5, 6))
    assert "cannot be 4, because of the unmarked edge r2c2–r3c2" in text_of(f"size 6\nall xv given\n{marks}")


def test_a_renban_gives_all_of_its_core_at_once():
    text = text_of("renban r5c2..r5c7")
    assert text.count("Every run of six") == 1 and "holds a 4, a 5 and a 6" in text


def test_a_sum_that_doubles_a_cell_is_halved_in_sight():
    assert "2×r1c3 = 16, so r1c3 = 8" in text_of("arrow r1c3 -> r1c1 r1c2\ncage 16 r1c1..r1c3")


def test_a_line_gives_its_rule_once():
    text = text_of("alternating r1c1..r1c4\nalternating r5c1..r5c4\ngiven r1c1 1\ngiven r5c1 2")
    assert text.count("takes odd and even in turn") == 1


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [("greater r1c1 r1c2\ngiven r1c2 8", "r1c1 = 9 (above the 8 in r1c2)"), ("cage 5 r1c1", "(a one-cell cage)")],
)
def test_a_single_says_what_its_small_clue_does(puzzle, words):
    assert words in text_of(puzzle)


def test_two_cells_that_may_repeat_are_not_said_to_make_three():
    text = text_of("arrow r2c3 -> r3c3 r4c4\narrow r2c3 -> r2c4 r2c5\narrow r7c7 -> r8c7 r9c7")
    assert "the circle is not 1. Two cells that see each other make at least 1 + 2 = 3." in text


def test_a_zipper_lists_its_pairs_in_one_order():
    text = text_of(
        "zipper r1c1..r1c7\ncandidates r1c4 4 6 8\n" + "\n".join(f"candidates r1c{c} 123567" for c in "123567")
    )
    assert "are 1 + 7 = 2 + 6 = 8; 1 + 7 = 3 + 5 = 8; and 2 + 6 = 3 + 5 = 8 (the pairs and their digits in any" in text


def test_a_chain_with_its_digits_swapped_is_not_given_again():
    position, memory = start("\n".join(f"candidates {cell} 12" for cell in ("r1c1", "r1c5", "r5c5", "r5c9"))), Memory()
    memory.step, texts = 1, []
    for a, b in (1, 2), (2, 1):
        digits = zip((0, 4, 40, 44), ((a, b), (b, a), (a, b), (b, a)))
        links = tuple(Link(Spot(x, (cell,)), Spot(y, (cell,)), None) for cell, (x, y) in digits)
        texts.append(tell(Chain(links, (None,) * 3), Words(position, {}, {8: ~mask_of([a])}, memory)))
    assert "r1c9 sees both" in texts[0]
    assert texts[1] == "The chain above works with 1 and 2 swapped, so r1c9 is not 2."
