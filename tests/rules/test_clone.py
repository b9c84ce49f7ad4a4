"""Clones."""

import pytest

from explainer.language.parser import parse
from explainer.model.errors import PuzzleError
from explainer.rules.catalogue import build
from tests.rules.drafts import assert_drafts_sound, assert_lessons_work, cells


@pytest.mark.parametrize("clue", [lambda r: f"clone {cells(r, 2, 2)} = {cells(r, 2, 2)}"])
def test_constraints_and_techniques_match_the_plain_meaning(clue):
    assert_drafts_sound(clue, 4)


def test_lessons_show_what_they_ask_for():
    assert_lessons_work("clone")


@pytest.mark.parametrize(("text", "cause"), [("clone r1c1 r1c2 = r5c5", "same number")])
def test_a_malformed_statement_is_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        build(parse(text))
