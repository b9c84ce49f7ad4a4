"""Writes a term as a solver would: `r1c1 + r1c2 ≠ 11`. A term with no short form is written as nothing."""

from collections.abc import Callable, Sequence
from functools import partial

from explainer.model.bits import members
from explainer.model.model import Model
from explainer.model.phrases import either, listed
from explainer.rules.own.terms import Algebra, Term

_LONGEST = 70  # characters


class _Unwritable(Exception):
    pass


class Writer:
    def __init__(self, model: Model, algebra: Algebra) -> None:
        self.model, self.algebra = model, algebra

    def claim(self, condition: Term) -> str:
        return self._short(self._claim, condition)

    def part(self, term: Term, cells: Sequence[int]) -> tuple[str, Callable[[int], str]]:
        """The name of a variable that stands for the term, and its clause for any mask of its values."""
        names = [self.model.board.name(cell) for cell in cells]
        where = listed(names) if len(names) <= 4 else f"the {len(names)} cells from {names[0]} to {names[-1]}"
        if (term.low, term.high) != (0, 1):
            name = self._short(self._number, term) or f"the rule's number for {where}"
            return name, partial(_value_phrase, name, term.low)
        name = f"the rule's test on {where}"
        fails, holds = self.claim(self.algebra.negation(term)), self.claim(term)
        clauses = (f"{name} neither holds nor fails", fails or f"{name} fails", holds or f"{name} holds")
        return name, lambda mask: (*clauses, f"{name} is open")[mask & 3]

    def _short(self, write: Callable[[Term], str], term: Term) -> str:
        try:
            text = write(term) if term.vars and _is_small(term) else ""
        except _Unwritable:
            return ""
        return text if len(text) <= _LONGEST else ""

    def _claim(self, term: Term) -> str:
        denied = term.op == "not"
        term = term.args[0] if denied else term
        if term.op == "%" and term.args[1].fixed and term.args[1].low == 2:
            return f"{self._number(term.args[0])} is {'even' if denied else 'odd'}"
        match term.op:
            case "and" | "or":
                parts = [f"({self._claim(a)})" if a.op in ("and", "or") else self._claim(a) for a in term.args]
                return listed(parts, term.op)
            case "among":
                return f"{self._number(term.args[0])} is {'not ' * denied}{either(term.data)}"
            case "distinct" if not denied and not term.data:
                return f"{listed(map(self._number, term.args))} differ"
            case "within":
                return self._bounds(term.args[0], term.data[0], term.data[1], denied)
        raise _Unwritable

    def _bounds(self, term: Term, low: int, high: int, denied: bool) -> str:
        parts = list(zip(term.args, term.data)) if term.op == "sum" else [(term, 1)]
        if all(weight < 0 for _, weight in parts):
            return self._bounds(self.algebra.sum([term], [-1]), -high, -low, denied)
        if low != high and low != term.low and high != term.high:
            return f"{self._number(term)} is {'not ' * denied}from {low} to {high}"
        sign, bound = ("≠" if denied else "=", low) if low == high else ("≤", high) if low == term.low else ("≥", low)
        right = [(part, -weight) for part, weight in parts if weight < 0]
        if right and (sign, bound) in (("≤", -1), ("≥", 1)):
            sign, bound = "<" if sign == "≤" else ">", 0
        if right and bound:
            return f"{self._added(parts, 0)} {sign} {_signed(bound)}"
        return f"{self._added([(p, w) for p, w in parts if w > 0], 0)} {sign} {self._added(right, bound)}"

    def _added(self, parts: list[tuple[Term, int]], constant: int) -> str:
        text = ""
        for part, weight in sorted(parts, key=lambda pair: pair[1] < 0):
            factor = self._number(part) if abs(weight) == 1 else f"{abs(weight)}×{self._tight(part)}"
            factor = f"({factor})" if part.op == "%" and abs(weight) == 1 and (constant or parts[1:]) else factor
            text += f" {'−' if weight < 0 else '+'} {factor}" if text else "−" * (weight < 0) + factor
        if not text or not constant:
            return text or _signed(constant)
        return f"{text} {'−' if constant < 0 else '+'} {abs(constant)}"

    def _number(self, term: Term) -> str:
        args = term.args
        match term.op:
            case "number":
                return _signed(term.low)
            case "var":
                return self.model.variables[term.data].name
            case "shift" | "sum":
                inner, by = (args[0], term.data) if term.op == "shift" else (term, 0)
                return self._added(list(zip(inner.args, inner.data)) if inner.op == "sum" else [(inner, 1)], by)
            case "product":
                return " × ".join(map(self._tight, args))
            case "%":
                return " mod ".join(map(self._tight, args))
            case "//":
                return f"⌊{' ÷ '.join(map(self._tight, args))}⌋"
            case "abs":
                return f"|{self._number(args[0])}|"
            case "min" | "max":
                return f"{term.op}({', '.join(map(self._number, args))})"
        raise _Unwritable

    def _tight(self, term: Term) -> str:
        return f"({self._number(term)})" if term.op in ("shift", "sum", "product", "%") else self._number(term)


def _is_small(term: Term) -> bool:
    parts = [term]
    for part in parts:
        parts += part.args
        if len(parts) > _LONGEST:
            return False
    return True


def _signed(number: int) -> str:
    return str(number).replace("-", "−")


def _value_phrase(name: str, low: int, mask: int) -> str:
    values = [low + value for value in members(mask)]
    if len(values) > 3 and values[-1] - values[0] == len(values) - 1:
        return f"{name} is from {values[0]} to {values[-1]}"
    return f"{name} is {either(values) or 'nothing'}"
