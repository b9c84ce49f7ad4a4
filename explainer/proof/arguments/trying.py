"""Tries every filling of a few constraints against their plain meanings."""

from collections.abc import Callable, Sequence
from math import inf
from operator import mul

from explainer.model.bits import highest, lowest, mask_of, members
from explainer.model.constraints import Constraint, Distinct, Facts, Scan, Sum, Var
from explainer.model.model import Model

_TRIES = 3_000

_PartSum = tuple[list[int], float, float]
"""A weight for each variable, and the least and the most that those which are filled may make."""


class TooMany(Exception):
    """There are too many fillings to try."""


class Trying:
    """Fills the variables in turn. A long piece is followed through its diagram, and a short one tested when full."""

    def __init__(
        self, model: Model, pieces: Sequence[Constraint], order: list[Var], facts: Facts, peers: Sequence[int]
    ) -> None:
        self.order, self.tries, self.clashing = order, _TRIES, model.board.contents.clashing
        self.masks = [facts.get(var, -1) & model.variables[var].domain for var in order]
        self.diagram = model.diagram(pieces[0]) if pieces and isinstance(pieces[0], Scan) else []
        self.due: list[list[tuple[Constraint, list[int]]]] = [[] for _ in order]
        self.void = not all(self.masks) or any(not piece.vars and not piece.holds(()) for piece in pieces)
        self.sums: list[list[_PartSum]] = [[] for _ in order]
        for piece in (piece for piece in pieces if piece.vars and not isinstance(piece, Distinct)):
            places = list(map(order.index, piece.vars))
            self.due[max(places)].append((piece, places))
            if isinstance(piece, Sum) and not self.void:
                self._bound(piece, places)
        groups = [set(piece.vars) for piece in pieces if isinstance(piece, Distinct)]
        self.seen = [
            [
                place
                for place, other in enumerate(order[:index])
                if model.is_cell(var) and (peers[var] >> other & 1 or any({var, other} <= group for group in groups))
            ]
            for index, var in enumerate(order)
        ]

    def _bound(self, total: Sum, places: list[int]) -> None:
        """What its first terms must make, for the rest to be able to meet it."""
        weights, low, high = [0] * len(self.order), total.low, total.high
        for place, weight in zip(places, total.weights):
            weights[place] += weight
        least, most = -inf if low is None else low, inf if high is None else high
        for place in sorted(set(places), reverse=True):
            self.sums[place].append((weights, least, most))
            ends = weights[place] * lowest(self.masks[place]), weights[place] * highest(self.masks[place])
            least, most = least - max(ends), most - min(ends)

    def finds(self, but: Sequence[Facts]) -> bool:
        """Whether some filling meets none of these facts."""
        ways = [[(self.order.index(var), mask) for var, mask in way.items()] for way in but]
        return self._until(lambda row: not any(all(mask >> row[place] & 1 for place, mask in way) for way in ways))

    def every(self) -> list[dict[Var, int]]:
        found: list[list[int]] = []
        self._until(found.append)
        return [dict(zip(self.order, row)) for row in found]

    def _until(self, is_wanted: Callable[[list[int]], bool | None]) -> bool:
        self.is_wanted = is_wanted
        return not (self.void or self.diagram and not self.diagram[0]) and self._fills([], 0)

    def _fills(self, row: list[int], node: int) -> bool:
        if (index := len(row)) == len(self.order):
            return bool(self.is_wanted(row))
        mask = self.masks[index]
        for place in self.seen[index]:
            mask &= ~self.clashing[row[place]]
        for weights, least, most in self.sums[index]:
            made = sum(map(mul, weights, row))
            mask = mask_of([value for value in members(mask) if least <= made + weights[index] * value <= most])
        onward = dict(self.diagram[index][node]) if index < len(self.diagram) else dict.fromkeys(members(mask), 0)
        for value in filter(onward.__contains__, members(mask)):
            self.tries -= 1
            if self.tries < 0:
                raise TooMany
            longer = [*row, value]
            for piece, places in self.due[index]:
                if not piece.holds(list(map(longer.__getitem__, places))):
                    break
            else:
                if self._fills(longer, onward[value]):
                    return True
        return False
