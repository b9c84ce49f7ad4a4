"""Cuts a puzzle's text into statements and blocks, however it was typed."""

import re
from collections.abc import Iterator

from explainer.language.limits import MAX_LINE_CHARACTERS, MAX_STATEMENTS
from explainer.model.errors import PuzzleError
from explainer.model.puzzle import Block, Statement

BLOCKS = ("grid", "regions", "solution", "rule")

_STRING = r'"(?:\\.|[^"\\])*"'
_PIECE = re.compile(rf'(?P<plain>{_STRING})|(?P<curly>[“„”](?:\\.|[^"\\])*["”“])|(?P<comment>#.*)|.')
_TYPED = str.maketrans({"–": "-", "—": "-", "−": "-", "…": "..", "→": "->", "\ufeff": " ", "\u200b": " "})


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text)


def tidy(line: str) -> str:
    """The line without its comment, and with a word processor's quotes, dashes and spaces made plain."""
    pieces = []
    for match in _PIECE.finditer(line):
        if match.lastgroup == "curly":
            pieces.append(f'"{match[0][1:-1]}"')
        elif match.lastgroup == "plain":
            pieces.append(match[0])
        elif not match.lastgroup:
            pieces.append(" " if match[0].isspace() else match[0].translate(_TYPED))
    return "".join(pieces).rstrip()


def lower(line: str) -> str:
    """Lower case outside quotes, with every character in its place."""
    return re.sub(rf"({_STRING})|[A-Z]+", lambda match: match[1] or match[0].lower(), line)


def unquote(string: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", string[1:-1])


def blocks(text: str) -> Iterator[Block]:
    """Every statement, not yet parsed past its first word. One that is a single line has no body."""
    lines = _numbered(text)
    for count, (number, line) in enumerate(lines):
        word = re.match(r"\s*(\w*)", lower(line))
        head = Statement(word[1] if word else "", number, line)
        if count == MAX_STATEMENTS:
            raise head.error(f"a puzzle may have at most {MAX_STATEMENTS:,} statements")
        yield Block(head, _body(head, lines) if head.kind in BLOCKS else ())


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    for number, raw in enumerate(split_lines(text), 1):
        if len(raw) > MAX_LINE_CHARACTERS:
            raise PuzzleError(f"a line may have at most {MAX_LINE_CHARACTERS:,} characters", number, 0, raw)
        if (line := tidy(raw)).strip(" ,"):
            yield number, line


def _body(head: Statement, lines: Iterator[tuple[int, str]]) -> tuple[tuple[int, str], ...]:
    if head.kind != "rule" and head.text.strip().lower() != head.kind:
        raise head.error(f'"{head.kind}" stands alone on its line, with the rows below it and then "end"')
    body: list[tuple[int, str]] = []
    for number, line in lines:
        if line.strip().lower() == "end":
            return tuple(body)
        body.append((number, line))
    raise head.error(f'this {head.kind} block has no "end"')
