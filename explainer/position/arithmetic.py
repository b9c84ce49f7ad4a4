"""Says why a sum allows what it does."""

from explainer.model.constraints import Sum
from explainer.model.model import Model
from explainer.model.telling import Said, Say, Telling

TITLES = {"candidates": "sum"}


def written(model: Model, constraint: Sum) -> str:
    """`r2c4 + 2×r2c5 = r3c1 + 7`"""

    def side(sign: int) -> str:
        terms = [(model.variables[v].name, w * sign) for v, w in zip(constraint.vars, constraint.weights)]
        return " + ".join(name if w == 1 else f"{w}×{name}" for name, w in terms if w > 0)

    bound = constraint.low if constraint.high is None else constraint.high
    sign = "=" if constraint.low == constraint.high else "≥" if constraint.high is None else "≤"
    return f"{side(1) or 0} {sign} " + (" + ".join(filter(None, [side(-1), str(bound) if bound else ""])) or "0")


def explain_sum(t: Telling, constraint: Sum, subject: str) -> tuple[str, str]:
    """The kind of argument that gives the inference's conclusions, and its sentences."""
    return "candidates", t.so(f"{subject}: {t.facts()}" if t.premises else subject)


def sum_say(noun: str, subject: str, idea: str = "") -> Say:
    def say(t: Telling) -> Said:
        kind, text = explain_sum(t, next(c for c in t.inference.cites if isinstance(c, Sum)), subject)
        return Said(f"{noun} {TITLES[kind]}", text, idea)

    return say
