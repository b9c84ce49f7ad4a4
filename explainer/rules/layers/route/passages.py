"""The ways in which the route can pass through the cells of one clue, which are that clue's fillings.

Each cell has two steps or none, so a clue on a few cells, steps or turns often leaves only a few drawings.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial, reduce
from itertools import combinations
from operator import and_, itemgetter
from typing import NamedTuple

from explainer.arguments.subject import Aims, Arguing, Batches, Finding, Subject
from explainer.model.argument import MOST_CASES, MOST_LISTED, Lemma, Role
from explainer.model.bits import mask_of, members, union
from explainer.model.board import Cell
from explainer.model.constraints import Constraint, Facts, Source, Var
from explainer.model.inference import Filter
from explainer.model.law import Law, Masks
from explainer.model.phrases import counted, either, listed
from explainer.propagate.filters.choice import SelfFiltering
from explainer.rules.layers.layer import NO, OPEN, YES
from explainer.rules.layers.route.partners import StepRule, house_sight
from explainer.rules.layers.route.shaped import Asked, Shaped
from explainer.rules.layers.route.totals import Totaller
from explainer.rules.layers.route.variables import Route
from explainer.rules.layers.route.widths import Widths, line_of, widths_of

_REMEMBERED = 1024
_MOST_KEPT = 40  # passages; of more, those that no digits could ever meet go without saying
_IN_FULL = 9  # what it costs to say all that a list gives
_MOST_REASONS = 2  # totals that cannot be made, for a list of passages to name them


class Marks(NamedTuple):
    """The variables of the drawing that are so, and those that are not, as masks."""

    yes: int = 0
    no: int = 0

    @classmethod
    def of(cls, facts: Iterable[tuple[Var, int]]) -> "Marks":
        yes = no = 0
        for var, mask in facts:
            if mask == YES:
                yes |= 1 << var
            elif mask == NO:
                no |= 1 << var
        return cls(yes, no)

    def suits(self, other: "Marks") -> bool:
        return not (self.yes & other.no or self.no & other.yes)

    def joined(self, other: "Marks") -> "Marks":
        return Marks(self.yes | other.yes, self.no | other.no)


Passage = tuple[Marks, Sequence[Asked]]


class Area:
    """Some cells, with what the route's own rules ask of their steps."""

    def __init__(self, route: Route, cells: Iterable[Cell]) -> None:
        self.route, self.cells = route, sorted(cells)
        self.rows = [list(self._rows(cell)) for cell in self.cells]
        self.mask = union(rows[0].yes | rows[0].no for rows in self.rows)
        bars = [found for find in route.barring for found in find(self.mask)]
        bars = [bar for bar in bars if not any(bar[0].get(var) == YES for var in route.walled)]
        self.bars = [Marks.of(facts.items()) for facts, _ in bars]
        self.cites = [route.degrees[cell] for cell in self.cells]
        self.cites += [route.turnings[cell] for cell in self.cells if cell in route.turnings]
        self.cites += [piece for _, pieces in bars for piece in pieces]
        self.cites += [wall for var, wall in route.walled.items() if self.mask >> var & 1]

    @property
    def place(self) -> str:
        houses = (house for house in self.route.board.houses if sorted(house.cells) == self.cells)
        return next((f"in {house.name}" for house in houses), "here")

    def _rows(self, cell: Cell) -> Iterator[Marks]:
        """Each way through the cell, and first its being off the route."""
        route, steps = self.route, self.route.steps[cell]
        on, turn = 1 << route.on.flags[cell], 1 << route.turns[cell] if cell in route.turns else 0
        yield Marks(0, every := on | turn | mask_of(steps.values()))
        for way in combinations((o for o, var in steps.items() if var not in route.walled), route.needs(cell)):
            yes = on | turn * (sum(way) != 2 * cell) | mask_of(steps[other] for other in way)
            yield Marks(yes, every & ~yes)

    def closed(self, marks: Marks) -> Marks | None:
        """With all that follows inside the area; None if it cannot be drawn."""
        before = None
        while marks != before:
            before = marks
            for rows in self.rows:
                if not (left := [row for row in rows if row.suits(marks)]):
                    return None
                marks = marks.joined(Marks(*(reduce(and_, side) for side in zip(*left))))
            for bar in self.bars:
                if bar.suits(marks) and (yes := bar.yes & ~marks.yes, no := bar.no & ~marks.no):
                    if not yes | no:
                        return None
                    if (yes | no).bit_count() == 1:
                        marks = marks.joined(Marks(no, yes))
        return marks

    def drawings(self, marks: Marks = Marks(), index: int = 0) -> Iterator[Marks]:  # noqa: B008
        """Each way to draw all of its cells."""
        if index == len(self.rows):
            yield marks
            return
        for more in (marks.joined(row) for row in self.rows[index] if row.suits(marks)):
            if not any(not bar.yes & ~more.yes and not bar.no & ~more.no for bar in self.bars):
                yield from self.drawings(more, index + 1)


