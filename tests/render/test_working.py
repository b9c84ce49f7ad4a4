"""A digit that goes for more than the plain spare, or whichever place another has, is given its reason."""

from dataclasses import replace

from explainer.arguments.choice import fitted
from explainer.model.bits import mask_of
from explainer.render.sentences import Memory, said
from explainer.techniques.equality.equal_cells import pointing_at_twins, twin_pointing
from explainer.techniques.holding import housed_digits
from tests.support import start, told


def reading(text, candidates, aims, listed=False):
    """The words in which the puzzle's first clue leaves some cells these digits."""
    position = start(text, candidates)
    found = position.view.filters[0].infer(position.domains)
    aimed = replace(found, conclusions={cell: mask_of(digits) for cell, digits in aims.items()})
    return worded(position, fitted(position.model, position.view.peers, position.domains, aimed, {}, listed))


def worded(position, inference):
    return said(told(position, inference)[0], Memory()).text


def test_a_group_with_little_to_spare_shows_what_a_further_digit_would_cost():
    text = reading("arrow r2c2 -> r1c3 r1c4 r1c5", {4: range(4, 10)}, {2: [1, 2, 3], 3: [1, 2, 3]})
    assert "cells make at most 9. They share row 1, and r1c5 is at least 4. A digit above 3 in r1c3 or r1c4" in text
    assert "at least 1 + 4 + 5 = 10, which is too much" in text


def test_a_limit_that_would_repeat_a_digit_is_stated_as_it_ends_up():
    text = reading("arrow r1c1 -> r2c4 r2c5", {0: range(4, 10), 13: [1, 2]}, {12: range(3, 10)})
    assert "make at least 4. They differ and r2c5 is at most 2, so r2c4 is at least 3." in text


def test_places_that_play_the_same_part_are_one_case():
    position = start("entropic r1c1 r1c2 r1c3", dict.fromkeys(range(3, 9), range(1, 9)))
    text = worded(position, next(housed_digits(position)))
    assert "only one of them can be high. So r1c123 are not 7 or 8" in text and "If it is" not in text


def test_options_with_a_combination_in_them_say_which_cells_take_what():
    text = reading("arrow r2c2 -> r1c3 r1c4 r1c5", {10: [6, 7]}, {2: [1, 2, 3, 4]}, listed=True)
    assert "from r2c2 can only be {1,2,3} (with r2c2 = 6) or {1,2,4} (with 7)" in text


def test_a_candidate_that_fails_names_the_digits_that_it_would_need():
    text = reading("arrow r8c6 -> r8c7 r7c7", {69: [1, 4], 60: [3, 4, 6, 8]}, {68: [1, 2, 3, 4, 5, 7, 8, 9]})
    assert "would need r7c7 to be 2 or 5" in text


def test_two_equal_cells_list_no_options():
    text = reading("arrow r3c2 -> r2c4", {12: [1, 3, 4], 19: [2, 3, 4]}, {12: [3, 4], 19: [3, 4]})
    assert "options" not in text and text.endswith("are 3 or 4.")


def test_one_narrowed_group_is_given_its_total_first_and_no_idle_extreme():
    text = reading("doublearrow r4c6 r6c3 r6c9 r5c6", {53: range(6, 10), 47: range(7, 10)}, {32: range(4, 10)})
    assert "so r4c6 and r5c6 make at least 7 + 6 = 13. So each cell is at least 13 − 9 = 4" in text
    assert "17" not in text


def test_a_bound_that_places_a_digit_says_where_the_others_went():
    text = reading("arrow r1c1 -> r1c2 r1c3 r1c4\ngiven r5c1 6\ngiven r6c1 7\ngiven r7c1 8", {}, {0: [9]})
    assert "r1c1 is at least 6, leaving **r1c1 = 9** (it sees 6, 7 and 8)" in text


def test_the_last_place_of_a_digit_names_the_copies_that_bar_the_others():
    text = reading("quad r3c3 5\ngiven r3c9 5\ngiven r9c3 5", {}, {30: [5]})
    assert "can take it, as the other open cells see the 5s in r3c9 and r9c3: **r4c4 = 5**" in text


