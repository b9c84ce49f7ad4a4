"""Checks a saved guide: every inference from what it alone cites, and every tier against its length."""

from __future__ import annotations

from dataclasses import dataclass, field

import z3

from explainer.model.bits import mask_of, members, single
from explainer.model.constraints import Constraint, Distinct, Facts, Var
from explainer.model.errors import PuzzleError
from explainer.model.model import Model
from explainer.model.saved import DEFAULT_LOOKAHEAD, FORMAT, TIERS, Json, Names, Unknown
from explainer.proof.claims import Claim, proved
from explainer.proof.prover import trusted
from explainer.proof.verdicts import unsolved_fault

# A direct inference that cites more than this must be a plain sum or count.
MOST_HOUSES = 8
MOST_LINES = 24
MOST_LOOSE_CELLS = 30
# With one digit a cell, no pattern has more houses than this, and a count over more uses no other sight.
MOST_IN_A_PATTERN = 6
MOST_IN_A_COUNT = 16
# No direct inference narrows more cells than this, beyond those of its clues.
MOST_TARGETS = 36


@dataclass(frozen=True)
class Fault:
    """Why a guide is rejected. `step` is 0 for a fault of the whole guide."""

    step: int
    cause: str

    def __str__(self) -> str:
        return f"step {self.step} {self.cause}" if self.step else f"the guide {self.cause}"


class _Rejected(Exception):
    pass


@dataclass
class _Shown:
    """What some inferences concluded."""

    facts: Facts = field(default_factory=dict)
    placed: dict[Var, int] = field(default_factory=dict)
    derived: list[Json] = field(default_factory=list)
    impossible: bool = False

    def __or__(self, other: _Shown) -> _Shown:
        facts = self.facts | {var: mask & self.facts.get(var, -1) for var, mask in other.facts.items()}
        return _Shown(
            facts, self.placed | other.placed, self.derived + other.derived, self.impossible or other.impossible
        )


def first_fault(model: Model, guide: Json, lookahead: int | None = None) -> Fault | None:
    """None if the guide holds. `lookahead` overrides the limit that the guide says it was written under."""
    number = 0
    try:
        if guide["format"] != FORMAT:
            raise PuzzleError(f"this guide has format {guide['format']!r}, and only format {FORMAT} is known")
        checker = _Checker(model, int(guide.get("lookahead", DEFAULT_LOOKAHEAD) if lookahead is None else lookahead))
        for step in guide["steps"]:
            number = step["number"]
            checker.step(step)
        number = 0
        checker.verdict(guide)
    except (_Rejected, Unknown) as error:
        return Fault(number, str(error) if isinstance(error, _Rejected) else f"does not fit this puzzle: {error}")
    except (KeyError, TypeError, ValueError, AttributeError, IndexError, RecursionError, OverflowError) as error:
        cause = f"the key {error} is missing" if isinstance(error, KeyError) else "a value has the wrong form"
        raise PuzzleError(f"not a saved guide: {cause}" + f" in step {number}" * bool(number)) from None
    return None


