"""Why a puzzle is broken: the fewest statements that clash, tested as a setter would, by cutting the file down."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from explainer.engine.solve import argue, deduce
from explainer.engine.trim import trim
from explainer.language.lines import blocks, split_lines
from explainer.language.parser import parse
from explainer.model.deadline import Deadline
from explainer.model.errors import PuzzleError
from explainer.model.inference import Inference
from explainer.model.model import Model
from explainer.model.phrases import listed
from explainer.model.puzzle import Puzzle
from explainer.position.position import Position
from explainer.proof.cores import conflicts
from explainer.proof.counting import Counter
from explainer.rules.catalogue import build, rules_of

_COMPARED = 3


def statements(puzzle: Puzzle) -> list[int]:
    """The lines that can be taken out: clues and givens. Fog is none: it hides, and forbids nothing."""
    fog = {clue.line for clue in puzzle.of("fog", "reveal")}
    return sorted({*(clue.line for clue in puzzle.clues), *(given.line for given in puzzle.givens)} - fog)


def cut_down(puzzle: Puzzle, lines: Collection[int]) -> Puzzle:
    """The file with just its board, its rules' definitions and these statements, each on the line where it was."""
    text = split_lines(puzzle.text)
    dropped = {*(clue.line for clue in puzzle.clues), *(given.line for given in puzzle.givens)}.difference(lines)
    found = list(blocks(puzzle.text))
    for block, end in zip(found, [*(block.head.line for block in found[1:]), len(text) + 1]):
        if block.head.line in dropped or block.head.kind == "solution":
            text[block.head.line - 1 : end - 1] = [""] * (end - block.head.line)
    return parse("\n".join(text))


@dataclass
class Clash:
    """Filled in as the search goes, so that what it has found outlasts the deadline.

    Taking a statement out can make another say more: a dot under `all kropki given`, a resistor from a wire. Then a
    part of the file may be broken for a reason that the whole does not have, and `lines` differs from `whole`.
    """

    lines: list[int] = field(default_factory=list)  # a file of these is broken, and one with any of them out is not
    whole: list[int] = field(default_factory=list)  # these clash, as the whole file means them, and no fewer do
    grounds: list[int] = field(default_factory=list)  # `whole`, with the lines of the board and the definitions

    def find(self, model: Model) -> None:
        puzzle = model.puzzle
        every = statements(puzzle)
        fixed = sorted(set(range(1, len(split_lines(puzzle.text)) + 1)).difference(every))
        cutter = _Cutter(model)
        for core in conflicts(model, every, _suspects(model))[:_COMPARED]:
            if not self.lines:
                self.lines, self.whole, self.grounds = core, core, core + fixed
            start = cutter.standing(core)
            lines = cutter.shrunk(start, start)
            if set(lines) >= set(core):
                self.lines, self.whole, self.grounds = lines, lines, lines + fixed
                return
            if self.whole is core:
                self.lines, self.whole, self.grounds = lines, start, start + fixed


def argument(model: Model, limit: int, most: int = -1) -> list[Inference]:
    """The way to a contradiction, with at most `most` suppositions; or nothing, if none was found."""
    argue(position := Position(model), limit, most)
    return trim(position) if position.failed else []


def alone(lines: Sequence[int], whole: Sequence[int]) -> list[str]:
    """A word of warning, where a smaller file is broken for a reason of its own."""
    if list(lines) == list(whole):
        return []
    return [
        f"Each is read as the whole file means it. A file of just line{'s' * (len(lines) > 1)} {listed(lines)} is "
        "broken too, but there a missing dot or part changes what the rest says."
    ]


def _suspects(model: Model) -> set[int]:
    """The lines of a direct argument, if there is one, since a conflict among those is quick to explain."""
    position = deduce(model)
    if not position.failed:
        return set()
    cited = {line for inference in trim(position) for c in inference.grounds for line in c.source.lines}
    return cited | {given.line for given in model.puzzle.givens}


class _Cutter:
    def __init__(self, model: Model) -> None:
        self.model, self.puzzle = model, model.puzzle
        self.deadline: Deadline = model.deadline
        self._broken: dict[tuple[int, ...], bool] = {}

    def standing(self, core: list[int]) -> list[int]:
        """The core, with what else it takes to be read and to be broken: `scells`, or the rest of a circuit."""
        families = [{clue.line for clue in clues} for _, clues in self.model.rules]
        every, near = statements(self.puzzle), {clue.line for clue in self.puzzle.of("scells")}.union(core)
        related = near.union(*(family for family in families if family & near))
        for wider in (near, related):
            if (lines := [line for line in every if line in wider]) == self._readable(lines) and self.broken(lines):
                break
        else:
            lines = every
        return self.shrunk(lines, [line for line in lines if line not in core], core)

    def shrunk(self, lines: list[int], spare: Sequence[int], needed: Sequence[int] = ()) -> list[int]:
        """Drops spare lines while the file stays broken. One that had to stay may go later, so it tries them again."""
        before = None
        while lines != before:
            before = lines
            for line in spare:
                if line not in lines:
                    continue
                fewer = self._readable([other for other in lines if other != line])
                if fewer is not None and set(fewer) >= set(needed) and self.broken(fewer):
                    lines = fewer
        return lines

    def broken(self, lines: list[int]) -> bool:
        if (key := tuple(lines)) not in self._broken:
            try:
                self._broken[key] = not Counter(build(cut_down(self.puzzle, lines), self.deadline)).solutions(1)
            except PuzzleError:
                self._broken[key] = False
        return self._broken[key]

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
