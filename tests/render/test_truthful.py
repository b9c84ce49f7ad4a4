"""A step's words claim no more than is so, and credit each fact to what gave it."""

from dataclasses import replace

from explainer.model.argument import Addend, Addition, Among, Cited, Fillings, NakedSet, Seat
from explainer.model.bits import mask_of
from explainer.model.constraints import Source, Sum
from explainer.plan.meeting import met
from explainer.plan.polishing import polished
from explainer.render.markdown import to_markdown
from explainer.render.pencil import Note
from explainer.render.sentences.memory import Memory
from explainer.render.sentences.words import Words, tell
from tests.support import guide_of, start, text_of, told, verified, words_of


def masks(digits):
    return {cell: mask_of(some) for cell, some in digits.items()}


def reading(puzzle, candidates=None, shown=None):
    """The words for what the puzzle's one clue gives; or for just `shown`."""
    position = start(puzzle, candidates)
    found = next(each for each in position.view.filters if each.source.lines).infer(position.domains)
    found = replace(found, conclusions=masks(shown)) if shown else found
    return words_of(told(position, next(met(position, found)))[0])


def listed(position, pieces, ways, premises, shown, memory=None):
    rows = tuple(tuple(Among(cells, mask_of(digits)) for cells, digits in way.items()) for way in ways)
    node = Fillings(Cited(pieces[0].source, tuple(pieces)), rows)
    return tell(node, Words(position, masks(premises), masks(shown), memory or Memory()))


def clue(position, tag):
    return [each for each in position.model.constraints if each.source.tag == tag]


def test_a_bound_says_that_it_leaves_out_the_digit_being_tried():
    marks = dict.fromkeys((32, 41, 50), range(3, 10)) | {59: [4, 9]}
    text = reading("doublearrow r3c6..r7c6", marks, {59: [9]})
    assert "3 + 5 + 6 = 14 (as they are at least 3, and they cannot repeat the 4)" in text


def test_a_total_that_fails_only_by_a_repeat_says_so():
    marks = {7: [3, 4, 6, 7, 8], 8: [4, 6, 7, 8], 17: [4, 6, 7, 8]}
    assert "11, which is possible only with a second 7" in reading("sum 18 r1c8 r1c9 r2c9", marks, {7: [3, 4, 6, 8]})


def test_a_long_side_is_added_up_house_by_house():
    text = reading("doublearrow r1c6 r1c5 r2c4 r3c4 r4c4 r5c5 r6c6 r6c7 r6c8 r5c9 r4c9")
    assert (
        "The three cells in box 5 make at least 1 + 2 + 3 = 6" in text
        and "the line must make at least 6 + 6 + 6 = 18" in text
    )


def test_a_thermometer_reads_out_no_lost_digit():
    assert "at most 3-4-6" in reading("thermo r1c9..r1c7", dict.fromkeys((6, 7, 8), (2, 3, 4, 6)))


def test_a_list_says_just_which_cells_may_swap():
    position, ways = start("arrow r1c1 -> r1c2 r1c3"), [{(1, 2): (2, 4), (0,): [6]}, {(1, 2): (3, 6), (0,): [9]}]
    pieces, either = clue(position, "arrow")[:1], {1: [2, 3, 4, 6], 2: [2, 3, 4, 6]}
    assert "the arrow from r1c1 can only be {2,4} (with r1c1 = 6) or {3,6} (with 9)" in listed(
        position, pieces, ways, either, {0: [6, 9]}
    )
    fixed = listed(position, pieces, ways, {1: [4, 6], 2: [2, 3]}, {0: [6, 9]})
    assert "4 + 2 = 6, and 6 + 3 = 9." in fixed


def test_a_long_list_gives_no_idle_premise():
    position = start("doublearrow r1c7 r2c8 r3c9 r4c9 r5c8 r6c9 r7c9 r8c8 r9c7")
    nines, eights = (26, 35, 53, 62), (16, 43, 70)
    ways = [{nines: (1, 2, 3, 4), eights: (1, 2, 4)}, {nines: (1, 2, 3, 5), eights: (1, 2, 3)}]
    text = listed(position, clue(position, "double arrow")[:1], ways, {6: [9], 78: [8]}, {26: range(1, 6)})
    assert "= 17. The only options" in text and "{1,2,3,4} in r3467c9 and {1,2,4} in r258c8" in text


def test_a_line_offers_no_option_that_another_clue_on_it_has_ruled_out():
    position, memory = start("regionsum r2c2 r3c3 r3c4 r4c3 r5c2\nzipper r2c2 r3c3 r3c4 r4c3 r5c2"), Memory(step=1)
    ways = [{(10, 20): (2, 4), (21,): [6], (29, 37): (2, 4)}, {(10, 20): (3, 4), (21,): [7], (29, 37): (2, 5)}]
    assert "3 + 4 = 2 + 5 = 7" in listed(position, clue(position, "region sum"), ways, {}, {21: [6, 7]}, memory)
    memory.begin(2, [])
    rows = [{(c,): [d] for c, d in zip((10, 20, 21, 29, 37), row)} for row in ((2, 4, 6, 2, 4), (3, 2, 7, 5, 4))]
    text = listed(position, clue(position, "zipper"), rows, {}, {37: [4]}, memory)
    assert "only option is 4 + 2 = 2 + 4 = 6, given the options in" in text


