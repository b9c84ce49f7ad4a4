"""Matches a statement's numbers and cells to its rule's parameters."""

from explainer.language.expressions import Definition
from explainer.model.board import Cell
from explainer.model.puzzle import Statement

Arguments = dict[str, int | tuple[Cell, ...]]
"""Each parameter's number, cell or cells. A loop still ends in its first cell."""


def arguments_of(definition: Definition, clue: Statement) -> Arguments:
    left: list[tuple[str, int]] = []
    for argument in clue.arguments:
        left += [("number", argument)] if isinstance(argument, int) else [("cell", cell) for cell in argument]
    found: Arguments = {}
    usage = f"the rule is {definition.signature}"
    for parameter in definition.parameters:
        kind = "number" if parameter.mark == "number" else "cell"
        taken, left = (left, []) if parameter.mark == "cells" else (left[:1], left[1:])
        if not taken or any(given != kind for given, _ in taken):
            wanted = "only cells" if parameter.mark == "cells" and taken else f"a {kind}"
            cell = taken[0][1] if taken and kind == "number" else None
            raise clue.error(f'expected {wanted} for "{parameter.name}": {usage}', cell)
        found[parameter.name] = tuple(value for _, value in taken) if parameter.mark == "cells" else taken[0][1]
    if left:
        kind, value = left[0]
        raise clue.error(f"there are too many {kind}s here: {usage}", value if kind == "cell" else None)
    return found


def cells_of(clue: Statement) -> tuple[Cell, ...]:
    """Every cell that the statement names, once each."""
    return tuple(dict.fromkeys(cell for run in clue.groups for cell in run))


def is_loop(cells: tuple[Cell, ...]) -> bool:
    return len(cells) > 2 and cells[0] == cells[-1]
