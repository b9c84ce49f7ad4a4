"""Words the bounds of a sum: chooses the simplest form, and tells one that is met exactly."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from explainer.arguments.sums import seating
from explainer.model.argument import Bound, Extreme
from explainer.model.bits import lowest, mask_of, single
from explainer.model.constraints import Facts
from explainer.model.phrases import capital, combination, framed, listed
from explainer.render.sentences.extremes import (
    against,
    extremes,
    is_any_digit,
    is_one_name,
    own_house,
    shortfall,
    stop,
    subject,
    why_bound,
)
from explainer.render.sentences.facts import joined
from explainer.render.sentences.limits import any_but_one, by_the_others, by_the_tens, loosened, term_by_term
from explainer.render.sentences.sparing import TIGHT, all_extremes, spent, with_spare
from explainer.render.sentences.sums import (
    MOST_SHOWN,
    has_its_total,
    is_led,
    leading,
    left_over,
    stating,
    terms_of,
    working,
)
from explainer.render.sentences.words import Words, tell

_MANY_GROUPS = 4  # so many are not gone through a second time


def _tightened(w: Words, node: Bound) -> str:
    """A long sum's bound, from the last one that the guide gave and the few terms that have moved since."""
    earlier, step = w.memory.bounds.get((node.total, node.low), (None, 0))
    if not earlier or not w.is_true or w.having or not 0 <= node.spare < earlier.spare <= TIGHT:
        return ""
    terms, moved, amounts = terms_of(node.total), list[str](), list[int]()
    was, now = ({cell: set(group.cells) for group in each.groups for cell in group.cells} for each in (earlier, node))
    if any(not cells <= was.get(cell, set()) for cell, cells in now.items()):
        return ""
    changes = []
    for old in earlier.groups:
        groups = [group for group in node.groups if group.cells[0] in old.cells]
        placed = {cell: lowest(w.left(cell)) for cell in old.cells if cell not in now}
        made = sum(sum(group.values) for group in groups) + sum(placed.values())
        if made != sum(old.values):
            changes.append((groups, placed))
            amounts.append(abs(terms[old.cells[0]] * (made - sum(old.values))))
    if len(changes) > 2 or sum(amounts) != earlier.spare - node.spare:
        return ""
    for groups, placed in changes:
        moved += [f"{w.name(cell)} is {value}" for cell, value in placed.items()]
        moved += [extremes(w, node, groups)] if groups else []
    w.stated.update(terms)
    w.since(terms)
    w.again(None)
    used = f"which leaves only {node.spare}" if node.spare else "which uses that up"
    name = node.total.source.name or f"the sum from {w.clue(node.total)}"
    name = name if w.memory.results.get(node.total) != step else "the sum"
    ending = (
        spent(w, node, False) if node.spare else f". So everything else is at its limit: {_at_their_limits(w, node)}"
    )
    return f"{capital(w.when(step))}, {name} had {earlier.spare} to spare. Now {joined(moved)}, {used}{ending}."


@tell.register
def _bound(node: Bound, w: Words) -> str:
    text = _tightened(w, node) or _in_full(node, w)
    if w.is_true and not w.having and len(node.groups) >= _MANY_GROUPS:
        w.memory.bounds[node.total, node.low] = node, w.memory.step
    return text


def _in_full(node: Bound, w: Words) -> str:
    terms, cells = terms_of(node.total), [cell for group in node.groups for cell in group.cells]
    if node.spare > 0 and len(node.groups) == 1 and not w.having and (text := any_but_one(w, node)):
        return text
    cells = [var for var in terms if var in cells]
    if not w.premises and len(terms) == 3 and node.spare > 0 and not w.having and not w.ending:
        if sum(terms.values()) == 1 and not node.total.low and all(terms[cell] == 1 for cell in w.conclusions or ()):
            return f"{stating(w, node.total, cells)}So {w.result()}."
    sets = [group.cells for group in node.groups if group.cells[1:]]
    is_again = is_led(w, node.total)
    opening, lead = leading(w, node.total, cells, [*w.premises, *(w.conclusions or ()), *chain(*sets)])
    if lead and _runs_on(w, node) and not is_again:
        opening, lead = f"Take {w.clue(node.total)}. ", ""
    if sets and not node.groups[1:] and not is_led(w, node.total):
        w = w.but(they=sets[0])  # they are one side of the equation that has just been given
    if node.spare < 0:
        is_two_sided = len({terms[cell] > 0 for cell in cells}) > 1 and bool(node.groups[2:] or against(w, node))
        return f"{opening}But {lead}{w.having}{shortfall(w, node)}{'. The two cannot match' * is_two_sided}."
    return opening + capital(lead + _narrowing(w, node))


def _runs_on(w: Words, node: Bound) -> bool:
    """Whether the cell in a cage's name might be the next word too."""
    first = min(node.total.vars)
    is_named = w.clue(node.total) == node.total.source.name and has_its_total(node.total)
    return is_named and first in w.premises and node.spare >= 0


