"""The sums of a position as a linear programme, with a real number in each cell.

It only suggests which sums to combine. Its arithmetic is in floating point, so nothing is concluded from it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, count, product
from operator import itemgetter

import highspy

from explainer.model.bits import highest, lowest, mask_of, members, single, union
from explainer.model.constraints import Var
from explainer.model.model import Crowd
from explainer.propagate.position import Position
from explainer.techniques.sums.ledger import Entry, Terms
from explainer.techniques.sums.regrouping import Reason

_SLIGHT = 1e-6
_SOME = 1e-4
_LOOSE = 2
_INFINITE = highspy.kHighsInf
_TOO_MANY = 99


def _ends(sign: int, digits: int) -> list[int]:
    """For each number of these digits, the least of their total times the sign."""
    return [0, *accumulate(sign * digit for digit in members(digits)[::sign]), *[_TOO_MANY] * 9]


_LEAST, _GREATEST = ([_ends(sign, digits) for digits in range(1 << 10)] for sign in (1, -1))


@dataclass(frozen=True)
class Limit:
    """The sums allow no less than this for `sign` times the variable, though its candidates do."""

    var: Var
    sign: int
    least: float


class Relaxation:
    """Every sum holds, and cells that see each other lie between their least and their greatest total."""

    def __init__(self, position: Position, entries: Sequence[Entry]) -> None:
        self.domains, self.deadline = position.domains, position.model.deadline
        self.entries = entries
        self.vars = sorted({var for entry in entries for var in entry.open})
        self.column = {var: index for index, var in enumerate(self.vars)}
        groups = ([var for var in group.vars if var in self.column] for group in position.view.apart)
        # Each with its columns, and the values there that have been found to break no bound.
        self.groups = [(g, itemgetter(*map(self.column.__getitem__, g)), set[object]()) for g in groups if len(g) > 1]
        crowds = (Crowd(tuple(var for var in own if var in self.column), least) for own, least in position.model.crowds)
        self.crowds = [crowd for crowd in crowds if crowd.vars[1:]]
        self._leasts: dict[tuple[int, int], int | None] = {}
        self.bounds: dict[tuple[int, int], int] = {}  # cells and a sign: the least of their total times that sign
        self.required: dict[tuple[int, int], int] = {}  # those that are rows of the programme, after the sums
        self.programme = _programme()
        self.programme.setOptionValue("simplex_strategy", 0)  # primal after a new aim, dual after a new bound
        _check(self.programme.setOptionValue("simplex_dual_edge_weight_strategy", 0))
        for var in self.vars:
            _check(self.programme.addVar(lowest(self.domains[var]), highest(self.domains[var])))
            self.bounds[1 << var, 1], self.bounds[1 << var, -1] = lowest(self.domains[var]), -highest(self.domains[var])
        for entry in entries:
            self._require(entry.open, self._total(entry), self._total(entry))

    def limits(self) -> Iterator[Limit]:
        """Each lowest or highest candidate that the sums cannot reach.

        A sum that is tight presses on the cells of its clues, so other cells are asked about only if one of those is.
        """
        clued, pressed = union(entry.mask for entry in self.entries if not entry.house), False
        unreached = {(var, sign): self.bounds[1 << var, sign] for var in self.vars for sign in (1, -1)}
        for var, sign in sorted(unreached, key=lambda end: not clued >> end[0] & 1):
            if (var, sign) in unreached and (pressed or clued >> var & 1):
                if (values := self._lowest(var, sign)) is None:
                    return
                unreached = {(v, s): end for (v, s), end in unreached.items() if s * values[v] > end + _SLIGHT}
                if (var, sign) in unreached:
                    pressed = True
                    yield Limit(var, sign, sign * values[var])

    def reasons(self, limits: Sequence[Limit]) -> Iterator[Reason]:
        """The shortest way to each limit, and the shortest way towards it."""
        dual, last = _programme(), len(self.vars)
        for _ in range(last + 1):
            _check(dual.addRow(0, 0, 0, [], []))

        def offer(terms: Terms, least: int, cost: float, sign: int = 1) -> None:
            rows = [*(self.column[var] for var in terms), last]
            _check(dual.addCol(cost, 0, _INFINITE, len(rows), rows, [sign * w for w in (*terms.values(), least)]))

        for entry in self.entries:
            for sign in (1, -1):
                offer(entry.open, self._total(entry), 1.1 if entry.house else 1, sign)
        for (cells, sign), least in self.bounds.items():
            offer(dict.fromkeys(members(cells), sign), least, 0.5 + 0.15 * cells.bit_count())
        for limit in limits:
            self.deadline.check()
            _check(dual.changeRowBounds(self.column[limit.var], limit.sign, limit.sign))
            for aim in (limit.least, min(limit.least, self.bounds[1 << limit.var, limit.sign] + 0.25)):
                _check(dual.changeRowBounds(last, aim - _SLIGHT / 100, _INFINITE))
                if (times := _solved(dual)) is not None:
                    net = zip(self.entries, times[::2], times[1::2])
                    shares = {entry: added - taken for entry, added, taken in net if abs(added - taken) > _SOME}
                    used = zip(self.bounds, times[2 * len(self.entries) :])
                    groups = [(cells, sign * share) for (cells, sign), share in used if share > _SOME]
                    yield Reason(shares, [(1 << limit.var, 0), *groups])
            _check(dual.changeRowBounds(self.column[limit.var], 0, 0))

    def _lowest(self, var: Var, sign: int) -> dict[Var, float] | None:
        """Values that make `sign` times the variable least. A bound is added only once some values break it."""
        _check(self.programme.changeColCost(self.column[var], sign))
        try:
            while (found := _solved(self.programme)) is not None:
                self.deadline.check()
                values, known = dict(zip(self.vars, found)), len(self.required)
                for group, pick, met in self.groups:
                    if (own := pick(found)) not in met:
                        rising = sorted(zip(own, count(), group))
                        if not self._bound(rising, 1) + self._bound(rising[::-1], -1):
                            met.add(own)
                for crowd, sign in product(self.crowds, (1, -1)):
                    self._crowded(crowd, sign, values)
                if len(self.required) == known:
                    self._loosen()
                    return values
            return None
        finally:
            _check(self.programme.changeColCost(self.column[var], 0))

    def _bound(self, cells: list[tuple[float, int, Var]], sign: int) -> bool:
        """Finds how many of the first cells break their bound by most, and requires that bound. False if none do."""
        domains, ends = self.domains, _LEAST if sign > 0 else _GREATEST
        digits = broken = bound = 0
        total, worst = 0.0, 2 * _SLIGHT
        for size, (value, _, cell) in enumerate(cells, 1):
            digits |= domains[cell]
            total += value
            if (least := ends[digits][size]) - sign * total > worst:
                if least == _TOO_MANY:
                    return False
                worst, broken, bound = least - sign * total + _SLIGHT, size, least
        if broken:
            self._hold([cell for _, _, cell in cells[:broken]], sign, bound)
        return bool(broken)

    def _crowded(self, crowd: Crowd, sign: int, values: dict[Var, float]) -> None:
        """The same, for variables that a rule bounds together."""
        order, leasts = sorted(crowd.vars, key=values.__getitem__, reverse=sign < 0), self._leasts
        some = broken = bound = 0
        total, worst = 0.0, 2 * _SLIGHT
        for size, var in enumerate(order, 1):
            some |= 1 << var
            total += values[var]
            if (key := (some, sign)) not in leasts:
                leasts[key] = crowd.least(self.domains, order[:size], sign)
            if (least := leasts[key]) is not None and least - sign * total > worst:
                worst, broken, bound = least - sign * total + _SLIGHT, size, least
        if broken:
            self._hold(order[:broken], sign, bound)

    def _hold(self, some: list[Var], sign: int, least: int) -> None:
        if (key := (mask_of(some), sign)) not in self.required:
            self.required[key] = least
            self._require(dict.fromkeys(some, sign), least, _INFINITE)

    def _loosen(self) -> None:
        """Drops the bounds that the last values did not press against, since every row slows the programme."""
        first = len(self.entries)
        totals = self.programme.getSolution().row_value[first:]
        loose = [total - least > _LOOSE for least, total in zip(self.required.values(), totals)]
        rows = [row for row, dropped in enumerate(loose, first) if dropped]
        _check(self.programme.deleteRows(len(rows), rows))
        self.required = {key: least for (key, least), dropped in zip(self.required.items(), loose) if not dropped}
        self.bounds |= self.required

    def _require(self, terms: Terms, low: float, high: float) -> None:
        _check(self.programme.addRow(low, high, len(terms), [self.column[var] for var in terms], list(terms.values())))

    def _total(self, entry: Entry) -> int:
        """What its open terms make."""
        return entry.total - sum(w * lowest(self.domains[v]) for v, w in entry.terms.items() if single(self.domains[v]))


def _programme() -> highspy.Highs:
    programme = highspy.Highs()
    for option, value in (("output_flag", False), ("threads", 1), ("presolve", "off"), ("solver", "simplex")):
        _check(programme.setOptionValue(option, value))
    return programme


def _solved(programme: highspy.Highs) -> list[float] | None:
    """None if it has no optimum.

    HiGHS keeps one scheduler for each calling thread, and refuses a run that asks for another number of workers. So a
    run neither takes over the scheduler of a program that uses HiGHS too, nor leaves it one.
    """
    highspy.Highs.resetGlobalScheduler(True)
    try:
        _check(programme.run())
    finally:
        highspy.Highs.resetGlobalScheduler(True)
    optimal = programme.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return list(programme.getSolution().col_value) if optimal else None


def _check(status: highspy.HighsStatus) -> None:
    """An error would otherwise pass for a position with no tight sum, and so change the verdict."""
    if status == highspy.HighsStatus.kError:
        raise RuntimeError("HiGHS reported an error in a linear programme over the sums")
