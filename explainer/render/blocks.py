"""The paragraphs and list items that a step's words come in."""

import html
import re
from typing import NamedTuple

from explainer.render.spans import unlinked


class Block(NamedTuple):
    """A paragraph of Markdown; or, at a depth above 0, an item of a list or a link of a case."""

    text: str
    depth: int = 0
    runs_on: bool = False  # it is printed as more of the paragraph before
    is_item: bool = False  # of a list, and no link


def words(text: str) -> int:
    return len(text.split())


def plain(markdown: str) -> str:
    return html.unescape(re.sub(r"\\(.)|\*+", lambda match: match[1] or "", unlinked(markdown)))
