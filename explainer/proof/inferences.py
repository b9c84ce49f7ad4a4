"""Checks one saved inference, or one piece of case work, from only what it cites and what shows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, combinations

import z3

from explainer.model.bits import mask_of, members, single, union
from explainer.model.constraints import Constraint, Distinct, Facts, Sum, Var
from explainer.model.letters import Lettering
from explainer.model.model import Model
from explainer.model.saved import Json, Names, Unknown
from explainer.proof.arguments import Flaw, Oracle
from explainer.proof.arguments.saved import check_saved
from explainer.proof.claims import Claim, proved
from explainer.proof.prover import trusted

# A direct inference that cites more than this must be a plain sum or count.
MOST_HOUSES = 8
MOST_LINES = 24
MOST_LOOSE_CELLS = 30
# With one digit a cell, no pattern has more houses than this, and a count over more uses no other sight.
MOST_IN_A_PATTERN = 6
MOST_IN_A_COUNT = 16
# No direct inference narrows more cells than this, beyond those of its clues, unless all lose just one digit.
MOST_LISTED_CELLS = 7
MOST_TARGETS = 36
# No set, wing or chain passes through more open cells than this, beside those of its houses and clues.
MOST_LINKED = 8


class Rejected(Exception):
    """The guide does not hold. The message completes "step N …"."""


@dataclass
class Shown:
    """What some inferences concluded."""

    facts: Facts = field(default_factory=dict)
    placed: dict[Var, int] = field(default_factory=dict)
    derived: list[Json] = field(default_factory=list)
    impossible: bool = False

    def __or__(self, other: Shown) -> Shown:
        facts = self.facts | {var: mask & self.facts.get(var, -1) for var, mask in other.facts.items()}
        return Shown(
            facts, self.placed | other.placed, self.derived + other.derived, self.impossible or other.impossible
        )


class InferenceChecker:
    def __init__(self, model: Model) -> None:
        self.model, self.names = model, Names(model)
        self.context, self.oracle = z3.Context(), Oracle(model)
        self.lit = -1
        self.look(0)

    def look(self, worked_out: int) -> None:
        """Finds what shows, once these cells are worked out."""
        if (lit := self.model.lit(worked_out)) == self.lit:
            return
        self.lit, self.shown = lit, trusted(self.model, lit)
        self.apart = [c for c in self.shown if isinstance(c, Distinct)]
        self.sees: list[set[Var]] = [set() for _ in self.model.board.cells]
        for group in self.apart:
            for cell in group.vars:
                self.sees[cell] |= set(group.vars) - {cell}
        self.givens = Shown()
        for given in self.model.puzzle.givens:
            if lit >> given.cell & 1:
                self.givens |= Shown({given.cell: 1 << given.value}, {given.cell: given.value})

    def check(self, part: Json, known: Shown) -> Shown:
        """What the inference shows. It is rejected unless that follows from what it cites and what is known."""
        shown, premises = self.conclusions(part), self.premises(part, known)
        if any(derived not in known.derived for derived in part.get("relies", [])):
            raise Rejected("does not follow: it relies on a result that none of its steps has shown")
        claim = Claim([], [], premises, shown.facts, impossible=shown.impossible)
        claim.derives = self.names.read_constraint(shown.derived[0]) if shown.derived else None
        if isinstance(claim.derives, Lettering):
            raise Rejected("has a lettering that no steps in letters lead to")
        large = False
        if part.get("chain") or part.get("cases"):
            self._cases(part, known, claim)
        else:
            large = self._citations(part, known, claim)
        arithmetic = False
        if part.get("argument") is not None:
            try:
                arithmetic = check_saved(self.oracle, self.names, list(map(mask_of, self.sees)), part, claim)
            except Flaw as flaw:
                raise Rejected(f"does not follow: its argument {flaw}") from None
        if not claim.outcomes and not arithmetic:
            large |= self._extent(part, known, claim)
        if not proved(self.model, claim, self.context, only_sums=large):
            raise Rejected("cites too much for one inference" if large else "does not follow from what it cites")
        return shown

    def premises(self, part: Json, known: Shown) -> Facts:
        premises = self.names.read_facts(part.get("premises", {}))
        if unknown := [var for var, mask in premises.items() if self.candidates(var, known) & ~mask]:
            fact = f"{self.names.key(unknown[0])} is {'/'.join(part['premises'][self.names.key(unknown[0])])}"
            raise Rejected(f"does not follow: what it cites does not show that {fact}")
        return premises

    def _citations(self, part: Json, known: Shown, claim: Claim) -> bool:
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
        targets = [mask for var, mask in claim.conclusions.items() if self.model.is_cell(var) and var not in clued]
        if len(targets) > MOST_TARGETS and not single(self.model.board.anything & union(~mask for mask in targets)):
            raise Rejected("concludes too much for one inference")
        if "premises" not in part:
            claim.premises = {var: self.candidates(var, known) for var in sorted(scope)}
        groups = dict.fromkeys(tuple(v for v in c.vars if v in scope) for c in self.apart if c not in claim.cited)
        claim.groups = [group for group in groups if len(group) > 1]
        if len(part["houses"]) > MOST_IN_A_PATTERN and not claim.derives and self.model.board.contents.one_digit:
            if len(part["houses"]) > MOST_IN_A_COUNT:
                raise Rejected("cites too much for one inference")
            claim.groups = []
            return True
        loose = [v for v in scope.difference(*(c.vars for c in claim.cited)) if self.model.is_cell(v)]
        beside = len([var for var in loose if var not in claim.conclusions])
        return len(part["houses"]) > MOST_HOUSES or len(lines) > MOST_LINES or beside > MOST_LOOSE_CELLS

    def _extent(self, part: Json, known: Shown, claim: Claim) -> bool:
        """Unless its argument is all arithmetic, holds an inference to what one clue or pattern does on such a grid.

        One clue may settle many cells, but only its own. A pattern may narrow many, but takes the same values from
        each. Says whether it spans so much of the grid that it must be a plain sum or count.
        """
        board, cited = self.model.board, {var for c in claim.cited for var in c.vars}
        scope = cited.union(claim.premises, claim.conclusions, *claim.groups)
        before = {var: self.candidates(var, known) for var in scope if self.model.is_cell(var)}
        after = {cell: before[cell] & mask for cell, mask in claim.conclusions.items() if cell in before}
        narrowed = {cell for cell, mask in after.items() if mask != before[cell]}
        settled = {cell for cell in narrowed if single(after[cell])}.union(map(self.names.var, part["placed"]))
        unsettled = {cell for cell, mask in before.items() if not single(mask)}

        def beyond(cells: set[Var], most: int) -> bool:
            """Whether every one clue or house leaves more than `most` of them out."""
            return len(cells) > most and all(len(cells.difference(own)) > most for own in self._clues(part, claim))

        listed = MOST_LISTED_CELLS if part.get("argument") else 0  # one clue's fillings may cover much of a small grid
        stated = [clue for clue in self.model.puzzle.clues if clue.line in part["lines"]]
        own = set(chain(*stated[0].groups)) if len(stated) == 1 else set()
        is_a_line = settled <= own and 2 * len(own) <= board.size**2  # one on at most half the grid is read off whole
        if len(settled) > max(board.size + 2, board.size**2 // 4, listed) and not is_a_line:
            raise Rejected("concludes too much for one inference")
        if len(settled) > board.size // 2 + 1 and beyond(settled | unsettled, board.size // 4):
            raise Rejected("concludes too much for one inference")
        lost = union(before[cell] & ~after[cell] for cell in narrowed)
        if any(after[cell] & lost for cell in narrowed) and beyond(narrowed, board.size + 1):
            raise Rejected("concludes too much for one inference")
        linked = [cell for cell in unsettled - cited - narrowed if before[cell] & ~board.contents.double]
        if len(linked) > MOST_LINKED:  # a known S-cell stands in the picture, whatever its digits
            raise Rejected("cites too much for one inference")
        adding = isinstance(claim.derives, Sum) and len(after) < 2 and not claim.impossible
        return not adding and board.contents.one_digit and beyond(unsettled, board.size**2 // 2)

    def _clues(self, part: Json, claim: Claim) -> Iterator[Iterable[Var]]:
        """The cells of each house, and of each clue, lemma or earlier result that the inference cites."""
        lines = set(part["lines"])
        yield from (c.vars for c in (*claim.cited, *self.apart))
        yield from (c.vars for c in self.model.constraints if c.source.implied and lines.issuperset(c.source.lines))
        stating = {line for c in claim.cited for line in c.source.lines}
        stated = [clue for clue in self.model.puzzle.clues if clue.line in stating]
        yield from (chain(*clue.groups) for clue in stated)
        if len({clue.kind for clue in stated}) == 1 and len(part["placed"]) <= MOST_LINKED and _is_one_lemma(part):
            yield (cell for clue in stated for cell in chain(*clue.groups))  # a line that branches
        if _is_one_lemma(part):  # a line that the solver draws: the cells that are known to be on it
            marks = (var for var, mask in claim.premises.items() if single(mask) and not self.model.is_cell(var))
            yield (cell for var in marks for cell in self.model.variables[var].near)

    def _cases(self, part: Json, known: Shown, claim: Claim) -> None:
        """Proves each link. What is left to prove uses only the cases' outcomes, and a house that they share."""
        cases = part.get("cases", [])
        if not cases or any(link.get("case") not in range(len(cases)) for link in part["chain"]):
            raise Rejected("has a chain that does not say what it supposes")
        outcomes: list[tuple[Facts | Sum, Facts | None]] = []
        for index, case in enumerate(cases):
            supposed, inside = self._supposed(case, known)
            claim.premises |= {var: self.candidates(var, known) for var in inside.facts}
            for link in (link for link in part["chain"] if link["case"] == index):
                check_cited(link, part, "lines", "houses")
                inside |= self.check(link, known | inside)
            facts = {v: self.candidates(v, known | inside) for v in claim.conclusions}
            outcomes.append((supposed, None if inside.impossible else facts))
        claim.outcomes = outcomes
        if "question" in part:
            self._question(part["question"], part, known, claim)
        elif len(about := {self.names.var(case["about"]) for case in cases}) > 1:
            houses = [c for c in self.apart if self.model.is_full(c) and about.issubset(c.vars)]
            claim.cited += [c for c in houses if c.source.house in part["houses"] or _cites(part, c)]
            claim.cited += [c for (key, _), c in self.model.once.items() if key in part["houses"] and _cites(part, c)]

    def _supposed(self, case: Json, known: Shown) -> tuple[Facts | Sum, Shown]:
        """What a case supposes: one variable's values, a combination in cells that see each other, or two equal."""
        if "tie" in case:
            tie = self.names.read_constraint(case["tie"])
            if type(tie) is not Sum or (sorted(tie.weights), tie.low, tie.high) != ([-1, 1], 0, 0):
                raise Rejected("supposes more than one fact")
            return tie, Shown(derived=[case["tie"]])
        values: list[object] = case["values"]
        facts = self.names.read_facts(dict.fromkeys([case["about"], *case.get("with", [])], values))
        apart = all(self.model.is_cell(a) and b in self.sees[a] for a, b in combinations(facts, 2))
        if len(facts) > 1 and not (apart and len(facts) == len(set(case["values"]))):
            raise Rejected("supposes more than one fact")
        left = {var: mask & self.candidates(var, known) or mask for var, mask in facts.items()}
        placed = {var: members(mask)[0] for var, mask in left.items() if single(mask) and self.model.is_cell(var)}
        return facts, Shown(facts, placed)

    def _question(self, question: Json, part: Json, known: Shown, claim: Claim) -> None:
        """One clue or earlier result leaves only these cases; or one house, with clues that tie two cells each."""
        check_cited(question, part, "lines", "houses")
        if any(derived not in known.derived for derived in question["relies"]):
            raise Rejected("does not follow: it relies on a result that none of its steps has shown")
        self._citations(question, known, asked := Claim([], [], {}, {}))
        wide = {c.source.lines or id(c) for c in asked.cited if len(c.vars) > 2 or not question["houses"]}
        read_as_one = ((joint.pieces for joint in self.model.joints), ((c,) for c in self.model.constraints))
        lines = set(question["lines"]) if not question["relies"] and not question["houses"] else {0}
        is_one = len(wide) < 2 or any(lines <= _lines(pieces) for pieces in chain(*read_as_one))
        if not is_one or len(asked.premises) > 2 * self.model.board.size:
            raise Rejected("cites too much for one inference")
        claim.cited, claim.groups = asked.cited, asked.groups
        claim.premises |= asked.premises

    def conclusions(self, part: Json) -> Shown:
        names, board = self.names, self.model.board
        placed = {names.var(key): names.value(names.var(key), label) for key, label in part["placed"].items()}
        removed = {
            names.var(key): ~mask_of(
                v for v, held in enumerate(board.contents.held) if set(held) & set(map(int, digits))
            )
            for key, digits in part["removed"].items()
        }
        if not all(map(self.model.is_cell, [*placed, *removed])):
            raise Unknown("only cells are placed, or lose digits")
        derived = [part["derives"]] if part.get("derives") else []
        shown = Shown(
            {cell: 1 << value for cell, value in placed.items()}, placed, derived, bool(part.get("impossible"))
        )
        return shown | Shown(removed) | Shown(names.read_facts(part.get("facts", {})))

    def candidates(self, var: Var, known: Shown) -> int:
        mask = known.facts.get(var, -1) & self.model.variables[var].domain
        if self.model.is_cell(var):
            for cell in self.sees[var].intersection(known.placed):
                mask &= ~self.model.board.contents.clashing[known.placed[cell]]
        return mask


def check_cited(part: Json, whole: Json, *keys: str) -> None:
    """A part cites nothing under these keys that its whole does not."""
    if beyond := [key for key in keys if not set(part[key]) <= set(whole[key])]:
        raise Rejected(f"does not follow: it needs {beyond[0]} that it does not cite")


def _lines(pieces: Iterable[Constraint]) -> set[int]:
    """Those that they rest on. A run of dots is one clue, though each dot has its own line."""
    return {line for piece in pieces for line in (*piece.source.lines, *_lines(piece.source.rests_on))}


def _is_one_lemma(part: Json) -> bool:
    return isinstance(node := part.get("argument"), dict) and node.get("form") == "lemma"


def _cites(part: Json, constraint: Constraint) -> bool:
    return bool(constraint.source.lines) and set(constraint.source.lines) <= set(part["lines"])
