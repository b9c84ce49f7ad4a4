"""A list of fillings comes with the reason that decides it, or gives way to that reason."""

import pytest

from explainer.arguments.choice import fitted
from explainer.model.argument import Among, Branch, Cited, Clash, Fillings, Lemma, Seat, Trials, cited
from explainer.model.bits import mask_of
from explainer.model.constraints import Source, Sum
from explainer.render.sentences.memory import Memory
from explainer.render.sentences.words import Words, tell
from explainer.techniques.holding import needed_digits
from tests.render.test_working import reading, worded
from tests.support import start


def ways(groups, *rows):
    return tuple(tuple(Among(cells, mask_of(digits)) for cells, digits in zip(groups, row)) for row in rows)


def masks(facts):
    return {cell: mask_of(digits) for cell, digits in facts.items()}


def of_a_sum(terms, total, candidates, aims, groups, *rows):
    """The words for these fillings of a sum that is no clue of the puzzle."""
    position = start("given r9c9 1", candidates)
    made = Sum(Source((), "the sum"), tuple(terms), tuple(terms.values()), total, total)
    return tell(Fillings(cited(made), ways(groups, *rows)), Words(position, masks(candidates), masks(aims)))


def test_one_candidate_is_tried_in_place_of_a_list():
    text = reading("renban r2c1 r1c1 r1c2\ngiven r1c9 2\ngiven r3c3 6", {}, {9: range(2, 10)}, listed=True)
    assert "a 1 in r2c1 would need a 2 in r1c1 or r1c2, but they see the 2 in r1c9. So r2c1 is not 1." in text


def test_a_cage_names_the_digits_that_it_sees():
    text = reading("cage 12 r1c1 r1c2\ngiven r1c7 3\ngiven r2c3 5", {}, {0: [4, 8], 1: [4, 8]})
    assert text.startswith("The 12 cage at r1c1 sees the 3 in r1c7 and the 5 in r2c3, so it must be {4,8}")


def test_the_cells_of_a_combination_are_spoken_of_alike():
    few = {1: [1, 2, 3, 8], 2: [1, 2, 3, 8]}
    text = reading("arrow r1c1 -> r1c2 r1c3\ngiven r1c1 9", few, {1: [1, 8], 2: [1, 8]})
    assert "They are 1, 2, 3 or 8, so they must be {1,8}" in text


def test_one_cell_of_two_says_what_its_partner_would_be():
    text = reading("black r1c1 r1c2\ngiven r5c2 4", {0: [6, 8], 1: [1, 2, 3, 6, 8]}, {0: [6], 1: [3]})
    assert "r1c1 is 6 or 8, so its black-dot partner r1c2 is 3 or 4. But r1c2 sees a 4, so **r1c1 = 6** and" in text


def test_a_short_list_is_recalled_with_what_thins_it():
    position, memory = start("cage 9 r5c1 r5c2 r5c3\ngiven r5c3 3", {}), Memory()
    cage = next(each.cited for each in position.view.filters if 36 in each.vars)
    both, facts = ways([(36, 37)], [(1, 5)], [(2, 4)]), {38: 1 << 3}
    memory.begin(1, ())
    tell(Fillings(cage, both), Words(position, facts, masks({36: [1, 2, 4, 5]}), memory))
    memory.begin(2, ())
    few = masks(dict.fromkeys([36, 37], (1, 2, 5)))
    text = tell(Fillings(cage, both[:1]), Words(position, facts | few, masks({36: [1, 5], 37: [1, 5]}), memory))
    assert "r5c1 and r5c2 were {1,5} or {2,4} in" in text and "They are not 4, so they are down to {1,5}" in text


def test_the_last_two_cells_of_a_cage_mind_its_placed_digit():
    text = reading("cage 8 r1c1 r1c2 r1c3\ngiven r1c3 3", {0: [1, 2], 1: [1, 2, 4]}, {0: [1], 1: [4]})
    assert "r1c1 is 1 or 2, so r1c2 is 3 or 4. But r1c2 sees a 3, so **r1c1 = 1** and **r1c2 = 4**" in text


def test_a_pair_is_put_in_order_by_one_reason():
    position = start("cage 15 r1c1 r1c2", {0: [8, 9], 1: [6, 9]})
    node = Fillings(position.view.filters[0].cited, ways([(0, 1)], [(6, 9)]), (Seat(6, 1),))
    text = tell(
        node, Words(position, masks({0: [1, 2, 3, 4, 5, 8, 9], 1: [1, 2, 3, 4, 5, 6, 9]}), masks({0: [6, 9], 1: [6]}))
    )
    assert text.endswith("r1c1 is 8 or 9, so **r1c1 = 9** and **r1c2 = 6**.") and "Only" not in text


