"""The arguments that a solver makes about a sum. Each works out for itself just what its words show."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from explainer.model.bits import highest, lowest, mask_of, members, union
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import combination, either, listed, spelled
from explainer.position.subsets import TOTALS, digit_sets, stages, survivors
from explainer.position.sums import totals
from explainer.position.working import Group, Working, added, number, numbers, relation

_FEW = 6  # combinations or fillings that a sentence may list
_MOST_TRIES = 3_000


class Argument(NamedTuple):
    kind: str
    reason: str
    shows: Facts | None  # None for a contradiction
    effort: int = 0  # what it leaves the reader to work out, counted in words


def arguments(w: Working) -> Iterator[Argument]:
    if len(w.terms) < 2:
        yield _last(w)
        return
    yield from _pair(w)
    yield from _triple(w)
    for sign in (1, -1):
        yield from _bounds(w, sign)
    yield from _parity(w)
    for group in w.groups if len(w.groups) <= 4 else ():
        yield from _totals(w, group, [other for other in w.groups if other is not group])
    for var in w.t.conclusions if len(w.terms) > 2 else ():
        if len(rest := w.without(var)) <= 3:
            yield from _totals(w, (w.terms[var], [var]), rest)
        yield from _missed(w, var, rest)
    yield from _fillings(w)


def _joined(*clauses: str) -> str:
    return "; ".join(filter(None, clauses))


def _last(w: Working) -> Argument:
    """One term is left, or none, so a subtraction gives it."""
    t = w.t
    stated = w.claims({var: 1 << value for var, value in w.settled.items() if not t.model.is_cell(var)})
    if not w.terms:
        values = [(w.weights[var], value) for var, value in w.settled.items()]
        left, right = [(k, v) for k, v in values if k > 0], [(-k, v) for k, v in values if k < 0]
        end = (w.sum.low if w.low is not None and w.low > 0 else w.sum.high) or 0
        right += [(1 if end > 0 else -1, abs(end))] if end else []
        relation = "equal" if w.exact else "be at least" if w.low is not None and w.low > 0 else "be at most"
        reason = _joined(stated, f"{added(left)} would have to {relation} {added(right)}")
        return Argument("last", reason, {} if w.allows(0) else None)
    ((var, weight),) = w.terms.items()
    left_over = mask_of(v for v in members(t.model.variables[var].domain) if w.allows(weight * v))
    reason = w.equation()
    if w.exact and w.settled:
        sign = 1 if weight > 0 else -1
        steps = w.taken_off(sign)
        result = number(sign * (w.low or 0))
        if abs(weight) > 1 or t.impossible:
            reason = f"{added([(abs(weight), t.name(var))])} = {added(steps)}" + f" = {result}" * (len(steps) > 1)
        elif len(steps) == 1 or not w.sum.low and all(k > 0 for k, _ in steps):
            reason = f"{added((-sign * w.weights[v], t.name(v)) for v in w.settled)} = {added(steps)}"
        else:
            reason = f"{added(steps)} = {result}"
        reason = _joined(stated, reason)
    if t.impossible and left_over:
        return Argument("last", f"{reason}, but {w.facts([var])}", {} if left_over & w.masks[var] else None)
    return Argument("last", reason, {var: left_over} if left_over else None)


def _pair(w: Working) -> Iterator[Argument]:
    """Two terms are left, so each one's candidates give the other's."""
    if len(w.terms) != 2:
        return
    (a, p), (b, q) = w.terms.items()
    for differ in (False, True) if w.t.sees(a, b) else (False,):
        for told in ((), (a,), (b,), (a, b)):
            xs, ys = (members(w.masks[v] if v in told else w.free[v]) for v in (a, b))
            ways = [(x, y) for x in xs for y in ys if w.allows(p * x + q * y) and not (differ and x == y)]
            clauses = [
                w.equation() + (", all different" if w.used else " with different digits") * differ,
                w.facts(told),
            ]
            shows = {a: mask_of(x for x, _ in ways), b: mask_of(y for _, y in ways)}
            reason = ", and ".join(filter(None, clauses))
            yield Argument("pair", reason, shows if ways else None, 0 if abs(p) == abs(q) else 6)


def _triple(w: Working) -> Iterator[Argument]:
    """Three plain terms, as on a short arrow: the ends of two give the ends of the third."""
    if len(w.terms) != 3 or any(abs(weight) != 1 for weight in w.terms.values()):
        return
    shows = {}
    for var, weight in w.terms.items():
        spans = [sorted((k * lowest(w.masks[v]), k * highest(w.masks[v]))) for v, k in w.terms.items() if v != var]
        others = range(sum(span[0] for span in spans), sum(span[1] for span in spans) + 1)
        shows[var] = mask_of(v for v in members(w.masks[var]) if any(w.allows(weight * v + n) for n in others))
    reason = ", and ".join(filter(None, [w.equation(), w.facts(w.terms)]))
    yield Argument("bounds", reason, shows if all(shows.values()) else None, 1)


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
    return _joined(told, *clauses), amounts


def _binding(w: Working, group: Sequence[Var], least: bool) -> list[Var]:
    """The cells whose candidates a group's least or greatest total depends on."""
    masks, pick = {var: w.masks[var] for var in group}, min if least else max
    total = pick(totals(w.of(group)))
    for var in group:
        wider = masks | {var: w.free[var]}
        if pick(totals(list(wider.values()))) == total:
            masks = wider
    return [var for var in group if masks[var] != w.free[var]]


