"""Says why a sum allows what it does, by the shortest arguments that really give the conclusions."""

from dataclasses import replace
from itertools import combinations

from explainer.model.constraints import Sum, Var
from explainer.model.model import Model
from explainer.model.phrases import capital
from explainer.model.telling import Said, Say, Telling
from explainer.position.arguments import Argument, arguments
from explainer.position.working import Working, plainest, relation

TITLES = {
    "last": "last cell",
    "pair": "last two cells",
    "combinations": "combinations",
    "least": "least sum",
    "greatest": "greatest sum",
    "parity": "parity",
    "totals": "possible totals",
    "fillings": "fillings",
    "candidates": "candidates",
}
"""Each kind of argument, as it ends a technique's name."""

_MOST_WORDS = 70
_UNCITED = 6  # in words: how much shorter an argument must be, to be worth leaning on more than the premises


def written(model: Model, constraint: Sum) -> str:
    """`r2c4 + 2×r2c5 = r3c1 + 7`"""
    return relation(model, dict(zip(constraint.vars, constraint.weights)), constraint.low, constraint.high)


def explain_sum(t: Telling, constraint: Sum, subject: str) -> tuple[str, str]:
    """The kind of argument (a key of TITLES) and its sentences. `subject` names the sum, or writes it out."""
    chosen = _choose(t, _arguments(t, constraint))
    text = " ".join(
        _sentence(t, argument, about, subject if i == 0 else "") for i, (argument, about) in enumerate(chosen)
    )
    if not chosen or len(text.split()) > _MOST_WORDS and len(chosen) > 1:
        return "candidates", _plainly(t, constraint, subject)
    return chosen[0][0].kind, text


def sum_say(noun: str, subject: str, idea: str = "") -> Say:
    """For a clue that is one Sum. Its techniques are named as in `Cage combinations`."""

    def say(t: Telling) -> Said:
        constraint = next(c for c in t.inference.cites if isinstance(c, Sum))
        kind, text = explain_sum(t, constraint, subject)
        return Said(f"{noun} {TITLES[kind]}", text.replace(f"the sum of {subject}", "its sum"), idea)

    return say


def _arguments(t: Telling, constraint: Sum) -> list[Argument]:
    stated = {var: plainest(t, var) for var in constraint.vars}
    known = {var: t.known[var] for var in constraint.vars}
    found = []
    for masks, extra in ((stated, 0), (known, _UNCITED)):
        for clear in (False, True):
            working = Working(t, constraint, masks, clear)
            if all(working.masks.values()) and (working.used or not clear):
                found += [each._replace(effort=each.effort + extra) for each in arguments(working)]
    return found


def _choose(t: Telling, found: list[Argument]) -> list[tuple[Argument, list[Var]]]:
    """Arguments that between them give every conclusion, each with those that it gives. Empty if there are none."""

    def length(argument: Argument) -> int:
        return len(argument.reason.split()) + argument.effort + 4

    if t.impossible:
        return [(each, []) for each in sorted((each for each in found if each.shows is None), key=length)[:1]]
    gives = [
        (each, [v for v, mask in t.conclusions.items() if not each.shows.get(v, -1) & t.known[v] & ~mask])
        for each in found
        if each.shows
    ]
    chosen, left = [], list(t.conclusions)
    while left:
        useful = [(each, [v for v in about if v in left]) for each, about in gives if set(about) & set(left)]
        if not useful:
            return []
        chosen.append(min(useful, key=lambda pair: length(pair[0]) / len(pair[1])))
        left = [var for var in left if var not in chosen[-1][1]]
    whole = [[(each, about)] for each, about in gives if len(about) == len(t.conclusions)]
    return min([*whole, chosen], key=lambda some: sum(length(each) for each, _ in some))


def _sentence(t: Telling, argument: Argument, about: list[Var], subject: str) -> str:
    reason = argument.reason
    if subject and not reason.startswith(subject):
        reason = f"{subject}: {reason}" if reason else subject
    if t.impossible:
        return capital(f"{reason}. That is impossible.")
    shown = {var: t.conclusions[var] | (argument.shows or {}).get(var, 0) for var in about}
    return replace(t, inference=replace(t.inference, conclusions=shown)).so(reason if subject else f"also, {reason}")


def _plainly(t: Telling, constraint: Sum, subject: str) -> str:
    working = Working(t, constraint, {var: plainest(t, var) for var in constraint.vars})
    repeats = "cells that see each other differ" * any(t.sees(a, b) for a, b in combinations(constraint.vars, 2))
    equation = "" if working.equation() == subject else working.equation()
    reason = "; ".join(filter(None, [equation, working.facts(working.terms), repeats]))
    if t.impossible:
        return capital(f"{subject}: {reason}. No digits fit, which is impossible.")
    return capital(f"{subject}: {reason}. In every way to make the sum, {t.result()}.")
