"""A bound names its clue, takes one thought at a time, and does no idle arithmetic."""

from explainer.render.markdown import step_body
from explainer.render.sentences.sparing import each_too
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
    assert "A digit above 3 in r1c3 or r1c4 would raise" in text and "total from 7 to at least 1 + 4 + 5 = 10" in text


def test_a_sum_s_one_filling_is_told_as_its_least():
    narrowed = {0: [5, 7, 8, 9], 9: [3, 5, 6, 7], 10: [4, 5, 6, 7]}
    text = reading("cage 12 r1c1 r2c1 r2c2", narrowed, {0: [5], 9: [3], 10: [4]})
    assert "r1c1 is at least 5, r2c1 is at least 3 and r2c2 is at least 4. That makes 5 + 3 + 4 = 12, exactly" in text


def test_a_group_at_its_least_says_which_cell_takes_what():
    narrowed = {0: range(3, 10), 10: [3, 5, 6, 7], 20: [9], 30: range(6, 10)}
    text = reading("sum 13 r1c1 r2c2 r4c4", narrowed, {0: [4], 10: [3], 30: [6]})
    assert text.endswith("are {3,4}, and **r4c4 = 6**. r2c2 is not 4, so **r2c2 = 3** and **r1c1 = 4**.")


def test_the_most_that_a_circle_can_be_has_its_reason():
    text = reading("arrow r1c1 -> r2c4 r2c5\ngiven r2c5 7\ngiven r9c1 9", {}, {0: [8], 12: [1]})
    assert "r1c1 is at least 1 + 7 = 8, the most that it can be (it sees a 9)" in text


def test_two_digits_that_overspend_have_a_sentence_each():
    text = each_too(["a 7 would make 10", "a 4 would make 11"], "much")
    assert text == "a 7 would make 10. A 4 would make 11. Both are too much"


def test_many_parts_are_set_out_as_a_list():
    steps = guide_of("sum 12 r1c1 r2c2 r3c3 r4c4 r5c5 r7c7 r9c1\ngiven r9c1 2", full=True).steps
    text = "\n\n".join(block for step in steps for block in step_body(step))
    assert "\n- r4c4 and r5c5 (both in box 5) make at least 1 + 2 = 3.\n- r7c7 is at least 1.\n\nThat makes" in text
    assert "6 + 3 + 1 = 10, exactly the total, so each group holds just those digits, and **r7c7 = 1**" in text


def test_a_total_is_settled_before_its_combination():
    narrowed = {0: range(2, 10), 1: range(2, 10), 40: [4, 7]}
    text = reading("arrow r5c5 -> r1c1 r1c2 r9c9\ngiven r9c9 1", narrowed, {0: [2, 4], 1: [2, 4], 40: [7]}, True)
    assert "make at least 2 + 3 = 5" in text and text.endswith("So **r5c5 = 7**, and they make 6: {2,4}.")


def test_a_circle_with_two_arrows_takes_the_higher_least():
    text = guide_of("arrow r3c3 -> r3c4 r3c5\narrow r3c3 -> r4c3 r5c4", full=True).steps[0].text
    assert "at least 1 + 2 = 3." in text


def test_a_cage_s_name_does_not_run_into_its_own_cell():
    text = reading("cage 12 r1c1 r2c1 r2c2", {0: range(5, 10), 9: range(3, 10), 10: range(4, 10)}, {0: [5], 9: [3]})
    assert "r1c1, r1c1" not in text and "12 cage at r1c1" in text


def test_numbers_that_go_both_ways_are_added_up_by_side():
    narrowed = {0: range(8, 10), 12: range(1, 5), 24: range(1, 7)}
    aims = {40: range(1, 4), 24: range(4, 7)}
    text = reading("doublearrow r1c1 r2c4 r3c7 r9c9 r5c5\ngiven r9c9 1", narrowed, aims)
    assert "leaves only 2 to spare. Hence " in text and "r5c5 is at most 3" in text


def test_groups_that_are_not_listed_are_given_their_digits():
    text = reading("sum 9 r1c1 r2c2 r4c4 r5c5 r7c7 r8c8", {}, dict.fromkeys((0, 10, 30, 40, 60, 70), (1, 2)))
    assert "those digits" not in text and text.count("{1,2}") == 3


def test_a_limit_that_needs_no_reason_comes_before_the_reason():
    aims = {0: range(3, 10), 12: range(2, 10), 22: range(2, 10), 33: range(3, 10)}
    text = reading("sum 29 r1c1 r2c4 r3c5 r4c7", {}, aims)
    assert text.index("at least 29 − 9 − 9 − 9 = 2.") < text.index("9 + 8 = 17, so r1c1 and r4c7 are each at least")


def test_a_pill_s_tens_are_read_off_its_arrow():
    text = reading("arrow r1c1 r1c2 -> r2c3 r3c4 r4c5 r5c6", {1: range(7, 10)}, {0: [1, 2]})
    assert text.endswith("= 35. The pill ends in 7 or more, so r1c1 is 1 or 2.") and "spare" not in text
