"""Words the limit that a sum sets on each cell: by a subtraction, or by the few combinations that are left."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from explainer.model.argument import Bound, Cells, Extreme
from explainer.model.bits import highest, lowest, mask_of, members, single
from explainer.model.constraints import Var
from explainer.model.law import Law
from explainer.model.phrases import capital, combination, either, framed, listed, spelled
from explainer.propagate.subsets import digit_sets
from explainer.render.sentences.extremes import (
    amount_of,
    candidates,
    extremes,
    is_a_side,
    is_any_digit,
    needs_sight,
    of_the_groups,
    one_side,
    own_house,
    stop,
    subject,
    why_bound,
)
from explainer.render.sentences.facts import joined
from explainer.render.sentences.sparing import TIGHT, all_extremes, each_too, too_far, with_spare
from explainer.render.sentences.sums import (
    MOST_SHOWN,
    WRITTEN_OUT,
    added,
    has_its_total,
    is_led,
    left_over,
    place,
    terms_of,
    working,
)
from explainer.render.sentences.words import Words

_FEW_WAYS = 3  # combinations
_MOST_LIMITS = 3  # pieces of working in one sentence


def _by_combinations(w: Words, node: Bound) -> str:
    """`six digits that make 23 are {1,2,3,4,5,8} or {1,2,3,4,6,7}`, where one group is all that is open of a sum."""
    (group, *more), total = node.groups, node.total
    cells, made = group.cells, sum(_left_to(w, node, group))
    if more or total.low != total.high or w.having or not cells[2:]:
        return ""
    they = subject(w, node, group) if is_led(w, total) else "they"
    sight = f"{they} {w.share(cells)}" * needs_sight(w, node, cells)
    is_free = len(ways := digit_sets([w.board.anything] * len(cells), made)) <= _FEW_WAYS
    if not is_free and not 0 < len(ways := digit_sets(list(map(w.mask, cells)), made)) <= _FEW_WAYS:
        return ""
    w, count, options = w.but(they=()), spelled(len(cells)), either(map(combination, sorted(ways)))
    claim = f"{'can only' if ways[1:] else 'must'} be {options}"
    if not is_free:
        facts = ", and ".join(filter(None, [sight, w.facts(cells)]))
        return f"{framed('', facts, ', so ')}the {count} {claim}. So {w.result()}."
    text = f"{sight}, so they {claim}" if sight else f"{count} different digits that make {made} are {options}"
    facts, (named, *others) = w.facts(cells), [cell for cell in cells if cell in w.premises] or cells
    if facts and not others and w.conclusions and named in w.conclusions:
        w = w.but(they=(named,), conclusions={named: 0} | w.conclusions)
    return f"{text}. {capital(w.so(facts)) if facts else f'So {w.result()}.'}"


def loosened(w: Words, node: Bound, group: Extreme) -> list[Extreme]:
    """Each cell by itself, if their seeing each other adds nothing to the group's extreme."""
    end = lowest if node.low == (terms_of(node.total)[group.cells[0]] > 0) else highest
    own = [Extreme((cell,), (end(w.mask(cell)),)) for cell in group.cells]
    return own if sum(each.values[0] for each in own) == sum(group.values) else [group]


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
    return [each for other in node.groups if other is not group for each in loosened(w, node, other)]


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
        if room != left and rest == (end,) and limit.weight == 1:
            limit, room = limit._replace(twin=mates[0]), room & ~(1 << end)
        if room != left:
            return {}
        found.setdefault(limit, []).append(cell)
    return found if len(found) <= _MOST_LIMITS else {}


def _worked(
    w: Words,
    limits: dict[_Limit, list[Var]],
    numbers: Callable[[_Limit], Sequence[int]],
    each: Cells,
    is_totalled: bool = False,
) -> str:
    """Each limit with its arithmetic, and the digits that they place.

    `each` are cells that need no naming. Their total has just been given, if it `is_totalled`.
    """
    twins = list[tuple[_Limit, Var]]()
    shown, clauses, placed = w.conclusions or {}, list[str](), list[Var]()
    left = {cell: w.known[cell] & mask for cell, mask in shown.items()}
    alike: dict[object, tuple[_Limit, list[Var]]] = {}
    for limit, some in limits.items():
        alike.setdefault((*limit[:2], limit.twin, *sorted(numbers(limit))), (limit, []))[1].extend(some)
    for limit, some in sorted(alike.values(), key=lambda it: (any(single(left[cell]) for cell in it[1]), len(it[1]))):
        who = w.cells(some) if limit.weight == 1 else listed(added(w, {cell: limit.weight}) for cell in some)
        start, amount = f"{who} {'are each' if some[1:] else 'is'}", working(numbers(limit))
        if set(some) == set(each) and limit.weight == 1:
            start = f"each of the {spelled(len(some))} is" if len(alike) > 1 else "each cell is"
        if amount == str(w.board.digits[0 if limit.most else -1]) and limit.weight == 1 == len(left):
            if all(map(single, left.values())):
                return w.result()  # no digit is further out
        if limit.twin is not None:
            twins += [(limit, cell) for cell in some]
            continue
        clauses.append(f"{start} at {'most' if limit.most else 'least'} {amount}")
        if limit.weight > 1 and not all(single(left[cell]) for cell in some):
            clauses[-1] += f", which means that {w.but(conclusions={cell: shown[cell] for cell in some}).result()}"
        else:
            placed += [cell for cell in some if single(left[cell])]
    if w.ending:
        return w.ending
    sentences = [joined(clauses) + w.leaving({cell: shown[cell] for cell in placed})] * bool(clauses)
    for limit, cell in twins:
        assert limit.twin is not None
        pair = w.cells(sorted([cell, limit.twin]))
        made = f"{pair} make at {'most' if limit.most else 'least'} {working(limit.left)}"
        sentences += [made] * (not is_totalled) + [_unlike(w, limit, cell)]
    return ". ".join([sentences[0], *map(capital, sentences[1:])])


