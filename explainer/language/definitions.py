"""Reads a `rule … end` block. The result is data: nothing here, or later, runs it as Python."""

import re
from functools import lru_cache

from lark import Token, Tree, UnexpectedInput, UnexpectedToken

from explainer.language.expressions import CELL, NUMBER, Definition, Line, Parameter, list_of
from explainer.language.grammars import grammar, syntax_error
from explainer.language.limits import MAX_RULE_LINES, MAX_STATEMENTS
from explainer.language.lines import lower, unquote
from explainer.language.typecheck import Checker
from explainer.model.errors import PuzzleError, suggestion
from explainer.model.puzzle import Block, Statement

_MARKS = {"cell": CELL, "number": NUMBER, "cells": list_of(CELL)}
_SPELLINGS = {
    "=>": "implies",
    "=<": "<=",
    "=": "==",
    "/": "//",
    "&&": "and",
    "&": "and",
    "||": "or",
    "|": "abs(…)",
    "!": "not",
    "^": "a * a",
    "≠": "!=",
    "≤": "<=",
    "≥": ">=",
    "×": "*",
    "..": "{1, 2, 3}",
}


@lru_cache(maxsize=MAX_STATEMENTS)  # a puzzle is built many times, and all its rules must fit
def parse_definition(block: Block) -> Definition:
    head = block.head
    start = re.match(r"\s*rule\s+([a-z0-9_]+)", lower(head.text))
    assert start
    tree = _parse("head", head.line, head.text, start.end())
    parameters = _parameters(head, tree)
    if not (sentence := unquote(str(tree.children[-1])).strip()):
        raise head.error("a rule needs a sentence, which its guide will quote")
    if not 0 < len(block.body) <= MAX_RULE_LINES:
        raise head.error(f'a rule has from 1 to {MAX_RULE_LINES} conditions before its "end", one a line')
    scope = {parameter.name: _MARKS[parameter.mark] for parameter in parameters}
    lines = tuple(Line(n, text, Checker(n, text).condition(_parse("line", n, text), scope)) for n, text in block.body)
    text = "\n".join([head.text.strip(), *(f"  {line.text.strip()}" for line in lines), "end"])
    return Definition(start[1], parameters, sentence, lines, text)


def _parameters(head: Statement, tree: Tree) -> tuple[Parameter, ...]:
    found: list[Parameter] = []
    for part in tree.find_data("parameter"):
        name, *marked = (token for token in part.children if isinstance(token, Token) and token.type == "WORD")
        mark, cause, token = str(marked[0]) if marked else "cell", "", name
        if mark not in _MARKS:
            cause, token = f'a parameter is marked "number" or "cells"{suggestion(mark, _MARKS)}', marked[0]
        elif any(name == other.name for other in found):
            cause = f'"{name}" is named twice'
        elif found and found[-1].mark == "cells":
            cause = f'"{found[-1].name}: cells" takes all the cells that are left, so it comes last'
        if cause:
            raise PuzzleError(cause, head.line, token.column or 0, head.text)
        found.append(Parameter(str(name), mark))
    return tuple(found)


def _parse(start: str, line: int, text: str, skip: int = 0) -> Tree:
    parser = grammar("rule", "head", "line")
    try:
        return parser.parse(" " * skip + lower(text)[skip:], start=start)
    except UnexpectedInput as error:
        raise _plainer(error, start, line, text) or syntax_error(parser, error, line, text) from None


def _plainer(error: UnexpectedInput, start: str, line: int, text: str) -> PuzzleError | None:
    """Words for the usual slips, where a list of every token that could follow would not help."""
    column, cause = error.column, ""
    if not isinstance(error, UnexpectedToken):
        typed = next((typed for typed in _SPELLINGS if text.startswith(typed, column - 1)), "")
        cause = typed and f'"{typed}" has no meaning here: did you mean "{_SPELLINGS[typed]}"?'
        return PuzzleError(cause, line, column, text) if cause else None
    accepts, ended = error.accepts or error.expected, error.token.type == "$END"
    found = "the end of the line" if ended else f'"{error.token[:40]}"'
    if start == "head":
        cause = "a rule's first line ends in its sentence, in double quotes" if ended and "STRING" in accepts else ""
    elif re.match(r"\s*rule\s+\w", lower(text)):
        cause, column = 'the rule above this one has no "end"', len(text) - len(text.lstrip()) + 1
    elif "NUMBER" in accepts:
        hint = ": a whole condition goes on one line" if ended else ""
        cause = f"expected a number, a name or a bracket, not {found}{hint}"
    elif "PLUS" in accepts:
        closer = next((c for name, c in (("RPAR", ")"), ("RSQB", "]"), ("RBRACE", "}")) if name in accepts), "")
        wanted = f'"{closer or ":"}"' if closer or "COLON" in accepts else "the end of the line"
        near = "" if ended else suggestion(error.token, ["and", "or", "implies", "in", "not", "for", "if"])
        cause = f"expected an operator or {wanted}, not {found}{near * (f' {error.token}?' not in near)}"
    return PuzzleError(cause, line, len(text.rstrip()) + 1 if ended else column, text) if cause else None
