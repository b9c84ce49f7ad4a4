"""Words the bounds of a sum: what the extremes of its terms leave each of them."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

from explainer.model.argument import Bound, Cells, Extreme
from explainer.model.bits import highest, lowest, mask_of, members, single, union
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import capital, combination, either, framed, listed, spelled
from explainer.propagate.subsets import digit_sets
from explainer.render.sentences.extremes import (
    against,
    amount_of,
    candidates,
    extremes,
    is_a_side,
    is_any_digit,
    is_one_name,
    needs_sight,
    own_house,
    shortfall,
    side_by_side,
    subject,
    to_spare,
)
from explainer.render.sentences.sums import (
    MOST_SHOWN,
    WRITTEN_OUT,
    added,
    has_its_total,
    is_led,
    leading,
    left_over,
    place,
    stating,
    terms_of,
    working,
)
from explainer.render.sentences.words import Words, joined, tell

__all__ = ["extremes", "shortfall", "to_spare"]

_MANY_GROUPS = 4  # so many are not gone through a second time
_TIGHT = 3  # with more to spare, no reader keeps the limits in mind
_MOST_LIMITS = 3  # pieces of working in one sentence


def _tightened(w: Words, node: Bound) -> str:
    """A long sum's bound, from the last one that the guide gave and the few terms that have moved since."""
    earlier, step = w.memory.bounds.get((node.total, node.low), (None, 0))
    if not earlier or not w.is_true or w.having or not 0 <= node.spare < earlier.spare <= _TIGHT:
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
        _spent(w, node, False) if node.spare else f". So everything else is at its limit: {_at_their_limits(w, node)}"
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
    if node.spare > 0 and len(node.groups) == 1 and not w.having and (text := _any_but_one(w, node)):
        return text
    cells = [var for var in terms if var in cells]
    if not w.premises and len(terms) == 3 and node.spare > 0 and not w.having and not w.ending:
        if sum(terms.values()) == 1 and not node.total.low and all(terms[cell] == 1 for cell in w.conclusions or ()):
            return f"{stating(w, node.total, cells)}So {w.result()}."
    sets = [group.cells for group in node.groups if group.cells[1:]]
    opening, lead = leading(w, node.total, cells, [*w.premises, *(w.conclusions or ()), *chain(*sets)])
    if sets and not node.groups[1:] and not lead:
        w = w.but(they=sets[0])  # they are one side of the equation that has just been given
    if node.spare < 0:
        is_two_sided = len({terms[cell] > 0 for cell in cells}) > 1 and bool(node.groups[2:] or against(w, node))
        return f"{opening}But {lead}{w.having}{shortfall(w, node)}{'. The two cannot match' * is_two_sided}."
    return opening + capital(lead + _narrowing(w, node))


def _narrowing(w: Words, node: Bound) -> str:
    """The working and the result, in the simplest form that gives all of it."""
    if node.spare and (text := _by_the_others(w, node)):
        return text
    if (node.spare or len(w.conclusions or ()) == 1) and (text := _term_by_term(w, node)):
        return text
    if not node.spare and (text := _filling_up(w, node)):
        return text
    reasons, made = _all_extremes(w, node)
    w = w.but(they=())
    if node.spare:
        return f"{reasons}. {_with_spare(node, made)}{_spent(w, node)}."
    is_one_sided = len({terms_of(node.total)[group.cells[0]] > 0 for group in node.groups}) == 1
    fit = (
        f"{made}, exactly the total"
        if made and is_one_sided
        else made or ("that only just fits" if is_one_sided else "the two sides only just meet")
    )
    return f"{reasons}. {capital(fit)}, so {_at_their_limits(w, node) or 'nothing can move'}."


def _all_extremes(w: Words, node: Bound) -> tuple[str, str]:
    """Every group at its extreme; and what they come to, if that is still to be said."""
    if both := side_by_side(w, node):
        return w.having + both, ""
    return w.having + extremes(w, node, node.groups), against(w, node)


