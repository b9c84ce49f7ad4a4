"""The arguments about one clue on amounts. Each gives the options that it leaves the cells, and its words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache, partial
from itertools import islice
from math import gcd, prod
from typing import NamedTuple

from explainer.model.argument import MOST_LISTED
from explainer.model.bits import highest, lowest, mask_of, members, single, union
from explainer.model.constraints import Constraint, Sum
from explainer.model.law import Law
from explainer.model.phrases import a_noun, capital, either, framed, grouped, listed, spans
from explainer.propagate.filters.sums import cliques
from explainer.rules.layers.layer import NO, YES, house_named
from explainer.rules.layers.values.adding import (
    NEVER,
    Adds,
    adds_of,
    least,
    least_terms,
    over,
    stride,
    too_dear,
    unlike,
)
from explainer.rules.layers.values.amounts import written
from explainer.rules.layers.values.equating import asked, side, unit_of
from explainer.rules.layers.values.slots import (
    DIFFERS,
    ITS_DIGIT,
    MARKED,
    PLAIN,
    QUOTA,
    SEES,
    Slot,
    allowed,
    digits_of,
    narrowed,
)
from explainer.rules.own.tallies import Tally

_PATIENCE = 700  # tries, in a search for the ways or the combinations
_REMEMBERED = 4096
_MOST_SETS = 40  # before those that the cells cannot take are dropped
_MOST_TRIED = 6  # cells, for each to be tried in a scarce layer
_MOST_FREE = 150  # fillings of all the cells but one; with more, the ways are seldom few

Live = Sequence[int]


class Working(NamedTuple):
    form: str  # ends the name of its technique
    says: str  # a clause; empty where it is seen at a glance
    cost: int


@dataclass
class Weighing:
    left: Sequence[int] | None  # None for a contradiction
    working: Callable[[], Working]
    is_whole: bool = False  # no other argument would show more


class Extreme(NamedTuple):
    """The least that a sum's cells can add, or the most."""

    groups: list[tuple[tuple[int, ...], bool]]  # of cells that see each other, and whether each has a quota
    terms: list[Sequence[int]]  # what each group adds
    spare: int
    settled: list[int]


class Holds(NamedTuple):
    """One of these cells has one of these options."""

    places: tuple[int, ...]
    options: int

    def narrowed(self, left: list[int]) -> list[int]:
        able = [place for place in self.places if left[place] & self.options]
        return [
            own & self.options if place in (able or self.places) and not able[1:] else own
            for place, own in enumerate(left)
        ]


Reading = Callable[[Live], Weighing | None]


class _TooMany(Exception):
    pass


def total_of(piece: Constraint) -> tuple[Sum | None, int]:
    """The clue as a sum, if it is one; and the mask of its totals, if it takes only some of those between its ends."""
    if isinstance(piece, Tally) and piece.allowed:
        if all(score in (0, value) and (score or not value) for own in piece.scores for value, score in enumerate(own)):
            ends = lowest(piece.allowed), highest(piece.allowed)
            return Sum(piece.source, piece.vars, (1,) * len(piece.vars), *ends), piece.allowed
    return piece if isinstance(piece, Sum) else None, 0


