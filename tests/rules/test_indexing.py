"""Row, column and box indexing."""

import pytest

from explainer.language.parser import parse
from explainer.model.errors import PuzzleError
from explainer.rules.catalogue import build
from tests.rules.drafts import assert_drafts_sound, assert_lessons_work, cells
from tests.support import assert_sound, deduce


@pytest.mark.parametrize("clue", [lambda r: f"index {r.choice(['row', 'column', 'box'])} {cells(r, 1, 3)}"])
def test_constraints_and_techniques_match_the_plain_meaning(clue):
    assert_drafts_sound(clue, 4)


@pytest.mark.parametrize("cells", ["column r1c12 r2c12", "row r12c3 r12c4", "column r3c1 r4c1", "box r1c12 r2c12"])
def test_what_boxes_say_of_indexes_matches_the_plain_meaning(cells):
    assert_sound(f"size 4\nindex {cells}\nodd r1c1\ngiven r4c4 1")


def test_the_indexes_beside_a_box_point_into_it_once():
    assert deduce("index column r123c1\ncandidates r1c1 89")["r3c1"] == "123456"


def test_a_box_of_indexes_sends_one_of_its_digits_to_each_column():
    left = deduce("index column r1c123 r2c123 r3c123\ncandidates r1c9 12")
    assert left["r2c9"] == left["r3c9"] == "456789"


def test_lessons_show_what_they_ask_for():
    assert_lessons_work("indexing")


@pytest.mark.parametrize(("text", "cause"), [("size 5\nindex box r1c1", "needs boxes")])
def test_a_malformed_statement_is_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        build(parse(text))


def test_a_box_index_counts_in_reading_order():
    assert deduce("index box r1c2\ngiven r1c2 7")["r3c1"] == "2"


def test_an_index_cannot_point_off_the_grid():
    assert deduce("size 4\ndigits 1..6\nindex column r1c1")["r1c1"] == "1234"
