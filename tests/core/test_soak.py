"""A slice of the soak."""

import pytest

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
    tally, failed = soak([seed])
    assert not failed and tally["passed"] == 1
