"""The command line."""

import json
import sys

import click


@click.group()
def main() -> None:
    """Reads a variant sudoku and writes its solution guide, with every step proved."""


@main.command()
@click.argument("puzzle")
@click.option("--json", "as_json", is_flag=True)
@click.option("--full", is_flag=True)
@click.option("--timeout", type=float)
@click.option("--lookahead", type=int, default=8)
def explain(puzzle: str, as_json: bool, full: bool, timeout: float | None, lookahead: int) -> None:
    """Prints the guide."""
    from explainer.formats import read
    from explainer.guide.guide import write
    from explainer.guide.markdown import to_markdown
    from explainer.guide.saving import to_json

    guide = write(read(puzzle), lookahead, timeout, full)
    click.echo(json.dumps(to_json(guide)) if as_json else to_markdown(guide))


@main.command()
@click.argument("puzzle")
@click.argument("guide")
def verify(puzzle: str, guide: str) -> None:
    """Proves each step of a saved guide."""
    from explainer.formats import decode, read
    from explainer.proof.verify import first_fault
    from explainer.rules.catalogue import build

    fault = first_fault(build(read(puzzle)), json.loads(decode(guide)))
    click.echo(fault or "Every step follows.")
    sys.exit(1 if fault else 0)
