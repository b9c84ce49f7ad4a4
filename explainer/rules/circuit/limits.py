"""Explains an equation by its bounds: `the voltage is at least 12, and the right side is at most 4 × 3 = 12`."""

import re

from explainer.model.bits import highest, lowest, mask_of, members, single
from explainer.model.constraints import Facts
from explainer.model.phrases import listed
from explainer.rules.circuit.algebra import Form, Number, Side
from explainer.rules.circuit.reckoning import Options, pinned
from explainer.rules.circuit.working import Account, Working, number, sentences


def by_bounds(w: Working, form: Form, lost: Facts | None) -> Account | None:
    """Rules out these candidates, or with None the whole form. It says no more of a cell than it needs."""
    best = _Limits(w, form, w.masks, lost)
    if best.reason is None:
        return None
    for cell in w.unread(w.masks, w.law.cells):
        narrow, whole = w.masks[cell], w.whole[cell]
        above, below = whole >> lowest(narrow) << lowest(narrow), whole & (2 << highest(narrow)) - 1
        for wide in () if single(narrow) else (whole, above, below, above & below):
            wider = _Limits(w, form, best.masks | {cell: wide}, lost)
            if wider.figures == best.figures:
                best = wider
                break
    reading = w.reading(form, w.masks)
    told = [cell for cell in w.unread(w.masks, w.law.cells) if cell not in best.named]
    return Account(sentences(reading, w.facts(best.masks, told), best.reason or ""), best.left)


