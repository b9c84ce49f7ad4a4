"""Turns one parsed line of a rule into an Expression, checking each name, type and count of arguments."""

import re

from lark import Token, Tree

from explainer.language.expressions import CELL, CONDITION, NUMBER, Expression, Type, list_of
from explainer.language.limits import MAX_NUMBER, MAX_RULE_NESTING
from explainer.model.errors import PuzzleError, suggestion
from explainer.model.phrases import counted

Scope = dict[str, Type]

_PAIRS = list_of(list_of(CELL, 2))
GRID_LISTS = {
    "cells": list_of(CELL),
    "neighbours": _PAIRS,
    "kingmoves": _PAIRS,
    "knightmoves": _PAIRS,
    "squares": list_of(list_of(CELL, 4)),
}
_OF_NUMBER = {"abs": NUMBER, "odd": CONDITION, "even": CONDITION}
_OF_CELL = {"beside": list_of(CELL), "around": list_of(CELL), "row": NUMBER, "column": NUMBER}
_OF_MANY = {"sum": NUMBER, "product": NUMBER, "min": NUMBER, "max": NUMBER, "distinct": CONDITION}
_OF_CONDITIONS = {"all": CONDITION, "any": CONDITION, "count": NUMBER}
_OF_LIST = ("len", "first", "last", "rest", "inner", "steps", "pairs", "mirrors", "windows")
FUNCTIONS = (*_OF_NUMBER, *_OF_CELL, *_OF_MANY, *_OF_CONDITIONS, *_OF_LIST)