def test_a_step_is_credited_only_with_what_it_gave():
    position = guide_of("given r9c2 3\ngiven r2c9 6", full=True).end

    def said(facts, note):
        return Words(position, masks(facts), {}, Memory(sources={10: [Note(5, None, mask_of(note))]})).facts()

    assert said({10: [2, 4], 19: [1, 2, *range(4, 10)]}, [2, 4]).startswith("r3c2 sees a 3 and r2c2 is 2 or 4 (step")
    assert said({10: [1, 3, 4, 5, 7, 8, 9]}, [1, *range(3, 10)]).startswith("r2c2 sees a 6 and is not 2 (step")
    assert "(step" not in said({10: [2, 4]}, [2, 3, 4])


def test_each_letter_is_explained_once_where_it_is_first_used():
    steps = guide_of("size 6\nregionsum r1c2..r1c5\nregionsum r4c2..r4c5", full=True).steps
    text = " ".join(step.text for step in steps)
    assert text.count("total of each part") == 2 and "Here T is the total of each part of the line from r4c2" in text


def test_a_line_with_two_rules_is_counted_both_ways():
    position = start("regionsum r9c2 r8c3 r8c4 r9c5 r8c6\nzipper r9c2 r8c3 r8c4 r9c5 r8c6")
    parts, pairs, total = clue(position, "region sum"), clue(position, "zipper"), 81
    addends = (*(Addend(each, 1) for each in parts), *(Addend(each, -1) for each in pairs))
    w = Words(position, {}, {})
    text = tell(Addition(addends, Sum(Source((), ""), (66, total), (3, -2), 0, 0)), w)
    assert "The same five cells make 2×S and also 3×r8c4" in text
    assert w.claim(total, mask_of((3, 6, 9, 12))) == "a multiple of 3 up to 12"


def test_an_opening_rule_is_pencilled_on_every_clue_that_it_covers():
    position = start("arrow r1c1 -> r1c2 r1c3\narrow r5c5 -> r5c6 r5c7")
    first = next(each for each in position.view.filters if each.source.lines)
    found = polished(position, [replace(first.infer(position.domains), premises={})], prune=False)
    assert any(each.opening and not each.conclusions.get(41, -1) >> 9 & 1 for each in found)


def test_what_is_left_outside_a_sandwich_is_given_as_a_pair():
    assert "r3c89, total 35 − 27 = 8, and row 3 already has its 2, so they are {3,5}" in text_of(
        "sandwich 27 row 3\ngiven r3c1 9\ngiven r3c4 2\ngiven r3c7 1"
    )


def test_digits_that_can_still_swap_do_not_go_in_only_one_way():
    position = start("cage 10 r1c1..r1c4", {0: [1, 5], 1: [2, 6], 2: [3, 4], 3: [3, 4]})
    shown = dict.fromkeys(range(4), (1, 2, 3, 4))
    text = listed(position, clue(position, "cage")[:1], [{(0, 1, 2, 3): (1, 2, 3, 4)}], {}, shown)
    assert "one way" not in text and "**r1c1 = 1**" in text and "**r1c2 = 2**" in text


def test_a_digit_with_one_seat_names_what_keeps_it_from_the_others():
    position = guide_of("given r1c9 4", full=True).end
    source, cells = Source((1,), "the cage"), (0, 1, 9)
    node = Fillings(Cited(source, (Sum(source, cells, (1, 1, 1), 7, 7),)), ((Among(cells, 0b10110),),), (Seat(4, 9),))
    text = tell(node, Words(position, {}, {9: 1 << 4}))
    assert "Only r2c1 can take the 4, as the other open cells see the 4 in r1c9" in text


def test_four_cells_are_no_quad_where_that_is_a_clue():
    node, shown = NakedSet((0, 1, 2, 3), 0b11110), {4: ~0b11110}
    assert "form the quad" in tell(node, Words(start(""), {}, shown))
    assert "form the set" in tell(node, Words(start("quad r5c5 45"), {}, shown))


def test_a_guide_in_text_says_that_it_shows_no_marks():
    guide = guide_of("size 4\nrenban r1c1 r1c2")
    assert "lack the colours and marks" in to_markdown(guide)
    assert "lack the colours and marks" not in to_markdown(guide, lambda name, svg: name)


def test_a_count_says_what_a_second_dot_holds_and_does_not_point_back_across_other_facts():
    text = text_of("black r8c2 r8c3\nblack r8c5 r8c6\ncandidates r8c1 1 2 3 4\ncandidates r8c9 1 2 3 4")
    assert "r8c1 and r8c9 are low. Across the black dot, at least one of r8c2 and r8c3 is low too." in text
    assert "same goes" not in text


def test_a_slow_thermometer_counts_the_rises_that_its_houses_force():
    text = text_of("size 4\nslowthermo r1c1 r1c2 r2c3 r3c3 r4c2 r4c1")
    assert "must rise wherever two neighbours on it share a house" in text
    assert "must read 1-2-2-3-3-4" in text and "would fail" not in text


def test_a_removal_after_a_placed_digit_names_its_own_digits():
    position = start("antiknight", {39: [3, 5], 48: [3, 5], 40: [3, 4]})
    lacking = position.board.anything & ~mask_of([3, 5])
    text = Words(position, {}, dict.fromkeys([3, 12, 40, 37, 46], lacking)).cleared([39, 48], mask_of([3, 5]))
    assert "leaving **r5c5 = 4**. r5c2 and r6c2 see r5c4 and r6c4" in text and text.endswith("not 3 or 5 either")


def test_one_long_line_may_place_all_its_cells_in_one_inference_that_verifies():
    line = "r3c6 r4c6 r5c5 r6c4 r5c3 r5c2 r4c1 r3c2 r2c1 r2c2 r3c3"
    guide = guide_of(f"size 6\nslowthermo {line}", full=True)
    assert len(guide.steps[0].parts[0].placed) > 9 and verified(guide)