def test_the_orders_of_one_run_are_not_listed():
    position = start("renban r1c1..r1c5\ngiven r1c1 1", {3: [2, 5], 4: [2, 5]})
    rows = [[(a,), (b,), (c,), (d,)] for a, b in ((3, 4), (4, 3)) for c, d in ((2, 5), (5, 2))]
    node = Fillings(position.view.filters[0].cited, ways([(1,), (2,), (3,), (4,)], *rows))
    text = tell(node, Words(position, masks({0: [1], 3: [2, 5], 4: [2, 5]}), masks({1: [3, 4], 2: [3, 4]})))
    assert "has a 1, so it must be {1,2,3,4,5}. r1c4 and r1c5 are 2 or 5, so r1c2 and r1c3 are {3,4}." in text


def test_an_arrow_at_its_least_says_so():
    aims = {0: [9], 1: [2], 2: [1]}
    text = reading("arrow r1c1 -> r1c2 r1c3 r1c4\ngiven r1c4 6\ngiven r5c2 1", {1: [2, 3, 4, 5, 7, 8, 9]}, aims)
    assert "(it sees a 1) and r1c3 is at least 1. That comes to 2 + 1 + 6 = 9, the most that r1c1 can be" in text


def test_a_known_pair_gives_its_circle():
    few = {1: [1, 2], 2: [1, 2]}
    text = of_a_sum({1: 1, 2: 1, 0: -1}, 0, few, {0: [3]}, [(1, 2), (0,)], [(1, 2), (3,)])
    assert "r1c2 and r1c3 are {1,2}, which make 3: **r1c1 = 3**." in text


def test_a_dot_names_the_pair_that_is_left():
    text = reading(
        "black r1c1 r1c2\ngiven r1c8 2\ngiven r1c9 4", {0: [1, 3, 6, 8], 1: [1, 3, 6, 8]}, {0: [3, 6], 1: [3, 6]}
    )
    assert "r1c1 and r1c2 see 2 and 4, so they must be {3,6}" in text


def test_a_quad_with_a_digit_still_needs_the_others():
    position = start("quad r1c1 2 3 6 7\ngiven r1c1 2", {})
    quad = max(position.view.filters, key=lambda each: len(each.source.law.holds)).cited
    w = Words(position, {0: 1 << 2}, masks(dict.fromkeys([1, 9, 10], (3, 6, 7))))
    text = tell(Fillings(quad, ways([quad.vars], [(2, 3, 6, 7)])), w)
    assert "still needs 3, 6 and 7" in text


def test_a_known_pair_goes_into_a_sum_as_its_total():
    terms, groups = {0: 2, 8: 2, 12: -1, 21: -1}, [(0, 8), (12, 21)]
    rows = [(6, 9), (1, 2)], [(7, 8), (1, 2)]
    text = of_a_sum(terms, 27, {12: [1, 2], 21: [1, 2]}, {0: [6, 7, 8, 9]}, groups, *rows)
    assert "r2c4 and r3c4 are {1,2}, making 3, so r1c1 + r1c9 = 15. They can only be {6,9} or {7,8}" in text


def test_parity_settles_a_pair_of_a_sum():
    terms, groups = {0: 2, 8: 2, 12: -1, 21: -1}, [(0, 8), (12, 21)]
    rows = [(5, 9), (1, 3)], [(6, 8), (1, 3)]
    text = of_a_sum(terms, 24, {12: [1, 2, 3], 21: [1, 2, 3]}, {12: [1, 3], 21: [1, 3]}, groups, *rows)
    assert "r2c4 + r3c4 must be even. They are at most 3, so they are {1,3}. Then r1c1 + r1c9 = 14." in text


def test_a_sum_in_three_parts_is_told_case_by_case():
    few = {0: [6, 8], 12: [1, 2, 4], 22: [1, 2, 4], 33: [1, 2, 4]}
    rows = [(8,), (1, 2), (1,)], [(6,), (1, 4), (1,)]
    text = of_a_sum(dict.fromkeys(few, 1), 12, few, {33: [1]}, [(0,), (12, 22), (33,)], *rows)
    assert "If r1c1 is 6, the rest make 6: {1,4} in r2c4 and r3c5" in text and "If it is 8, they make 4" in text


@pytest.mark.parametrize(
    ("digits", "words"),
    [
        ([6, 8, 9], "They make at least 4, so it is not 9"),
        ([1, 6, 8], "They make at most 10, so it is not 1"),
        ([1, 6, 8, 9], "If it is 1 or 9, they cannot make 11 or 3"),
    ],
)
def test_the_cases_account_for_every_candidate(digits, words):
    few = {0: digits, 12: [1, 2, 4], 22: [1, 2, 4], 33: [1, 2, 4]}
    rows = [(8,), (1, 2), (1,)], [(6,), (1, 4), (1,)]
    assert words in of_a_sum(dict.fromkeys(few, 1), 12, few, {33: [1]}, [(0,), (12, 22), (33,)], *rows)


def test_a_combination_is_not_given_in_two_orders():
    few = {0: [4, 6], 1: [7, 8, 9], 2: [7, 8, 9], 3: [2, 5]}
    rows = [(6,), (7,), (9,), (5,)], [(6,), (9,), (7,), (5,)]
    aims = {0: [6], 1: [7, 9], 2: [7, 9], 3: [5]}
    text = of_a_sum(dict.fromkeys(few, 1), 27, few, aims, [(0,), (1,), (2,), (3,)], *rows)
    assert "the only fit is {7,9} in r1c2 and r1c3, with **r1c1 = 6** and **r1c4 = 5**" in text


