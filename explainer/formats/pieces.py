"""The part of a file that holds one puzzle."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

LINK = re.compile(
    r"""["'<]?(https?://|www\.|[\w.-]*(f-puzzles\.com|sudokupad\.|crackingthecryptic\.com|sigh\.github\.io/)"""
    r"|\?(load|q)=|(fpuzzles|fpuz|scl|ctc)?N4Ig)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Piece:
    reader: str  # the module whose `load` reads it
    text: str
    line: int = 1  # of the file, where the text starts
    remarks: tuple[str, ...] = ()  # the lines around it, such as a title


def numbered(text: str, start: int = 1) -> Iterator[tuple[int, str]]:
    """The lines with their numbers, one at a time."""
    return enumerate((match[0] for match in re.finditer(r"^.*$", text, re.MULTILINE)), start)