class Checker:
    def __init__(self, line: int, text: str) -> None:
        self.line, self.text, self.depth = line, text, 0

    def error(self, cause: str, column: int | None) -> PuzzleError:
        return PuzzleError(cause, self.line, column or 0, self.text)

    def condition(self, tree: Tree, scope: Scope) -> Expression:
        found = self.read(tree, scope)
        if found.type != CONDITION:
            hint = ': compare it, as in "… == 5"' if found.type.numeric else ': go through it with "for"'
            raise self.error(f"expected a condition, not {found.type}{hint}", found.column)
        return found

    def number(self, tree: Tree, scope: Scope) -> Expression:
        return self._numeric(self.read(tree, scope))

    def read(self, tree: Tree, scope: Scope) -> Expression:
        self._deeper(tree)
        found = self._read(tree, scope)
        self.depth -= 1
        return found

    def _deeper(self, tree: Tree) -> None:
        self.depth += 1
        if self.depth > MAX_RULE_NESTING:
            raise self.error(f"a rule may nest at most {MAX_RULE_NESTING} deep", _column(tree))

    def _read(self, tree: Tree, scope: Scope) -> Expression:
        parts = [child for child in tree.children if isinstance(child, Tree)]
        tokens = [child for child in tree.children if isinstance(child, Token)]
        column = _column(tree)
        match tree.data:
            case "number":
                if len(tokens[0]) > len(str(MAX_NUMBER)):
                    raise self.error(f"a number may be at most {MAX_NUMBER:,}", column)
                return Expression("number", NUMBER, column, number=int(tokens[0]))
            case "name":
                return self._name(str(tokens[0]), column, scope)
            case "brackets":
                return self.read(parts[0], scope)
            case "call":
                return self._call(str(tokens[0]), column, parts, scope)
            case "every":
                return Expression("all", CONDITION, column, (self._generator(parts[:-1], parts[-1], scope, True),))
            case "index":
                whole, item = self._list(self.read(parts[0], scope))
                place = self.number(parts[1], scope)
                if place.op == "number" and place.number == 0:
                    raise self.error("a list is counted from 1", place.column)
                return Expression("index", item, column, (whole, place))
            case "set":
                args = tuple(self.number(part, scope) for part in parts)
                item = CELL if all(arg.type == CELL for arg in args) else NUMBER
                return Expression("set", list_of(item, len(args)), column, args)
            case "comparison":
                return self._comparison(parts, column, scope)
            case "signed":
                return _signed(tokens[0], self.number(parts[0], scope), column)
            case "sum":
                args = tuple(self.number(part, scope) for part in parts)
                signed = (_signed(sign, arg, arg.column) for sign, arg in zip(["+", *tokens], args))
                return Expression("+", NUMBER, column, tuple(signed))
            case "product":
                args = tuple(self.number(part, scope) for part in parts)
                if tokens[0] != "*" and args[1].op == "number" and args[1].number == 0:
                    raise self.error("this divides by zero", args[1].column)
                return Expression(str(tokens[0]), NUMBER, column, args)
        return Expression(str(tokens[0]), CONDITION, column, tuple(self.condition(part, scope) for part in parts))

    def _numeric(self, found: Expression) -> Expression:
        if not found.type.numeric:
            raise self.error(f"expected a number, not {found.type}: try sum(…), len(…) or first(…)", found.column)
        return found

    def _list(self, found: Expression) -> tuple[Expression, Type]:
        if found.type.item is None:
            hint = ': a parameter is a list if it is marked ": cells"' if found.op == "name" else ""
            raise self.error(f"expected a list, not {found.type}{hint}", found.column)
        return found, found.type.item

    def _numbers(self, found: Expression) -> Expression:
        if not self._list(found)[1].numeric:
            raise self.error(f"expected a list of numbers, not {found.type}", found.column)
        return found

    def _name(self, name: str, column: int, scope: Scope) -> Expression:
        if name in scope:
            return Expression("name", scope[name], column, words=(name,))
        if name in GRID_LISTS:
            return Expression("grid", GRID_LISTS[name], column, words=(name,))
        if name in FUNCTIONS:
            raise self.error(f'"{name}" is a function: write {name}(…)', column)
        if re.fullmatch(r"r\d+c\d+", name):
            raise self.error("a rule cannot name a cell of the grid: make it a parameter", column)
        near = suggestion(name, [*scope, *GRID_LISTS]) or (f": the names here are {', '.join(scope)}" if scope else "")
        raise self.error(f'nothing is called "{name[:40]}"{near}', column)

    def _comparison(self, parts: list[Tree], column: int, scope: Scope) -> Expression:
        relations = tuple(" ".join(map(str, part.children)) for part in parts[1::2])
        args = tuple(self.read(part, scope) for part in parts[::2])
        for left, relation, right in zip(args, relations, args[1:]):
            self._numeric(left)
            (self._numbers if relation.endswith("in") else self._numeric)(right)
        return Expression("compare", CONDITION, column, args, relations)

    def _generator(self, clauses: list[Tree], item: Tree, scope: Scope, conditions: bool) -> Expression:
        if not clauses:
            return self.condition(item, scope) if conditions else self.number(item, scope)
        clause, names = clauses[0], {}
        self._deeper(clause)
        last = clause.children[-1]
        assert isinstance(last, Tree)
        if clause.data == "filter":
            op, head = "if", self.condition(last, scope)
        else:
            op, head = "for", self.read(last, scope)
            names = self._names([t for t in clause.children if isinstance(t, Token) and t.type == "WORD"], head)
        inner = self._generator(clauses[1:], item, scope | names, conditions)
        self.depth -= 1
        return Expression(op, Type("generator", inner.type.item or inner.type), head.column, (head, inner), (*names,))

    def _names(self, names: list[Token], source: Expression) -> Scope:
        item = self._list(source)[1]
        if len(names) == 1:
            return {str(names[0]): item}
        if item.item is None:
            raise self.error(f"each item is {item}, so it takes one name: for two, try steps(…)", names[1].column)
        if item.length not in (None, len(names)):
            has = counted(item.length or 0, item.item.kind)
            raise self.error(f"each item has {has}, but here are {counted(len(names), 'name')}", names[0].column)
        for index, name in enumerate(names):
            if name != "_" and name in names[:index]:
                raise self.error(f'"{name}" is named twice', name.column)
        return {f"_ {index}" if name == "_" else str(name): item.item for index, name in enumerate(names)}

    def _call(self, name: str, column: int, parts: list[Tree], scope: Scope) -> Expression:
        if name not in FUNCTIONS:
            hint = ": it is a list, so leave out the brackets" if name in GRID_LISTS else suggestion(name, FUNCTIONS)
            raise self.error(f'no function is called "{name[:40]}"{hint}', column)
        if parts and parts[0].data == "generator":
            if name not in _OF_MANY | _OF_CONDITIONS:
                raise self.error(f"{name} takes no generator: try count(…), sum(…) or all(…)", _column(parts[0]))
            item, *clauses = (child for child in parts[0].children if isinstance(child, Tree))
            generator = self._generator(clauses, item, scope, name in _OF_CONDITIONS)
            return Expression(name, (_OF_MANY | _OF_CONDITIONS)[name], column, (generator,))
        if name in _OF_CONDITIONS:
            raise self.error(f"{name} takes a generator, as in {name}(even(c) for c in line)", column)
        args = tuple(self.read(part, scope) for part in parts)
        if name in _OF_MANY:
            if not args or len(args) == 1 and args[0].type.numeric:
                raise self.error(f"{name} takes a list, a generator or several numbers", column)
            if len(args) > 1:
                args = (Expression("set", list_of(NUMBER), column, tuple(map(self._numeric, args))),)
            return Expression(name, _OF_MANY[name], column, (self._numbers(args[0]),))
        if len(args) != (wanted := 2 if name == "windows" else 1):
            raise self.error(f"{name} takes {counted(wanted, 'argument')}, not {len(args)}", column)
        return Expression(name, self._result(name, args), column, args)

    def _result(self, name: str, args: tuple[Expression, ...]) -> Type:
        if name in _OF_NUMBER:
            self._numeric(args[0])
            return _OF_NUMBER[name]
        if name in _OF_CELL:
            if args[0].type != CELL:
                raise self.error(f"{name} takes a cell, not {args[0].type}", args[0].column)
            return _OF_CELL[name]
        item = self._list(args[0])[1]
        if name == "windows":
            size = self._numeric(args[1])
            if size.type != NUMBER or size.op == "number" and size.number == 0:
                raise self.error("the size of a window is a fixed number, 1 or more", size.column)
            return list_of(list_of(item, size.number or None))
        results = {"len": NUMBER, "first": item, "last": item, "rest": list_of(item), "inner": list_of(item)}
        return results.get(name) or list_of(list_of(item, 2))


def _signed(sign: str, found: Expression, column: int) -> Expression:
    return Expression("negative", NUMBER, column, (found,)) if sign == "-" else found


def _column(node: Tree | Token) -> int:
    while isinstance(node, Tree):
        node = node.children[0]
    return node.column or 0
