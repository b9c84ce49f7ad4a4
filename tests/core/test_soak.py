"""A slice of the soak."""

from random import Random

import pytest

from explainer.language.parser import parse
from tests.drafting import TWISTS, Twisted
from tests.soak import soak


@pytest.mark.parametrize("start", range(0, 60, 20))
def test_random_puzzles_agree_with_brute_force(start):
    tally, failed = soak(range(start, start + 20))
    assert not failed and tally["passed"] == 20
    assert tally["verdict direct"] and tally["verdict multiple"] + tally["verdict broken"] and tally["brute force"]


RARE = {
    "a quota beside a line's total": 20162,
    "a lemma among nine houses": 20169,
    "a long argument whose first piece settles its last cell": 22623,
    "a pair that its cell has already lost": 22766,
    "a case that fails at its last link": 22799,
}


@pytest.mark.parametrize("seed", RARE.values(), ids=RARE)
def test_rare_mixtures_of_clues(seed):
    tally, failed = soak([seed], twisted=False)
    assert not failed and tally["passed"] == 1


def test_a_refutation_that_serves_again_has_the_premises_of_its_reordered_links():
    tally, failed = soak([5026])
    assert not failed and tally["nested cases"] == 1


@pytest.mark.parametrize("seed", [455, 613])
def test_fish_with_clues_where_regions_are_whole_rows(seed):
    tally, failed = soak([seed])
    assert not failed and tally["twist rows"] == 1


def test_the_twists_give_the_shapes_that_they_name():
    drafts = [Twisted(Random(seed), TWISTS) for seed in range(6)]
    for draft in drafts:
        draft.add_clues(3)
    puzzles = [parse(draft.text) for draft in drafts]
    for board in (puzzle.board for puzzle in puzzles):
        assert len(board.digits) > board.size
        assert {*board.boxes} & {line(index) for line in (board.row, board.column) for index in range(board.size)}
    assert any(len(set(clue.path)) < len(clue.path) for puzzle in puzzles for clue in puzzle.clues)
    wires = [{cell for wire in puzzle.of("wire") for cell in wire.cells} for puzzle in puzzles]
    parts = ("wire", "junction", "resistor", "meter", "battery")
    clued = [{cell for clue in puzzle.clues if clue.kind not in parts for cell in clue.cells} for puzzle in puzzles]
    assert any(map(set.intersection, wires, clued))
