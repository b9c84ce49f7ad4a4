"""A bound names its clue, takes one thought at a time, and does no idle arithmetic."""

from tests.render.test_working import reading
from tests.support import guide_of


def test_an_arrow_bounds_its_circle_and_then_its_cells():
    text = reading("arrow r1c1 -> r2c4 r3c5", {12: range(4, 10)}, {0: range(5, 10), 22: range(1, 6)})
    assert text == (
        "On the arrow from r1c1, r2c4 is at least 4, so r1c1 is at least 4 + 1 = 5. "
        "As it is at most 9, r3c5 is at most 9 − 4 = 5."
    )


def test_cells_with_one_combination_are_given_no_bound():
    text = reading("arrow r2c5 -> r3c6 r4c7 r4c8", {33: [1, 5], 34: [1, 5], 23: range(3, 10)}, {23: [3], 13: [9]})
    assert "are {1,5}, making 6" in text and "at least 1 + 5" not in text


def test_a_little_to_spare_gives_its_limits_without_a_sum_for_each():
    text = reading(
        "doublearrow r1c1 r1c4 r1c5 r1c6 r2c5 r2c4 r2c1", {}, {0: range(6, 10), 9: range(6, 10), 3: range(1, 8)}
    )
    assert (
        "That leaves only 2 to spare. Hence " in text and "r1c1 and r2c1 are at least 6" in text and "8 − 2" not in text
    )


def test_a_total_is_given_its_letter_with_its_equation():
    text = " ".join(step.text for step in guide_of("regionsum r1c1..r1c5", full=True).steps)
    assert "Let S be the total of each part of the line from r1c1, so r1c" in text and "Write S" not in text


def test_a_total_that_placed_digits_give_needs_no_letter():
    guide = guide_of("regionsum r1c2..r1c5\ngiven r1c2 1\ngiven r1c3 3", full=True)
    text = " ".join(step.text for step in guide.steps)
    assert "The total of each part of the line from r1c2 is 1 + 3 = 4." in text and " S " not in text


def test_a_digit_that_overspends_is_set_against_the_extreme():
    text = reading("arrow r2c2 -> r1c3 r1c4 r1c5", {4: range(4, 10)}, {2: [1, 2, 3], 3: [1, 2, 3], 10: [7, 8, 9]})
    assert "A digit above 3 in r1c3 or r1c4 would raise the 7 to at least 1 + 4 + 5 = 10, which is too far." in text
