"""Finds the fenced `puzzle` blocks of a Markdown file."""

from markdown_it import MarkdownIt

from explainer.formats.pieces import Piece
from explainer.language.lines import check_length


def fenced(text: str) -> list[Piece]:
    check_length(text)
    return [
        Piece("native", token.content, token.map[0] + 2)
        for token in MarkdownIt().disable("inline").parse(text)
        if token.type == "fence" and token.map and token.info.lower().split()[:1] == ["puzzle"]
    ]
