import pytest

from tests.rules.small_clues import hold_to_plain_meaning, line
from tests.support import deduce


@pytest.mark.parametrize("head", ["thermo", "slowthermo"])
def test_lines_are_sound(head):
    hold_to_plain_meaning(line(head))


def test_bounds():
    assert deduce("thermo r5c2..r5c8")["r5c5"] == "456"
    assert deduce("slowthermo r3c3 r4c4\ngiven r3c3 9")["r4c4"] == "9"


def test_fog_shows_the_direction_only_from_an_end():
    thermo = "thermo r1c1..r1c5\n"
    assert deduce(thermo + "fog lit r1c1")["r1c1"] == "12345678"
    assert deduce(thermo + "fog lit r1c3")["r1c3"] == "123456789"
