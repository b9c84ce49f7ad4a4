"""Lemmas about edges that the drawing alone forbids."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from explainer.model.bits import lowest
from explainer.model.board import Cell
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import capital, either
from explainer.model.telling import Said, Telling
from explainer.rules.octopus.body import DRAWN, UNDRAWN, Body, Cells, pieces_of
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


def opposite(body: Body, cells: Cells) -> str:
    return f"(opposite: {body.path(body.turned(cells))})"


def barred(t: Telling, drawing: Drawing, seen: Drawing, end: Cell, bars: Mapping[Cell, Obstacle | None]) -> str:
    """Why a strand cannot go from its end to these cells, as far as the drawing says. `seen` is the reader's."""
    body, groups = drawing.body, dict[str, list[Cell]]()
    for cell, why in sorted(bars.items(), key=lambda bar: bar[1] or 0):
        if why and (text := _because(t, drawing, seen, (end, cell), why)):
            groups.setdefault(text, []).append(cell)
    clauses = [
        text.format(cells=t.names(cells), any=t.names(cells, "or"), are="are" if cells[1:] else "is")
        for text, cells in groups.items()
    ]
    if lengthy := [i for i, text in enumerate(groups) if text.endswith(" steps")]:
        lengths = t.known[body.length] & t.given(body.length) or t.given(body.length)
        clauses[lengthy[-1]] += f", but {t.clause(body.length, lengths)}"
        unstated = lengths == body.blank[body.length] or lengths.bit_count() > 2  # no step has given the upper limit
        if unstated and lengths >> body.longest & 1 and Obstacle.WRONG_LENGTH in bars.values():
            clauses[lengthy[-1]] += f" ({body.room()})"
    return "; ".join(clauses)


def _because(t: Telling, drawing: Drawing, seen: Drawing, step: tuple[Cell, Cell], why: Obstacle) -> str:
    """A pattern for `barred` to fill with the cells that share this reason."""
    body, (end, cell) = drawing.body, step
    if why is Obstacle.TAKEN:
        mine, other = seen.through(end), seen.through(cell)
        if cell in mine.cells:
            return "{cells} {are} already on it"
        if mine.rooted and other.rooted:
            return f"{{cells}} {{are}} on the {body.compass[other.cells[0]]} tentacle"
        if not drawing.is_full(cell):
            return "{cells} {are} on another tentacle"
        if body.on_border(cell):
            return f"the border cell {{cells}} is already joined to {t.names(drawing.links[cell])}"
        return (
            f"{{cells}} already lies between {t.names([*[body.head] * (body.ring[cell] == 1), *drawing.links[cell]])}"
        )
    if why is Obstacle.CROSSING:
        return f"a step to {{any}} would cross {body.path(body.crossing[step] or ())}"
    if why in (Obstacle.TOO_SHORT, Obstacle.WRONG_LENGTH):
        beyond = drawing.through(cell).starting(cell)
        joined = drawing.through(end).starting(end)[::-1] + beyond
        lengths = body.lengths(joined) | body.lengths(joined[::-1])
        onward = f", and so on to {t.name(beyond[-1])}," * bool(beyond[1:])
        return f"by {{any}}{onward} it would {'end after' if lengths > 0 else 'take at least'} {lowest(lengths)} steps"
    if why is Obstacle.OTHER_PIECE:
        owners = either(f"{piece}'s" for piece in pieces_of(drawing.through(cell).pieces))
        return f"{{cells}} {{are}} on the {owners} line"
    return {
        Obstacle.LOOP: "{any} would close a loop",
        Obstacle.TWO_ENDS: "{any} would give it two border ends",
        Obstacle.RULED_OUT: "the step to {any} was ruled out earlier",
    }.get(why, "")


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
            if why is Obstacle.WRONG_LENGTH and lowest(body.lengths(cells) | body.lengths(cells[::-1])) > body.longest:
                length = body.room()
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
            why = barred(t, drawing, self.context.drawing(t.known), self.cell, dict.fromkeys(others, self.why))
            reason = f"from {t.name(self.cell)}, {why}"
        result = f"no tentacle joins {t.name(self.cell)} to {either(map(t.name, others))}"
        return Said(_NAMES[self.why], capital(f"{reason}, so {result}."))
