"""Finds the fenced `puzzle` blocks of a Markdown file."""

from markdown_it import MarkdownIt

from explainer.formats.pieces import Piece
from explainer.language.limits import MAX_PUZZLE_CHARACTERS


def fenced(text: str) -> list[Piece]:
    if len(text) > MAX_PUZZLE_CHARACTERS:
        return []
    return [
        Piece("explainer.formats.native", token.content, token.map[0] + 2)
        for token in MarkdownIt().disable("inline").parse(text)
        if token.type == "fence" and token.map and token.info.lower().split()[:1] == ["puzzle"]
    ]
