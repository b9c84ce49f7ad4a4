"""Turns a file's bytes into text."""

import codecs
import os
import sys

from explainer.language.limits import MAX_FILE_BYTES
from explainer.model.errors import PuzzleError

STDIN = "standard input"
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def decode(argument: str, most: int | None = None) -> str:
    """The text of a file, or of standard input for `-`. Its line endings are left as they are."""
    source = STDIN if argument == "-" else argument
    most = most or MAX_FILE_BYTES
    data = _bytes(argument, source, most)
    if len(data) > most:
        raise PuzzleError(f"a file may have at most {most:,} bytes", source=source)
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not any(control in text for control in "\0\1\2\3\4\5\6\7"):
            return text
    raise PuzzleError("this is not a text file: save the puzzle as plain text, in UTF-8", source=source)


def _bytes(argument: str, source: str, most: int) -> bytes:
    if os.path.isdir(argument) and argument != "-":
        raise PuzzleError("this is a folder: name the puzzle files in it", source=source)
    try:
        if argument == "-":
            return sys.stdin.buffer.read(most + 1) if sys.stdin else b""
        with open(argument, "rb") as file:
            return file.read(most + 1)
    except (FileNotFoundError, ValueError):
        raise PuzzleError("there is no such file", source=source) from None
    except OSError as error:
        raise PuzzleError(
            f"cannot read the file: {(error.strerror or 'unknown cause').lower()}", source=source
        ) from None


def _encodings(data: bytes) -> list[str]:
    """A byte-order mark decides. Without one, UTF-16 shows by the zero half of its first character."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return [encoding]
    if 0 in data[:2]:
        return ["utf-16-le" if data[0] else "utf-16-be"]
    return ["utf-8", "cp1252"]
