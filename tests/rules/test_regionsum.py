"""Region sum lines."""

import pytest

from explainer.language.parser import parse
from explainer.model.errors import PuzzleError
from explainer.rules.catalogue import build
from tests.rules.drafts import assert_drafts_sound, assert_lessons_work, cells
from tests.support import deduce


@pytest.mark.parametrize(
    "clue", [lambda r: f"regionsum {cells(r, 3, 6)}", lambda r: f"regionsum r1c1 r1c2 {cells(r, 2, 3)} r1c1"]
)
def test_constraints_and_techniques_match_the_plain_meaning(clue):
    assert_drafts_sound(clue, 4)


def test_lessons_show_what_they_ask_for():
    assert_lessons_work("regionsum")


@pytest.mark.parametrize(("text", "cause"), [("size 5\nregionsum r1c1 r1c2", "needs boxes")])
def test_a_malformed_statement_is_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        build(parse(text))


def test_a_loop_joins_its_two_ends_into_one_part():
    found = deduce("regionsum r1c3 r1c4 r2c3 r1c3\ngiven r1c3 2\ngiven r2c3 5")
    assert found["r1c4"] == "7"


def test_two_lit_parts_are_equal_while_the_rest_is_dark():
    found = deduce("fog lit r1c3..r1c6\nregionsum r1c3..r1c9\ngiven r1c3 6")
    assert found["r1c4"] == "123"
