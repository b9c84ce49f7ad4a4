"""What a rising run allows, in words: count up from its low end, or down from its high end."""

from collections.abc import Sequence

from explainer.model.bits import highest, lowest, members, single
from explainer.model.board import Cell
from explainer.model.inference import Masks
from explainer.model.phrases import capital, either, listed
from explainer.model.telling import Telling

_FEW = 3


def rising(masks: Masks) -> Masks | None:
    """The digits that cells with these candidates can have, if each is more than the one before."""
    left = list(masks)
    for index in range(1, len(left)):
        left[index] &= -2 << lowest(left[index - 1])
        if not left[index]:
            return None
    for index in range(len(left) - 1, 0, -1):
        left[index - 1] &= (1 << highest(left[index])) - 1
    return tuple(left)


def chain(t: Telling, cells: Sequence[Cell], working: str) -> str:
    """`r1c4 < r1c3`: the part of the run that the working speaks of."""
    names = list(map(t.name, cells))
    named = [index for index, name in enumerate(names) if name in working]
    return " < ".join(names[named[0] : named[-1] + 1] if named[1:] else names)


def squeeze(t: Telling, cells: Sequence[Cell]) -> str:
    """The sentences that give the conclusions about these cells, which rise in this order."""
    sentences, left = [], {cell: t.model.variables[cell].domain for cell in cells if cell in t.conclusions}
    lost = {cell: t.known[cell] & ~t.conclusions[cell] for cell in left}
    for order, up in ((cells, True), (cells[::-1], False)):
        count = _Count(t, order, up)
        cut = {i: gone for i, cell in enumerate(order) if (gone := lost.get(cell, 0) & ~count.allowed(0, i))}
        if not cut:
            continue
        start = max(s for s in range(min(cut)) if not any(count.allowed(s, i) & gone for i, gone in cut.items()))
        sentences.append(count.told(start, max(cut)))
        for index in cut:
            left[order[index]] &= count.allowed(start, index)
    if not sentences or any(left[cell] & gone for cell, gone in lost.items()):
        return t.so(t.facts(cells))
    placed = listed(t.placing(cell, lowest(t.after(cell))) for cell in left if single(t.after(cell)))
    text = ". ".join(map(capital, sentences))
    if not placed:
        return f"{text}."
    return f"{text}, leaving {placed}." if len(sentences) == 1 else f"{text}. That leaves {placed}."


def overflow(t: Telling, cells: Sequence[Cell]) -> str:
    """Why these cells cannot rise in this order, without a full stop. Empty if they can."""
    count = _Count(t, cells, True)
    end = next((i for i, cell in enumerate(cells) if not _own(t, cell) & count.allowed(0, i)), None)
    if not end:
        return ""
    top = _own(t, cells[end])
    start = max(s for s in range(end) if not top & count.allowed(s, end))
    if not count.allowed(start, end):
        return capital(f"{count.told(start, end - 1)}, which leaves nothing higher for {t.name(cells[end])}")
    limit = f"{'' if single(top) else 'at most '}{highest(top)}"
    return capital(f"{count.told(start, end)}, but {t.name(cells[end])} is {limit}")


def _own(t: Telling, cell: Cell) -> int:
    return t.known[cell] & t.given(cell) or t.given(cell)


class _Count:
    """Goes along the cells, giving each the nearest of its candidates that passes the one before."""

    def __init__(self, t: Telling, cells: Sequence[Cell], up: bool) -> None:
        self.t, self.cells, self.up = t, cells, up
        self.nearest = lowest if up else highest

    def allowed(self, start: int, index: int) -> int:
        """The digits that the cells from `start` on leave for this one."""
        whole = free = self.t.model.board.anything
        for cell in self.cells[start:index]:
            if not (own := _own(self.t, cell) & free):
                return 0
            digit = self.nearest(own)
            free = whole & (-2 << digit if self.up else (1 << digit) - 1)
        return free

    def told(self, start: int, end: int) -> str:
        """`r1c4 is 2, so r1c3 is at least 4 (it cannot be 3)`; or for more cells, their limits in a row."""
        t, first = self.t, _own(self.t, self.cells[start])
        bound, limits, skips = "at least" if self.up else "at most", [self.nearest(first)], {}
        for index in range(start + 1, end + 1):
            cell, free = self.cells[index], self.allowed(start, index)
            limits.append(digit := self.nearest(free if index == end else free & _own(t, cell) or free))
            if skipped := [d for d in members(free) if (d < digit if self.up else d > digit)]:
                skips[t.name(cell)] = f"cannot be {either(skipped)}"
        names = list(map(t.name, self.cells[start : end + 1]))
        if len(names) > _FEW:
            why = listed(f"{name} {skip}" for name, skip in skips.items())
            span = f"counting {'up' if self.up else 'down'} from {names[0]} to {names[-1]}"
            return f"{span}, the {'least' if self.up else 'most'} they can be is {listed(limits)}" + f" ({why})" * bool(
                why
            )
        items = [
            f"{name} is {bound} {limit}" + f" (it {skips.get(name)})" * (name in skips)
            for name, limit in zip(names, limits)
        ]
        opening = f"{names[0]} is {limits[0]}" if single(first) else items[0]
        return f"{opening}, so {listed(items[1:])}" if items[1:] else opening
