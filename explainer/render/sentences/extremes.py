"""Words the least or the greatest that the terms of a sum can be, and what its two sides then come to."""

from collections.abc import Iterable, Sequence

from explainer.model.argument import Bound, Extreme
from explainer.model.bits import highest, lowest, mask_of, single, union
from explainer.model.constraints import Var
from explainer.model.law import Law
from explainer.model.phrases import capital, combination, framed, grouped, listed, spelled
from explainer.plan.sight import in_sight
from explainer.propagate.subsets import digit_sets
from explainer.render.sentences.citing import behind
from explainer.render.sentences.facts import joined
from explainer.render.sentences.names import FEW
from explainer.render.sentences.sums import (
    MOST_SHOWN,
    added,
    circle_of,
    in_a_line,
    is_led,
    left_over,
    oriented,
    terms_of,
    working,
)
from explainer.render.sentences.words import Words


def amount_of(group: Extreme, weight: int, least: bool) -> str:
    """`at least 1 + 2 + 4 = 7`"""
    values = group.values if least else group.values[::-1]
    text = " + ".join(map(str, values))
    if weight > 1 and values == (1,):
        return f"at {'least' if least else 'most'} {weight}"
    if weight > 1:
        text = f"{weight}×({text})" if values[1:] else f"{weight}×{text}"
    return f"at {'least' if least else 'most'} {text}" + f" = {weight * sum(values)}" * (weight > 1 or len(values) > 1)


def is_any_digit(w: Words, node: Bound, group: Extreme) -> bool:
    """Whether it only says that a cell is at least 1, or at most 9."""
    (cell, *more), weight = group.cells, terms_of(node.total)[group.cells[0]]
    end = w.board.digits[0 if node.low == (weight > 0) else -1]
    return not more and w.model.is_cell(cell) and 1 in (abs(weight), end) and group.values == (end,)


def why_bound(w: Words, node: Bound, cells: Sequence[Var]) -> str:
    """` (it sees a 9)` or ` (step 3)`: why cells that have the same extreme go no further."""
    if not all(map(w.model.is_cell, cells)) or not w.board.contents.one_digit:
        return w.since(cells)
    mask, least = w.mask(cells[0]), node.low == (terms_of(node.total)[cells[0]] > 0)
    beyond = w.board.anything & ((1 << lowest(mask)) - 1 if least else -2 << highest(mask))
    is_seen = 0 < beyond.bit_count() <= FEW and not any(beyond & in_sight(w.position, cell) for cell in cells)
    is_said = all(not w.memory.shown.get(cell, -1) & beyond for cell in cells)
    if is_seen and not is_said and not w.outside and not w.supposed and len(node.groups) <= FEW:
        behind(w, cells, {})
        return f" ({'they see' if cells[1:] else 'it sees'} {w.some(beyond)})"
    return w.since(cells, facts=dict.fromkeys(cells, ~beyond))


def _no_repeat(w: Words, node: Bound, group: Extreme) -> str:
    """`they cannot repeat the 4`, where a group's extreme rests on the digit that is being tried."""
    end = min if node.low == (terms_of(node.total)[group.cells[0]] > 0) else max
    for tried, mask in w.supposed.items():
        seen = [cell for cell in group.cells if w.sees(tried, cell) and w.mask(cell) & mask]
        if seen and single(mask) and tried not in group.cells:
            if sum(end(digit_sets([w.mask(cell) for cell in group.cells]), key=sum, default=())) != sum(group.values):
                who = w.cells(seen) if len(seen) < len(group.cells) else "they" if seen[1:] else "it"
                return f"{who} cannot repeat the {w.values(tried, mask)}"
    return ""


def is_a_side(w: Words, node: Bound, group: Extreme) -> bool:
    """Whether the group is all of one side of the equation, and is best named as that."""
    terms, cells = terms_of(node.total), group.cells
    others = [cell for each in node.groups if each != group for cell in each.cells]
    is_alone = all(terms.get(cell, 0) * terms[cells[0]] <= 0 for cell in (*others, *w.supposed))
    if is_led(w, node.total):
        return is_alone and bool(cells[1:])
    is_named = node.total.source.law.sides != Law.sides
    return bool(others and cells[2:]) and is_alone and is_named and not is_one_name(w, cells)


