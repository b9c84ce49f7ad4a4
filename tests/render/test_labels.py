"""What a single names as its reason, and how lines of classes and quotas are told."""

import re

import pytest

from explainer.render.markdown import to_markdown
from tests.support import guide_of, text_of

ROUND_R4C4 = ["r1c1", "r4c2", "r4c3", "r4c8", "r4c9", "r2c4", "r3c4", "r8c4"]
LINE = "entropic r1c1..r1c4 r2c5 r2c6 r2c7\ngiven r1c1 2"


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        ("index column r2c1\ngiven r2c1 4", "r2c4 = 1 (indexed by r2c1)"),
        ("index column r5c5\ngiven r5c8 5", "r5c5 = 8 (indexing the 5 in r5c8)"),
        ("index column r7c5\ncandidates r7c5 3 6\ngiven r7c3 7", "r7c5 = 6 (not 3, which would index a 5 in r7c3)"),
        (
            "entropic r1c1 r2c2 r3c3\ngiven r1c1 4\ncandidates r2c2 5 9",
            "r2c2 = 9 (it was 5 or 9, and cannot be middle like r1c1, as they are adjacent on",
        ),
        (
            "disjoint\n" + "\n".join(f"given {cell} {digit}" for digit, cell in enumerate(ROUND_R4C4, 1)),
            "r4c4 = 9 (it is in the same box position as the 1 in r1c1)",
        ),
    ],
)
def test_a_single_names_the_cell_that_does_the_work(puzzle, words):
    text = text_of(puzzle)
    assert words in text


def test_a_digit_in_the_same_box_position_is_named_where_it_is_used():
    text = text_of("disjoint\ngiven r2c2 1\ngreater r8c6 r8c5")
    assert "r8c5 is not 1 (it is in the same box position as the 1 in r2c2), so r8c6 is at least 3" in text


def test_an_entropic_line_speaks_of_low_middle_and_high_and_gives_its_rule_once():
    text = text_of(LINE)
    assert "r1c1 is low, so r1c4 and r2c7 are too, and no other cell on it is." in text
    assert text.count("every third cell") == 1


def test_low_keeps_its_meaning_beside_a_whisper():
    text = text_of(f"{LINE}\nwhisper r9c1 r9c2")
    assert "r1c1 is in {1,2,3}, so r1c4 and r2c7 are too" in text and "low" not in text


def test_two_pairs_that_share_out_a_class_are_one_argument():
    text = text_of("entropic r3c4..r5c4\nentropic r3c6..r5c6\ngiven r6c1 8\ngiven r6c9 9\ngiven r1c5 8\ngiven r9c5 9")
    assert "The 8 and 9 in box 5 can only be in r45c4 and r45c6. Each pair is adjacent" in text
    assert "at most one high digit. Those must be the 8 and 9, so r4c4, r4c6, r5c4 and r5c6 are not 7." in text


def test_dots_that_use_up_two_digits_share_a_sentence_for_each_two():
    text = text_of("size 6\nblack r1c1 r1c2\nblack r1c4 r1c5")
    dots = "The black dots at r1c12 and r1c45 are each {1,2}, {2,4} or {3,6}, so each includes"
    assert f"{dots} a 2 or a 3. That uses up the 2 and 3 of row 1" in text and f"{dots} a 2 or a 6." in text


def test_one_chain_is_finished_before_its_twin_starts():
    text = text_of("white r1c1 r1c2\nblack r1c2 r1c3\nwhite r9c7 r9c8\nblack r9c8 r9c9\ngiven r1c1 5\ngiven r9c7 5")
    assert "r9c8 is 4 or 6. Then across the black dot, r9c9 is 2, 3 or 8. r1c1 is 5" in text


def test_an_opening_set_clears_its_houses_in_its_own_item():
    text = text_of("cage 3 r1c1 r1c2\ncage 22 r5c5 r5c6 r5c7")
    assert "must be {1,2}. That clears {1,2} from the rest of row 1 and box 1. The 22 cage" in text


def test_irregular_boxes_are_numbered():
    text = to_markdown(guide_of("size 4\nregions\nAAAB\nCABB\nCCDB\nCDDD\nend\ncage 3 r1c1 r1c2"))
    assert "numbered by where they start: 1 at r1c1, 2 at r1c4, 3 at r2c1 and 4 at r3c3." in text


def test_a_triple_that_is_a_whole_class_is_named_by_it():
    marks = "\n".join(f"candidates r5c{column} 1 2 3" for column in (1, 4, 7))
    text = text_of(f"entropic r1c1..r1c3\n{marks}\ncandidates r5c9 3 7 8\ncandidates r5c23568 4 5 6 7 8 9")
    assert "r5c147 are row 5's low digits" in text and "so r5c9 is not low." in text


def test_a_disjoint_group_is_named_by_its_place_in_the_boxes():
    names = {each.source.name for each in guide_of("size 4\ndisjoint\ngiven r1c1 1").model.constraints}
    assert {"the top left disjoint group", "the bottom right disjoint group"} <= names


def test_an_index_is_explained_in_full_once():
    text = text_of("index column r1c1 r5c1\ncandidates r1c1 2 3\ngiven r9c4 1")
    assert text.count("says where") == 1 and re.search(r"r[15]c1 \(indexing row [15]'s 1\) is|Likewise", text)


def test_a_box_that_limits_its_indexes_says_how():
    text = text_of("index column r1c7 r2c7 r3c7\nrenban r1c7..r3c7")
    assert "Box 1 has one 7, so just one of r123c7 is 1, 2 or 3. Only {3,4,5} fits that" in text