def add_passages(
    area: Area,
    source: Source,
    pieces: Sequence[Constraint],
    passages: Iterable[Passage],
    rule: StepRule | None = None,
) -> None:
    """The `pieces` ask for one of these passages. With a `rule`, a total's cells are partners where they are joined."""
    route, passages, cites = area.route, list(passages), [*pieces, *area.cites]
    cells = sorted({cell for _, each in passages for asked in each for cell in asked.cells})
    variables = [*members(area.mask), *cells]
    if rule:
        cites += [rule.pieces[var] for var, pair in route.pairs.items() if set(pair) <= set(cells)]
    if rule and rule.colours:
        cites += [rule.colours.pieces[cell] for cell in cells]
        variables.append(rule.colours.phase)
    source = replace(source, tag="", readings=(), silent=False, implied=True, rests_on=tuple(dict.fromkeys(cites)))
    route.model.add(
        Passing(source, tuple(variables), area, passages, rule, mask_of(var for piece in pieces for var in piece.vars))
    )


@dataclass(eq=False)
class Passing(SelfFiltering):
    """It asks nothing beyond what it rests on."""

    area: Area
    passages: list[Passage]
    rule: StepRule | None
    read: int  # the variables of the clue itself

    def holds(self, values: Sequence[int]) -> bool:
        return True

    def filter(self, peers: Sequence[int]) -> Filter:
        return PassageFilter(self)


class _Reading(NamedTuple):
    """Sets of passages are masks."""

    drawable: int
    live: int  # those that the digits allow too
    sides: dict[tuple[Var, int], int]  # each side of an open variable that only some drawable ones allow, with those
    dead: list[tuple[Totaller, int]]  # the totals that cannot be made, each with the passages that need it


_Through = tuple[int, list[tuple[tuple[Var, int], int]]]
"""The passages that one cell's ways suit; and each side of an open variable that suits fewer, with those."""


class _Need(NamedTuple):
    total: Totaller
    on: tuple[Cell, ...]  # those of its cells that are on the route


