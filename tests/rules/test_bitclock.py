import pytest

from explainer.language.parser import parse
from explainer.model.bits import mask_of
from explainer.model.inference import Inference
from explainer.model.telling import Telling
from explainer.rules.bitclock.switching import by_switches
from explainer.rules.catalogue import build
from tests.rules.small_clues import hold_to_plain_meaning, refusal, said
from tests.support import deduce


def clock(random, board):
    row, column = (random.randint(2, board.size - 1) for _ in "rc")
    return f"bitclock r{row}c{column} {random.choice(['up', 'right', 'down', 'left'])}"


def test_clocks_are_sound():
    hold_to_plain_meaning(clock, rounds=4, clues=10)


def test_bits_go_clockwise_from_the_arrow():
    left = deduce("bitclock r5c5 right\ngiven r5c5 3")
    assert [left[cell] for cell in ("r5c6", "r6c5", "r5c4", "r4c5")] == ["1579", "1579", "2468", "2468"]


@pytest.mark.parametrize(
    ("known", "cell", "technique", "words"),
    [
        ("even r4c5", "r5c6", "BitClock high bit", "next two are off"),
        ("even r5c6", "r4c5", "BitClock high bit off", "r4c5 is odd"),
        ("odd r5c5", "r5c4", "BitClock last bit", "r5c4 is even"),
        ("odd r4c5 r5c6 r6c5", "r5c4", "BitClock never zero", "0000"),
        ("bitclock r4c5 down", "r5c5", "Facing BitClocks", "not 8"),
    ],
)
def test_each_lemma_has_its_own_words(known, cell, technique, words):
    assert words in said(f"bitclock r5c5 up\n{known}", cell)[technique]


def test_crowding_says_which_neighbours_a_code_starves():
    text = said("bitclock r5c5 up\ncandidates r5c6 1249\ncandidates r6c5 169", "r5c5")["BitClock crowding"]
    assert "1 (0001), which needs two more odd digits in r5c6 and r6c5, but they have only 9" in text


def test_refusals():
    assert "border" in refusal("bitclock r1c5 up")
    assert "one cell" in refusal("bitclock r5c45 up")


def test_facing_clocks_take_no_cases_on_a_known_parity():
    model = build(parse("bitclock r5c5 up\nbitclock r6c5 down"))
    upper, lower = 40, 49
    found = Inference(None, 0, {lower: mask_of([1, 5, 9])}, {upper: mask_of([1, 9])}, ())
    text = by_switches(Telling(model, found, model.domains(), [0] * 81), {upper: 2, lower: 2})
    assert text == (
        "r5c5 is 1 or 9. As r5c5 is odd, r6c5's 2-bit is off. As r5c5's 2-bit is off, r6c5 is odd. "
        "So r6c5 is 1, 5 or 9."
    )


def test_a_code_that_leaves_one_digit_places_it_outright():
    known = "odd r4c5\nodd r6c5\ncandidates r5c5 568"
    text = said(f"bitclock r5c5 up\n{known}", "r5c5", "r5c4")["BitClock code"]
    assert "that leaves 5 (0101): **r5c5 = 5**" in text and "already out" not in text
