"""A run of singles in words: each digit, with its reason in brackets."""

from collections.abc import Mapping, Sequence

from explainer.model.argument import LastTerms
from explainer.model.bits import lowest, single
from explainer.model.constraints import Source, Sum, Var
from explainer.model.inference import Filter
from explainer.model.phrases import framed, grouped, listed
from explainer.plan.parts import Part
from explainer.plan.sight import in_sight
from explainer.render.pointers import MOST_POINTERS
from explainer.render.sentences.sums import is_equality, left_over, terms_of
from explainer.render.sentences.words import Memory, Words
from explainer.render.spans import steps_linked

_MOST_TERMS = 4
_MOST_RIVALS = 2
_PENCILLED = 3  # candidates


def placing(part: Part, memory: Memory, earlier: Mapping[int, Sequence[Var]]) -> str:
    """`**r1c2 = 3** (box 1)`. `earlier` has the steps that it rests on, with the cells that each narrowed."""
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
    fresh = {number: earlier[number] for number in needed if number not in memory.pointed and not pencilled}
    sighted = _sightings(w, part, pencilled or -1, bool(reason))
    how = ", ".join(filter(None, [reason, sighted]))
    if inference.filter and sighted == f"using {inference.filter.source.name}":
        how = inference.filter.source.name
    return w.placing(cell, value) + framed(" (", "; ".join(filter(None, [how, _traced(w, part, fresh)])), ")")


def _traced(w: Words, part: Part, fresh: Mapping[int, Sequence[Var]]) -> str:
    """Earlier steps, which a step names once each; with the rival places that they ruled out, if those are few."""
    if not 0 < len(fresh) <= MOST_POINTERS:
        return ""
    w.memory.pointed.update(fresh)
    rivals = sorted({var for some in fresh.values() for var in some})
    if part.inference.single != "hidden" or len(grouped(map(w.name, rivals), 2)) > _MOST_RIVALS:
        return steps_linked(fresh)
    return f"{steps_linked(fresh)} ruled out {listed(grouped(map(w.name, rivals), 2))}"


def _clue(w: Words, part: Part, clue: Filter) -> str:
    """Enough to find the clue by, and the arithmetic if that is short."""
    tag, (cell,) = clue.source.tag, part.placed
    others = [var for var in clue.vars if var != cell]
    if not tag:
        return f"the sum from {w.clue(clue.cited)}"
    if len(others) == 1 and not clue.source.lines and isinstance(total := clue.cites[0], Sum) and is_equality(total):
        return f"equal to {w.name(others[0])}"
    if len(others) == 1 and w.model.is_cell(others[0]):
        if label := clue.source.law.label:
            return label(cell, others[0], lowest(w.known[others[0]]))
        return _by_class(w, clue, cell, others[0]) or f"{tag} with {w.name(others[0])}"
    node = part.inference.argument
    if isinstance(node, LastTerms) and abs(sign := terms_of(node.total)[cell]) == 1:
        terms = sorted(filter(None, (sign * n for n in left_over(w, node.total, [cell]))), key=lambda term: term < 0)
        if 1 < len(terms) <= _MOST_TERMS and node.total.low == node.total.high:
            return f"{tag}: {terms[0]} " + " ".join(f"{'−' if term < 0 else '+'} {abs(term)}" for term in terms[1:])
    alike = {c.source.name for c in part.before.view.constraints if c.source.tag == tag and cell in c.vars}
    return clue.source.name if len(alike) > 1 or isinstance(node, LastTerms) else tag


def _by_class(w: Words, clue: Filter, cell: Var, other: Var) -> str:
    """`it was 5 or 9, and cannot be middle like r3c7`, where a line only compares the classes of two cells."""
    law, had = clue.source.law, w.known[cell]
    kind, word = next(((kind, word) for kind, word in law.kinds if kind & w.known[other]), (0, ""))
    if not kind or not law.in_full:
        return ""
    verb = "is" if had & kind & (w.conclusions or {})[cell] else "cannot be"
    claim = f"{verb} {word} like {w.name(other)} on its line"
    return f"it was {w.values(cell, had)}, and {claim}" if had.bit_count() <= _PENCILLED + 1 else f"it {claim}"


def _sightings(w: Words, part: Part, digits: int, is_more: bool) -> str:
    """The puzzle's own rules by which placed `digits` see the cells that it is about. A move says where it starts."""
    by_rule: dict[str, tuple[Source, list[int]]] = {}
    for holder, cells in part.sightings.items():
        for cell in cells if w.known[holder] & digits else ():
            rule = next(each for each in w.position.view.apart if {cell, holder} <= set(each.vars))
            _, holders = by_rule.setdefault(rule.source.sight or rule.source.name, (rule.source, []))
            holders += [holder] * bool(rule.source.sight or len(rule.vars) == 2 and not rule.source.tag)
    (first, holders), *more = by_rule.values() or [(None, [])]
    if first and first.sight and not more and not is_more and w.board.contents.one_digit:
        lost = listed((w.values(holder, w.known[holder]) for holder in holders), "or")
        return f"not {lost}, which {w.names(holders)} hold{'s' * (not holders[1:])} in that {first.sight}"
    ways = (
        f"the {way} of {w.cells(holders)}" if source.sight else way + framed(" from ", w.cells(holders))
        for way, (source, holders) in by_rule.items()
    )
    return framed("using ", listed(ways))
