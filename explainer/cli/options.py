"""The options and the PUZZLE argument that several commands share."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from explainer.cli.streams import guarded

if TYPE_CHECKING:
    from explainer.model.puzzle import Puzzle


def _seconds(context: click.Context, parameter: click.Parameter, value: float | None) -> float | None:
    if value is not None and (math.isnan(value) or value < 0):
        raise click.BadParameter("give a number of seconds, 0 or more")
    return value


timeout_option = click.option(
    "--timeout", type=float, callback=_seconds, metavar="SECONDS", help="Bound the work on one puzzle. Default: none."
)
lookahead_option = click.option(
    "--lookahead",
    type=click.IntRange(0, 10_000),
    default=8,
    metavar="N",
    help="The most inferences in a fair look-ahead. Default: 8.",
)


@contextmanager
def opened(argument: str) -> Iterator[Puzzle]:
    """The one puzzle that the argument holds. Errors in the block are placed in its file."""
    from explainer.formats import only_entry

    entry = only_entry(argument)
    with guarded(entry.source):
        yield entry.load()
