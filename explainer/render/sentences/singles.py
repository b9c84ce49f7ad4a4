"""A run of singles in words: each digit, with its reason in brackets."""

from collections.abc import Iterable

from explainer.model.argument import LastTerms
from explainer.model.bits import single
from explainer.model.constraints import Sum
from explainer.model.inference import Filter
from explainer.model.phrases import framed, listed
from explainer.plan.parts import Part
from explainer.plan.sight import in_sight
from explainer.render.pointers import MOST_POINTERS
from explainer.render.sentences.sums import is_equality, left_over, terms_of
from explainer.render.sentences.words import Memory, Words
from explainer.render.spans import steps_linked

_MOST_TERMS = 4
_PENCILLED = 3  # candidates


def placing(part: Part, memory: Memory, earlier: Iterable[int]) -> str:
    """`**r1c2 = 3** (box 1)`. `earlier` are the steps whose removals it rests on; a step names each of them once."""
    ((cell, value),) = part.placed.items()
    inference = part.inference
    w = Words(part.before, inference.premises, inference.conclusions, memory)
    reason = _clue(w, part, inference.filter) if inference.filter else "".join(map(w.clue, inference.cites[:1]))
    if inference.single == "hidden" and single(in_sight(part.before, cell)):
        return w.placing(cell, value)
    marks = [each.inference.conclusions.get(cell, -1) & w.board.anything for each in part.leans if not reason]
    pencilled = next((mask for mask in marks if mask.bit_count() <= _PENCILLED), 0)
    if part.outside and not reason and not memory.marked and 1 < part.outside.domains[cell].bit_count() <= _PENCILLED:
        reason = f"from {w.values(cell, part.outside.domains[cell])}"
    needed = sorted(earlier)[0 if reason else -1 :]  # the last step to narrow a cell leaves its pencil marks
    fresh = [number for number in needed if number not in memory.pointed and not pencilled]
    steps = steps_linked(fresh) * (0 < len(fresh) <= MOST_POINTERS)
    memory.pointed.update(fresh if steps else ())
    sighted = _sightings(w, part, pencilled or -1)
    is_own = inference.filter and sighted == inference.filter.source.name != ""
    how = sighted if is_own else ", ".join(filter(None, [reason, framed("using ", sighted)]))
    return w.placing(cell, value) + framed(" (", "; ".join(filter(None, [how, steps])), ")")


def _clue(w: Words, part: Part, clue: Filter) -> str:
    """Enough to find the clue by, and the arithmetic if that is short."""
    tag, (cell,) = clue.source.tag, part.placed
    others = [var for var in clue.vars if var != cell]
    if not tag:
        return f"the sum from {w.clue(clue.cited)}"
    if len(others) == 1 and not clue.source.lines and isinstance(total := clue.cites[0], Sum) and is_equality(total):
        return f"equal to {w.name(others[0])}"
    if len(others) == 1 and w.model.is_cell(others[0]):
        return f"{tag} with {w.name(others[0])}"
    node = part.inference.argument
    if isinstance(node, LastTerms) and abs(sign := terms_of(node.total)[cell]) == 1:
        terms = sorted(filter(None, (sign * n for n in left_over(w, node.total, [cell]))), key=lambda term: term < 0)
        if 1 < len(terms) <= _MOST_TERMS and node.total.low == node.total.high:
            return f"{tag}: {terms[0]} " + " ".join(f"{'−' if term < 0 else '+'} {abs(term)}" for term in terms[1:])
    alike = {c.source.name for c in part.before.view.constraints if c.source.tag == tag and cell in c.vars}
    return clue.source.name if len(alike) > 1 or isinstance(node, LastTerms) else tag


def _sightings(w: Words, part: Part, digits: int) -> str:
    """The puzzle's own rules by which placed `digits` see the cells that it is about. A move says where it starts."""
    by_rule: dict[str, list[int]] = {}
    for holder, cells in part.sightings.items():
        for cell in cells if w.known[holder] & digits else ():
            rule = next(each for each in w.position.view.apart if {cell, holder} <= set(each.vars))
            by_rule.setdefault(rule.source.name, []).extend([holder] * (len(rule.vars) == 2 and not rule.source.tag))
    return listed(rule + framed(" from ", w.cells(holders)) for rule, holders in by_rule.items())
