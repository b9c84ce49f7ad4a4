"""Reads a command's PUZZLE argument, within the time allowed."""

from __future__ import annotations

import math
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from explainer.cli.streams import guarded
from explainer.model.deadline import Deadline

if TYPE_CHECKING:
    from explainer.formats import Entry
    from explainer.model.puzzle import Puzzle

_ALWAYS = 0.5  # seconds of work that reading always gets, so that a usual file is read whatever the timeout
_TICK = 0.05


@contextmanager
def ticking(deadline: Deadline | None) -> Iterator[None]:
    """Checks the deadline from a timer, since lark and markdown-it cannot. Waiting for input does not run the timer."""
    has_timer = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    if deadline is None or deadline.end == math.inf or not has_timer:
        yield
        return
    handler = signal.signal(signal.SIGVTALRM, lambda *details: deadline.check())
    signal.setitimer(signal.ITIMER_VIRTUAL, _ALWAYS, _TICK)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)


def checked(entry: Entry) -> Puzzle:
    """Its puzzle, once the rules have found each statement well formed."""
    from explainer.rules.catalogue import rules_of

    rules_of(puzzle := entry.load())
    return puzzle


@contextmanager
def opened(argument: str, deadline: Deadline | None = None) -> Iterator[Puzzle]:
    """The one puzzle that the argument holds. Errors in the block are placed in its file."""
    from explainer.formats import only_entry

    with ticking(deadline):
        entry = only_entry(argument)
        with guarded(entry.source):
            puzzle = checked(entry)
    with guarded(entry.source):
        yield puzzle
