from tests.rules.small_clues import refusal
from tests.support import deduce


def test_a_worked_out_digit_lights_its_neighbours_and_a_given_does_not():
    far = "fog lit r1c1\ngiven r1c1 9\nblack r2c3 r2c4\ngiven r2c3 3\n"
    assert deduce(far)["r2c4"] == "123456789"
    assert deduce(far + "white r1c1 r1c2")["r2c4"] == "6"


def test_reveal_replaces_the_usual_light():
    left = deduce("fog lit r1c1\ngiven r1c1 9\nwhite r1c1 r1c2\nreveal r1c2 -> r9c9\ngiven r9c9 4\ngiven r2c3 3")
    assert (left["r9c9"], left["r2c3"]) == ("4", "1234567")


def test_reveal_needs_fog():
    assert "fog lit" in refusal("reveal r1c1 -> r1c2")
