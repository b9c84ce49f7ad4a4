"""The clauses that every sentence is built from: with names and facts, its result."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import singledispatch
from itertools import combinations

from explainer.model.argument import Argument
from explainer.model.bits import highest, lowest, members, single, union
from explainer.model.constraints import Constraint, Facts, Var
from explainer.model.phrases import capital, either, framed, listed
from explainer.model.schemes import parities
from explainer.plan.sight import in_sight
from explainer.render.sentences.asking import Asking
from explainer.render.sentences.facts import joined
from explainer.render.sentences.names import FEW


@singledispatch
def tell(node: Argument, w: Words) -> str:
    """The node as whole sentences, which end in the result."""
    raise NotImplementedError(node.form)


@dataclass
class Words(Asking):
    def result(self, denied: bool = False) -> str:
        """`r1c2 is 3 or 5 and **r1c3 = 4**`. With `denied`, it says what the cells are not."""
        if self.ending or self.conclusions is None:
            return self.ending
        (outright, rest), claims = self._in_chorus(self.conclusions), dict[str, list[Var]]()
        alike: dict[int, list[Var]] = {}
        leaving: Facts = {}
        for var, mask in rest.items():
            variable, left = self.model.variables[var], self.known[var] & mask
            if single(plain := mask & variable.domain) or single(plain := mask & self.mask(var)):
                outright.append(self.placing(var, lowest(plain)))
                continue
            if not single(left) and self.known[var] & ~mask and not self.known[var] & ~mask & ~self._taken_from(var):
                continue
            if variable.phrase:
                claims.setdefault(variable.phrase(mask & variable.domain), [])
            else:
                rest_of_it = mask & variable.domain & ~self._taken_from(var)  # a short list names no digit just placed
                is_short = (mask & variable.domain).bit_count() <= FEW + 1 and (left & rest_of_it).bit_count() > 1
                alike.setdefault(rest_of_it if is_short and not denied else mask & variable.domain, []).append(var)
            if single(left) and (self.model.is_cell(var) or not variable.phrase):
                leaving[var] = mask
        for shown, some in sorted(alike.items(), key=lambda item: not leaving.keys().isdisjoint(item[1])):
            claims.setdefault(self._outcome(some, shown, denied), []).extend(some)
        return joined([*outright, *self._each(claims)]) + self.leaving(leaving, not denied)

    def leaving(self, shown: Facts, with_sight: bool = True, lead: str = ", leaving ") -> str:
        """`, leaving **r1c1 = 7** (it sees 8 and 9)`: those that have one candidate left, with where the rest went."""
        left = {var: self.known[var] & mask for var, mask in shown.items() if single(self.known[var] & mask)}
        text = listed(self.placing(var, lowest(mask)) for var, mask in left.items())
        if len(left) == 1 and self.model.is_cell(cell := min(left)):
            had, kept = self.known[cell], shown[cell] & self.board.anything
            is_few = 1 < had.bit_count() <= FEW + 1 and kept & ~had and self.is_true
            if with_sight and self._sees_the_rest(cell, kept):
                text += f" (it {self.lacks(cell, kept & ~had)})"
            elif seen := self._sighted([cell], True):
                text += f" ({seen})"
            elif (cell, had) in self.memory.facts:
                pass  # the step has just given its candidates
            elif is_few and ((steps := self.since([cell], True, {cell: had})) or with_sight and self.kind(cell, kept)):
                text += f" (it was {self.values(cell, had)}{steps})"
        return framed(lead, text)

    def _sees_the_rest(self, var: Var, shown: int) -> bool:
        """Whether the grid's digits take from a cell the few of these that it no longer has."""
        if not self.model.is_cell(var) or not self.board.contents.one_digit or self.position.supposed or self.supposed:
            return False
        rest = shown & self.board.anything & ~self.known[var]
        if self.memory.marked or any(
            cell == var and not mask & rest for cell, mask in (*self.memory.facts, *self.memory.last.items())
        ):
            return False  # the reader has them crossed out
        return 0 < rest.bit_count() <= FEW + bool(self.kind(var, shown)) and not rest & in_sight(self.position, var)

    def lacks(self, cell: Var, digits: int) -> str:
        """`sees 8 and 9`; or `cannot be 8 or 9`, if the grid's digits do not show that."""
        is_seen = self.board.contents.one_digit and not digits & in_sight(self.position, cell)
        return f"sees {self.some(digits)}" if is_seen else f"cannot be {self.values(cell, digits)}"

    def copies(self, cells: Sequence[Var], digit: int) -> tuple[str, list[Var]]:
        """`the 6s in r4c1 and r9c2`: a few placed digits that these cells see; with the cells that see none."""
        placed = [cell for cell in members(self.position.placed) if self.known[cell] == 1 << digit]
        holders, left = list[Var](), list(cells)
        while seen := max(([cell for cell in left if self.sees(cell, at)] for at in placed), key=len, default=[]):
            holders.append(next(at for at in placed if all(self.sees(cell, at) for cell in seen)))
            left = [cell for cell in left if cell not in seen]
        if not 0 < len(holders) <= FEW or not self.board.contents.one_digit:
            return "", list(cells)
        return f"the {self.digit(digit)}{'s' * (len(holders) > 1)} in {self.names(sorted(holders))}", left

    def shut_out(self, cells: Iterable[Var], digit: int) -> str:
        """`, as the other open cells see the 6 in r4c1`: why these cells cannot take a digit, if that is short."""
        cells = list(cells)
        copies, left = self.copies(others := [cell for cell in cells if not single(self.known[cell])], digit)
        if not copies or left[2:]:
            return self.since(cells)
        seeing = [cell for cell in others if cell not in left]
        who = self.cells(seeing) if left or not seeing[1:] else "the other open cells"
        had = union(self.known[cell] for cell in left)
        without = f"cannot be {self.digit(digit)}"
        if 0 < had.bit_count() <= FEW + 1 and not had >> digit & 1:
            without = f"{'are' if left[1:] else 'is'} {self.values(left[0], had)}"
        rest = framed(", and ", self.cells(left), f" {without}") + self.since(cells)
        return f", as {who} see{'s' * (not seeing[1:])} {copies}{rest}"

    def _taken_from(self, var: Var) -> int:
        """The digits that the result places in its sight, which go without saying."""
        left = (self.known[v] & mask for v, mask in (self.conclusions or {}).items() if self.sees(v, var))
        return union(filter(single, left)) if self.model.is_cell(var) else 0

    def _outcome(self, some: Sequence[Var], shown: int, denied: bool) -> str:
        """What variables that an argument treats alike are left with, or what they lose. No dead value is named."""
        var, had = some[0], union(self.known[var] for var in some)
        left, lost = had & shown, had & ~shown
        is_apart = all(self.sees(a, b) for a, b in combinations(some, 2))
        if not denied and shown.bit_count() == len(some) and is_apart:
            self.memory.sets.add((frozenset(some), shown))
            return self.together(shown)
        if is_apart and 1 < len(some) == left.bit_count() < lost.bit_count() and self.board.contents.one_digit:
            if not any(single(self.known[var] & shown) for var in some):
                self.memory.sets.add((frozenset(some), left))
                return f"down to {self.together(left)}"
        if not denied and (kind := self.kind(var, shown)):
            if shown in parities(self.board) and left.bit_count() == 2 and self.is_true and self.model.is_cell(var):
                return f"{kind} ({self.values(var, left)})"
            return next((word for each, word in self.kinds if each == left and self.model.is_cell(var)), kind)
        if (
            not denied
            and lost.bit_count() > 2
            and left == shown
            and shown.bit_count() > FEW
            and self._is_run(var, shown)
        ):
            return f"from {lowest(shown)} to {highest(shown)}"
        is_seen = not denied and not some[1:] and self._sees_the_rest(var, shown)
        if single(left) and (is_seen or shown.bit_count() <= min(FEW, lost.bit_count())):
            return self.values(var, shown)
        if (
            not denied
            and left != shown
            and 1 < left.bit_count() < min(lost.bit_count(), FEW) + 1
            and lost.bit_count() > 2
        ):
            self.memory.sighted |= dict.fromkeys(some, shown & ~left)
            return f"down to {self.values(var, left)}"
        fewer = lost.bit_count() < left.bit_count() - (left == shown) or denied or left.bit_count() < 2
        if lost and (fewer or left != shown and lost.bit_count() <= FEW):
            return f"not {self.values(var, lost)}"
        return self.claim(var, left)

    def cleared(self, cells: Sequence[Var], digits: int) -> str:
        """That no cell which sees all of these holds the digits: by naming their houses, where that is shorter."""
        targets = self.conclusions or {}
        houses = self.round(cells, targets)
        beyond = [cell for cell in targets if not any(cell in house.vars for house in houses)]
        inside = [cell for cell in targets if cell not in beyond]
        is_whole = len(inside) >= FEW or not all(house.source.house for house in houses)
        is_plain = not is_whole and not beyond
        if self.ending or is_plain or set(targets) & set(cells):
            return self.result(denied=True)
        if beyond and not self.board.contents.one_digit:
            return self.result(denied=True) + self.otherwise(beyond, cells)

        def leaving(some: Sequence[Var]) -> str:
            return self.leaving({var: targets[var] for var in some}, with_sight=False)

        others = beyond if is_whole else list(targets)
        verb = "are" if others[1:] else "is"
        sight = self.seeing(others, cells, bool(is_whole and leaving(inside))) if others else ""
        seeing, lost = f"{self.cells(others)}, which {sight}", digits & union(self.known[c] for c in others)
        if not is_whole:
            denial = "none of those digits" if lost.bit_count() > FEW else f"not {self.digits(lost)}"
            return f"{seeing}, {verb} {denial}{leaving(others)}"
        text = f"no other cell of {either(house.source.name for house in houses)} {self.board.contents.has(digits)}"
        if not others:
            return text + leaving(inside)
        if not leaving(inside):
            return f"{text}. Nor {verb} {seeing}{leaving(others)}"
        denial = f"{'they are' if others[1:] else 'it is'} not {self.digits(lost)} either"
        return f"{text}{leaving(inside)}. {self.cells(others)} {sight}, so {denial}{leaving(others)}"

    def round(self, cells: Sequence[Var], targets: Iterable[Var]) -> list[Constraint]:
        """The houses, and then the clues without repeats, that have all these cells and a further target."""
        found, left = list[Constraint](), set(targets)
        for each in sorted(self.position.view.apart, key=lambda each: not each.source.house):
            is_named = each.source.house or len(each.vars) > FEW and cells[1:]
            if is_named and set(cells) <= set(each.vars) and left.intersection(each.vars):
                found.append(each)
                left.difference_update(each.vars)
        return found

    def just_shown(self) -> list[Var]:
        """The variables that the sentence before was about, if it gave all that the premises say of them."""
        shown = self.memory.shown
        known = all(
            var in self.premises and not shown[var] & self.model.variables[var].domain & ~self.premises[var]
            for var in shown
        )
        return list(shown) if known and not self.supposed and not self.ending else []

    def is_just_said(self, var: Var, mask: int) -> bool:
        """Whether the deduction before ended with these very candidates."""
        return len(self.memory.last) == 1 and not (self.memory.last.get(var, -1) ^ mask) & self.board.anything

    def so(self, reason: str, denied: bool = False) -> str:
        """A whole sentence: the reason, then the result."""
        return f"{reason}, so {self.result(denied)}." if reason else f"{self.result(denied)}."

    def given(self) -> str:
        """The facts that have not been said, as a sentence with a space after it; or nothing."""
        self.stated.update(var for var, mask in self.premises.items() if self.is_just_said(var, mask))
        return f"{capital(facts)}. " if (facts := self.news()) else ""
