"""Says why a sum allows what it does, by the shortest arguments that really give the conclusions."""

import re
from dataclasses import replace
from itertools import combinations

from explainer.model.bits import single
from explainer.model.constraints import Facts, Sum, Var
from explainer.model.model import Model
from explainer.model.phrases import capital
from explainer.model.telling import Said, Say, Telling
from explainer.position.arguments import Argument, arguments
from explainer.position.working import Working, plainest, relation

TITLES = {
    "last": "last cell",
    "pair": "last two cells",
    "bounds": "bounds",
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


def explain_sum(t: Telling, constraint: Sum, subject: str, familiar: bool = False) -> tuple[str, str]:
    """The kind of argument (a key of TITLES) and its sentences.

    `subject` names the sum, or writes it out. With `familiar`, its name is enough to tell the reader what adds to what.
    """
    familiar = familiar or written(t.model, constraint) in subject
    chosen = _choose(t, _arguments(t, constraint, familiar))
    left = {v: mask for v, mask in t.conclusions.items() if not any(v in about for _, about in chosen)}
    sentences = [_sentence(t, each, about, "" if i else subject) for i, (each, about) in enumerate(chosen)]
    if chosen and left:
        sentences.append(_plainly(_concluding(t, left), constraint, "", familiar))
    text, plain = " ".join(sentences), _plainly(t, constraint, subject, familiar)
    if not chosen or len(text.split()) > max(_MOST_WORDS, len(plain.split())) and len(sentences) > 1:
        return "candidates", plain
    return "candidates" if left else chosen[0][0].kind, text


def sum_say(noun: str, subject: str, idea: str = "") -> Say:
    """For a clue that is one Sum. Its techniques are named as in `Cage combinations`."""

    def say(t: Telling) -> Said:
        constraint = next(c for c in t.inference.cites if isinstance(c, Sum))
        kind, text = explain_sum(t, constraint, subject, familiar=True)
        if noun == "Cage" and f" {constraint.low} " in subject:
            text = re.sub(rf": its \w+ cells make {constraint.low} as ", " is ", text, count=1)
        return Said(f"{noun} {TITLES[kind]}", text.replace(f"the sum of {subject}", "its sum"), idea)

    return say


def _arguments(t: Telling, constraint: Sum, familiar: bool) -> list[Argument]:
    stated = {var: plainest(t, var) for var in constraint.vars}
    known = {var: t.known[var] for var in constraint.vars}
    found = []
    for masks, extra in ((stated, 0), (known, _UNCITED)):
        for clear in (False, True):
            working = Working(t, constraint, masks, familiar, clear)
            if all(working.masks.values()) and (working.used or not clear):
                found += [each._replace(effort=each.effort + extra) for each in arguments(working)]
    return found


def _choose(t: Telling, found: list[Argument]) -> list[tuple[Argument, list[Var]]]:
    """Arguments that between them give all the conclusions that any can, each with those that it gives."""

    def length(argument: Argument) -> int:
        return len(argument.reason.split()) + argument.effort + 4

    if t.impossible:
        return [(each, []) for each in sorted((each for each in found if each.shows is None), key=length)[:1]]
    gives = [
        (each, [v for v, mask in t.conclusions.items() if v in each.shows and not each.shows[v] & t.known[v] & ~mask])
        for each in found
        if each.shows
    ]
    chosen: list[tuple[Argument, list[Var]]] = []
    left = list(t.conclusions)
    while left:
        useful = [(each, [v for v in about if v in left]) for each, about in gives if set(about) & set(left)]
        if not useful:
            return chosen
        chosen.append(min(useful, key=lambda pair: length(pair[0]) / len(pair[1])))
        left = [var for var in left if var not in chosen[-1][1]]
    whole = [[(each, about)] for each, about in gives if len(about) == len(t.conclusions)]
    return min(
        [*whole, chosen],
        key=lambda some: sum(length(each) + len(_shown(t, each, about).result().split()) for each, about in some),
    )


def _sentence(t: Telling, argument: Argument, about: list[Var], subject: str) -> str:
    reason = argument.reason
    if subject and not reason.startswith(subject):
        reason = f"{subject}: {reason}" if reason else subject
    reason = re.sub(r"= (\d+): its \w+ cells( in \w+ \d)? make \1 as ", r"= \1, which\2 is ", reason, count=1)
    if t.impossible:
        plain = re.search(r"too (much|little)$|no digits fit$|digits do$|no combination$", reason)
        return capital(f"{reason}." if plain else f"{reason}. That is impossible.")
    return _shown(t, argument, about).so(reason if subject else f"also, {reason}")


def _concluding(t: Telling, conclusions: Facts) -> Telling:
    return replace(t, inference=replace(t.inference, conclusions=conclusions))


def _shown(t: Telling, argument: Argument, about: list[Var]) -> Telling:
    """The conclusions as far as the argument itself shows them."""
    shows = argument.shows or {}
    return _concluding(t, {v: shows[v] | (t.after(v) if single(t.after(v)) else t.conclusions[v]) for v in about})


def _plainly(t: Telling, constraint: Sum, subject: str, familiar: bool) -> str:
    working = Working(t, constraint, {var: plainest(t, var) for var in constraint.vars}, familiar)
    repeats = " with no repeat in cells that see each other" * any(
        t.sees(a, b) for a, b in combinations(constraint.vars, 2)
    )
    reminder = working.reminder()
    given = "; ".join(
        filter(None, [reminder if subject and reminder not in subject else "", working.facts(working.terms)])
    )
    start = ": ".join(filter(None, [subject, given]))
    ending = (
        f"no digits make the sum{repeats}" if t.impossible else f"in every way to make the sum{repeats}, {t.result()}"
    )
    return capital(f"{start}{'; ' if given else ': '}{ending}." if start else f"{ending}.")
