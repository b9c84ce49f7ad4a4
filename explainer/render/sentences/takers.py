"""Says why some cells of a house take so many of the digits that a quota counts."""

from collections.abc import Sequence
from itertools import groupby

from explainer.model.argument import (
    Bound,
    Cited,
    Fillings,
    Quota,
    Taker,
)
from explainer.model.bits import highest, lowest, mask_of, members, single
from explainer.model.constraints import Var
from explainer.model.phrases import a_noun, capital, either, framed, grouped, listed, plural
from explainer.render.sentences.counts import of_a_kind, read_by
from explainer.render.sentences.extremes import shortfall
from explainer.render.sentences.facts import joined
from explainer.render.sentences.sums import stating, terms_of, working
from explainer.render.sentences.ways import options
from explainer.render.sentences.words import Words

MOST_PAIRS = 4


def kind_of(w: Words, digits: int) -> str:
    """What a cell is if it has one of the digits: `low`, `8 or 9`."""
    return w.class_word(digits) or w.digits(digits)


def any_of(w: Words, digits: int) -> str:
    """`low digit`, `8 or 9`"""
    return framed("", w.class_word(digits), " digit") or w.digits(digits)


def one_of(w: Words, digits: int) -> str:
    """`a low digit`, `an 8 or a 9`"""
    return a_noun(any_of(w, digits)) if w.class_word(digits) else either(map(w.a, members(digits)))


def extent(w: Words, digits: int) -> str:
    """` (1 to 4)`, for a class whose name does not say where it ends, unless the rules do."""
    is_open = w.class_word(digits) in ("low", "high") and digits not in w.model.classes
    return f" ({lowest(digits)} to {highest(digits)})" * is_open


def turns(w: Words, clue: Cited, digits: int) -> str:
    """`low` or `high`, if the clue is a line on which those take turns and the digits are all of that class."""
    if not all(piece.source.law.turns for piece in clue.pieces):
        return ""
    pairs = w.pairs(clue.pieces[0])
    halves = (mask_of(map(end, pairs)) for end in (min, max))
    word = next((w.class_word(half) for half in halves if not digits & ~half), "")
    return word * (word in ("low", "high"))


def is_lined(w: Words, groups: Sequence[Sequence[Var]]) -> bool:
    """Whether each group lies in one row or column, and so has one name."""
    return all(len(grouped(map(w.name, group), 2)) == 1 for group in groups)


def in_groups(w: Words, groups: Sequence[Sequence[Var]]) -> str:
    """`r2c6, r34c6 and r67c6`: each group by one name, if each has one."""
    if not is_lined(w, groups) and groups[1:]:
        return listed(f"({w.cells(group)})" if group[1:] else w.name(group[0]) for group in sorted(map(sorted, groups)))
    return listed(w.places(group) for group in sorted(map(sorted, groups)))


def _limit(w: Words, taker: Taker, node: Quota) -> str:
    """`at most one of {3,7,8}`"""
    limit = "" if node.crowded and taker.count == len(taker.cells) else f"at {'least' if node.crowded else 'most'} "
    return limit + of_a_kind(w, node.digits, taker.count) if taker.count else f"no {any_of(w, node.digits)}"