class Scales:
    def __init__(
        self, piece: Constraint, slots: list[Slot], ties: dict[tuple[int, int], int], peers: Sequence[int]
    ) -> None:
        self.piece, self.slots, self.peers, self.places = piece, slots, peers, range(len(slots))
        self.tie = [[ties.get((i, j), 0) | SEES * self._sees(i, j) for j in self.places] for i in self.places]
        self.ties = [[(j, tie) for j, tie in enumerate(row) if tie] for row in self.tie]
        self.total, self.only = total_of(piece)
        self.layer = next(slot.layer for slot in slots if slot.layer)
        self.scarce = any(tie & QUOTA for row in self.tie for tie in row)
        self.readings: list[Reading] = [self.ways if len(slots) != 2 else self.pair]
        self.parts: list[Reading] = []  # they show no more than the others, but some of that more briefly
        self.kinds: list[dict[object, int]] = []  # for each cell, its options by what the clue reads of them
        if self.total:
            self._add_up(self.total)
            self.parts += [partial(self.against, sign) for sign in (1, -1)]
            self.readings += [partial(self.bound, 1), partial(self.bound, -1), self.combinations, self.remainder]
            self.readings += [partial(self.one_more, sign) for sign in (1, -1)]
            self.readings += [partial(self.if_marked, sign) for sign in (1, -1) if self.scarce]
        for place, slot in enumerate(slots):
            self.kinds.append({})
            for option, values in slot.options.items():
                key = (
                    self.adds[place][option] if self.total else tuple((v, values[v]) for v in values if v in piece.vars)
                )
                self.kinds[-1][key] = self.kinds[-1].get(key, 0) | 1 << option
        self._groups, self._holds = cache(self._grouped), lru_cache(_REMEMBERED)(self._meets)
        self._extreme, self._dear = lru_cache(16)(self._laid_out), lru_cache(4)(self._dear_options)
        self._kinds_left = [lru_cache(_REMEMBERED)(partial(_left_of, kinds)) for kinds in self.kinds]

    def _sees(self, i: int, j: int) -> bool:
        a, b = self.slots[i], self.slots[j]
        return a.has_digit and b.has_digit and bool(self.peers[a.cell] >> b.cell & 1)

    def _add_up(self, total: Sum) -> None:
        """What each option adds, and the sum's ends, as true amounts times `unit`."""
        self._weights = weights = dict(zip(total.vars, total.weights))
        variables = self.layer.model.variables
        lows, self.unit = {var: variables[var].low for var in weights}, unit_of(self.layer.model, total)
        self.adds = [
            adds_of(
                tuple(
                    (option, sum(weights[v] * (n + lows[v]) for v, n in values.items() if v in weights))
                    for option, values in slot.options.items()
                )
            )
            for slot in self.slots
        ]
        more = sum(weights[var] * low for var, low in lows.items())
        self.low = -NEVER if total.low is None else total.low + more
        self.high = NEVER if total.high is None else total.high + more
        self.signs = [-1 if all(weights.get(var, 0) <= 0 for var in slot.vars) else 1 for slot in self.slots]

    def _fits(self, made: int) -> bool:
        return self.low <= made <= self.high and bool(not self.only or self.only >> made & 1)

    def _kinds(self, live: Live) -> list[list[tuple[object, int]]]:
        return [kinds(left) for kinds, left in zip(self._kinds_left, live)]

    # A few ways, or the last two cells

    @cached_property
    def _partners(self) -> dict[int, int]:
        """For a clue on two cells: each option of the first, with those of the second that go with it."""
        first, second = self.kinds
        fitting = {key: union(own for other, own in second.items() if self._holds((key, other))) for key in first}
        return {o: fitting[key] & allowed(1 << o, self.tie[0][1]) for key, own in first.items() for o in members(own)}

    def pair(self, live: Live) -> Weighing:
        mine = theirs = 0
        for option in members(live[0]):
            if others := self._partners[option] & live[1]:
                mine, theirs = mine | 1 << option, theirs | others
        left = [mine, theirs] if mine else None
        return Weighing(left, lambda: Working("", "", 19 + sum(len(k) > 1 for k in self._kinds(live))), True)

    def ways(self, live: Live, holds: Holds | None = None) -> Weighing | None:
        kinds = self._kinds(live)
        order = sorted(self.places, key=lambda place: len(kinds[place]))
        still = [place for place in order if kinds[place][1:]]
        if prod(len(kinds[place]) for place in still[:-1]) > _MOST_FREE:
            return None
        found: list[tuple[dict[int, object], list[int]]] = []
        most, tries = NEVER if len(still) <= 2 else MOST_LISTED, iter(range(_PATIENCE * (1 if self.total else 4)))
        ends = [(0, 0)]
        for place in reversed(order) if self.total else ():
            adds: list = [key for key, _ in kinds[place]]
            ends.insert(0, (ends[0][0] + min(adds), ends[0][1] + max(adds)))

        def fill(depth: int, chosen: dict, left: list[int], made: int) -> None:
            if depth == len(order):
                fits = self._fits(made) if self.total else self._holds(tuple(chosen.values()))
                if fits and all(left := narrowed(holds.narrowed(left) if holds else left, self.ties)):
                    found.append((dict(chosen), left))
                    if len(found) > most:
                        raise _TooMany
                return
            place = order[depth]
            for key, options in kinds[place]:
                now = made + key if isinstance(key, int) else 0
                if self.total and not self.low - ends[depth + 1][1] <= now <= self.high - ends[depth + 1][0]:
                    continue
                if options := options & left[place]:
                    if next(tries, None) is None:
                        raise _TooMany
                    after, chosen[place] = left[:], key
                    after[place] = options
                    for other, tie in self.ties[place]:
                        after[other] &= allowed(options, tie)
                    if all(after):
                        fill(depth + 1, chosen, after, now)

        try:
            fill(0, {}, list(live), 0)
        except _TooMany:
            return None
        left = list(map(union, zip(*(options for _, options in found)))) if found else None
        if len(still) <= 2:
            return Weighing(left, partial(Working, "", "", 19 + len(still)), True)
        if not found:
            return None if self.total else Weighing(None, partial(Working, "", "", 30), True)
        return Weighing(left, lambda: self._listed(sorted(still), [options for _, options in found]), True)

    def holds(self, options: Sequence[int]) -> bool:
        """Whether the clue is met with one option for each cell."""
        return self._holds(tuple([kinds(1 << option)[0][0] for kinds, option in zip(self._kinds_left, options)]))

    def _meets(self, keys: tuple) -> bool:
        if self.total:
            return self._fits(sum(keys))
        values = {var: value for key in keys for var, value in key}
        return self.piece.holds([values[var] for var in self.piece.vars])

    def _listed(self, places: Sequence[int], ways: Sequence[Live]) -> Working:
        rows = ["-".join(self._read(place, way[place]) for place in places) for way in ways]
        if any(not row.replace("-", "").isdigit() for row in rows):
            rows = [f"({', '.join(self._read(place, way[place]) for place in places)})" for way in ways]
        names = listed(self._name(place) for place in places)
        verb = "count as" if any(a.noun == "amount" for place in places for a in self.slots[place].amounts) else "give"
        return Working(" fillings", f"in order, {names} can only {verb} {either(rows)}", 19 + len(ways) * len(places))

    def _read(self, place: int, options: int) -> str:
        slot, option = self.slots[place], lowest(options)
        if len(slot.amounts) == 1:
            return written(slot.amounts[0].numbers[slot.options[option][slot.amounts[0].var]])
        if slot.amounts:
            return written(Fraction(self.adds[place][option], self.unit)) if self.total else str(option % MARKED)
        return self.layer.model.variables[slot.cell].labels[option]

    # Bounds

    def _grouped(self, still: tuple[tuple[int, int], ...]) -> list[tuple[tuple[int, ...], bool]]:
        """Of some cells, each with its kind: groups of one kind that see each other, and whether each has a quota."""
        found: list[tuple[int, ...]] = []
        for kind in dict.fromkeys(kind for _, kind in still):
            by_cell = {self.slots[place].cell: place for place, own in still if own == kind}
            for group in (tuple(by_cell[cell] for cell in cells) for cells in cliques(list(by_cell), self.peers)):
                fellows = next((own for own in found if all(self._counts_alike(group[0], p) for p in own)), ())
                found = [*(own for own in found if own != fellows), (*fellows, *group)]
        return [(group, all(self.tie[a][b] & QUOTA for a in group for b in group if a != b)) for group in found]

    def _counts_alike(self, a: int, b: int) -> bool:
        """Whether they are two numbers that differ, and of which the sum takes as much."""
        first, second = self.adds[a], self.adds[b]
        return (
            bool(self.tie[a][b] & DIFFERS)
            and self._weights[self.slots[a].cell] == self._weights[self.slots[b].cell]
            and all(first[o] == second[o] for o in first.keys() & second.keys())
        )

    def _least(self, sign: int, group: Sequence[int], live: Live, scarce: bool) -> Sequence[int]:
        """The terms of the least that a group adds, times the sign."""
        cells = tuple([(self.adds[place], live[place]) for place in group])
        if self.slots[group[0]].has_digit or not group[1:]:
            return least_terms(cells, sign, scarce)
        values = unlike([options for _, options in cells], sign * self.signs[group[0]])
        shared = [sign * next(adds[value] for adds, _ in cells if value in adds) for value in values or ()]
        return shared or [least(adds, sign, options) for adds, options in cells]

    def _laid_out(self, sign: int, live: tuple[int, ...]) -> Extreme:
        settled, still = [], []
        for place, (adds, options) in enumerate(zip(self.adds, live)):
            if stride(adds, options):
                still.append((place, self.signs[place]))
            else:
                settled.append(place)
        groups = self._groups(tuple(still)) + [((place,), False) for place in settled]
        terms = [self._least(sign, group, live, scarce) for group, scarce in groups]
        return Extreme(groups, terms, (self.high if sign > 0 else -self.low) - sum(map(sum, terms)), settled)

    def _dear_options(self, sign: int, live: tuple[int, ...]) -> list[int]:
        """For each cell, those that cost more than there is to spare."""
        (groups, terms, spare, settled), dear = self._extreme(sign, live), [0] * len(live)
        for (group, scarce), own in zip(groups[: len(groups) - len(settled)], terms) if spare >= 0 else ():
            if self.slots[group[0]].has_digit or not group[1:]:
                cells = tuple([(self.adds[place], live[place]) for place in group])
                for place, gone in zip(group, too_dear(cells, sign, scarce, spare)):
                    dear[place] = gone
                continue
            for place in group:
                beside = self._least(sign, [other for other in group if other != place], live, False)
                dear[place] = over(self.adds[place], sign, spare + sum(own) - sum(beside)) & live[place]
        return dear

    def one_more(self, sign: int, live: Live) -> Weighing | None:
        """A cell keeps off a side, if it would need a further digit beside those of the cells that are on it."""
        if abs(self.high if sign > 0 else self.low) >= NEVER or not any(dear := self._dear(sign, tuple(live))):
            return None
        for half, on in ((~PLAIN, YES), (PLAIN, NO)):
            places = (
                p
                for p in self.places
                if self.slots[p].layer and live[p] & ~half and live[p] & half and not live[p] & half & ~dear[p]
            )
            trials = {p: self._extreme(sign, (*live[:p], live[p] & half, *live[p + 1 :])) for p in places}
            if first := next((trial for trial in trials.values() if trial.spare < 0), None):
                alike = [place for place, trial in trials.items() if trial.spare == first.spare]
                left = [options & ~half if place in alike else options for place, options in enumerate(live)]
                return Weighing(left, partial(self._bounded, sign, first, alike, on))
        return None

    def if_marked(self, sign: int, live: Live) -> Weighing | None:
        """A doubler makes plain the cells of its houses, and that may be felt on the other side of the sum."""
        if abs(self.high if sign > 0 else self.low) >= NEVER or len(live) > _MOST_TRIED:
            return None
        groups = self._extreme(sign, tuple(live)).groups
        for place, (options, tie) in enumerate(zip(live, self.tie)):
            rivals = [other for other in self.places if tie[other] & QUOTA and live[other] & ~PLAIN]
            fellows = next((g for g, scarce in groups if place in g and not scarce), ())
            if (
                options & PLAIN
                and options & ~PLAIN
                and any(self.signs[o] != self.signs[place] or o in fellows for o in rivals)
            ):
                trial = [own & PLAIN if other in rivals else own for other, own in enumerate(live)]
                trial[place] &= ~PLAIN
                if all(trial) and (found := self.bound(sign, trial)):
                    if gone := trial[place] & ~(found.left[place] if found.left else 0):
                        left = [*live[:place], options & ~gone, *live[place + 1 :]]
                        extreme = self._extreme(sign, tuple(trial))
                        unsaid = place if place == self._lone and found.left else None
                        return Weighing(left, partial(self._bounded, sign, extreme, [place], YES, unsaid))
        return None

    def bound(self, sign: int, live: Live) -> Weighing | None:
        """With a sign of 1, no total is above the sum's upper end; with -1, none is below its lower."""
        if abs(self.high if sign > 0 else self.low) >= NEVER:
            return None
        groups, terms, spare, _ = extreme = self._extreme(sign, live := tuple(live))
        dear = self._dear(sign, live)
        left = [options & ~gone for options, gone in zip(live, dear)]
        for (group, _), own in zip(groups, terms) if spare and any(dear) and all(left) else ():
            for place in (place for place in group if self.slots[place].layer):
                half = PLAIN if left[place] > PLAIN else ~PLAIN
                if not left[place] & half and live[place] & half & ~over(self.adds[place], sign, spare + max(own)):
                    left[place] |= live[place] & half  # so close a call is for `one_more` to tell
        return Weighing(left if spare >= 0 and all(left) else None, partial(self._bounded, sign, extreme))

    def against(self, sign: int, live: Live) -> Weighing | None:
        """As much of a bound as falls on a cell that is alone on its side of the sum, such as an arrow's circle."""
        if self._lone is None or not (found := self.bound(sign, live)) or not found.left:
            return None
        left = [found.left[place] if place == self._lone else options for place, options in enumerate(live)]
        return Weighing(left, partial(self._bounded, sign, self._extreme(sign, tuple(live)), unsaid=self._lone))

    @cached_property
    def _lone(self) -> int | None:
        lone = [place for place, sign in enumerate(self.signs) if self.signs.count(sign) == 1]
        return lone[0] if len(lone) == 1 and self.signs[1:] and self.low == self.high == 0 else None

    def _bounded(
        self, sign: int, extreme: Extreme, tried: Sequence[int] = (), on: int = 0, unsaid: int | None = None
    ) -> Working:
        """The first of the cells `tried` stands `on` that side. The one left `unsaid` has to match all the others."""
        groups, terms, spare, settled = extreme
        clauses: dict[tuple[str, int, tuple[int, ...]], list[str]] = {}  # lone cells that give the same share one
        for (group, _), own in zip(groups, terms):
            own_sign = self.signs[group[0]]
            numbers = sorted(self._number(add * sign * own_sign) for add in own)
            end = "" if group[0] in settled else "at least " if sign == own_sign else "at most "
            added = list(map(written, filter(None, numbers)))
            amount = f"{' + '.join(added)} = " * bool(added[1:]) + written(sum(numbers))
            if (added or end and sign != own_sign) and group != (unsaid,):
                clauses.setdefault((end + amount, own_sign, group * bool(group[1:])), []).append(self._names(group))
        parts = [
            (own_sign, f"{amount} from {'each of ' * bool(names[1:])}{listed(names)}")
            for (amount, own_sign, _), names in clauses.items()
        ]
        if not parts:
            return Working(" bounds", "", 20)
        sides = ("; ".join(part for own_sign, part in parts if own_sign == each) for each in (1, -1))
        says = f"we get {', against '.join(filter(None, sides))}"
        gap = written(self._number(abs(spare)))
        ending = f"misses by {gap}" if spare < 0 else f"leaves {gap} to spare" if spare else "only just fits"
        says += f", which {ending}" * (unsaid is None)
        if tried:
            more = ", and so the rest of its houses plain" if self.scarce else ""
            says = f"with {self._name(tried[0])} {self.layer.words.one[on]}{more}, {says}"
            says += f"; and the same goes for {self._names(tried[1:])}" * bool(tried[1:])
        return Working(" bounds", says, 20 + 2 * len(parts) + 4 * bool(tried))

    # Remainders

    def remainder(self, live: Live) -> Weighing | None:
        """Where what every cell but one adds goes up in even steps, as a doubled value does."""
        strides = list(map(stride, self.adds, live))
        still = [place for place in self.places if strides[place]]
        if self.low != self.high or len(still) < 3 or strides.count(1) > 1:
            return None
        for place in (None, *still):
            if (step := gcd(*[strides[other] for other in still if other != place])) > 1:
                rest = [other for other in self.places if other != place]
                made = sum(least(self.adds[other], 1, live[other]) for other in rest)
                adds = {0: 0} if place is None else self.adds[place]
                fitting = mask_of(option for option, add in adds.items() if (made + add - self.low) % step == 0)
                left = [own & fitting if other == place else own for other, own in enumerate(live)]
                found = left if fitting and all(left) else None
                if found != list(live):
                    return Weighing(found, partial(self._divided, rest, made, step))
        return None

    def _divided(self, rest: Sequence[int], made: int, step: int) -> Working:
        kind = f"a multiple of {written(self._number(step))}"
        kind = f"{written(self._number(made % step))} more than {kind}" if made % step else kind
        kind = ("even", "odd")[made % step > 0] if step == 2 * self.unit and not made % self.unit else kind
        part = "the difference that {} make" if len(set(self.signs)) > 1 else "what {} give"
        return Working(" remainder", f"{part.format(self._names(rest))} is {kind}", 26)

    # Combinations

    def combinations(self, live: Live, holds: Holds | None = None) -> Weighing | None:
        """For cells of one kind that all see each other, and at most one other that is open."""
        kinds = self._kinds(live)
        still = [place for place in self.places if kinds[place][1:]]
        if len(still) < 3:
            return None
        group = max(
            ([j for j in still if self.adds[j] is self.adds[i] and self.slots[j].layer] for i in still), key=len
        )
        others = [place for place in still if place not in group]
        if others[1:] or not all(self.tie[a][b] & SEES for a in group for b in group if a != b):
            return None
        if holds and not set(holds.places) <= set(group):
            return None
        adds, rest = self.adds[group[0]], sum(kinds[place][0][0] for place in self.places if place not in still)  # type: ignore[misc]
        extras: list = [key for key, _ in kinds[others[0]]] if others else [0]
        idle = mask_of(option for option, add in adds.items() if not add)
        own = narrowed(live, self.ties)
        pool = union(own[place] for place in group) & ~idle
        scarce = all(self.tie[a][b] & QUOTA for a in group for b in group if a != b)
        sizes = range(
            sum(not own[place] & idle for place in group), 1 + sum(bool(own[place] & ~idle) for place in group)
        )
        sets = _sets(adds, pool, sizes, scarce, self.low - rest - max(extras), self.high - rest - min(extras))
        found = []
        for chosen, made in sets or ():
            spare = idle & ~(digits_of(chosen) * (1 + (1 << MARKED))) if chosen.bit_count() < len(group) else 0
            fitting = [extra for extra in extras if self._fits(rest + made + extra)]
            for other in (other for other in others if all(self.tie[place][other] & ITS_DIGIT for place in group)):
                digits = chosen >> MARKED or ~chosen
                fitting = [extra for extra in fitting if self.kinds[other][extra] & digits]
            if holds and not (chosen | spare) & holds.options:
                continue
            if fitting and all(own[place] & (chosen | spare) for place in group):
                found.append((chosen, spare, fitting))
                if len(found) > MOST_LISTED:
                    return None
        if sets is None:
            return None
        left, seats = list(live), []
        for place in group:
            left[place] &= union(chosen | spare for chosen, spare, _ in found)
        for place in others:
            left[place] &= union(self.kinds[place][extra] for _, _, fitting in found for extra in fitting)
        for place in (place for place in self.places if place not in still and self.slots[place].has_digit):
            if found and all(self.tie[place][other] & SEES for other in group):
                left[place] &= union(~(digits_of(chosen) * (1 + (1 << MARKED))) for chosen, _, _ in found)
        for option in members(pool & ~union(~chosen for chosen, _, _ in found)) if found else ():
            if len(homes := [place for place in group if own[place] >> option & 1]) == 1 and not single(left[homes[0]]):
                left[homes[0]] &= 1 << option
                seats.append(f", and only {self._name(homes[0])} can take the {self._token(group[0], option)}")
        result = left if found and all(left) else None

        def working() -> Working:
            sets = [self._set(group[0], members(chosen)) for chosen, _, _ in found]
            says = (
                f"{self._names(group)} can only give {either(sets)}{''.join(seats)}"
                if found
                else f"no combination fits {self._names(group)}"
            )
            return Working(" combinations", says, 24 + 2 * len(found) + 3 * len(seats))

        return Weighing(result, working)

    def _token(self, place: int, option: int) -> str:
        """`6`, or for a value that is not its digit, `doubled 3`."""
        digit, words = str(option % MARKED), self.layer.words
        kind = words.done if option >= MARKED else words.adjective[NO]
        return digit if self._read(place, 1 << option) == digit else f"{kind} {digit}"

    def _set(self, place: int, options: Sequence[int]) -> str:
        """`{2,8,10} with a doubled 5`, as a template."""
        odd = [a_noun(token) for o in options if (token := self._token(place, o)) != str(o % MARKED)]
        numbers = (self._read(place, 1 << o) for o in sorted(options, key=lambda o: abs(self.adds[place][o])))
        return "{{" + ",".join(numbers) + "}}" + framed(" with ", listed(odd))

    # Words

    def _number(self, add: int) -> Fraction:
        return Fraction(add, self.unit)

    def _name(self, place: int) -> str:
        return self.layer.model.variables[self.slots[place].cell].name

    def _names(self, places: Sequence[int]) -> str:
        cells = [self.slots[place].cell for place in places]
        return house_named(self.layer.board, cells) or listed(grouped(map(self._name, places)))

    def asks(self) -> str:
        source, model = self.piece.source, self.layer.model
        if not self.total:
            return source.law.says
        some = f"{side(model, self.total, 1)} must make {either(spans(members(self.only)))}"
        return f"{source.law.at if source.name else 'by'} {{clue}}, {some if self.only else asked(model, self.total)}"

    def law(self, found: Weighing) -> Law:
        law, says, (form, working, cost) = self.piece.source.law, self.asks(), found.working()
        if working:
            says = f"{says}. {capital(working)}" + ("." if found.left is None else ", so {result}.")
        return replace(
            law, technique=law.technique + form, says=says, whole=bool(working), via="", partner="", cost=cost
        )


