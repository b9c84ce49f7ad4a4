"""Why a puzzle is broken: the fewest statements that clash, tested as a setter would, by cutting the file down."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from explainer.engine.solve import argue, deduce
from explainer.engine.trim import trim
from explainer.language.lines import split_lines
from explainer.model.errors import PuzzleError
from explainer.model.inference import Inference
from explainer.model.model import Model
from explainer.model.phrases import listed
from explainer.model.puzzle import Grid, Puzzle
from explainer.position.position import Position
from explainer.proof.cores import Conflicts, alike
from explainer.proof.counting import Counter
from explainer.rules.catalogue import build, rules_of, solves

_COMPARED = 3
_REUSED = 8
_SUPPOSITIONS = 5  # in an argument from the clashing statements alone
_GLANCE = 20_000
_QUICK = 300_000
_EFFORT = 100_000_000  # z3's, on one cut-down file: about half a minute


def statements(puzzle: Puzzle) -> list[int]:
    """The lines that can be taken out: clues and givens. Fog is none: it hides, and forbids nothing."""
    fog = {clue.line for clue in puzzle.of("fog", "reveal")}
    return sorted({*(clue.line for clue in puzzle.clues), *(given.line for given in puzzle.givens)} - fog)


def cut_down(puzzle: Puzzle, lines: Collection[int]) -> Puzzle:
    """What a file would say with just the board, the rules' definitions and the statements on these lines."""
    clues = tuple(clue for clue in puzzle.clues if clue.line in lines)
    givens = tuple(given for given in puzzle.givens if given.line in lines)
    board = puzzle.board
    if board.scells and not any(clue.line in lines for clue in puzzle.of("scells")):
        board = replace(board, scells=False)
        if odd := [given for given in givens if given.value not in board.digits]:
            raise PuzzleError('a cell holds one digit, unless the puzzle says "scells"', odd[0].line)
    return replace(puzzle, board=board, clues=clues, givens=givens, solution=None)


@dataclass
class Clash:
    """Filled in as the search goes, so that what it has found outlasts the deadline.

    Taking a statement out can make another say more: a dot under `all kropki given`, a resistor from a wire. Then a
    part of the file may be broken for a reason that the whole does not have, and `lines` differs from `whole`.
    """

    lines: list[int] = field(default_factory=list)  # a file of these is broken, and one with any of them out is not
    whole: list[int] = field(default_factory=list)  # these clash, as the whole file means them, and no fewer do
    fixed: list[int] = field(default_factory=list)  # the lines of the board, the definitions and the fog
    minimal: bool = False  # whether z3 settled, for each of `lines`, that it has to stay

    def find(self, model: Model) -> None:
        every = statements(model.puzzle)
        self.fixed = sorted(set(range(1, len(split_lines(model.puzzle.text)) + 1)).difference(every))
        cutter = _Cutter(model, self.fixed)
        cores = cutter.conflicts.small(_suspects(model))
        self.lines = self.whole = cores[0]
        self.lines = self.whole = cutter.standing(cores[0])
        others = (cutter.standing(core) for core in cores[1:_COMPARED])
        if sound := next(filter(cutter.is_tight, chain([self.whole], others)), None):
            self.lines = self.whole = sound
        else:
            self.lines = cutter.shrunk(self.whole, self.whole, [])
        self.minimal = all(cutter.broken(fewer) is False for fewer in _less_one(self.lines))

    @property
    def grounds(self) -> list[int]:
        return self.whole + self.fixed

    @property
    def heading(self) -> str:
        """What stands above the statements of `whole`."""
        if len(self.whole) == 1:
            return "This cannot hold"
        fewer = ", though any fewer can" if self.minimal else ", though fewer might clash too"
        return "These statements cannot all hold" + fewer * (self.lines == self.whole)

    @property
    def caveats(self) -> list[str]:
        if self.lines == self.whole:
            return []
        return [
            f"Each is read as the whole file means it. A file of just line{'s' * (len(self.lines) > 1)} "
            f"{listed(self.lines)} is broken too, but there a missing dot or part changes what the rest says."
        ]


def argument(model: Model, clash: Clash, limit: int, most: int = -1) -> tuple[Model, list[Inference]]:
    """The way to a contradiction, or nothing if none was found; and the model in which it runs.

    A direct way comes before one that supposes, and then one from the clashing statements alone before one that
    needs the others. That last may take `most` suppositions.
    """
    alone = model.only(clash.grounds)
    for told, suppositions in ((alone, 0), (model, 0), (alone, _SUPPOSITIONS), (model, most)):
        argue(position := Position(told), limit, suppositions)
        if position.failed:
            return told, trim(position)
    return model, []


