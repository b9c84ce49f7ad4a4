"""A count over digits that have no name is told as the one combination that fails."""

import pytest

from explainer.techniques.classes.colouring import colourings
from tests.render.test_lines import counts
from tests.support import words_of
from tests.techniques.test_classes import finds


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (
            "cage 9 r5c1 r5c2\ncandidates r5c4 r5c6 456",
            "They cannot be {4,5}, which would leave only the 6 for both r5c4 and r5c6. So r5c1 and r5c2 are not 4",
        ),
        (
            "x r8c4 r8c5\ngiven r8c1 6\ncandidates r8c3 r8c6 248\ncandidates r8c5 129",
            "r8c45 are {1,9} or {2,8}. But {2,8} would leave only the 4 for both r8c3 and r8c6, so they are {1,9}.",
        ),
        (
            "renban r1c7..r1c9\ncandidates r1c5 r1c6 1234",
            "{1,2,3} or {2,3,4}, which would leave only one digit for both r1c5 and r1c6. So r1c789 are not 1 or 2.",
        ),
        (
            "black r1c1 r1c2\nblack r1c4 r1c5\ncandidates r1c1 r1c2 2348\ncandidates r1c4 r1c5 1248",
            "an 8 in r1c4 or r1c5 would make them {4,8}, which would leave no pair for r1c12.",
        ),
        (
            "all xv given\ncandidates r3c4 49\ncandidates r7c4 14\ncandidates r8c4 79",
            "a 9 in r6c4 would make r7c4 a 4 (a 1 would need an X) and leave nothing for r3c4.",
        ),
    ],
)
def test_a_count_is_told_as_a_clash(puzzle, words):
    assert any(words in text for text in counts(puzzle))


def test_a_clue_that_plays_no_part_is_left_out():
    puzzle = "whisper r7c7 r8c8\ncandidates r7c7 234\ncandidates r8c8 679\nquad r8c6 7\ncandidates r8c7 r9c7 237"
    found = [text for text in counts(puzzle) if "r8c8 = 9" in text]
    assert found and all("leave only the 3 for both r8c7 and r9c7" in text and "quad" not in text for text in found)


def test_a_count_of_places_opens_with_them_and_lists_no_idle_pairs():
    found = counts("x r3c8 r3c9\ncandidates r3c1 r3c2 r3c3 r3c5 r3c6 r3c7 1235678")
    opening = "Row 3 needs a 4 and a 9, which fit only in r3c489."
    assert f"{opening} Across the X, r3c8 and r3c9 cannot both be 4 or 9. So r3c4 is 4 or 9." in found


def test_a_count_says_what_it_is_of():
    rest = "".join(f"\ncandidates r{row}c6 5 6 7 8 9" for row in (1, 5))
    found = counts("whisper r3c6 r4c6\nwhisper r6c6 r7c6\nwhisper r8c6 r8c5 r9c6" + rest)
    words = "So r2c6, r34c6 and r67c6 can take only three of the four, and at least one of r8c6 and r9c6 is low."
    assert any(words in text for text in found)


def test_three_dots_in_a_box_are_told_by_their_pairs():
    dots = "black r7c2 r7c3\nblack r8c1 r8c2\nblack r8c3 r9c3\ncandidates r7c1 r9c1 r9c2 579"
    words = "would leave only {3,6} for both r7c23 and r89c3"
    assert any(words in text for text in counts(dots + "\ncandidates r8c1 r8c2 2346"))


def test_a_colouring_defines_low_and_high_first_and_says_each_tie_once():
    text = words_of(finds(colourings, "whisper r1c1 r1c2\ncandidates r1c4 r1c5 r1c6 6789")[0])
    assert text.startswith("Row 1 has four low digits (1 to 4) and four high digits (6 to 9).")
    assert text.count("one low") == 1 and text.endswith("r1c3789 are at most 5.")
