from tests.rules.small_clues import edge, hold_to_plain_meaning, refusal
from tests.support import deduce


def test_signs_are_sound():
    hold_to_plain_meaning(edge("greater"), clues=12)


def test_the_larger_cell_is_first():
    assert deduce("greater r1c1 r1c2\ngiven r1c1 2")["r1c2"] == "1"
    assert "two different cells" in refusal("greater r1c1")