def _with_spare(node: Bound, made: str) -> str:
    lead = capital(framed("", made, ", which") or "that")
    return f"{lead} leaves {'only ' * (node.spare <= _TIGHT)}{node.spare} to spare"


def _best(w: Words, node: Bound, group: Extreme, narrowed: Facts) -> tuple[int, ...]:
    """The group's extreme with some cells narrowed, and with any digit that a house has put among them."""
    held = w.held.values if w.held and set(w.held.cells) <= set(group.cells) else 0
    ways = digit_sets([w.mask(cell) & narrowed.get(cell, -1) for cell in group.cells])
    end = min if node.low == (terms_of(node.total)[group.cells[0]] > 0) else max
    return end((way for way in ways if mask_of(way) & held == held), key=sum, default=())


def _too_far(w: Words, node: Bound, group: Extreme, shown: Facts, verb: str) -> list[str]:
    """`a digit above 4 in r1c1 or r1c2 would make that at least 1 + 2 + 5 = 8`, for the cells that lose alike.

    Empty unless that working gives all that is shown of the group.
    """
    weight, found = terms_of(node.total)[group.cells[0]], list[str]()
    least, alike = node.low == (weight > 0), dict[int, list[Var]]()
    for cell in (cell for cell in group.cells if cell in shown):
        alike.setdefault(shown[cell] & w.board.anything, []).append(cell)
    for kept, cells in alike.items():
        digits = union(w.known[cell] for cell in cells) & ~kept
        beyond = w.board.anything & (-2 << highest(kept) if least else (1 << lowest(kept)) - 1)
        digits = beyond if (is_range := digits.bit_count() > 2 and not digits & ~beyond) else digits
        ways = filter(None, (_best(w, node, group, {cell: digits}) for cell in cells))
        best = (min if least else max)(ways, key=sum, default=())
        if not best or abs(weight * (sum(best) - sum(group.values))) <= node.spare:
            return []
        end = f"a digit above {highest(kept)}" if least else f"a digit below {lowest(kept)}"
        where = "any of them" if len(cells) == len(group.cells) > 2 else w.cells(cells, "or")
        case = f"{end if is_range else either(map(w.a, members(digits)))} in {where}"
        found.append(f"{case} would {verb} {amount_of(Extreme(group.cells, best), 1, least)}")
    return found


def _spent(w: Words, node: Bound, are_told: bool = True) -> str:
    """From what there is to spare to the result. A digit that the spare alone would allow gets its own working.

    Unless the groups' extremes `are_told` just before, that working names its group.
    """
    far: list[str] = []
    for group in (group for group in node.groups if group.cells[1:] and not w.ending):
        weight = terms_of(node.total)[group.cells[0]]
        least, room = node.low == (weight > 0), node.spare // abs(weight)
        near = mask_of(range(max(0, group.values[0] - room), group.values[-1] + room + 1))
        sharp = {c: m for c, m in (w.conclusions or {}).items() if c in group.cells and w.known[c] & near & ~m}
        start = "the" if are_told else f"{w.cells(group.cells)} from"
        far += _too_far(w, node, group, sharp, f"{'raise' if least else 'cut'} {start} {sum(group.values)} to")
    return (
        framed(". ", capital(joined(far)), f", {'each' if far[1:] else 'which is'} too far") + f". Hence {w.result()}"
    )


