"""The base64 mode of lz-string, in which f-puzzles packs its links.

It is LZW over UTF-16 units. Codes 0 and 1 bring in a new unit of 8 or 16 bits, code 2 ends the text, and
higher codes name earlier phrases. A code is as wide as the highest one that could come next, low bit first.
"""

import string

from explainer.language.limits import MAX_PUZZLE_CHARACTERS
from explainer.model.errors import PuzzleError

_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_BITS = {letter: f"{value:06b}" for value, letter in enumerate(_ALPHABET)}
_END = 2
_DAMAGED = "this link is damaged or cut short: copy the whole of it again"


def unpack(packed: str) -> str:
    """Stops at the limit on a puzzle's length, however much the rest would swell to."""
    bits, at = "".join(_BITS.get(letter, "") for letter in packed), 0

    def take(width: int) -> int:
        nonlocal at
        at += width
        if at > len(bits):
            raise PuzzleError(_DAMAGED)
        return int(bits[at - width : at][::-1], 2)

    phrases = [b""] * (_END + 1)
    units, last = bytearray(), b""
    while (code := take((len(phrases) - (not last)).bit_length())) != _END:
        if code < _END:
            phrase = take(16 if code else 8).to_bytes(2, "little")
            phrases.append(phrase)
        elif code < len(phrases):
            phrase = phrases[code]
        elif code == len(phrases) and last:
            phrase = last + last[:2]
        else:
            raise PuzzleError(_DAMAGED)
        if last:
            phrases.append(last + phrase[:2])
        units += phrase
        last = phrase
        if len(units) > 2 * MAX_PUZZLE_CHARACTERS:
            raise PuzzleError(f"a link may unpack to at most {MAX_PUZZLE_CHARACTERS:,} characters")
    return units.decode("utf-16-le", "replace")


def pack(text: str) -> str:
    units = text.encode("utf-16-le", "replace")
    codes: dict[bytes, int] = {}
    pieces: list[str] = []
    at, highest, last = 0, _END, b""

    def put(value: int, width: int) -> None:
        pieces.append(f"{value:0{width}b}"[::-1])

    while at < len(units):
        phrase = units[at : at + 2]
        width, new = highest.bit_length(), phrase not in codes
        if new:
            codes[phrase] = len(codes) + _END + 1
        if last:
            codes[last + phrase] = len(codes) + _END + 1
        if new:
            unit = int.from_bytes(phrase, "little")
            put(int(unit > 255), width)
            put(unit, 16 if unit > 255 else 8)
        else:
            while (end := at + len(phrase)) < len(units) and units[at : end + 2] in codes:
                phrase = units[at : end + 2]
            put(codes[phrase], width)
        at, highest, last = at + len(phrase), highest + 1 + new, phrase
    put(_END, highest.bit_length())
    bits = "".join(pieces)
    bits += "0" * (6 - len(bits) % 6)
    packed = "".join(_ALPHABET[int(bits[start : start + 6], 2)] for start in range(0, len(bits), 6))
    return packed + "=" * (-len(packed) % 4)
