"""Words several squeezes at once, by the one reason why a cell's neighbours would be left too few digits."""

from collections.abc import Sequence
from itertools import combinations

from explainer.model.argument import Crowd, Trials
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import Var
from explainer.model.phrases import capital, listed, spelled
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
    lead = "In particular," if len(neighbours) > _MOST_PLACED else "Hence"
    return f"{capital(via)}, {reason}, so {where} between two cells that see each other. {lead} {result}."


def _is_below(w: Words, crowd: Crowd, low: Var, high: Var) -> bool:
    """Whether a spoke says just that one cell is less than the other."""
    pieces = (p for spoke in crowd.spokes for p in spoke.pieces if set(p.vars) == {low, high} and p.source.law.converse)
    rising = set(combinations(w.board.digits, 2))
    return any({(row[low], row[high]) for row in w.rows([piece], {})} == rising for piece in pieces)


def outranking(w: Words, node: Trials) -> str:
    """A cell that is above, or below, several different digits: one bound serves for all that is tried in it."""
    crowds = [each.argument for each in node.branches if isinstance(each.argument, Crowd)]
    if len(crowds) < len(node.branches) or w.ending or w.breaking or not w.board.contents.one_digit:
        return ""
    if not crowds[1:] and single(crowds[0].left.values):
        return ""  # it is shorter to say that they would need the same digit
    crowd = max(crowds, key=lambda each: len(each.left.cells))
    hub, cells, shown = crowd.hub, sorted(crowd.left.cells), w.conclusions or {}
    is_less = all(_is_below(w, crowd, hub, cell) for cell in cells)
    if shown.keys() != {hub} or not is_less and not all(_is_below(w, crowd, cell, hub) for cell in cells):
        return ""
    for digits in (w.board.anything, union(map(w.mask, cells))):
        best = sorted(members(digits), reverse=is_less)[: len(cells)]
        bound = mask_of(each for each in w.board.digits if (each < best[-1] if is_less else each > best[-1]))
        if len(best) < len(cells) or not bound or w.known[hub] & bound & ~shown[hub]:
            continue
        text = f"{w.name(hub)} is {'less' if is_less else 'greater'} than {w.names(cells)}, which {w.share(cells)}"
        if digits == w.board.anything:
            text += f" and so are {spelled(len(cells))} different digits"
        else:
            facts = w.but(they=tuple(cells), stated=set()).facts(cells)
            end = "largest" if is_less else "smallest"
            text += f". {capital(facts)}, so their {end} possible digits are {w.digits(mask_of(best), 'and')}"
        w.stated.update(w.premises)
        limit = f"at most {best[-1] - 1}" if is_less else f"at least {best[-1] + 1}"
        return f"{text}. So {w.name(hub)} is {limit}{w.leaving(shown)}."
    return ""
