"""A clash on a line or an unmarked edge is shown, not just asserted."""

from itertools import product

import pytest

from explainer.model.argument import Among, Chain, Clash, Fillings, Link, Spot, cited
from explainer.model.bits import mask_of, members
from explainer.render.sentences.following import dead_end
from explainer.render.sentences.words import Words, tell
from explainer.techniques.equality.shared import shared_combinations
from explainer.techniques.squeeze import brought_digits
from tests.render.test_lists import masks, ways
from tests.support import start, told, words_of


def clue_on(position, cells):
    return next(each.cited for each in (*position.view.filters, *position.view.joints) if {*each.vars} == {*cells})


def shared(puzzle, candidates=None):
    position = start(puzzle, candidates)
    return " ".join(words_of(told(position, found)[0]) for found in shared_combinations(position))


def test_an_unmarked_edge_names_the_mark_that_a_pair_would_need():
    text = shared("all kropki given\nwhite r1c1 r1c2\nwhite r1c2 r2c2\nwhite r2c2 r2c1")
    assert "the run of white dots r1c1–r1c2–r2c2–r2c1" in text.lower()
    assert "{3,6} would need a black dot there. So r1c1 and r2c1 are not 3" in text


@pytest.mark.parametrize(("word", "digit", "barred"), [("xv", 4, "1 or 6"), ("kropki", 4, "2, 3, 5 or 8")])
def test_a_single_by_an_unmarked_edge_names_the_digits(word, digit, barred):
    assert (
        clue_on(start(f"all {word} given"), (0, 1)).source.law.label(1, -1, 0, digit).endswith(f"r1c1, so not {barred}")
    )


def test_a_line_is_followed_to_the_cell_that_fails():
    text = shared("x r2c2 r3c2\nwhisper 4 r2c2 r1c3 r2c3 r3c3 r3c2")
    assert "With r2c2 = 1 and r3c2 = 9, r1c3 would be from 5 to 8, and r2c3 would be 2, 3 or 4, leaving nothing" in text


def test_a_dead_end_is_given_only_where_no_filling_is_left():
    position = start("whisper r1c1..r1c4")
    clue, found = clue_on(position, range(4)), 0
    for first, last in product(range(1, 10), repeat=2):
        w = Words(position, masks({1: [1, 2, 3, 7, 8]}))
        if first != last and dead_end(w, clue, {0: 1 << first, 3: 1 << last}):
            found += 1
            rows = ((first, b, c, last) for b, c in product(members(w.mask(1)), range(1, 10)))
            assert not any(len({*r}) == 4 and all(abs(r[i] - r[i + 1]) >= 5 for i in range(3)) for r in rows)
    assert found


def test_a_sum_drops_combinations_by_their_total():
    text = shared("renban r1c2..r1c4\narrow r1c1 -> r1c2 r1c3 r1c4")
    assert "is a run of three. On the arrow from r1c1 they make at most 9: {1,2,3} or {2,3,4}" in text


def test_a_cage_fails_by_the_digits_that_it_lacks():
    few = dict.fromkeys(range(3), (1, 2, 3, 4, 6, 7, 8))
    position = start("cage 20 r1c1..r1c3", few)
    rows = Fillings(clue_on(position, range(3)), ways([(0,), (1, 2)], [[5], (7, 8)], [[9], (3, 8)], [[9], (4, 7)]))
    text = tell(Clash(Among((0,), mask_of([5, 9])), rows), Words(position, masks(few)))
    assert "{5,6,9} or {5,7,8}, so it needs a 5 or a 9, and has no place for one" in text


def test_a_digit_says_which_partner_it_needs():
    marks = {cell: [1, 2, 3, 4, 5, 7, 8, 9] for cell in range(2, 9)}
    position = start("whisper r1c1 r2c1\nwhisper r1c2 r2c2", marks)
    text = words_of(told(position, next(brought_digits(position)))[0])
    assert "Along the whisper, a 6 needs a 1, so there is a 1 in r2c1 or r2c2." in text


def test_a_chain_from_the_cell_that_it_narrows_tries_the_digit():
    position = start("whisper r1c2 r2c1")
    row, column = (next(c for c in position.view.apart if c.source.name == name) for name in ("row 1", "column 1"))
    links = Link(Spot(1, (0,)), Spot(1, (1,)), row), Link(Spot(2, (9,)), Spot(2, (18,)), column)
    line = cited(*clue_on(position, (1, 9)).pieces)
    text = tell(Chain(links, (line,)), Words(position, {}, {0: ~(1 << 2)}))
    assert "If r1c1 is 2, the 1 is in r1c2. Then its whisper neighbour r2c1 cannot be 2" in text


def test_an_unmarked_edge_bars_only_the_digits_that_the_cell_still_had():
    label = clue_on(start("all xv given"), (0, 1)).source.law.label
    assert label(1, 1 << 2 | 1 << 4, 0, 3).endswith("r1c1, so not 2")
