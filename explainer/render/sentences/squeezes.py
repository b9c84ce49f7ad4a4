"""Words several squeezes at once: digits with one possible neighbour never go between cells that see each other."""

from collections.abc import Sequence

from explainer.model.argument import Crowd, Trials
from explainer.model.bits import lowest, mask_of
from explainer.model.constraints import Var
from explainer.model.phrases import capital, listed
from explainer.render.sentences.words import Words

_MOST_PLACED = 2  # cells that are each given with their neighbours


def squeezes(w: Words, via: str, trials: Sequence[Trials]) -> str:
    """The reason once, and then every cell that it serves for. It bars the same digits from all of them."""
    needs: dict[int, int] = {}
    neighbours: dict[Var, Sequence[Var]] = {}
    for branch in (branch for node in trials for branch in node.branches):
        assert isinstance(crowd := branch.argument, Crowd)
        needs[lowest(branch.given.values)] = lowest(crowd.left.values)
        neighbours.setdefault(branch.given.cells[0], sorted(crowd.left.cells))
    reason = listed(f"{w.a(digit)} can only be next to {w.a(other)}" for digit, other in sorted(needs.items()))
    where = f"{'neither' if len(needs) == 2 else 'none of them' if len(needs) > 2 else 'it never'} goes"
    who = listed(f"{w.name(cell)} (between {w.names(some)})" for cell, some in sorted(neighbours.items()))
    who = who if len(neighbours) <= _MOST_PLACED else w.cells(neighbours)
    result = f"{who} {'are' if len(neighbours) > 1 else 'is'} not {w.digits(mask_of(needs))}"
    return f"{capital(via)}, {reason}, so {where} between two cells that see each other. Hence {result}."
