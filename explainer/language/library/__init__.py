"""The rules that ship with the product, written in the rule language.

`standard.rules` has those that a file may use by name. `clues.rules` has each built-in clue as a condition, for where
it stands inside a rule, may be false, or has an unknown number.
"""

import re
from collections.abc import Iterator

from explainer.language.lines import blocks
from explainer.model.puzzle import Block

STANDARD = (
    *("countingcircles", "equalsums", "sumline", "splitpea", "samedifference", "sequence", "productcage"),
    *("numberedroom", "minimum", "maximum", "sameparity", "oppositeparity", "eitherthermo", "flatmates"),
    *("globalentropy", "globalmod", "lunchbox", "looksay"),
)
LINES = (
    *("thermo", "slowthermo", "whisper", "renban", "nabner", "palindrome", "between", "lockout", "regionsum"),
    *("zipper", "entropic", "modular", "alternating", "arrow", "doublearrow"),
)
"""The built-in lines that a rule may use as conditions."""


def shipped_blocks() -> Iterator[tuple[str, Block]]:
    from importlib.resources import files  # it is slow to import, and most puzzles use no such rule

    for name in ("standard.rules", "clues.rules"):
        for block in blocks(files(__name__).joinpath(name).read_text("utf-8")):
            yield re.findall(r"\w+", block.head.text)[1], block