def _bounds(w: Working, sign: int) -> Iterator[Argument]:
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
        yield Argument(kind, _joined(lead, words, working), {var: kept})
        if len(w.groups) == 1 and weight == 1 and len(w.terms) > 2 and len(set(w.masks.values())) == 1:
            digits = _extreme(w, rest[0][1], sign > 0)
            word = f"{'at least' if sign > 0 else 'at most'} {' + '.join(map(str, digits))} = {sum(digits)}"
            each = f"any {spelled(len(digits))} of {w.cells(list(w.terms))}{w.apart(list(w.terms))} make {word}"
            yield Argument(kind, _joined(lead, w.facts(w.terms), each), dict.fromkeys(w.terms, kept))
    words, amounts = _extremes(w, w.groups, sign)
    spare = sign * (end - sum(k * n for k, n in amounts))
    if spare < 0:
        yield Argument(kind, _joined(lead, f"{words}: {-spare} too {'much' if largest * sign > 0 else 'little'}"), None)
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
            for var, mask in _within(group, masks, near).items():
                shows[var] = mask if spare < 2 else (2 << highest(mask)) - (1 << lowest(mask))
    reason = _joined(lead, f"{words}, leaving {spare or 'nothing'} to spare")
    yield Argument(kind, reason, shows, 3 + min(spare, 5))


def _within(group: Sequence[Var], masks: list[int], allowed: Sequence[int]) -> Facts:
    wanted = union(TOTALS[len(group)].get(total, 0) for total in allowed)
    return dict(zip(group, survivors(masks, stages(masks), wanted)))


def _parity(w: Working) -> Iterator[Argument]:
    """All the terms but one are known to be odd or even, which settles the last."""
    kinds = {v: {weight * d % 2 for d in members(w.masks[v])} for v, weight in w.terms.items()}
    targets: list[Var | None] = [*w.t.conclusions]
    for var in targets or [None] if w.exact else ():
        others = [v for v in w.terms if v != var]
        if any(len(kinds[v]) != 1 for v in others) or var is not None and w.terms[var] % 2 == 0:
            continue
        rest = ((w.low or 0) + sum(min(kinds[v]) for v in others)) % 2
        sorts = [[v for v in others if w.terms[v] % 2 and kinds[v] == {k}] for k in (0, 1)]
        told = [f"{w.t.cells(vs)} {'are' if vs[1:] else 'is'} {word}" for vs, word in zip(sorts, ("even", "odd")) if vs]
        reason = ", and ".join(filter(None, [w.equation(), listed(told)]))
        if var is not None:
            yield Argument("parity", reason, {var: mask_of(v for v in members(w.free[var]) if v % 2 == rest)}, -1)
        elif rest:
            yield Argument("parity", f"{reason}: an odd number would equal an even one", None)