def _unlike(w: Words, limit: _Limit, cell: Var) -> str:
    """`they differ and r1c2 is at most 6, so r1c1 is at least 7`, where the two make at least 12."""
    assert limit.twin is not None and w.conclusions
    (digit,), shown = limit.mates, w.conclusions[cell]
    own, other = (f"at most {digit - 1}", "least") if limit.most else (f"at least {digit + 1}", "most")
    reason = f"they cannot both be {digit}"
    if limit.twin in w.premises and limit.twin not in w.stated:
        reason = f"they differ and {w.name(limit.twin)} is at {other} {digit}{w.since([limit.twin])}"
    if single(left := shown & w.mask(cell)):
        return f"{reason}, so {w.placing(cell, lowest(left))}"
    return f"{reason}, so {w.name(cell)} is {own}{w.leaving({cell: shown})}"


def by_the_others(w: Words, node: Bound) -> str:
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
        not (far := [] if limits else too_far(w, node, group, shown, "make that" if rivals else "make the total"))
        and not limits
    ):
        return ""
    is_long = not limits or any(limit.mates[MOST_SHOWN - 1 :] and not _are_the_ends(w, limit) for limit in limits)
    if is_long and (text := _by_combinations(w, node)):
        return text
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
    w.stated.update(shown.keys() if len(shown) == 1 and limits else ())  # its own candidates play no part
    facts = candidates(w, node, group, used or w.board.digits, False, bool(sight) or they == "they")
    reasons, w = [sight, facts], w.but(they=())
    if far:
        ending = f"{w.having}{each_too(far, 'much' if least else 'little')}. So {w.result()}"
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
        ending += _worked(w, limits, lambda limit: [total, *(-n for n in taken[limit])], each, bool(rivals))
    first_said, *rest = filter(None, [lead, framed("", ", and ".join(filter(None, reasons)), ". "), f"{ending}."])
    return first_said + "".join(map(capital, rest))


def term_by_term(w: Words, node: Bound) -> str:
    """What the other terms leave each cell that is narrowed. Empty unless a few short sums give the whole result."""
    if not (limits := _limits(w, node)):
        return ""
    said: dict[Cells, Extreme] = {}
    limit_of = {cell: limit for limit, cells in limits.items() for cell in cells}
    for group, cell in [(each, cell) for each in node.groups for cell in each.cells if cell in limit_of]:
        mates, rest = tuple(other for other in group.cells if other != cell), limit_of[cell].mates
        said |= {each.cells: each for each in _rivals(w, node, group)}
        if limit_of[cell].twin is not None:
            continue  # its own sentence bounds its mate
        if mates and group.cells not in said and (not mates[1:] or not set(rest) <= set(group.values)):
            said[mates] = Extreme(mates, rest)
        elif mates:
            said[group.cells] = group
    is_tangled = len(limits) > 1 and node.spare <= TIGHT and any(_goes_both_ways(limit.numbers) for limit in limits)
    if node.spare and (is_tangled or any(limit.numbers[MOST_SHOWN:] for limit in limits)) or _is_a_heap(node, limits):
        return _by_the_spare(w, node, limits)
    told = [g for g in said.values() if len(g.cells) > 1 or not any(g.cells[0] in some for some in said if some[1:])]
    if not w.having and len(terms_of(node.total)) <= WRITTEN_OUT:
        told = [group for group in told if not is_any_digit(w, node, group)]
    if text := _up_and_down(w, node, limits, told):
        return text
    first, free = "", {limit: some for limit, some in limits.items() if _needs_no_reason(w, node, limit, some)}
    if told and 0 < len(free) < len(limits) and not w.having and not w.ending:
        first = f"{'so ' * (not is_led(w, node.total))}{_worked(w.but(they=()), free, _numbers, ())}. "
        limits = {limit: some for limit, some in limits.items() if limit not in free}
    reasons, w = w.having + extremes(w, node, told), w.but(they=())
    reasons = ", and ".join(filter(None, [reasons, of_the_groups(w, node)]))
    if first:
        return f"{first}{capital(reasons)}, so {_worked(w, limits, _numbers, ())}."
    named = tuple(cell for group in told if not is_led(w, node.total) for cell in group.cells)
    result = _worked(w, limits, _numbers, named if named[1:] and (named[2:] or len(limits) == 1) else ())
    if not reasons:
        return f"{'so ' * (not is_led(w, node.total))}{result}."
    is_brief = len(told) == 1 and not told[0].cells[1:] and told[0].cells[0] not in limit_of
    return f"{reasons}, so {result}." if is_brief else f"{reasons}. So {result}."


