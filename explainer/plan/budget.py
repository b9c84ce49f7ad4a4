"""The time in which to write a solve down."""

from collections.abc import Iterator
from contextlib import contextmanager

from explainer.model.deadline import A_LINK, Deadline, OutOfTime
from explainer.model.inference import Inference
from explainer.model.model import Model

_OVERRUN = 0.6  # seconds past the timeout in which the words are still the best
_LAST_WORDS = 0.25  # and then seconds of the plainest words
_LAST_CHECK = 0.4  # and then seconds in which a check that has begun may end
_WORDING = 3.6  # seconds that shortening the path leaves for the words of direct steps
_LEAST_TRIMMING = 0.3
_CHECKING = 1.5  # the most seconds that a solve leaves for checking its direct arguments


def leave_time_to_check(solving: Deadline) -> None:
    solving.reserve(min(max(solving.left(), 0) / 12, _CHECKING))


class Budget:
    """What a solve left of its time, with what it set aside for the words of its case work."""

    def __init__(self, solving: Deadline | None = None) -> None:
        solving = solving or Deadline()
        self._set_aside = solving.reserved
        self._end = Deadline(max(solving.left() + solving.reserved, 0) + _OVERRUN)
        self.fell_short = False  # some inference was left out for want of time

    @property
    def spent(self) -> bool:
        return self._end.left() < 0

    def for_trimming(self) -> Deadline:
        return Deadline(max(self._end.left() - self._set_aside - _WORDING, _LEAST_TRIMMING))

    def affords(self, inference: Inference) -> bool:
        """Whether there is time to word it. If so, the share that is spent on printing it is set aside."""
        seconds = inference.length * A_LINK
        if self._end.left() + _LAST_WORDS < seconds:
            self.fell_short = True
            return False
        self._end.reserve(seconds / 3)
        return True

    @contextmanager
    def checking(self, model: Model) -> Iterator[None]:
        """Ends its block once time is up, since one check may take z3 any time at all."""
        outer, model.deadline = model.deadline, Deadline(self._end.left() + _LAST_WORDS + _LAST_CHECK)
        try:
            yield
        except OutOfTime:
            self.fell_short = True
        finally:
            model.deadline = outer
