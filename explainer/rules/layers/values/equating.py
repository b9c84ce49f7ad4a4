"""A sum of amounts in words. Its variables' values are codes, so its numbers are first made the true ones."""

from fractions import Fraction
from math import lcm

from explainer.model.constraints import Sum, Var
from explainer.model.model import Model
from explainer.model.phrases import grouped, listed
from explainer.rules.layers.layer import house_named
from explainer.rules.layers.values.amounts import Amounts, written


def unit_of(model: Model, total: Sum) -> int:
    """How many times over its weights and its ends state the true sum."""
    return lcm(*(model.variables[var].scale for var in total.vars))


def true_end(model: Model, total: Sum, end: int) -> Fraction:
    more = sum(weight * model.variables[var].low for var, weight in zip(total.vars, total.weights))
    return Fraction(end + more, unit_of(model, total))


def side(model: Model, total: Sum, sign: int) -> str:
    """`the values of r1c1 and r1c2`: the terms whose weights have this sign."""
    amounts, terms = model.kept(Amounts).by_var, dict[tuple[str, Fraction], list[Var]]()
    for var, weight in zip(total.vars, total.weights):
        if weight * sign > 0:
            times = Fraction(abs(weight) * model.variables[var].scale, unit_of(model, total))
            noun, about = (amounts[var].noun, amounts[var].cell) if var in amounts else ("", var)
            terms.setdefault((noun, times), []).append(about)
    return " plus ".join(
        f"{written(times)} × " * (times != 1)
        + f"the {noun}{'s' * bool(some[1:])} of " * (noun not in ("", "amount"))
        + (house_named(model.board, some) or listed(grouped(model.variables[var].name for var in some)))
        + " (as counted)" * (noun == "amount")
        for (noun, times), some in terms.items()
    )


def asked(model: Model, total: Sum) -> str:
    """`the values of r1c1 and r1c2 must make 10`"""
    left, right = side(model, total, 1), side(model, total, -1)
    ends = {"at least ": total.low, "at most ": total.high} if total.low != total.high else {"": total.low}
    numbers = {word: true_end(model, total, end) for word, end in ends.items() if end is not None}
    if not left:
        left, right = right, ""
        numbers = {{"at least ": "at most ", "at most ": "at least "}.get(word, ""): -n for word, n in numbers.items()}
    more = (
        word + (f"{right}{f' plus {written(n)}' * (n > 0)}{f' less {written(-n)}' * (n < 0)}" if right else written(n))
        for word, n in numbers.items()
    )
    verb = "equal" if right and "" in numbers else "make" if total.vars[1:] else "be"
    return f"{left} must {verb} {listed(more)}"
