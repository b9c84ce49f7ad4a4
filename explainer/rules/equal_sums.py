"""What region sum lines and zippers share: several parts of one line that have the same total."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from explainer.model.bits import mask_of
from explainer.model.board import Board, Cell
from explainer.model.constraints import Joint, Source, Sum, Var, all_lit, equation
from explainer.model.model import Model, Variable
from explainer.model.puzzle import Statement
from explainer.model.telling import Said, Say, Telling
from explainer.position.arithmetic import sum_say, written

Part = tuple[Cell, ...]

_JOINT_CELLS = 7


def add_equal_sums(model: Model, clue: Statement, parts: Sequence[Part], name: str, noun: str) -> list[Sum]:
    """One sum for each part. Each equals a part of one cell if there is one, and else a variable for the total."""
    if len(parts) < 2:
        return []
    shows, shortest = all_lit(*clue.cells), min(parts, key=len)
    total = shortest[0] if len(shortest) == 1 else _total(model, clue, shortest, name)
    sums = []
    for part in parts:
        source = Source((clue.line,), name, noun.lower(), sum_say(noun, name), shows)
        if (one := equation(source, part, (total,))).vars:
            sums.append(model.add(one))
    source = Source((clue.line,), name, say=_together(name, noun), shows=shows)
    for pieces in dict.fromkeys([*combinations(sums, 2), tuple(sums)]):
        if len(pieces) > 1 and len({var for piece in pieces for var in piece.vars}) <= _JOINT_CELLS:
            model.joints.append(Joint(source, pieces))
    return sums


def _total(model: Model, clue: Statement, shortest: Part, name: str) -> Var:
    least, most = (len(shortest) * model.board.digits[end] for end in (0, -1))
    labels = tuple(map(str, range(most + 1)))
    domain = mask_of(range(least, most + 1))
    return model.variable(Variable(f"total {clue.line}", f"the sum of {name}", labels, domain, clue.path))


def _together(name: str, noun: str) -> Say:
    def say(t: Telling) -> Said:
        sums = " and ".join(written(t.model, c) for c in t.inference.cites if isinstance(c, Sum))
        return Said(f"{noun} parts together", t.so(f"{name}: {sums}, and {t.facts()}"))

    return say


def line_names(board: Board, clues: Sequence[Statement], noun: str) -> list[str]:
    """Each line by its first cell, and by its last too where two start alike."""
    starts = Counter(clue.cells[0] for clue in clues)
    return [
        f"the {noun} from {board.name(first)}" + (f" to {board.name(last)}" if starts[first] > 1 else "")
        for first, last in ((clue.cells[0], clue.cells[-1]) for clue in clues)
    ]
