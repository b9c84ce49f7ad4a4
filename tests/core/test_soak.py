"""A slice of the soak."""

import pytest

from tests.soak import soak


@pytest.mark.parametrize("start", range(0, 60, 20))
def test_random_puzzles_agree_with_brute_force(start):
    tally, failed = soak(range(start, start + 20))
    assert not failed and tally["passed"] == 20
    assert tally["verdict direct"] and tally["verdict multiple"] + tally["verdict broken"] and tally["brute force"]


@pytest.mark.parametrize("seed", [20162, 20169], ids=["a quota beside a line's total", "a lemma among nine houses"])
def test_rare_mixtures_of_clues(seed):
    tally, failed = soak([seed])
    assert not failed and tally["passed"] == 1
