"""Facts and results where a cell may hold two digits or none, and the sets that such cells make."""

from collections.abc import Iterable
from functools import cached_property

from explainer.model.argument import HiddenSet, NakedSet, Need
from explainer.model.bits import lowest, members, single, union
from explainer.model.constraints import Facts, Var
from explainer.model.contents import EMPTY, SCELL
from explainer.model.model import Model
from explainer.model.phrases import either, framed, listed, spans
from explainer.propagate.position import Position
from explainer.render.sentences.facts import joined
from explainer.render.sentences.words import Words

_FEW = 4  # candidates, which are plainer to name than to describe
_FEW_PAIRS = 6
_MOST_NAMED = 9

Predicate = tuple[str, str]
"""What is said of one cell, and of several."""


def _is(what: str) -> Predicate:
    return f"is {what}", f"are {'each ' * what.startswith(('a ', 'an '))}{what}"


def _both(parts: list[Predicate]) -> Predicate:
    return listed(one for one, _ in parts), listed(many for _, many in parts)


def _understood(model: Model, known: list[int]) -> list[int]:
    for rule, _ in model.rules:
        known = list(rule.understood(model, known))
    return known


def _usual(model: Model) -> int:
    return _understood(model, model.domains())[0]


class PairWords(Words):
    """It names no candidate that the rules tell a reader to cross out unasked."""

    @cached_property
    def live(self) -> list[int]:
        return _understood(self.model, self.known)

    @cached_property
    def usual(self) -> int:
        return self.model.kept(_usual)

    def values(self, var: Var, mask: int, last: str = "or") -> str:
        if not self.model.is_cell(var):
            return super().values(var, mask, last)
        return self.board.contents.options(mask & self.usual or mask, last, self.usual)

    def claim(self, var: Var, mask: int) -> str:
        return self.values(var, mask) if self.model.is_cell(var) else super().claim(var, mask)

    def left(self, var: Var) -> int:
        return self.mask(var) & self.live[var] or self.mask(var)

    def _traits(self, mask: int, had: int) -> Predicate | None:
        """The symbols that it has and lacks, if they are all that the mask says of what it had."""
        contents, rest = self.board.contents, had
        found: dict[bool, list[int]] = {True: [], False: []}
        for has in found:
            for symbol in (*contents.kinds, *contents.digits):
                own = contents.holding[symbol] if has else contents.lacking(symbol)
                if not mask & self.usual & ~own and rest & ~own:
                    found[has].append(symbol)
                    rest &= own
        held, lacked = ([d for d in symbols if d in contents.digits] for symbols in found.values())
        parts = [("is an S-cell", "are S-cells")] * (SCELL in found[True]) + [_is("empty")] * (EMPTY in found[True])
        digits = [f"the {listed(held)}"] * bool(held) + [f"no {either(lacked)}"] * bool(lacked)
        parts += [
            (f"{verb}s {listed(digits, 'but')}", f"{verb} {listed(digits, 'but')}") for verb in ["hold"] if digits
        ]
        if SCELL in found[False] and EMPTY in found[False]:
            parts.append(("is neither an S-cell nor empty", "are neither S-cells nor empty"))
        else:
            parts += [("is not an S-cell", "are not S-cells")] * (SCELL in found[False])
            parts += [_is("not empty")] * (EMPTY in found[False])
        return _both(parts) if parts and not rest & ~mask else None

    def _totals(self, mask: int, left: int) -> Predicate | None:
        """The digit totals that are left, if the mask has all that makes them."""
        contents = self.board.contents
        totals = contents.totals_of(left)
        if contents.with_totals(totals) & self.usual & ~mask or not left & contents.double:
            return None
        barred = [total for total in contents.totals_of(self.usual & ~mask) if total]
        if 0 in totals:
            return (f"does not total {either(barred)}", f"do not total {either(barred)}") if not barred[_FEW:] else None
        amounts = either(spans(totals) if totals[_FEW:] else totals)
        return f"totals {amounts}", f"total {amounts}"

    def _fact(self, var: Var, mask: int) -> Predicate:
        left, lost = mask & self.live[var] or mask, self.usual & ~mask
        if single(left) and self.position.placed >> var & 1:
            return _is(self.values(var, left))
        if (traits := self._traits(mask, self.usual)) and traits[0].count(" ") <= _FEW:
            return traits
        if left.bit_count() <= _FEW:
            return _is(self.values(var, left))
        options = [traits, _is(self.values(var, left))]
        options += [_is(f"not {self.values(var, lost)}")] if 0 < lost.bit_count() <= _FEW else []
        return self._totals(mask, left) or min(filter(None, options), key=lambda option: option[0].count(" "))

    def _change(self, cells: list[Var], shown: int) -> Predicate:
        had, contents = union(self.live[cell] for cell in cells), self.board.contents
        had = had if had & ~shown else union(self.known[cell] for cell in cells)
        left, lost = had & shown, had & ~shown
        kept, gone = _is(self.values(cells[0], left or shown)), _is(f"not {contents.options(lost, 'or', had)}")
        if not lost or not left:
            return self._traits(shown, self.usual) or (gone if lost else kept)
        if had & contents.double and self._traits(shown, self.usual) and (traits := self._traits(shown, had)):
            return traits
        if not lost & ~contents.double and lost.bit_count() <= _FEW_PAIRS:
            return gone
        if lost.bit_count() < min(left.bit_count(), _FEW) or single(left):
            return gone
        totals = self._totals(shown, left) if left.bit_count() >= _FEW else None
        return totals or (gone if lost.bit_count() < left.bit_count() else kept)

    def _grouped(self, predicates: Iterable[tuple[Var, Predicate]], others: Facts) -> list[str]:
        """Cells that share a predicate share a clause. A variable with `states` speaks of its cell."""
        groups: dict[Predicate, list[Var]] = {}
        for var, mask in others.items():
            if (variable := self.model.variables[var]).states:
                state = either(variable.states[value] for value in members(mask & variable.domain))
                groups.setdefault(_is(state), []).append(variable.near[0])
        for cell, predicate in predicates:
            groups.setdefault(predicate, []).append(cell)
        rest = {var: mask for var, mask in others.items() if not self.model.variables[var].states}
        clauses = [f"{self.cells(who)} {predicate[len(who) > 1]}" for predicate, who in groups.items()]
        return clauses + [super(PairWords, self).clauses({var: mask}) for var, mask in rest.items()]

    def clauses(self, facts: Facts) -> str:
        others = {var: mask for var, mask in facts.items() if not self.model.is_cell(var)}
        return joined(self._grouped(((v, self._fact(v, m)) for v, m in facts.items() if v not in others), others))

    def facts(self, variables: Iterable[Var] | None = None, bracketed: bool = False) -> str:
        """What holds of every cell, or of every cell on a mark, is left unsaid."""
        usual = self.usual & ~self.board.contents.empty
        self.stated.update(
            v
            for v, mask in self.premises.items()
            if self.model.is_cell(v)
            and mask & self.usual in (usual, self.usual)
            and mask != self.board.contents.lacking(EMPTY)
        )
        return super().facts(variables, bracketed)

    def result(self, denied: bool = False) -> str:
        if self.ending or self.conclusions is None:
            return self.ending
        others = {var: mask for var, mask in self.conclusions.items() if not self.model.is_cell(var)}
        outright, leaving, alike = [], [], dict[int, list[Var]]()
        for cell, mask in self.conclusions.items():
            if cell in others:
                continue
            left, lost = self.known[cell] & mask, self.live[cell] & ~mask
            plain = single(mask & self.usual) or left == 1 or others or not 0 < lost.bit_count() <= _FEW_PAIRS
            if single(left) and plain:
                outright.append(self.placing(cell, lowest(left)))
                continue
            alike.setdefault(mask & self.board.anything, []).append(cell)
            leaving += [self.placing(cell, lowest(left))] * single(left)
        changes = [(cell, self._change(cells, shown)) for shown, cells in alike.items() for cell in cells]
        aims = {var: mask for var, mask in others.items() if not self.model.variables[var].states}
        zones = {var: mask for var, mask in others.items() if var not in aims}
        text = joined([*outright, *self._grouped(changes, zones)] or self._grouped((), aims))
        return f"{text}, leaving {listed(leaving)}" if leaving else text

    def last_place(self, need: Need) -> str:
        symbol = self.board.contents.name(lowest(need.digits))
        text = f"in {self.clue(need.by)}, only {self.name(need.places[0])} can"
        text += f" {'hold' if need.digits & self.board.contents.lone else 'be'} the {symbol}"
        text += "" if need.digits & self.board.contents.lone else framed(" (", self._barred(need, symbol), ")")
        left = self.known[need.places[0]] & self.board.contents.with_any(need.digits)
        return f"{text}, so {self.placing(need.places[0], lowest(left))}." if single(left) else f"{text}."

    def _barred(self, need: Need, symbol: str) -> str:
        """Why a house's other open cells are not its S-cell, or its empty cell."""
        values = self.board.contents.with_any(need.digits)
        rest = [cell for cell in need.by.vars if cell not in need.places and not single(self.known[cell])]
        holders = [c for c in self.board.cells if not self.known[c] & ~values and any(self.sees(c, o) for o in rest)]
        unseen = [cell for cell in rest if not any(self.sees(holder, cell) for holder in holders)]
        seeing = f"the {symbol}{'s' * bool(holders[1:])} {self.cells(holders)} see{'s' * (not holders[1:])}"
        reasons = [f"{self.cells(unseen)} cannot be one"] * bool(unseen)
        return ", and ".join(reasons + [f"{seeing} the other open cells"] * bool(holders))

    def _symbols(self, symbols: int, last: str) -> str:
        """`the 2, 5 or the empty cell`"""
        digits = list(map(str, members(symbols & self.board.contents.lone)))
        return "the " + listed([*digits, *["the empty cell"] * (symbols >> EMPTY & 1)], last)

    def _shown(self, cell: Var) -> str:
        left = self.left(cell)
        return self.name(cell) + f" ({self.values(cell, left)})" * (left.bit_count() <= _MOST_NAMED)

    def naked(self, node: NakedSet) -> str:
        contents, cells, count = self.board.contents, node.cells, node.digits.bit_count()
        if count == 1:
            subject = self.name(cells[0]) if node.digits >> SCELL else self._shown(cells[0])
            return f"{subject} {contents.has(node.digits)}, so {self.cleared(cells, node.digits)}."
        twice = [cell for cell in cells if not self.mask(cell) & ~contents.with_two(node.digits)]
        verb = "each take" if cells[1:] else "takes"
        text = f"{listed(map(self._shown, cells))} {verb} {self._symbols(node.digits, 'or')}"
        text = f"in {self.shared([*cells, *(self.conclusions or ())]) or self.shared(cells)}, {text}"
        text += "".join(f", and {self.name(cell)} takes two" for cell in twice if cells[1:])
        if len(cells) + len(twice) == count:
            return f"{text}. {self.so('That uses them up')}"
        return f"{text}. {self.so('No other cell there can hold ' + ('both' if count == 2 else 'two of them'))}"

    def hidden(self, node: HiddenSet) -> str:
        count = node.digits.bit_count()
        text = f"in {node.house.source.name}, {self._symbols(node.digits, 'and')} fit only in {self.cells(node.places)}"
        if not node.places[1:]:
            return self.so(text)
        if len(node.places) < count:
            return f"{text}. {self.so('One of those is the S-cell, with two of them, and each other takes one')}"
        none = "neither can hold both" if count == 2 else "none of those can hold two of them"
        return f"{text}, and {none}. {self.so('Each takes one')}"


def words_for(position: Position) -> type[Words]:
    return Words if position.board.contents.one_digit else PairWords
