"""Lines on which every step passes one test: whispers, keypad lines and alternating lines."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from explainer.model.bits import mask_of, members, single
from explainer.model.board import Board, Cell
from explainer.model.constraints import Joint, Source, Table, any_lit
from explainer.model.inference import Filter, Inference
from explainer.model.law import Law, Reading
from explainer.model.model import Model
from explainer.model.phrases import a_noun, a_number, either
from explainer.model.puzzle import Puzzle, Statement
from explainer.model.schemes import parity_kinds
from explainer.propagate.filters.fillings import MOST_FILLINGS
from explainer.propagate.view import View
from explainer.rules.shared.lines import LineRule, peers_so_far, stretch
from explainer.rules.shared.patterns import PatternFilter, lemma

LONGEST_STRETCH = 7
LONG_LINE = 12  # cells; past this, only stretches of up to five are read together
WHOLE_LINE_COST = 17
_MOST_JOINED = 12  # lines
_MOST_PLACED = 3  # digits, by one reading of joined lines
_LONG_STRETCH_COST = 58  # six cells or more take longer to try out than a house takes to count


@dataclass(frozen=True)
class Classes:
    """Classes of digits that a line keeps to, or two that take turns on it."""

    law: Law
    masks: tuple[int, ...]
    take_turns: bool


@dataclass(frozen=True)
class Gait:
    """The test on a step, which reads the same both ways, and the words for its lemmas."""

    test: Callable[[int, int], bool]
    noun: str  # "knight line"
    step: Law
    stretch: Law  # of several steps read together
    barred: str  # after a digit that has no partner: "has no knight's move"
    classes: tuple[Classes, ...] = ()

    def partners(self, board: Board, digit: int) -> int:
        return mask_of(other for other in board.digits if self.test(digit, other))

    def lemma(self, board: Board) -> Law:
        """That the digits with no partner are not on the line."""
        digits, line = members(board.anything & ~self.usable(board)), a_noun(self.noun)
        title, says = f"No {either(digits)} on {line}", f"{{clue}} has no {either(digits)}"
        bare = f"{either(map(a_number, digits))} {self.barred}, so no cell on {line} can be {either(digits)}."
        return Law(title, says, bare=bare, alike=True, cost=WHOLE_LINE_COST - 1)

    def usable(self, board: Board) -> int:
        return mask_of(digit for digit in board.digits if self.partners(board, digit))


class StepRule(LineRule):
    def gait(self, puzzle: Puzzle, clue: Statement) -> Gait:
        raise NotImplementedError

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        peers = peers_so_far(model)
        puzzle = model.puzzle
        lines = [_Line(model, c, self.gait(puzzle, c), self.called(puzzle, c), self.among(puzzle, c)) for c in clues]
        for line in lines:
            model.joints += line.joints(peers)
        barred = lemma(f"{self.name} digits", WHOLE_LINE_COST - 1, lambda v: [f for x in lines for f in x.barred(v)])
        classes = lemma(f"{self.name} classes", WHOLE_LINE_COST, lambda v: [f for x in lines for f in x.classes(v)])
        branching = lemma(f"{self.name} branches", WHOLE_LINE_COST - 1, lambda view: list(_branching(lines, view)))
        model.techniques += [barred, branching, classes]


class _ClassFilter(PatternFilter):
    """Leaves a cell beside a placed digit to the single step, which says at least as much."""

    def infer(self, domains: Sequence[int]) -> Inference | None:
        if not (found := super().infer(domains)) or found.impossible:
            return found
        beside = {sum(step.vars) - cell for step in self.cites for cell in step.vars if single(domains[cell])}
        farther = {cell: mask for cell, mask in found.conclusions.items() if cell not in beside}
        if self.source.lines[1:] and sum(map(single, farther.values())) > _MOST_PLACED:
            return None  # it is told line by line
        return replace(found, conclusions=farther) if farther else None


class _Line:
    def __init__(self, model: Model, clue: Statement, gait: Gait, name: str, among: tuple[str, str]) -> None:
        self.board, self.clue, self.gait = model.board, clue, gait
        usable = gait.usable(model.board)
        barred = [Reading(gait.lemma(model.board), lambda masks: (usable,) * len(masks))] * (
            usable != model.board.anything
        )
        self.source = Source((clue.line,), name, gait.noun, gait.step, readings=tuple(barred), among=among)
        self.steps = [
            model.add(Table(replace(self.source, shows=any_lit(*step)), step, gait.test))
            for step in pairwise(clue.cells)
        ]

    def joints(self, peers: Sequence[int]) -> Iterator[Joint]:
        """Stretches whose ends see each other or meet, and a short line as a whole."""
        count, met = len(self.steps), set()
        ways = [self.gait.partners(self.board, digit).bit_count() for digit in self.board.digits]
        for length in range(2, min(count, LONGEST_STRETCH - 1 if count < LONG_LINE else 4) + 1):
            if sum(ways) * (sum(ways) / len(ways) - 1) ** (length - 1) > MOST_FILLINGS:
                return
            for first in range(count if self.clue.closed else count - length + 1):
                pieces = tuple(self.steps[(first + i) % count] for i in range(length))
                walk = [pieces[0].vars[0], *(piece.vars[1] for piece in pieces)]
                far = [(i, j) for i, j in combinations(range(length + 1), 2) if j > i + 1]
                far = [(i, j) for i, j in far if walk[i] == walk[j] or peers[walk[i]] >> walk[j] & 1]
                bound = any(i == 0 for i, _ in far) and any(j == length for _, j in far)
                if (bound or far and length == count) and frozenset(pieces) not in met:
                    met.add(frozenset(pieces))
                    name = self.source.name if length == count else self._name(walk)
                    cost = _LONG_STRETCH_COST + length if length > 4 else 0
                    yield Joint(Source(self.source.lines, name, law=self.gait.stretch, cost=cost), pieces)

    def _name(self, walk: Sequence[Cell]) -> str:
        return f"the {self.gait.noun} {stretch(self.board, walk)}"

    def meets(self, other: "_Line", steps: Sequence[Table]) -> bool:
        return self.gait.classes == other.gait.classes and any(set(step.vars) & set(self.clue.cells) for step in steps)

    def barred(self, view: View) -> Iterator[Filter]:
        usable = self.gait.usable(self.board)
        shown = [step for step in self.steps if view.shows(step)]
        if shown and usable != self.board.anything:
            cells = list(dict.fromkeys(cell for step in shown for cell in step.vars))
            yield PatternFilter(self.source, self.gait.lemma(self.board), shown, cells, [(usable,) * len(cells)])

    def classes(self, view: View) -> Iterator[Filter]:
        runs: list[list[Table]] = [[]]
        for step in self.steps:
            if view.shows(step):
                runs[-1].append(step)
            else:
                runs.append([])
        for run in filter(None, runs):
            walk = [run[0].vars[0], *(step.vars[1] for step in run)]
            name = self.source.name if run == self.steps else self._name(walk)
            yield from _by_classes(self.board, self.gait, replace(self.source, name=name), run)


def _by_classes(board: Board, gait: Gait, source: Source, steps: Sequence[Table]) -> Iterator[Filter]:
    """Each step has a cell of an earlier one."""
    turns = {steps[0].vars[0]: 0}
    for step in steps:
        known, other = step.vars if step.vars[0] in turns else step.vars[::-1]
        turns.setdefault(other, 1 - turns[known])
    has_odd_loop = any(turns[step.vars[0]] == turns[step.vars[1]] for step in steps)
    for classes in gait.classes:
        patterns = [
            tuple(classes.masks[(first + turn) % 2 if classes.take_turns else first] for turn in turns.values())
            for first in range(len(classes.masks) * (not classes.take_turns or not has_odd_loop))
        ]
        law = replace(classes.law, kinds=classes.law.kinds or parity_kinds(board), cost=WHOLE_LINE_COST)
        yield _ClassFilter(source, law, steps, list(turns), patterns)


def _branching(lines: Sequence[_Line], view: View) -> Iterator[Filter]:
    """Lines of one kind that share cells are one branching line, and keep to their classes as one."""
    left = [line for line in lines if line.gait.classes and all(map(view.shows, line.steps))]
    while left:
        joined = [left.pop(0)]
        steps = list(joined[0].steps)
        while line := next((x for x in left if x.meets(joined[0], steps)), None):
            left.remove(line)
            joined.append(line)
            at = next(i for i, cell in enumerate(line.clue.cells) if any(cell in step.vars for step in steps))
            steps += [*line.steps[at:], *line.steps[:at][::-1]]
        if 1 < len(joined) <= _MOST_JOINED:
            first, numbers = joined[0], tuple(sorted(line.clue.line for line in joined))
            cells = Counter(cell for line in joined for cell in set(line.clue.cells))
            links = Counter(cell for link in {frozenset(step.vars) for step in steps} for cell in link)
            shape = "branching " * (max(links.values()) > 2)
            name = f"the {shape}{first.gait.noun} through {first.board.name(cells.most_common(1)[0][0])}"
            source = replace(first.source, lines=numbers, name=name, among=("", ""))
            yield from _by_classes(first.board, first.gait, source, steps)
