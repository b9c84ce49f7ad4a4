"""Anti-knight and anti-king."""

import pytest

from tests.rules.drafts import assert_drafts_sound, assert_lessons_work
from tests.support import deduce


@pytest.mark.parametrize("clue", [lambda r: "antiknight", lambda r: "antiking"])
def test_constraints_and_techniques_match_the_plain_meaning(clue):
    assert_drafts_sound(clue, 2)


def test_lessons_show_what_they_ask_for():
    assert_lessons_work("chess")


def test_the_moves_show_in_fog():
    assert "5" not in deduce("antiknight\nfog lit r3c3\ngiven r3c3 5")["r5c4"]