def _narrowing(w: Words, node: Bound) -> str:
    """The working and the result, in the simplest form that gives all of it."""
    if node.spare and (text := by_the_tens(w, node) or by_the_others(w, node)):
        return text
    if not node.spare:  # cells that each have their own limit are not pooled and then sorted out again
        node = replace(node, groups=tuple(each for group in node.groups for each in loosened(w, node, group)))
    if not node.spare and (text := _filling_up(w, node)):
        return text
    if (node.spare or len(w.conclusions or ()) == 1) and (text := term_by_term(w, node)):
        return text
    reasons, made = all_extremes(w, node)
    w = w.but(they=())
    if node.spare:
        return f"{stop(reasons)}{with_spare(node, made)}{spent(w, node)}."
    is_one_sided = len({terms_of(node.total)[group.cells[0]] > 0 for group in node.groups}) == 1
    fit = (
        f"{made}, exactly the total"
        if made and is_one_sided
        else made or ("that only just fits" if is_one_sided else "the two sides only just meet")
    )
    result = _at_their_limits(w, node, "\n" in reasons) or "nothing can move"
    return f"{stop(reasons)}{capital(fit)}, so {result}."


def _filling_up(w: Words, node: Bound) -> str:
    """Parts whose least is the most that the one cell with their total can be, or the other way round."""
    terms = terms_of(node.total)
    sign = 1 if sum(weight < 0 for weight in terms.values()) == 1 else -1
    parts = [group for group in node.groups if terms[group.cells[0]] == sign]
    wholes, least = [group for group in node.groups if group not in parts], node.low == (sign > 0)
    if not parts or len(wholes) != 1 or wholes[0].cells[1:] or terms[(cell := wholes[0].cells[0])] != -sign:
        return ""
    known = -sign * sum(left_over(w, node.total, [var for group in node.groups for var in group.cells]))
    if w.supposed or known < 0:
        return ""
    is_brief = bool(known) and not parts[1:] and not w.having
    reasons = "" if is_brief and is_any_digit(w, node, parts[0]) else w.having + extremes(w, node, parts)
    amount = working([*(sum(group.values) for group in parts), known])
    w.stated.add(cell)
    w.memory.pointed -= w.memory.steps_behind(cell)  # nothing else says why, so even the step before is named
    why = why_bound(w, node, [cell])
    limit = f"the {'most' if least else 'least'} that {'it' if is_brief else w.name(cell)} can be{why}"
    if is_brief:
        text = f"{framed('', reasons, ', so ') or 'so '}{w.name(cell)} is at {'least' if least else 'most'} {amount},"
    else:
        text = f"{reasons}. That {f'comes to {amount},' if parts[1:] or known else 'is'}"
    return f"{text} {limit}. {'Hence' if is_brief else 'So'} {_at_their_limits(w.but(they=()), node)}."


def _at_their_limits(w: Words, node: Bound, are_listed: bool = False) -> str:
    """The digits that are placed, and the combinations of the groups; then the cells that have room for only one.

    Combinations that `are_listed` just above are not given again.
    """
    conclusions, whole = w.conclusions or {}, {c: mask_of(group.values) for group in node.groups for c in group.cells}
    groups = [group for group in node.groups if group.cells[1:] and not conclusions.keys().isdisjoint(group.cells)]
    seats = {c: bit for g in groups for c, bit in seating(g, {c: w.known[c] for c in g.cells}).items()}
    if w.ending or any(mask not in (whole.get(cell, mask), seats.get(cell)) for cell, mask in conclusions.items()):
        return w.result()
    placed = {var: lowest(left) for var, mask in conclusions.items() if single(left := w.known[var] & mask)}
    seats = {cell: bit for cell, bit in seats.items() if cell in placed}
    alike: dict[tuple[tuple[int, ...], object], list[str]] = {}
    for group in groups:
        name = (
            subject(w, node, group)
            if group.cells[MOST_SHOWN - 1 :] and own_house(w, node, group)
            else w.cells(group.cells)
        )
        alike.setdefault((group.values, is_one_name(w, group.cells) or group.cells), []).append(name)
    sets = [f"{listed(names)} are {'each ' * bool(names[1:])}{combination(key[0])}" for key, names in alike.items()]
    if are_listed and sets[1:] and len(groups) == sum(len(group.cells) > 1 for group in node.groups):
        sets = ["each group holds just those digits"]
    lone = listed(w.placing(var, value) for var, value in placed.items() if var not in seats)
    found = [*sets, *filter(None, [lone])]
    text = f"{'; '.join(found[:-1])}; and {found[-1]}" if found[2:] else ", and ".join(found)
    return text + framed(". ", _seated(w, groups, seats))


def _seated(w: Words, groups: Sequence[Extreme], seats: Facts) -> str:
    """`r1c1 sees a 4, so **r1c1 = 3** and **r1c2 = 4**`"""
    lacking: Facts = {}
    for group in groups:
        left = mask_of(group.values)
        for cell in (cell for cell in seats if cell in group.cells):
            if left := left & ~seats[cell]:
                lacking[cell] = w.board.anything & ~left
    digits = listed(w.placing(cell, lowest(bit)) for cell, bit in seats.items())
    return framed("", capital(w.but(premises=lacking, stated=set(), they=()).facts()), ", so ") + digits
