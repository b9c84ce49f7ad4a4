"""Row, column and box indexing."""

import pytest

from explainer.language.parser import parse
from explainer.model.errors import PuzzleError
from explainer.rules.catalogue import build
from tests.rules.drafts import assert_drafts_sound, assert_lessons_work, cells
from tests.support import deduce


@pytest.mark.parametrize("clue", [lambda r: f"index {r.choice(['row', 'column', 'box'])} {cells(r, 1, 3)}"])
def test_constraints_and_techniques_match_the_plain_meaning(clue):
    assert_drafts_sound(clue, 4)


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
