"""Extra regions, diagonals, disjoint groups and windoku."""

import pytest

from explainer.language.parser import parse
from explainer.model.errors import PuzzleError
from explainer.rules.catalogue import build
from tests.rules.drafts import assert_drafts_sound, assert_lessons_work, cells
from tests.support import deduce


@pytest.mark.parametrize(
    "clue",
    [
        lambda r: f"region {cells(r, 2, 4)}",
        lambda r: "diagonal " + r.choice(["positive", "negative"]),
        lambda r: "disjoint",
    ],
)
def test_constraints_and_techniques_match_the_plain_meaning(clue):
    assert_drafts_sound(clue, 4)


def test_lessons_show_what_they_ask_for():
    assert_lessons_work("regions")


@pytest.mark.parametrize(("text", "cause"), [("size 6\nwindoku", "9×9"), ("size 5\ndisjoint", "needs boxes")])
def test_a_malformed_statement_is_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        build(parse(text))


def test_a_window_keeps_its_corners_apart():
    found = deduce("windoku\ngiven r6c6 5")
    assert "5" not in found["r8c8"] and "5" in found["r9c9"]
