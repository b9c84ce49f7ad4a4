"""What a guide says of a circuit: each balance shows arithmetic that a reader can check."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from support import guide_of

from tests.rules.small_clues import said

LOOP = "wire r1c1..r1c5 r2c5..r2c1 r1c1\nbattery r1c1 r1c2\nresistor r2c5\nmeter r1c4\n"
THREE = "wire r2c1 r1c1..r1c6 r2c6\nwire r2c1..r2c6\nwire r2c1 r3c1 r4c1..r4c6 r3c6 r2c6\njunction r2c1 r2c6\n"
CORPUS = Path(__file__).parents[2] / "corpus"

SUM = re.compile(r"(?<![\w)] [+−×÷] )(?<![\w+−×÷(.])(\(*\d+(?:\)* ?[+−×÷] ?\(*\d+)+\)*) = (\d+)\b(?! ?[+−×÷]|\.\d)")


def value(written):
    exact = re.sub(r"\d+", r"Fraction(\g<0>)", written).translate(str.maketrans("−×÷", "-*/"))
    return eval(exact, {"Fraction": Fraction})


def test_a_listing_gives_the_products_and_the_ways_that_repeat_a_digit():
    text = said(LOOP + "given r2c5 6\ngiven r3c1 3\ngiven r4c4 9", "r1c1", "r1c2", "r1c4")["Ohm's law"]
    assert "the right side is 6, 12, 18, 24, 30, 42 or 48. Only 18 = 3 × 6 and 42 = 7 × 6 fit" in text
    assert "12 = 2 × 6, 24 = 4 × 6 and 48 = 8 × 6 would repeat a digit in row 1" in text


def test_a_junction_with_fractions_shows_its_bound():
    parts = "battery r2c2 r2c3\nmeter r2c5\nresistor r1c2\nresistor r4c4 r4c5\ngiven r1c2 4\ngiven r2c5 5\n"
    text = said(THREE + parts, "r2c2")["Junction balance"]
    assert "V = 17 would make the right side at least 17 ÷ 4 + 17 ÷ 17 = 5.25" in text


def test_two_unmetered_currents_are_matched_by_their_denominators():
    parts = "battery r2c2 r2c3\nmeter r2c5\nresistor r1c5\nresistor r4c4 r4c5\ngiven r2c2 2\ngiven r2c3 1\n"
    marks = "candidates r1c5 4678\ncandidates r4c4 78\ncandidates r4c5 3456\n"
    text = said(THREE + parts + marks, "r2c5", "r1c5")["Junction balance"]
    assert "21/4, 7/2 or 3" in text and "like denominators" in text


def test_a_run_finds_its_direction_once():
    ring = "wire r1c1..r1c6 r2c6..r2c1 r1c1\nbattery r1c1 facing r1c2\nbattery r2c1 facing r2c2\nresistor r1c6\n"
    text = said(ring + "meter r2c6\ngiven r1c2 5\ngiven r1c3 6", "r1c4", "r1c5")["Rising run"]
    assert text.count(" flowed ") == 1 and "r1c3 is 6, so r1c4 is at least 7" in text


@pytest.mark.parametrize("name", ["crossed-wires", "tug-of-war"])
def test_every_balance_shows_true_arithmetic(name):
    text = " ".join(step.text for step in guide_of((CORPUS / f"{name}.puzzle").read_text(encoding="utf-8")).steps)
    sums = SUM.findall(text)
    assert sums and all(value(written) == int(total) for written, total in sums)
    assert "every way to balance" not in text


def test_a_long_listing_loses_words_and_keeps_its_spaces():
    marks = "candidates r1c1 1458\ncandidates r1c2 1234578\ncandidates r1c4 13457\ncandidates r2c5 1234578\n"
    text = said(LOOP + marks, "r1c1", "r1c2")["Ohm's law"]
    assert "r1c4 × r2c5" in text and "3 × 4" in text and "12 = " not in text
    assert len(text.split()) <= 100


def test_a_resistor_does_not_quote_candidates_that_decide_nothing():
    loop = "wire r1c1..r1c5 r2c5..r2c1 r1c1\nbattery r1c1 r1c2\nresistor r1c5 r2c5\nmeter r2c3\n"
    text = said(loop + "given r1c1 3\ncandidates r1c2 25\ngiven r9c5 4", "r2c3")["Ohm's law"]
    assert "the voltage is 32 or 35. Only 32 = 4 × 8 or 8 × 4 and 35 = 7 × 5 fit" in text


@pytest.mark.parametrize(
    "pole, back, forth", [("r4c2", "leftwards", "rightwards"), ("r4c4", "rightwards", "leftwards")]
)
def test_a_loop_says_why_and_which_way_its_battery_drives_each_wire(pole, back, forth):
    top, start = ("r1c2 r1c3", 1) if pole == "r4c2" else ("r1c3 r1c2", 9)
    parts = f"battery {top}\nresistor r1c5\nresistor r2c3\nbattery r4c3 facing {pole}\nresistor r4c5\nmeter r4c6\n"
    text = said(THREE + parts + f"given r3c1 {start}", "r2c4", "r2c5")["Direction of a current"]
    assert "the drops must add up to the voltage of the battery at r4c3" in text
    assert f"the way the battery pushes: {forth} in the middle wire or {back} in the bottom wire" in text
    assert f"so the middle wire flows {forth}" in text


def test_a_bound_that_shows_more_than_is_used_names_the_digit_lost():
    text = " ".join(step.text for step in guide_of((CORPUS / "tug-of-war.puzzle").read_text(encoding="utf-8")).steps)
    assert "= 57 (r4c4 and r4c5 differ). So r2c4 is not 8." in text
