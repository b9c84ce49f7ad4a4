"""Finds the steps behind some facts. A step is credited with no more than it said."""

from collections.abc import Sequence
from functools import reduce
from operator import and_

from explainer.model.constraints import Facts, Var
from explainer.plan.sight import in_sight
from explainer.render.pencil import Note
from explainer.render.sentences.names import Names

Cited = dict[Var, list[Note]]


def behind(w: Names, variables: Sequence[Var], facts: Facts) -> Cited:
    """The notes that these facts need, beyond the grid's digits. They are then not named again."""
    found: Cited = {}
    for var in variables:
        needed = in_sight(w.position, var) & ~facts.get(var, -1) if w.model.is_cell(var) else -1
        if notes := [note for note in w.memory.sources.pop(var, ()) if needed & ~note.mask]:
            found[var] = notes
    return found


def is_all_theirs(w: Names, cited: Cited, facts: Facts) -> bool:
    """Whether the notes say all that the facts do."""
    if not all(map(w.model.is_cell, cited)):
        return True
    open_cells = (var for var in facts if w.model.is_cell(var) and not w.position.placed >> var & 1)
    said = {cell: reduce(and_, (note.mask for note in cited.get(cell, ())), w.board.anything) for cell in open_cells}
    return not any(mask & ~facts[cell] for cell, mask in said.items())
