"""Words one placing of a sandwich or an X-sum as a cage: its total, and the combinations that go or stay."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from explainer.model.bits import highest, lowest, mask_of, members, single, union
from explainer.model.constraints import Facts, Var
from explainer.model.layouts import Layouts, Limit, Placing
from explainer.model.phrases import capital, either, framed, listed, spelled
from explainer.plan.sight import in_sight
from explainer.render.sentences.facts import joined
from explainer.render.sentences.words import Words

_FEW = 3  # combinations that are named as they go


def stating(w: Words, facts: Facts, named: Sequence[Var] = ()) -> str:
    """These facts. If they say one thing of cells that have just been `named`: `both see a 3`, `neither can be 3`."""
    facts = {cell: mask & w.board.anything for cell, mask in facts.items()}
    if facts.keys() != set(named) or len({*facts.values()}) != 1:
        return w.but(premises=facts, stated=set()).facts()
    lacking, count = w.board.anything & ~facts[named[0]], min(len(named), 3) - 1
    if any(lacking & in_sight(w.position, cell) for cell in named):
        return f"{('it cannot', 'neither can', 'they cannot')[count]} be {w.digits(lacking)}{w.since(named)}"
    digits = w.a(lowest(lacking)) if single(lacking) else w.digits(lacking, "and")
    return f"{('it sees', 'both see', f'all {spelled(len(named))} see')[count]} {digits}"


def outside(w: Words, node: Layouts, cells: Sequence[Var] = ()) -> str:
    """What the rest of the house makes; by name, if that is several `cells`."""
    digits = w.board.anything & ~node.crusts
    whole, where = sum(members(digits)), "outside the crusts" if node.crusts else "beyond the sum"
    who = f"the cell{'s' * (len(cells) != 1)} {where}{f', {w.places(cells)},' if cells[1:] else ''}"
    made = f"{'is' if len(cells) == 1 else 'total'} {whole} − {node.total} = {whole - node.total}"
    if (reason := f"the digits {lowest(digits)} to {highest(digits)} total {whole}") in w.memory.ideas:
        return f"{who} {made}"
    w.memory.ideas.add(reason)
    return f"{reason}, so {who} {made}"


def _is_crowded(limit: Limit) -> bool:
    """Whether the crusts, or X, alone leave its cells too few digits."""
    return limit.only and limit.digits.bit_count() < len(limit.cells)


class Cage:
    def __init__(self, w: Words, node: Layouts, placing: Placing) -> None:
        self.w, self.node, self.placing = w, node, placing
        self.cells = sorted(cell for cell in placing.cells if not single(w.mask(cell)))  # those that are open
        self.taken = [lowest(w.mask(cell)) for cell in placing.cells if cell not in self.cells]
        self.left = placing.total - sum(self.taken)
        self.has_x = not node.crusts and not node.outside  # it is told with its first digit

    @property
    def working(self) -> str:
        """`23 − 7`; or nothing, where there is nothing to take away."""
        terms = [self.node.total, lowest(self.placing.anchor.values)] if self.has_x else [self.placing.total]
        return " − ".join(map(str, terms + self.taken)) * bool(self.has_x or self.taken)

    @property
    def total(self) -> str:
        """Where X is only tried, taking it away goes without saying."""
        is_plain = (
            self.has_x
            and not self.taken
            and (self.placing.sets == () or sum(p.sets != () for p in self.node.placings) > 1)
        )
        return f"{framed('', self.working * (not is_plain), ' = ')}{self.left}"

    @property
    def sets(self) -> str:
        return either(
            self.w.digits(each) if single(each) else self.w.together(each) for each in self.placing.sets or ()
        )

    def _used(self) -> int:
        """The digits placed elsewhere in its house that keep out further combinations."""
        w, placing, used = self.w, self.placing, 0
        pool = w.board.anything & ~placing.anchor.values & ~mask_of(self.taken)
        placed = pool & union(filter(single, map(w.mask, self.node.clue.vars)))
        sets = [mask_of(some) for some in combinations(members(pool), len(self.cells)) if sum(some) == self.left]
        while sets := [each for each in sets if each & placed and not each & used]:
            used |= 1 << max(members(placed), key=lambda digit: sum(each >> digit & 1 for each in sets))
        return used

    def _skipped(self) -> str:
        """The digits placed elsewhere in its house that its extreme would otherwise use."""
        w, own = self.w, mask_of(self.placing.extreme[len(self.taken) :])
        placed = union(filter(single, map(w.mask, self.node.clue.vars))) & ~mask_of(self.taken)
        if not own or len(self.placing.using or ()) == len(self.cells):
            return ""
        beyond = (1 << highest(own)) - 1 if sum(self.placing.extreme) > self.placing.total else -1 << lowest(own)
        return w.digits(placed & beyond & ~self.placing.anchor.values, "and")

    def failure(self) -> str:
        """What follows "would"."""
        w, placing, cells = self.w, self.placing, self.cells
        if crowded := next((each for each in placing.limits if _is_crowded(each)), None):
            return f"leave {self._left_to(crowded)}"
        if placing.limits and not cells:
            limit = placing.limits[0]
            reason = stating(w, dict.fromkeys(limit.cells, ~limit.digits))
            return f"leave no place for the {w.digits(limit.digits)}, as {reason}"
        if placing.extreme:
            digits = [lowest(placing.anchor.values)] * self.has_x + list(placing.extreme)
            bound = ("at least " if sum(placing.extreme) > placing.total else "at most ") * bool(cells)
            made = " + ".join(map(str, digits)) + f" = {sum(digits)}" * bool(digits[1:])
            verb = (
                f"leave out {w.places(placing.cells)}, making"
                if self.node.outside
                else "make"
                if self.has_x
                else "enclose"
            )
            facts = [
                stating(w, placing.using or {}),
                framed(f"{w.shared(self.node.clue.vars)} already has its ", self._skipped()),
            ]
            return f"{verb} {bound}{made}" + framed(", as ", joined(list(filter(None, facts))))
        need = f"need {w.places(cells)} to {'total' if cells[1:] else 'be'} {self.total}"
        if not placing.limits:
            used = w.digits(self._used()) if cells[1:] else str(self.left)
            return f"{need}, which takes a second {used}" if used else f"{need}, which takes a repeat"
        sets = sorted((digits for limit in placing.limits for digits in limit.out), key=members)
        need += framed(" without another ", w.digits(self._used()))
        if len(sets) > _FEW:
            return f"{need}, which fails as {self._reasons()}"
        return f"{need}{f' ({either(map(w.together, sets))})' * bool(cells[1:])}, but {self._reasons()}"

    def narrowed(self) -> str:
        """Goes on from its total to its combinations."""
        w, limits = self.w, self.placing.limits
        if not self.cells[1:]:
            return ""
        used = framed(f", and {w.shared(self.node.clue.vars)} already has its ", w.digits(self._used(), "and"))
        if not limits:
            return f"{used}, so they are {self.sets}" if used else f": {self.sets}"
        if sum(len(limit.out) for limit in limits) > _FEW:
            return f"{used}. {capital(self._reasons())}, which leaves {self.sets}"
        outs = (
            f"{listed(map(w.together, o.out))} {'are' if o.out[1:] else 'is'} out, as {self._reason(o)}" for o in limits
        )
        return f"{used}. {'; '.join(outs)}{'. That leaves' if limits[1:] else ', leaving'} {self.sets}"

    def _left_to(self, limit: Limit) -> str:
        """`only 5 for r1c3 and r1c4 (1, 5 or 9)`"""
        w, had = self.w, limit.digits | self.placing.anchor.values & union(self.w.known[cell] for cell in limit.cells)
        left = f"only {w.digits(limit.digits, 'and')}" if limit.digits else "nothing"
        return f"{left} for {w.cells(limit.cells)} ({w.digits(had)}){w.since(limit.cells)}"

    def _reasons(self) -> str:
        alike: dict[object, Limit] = {}
        for each in self.placing.limits:
            key = each.cells, each.only and each.digits
            alike[key] = replace(each, digits=each.digits | alike.get(key, each).digits)
        return joined([self._reason(limit) for limit in alike.values()])

    def _reason(self, limit: Limit) -> str:
        w, cells, is_own = self.w, limit.cells, limit.cells[0] in self.cells
        if not limit.only:
            facts = stating(w, dict.fromkeys(cells, ~limit.digits), self.cells)
            place = "in those cells" if self.cells[1:] else "there"
            return facts if is_own else f"the {w.digits(limit.digits, 'and')} must be {place} ({facts})"
        digits = limit.digits | self.placing.anchor.values & union(w.known[cell] for cell in cells)
        if is_own:
            return f"{w.cells(cells)} {'are' if cells[1:] else 'is'} {w.claim(cells[0], digits)}{w.since(cells)}"
        who = w.cells(cells) + f" ({w.digits(digits)})" * (digits != limit.digits and single(limit.digits))
        share = f"{spelled(len(cells))} of " * (limit.digits.bit_count() > len(cells))
        needed = share + w.together(limit.digits) if cells[1:] else f"the {w.digits(limit.digits)}"
        spare = f" and can spare only {spelled(limit.digits.bit_count() - len(cells))}" if share and cells[1:] else ""
        return f"{who} need{'s' * (not cells[1:])} {needed}{w.since(cells)}{spare}"