def _taking(w: Words, taker: Taker, node: Quota) -> str:
    """Why some cells hold so many of the digits that are being counted."""
    cells, crowded, one = taker.cells, node.crowded, kind_of(w, node.digits)
    amount = _limit(w, taker, node)
    if not taker.by:
        w.stated.update(cells)
        if cells[1:]:
            return f"{w.cells(cells)} are {'each ' * (not w.class_word(node.digits))}{one}{w.since(cells)}"
        if w.memory.shown.keys() == set(cells) and w.known[cells[0]] == node.digits and not w.class_word(node.digits):
            is_said = w.memory.shown[cells[0]] & w.board.anything == node.digits or cells[0] in w.memory.sighted
            return "" if is_said else f"it is then {one}"
        if w.is_just_said(cells[0], w.known[cells[0]]):
            return ""
        return f"{w.name(cells[0])} is {w.claim(cells[0], w.known[cells[0]])}{w.since(cells)}"
    shown = (cells, node.digits, crowded, taker.count)
    if step := w.memory.takers.get(shown):
        w.stated.update(var for var in taker.by.vars if var not in node.cells)
        if step != w.memory.step and w.again((step, amount)):
            return f"{w.cells(cells)} hold {amount} too"
        return "" if step == w.memory.step else f"as {w.when(step)}, {w.cells(cells)} hold {amount}"
    if w.is_true:
        w.memory.takers[shown] = w.memory.step
    if isinstance(bound := taker.reason, Bound):
        shape = bound.total.source.tag, bound.spare, amount, len(cells), [group.values for group in bound.groups]
        if bound.total.source.name and w.premises.keys().isdisjoint(bound.total.vars) and w.again(shape):
            return f"likewise, {w.cells(cells)} {taker.by.source.law.at} {w.clue(taker.by)} hold {amount}"
        opening = stating(w, bound.total, [cell for group in bound.groups for cell in group.cells])
        w.memory.clue = shape if w.premises.keys().isdisjoint(bound.total.vars) else w.memory.clue
        (group, *more), least = bound.groups, bound.low == (terms_of(bound.total)[bound.groups[0].cells[0]] > 0)
        if not crowded and not more and set(group.cells) == set(cells) and w.premises.keys().isdisjoint(cells):
            made = f"at {'least' if least else 'most'} {working(group.values)}"
            each = capital(of_a_kind(w, node.digits, len(cells)))
            return f"{opening}{each} would make {made}, so {w.cells(cells)} hold {amount}"
        some = f" in {w.cells(cells, 'or')}" * all(set(cells) != set(group.cells) for group in bound.groups)
        case = f"With no {any_of(w, node.digits)}{some}" if crowded else f"If each of {w.cells(cells)} were {one}"
        return f"{opening}{case}, {shortfall(w, bound)}. So {w.cells(cells)} hold {amount}"
    law, named = taker.by.source.law, w.cells(cells)
    place = law.via or f"{law.at if taker.by.source.name else 'by'} {w.clue(taker.by)}"
    pairs = pairs_on(w, taker)
    if is_free := _whatever_they_are(w, taker, node):
        w.stated.update(set(cells).difference(read_by(node.argument)))
    is_named = (w.premises.keys() - w.stated) & set(taker.by.vars) == set(cells)
    facts = framed("", w.facts(taker.by.vars), ", so ")
    if len(cells) == 2 and taker.count == 1:
        them, they = ("them", "they") if is_named and facts else (named, named)
        claim = f"at least one of {them} is {one}" if crowded else f"{they} cannot both be {one}"
        if w.again((law.via or pairs or place, crowded, facts, node.digits)) and not facts:
            return f"{place}, {claim} {'too' if crowded else 'either'}"  # other facts may have come in between
        if law.in_full:
            return f"{facts}{claim}, as they are {place}"
        if facts and crowded and pairs[MOST_PAIRS:] and (word := turns(w, taker.by, node.digits)):
            return f"one of the {law.partner}s {named} is {word}. {capital(facts)}the {word} one is {one}"
        is_plain = not facts and bool(law.via) and one != w.digits(node.digits) or is_free and not crowded
        if 0 < len(pairs) <= MOST_PAIRS and not is_plain:
            ways = either(map(w.together, pairs))
            each = f"always with {one_of(w, node.digits)}" if crowded else f"and they cannot both be {one}"
            return (
                f"{facts}{they} {place} are {ways}, {each}"
                if not (law.via or is_named)
                else f"{facts}{place}, {they} are {ways}, {each}"
            )
        return f"{facts}{place}, {claim}"
    if isinstance(taker.reason, Fillings) and cells[2:]:
        if taker.by.source.name and w.is_all_of(taker.by.source, cells):
            return f"{facts}{w.clue(taker.by)} can only be {options(w, taker.reason)}, and so holds {amount}"
        return f"{facts}{named} {place} can only be {options(w, taker.reason)}, and so hold {amount}"
    if w.again((place, amount)) and not facts:
        return f"so do {named}"
    return f"{facts}{named} hold {amount} {place}"


def _whatever_they_are(w: Words, taker: Taker, node: Quota) -> bool:
    """Whether a clue keeps two cells to the count with no regard to their candidates."""
    assert taker.by
    cells, variables = taker.cells, taker.by.vars
    if len(cells) != 2 or taker.count != 1 or not all(single(w.mask(var)) for var in variables if var not in cells):
        return False
    against = dict.fromkeys(cells, ~node.digits if node.crowded else node.digits)
    return all(row[cells[0]] == row[cells[1]] for row in w.rows(taker.by.pieces, w.as_known(variables) | against))


def takings(w: Words, takers: Sequence[Taker], node: Quota) -> list[str]:
    """A reason for each. Clues of a kind whose few pairs all include one of the digits share a sentence."""

    def pairs(taker: Taker) -> tuple[str, list[int]] | None:
        if not taker.by or not taker.by.source.tag or not node.crowded or taker.count != 1 or w.class_word(node.digits):
            return None
        is_free = w.premises.keys().isdisjoint(taker.by.vars) and not taker.by.source.law.in_full
        found = pairs_on(w, taker) * is_free
        return (taker.by.source.tag, found) if 0 < len(found) <= MOST_PAIRS else None

    reasons, known = list[str](), list[str]()
    for alike, run in groupby(takers, pairs):
        some = list(run)
        if not alike:
            for taker in some:
                reasons.append(_taking(w, taker, node))
                known += [f"{w.cells(taker.cells)} hold {_limit(w, taker, node)}"] * bool(taker.by and not reasons[-1])
            continue
        (tag, ways), places = alike, listed(w.places(sorted(taker.cells)) for taker in some)
        who = f"{plural(tag)} at {places} are each" if some[1:] else f"{tag} at {places} is"
        has = f"{'each' if some[1:] else 'it'} includes {one_of(w, node.digits)}"
        reasons.append(f"the {who} {either(map(w.together, ways))}, so {has}")
        w.memory.clue = None
    return [*filter(None, [framed("again, ", joined(known)), *reasons])]


def pairs_on(w: Words, taker: Taker) -> list[int]:
    """The combinations that a clue of just two cells leaves them."""
    assert taker.by
    if len(cells := taker.by.vars) != 2 or set(cells) != set(taker.cells) or not w.board.contents.one_digit:
        return []
    return sorted({mask_of(row.values()) for row in w.rows(taker.by.pieces, w.as_known(cells), True)}, key=members)
