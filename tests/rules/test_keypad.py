import pytest

from explainer.rules.keypad import PIECES, reached, ring
from tests.rules.small_clues import hold_to_plain_meaning, line, said


@pytest.mark.parametrize("piece", PIECES)
def test_lines_are_sound(piece):
    hold_to_plain_meaning(line(f"keypad {piece}"))


def test_moves():
    assert [reached(piece, 1) for piece in PIECES] == [[4], [6, 8], [5, 9], [2, 3, 4, 7], [2, 4, 5], [2, 3, 4, 5, 7, 9]]
    assert ring() == [1, 6, 7, 2, 9, 4, 3, 8]


def test_a_knight_line_is_coloured_in_one_inference():
    found = said("keypad knight r1c1..r7c7\neven r1c1", "r7c7")
    assert found["Knight parity"].endswith("r1c1 is even, so r7c7 is even.")


def test_a_bishop_cannot_lap_the_even_ring_in_one_house():
    assert "go right round" in said("keypad bishop r9c8 r8c9 r7c8 r6c9 r5c8\ngiven r8c1 7", "r8c9")["Bishop ring"]
