"""What region sum lines and zippers share: several parts of one line that have the same total."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from explainer.model.bits import mask_of
from explainer.model.board import Board, Cell
from explainer.model.constraints import Joint, Source, Sum, Var, all_lit, equation
from explainer.model.law import Law
from explainer.model.model import Model, Variable
from explainer.model.puzzle import Statement

Part = tuple[Cell, ...]

_LETTERS = "STUWYZPQ"  # not X or V, which are clues
_JOINT_CELLS = 7
_JOINT_COST = 56  # after the sums over houses, which are easier to check


def add_equal_sums(
    model: Model, clue: Statement, parts: Sequence[Part], called: tuple[str, str], law: Law, each: str = "part of"
) -> list[Sum]:
    """One sum for each part. Each equals a part of one cell if there is one, and else a variable for the total."""
    if len(parts) < 2:
        return []
    name, among = f"the {called[0]} from {called[1]}", (f"the {called[0]}s", f"from {called[1]}")
    shows, shortest = all_lit(*clue.cells), min(parts, key=len)
    total = shortest[0] if len(shortest) == 1 else _total(model, clue, shortest, f"the total of each {each} {name}")
    sums = []
    for part in parts:
        source = Source((clue.line,), name, law.technique.lower(), law, shows, among=among)
        if (one := equation(source, part, (total,))).vars:
            sums.append(model.add(one))
    source = Source((clue.line,), name, law=law, shows=shows, cost=_JOINT_COST)
    for pieces in dict.fromkeys([*combinations(sums, 2), tuple(sums)]):
        if len(pieces) > 1 and len({var for piece in pieces for var in piece.vars}) <= _JOINT_CELLS:
            model.joints.append(Joint(source, pieces))
    return sums


def _total(model: Model, clue: Statement, shortest: Part, legend: str) -> Var:
    least, most = (len(shortest) * model.board.digits[end] for end in (0, -1))
    labels = tuple(map(str, range(most + 1)))
    domain = mask_of(range(least, most + 1))
    count = sum(bool(variable.legend) for variable in model.variables)
    letter = _LETTERS[count] if count < len(_LETTERS) else f"T{count + 1}"
    return model.variable(Variable(f"total {clue.line}", letter, labels, domain, clue.path, legend=legend))


def line_names(board: Board, clues: Sequence[Statement], noun: str) -> list[tuple[str, str]]:
    """Each line's noun and place: its first cell, and its last too where two start alike."""
    starts = Counter(clue.cells[0] for clue in clues)
    return [
        (noun, board.name(first) + f" to {board.name(last)}" * (starts[first] > 1))
        for first, last in ((clue.cells[0], clue.cells[-1]) for clue in clues)
    ]
