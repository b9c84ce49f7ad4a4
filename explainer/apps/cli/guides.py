"""`explain` writes a guide, and `verify` proves a saved one."""

from __future__ import annotations

import gc
import json
import sys
from dataclasses import replace

import click

from explainer.apps.cli.loading import opened, ticking
from explainer.apps.cli.options import lookahead_option, posting_options, timeout_option
from explainer.apps.cli.output import Output
from explainer.apps.cli.streams import EXIT_CODES, NO_CODE, UNDECIDED, UNREAD, guarded, say, timed, warn
from explainer.model.deadline import Deadline, OutOfTime

_BETWEEN_COLLECTIONS = 1_500_000  # a solve keeps nearly all that it does not free at once, so a collection finds little


@click.command()
@click.argument("argument", metavar="PUZZLE")
@click.option("-o", "--output", "path", metavar="FILE", help="Write guide.md, guide.html, guide.bbcode or guide.json.")
@click.option("--json", "as_json", is_flag=True, help="JSON instead of Markdown.")
@click.option("--full", is_flag=True, help="Keep every step, not only those that the solution needs.")
@posting_options
@lookahead_option
@timeout_option
def explain(
    argument: str,
    path: str | None,
    as_json: bool,
    full: bool,
    png: bool,
    address: str,
    code: str | None,
    scells: str,
    empty: str,
    lookahead: int,
    timeout: float | None,
) -> None:
    """Write the solution guide.

    Exits 0 with a complete guide, and otherwise as `check` does.
    """
    deadline, output = Deadline(timeout), Output(path, argument, png=png, address=address)
    as_json = output.wants_json(as_json)
    gc.set_threshold(_BETWEEN_COLLECTIONS)
    from explainer.apps.cli.watching import Watch
    from explainer.render.guide import write
    from explainer.render.solution_code import read_code

    def unread() -> None:
        if as_json:
            output.write(json.dumps(UNREAD))

    with timed(unread), opened(argument, deadline) as puzzle:
        asked = None if code is None else read_code(puzzle.board, code, scells, empty)
        with Watch(deadline) as watch:
            guide = write(puzzle, lookahead, deadline.left(), full, watch)
        guide = replace(guide, interrupted=guide.interrupted or watch.interrupted, code=asked)
        if as_json:
            from explainer.render.saving import to_json

            coded = {"solution_code": asked.of(guide.solution)} if asked and guide.solution else {}
            output.write(json.dumps(to_json(guide) | coded))
        else:
            from explainer.render.frames import frames
            from explainer.render.markdown import to_markdown

            output.document(
                lambda store: to_markdown(
                    guide, store, for_page=output.kind == "html", folding=output.kind == "bbcode"
                ),
                puzzle.title or "Sudoku",
                lambda: frames(guide.model, guide.steps, deadline),
            )
    if asked and not guide.solution:
        warn(NO_CODE)
    if output.path and not guide.complete:
        warn(f"{output.path}: the guide is not complete: the verdict is {guide.verdict}")
    sys.exit(0 if guide.complete else EXIT_CODES[guide.verdict])


@click.command()
@click.argument("argument", metavar="PUZZLE")
@click.argument("guide", metavar="GUIDE.json")
@click.option(
    "--lookahead", type=click.IntRange(0), metavar="N", help="Hold the tiers to this limit, not to the guide's own."
)
@timeout_option
def verify(argument: str, guide: str, lookahead: int | None, timeout: float | None) -> None:
    """Prove each step of a saved guide with z3.

    Exits 1, naming the first step that does not follow; 2 for a file that is no guide; 4 if time runs out.
    """
    deadline = Deadline(timeout)
    if argument == guide == "-":
        raise click.UsageError("Only one of PUZZLE and GUIDE.json can be standard input.")
    from explainer.apps.verifying import fault_in, models_for
    from explainer.formats.files import STDIN
    from explainer.formats.guides import load
    from explainer.model.saved import DEFAULT_LOOKAHEAD

    try:
        with opened(argument, deadline) as puzzle:
            with ticking(deadline):
                saved = load(guide)
            models = models_for(puzzle, saved, deadline)
            with guarded(STDIN if guide == "-" else guide):
                fault = fault_in(models, saved, lookahead)
    except OutOfTime:
        say("Undecided: time ran out before every step was proved.")
        sys.exit(UNDECIDED)
    say(f"Rejected: {fault}." if fault else "Every step follows.")
    if not fault and lookahead is None and (own := int(saved.get("lookahead", 0))) > DEFAULT_LOOKAHEAD:
        say(f"Its tiers are by its own limit of {own} inferences a look-ahead, where {DEFAULT_LOOKAHEAD} is usual.")
    sys.exit(1 if fault else 0)
