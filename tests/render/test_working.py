"""A digit that goes for more than the plain spare, or whichever place another has, is given its reason."""

from dataclasses import replace

from explainer.arguments.choice import fitted
from explainer.model.bits import mask_of
from explainer.render.sentences import Memory, said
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
    assert "r1c345 must make at most 9, but a digit above 3 in r1c3 or r1c4 would make that at least 1 + 4 + 5" in text


def test_a_limit_that_would_repeat_a_digit_is_stated_as_it_ends_up():
    text = reading("arrow r1c1 -> r2c4 r2c5", {0: range(4, 10), 13: [1, 2]}, {12: range(3, 10)})
    assert "r2c4 is at least 3 (4 − 2 = 2 would repeat a digit)" in text


def test_places_that_play_the_same_part_are_one_case():
    position = start("entropic r1c1 r1c2 r1c3", dict.fromkeys(range(3, 9), range(1, 9)))
    text = worded(position, next(housed_digits(position)))
    assert "Wherever it is, the others cannot be 7 or 8" in text and "If it is" not in text


def test_options_with_a_combination_in_them_say_which_cells_take_what():
    text = reading("arrow r2c2 -> r1c3 r1c4 r1c5", {10: [6, 7]}, {2: [1, 2, 3, 4]}, listed=True)
    assert "the only options are 1 + 2 + 3 = 6, and 1 + 2 + 4 = 7 (r1c345 in any order)" in text


def test_a_candidate_that_fails_names_the_digits_that_it_would_need():
    text = reading("arrow r8c6 -> r8c7 r7c7", {69: [1, 4], 60: [3, 4, 6, 8]}, {68: [1, 2, 3, 4, 5, 7, 8, 9]})
    assert "would need r7c7 to be 2 or 5" in text


def test_two_equal_cells_list_no_options():
    text = reading("arrow r3c2 -> r2c4", {12: [1, 3, 4], 19: [2, 3, 4]}, {12: [3, 4], 19: [3, 4]})
    assert "options" not in text and text.endswith("are 3 or 4.")
