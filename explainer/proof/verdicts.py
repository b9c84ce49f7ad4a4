"""Checks what a saved guide says of a puzzle that its steps do not solve."""

from explainer.model.constraints import Facts
from explainer.model.model import Model
from explainer.model.saved import Json, Names
from explainer.proof.counting import Counter
from explainer.proof.prover import Prover, trusted

_VERDICTS = ("fogbound", "multiple", "broken", "undecided")
_CLASH_EFFORT = 5_000_000  # past this, it proves only that the whole puzzle is broken, with the help of the steps


def unsolved_fault(model: Model, guide: Json, lit: int, placed: int, facts: Facts) -> str:
    """Why the verdict is wrong; empty if it is right. `lit`, `placed` and `facts` are where the steps end."""
    verdict = guide["verdict"]
    if verdict not in _VERDICTS:
        raise ValueError(verdict)
    grids = guide["solutions"] if verdict == "multiple" else [guide["solution"]] if guide.get("solution") else []
    stated = [_read(model, rows) for rows in grids]
    if not all(_can_hold(model, grid) for grid in stated):
        return "gives a solution that breaks the puzzle's rules"
    if verdict == "multiple" and (len(stated) != 2 or stated[0] == stated[1]):
        return "is called multiple, but does not give two different solutions"
    if verdict == "broken":
        return _conflict_fault(model, guide, facts)
    if verdict == "fogbound":
        if not model.fog:
            return "is called fogbound, but the puzzle has no fog"
        if len(_counter(model, -1, facts).solutions(2) or ()) != 1:
            return "is called fogbound, but the puzzle does not have just one solution"
        dark = [cell for cell in model.board.cells if not placed >> cell & 1]
        if not dark or _counter(model, lit, facts).forced(dark):
            return "is called fogbound, but what shows takes the solver further"
    return ""


def _conflict_fault(model: Model, guide: Json, facts: Facts) -> str:
    """`clash` is the conflict as the whole file means its statements. Time may have run out before there was one."""
    puzzle = model.puzzle
    if clash := guide.get("clash"):
        stated = {clue.line for clue in puzzle.clues} | {given.line for given in puzzle.givens}
        fog = [clue.line for clue in puzzle.of("fog", "reveal")]
        rest = {line for constraint in model.constraints for line in constraint.source.lines} - stated
        if (answer := _can_hold(model.only([*clash, *fog, *rest]), {}, _CLASH_EFFORT)) is not None:
            return "names a clash between statements that can all hold" if answer else ""
    return "is called broken, but the puzzle has a solution" if _can_hold(model, facts) else ""


def _read(model: Model, rows: list[list[str]]) -> Facts:
    names, board = Names(model), model.board
    if [len(row) for row in rows] != [board.size] * board.size:
        raise ValueError(rows)
    return {cell: 1 << names.value(cell, rows[cell // board.size][cell % board.size]) for cell in board.cells}


def _can_hold(model: Model, facts: Facts, effort: int = 0) -> bool | None:
    prover = Prover(model)
    prover.require(trusted(model))
    prover.know(facts.items())
    return prover.check(effort=effort)


def _counter(model: Model, lit: int, facts: Facts) -> Counter:
    counter = Counter(model, lit)
    counter.prover.know(facts.items())
    return counter
