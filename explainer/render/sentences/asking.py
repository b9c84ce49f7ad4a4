"""What a sentence may add to its node: the fillings of the node's own clue, as the checker finds them.

No sentence tries a constraint for itself. It asks here.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from explainer.model.bits import mask_of
from explainer.model.constraints import Constraint, Facts, Var
from explainer.proof.arguments.trying import TooMany, Trying
from explainer.render.sentences.facts import Premises

Row = dict[Var, int]


@dataclass
class Asking(Premises):
    def as_known(self, variables: Sequence[Var]) -> Facts:
        """What the premises allow of each."""
        return {var: self.mask(var) for var in variables}

    def rows(self, pieces: Sequence[Constraint], given: Facts, apart: bool = False) -> list[Row]:
        """Every filling within `given`; none, if there are too many to try. With `apart`, cells in sight differ."""
        return self._rows(pieces, given, apart) or []

    def rules_out(self, pieces: Sequence[Constraint], given: Facts) -> bool:
        """Whether they are known to have no filling within `given`."""
        return self._rows(pieces, given, False) == []

    def leaves(self, pieces: Sequence[Constraint], given: Facts, var: Var, apart: bool = False) -> int:
        """The values that a variable has in those fillings."""
        return mask_of(row[var] for row in self.rows(pieces, given, apart))

    def pairs(self, piece: Constraint) -> set[tuple[int, ...]]:
        """The fillings of a constraint on two cells, whatever is known of them."""
        return {tuple(map(row.__getitem__, piece.vars)) for row in self.rows([piece], {})}

    def combinations_of(self, piece: Constraint) -> list[int]:
        """The sets of different digits that fill a constraint whose order does not matter."""
        return [mask_of(digits) for digits in combinations(self.board.digits, len(piece.vars)) if piece.holds(digits)]

    def _rows(self, pieces: Sequence[Constraint], given: Facts, apart: bool) -> list[Row] | None:
        view = self.position.view
        order = list(dict.fromkeys([*(var for piece in pieces for var in piece.vars), *given]))
        found: dict[object, list[Row] | None] = view.table(Asking)
        if (key := (*pieces, tuple(given.items()), apart)) not in found:
            try:
                found[key] = Trying(
                    self.model, pieces, order, given, view.peers if apart else [0] * len(view.peers)
                ).every()
            except TooMany:
                found[key] = None
        return found[key]
