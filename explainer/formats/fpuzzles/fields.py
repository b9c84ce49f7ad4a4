"""Checked access to JSON that anyone may have written."""

import re
from typing import Any

from explainer.formats.draft import shown
from explainer.model.board import Cell
from explainer.model.errors import PuzzleError

Item = dict[str, Any]

_STYLE = ("outlineC", "fontC", "baseC", "color", "width", "height", "size", "angle", "fromConstraint", "id")


def listed(value: object) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise PuzzleError(f"expected a list, not {shown(value)}")
    return value or []


def record(value: object) -> Item:
    if not isinstance(value, dict):
        raise PuzzleError(f"expected an object, not {shown(value)}")
    return value


def only(item: Item, *known: str) -> None:
    """Refuse any other field that says something."""
    for field, value in item.items():
        if field not in known and field not in _STYLE and not is_blank(value):
            raise PuzzleError(f"the field {shown(field)} is not supported")


def is_blank(value: object) -> bool:
    return value is None or value is False or value in ([], {}) or isinstance(value, str) and not value.strip()


def number(value: object) -> int:
    if not (match := re.fullmatch(r"([0-9]{1,9})(\.0)?", str(value).strip())):
        raise PuzzleError(f"the value {shown(value)} is not a whole number")
    return int(match[1])


def place(name: object) -> tuple[int, int]:
    """Row and column from 0, perhaps outside the grid."""
    if not (match := isinstance(name, str) and re.fullmatch(r"[Rr]([0-9]{1,2})[Cc]([0-9]{1,2})", name)):
        raise PuzzleError(f"{shown(name)} is not a cell")
    return int(match[1]) - 1, int(match[2]) - 1


def cells(names: object, size: int) -> list[Cell]:
    found = []
    for name in listed(names):
        row, column = place(name)
        if not (0 <= row < size and 0 <= column < size):
            raise PuzzleError(f"{name} is off the {size}×{size} grid")
        found.append(row * size + column)
    return found