class PassageFilter(Arguing):
    def __init__(self, whole: Passing) -> None:
        super().__init__(whole.source, (whole,), whole.vars, 28)
        self.area, self.route, self.rule = whole.area, whole.area.route, whole.rule
        self._shaping = members(whole.read & whole.area.mask)
        self.colours = whole.rule.colours if whole.rule else None
        self._drawn = members(whole.area.mask)
        self._needs: dict[object, _Need] = {}
        each = [(marks, [self._need(marks, asked) for asked in totals]) for marks, totals in whole.passages]
        self._anything = self.route.model.domains(self.route.board.cells)
        self.passages = [(marks, own) for marks, own in each if len(each) <= _MOST_KEPT or self._can_be(own)]
        self._geometry, self._read = lru_cache(_REMEMBERED)(self._drawable), lru_cache(32)(self._reading)
        self._needed = lru_cache(_REMEMBERED)(self._needed_by)

    def _can_be(self, needs: Sequence[_Need]) -> bool:
        return all(need.total.fits(need.total.pick(self._anything)) for need in needs)

    @cached_property
    def _widths(self) -> Widths | None:
        line = line_of(self.route, self._shaping) if isinstance(self.source.rests_on[0], Shaped) else []
        return widths_of(self.route, line, [m for m, needs in self.passages if self._can_be(needs)]) if line else None

    def _need(self, marks: Marks, asked: Asked) -> _Need:
        route, rule, cells = self.route, self.rule, asked.cells if self.rule else ()
        joined = tuple((a, b) for a, b in combinations(cells, 2) if marks.yes >> route.steps[a].get(b, 0) & 1)
        on = tuple(cell for cell in cells if self.colours and marks.yes >> route.on.flags[cell] & 1)
        if (key := (asked, joined, on)) not in self._needs:
            total = Totaller(asked, route.model.kept(house_sight), joined, rule.partners if rule else ())
            self._needs[key] = _Need(total, on)
        return self._needs[key]

    @cached_property
    def _rows(self) -> list[list[tuple[int, int, int]]]:
        """For each way through each cell: its marks, and the passages that it suits."""
        drawn = [marks for marks, _ in self.passages]
        return [
            [(*row, mask_of([i for i, marks in enumerate(drawn) if row.suits(marks)])) for row in rows]
            for rows in self.area.rows
        ]

    @cached_property
    def _needing(self) -> list[tuple[_Need, int]]:
        """Each total with the passages that need it, the shortest first."""
        found: dict[_Need, int] = {}
        for index, (_, needs) in enumerate(self.passages):
            found |= {need: found.get(need, 0) | 1 << index for need in needs}
        return sorted(found.items(), key=lambda item: len(item[0].total.asked.cells))

    def lends(self, domains: Sequence[int]) -> bool:
        return False

    def _drawable(self, masks: Masks) -> tuple[int, dict[tuple[Var, int], int]]:
        left = [through(pick(masks)) for pick, through in self._through]
        drawable = reduce(and_, [passages for passages, _ in left])
        sides: dict[tuple[Var, int], int] = {}
        for _, own in left if drawable else ():
            for key, passages in own:
                if drawable & ~passages:
                    sides[key] = sides.get(key, drawable) & passages
        return drawable, sides

    @cached_property
    def _through(self) -> list[tuple[Callable[[Masks], Masks], Callable[[Masks], _Through]]]:
        """For each cell: what picks out its own variables, and what those leave."""
        variables = [members(rows[0][0] | rows[0][1]) for rows in self._rows]
        return [
            (itemgetter(*map(self._drawn.index, own)), cache(partial(_through, rows, own)))
            for rows, own in zip(self._rows, variables)
        ]

    def _needed_by(
        self, drawable: int
    ) -> list[tuple[Callable[[Masks], bool], Callable[[Facts], Masks], Totaller, int]]:
        return [
            (need.total.fits, partial(self._digits, need) if need.on else need.total.pick, need.total, passages)
            for need, passages in self._needing
            if passages & drawable
        ]

    def _digits(self, need: _Need, known: Facts) -> Masks:
        if not need.on or not self.colours:
            return need.total.pick(known)
        phase, allowed = known[self.colours.phase], self.colours.allowed
        return tuple([known[c] & allowed(c, phase) if c in need.on else known[c] for c in need.total.asked.cells])

    def _reading(self, masks: Masks) -> _Reading:
        drawable, sides = self._geometry(masks[: len(self._drawn)])
        known, live, dead = dict(zip(self.vars, masks)), drawable, []
        for fits, pick, total, passages in self._needed(drawable):
            if passages & live and not fits(pick(known)):
                dead.append((total, passages & live))
                live &= ~passages
        return _Reading(drawable, live, sides, dead)

    def _narrowed(self, live: int, known: Facts) -> Facts:
        """What each of a few passages leaves the digits that all of them add."""
        found: Facts | None = None
        for index in members(live) if live.bit_count() <= MOST_CASES else ():
            own: Facts = {}
            for need in self.passages[index][1]:
                left = need.total.narrow(self._digits(need, known)) or ()
                own |= {cell: own.get(cell, -1) & mask for cell, mask in zip(need.total.asked.cells, left)}
            if not (found := own if found is None else {c: mask | own[c] for c, mask in found.items() if c in own}):
                break
        return {cell: mask for cell, mask in (found or {}).items() if known[cell] & ~mask}

    def _reasons(self, reading: _Reading, passages: int) -> list[Totaller] | None:
        """The totals that rule these passages out, if they are few enough to list."""
        found = [total for total, needing in reading.dead if needing & passages]
        return found if 0 < len(found) <= MOST_LISTED else None

    def _is_drawn(self, known: Facts) -> bool:
        """Whether all that the clue reads of the route is known, so that a reader sees if that breaks it."""
        return all(known[var] != OPEN for var in self._shaping)

    def compute(self, masks: Masks) -> Masks | None:
        reading = self._read(masks)
        if not (live := reading.live):
            return masks if len(reading.dead) > MOST_LISTED else None
        known, few = dict(zip(self.vars, masks)), live.bit_count() <= MOST_LISTED
        known |= self._narrowed(live, known) | (self._widths and not few and self._widths.forced(known) or {})
        for (var, side), passages in reading.sides.items():
            if not passages & live and (few or self._reasons(reading, passages) is not None):
                known[var] &= ~side
        return tuple(known.values()) if all(known.values()) else None

    # Arguments

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        if aims is None:
            yield [self._none_left, self._fitted]
        else:
            tried = (partial(self._tried, var, lost) for var, lost in aims.items() if self.area.mask >> var & 1)
            yield [self._listed, partial(self._listed, whole=True), self._fitted, *tried]

    def _at(self, known: Facts) -> _Reading:
        return self._read(tuple([known[var] for var in self.vars]))

    def _none_left(self, known: Facts) -> Finding | None:
        if (reading := self._at(known)).live:
            return None
        if reasons := self._reasons(reading, -1):
            return self._found(f"{self._failing(reasons)}.", None, 24 + 2 * len(reasons))
        says = f"as the {self.route.noun} now runs, {{clue}} cannot be met."
        return self._found(says, None, 24) if self._is_drawn(known) else None

    def _tried(self, var: Var, side: int, known: Facts) -> Finding | None:
        reading = self._at(known)
        if (passages := reading.sides.get((var, side), reading.live)) & reading.live or not reading.live:
            return None
        if (reasons := self._reasons(reading, passages)) is None:
            return None
        phrase = self.route.model.variables[var].phrase
        assert phrase
        says = f"if {phrase(side)}, {self._failing(reasons)}. So {{result}}."
        return self._found(says, {var: OPEN - side}, 26 + 2 * len(reasons))

    def _fitted(self, known: Facts) -> Finding | None:
        if not self._widths or (shows := self._widths.forced(known)) == {}:
            return None
        rule = f" and the {self.route.noun}'s rule" * bool(self.rule)
        says = f"for its totals{rule}, " * bool(self._needs) + f"{{clue}} needs {self._widths.needs}. "
        says += "That fits only if {result}." if shows else "That does not fit."
        own = self.source.law
        law = Law(f"{own.technique}: fitting stretches", says, idea=own.idea, whole=True, cost=29)
        return Finding(Lemma(law, self.cited), shows)

    def _failing(self, reasons: Sequence[Totaller]) -> str:
        totals = either(dict.fromkeys(self._written(total.asked) for total in reasons))
        return f"{{clue}} needs {totals}, which cannot be{f' on the {self.route.noun}' * bool(self.rule)}"

    def _listed(self, known: Facts, whole: bool = False) -> Finding | None:
        """Only its `whole` result has the steps that are barred as a matter of course. They spare a case a link."""
        if not 0 < (count := (live := (reading := self._at(known)).live).bit_count()) <= MOST_LISTED:
            return None
        digits = self._narrowed(live, known)
        shows = {var: OPEN - side for (var, side), passages in reading.sides.items() if not passages & live}
        shows = shows if whole else self._telling(shows, known)
        ways = list(dict.fromkeys(self._told(*self.passages[index], digits) for index in members(live)))
        told = ways[0] if count == 1 else f"{'; '.join(ways[:-1])}{'; or ' * bool(ways[1:])}{ways[-1]}"
        says = f"{{clue}} leaves the {self.route.noun} {counted(len(ways), 'way')} {self.area.place}: {told}."
        if 0 < len(reading.dead) <= _MOST_REASONS:
            others = either(dict.fromkeys(self._written(total.asked) for total, _ in reading.dead))
            says += f" Any other would need {others}, which cannot be."
        says += " So {result}."
        return self._found(says, shows | digits, 22 + 2 * count + _IN_FULL * whole)

    def _telling(self, shows: Facts, known: Facts) -> Facts:
        """Without the steps that a cell then lacks as a matter of course."""
        route, after = self.route, known | shows
        taken = {cell: sum(after[var] == YES for var in route.steps[cell].values()) for cell in self.area.cells}
        done = [cell for cell in taken if after[route.on.flags[cell]] == NO or taken[cell] == route.needs(cell)]
        idle = {var for cell in done for var in route.steps[cell].values()}
        return {var: side for var, side in shows.items() if side == YES or var not in idle} or shows

    def _told(self, marks: Marks, needs: Sequence[_Need], digits: Facts) -> str:
        """An equation shows its cells. Any other total is given only if it narrows some digit."""
        route, totals = self.route, [need.total.asked for need in needs]
        if totals and all(min(asked.weights) < 0 for asked in totals):
            return listed(map(self._written, totals))
        runs = route.runs(var for var in members(marks.yes) if var in route.pairs)
        lone = {cell for cell in self.area.cells if marks.yes >> route.on.flags[cell] & 1}.difference(*runs)
        drawn = listed(map(route.span, sorted([*runs, *([cell] for cell in lone)], key=min)))
        if not drawn:
            barred = [var for var in members(marks.no) if var in route.pairs]
            drawn = f"no step {route.span(route.pairs[barred[0]])}" if len(barred) == 1 else "staying out"
        used = listed(self._written(asked) for asked in totals if not digits.keys().isdisjoint(asked.cells))
        return f"{drawn}, which needs {used}" if used else drawn

    def _written(self, asked: Asked) -> str:
        return asked.written(list(map(self.route.board.name, self.route.board.cells)))

    def _found(self, says: str, shows: Facts | None, cost: int) -> Finding:
        own = self.source.law
        law = Law(f"{own.technique}: ways through", says + "{unsaid:quiet}", idea=own.idea, whole=True, cost=cost)
        return Finding(Lemma(law, self.cited, (Role("unsaid", self._drawn),)), shows)


def _through(rows: Sequence[tuple[int, int, int]], variables: Sequence[Var], masks: Masks) -> _Through:
    yes, no = Marks.of(zip(variables, masks))
    left = [row for row in rows if not (row[0] & no or row[1] & yes)]
    every, unsure = union([row[2] for row in left]), [var for var, mask in zip(variables, masks) if mask == OPEN]
    sides = (
        ((var, side), union([row[2] for row in left if row[0] >> var & 1 == (side == YES)]))
        for var in unsure
        for side in (YES, NO)
    )
    return every, [(key, passages) for key, passages in sides if passages != every]
