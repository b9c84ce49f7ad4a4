"""Lemmas about the few steps that one tentacle still has to take."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

from explainer.model.bits import lowest, members, union
from explainer.model.board import Cell
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import capital, counted, either, listed
from explainer.model.telling import Said, Telling
from explainer.rules.octopus.body import DRAWN, UNDRAWN, Body, Cells, whose
from explainer.rules.octopus.drawing import Drawing, Strand
from explainer.rules.octopus.edges import opposite
from explainer.rules.octopus.lemma import Argument, Context, ending

MOST_ROUTES = 3
"""How many routes a sentence may list."""

MOST_TRIES = 8
"""How many steps a reader may have to try, to see that there is no other route."""

MOST_TRIES_HOME = 30
"""The same, to see only which tentacles can get to a loose strand."""


class Route(NamedTuple):
    cells: Cells  # outwards, the strand included
    pieces: int


class _TooFar(Exception):
    """The search has gone beyond a glance."""


class _Search:
    """Follows a strand outwards to the border, or back to a tentacle that has left the head."""

    def __init__(self, drawing: Drawing, strand: Strand) -> None:
        self.drawing, self.strand = drawing, strand
        self.visited: dict[Cell, None] = {}
        self._tries = 0

    def routes(self, lengths: int = -1, first: Cell | None = None, tries: int = MOST_TRIES) -> Iterator[Route]:
        """Those of these lengths, or that go to `first`. Raises _TooFar when the tries are spent."""
        self._tries, cells = tries, self.strand.cells
        for start in (cells,) if self.strand.rooted else (cells, cells[::-1]):
            if self.drawing.is_end(start[-1]):
                yield from self._onward(start, self.strand.pieces, lengths & self.drawing.lengths, first)

    def few(self) -> list[Route] | None:
        """All the routes, unless there are too many to see."""
        with suppress(_TooFar):
            found = list(islice(self.routes(), MOST_ROUTES + 1))
            return found if len(found) <= MOST_ROUTES else None
        return None

    def none(self, lengths: int = -1, first: Cell | None = None) -> bool:
        with suppress(_TooFar):
            return not any(self.routes(lengths, first))
        return False

    def grounds(self) -> list[Var]:
        """The variables that it has read."""
        drawing = self.drawing
        read = [var for a in self.visited for b in drawing.options(a) for var in drawing.grounds(a, b)]
        return [drawing.body.length, *drawing.facts(self.strand), *read]

    def _onward(self, cells: Cells, pieces: int, lengths: int, only: Cell | None = None) -> Iterator[Route]:
        drawing, body, end = self.drawing, self.drawing.body, cells[-1]
        self.visited[end] = None
        for cell in drawing.ways(end) if only is None else (only,):
            other, across = drawing.through(cell), body.crossing[end, cell]
            if cell in cells or across and across[0] in cells and _joined(cells, *across):
                continue
            longer = cells + other.starting(cell)
            route = Route(longer if self.strand.rooted else longer[::-1], pieces & other.pieces)
            if not route.pieces or not body.lengths(route.cells) & lengths:
                continue
            self._tries -= 1
            if self._tries < 0:
                raise _TooFar
            if body.capacity(longer[-1]) == 1:
                yield route
            else:
                yield from self._onward(longer, route.pieces, lengths)


def _joined(cells: Cells, a: Cell, b: Cell) -> bool:
    return b in cells and abs(cells.index(a) - cells.index(b)) == 1


def _granted(t: Telling, drawing: Drawing) -> str:
    """The premises that the picture does not show, as a sentence."""
    body = drawing.body
    barred = [body.path(pair) for pair in body.pairs if drawing.domains[body.edge[pair]] == UNDRAWN]
    facts = [t.facts([body.length, *dict.fromkeys(body.piece.values())])]
    if barred:
        facts.append(f"{listed(barred)} {'were' if barred[1:] else 'was'} ruled out")
    return capital(f"{'; '.join(filter(None, facts))}. ") if any(facts) else ""


def _runs(body: Body, cells: Cells, edges: Iterable[Var]) -> list[Cells]:
    """The longest runs along these cells whose edges are all among those."""
    runs: list[Cells] = []
    for a, b in pairwise(cells):
        if body.edge[a, b] in edges:
            runs.append((*runs.pop(), b) if runs and runs[-1][-1] == a else (a, b))
    return runs


@dataclass(frozen=True)
class EqualLength(Argument):
    """All tentacles are as long as one that is finished, and none is shorter than a strand with its shortest ways
    to the head and to the border."""

    cell: Cell

    name = "Equal length"
    cost = 18

    @classmethod
    def places(cls, context: Context, drawing: Drawing) -> Iterable[Argument]:
        strands = sorted(drawing.strands, key=lambda s: -lowest(cls._lengths(context.body, s)))
        return [cls(context, strand.cells[-1]) for strand in strands]

    @staticmethod
    def _lengths(body: Body, strand: Strand) -> int:
        return body.lengths(strand.cells) | body.lengths(strand.cells[::-1])

    def argue(self, drawing: Drawing, domains: Sequence[int]) -> Facts | None:
        body, strand = drawing.body, drawing.strand_at.get(self.cell)
        return {body.length: self._lengths(body, strand) & body.blank[body.length]} if strand else {}

    def reads(self, drawing: Drawing) -> Iterable[Var]:
        return [drawing.body.length, *drawing.body.edges(drawing.strand_at[self.cell].cells)]

    def say(self, t: Telling, drawing: Drawing) -> Said:
        body, strand = drawing.body, drawing.strand_at[self.cell]
        lengths, idea = self._lengths(body, strand), "All eight tentacles have the same length."
        if lengths > 0:
            end, steps = t.name(strand.cells[-1]), len(strand.cells)
            reason = f"{self.subject(t, strand)} reaches the border at {end} in {steps} steps"
        else:
            reason = (
                f"from the head to the border by way of {body.path(strand.cells)} is at least {lowest(lengths)} steps"
            )
        if t.impossible:
            reason += f", while {t.clause(body.length, t.given(body.length))}"
        return Said(self.name, t.so(reason), idea)


@dataclass(frozen=True)
class FewRoutes(Argument):
    """A tentacle has at most three routes left to the border, or a loose strand as few back to the head. What they
    have in common holds: a step, a length, a piece."""

    cell: Cell

    name = "Routes to the border"
    cost = 33
    in_cases = False

    @classmethod
    def places(cls, context: Context, drawing: Drawing) -> Iterable[Argument]:
        ends = {drawing.strand_at[end].cells: end for end in reversed(drawing.ends)}
        return [cls(context, end) for end in reversed(ends.values())]

    def _routes(self, drawing: Drawing) -> list[Route] | None:
        return _Search(drawing, drawing.strand_at[self.cell]).few() if drawing.is_end(self.cell) else None

    def reads(self, drawing: Drawing) -> Iterable[Var]:
        search = _Search(drawing, drawing.strand_at[self.cell])
        search.few()
        return search.grounds()

    def argue(self, drawing: Drawing, domains: Sequence[int]) -> Facts | None:
        if not (routes := self._routes(drawing)):
            return {} if routes is None else None
        body, strand = drawing.body, drawing.strand_at[self.cell]
        found = {e: DRAWN for e in body.edges(routes[0].cells) if all(e in body.edges(r.cells) for r in routes)}
        found[body.length] = union(body.lengths(route.cells) for route in routes) & body.blank[body.length]
        pieces = union(route.pieces for route in routes)
        if pieces != strand.pieces:
            found[body.piece[strand.cells[0]]] = pieces
        if len({route.cells[0] for route in routes}) == 1:
            found[body.piece[routes[0].cells[0]]] = pieces
        return found

    def say(self, t: Telling, drawing: Drawing) -> Said:
        body, strand, routes = drawing.body, drawing.strand_at[self.cell], self._routes(drawing) or []
        if strand.rooted:
            name, subject, goal = self.name, self.subject(t, strand), "reach the border"
            ways = [body.path(route.cells[len(strand.cells) - 1 :]) for route in routes]
        else:
            name, subject, goal = "Way back to the head", f"the stretch {body.path(strand.cells)}", "join the head"
            ways = [self._bridge(drawing, strand, route) for route in routes]
        reason = f"{subject} can {goal} only by {either(ways)}" if ways else f"{subject} has no room to {goal}"
        runs = _runs(body, routes[0].cells, t.conclusions) if routes else []
        results = [f"it runs {listed(f'{body.path(run)} {opposite(body, run)}' for run in runs)}"] if runs else []
        for cell in dict.fromkeys([strand.cells[0], *(route.cells[0] for route in routes[:1])]):
            if mask := t.conclusions.get(body.piece[cell]):
                who = "it" if cell == strand.cells[0] else f"the {body.compass[cell]} tentacle"
                results.append(f"{who} is {whose(mask)}")
        if body.length in t.conclusions:
            results.append(t.result([body.length]))
        return Said(name, _granted(t, drawing) + ending(t, reason, listed(results)))

    @staticmethod
    def _bridge(drawing: Drawing, strand: Strand, route: Route) -> str:
        tip = len(drawing.strand_at[route.cells[0]].cells) - 1
        return drawing.body.path(route.cells[tip : len(route.cells) - len(strand.cells) + 1])


@dataclass(frozen=True)
class Room(Argument):
    """A tentacle does not take a step, or have a length, that leaves it no free route to the border."""

    tip: Cell

    name = "Room to reach the border"
    cost = 34
    in_cases = False

    @classmethod
    def places(cls, context: Context, drawing: Drawing) -> Iterable[Argument]:
        return [cls(context, end) for end in drawing.ends if drawing.strand_at[end].rooted]

    def argue(self, drawing: Drawing, domains: Sequence[int]) -> Facts | None:
        strand = drawing.through(self.tip)
        return self._dead(_Search(drawing, strand)) if strand.rooted and drawing.is_end(self.tip) else {}

    def _dead(self, search: _Search) -> Facts:
        drawing, body = search.drawing, search.drawing.body
        found = {body.edge[self.tip, b]: UNDRAWN for b in drawing.ways(self.tip) if search.none(first=b)}
        found[body.length] = drawing.lengths & ~union(1 << n for n in members(drawing.lengths) if search.none(1 << n))
        return found

    def reads(self, drawing: Drawing) -> Iterable[Var]:
        self._dead(search := _Search(drawing, drawing.strand_at[self.tip]))
        return search.grounds()

    def say(self, t: Telling, drawing: Drawing) -> Said:
        body, strand = drawing.body, drawing.strand_at[self.tip]
        start = f"{self.subject(t, strand)} has taken {counted(len(strand.cells), 'step')}, to {t.name(self.tip)}"
        dead = [b for b in body.near[self.tip] if body.edge[self.tip, b] in t.conclusions]
        parts = []
        if dead:
            lacks = f"by {t.names(dead, 'or')} it has no free route to the border"
            parts.append(f"{lacks}{' of the right length' * (body.length in t.premises)}, so it does not go there.")
        if t.impossible:
            parts.append("it has no free route to the border of the right length.")
        elif body.length in t.conclusions:
            lost = members(drawing.lengths & ~t.conclusions[body.length])
            parts.append(t.so(f"no free route brings it to the border in just {either(lost)} steps in all"))
        return Said(self.name, _granted(t, drawing) + " ".join(map(capital, [f"{start}.", *parts])))


@dataclass(frozen=True)
class Owner(Argument):
    """A loose strand belongs to a tentacle that can get to it and still be short enough, and so has its piece."""

    cell: Cell

    name = "Who can reach it"
    cost = 32
    in_cases = False

    @classmethod
    def places(cls, context: Context, drawing: Drawing) -> Iterable[Argument]:
        return [cls(context, strand.cells[0]) for strand in drawing.strands if not strand.rooted]

    def _owners(self, search: _Search) -> dict[Cell, int] | None:
        """The tentacles that can reach it, by their first cells, with the pieces that they would then be."""
        owners: dict[Cell, int] = {}
        with suppress(_TooFar):
            for route in search.routes(tries=MOST_TRIES_HOME):
                owners[route.cells[0]] = owners.get(route.cells[0], 0) | route.pieces
            return owners
        return None

    def argue(self, drawing: Drawing, domains: Sequence[int]) -> Facts | None:
        strand, piece = drawing.strand_at.get(self.cell), drawing.body.piece
        if not strand or strand.rooted or (owners := self._owners(_Search(drawing, strand))) is None:
            return {}
        if not (pieces := union(owners.values())):
            return None
        found = {piece[self.cell]: pieces} if pieces != strand.pieces else {}
        return found | {piece[first]: pieces for first in owners if len(owners) == 1}

    def reads(self, drawing: Drawing) -> Iterable[Var]:
        self._owners(search := _Search(drawing, drawing.strand_at[self.cell]))
        return search.grounds()

    def say(self, t: Telling, drawing: Drawing) -> Said:
        body, strand = drawing.body, drawing.strand_at[self.cell]
        owners = self._owners(_Search(drawing, strand)) or {}
        who = f"only the {either(body.compass[first] for first in sorted(owners))}" if owners else "no"
        reason = f"{who} tentacle can take in the stretch {body.path(strand.cells)}"
        names = {body.piece[self.cell]: "that stretch"} | {body.piece[first]: "that tentacle" for first in owners}
        result = listed(f"{names[var]} is {whose(mask)}" for var, mask in t.conclusions.items())
        idea = "Every stretch is part of some tentacle, which needs a free route to it that is not too long."
        return Said(self.name, _granted(t, drawing) + ending(t, reason, result), idea)
