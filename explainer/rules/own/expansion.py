"""Writes one statement of an own rule out in full: no names, lists or loops are left, only terms over cells."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from explainer.language.expressions import Definition, Expression, Line
from explainer.language.limits import MAX_RULE_EXPANSION
from explainer.model.board import KING, KNIGHT, SIDES, Board
from explainer.model.deadline import Deadline
from explainer.rules.own.arguments import Arguments, is_loop
from explainer.rules.own.terms import Algebra, Term, TooLarge

Value = Any
"""A Term, a cell (as an int), a tuple of values, or a Choice."""

Names = dict[str, Value]
Item = tuple[Term, Term]
"""What a generator yields: on which condition, and what."""

_DIFFERENCES = {"==": (0, 0), "<": (None, -1), "<=": (None, 0), ">": (1, None), ">=": (0, None)}


class _Ring(tuple):
    """The cells of a closed line, once each."""


@dataclass(frozen=True)
class Choice:
    """A value that depends on a digit: the option at `index`, from 0. With no options, it is never defined."""

    index: Term
    options: tuple[Value, ...]


class Expansion:
    def __init__(self, algebra: Algebra, board: Board, deadline: Deadline) -> None:
        self.algebra, self.board, self.deadline, self.work = algebra, board, deadline, 0
        self.path: list[Term] = []  # the conditions on which the present expression is read at all
        self.unsettled: list[Term] = []  # and that no earlier item has settled an `all` or an `any` around it
        self.needs: list[Term] = []  # what must hold for the line to be defined
        self.line: Line

    def conditions(self, definition: Definition, arguments: Arguments) -> Iterator[tuple[Line, Term]]:
        names: Names = {}
        for parameter in definition.parameters:
            given = arguments[parameter.name]
            if isinstance(given, tuple):
                names[parameter.name] = _Ring(given[:-1]) if is_loop(given) else given
            else:
                names[parameter.name] = given if parameter.mark == "cell" else self.algebra.number(given)
        for line in definition.lines:
            self.line, self.needs = line, []
            try:
                condition = self.value(line.condition, names, must=True)
            except TooLarge as error:
                raise line.error(str(error)) from None
            yield line, self.algebra.all([*self.needs, condition])

    def value(self, e: Expression, names: Names, must: bool = False) -> Value:
        """`must`: the line is false if this is, so it does not matter which of its parts fails first."""
        self._spend(1)
        algebra = self.algebra
        match e.op:
            case "number":
                return algebra.number(e.number)
            case "name":
                return names[e.words[0]]
            case "grid":
                return self._grid(e.words[0])
            case "and" | "or":
                sure = must and e.op == "and"
                return self._in_turn(e.op, (self.value(arg, names, sure) for arg in e.args), sure)
            case "implies":
                if (premise := self.value(e.args[0], names)) is algebra.false:
                    return algebra.true
                with self._given(premise):
                    return algebra.any([algebra.negation(premise), self.value(e.args[1], names, must)])
            case "compare":
                return self._in_turn("and", self._chain(e, names), must)
            case "all":
                items = self._items(e.args[0], names, algebra.true, must)
                return self._in_turn("and", (algebra.any([algebra.negation(on), term]) for on, term in items), must)
            case "any":
                return self._in_turn("or", map(algebra.all, self._items(e.args[0], names, algebra.true)), False)
            case "sum" | "count" | "product" | "min" | "max" | "distinct":
                if e.args[0].type.kind == "generator":
                    return self._fold(e.op, list(self._items(e.args[0], names, algebra.true)))
                return self._over(self.value(e.args[0], names), lambda items: self._fold(e.op, self._plain(items)))
        args = [self.value(arg, names) for arg in e.args]
        if e.op == "set":
            return tuple(args)
        if e.op in ("+", "*", "//", "%", "negative", "not", "abs", "odd", "even"):
            return self._arithmetic(e.op, [self.term(arg) for arg in args])
        return self._lift(args[0], lambda whole: self._part(e, whole, args[-1]))

    def term(self, value: Value) -> Term:
        if isinstance(value, Choice):
            return self.algebra.pick(value.index, [*map(self.term, value.options)] or [self.algebra.false])
        digits = self.board.digits
        return value if isinstance(value, Term) else self.algebra.var(value, digits[0], digits[-1])

    def _arithmetic(self, op: str, terms: list[Term]) -> Term:
        algebra = self.algebra
        match op:
            case "+" | "negative":
                return algebra.sum(terms, None if op == "+" else [-1])
            case "*":
                return algebra.product(terms)
            case "//" | "%":
                self._need(algebra.negation(algebra.within(terms[1], 0, 0)))
                return algebra.quotient(*terms) if op == "//" else algebra.remainder(*terms)
            case "not":
                return algebra.negation(terms[0])
            case "abs":
                return algebra.size(terms[0])
        odd = algebra.remainder(terms[0], algebra.number(2))
        return odd if op == "odd" else algebra.negation(odd)

    def _chain(self, e: Expression, names: Names) -> Iterator[Term]:
        right = self.value(e.args[0], names)
        for relation, arg in zip(e.words, e.args[1:]):
            left, right = self.term(right), self.value(arg, names)
            found = self._relation({"!=": "==", "not in": "in"}.get(relation, relation), left, right)
            yield self.algebra.negation(found) if relation in ("!=", "not in") else found

    def _relation(self, relation: str, left: Term, right: Value) -> Term:
        algebra = self.algebra
        if relation != "in":
            return algebra.within(algebra.minus(left, self.term(right)), *_DIFFERENCES[relation])

        def member(items: tuple[Value, ...]) -> Term:
            terms = [term for _, term in self._plain(items)]
            listed = algebra.among(left, [term.low for term in terms if term.fixed])
            return algebra.any([listed, *(algebra.equal(term, left) for term in terms if not term.fixed)])

        return self._over(right, member)

    def _in_turn(self, op: str, terms: Iterator[Term], must: bool) -> Term:
        """An `and` or an `or`, whose later parts are read only if the earlier ones leave it open."""
        start, found = len(self.unsettled), []
        for term in terms:
            found.append(term)
            if not must:
                self.unsettled.append(term if op == "and" else self.algebra.negation(term))
        del self.unsettled[start:]
        return self.algebra.junction(op, found)

    def _items(self, e: Expression, names: Names, on: Term, must: bool = False) -> Iterator[Item]:
        if e.op not in ("for", "if"):
            yield on, self.term(self.value(e, names, must))
            return
        head = self.value(e.args[0], names)
        for condition, bound in self._rounds(e, head) if e.op == "for" else [(head, {})]:
            self._spend(1)
            if condition is not self.algebra.false:
                with self._given(condition):
                    yield from self._items(e.args[1], names | bound, self.algebra.all([on, condition]), must)

    def _rounds(self, e: Expression, source: Value) -> Iterator[tuple[Term, Names]]:
        """Each turn of a loop: on which condition it is taken, and what its names then stand for."""
        algebra = self.algebra
        if isinstance(source, Choice):
            for place, option in enumerate(source.options):
                chosen = algebra.within(source.index, place, place)
                yield from ((algebra.all([chosen, on]), bound) for on, bound in self._rounds(e, option))
            return
        for item in source:
            if len(e.words) > 1 and len(item) != len(e.words):
                raise self.line.error(f"each item has {len(item)} parts, but here are {len(e.words)} names", e)
            yield algebra.true, dict(zip(e.words, item if len(e.words) > 1 else [item]))

    def _plain(self, items: tuple[Value, ...]) -> list[Item]:
        self._spend(len(items))
        return [(self.algebra.true, self.term(item)) for item in items]

    def _fold(self, op: str, items: list[Item]) -> Term:
        algebra = self.algebra
        if op == "distinct":
            if all(on is algebra.true for on, _ in items):
                return algebra.distinct(term for _, term in items)
            self._spend(4 * len(items) ** 2)
            clashes = (algebra.all([g, h, algebra.equal(a, b)]) for (g, a), (h, b) in combinations(items, 2))
            return algebra.negation(algebra.any(clashes))
        if op in ("min", "max"):
            self._need(algebra.any(on for on, _ in items))
            ends = [term.high if op == "min" else term.low for _, term in items] or [0]
            idle = algebra.number(max(ends) if op == "min" else min(ends))
            return algebra.extreme(op, [algebra.pick(on, [idle, term]) for on, term in items] or [idle])
        terms = [algebra.pick(on, [algebra.number(int(op == "product")), term]) for on, term in items]
        return algebra.product(terms) if op == "product" else algebra.sum(terms)

    def _part(self, e: Expression, whole: Value, last: Value) -> Value:
        """A function of one cell or of one list."""
        algebra = self.algebra
        if e.op in ("row", "column"):
            return algebra.number(self.board.place(whole)[e.op == "column"] + 1)
        if e.op in ("beside", "around"):
            return tuple(sorted(self.board.reach(whole, SIDES if e.op == "beside" else KING)))
        count = len(whole)
        if e.op == "len":
            return algebra.number(count)
        if e.op in ("index", "first", "last"):
            place = self.term(last) if e.op == "index" else algebra.number(1 if e.op == "first" else count)
            self._need(inside := algebra.within(place, 1, count))
            start = max(place.low, 1)
            options = () if inside is algebra.false else whole[start - 1 : place.high]
            self._spend(len(options))
            return whole[start - 1] if len(options) == 1 else Choice(algebra.shift(place, -start), options)
        self._spend(count * (count - 1) // 2 if e.op == "pairs" else count)
        match e.op:
            case "rest" | "inner":
                return whole[1:] if e.op == "rest" else whole[1:-1]
            case "pairs":
                return tuple(combinations(whole, 2))
            case "mirrors":
                return tuple(zip(whole[: count // 2], reversed(whole)))
        if not (size := algebra.number(2) if e.op == "steps" else self.term(last)).fixed:
            raise self.line.error("the size of a window is a fixed number, not a digit", e.args[1])
        self._need(algebra.within(size, 1, None))
        starts = range(count if isinstance(whole, _Ring) else count - size.low + 1) if 0 < size.low <= count else ()
        self._spend(len(starts) * size.low)
        return tuple(tuple(whole[(start + i) % count] for i in range(size.low)) for start in starts)

    def _grid(self, name: str) -> Value:
        board = self.board
        self._spend(len(board.cells))
        if name == "cells":
            return tuple(board.cells)
        if name == "squares":
            inner = range(board.size - 1)
            return tuple(tuple(board.at(r + i, c + j) for i in (0, 1) for j in (0, 1)) for r in inner for c in inner)
        return tuple(sorted(board.pairs({"neighbours": SIDES, "kingmoves": KING, "knightmoves": KNIGHT}[name])))

    def _lift(self, value: Value, function: Callable[[Value], Value]) -> Value:
        """The function of a value, or of each option of a choice."""
        if not isinstance(value, Choice):
            return function(value)
        options = []
        for place, option in enumerate(value.options):
            self._spend(1)
            with self._given(self.algebra.within(value.index, place, place)):
                options.append(self._lift(option, function))
        return Choice(value.index, tuple(options))

    def _over(self, items: Value, function: Callable[[Value], Term]) -> Term:
        return self.term(self._lift(items, function))

    @contextmanager
    def _given(self, condition: Term) -> Iterator[None]:
        self.path.append(condition)
        try:
            yield
        finally:
            self.path.pop()

    def _need(self, condition: Term) -> None:
        if condition is not self.algebra.true:
            self._spend(len(self.path) + len(self.unsettled))
            self.needs.append(self.algebra.any([*map(self.algebra.negation, self.path + self.unsettled), condition]))

    def _spend(self, work: int) -> None:
        self.work += work
        self.deadline.check()
        if self.work > MAX_RULE_EXPANSION:
            raise TooLarge(f"written out, this takes more than {MAX_RULE_EXPANSION:,} operations")
