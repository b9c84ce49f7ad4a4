"""Words what is known of cells, with where that comes from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from explainer.model.bits import highest, lowest, mask_of, members, single, union
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import framed, listed
from explainer.plan.sight import in_sight
from explainer.render.pointers import MOST_POINTERS
from explainer.render.sentences.citing import behind, is_all_theirs
from explainer.render.sentences.names import FEW, Names
from explainer.render.sentences.sightings import sighted
from explainer.render.spans import steps_linked


@dataclass
class Premises(Names):
    def mask(self, var: Var) -> int:
        """What the premises, and the case at hand, allow."""
        return self.premises.get(var, -1) & self.supposed.get(var, -1) & self.model.variables[var].domain

    def left(self, var: Var) -> int:
        """Those of them that the reader still has."""
        return self.mask(var) & self.known[var] or self.mask(var)

    def value(self, var: Var) -> int:
        self.stated.add(var)
        return lowest(self.left(var))

    def values(self, var: Var, mask: int, last: str = "or") -> str:
        return listed((self.model.variables[var].labels[value] for value in members(mask)), last)

    def claim(self, var: Var, mask: int) -> str:
        """`3 or 4`, `even`, `at least 6`, `not 5`: the plainest words for just these values."""
        domain = self.model.variables[var].domain
        mask, lacking = mask & domain, domain & ~mask
        if not single(mask) and (kind := self.kind(var, mask)):
            return kind
        if self.is_denial(var, mask):
            return f"not {self.values(var, lacking)}"
        is_range = mask.bit_count() > FEW and self._is_run(var, mask)
        return f"from {lowest(mask)} to {highest(mask)}" if is_range else self.values(var, mask)

    def is_denial(self, var: Var, mask: int) -> bool:
        """Whether these values are best named by the few that they lack."""
        lacking = (self.model.variables[var].domain & ~mask).bit_count()
        return 0 < lacking <= FEW and lacking < mask.bit_count() - 1 and not self.kind(var, mask)

    def kind(self, var: Var, mask: int) -> str:
        """A class or a bound that is just these values."""
        domain = self.model.variables[var].domain
        if word := next((word for kind, word in self.kinds if kind & domain == mask and self.model.is_cell(var)), ""):
            return word
        if not self._is_number(var) or mask.bit_count() < FEW or (domain & ~mask).bit_count() < 2:
            return ""
        odd = mask_of(value for value in members(domain) if value % 2)
        ends = {
            domain >> lowest(mask) << lowest(mask): f"at least {lowest(mask)}",
            domain & (2 << highest(mask)) - 1: f"at most {highest(mask)}",
        }
        step = lowest(mask)
        if step > 2 and self.model.variables[var].legend and mask == mask_of(range(step, highest(mask) + 1, step)):
            return f"a multiple of {step} up to {highest(mask)}"
        return (ends | {odd: "odd", domain & ~odd: "even"}).get(mask, "")

    def clauses(self, facts: Facts) -> str:
        """`r1c1 is 4, and r1c2 and r1c3 are odd`"""
        return joined(self._claims(facts))

    def _claims(self, facts: Facts) -> list[str]:
        kinds = {v.near[0]: var for var in facts if (v := self.model.variables[var]).states and single(facts[var])}
        both = {cell: var for cell, var in kinds.items() if cell in facts and not self.asides}
        said, rest = self._in_chorus({v: mask for v, mask in facts.items() if v not in {*both, *both.values()}})
        for cell, var in both.items():
            self.memory.heard[var] = facts[var]
            state = self.model.variables[var].states[lowest(facts[var])]
            said.append(f"{self.name(cell)} is {state} and is {self.claim(cell, facts[cell])}")
        facts = rest
        claims: dict[str, list[Var]] = {clause: [] for clause in said}
        for var, mask in facts.items():
            if phrase := self.model.variables[var].phrase:
                claims.setdefault(phrase(mask), [])
            else:
                claims.setdefault(self.claim(var, mask), []).append(var)
        return self._each(claims)

    def _in_chorus(self, facts: Facts) -> tuple[list[str], Facts]:
        """The clauses for variables that are spoken of together, and the other facts."""
        groups: dict[Callable[[Facts], list[str]] | None, Facts] = {}
        for var, mask in facts.items():
            groups.setdefault(self.model.variables[var].chorus, {})[var] = mask
        self.memory.heard |= {var: mask for var, mask in facts.items() if self.model.variables[var].chorus}
        return [clause for chorus, some in groups.items() if chorus for clause in chorus(some)], groups.get(None, {})

    def _each(self, claims: dict[str, list[Var]]) -> list[str]:
        return [f"{self._subject(who)} {'are' if who[1:] else 'is'} {c}" if who else c for c, who in claims.items()]

    def _subject(self, who: Sequence[Var]) -> str:
        if self.asides.keys() >= set(who):
            alike = groupby(who, self.asides.__getitem__)
            return listed(f"{self.cells(some)} ({aside})" for aside, some in alike)
        return ("they" if who[1:] else "it") if set(who) == set(self.they) else self.cells(who)

    def since(self, variables: Iterable[Var] | None = None, inside: bool = False, facts: Facts | None = None) -> str:
        """` (step 3)`: where these variables, or all, lost the candidates that their houses do not rule out.

        `inside` other brackets, it is `, by step 3`. `facts` are what has been said of them, if not their premises.
        The step just before needs no naming by itself, and nor do those that this step has named.
        """
        named = list(self.premises if variables is None else variables)
        facts = {var: (self.premises | (facts or {})).get(var, -1) for var in named}
        cited = behind(self, list(self.memory.sources) if variables is None else named, facts)
        steps = {note.step for notes in cited.values() for note in notes}
        is_new, is_whole = bool(steps - self.memory.pointed), is_all_theirs(self, cited, facts)
        self.memory.pointed |= steps
        self.memory.needs_marks |= is_new and (not is_whole or len(steps) > MOST_POINTERS)
        pointer = steps_linked(sorted(steps)) if is_new and len(steps) <= MOST_POINTERS else ""
        if inside:
            return framed(", by " if is_whole else "; see ", pointer)
        if seen := self._sighted([var for var in named if var in self.premises], len(named) == 1):
            return f" ({seen}{framed('; see also ', pointer)})"
        return framed(" (" if is_whole else " (see ", pointer, ")")

    def _sighted(self, cells: Iterable[Var], is_it: bool) -> str:
        """The digits that these cells see in no house, if they are few. A guide gives each once."""
        unseen = self.memory.unseen
        some = {cell: unseen.pop(cell) for cell in cells if cell in unseen}
        self.memory.sightings.update((holder, cell) for cell, holders in some.items() for holder in holders)
        return joined(sighted(self.position, some, is_it)) * (len({h for hs in some.values() for h in hs}) <= FEW)

    def _in_this_case(self, facts: Facts) -> str:
        """`with r1c1 = 4, `: the digits placed under a supposition that these facts rest on; or just `now `."""
        if not (outside := self.outside):
            return ""
        holders, clashing = dict[Var, None](), self.board.contents.clashing
        for var, mask in facts.items():
            if self.model.is_cell(var) and not self.position.placed >> var & 1:
                gone = outside.domains[var] & ~mask & self.memory.case.get(var, -1)
                for other in members(self.position.view.peers[var] & self.position.placed & ~outside.placed):
                    if self.known[other] and gone & clashing[lowest(self.known[other])]:
                        holders[other] = None
        if not holders or not self.memory.is_new(frozenset(holders)):
            return ""
        digits = listed(self.placing(cell, lowest(self.known[cell])) for cell in holders)
        return self.now() if len(holders) > 2 or holders.keys() <= {*self.memory.shown, *facts} else f"with {digits}, "

    def facts(self, variables: Iterable[Var] | None = None, bracketed: bool = False) -> str:
        """The premises about these variables, or about all, that have not been said. Empty if there are none."""
        chosen = [var for var in self.premises if var not in self.stated and (variables is None or var in variables)]
        self.stated.update(chosen)
        chosen.sort(key=lambda var: var in self.memory.sources)  # a step is named next to the facts that it gave
        facts = {v: self._live(v, chosen) for v in chosen if self.model.variables[v].domain & ~self.premises[v]}
        alike: dict[tuple[int, bool], list[Var]] = {}
        unseen = {mask for var, mask in facts.items() if not self._seen(var, mask)}
        for var, mask in list(facts.items()):
            if mask not in unseen and (seen := self._seen(var, mask)):
                alike.setdefault(seen, []).append(var)
                self.memory.sighted[var] = self.memory.sighted.get(var, 0) | seen[0]
                del facts[var]
        seeing = [
            f"{self._subject(who)} {'also ' * more}see{'s' * (not who[1:])} {self.some(digits)}"
            for (digits, more), who in alike.items()
        ]
        self.memory.facts.update(facts.items())
        if bracketed:
            whence = self.since(facts, True, facts) + framed(": ", self._sighted(facts, False))
            return (joined(seeing + self._claims(facts)) if seeing else self.clauses(facts)) + whence
        return self._sourced(seeing, facts)

    def _sourced(self, clauses: list[str], facts: Facts) -> str:
        """Those clauses and these facts, with each step named beside the facts that it gave."""
        sources, by_steps = self.memory.sources, dict[frozenset[int], Facts]()
        for var, mask in facts.items():
            alike = [other for other, like in facts.items() if like == mask]
            steps = frozenset(note.step for other in alike for note in sources.get(other, ()))
            steps |= {~other for other in alike if other in self.memory.unseen}  # a digit in sight stands there too
            by_steps.setdefault(steps, {})[var] = mask
        if not all(map(self.model.is_cell, facts)):  # those are spoken of together
            by_steps = {frozenset(): facts}
        if not clauses and len(by_steps) < 2 and not self._in_part_seen(facts):
            return self.clauses(facts) + self.since(facts, facts=facts)
        for _, some in sorted(by_steps.items(), key=lambda item: bool(item[0])):
            *first, last = (in_part := self._in_part_seen(some)) or self._claims(some) or [""]
            said = {var: mask | ~in_sight(self.position, var) for var, mask in some.items()} if in_part else some
            clauses = [*clauses, *first, last + self.since(some, facts=said)]
        return joined(list(filter(None, clauses)))

    def _in_part_seen(self, facts: Facts) -> list[str]:
        """`r1c1 sees a 9 and is not 4`, where the step that is about to be named gave only the second half."""
        var, *more = cells = list(facts) or [-1]
        if any(facts[other] != facts[var] for other in more) or not self.board.contents.one_digit:
            return []
        if self.memory.steps_behind(var) <= self.memory.pointed or not all(map(self.model.is_cell, cells)):
            return []
        lacking = self.board.anything & ~facts[var]
        seen = lacking & ~union(in_sight(self.position, cell) for cell in cells)
        if not self.is_denial(var, facts[var]) or seen in (0, lacking):
            return []
        sees, be = ("see", "are") if more else ("sees", "is")
        return [f"{self._subject(cells)} {sees} {self.some(seen)} and {be} not {self.digits(lacking & ~seen)}"]

    def _seen(self, var: Var, mask: int) -> tuple[int, bool] | None:
        """The few digits in a cell's houses that give a fact; and whether it also takes the sentence before."""
        if not self.model.is_cell(var) or not self.board.contents.one_digit or self.position.placed >> var & 1:
            return None
        lacking = self.model.variables[var].domain & ~mask
        rest, is_alone = lacking & self.memory.shown.get(var, -1), len(self.premises) == 1
        for digits in (lacking, rest) if is_alone else (lacking,):
            if 0 < digits.bit_count() <= (FEW if self.is_denial(var, mask) else 2) and not single(mask):
                is_said = digits != lacking and not digits & ~self.memory.sighted.get(var, 0)
                if not digits & in_sight(self.position, var) and not is_said:
                    return digits, digits != lacking
        return None

    def news(self) -> str:
        """The facts that have not been said, to open a sentence. In a case, it says what has brought them about."""
        lead = self._in_this_case({var: mask for var, mask in self.premises.items() if var not in self.stated})
        return framed(lead or self._narrowed_before() or self._narrowed_now(), self.facts())

    def _narrowed_now(self) -> str:
        """`now `, before the few candidates of a cell that the sentence before has narrowed less far."""
        (var, *more), shown = [var for var in self.premises if var not in self.stated] or [-1], self.memory.shown
        if more or var not in shown or not self.model.is_cell(var) or self.premises[var].bit_count() > FEW:
            return ""
        return self.now(
            bool(shown[var] & self.board.anything & ~self.premises[var]) and not self._seen(var, self.premises[var])
        )

    def _narrowed_before(self) -> str:
        """In a case, the earlier candidates of a cell of which more is about to be said than has just been shown."""
        (var, *more), shown = [var for var in self.premises if var not in self.stated] or [-1], self.memory.shown
        if more or not self.outside or var not in shown or not self.model.is_cell(var):
            return ""
        had, domain = self.outside.domains[var], self.model.variables[var].domain
        if (
            not shown[var] & self.memory.case.get(var, -1) & domain & ~self.premises[var]
            or had & shown[var] & ~self.premises[var]
        ):
            return ""
        return f"as it had to be {self.values(var, had)}, " * (had.bit_count() <= 2 * FEW and len(shown) == 1)

    def _live(self, var: Var, others: Sequence[Var]) -> int:
        """A premise that is read out value by value names none that the reader has lost."""
        mask = self.premises[var]
        if self.model.variables[var].phrase or self.claim(var, mask) != self.values(var, mask):
            return mask
        return mask & union(self.known[other] for other in others if self.premises[other] == mask) or mask


def joined(clauses: Sequence[str]) -> str:
    """Clauses with "and" before the last, and a comma too where they have lists of their own."""
    if len(clauses) > 1 and any(" and " in clause or ", " in clause for clause in clauses):
        return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
    return listed(clauses)
