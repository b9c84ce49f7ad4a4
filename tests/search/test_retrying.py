"""A second path, for a puzzle whose first takes a few look-aheads too many."""

from pathlib import Path

import pytest

from explainer.model.deadline import Deadline
from explainer.search import choosing, lookahead, retrying
from explainer.search.solve import solve
from explainer.search.trim import trim
from tests.support import start

TEXT = (Path(__file__).parents[2] / "corpus" / "classic-lookahead.puzzle").read_text()


def looks(position):
    return sum(bool(inference.cases) for inference in trim(position))


@pytest.fixture
def short_sighted(monkeypatch):
    """The first search takes the look-ahead that unlocks least, and one is few enough."""
    monkeypatch.setattr(choosing.Chooser, "tried_out", lambda self, options, limit: min(
        filter(None, (option.proved() for option in options[:12] if option.length <= limit)),
        key=lambda found: -(marks.doubt if (marks := self.probe.follow(found.conclusions.items())) else 0),
    ))  # fmt: skip
    monkeypatch.setattr(lookahead, "_RIVAL", 0)
    monkeypatch.setattr(retrying, "FEW", 1)


def test_the_second_path_is_taken_if_it_has_few_enough(short_sighted):
    state = solve(first := start(TEXT), letters=True)
    assert state.position.solved and looks(state.position) == 1 < looks(first)


def test_the_first_path_stands_if_time_runs_out_in_the_second(short_sighted, monkeypatch):
    monkeypatch.setattr(retrying, "Deadline", lambda seconds: Deadline(-1))
    state = solve(first := start(TEXT), letters=True)
    assert state.position is first and state.outcome == "solved" and not state.stopped
    first.model.deadline.check()
