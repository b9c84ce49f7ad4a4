"""Small sets of statements that cannot all hold."""

from collections.abc import Collection, Sequence

from explainer.model.constraints import Constraint
from explainer.model.model import Model
from explainer.proof.encoding import Encoder, encode, every
from explainer.proof.prover import CROWD, can_wait, trusted
from explainer.proof.quotas import kinds_read, state_quota
from explainer.proof.sat import SatProver

# z3's effort on one question about the first conflict; on one about another, which may be smaller; and on all others.
_FIRST = 600_000
_ANOTHER = 200_000
_OTHERS = 1_000_000


def alike(one: Model, other: Model) -> bool:
    """Whether z3 reads the very same text for both."""

    def text(model: Model) -> list[str]:
        encoder = Encoder(model)
        return [encode(constraint, encoder) for constraint in trusted(model)] + encoder.pending

    return text(one) == text(other)


class Conflicts:
    """One switch for each of a broken puzzle's `statements`, which are the lines that may be left out.

    A statement is read as it is in the whole puzzle: leaving out a dot adds nothing to `all kropki given`.
    """

    def __init__(self, model: Model, statements: Sequence[int]) -> None:
        self.prover = prover = SatProver(model)
        self.switches = {line: prover.encoder.fresh() for line in statements}
        self._crowded = len(statements) > CROWD
        self._waiting: list[Constraint] = []  # in a crowd, z3 is not given a clue until some answer breaks it
        for constraint in trusted(model):
            if self._crowded and can_wait(model, constraint):
                self._waiting.append(constraint)
            else:
                self._state(constraint)
        for kind in kinds_read(model, trusted(model)):
            state_quota(prover, kind)

    def _state(self, constraint: Constraint) -> None:
        self.prover.model.deadline.check()
        formula = encode(constraint, self.prover.encoder)
        needed = [self.switches[line] for line in constraint.source.lines if line in self.switches]
        self.prover.add(f"(=> {every(needed)} {formula})" if needed else formula)

    def hold(self, lines: Sequence[int], effort: int = _FIRST) -> bool | None:
        """None if the effort ran out."""
        prover, off = self.prover, set(self.switches).difference(lines)
        while (answer := prover.check([self.switches[line] for line in lines], effort)) and (
            broken := prover.broken([c for c in self._waiting if off.isdisjoint(c.source.lines)])
        ):
            self._waiting = [constraint for constraint in self._waiting if constraint not in broken]
            for constraint in broken:
                self._state(constraint)
        return answer

    def small(self, suspects: Collection[int] = ()) -> list[list[int]]:
        """A few sets that cannot hold, each as small as a bounded effort makes it, and the smallest first."""
        lines = list(self.switches)
        found = self._among([line for line in lines if line in suspects], 10 * _FIRST, _FIRST) if suspects else []
        found = found or self._among(lines, 0, _FIRST)
        tried: list[int] = []
        enough = self.prover.spent + _OTHERS * (not self._crowded)
        while len(best := min(found, key=len)) > 2 and (left := set(best) - set(tried)) and self.prover.spent < enough:
            tried.append(min(left))
            found += self._among([line for line in lines if line != tried[-1]], _ANOTHER, _ANOTHER // 4)
        return sorted((core for i, core in enumerate(found) if core not in found[:i]), key=len)

    def _among(self, lines: Sequence[int], effort: int, shrinking: int) -> list[list[int]]:
        """One such set, or none."""
        if self.hold(lines, effort) is not False:
            return []
        core = self.prover.core()
        kept = self.prover.shrink((), [self.switches[n] for n in lines if self.switches[n] in core], shrinking)
        return [[line for line in lines if self.switches[line] in kept]]
