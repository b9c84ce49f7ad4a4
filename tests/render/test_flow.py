"""How steps are put together: what heads them, what they share, and how they point to each other."""

import re

import pytest

from explainer.render.markdown import to_markdown
from explainer.render.sections import sections
from tests.support import corpus_guide, guide_of

PAIRS = ("r1c1", "r1c2"), ("r5c5", "r5c6")
VALUES = "size 6\nyinyang\nvalue shaded = row + column\nthermo r1c2 r1c1..r4c1 r3c2"


def steps_of(puzzle):
    return guide_of(puzzle, full=True).steps


def headings(name):
    return [step.heading for step in corpus_guide(name).steps]


def test_a_bound_on_values_is_carried_along_a_thermometer_in_one_sentence():
    guide = guide_of(VALUES, full=True)
    assert "the values of r3c1, r2c1 and r1c1 are at most 4, 3 and 2 in turn" in guide.steps[1].text
    assert [step.heading for step in guide.steps[:2]] == [
        "The thermometer r1c2–r3c2",
        "The thermometer r1c2–r3c2, continued",
    ]
    assert "Values rise at each step" in (text := to_markdown(guide)) and "Digits rise" not in text


def test_a_value_is_not_given_beside_the_digit_and_colour_that_make_it():
    step = steps_of("size 6\nyinyang\nvalue shaded = row + column\nthermo r4c4 r5c4 r4c5\ngiven r4c1 1")[0]
    assert "so r5c4 is unshaded, r4c5's value is at least 4 and r5c4 is at least 3." in step.text


def test_a_combination_of_values_names_its_doubled_digit_after_it():
    text = " ".join(step.text for step in steps_of("size 6\ndoublers\ncage 18 r1c1 r1c2 r1c3\ngiven r1c6 1"))
    assert "can only give {2,4,12} with a doubled 6 or {2,6,10} with a doubled 5, so" in text


def test_a_whole_row_is_called_a_row():
    text = to_markdown(corpus_guide("layers-light-and-shade"))
    assert "Shadedsum: 3 in row 1; 11 in row 2;" in text and "the shaded digits of column 1 must make 21" in text
    assert "r1c123456" not in text


def test_reading_a_cells_digit_off_its_colour_joins_the_step_that_coloured_it():
    step = next(step for step in corpus_guide("layers-light-and-shade").steps if "As a shaded cell" in step.text)
    assert step.heading == "No 2×2 at r2c5"


def test_the_drawing_that_is_left_has_a_section_of_its_own():
    names = list(sections(corpus_guide("layers-odd-steps").steps).values())
    assert names[-2:] == ["Finishing the grid", "With every digit placed"]


def test_a_heading_names_both_ideas_of_its_step():
    assert "The 14 cage at r1c5, then the 4 cage at r2c5" in headings("layers-twice-over")


def test_a_heading_says_what_is_added_up_and_where_singles_fall():
    assert "Adding up columns 5 and 6" in headings("own-level-ground")
    assert "Singles complete boxes 2 and 4" in headings("kropki-6x6")


def test_copies_along_region_sums_are_argued_once():
    step = steps_of("regionsum r1c3 r2c4\nregionsum r5c3 r6c4\ncandidates r1c3 7 8\ncandidates r5c3 7 8")[1]
    assert step.heading == "Copying the candidates of r1c3 and r5c3" and step.text.count("gives") == 1
    assert "In the same way, r2c4 (equal to r1c3) is 7 or 8." in step.text


def test_only_a_step_that_places_nothing_and_waits_long_says_where_it_is_used():
    assert "uses this" not in corpus_guide("kropki-6x6").steps[1].text  # step 4 does
    promises = [step for step in corpus_guide("bitclock-9x9").steps if "uses this" in step.text]
    assert not any(step.placed for step in promises)


@pytest.mark.parametrize("name", ["kropki-6x6", "bitclock-9x9", "small-sums", "layers-twice-over"])
def test_a_step_that_is_promised_does_use_the_result(name):
    steps = corpus_guide(name).steps
    for step in steps:
        for number in re.findall(r"Step (\d+) uses this", step.text):
            assert step.number in steps[int(number) - 1].uses


def test_a_picture_stands_for_the_steps_behind_its_candidates():
    text = corpus_guide("kropki-6x6").steps[4].text
    assert "step" not in text


def test_a_cell_that_is_left_one_digit_shows_its_marks():
    step = corpus_guide("bitclock-9x9").steps[5]
    assert "r5c3 is not 1, leaving r5c3 = 3." in step.text and step.is_pictured


def test_a_digit_that_is_seen_in_no_house_is_named():
    text = " ".join(step.text for step in steps_of("size 6\nantiknight\ngiven r3c3 1\nthermo r1c4 r1c5"))
    assert "r1c4 is not 1 (it is a knight's move from the 1 in r3c3), so r1c5" in text


def test_a_sum_that_is_made_again_in_another_box_says_so():
    arrows = [f"arrow r1c4 -> r{r}c3 r{r}c2\narrow r9c6 -> r{10 - r}c7 r{10 - r}c8" for r in (1, 2, 3)]
    first, second = steps_of("\n".join(arrows))[2:4]
    assert (first.heading, second.heading) == ("Adding up box 1", "Adding up box 9")
    assert second.text.startswith("This follows the pattern of step 3. Box 9") and "pattern" not in first.text


def test_a_list_of_fillings_that_comes_again_on_other_cells_is_given_once():
    marks = [f"whisper {a} {b}\ncandidates {a} 2 3 4 6 7 8\ncandidates {b} 2 3 4 6 7" for a, b in PAIRS]
    text = steps_of("\n".join(marks))[1].text
    assert text.count("must read") == 1 and text.endswith("The same goes for r1c1 and r1c2.")


def test_a_step_that_crosses_several_kinds_of_clue_is_headed_by_its_result():
    assert headings("kropki-6x6")[1] == "Narrowing down r5c4"


def test_a_projection_names_the_total_that_its_cells_lack():
    text = " ".join(step.text for step in corpus_guide("zones-left-over").steps)
    assert re.findall(r"cannot be a lone (.)", text) and not re.search(r"cannot be a lone \D", text)


def test_a_heading_starts_with_the_clue_that_its_step_starts_with():
    step = steps_of("cage 8 r8c4 r8c5 r9c5\narrow r6c5 -> r7c4 r7c6\ngiven r7c5 5")[1]
    assert step.heading == "The 8 cage at r8c4, then the arrow from r6c5" and step.text.startswith("The 8 cage")


def test_two_dots_that_each_place_a_digit_and_share_nothing_are_two_steps():
    puzzle = "white r1c1 r1c2\ncandidates r1c1 1 2\ncandidates r1c2 3 7\nwhite r9c8 r9c9\n"
    steps = steps_of(puzzle + "candidates r9c8 8 9\ncandidates r9c9 2 7")
    assert sorted(sorted(step.placed) for step in steps if step.placed) == [[0, 1], [79, 80]]
