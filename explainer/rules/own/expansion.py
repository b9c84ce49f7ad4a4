"""Writes one statement of an own rule out in full: no names, lists or loops are left, only terms over variables."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product
from typing import TYPE_CHECKING

from explainer.language.expressions import CONDITION, Definition, Expression, Line
from explainer.model.board import KING, KNIGHT, SIDES, Board, Cell
from explainer.model.deadline import Deadline
from explainer.rules.own.arguments import Amount, Argument, ValueOf
from explainer.rules.own.lists import Lists
from explainer.rules.own.terms import Algebra, Term, TooLarge
from explainer.rules.own.values import Choice, Fractional, Item, Value, denominator

if TYPE_CHECKING:
    from explainer.rules.layers.terms import Drawing

Names = dict[str, Value]
Visit = Callable[[Term, Expression, Names], object]
"""Is given each turn of a generator: its condition, what it yields and the names. A true result ends the loop."""

_DIFFERENCES = {"==": (0, 0), "<": (None, -1), "<=": (None, 0), ">": (1, None), ">=": (0, None)}
_ARITHMETIC = {"+", "*", "//", "%", "negative", "not", "abs", "odd", "even"}
_FOLDS = {"sum", "count", "product", "min", "max", "distinct"}
_MOVES = {"beside": SIDES, "around": KING, "knights": KNIGHT, "neighbours": SIDES, "kingmoves": KING}


@dataclass(frozen=True)
class Origin:
    """Where a term stands in its definition, so that a guide can name it."""

    function: str  # sum, count, product, min, max or len; or the name of a rule that is used
    cells: tuple[Cell, ...]  # that it goes through
    parts: tuple[Term, ...] = ()  # what each of them adds, where that is known
    used: bool = False  # it is the use of a rule


class Expansion(Lists):
    def __init__(
        self,
        algebra: Algebra,
        board: Board,
        deadline: Deadline,
        unknown: Callable[[str], Term],
        origins: dict[Term, Origin],
        drawing: "Drawing",
    ) -> None:
        super().__init__(algebra, board, deadline)
        self.unknown, self.origins, self.drawing = unknown, origins, drawing
        self.line: Line | None = None  # the last that stands in the file
        self._shipped = False
        self._used: dict[object, Term] = {}
        self._lists: dict[str, tuple] = {}

    def conditions(self, definition: Definition, arguments: Sequence[Argument]) -> Iterator[tuple[Line, Term]]:
        listing = any(e.op in ("leading", "runs") for rule in (definition, *definition.needs) for e in rule.parts)
        for line, condition in self._conditions(definition, list(map(self._given, arguments))):
            yield line, self.drawing.stated(condition, listing)

    def _given(self, argument: Argument) -> Value:
        if isinstance(argument, ValueOf):
            return self.drawing.value(int(argument))
        if isinstance(argument, Amount):
            value = argument.value
            return self.algebra.number(value) if isinstance(value, int) else self.unknown(value)
        return type(argument)(map(self._given, argument)) if isinstance(argument, tuple) else argument

    def _conditions(self, definition: Definition, values: Sequence[Value]) -> Iterator[tuple[Line, Term]]:
        names = {parameter.name: value for parameter, value in zip(definition.parameters, values)}
        for line in definition.lines:
            self.line, self._shipped, self.needs = self.line if definition.shipped else line, definition.shipped, []
            condition = self.value(line.condition, names, must=True)
            yield line, self.algebra.all([*self.needs, condition])

    def value(self, e: Expression, names: Names, must: bool = False) -> Value:
        """`must`: the line is false if this is, so it does not matter which of its parts fails first."""
        self.work += 1
        algebra, op = self.algebra, e.op
        if op == "name":
            return names[e.words[0]]
        if op == "number":
            return algebra.number(e.number)
        if op in _ARITHMETIC:
            return self._exactly(op, [self.value(arg, names) for arg in e.args])
        if op in _FOLDS:
            return self._folded(e, names)
        match op:
            case "compare" if len(e.words) == 1:
                return self._relation(e, 0, self.value(e.args[0], names), self.value(e.args[1], names))
            case "all" if e.args[0].op == "for" and e.args[0].args[0].op == "route":
                return self._along(e.args[0], names, must)
            case "route":
                return self.listing(self.drawing.stretches(e.number))
            case "compare" | "and" | "or" | "all" | "any":
                return self._in_turn(e, names, must)
            case "unknown":
                return self.unknown(e.words[0])
            case "grid":
                return self._grid(e.words[0])
            case "implies":
                if (premise := self.term(self.value(e.args[0], names))) is algebra.false:
                    return algebra.true
                with self.given(premise):
                    return algebra.any([algebra.negation(premise), self.term(self.value(e.args[1], names, must))])
            case "else":
                test = self.term(self.value(e.args[0], names))
                return self._either(e, test, self.chosen(test, 2, lambda yes: self.value(e.args[2 - yes], names)))
            case "list":
                return self.listing(self._yielded(e.args[0], names))
            case "leading" | "runs":
                return (self.leading if op == "leading" else self.runs)(self._tested(e, names))
        args = [self.value(arg, names) for arg in e.args]
        match op:
            case "set":
                return tuple(args)
            case "value":
                return self.lift(args[0], self.drawing.value)
            case "layer" | "on" | "turns":
                return self.term(self.lift(args[0], lambda cell: self.drawing.of_cell(op, e.words, cell)))
            case "leads" | "joined":
                step = getattr(self.drawing, op)
                return self.term(self.lift(args[0], lambda a: self.lift(args[1], lambda b: step(a, b))))
            case "among":
                return self.term(self.lift(args[0], lambda cell: self.lift(args[1], partial(self._among, cell))))
            case "use":
                assert e.rule
                return self._use(e.rule, args, must)
            case "join":
                return self.lift(args[0], lambda one: self.lift(args[1], lambda other: self.joined(one, other)))
            case "cell" | "range":
                return (self._cell if op == "cell" else self._range)(e, *map(self.term, args))
        function = self._of_cell if op in (*_MOVES, "row", "column", "box", "ray", "rays") else self._of_list
        return self.lift(args[0], lambda first: function(e, first, *map(self.term, args[1:])))

    def _along(self, loop: Expression, names: Names, must: bool) -> Term:
        """`all` over the route. Each stretch is read both ways, as its direction may make no difference."""

        def asked(cells: tuple[Cell, ...]) -> Term:
            bound = dict(
                zip(
                    loop.words,
                    [self._part(loop, cells, i) for i in range(len(loop.words))] if loop.words[1:] else [cells],
                )
            )
            inner = Expression("all", CONDITION, loop.column, loop.args[1:])
            outside, self.needs, self.path = (self.needs, self.path), [], []
            found = self.term(self.value(inner, names | bound, must))
            needs, (self.needs, self.path) = self.algebra.all(self.needs), outside
            if not must and needs is not self.algebra.true:
                self.need(self.algebra.any([self.algebra.negation(self.drawing.travels(cells)), needs]))
            return self.algebra.all([needs, found]) if must else found

        return self.drawing.along(loop.args[0].number, asked)

    def _either(self, e: Expression, test: Term, found: Value) -> Value:
        """A choice between two conditions is written with `and` and `or`, so that it can be cut into pieces."""
        algebra = self.algebra
        if e.type.kind != "condition" or test.fixed:
            return found
        no, yes = map(self.term, found.options)
        return algebra.all([algebra.any([algebra.negation(test), yes]), algebra.any([test, no])])

    def _use(self, rule: Definition, args: list[Value], must: bool) -> Term:
        """What is undefined inside the rule makes only this use false."""
        key = (rule, self.drawing.passing, *map(_key, args))
        if key not in self._used:
            outside = self.line, self._shipped, self.needs, self.path
            self.path = []
            self._used[key] = self.algebra.all([term for _, term in self._conditions(rule, args)])
            self.line, self._shipped, self.needs, self.path = outside
        if must or rule.shipped or (found := self._used[key]).vars.bit_count() < 2 or found.op == "quantity":
            return self._used[key]
        marked = self.algebra.quantity(found)
        self.origins.setdefault(marked, Origin(rule.name, tuple(dict.fromkeys(_cells(args))), used=True))
        return marked

    def _exactly(self, op: str, args: list[Value]) -> Value:
        algebra, below = self.algebra, denominator(*args)
        terms = [self.times(arg, below) for arg in args]
        if below == 1 or op == "//":
            return self._arithmetic(op, terms)
        if op in ("odd", "even"):
            return algebra.among(algebra.remainder(terms[0], algebra.number(2 * below)), [below * (op == "odd")])
        return Fractional(self._arithmetic(op, terms), below ** len(args) if op == "*" else below)

    def _arithmetic(self, op: str, terms: list[Term]) -> Term:
        algebra = self.algebra
        match op:
            case "+" | "negative":
                return algebra.sum(terms, None if op == "+" else [-1])
            case "*":
                return algebra.product(terms)
            case "//" | "%":
                self.need(algebra.negation(algebra.within(terms[1], 0, 0)))
                return algebra.quotient(*terms) if op == "//" else algebra.remainder(*terms)
            case "not":
                return algebra.negation(terms[0])
            case "abs":
                return algebra.size(terms[0])
        odd = algebra.remainder(terms[0], algebra.number(2))
        return odd if op == "odd" else algebra.negation(odd)

    def _relation(self, e: Expression, index: int, left: Value, right: Value) -> Term:
        algebra, relation = self.algebra, e.words[index]
        if e.args[index].type.item:
            found = self.term(self.lift(left, lambda one: self.lift(right, lambda other: self.equal(one, other))))
        elif relation.endswith("in"):
            found = self.term(self.lift(right, lambda whole: self._member(left, self.items(whole))))
        else:
            ends = _DIFFERENCES["==" if relation == "!=" else relation]
            found = algebra.within(self.difference(left, right), *ends)
        return algebra.negation(found) if relation in ("!=", "not in") else found

    def _among(self, cell: Cell, whole: Value) -> Term:
        algebra = self.algebra
        return algebra.any(
            algebra.all([on, self.term(self.lift(item, lambda other: algebra.number(other == cell)))])
            for on, item in self.items(whole)
        )

    def _member(self, sought: Value, items: Sequence[Item]) -> Term:
        algebra, below = self.algebra, denominator(sought, *(value for _, value in items))
        wanted, terms = self.times(sought, below), [(on, self.times(value, below)) for on, value in items]
        listed = algebra.among(wanted, [term.low for on, term in terms if on is algebra.true and term.fixed])
        others = ((on, term) for on, term in terms if on is not algebra.true or not term.fixed)
        return algebra.any([listed, *(algebra.all([on, algebra.equal(term, wanted)]) for on, term in others)])

    def _in_turn(self, e: Expression, names: Names, must: bool) -> Term:
        """An `and` or an `or` of any kind, whose later parts are read only if the earlier ones leave it open."""
        algebra, every = self.algebra, e.op not in ("or", "any")
        depth, found, must = len(self.path), list[Term](), must and every

        def settles(term: Term) -> bool:
            found.append(term)
            if not must and not term.fixed:
                self.path.insert(depth, term if every else algebra.negation(term))
            return term is (algebra.false if every else algebra.true)

        def turn(on: Term, item: Expression, names: Names) -> bool:
            term = self.term(self.value(item, names, must))
            return settles(algebra.any([algebra.negation(on), term]) if every else algebra.all([on, term]))

        if e.op in ("all", "any"):
            self._each(e.args[0], names, algebra.true, turn)
        elif e.op == "compare":
            right = self.value(e.args[0], names)
            for index, arg in enumerate(e.args[1:]):
                if settles(self._relation(e, index, right, right := self.value(arg, names))):
                    break
        else:
            any(settles(self.term(self.value(arg, names, must))) for arg in e.args)
        del self.path[depth:]
        return algebra.junction("and" if every else "or", found)

    def _each(self, e: Expression, names: Names, on: Term, visit: Visit) -> bool:
        """Goes through a generator, and says whether it was cut short."""
        if e.op not in ("for", "if"):
            return bool(visit(on, e, names))
        algebra, head = self.algebra, self.value(e.args[0], names)
        for condition, bound in self._rounds(e, head) if e.op == "for" else [(self.term(head), {})]:
            self.spend(1)
            if condition is algebra.true:
                ended = self._each(e.args[1], names | bound, on, visit)
            elif ended := condition is not algebra.false:
                with self.given(condition):
                    ended = self._each(e.args[1], names | bound, algebra.all([on, condition]), visit)
            if ended:
                return True
        return False

    def _rounds(self, e: Expression, source: Value) -> Iterator[tuple[Term, Names]]:
        """Each turn of a loop: on which condition it is taken, and what its names then stand for."""
        algebra = self.algebra
        if isinstance(source, Choice):
            for place, option in enumerate(source.options):
                chosen = algebra.within(source.index, place, place)
                yield from ((algebra.all([chosen, on]), bound) for on, bound in self._rounds(e, option))
            return
        for on, item in self.items(source):
            parts = [self._part(e, item, index) for index in range(len(e.words))] if e.words[1:] else [item]
            yield on, dict(zip(e.words, parts))

    def _part(self, e: Expression, item: Value, index: int) -> Value:
        if isinstance(item, Choice):
            return self.lift(item, lambda option: self._part(e, option, index))
        if not isinstance(item, tuple):
            raise self._error("these items differ in length from one filling to another, so they take one name", e)
        if len(item) != len(e.words):
            raise self._error(f"each item has {len(item)} parts, but here are {len(e.words)} names", e)
        return item[index]

    def _yielded(self, generator: Expression, names: Names, sources: list[Value] | None = None) -> list[Item]:
        """`sources` is given what the last name of the loops stands for at each item."""
        found: list[Item] = []
        loops = [generator]
        while loops[-1].args[1].op in ("for", "if"):
            loops.append(loops[-1].args[1])
        last = [name for loop in loops for name in loop.words][-1]

        def turn(on: Term, item: Expression, names: Names) -> None:
            found.append((on, self.value(item, names)))
            if sources is not None:
                sources.append(names[last])

        self._each(generator, names, self.algebra.true, turn)
        return found

    def _tested(self, e: Expression, names: Names) -> list[tuple[Term, Term, Value]]:
        """The items of `leading` or `runs`, each with whether it is there and whether it passes."""
        algebra, depth, found = self.algebra, len(self.path), list[tuple[Term, Term, Value]]()

        def turn(on: Term, test: Expression, names: Names) -> bool:
            passes = self.term(self.value(test.args[0], names))
            with self.given(passes):
                item = Choice(passes, ()) if passes is algebra.false else self.value(test.args[1], names)
            found.append((on, passes, item))
            if e.op == "leading":
                self.path.insert(depth, algebra.any([algebra.negation(on), passes]))
            return e.op == "leading" and self.path[depth] is algebra.false

        self._each(e.args[0], names, algebra.true, turn)
        del self.path[depth:]
        return found

    def _folded(self, e: Expression, names: Names) -> Value:
        if e.args[0].type.kind == "generator":
            sources: list[Value] = []
            return self._fold(e.op, self._yielded(e.args[0], names, sources), sources)

        def fold(whole: Value) -> Value:
            items = self.items(whole)
            return self._fold(e.op, items, [value for _, value in items])

        found = self.lift(self.value(e.args[0], names), fold)
        return found if denominator(found) > 1 else self.term(found)

    def _fold(self, op: str, given: Sequence[Item], sources: list[Value]) -> Value:
        below = denominator(*(value for _, value in given))
        found = self._fold_whole(op, [(on, self.times(value, below)) for on, value in given], sources, below)
        below **= len(given) if op == "product" else op != "distinct"
        return Fractional(found, below) if below > 1 else found

    def _fold_whole(self, op: str, items: list[tuple[Term, Term]], sources: list[Value], one: int) -> Term:
        algebra = self.algebra
        if op == "distinct":
            if all(on is algebra.true for on, _ in items):
                return algebra.distinct(term for _, term in items)
            self.spend(20 * len(items) ** 2)
            clashes = (algebra.all([g, h, algebra.equal(a, b)]) for (g, a), (h, b) in combinations(items, 2))
            return algebra.negation(algebra.any(clashes))
        idle = one * (op == "product")
        if op in ("min", "max"):
            self.need(algebra.any(on for on, _ in items))
            idle = (max if op == "min" else min)([term.high if op == "min" else term.low for _, term in items] or [0])
        terms = [algebra.pick(on, [algebra.number(idle), term]) for on, term in items] or [algebra.number(idle)]
        if op in ("min", "max"):
            return self._quantity(op, algebra.extreme(op, terms), sources, terms)
        return self._quantity(op, algebra.product(terms) if op == "product" else algebra.sum(terms), sources, terms)

    def _quantity(self, function: str, term: Term, sources: Sequence[Value], parts: Sequence[Term]) -> Term:
        """Marks a number that the definition itself speaks of."""
        if term.vars.bit_count() < 2 or term.op == "quantity":  # marked twice, it would be defined as itself
            return term
        marked, cellwise = self.algebra.quantity(term), all(isinstance(source, int) for source in sources)
        self.origins.setdefault(marked, Origin(function, tuple(_cells(sources)), tuple(parts) * cellwise))
        return marked

    def _of_list(self, e: Expression, whole: Value, *numbers: Term) -> Value:
        algebra = self.algebra
        match e.op:
            case "len" if isinstance(whole, tuple):
                return algebra.number(len(whole))
            case "len":
                ons, values = zip(*whole.items)
                return self._quantity("len" if whole.span else "count", self.length(whole), values, ons)
            case "index" | "first":
                return self.at(whole, numbers[0] if numbers else algebra.true)
            case "last":
                return self.at(self.reverse(whole), algebra.true)
            case "take" | "drop":
                return self.cut(whole, numbers[0], e.op == "take")
            case "steps":
                return self.windows(whole, 2)
            case "windows":
                size = self._fixed(numbers[0], "the size of a window", e.args[1])
                self.need(algebra.number(size > 0))
                return self.windows(whole, size)
        return getattr(self, e.op)(whole)

    def _of_cell(self, e: Expression, cell: Cell, *numbers: Term) -> Value:
        board = self.board
        match e.op:
            case "row" | "column":
                return self.algebra.number(board.place(cell)[e.op == "column"] + 1)
            case "box" if not board.boxes:
                raise self._error("this grid has no boxes", e)
            case "box":
                return self.algebra.number(board.box_of[cell] + 1)
            case "rays":
                return tuple(self._ray(cell, *step) for step in SIDES)
            case "ray":
                down, right = (self._fixed(n, "the step of a ray", at) for n, at in zip(numbers, e.args[1:]))
                if not down and not right:
                    raise self._error("a ray's step goes somewhere", e.args[1])
                return self._ray(cell, down, right)
        return tuple(sorted(board.reach(cell, _MOVES[e.op])))

    def _ray(self, cell: Cell, down: int, right: int) -> tuple[Cell, ...]:
        return tuple(self.board.reach(cell, tuple((down * n, right * n) for n in range(1, self.board.size))))

    def _cell(self, e: Expression, row: Term, column: Term) -> Value:
        algebra, size = self.algebra, self.board.size
        self.need(algebra.all([algebra.within(row, 1, size), algebra.within(column, 1, size)]))
        down, across = algebra.shift(row, -1), algebra.shift(column, -1)
        return self.chosen(down, size, lambda r: self.chosen(across, size, lambda c: self.board.at(r, c)))

    def _range(self, e: Expression, low: Term, high: Term) -> Value:
        """A shipped rule goes through the places of a list of any kind, so there the end may be open."""
        algebra = self.algebra
        first = self._fixed(low, "each end of a range", e.args[0])
        last = high.high if self._shipped else self._fixed(high, "each end of a range", e.args[1])
        self.spend(max(0, last - first))
        return self.listing((algebra.within(high, n, None), algebra.number(n)) for n in range(first, last + 1))

    def _grid(self, name: str) -> tuple:
        if name not in self._lists:
            board, inner = self.board, range(self.board.size - 1)
            self._lists = {
                "cells": tuple(board.cells),
                "digits": tuple(map(self.algebra.number, board.digits)),
                "rows": tuple(map(board.row, range(board.size))),
                "columns": tuple(map(board.column, range(board.size))),
                "boxes": tuple(tuple(sorted(box)) for box in board.boxes),
                "squares": tuple(
                    tuple(board.at(r + i, c + j) for i, j in product((0, 1), (0, 1))) for r, c in product(inner, inner)
                ),
            } | self._lists
            if name not in self._lists:
                self._lists[name] = tuple(sorted(board.pairs(_MOVES.get(name, KNIGHT))))
        return self._lists[name]

    def _fixed(self, term: Term, what: str, at: Expression) -> int:
        if not term.fixed:
            raise self._error(f"{what} is a fixed number, not a digit", at)
        return term.low

    def _error(self, cause: str, at: Expression) -> Exception:
        return TooLarge(cause) if self._shipped or not self.line else self.line.error(cause, at)


def _key(value: Value) -> object:
    """Tells a loop from a line of the same cells."""
    return (type(value), *map(_key, value)) if isinstance(value, tuple) else value


def _cells(values: Sequence[Value]) -> Iterator[Cell]:
    for value in values:
        yield from _cells(value) if isinstance(value, tuple) else [value] * isinstance(value, int)
