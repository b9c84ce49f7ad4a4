"""The arguments about a clue with layouts: what one cell may hold if it counts or not, and the few layouts left."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from explainer.model.argument import MOST_LISTED
from explainer.model.bits import highest, is_run, lowest, mask_of, members, union
from explainer.model.constraints import Facts, Var
from explainer.model.law import Law
from explainer.model.model import Model
from explainer.model.phrases import either, grouped, listed, spans
from explainer.rules.layers.layer import NO, OPEN, YES
from explainer.rules.layers.shading.layouts import Layout, Line, fitted, laid_out
from explainer.rules.layers.spotting import Later, Spotted, spot
from explainer.rules.own.naming import Clue

_FEW = 3  # candidates, for a premise to name them and not those that are gone


def read_layouts(model: Model, clue: Clue) -> bool:
    """States the clue and its lemmas, if it has layouts."""
    if line := laid_out(model, clue):
        source = line.whole.source
        source = replace(source, law=replace(source.law, cost=24), shows=model.showing(source, line.whole.vars))
        spot(model, source, line.whole.vars, _Picking(line).find)
    return bool(line)


class _Reading(NamedTuple):
    """One argument. Its `shows` gives None for a contradiction."""

    shows: Callable[[Facts], Facts | None]
    words: Callable[[Facts], tuple[str, int]]  # with its cost


class _Picking:
    """A set of layouts is a mask."""

    def __init__(self, line: Line) -> None:
        self.line, self.layer, self.cells, self.layouts = line, line.layer, line.cells, line.layouts
        self.flags = [self.layer.flags[cell] for cell in self.cells]
        self.anything = self.layer.board.anything
        self.having = {
            flag: {
                YES: self._those(lambda layout, place=place: not layout.outside >> place & 1),
                NO: self._those(lambda layout, place=place: not layout.inside >> place & 1),
            }
            for place, flag in enumerate(self.flags)
        }
        if line.choice is not None:
            self.having[line.choice] = {s: self._those(lambda layout, s=s: layout.side == s) for s in (NO, YES)}
        self.counting = [self._those(lambda layout, p=p: layout.counted >> p & 1) for p in range(len(self.cells))]
        self.allowing: list[dict[int, int]] = [{} for _ in self.cells]  # by the digits that they let a place have
        for number, layout in enumerate(self.layouts):
            for own, mask in zip(self.allowing, self._left(layout, [self.anything] * len(self.cells)) or ()):
                own[mask] = own.get(mask, 0) | 1 << number
        self.whole = {var: OPEN if var in self.having else self.anything for var in line.whole.vars}
        self.taking = cache(self._taking)
        self.readings = [_Reading(self._by_list, self._listed)]
        for side in (NO, YES) if line.choice is not None else ():
            self.readings.append(_Reading(partial(self._by_colour, side), partial(self._coloured, side)))
        self.alone = [_Reading(partial(self._by_cell, p), partial(self._one_cell, p)) for p in range(len(self.cells))]

    def _those(self, test: Callable[..., object]) -> int:
        return mask_of(number for number, layout in enumerate(self.layouts) if test(layout))

    def _taking(self, place: int, digits: int) -> int:
        return union(layouts for mask, layouts in self.allowing[place].items() if mask & digits)

    def _left(self, layout: Layout, masks: Sequence[int]) -> list[int] | None:
        """Each cell's candidates in that layout."""
        left, used = list(masks), []
        for places, totals in layout.groups:
            own, must = fitted(tuple([masks[place] for place in members(places)]), totals)
            used.append((places, must))
            for place, mask in zip(members(places), own):
                left[place] = mask
        for places, must in used:
            left = [mask if places >> place & 1 else mask & ~must for place, mask in enumerate(left)] if must else left
        return left if all(left) else None

    def _shaped(self, known: Facts) -> int:
        """The layouts that the shading allows."""
        left = (1 << len(self.layouts)) - 1
        for var, own in self.having.items():
            if known[var] != OPEN:
                left &= own[known[var]]
        return left

    def _plausible(self, known: Facts) -> int:
        """Those in which, too, each cell by itself has a digit for its part."""
        left = self._shaped(known)
        for place, cell in enumerate(self.cells):
            left &= self.taking(place, known[cell])
        return left

    def _live(self, layouts: int, known: Facts) -> dict[int, list[int]]:
        masks = [known[cell] for cell in self.cells]
        return {n: left for n in members(layouts) if (left := self._left(self.layouts[n], masks))}

    def find(self, known: Facts) -> Iterator[Later]:
        news = False
        for reading in self.readings:
            if (shows := _new(reading.shows(known), known)) != {}:
                news = True
                yield Later(shows, partial(self._told, reading, known, shows))
        for reading in self.alone if not news and self._plausible(known).bit_count() > MOST_LISTED else ():
            if (shows := _new(reading.shows(known), known)) != {}:
                yield Later(shows, partial(self._told, reading, known, shows))

    def _told(self, reading: _Reading, known: Facts, shows: Facts | None, _: Sequence[int]) -> Spotted:
        """It keeps the premises without which it would list a layout that the reader has ruled out."""
        listing = self._standing(known) if reading in self.readings else None
        facts = self._widened(reading, known, shows, self.whole, lambda wider: listing in (None, self._standing(wider)))
        return self._spotted(reading, known, facts, shows)

    def _cut(
        self, reading: _Reading, known: Facts, shows: Facts | None, wanted: Collection[Var], outside: Sequence[int]
    ) -> Spotted:
        """In a case, it does without all that it can of what the case has shown."""
        shows = shows and ({var: mask for var, mask in shows.items() if var in wanted} or shows)
        return self._told(
            reading, self._widened(reading, known, shows, {v: outside[v] for v in known}, bool), shows, ()
        )

    def _standing(self, known: Facts) -> int:
        """The layouts that a list would have: the live ones, and any that it takes to rule a colour out."""
        layouts = self._plausible(known)
        return mask_of(self._live(layouts, known)) or layouts if layouts.bit_count() <= MOST_LISTED else -1

    def _widened(
        self, reading: _Reading, known: Facts, shows: Facts | None, widest: Facts, allowed: Callable[[Facts], bool]
    ) -> Facts:
        gone = {var: known[var] & ~mask for var, mask in (shows or {}).items()}

        def follows(facts: Facts) -> bool:
            if (found := reading.shows(facts)) is None or shows is None:
                return found is shows and allowed(facts)
            return not any(found.get(var, -1) & lost for var, lost in gone.items()) and allowed(facts)

        facts = dict(known)
        for var in (*reversed(self.cells), *reversed(self.having)):
            if facts[var] != widest[var] and follows(wider := facts | {var: widest[var]}):
                facts = wider
        for cell in (cell for cell in self.cells if facts[cell].bit_count() > _FEW):
            for digit in members(widest[cell] & ~facts[cell]):
                facts[cell] |= follows(facts | {cell: facts[cell] | 1 << digit}) << digit
        return facts

    def _spotted(self, reading: _Reading, known: Facts, facts: Facts, shows: Facts | None) -> Spotted:
        (says, cost), law, found = reading.words(facts), self.line.whole.source.law, reading.shows(facts) or {}
        says += ". So {result}." if shows else "."
        law = Law(f"{law.technique}: which cells count", says, idea=law.idea, cost=cost)
        premises = {var: mask for var, mask in facts.items() if mask != self.whole[var]}
        shown = shows and {var: found[var] for var in shows if var in found}
        return Spotted(law, (self.line.whole,), premises, shown, cut=partial(self._cut, reading, known, shows))

    # The few layouts that are left

    def _by_list(self, known: Facts) -> Facts | None:
        if (layouts := self._plausible(known)).bit_count() > MOST_LISTED:
            return {}
        if not (live := self._live(layouts, known)):
            return None
        some, shown = mask_of(live), dict(zip(self.cells, map(union, zip(*live.values()))))
        return shown | {v: YES * bool(own[YES] & some) | NO * bool(own[NO] & some) for v, own in self.having.items()}

    def _by_colour(self, side: int, known: Facts) -> Facts:
        choice = self.line.choice
        assert choice is not None
        if known[choice] != OPEN or (layouts := self._plausible(known | {choice: side})).bit_count() > MOST_LISTED:
            return {}
        return {} if self._live(layouts, known) else {choice: OPEN - side}

    def _coloured(self, side: int, known: Facts) -> tuple[str, int]:
        assert self.line.choice is not None
        says, cost = self._no_way(known | {self.line.choice: side}, "would")
        return f"if {{clue}} counted its {self.layer.words.cells(side)}, {says}", cost

    def _listed(self, known: Facts) -> tuple[str, int]:
        lead = f"{self.line.whole.source.law.at} {{clue}}, "
        if live := self._live(self._plausible(known), known):
            return lead + self._ways(live, "must"), 21 + 2 * len(live)
        says, cost = self._no_way(known, "must")
        return lead + says, cost

    def _no_way(self, known: Facts, verb: str) -> tuple[str, int]:
        shaped, name = self._shaped(known), self.layer.board.name
        if not shaped:
            return "there would be no room for the cells that count", 22
        for place, cell in enumerate(self.cells):
            if not shaped & ~self.counting[place] and not shaped & self.taking(place, known[cell]):
                digits = self._digits(place, shaped)
                return f"{name(cell)} {verb} count, and so be {self._among(digits)}", 22
        if layouts := members(self._plausible(known) or shaped * (shaped.bit_count() <= MOST_LISTED)):
            return (
                f"{self._ways(layouts, verb.replace('would', 'would have to'))}, which the digits do not allow",
                23 + 2 * len(layouts),
            )
        return "each choice of cells would have one whose digit cannot help to make the total", 30

    def _ways(self, numbers: Collection[int], verb: str) -> str:
        """`r1c123 or r1c124 must make 8`"""
        ways = dict.fromkeys(
            tuple((self._names(places), either(spans(members(totals)))) for places, totals in self.layouts[n].groups)
            for n in numbers
        )
        if len(totals := {total for way in ways for _, total in way}) == 1 == max(map(len, ways)):
            return f"{either(names for ((names, _),) in ways)} {verb} make {totals.pop()}"
        each = (listed(f"{names} = {total}" for names, total in way) for way in ways)
        return f"the totals {verb} be {'; or '.join(each)}"

    def _names(self, places: int) -> str:
        return " + ".join(grouped(self.layer.board.name(self.cells[place]) for place in members(places)))

    def _among(self, digits: int) -> str:
        if digits.bit_count() > _FEW and is_run(digits):
            return f"from {lowest(digits)} to {highest(digits)}"
        return either(members(digits)) or "no digit at all"

    # One cell

    def _digits(self, place: int, layouts: int) -> int:
        return union(mask for mask, own in self.allowing[place].items() if own & layouts)

    def _by_side(self, place: int, known: Facts) -> dict[int, int]:
        flag, shaped = self.flags[place], self._shaped(known)
        return {side: shaped & self.having[flag][side] for side in (YES, NO) if known[flag] & side}

    def _by_cell(self, place: int, known: Facts) -> Facts:
        cell, sides = self.cells[place], self._by_side(place, known)
        if not all(sides.values()):
            return {}
        digits = {side: self._digits(place, layouts) for side, layouts in sides.items()}
        fitting = sum(side for side, mask in digits.items() if mask & known[cell])
        return {cell: union(digits.values()), self.flags[place]: fitting} if fitting else {}

    def _one_cell(self, place: int, known: Facts) -> tuple[str, int]:
        clauses, sides = [], self._by_side(place, known)
        for side, layouts in sides.items():
            digits = self._digits(place, layouts)
            if not known[self.cells[place]] & ~digits:
                continue
            if not layouts & self.counting[place]:
                taken = listed(members(known[self.cells[place]] & ~digits))
                part = f"does not count, and the cells that do take the {taken}"
            else:
                part = "can only be " if layouts & ~self.counting[place] else "counts, and so is "
                part += self._among(digits)
            clauses.append(f"if {self.layer.words.one[side]}, " * (len(sides) > 1) + "{} " + part)
        name = self.layer.board.name(self.cells[place])
        says = "; ".join(clause.format("it" if index else name) for index, clause in enumerate(clauses))
        return f"{self.line.whole.source.law.at} {{clue}}, {says}", 22 + 2 * len(clauses)


def _new(shows: Facts | None, known: Facts) -> Facts | None:
    return shows and {var: mask for var, mask in shows.items() if known[var] & ~mask}