def own_house(w: Words, node: Bound, group: Extreme) -> str:
    """A house that has the group and no other term, where that is the shortest way to name it."""
    cells, terms = set(group.cells), set(node.total.vars)
    fewest = 3 - is_led(w, node.total) if node.total.source.name else MOST_SHOWN
    if cells == terms or len(cells) < fewest or is_one_name(w, group.cells):
        return ""
    return next((house.name for house in w.board.houses if terms.intersection(house.cells) == cells), "")


def _in_sight(w: Words, node: Bound, group: Extreme) -> str:
    """The group, with what keeps its cells apart."""
    is_due = needs_sight(w, node, group.cells) and not own_house(w, node, group)
    return subject(w, node, group) + w.housed(group.cells) * is_due


def subject(w: Words, node: Bound, group: Extreme) -> str:
    if house := own_house(w, node, group):
        return f"the {spelled(len(group.cells))} cells in {house}"
    if not is_a_side(w, node, group):
        return w.cells(group.cells)
    terms, cells = terms_of(node.total), group.cells
    is_all = sum(weight * terms[cells[0]] > 0 for weight in terms.values()) == len(cells)
    side = f" on {node.total.source.law.sides[terms[cells[0]] < 0]}" * (not is_led(w, node.total))
    return f"the {spelled(len(cells))} {'open ' * (not is_all)}cells{side}"


def needs_sight(w: Words, node: Bound, cells: Sequence[Var]) -> bool:
    """Whether it takes words to say that they differ: not their names, their clue nor the sum's own houses do."""
    own = (each for each in w.position.view.apart if each.source.name == node.total.source.name)
    is_own = (
        any(set(cells) <= set(each.vars) for each in own) or ("house", w.shared(cells), node.total) in w.memory.remarks
    )
    is_unnamed = is_led(w, node.total) and len(node.total.vars) - (circle_of(node.total) is not None) == len(cells)
    return (is_unnamed or not in_a_line(w, cells)) and not is_own and all(map(w.model.is_cell, cells))


def _is_exact(w: Words, group: Extreme) -> bool:
    """Whether the premises leave its cells just one combination."""
    return bool(group.cells[1:]) and union(map(w.mask, group.cells)) == mask_of(group.values)


def _is_free(w: Words, node: Bound, group: Extreme) -> bool:
    """Whether different digits make that much whatever their candidates, which then bear only on a cell's limit."""
    ends = w.board.digits[:: 1 if node.low == (terms_of(node.total)[group.cells[0]] > 0) else -1]
    is_plain = w.board.contents.one_digit and all(map(w.model.is_cell, group.cells))
    return is_plain and bool(group.cells[1:]) and list(group.values) == sorted(ends[: len(group.cells)])


def of_the_groups(w: Words, node: Bound) -> str:
    """The facts that `extremes` has left for the limits."""
    return w.but(they=()).facts([cell for group in node.groups if _is_free(w, node, group) for cell in group.cells])


def candidates(w: Words, node: Bound, group: Extreme, end: Sequence[int], bracketed: bool, named: bool = True) -> str:
    """The facts about a group, without the digits that lie beyond those at its `end`."""
    is_least, cells = node.low == (terms_of(node.total)[group.cells[0]] > 0), group.cells
    beyond = -2 << max(end) if is_least else (1 << min(end)) - 1
    needed = {v: mask | beyond & w.board.anything for v in cells if w.is_denial(v, mask := w.premises.get(v, -1))}
    needed = needed if all(map(w.model.is_cell, cells)) and w.board.contents.one_digit else {}
    return w.but(they=cells * named, premises=w.premises | needed).facts(cells, bracketed)


