"""Words a between line by its idea: what the line holds pushes one end down and the other up."""

from itertools import combinations

from explainer.model.argument import Lemma
from explainer.model.bits import highest, lowest, mask_of, members
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import capital, spelled
from explainer.render.sentences.words import Words


def by_its_ends(node: Lemma, w: Words) -> str:
    """Empty unless the inner cells' digits, or the room that they need, give all of the result."""
    if not node.law.spread or w.ending or not w.conclusions or not w.board.contents.one_digit:
        return ""
    if not w.conclusions.keys() <= set(node.clue.vars[-2:]):
        return ""
    return _pushed(node, w) if w.premises.keys() & set(node.clue.vars[:-2]) else _apart(node, w)


def _gives(w: Words, kept: Facts) -> bool:
    return not any(w.known[var] & kept[var] & ~mask for var, mask in (w.conclusions or {}).items())


def _apart(node: Lemma, w: Words) -> str:
    """Where one end keeps the other at a distance."""
    inner, (a, b), spread = node.clue.vars[:-2], node.clue.vars[-2:], node.law.spread
    far = {
        end: mask_of(d for d in w.board.digits for own in members(w.mask(a + b - end)) if abs(d - own) >= spread)
        for end in (a, b)
    }
    if not w.premises or not _gives(w, far):
        return ""
    apart = next(
        (some for some in combinations(inner, spread - 1) if all(w.sees(*two) for two in combinations(some, 2))), ()
    )
    if not apart:
        return ""
    room = f"{w.cells(inner)} {'lie' if inner[1:] else 'lies'}"
    if apart[1:]:
        room = f"{w.cells(apart)}{w.housed(apart)} are {spelled(len(apart))} different digits"
    rule = f"on the between line, {room} between {w.names((a, b))}, so the ends differ by at least {spread}"
    return f"{capital(rule)}. {capital(w.so(w.news()))}"


def _pushed(node: Lemma, w: Words) -> str:
    """Where one end must be below the least digit on the line, and the other above the greatest."""
    inner, ends, anything = node.clue.vars[:-2], node.clue.vars[-2:], w.board.anything
    below = anything & (1 << min(highest(w.mask(cell)) for cell in inner)) - 1
    above = anything & -2 << max(lowest(w.mask(cell)) for cell in inner)
    sides = {"lower": below, "higher": above}
    turned = [(end, side) for end in ends for side in sides if not w.mask(end) & sides[side]]
    if turned:
        end, side = turned[0]
        (rest,) = sides.keys() - {side}
        kept = {sum(ends) - end: sides[side], end: sides[rest]}
        needed = {side} if _gives(w, kept | {end: anything}) else set(sides)
    else:
        kept, needed = dict.fromkeys(ends, below | above), set(sides)
    if not _gives(w, kept) or not below or not above:
        return ""
    first, *second = (_bound(w, ends[0], sides[side], side) for side in sides if side in needed)
    pushed = f"one end is {first}" + "".join(f" and the other is {text}" for text in second)
    text = f"on {w.clue(node.clue)}, {w.facts(inner)}, so {pushed}."
    if not turned:
        return f"{capital(text)} So {w.result()}."
    return f"{capital(text)} {capital(w.facts([end]))}, so it is the {rest} end: {w.result()}."


def _bound(w: Words, end: Var, digits: int, side: str) -> str:
    """`9`, `8 or 9`, `at least 6`"""
    if digits.bit_count() <= 2:
        return w.values(end, digits)
    return f"at most {highest(digits)}" if side == "lower" else f"at least {lowest(digits)}"
