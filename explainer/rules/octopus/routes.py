"""Lemmas about the few steps that one tentacle still has to take."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from explainer.model.bits import members, union
from explainer.model.board import Cell
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import capital, counted, either, listed
from explainer.model.telling import Said, Telling
from explainer.rules.octopus.body import DRAWN, UNDRAWN, Body, Cells, whose
from explainer.rules.octopus.drawing import Drawing, Strand
from explainer.rules.octopus.edges import opposite
from explainer.rules.octopus.lemma import Argument, Context, ending
from explainer.rules.octopus.route_words import hemmed, owned, stuck
from explainer.rules.octopus.search import Route, Search


def _runs(body: Body, cells: Cells, edges: Iterable[Var]) -> list[Cells]:
    """The longest runs along these cells whose edges are all among those."""
    runs: list[Cells] = []
    for a, b in pairwise(cells):
        if body.edge[a, b] in edges:
            runs.append((*runs.pop(), b) if runs and runs[-1][-1] == a else (a, b))
    return runs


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
        return Search(drawing, drawing.strand_at[self.cell]).few() if drawing.is_end(self.cell) else None

    def reads(self, drawing: Drawing) -> Iterable[Var]:
        search = Search(drawing, drawing.strand_at[self.cell])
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
        seen = self.context.drawing(t.known)
        drawing = self._plainest(drawing, seen)
        body, strand = drawing.body, drawing.strand_at[self.cell]
        routes = (search := Search(drawing, strand)).few() or []
        if strand.rooted:
            name, goal = self.name, "reach the border"
            opening = f"{self.subject(t, strand)}{owned(strand)} has come to {t.name(strand.cells[-1])}"
            ways = [body.path(route.cells[len(strand.cells) - 1 :]) for route in routes]
        else:
            name, goal = "Way back to the head", "join the head"
            opening = f"the stretch {body.path(strand.cells)}{owned(strand)} must lead back to the head"
            ways = [self._bridge(drawing, strand, route) for route in routes]
        reason = f"it can {goal} only by {either(ways)}" if ways else f"it has no way to {goal}"
        runs = _runs(body, routes[0].cells, t.conclusions) if routes else []
        results = [f"it runs {listed(f'{body.path(run)} {opposite(body, run)}' for run in runs)}"] if runs else []
        for cell in dict.fromkeys([strand.cells[0], *(route.cells[0] for route in routes[:1])]):
            if mask := t.conclusions.get(body.piece[cell]):
                who = "it" if cell == strand.cells[0] else f"the {body.compass[cell]} tentacle"
                results.append(f"{who} is {whose(mask)}")
        if body.length in t.conclusions:
            results.append(t.result([body.length]))
        last = stuck(search) + ending(t, reason, listed(results))
        hems = hemmed(t, drawing, seen, strand, f"{opening} {last}")
        return Said(name, f"{capital(opening)}. {hems}{last}", pictured=True)

    def _plainest(self, drawing: Drawing, seen: Drawing) -> Drawing:
        """The reader's drawing, which leaves less to try, if it has the same strand and the same routes."""
        if seen.through(self.cell).cells != drawing.through(self.cell).cells:
            return drawing
        mine, theirs = self._routes(drawing), self._routes(seen)
        return seen if theirs is not None and [r.cells for r in mine or ()] == [r.cells for r in theirs] else drawing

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
        return self._dead(Search(drawing, strand)) if strand.rooted and drawing.is_end(self.tip) else {}

    def _dead(self, search: Search) -> Facts:
        drawing, body = search.drawing, search.drawing.body
        found = {body.edge[self.tip, b]: UNDRAWN for b in drawing.ways(self.tip) if search.none(first=b)}
        found[body.length] = drawing.lengths & ~union(1 << n for n in members(drawing.lengths) if search.none(1 << n))
        return found

    def reads(self, drawing: Drawing) -> Iterable[Var]:
        self._dead(search := Search(drawing, drawing.strand_at[self.tip]))
        return search.grounds()

    def say(self, t: Telling, drawing: Drawing) -> Said:
        body, strand = drawing.body, drawing.strand_at[self.tip]
        steps = counted(len(strand.cells), "step")
        start = f"{self.subject(t, strand)}{owned(strand)} has taken {steps}, to {t.name(self.tip)}"
        dead = [b for b in body.near[self.tip] if body.edge[self.tip, b] in t.conclusions]
        search, parts = Search(drawing, strand), []
        for cell in dead:
            search.none(first=cell)
        if dead:
            lacks = f"by {t.names(dead, 'or')} it has no free route to the border"
            parts.append(f"{lacks}{' of the right length' * (body.length in t.premises)}, so it does not go there.")
        if t.impossible:
            search.none()
            parts.append("it has no free route to the border of the right length.")
        elif body.length in t.conclusions:
            lost = members(drawing.lengths & ~t.conclusions[body.length])
            for length in lost:
                search.none(1 << length)
            parts.append(t.so(f"no free route brings it to the border in just {either(lost)} steps in all"))
        last = stuck(search) + " ".join(map(capital, parts))
        hems = hemmed(t, drawing, self.context.drawing(t.known), strand, f"{start} {last}")
        return Said(self.name, f"{capital(start)}. {hems}{last}", pictured=True)
