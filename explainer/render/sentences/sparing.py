"""Words what a sum has to spare, and the digits that would overspend it."""

from collections.abc import Sequence

from explainer.model.argument import Bound, Extreme
from explainer.model.bits import highest, lowest, mask_of, members, union
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import capital, either, framed
from explainer.propagate.subsets import digit_sets
from explainer.render.sentences.extremes import (
    against,
    amount_of,
    extremes,
    of_the_groups,
    side_by_side,
)
from explainer.render.sentences.sums import (
    terms_of,
)
from explainer.render.sentences.words import Words

TIGHT = 3  # with more to spare, no reader keeps the limits in mind


def all_extremes(w: Words, node: Bound) -> tuple[str, str]:
    """Every group at its extreme; and what they come to, if that is still to be said."""
    if both := side_by_side(w, node):
        return w.having + both, ""
    is_least = node.low == (terms_of(node.total)[node.groups[0].cells[0]] > 0)
    is_one_sided = len({terms_of(node.total)[group.cells[0]] > 0 for group in node.groups}) == 1
    heading = f"take each part at its {'least' if is_least else 'greatest'}:" * is_one_sided
    return w.having + extremes(w, node, node.groups, heading), against(w, node)


def with_spare(node: Bound, made: str) -> str:
    lead = capital(framed("", made, ", which") or "that")
    return f"{lead} leaves {'only ' * (node.spare <= TIGHT)}{node.spare} to spare"


def spent(w: Words, node: Bound, are_told: bool = True) -> str:
    """From what there is to spare to the result. A digit that the spare alone would allow gets its own working.

    Unless the groups' extremes `are_told` just before, that working names its group.
    """
    far: list[str] = []
    for group in (group for group in node.groups if group.cells[1:] and not w.ending):
        weight = terms_of(node.total)[group.cells[0]]
        least, room = node.low == (weight > 0), node.spare // abs(weight)
        near = mask_of(range(max(0, group.values[0] - room), group.values[-1] + room + 1))
        sharp = {c: m for c, m in (w.conclusions or {}).items() if c in group.cells and w.known[c] & near & ~m}
        is_alone = sum(bool(each.cells[1:]) for each in node.groups) == 1
        whose = "their total" if are_told and not node.groups[2:] and is_alone else w.cells(group.cells)
        far += too_far(w, node, group, sharp, f"{'raise' if least else 'cut'} {whose} from {sum(group.values)} to")
    trials = framed("", of_the_groups(w, node), ", so ") + each_too(far, "far") if far else ""
    return f"{framed('. ', capital(trials))}. Hence {w.result()}"


def too_far(w: Words, node: Bound, group: Extreme, shown: Facts, verb: str) -> list[str]:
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


def each_too(trials: Sequence[str], word: str) -> str:
    """One sentence a trial, and then the verdict on them all."""
    if not trials[1:]:
        return framed("", "".join(trials), f", which is too {word}")
    return ". ".join([trials[0], *map(capital, trials[1:]), f"{'All' if trials[2:] else 'Both'} are too {word}"])


def _best(w: Words, node: Bound, group: Extreme, narrowed: Facts) -> tuple[int, ...]:
    """The group's extreme with some cells narrowed, and with any digit that a house has put among them."""
    held = w.held.values if w.held and set(w.held.cells) <= set(group.cells) else 0
    ways = digit_sets([w.mask(cell) & narrowed.get(cell, -1) for cell in group.cells])
    end = min if node.low == (terms_of(node.total)[group.cells[0]] > 0) else max
    return end((way for way in ways if mask_of(way) & held == held), key=sum, default=())
