"""The time allowed for one puzzle. Every loop that can run long calls `check`."""

import math
import time

A_LINK = 0.0012
"""Seconds to put one inference of a case into words and write it out. Nested case work can have thousands."""


class OutOfTime(Exception):
    """The deadline has passed."""


class Deadline:
    def __init__(self, seconds: float | None = None) -> None:
        self.end = math.inf if seconds is None else time.monotonic() + seconds
        self.reserved = 0.0

    def reserve(self, seconds: float) -> None:
        """Brings the deadline forward, to leave time for work that comes after it."""
        self.end -= seconds
        self.reserved += seconds

    def left(self) -> float:
        return self.end - time.monotonic()

    def check(self) -> None:
        if time.monotonic() > self.end:
            raise OutOfTime