class _Checker:
    def __init__(self, model: Model, limit: int) -> None:
        self.model, self.limit, self.names = model, limit, Names(model)
        self.context = z3.Context()
        self.steps: dict[int, _Shown] = {}
        self.placed = 0
        self.worked_out = 0  # a given that shows is not, so placing it lights nothing
        self.lit = -1
        self._look()

    def step(self, step: Json) -> None:
        if type(step["number"]) is not int or step["number"] < 1:
            raise ValueError
        if step["number"] in self.steps:
            raise _Rejected("has the number of an earlier step")
        if later := [n for n in step["uses"] if n not in self.steps]:
            raise _Rejected(f"rests on step {later[0]}, which does not come before it")
        parts = step["parts"] or [step]
        if step["parts"] and step["chain"] != next((part["chain"] for part in parts if part["chain"]), []):
            raise _Rejected("has a chain that is not that of its parts")
        if TIERS.index(step["tier"]) and all(self._tier(part) == "direct" for part in parts):
            raise _Rejected(f"is marked {step['tier']}, but it supposes nothing")
        so_far = _Shown()
        for part in parts:
            self._within(part, step, "lines", "houses", "uses")
            known = self.givens | so_far
            for number in part["uses"]:
                known |= self.steps[number]
            shown = self._inference(part, known)
            tier = self._tier(part)
            if min(TIERS.index(step["tier"]), TIERS.index(part.get("tier", step["tier"]))) < TIERS.index(tier):
                size = f"takes {_length(part)} inferences, with a limit of {self.limit}"
                raise _Rejected(f"is marked {step['tier']}, but it is {tier}: its case work {size}")
            if twice := [cell for cell in shown.placed if self.placed >> cell & 1]:
                raise _Rejected(f"places {self.names.key(twice[0])} a second time")
            so_far |= shown
            self.placed |= mask_of(shown.placed)
            self.worked_out |= mask_of(shown.placed) & ~mask_of(self.givens.placed)
            self._look()
        stated = self._conclusions(step)
        beyond = [var for var, mask in stated.facts.items() if so_far.facts.get(var, -1) & self._all(var) & ~mask]
        if beyond or stated.placed != so_far.placed:
            raise _Rejected("does not conclude what its parts do")
        self.steps[step["number"]] = so_far

    def verdict(self, guide: Json) -> None:
        if guide["verdict"] not in TIERS:
            known = self.givens
            for shown in self.steps.values():
                known |= shown
            facts = {0: 0} if known.impossible else known.facts
            if cause := unsolved_fault(self.model, guide, self.lit, mask_of(known.placed), facts):
                raise _Rejected(cause)
            return
        board = self.model.board
        grid = {given.cell: given.value for given in self.model.puzzle.givens}
        for shown in self.steps.values():
            grid |= shown.placed
        if missing := [cell for cell in board.cells if cell not in grid]:
            raise _Rejected(f"is called {guide['verdict']}, but never places {board.name(missing[0])}")
        if guide["solution"] != [[board.labels[grid[cell]] for cell in board.row(r)] for r in range(board.size)]:
            raise _Rejected("gives a solution that is not the one its steps reach")
        hardest = max((step["tier"] for step in guide["steps"]), key=TIERS.index, default="direct")
        if hardest != guide["verdict"]:
            raise _Rejected(f"is called {guide['verdict']}, but its hardest step is {hardest}")
        finished = Claim(trusted(self.model), [], {cell: 1 << v for cell, v in grid.items()}, {}, impossible=True)
        if proved(self.model, finished, self.context):
            raise _Rejected("ends in a grid that breaks the puzzle's rules")

    def _look(self) -> None:
        """Finds what shows, from the digits placed so far."""
        if (lit := self.model.lit(self.worked_out)) == self.lit:
            return
        self.lit, self.shown = lit, trusted(self.model, lit)
        self.apart = [c for c in self.shown if isinstance(c, Distinct)]
        self.sees: list[set[Var]] = [set() for _ in self.model.board.cells]
        for group in self.apart:
            for cell in group.vars:
                self.sees[cell] |= set(group.vars) - {cell}
        self.givens = _Shown()
        for given in self.model.puzzle.givens:
            if lit >> given.cell & 1:
                self.givens |= _Shown({given.cell: 1 << given.value}, {given.cell: given.value})

    def _inference(self, part: Json, known: _Shown) -> _Shown:
        shown = self._conclusions(part)
        if "premises" in part:
            premises = self.names.read_facts(part["premises"])
            if unknown := [var for var, mask in premises.items() if self._candidates(var, known) & ~mask]:
                fact = f"{self.names.key(unknown[0])} is {'/'.join(part['premises'][self.names.key(unknown[0])])}"
                raise _Rejected(f"does not follow: what it cites does not show that {fact}")
        else:
            premises = {}
        if any(derived not in known.derived for derived in part.get("relies", [])):
            raise _Rejected("does not follow: it relies on a result that none of its steps has shown")
        claim = Claim([], [], premises, shown.facts, impossible=shown.impossible)
        claim.derives = self.names.read_constraint(shown.derived[0]) if shown.derived else None
        large = False
        if part.get("chain") or part.get("cases"):
            self._cases(part, known, claim)
        else:
            large = self._citations(part, known, claim)
        if not proved(self.model, claim, self.context, only_sums=large):
            raise _Rejected("cites too much for one inference" if large else "does not follow from what it cites")
        return shown

    def _citations(self, part: Json, known: _Shown, claim: Claim) -> bool:
        """Fills in what a direct inference may use, and says whether that is more than a glance takes in."""
        if strange := [key for key in part["houses"] if key not in self.model.houses]:
            raise Unknown(f"the puzzle has no house {strange[0]!r}")
        lines = set(part["lines"])
        clues = [c for c in self.shown if c.source.lines and lines.issuperset(c.source.lines)]
        claim.cited = [self.model.houses[key] for key in part["houses"]]
        claim.cited += map(self.names.read_constraint, part.get("relies", []))
        scope = {*claim.premises, *claim.conclusions, *(var for c in claim.cited for var in c.vars)}
        scope.update(claim.derives.vars if claim.derives else ())
        scope.update(map(self.names.var, part["scope"]) if "scope" in part else (v for c in clues for v in c.vars))
        claim.cited += [c for c in clues if scope.issuperset(c.vars)]
        clued = {var for c in claim.cited if not c.source.house for var in c.vars}
        if sum(self.model.is_cell(var) and var not in clued for var in claim.conclusions) > MOST_TARGETS:
            raise _Rejected("concludes too much for one inference")
        if "premises" not in part:
            claim.premises = {var: self._candidates(var, known) for var in sorted(scope)}
        groups = dict.fromkeys(tuple(v for v in c.vars if v in scope) for c in self.apart if c not in claim.cited)
        claim.groups = [group for group in groups if len(group) > 1]
        if len(part["houses"]) > MOST_IN_A_PATTERN and not claim.derives and not self.model.board.scells:
            if len(part["houses"]) > MOST_IN_A_COUNT:
                raise _Rejected("cites too much for one inference")
            claim.groups = []
            return True
        loose = [v for v in scope.difference(*(c.vars for c in claim.cited)) if self.model.is_cell(v)]
        beside = len([var for var in loose if var not in claim.conclusions])
        return len(part["houses"]) > MOST_HOUSES or len(lines) > MOST_LINES or beside > MOST_LOOSE_CELLS

    def _cases(self, part: Json, known: _Shown, claim: Claim) -> None:
        """Proves each link. What is left to prove uses only the cases' outcomes, and a house that they share."""
        cases = [(self.names.var(case["about"]), case["values"]) for case in part.get("cases", [])]
        if not cases or any(link.get("case") not in range(len(cases)) for link in part["chain"]):
            raise _Rejected("has a chain that does not say what it supposes")
        outcomes: list[tuple[Var, int, Facts | None]] = []
        for index, (var, labels) in enumerate(cases):
            mask = self.names.mask(var, labels)
            left = mask & self._candidates(var, known) or mask
            inside = _Shown({var: mask}, {var: members(left)[0]} if single(left) and self.model.is_cell(var) else {})
            claim.premises[var] = self._candidates(var, known)
            for link in (link for link in part["chain"] if link["case"] == index):
                self._within(link, part, "lines", "houses")
                inside |= self._inference(link, known | inside)
            facts = {v: self._candidates(v, known | inside) for v in claim.conclusions}
            outcomes.append((var, mask, None if inside.impossible else facts))
        claim.outcomes = outcomes
        if len(about := {var for var, _ in cases}) > 1:
            houses = [c for c in self.apart if self.model.is_full(c) and about.issubset(c.vars)]
            claim.cited += [c for c in houses if c.source.house in part["houses"] or _cites(part, c)]

    def _conclusions(self, part: Json) -> _Shown:
        names, board = self.names, self.model.board
        placed = {names.var(key): names.value(names.var(key), label) for key, label in part["placed"].items()}
        removed = {
            names.var(key): ~mask_of(v for v, held in enumerate(board.contents) if set(held) & set(map(int, digits)))
            for key, digits in part["removed"].items()
        }
        if not all(map(self.model.is_cell, [*placed, *removed])):
            raise Unknown("only cells are placed, or lose digits")
        derived = [part["derives"]] if part.get("derives") else []
        shown = _Shown(
            {cell: 1 << value for cell, value in placed.items()}, placed, derived, bool(part.get("impossible"))
        )
        return shown | _Shown(removed) | _Shown(names.read_facts(part.get("facts", {})))

    def _candidates(self, var: Var, known: _Shown) -> int:
        mask = known.facts.get(var, -1) & self._all(var)
        if self.model.is_cell(var):
            for cell in self.sees[var].intersection(known.placed):
                mask &= ~self.model.board.clashing[known.placed[cell]]
        return mask

    def _all(self, var: Var) -> int:
        return self.model.variables[var].domain

    def _tier(self, part: Json) -> str:
        if not part.get("chain") and not part.get("cases"):
            return "direct"
        nested = any(link.get("chain") or link.get("cases") for link in part["chain"])
        return "bifurcation" if nested or _length(part) > self.limit else "lookahead"

    @staticmethod
    def _within(part: Json, whole: Json, *keys: str) -> None:
        if beyond := [key for key in keys if not set(part[key]) <= set(whole[key])]:
            raise _Rejected(f"does not follow: it needs {beyond[0]} that it does not cite")


def _cites(part: Json, constraint: Constraint) -> bool:
    return bool(constraint.source.lines) and set(constraint.source.lines) <= set(part["lines"])


def _length(part: Json) -> int:
    return sum(_length(link) or 1 for link in part.get("chain", []))
