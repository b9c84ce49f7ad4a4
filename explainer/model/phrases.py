"""Small pieces of English that every sentence uses."""

import re
from collections.abc import Iterable
from itertools import groupby

_START = r"(?:(?:https?|ftp)://|www\.)"
_ADDRESS = re.compile(rf"{_START}[^\s<>]+", re.IGNORECASE)
# In a sentence, an address has no unmatched bracket, and does not end in punctuation.
_CITED = re.compile(rf"((?<![a-z]){_START}(?:[^\s<>()]|\([^\s<>()]*\))+(?<![.,;:!?'\"”’\]]))", re.IGNORECASE)
_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def either(items: Iterable[object]) -> str:
    return listed(items, "or")


def spans(numbers: Iterable[int]) -> list[str]:
    """Rising numbers, with three or more in a row as `4–7`."""
    found: list[str] = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        found += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return found


def spelled(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def plural(noun: str) -> str:
    """`arrows`, `inequalities`, `indexes`."""
    return f"{noun[:-1]}ies" if noun.endswith("y") else noun + ("es" if noun.endswith(("x", "ch")) else "s")


def counted(number: int, noun: str, several: str = "") -> str:
    """`one cell`, `three cells`."""
    return f"{spelled(number)} {noun if number == 1 else several or noun + 's'}"


def a_number(number: int) -> str:
    """`a 5`, `an 8`."""
    return f"an {number}" if number in (11, 18) or str(number)[0] == "8" else f"a {number}"


def framed(before: str, text: str, after: str = "") -> str:
    """The text between these words; or nothing, if there is no text."""
    return f"{before}{text}{after}" if text else ""


def a_noun(noun: str) -> str:
    """`a whisper`, `an X`."""
    return f"{'an' if noun[0] in 'aeiouX' else 'a'} {noun}"


def dashed(values: Iterable[object]) -> str:
    """Digits in order along a line: `1-6-7`."""
    return "-".join(map(str, values))


def capital(text: str) -> str:
    """The text as the start of a sentence. A cell's name keeps its small r."""
    return text if re.match(r"r\d+c\d", text) else text[:1].upper() + text[1:]


def grouped(names: Iterable[str], least: int = 3) -> list[str]:
    """Cells in reading order, with `least` or more of one row or column as solvers write them: `r3c456`, `r127c4`."""
    names = list(dict.fromkeys(names))
    if not all(re.fullmatch(r"r\dc\d", name) for name in names):
        return names
    left, found = sorted(names), []
    while left:
        lines = ([name for name in left if name[i] == first[i]] for first in left for i in (1, 3))
        if len(line := max(lines, key=len)) < least:
            break
        rows, columns = ("".join(dict.fromkeys(name[i] for name in line)) for i in (1, 3))
        found.append((line[0], f"r{rows}c{columns}"))
        left = [name for name in left if name not in line]
    return [written for _, written in sorted([*found, *zip(left, left)])]


def combination(digits: Iterable[int]) -> str:
    """Digits in no order, as solvers write them: `{1,2,4}`."""
    return "{" + ",".join(map(str, sorted(digits))) + "}"


def literal(text: str) -> str:
    """A user's own text, escaped so that Markdown shows it as it is, on one line. An address in it is a link."""
    text = " ".join(text.split())
    parts = ["", text, ""] if _ADDRESS.fullmatch(text) else _CITED.split(text)
    text = _escaped(parts[0])
    for address, after in zip(parts[1::2], parts[2::2]):
        text = re.sub("!$", r"\\!", text) + _link(address) + _escaped(after)  # "![" would open a picture
    return re.sub(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+=])", r"\1\\\2", text)


def _escaped(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]|~#$])", r"\\\1", text)
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _link(address: str) -> str:
    """Left bare, GitHub would make a link of it with the escapes in."""
    if "://" in address[:8] and not re.search(r"[\\|`@]|&#?\w+;", address):
        return f"<{address}>"
    target = address if "://" in address[:8] else f"http://{address}"
    return f"[{_escaped(address)}](<{_escaped(target)}>)"
