"""The lemma that all tentacles are equally long."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from explainer.model.bits import lowest
from explainer.model.board import Cell
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import capital, counted, listed, spelled
from explainer.model.telling import Said, Telling
from explainer.rules.octopus.body import Body
from explainer.rules.octopus.drawing import Drawing, Strand
from explainer.rules.octopus.lemma import Argument, Context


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
            ways = filter(body.lengths, (strand.cells, strand.cells[::-1]))
            cells = min(ways, key=lambda way: lowest(body.lengths(way)))
            inner, along, outer = body.ring[cells[0]], len(cells) - 1, body.radius - body.ring[cells[-1]]
            legs = [f"at least {counted(inner, 'step')} from the head to {t.name(cells[0])}"]
            legs += [f"{spelled(along)} along {body.path(cells)}"] * bool(along)
            legs += [f"at least {spelled(outer)} more to the border"] * bool(outer)
            reason = f"one tentacle takes {listed(legs)}"
        if t.impossible:
            reason += f", while {t.clause(body.length, t.given(body.length))}"
        elif lengths < 0 and t.known[body.length] >> body.longest & 1 and "at least" not in t.result():
            reason += f", making at least {lowest(lengths)}. {capital(body.room())}"
        return Said(self.name, t.so(reason), idea)
