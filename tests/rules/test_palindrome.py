from tests.rules.small_clues import hold_to_plain_meaning, line
from tests.support import deduce


def test_lines_are_sound():
    hold_to_plain_meaning(line("palindrome", 3, 4))


def test_mirrors_share_their_digit():
    assert deduce("palindrome r2c2..r5c5\ngiven r2c2 7")["r5c5"] == "7"
