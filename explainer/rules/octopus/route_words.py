"""The sentences that lay out a search for routes: what bars each step from a strand, and which tries get stuck."""

from collections.abc import Sequence

from explainer.model.board import Cell
from explainer.model.phrases import capital, listed
from explainer.model.telling import Telling
from explainer.rules.octopus.body import ANY_PIECE, whose
from explainer.rules.octopus.drawing import Drawing, Strand
from explainer.rules.octopus.edges import barred
from explainer.rules.octopus.search import Search

_MOST_WORDS = 90  # for all the sentences of one search


def owned(strand: Strand) -> str:
    """` (the knight's)`"""
    return f" ({whose(strand.pieces)})" * (strand.pieces != ANY_PIECE)


def hemmed(t: Telling, drawing: Drawing, seen: Drawing, strand: Strand, told: str) -> str:
    """Sentences on what bars the steps from a strand's ends; or, if `told` leaves too few words, on the free steps."""
    body = drawing.body
    ends = [cell for cell in dict.fromkeys((strand.cells[0], strand.cells[-1])) if drawing.is_end(cell)]
    sentences = []
    for end in ends:
        outward = [] if strand.rooted else _outward(drawing, end)
        bars = {cell: why for cell, why in drawing.around(end).items() if cell not in outward}
        clauses = [barred(t, drawing, seen, end, bars), _to_border(t, drawing, outward, all(bars.values()))]
        if text := "; ".join(filter(None, clauses)):
            sentences.append(f"from {t.name(end)}, {text}")
    if len(" ".join([told, *sentences]).split()) > _MOST_WORDS:
        free = ", and ".join(_free(t, drawing, strand, end) for end in ends)
        sentences = [f"in the picture, {'leaving aside steps that lead to the border, ' * (not strand.rooted)}{free}"]
    length = t.clause(body.length, t.known[body.length] & t.given(body.length) or t.given(body.length))
    if body.length in t.premises and not any(length in text for text in sentences):
        sentences.append(length)
    return "".join(f"{capital(text)}. " for text in sentences)


def _outward(drawing: Drawing, end: Cell) -> list[Cell]:
    """The neighbours that are on the border, or start a stretch that ends there."""
    body = drawing.body
    return [
        cell
        for cell in drawing.options(end)
        if body.on_border(cell) or drawing.is_end(cell) and _far_end_is_out(drawing, cell)
    ]


def _far_end_is_out(drawing: Drawing, cell: Cell) -> bool:
    return drawing.body.on_border(drawing.through(cell).starting(cell)[-1])


def _to_border(t: Telling, drawing: Drawing, cells: Sequence[Cell], rest: bool) -> str:
    """`r1c1 and r3c2 (by r4c1) lead to the border`. With `rest`, no other step is free."""
    inner = [cell for cell in cells if not drawing.body.on_border(cell)]
    paths = [drawing.body.path(drawing.through(cell).starting(cell)) for cell in inner]
    clauses = [f"{listed(paths)} lead{'s' * (not paths[1:])} to the border"] * bool(paths)
    if edge := [cell for cell in cells if cell not in inner]:
        who = "the rest" if rest and edge[2:] else t.cells(edge)
        clauses.append(f"{who} {'are' if edge[1:] else 'is'} on {'it' if paths else 'the border'}")
    return ", and ".join(clauses)


def _free(t: Telling, drawing: Drawing, strand: Strand, end: Cell) -> str:
    cells = [cell for cell in drawing.ways(end) if strand.rooted or cell not in _outward(drawing, end)]
    return f"{t.name(end)} " + (f"can step only to {t.names(cells, 'or')}" if cells else "has no free step")


def stuck(search: Search) -> str:
    """A sentence on the tries that came to nothing."""
    paths = [search.drawing.body.path(cells) for cells in dict.fromkeys(search.stuck)]
    return f"After {listed(paths, 'or')}, each step is blocked or gives a wrong length. " * bool(paths)
