"""What a long clue allows, found by walking its diagram forwards and back."""

from collections.abc import Sequence
from functools import partial
from itertools import compress, count, islice
from operator import ne, or_

from explainer.model.constraints import Constraint
from explainer.model.inference import Filter
from explainer.model.law import Masks
from explainer.model.memo import Memo
from explainer.model.model import Model
from explainer.propagate.subsets import EMPTY, EVERY, SHIFT, WITH, WITHOUT

_MASKS = 32  # for each variable, so many sets of candidates keep their arcs

Arc = tuple[int, int, int, int, int]
"""Where it leads; the digit sets without its value, and those with it; the shift that adds it; and its bit."""


class ScanFilter(Filter):
    """Each node carries the digit sets that can lead to it, for as long as the cells all see each other."""

    def __init__(self, model: Model, constraint: Constraint, peers: Sequence[int], cost: int) -> None:
        super().__init__(constraint.source, (constraint,), constraint.vars, cost)
        self.diagram = model.diagram(constraint)
        self.joins = []  # whether each variable sees all those since the last one that did not
        common = 0
        for var in self.vars:
            plain = model.is_cell(var) and model.board.contents.one_digit
            self.joins.append(plain and bool(common >> var & 1))
            common = (common if self.joins[-1] else -1) & peers[var] if plain else 0
        self.exact = all(self.joins[1:])
        self._goes_on = [*self.joins[1:], False]
        counted = map(or_, self.joins, self._goes_on)
        self._arcs = [Memo(partial(_arcs, *each), _MASKS) for each in zip(self.diagram, counted)]
        self._last: tuple[Masks, list[dict[int, int]]] = (), [{0: EMPTY}]

    def allows(self, masks: Masks) -> bool:
        return bool(self.narrow(masks) if masks in self._known else self._forwards(masks))

    def _forwards(self, masks: Masks) -> list[dict[int, int]] | None:
        """The nodes that are reached before each variable. It goes on from where these differ from the last masks."""
        if not self.diagram[0]:
            return None
        last, reached = self._last
        same = min(next(compress(count(), map(ne, last, masks)), len(last)), len(reached) - 1)
        self._last = _, reached = masks, reached[: same + 1]
        for arcs, mask, goes_on in islice(zip(self._arcs, masks, self._goes_on), same, None):
            following: dict[int, int] = {}
            layer = arcs[mask]
            for node, sets in reached[-1].items():
                for to, lacking, _, shift, _ in layer[node]:
                    if more := (sets & lacking) << shift:
                        following[to] = following.get(to, 0) | more if goes_on else EMPTY
            if not following:
                return None
            reached.append(following)
        return reached

    def compute(self, masks: Masks) -> Masks | None:
        if not (reached := self._forwards(masks)):
            return None
        kept = list(masks)
        wanted = {0: EVERY}
        for index in reversed(range(len(masks))):
            layer, joins, earlier, left = self._arcs[index][masks[index]], self.joins[index], {}, 0
            for node, sets in reached[index].items():
                useful = 0
                for to, _, having, shift, bit in layer[node]:
                    if to in wanted and (back := (wanted[to] & having) >> shift & sets):
                        useful |= back
                        left |= bit
                if useful:
                    earlier[node] = useful if joins else EVERY
            wanted, kept[index] = earlier, left
        return tuple(kept)


def _arcs(layer: Sequence[Sequence[tuple[int, int]]], counted: bool, mask: int) -> Memo[int, list[Arc]]:
    """Each node's arcs for these candidates. Where digits are not `counted`, the empty set passes along them."""

    def leaving(node: int) -> list[Arc]:
        arcs = [(value, to) for value, to in layer[node] if mask >> value & 1]
        if counted:
            return [(to, WITHOUT[value], WITH[value], SHIFT[value], 1 << value) for value, to in arcs]
        return [(to, EMPTY, EMPTY, 0, 1 << value) for value, to in arcs]

    return Memo(leaving)
