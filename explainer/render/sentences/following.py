"""Follows a clue of two-cell links from cell to cell, to show where some digits come to grief."""

from collections.abc import Sequence
from itertools import combinations, groupby

from explainer.model.argument import Cited
from explainer.model.bits import single, union
from explainer.model.constraints import Facts, Var
from explainer.render.sentences.facts import joined
from explainer.render.sentences.words import Words

_MOST_LINKS = 8


def is_linked(w: Words, clue: Cited) -> bool:
    """Whether each of its pieces joins two cells that hold a digit each."""
    is_plain = w.board.contents.one_digit and not w.board.contents.lettered and all(map(w.model.is_cell, clue.vars))
    return is_plain and all(len(piece.vars) == 2 for piece in clue.pieces)


def left_for(w: Words, clue: Cited, masks: Facts, cell: Var, repeats: bool = False) -> int:
    """What these cells leave this one: by their links to it, and unless it `repeats`, by the digits that they use."""
    left = masks.get(cell, w.mask(cell))
    seen = [var for var in masks if var != cell and w.sees(var, cell) and not repeats]
    for piece in (piece for piece in clue.pieces if cell in piece.vars and sum(piece.vars) - cell in masks):
        other = sum(piece.vars) - cell
        left = w.leaves([piece], {cell: left, other: masks[other]}, cell, other in seen)
    pairs = (masks[a] for a, b in combinations(seen, 2) if masks[a] == masks[b] and w.sees(a, b))
    used = [*filter(single, map(masks.__getitem__, seen)), *(mask for mask in pairs if mask.bit_count() == 2)]
    return left & ~union(used)


def _walk(w: Words, clue: Cited, masks: Facts, order: Sequence[Var]) -> list[tuple[Var, int]]:
    """What each of these cells is left in turn."""
    masks, found = dict(masks), []
    for cell in order:
        masks[cell] = left_for(w, clue, masks, cell)
        found.append((cell, masks[cell]))
    return found


def _to_a_dead_end(w: Words, clue: Cited, masks: Facts) -> list[tuple[Var, int]]:
    """The tightest cell again and again until one is left nothing, less the turns that this can do without."""
    order, now = list[Var](), dict(masks)
    while all(now.values()):
        left = {cell: mask for cell in now if (mask := left_for(w, clue, now, cell)) != now[cell]}
        if not left:
            return []
        order.append(cell := min(left, key=lambda cell: (left[cell].bit_count(), single(now[cell]))))
        now[cell] = left[cell]
    for turn in reversed(range(len(order) - 1)):
        *path, (_, last) = _walk(w, clue, masks, shorter := order[:turn] + order[turn + 1 :])
        order = order if last or not all(mask for _, mask in path) else shorter
    return _walk(w, clue, masks, order)


def dead_end(w: Words, clue: Cited, start: Facts) -> str:
    """`r4c6 would be 8 and r6c6 2 or 3, leaving nothing for r5c6`, if a few links show that this start fails."""
    masks = {cell: w.mask(cell) for cell in clue.vars} | start
    found = _to_a_dead_end(w, clue, masks) if is_linked(w, clue) else []
    if not found or found[_MOST_LINKS:] or single(masks[found[-1][0]]):
        return ""
    *path, (last, _) = found
    clauses = list[str]()
    for mask, turns in groupby(path, lambda turn: turn[1]):
        some = [cell for cell, _ in turns]
        is_set = some[1:] and mask.bit_count() == len(some) and w.shared(some)
        claim = w.values(some[0], mask) if w.is_denial(some[0], mask) else w.claim(some[0], mask)
        clauses.append(f"{w.names(some)} would be {w.together(mask) if is_set else claim}")
    twice = left_for(w, clue, masks | dict(path), last, repeats=True)
    if 0 < twice.bit_count() <= 2:
        return joined([*clauses, f"{w.name(last)} would have to repeat the {w.digits(twice)}"])
    return f"{joined(clauses)}, leaving nothing for {w.name(last)}" * bool(clauses)