def test_a_digit_that_has_lost_its_partner_names_that():
    text = reading("whisper r1c1 r1c2\ngiven r9c1 1", {1: [1, 2, 3, 6, 7]}, {1: [1, 2, 3, 7]})
    assert "neighbour r1c2 is not 6 (a 6 needs a 1)" in text


def test_a_total_that_is_put_in_is_said_to_be_the_middle_cell():
    text = reading("zipper r1c1 r1c2 r1c3\ngiven r1c2 4", {}, {0: [1, 3], 2: [1, 3]})
    assert text.startswith("With r1c2 = 4, the zipper from r1c1 gives r1c1 + r1c3 = 4.")


def test_many_runs_are_told_by_the_digits_that_they_lie_within():
    text = reading("renban r1c1 r1c2 r1c3 r1c4\ngiven r1c9 8", {}, dict.fromkeys(range(4), range(1, 8)))
    assert "sees the 8 in r1c9, so it can only be a run of four within 1 to 7" in text


def test_a_between_line_is_bounded_by_its_lower_end():
    text = reading("between r1c1 r1c2 r1c3", {0: [4, 5, 6], 2: [3, 4, 7, 8, 9]}, {1: range(4, 10)})
    assert "so the lower end is at least 3. So r1c2 is" in text


def test_a_place_gives_way_to_the_equal_cell_that_is_seen():
    position = start("clone r6c4 = r5c3", dict.fromkeys([30, 31, 32, 40, 41, 49, 50], [1, 2, 3, 5, 6, 7, 8, 9]))
    texts = [worded(position, found) for found in (*twin_pointing(position), *pointing_at_twins(position))]
    assert any("r6c4 equals r5c3 (clone), so" in text and "see both" in text for text in texts)


def test_a_partner_is_told_by_the_digits_that_it_can_be():
    text = reading("white r1c1 r1c2", {0: [2, 6], 1: [3, 5, 6, 9]}, {1: [3, 5]})
    assert "r1c2 is 1, 3, 5 or 7, and not 6 or 9" in text


def test_the_sides_of_an_arrow_have_their_own_names():
    text = reading("arrow r4c4 -> r3c3 r2c2 r1c1", {}, {30: range(6, 10)})
    assert "On the arrow from r4c4, the three cells in box 1 make at least 1 + 2 + 3 = 6" in text


def test_a_bound_that_places_a_digit_from_pencil_marks_names_those():
    text = reading("whisper r1c1 r1c2", {0: [8, 9], 1: [2, 6, 8]}, {1: [2]})
    assert "leaving **r1c2 = 2** (it was 2, 6 or 8)" in text


def test_a_second_digit_with_the_same_places_is_not_argued_again():
    position, memory = start("renban r1c1 r1c2 r1c3 r1c4 r1c5 r1c6"), Memory()
    (core,) = (each for each in position.model.techniques if each.name == "Renban core")
    texts = [said(told(position, found)[0], memory).text for found in list(core.find(position))[1:]]
    assert texts[0].startswith("Every run of six holds a 4") and texts[1] == "The same goes for the 5."


def test_a_clue_that_holds_a_digit_keeps_the_facts_about_its_other_cells():
    lacking = dict.fromkeys([3, 4, 5, 6, 7, 8], range(2, 10))
    position = start("cage 12 r1c1 r1c2 r1c3", lacking | {2: [7, 8, 9]})
    found = next(housed_digits(position))
    text = worded(position, fitted(position.model, position.view.peers, position.domains, found))
    assert "The 1 in row 1 must be in r1c12" in text and "r1c3 is" in text


def test_a_short_list_is_not_read_out_again_cell_by_cell():
    text = reading("black r1c1 r1c2", {0: [1, 3, 8, 9], 1: [1, 4, 6]}, {0: [3, 8], 1: [4, 6]}, listed=True)
    assert text.endswith("must read 3-6 or 8-4 across the black dot.")


def test_a_lemma_names_no_placed_digit_that_it_does_without():
    position = start("zipper r2c2 r1c2 r1c1 r2c1 r3c1\ngiven r2c2 1")
    (middle,) = (each for each in position.model.techniques if each.name == "Zipper middle")
    found = fitted(position.model, position.view.peers, position.domains, next(middle.find(position)))
    assert "r2c2 is 1" not in worded(position, found)
