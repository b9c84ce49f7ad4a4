"""The command line. A command imports what it needs as it runs, so that `--help` is quick."""

import atexit
import gc
import os
from typing import Any

import click

from explainer.apps.cli import checking, drafts, guides, lessons, puzzles, reader, serving
from explainer.apps.cli.streams import guarded, use_utf8

_BETWEEN_COLLECTIONS = 20_000


class _Program(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        use_utf8()
        # Collections while modules load, and again as they unload, would take a tenth of an easy puzzle's time.
        gc.set_threshold(_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # HiGHS loads numpy, whose idle threads would spin
        return super().main(*arguments, **{"prog_name": "explainer", **options})

    def invoke(self, context: click.Context) -> Any:
        with guarded():
            return super().invoke(context)

    def list_commands(self, context: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_Program, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="explainer", message="explainer %(version)s")
def main() -> None:
    """Reads a variant sudoku and writes its solution guide, with every step proved.

    PUZZLE is a file in any supported format, a link that carries its puzzle, an 81-character string, or - for
    standard input. FILE:N is the Nth puzzle of a file.
    """


main.add_command(guides.explain)
main.add_command(checking.check)
main.add_command(guides.verify)
main.add_command(reader.hint)
main.add_command(reader.why)
main.add_command(drafts.fill)
main.add_command(lessons.teach)
main.add_command(lessons.practice)
main.add_command(puzzles.draw)
main.add_command(puzzles.convert)
main.add_command(serving.serve)
