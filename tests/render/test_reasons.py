"""A clue's reading gives the reason that a solver would, and no other."""

import pytest

from explainer.arguments.choice import fitted
from explainer.techniques.equality.shared import shared_combinations
from tests.render.test_working import reading, worded
from tests.rules.drafts import readings
from tests.support import deduce, start


def shared(text, candidates):
    position = start(text, candidates)
    found = (fitted(position.model, position.view.peers, position.domains, i) for i in shared_combinations(position))
    return " ".join(worded(position, inference) for inference in found)


def test_a_quad_that_overlaps_a_cage_puts_its_digits_there():
    text = shared("cage 11 r3c3 r3c4 r4c3\nquad r3c3 3 4 5", {})
    assert "r4c4 can take only one of them. So its three cells in the cage hold at least two. Only {2,4,5} does" in text
    assert "r3c3, r3c3" not in text


def test_a_pair_that_an_index_bars_is_given_its_reason():
    text = shared("cage 7 r4c5 r4c6\nindex column r4c5", {31: [1, 2, 3, 4, 6]})
    assert "A 5 in r4c6 would need r4c5 to be 6, which rules out {2,5}" in text


def test_a_digit_that_would_take_a_sum_out_of_range_has_its_own_reason():
    text = reading("arrow r2c4 -> r1c4 r1c5\ngiven r1c5 2\ngiven r2c9 5", {3: [3, 4, 6, 8]}, {3: [4, 6]})
    assert "r2c4 sees a 5 and cannot be 10, so r1c4 is not 3 or 8" in text


def test_a_long_cage_is_taken_by_its_cells():
    text = reading("cage 22 r1c1 r1c2 r1c3 r2c1 r2c2", {0: [7, 8], 1: [8, 9]}, {0: [7]})
    assert text.startswith("Take the five cells of the 22 cage at r1c1.")


def told_of(text):
    return " ".join(worded(part.before, part.inference) for part in readings(text))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("greater r1c1 r1c2", "The larger cell of an inequality is never 1, and the smaller is never 9."),
        (
            "greater r1c1 r1c2\nskyscraper 8 row 5 from left\ngiven r9c1 1",
            "can be one higher. That leaves **r5c1 = 2**.",
        ),
        (
            "skyscraper 4 row 1 from left\ngiven r1c1 6",
            "So far it sees only the 6, so 7, 8 and 9 must all be seen, in that order.",
        ),
    ],
)
def test_a_general_reason_is_given(text, words):
    assert words in told_of(text)


def test_digits_that_must_all_be_seen_keep_their_order():
    found = deduce("skyscraper 4 row 1 from left\ngiven r1c1 6\ngiven r1c3 8")
    assert found["r1c2"] == "7"
