"""Small puzzles that need care, of kinds that the soak turns up."""

import re

from tests.support import brute_force, guide_of, saved


def test_a_guide_that_reaches_no_solution_still_places_its_naked_singles():
    guide = saved(guide_of("size 6\ngrid\n.12...\n3.....\n4.....\n5.....\n......\n......\nend\n"))
    assert guide["verdict"] == "multiple"
    assert any(step["placed"].get("r1c1") == "6" for step in guide["steps"])


def test_a_set_of_every_digit_cites_its_cells():
    guide = guide_of("size 4\ngreater r1c3 r1c2\nrenban r3c2 r3c3 r2c3 r1c4\n", full=True)
    assert not guide.known[9] >> 1 & 1


def test_a_clue_that_needs_every_digit_leaves_none_for_a_cell_that_sees_it_all():
    text = "size 4\nwhisper 2 r3c1 r4c1 r3c2 r4c2 r3c2\nblack r3c4 r2c4\neven r3c1\nmodular r4c1 r3c2 r4c3 r4c4\n"
    guide = guide_of(text)
    assert guide.verdict == "broken" and guide.steps and all(" ." not in step.text for step in guide.steps)


def test_a_step_that_is_put_off_keeps_all_that_placed_a_digit_it_leans_on():
    text = """\
size 6
wire r5c3 r4c3 r3c4 r4c4 r5c3
resistor r4c3
meter r3c4
battery r4c4 facing r5c3
littlekiller 17 r1c2 r2c3 r3c4 r4c5 r5c6
white r5c4 r6c4
x r5c1 r6c1
lockout 2 r6c4 r5c4 r5c3
sum 15 r3c6 r1c2 r4c6 r2c4
sum 13 r1c6 r4c2 r3c2 r6c4
greater r4c6 r4c5
greater r1c3 r2c3
sum 14 r3c4 r5c2 r6c4 r1c3
sum 8 r4c3 r1c1 r6c3 r6c6
"""
    assert guide_of(text).complete


def test_a_chain_through_a_house_where_the_digit_could_be_anywhere():
    text = """\
size 4
wire r3c3 r4c4 r4c3 r3c3
battery r4c4 facing r4c3
resistor r4c3
renban r2c3 r2c4 r1c3 r2c2
black r4c3 r3c3
divisible 3 r3c3 r4c4 r4c3
greater r4c3 r4c2
given r4c4 3
"""
    assert guide_of(text).verdict == "multiple"


def test_a_link_that_tells_the_reader_nothing_new_is_still_a_sentence():
    text = """\
size 6
diagonal negative
renban r6c5 r5c5 r5c4
rule evens(n: number, line: cells) "So many are even."
 count(even(c) for c in line) == n
end
evens 1 r4c4 r5c3 r6c4
greater r6c2 r6c3
sum 8 r4c4 r2c1 r6c5
given r5c3 4
sum 10 r6c5 r4c1 r1c6 r2c4
sum 12 r5c5 r5c4 r2c4 r4c6
given r2c5 5
"""
    assert not re.search(
        r" [:.]", " ".join(link["text"] for step in saved(guide_of(text))["steps"] for link in step["chain"])
    )


BRIDGE = """\
size 6
wire r3c1 r2c2 r1c3
wire r1c3 r2c4 r3c5
wire r3c1 r4c2 r5c3
wire r5c3 r4c4 r3c5
wire r1c3..r5c3
wire r3c1..r6c1 r6c2..r6c5 r5c5..r3c5
junction r3c1 r1c3 r5c3 r3c5
resistor r2c2
resistor r2c4
resistor r4c2
resistor r4c4
resistor r3c3
meter r2c3
battery r6c2 r6c3
meter r6c5
grid
546.3.
.3.546
3..654
6543..
465..3
..3465
end
"""


def test_a_bridge_is_solved_directly():
    assert guide_of(BRIDGE).verdict == "direct"


def test_a_classic_has_the_right_count_whether_or_not_direct_steps_finish_it():
    rows = {
        "direct": "1...\n..12\n2.4.\n.3..",
        "multiple": "1...\n..12\n....\n....",
        "broken": "12..\n..3.\n...4\n...3",
    }
    for verdict, grid in rows.items():
        guide = guide_of(text := f"size 4\ngrid\n{grid}\nend\n")
        assert guide.verdict == verdict
        assert len(guide.solutions) == min(2, len(every := brute_force(text))) and set(guide.solutions) <= set(every)
