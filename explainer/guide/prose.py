"""Joins the sentences of a step's parts into its paragraphs."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from explainer.guide.joining import following, run_on
from explainer.guide.parts import Part
from explainer.model.bits import members
from explainer.model.constraints import Distinct
from explainer.model.phrases import capital, listed

_CLUES_NAMED = 6


class Block(NamedTuple):
    """A paragraph of Markdown; or, at a depth above 0, a link of a chain."""

    text: str
    depth: int = 0


def words(text: str) -> int:
    return len(text.split())


def plain(markdown: str) -> str:
    return html.unescape(re.sub(r"\\(.)|\*\*", lambda match: match[1] or "", markdown))


def blocks(group: Sequence[Part], ideas: set[str]) -> Iterator[Block]:
    """`ideas` holds the general reasons that the guide has already given, and gains this step's."""
    sentences: list[str] = []
    for index, (routine, run) in enumerate(groupby(group, key=lambda part: part.routine)):
        if routine:
            sentences += _singles(list(run), "Then " if index else "")
            continue
        texts: list[str] = []
        for part in run:
            if part.branches:
                *opening, closing = case_work(part, ideas, 0)
                yield from opening
                texts.append(closing.text)
            else:
                idea = sentence(part, ideas).removesuffix(part.said.text).strip()
                texts += [idea, part.said.text] if idea else [part.said.text]
            texts += _reveals(part)
        sentences += run_on(texts)
    yield Block(" ".join(sentences))


def reasoning(group: Sequence[Part]) -> int:
    """At most how many words these parts take, without their singles."""
    runs = [list(run) for routine, run in groupby(group, key=lambda part: part.routine) if not routine]
    texts = [text for run in runs for text in run_on([part.said.text for part in run])]
    ideas = {part.said.idea for run in runs for part in run}
    reveals = [text for run in runs for part in run for text in _reveals(part)]
    return sum(map(words, [*texts, *ideas, *reveals]))


def sentence(part: Part, ideas: set[str]) -> str:
    idea = part.said.idea
    if not idea or idea in ideas:
        return part.said.text
    ideas.add(idea)
    return f"{idea} {part.said.text}"


def case_work(part: Part, ideas: set[str], depth: int) -> Iterator[Block]:
    opening = f"{part.said.idea} " if part.said.idea else ""
    for branch in part.branches:
        yield Block(f"{opening}Suppose {branch.supposition}.", depth)
        opening, before = "", f"Suppose {branch.supposition}."
        for link in branch.links:
            if link.branches:
                yield from case_work(link, ideas, depth + 1)
            else:
                yield Block(following(sentence(link, ideas), before), depth + 1)
            before = link.said.text
    yield Block(part.said.text, depth)


def _singles(run: list[Part], opening: str) -> Iterator[str]:
    items: list[str] = []
    for part in run:
        ((cell, value),) = part.placed.items()
        inference = part.inference
        why = inference.filter.source.tag if inference.filter else "".join(c.source.name for c in inference.cites[:1])
        why += _kept_out(part, value) if inference.single == "hidden" else ""
        items.append(part.telling.placing(cell, value) + f" ({why})" * bool(why))
        if (revealed := _reveals(part)) or part is run[-1]:
            yield f"{opening}{', '.join(items)}."
            yield from revealed
            items, opening = [], "Then "


def _kept_out(part: Part, digit: int) -> str:
    """The places that a hidden single has lost only to a digit in the same clue, which the grid does not show."""
    t, before = part.telling, part.before
    holders = [other for other in members(before.placed) if t.known[other] == 1 << digit]
    found: dict[str, list[int]] = {}
    for place in part.inference.premises:
        seen = [other for other in holders if t.sees(place, other)]
        plain = any(place in house.cells and other in house.cells for other in seen for house in t.model.board.houses)
        if seen and not plain and not before.placed >> place & 1 and t.shared((place, seen[0])):
            found.setdefault(t.name(seen[0]), []).append(place)
    return "".join(f"; {holder} sees {t.cells(places)}" for holder, places in found.items())


def _reveals(part: Part) -> list[str]:
    """What its digits light, and the clues that show there."""
    before, after = part.before.view, part.after.view
    if before is after:
        return []
    model, t = before.model, part.telling
    lit = after.lit & ~before.lit
    shown = [
        f"a given {model.board.labels[g.value]} in {t.name(g.cell)}" for g in model.puzzle.givens if lit >> g.cell & 1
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
    cells = t.cells(members(lit)) if lit.bit_count() <= 9 else f"{lit.bit_count()} more cells"
    return [capital(f"that lights {cells}" + f", showing {listed(shown)}" * bool(shown) + ".")]