def _needs_no_reason(w: Words, node: Bound, limit: _Limit, cells: Sequence[Var]) -> bool:
    """Whether the limit on these cells takes every other term as a plain 1, or a plain 9."""
    groups = [group for group in node.groups if not set(cells).isdisjoint(group.cells)]
    is_plain = not limit.mates or not limit.mates[1:] and _are_the_ends(w, limit) and limit.twin is None
    return is_plain and all(is_any_digit(w, node, each) for group in groups for each in _rivals(w, node, group))


def by_the_tens(w: Words, node: Bound) -> str:
    """`the arrow can make at most 35. The pill ends in 6 or more, so r4c2 is 1 or 2`, where only the tens move."""
    terms, (tens, *more) = terms_of(node.total), list(w.conclusions or [0])
    own = sorted((group for group in node.groups if terms[group.cells[0]] < 0), key=lambda it: terms[it.cells[0]])
    if more or sorted(n for n in terms.values() if n < 0) != [-10, -1] or not own[1:] or own[0].cells != (tens,):
        return ""
    if node.total.source.law.sides == Law.sides or node.total.low or node.total.high or w.ending or w.having:
        return ""
    if w.supposed or not node.groups[2:] or not _limits(w, node):
        return ""
    line, units, name = one_side(w, node, 1), own[1], node.total.source.law.sides[1]
    w.stated.update(terms)
    if is_any_digit(w, node, units):
        return f"{line}. Hence {w.but(they=()).result()}."
    end = f"{units.values[0]} or {'less' if node.low else 'more'}{w.since(units.cells)}"
    return f"{line}. {capital(name)} ends in {end}, so {w.but(they=()).result()}."


def _goes_both_ways(numbers: Sequence[int]) -> bool:
    """As in `9 + 7 − 7 − 6`, where a reader cannot tell which number is which."""
    return len(numbers) >= MOST_SHOWN and 1 < sum(n > 0 for n in numbers) < len(numbers)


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

    (reasons, made), w = all_extremes(w, node), w.but(they=())
    is_plain = node.spare <= TIGHT and all(limit.twin is None and limit.weight == 1 for limit in limits)
    result = w.result() if is_plain else _worked(w, limits, numbers, ())
    also = framed("Note too that ", of_the_groups(w, node), ". ")
    return f"{stop(reasons)}{with_spare(node, made)}. {also}Hence {result}."


def _up_and_down(w: Words, node: Bound, limits: dict[_Limit, list[Var]], told: Sequence[Extreme]) -> str:
    """Where parts and the one cell with their total are both narrowed: first that cell, and then the parts."""
    terms, shown = terms_of(node.total), w.conclusions or {}
    sides = ([group for group in node.groups if terms[group.cells[0]] * sign > 0] for sign in (-1, 1))
    whole = next((side[0] for side in sides if len(side) == 1 == len(side[0].cells)), None)
    if not whole and len(node.groups) == 2 and sum(len(group.cells) == 1 for group in node.groups) == 1:
        whole = min(node.groups, key=lambda group: len(group.cells))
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
    bound = f"{amount_of(whole, 1, node.low == (terms[cell] > 0))}{why_bound(w, node, [cell])}"
    first, (limit, *more) = _worked(w, own, _numbers, ()), rest
    cells = next(group.cells for group in node.groups if rest[limit][0] in group.cells)
    if limit.mates and not more and limit.weight == 1 and not limit.is_short and limit.left[0]:
        they = w.cells(cells) if node.groups[2:] else f"the other {spelled(len(cells))}"
        made = f"{they} make at {'most' if limit.most else 'least'} {working(limit.left)}"
        each = _worked(w, rest, lambda it: [sum(it.left), *(-n for n in it.mates)], cells, True)
        second = f"{made}. {capital(each) if limit.twin is not None else f'So {each}'}"
    else:
        second = _worked(w, rest, _numbers, ())
    lead = framed("", reasons, ", so ") if parts else reasons or "so " * (not is_led(w, node.total))
    return f"{lead}{first}. As it is {bound}{framed(', and ', of_the_groups(w, node))}, {second}."


def any_but_one(w: Words, node: Bound) -> str:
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
