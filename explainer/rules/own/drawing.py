"""Draws an own rule's statements. Each carries the rule's initial, so colour is not needed to tell rules apart."""

from collections.abc import Iterator

from explainer.model.board import SIDES
from explainer.model.shapes import INK, PAPER, Disc, Label, Outline, Shape, Stroke, between
from explainer.rules.own.arguments import arguments_of
from explainer.rules.own.naming import Clue

_COLOURS = ("#9ecae9", "#f7c6a3", "#c9b7e8", "#a8dcc9", "#f2b5d4", "#ddd08a")


def marks(names: list[str]) -> dict[str, str]:
    """For each rule, the shortest start of its name that no other shares, or else its initial and a number."""
    found = {}
    for number, name in enumerate(names, 1):
        starts = [
            name[:n] for n in (1, 2, 3) if not any(other.startswith(name[:n]) for other in names if other != name)
        ]
        found[name] = (starts[0] if starts else f"{name[0]}{number}").capitalize()
    return found


def draw(clue: Clue, mark: str, index: int) -> Iterator[Shape]:
    board, colour = clue.board, _COLOURS[index % len(_COLOURS)]
    label = " ".join([mark, *map(str, clue.statement.numbers)])
    given = arguments_of(clue.definition, clue.statement)
    singles = [given[p.name] for p in clue.definition.parameters if p.mark == "cell"]
    cells = [cell for run in clue.statement.groups for cell in run]
    if not cells:
        return
    if clue.figure == "cage" or len(clue.cells) == 1:
        yield Outline(tuple(sorted(clue.cells)), label)
    else:
        start, end = board.centre(cells[0]), board.centre(cells[1])
        spot = between(start, end, 0.5 / max(1, abs(end[0] - start[0]), abs(end[1] - start[1])))
        if clue.figure == "line" or len(cells) > 2 or cells[1] not in board.reach(cells[0], SIDES):
            yield Stroke(tuple(map(board.centre, cells)), colour, 0.22 if clue.figure == "line" else 0.08)
        yield Disc(spot, 0.11 + 0.035 * min(len(label), 5), PAPER, colour, over=True)
        yield Label(spot, label, 0.2 if len(label) < 3 else 0.16, INK)
    if len(clue.cells) > 1:
        ringed = singles if clue.figure != "clue" else singles[:1]
        yield from (Disc(board.centre(cell), 0.38, "none", colour) for cell in ringed if isinstance(cell, int))
