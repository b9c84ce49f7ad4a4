"""Equations over the reals, as SMT-LIB text. Splitting on each digit keeps a product linear."""

from explainer.model.bits import highest, lowest, members
from explainer.model.constraints import Var
from explainer.model.reals import NEGATIVE, POSITIVE, ZERO, Balance, Magnitude, Summand, Unknown
from explainer.proof.encoding import Encoder, encode, every, real_number


@encode.register
def _balance(constraint: Balance, encoder: Encoder) -> str:
    ties: list[str] = []
    terms = [f"(* {real_number(s.weight)} {_summand(encoder, s, ties)})" for s in constraint.summands]
    return every([*dict.fromkeys(ties), f"(= (+ 0.0 {' '.join(terms)}) 0.0)"])


@encode.register
def _magnitude(constraint: Magnitude, encoder: Encoder) -> str:
    ties: list[str] = []
    sign, cell = constraint.vars
    real, digit = _unknown(encoder, constraint.unknown, ties), _digit(encoder, cell, ties)
    ties.append(f"(not {encoder.is_(sign, ZERO)})")
    ties.append(f"(=> {encoder.is_(sign, POSITIVE)} (= {real} {digit}))")
    ties.append(f"(=> {encoder.is_(sign, NEGATIVE)} (= {real} (- {digit})))")
    return every(ties)


def _summand(encoder: Encoder, summand: Summand, ties: list[str]) -> str:
    """The real that stands for it, without its weight. `ties` gathers the formulas that define that real."""
    if summand.unknown is None:
        return "1.0" if summand.cell is None else _digit(encoder, summand.cell, ties)
    real = _unknown(encoder, summand.unknown, ties)
    if summand.cell is None:
        return real
    product = encoder.real(f"{summand.unknown.name} times {summand.cell}")
    sign = summand.unknown.sign
    ties.append(f"(=> {encoder.is_(sign, ZERO)} (= {product} 0.0))")
    for value, least, most in ((POSITIVE, ">=", "<="), (NEGATIVE, "<=", ">=")):
        for holds, bound in _bounds(encoder, summand.cell, least, most):
            ties.append(f"(=> (and {encoder.is_(sign, value)} {holds}) {bound.format(product, real)})")
    return product


def _unknown(encoder: Encoder, unknown: Unknown, ties: list[str]) -> str:
    real = encoder.real(unknown.name)
    ties.append(f"(= {encoder.is_(unknown.sign, POSITIVE)} (> {real} 0.0))")
    ties.append(f"(= {encoder.is_(unknown.sign, NEGATIVE)} (< {real} 0.0))")
    return real


def _digit(encoder: Encoder, cell: Var, ties: list[str]) -> str:
    real = encoder.real(f"digit {cell}")
    ties += [f"(=> {holds} {bound.format(real, '1.0')})" for holds, bound in _bounds(encoder, cell, ">=", "<=")]
    return real


def _bounds(encoder: Encoder, cell: Var, least: str, most: str) -> list[tuple[str, str]]:
    """Conditions on a digit, each with the bound that it puts on `{0}`, which is the digit times `{1}`.

    Bounds let z3 rule out many digits at once, where equalities would have it try each.
    """
    domain = encoder.model.variables[cell].domain
    found = []
    for digit in members(domain):
        above = "true" if digit == lowest(domain) else encoder.within(cell, domain >> digit << digit)
        below = "true" if digit == highest(domain) else encoder.within(cell, (2 << digit) - 1)
        found += [(above, f"({least} {{0}} (* {digit}.0 {{1}}))"), (below, f"({most} {{0}} (* {digit}.0 {{1}}))")]
    return found
