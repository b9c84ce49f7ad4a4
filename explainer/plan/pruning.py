"""Tries a whole proof without each of its deductions in turn, and keeps whichever proof asks less of its reader.

The rest go on in their order, each clue read from the candidates that it then has. Where they stall, a few everyday
deductions from the board may stand in. So a way round that a later step makes needless goes, a clue that was read three
times is read once when it is ripe, and a dear argument gives way to a plain one.
"""

from collections.abc import Iterator, Sequence

from explainer.model.bits import mask_of
from explainer.model.constraints import Constraint, Sum
from explainer.model.inference import Inference
from explainer.model.memo import Memo
from explainer.plan.rehearsal import Made, Marks, Move, Rehearsal, Run
from explainer.plan.wordiness import wordiness
from explainer.propagate.history import History
from explainer.propagate.position import Position
from explainer.search.direct import DirectSearch
from explainer.techniques.clues import OPENING, ROUTINE
from explainer.techniques.ladder import EVERYDAY, ladder

_GRIND = 12  # look-aheads; beside more, what a stand-in saves is not worth the search for it
_HEAVY = 45  # words; what such a move rules out may take several stand-ins
_REMEMBERED = 256  # stalls
_STAND_INS = 3  # for one deduction, or for all those behind one digit
_MOST_TOGETHER = 7  # deductions; so few stand-ins hardly ever do the work of more
_LIGHT = 27  # words; nothing that stands in takes fewer
_SHORT_SUM = 4  # cells; a longer one may give way to dearer deductions
_BY_COUNTING = 62  # the cost of the dearest of those
_ANY_SET = 52  # and of a naked quad
_ADDING = ("Innies and outies", "Total of a clue")
_ROUNDS = 3  # of everyday deductions, in place of such a sum
_SLIGHT = 2  # cells; a sum that narrows more may be the setter's idea
_ANY_NUMBER = 1_000
_WORDS_A_CANDIDATE = 10  # what it is worth to rule one out


def pruned(proof: Position) -> Position:
    """From the end of a trimmed proof that fills the grid, with that as its trail, to the end of a lighter one."""
    position = Position(proof.model, proof.view)
    direct, inferences = DirectSearch(position), _Pruner(position.fork(), History(proof)).prune()
    direct.singles()
    for inference in inferences:
        if not position.knows(inference.premises):
            return proof
        if position.changes(inference):
            position.apply(inference)
            direct.singles()
    return position if position.solved else proof