def _suspects(model: Model) -> set[int]:
    """The lines of a direct argument, if there is one, since a conflict among those is quick to explain."""
    position = deduce(model)
    if not position.failed:
        return set()
    cited = {line for inference in trim(position) for c in inference.grounds for line in c.source.lines}
    return cited | {given.line for given in model.puzzle.givens}


class _Cutter:
    def __init__(self, model: Model, fixed: list[int]) -> None:
        self.model, self.puzzle, self.fixed, self.deadline = model, model.puzzle, fixed, model.deadline
        self.conflicts = Conflicts(model, statements(model.puzzle))
        self._broken: dict[tuple[int, ...], bool | None] = {}
        self._grids: list[Grid] = []  # that solve some cut-down file
        self._hard = False

    def standing(self, core: list[int]) -> list[int]:
        """The core as a broken file, with what else that takes (`scells`, the rest of a circuit) and no more."""
        families = [{clue.line for clue in clues} for _, clues in self.model.rules]
        every, near = statements(self.puzzle), {clue.line for clue in self.puzzle.of("scells")}.union(core)
        related = near.union(*(family for family in families if family & near))
        for wider in (near, related):
            if (lines := [line for line in every if line in wider]) == self._readable(lines) and self.broken(lines):
                break
        else:
            lines = every
        return self.shrunk(lines, sorted(lines, key=lambda line: line in core), core)

    def shrunk(self, lines: list[int], order: Sequence[int], core: list[int]) -> list[int]:
        """Drops lines while the file stays broken, and, given a `core`, for a reason that the whole file has too.

        A line that had to stay may go once another has gone, so all are tried again.
        """
        before = None
        while lines != before:
            before = lines
            for line in order:
                fewer = self._readable([other for other in lines if other != line]) if line in lines else None
                if fewer is not None and self._is_cause(fewer, core):
                    lines = fewer
        return lines

    def is_tight(self, lines: list[int]) -> bool:
        """Whether no file with one line less is known to be broken."""
        return not any(map(self.broken, _less_one(lines)))

    def broken(self, lines: list[int]) -> bool | None:
        """Whether a file of these lines can be read and has no solution. None if that is too hard to tell."""
        if (key := tuple(lines)) not in self._broken:
            try:
                self._broken[key] = self._unsolvable(cut_down(self.puzzle, lines))
            except PuzzleError:
                self._broken[key] = False
        return self._broken[key]

    def _unsolvable(self, puzzle: Puzzle) -> bool | None:
        """A grid that solved one cut-down file often solves the next."""
        grids = self._grids if puzzle.board == self.puzzle.board else []
        if any(solves(puzzle, grid) for grid in grids[-_REUSED:]):
            return False
        found = self._solutions(build(puzzle, self.deadline))
        grids += found or []
        return None if found is None else not found

    def _solutions(self, model: Model) -> list[Grid] | None:
        """One at most. What direct techniques find helps z3 much on a hard puzzle, and is a waste on the rest."""
        if not self._hard and (found := Counter(model).solutions(1, _QUICK)) is not None:
            return found
        self._hard = True
        if (position := deduce(model)).failed:
            return []
        (counter := Counter(model)).know(position.domains)
        return counter.solutions(1, _EFFORT)

    def _is_cause(self, lines: list[int], core: list[int]) -> bool:
        """Whether a file of these lines is broken, and they clash in the whole file too. The cheap test is first."""
        hold = False if set(lines) >= set(core) else self.conflicts.hold(lines, _GLANCE)
        if hold or not self.broken(lines):
            return False
        if hold is False:
            return True
        meant = self.model.only(lines + self.fixed)
        same = alike(meant, build(cut_down(self.puzzle, lines), self.deadline))
        return same or Counter(meant).solutions(1, _EFFORT) == []

    def _readable(self, lines: list[int]) -> list[int] | None:
        """Without the statements that make no sense any more, such as a meter whose wire has gone."""
        while True:
            self.deadline.check()
            try:
                rules_of(cut_down(self.puzzle, lines))
            except PuzzleError as error:
                if error.line not in lines:
                    return None
                lines = [line for line in lines if line != error.line]
            else:
                return lines


def _less_one(lines: list[int]) -> list[list[int]]:
    return [[other for other in lines if other != line] for line in lines]
