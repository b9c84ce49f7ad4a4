"""The nouns and lemma sentences that a rule supplies. The renderer makes every sentence from these."""

from collections.abc import Callable
from dataclasses import dataclass

Masks = tuple[int, ...]


@dataclass(frozen=True)
class Law:
    """How a guide speaks of a clue, or of one lemma about it.

    `says` and `bare` are templates. `{clue}` is the clue's name, `{a}` and `{b}` are its first two variables, `{0}`
    and `{1}` are the lemma's claims, and any other slot is one of its roles. See `render/sentences/lemmas.py` for the
    forms that a slot can take, such as `{a:is}`. A template with `{result}` is the whole text; without, it is a clause.
    """

    technique: str  # heads its steps: "White dot"; in lower case, it may also stand in mid-heading
    says: str = ""  # "{clue} alternates high and low"
    via: str = ""  # stands for `says` between a fact and what follows from it: "across the white dot"
    at: str = "on"  # the word before the clue's name: "on the arrow", "in the cage"
    formula: str = ""  # what it asks of its cells, where its name does not say: "r1c1 × r1c2 = 12"
    opening: str = ""  # a clause to go before a list of its fillings, or of cases
    bare: str = ""  # stands for both where no candidates are needed
    idea: str = ""  # the general reason, which a guide gives once
    turns: str = ""  # the general reason why low and high digits take turns on it, which also defines them
    way: str = ""  # a template for one filling, whose slots are its parts: "{1} between {0:cells}"
    kinds: tuple[tuple[int, str], ...] = ()  # classes of values that it speaks of, each with its word
    forms: tuple[tuple[str, Callable[[int], str]], ...] = ()  # further forms for a slot, from its variable's values
    working: Callable[[Masks, Masks], str] | None = None  # a clause, from its cells' candidates and those that go
    level: frozenset[int] | None = None  # its cells rise in order, but may stay level from these places to the next
    setting: Callable[[Masks], str] | None = None  # the same, from its candidates, to go before a list of fillings
    label: Callable[[int, int, int, int], str] | None = None  # a single's: its cell and marks, a cell and its digit
    role: tuple[int, str] = (-1, "")  # a cell, with words in brackets after its name that may stand for `brief`
    ordered: bool = False  # its cells play different parts, so its fillings are no mere combinations
    combination: str = ""  # what its digits make, if they all differ and may come in any order: "run of four"
    holds: tuple[int, ...] = ()  # the digits that its cells must have among them, if it asks no more
    converse: str = ""  # `says` from its second cell's side
    listed: bool = True  # a list of its fillings reads well; if not, that comes after every other argument
    sides: tuple[str, str] = ("the left side", "the right side")  # of its equation
    brief: str = ""  # stands for the `says` of an equation or a lemma that the guide has already given
    letter: str = ""  # for a number of several digits that its equation has more than once
    whole: bool = False  # `says` is the whole text, though it has no `{result}`
    alike: bool = False  # `bare` names no one clue, so one sentence serves for several
    one_clue: bool = False  # `says` names its one clue in full, so one sentence serves for several readings
    cost: int = 20  # of the lemma, on the ladder's scale
    joined: str = ""  # stands for `says` where one deduction runs on through several lines that meet
    partner: str = ""  # what one of its two cells is to the other: "whisper neighbour"
    in_full: bool = False  # its `via` does only for passing a class on; any other use needs `says`
    period: int = 0  # along its line, a class comes round again after so many cells
    spread: int = 0  # its last two cells are ends, at least so far apart, and the others lie strictly between them
    understood: bool = False  # bookkeeping that the rules tell the reader to do, so a guide leaves it unsaid

    @property
    def needs_a_result(self) -> bool:
        """Whether its words lead up to a conclusion, so that they cannot end in a contradiction."""
        return "{result}" in self.says


@dataclass(frozen=True)
class Reading:
    """A lemma that a reader takes in at a glance: a part of what its clue's filter finds, or by default all."""

    law: Law
    narrow: Callable[[Masks], Masks | None] | None = None
