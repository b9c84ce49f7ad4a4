"""Lemmas about the few steps that one tentacle still has to take."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from explainer.model.bits import highest, members, union
from explainer.model.board import Cell
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import capital, counted, either, listed
from explainer.model.telling import Said, Telling
from explainer.rules.octopus.body import ANY_PIECE, DRAWN, UNDRAWN, Body, Cells, whose
from explainer.rules.octopus.drawing import Drawing, Strand
from explainer.rules.octopus.edges import barred, opposite
from explainer.rules.octopus.lemma import Argument, Context, ending
from explainer.rules.octopus.search import MOST_TRIES_HOME, Route, Search, TooFar

_FEW_WORDS = 45


def _granted(t: Telling, drawing: Drawing, seen: Drawing, strand: Strand) -> str:
    """What hems a strand in: its first obstacles if they are few, and the premises that a picture does not show."""
    ends = [cell for cell in dict.fromkeys((strand.cells[0], strand.cells[-1])) if drawing.is_end(cell)]
    hems = {end: barred(t, drawing, seen, end, drawing.around(end)) for end in ends}
    sentences = [f"from {t.name(end)}, {text}" for end, text in hems.items() if text]
    if len(" ".join(sentences).split()) > _FEW_WORDS:
        free = {end: t.names(seen.ways(end), "or") for end in ends if seen.is_end(end)}
        steps = [f"from {t.name(end)} only to {cells}" for end, cells in free.items() if cells]
        sentences, ends = [f"it can step {', and '.join(steps)}"] * bool(steps), []
    return "".join(f"{capital(text)}. " for text in sentences) + _ruled_out(t, drawing, ends)


def _ruled_out(t: Telling, drawing: Drawing, ends: Sequence[Cell]) -> str:
    """The premises about the length, and about steps that are not drawn, apart from those at these ends."""
    body = drawing.body
    told = {body.edge[end, cell] for end in ends for cell in body.near[end]}
    gone = [pair for pair in body.pairs if drawing.domains[body.edge[pair]] == UNDRAWN and body.edge[pair] not in told]
    named = listed(f"{body.path(pair)} {opposite(body, pair)}" for pair in gone)
    sentences = [f"{named} {'were' if gone[1:] else 'was'} ruled out earlier" * bool(gone), t.facts([body.length])]
    return "".join(f"{capital(text)}. " for text in sentences if text)


def _pieces(t: Telling, drawing: Drawing, strand: Strand) -> str:
    """The strand's piece, and the tentacles that this keeps it from."""
    body = drawing.body
    if strand.pieces == ANY_PIECE:
        return ""
    others = [body.compass[first] for first in body.firsts if not drawing.through(first).pieces & strand.pieces]
    apart = f", so it is no part of the {either(others)} tentacle" * bool(others and not strand.rooted)
    return capital(f"{body.path(strand.cells)} is {whose(strand.pieces)}{apart}. ")


def _too_far(drawing: Drawing, strand: Strand, tentacle: Strand) -> int:
    """The fewest steps in which a tentacle could take in a loose strand and end, if that is too many; otherwise 0."""
    body, tip, counts = drawing.body, tentacle.cells[-1], []
    for cells in (strand.cells, strand.cells[::-1]):
        if drawing.is_end(cells[0]) and drawing.is_end(tip):
            gap = _gap(drawing, tip, cells[0])
            counts.append(len(tentacle.cells) + gap + len(cells) - 1 + body.radius - body.ring[cells[-1]])
    return min(counts) if counts and min(counts) > highest(drawing.lengths) else 0


def _gap(drawing: Drawing, start: Cell, goal: Cell) -> int:
    """The fewest steps between two ends. Those between lie neither on the border nor next to the head."""
    body, front, steps = drawing.body, set(drawing.ways(start)), 1
    while goal not in front and steps <= highest(drawing.lengths):
        front, steps = {b for a in front if body.capacity(a) == 2 for b in body.near[a]}, steps + 1
    return steps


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
        granted = _pieces(t, drawing, strand) + _granted(t, drawing, self.context.drawing(t.known), strand)
        return Said(name, granted + ending(t, reason, listed(results)), pictured=True)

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
        granted = _pieces(t, drawing, strand) + _granted(t, drawing, self.context.drawing(t.known), strand)
        return Said(self.name, f"{capital(start)}. {granted}{' '.join(map(capital, parts))}", pictured=True)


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

    def _owners(self, search: Search) -> dict[Cell, int] | None:
        """The tentacles that can reach it, by their first cells, with the pieces that they would then be."""
        owners: dict[Cell, int] = {}
        with suppress(TooFar):
            for route in search.routes(tries=MOST_TRIES_HOME):
                owners[route.cells[0]] = owners.get(route.cells[0], 0) | route.pieces
            return owners
        return None

    def argue(self, drawing: Drawing, domains: Sequence[int]) -> Facts | None:
        strand, piece = drawing.strand_at.get(self.cell), drawing.body.piece
        if not strand or strand.rooted or (owners := self._owners(Search(drawing, strand))) is None:
            return {}
        if not (pieces := union(owners.values())):
            return None
        found = {piece[self.cell]: pieces} if pieces != strand.pieces else {}
        return found | {piece[first]: pieces for first in owners if len(owners) == 1}

    def reads(self, drawing: Drawing) -> Iterable[Var]:
        self._owners(search := Search(drawing, drawing.strand_at[self.cell]))
        return search.grounds()

    def say(self, t: Telling, drawing: Drawing) -> Said:
        body, strand = drawing.body, drawing.strand_at[self.cell]
        owners = self._owners(Search(drawing, strand)) or {}
        seen = self.context.drawing(t.known)
        rest = [first for first in body.firsts if first not in owners and drawing.through(first).pieces & strand.pieces]
        counts = {first: _too_far(seen, seen.through(self.cell), seen.through(first)) for first in rest}
        far = [f"{count} steps for the {body.compass[first]} tentacle" for first, count in counts.items() if count]
        stuck = [body.compass[first] for first, count in counts.items() if not count]
        failures = [f"taking it in would need at least {listed(far)}"] * bool(far)
        failures += [f"no short enough route to it is free for the {either(stuck)} tentacle"] * bool(stuck)
        who = f"only the {either(body.compass[first] for first in sorted(owners))}" if owners else "no"
        reason = f"{who} tentacle can take in the stretch {body.path(strand.cells)}"
        names = {body.piece[self.cell]: "that stretch"} | {body.piece[first]: "that tentacle" for first in owners}
        result = listed(f"{names[var]} is {whose(mask)}" for var, mask in t.conclusions.items())
        inner = (body.board.size - 2) ** 2 - 1
        idea = (
            f"Every stretch is part of a tentacle. The eight share {inner} inner cells, so none takes more than "
            f"{highest(body.blank[body.length])} steps."
        )
        granted = _pieces(t, drawing, strand) + _ruled_out(t, drawing, ())
        granted += "".join(f"{capital(text)}. " for text in failures)
        return Said(self.name, granted + ending(t, reason, result), idea, pictured=True)
