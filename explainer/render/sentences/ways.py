"""Writes out the ways to fill a clue, and the facts that lead up to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, groupby, pairwise, permutations

from explainer.model.argument import Among, Fillings, Way
from explainer.model.bits import lowest, members, single
from explainer.model.constraints import Sum
from explainer.model.phrases import capital, dashed, either, framed, listed, spelled
from explainer.render.pointers import are_many
from explainer.render.sentences import lemmas
from explainer.render.sentences.combinations import as_runs
from explainer.render.sentences.sums import (
    constants,
    in_a_line,
    left_over,
    oriented,
    terms_of,
)
from explainer.render.sentences.words import Words

MOST_TRIED = 2000  # ways to fill a clue


@dataclass
class _Slot:
    parts: Sequence[Among]  # of ways that differ in nothing else
    w: Words

    def __format__(self, form: str) -> str:
        each = dict.fromkeys(digits_of(self.w, part) for part in self.parts)
        places = dict.fromkeys(self.w.names(part.cells) for part in self.parts)
        return ", or ".join(places) if form == "cells" else either(each)


def digits_of(w: Words, part: Among) -> str:
    """`5`, `{1,2,4}`, or `two of {1,2,4}`."""
    if not part.cells[1:]:
        return w.values(part.cells[0], part.values)
    if part.values.bit_count() > max(len(part.cells) + 1, len(w.board.digits) - 3):
        return f"{spelled(len(part.cells))} digits" + framed(" other than ", w.digits(w.board.anything & ~part.values))
    return "digits from " * (part.values.bit_count() > len(part.cells)) + w.together(part.values)


def sum_of(node: Fillings) -> Sum | None:
    piece, *more = node.clue.pieces
    return piece if isinstance(piece, Sum) and not more else None


def cells_of(node: Fillings) -> list[int]:
    return [cell for part in node.ways[0] for cell in part.cells]


def _way(w: Words, node: Fillings, way: Way) -> str:
    if not (total := sum_of(node)) or len(way) == 1:
        each = [digits_of(w, part) for part in way]
        return dashed(each) if all(len(part.cells) == 1 for part in way) else listed(each)
    terms, cells = terms_of(total), [cell for part in way for cell in part.cells]
    sign = oriented(total, cells)
    sides = [[part for part in way if terms[part.cells[0]] * sign * side > 0] for side in (1, -1)]
    texts = [[_term(w, part, terms[part.cells[0]], len(side) == 1) for part in side] for side in sides]
    if sides[1]:
        texts = [own + more for own, more in zip(texts, constants([sign * n for n in left_over(w, total, cells)]))]
    return " = ".join(" + ".join(side) for side in texts if side)


def _term(w: Words, part: Among, weight: int, alone: bool) -> str:
    """`5`, `2×5` or `(4 + 8)`"""
    text = " + ".join(map(str, members(part.values))) if part.cells[1:] else digits_of(w, part)
    return f"{abs(weight)}×" * (abs(weight) > 1) + (
        f"({text})" if part.cells[1:] and (abs(weight) > 1 or not alone) else text
    )


def options(w: Words, node: Fillings, last: str = "or") -> str:
    """`{1,2,5} or {1,3,4}`"""
    if template := node.clue.source.law.way:
        runs = groupby(node.ways, lambda way: (way[0], way[1].cells) if len(way) == 2 and way[1].cells[1:] else way)
        if len({tuple(part.values for part in way) for way in node.ways}) == 1 and "{1:cells}" not in template:
            runs = groupby(node.ways, lambda way: ())  # they differ only in their place
        slots = [[_Slot(parts, w) for parts in zip(*run)] for _, run in runs]
        ways = [template.split("|")[-(len(each) < 2)].format(*each) for each in slots]
        return ("; or " if len(ways) < len(node.ways) else ", or ").join(ways)
    if text := as_runs(w, node):
        return text
    ways = [_way(w, node, way) for way in unmirrored(node)]
    if len(ways) < len(node.ways) and not node.ways[0][0].cells[1:]:
        return f"{either(ways)} (in either direction)"
    if len(ways) < len(node.ways):
        return f"{'; or '.join(ways)}{',;'[bool(ways[1:])]} in {'some' if node.ways[0][2:] else 'either'} order"
    if not sum_of(node) and 1 < len(node.ways[0]) < len(cells_of(node)):
        return "; or ".join(ways)
    return (
        f"{', '.join(ways[:-1])}, {last} {ways[-1]}"
        if ways[1:] and sum_of(node) and len(cells_of(node)) > 2 and node.ways[0][1:]
        else listed(ways, last)
    )


def unmirrored(node: Fillings) -> Sequence[Way]:
    """Its fillings; but one for all its orders, where a line can be turned round or like groups of cells can swap."""
    rows, sizes = {tuple(part.values for part in way) for way in node.ways}, {len(p.cells) for p in node.ways[0]}
    if sizes == {1} and len(node.ways) > 2 and not sum_of(node) and is_a_walk(node, cells_of(node)):
        if all(row[::-1] in rows and row[::-1] != row for row in rows):
            return [way for way in node.ways if [p.values for p in way] < [p.values for p in way[::-1]]]
    if sum_of(node) or node.clue.source.law.way or len(sizes) > 1 or sizes == {1} or node.ways[0][3:]:
        return node.ways
    if any(order not in rows for row in rows for order in permutations(row)):
        return node.ways
    return list({tuple(sorted(part.values for part in way)): way for way in node.ways[::-1]}.values())[::-1]


def is_a_walk(node: Fillings, cells: list[int]) -> bool:
    """Whether each cell is joined to the next by a piece of the clue."""
    steps = [set(piece.vars) for piece in node.clue.pieces]
    return all(set(pair) in steps for pair in pairwise(cells))


def in_order(w: Words, cells: Sequence[int], node: Fillings) -> bool:
    """Whether they are listed one by one in the order of their joint name, such as `r6c345`."""
    return len(cells) == len(node.ways[0]) > 2 and list(cells) == sorted(cells) and in_a_line(w, cells)


def sight_of(w: Words, node: Fillings) -> str:
    """` (all in box 5)`, for cells whose differing the clue itself does not ask."""
    cells = cells_of(node)
    own = (c for c in w.position.view.apart if c.source.lines == node.clue.source.lines and c.source.lines)
    if len(cells) < 2 + (not sum_of(node)) or any(set(cells) <= set(c.vars) for c in own):
        return ""
    if sum_of(node) and not any(part.cells[1:] for part in node.ways[0]) and len(cells) > 3:
        return ""
    if node.clue.source.needs and not node.ways[1:]:
        return ""
    if in_a_line(w, cells) or not _could_repeat(w, node, cells):
        return ""
    if w.shared(cells):
        return w.housed(cells)
    if sum_of(node) and not node.ways[0][1:] and not node.clue.source.name:
        rules = w.rules_of_sight(cells, cells)
        return framed(" (which all see each other, counting ", rules, ")")
    if sum_of(node) or node.clue.source.law.way:
        return ""
    joined = [set(piece.vars) for piece in node.clue.pieces if len(piece.vars) == 2]
    pairs = [pair for pair in combinations(cells, 2) if w.sees(*pair) and set(pair) not in joined]
    return f" (as {w.names(pairs[0])} {w.share(pairs[0])})" if len(pairs) == 1 and not in_a_line(w, pairs[0]) else ""


def _could_repeat(w: Words, node: Fillings, cells: list[int]) -> bool:
    """Whether the clue itself would take one digit in two of the cells; or that is too much to try."""
    if any(var not in cells and not single(w.mask(var)) for var in node.clue.vars):
        return True
    rows = w.rows(node.clue.pieces, w.as_known(node.clue.vars))
    return not rows or any(len({row[cell] for cell in cells}) < len(cells) for row in rows)


def unrepeated(w: Words, cells: Sequence[int], sight: str) -> str:
    """Stands for the `sight` of cells that the clause does not name."""
    house = w.shared(cells) * bool(sight)
    return f" without a repeat in {house}" if house else sight


def by_marks(w: Words) -> bool:
    """Leaves the premises to the step's picture, if it has one and they are a long recital."""
    unsaid = {var: mask for var, mask in w.premises.items() if var not in w.stated}
    if w.memory.marked and w.is_true and are_many(unsaid) and all(map(w.model.is_cell, unsaid)):
        w.stated.update(unsaid)
        w.having = f"with the candidates shown above{' and ' if w.having else ', '}{w.having}"
        return True
    return False


def leading(w: Words, facts: str, whose: str = "its") -> str:
    """The facts, to lead into what they leave. What a house asks of the clue is a further reason, in a new sentence."""
    if not facts or not w.having:
        return framed("", facts, ", so ") + w.having
    if w.held and single(w.held.values):
        return f"{facts}. With {w.a(lowest(w.held.values))} among {whose} digits, "
    return f"{facts}. {capital(w.having)}"


def news(w: Words, whole: bool) -> str:
    """The premises. Unless they are wanted `whole`, those that the sentence before gave are not said again."""
    if by_marks(w):
        return ""
    shown = w.just_shown()
    if whole or not shown or w.having:
        return lemmas.facts(w)
    w.stated.update(shown)
    w.having = "then " * (not w.premises.keys() - w.stated)
    return framed("also, ", lemmas.facts(w, opening=False))