def _left_of(kinds: dict[object, int], live: int) -> list[tuple[object, int]]:
    return [(key, own & live) for key, own in kinds.items() if own & live]


@lru_cache(maxsize=1 << 14)
def _sets(adds: Adds, pool: int, sizes: range, scarce: bool, low: int, high: int) -> list[tuple[int, int]] | None:
    """Sets of options with different digits, and at most one in the layer if it is `scarce`. Each has its total.

    None if there are too many to go through.
    """
    digits, tries = members(digits_of(pool)), iter(range(2 * _PATIENCE))
    options = [[o for o in (d, d + MARKED) if pool >> o & 1] for d in digits]
    ends = [(0, 0)]
    for own in reversed(options):
        ends.insert(
            0, (ends[0][0] + min(0, *map(adds.__getitem__, own)), ends[0][1] + max(0, *map(adds.__getitem__, own)))
        )

    def grow(start: int, chosen: int, size: int, made: int) -> Iterator[tuple[int, int]]:
        if next(tries, None) is None:
            raise _TooMany
        if size in sizes and low <= made <= high:
            yield chosen, made
        for index in range(start, len(digits) - max(0, sizes.start - size - 1)) if size + 1 < sizes.stop else ():
            for option in options[index]:
                now = made + adds[option]
                if (
                    not (scarce and option >= MARKED and chosen >> MARKED)
                    and low - ends[index + 1][1] <= now <= high - ends[index + 1][0]
                ):
                    yield from grow(index + 1, chosen | 1 << option, size + 1, now)

    try:
        found = list(islice(grow(0, 0, 0, 0), _MOST_SETS + 1))
    except _TooMany:
        return None
    return found if len(found) <= _MOST_SETS else None
