"""Arguments from the totals and combinations that some of a sum's terms can make."""

from collections.abc import Iterator, Sequence

from explainer.model.bits import highest, mask_of, members
from explainer.model.constraints import Var
from explainer.model.phrases import combination, either, listed, spelled
from explainer.position.arguments.argument import FEW, Argument, joined, within
from explainer.position.subsets import digit_sets
from explainer.position.sums import totals
from explainer.position.working import Group, Working, added, number, numbers


def by_totals(w: Working, focus: Group, rest: Sequence[Group]) -> Iterator[Argument]:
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
        yield Argument("totals", joined(lead, *clauses), {group[0]: mask_of(wanted)} if wanted else None, effort)
        return
    every = [digits for digits in digit_sets([w.free[v] for v in group]) if sum(digits) in wanted]
    left = [digits for digits in digit_sets(w.of(group)) if sum(digits) in wanted]
    from_nothing = (
        len(wanted) > 2 and wanted[0] <= 2 and wanted[0] < len(group) and wanted[-1] - wanted[0] < len(wanted)
    )
    making = f"at most {wanted[-1]}" if from_nothing else numbers(wanted)
    start = f"{'' if lead else w.lead()}{w.cells(group)}{w.apart(group)} {'must ' * w.t.impossible}make {making}"
    start, facts = joined(lead, *clauses, start), w.facts(group)

    def offer(reason: str, sets: list[tuple[int, ...]], placing: bool) -> Iterator[Argument]:
        digits = mask_of(digit for each in sets for digit in each)
        yield Argument("combinations", reason, dict.fromkeys(group, digits) if sets else None, effort - 2)
        if placing and sets:
            yield Argument("combinations", reason, within(group, w.of(group), wanted), effort + 2 * len(sets))

    if not wanted:
        return
    if not every:
        yield from offer(f"{start}, but no {spelled(len(group))} different digits do", every, False)
    elif len(every) <= FEW:
        listing = f"{start} as {either(map(combination, every))}"
        yield from offer(listing, every, not facts)
        if facts and left != every:
            gone = "them" if not left and every[1:] else listed(combination(c) for c in every if c not in left)
            yield from offer(f"{listing}; {facts}, ruling out {gone}", left, True)
        elif facts:
            yield from offer(f"{listing}; {facts}", left, True)
    if facts and len(left) <= FEW and len(every) > 3:
        effort += 4
        ending = f"only {either(map(combination, left))}" if left else "no combination"
        yield from offer(f"{start}; {facts}, which allows {ending}", left, True)


def missed_totals(w: Working, var: Var, rest: Sequence[Group]) -> Iterator[Argument]:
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
        yield Argument("totals", joined(w.reminder(), w.facts(others), clause), {var: kept}, len(rest))
