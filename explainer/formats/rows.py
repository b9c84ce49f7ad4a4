"""Reads the rows of a pasted grid, whatever stands between their cells."""

import re
from collections import Counter
from typing import NamedTuple

from explainer.formats.pieces import Line

MARKS = r"0-9.*_\-xX?·"
_BETWEEN = re.compile(r"""[\s,;:|!+"'\[\]\u2500-\u257f]""")
_ROW = re.compile(rf"[{MARKS}]+")
_FIELD = re.compile(rf"[{MARKS}]?")
_RULER = re.compile(r"""(?=.*[-=*_+\u2500-\u257f])[-=*_+.:'`|\s\u2500-\u257f]*""")


class Row(NamedTuple):
    number: int
    line: str
    marks: str  # one character a cell


def plain(line: str) -> str:
    """The line with a word processor's ellipses and dashes undone."""
    return line.replace("…", "...").replace("–", "-").replace("—", "--").replace("\ufeff", "").replace("\u200b", "")


def marks_of(line: str) -> str:
    """The line's cells, if it has nothing else. In a spreadsheet's row or a table's, an empty field is a blank."""
    for delimiter in "\t,;|":
        inner = line.strip().removeprefix("|").removesuffix("|") if delimiter == "|" else line
        inner = inner.removesuffix(delimiter) if inner.count(delimiter) == 9 else inner
        if 3 <= inner.count(delimiter) <= 8:
            fields = [re.sub(r"(?<=[0-9])\.0$", "", field.strip().strip('"')) for field in inner.split(delimiter)]
            if all(map(_FIELD.fullmatch, fields)) and not ("." in fields and "" in fields):
                return "".join(field or "." for field in fields)
    marks = _BETWEEN.sub("", line)
    return marks if _ROW.fullmatch(marks) else ""


def is_ruler(line: str) -> bool:
    """A line such as `------+------`. Dots alone, with or without bars, are an empty row."""
    return bool(_RULER.fullmatch(line)) and set(marks_of(line)) != {"."}


def is_mistyped_row(line: str) -> bool:
    """Of a line that is no row: whether it was meant as one."""
    return len(re.findall(r"[0-9.]", line)) > len(re.findall(r"[^\W\d]", line))


def rows_of(lines: list[Line]) -> list[Row]:
    """The lines that are rows. Where `-` is a blank, a line of them is a row if the grid is short without it."""
    every = [Row(number, line, marks_of(line)) for number, line in lines if line.strip(" ")]
    rows = [row for row in every if not is_ruler(row.line) and (row.marks or row.line.strip())]
    size = width_of(rows)
    if not size or len(rows) % size == 0:
        return rows
    blanks = set("".join(row.marks for row in rows))
    empty = [
        r for r in every if is_ruler(r.line) and len(r.marks) == size and set(r.marks) <= blanks and "+" not in r.line
    ]
    return sorted(rows + empty)


def width_of(rows: list[Row]) -> int:
    """How many cells most of the rows have."""
    return next((width for width, _ in Counter(len(row.marks) for row in rows if row.marks).most_common(1)), 0)