def _totals(w: Working, focus: Group, rest: Sequence[Group]) -> Iterator[Argument]:
    """What the other terms can make leaves a group few totals, and so few combinations."""
    weight, group = focus
    clauses, effort = [w.facts(v for _, other in rest for v in other)], 5 * max(0, len(rest) - 1)
    options = [list(totals(w.of(other))) for _, other in rest]
    possible = totals([w.free[var] for var in group])

    def leaves(options: list[list[int]]) -> list[int]:
        made = {0}
        for (k, _), own in zip(rest, options):
            made = {before + k * n for before in made for n in own}
        reach = range(len(group) * w.t.model.variables[group[0]].domain.bit_length())
        return [n for n in reach if any(w.allows(weight * n + other) for other in made)]

    wanted = leaves(options)
    for index, (_, other) in enumerate(rest):
        if other[1:]:
            own, amount = options[index], f"can make {numbers(options[index]) or 'no total'}"
            ends = [("least", own[0], range(own[0], 100)), ("most", own[-1], range(own[-1] + 1))] if own[3:] else []
            for word, end, wider in ends:
                trial = [*options[:index], list(wider), *options[index + 1 :]]
                if {*leaves(trial)} & {*possible} == {*wanted} & {*possible}:
                    amount, options = f"make at {word} {end}", trial
                    break
            clauses.append(f"{w.cells(other)}{w.apart(other)} {amount}")
            effort += 3 + len(other)
    wanted = leaves(options)
    lead = w.reminder() if rest or weight != 1 or not w.familiar else ""
    if len(group) == 1 and len(w.terms) == 3 and not (len(rest) == 1 and w.weights[group[0]] < 0):
        lead = w.equation()
    if not lead and rest and w.familiar and not w.sum.low:
        circles = [other[0] for k, other in rest if k < 0 and len(other) == 1 and not w.facts(other)]
        clauses += [f"{w.t.name(var)} is at most {highest(w.masks[var])}" for var in circles if weight > 0]
    if len(group) == 1:
        gaps = rest[1:] and any(n not in wanted for n in range(min(wanted, default=0), max(wanted, default=0)))
        effort += 15 * bool(gaps)
        yield Argument("totals", _joined(lead, *clauses), {group[0]: mask_of(wanted)} if wanted else None, effort)
        return
    every = [digits for digits in digit_sets([w.free[v] for v in group]) if sum(digits) in wanted]
    left = [digits for digits in digit_sets(w.of(group)) if sum(digits) in wanted]
    from_nothing = (
        len(wanted) > 2 and wanted[0] <= 2 and wanted[0] < len(group) and wanted[-1] - wanted[0] < len(wanted)
    )
    making = f"at most {wanted[-1]}" if from_nothing else numbers(wanted)
    start = f"{'' if lead else w.lead()}{w.cells(group)}{w.apart(group)} {'must ' * w.t.impossible}make {making}"
    start, facts = _joined(lead, *clauses, start), w.facts(group)

    def offer(reason: str, sets: list[tuple[int, ...]], placing: bool) -> Iterator[Argument]:
        digits = mask_of(digit for each in sets for digit in each)
        yield Argument("combinations", reason, dict.fromkeys(group, digits) if sets else None, effort - 2)
        if placing and sets:
            yield Argument("combinations", reason, _within(group, w.of(group), wanted), effort + 2 * len(sets))

    if not wanted:
        return
    if not every:
        yield from offer(f"{start}, but no {spelled(len(group))} different digits do", every, False)
    elif len(every) <= _FEW:
        listing = f"{start} as {either(map(combination, every))}"
        yield from offer(listing, every, not facts)
        if facts and left != every:
            gone = "them" if not left and every[1:] else listed(combination(c) for c in every if c not in left)
            yield from offer(f"{listing}; {facts}, ruling out {gone}", left, True)
        elif facts:
            yield from offer(f"{listing}; {facts}", left, True)
    if facts and len(left) <= _FEW and len(every) > 3:
        effort += 4
        ending = f"only {either(map(combination, left))}" if left else "no combination"
        yield from offer(f"{start}; {facts}, which allows {ending}", left, True)


