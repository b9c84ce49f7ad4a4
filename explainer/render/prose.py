"""Joins the sentences of a step's parts into its paragraphs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from math import ceil

from explainer.model.argument import Addition, Fillings, Lemma, NakedSet
from explainer.model.bits import members
from explainer.model.constraints import Distinct, Var
from explainer.model.phrases import capital, framed, listed
from explainer.plan.grouping import gathered, is_two_to_one, reads_on
from explainer.plan.parts import Part
from explainer.plan.sight import in_sight, is_a_line, is_pencilled, rule_between
from explainer.plan.steps import Planned
from explainer.render.blocks import Block, words
from explainer.render.casework import case_work
from explainer.render.passages import meet_at, passages
from explainer.render.pointers import sources, use_note
from explainer.render.sentences import Memory, carry_on, clearing, law_of, likewise, said
from explainer.render.sentences.singles import placing
from explainer.render.sentences.sums import two_to_one
from explainer.render.sentences.words import Words
from explainer.render.spans import steps_linked

_CLUES_NAMED = 6
_A_SENTENCE = 10  # singles
_LONGEST_SENTENCE = 75  # words, of singles
_A_THOUGHT = 45  # words, after which the next deduction starts a paragraph
_LONG_RUN = 6  # more singles than this have a paragraph of their own


def blocks(step: Planned, memory: Memory, uses: Mapping[Part, int]) -> Iterator[Block]:
    """`uses` has the first step to use each part."""
    if step.is_opening:
        yield from _opening(step.parts, memory)
        return
    *body, last = _paragraphs(step, memory)
    yield from (*body, last._replace(text=last.text + framed(" ", use_note(step, uses, memory.promised))))


def _paragraphs(step: Planned, memory: Memory) -> Iterator[Block]:
    sentences: list[str] = []
    runs = [list(run) for _, run in groupby(step.parts, key=lambda part: part.routine and not memory.whole_singles)]
    for run in runs:
        if run[0].routine and not memory.whole_singles:
            earlier = step.parts[: step.parts.index(run[0])]
            if earlier and _is_its_result(earlier[-1], run[0]):
                sentences += _reveals(run.pop(0))
                if not run:
                    continue
            if meet_at(earlier, run[0]):
                sentences += _singles([run.pop(0)], "Together these give ", memory)
                if not run:
                    continue
            if sentences and len(run) > _LONG_RUN and run is runs[-1]:
                yield Block(" ".join(sentences))
                sentences = []
            *lines, last = _singles(run, "Then " * bool(earlier), memory)
            if len(run) > _A_SENTENCE and not sentences:
                yield from map(Block, lines)
                lines = []
            sentences += [*lines, last]
            continue
        before: Part | None = None
        for tell, some in passages(run):
            part = some[0]
            is_new = law_of(part).idea not in {"", *memory.ideas}
            if sentences and not tell and (not before or is_new or _turns(before, part, words(" ".join(sentences)))):
                yield Block(" ".join(sentences))
                sentences, memory.listed, memory.via = [], None, ""
                if not (before and part.follows(before) and isinstance(part.inference.argument, Fillings)):
                    memory.shown = {}  # a list may go straight on from the last result, and does not say it again
            memory.follows = bool(before and part.follows(before))
            carry_on(None if tell or part.branches else before, part, memory)
            before = some[-1]
            behind = {} if memory.marked else sources(some, memory.pencil)
            memory.sources = {} if part.branches else behind
            if part.branches:
                w = Words(part.before, memory=memory)
                w.names(case.supposed[0] for case in part.inference.cases)
                yield from map(Block, w.legends())
                *opening, closing = case_work(part, memory)
                yield from opening
                memory.sources = behind
                yield closing._replace(text=" ".join([closing.text, *_see(part, memory), *_reveals(part)]))
            else:
                memory.unseen = _sightings(some, memory)
                text = tell(some, memory) if tell else memory.sentence(said(_as_heard(part, memory), memory), True)
                for line, then in pairwise(text.split("\n")):
                    yield _block([*sentences, line])
                    sentences, text = [], then
                if text.startswith("- "):
                    yield _block([text])
                    text = ""
                sentences += [text] * bool(text) + [*_explained(part, memory), *_see(part, memory), *_reveals(before)]
                memory.unseen, memory.last = {}, {} if before.placed else before.inference.conclusions
    if sentences:
        yield Block(" ".join(sentences))


def _block(sentences: Sequence[str]) -> Block:
    text = " ".join(sentences)
    return Block(text[2:], 1, is_item=True) if text.startswith("- ") else Block(text)


def _is_its_result(addition: Part, single: Part) -> bool:
    """Whether a sum has come down to one cell, whose digit its sentence has given."""
    if not isinstance(node := addition.inference.argument, Addition):
        return False
    return [var for var in node.result.vars if not addition.before.placed >> var & 1] == list(single.placed)


def _as_heard(part: Part, memory: Memory) -> Part:
    """A value is quoted as this step has put it, though less of it would do."""
    premises = {var: mask & memory.heard.get(var, -1) for var, mask in part.inference.premises.items()}
    is_same = premises == part.inference.premises
    return part if is_same else replace(part, inference=replace(part.inference, premises=premises))


def _turns(before: Part, part: Part, length: int) -> bool:
    """Whether a new paragraph starts: the last is long, this deduction is, or it does not go on from the last."""
    if part.follows(before) and isinstance(part.inference.argument, NakedSet):
        return False
    if reads_on(before, part) or before.inference.derives in part.inference.cites and length <= _A_THOUGHT:
        return False
    if isinstance(part.inference.argument, Addition):
        return True
    limit = _A_THOUGHT if before.family == part.family else _A_THOUGHT * 2 // 3 * part.follows(before)
    return bool(part.branches) or length > (min(limit, _A_THOUGHT // 2) if part.size > _A_THOUGHT * 2 // 3 else limit)


def _explained(part: Part, memory: Memory) -> list[str]:
    """The letters that a short way of saying things has brought in."""
    return Words(part.before, memory=memory).legends("Here {}.", "is")


def _see(part: Part, memory: Memory) -> list[str]:
    """The earlier steps that a passage leans on and has not named, unless its cells' marks show their results."""
    w, left = Words(part.before), dict[Var, set[int]]()
    for var in memory.sources:
        some = memory.steps_behind(var) - memory.pointed
        if some and not (w.model.is_cell(var) and is_pencilled(memory.pencil.in_mind(part, var))):
            left[var] = some
    steps, cells = sorted(set().union(*left.values())), w.cells(left) * all(map(w.model.is_cell, left))
    memory.sources = {}
    memory.pointed.update(steps)
    memory.needs_marks |= bool(left)
    if cells and w.board.contents.one_digit:
        lost, *others = {in_sight(part.before, cell) & ~part.premises.get(cell, -1) for cell in left}
        if lost and not others:
            return [f"({capital(steps_linked(steps))} ruled out {w.digits(lost, 'and')} for {cells}.)"]
    return [f"*({capital(framed('for ', cells, ', ') + 'see')} {steps_linked(steps)}.)*"] * bool(left)


