"""The one place where arguments become English. A module words one kind of node, for every rule."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from explainer.model.argument import (
    Argument,
    Bound,
    Chain,
    Clash,
    Crowd,
    Fillings,
    Fish,
    HiddenSet,
    Holding,
    LastTerms,
    Lemma,
    Pointing,
    Quota,
    Trials,
    nodes,
)
from explainer.model.bits import single, union
from explainer.model.constraints import Source
from explainer.model.equalities import Homes
from explainer.model.law import Law
from explainer.model.phrases import capital, framed, listed
from explainer.plan.parts import Part
from explainer.render.sentences import (  # noqa: F401 (they register)
    additions,
    bounds,
    carrying,
    cases,
    chains,
    colourings,
    counts,
    equalities,
    equations,
    fillings,
    flows,
    layouts,
    lemmas,
    letters,
    multiples,
    quotas,
    shared,
    sifting,
    sums,
    ties,
    worked,
)
from explainer.render.sentences.facts import joined
from explainer.render.sentences.memory import Memory, Said
from explainer.render.sentences.names import clue_names
from explainer.render.sentences.pairs import words_for
from explainer.render.sentences.partners import in_common
from explainer.render.sentences.squeezes import squeezes
from explainer.render.sentences.supposing import concluded, recalled
from explainer.render.sentences.titles import title
from explainer.render.sentences.words import Words, tell

__all__ = ["Memory", "Said", "title"]

_MOST_CELLS = 10  # past this, a lemma's result for whole clues goes without saying


def said(part: Part, memory: Memory) -> Said:
    about, found = memory.clue, _said(part, memory)
    memory.clue = None if memory.clue is about else memory.clue
    memory.shown = {} if part.branches else part.inference.conclusions
    node = part.inference.argument
    if memory.shown and isinstance(node, Fillings) and not node.ways[1:]:
        memory.shown = memory.shown | {cell: s.values for s in node.ways[0] if s.cells[1:] for cell in s.cells}
    if isinstance(node, HiddenSet):
        memory.shown = dict.fromkeys(node.places, next(iter(memory.shown.values()), -1))
    memory.via, memory.follows, memory.premises = law_of(part).via, False, part.inference.premises
    memory.said_now, memory.says_now = memory.says_now, False
    argument = part.inference.argument
    memory.need = memory.need if isinstance(argument, Pointing) else None
    argument = argument.need.reason if isinstance(argument, Pointing) else argument
    argument = argument.argument if isinstance(argument, Holding | Quota) else argument
    memory.listed, memory.familiar = argument if isinstance(argument, Fillings) else None, ""
    return found


def _said(part: Part, memory: Memory) -> Said:
    inference = part.inference
    conclusions = None if inference.impossible else inference.conclusions
    w = words_for(part.before)(part.before, inference.premises, conclusions, memory, inference.derives)
    w.outside = part.outside
    if part.branches:
        return Said(concluded(part, w))
    if text := recalled(part, w):
        return Said(text)
    if not inference.argument:
        return Said(f"{w.result()}, its last candidate.")
    w.kinds = law_of(part).kinds
    text = capital(in_common(inference.argument, w) or tell(inference.argument, w))
    return Said(" ".join([*w.legends(), text]), law_of(part).idea)


def carry_on(before: Part | None, part: Part, memory: Memory) -> None:
    """A clue that the deduction before has named needs only its noun."""
    old, new = (
        {c.source.name: c.source for c in p.inference.cites if not c.source.house} for p in (before or part, part)
    )
    if before and not before.branches and len(new) == 1 and old.keys() == new.keys():
        ((name, source),) = new.items()
        is_drawn = any(clue.cells for clue in before.before.model.puzzle.clues if clue.line in source.lines)
        memory.familiar = name * (is_drawn and not source.law.via)  # a rule of the whole grid has no shorter name


def briefly(part: Part, memory: Memory) -> str:
    """A link that reads an equation, with its arithmetic left to the reader. Empty for any other."""
    inference = part.inference
    conclusions = None if inference.impossible else inference.conclusions
    w = words_for(part.before)(part.before, inference.premises, conclusions, memory)
    if text := equations.in_brief(inference.argument, w):
        memory.shown, memory.listed, memory.via, memory.familiar = inference.conclusions, None, "", ""
    return text


def law_of(part: Part) -> Law:
    """The law whose words and general reason it is told with."""
    inference = part.inference
    laws = [each.law for each in nodes(inference.argument) if isinstance(each, Lemma)]
    if inference.filter and not isinstance(inference.argument, Lemma | Clash):
        laws.insert(0, inference.filter.source.law)
    law = next(iter(laws), inference.filter.source.law if inference.filter else Law(""))
    idea = quotas.idea_of(Words(part.before), node) if isinstance(node := inference.argument, Quota) else ""
    return replace(law, idea=idea) if idea else law


def likewise(parts: Sequence[Part], memory: Memory) -> str:
    """For an argument that has just been told about other cells."""
    shown = [*memory.shown, *memory.premises] if memory.shown else []
    last, memory.shown, memory.clue, memory.listed = memory.listed, {}, None, None
    first, clue = parts[0], parts[0].inference.filter
    conclusions = {var: mask for part in parts for var, mask in part.inference.conclusions.items()}
    w = words_for(first.before)(first.before, {}, conclusions, memory, kinds=clue.source.law.kinds if clue else ())
    if all(isinstance(part.inference.argument, Fillings) for part in parts) and not first.inference.opening:
        lists = [
            node for part in parts if isinstance(node := part.inference.argument, Fillings) and not node.ways[0][1:]
        ]
        if len(lists) == len(parts):
            return f"The same goes for {_by_clue(lists, w, last)}."
    if first.passes_on and all(part.inference.premises.keys() <= {*shown, *conclusions} for part in parts):
        links = w.clues([part.inference.cites[0] for part in parts])
        equal = f"which equal{'s' * (len(conclusions) == 1)} {w.name(shown[0])}"
        return f"The same goes for {w.cells(conclusions)}, {equal} ({links})."
    if isinstance(first.inference.argument, Fish):
        results = [w.but(conclusions=part.inference.conclusions).result(denied=True) for part in parts]
        digits = union(node.needs[0].digits for part in parts if isinstance(node := part.inference.argument, Fish))
        return f"The same count works for the {w.digits(digits, 'and')}, so {joined(results)}."
    if isinstance(first.inference.argument, Quota):
        houses = [part.inference.cites[0] for part in parts]
        return f"The same argument works in {clue_names(houses)}, so {w.result(denied=True)}."
    is_open = not any(part.placed for part in parts)
    if is_open and all(_is_a_step(p) and p.inference.premises.keys() == p.inference.conclusions.keys() for p in parts):
        return f"The same goes for {', and for '.join(w.cells(part.inference.conclusions) for part in parts)}."
    if is_open and all(_is_named(p) and p.inference.premises == memory.premises for p in parts):
        if memory.premises and memory.premises.keys().isdisjoint(conclusions) and len({*conclusions.values()}) == 1:
            each = ", and for ".join(w.cells(part.inference.conclusions) for part in parts)
            place = f", {first.inference.cites[0].source.law.at} {_clues(parts)}"
            return f"The same goes for {w.cells(conclusions) if _is_a_step(first) else each + place}."
    asides = {var: _whence(part, w) for part in parts for var in part.inference.conclusions}
    is_brief = isinstance(first.inference.argument, Lemma) and not parts[2:]
    is_brief &= {*first.inference.premises.values()} != {*first.inference.conclusions.values()}
    if not is_brief and all(asides.values()) and len(asides) == sum(len(part.inference.conclusions) for part in parts):
        if not any(single(mask & w.model.variables[var].domain) for var, mask in conclusions.items()):
            return f"In the same way, {w.but(asides=asides).result(denied=not _is_a_step(first) and not w.kinds)}."
    if not clue and isinstance(first.inference.argument, Lemma):  # it names its own premises
        if all(map(w.model.is_cell, conclusions)) and not any(part.placed for part in parts):
            return f"The same goes for {w.cells(conclusions)}."
        place = clue_names(part.inference.cites[0] for part in parts)
        return f"The same goes for {place}: {w.result()}."
    if (
        not clue
        or isinstance(first.inference.argument, Holding)
        or any(p.inference.premises or p.placed for p in parts)
    ):
        if is_open and parts[1:] and all(isinstance(p.inference.argument, LastTerms) for p in parts):
            if len({*conclusions.values()}) == 1 and all(len(p.inference.conclusions) == 1 for p in parts):
                at = first.inference.cites[0].source.law.at
                return f"The same goes for {w.cells(conclusions)}, {at} {_clues(parts)}."
        runs = (
            list(run) for _, run in groupby(parts, lambda part: _is_named(part) and part.inference.premises or part)
        )
        lead = "" if isinstance(first.inference.argument, Chain) else "likewise, "
        return capital(f"{lead}{'; '.join(_again(run, memory) for run in runs)}.")
    if clue.source.law.via or not clue.source.name:
        return f"In the same way, {w.result()}."
    is_plain = isinstance(first.inference.argument, Lemma) and len(conclusions) > _MOST_CELLS
    is_plain |= isinstance(first.inference.argument, Fillings)
    return f"The same goes for {_clues(parts)}{'' if is_plain else f'{_grouped(parts, w)}: {w.result()}'}."


def _by_clue(lists: Sequence[Fillings], w: Words, last: Fillings | None) -> str:
    """`r1c1 and r1c5, and for r1c2 and r1c4, on the zipper`: each clue is named once."""
    if last and {node.clue.source.name for node in lists} == {last.clue.source.name} != {""}:
        return ", and for ".join(w.cells(node.ways[0][0].cells) for node in lists)
    sets: dict[str, list[str]] = {}
    for node in lists:
        sets.setdefault(f"{node.clue.source.law.at} {w.clue(node.clue)}", []).append(w.cells(node.ways[0][0].cells))
    return ", and for ".join(f"{', and for '.join(some)}{',' * bool(some[1:])} {at}" for at, some in sets.items())


def _grouped(parts: Sequence[Part], w: Words) -> str:
    """`, where r1c1 and r1c2 share row 1`: the cells that a bound takes together, if it takes others singly."""
    node = parts[0].inference.argument
    if parts[1:] or not isinstance(node, Bound) or not node.groups[2:]:
        return ""
    return framed(", where ", listed(f"{w.cells(g.cells)} {w.share(g.cells)}" for g in node.groups if g.cells[1:]))


def _whence(part: Part, w: Words) -> str:
    """The cells that play the other parts in an argument: `clone of r1c1`, `between r1c1 and r1c3`."""
    node, premises = part.inference.argument, part.inference.premises
    if part.passes_on:
        return f"equal to {w.names(premises)}"
    if isinstance(node, Lemma) and node.law.partner and len(premises) == 1 and not node.apart:
        return f"{node.law.partner.split()[-1]} of {w.names(premises)}" * premises.keys().isdisjoint(
            part.inference.conclusions
        )
    if isinstance(node, Trials) and node.clue.source.law.via and len(part.inference.conclusions) == 1:
        crowds = {each.argument.left.cells if isinstance(each.argument, Crowd) else () for each in node.branches}
        if len(crowds) == 1 and len(cells := crowds.pop()) == 2:
            return f"between {w.cells(cells)}"
    return ""


def _clues(parts: Sequence[Part]) -> str:
    return clue_names(replace(clue.cites[0], source=clue.source) for part in parts if (clue := part.inference.filter))


def _is_named(part: Part) -> bool:
    clue = part.inference.filter
    return _is_a_step(part) or bool(clue and clue.source.name and isinstance(part.inference.argument, Bound))


def _is_a_step(part: Part) -> bool:
    return bool(part.inference.filter and len(part.inference.filter.vars) == 2)


def _again(parts: Sequence[Part], memory: Memory) -> str:
    """For parts with the same premises."""
    inference, node, position = parts[0].inference, parts[0].inference.argument, parts[0].before
    conclusions = {var: mask for part in parts for var, mask in part.inference.conclusions.items()}
    w = words_for(position)(position, inference.premises, conclusions, memory)
    if isinstance(node, Chain):
        return f"the same chain works for the {w.digit(node.links[0].start.digit)}, so {w.result(True)}"
    assert inference.filter
    source = inference.filter.source
    w.kinds, place = source.law.kinds, f"{source.law.at} {_clues(parts)}, " * bool(source.name)
    if isinstance(node, Holding):
        return f"{counts.where(w, node.need)}, so {_all_of(w, source) or place + w.result()}"
    if not parts[1:] and inference.premises and (asks := _asks(node, w)):
        return f"{asks}{framed(', and ', w.facts())}, so {w.result()}"
    place *= not source.law.one_clue
    place *= len(inference.filter.vars) > 2 or not inference.premises or not (source.law.via or source.law.partner)
    return f"{place}{framed('', w.facts(), ', so ')}{w.result()}"


def _all_of(w: Words, source: Source) -> str:
    """`every digit on the renban from r3c8 is at most 6`, if the result says the same of all its cells."""
    (cell, mask), *_ = (shown := w.conclusions or {}).items()
    if len({*shown.values()}) > 1 or not w.is_all_of(source, shown) or w.leaving(shown, False):
        return ""
    return f"every digit {source.law.at} {source.name} is {w.claim(cell, mask)}"


def _asks(node: Argument | None, w: Words) -> str:
    """What a clue asks of its last two cells, where that is as short as its name."""
    if isinstance(node, LastTerms) and node.total.source.name:
        return sums.equation(w, node.total, node.cells)
    return lemmas.filled(node.law.says, node, w) if isinstance(node, Lemma) and node.law.converse else ""


def squeezing(parts: Sequence[Part], memory: Memory) -> str:
    """For cells whose neighbours on one kind of line see each other."""
    memory.shown, memory.clue = {}, None
    trials = [node for part in parts if isinstance(node := part.inference.argument, Trials)]
    sources = [clue.source for part in parts for clue in part.inference.cites if clue.source.lines]
    is_several = len({source.lines for source in sources}) > 1 and sources[0].tag
    way = f"{sources[0].law.at} any {sources[0].tag}" if is_several else parts[0].squeeze
    return squeezes(Words(parts[0].before, memory=memory), way, trials)


def clearing(parts: Sequence[Part], memory: Memory, by_name: bool = False) -> str:
    """For naked sets that have just been named; or, `by_name`, that some of the clues just spoken of make."""
    sets = [(Words(p.before, {}, p.inference.conclusions, memory), p.inference) for p in parts]
    text = counts.each_clearing(sets) if by_name else counts.clearing(sets)
    memory.shown, memory.clue, memory.sources = {}, None, {}
    return text


def colouring(parts: Sequence[Part], memory: Memory) -> str:
    """For cells with the same two candidates, each of whose digits is followed into a house."""
    memory.shown = {}
    return equalities.coloured(
        [
            (Words(part.before, part.inference.premises, {}, memory, part.inference.derives), node)
            for part in parts
            if isinstance(node := part.inference.argument, Homes)
        ]
    )


def onward(parts: Sequence[Part], memory: Memory) -> str:
    """For steps along lines and dots, each of which goes on from the one before."""
    memory.shown, results, vias = parts[-1].inference.conclusions, [], [memory.via]
    for part in parts:
        inference, law = part.inference, law_of(part)
        w = words_for(part.before)(part.before, inference.premises, inference.conclusions, memory, kinds=law.kinds)
        results.append(f"{law.via}, " * (law.via != vias[-1]) + w.result())
        vias.append(law.via)
    memory.via, lead = vias[-1], "Further along," if vias[0] == vias[1] else "Then"
    return f"{lead} {joined(results) if len(set(vias[1:])) == 1 else '; '.join(results)}."
