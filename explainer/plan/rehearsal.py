"""Goes through some deductions on bare candidates, with no trail, to see how far they lead and at what cost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from explainer.arguments.choice import argued
from explainer.model.bits import members, single
from explainer.model.constraints import Constraint, Facts, within
from explainer.model.inference import Filter, Inference
from explainer.model.memo import Memo
from explainer.plan.wordiness import wordiness
from explainer.propagate.position import Position

_REMEMBERED = 8192


class Marks(NamedTuple):
    domains: list[int]
    placed: int
    derived: tuple[Constraint, ...]


@dataclass(eq=False, slots=True)
class Move:
    """A deduction, which is made once its conclusions can be had."""

    inference: Inference
    rests_on: frozenset[Constraint]  # derived ones
    watches: int  # the variables whose narrowing may make it ready
    words: int  # when it was last argued
    clue: Filter | None  # to be read afresh, for all that the same argument then gives
    told: Inference | None = None  # as it was last argued


class Made(NamedTuple):
    before: Marks
    move: Move
    told: Inference
    words: int


class Run(NamedTuple):
    done: list[Made]
    end: Marks
    waiting: Sequence[Move]


class Rehearsal:
    def __init__(self, start: Position) -> None:
        self.model, self.view = start.model, start.view
        self._cells = (1 << len(start.view.peers)) - 1
        self._tagged = [clue for clue in start.view.filters if clue.source.tag]
        self._settled = Memo(self._with_singles, _REMEMBERED)  # runs that differ by a move soon meet again
        self.start = self._after(Marks([-1] * len(start.domains), 0, ()), dict(enumerate(start.domains)))[0]

    def finishes(self, run: Run) -> bool:
        return run.end.placed == self._cells

    def run(self, start: Marks, moves: Sequence[Move], exact: bool = False) -> Run:
        """Unless it is `exact`, a clue whose candidates are new gives all that its filter finds, with no argument."""
        return self.go_on(Run([], start, ()), moves, exact)

    def go_on(self, run: Run, moves: Sequence[Move], exact: bool = False) -> Run:
        """Takes these moves in turn, then those that were waiting, and so round again until none is ready."""
        done, marks, waiting = run.done[:], run.end, [*moves, *run.waiting]
        unasked, changed = len(moves), 0
        while True:
            left, fresh, count = [], 0, len(done)
            for index, move in enumerate(waiting):
                if index >= unasked and not move.watches & (changed | fresh):
                    left.append(move)
                elif not move.inference.derives and within(marks.domains, move.inference.conclusions):
                    continue
                elif move.rests_on.issubset(marks.derived) and (told := self._told(marks.domains, move, exact)):
                    done.append(Made(marks, move, told, wordiness(told) if exact and move.clue else move.words))
                    marks, touched = self._after(marks, told.conclusions)
                    if told.derives:
                        marks, touched = marks._replace(derived=(*marks.derived, told.derives)), -1
                    if marks.placed == self._cells:
                        return Run(done, marks, ())
                    fresh |= touched
                else:
                    left.append(move)
            if len(done) == count:
                return Run(done, marks, left)
            waiting, unasked, changed = left, 0, fresh

    def _told(self, domains: list[int], move: Move, exact: bool) -> Inference | None:
        inference = move.inference
        if not exact and move.told and within(domains, move.told.premises):
            return move.told
        if move.clue and (found := move.clue.infer(domains)):
            if not any(found.conclusions.get(v, domains[v]) & ~mask for v, mask in inference.conclusions.items()):
                if not exact:
                    return found
                aimed = replace(found, conclusions=inference.conclusions, cost=min(inference.cost, found.cost))
                if told := argued(self.model, self.view.peers, aimed, whole=True):
                    return told
                if not inference.is_argued:
                    return argued(self.model, self.view.peers, aimed)
        return inference if within(domains, inference.premises) and inference.is_argued else None

    def _after(self, marks: Marks, facts: Facts) -> tuple[Marks, int]:
        """The marks with these facts and the singles that follow; and the variables that this changes."""
        domains, changed = marks.domains[:], 0
        for var, mask in facts.items():
            if domains[var] & ~mask:
                domains[var] &= mask
                changed |= 1 << var
        domains, placed, changed = self._settled[tuple(domains), marks.placed, changed]
        return Marks(domains, placed, marks.derived), changed

    def _with_singles(self, state: tuple[tuple[int, ...], int, int]) -> tuple[list[int], int, int]:
        """From the candidates, the placed cells and the variables that have changed, to the same after the singles."""
        domains, (placed, changed), everything = list(state[0]), state[1:], 0
        clashing, peers = self.model.board.contents.clashing, self.view.peers
        while changed:
            touched = 0
            while changed:
                touched |= changed
                todo, changed = members(changed & self._cells & ~placed), 0
                for cell in todo:
                    if not (mask := domains[cell]) & (mask - 1):
                        gone = clashing[mask.bit_length() - 1]
                        placed |= 1 << cell
                        for other in members(peers[cell]):
                            if domains[other] & gone:
                                domains[other] &= ~gone
                                changed |= 1 << other
            changed = self._last_places(domains, placed, touched) | self._last_cells(domains, placed, touched)
            everything |= touched
        return domains, placed, everything

    def _last_places(self, domains: list[int], placed: int, touched: int) -> int:
        """Pencils in the hidden singles, and gives their cells. Under S-cells they are moves like any other."""
        changed = 0
        for unit in self.view.units if self.model.board.contents.one_digit else ():
            if unit.mask & touched and (cells := members(unit.mask & ~placed)):
                once = twice = 0
                for cell in cells:
                    twice |= once & (mask := domains[cell])
                    once |= mask
                for cell in cells if (alone := once & ~twice & unit.symbols) else ():
                    if domains[cell] & alone:
                        domains[cell] &= alone
                        changed |= 1 << cell
        return changed

    def _last_cells(self, domains: list[int], placed: int, touched: int) -> int:
        """The same, for the digit that a clue leaves its last cell."""
        changed = 0
        for clue in self._tagged:
            if clue.mask & touched and (clue.mask & self._cells & ~placed).bit_count() < 2:
                unknown = [var for var in clue.vars if domains[var] & (domains[var] - 1)]
                if len(unknown) == 1 and (after := clue.narrow(clue.pick(domains))):
                    if single(mask := after[clue.vars.index(unknown[0])]):
                        domains[unknown[0]] = mask
                        changed |= 1 << unknown[0]
        return changed