def _sightings(parts: Sequence[Part], memory: Memory) -> dict[Var, list[Var]]:
    """The digits that a passage's cells see in no house, unless their marks or the clue that it reads show as much."""
    found, news = dict[Var, list[Var]](), set[Var]()
    for part in parts if parts[0].before.board.contents.one_digit else ():
        read = {clue.source.name for clue in part.inference.cites}
        for holder, cell in ((holder, cell) for holder, cells in part.sightings.items() for cell in cells):
            rule = rule_between(part.before, cell, holder)
            is_along = is_a_line(part.before, rule)  # its order is plainer than its digits' differing
            if rule.name not in read and not is_along and parts[0].before.placed >> holder & 1:
                found[cell] = list(dict.fromkeys([*found.get(cell, ()), holder]))
                is_open = memory.pencil.in_mind(part, cell) & part.before.domains[holder]
                news.update([cell] * bool(is_open and (holder, cell) not in memory.sightings))
    return {cell: holders for cell, holders in found.items() if cell in news}  # all of a cell's digits, or none


def _is_alike(first: Part, second: Part) -> bool:
    """Whether they make one argument; a lemma may do so for more cells or fewer."""
    a, b = first.inference, second.inference
    if isinstance(a.argument, Lemma) and isinstance(b.argument, Lemma):
        return (
            a.argument.law == b.argument.law
            and [{*claim.values()} for claim in a.argument.claims] == [{*claim.values()} for claim in b.argument.claims]
            and not a.premises
            and {*a.conclusions.values()} == {*b.conclusions.values()}
        )
    return first.shape == second.shape


