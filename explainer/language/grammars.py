"""Loads the lark grammars, and puts their syntax errors into words."""

from functools import cache
from pathlib import Path

from lark import Lark, UnexpectedInput, UnexpectedToken

from explainer.model.errors import PuzzleError, suggestion
from explainer.model.phrases import either

_PACKAGE = Path(__file__).parent.parent
_NOUNS = {
    "CELL": "a cell such as r4c7",
    "NUMBER": "a number",
    "STRING": "text in double quotes",
    "SHAPE": "a shape such as 2x3",
    "WORD": "a name",
    "$END": "the end of the line",
}


@cache
def grammar(name: str, *starts: str) -> Lark:
    """A wheel carries `grammar/` inside the package; a checkout has it alongside."""
    folder = _PACKAGE / "grammar" if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parent / "grammar"
    text = (folder / f"{name}.lark").read_text(encoding="utf-8")
    return Lark(text, parser="lalr", lexer="basic", start=list(starts), keep_all_tokens=True)


def syntax_error(parser: Lark, error: UnexpectedInput, line: int, text: str) -> PuzzleError:
    if not isinstance(error, UnexpectedToken):
        found = text[error.column - 1]
        cause = "this quote is never closed" if found == '"' else f"{found!r} has no meaning here"
        return PuzzleError(cause, line, error.column, text)
    names = sorted(error.accepts or error.expected)
    words = [parser.get_terminal(name).pattern.value for name in names if name not in _NOUNS]
    wanted = either([*(f'"{word}"' for word in words if word != ".."), *(_NOUNS[n] for n in names if n in _NOUNS)])
    if error.token.type == "$END":
        return PuzzleError(f"the line ends too soon: expected {wanted}", line, len(text.rstrip()) + 1, text)
    found = f'"{error.token[:40]}"'
    near = suggestion(error.token, words)
    return PuzzleError(found + near if near else f"expected {wanted}, not {found}", line, error.column, text)