def needs(text, candidates):
    position = start(text, candidates)
    found = (fitted(position.model, position.view.peers, position.domains, i) for i in needed_digits(position))
    return " ".join(worded(position, inference) for inference in found)


def test_an_arrow_needs_a_digit_by_a_bound():
    text = needs("arrow r5c1 -> r4c2 r4c3 r4c4", {36: [6, 7, 8]})
    assert "would make at least 2 + 3 + 4 = 9 without a 1, which is too much. Hence they include a 1" in text


def test_a_run_of_dots_is_read_in_order_and_once_for_both_directions():
    text = needs("black r1c1 r1c2\nblack r1c2 r1c3", {})
    assert "r1c1–r1c2–r1c3 must read 1-2-4 or 2-4-8 (in either direction)" in text


def test_the_only_fit_on_a_run_of_dots_shows_the_readings_that_fail():
    dots, few = "black r1c1 r1c2\nwhite r1c2 r1c3\nwhite r1c3 r1c4", {0: [2, 4, 8], 3: [1, 2, 3, 4, 5, 7, 8, 9]}
    position = start(dots, few)
    run = max(position.model.joints, key=lambda joint: len(joint.pieces))
    w = Words(position, masks(few), masks({0: [8], 1: [4], 2: [3], 3: [2]}))
    text = tell(Fillings(Cited(run.source, run.pieces), ways([(0,), (1,), (2,), (3,)], [(8,), (4,), (3,), (2,)])), w)
    assert "must read 2-4-5-6, 4-8-7-6, 8-4-3-2 or 8-4-5-6 along the dots. r1c4 is not 6, so **r1c1 = 8**" in text


def test_what_a_house_asks_of_a_clue_is_a_step_of_its_own():
    position = start("black r1c1 r1c2\ngiven r1c9 4", {})
    dot = position.view.filters[0].cited
    lacking = dict.fromkeys([0, 1], position.board.anything & ~(1 << 4))
    w = Words(position, lacking, masks({0: [1, 2], 1: [1, 2]}), having="with no 3 there, ")
    text = tell(Fillings(dot, ways([(0, 1)], [(1, 2)])), w)
    assert "can only be {1,2} or {3,6} across the black dot. With no 3 there, only {1,2} will do" in text


def test_two_cells_that_fail_each_other_alike_are_one_trial():
    position = start("whisper r1c1 r1c2\ngiven r1c9 9", {})
    line, anything = position.view.filters[0].cited, position.board.anything
    step = Lemma(line.source.law, line)
    tries = tuple(Branch(Among((a,), 1 << 4), Clash(Among((b,), 1 << 9), step)) for a, b in ((0, 1), (1, 0)))
    w = Words(position, dict.fromkeys([0, 1], anything & ~(1 << 9)), dict.fromkeys([0, 1], anything & ~(1 << 4)))
    assert "a 4 in r1c1 or r1c2 would need a 9 in the other, but both see a 9" in tell(Trials(line, tries), w)


def test_three_digits_are_put_in_order_by_their_cells_candidates():
    few = {0: [6, 7], 1: [7, 8], 2: [5, 7, 8]}
    text = reading("cage 20 r1c1 r1c2 r1c3", few, {0: [7], 1: [8], 2: [5]}, listed=True)
    assert text.count("r1c1 is 6 or 7") == 1 and "**r1c1 = 7**" in text


def test_a_renban_with_many_orders_is_told_by_its_runs():
    few = {0: [1, 7, 9], 1: [1, 2, 3, 7, 8, 9], 2: [1, 2, 3, 7, 8, 9]}
    position = start("renban r1c1 r1c2 r1c3", few)
    orders = [(1, 2, 3), (1, 3, 2), (7, 8, 9), (7, 9, 8), (9, 7, 8), (9, 8, 7)]
    node = Fillings(position.view.filters[0].cited, ways([(0,), (1,), (2,)], *([[d] for d in row] for row in orders)))
    assert "can only be {1,2,3} or {7,8,9}" in tell(node, Words(position, masks(few), masks({1: [2, 3, 7, 8, 9]})))


def test_trials_that_fail_at_one_cell_are_told_once():
    position = start("cage 16 r1c1..r1c4", {0: [4, 6]})
    cage = position.view.filters[0].cited
    left = {4: (2, 3, 7), 6: (2, 3, 5)}
    clashes = {d: Clash(Among((0,), mask_of(r)), Fillings(cage, ways([(0, 1, 2)], [r]))) for d, r in left.items()}
    node = Trials(cage, tuple(Branch(Among((3,), 1 << d), clash) for d, clash in clashes.items()))
    text = tell(node, Words(position, masks({0: [4, 6]}), masks({3: [1, 2, 3, 5, 7, 8, 9]})))
    assert "in r1c4 would leave {2,3,7} for r1c123, and a 6 would leave {2,3,5}, but r1c1 is 4 or 6" in text