def _opening(parts: Sequence[Part], memory: Memory) -> Iterator[Block]:
    alike: list[list[list[Part]]] = []
    sets = [part for part in parts if isinstance(part.inference.argument, NakedSet)]
    pairs = [part for part in parts if is_two_to_one(part)]
    pairs *= len(pairs) > 1
    for item in gathered([part for part in parts if part not in sets and part not in pairs]):
        is_free = not item[1:] and not item[0].inference.premises and not item[0].placed
        if twins := next((some for some in alike if is_free and _is_alike(some[0][0], item[0])), None):
            twins.append(item)
        else:
            alike.append([item])
    if is_list := len(alike) + bool(pairs) > 1:
        yield Block("Clue by clue:")
    if pairs:
        yield Block(two_to_one([(Words(part.before), part.inference) for part in pairs]), int(is_list), is_item=is_list)
    for (first, *rest), *twins in alike:
        conclusions = {var: mask for part in (first, *rest) for var, mask in part.inference.conclusions.items()}
        whole = replace(first, inference=replace(first.inference, conclusions=conclusions))
        memory.clue, memory.shown = None, {}
        sentences = [memory.sentence(said(whole, memory)), *_reveals(first)]
        sentences += [likewise([twin for (twin,) in twins], memory) for _ in twins[:1]]
        narrowed = {*conclusions, *(var for (twin,) in twins for var in twin.inference.conclusions)}
        if own := [part for part in sets if narrowed.issuperset(getattr(part.inference.argument, "cells", ()))]:
            sentences.append(clearing(own, memory, bool(rest)))
            sets = [part for part in sets if part not in own]
        yield Block(" ".join(sentences + _explained(first, memory)), int(is_list), is_item=is_list)
    if sets:
        yield Block(clearing(sets, memory))


def _singles(run: list[Part], opening: str, memory: Memory) -> Iterator[str]:
    """Their sentences, in pieces that could be paragraphs. One with long reasons has a sentence to itself."""
    memory.clue, memory.shown, memory.last, memory.listed = None, {}, {}, None
    lead, items = list[str](), list[str]()
    for part in run:
        told, revealed = placing(part, memory), _reveals(part)
        if items and told.sentence:
            yield from _listing(lead, opening, items)
            lead, items = [], []
        if told.sentence:
            lead, opening = [*lead, told.sentence, *revealed], "Then "
            continue
        items.append(told.item)
        if revealed:
            *lines, last = _listing(lead, opening, items)
            yield from (*lines, " ".join([last, *revealed]))
            lead, items, opening = [], [], "Then "
    yield from _listing(lead, opening, items) if items else [" ".join(lead)] * bool(lead)


def _listing(lead: Sequence[str], opening: str, items: Sequence[str]) -> Iterator[str]:
    """Even sentences, the first of them after those that lead."""
    count = ceil(max(len(items) / _A_SENTENCE, words(" ".join(items)) / _LONGEST_SENTENCE))
    for start in range(0, len(items), size := ceil(len(items) / count)):
        yield " ".join([*lead, f"{opening}{listed(items[start : start + size])}."])
        lead, opening = (), "Then "


def _reveals(part: Part) -> list[str]:
    """What its digits light, and the clues that show there."""
    before, after = part.before.view, part.after.view
    if before is after:
        return []
    model, w = before.model, Words(part.before)
    lit = after.lit & ~before.lit
    shown = [
        f"a given {model.board.contents.labels[g.value]} in {w.name(g.cell)}"
        for g in model.puzzle.givens
        if lit >> g.cell & 1
    ]
    fresh = [c for c in after.constraints if not before.shows(c) and c.source.lines and not c.source.silent]
    drawn = {clue.line for clue in model.puzzle.clues if clue.groups}
    by_line = {c.source.lines: c.source.name for c in sorted(fresh, key=lambda c: not isinstance(c, Distinct))}
    begun = {c.source.lines for c in before.constraints}
    shown += dict.fromkeys(
        "more of " * (lines in begun) + name for lines, name in by_line.items() if drawn.intersection(lines)
    )
    if len(shown) > _CLUES_NAMED:
        shown[_CLUES_NAMED:] = ["more"]
    cells = w.cells(members(lit)) if lit.bit_count() <= 9 else f"{lit.bit_count()} more cells"
    return [capital(f"that lights {cells}" + f", showing {listed(shown)}" * bool(shown) + ".")]
