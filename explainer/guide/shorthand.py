"""A very long argument loses its easiest additions, and as a last resort is written in a solver's shorthand."""

import re
from collections.abc import Callable

_SHORTHAND: tuple[tuple[str, Callable[[re.Match[str]], str]], ...] = (
    (r"(?<=make at )(least|most) \d \+ \d = ", lambda match: f"{match[1]} "),
    (r"(?<=make at )(least|most) \d(?: \+ \d)+ = ", lambda match: f"{match[1]} "),
    (r"(?<=That is )\d+(?: \+ \d+)+ = ", lambda _: ""),
    (r"(?<=\d) \+ (?=\d+\b(?!×))", lambda _: "+"),
    (r"\b\d(?:, \d)+ or \d\b(?! in )", lambda match: "/".join(re.findall(r"\d", match[0]))),
    (r"\b(?:is|are each|are) at (least|most) (?=\d)", lambda match: "≥ " if match[1] == "least" else "≤ "),
    (r"(?<=\d) \+ (?=[r\d])", lambda _: "+"),
    (r"(?<=\d) and (?=r\d+c\d+ (?:in|make|share) )", lambda _: ", "),
    (r"(?<=\d) ([=≥≤]) (?=\d+\b(?!\*\*))", lambda match: match[1]),
)


def within(text: str, most: int) -> str:
    """The text, with as little shorthand as brings it down to this many words."""
    for pattern, short in _SHORTHAND:
        if len(text.split()) > most:
            text = re.sub(pattern, short, text)
    return text