def _filling_up(w: Words, node: Bound) -> str:
    """Parts whose least is the most that the one cell with their total can be, or the other way round."""
    terms = terms_of(node.total)
    parts = [group for group in node.groups if terms[group.cells[0]] == 1]
    wholes = [group for group in node.groups if group not in parts]
    if not parts or len(wholes) != 1 or wholes[0].cells[1:] or terms[(cell := wholes[0].cells[0])] != -1:
        return ""
    known = -sum(left_over(w, node.total, [var for group in node.groups for var in group.cells]))
    if w.supposed or known < 0:
        return ""
    reasons, amounts = w.having + extremes(w, node, parts), [*(sum(group.values) for group in parts), known]
    w.stated.add(cell)
    made = f"That comes to {working(amounts)}," if len(parts) > 1 or known else "That is"
    limit = f"the {'most' if node.low else 'least'} that {w.name(cell)} can be{w.since([cell])}"
    return f"{reasons}. {made} {limit}. So {_at_their_limits(w.but(they=()), node)}."


def _loosened(w: Words, node: Bound, group: Extreme) -> list[Extreme]:
    """Each cell by itself, if their seeing each other adds nothing to the group's extreme."""
    end = lowest if node.low == (terms_of(node.total)[group.cells[0]] > 0) else highest
    own = [Extreme((cell,), (end(w.mask(cell)),)) for cell in group.cells]
    return own if sum(each.values[0] for each in own) == sum(group.values) else [group]


def _at_their_limits(w: Words, node: Bound) -> str:
    """The digits that are placed, and the combinations of the groups that keep open cells."""
    conclusions = w.conclusions or {}
    if w.ending or any(conclusions.get(c, m) != m for g in node.groups for m in [mask_of(g.values)] for c in g.cells):
        return w.result()
    placed = {var: lowest(left) for var, mask in conclusions.items() if single(left := w.known[var] & mask)}
    groups = [group for group in node.groups if not conclusions.keys().isdisjoint(set(group.cells).difference(placed))]
    seats = {c: placed.pop(c) for g in groups for c in g.cells if c in placed}
    alike: dict[tuple[tuple[int, ...], object], list[str]] = {}
    for group in groups:
        alike.setdefault((group.values, is_one_name(w, group.cells) or group.cells), []).append(w.cells(group.cells))
    sets = [f"{listed(names)} are {'each ' * bool(names[1:])}{combination(key[0])}" for key, names in alike.items()]
    found = [*sets, *filter(None, [listed(w.placing(var, value) for var, value in placed.items())])]
    text = f"{'; '.join(found[:-1])}; and {found[-1]}" if found[2:] else joined(found)
    return text + w.leaving({cell: conclusions[cell] for cell in seats})


class _Limit(NamedTuple):
    """The most that a term can be, or else the least, and what that is worked out from."""

    weight: int
    most: bool
    left: tuple[int, ...]  # add up to what the other groups leave the term's own
    mates: tuple[int, ...]  # the extreme of the rest of its group
    twin: Var | None  # its one mate, if that would need the same digit, which then goes too

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(filter(None, (*self.left, *(-self.weight * n for n in self.mates))))

    @property
    def is_short(self) -> bool:
        """Whether it is one small addition or subtraction."""
        return len(self.numbers) < MOST_SHOWN and sum(n > 0 for n in self.numbers) in (1, len(self.numbers))


def _are_the_ends(w: Words, limit: _Limit) -> bool:
    """Whether a cell's mates take the very lowest digits, or the very highest."""
    ends = w.board.digits[:: 1 if limit.most else -1][: len(limit.mates)]
    return bool(ends) and list(limit.mates) == sorted(ends)


def _rivals(w: Words, node: Bound, group: Extreme) -> list[Extreme]:
    return [each for other in node.groups if other is not group for each in _loosened(w, node, other)]


def _left_to(w: Words, node: Bound, group: Extreme) -> tuple[int, ...]:
    """Numbers that add up to what the other groups leave this one."""
    terms = terms_of(node.total)
    sign = 1 if terms[group.cells[0]] > 0 else -1
    end = sign * sum(left_over(w, node.total, [var for each in node.groups for var in each.cells]))
    return end, *(-sign * terms[each.cells[0]] * sum(each.values) for each in _rivals(w, node, group))


