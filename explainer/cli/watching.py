"""Watches one solve: a progress bar on a terminal once it runs long, and Ctrl-C as a deadline that has come."""

from __future__ import annotations

import math
import signal
import sys
import threading
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tqdm import tqdm

    from explainer.position.position import Position

PATIENCE = 1.0  # seconds of work before any bar shows


def on_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


class Watch:
    """The `progress` of a solve, inside a `with`. The first Ctrl-C keeps what was proved; the second does not wait."""

    def __init__(self, bar: bool = True) -> None:
        self.interrupted = False
        self._phase = "reading"
        self._position: Position | None = None
        self._done = threading.Event()
        self._painter = threading.Thread(target=self._paint, daemon=True) if bar and on_terminal() else None
        self._bar: tqdm[Any] | None = None
        self._handler: Any = None

    def __call__(self, phase: str, position: Position) -> None:
        self._phase, self._position = phase, position

    def __enter__(self) -> Watch:
        listens = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if listens and threading.current_thread() is threading.main_thread():
            self._handler = signal.signal(signal.SIGINT, self._interrupt)
        if self._painter:
            self._painter.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._done.set()
        if self._painter:
            self._painter.join()
        if self._handler:
            signal.signal(signal.SIGINT, self._handler)

    def clear(self) -> None:
        """Makes room for a line of output."""
        if self._bar is not None:
            self._bar.clear()

    def _interrupt(self, *details: object) -> None:
        again, self.interrupted = self.interrupted, True
        if again or self._position is None:
            raise KeyboardInterrupt
        self._position.model.deadline.end = -math.inf

    def _paint(self) -> None:
        if self._done.wait(PATIENCE):
            return
        from tqdm import tqdm

        with tqdm(total=81, leave=False, bar_format="{desc} |{bar:20}| {n}/{total} cells, {elapsed}") as bar:
            self._bar = bar
            bar.start_t -= PATIENCE
            while not self._done.wait(0.2):
                if position := self._position:
                    bar.total, bar.n = position.board.size**2, position.placed.bit_count()
                bar.set_description_str(self._phase)