def _missed(w: Working, var: Var, rest: Sequence[Group]) -> Iterator[Argument]:
    """A digit needs a total from the other terms that falls in a gap between those that they can make."""
    lost = members(w.t.known[var] & ~w.t.conclusions[var])
    if not w.exact or len(rest) < 2 or not 0 < len(lost) <= 3:
        return
    made = {0}
    for weight, group in rest:
        made = {before + weight * n for before in made for n in totals(w.of(group))}
    sign = 1 if sum(weight * len(group) for weight, group in rest) >= 0 else -1
    needs = [(w.low or 0) - w.terms[var] * digit for digit in lost]
    if not made or not made.isdisjoint(needs):
        return
    others = [v for v in w.terms if v != var]
    named = added((sign * w.terms[v], w.t.name(v)) for v in others) if len(others) <= 3 else "the rest"
    if len(others) > 3 and any(w.terms[v] < 0 for v in others):
        named, sign = "the other cells, left side less right,", 1
    apart = ", where cells that see each other differ," * any(group[1:] for _, group in rest)
    clause = (
        f"{either(lost)} in {w.t.name(var)} needs {named} to make {either(number(sign * n) for n in needs)}, "
        f"but{apart} that can only be {numbers(sign * n for n in made)}"
    )
    if len(numbers(made).split()) <= 12:
        kept = w.t.model.variables[var].domain & ~mask_of(lost)
        yield Argument("totals", _joined(w.reminder(), w.facts(others), clause), {var: kept}, len(rest))


def _fillings(w: Working) -> Iterator[Argument]:
    """So few ways are left that they can be listed."""
    order, tries = list(w.terms), 0
    spans = [sorted((k * lowest(w.masks[v]), k * highest(w.masks[v]))) for v, k in w.terms.items()]
    ways: list[tuple[tuple[int, ...], int]] = [((), 0)]
    for index, var in enumerate(order):
        least, most = (sum(span[end] for span in spans[index + 1 :]) for end in (0, 1))
        seen = [i for i in range(index) if w.t.sees(var, order[i])]
        ways = [
            ((*way, value), made)
            for way, before in ways
            for value in members(w.masks[var])
            if all(way[i] != value for i in seen)
            for made in [before + w.terms[var] * value]
            if (w.high is None or made + least <= w.high) and (w.low is None or made + most >= w.low)
        ]
        if (tries := tries + len(ways)) > _MOST_TRIES:
            return
    if len(ways) <= _FEW:
        repeats = "as cells that see each other differ, " * any(w.t.sees(a, b) for a, b in combinations(order, 2))
        shows = {var: mask_of(way[i] for way, _ in ways) for i, var in enumerate(order)}
        sums = [_filled_in(w, way) for way, _ in ways]
        lead = w.equation() or relation(w.t.model, w.terms, w.low, w.high)
        reason = _joined(lead, w.facts(order), repeats + (f"that is {either(sums)}" if ways else "no digits fit"))
        yield Argument("fillings", reason, shows if ways else None, 4 + len(order) + 2 * (len(ways) or _FEW))


def _filled_in(w: Working, way: Sequence[int]) -> str:
    """`1+2+5`, `3+4=7`: the terms in the order of the equation."""
    sides = [
        "+".join(f"{abs(k)}×{v}" if abs(k) > 1 else str(v) for k, v in zip(w.terms.values(), way) if k * sign > 0)
        for sign in (1, -1)
    ]
    if w.exact and w.low and all(sides):
        return f"{sides[0]}={sides[1]}{'+' if w.low > 0 else '−'}{abs(w.low)}"
    return ("=" if w.exact else " against ").join(filter(None, sides))