def _limits(w: Words, node: Bound) -> dict[_Limit, list[Var]]:
    """Empty unless a few subtractions give the whole result."""
    shown, found = w.conclusions or {}, dict[_Limit, list[Var]]()
    for group, cell in [(each, cell) for each in node.groups for cell in each.cells if cell in shown]:
        weight, mates = terms_of(node.total)[cell], [other for other in group.cells if other != cell]
        most, left = node.low == (weight > 0), w.known[cell] & shown[cell]
        rest = (min if most else max)(digit_sets(list(map(w.mask, mates))) if mates else [()], key=sum)
        limit = _Limit(abs(weight), most, _left_to(w, node, group), rest, None)
        end = sum(limit.numbers)
        room = mask_of(n for n in members(w.known[cell]) if (limit.weight * n - end) * (1 if most else -1) <= 0)
        if room != left and rest == (end,):
            limit, room = limit._replace(twin=mates[0]), room & ~(1 << end)
        if room != left:
            return {}
        found.setdefault(limit, []).append(cell)
    return found if len(found) <= _MOST_LIMITS else {}


def _worked(w: Words, limits: dict[_Limit, list[Var]], numbers: Callable[[_Limit], Sequence[int]], each: Cells) -> str:
    """Each limit with its arithmetic, and the digits that they place. `each` are cells that need no naming."""
    shown, clauses, placed = w.conclusions or {}, list[str](), list[Var]()
    left = {cell: w.known[cell] & mask for cell, mask in shown.items()}
    alike: dict[object, tuple[_Limit, list[Var]]] = {}
    for limit, some in limits.items():
        alike.setdefault((*limit[:2], limit.twin, *sorted(numbers(limit))), (limit, []))[1].extend(some)
    for limit, some in sorted(alike.values(), key=lambda it: (any(single(left[cell]) for cell in it[1]), len(it[1]))):
        who = w.cells(some) if limit.weight == 1 else listed(added(w, {cell: limit.weight}) for cell in some)
        start, amount = f"{who} {'are each' if some[1:] else 'is'}", working(numbers(limit))
        if set(some) == set(each) and limit.weight == 1:
            start = f"each of the {spelled(len(some))} is" if len(alike) > 1 else "each is"
        if amount == str(w.board.digits[0 if limit.most else -1]) and limit.weight == 1 == len(left):
            if all(map(single, left.values())):
                return w.result()  # no digit is further out
        if limit.twin is not None:
            twice = f"{w.name(limit.twin)} would be {limit.mates[0]} too"
            if all(single(left[cell]) for cell in some):
                amount += f", but not {limit.mates[0]} (or {twice})"
            else:
                amount = f"{limit.mates[0] + (-1 if limit.most else 1)} ({amount}, but then {twice})"
        clauses.append(f"{start} at {'most' if limit.most else 'least'} {amount}")
        if limit.weight > 1 and not all(single(left[cell]) for cell in some):
            clauses[-1] += f", which means that {w.but(conclusions={cell: shown[cell] for cell in some}).result()}"
        else:
            placed += [cell for cell in some if single(left[cell])]
    return w.ending or joined(clauses) + w.leaving({cell: shown[cell] for cell in placed})


