"""The steps of zones of influence and of the octopus show what a reader needs to check them."""

import re
from pathlib import Path

import pytest

from explainer.guide.figures import of_position
from explainer.model.phrases import ungrouped
from explainer.pictures import text_grid
from explainer.reader.digits import read_digits
from explainer.rules.zones.casting import targets_of
from tests.support import guide_of, saved

CORPUS = Path(__file__).parents[2] / "corpus"


@pytest.fixture(scope="module")
def zones():
    return guide_of((CORPUS / "zones-long-shadows.puzzle").read_text())


@pytest.fixture(scope="module")
def octopus():
    return guide_of((CORPUS / "octopus-in-the-ink.puzzle").read_text())


def sentences(text):
    return [part.said.text for step in guide_of(text, full=True).steps for part in step.proof]


def test_a_projection_step_names_every_cell_two_away(zones):
    board = zones.model.board
    parts = [part for step in zones.steps for part in step.parts if "wo away," in part.said.text]
    assert len(parts) > 2
    for part in parts:
        assert {*map(board.name, targets_of(board, part.inference.filter.cell))} <= {*ungrouped(part.said.text)}


def test_bookkeeping_is_in_the_json_but_not_in_the_text(zones):
    steps = saved(zones)["steps"]
    assert "Zone of an S-cell" in {part["technique"] for step in steps for part in step["parts"]}
    assert not any(
        step["technique"] == "Zone of an S-cell" or "no other cell there is." in step["text"] for step in steps
    )


def test_a_line_says_why_a_cell_is_doubled_and_shows_each_value():
    said = sentences("size 6\nscells\nzones\ngiven r1c1 12\ngiven r1c2 4\ndivisible 5 r1c2 r2c2")
    assert (
        "r1c2 and r2c2 are in r1c1's zone. On the line r1c2–r2c2, r1c2 counts 2×4 = 8. So r2c2 must count 2 more than "
        "a multiple of 5. Its candidates 3, 5, 6 and empty count 6, 10, 12 and 0, which leaves **r2c2 = 6**."
    ) in said


def test_a_sum_that_needs_sight_names_the_clash():
    said = sentences("size 4\ngiven r1c4 4\ndivisible 4 r1c1 r1c2")
    assert any("r1c1 = 2 would need a second 2 in row 1, at r1c2" in text for text in said)


def test_no_cell_beside_a_known_scell_is_in_doubt(zones):
    board, double = zones.model.board, zones.model.board.anything >> 10 << 10
    doubts = 0
    for part in (part for step in zones.steps for part in step.parts):
        scells = [board.place(cell) for cell in board.cells if not part.before.domains[cell] & ~double]
        for row, column in re.findall(r"r(\d)c(\d) \([^)]*doubled or not\)", part.said.text):
            doubts += 1
            assert all(max(abs(int(row) - 1 - r), abs(int(column) - 1 - c)) > 1 for r, c in scells)
    assert doubts


def test_a_text_grid_lists_the_zones_so_far_and_can_be_pasted_back(zones):
    position = zones.steps[-1].parts[0].before
    text = text_grid(zones.model, of_position(position, pencil=True))
    assert "\nS-cells: r1c7, r2c1" in text and "\nIn a zone: the S-cells" in text and "r2c1 to r4c1" in text
    assert len(read_digits(zones.model.board, text)) == position.placed.bit_count()


def test_a_text_grid_lists_the_tentacles_so_far(octopus):
    last = next(step for step in reversed(octopus.steps) if "has come" in step.text)
    part = next(part for part in last.parts if "has come" in part.said.text)
    (path,) = re.findall(r"has come (\S+)\.", part.said.text)
    assert path in text_grid(octopus.model, of_position(part.before))


def test_a_barred_step_names_what_bars_it(octopus):
    text = " ".join(step.text for step in octopus.steps)
    assert re.search(r"on the [\w-]+ tentacle", text)
    assert "it would end after 3 steps" in text
