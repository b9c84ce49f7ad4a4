"""Arguments from the least and the most that a sum's terms can make."""

from collections.abc import Iterator, Sequence

from explainer.model.bits import highest, lowest, mask_of, members
from explainer.model.constraints import Var
from explainer.model.phrases import spelled
from explainer.position.arguments.argument import Argument, joined, within
from explainer.position.subsets import digit_sets
from explainer.position.sums import totals
from explainer.position.working import Group, Working, added, number


def _extreme(w: Working, group: Sequence[Var], least: bool) -> tuple[int, ...]:
    """The digits with which a group makes its least total, or its greatest."""
    if len(group) == 1:
        return ((lowest if least else highest)(w.masks[group[0]]),)
    digits = (min if least else max)(digit_sets(w.of(group)), key=sum)
    return digits if least else digits[::-1]


def _extremes(w: Working, groups: Sequence[Group], sign: int) -> tuple[str, list[tuple[int, int]]]:
    """How little `sign` times these terms can make: in words, and as each group's weight and total."""
    amounts = []
    alike: dict[tuple[str, tuple[int, ...]], list[list[Var]]] = {}
    for weight, group in groups:
        digits = _extreme(w, group, weight * sign > 0)
        amounts.append((weight, sum(digits)))
        alike.setdefault(("at least" if weight * sign > 0 else "at most", digits), []).append(group)
    clauses = []
    for (word, digits), some in sorted(alike.items(), key=lambda item: len(item[0][1]) == 1):
        if len(digits) == 1:
            clauses.append(f"{w.t.cells(g[0] for g in some)} {'are each' if some[1:] else 'is'} {word} {digits[0]}")
        else:
            who = ", and ".join(w.cells(group) + w.apart(group) for group in some)
            working = f"{' + '.join(map(str, digits))} = {sum(digits)}"
            clauses.append(f"{who}{', each' * (len(some) > 1)} make {word} {working}")
    told = w.facts(v for weight, group in groups if group[1:] for v in _binding(w, group, weight * sign > 0))
    return joined(told, *clauses), amounts


def _binding(w: Working, group: Sequence[Var], least: bool) -> list[Var]:
    """The cells whose candidates a group's least or greatest total depends on."""
    masks, pick = {var: w.masks[var] for var in group}, min if least else max
    total = pick(totals(w.of(group)))
    for var in group:
        wider = masks | {var: w.free[var]}
        if pick(totals(list(wider.values()))) == total:
            masks = wider
    return [var for var in group if masks[var] != w.free[var]]


def by_bounds(w: Working, sign: int) -> Iterator[Argument]:
    """The other terms make at least so much, which caps the one in question; or all together leave little to spare."""
    end = w.high if sign > 0 else w.low
    if end is None or len(w.terms) == 2 and w.familiar or not all(totals(w.of(group)) for _, group in w.groups):
        return
    largest = max(w.groups, key=lambda group: (len(group[1]), group[0] > 0))[0]
    kind, lead = "least" if largest * sign > 0 else "greatest", w.reminder()
    if set(w.terms.values()) == {1} and w.settled and w.exact and len(w.terms) > 2:
        lead = f"{w.lead()}{end} is left"
    for var in w.t.conclusions:
        rest, weight = w.without(var), w.terms[var]
        if not all(totals(w.of(group)) for _, group in rest):
            continue
        words, amounts = _extremes(w, rest, sign)
        room = end - sum(k * n for k, n in amounts)
        kept = mask_of(v for v in members(w.t.model.variables[var].domain) if sign * weight * v <= sign * room)
        turn = 1 if weight > 0 else -1
        steps = [(1 if turn * end > 0 else -1, abs(end))] * (end != 0) + [(-turn * k, n) for k, n in amounts]
        working = f"{added(steps)} = {number(turn * room)}" if len(steps) > 1 else ""
        if abs(weight) > 1:
            working = f"{abs(weight)}×{w.t.name(var)} {'≤' if sign * weight > 0 else '≥'} {working or added(steps)}"
        yield Argument(kind, joined(lead, words, working), {var: kept})
        if len(w.groups) == 1 and weight == 1 and len(w.terms) > 2 and len(set(w.masks.values())) == 1:
            digits = _extreme(w, rest[0][1], sign > 0)
            word = f"{'at least' if sign > 0 else 'at most'} {' + '.join(map(str, digits))} = {sum(digits)}"
            each = f"any {spelled(len(digits))} of {w.cells(list(w.terms))}{w.apart(list(w.terms))} make {word}"
            yield Argument(kind, joined(lead, w.facts(w.terms), each), dict.fromkeys(w.terms, kept))
    words, amounts = _extremes(w, w.groups, sign)
    spare = sign * (end - sum(k * n for k, n in amounts))
    if spare < 0:
        yield Argument(kind, joined(lead, f"{words}: {-spare} too {'much' if largest * sign > 0 else 'little'}"), None)
        return
    shows = {}
    for (weight, group), (_, amount) in zip(w.groups, amounts):
        if len(group) == 1:
            values = members(w.t.model.variables[group[0]].domain)
            shows[group[0]] = mask_of(v for v in values if 0 <= sign * weight * (v - amount) <= spare)
        else:
            binding = _binding(w, group, weight * sign > 0)
            masks = [w.masks[var] if var in binding else w.free[var] for var in group]
            near = [n for n in totals(masks) if abs(weight * (n - amount)) <= spare]
            for var, mask in within(group, masks, near).items():
                shows[var] = mask if spare < 2 else (2 << highest(mask)) - (1 << lowest(mask))
    reason = joined(lead, f"{words}, leaving {spare or 'nothing'} to spare")
    yield Argument(kind, reason, shows, 3 + min(spare, 5))