def extremes(w: Words, node: Bound, groups: Iterable[Extreme], heading: str = "") -> str:
    """What each group makes at its extreme, with the facts behind that. Groups that make the same share a clause.

    With a `heading`, several clauses are set out under it as a list.
    """
    terms, clauses = terms_of(node.total), list[str]()
    sets: dict[str, list[str]] = {}
    housed: dict[tuple[int, str], list[str]] = {}
    lone: dict[str, list[Var]] = {}
    for group in groups:
        weight, cells = terms[group.cells[0]], group.cells
        if _is_exact(w, group) and abs(weight) == 1 and w.board.contents.one_digit:
            made = f"{combination(group.values)}{w.since(cells)}, making {sum(group.values)}"
            clauses.append(f"{_in_sight(w, node, group)} are {made}")
            w.stated.update(cells)
            continue
        is_free = _is_free(w, node, group)
        facts = candidates(w, node, group, group.values, True) if cells[1:] and not is_free else ""
        reasons = [facts, _no_repeat(w, node, group)]
        amount = amount_of(group, abs(weight), node.low == (weight > 0))
        if cells[1:] and abs(weight) == 1 and w.supposed:
            if not w.memory.is_new((node.total, cells, group.values)):  # an earlier case has worked it out
                amount = amount_of(Extreme(cells, (sum(group.values),)), 1, node.low == (weight > 0))
        amount += framed(" (as ", ", and ".join(filter(None, reasons)), ")")
        if cells[1:]:
            counted = {1: "", 2: ", counted twice,"}.get(abs(weight), f", counted {abs(weight)} times,")
            if set(cells) == set(w.they) and not counted and not node.groups[1:]:
                clauses.append(f"{f'they {w.share(cells)}, so ' * needs_sight(w, node, cells)}they make {amount}")
            elif is_one_name(w, cells) and not counted and not is_a_side(w, node, group):
                sets.setdefault(amount, []).append(w.cells(cells))
            elif not counted and (house := own_house(w, node, group)):
                housed.setdefault((len(cells), amount), []).append(house)
            else:
                clauses.append(f"{_in_sight(w, node, group)}{counted} make {amount}")
        elif abs(weight) > 1:
            clauses.append(f"{added(w, {cells[0]: weight})} is {amount}")
        else:
            lone.setdefault(amount, []).append(cells[0])
        w.stated.update(cells * (not is_free))
    clauses[:0] = [f"{listed(names)} {'each ' * bool(names[1:])}make {amount}" for amount, names in sets.items()]
    clauses[:0] = [
        f"the {spelled(count)} cells in {'each of ' * bool(houses[1:])}{listed(houses)} make {amount}"
        for (count, amount), houses in housed.items()
    ]
    circle, whole = [circle_of(node.total)] * is_led(w, node.total), node.total.source.law.sides[1]
    ends = {f"at most {w.board.digits[0]}": w.board.digits[0], f"at least {w.board.digits[-1]}": w.board.digits[-1]}
    for amount, some in lone.items():
        claim = ends.get(amount, amount) if all(map(w.model.is_cell, some)) else amount
        who = whole if some == circle else w.cells(some)
        clauses.append(f"{who} {'are each' if some[1:] else 'is'} {claim}{why_bound(w, node, some)}")
    if len(clauses) == len(lone):
        return joined(clauses)
    if clauses[2:] and heading and w.is_true and not w.having and node.spare >= 0 and (w.premises or clauses[3:]):
        return heading + ".".join(f"\n- {capital(clause)}" for clause in clauses)
    return ", and ".join(clauses) if len(clauses) < 3 else f"{'; '.join(clauses[:-1])}; and {clauses[-1]}"


def stop(text: str) -> str:
    """The text with its full stop, and then a space; or a new line, after a list."""
    return text + (".\n" if text.rpartition("\n")[2].startswith("- ") else ". ")


