"""Zippers."""

import pytest

from explainer.language.parser import parse
from explainer.model.errors import PuzzleError
from explainer.rules.catalogue import build
from tests.rules.drafts import assert_drafts_sound, assert_lessons_work, cells
from tests.support import deduce


@pytest.mark.parametrize("clue", [lambda r: f"zipper {cells(r, 3, 6)}", lambda r: f"zipper r1c1 {cells(r, 2, 4)} r4c3"])
def test_constraints_and_techniques_match_the_plain_meaning(clue):
    assert_drafts_sound(clue, 4)


def test_lessons_show_what_they_ask_for():
    assert_lessons_work("zipper")


@pytest.mark.parametrize(("text", "cause"), [("zipper r1c1 r1c2 r2c2 r1c1", "closed loop")])
def test_a_malformed_statement_is_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        build(parse(text))


def test_three_separate_pairs_need_a_middle_of_seven():
    assert deduce("zipper r1c1..r1c7")["r1c4"] == "789"
