"""How many solutions there are, and what they have in common."""

from collections.abc import Iterable, Sequence

from explainer.model.bits import members, single
from explainer.model.constraints import Var
from explainer.model.errors import Unsound
from explainer.model.model import Model
from explainer.model.puzzle import Grid
from explainer.proof.encoding import some
from explainer.proof.prover import Prover, trusted
from explainer.proof.quotas import kinds_read, state_pairs, state_quota

_QUICK = 300_000  # z3's effort


class Counter:
    """Questions about all the solutions of what shows in `lit`. Only the cells' contents tell two apart."""

    def __init__(self, model: Model, lit: int = -1, prover: type[Prover] = Prover) -> None:
        self.model, self.prover = model, prover(model)
        self.prover.require(stated := trusted(model, lit))
        self._kinds = kinds_read(model, stated)  # whose quotas are not yet stated
        self.found: list[Grid] = []
        self._others: list[str] = []

    def know(self, domains: Sequence[int]) -> None:
        """Takes in candidates that were already proved."""
        self.prover.know(enumerate(domains))

    def solutions(self, most: int = 2, effort: int = 0) -> list[Grid] | None:
        """Up to `most` solutions. None if the effort ran out first; a later call goes on from there."""
        cells = self.model.board.cells
        while len(self.found) < most:
            if not (more := self._another(effort)):
                return None if more is None else list(self.found)
            self.found.append(grid := tuple(self.prover.values(cells)))
            if any(len({grid[cell] for cell in house.cells}) < len(house.cells) for house in self.model.board.houses):
                raise Unsound("a solution is counted in which a house repeats a digit")
            self._others.append(self._unlike(zip(cells, grid)))
        return self.found[:most]

    def forced(self, variables: Sequence[Var], fewest: float = 1, effort: int = 0) -> dict[Var, int]:
        """Those of the variables that have one value in every solution, with it. None, if they are under `fewest`.

        With an `effort`, it is a guess: those for which no other value was found.
        """
        for var in variables:
            self.prover.encoder.is_(var, 0)
        if not self.prover.check():
            return {}
        same = dict(zip(variables, self.prover.values(variables)))
        while len(same) >= fewest and self.prover.check([self._unlike(same.items())], effort):
            same = {var: value for (var, value), other in zip(same.items(), self.prover.values(same)) if value == other}
        return same if len(same) >= fewest else {}

    def possible(self, variables: Sequence[Var], domains: Sequence[int]) -> list[int]:
        """For each of the variables, the values among `domains` that some solution gives it."""
        seen = dict.fromkeys(variables, 0)
        encoder = self.prover.encoder
        names = {(var, value): encoder.is_(var, value) for var in variables for value in members(domains[var])}
        for (var, value), name in names.items():
            if not seen[var] >> value & 1 and self.prover.check([name]):
                for other, found in zip(variables, self.prover.values(variables)):
                    seen[other] |= 1 << found
        return list(seen.values())

    def _another(self, effort: int) -> bool | None:
        """Where quotas would help, they are stated once a quick try has failed."""
        if self._kinds and not 0 < effort <= _QUICK:
            if (answer := self.prover.check(self._others, _QUICK)) is not None:
                return answer
            state_pairs(self.prover)
            while self._kinds:
                state_quota(self.prover, self._kinds.pop())
            effort *= 2  # direct techniques, which come next, are slow on such clues and help z3 little
        return self.prover.check(self._others, effort)

    def _unlike(self, values: Iterable[tuple[Var, int]]) -> str:
        return self.prover.switch(some(f"(not {self.prover.encoder.is_(var, value)})" for var, value in values))


def settle(model: Model, domains: Sequence[int]) -> list[int]:
    """A finished grid's candidates, with whatever it forces of the rules' own variables."""
    unsettled = [var for var, mask in enumerate(domains) if not single(mask) and not model.variables[var].dormant]
    if not unsettled:
        return list(domains)
    counter = Counter(model)
    counter.know(domains)
    left = dict(zip(unsettled, counter.possible(unsettled, domains)))
    return [left.get(var, mask) for var, mask in enumerate(domains)]
