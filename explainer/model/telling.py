"""What a sentence is made from: one trimmed inference, and what the reader knows when they meet it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from explainer.model.bits import highest, lowest, mask_of, members, single, union
from explainer.model.constraints import ALWAYS, Constraint, Facts, Var
from explainer.model.inference import Inference
from explainer.model.model import Model
from explainer.model.phrases import capital, either, grouped, listed


@dataclass(frozen=True)
class Said:
    technique: str  # "BitClock high bit"
    text: str  # Markdown sentences about this very case, ending in the conclusion
    idea: str = ""  # the general reason, if the text needs one; a guide gives it once, not at every use
    pictured: bool = False  # it is hard to check without the grid beside it
    understood: bool = False  # bookkeeping that the rules tell the reader to do; a later step says what it uses


@dataclass(frozen=True)
class Telling:
    model: Model
    inference: Inference
    known: Sequence[int]  # the reader's candidates just before it
    peers: Sequence[int]  # for each cell, the mask of those that see it
    supposed: bool = False  # inside a supposition, where nothing is really placed
    lit: int = -1
    derived: Sequence[Constraint] = ()  # by the inferences before it
    pictured: bool = False  # the grid beside it shows its premises, so a long sentence may leave them out

    @property
    def premises(self) -> Facts:
        """Only what it needs. A variable that is missing here could be anything."""
        return self.inference.premises

    @property
    def conclusions(self) -> Facts:
        """Only what is used later. Empty for a contradiction."""
        return self.inference.conclusions

    @property
    def impossible(self) -> bool:
        return self.inference.impossible

    def given(self, var: Var) -> int:
        """What the premises allow."""
        return self.premises.get(var, self.model.variables[var].domain)

    def after(self, var: Var) -> int:
        """The reader's candidates just after it."""
        return self.known[var] & self.conclusions.get(var, -1)

    def sees(self, a: Var, b: Var) -> bool:
        return self.model.is_cell(a) and bool(self.peers[a] >> b & 1)

    def name(self, var: Var) -> str:
        return self.model.variables[var].name

    def names(self, variables: Iterable[Var], last: str = "and") -> str:
        return listed(map(self.name, variables), last)

    def cells(self, variables: Iterable[Var], last: str = "and") -> str:
        """Like `names`, where their order does not matter: `r1c2 and r3c456`."""
        return listed(grouped(map(self.name, variables)), last)

    def shared(self, cells: Iterable[Var]) -> str:
        """The name of a house, or else a clue, that keeps all these cells apart; empty if there is none."""
        wanted = set(cells)
        shown = (c for c in self.model.apart() if wanted <= set(c.vars) and self.model.shows(c, self.lit))
        return next((c.source.name for c in shown if len(c.vars) > 2 or c.source.shows != ALWAYS), "")

    def state(self, var: Var, narrow: int, wide: int | None = None) -> str:
        """`is 3 or 4`, `is even`, `is at least 6`: the plainest claim from `narrow` up to `wide`."""
        return self._claim(var, narrow, narrow if wide is None else wide)[0]

    def stated(self, var: Var) -> int:
        """What `facts` says that a premise's variable may be."""
        narrow, wide = self.known[var] & self.premises[var], self.premises[var]
        if self.model.variables[var].phrase:
            return narrow if single(narrow) or self.model.is_cell(var) else wide
        return self._claim(var, narrow, wide)[1]

    def _claim(self, var: Var, narrow: int, wide: int) -> tuple[str, int]:
        """The words, and the values that they allow."""
        variable = self.model.variables[var]
        whole = variable.domain
        wide &= whole
        labels = [variable.labels[v] for v in members(narrow)]
        lacking = [variable.labels[v] for v in members(whole & ~wide)]
        if len(labels) == 1:
            return f"is {labels[0]}", narrow
        if narrow and not self.model.board.scells and all(variable.labels[v] == str(v) for v in members(whole)):
            for word, rest in (("even", 0), ("odd", 1)):
                kind = mask_of(v for v in members(whole) if v % 2 == rest)
                if narrow & ~kind == 0 and kind & ~wide == 0 and (len(labels) > 2 or wide == kind):
                    return f"is {word}", kind
            if len(labels) > 2 and len(lacking) > 1:
                low, high = lowest(narrow), highest(narrow)
                above, below = whole >> low << low, whole & (2 << high) - 1
                if above & ~wide == 0:
                    return f"is at least {low}", above
                if below & ~wide == 0:
                    return f"is at most {high}", below
                if len(labels) > 3 and len(lacking) > 2 and above & below & ~wide == 0:
                    return f"is from {low} to {high}", above & below
        if 0 < len(lacking) < len(labels) - 1:
            return f"is not {either(lacking)}", wide
        return f"is {either(labels)}", narrow

    def clause(self, var: Var, narrow: int, wide: int | None = None) -> str:
        """`r1c1 is 3 or 4`, or the variable's own phrase."""
        return self._joined([(var, narrow, narrow if wide is None else wide)])

    def facts(self, variables: Iterable[Var] | None = None) -> str:
        """The premises about these variables, or about all: `r1c1 is 4 and r1c2 is odd`. Empty if there are none."""
        chosen = [v for v in (self.premises if variables is None else variables) if v in self.premises]
        return self._joined([(v, self.known[v] & self.premises[v], self.premises[v]) for v in chosen])

    def result(self, variables: Iterable[Var] | None = None) -> str:
        """The conclusions about these variables, or about all: `r1c2 is 3 or 5 and **r1c3 = 4**`.

        They are given as what the inference itself shows, or as what the reader crosses out if that is much shorter.
        """
        if self.impossible:
            return "that is impossible"
        chosen = [v for v in (self.conclusions if variables is None else variables) if v in self.conclusions]
        shown = {var: self.conclusions[var] & self.model.variables[var].domain for var in chosen}
        placed = [var for var in chosen if single(self.after(var)) and self._settles(var, shown[var])]
        out = {v: shown[v] & ~self.after(v) for v in placed if self._lists(v, shown[v]) and not self.model.board.scells}
        told = [var for var in chosen if var not in out and (var not in placed or shown[var] != self.after(var))]
        claims = self._claims({var: shown[var] for var in told})
        digits = listed(self.placing(var, lowest(self.after(var))) + _already(out.get(var, 0)) for var in placed)
        if not claims or not digits:
            return claims or digits
        if not set(placed) & set(told):
            return f"{digits}{'; ' if ', and ' in claims else ', and '}{claims}"
        if len(chosen) == 1 and not self.model.is_cell(var := chosen[0]):
            value = self.state(var, self.after(var))
            return f"{claims}; it was {self.state(var, self.known[var]).removeprefix('is ')}, so it {value}"
        if not all(self.model.is_cell(var) and self.after(var) != self._empty for var in placed):
            return f"{claims}; thus {digits}"
        if outright := [var for var in placed if var not in told and not out.get(var)]:
            first = listed(self.placing(var, lowest(self.after(var))) for var in outright)
            return f"{first}, and {self.result(var for var in chosen if var not in outright)}"
        return f"{claims}, leaving {digits}"

    def _claims(self, shown: Facts) -> str:
        """What these variables are left with; or what they lose, if that is much shorter or was just supposed."""
        lost = {var: self.known[var] & ~mask for var, mask in shown.items()}
        fresh = {v: self._fresh(v, mask, [lost[u] for u in shown if shown[u] == mask]) for v, mask in shown.items()}
        claims = self._joined([(var, self._offered(var, mask), mask) for var, mask in fresh.items()])
        if self.model.board.scells or not all(self.model.is_cell(var) and lost[var] for var in shown):
            return claims
        if len(self.inference.cases) == len(shown) == 1:
            return f"{self.names(shown)} is not {either(members(union(lost.values())))}"
        left = {var: self.model.variables[var].domain & ~mask for var, mask in lost.items()}
        if any(mask & ~self.known[var] and self._lists(var, mask) for var, mask in left.items()):
            return claims  # the other form would list a candidate that the reader has lost
        struck = self._joined([(var, mask, mask) for var, mask in left.items()])
        shorter = len(struck.split()) + 1 < len(claims.split()) and any(m.bit_count() > 3 for m in shown.values())
        return struck if shorter else claims

    @property
    def _empty(self) -> int:
        """The mask of a cell that holds no digit, where there is such a thing."""
        return mask_of(value for value, label in enumerate(self.model.board.labels) if label == "-")

    def _settles(self, var: Var, shown: int) -> bool:
        """Whether its one remaining value needs saying: it is a cell, or a number that the claim would leave open."""
        variable = self.model.variables[var]
        if self.model.is_cell(var):
            return True
        number = not variable.phrase and not self.model.board.scells and variable.labels[lowest(shown)].isdigit()
        return number and not single(shown)

    def _fresh(self, var: Var, shown: int, losses: list[int]) -> int:
        """A conclusion that names what cells are not names only what one of them loses by it."""
        if not self.model.is_cell(var) or self.model.board.scells or not self.state(var, shown).startswith("is not"):
            return shown
        return self.model.variables[var].domain & ~union(losses) if any(losses) else shown

    def _offered(self, var: Var, shown: int) -> int:
        """A conclusion that lists an open cell's candidates lists none that the reader has lost."""
        left = self.after(var)
        return left if self.model.is_cell(var) and left.bit_count() > 1 and self._lists(var, shown) else shown

    def _lists(self, var: Var, mask: int) -> bool:
        """Whether the claim would name these candidates one by one."""
        return self.state(var, mask) == f"is {either(self.model.variables[var].labels[v] for v in members(mask))}"

    def denied(self, digits: int) -> str:
        """The conclusions, where each cell loses all these digits: `r1c2 and r1c3 are not 1 or 2`."""
        if self.impossible or not all(map(self.after, self.conclusions)):
            return self.result()
        verb = "are" if len(self.conclusions) > 1 else "is"
        placed = listed(self.placing(v, lowest(self.after(v))) for v in self.conclusions if single(self.after(v)))
        return f"{self.cells(self.conclusions)} {verb} not {either(members(digits))}" + f", leaving {placed}" * bool(
            placed
        )

    def placing(self, cell: Var, value: int) -> str:
        """`**r1c3 = 4**`"""
        label = self.model.variables[cell].labels[value]
        if not self.model.is_cell(cell):
            return f"{self.name(cell)} is {label}"
        text = f"{self.name(cell)} is empty" if label == "-" else f"{self.name(cell)} = {label}"
        return text if self.supposed else f"**{text}**"

    def so(self, reason: str) -> str:
        """A whole sentence: the reason, then the conclusions or the contradiction."""
        if self.impossible:
            return capital(f"{reason}, which is impossible.")
        return capital(f"{reason}, so {self.result()}." if reason else f"{self.result()}.")

    def _joined(self, claims: list[tuple[Var, int, int]]) -> str:
        """Cells that share a claim share a clause."""
        groups: dict[str, list[Var]] = {}
        for var, narrow, wide in claims:
            phrase = self.model.variables[var].phrase
            if phrase:
                groups.setdefault(phrase(narrow if single(narrow) else wide), [])
            else:
                groups.setdefault(self.state(var, narrow, wide), []).append(var)
        clauses = [
            f"{self.cells(who)} {'are' + claim[2:] if len(who) > 1 else claim}" if who else claim
            for claim, who in groups.items()
        ]
        if len(clauses) > 1 and any(" and " in clause for clause in clauses):
            return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
        return listed(clauses)


def _already(digits: int) -> str:
    """Why a cell is placed, where the argument alone would allow it these digits too."""
    return f" ({listed(members(digits))} {'was' if single(digits) else 'were'} already out)" if digits else ""


Say = Callable[[Telling], Said]
