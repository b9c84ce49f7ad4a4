"""A connected area of limited size: what it takes to join two of its parts may be all that it has to spare."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from explainer.model.bits import lowest, mask_of, single, union
from explainer.model.constraints import Constraint, Facts, Sum, Var
from explainer.model.graphs import Connected
from explainer.model.law import Law
from explainer.model.phrases import counted
from explainer.rules.layers.layer import NO, OPEN, YES, Layer
from explainer.rules.layers.spotting import Spotted, spot

_LAW = Law("Shortest way", cost=34)


def read_size(layer: Layer, piece: Constraint, total: Sum, blocks: Mapping[Var, Sequence[Constraint]]) -> None:
    """`total` counts the layer's cells, or one cell of each of the `blocks` of one colour that fill the grid."""
    if not set(total.vars) <= set(layer.flags):
        return
    units = [
        mask_of([flag, *(v for tie in blocks.get(flag, ()) for v in tie.vars)]) >> layer.first for flag in total.vars
    ]
    fills = sum(units) == union(units) == mask_of(layer.board.cells)
    if fills and set(total.weights) == {1} and total.high is not None:
        for area in [c for c in layer.model.constraints if isinstance(c, Connected) and c.vars == layer.flags]:
            if area.mask == YES and not area.outside and all(area.graph.reach(u & -u, u) == u for u in units):
                cites = (piece, area, *(tie for flag in total.vars for tie in blocks.get(flag, ())))
                source = replace(area.source, lines=tuple(sorted({*piece.source.lines, *area.source.lines})), law=_LAW)
                spot(layer.model, source, layer.flags, _Joiner(layer, area, units, total.high, cites).find)


class _Joiner:
    def __init__(self, layer: Layer, area: Connected, units: list[int], most: int, cites: Sequence[Constraint]) -> None:
        self.layer, self.graph, self.units, self.most, self.cites = layer, area.graph, units, most, cites
        self.noun = "cell" if all(map(single, units)) else "block"

    def _whole(self, cells: int) -> int:
        return union(unit for unit in self.units if unit & cells)

    def _spread(self, start: int, sure: int, unsure: int, spare: int) -> list[int]:
        """The cells that are joined to the start with no further unit, with one, and so on."""
        rings = [start]
        for _ in range(spare):
            more = self._whole(self.graph.around(rings[-1]) & unsure)
            rings.append(self.graph.reach(rings[-1] | more, rings[-1] | more | sure))
        return rings

    def find(self, known: Facts) -> Iterator[Spotted]:
        layer = self.layer
        sure, barred, unsure = (layer.where(known, side) for side in (YES, NO, OPEN))
        spare, areas = self.most - sum(bool(unit & sure) for unit in self.units), list(self.graph.areas(sure))
        if not areas[1:] or not 0 < spare <= layer.board.size or self._whole(unsure) != unsure:
            return
        out = self._spread(areas[0], sure, unsure, spare)
        if not (far := next((area for area in areas if not area & out[spare - 1]), 0)):
            return
        back, name = self._spread(far, sure, unsure, spare), layer.board.name
        steps = [out[n] & back[spare + 1 - n] & unsure for n in range(1, spare + 1)]
        premises = layer.facts(sure, YES) | layer.facts(barred, NO)
        says = f"{{clue}} lets just {counted(spare, f'more {self.noun}')} be {layer.words.one[YES]}, "
        says += f"and to join {name(lowest(areas[0]))} to {name(lowest(far))} takes "
        if not far & out[spare]:
            yield Spotted(replace(_LAW, says=says + "more than that."), self.cites, premises, None, premises)
            return
        shows = layer.facts(unsure & ~union(steps), NO) | layer.facts(union(s for s in steps if s in self.units), YES)
        says += "as many. So it goes by a shortest way, and nothing else is added: {result}."
        yield Spotted(replace(_LAW, says=says), self.cites, premises, shows, premises)
