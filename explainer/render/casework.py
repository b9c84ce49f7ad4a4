"""Tells a look-ahead as one argument: what it supposes, where that leads, and how it ends."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from explainer.model.argument import Lemma
from explainer.model.phrases import counted, listed
from explainer.plan.grouping import goes_on
from explainer.plan.parts import Part
from explainer.render.blocks import Block, words
from explainer.render.passages import passages
from explainer.render.sentences import Memory, Said, briefly, carry_on, law_of, said
from explainer.render.sentences.singles import placing
from explainer.render.sentences.supposing import ending, question, supposing

CEILING = 310  # words of case work
_LONGEST_SHOWN = 30  # inferences; more never fit under the ceiling
_IN_A_BREATH = 100  # words of a case that are told as a paragraph, and not as a list
_CASES_NAMED = 6


def case_work(part: Part, memory: Memory) -> list[Block]:
    """Its links. Past the ceiling, those without their equations' arithmetic; or else its cases and how each ends."""
    if memory.full:
        return _cases(part, memory, 0)
    for brief in (False, True) if part.length <= _LONGEST_SHOWN else ():
        if sum(words(block.text) for block in _cases(part, memory.fork(), 0, brief)) <= CEILING:
            *blocks, last = _cases(part, memory, 0, brief)
            return [*blocks, last._replace(text=last.text + " *(`--full` has the arithmetic.)*" * brief)]
    return list(_outline(part, memory))


def _cases(part: Part, memory: Memory, depth: int, brief: bool = False) -> list[Block]:
    """A short case is a paragraph, and a longer one a numbered list. General reasons come before the first."""
    opening, found, ideas, is_prose = question(part, memory), list[Block](), list[str](), False
    outer, lists = memory.case, memory.lists
    followed = sum(bool(branch.links) for branch in part.branches)
    for branch in part.branches:
        if start := f"{opening} {supposing(part, branch, asked=True)}".strip():
            found.append(Block(start, depth, is_prose and not branch.links and followed == 1))
        opening, supposed = "", {} if branch.case.tie else branch.case.supposed.facts
        memory.shown, memory.clue = {var: mask & part.before.domains[var] for var, mask in supposed.items()}, None
        memory.case, memory.listed, memory.lists = outer | memory.shown, None, dict(lists)
        if links := list(_links(branch.links, memory, depth + 1, ideas, brief)):
            is_short = not links[2:] or sum(words(block.text) for block in links) <= _IN_A_BREATH
            is_prose = not depth and is_short and not any(link.branches for link in branch.links)
            found += [block._replace(runs_on=is_prose) for block in links]
    memory.case, memory.listed, memory.lists = outer, None, lists
    runs_on = not depth and (is_prose and followed < 2 or not part.branches[-1].links and not found[-1].depth)
    found.append(Block(said(part, memory).text, depth, runs_on))
    return [found[0]._replace(text=" ".join([*ideas, found[0].text])), *found[1:]]


def _links(links: Sequence[Part], memory: Memory, depth: int, ideas: list[str], brief: bool) -> Iterator[Block]:
    """Singles run together, and so do steps along a line. New general reasons are added to `ideas`."""
    last: Part | None = None
    for is_singles, run in groupby(_handed_on(_gathered(links)), _is_a_single):
        if is_singles:
            singles = list(run)
            lead = "That forces" if not last or singles[0].rests_on(last) else "Also,"
            yield Block(f"{lead} {listed(placing(link, memory).item for link in singles)}.", depth)
            last = singles[-1]
            _note(singles, memory)
            memory.clue, memory.listed = None, None
            memory.shown = {} if singles[1:] else {cell: 1 << value for cell, value in singles[0].placed.items()}
            continue
        for tell, some in passages(list(run)):
            carry_on(None if tell or some[0].branches or last and _is_a_single(last) else last, some[0], memory)
            memory.follows, last = bool(last and some[0].rests_on(last)), some[-1]
            if some[0].branches:
                yield from _cases(some[0], memory, depth, brief)
            elif tell:
                yield Block(tell(some, memory), depth)
            else:
                text = briefly(some[0], memory) if brief else ""
                link = Said(text, law_of(some[0]).idea) if text else said(some[0], memory)
                text, idea = link.text, link.idea
                ideas += [idea] * (idea not in {"", *memory.ideas})
                memory.ideas.add(idea)
                yield Block(text, depth)
            _note(some, memory)


def _note(links: Sequence[Part], memory: Memory) -> None:
    for link in links:
        shown = {var: mask & memory.case.get(var, -1) for var, mask in link.inference.conclusions.items()}
        placed = {cell: 1 << value for cell, value in link.placed.items()}
        memory.case = memory.case | {var: mask for var, mask in shown.items() if mask} | placed


def _is_a_single(link: Part) -> bool:
    return link.routine and not link.inference.impossible


def _gathered(links: Sequence[Part]) -> list[Part]:
    """A single or a step along a line is told as soon as it could be made, if there it shares a sentence."""
    order: list[Part] = []
    for index, link in enumerate(links):
        ready = next((i for i in range(index) if link.holds_in(links[i].before)), index)
        place = max((order.index(each) + 1 for each in links[:ready]), default=0)
        if _is_a_single(link):
            joins = [i for i in range(place, index) if not i or _is_a_single(order[i - 1])]
            joins = [i for i in joins if not _is_a_single(order[i])]
        else:
            joins = [i for i in range(max(place, 1), index) if goes_on(order[i - 1], link)]
        order.insert(joins[0] if joins and link is not links[-1] and not link.inference.impossible else index, link)
    return order


def _handed_on(links: Sequence[Part]) -> Iterator[Part]:
    """A step to the next cell ends in just what the link after it starts from, which then need not say so again."""
    for link, then in pairwise(links):
        node, shown, wanted = link.inference.argument, link.inference.conclusions, then.inference.premises
        if isinstance(node, Lemma) and node.law.via and len(shown) == 1 and shown.keys() == wanted.keys():
            left = {var: link.after.domains[var] for var, mask in shown.items() if mask & ~wanted[var]}
            link = replace(link, inference=replace(link.inference, conclusions=shown | left))
        yield link
    yield from links[-1:]


def _outline(part: Part, memory: Memory) -> Iterator[Block]:
    opening = question(part, memory)
    for branch in part.branches:
        if start := f"{opening} {supposing(part, branch, asked=True)}".strip():
            yield Block(start)
        if not branch.links:
            continue
        opening, inner = "", [link for link in branch.links if link.branches]
        for link in inner[:_CASES_NAMED]:
            ends = " ".join(f"{supposing(link, each)} {ending(link, each)}" for each in link.branches)
            yield Block(ends, 1)
        more = f"So it goes on, for {counted(len(rest), 'more case')}. " if (rest := inner[_CASES_NAMED:]) else ""
        yield Block(more + ending(part, branch), 1, not inner)
    yield Block(f"{said(part, memory).text} *(`--full` and the JSON have all {part.length} deductions.)*")
