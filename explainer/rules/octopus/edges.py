"""Lemmas about the next edge, from the drawing alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from explainer.model.board import Cell
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import capital, either, listed
from explainer.model.telling import Said, Telling
from explainer.rules.octopus.body import DRAWN, UNDRAWN, Body, Cells
from explainer.rules.octopus.drawing import Drawing, Obstacle
from explainer.rules.octopus.lemma import Argument, Context

_NAMES = {
    Obstacle.TAKEN: "Cell already owned",
    Obstacle.CROSSING: "No crossing",
    Obstacle.LOOP: "No loop",
    Obstacle.TWO_ENDS: "Head to border",
    Obstacle.TOO_SHORT: "Equal length",
    Obstacle.WRONG_LENGTH: "Equal length",
    Obstacle.OTHER_PIECE: "One piece a line",
}

_BECAUSE = {
    Obstacle.TAKEN: "{cells} {are} taken",
    Obstacle.CROSSING: "a step to {any} would cross a tentacle",
    Obstacle.LOOP: "{any} would close a loop",
    Obstacle.TWO_ENDS: "{any} would give it two border ends",
    Obstacle.TOO_SHORT: "{any} would end it too soon",
    Obstacle.WRONG_LENGTH: "by {any} it would miss its length",
    Obstacle.OTHER_PIECE: "{cells} {are} on another piece's line",
    Obstacle.RULED_OUT: "the step to {any} was ruled out",
}

_LENGTHS = (Obstacle.TOO_SHORT, Obstacle.WRONG_LENGTH)


def opposite(body: Body, cells: Cells) -> str:
    return f"(opposite: {body.path(body.turned(cells))})"


def _barred(t: Telling, drawing: Drawing, cell: Cell, others: Iterable[Cell]) -> str:
    """Why the strand cannot go from `cell` to any of the others."""
    groups = {why: found for why in Obstacle if (found := [b for b in others if drawing.obstacle(cell, b) is why])}
    reasons = listed(
        _BECAUSE[why].format(cells=t.names(cells), any=t.names(cells, "or"), are="are" if cells[1:] else "is")
        for why, cells in groups.items()
    )
    length = t.facts([drawing.body.length]) if any(why in groups for why in _LENGTHS) else ""
    return f"{reasons} ({length})" if length else reasons


@dataclass(frozen=True)
class Fault(Argument):
    """The edges drawn so far break a rule by themselves: they branch, cross, loop, or make a wrong tentacle."""

    name = "Tentacles clash"
    cost = 16

    @classmethod
    def places(cls, context: Context, drawing: Drawing) -> Iterable[Argument]:
        return [cls(context)]

    def argue(self, drawing: Drawing, domains: Sequence[int]) -> Facts | None:
        return None if drawing.fault else {}

    def say(self, t: Telling, drawing: Drawing) -> Said:
        assert drawing.fault
        body, (why, cells) = drawing.body, drawing.fault
        path = body.path(cells)
        if why is Obstacle.TAKEN:
            joined = [*[body.head] * (body.ring[cells[0]] == 1), *cells[1:]]
            rule = "a tentacle stops on the border" if body.on_border(cells[0]) else "tentacles never branch or meet"
            text = f"{t.name(cells[0])} is joined to {t.names(joined)}, but {rule}"
        elif why is Obstacle.CROSSING:
            text = f"{path} crosses {body.path(body.crossing[cells[0], cells[1]] or ())}, but tentacles never cross"
        elif why is Obstacle.LOOP:
            text = f"{path} is a loop, but a tentacle runs from the head to the border"
        elif why is Obstacle.TWO_ENDS:
            text = f"{path} joins two {'border cells' if body.on_border(cells[0]) else 'tentacles'}, as none may"
        elif why is Obstacle.OTHER_PIECE:
            text = f"{path} is one piece's line, but {t.facts(body.piece[cell] for cell in cells)}"
        else:
            length = t.clause(body.length, t.given(body.length))
            text = f"a tentacle along {path} is too {'short' if why is Obstacle.TOO_SHORT else 'long'}: {length}"
            if why is Obstacle.WRONG_LENGTH and body.lengths(cells) > 0:
                text = f"the tentacle {path} takes {len(cells)} steps, but {length}"
        return Said(_NAMES[why], capital(f"{text}."))


@dataclass(frozen=True)
class OnlyWayOn(Argument):
    """A strand goes on until it has reached the head one way and the border the other. If all the neighbours of
    its end are barred but one, it goes there."""

    end: Cell

    name = "Only way on"
    cost = 19

    @classmethod
    def places(cls, context: Context, drawing: Drawing) -> Iterable[Argument]:
        return [cls(context, end) for end in drawing.ends]

    def argue(self, drawing: Drawing, domains: Sequence[int]) -> Facts | None:
        if not drawing.is_end(self.end) or len(ways := drawing.ways(self.end)) > 1:
            return {}
        return {drawing.body.edge[self.end, ways[0]]: DRAWN} if ways else None

    def say(self, t: Telling, drawing: Drawing) -> Said:
        body, end = drawing.body, self.end
        ways = drawing.ways(end)
        subject = self.subject(t, drawing.strand_at[end])
        reasons = _barred(t, drawing, end, [b for b in drawing.options(end) if b not in ways])
        if t.impossible:
            return Said("No way on", capital(f"{subject} is stuck at {t.name(end)}: {reasons}."))
        result = f"So it goes on from {t.name(end)} to {t.name(ways[0])} {opposite(body, (end, ways[0]))}."
        return Said(self.name, capital(f"for {subject}, {reasons}. {result}"))


@dataclass(frozen=True)
class Barred(Argument):
    """An edge is not drawn if it would enter a cell that is taken, cross a step, close a loop, or join two strands
    that cannot be one tentacle. The other lemmas see this for themselves, so a guide seldom needs it."""

    cell: Cell
    why: Obstacle

    name = "Barred step"
    cost = 28
    in_cases = False

    @classmethod
    def places(cls, context: Context, drawing: Drawing) -> Iterable[Argument]:
        body, found = context.body, []
        for a, b in () if drawing.fault else body.pairs:
            if drawing.domains[body.edge[a, b]] == UNDRAWN | DRAWN and (why := drawing.obstacle(a, b)):
                found.append((max((a, b), key=lambda c: (drawing.is_full(c), c in drawing.links)), why))
        return [cls(context, *place) for place in dict.fromkeys(found)]

    def argue(self, drawing: Drawing, domains: Sequence[int]) -> Facts | None:
        others = () if drawing.fault else drawing.options(self.cell)
        return {drawing.body.edge[self.cell, b]: UNDRAWN for b in others if drawing.obstacle(self.cell, b) is self.why}

    def reads(self, drawing: Drawing) -> Iterable[Var]:
        return [*drawing.grounds, *(drawing.body.edge[self.cell, b] for b in drawing.body.near[self.cell])]

    def say(self, t: Telling, drawing: Drawing) -> Said:
        others = [b for b in drawing.options(self.cell) if drawing.body.edge[self.cell, b] in t.conclusions]
        if drawing.is_full(self.cell):
            reason = f"{t.name(self.cell)} has all the steps that its tentacle needs"
        else:
            reason = f"from {t.name(self.cell)}, {_barred(t, drawing, self.cell, others)}"
        result = f"no tentacle joins {t.name(self.cell)} to {either(map(t.name, others))}"
        return Said(_NAMES[self.why], capital(f"{reason}, so {result}."))
