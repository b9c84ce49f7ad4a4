"""The sentences for a projection. Each accounts for every cell two away."""

from collections.abc import Sequence
from dataclasses import dataclass

from explainer.model.bits import mask_of, members, single
from explainer.model.board import Cell
from explainer.model.constraints import Var
from explainer.model.phrases import a_number, capital, either, listed
from explainer.model.telling import Said, Telling
from explainer.rules.zones.contents import IN, contents_of
from explainer.rules.zones.pencil import in_sight, live, options, side
from explainer.rules.zones.words import change, facts, joined, leaving, placings, so

_IDEA = "A projection is two cells from its S-cell, is out of the zones, and holds the S-cell's digit total alone."


@dataclass(frozen=True)
class Aim:
    """A cell, its projection variable, the cells two away, and their zone variables."""

    cell: Cell
    cast: Var
    targets: Sequence[Cell]
    zones: Sequence[Var]

    def say_room(self, t: Telling) -> Said:
        """The cell loses the pairs whose total no cell two away can show."""
        contents, name = contents_of(t.model.board), t.name(self.cell)
        kept, lost = (0, live(t, self.cell)) if t.impossible else change(t, self.cell)
        totals = contents.totals_of(lost & contents.projectable)
        if not totals or lost & ~contents.double:
            return Said("Projection", so(t, facts(t, [self.cast]) or "a projection holds one digit"), _IDEA)
        pairs = (kept | lost) & contents.double
        if not kept & ~contents.double:
            opening = f"the S-cell {name} is {options(t, pairs)}"
        else:
            opening = f"as an S-cell, {name} would be {options(t, pairs)}"
        wanted = f"show a total of {either(totals)} for it"
        if all(side(t, target, zone) == IN for target, zone in zip(self.targets, self.zones)):
            wanted = "be its projection"
        reason = f"No cell can {wanted}: two away, {self._barred(t, totals)}."
        if t.impossible:
            ending = "That is impossible."
        elif not kept & contents.double:
            ending = f"So {name} is not an S-cell{leaving(placings(t))}."
        elif single(kept) and placings(t):
            ending = f"That leaves a total of {contents.totals_of(kept)[0]}: {placings(t)[0]}."
        else:
            ending = f"So {name} is not {options(t, lost)}{leaving(placings(t))}."
        return Said("No projection", f"{capital(opening)}. {reason} {ending}", _IDEA)

    def say_landing(self, t: Telling) -> Said:
        """Where an S-cell's projection can be; or what follows for that cell, once it is known."""
        contents, name, mask = contents_of(t.model.board), t.name(self.cell), live(t, self.cell)
        if not (totals := contents.totals_of(mask & contents.projectable)):
            return Said("Projection", so(t, f"{facts(t, [self.cell])}, too much for a projection"), _IDEA)
        if not t.impossible and list(t.conclusions) != [self.cast]:
            about = [var for var in t.conclusions if var != self.cast]
            total = f", whose total is {either(totals)}" * (any(map(t.model.is_cell, about)) and not single(mask))
            (target,) = (self.targets[index - 1] for index in members(t.after(self.cast)))
            reason = f"{t.name(target)} is the projection of {name}{total}"
            return Said("Projection", so(t, reason, about), _IDEA)
        opening = f"The S-cell {name} ({options(t, mask)}) needs a projection of {either(totals)}."
        left = [] if t.impossible else [c for i, c in enumerate(self.targets, 1) if t.after(self.cast) >> i & 1]
        ending = f"That leaves {t.names(left, 'or')}." if left else "That leaves it none, which is impossible."
        if len(left) == 1:
            ending = f"So {t.name(left[0])} is the projection of {name}."
        barred = self._barred(t, totals, left)
        return Said("Projection", f"{opening} {f'Two away, {barred}. ' * bool(barred)}{ending}", _IDEA)

    def _barred(self, t: Telling, totals: Sequence[int], left: Sequence[Cell] = ()) -> str:
        """Why each cell two away, but for those left, cannot show any of these totals: the plainest reason."""
        contents = contents_of(t.model.board)
        digits = mask_of(totals) & contents.lone
        wanted = either(members(digits))
        seen = listed(map(a_number, members(digits))) if digits.bit_count() < 3 else "each of those digits"
        groups: dict[tuple[str, str], list[Cell]] = {}
        for target, zone in zip(self.targets, self.zones):
            if target in left:
                continue
            if t.known[target] == contents.empty:
                why = "is empty", "are empty"
            elif single(t.known[target]) and t.known[target] & contents.double:
                why = "is an S-cell", "are S-cells"
            elif single(t.known[target]) and not t.known[target] & digits:
                why = "holds another digit", "hold other digits"
            elif side(t, target, zone) == IN:
                why = "is in a zone", "are in zones"
            elif not digits & ~in_sight(t, target):
                why = f"sees {seen}", f"see {seen}"
            elif not live(t, target) & digits:
                why = (f"can no longer be a lone {wanted}",) * 2
            else:
                why = "was ruled out as its projection", "were ruled out as its projection"
            groups.setdefault(why, []).append(target)
        return joined([f"{t.cells(who)} {why[len(who) > 1]}" for why, who in groups.items()])
