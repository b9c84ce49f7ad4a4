"""Lemmas about edges that the drawing alone forbids."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from explainer.model.board import Cell
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import capital, either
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

_LENGTHS = {Obstacle.TOO_SHORT, Obstacle.WRONG_LENGTH}


def opposite(body: Body, cells: Cells) -> str:
    return f"(opposite: {body.path(body.turned(cells))})"


def barred(t: Telling, body: Body, bars: Mapping[Cell, Obstacle | None]) -> str:
    """Why a strand cannot go to these cells, as far as the drawing says."""
    groups = {why: found for why in _BECAUSE if (found := [cell for cell in bars if bars[cell] is why])}
    lengths = t.known[body.length] & t.given(body.length) or t.given(body.length)
    reasons = [
        _BECAUSE[why].format(cells=t.names(cells), any=t.names(cells, "or"), are="are" if cells[1:] else "is")
        + f" ({t.clause(body.length, lengths)})" * (why is max(set(groups) & _LENGTHS, default=None))
        for why, cells in groups.items()
    ]
    return "; ".join(reasons)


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

    def reads(self, drawing: Drawing) -> Iterable[Var]:
        assert drawing.fault
        body, cells = drawing.body, drawing.fault[1]
        edges = [body.edge[a, b] for a in cells for b in drawing.links[a]]
        across = body.edges(body.crossing.get((cells[0], cells[-1])) or ())
        return [*edges, *across, body.length, *(body.piece[cell] for cell in cells)]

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
        others = [b for b in drawing.options(self.cell) if drawing.obstacle(self.cell, b) is self.why]
        return [var for b in others for var in drawing.grounds(self.cell, b)]

    def say(self, t: Telling, drawing: Drawing) -> Said:
        others = [b for b in drawing.options(self.cell) if drawing.body.edge[self.cell, b] in t.conclusions]
        if drawing.is_full(self.cell):
            reason = f"{t.name(self.cell)} has all the steps that its tentacle needs"
        else:
            reason = f"from {t.name(self.cell)}, {barred(t, drawing.body, dict.fromkeys(others, self.why))}"
        result = f"no tentacle joins {t.name(self.cell)} to {either(map(t.name, others))}"
        return Said(_NAMES[self.why], capital(f"{reason}, so {result}."))
