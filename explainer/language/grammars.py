"""Loads the lark grammars, and puts their syntax errors into words."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from explainer.model.errors import PuzzleError, suggestion
from explainer.model.phrases import either

if TYPE_CHECKING:
    from lark import Lark, UnexpectedInput

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_NOUNS = {
    "CELL": "a cell such as r4c7",
    "NUMBER": "a number",
    "STRING": "text in double quotes",
    "SHAPE": "a shape such as 2x3",
    "WORD": "a name",
    "NEGATIVE": "",
    "NAMED": "",
    "MORE": "a longer list",
    "$END": "the end of the line",
}
_STRAYS = {
    '"': "this quote is never closed",
    **dict.fromkeys("'‘’", "text goes in double quotes"),
}


@cache
def grammar(name: str, *starts: str) -> Lark:
    """Importing lark and building a table take longer than solving a classic, so they wait until a line needs them.

    Lark keeps the table in the user's cache folder, and builds it afresh if that copy is stale, damaged or missing.
    """
    from lark import Lark
    from platformdirs import user_cache_path

    with suppress(OSError):
        user_cache_path("explainer").mkdir(parents=True, exist_ok=True)
    table = str(user_cache_path("explainer") / f"{name}.table")
    return Lark(_source(name), parser="lalr", lexer="basic", start=list(starts), keep_all_tokens=True, cache=table)


@cache
def keywords() -> frozenset[str]:
    """Every word of the puzzle grammar."""
    return frozenset(re.findall(r'"([a-z]+)"', _source("puzzle")))


def _source(name: str) -> str:
    """A wheel carries `grammar/` inside the package; a checkout has it alongside."""
    home = _PACKAGE if os.path.isdir(os.path.join(_PACKAGE, "grammar")) else os.path.dirname(_PACKAGE)
    with open(os.path.join(home, "grammar", f"{name}.lark"), encoding="utf-8") as file:
        return file.read()


def syntax_error(parser: Lark, error: UnexpectedInput, line: int, text: str) -> PuzzleError:
    from lark import UnexpectedToken

    if not isinstance(error, UnexpectedToken):
        found = text[error.column - 1]
        cause = _STRAYS.get(found, f"{found!r} has no meaning here")
        return PuzzleError(cause, line, error.column, text)
    names = sorted(error.accepts or error.expected)
    names = [name for name in names if "CELL" not in names or name not in ("ROW", "COLUMN")]
    words = [parser.get_terminal(name).pattern.value for name in names if name not in _NOUNS]
    wanted = either([*(f'"{word}"' for word in words if word != ".."), *(_NOUNS[n] for n in names if _NOUNS.get(n))])
    if error.token.type == "$END":
        return PuzzleError(f"the line ends too soon: expected {wanted}", line, len(text.rstrip()) + 1, text)
    word = text[error.column - 1 :][: len(error.token)].lower()
    found = f'"{word[:40]}"'
    near = suggestion(word, words)
    if not near and "NAMED" in names and error.token.type == "WORD" and not re.match(r"r\d", word):
        return PuzzleError(f'expected {wanted}, not {found}: no "unknown" has that name', line, error.column, text)
    return PuzzleError(found + near if near else f"expected {wanted}, not {found}", line, error.column, text)
