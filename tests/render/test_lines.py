"""How lines are named and read, and how a house's digits are counted against them."""

import pytest

from explainer.model.argument import Fillings, Lemma
from explainer.render.sentences import Memory, said
from explainer.render.sentences.partners import in_common
from explainer.render.sentences.titles import shown
from explainer.render.sentences.words import Words, tell
from explainer.techniques.classes.quotas import quotas
from tests.render.test_working import reading
from tests.support import corpus_guide, guide_of, start
from tests.techniques.test_classes import finds


def names(text):
    return {each.source.name for each in start(text).model.constraints if each.source.lines}


def counts(text):
    return [Memory().sentence(said(part, Memory())) for part in finds(quotas, text)]


def steps_of(text):
    return guide_of(text, full=True).steps


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("renban r1c4..r1c7", "the renban r1c4–r1c7"),
        ("whisper r1c1 r2c2 r3c3 r4c4", "the whisper r1c1–r4c4"),
        ("renban r1c4 r2c5 r1c6", "the renban r1c4–r2c5–r1c6"),
        ("thermo r5c4 r4c5 r4c6 r5c5 r4c4", "the thermometer from r5c4"),
        ("thermo r1c1..r1c4 r2c4\nthermo r1c1..r3c1", "the thermometer from r1c1 round to r2c4"),
    ],
)
def test_only_a_straight_line_is_named_by_its_ends_alone(text, name):
    assert name in names(text)


def test_two_cells_of_a_thermometer_are_compared_without_the_rest():
    text = reading("thermo r1c1..r1c4", {0: [2, 5], 1: [3, 4, 5]}, {0: [2]})
    assert text.endswith("2 or 5, so the only way down the thermometer r1c1–r1c4 is **r1c1 = 2**.")


def test_a_fact_stands_by_the_result_that_it_gives():
    text = reading("thermo r2c3 r1c3\ngiven r9c3 9", {}, {11: range(1, 8), 2: range(2, 9)})
    assert text == "The thermometer rises from r2c3 to r1c3, so r1c3 is not 1. It sees a 9, so r2c3 is at most 7."


def test_a_placed_digit_drops_out_of_a_count():
    found = counts("thermo r2c3 r1c3\ngiven r5c3 9\ncandidates r9c3 7 8")
    assert found and all(text.startswith("r9c3 is 7 or 8. ") and "leave nothing for r9c3" in text for text in found)


def test_high_and_low_are_defined_before_a_count_uses_them():
    rest = "".join(f"\ncandidates r{row}c4 5 6 7 8 9" for row in (6, 7, 8, 9))
    text = next(text for text in counts("whisper r2c4 r2c3 r3c4" + rest) if "four low digits" in text)
    assert text.startswith("Call 1–4 low and 6–9 high")
    assert "r145c4 can take only three, so at least one of r2c4 and r3c4 is low" in text


def test_a_count_says_that_one_of_two_whisper_neighbours_is_low():
    found = counts("whisper r3c1 r4c1\ngiven r9c1 9\ncandidates r7c1 1 2 3\ncandidates r8c1 1 2 3")
    assert any("One of the whisper neighbours r3c1 and r4c1 is low." in text for text in found)


def test_two_cells_with_one_between_them_are_on_the_same_side():
    found = counts("whisper r7c8 r8c9 r8c8\ncandidates r8c9 2 3 7 8\ncandidates r5c8 7 8 9\ncandidates r6c8 7 8 9")
    assert any("r8c9 is not 1 or 9, so neither is 4 or 6. So both are low" in text for text in found)


def test_the_opening_does_not_list_the_odd_cells_again():
    assert steps_of("odd r1c1 r5c5\neven r9c9")[0].text.count("Pencil 1, 3, 5, 7 and 9 into the odd cells.") == 1


def test_an_index_is_named_where_the_last_one_read_another_way():
    text = " ".join(step.text for step in steps_of("index column r2c8\nindex row r3c3\ngiven r3c8 2\ngiven r9c8 3"))
    assert "Likewise" not in text and "(indexing " in text


def test_a_step_that_no_one_idea_fills_is_headed_by_what_it_finds():
    assert "Finding the 9 in r2c8" in [step.heading for step in corpus_guide("keypad-lines").steps]


