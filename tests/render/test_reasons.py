"""A clue's reading gives the reason that a solver would, and no other."""

from dataclasses import replace

import pytest

from explainer.arguments.choice import fitted
from explainer.model.argument import cited
from explainer.model.bits import mask_of
from explainer.render.sentences import Memory, likewise
from explainer.render.sentences.lemmas import rule_of
from explainer.render.sentences.words import Words
from explainer.techniques.bystanders import bystanders
from explainer.techniques.equality.shared import shared_combinations
from tests.render.test_working import reading, worded
from tests.rules.drafts import readings
from tests.support import deduce, start, told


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
    assert "A 5 in r4c6 would need r4c5 to be 6. That rules out {2,5}" in text


def test_a_digit_that_would_take_a_sum_out_of_range_has_its_own_reason():
    text = reading("arrow r2c4 -> r1c4 r1c5\ngiven r1c5 2\ngiven r2c9 5", {3: [3, 4, 6, 8]}, {3: [4, 6]})
    assert "So r1c4 is not 8. r2c4 sees a 5, so r1c4 is not 3 either." in text


def test_a_cage_is_not_spelt_out():
    text = reading("cage 22 r1c1 r1c2 r1c3 r2c1 r2c2", {0: [7, 8], 1: [8, 9]}, {0: [7]})
    assert text.startswith("Take the 22 cage at r1c1. r1c1 is 7 or 8") and "+ r1c2" not in text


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
        (
            "skyscraper 2 row 1 from left\ngiven r1c1 2\ngiven r1c2 1",
            "only the 2, and the next digit above 2 must be the tallest. So r1c3 is 1 or 9, leaving **r1c3 = 9**",
        ),
    ],
)
def test_a_general_reason_is_given(text, words):
    assert words in told_of(text)


def test_digits_that_must_all_be_seen_keep_their_order():
    found = deduce("skyscraper 4 row 1 from left\ngiven r1c1 6\ngiven r1c3 8")
    assert found["r1c2"] == "7"


def test_a_sum_that_repeats_an_argument_is_given_by_its_equation():
    position = start("cage 10 r1c1 r1c2\ncage 10 r5c1 r5c2", {0: range(1, 9), 36: range(1, 9)})
    clue = position.view.filters[1]
    aimed = replace(clue.infer(position.domains), conclusions={37: mask_of(range(2, 10))})
    parts = told(position, fitted(position.model, position.view.peers, position.domains, aimed))
    assert likewise(parts, Memory()) == "Likewise, r5c1 + r5c2 = 10, and r5c1 is not 9, so r5c2 is not 1."


def test_one_cell_against_several_is_one_sentence():
    position = start("greater r1c1 r1c2\ngreater r1c1 r2c1", {})
    assert (
        rule_of(cited(*position.model.constraints[-2:]), Words(position))
        == "r1c1 is greater than r1c2 and r2c1 (both in box 1). "
    )


def test_a_short_list_names_no_digit_that_the_same_sentence_places():
    position = start("", {2: [6, 7]})
    shown = dict.fromkeys((0, 1), mask_of((3, 5, 6))) | {2: 1 << 6}
    assert Words(position, {}, shown).result() == "**r1c3 = 6**, and r1c1 and r1c2 are {3,5}"


def test_a_clue_cannot_take_both_candidates_of_a_cell_that_sees_it():
    position = start("xsum 8 row 2 from left", {2: [3, 4], 9: [2, 3]})
    found = fitted(position.model, position.view.peers, position.domains, next(bystanders(position)))
    assert "r1c3 is 3 or 4, so r2c123, which see it, cannot hold both. Hence" in worded(position, found)
