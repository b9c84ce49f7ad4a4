"""One z3 solver: seeded, bounded by effort so that results repeat, and stopped by the deadline.

z3 is imported on first use, since an easy classic never needs it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from itertools import accumulate, islice, takewhile
from typing import TYPE_CHECKING

from explainer.model.bits import members
from explainer.model.constraints import Constraint, Scan, Sum, Table, Var
from explainer.model.deadline import OutOfTime
from explainer.model.model import Model
from explainer.proof import reals, tallies  # noqa: F401 (they register their encodings)
from explainer.proof.cuts import CuttingEncoder
from explainer.proof.encoding import encode, every

if TYPE_CHECKING:
    import z3

CROWD = 200  # statements; z3's time grows faster than their number, and in a crowd most of them are redundant
_ADDED = 50  # constraints that were held back, after one answer that breaks them
_PIECE = 500_000  # characters that z3 reads between two looks at the clock


def trusted(model: Model, lit: int = -1) -> list[Constraint]:
    """The puzzle as z3 reads it: all that shows, givens too, but no rule's lemmas."""
    stated = (*model.constraints, *model.givens)
    return [c for c in stated if not c.source.implied and model.shows(c, lit)]


def can_wait(model: Model, constraint: Constraint) -> bool:
    """Whether it is a clue on several cells that a grid alone can be held to."""
    plain = isinstance(constraint, Sum | Scan | Table)
    return plain and len(constraint.vars) > 1 and all(map(model.is_cell, constraint.vars))


