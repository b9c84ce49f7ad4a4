"""The plain meaning of an own rule on a finished grid. It shares no code with the compiler, which tests hold to it."""

import operator
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from typing import Any

from explainer.language.expressions import Definition, Expression, Line
from explainer.language.limits import MAX_RULE_DIGITS, MAX_RULE_EXPANSION
from explainer.model.board import KING, KNIGHT, SIDES, Board
from explainer.model.puzzle import Grid
from explainer.rules.own.arguments import Arguments, is_loop

Names = dict[str, Any]


class _Undefined(Exception):
    """An index out of range, a division by zero, or the first or least of nothing."""


class _Digit(int):
    """A cell's digit, which remembers its cell."""

    cell: int


class _Loop(list):
    """The cells of a closed line, once each."""


_RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, items: item in items,
    "not in": lambda item, items: item not in items,
}


def holds(definition: Definition, arguments: Arguments, board: Board, grid: Grid) -> bool:
    digits = [_Digit(value) for value in grid]
    for cell, digit in enumerate(digits):
        digit.cell = cell
    names: Names = {}
    for parameter in definition.parameters:
        given = arguments[parameter.name]
        if isinstance(given, tuple):
            line = [digits[cell] for cell in given]
            names[parameter.name] = _Loop(line[:-1]) if is_loop(given) else line
        else:
            names[parameter.name] = digits[given] if parameter.mark == "cell" else given
    try:
        return all(_Reader(board, digits, line).value(line.condition, names) for line in definition.lines)
    except _Undefined:
        return False


class _Reader:
    def __init__(self, board: Board, digits: list[_Digit], line: Line) -> None:
        self.board, self.digits, self.line, self.work = board, digits, line, 0

    def value(self, e: Expression, names: Names) -> Any:
        self._spend(1)
        match e.op:
            case "number":
                return e.number
            case "name":
                return names[e.words[0]]
            case "grid":
                return self._grid(e.words[0])
            case "for" | "if":
                return self._generate(e, names)
            case "and":
                return all(self.value(arg, names) for arg in e.args)
            case "or":
                return any(self.value(arg, names) for arg in e.args)
            case "implies":
                return not self.value(e.args[0], names) or self.value(e.args[1], names)
            case "compare":
                left = self.value(e.args[0], names)
                for relation, arg in zip(e.words, e.args[1:]):
                    if not _RELATIONS[relation](left, left := self.value(arg, names)):
                        return False
                return True
        return self._apply(e.op, *[self.value(arg, names) for arg in e.args])

    def _apply(self, op: str, *args: Any) -> Any:
        x = args[0]
        match op:
            case "set":
                return list(args)
            case "+":
                return sum(args)
            case "*" | "product":
                return self._product(args if op == "*" else x)
            case "//" | "%":
                _need(args[1] != 0)
                return x // args[1] if op == "//" else x % args[1]
            case "negative":
                return -x
            case "not":
                return not x
            case "abs":
                return abs(x)
            case "odd" | "even":
                return x % 2 == (op == "odd")
            case "sum" | "count":
                return sum(x)
            case "all" | "any":
                return all(x) if op == "all" else any(x)
            case "min" | "max":
                _need(x := list(x))
                return min(x) if op == "min" else max(x)
            case "distinct":
                return len(x := list(x)) == len(set(x))
            case "row" | "column":
                return self.board.place(x.cell)[op == "column"] + 1
            case "beside" | "around":
                return [self.digits[c] for c in sorted(self.board.reach(x.cell, SIDES if op == "beside" else KING))]
        return self._of_list(op, x, args[-1])

    def _of_list(self, op: str, items: list[Any], number: int) -> Any:
        match op:
            case "len":
                return len(items)
            case "index" | "first" | "last":
                place = {"first": 1, "last": len(items)}.get(op, number)
                _need(1 <= place <= len(items))
                return items[place - 1]
            case "rest" | "inner":
                return items[1:] if op == "rest" else items[1:-1]
            case "pairs":
                self._spend(len(items) * (len(items) - 1) // 2)
                return [list(pair) for pair in combinations(items, 2)]
            case "mirrors":
                return [[items[i], items[-1 - i]] for i in range(len(items) // 2)]
        size = 2 if op == "steps" else number
        _need(size >= 1)
        if size > len(items):
            return []
        run = items + items[: size - 1] if isinstance(items, _Loop) else items
        return [run[i : i + size] for i in range(len(run) - size + 1)]

    def _generate(self, e: Expression, names: Names) -> Iterator[Any]:
        if e.op == "for":
            for item in self.value(e.args[0], names):
                self._spend(1)
                if len(e.words) > 1 and len(item) != len(e.words):
                    raise self.line.error(f"each item has {len(item)} parts, but here are {len(e.words)} names", e)
                yield from self._generate(e.args[1], names | dict(zip(e.words, item if len(e.words) > 1 else [item])))
        elif e.op != "if":
            yield self.value(e, names)
        elif self.value(e.args[0], names):
            yield from self._generate(e.args[1], names)

    def _grid(self, name: str) -> list[Any]:
        digits, size = self.digits, self.board.size
        if name == "cells":
            return digits
        if name == "squares":
            corners = [r * size + c for r in range(size - 1) for c in range(size - 1)]
            return [[digits[corner + step] for step in (0, 1, size, size + 1)] for corner in corners]
        moves = {"neighbours": SIDES, "kingmoves": KING, "knightmoves": KNIGHT}[name]
        return [[digits[a], digits[b]] for a, b in sorted(self.board.pairs(moves))]

    def _product(self, factors: Iterable[int]) -> int:
        product = 1
        for factor in factors:
            if abs(product := product * factor) >= 10**MAX_RULE_DIGITS:
                raise self.line.error(f"a rule's numbers may have at most {MAX_RULE_DIGITS} digits")
        return product

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > MAX_RULE_EXPANSION:
            raise self.line.error(f"written out, this takes more than {MAX_RULE_EXPANSION:,} operations")


def _need(condition: object) -> None:
    if not condition:
        raise _Undefined