def side_by_side(w: Words, node: Bound) -> str:
    """`…, so the left side is at most 61. …, so the right side is at least 60`; nothing for a short equation."""
    terms, cells = terms_of(node.total), [cell for group in node.groups for cell in group.cells]
    if len({terms[cell] > 0 for cell in cells}) < 2 or w.supposed:
        return ""
    if not sum(left_over(w, node.total, cells)) and not node.groups[2:]:
        return ""
    left, right = one_side(w, node, 1), one_side(w, node, -1)
    return left + (".\n" if "\n" in left + right else ". ") + capital(right)


def one_side(w: Words, node: Bound, sign: int) -> str:
    """The extremes of the terms with this sign, and what their side then comes to."""
    terms, name = terms_of(node.total), node.total.source.law.sides[sign < 0]
    groups = [group for group in node.groups if terms[group.cells[0]] * sign > 0]
    end = sum(left_over(w, node.total, [cell for group in node.groups for cell in group.cells]))
    amounts = [*(abs(terms[group.cells[0]]) * sum(group.values) for group in groups), max(0, -sign * end)]
    end_word, verb = ("least", "must make") if node.low == (sign > 0) else ("most", "can make")
    made = f"{name} {'is' if name in Law.sides else verb} at {end_word} {working(amounts)}"
    if not groups[1:] and not amounts[-1]:
        return extremes(w, node, groups)
    if not groups[1:] and is_any_digit(w, node, groups[0]):
        return made
    text = extremes(w, node, groups, f"on {name}:")
    return f"{stop(text)}So {made}" if groups[2:] else f"{text}, so {made}"


def is_one_name(w: Words, cells: Sequence[Var]) -> bool:
    return len(grouped(map(w.name, cells))) == 1


def against(w: Words, node: Bound) -> str:
    """`that makes 6 + 6 + 3 = 15`, or what each side comes to; nothing if that is plain already."""
    terms, cells = terms_of(node.total), [cell for group in node.groups for cell in group.cells]
    sign = oriented(node.total, cells)
    amounts = [sign * terms[cell] * value for g in node.groups for cell, value in [(g.cells[0], sum(g.values))]]
    end, words = sign * sum(left_over(w, node.total, cells)), ("least", "most")[:: 1 if node.low == (sign > 0) else -1]
    if min(amounts) >= 0:
        return f"that makes {f'at {words[0]} ' * bool(node.spare)}{working(amounts)}" if amounts[1:] else ""
    tried = [sign * terms[var] * lowest(w.mask(var)) for var in w.supposed if var in terms and var not in cells]
    amounts, end = amounts + tried, end + sum(tried)  # the equation was given before they were supposed
    sides = [sum(abs(n) for n in (*amounts, -end) if n * side > 0) for side in (1, -1)]
    plain = len(amounts) == 2 and not end
    left, right = named if (named := node.total.source.law.sides) != Law.sides else (named[0], "the right")
    return "" if plain else f"that makes {left} at {words[0]} {sides[0]} and {right} at {words[1]} {sides[1]}"


def shortfall(w: Words, node: Bound) -> str:
    """Why a sum cannot be made, in one clause."""
    if text := side_by_side(w, node):
        return text
    cells, made = [cell for group in node.groups for cell in group.cells], against(w, node)
    if not made and len(node.groups) == 1:
        numbers = [oriented(node.total, cells) * number for number in left_over(w, node.total, cells)]
        need = working(numbers if w.supposed else [sum(numbers)])  # without a case, its equation has shown that
        return f"{extremes(w, node, node.groups)}, not {need}"
    if not made and len(node.groups) == 2:
        return ", while ".join(extremes(w, node, [group]) for group in node.groups)
    one_sided = len({terms_of(node.total)[cell] > 0 for cell in cells}) == 1
    need = f", not {oriented(node.total, cells) * sum(left_over(w, node.total, cells))}" * one_sided
    return extremes(w, node, node.groups) + framed(". ", capital(made), need)


def to_spare(w: Words, node: Bound) -> str:
    made = against(w, node)
    left = f"leaves only {node.spare} to spare" if node.spare else "only just fits"
    return f"{capital(made)}, which {left}" if made else f"That {left}"