class _Limits:
    def __init__(self, w: Working, form: Form, masks: Facts, lost: Facts | None) -> None:
        self.w, self.form, self.masks, self.lost = w, form, masks, lost or {}
        self.reckoner, self.options = w.reckoner, w.options(masks)
        self.named: set[int] = set()  # cells that are a whole side, so that its bound says all that is needed
        self.left: Facts = {}
        self.reason: str | None = None
        if all(self.options) and lost is not None:
            self.reason = self._narrowing()
        elif all(self.options) and not self.reckoner.within(form, self.options):
            self.reason = self._gap(self.options)

    @property
    def figures(self) -> list[str] | None:
        """The reason's words, less notes on cells that differ. Wider candidates must not bring in other digits."""
        return None if self.reason is None else sorted(re.sub(r" \([^()]* differ\)", "", self.reason).split())

    def _narrowing(self) -> str | None:
        w, kept = self.w, self.reckoner.bounded(self.form, self.options)
        if kept is None:
            return None
        self.left = self._kept(kept)
        if any(self.left[cell] & mask for cell, mask in self.lost.items()):
            return None
        for sides in ((self.form.left, self.form.right), (self.form.right, self.form.left)):
            if not self.form.exceeds and not self.reckoner.reaches(*sides, self.options, True):
                return self._gap(self.options, sides)
        cuts = [(index, value) for index in range(len(kept)) for value in self._cuts(index, kept)]
        if (text := self._clauses(cuts)) is None:
            return None
        shown = list(self.options)
        for index, value in cuts:
            high = value > kept[index][-1]
            alone = (index,) in (self.form.left.amounts, self.form.right.amounts)
            edge = (kept[index][-1] + 1 if high else kept[index][0] - 1) if alone else value
            shown[index] = tuple(v for v in shown[index] if (v < edge if high else v > edge))
            if len(w.cells([index])) > 1 and not alone:
                text += f". That keeps {w.noun(index)} {'below' if high else 'above'} {value}"
        self.left = {cell: self._plain(cell, mask) for cell, mask in self._kept(tuple(shown)).items()}
        return text

    def _plain(self, cell: int, left: int) -> int:
        """A cell's result as a bound, where it is one, and otherwise as what the cell loses."""
        lost, whole = self.lost.get(cell, 0), self.w.whole[cell]
        if single(left):
            return left
        hull = whole & (2 << highest(left)) - (1 << lowest(left))
        if hull & lost or hull & self.masks[cell] != left:
            return whole & ~lost
        low, high = lost & (1 << lowest(left)) - 1, lost >> highest(left)
        return mask_of(d for d in members(whole) if (not low or d >= lowest(left)) and (not high or d <= highest(left)))

    def _kept(self, kept: Options) -> Facts:
        masks = list(self.masks.values())
        for index, values in enumerate(kept):
            self.reckoner.keep(index, set(values), masks)
        return dict(zip(self.masks, masks))

    def _cuts(self, index: int, kept: Options) -> list[int]:
        """The reader's values just beyond an amount's bounds, at each end that the conclusions need."""
        values, own = self.w.options(self.w.masks)[index], kept[index]
        below, above = [v for v in values if v < own[0]], [v for v in values if v > own[-1]]
        found = []
        for beyond, nearest in ((below, below[-1:]), (above, above[:1])):
            left = self._kept((*kept[:index], (*own, *beyond), *kept[index + 1 :]))
            if any(left[cell] & mask for cell, mask in self.lost.items()):
                found += nearest
        return found

    def _clauses(self, cuts: list[tuple[int, int]]) -> str | None:
        w, form, options = self.w, self.form, self.options
        clauses: dict[tuple[Side, bool], list[str]] = {}
        others = []
        for index, value in cuts:
            trial = pinned(options, index, value)
            high, low = self._failing(trial)
            own, other, most = (high, low, True) if index in high.amounts else (low, high, False)
            cause = f"a voltage of {value}" if w.noun(index) == "the voltage" else f"{w.noun(index)} = {value}"
            if index in other.amounts or not self.reckoner.extreme(own, trial, most):
                if not (gap := self._gap(trial)):
                    return None
                others.append(f"with {cause}, {gap}")
            else:
                found = clauses.setdefault((other, not most), [])
                if len(own.amounts) > 1:
                    effect = "give" if w.setting.terse else f"make {w.side(form, own)}"
                    found.append(f"{cause} would {effect} {self._limit(own, trial, most)}")
        parts = [[self._claim(side, options, most), listed(some)] for (side, most), some in clauses.items()]
        return "; ".join(filter(None, [*(", but ".join(filter(None, part)) for part in parts), *others]))

    def _failing(self, options: Options) -> tuple[Side, Side]:
        """The side that cannot get high enough, and the other."""
        form = self.form
        fine = self.reckoner.reaches(form.left, form.right, options, form.exceeds)
        return (form.right, form.left) if fine else (form.left, form.right)

    def _gap(self, options: Options, sides: tuple[Side, Side] | None = None) -> str | None:
        high, low = sides or self._failing(options)
        if not self.reckoner.extreme(high, options, True) or not self.reckoner.extreme(low, options, False):
            return None
        return ", and ".join(filter(None, (self._claim(side, options, side is high) for side in (low, high))))

    def _claim(self, side: Side, options: Options, most: bool) -> str:
        """`the voltage is at least 12`. Empty for a side that the equation already shows as one number."""
        w, cells = self.w, self.w.cells(side.amounts)
        if not cells or len(side.amounts) == 1 and side.amounts[0] in w.settled(w.masks):
            return ""
        self.named.update(() if cells[1:] else cells)
        return f"{w.side(self.form, side)} is {self._limit(side, options, most)}"

    def _limit(self, side: Side, options: Options, most: bool) -> str:
        """`at most 4 × 3 = 12`"""
        w, found = self.w, self.reckoner.extreme(side, options, most)
        assert found
        value, amounts = found
        bound = ("at most " if most else "at least ") * any(len(options[a]) > 1 for a in side.amounts)
        free = w.blind.options(tuple(self.masks.values()))
        free = tuple(own if own != wide else more for own, wide, more in zip(options, self.options, free))
        blind, differ = w.blind.extreme(side, free, most), ""
        if blind and blind[0] != value:
            moved = {index for index in amounts if amounts[index] != blind[1][index]}
            moved |= {a for pair in self.reckoner.unequal if {*pair} & moved and {*pair} <= {*amounts} for a in pair}
            cells = w.cells(sorted(moved))
            differ = f" ({w.t.names(cells)} differ)" if len(cells) == 2 else " (cells that see each other differ)"
        if len(amounts) == 1:
            return f"{bound}{value}{differ}"
        return f"{bound}{side.written(lambda a: str(amounts[a]))} {_equal(value)}{differ}"


def _equal(value: Number) -> str:
    return f"{'≈' if 1000 * value % 1 else '='} {number(f'{round(float(value), 3):g}')}"