class Prover:
    def __init__(self, model: Model, context: z3.Context | None = None) -> None:
        """Without a `context` it makes its own, so that no earlier work can sway its search."""
        self.model, self.encoder, self._context = model, CuttingEncoder(model), context
        self._literals: dict[str, z3.BoolRef] = {}
        self._held: list[Constraint] = []

    @cached_property
    def context(self) -> z3.Context:
        import z3

        return self._context or z3.Context()

    @cached_property
    def _solver(self) -> z3.Solver:
        import z3

        if self.encoder.arithmetic:
            return z3.SimpleSolver(self.context)
        logic = z3.to_symbol("QF_FD", self.context)  # `SolverFor` would make a second context, just for this name
        return z3.Solver(z3.Z3_mk_solver_for_logic(self.context.ref(), logic), self.context)

    @property
    def spent(self) -> int:
        """The effort used so far."""
        found = self._solver.statistics()
        return found.get_key_value("rlimit count") if "rlimit count" in found.keys() else 0  # noqa: SIM118

    def add(self, formula: str) -> None:
        self.encoder.pending.append(f"(assert {formula})")

    def require(self, constraints: Iterable[Constraint]) -> None:
        """Past the first statements, a clue on cells alone is held back until some answer breaks it."""
        stated: set[tuple[int, ...]] = set()
        scans: set[object] = set()
        for constraint in constraints:
            self.model.deadline.check()
            stated.add(constraint.source.lines)
            if isinstance(constraint, Scan):  # a definition that statements share has a copy for each
                if (key := (constraint.vars, constraint.start, constraint.step, constraint.accept)) in scans:
                    continue
                scans.add(key)
            if len(stated) > CROWD and can_wait(self.model, constraint):
                self._held.append(constraint)
            else:
                self.add(encode(constraint, self.encoder))

    def know(self, facts: Iterable[tuple[Var, int]]) -> None:
        facts, known = list(facts), self.encoder.known
        known |= {var: mask & known.get(var, -1) for var, mask in facts}
        self.add(every(self.encoder.outside(var, ~mask) for var, mask in facts))

    def switch(self, formula: str) -> str:
        """A name to assume, under which the formula holds."""
        name = self.encoder.fresh()
        self.add(f"(=> {name} {formula})")
        return name

    def check(self, assumed: Sequence[str] = (), effort: int = 0) -> bool | None:
        """Whether it can all hold. None only when `effort`, z3's count of its own work, is spent; 0 is no bound."""
        while (answer := self._cutting(assumed, effort)) and (broken := self.broken(self._held)):
            self._held = [constraint for constraint in self._held if constraint not in broken]
            self.require(broken)
        return answer

    def broken(self, waiting: Sequence[Constraint]) -> list[Constraint]:
        """After a check that could hold: the first few of these clues that its grid does not meet."""
        grid = self.values(self.model.board.cells) if waiting else []
        return list(islice((c for c in waiting if not c.holds([grid[cell] for cell in c.vars])), _ADDED))

    def _cutting(self, assumed: Sequence[str], effort: int) -> bool | None:
        """Asks until an answer meets the lazy constraints too. The effort is for all those questions together."""
        if not self.encoder.lazy:
            return self._ask(assumed, effort)
        self._read()
        end = self.spent + effort
        while answer := self._ask(assumed, effort and max(1, end - self.spent)):
            true = self._truths()
            if not self.encoder.cut(partial(self._values, true), true):
                break
        return answer

    def _read(self) -> None:
        """Hands z3 what is pending, and has it take all that in before any bound on its effort applies.

        If the effort ran out while it turned formulas into clauses, it would drop them, and answer without them later.
        """
        import z3

        if not (pending := self.encoder.pending):
            return
        self._solver.set(rlimit=0)
        while pending:
            self.model.deadline.check()
            count = 1 + sum(1 for _ in takewhile(_PIECE.__gt__, accumulate(map(len, pending))))
            self._solver.from_string("\n".join(pending[:count]))
            del pending[:count]
        self._decide([z3.BoolVal(False, self.context)], 0)

    def _ask(self, assumed: Sequence[str], effort: int) -> bool | None:
        self._read()
        return self._decide(list(map(self._literal, assumed)), effort)

    def _decide(self, assumed: Sequence[z3.BoolRef], effort: int) -> bool | None:
        import z3

        deadline, solver = self.model.deadline, self._solver
        deadline.check()
        solver.set(rlimit=effort, random_seed=0)
        if (left := deadline.left()) < math.inf:
            solver.set(timeout=max(1, min(2**31, int(left * 1000) + 20)))
        literals = (z3.Ast * len(assumed))(*(literal.ast for literal in assumed))
        answer = z3.Z3_solver_check_assumptions(self.context.ref(), solver.solver, len(assumed), literals)
        if answer != z3.Z3_L_UNDEF:
            return answer == z3.Z3_L_TRUE
        deadline.check()
        if "keyboard" in (reason := solver.reason_unknown()) or not effort and "cancel" in reason:
            raise KeyboardInterrupt
        if not effort:
            raise OutOfTime
        return None

    def values(self, variables: Iterable[Var]) -> list[int]:
        """Their values, after a check that could hold."""
        return self._values(self._truths(), variables)

    def _truths(self) -> Callable[[str], bool]:
        import z3

        found, context = self._solver.model(), self.context.ref()

        def true(name: str) -> bool:
            declaration = z3.Z3_get_app_decl(context, self._literal(name).ast)
            value = z3.Z3_model_get_const_interp(context, found.model, declaration)
            return bool(value) and z3.Z3_get_bool_value(context, value) == z3.Z3_L_TRUE

        return true

    def _values(self, true: Callable[[str], bool], variables: Iterable[Var]) -> list[int]:
        options = [(var, members(self.model.variables[var].domain)) for var in variables]
        return [next((v for v in values[:-1] if true(f"x{var}_{v}")), values[-1]) for var, values in options]

    def core(self) -> set[str]:
        """The assumptions that were to blame, after a check that could not hold."""
        return {literal.decl().name() for literal in self._solver.unsat_core()}

    def shrink(self, fixed: Sequence[str], switches: Sequence[str], effort: int = 0) -> list[str]:
        """Drops switches, the first ones first, while the rest still clash with `fixed`. They must clash at first."""
        kept = list(switches)
        for name in switches:
            if name in kept and self.check([*fixed, *(s for s in kept if s != name)], effort) is False:
                core = self.core()
                kept = [s for s in kept if s in core]
        return kept

    def _literal(self, name: str) -> z3.BoolRef:
        import z3

        if name not in self._literals:
            self._literals[name] = z3.Bool(name, self.context)
        return self._literals[name]
