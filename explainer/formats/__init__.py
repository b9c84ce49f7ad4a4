"""Puzzles as setters keep them: files, links and grids in, `.puzzle` text and links out."""

from explainer.formats.files import decode
from explainer.formats.reading import Entry, entries, only_entry, read, read_text
from explainer.formats.tidying import tidy
from explainer.model.puzzle import Puzzle

__all__ = ["Entry", "decode", "entries", "only_entry", "play_link", "read", "read_text", "tidy"]


def play_link(puzzle: Puzzle) -> str | None:
    """An f-puzzles link to exactly this puzzle, if that format can state every clue."""
    from explainer.formats.fpuzzles.writer import link

    return link(puzzle)