def test_a_bound_does_not_end_at_a_digit_that_its_cell_sees():
    text = reading("renban r6c6 r6c5\ngiven r5c5 5", {50: [1, 2, 3, 4]}, {49: [1, 2, 3, 4]})
    assert text.endswith("its renban partner r6c5 is at most 5. It sees a 5, so it is at most 4.")


def test_two_neighbours_that_lose_a_digit_together_are_told_why():
    text = " ".join(step.text for step in steps_of("whisper r3c3 r4c3\ngiven r9c3 9"))
    assert "(a 4 needs a 9)" in text


def test_a_squeeze_on_several_whispers_speaks_of_any():
    text = " ".join(step.text for step in steps_of("whisper r1c1..r1c3\nwhisper r5c4..r5c6"))
    assert "On any whisper, a 4 can only be next to a 9" in text


def test_a_between_line_says_what_its_digits_ask_of_the_ends():
    text = steps_of("between r1c1..r1c4\ngiven r1c2 2\ngiven r1c3 8\ngiven r5c1 1")[0].text
    assert "so one end is 1 and the other is 9. r1c1 sees a 1, so it is the higher end: r1c1 = 9 and r1c4 = 1." in text


def test_a_between_line_says_how_far_apart_its_ends_are():
    text = steps_of("between r1c1..r1c4\ngiven r1c1 1")[0].text
    assert "r1c2 and r1c3 (both in row 1) are two different digits between r1c1 and r1c4, so the ends differ" in text


def test_a_thermometer_is_capped_by_the_nearest_digit():
    text = steps_of("thermo r1c1..r1c5\ngiven r1c4 7\ngiven r1c5 8\ncandidates r1c1 3 5\ngiven r5c2 4")[1].text
    assert "r1c4 is 7" in text and "r1c5 is 8" not in text


def test_one_even_cell_is_named():
    assert steps_of("even r1c1")[0].text == "Pencil 2, 4, 6 and 8 into the even cell, r1c1."


def test_a_known_digit_gives_its_partner_all_its_options():
    position = start("black r1c1 r1c2\ngiven r1c1 4\ngiven r5c2 2", {1: [1, 8]})
    clue = next(each for each in position.view.filters if each.source.lines)
    text = tell(Lemma(clue.source.law, clue.cited), Words(position, {0: 1 << 4}, {1: ~(1 << 1)}))
    assert text.endswith("its black-dot partner r1c2 is 2 or 8. It sees a 2, so **r1c2 = 8**.")


def test_a_squeeze_bars_the_same_digits_from_every_cell():
    text = " ".join(step.text for step in steps_of("whisper r1c1..r1c5\ngiven r5c3 4"))
    assert "In particular, r1c234 are not 4 or 6." in text


def test_a_technique_has_a_plain_name_for_the_reader():
    assert shown("House quota") == "Counting a house's digits" and shown("X-wing") == "X-wing"


def test_twins_keep_the_digits_that_both_can_take():
    position = start("palindrome r1c6 r2c7", {5: [1, 2, 8], 15: [2, 4, 8]})
    clue = next(each for each in position.view.filters if each.source.lines)
    w = Words(position, {cell: position.domains[cell] for cell in (5, 15)}, dict.fromkeys((5, 15), 1 << 2 | 1 << 8))
    text = in_common(Fillings(clue.cited, ()), w)
    assert text == "r1c6 is 1, 2 or 8, and its palindrome twin r2c7 is 2, 4 or 8, so both are 2 or 8."


def test_two_cells_apart_on_a_thermometer_are_compared_by_their_distance():
    text = reading("thermo r1c1..r1c5", {2: [5, 6]}, {4: [7, 8, 9]})
    assert text == "r1c3 is 5 or 6, so two cells further up its thermometer, r1c5 is at least 7."


def test_a_thermometer_is_read_without_a_premise_that_a_nearer_digit_replaces():
    text = reading("thermo r1c1..r1c3\ngiven r1c2 5", {0: [2, 3, 4]}, {2: [6, 7, 8, 9]})
    assert text == "r1c2 is 5, so further up its thermometer, r1c3 is at least 6."


def test_a_step_is_headed_by_its_hardest_clue_where_the_rest_comes_after():
    steps = steps_of("black r5c3 r5c4\nblack r5c4 r5c5\nblack r5c5 r5c6\nblack r7c4 r7c5\nantiknight")
    assert steps[1].heading == "Run of black dots in row 5"
