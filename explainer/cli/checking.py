"""`check` gives the verdict on each of some puzzles."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING

import click

from explainer.cli.loading import checked, ticking
from explainer.cli.options import lookahead_option, timeout_option
from explainer.cli.streams import BAD_INPUT, EXIT_CODES, INTERNAL, UNDECIDED, UNREAD, failure, say, warn
from explainer.model.deadline import Deadline, OutOfTime

if TYPE_CHECKING:
    from explainer.formats import Entry


@dataclass(frozen=True)
class _Style:
    lookahead: int
    timeout: float | None
    as_json: bool
    brief: bool
    clues: bool
    many: bool
    in_worker: bool


@dataclass(frozen=True)
class _Result:
    code: int
    text: str  # for stdout
    message: str = ""  # for stderr
    interrupted: bool = False


@dataclass(frozen=True)
class _Unread:
    """An argument that gave no puzzle, or no more."""

    name: str
    message: str
    code: int


@click.command()
@click.argument("arguments", metavar="PUZZLE...", nargs=-1, required=True)
@click.option(
    "--report/--brief",
    default=None,
    help="A short report on each, or the verdict alone. Default: a report for one puzzle, or with --json.",
)
@click.option("--clues", is_flag=True, help="Also report the clues that uniqueness or the path does not need.")
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")
@click.option("-j", "--jobs", type=click.IntRange(1, 256), default=1, metavar="N", help="Check N puzzles at a time.")
@lookahead_option
@timeout_option
def check(
    arguments: tuple[str, ...],
    report: bool | None,
    clues: bool,
    as_json: bool,
    jobs: int,
    lookahead: int,
    timeout: float | None,
) -> None:
    """Give the verdict on each puzzle.

    Exits 0 for direct or lookahead, 1 for bifurcation or fogbound, 2 for input that cannot be read, 3 for multiple or
    broken, and 4 for undecided. For several puzzles, it exits with the highest of their codes.
    """
    if clues and report is False:
        raise click.UsageError("--clues adds to a report, so it cannot go with --brief.")
    deadline = Deadline(timeout)
    tasks = _tasks(arguments, timeout)
    opening = list(islice(tasks, 2))
    many = len(opening) > 1
    brief = many and not as_json and not clues if report is None else not report
    style = _Style(lookahead, timeout, as_json, brief, clues, many, many and jobs > 1)
    if not many:
        sys.exit(_show(_examine(style, opening[0], deadline, say)))
    sys.exit(_check_all(style, chain(opening, tasks), jobs))


def _tasks(arguments: Iterable[str], timeout: float | None) -> Iterator[Entry | _Unread]:
    from explainer.formats import entries

    for argument in arguments:
        try:
            found = entries(argument)
            while True:
                with ticking(Deadline(timeout)):
                    if (entry := next(found, None)) is None:
                        break
                yield entry
        except OutOfTime:
            yield _Unread(argument[:200], "", UNDECIDED)
        except Exception as error:
            yield _Unread(getattr(error, "source", "") or argument[:200], *failure(error))


def _check_all(style: _Style, tasks: Iterable[Entry | _Unread], jobs: int) -> int:
    from explainer.cli.watching import Bar, on_terminal
    from explainer.cli.workers import Workers

    counted = list(tasks) if on_terminal() else []
    bar, worst = Bar("puzzles", len(counted)), 0

    def early(text: str) -> None:
        with bar.aside():
            say(text)

    def show(result: _Result) -> None:
        nonlocal worst
        with bar.aside():
            worst = max(worst, _show(result))
        bar.done += 1

    work = partial(_examine, style, early=early if jobs == 1 else None)
    with bar, Workers(work, partial(_lost, style), jobs) as workers:
        with suppress(KeyboardInterrupt):
            for result in workers.results(counted or tasks):
                show(result)
                if result.interrupted:
                    raise KeyboardInterrupt
            return worst
        for result in workers.interrupt():
            show(result)
    warn("Interrupted: a puzzle that is not listed was not checked.")
    return max(worst, UNDECIDED)


def _show(result: _Result) -> int:
    if result.message:
        warn(result.message)
    if result.text:
        say(result.text)
    return result.code


def _examine(
    style: _Style, task: Entry | _Unread, deadline: Deadline | None = None, early: Callable[[str], None] | None = None
) -> _Result:
    """`early` prints the verdict as soon as it is known. Without it, that is the first line of the result."""
    if isinstance(task, _Unread):
        return _failed(style, task)
    deadline = deadline or Deadline(style.timeout)
    from explainer.cli.watching import Watch
    from explainer.workbench import saving, wording
    from explainer.workbench.examine import examine
    from explainer.workbench.report import Report, Request

    lines: list[str] = []
    watch = Watch(deadline, bar=not style.many, patient=style.in_worker)

    def announce(report: Report) -> None:
        report.interrupted |= watch.interrupted
        if not style.as_json:
            with watch.aside():
                (early or lines.append)(wording.headline(report, task.name))

    try:
        request = Request(style.lookahead, style.brief, conflict=style.as_json, clues=style.clues)
        with watch:
            with ticking(deadline):
                puzzle = checked(task)
            report = examine(puzzle, request, deadline, watch, announce)
        report.interrupted |= watch.interrupted
        if style.as_json:
            lines.append(json.dumps(saving.to_json(report, task.name)))
        elif not style.brief:
            lines.append("".join(f"\n{text}\n" for text in [wording.body(report)] if text) + "\n" * style.many)
    except OutOfTime:
        return replace(_failed(style, _Unread(task.name, "", UNDECIDED)), interrupted=watch.interrupted)
    except Exception as error:
        return _failed(style, _Unread(task.name, *failure(error, task.source)), lines)
    warnings = [f"{task.name}: warning: {text}" for text in report.model.puzzle.warnings if style.brief]
    return _Result(EXIT_CODES[report.verdict], "\n".join(lines), "\n".join(warnings), report.interrupted)


def _failed(style: _Style, task: _Unread, lines: Iterable[str] = ()) -> _Result:
    """Among many, it keeps its line in the output."""
    if task.code == UNDECIDED:
        line = f"{task.name}: undecided (stopped before it was read)" + "\n\n" * (style.many and not style.brief)
        return _Result(task.code, json.dumps({**UNREAD, "name": task.name}) if style.as_json else line)
    if not style.many:
        return _Result(task.code, "", task.message)
    if style.as_json:
        text = json.dumps({"format": 1, "name": task.name, "verdict": None, "error": task.message})
    else:
        text = f"{task.name}: {'cannot be read' if task.code == BAD_INPUT else 'failed'}" + "\n\n" * (not style.brief)
    return _Result(task.code, "\n".join([*lines, text]), task.message)


def _lost(style: _Style, task: Entry | _Unread) -> _Result:
    return _failed(style, _Unread(task.name, f"{task.name}: the process that was checking it died", INTERNAL))