def _by_the_others(w: Words, node: Bound) -> str:
    """Where only one group is narrowed: what the other terms leave it, and then what that leaves its cells."""
    shown, terms = w.conclusions or {}, terms_of(node.total)
    group, *more = [group for group in node.groups if not shown.keys().isdisjoint(group.cells)] or node.groups
    if more or not group.cells[1:] or abs(terms[group.cells[0]]) > 1 or w.ending or w.supposed:
        return ""
    cells, limits, left = group.cells, _limits(w, node), _left_to(w, node, group)
    least, rivals = node.low == (terms[cells[0]] > 0), _rivals(w, node, group)
    limits = {} if len(limits) > 1 and cells[MOST_SHOWN:] else limits
    if limits and (rivals[MOST_SHOWN - 1 :] or not cells[2:] and all(each.is_short for each in limits)):
        return ""
    if (
        not (far := [] if limits else _too_far(w, node, group, shown, "make that" if rivals else "make the total"))
        and not limits
    ):
        return ""
    lead = ""
    if rivals:
        known = "" if not rivals[1:] and is_any_digit(w, node, rivals[0]) else extremes(w, node, rivals)
        is_later = bool(w.held and set(w.held.cells) <= set(cells))  # the digit is the group's, and not its rivals'
        lead = w.having * (not is_later) + framed("", known, ". So " if rivals[2:] else ", so ")
        w = w.but(having=w.having * is_later)
        lead = f"{lead}{subject(w, node, group)} make at {'most' if least else 'least'} {working(left)}. "
    used = [digit for limit in limits for digit in limit.mates]
    they = subject(w, node, group) if is_led(w, node.total) and not rivals else "they"
    sight = f"{they} {w.share(cells)}" * (needs_sight(w, node, cells) and not (rivals and own_house(w, node, group)))
    facts = candidates(w, node, group, used or w.board.digits, False, bool(sight) or they == "they")
    reasons, w = [sight, facts], w.but(they=())
    if far:
        ending = f"{w.having}{joined(far)}, {'each' if far[1:] else 'which is'} too {'much' if least else 'little'}"
        ending += f". So {w.result()}"
    else:
        (first, *others), total = limits, sum(left)
        is_plain = not facts and _are_the_ends(w, first)
        if is_any := not others and first.mates[1:] and (is_plain or first.mates[MOST_SHOWN - 1 :]):
            count, amount = spelled(len(first.mates)), amount_of(Extreme((), first.mates), 1, least)
            out = f"for each of {w.cells(shown)}" if len(shown) > 1 else f"without {w.cells(shown)}"
            who = (
                f"any {count} {'of them' if sight or they == 'they' else 'cells'}"
                if is_plain
                else f"{out}, the other {count}"
            )
            reasons[-1] = f"{framed('', facts, ', so ')}{who} make {amount}"
        taken = {limit: [sum(limit.mates)] if is_any else limit.mates for limit in limits}
        is_bare = is_led(w, node.total) and not lead and not any(reasons)
        each = () if is_a_side(w, node, group) and is_led(w, node.total) else cells
        ending = w.having or "so " * (not is_bare)
        ending += _worked(w, limits, lambda limit: [total, *(-n for n in taken[limit])], each)
    first_said, *rest = filter(None, [lead, framed("", ", and ".join(filter(None, reasons)), ". "), f"{ending}."])
    return first_said + "".join(map(capital, rest))


def _term_by_term(w: Words, node: Bound) -> str:
    """What the other terms leave each cell that is narrowed. Empty unless a few short sums give the whole result."""
    if not (limits := _limits(w, node)):
        return ""
    said: dict[Cells, Extreme] = {}
    limit_of = {cell: limit for limit, cells in limits.items() for cell in cells}
    for group, cell in [(each, cell) for each in node.groups for cell in each.cells if cell in limit_of]:
        mates, rest = tuple(other for other in group.cells if other != cell), limit_of[cell].mates
        said |= {each.cells: each for each in _rivals(w, node, group)}
        if mates and group.cells not in said and (not mates[1:] or not set(rest) <= set(group.values)):
            said[mates] = Extreme(mates, rest)
        elif mates:
            said[group.cells] = group
    if node.spare and any(limit.numbers[MOST_SHOWN:] for limit in limits) or _is_a_heap(node, limits):
        return _by_the_spare(w, node, limits)
    told = [g for g in said.values() if len(g.cells) > 1 or not any(g.cells[0] in some for some in said if some[1:])]
    if not w.having and len(terms_of(node.total)) <= WRITTEN_OUT:
        told = [group for group in told if not is_any_digit(w, node, group)]
    if text := _up_and_down(w, node, limits, told):
        return text
    reasons, w = w.having + extremes(w, node, told), w.but(they=())
    named = tuple(cell for group in told if not is_led(w, node.total) for cell in group.cells)
    result = _worked(w, limits, _numbers, named if named[1:] and (named[2:] or len(limits) == 1) else ())
    if not reasons:
        return f"{'so ' * (not is_led(w, node.total))}{result}."
    is_brief = len(told) == 1 and not told[0].cells[1:] and told[0].cells[0] not in limit_of
    return f"{reasons}, so {result}." if is_brief else f"{reasons}. So {result}."


