"""A clue that has no total of its own gets one from a derived sum: a renban of three that makes 9 is {2,3,4}."""

from collections.abc import Iterator
from dataclasses import replace

from explainer.arguments import fillings
from explainer.arguments.subject import Aims, Arguing, Batches, Subject
from explainer.model.argument import MOST_LISTED
from explainer.model.bits import mask_of, members, union
from explainer.model.constraints import Facts, Sum
from explainer.model.inference import Filter, Inference
from explainer.model.law import Law, Masks
from explainer.propagate.filters.fillings import FillingsFilter
from explainer.propagate.position import Position
from explainer.propagate.view import View
from explainer.techniques.classes.shares import Shares

TOTALLED = 46
_MOST_CELLS = 5
_MOST_OTHERS = 2


def totalled_clues(position: Position) -> Iterator[Inference]:
    """The sum must hold all the clue's cells, once each, and few others."""
    view = position.view
    sums = [(c, mask_of(c.vars)) for c in position.derived if isinstance(c, Sum) and c.low == c.high]
    for clue in view.kept(_without_totals) if sums else ():
        for total, cells in sums if (clue.mask & ~position.placed).bit_count() > 1 else ():
            if clue.mask & ~cells or len(total.vars) - len(clue.vars) > _MOST_OTHERS:
                continue
            weights = {weight for var, weight in zip(total.vars, total.weights) if clue.mask >> var & 1}
            if weights in ({1}, {-1}) and (listed := view.kept(Shares).listed(clue)):
                if found := view.built(_Totalled, listed, total).infer(position.domains):
                    yield found


def _without_totals(view: View) -> list[Filter]:
    """The short clues on cells alone that are no sums."""
    short = (c for c in (*view.filters, *view.joints) if c.source.lines and len(c.vars) <= _MOST_CELLS)
    plain = (clue for clue in short if all(map(view.model.is_cell, clue.vars)))
    return [clue for clue in plain if not any(isinstance(piece, Sum) for piece in clue.cites)]


class _Totalled(Arguing):
    """It narrows only the clue's cells and the sum's others, and only where the clue's combinations can be listed."""

    def __init__(self, clue: FillingsFilter, total: Sum) -> None:
        sign = total.weights[total.vars.index(clue.vars[0])]
        self.others = {var: -sign * w for var, w in zip(total.vars, total.weights) if not clue.mask >> var & 1}
        self.clue, self.total, self.base = clue, total, sign * (total.low or 0)
        source = replace(clue.source, tag="", law=Law("Total of a clue", at=clue.source.law.at), readings=())
        super().__init__(source, (total, *clue.cites), (*clue.vars, *self.others), TOTALLED)
        self.rows: dict[tuple[int, ...], int] = {(): -1}  # the fillings with each choice of digits
        for uses in clue.uses:
            longer: dict[tuple[int, ...], int] = {}
            for digits, rows in self.rows.items():
                for digit, using in uses.items():
                    if both := rows & using:
                        key = tuple(sorted((*digits, digit)))
                        longer[key] = longer.get(key, 0) | both
            self.rows = longer

    def totals(self, masks: Masks) -> set[int]:
        """What the sum's other terms leave for the clue."""
        found = {self.base}
        for weight, mask in zip(self.others.values(), masks[len(self.clue.vars) :]):
            found = {total + weight * value for total in found for value in members(mask)}
        return found

    def ways(self, masks: Masks) -> list[tuple[int, ...]]:
        alive, totals = self.clue.alive(masks), self.totals(masks)
        return sorted(digits for digits, rows in self.rows.items() if rows & alive and sum(digits) in totals)

    def compute(self, masks: Masks) -> Masks | None:
        if len(ways := self.ways(masks)) > MOST_LISTED:
            return masks
        if not ways:
            return None
        size, used, made = len(self.clue.vars), union(map(mask_of, ways)), set(map(sum, ways))
        kept = [mask & used for mask in masks[:size]]
        for i in range(size, len(masks)):
            values = members(masks[i])
            kept.append(mask_of(v for v in values if made & self.totals((*masks[:i], 1 << v, *masks[i + 1 :]))))
        return tuple(kept)

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        yield fillings.moves(subject, masks, subject.open(masks))