class _Pruner:
    def __init__(self, start: Position, history: History) -> None:
        self.start, self.history, self.rehearsal = start, history, Rehearsal(start)
        self.techniques = [
            each for each in ladder(start.model) if ROUTINE <= each.cost <= _BY_COUNTING and each.name not in _ADDING
        ]
        self.moves = [self._move(event.inference) for event in history.trail]
        self.plan: list[Made] = []
        self._found = Memo(self._find, _REMEMBERED)

    def prune(self) -> list[Inference]:
        """The passes that need no search come first and last, as each change may leave earlier moves unused."""
        self._adopt(0, self.rehearsal.run(self.rehearsal.start, self.moves, exact=True))
        for move in self._latest_first():
            if move.inference.cases:
                self._stand_in_freely([move], _ANY_NUMBER)
        for move in self._latest_first():
            self._do_without([move], 0)
        if sum(bool(made.move.inference.cases) for made in self.plan) > _GRIND:
            return [made.told for made in self.plan]
        for group in self._long_sums():
            self._do_without_a_sum(group)
        for group in self._threads():
            self._do_without(group, _STAND_INS)
        for move in self._latest_first():
            if move.words > _LIGHT:
                self._do_without([move], _STAND_INS)
        for move in self._latest_first():
            self._do_without([move], 0)
        return [made.told for made in self.plan]

    def _move(self, inference: Inference) -> Move:
        """One that needs no premise goes in the opening list, where it takes few words and says no more."""
        clue, rests_on = inference.filter, frozenset(c for c in inference.grounds if c in self.history.derived_at)
        watches = mask_of(inference.premises) | (clue.mask if clue else 0) or -1
        if clue and not inference.premises and not rests_on and inference.cost <= OPENING:
            return Move(inference, rests_on, watches, wordiness(inference) // 3, None)
        is_afresh = clue and not (clue.precise and inference.argument)
        return Move(inference, rests_on, watches, wordiness(inference), clue if is_afresh else None)

    def _latest_first(self) -> list[Move]:
        return [made.move for made in reversed(self.plan) if made.words]

    def _long_sums(self) -> Iterator[list[Move]]:
        """Each derived sum of many cells that has few uses, with those uses."""
        for move in self._latest_first():
            if isinstance(total := move.inference.derives, Sum) and len(total.vars) > _SHORT_SUM:
                uses = [made for made in self.plan if total in made.move.rests_on]
                if 0 < len(uses) < _STAND_INS and all(made.move.inference.filter for made in uses):
                    yield [move, *(made.move for made in uses)]

    def _threads(self) -> Iterator[list[Move]]:
        """The moves that the first proof made for the same digits. No one of them is worth replacing alone."""
        history = self.history
        serves = [history.placed_by(time) for time in range(len(self.moves))]
        for time in reversed(range(len(serves))):
            for need in history.needs(time):
                serves[need] |= 0 if history.placed_by(need) else serves[time]
        cells = dict(zip(self.moves, serves))
        moves = [move for move in self._latest_first() if cells.get(move) and move.inference.premises]
        for digits in dict.fromkeys(cells[move] for move in moves):
            if 1 < len(group := [move for move in moves if not cells[move] & ~digits]) <= _MOST_TOGETHER:
                yield group

    def _rest(self, group: Sequence[Move]) -> tuple[int, Marks, list[Move]] | None:
        """Where the first of a group stands in the plan, the marks there, and the other moves from there on."""
        self.start.model.deadline.check()
        for index, made in enumerate(self.plan):
            if made.move in group:
                return index, made.before, [later.move for later in self.plan[index:] if later.move not in group]
        return None

    def _do_without(self, group: Sequence[Move], stand_ins: int, most: int = EVERYDAY) -> None:
        if not (rest := self._rest(group)):
            return
        (index, marks, moves), rehearsal = rest, self.rehearsal
        runs = [rehearsal.run(marks, moves)]
        while stand_ins and runs and not any(map(rehearsal.finishes, runs)):
            stall, stand_ins = min(runs, key=_to_go), stand_ins - 1
            tries = (rehearsal.go_on(stall, [move]) for move in self._everyday(stall.end, most))
            runs = [run for run in tries if _progress(run, group) != _progress(stall, group)]
        ways, words = [run.done for run in runs if rehearsal.finishes(run)], _words(self.plan[index:])
        if ways and _words(way := min(ways, key=_words)) < words:
            run = rehearsal.run(marks, moves, exact=True)
            for made in way:
                if made.move not in moves and not rehearsal.finishes(run):
                    run = rehearsal.go_on(run, [made.move], exact=True)
            if _words(run.done) < words:
                self._adopt(index, run)

    def _do_without_a_sum(self, group: Sequence[Move]) -> None:
        """Once a sum is derived it is cheap to read, so the search may have taken it over a plain pair or a count."""
        plan = self.plan[:]
        self._stand_in_freely(group, _ROUNDS, _ANY_SET)
        old = {made.move for made in plan}
        for move in self._latest_first():
            if move not in old:
                self._do_without([move], 0)
        if _words(self.plan) >= _words(plan):
            self.plan = plan
            if sum(len(move.inference.conclusions) for move in group) <= _SLIGHT:
                self._do_without(group, _STAND_INS, _BY_COUNTING)

    def _stand_in_freely(self, group: Sequence[Move], rounds: int, most: int = EVERYDAY) -> None:
        """At each of so many stalls, all the everyday deductions stand in."""
        if not (rest := self._rest(group)):
            return
        index, marks, moves = rest
        for exact in False, True:
            run, count, left = self.rehearsal.run(marks, moves, exact), -1, rounds
            while left and not self.rehearsal.finishes(run) and count < len(run.done):
                count, run = len(run.done), self.rehearsal.go_on(run, list(self._everyday(run.end, most)), exact)
                left -= 1
            if not self.rehearsal.finishes(run):
                return
        self._adopt(index, run)

    def _adopt(self, index: int, run: Run) -> None:
        if self.rehearsal.finishes(run):
            self.plan[index:] = run.done
            for made in run.done:
                made.move.words, made.move.told = made.words, made.told

    def _everyday(self, marks: Marks, most: int = EVERYDAY) -> Iterator[Move]:
        return map(self._move, self._found[tuple(marks.domains), marks.derived, most])

    def _find(self, marks: tuple[Sequence[int], Sequence[Constraint], int]) -> list[Inference]:
        position = self.start.fork()
        position.apply(Inference(None, 0, dict(enumerate(marks[0]))))
        position.quick, position.derived = True, list(marks[1])
        found = (inference for each in self.techniques if each.cost <= marks[2] for inference in each.find(position))
        return [inference for inference in found if not inference.derives and position.changes(inference)]


def _words(plan: Sequence[Made]) -> int:
    return sum(made.words for made in plan)


def _progress(run: Run, group: Sequence[Move]) -> tuple[int, int, int]:
    """Changes with a digit, a waiting move, or the loss of a candidate that a heavy one of the group ruled out."""
    aims = (aim for move in group if move.words > _HEAVY or move.rests_on for aim in move.inference.conclusions.items())
    return run.end.placed, len(run.waiting), sum((run.end.domains[var] & ~mask).bit_count() for var, mask in aims)


def _to_go(run: Run) -> int:
    return _WORDS_A_CANDIDATE * sum(map(int.bit_count, run.end.domains)) + _words(run.done)
