"""Words a bound that is counted along a rising line, with each cell's facts where the count meets them."""

from collections.abc import Sequence
from typing import NamedTuple

from explainer.model.argument import Lemma
from explainer.model.bits import highest, lowest, single
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import capital, framed, listed, spelled
from explainer.render.sentences.facts import joined
from explainer.render.sentences.names import FEW
from explainer.render.sentences.words import Words

_MOST_COUNTED = 5  # cells; more are read out as a row of digits
_MOST_GAPS = 1


class _Stop(NamedTuple):
    cell: Var
    counted: int  # its bound by the cells before it
    own: int  # and by its candidates too
    is_start: bool  # its candidates alone give that
    is_cut: bool  # it loses digits


def _stops(node: Lemma, w: Words, step: int) -> list[_Stop]:
    """Up the line, or with a `step` of -1 down it: from where the count starts to the last cell that it narrows."""
    cells, level, end = node.clue.vars, node.law.level or (), lowest if step > 0 else highest
    found, count = list[_Stop](), end(w.board.anything)
    for place in range(len(cells))[::step]:
        cell, mask = cells[place], w.mask(cells[place])
        is_placed = bool(w.position.placed >> cell & 1) and cell in w.premises
        if count < 0 or not (left := mask & (-1 << count if step > 0 else (2 << count) - 1)):
            return []
        short = (1 << lowest(left)) - 1 if step > 0 else -2 << highest(left)
        is_cut = bool(w.known[cell] & short & ~(w.conclusions or {}).get(cell, -1))
        stop = _Stop(cell, count, end(left), is_placed or count != end(left) == end(mask), is_cut)
        found = [*found, stop] if not stop.is_start or any(each.is_cut for each in found) else [stop]
        count = stop.own + step * (min(place, place + step) not in level)
    return found[: max((index + 1 for index, stop in enumerate(found) if stop.is_cut), default=0)]


def from_the_nearest(node: Lemma, w: Words) -> Words:
    """Of what is known of a rising line's cells, it reads out only the nearest ones that its result needs."""
    cells, shown = node.clue.vars, w.conclusions or {}
    narrow = next((each.narrow for each in node.clue.source.readings if each.law == node.law), None)
    placed = {cell: w.known[cell] for cell in cells if w.position.placed >> cell & 1}
    if node.law.level is None or not narrow or not shown or w.ending or not placed:
        return w

    def gives(facts: Facts) -> bool:
        kept = dict(zip(cells, narrow(tuple(facts.get(var, -1) & w.board.anything for var in cells)) or ()))
        return bool(kept) and not any(kept[var] & ~mask for var, mask in shown.items())

    def distance(cell: Var) -> int:
        return min(abs(cells.index(cell) - cells.index(other)) for other in shown)

    if not gives(needed := w.premises | placed):
        return w
    for cell in sorted(needed.keys() & set(cells), key=distance, reverse=True):
        if gives(rest := {var: mask for var, mask in needed.items() if var != cell}):
            needed = rest
    w.stated.update(w.premises.keys() - needed.keys())
    return w.but(premises={cell: mask for cell, mask in w.premises.items() if cell in placed} | needed)


def by_counting(node: Lemma, w: Words) -> str:
    """`r9c1 is at least 5, so further up the thermometer, r8c1 is at least 6`, if one way along it gives the result."""
    if node.law.level is None or not w.conclusions or w.ending or w.having or not w.board.contents.one_digit:
        return ""
    (step, stops), *more = [(step, stops) for step in (1, -1) if (stops := _stops(node, w, step))] or [(0, [])]
    gaps = [stop for stop in stops if stop.own != stop.counted and not stop.is_start]
    if more or not w.premises or not 0 < sum(stop.is_cut for stop in stops) <= _MOST_COUNTED or gaps[_MOST_GAPS:]:
        return ""
    way, end = ("up", "at least") if step > 0 else ("down", "at most")
    left = {cell: w.known[cell] & mask for cell, mask in w.conclusions.items()}
    if all(map(single, left.values())):
        return _in_order(node, w, stops, left, way)
    told = [stop for stop in stops if stop.is_cut or stop.is_start or stop.own != stop.counted]
    sentences, lead, bounds = list[str](), f"counting {way} {w.clue(node.clue)}, ", list[tuple[str, int]]()

    def close() -> None:
        clauses = [f"{who} {'is ' * (not index)}{end} {bound}" for index, (who, bound) in enumerate(bounds)]
        sentences.extend([capital(lead + listed(clauses))] * bool(bounds))
        bounds.clear()

    for stop, then in zip(told, [*told[1:], stops[-1]]):
        if not stop.is_start:
            bounds.append((w.name(stop.cell), stop.counted))
        if stop.is_start or stop.own != stop.counted:
            close()
            w.stated.discard(stop.cell)
            lead = _because(w, stop, not sentences)
            if not stop.is_start:
                bounds.append(("it", stop.own))
            elif not sentences:
                gap = (stops.index(then) - stops.index(stop)) * (len(told) == 2)
                lead += f"{f'{spelled(gap)} cells ' * (gap > 1)}further {way} {_line(node, w, stop.cell)}, "
    close()
    return ". ".join(sentences) + w.leaving(w.conclusions) + "."


def _because(w: Words, stop: _Stop, is_first: bool) -> str:
    """`r1c1 is 5, so `; in a case, with a word on a digit that it has left in the cell and not yet named."""
    cell, said = stop.cell, w.memory.case | w.memory.shown
    if w.position.supposed and stop.is_start and single(w.mask(cell)):
        if is_first and w.memory.shown == {cell: w.mask(cell)}:
            return "then "
        if not w.position.placed >> cell & 1 and cell not in said:
            return f"that leaves only {w.digits(w.mask(cell))} for {w.name(cell)}, so "
    if not stop.is_start and 1 < w.mask(cell).bit_count() <= FEW:
        w.stated.add(cell)
        return f"its candidates are {w.digits(w.mask(cell), 'and')}{w.since([cell])}, so "
    return f"{w.but(they=(cell,) * (not stop.is_start)).facts([cell])}, so "


def _line(node: Lemma, w: Words, cell: Var) -> str:
    """`its thermometer`, if the cell is on no other."""
    tag = node.clue.source.tag
    names = {each.source.name for each in w.model.constraints if each.source.tag == tag and cell in each.vars}
    return f"its {tag}" if len(names) == 1 else w.clue(node.clue)


def _in_order(node: Lemma, w: Words, stops: Sequence[_Stop], left: Facts, way: str) -> str:
    """Where the count settles every cell that it narrows, their digits stand for their bounds."""
    (first, *rest), digits = stops, w.but(conclusions={s.cell: left[s.cell] for s in stops if s.cell in left}).result()
    few = {stop.cell: w.known[stop.cell] for stop in rest if stop.cell in left and stop.own != stop.counted}
    start = w.facts([first.cell]) if first.is_start else ""
    if start and not few and w.position.supposed:
        w.stated.discard(first.cell)
        return capital(f"{_because(w, first, True)}the only way {way} {_line(node, w, first.cell)} is {digits}.")
    reasons = joined([*filter(None, [start, w.but(premises=few, stated=set()).facts()])])
    line = _line(node, w, first.cell) if start and not few else w.clue(node.clue)
    return capital(f"{framed('', reasons, ', so ')}the only way {way} {line} is {digits}.")
