"""Time that is set aside for writing, and the timer."""

import signal
from itertools import count

import pytest

from explainer.apps.reader.reasons import why
from explainer.language.parser import parse
from explainer.model.deadline import Deadline, OutOfTime
from explainer.plan import parts
from explainer.plan.budget import Budget
from explainer.plan.order import tidy
from explainer.propagate.position import Position
from explainer.render.guide import write
from explainer.render.steps import tell
from explainer.rules.catalogue import build
from explainer.search.solve import solve
from tests.test_corpus import CORPUS

TEXT = (CORPUS / "classic-lookahead.puzzle").read_text("utf-8")


def solved():
    model = build(parse(TEXT))
    return solve(Position(model)).position


def test_case_work_sets_time_aside_for_its_words():
    assert solved().model.deadline.reserved > 0


def test_no_step_is_worded_long_after_time_is_up(monkeypatch):
    position = solved()
    kept = tidy(position)
    assert tell(position.model, kept, budget=Budget())[-1].parts[-1].after.solved
    late = Budget(Deadline(0))
    monkeypatch.setattr(Deadline, "left", lambda self: -60)
    assert tell(position.model, kept, budget=late) == []


@pytest.fixture
def endless_check(monkeypatch):
    """From the fourth on, a check goes on until its deadline, which it must have."""
    checks, check = count(), parts.check_inference

    def endless(oracle, position, *rest):
        if next(checks) < 3:
            return check(oracle, position, *rest)
        assert position.model.deadline.left() < 3602
        raise OutOfTime

    monkeypatch.setattr(parts, "check_inference", endless)


def test_a_check_that_outlasts_the_timeout_ends_the_guide(endless_check):
    guide = write(parse(TEXT), timeout=3600)
    assert guide.verdict == "undecided" and sum(len(step.parts) for step in guide.steps) == 3


def test_a_check_that_outlasts_the_timeout_leaves_a_question_undecided(endless_check):
    last = solved().trail[-1].inference
    answer = why(build(parse(TEXT), Deadline(3600)), *last.conclusions)
    assert answer.outcome == "undecided" and not answer.steps


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="there is no timer")
def test_a_timer_stops_code_that_never_checks_and_is_put_away_after():
    handler = signal.getsignal(signal.SIGVTALRM)
    with pytest.raises(OutOfTime), Deadline(0).ticking():
        with Deadline(3600).ticking():
            pass
        while True:
            pass
    assert signal.getsignal(signal.SIGVTALRM) == handler and not any(signal.getitimer(signal.ITIMER_VIRTUAL))
