"""Words a colouring: clues tie a house's cells to one kind of digit or another, and the house has so many of each."""

from dataclasses import replace
from typing import NamedTuple

from explainer.model.argument import Cited, Colouring
from explainer.model.bits import single
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import capital, either, listed
from explainer.render.sentences.counts import of_a_kind
from explainer.render.sentences.facts import joined
from explainer.render.sentences.takers import extent
from explainer.render.sentences.words import Words, tell


class Tied(NamedTuple):
    """Cells that some clues tie together."""

    alike: list[list[Var]]  # those that must be of one kind
    clues: list[Cited]


def tied_groups(node: Colouring) -> list[Tied]:
    groups: list[tuple[dict[Var, int], list[Cited]]] = []
    waiting = list(node.ties)
    while waiting:
        colours, clues = {waiting[0].cells[0]: 0}, []
        while near := [tie for tie in waiting if colours.keys() & set(tie.cells)]:
            tie = next((tie for tie in near if tie.alike), near[0])
            a, b = tie.cells if tie.cells[0] in colours else tie.cells[::-1]
            other = 1 - colours[a] if len(node.kinds) == 2 else len(colours)
            colours.setdefault(b, colours[a] if tie.alike else other)
            clues.append(tie.by)
            waiting.remove(tie)
        groups.append((colours, clues))
    return [Tied([[c for c in own if own[c] == k] for k in dict.fromkeys(own.values())], by) for own, by in groups]


def _tie(w: Words, node: Colouring, tied: Tied) -> str:
    sides = list(filter(None, ([cell for cell in some if cell in node.house.vars] for some in tied.alike)))
    clues, words = w.clues([clue.pieces[0] for clue in tied.clues]), [word for _, word in w.kinds[: len(node.kinds)]]
    if len(sides) == 1:
        each = "all" if sides[0][2:] else "both"
        return f"{w.cells(sides[0])} are {either(f'{each} {word}' for word in words)}, by {clues}"
    if len(node.kinds) == 2 and not any(side[1:] for side in sides):
        return f"by {clues}, {w.cells(side[0] for side in sides)} are one {words[0]} and one {words[1]}"
    if len(node.kinds) == 2:
        first = f"{w.cells(sides[0])} {'are' if sides[0][1:] else 'is'} {words[0]}"
        return f"either {first} and {w.cells(sides[1])} {words[1]}, or the other way round, by {clues}"
    same = "".join(f", and {w.cells(some)} are of one group" for some in sides if some[1:])
    return f"by {clues}, any three consecutive cells are of different groups{same}"


def _settled(w: Words, node: Colouring) -> Facts:
    """For a tie that was found before they were known: the kinds of a group of cells that the reader has by now."""
    for group in tied_groups(node) if w.derives else ():
        cells = [cell for some in group.alike for cell in some if cell in node.house.vars]
        kinds = {cell: kind for cell in cells for kind in node.kinds if not w.known[cell] & ~kind}
        if len(kinds) == len(cells) and all(kinds.keys() < case.cells.keys() for case in node.cases):
            return kinds
    return {}


@tell.register
def _colouring(node: Colouring, w: Words) -> str:
    names = {kind: w.class_word(kind) or w.together(kind) for kind in node.kinds}
    w.kinds = tuple((kind, names[kind] if names[kind].isalpha() else f"in {names[kind]}") for kind in node.kinds)
    w.kinds += w.own_kinds(node.kinds[0])
    tied = {cell for tie in node.ties for cell in tie.cells}
    quota = listed(of_a_kind(w, kind, kind.bit_count()) + extent(w, kind) for kind in node.kinds)
    sentences = [f"{node.house.source.name} has {quota}", w.facts(tied | w.premises.keys() - node.house.vars)]
    groups, settled = tied_groups(node), _settled(w, node)
    for group in groups:
        own = {cell: settled[cell] for some in group.alike for cell in some if cell in settled}
        sentences.append(w.clauses(own) if own else _tie(w, node, group))
    taken = listed(of_a_kind(w, kind, taker.count) for taker, kind in zip(node.steady, node.kinds) if taker.count)
    is_said = len(node.kinds) == 2 and bool(node.steady) and len(node.steady[0].cells) == 2
    known = [f"{w.cells(node.steady[0].cells)} hold {taken}" if node.steady and not is_said else "", w.facts()]
    sentences.append(joined(list(filter(None, known))))
    cases = [
        replace(case, cells={cell: kind for cell, kind in case.cells.items() if cell not in settled})
        for case in node.cases
        if all(settled.get(cell, kind) == kind for cell, kind in case.cells.items())
    ]
    failing, left = ([case for case in cases if bool(case.over) == fails] for fails in (True, False))
    for case in failing:
        kind = (
            f"{names[case.over]} digits"
            if names.get(case.over, "").isalpha()
            else f"digits from {w.together(case.over)}"
        )
        sentences.append(f"if {w.clauses(case.cells)}, there are too many {kind}")
    rest = {
        var: mask
        for var, mask in (w.conclusions or {}).items()
        if len(left) > 1 or var not in left[0].cells or single(w.known[var] & mask)
    }
    if (len(left) > 1 or left[0].cells) and (failing or len(left) == 1) and not (w.derives and (left[1:] or settled)):
        sentences.append(("so either " if left[1:] else "so ") + ", or ".join(w.clauses(case.cells) for case in left))
    if w.derives:
        a, b = map(w.name, w.derives.vars)
        says = w.derives.source.law.says.format(a=a, b=b)
        sentences.append(f"so {says}" if failing else f"to make up the count, {says}")
        w.again([says])
    elif rest:
        sentences.append(f"to make up the count, {w.but(conclusions=rest).result()}")
    return " ".join(f"{capital(text)}." for text in sentences if text)