def _numbers(limit: _Limit) -> Sequence[int]:
    return limit.numbers


def _is_a_heap(node: Bound, limits: dict[_Limit, list[Var]]) -> bool:
    """Whether one total would be gone through for each limit, where what it has to spare gives them all."""
    return node.spare > 0 and len(limits) == _MOST_LIMITS and len({limit.most for limit in limits}) == 1


def _by_the_spare(w: Words, node: Bound, limits: dict[_Limit, list[Var]]) -> str:
    """Each cell can move from its extreme by what the sum has to spare. A small move needs no arithmetic."""

    def numbers(limit: _Limit) -> Sequence[int]:
        spare = node.spare if limit.most else -node.spare
        return sum(limit.numbers) - spare, spare

    (reasons, made), w = _all_extremes(w, node), w.but(they=())
    is_plain = node.spare <= _TIGHT and all(limit.twin is None and limit.weight == 1 for limit in limits)
    return f"{reasons}. {_with_spare(node, made)}. Hence {w.result() if is_plain else _worked(w, limits, numbers, ())}."


def _up_and_down(w: Words, node: Bound, limits: dict[_Limit, list[Var]], told: Sequence[Extreme]) -> str:
    """Where parts and the one cell with their total are both narrowed: first that cell, and then the parts."""
    terms, shown = terms_of(node.total), w.conclusions or {}
    sides = ([group for group in node.groups if terms[group.cells[0]] * sign > 0] for sign in (-1, 1))
    whole = next((side[0] for side in sides if len(side) == 1 == len(side[0].cells)), None)
    if not whole or abs(terms[cell := whole.cells[0]]) > 1 or cell not in shown or len(shown) < 2:
        return ""
    if single(w.known[cell] & shown[cell]) or w.ending or w.supposed:
        return ""
    parts = [group for group in told if group != whole]
    if not parts and len(terms) < 3 + len(terms.keys() - shown.keys()) and is_any_digit(w, node, whole):
        return ""
    own, rest = ({limit: some for limit, some in limits.items() if (cell in some) == it} for it in (True, False))
    reasons, w = w.having + extremes(w, node, parts), w.but(they=())
    w.stated.add(cell)
    bound = f"{amount_of(whole, 1, node.low == (terms[cell] > 0))}{w.since([cell])}"
    first, second = (_worked(w, some, _numbers, ()) for some in (own, rest))
    lead = framed("", reasons, ", so ") if parts else reasons or "so " * (not is_led(w, node.total))
    return f"{lead}{first}. As it is {bound}, {second}."


def _any_but_one(w: Words, node: Bound) -> str:
    """`in the 9 cage, any two cells make at least 1 + 2 = 3`, where that alone gives the result."""
    (group,), total = node.groups, node.total
    if not has_its_total(total) or len(group.cells) < len(total.vars) or len(limits := _limits(w, node)) != 1:
        return ""
    (limit,) = limits
    if limit.twin is not None or not _are_the_ends(w, limit):
        return ""
    w.stated.update(group.cells)
    w.again(None)
    amount = amount_of(Extreme((), limit.mates), 1, limit.most)
    reason = f"any {spelled(len(limit.mates))} cells make {amount}" if limit.mates[1:] else f"each cell is {amount}"
    return w.so(f"{place(w, total)}, {reason}")
