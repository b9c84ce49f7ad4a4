"""Decides what a few constraints allow: by trying every filling where that is quick, and otherwise by a solver."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING

from explainer.model.constraints import (
    AnyOf,
    Clauses,
    Constraint,
    Count,
    Distinct,
    Facts,
    HowMany,
    Scan,
    Sum,
    Table,
    Var,
    with_grounds,
)
from explainer.model.model import Model
from explainer.proof.arguments.refuting import Refuter
from explainer.proof.arguments.switchboard import Switchboard, suits
from explainer.proof.arguments.trying import TooMany, Trying
from explainer.proof.encoding import every, unlike
from explainer.proof.prover import Prover
from explainer.proof.sat import SatProver
from explainer.proof.tallies import by_tallies
from explainer.proof.weighing import by_weighing

if TYPE_CHECKING:
    import z3

_MOST_VARIABLES = 12
_MOST_NARROWED = 150  # pieces


class Oracle:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._refuter = Refuter(model)
        self._answers: dict[object, bool] = {}  # nested cases ask the same questions again and again
        self.proved: set[object] = set()  # claims that many steps share

    @cached_property
    def context(self) -> z3.Context:
        import z3

        return z3.Context()

    @cached_property
    def _switchboard(self) -> Switchboard:
        return Switchboard(self.model, self.context)

    def can(self, pieces: Sequence[Constraint], facts: Facts, peers: Sequence[int], but: Sequence[Facts]) -> bool:
        """Whether they can all hold, with cells that see each other kept apart, and with none of `but` true."""
        pieces = trusted(pieces)
        order = list(dict.fromkeys([*(v for piece in pieces for v in piece.vars), *(v for way in but for v in way)]))
        known = tuple([(var, facts[var]) for var in order if var in facts])
        if (key := (*pieces, known, tuple(peers), *(tuple(way.items()) for way in but))) not in self._answers:
            self._answers[key] = self._can(pieces, order, facts, peers, but)
        return self._answers[key]

    def _can(
        self, pieces: Sequence[Constraint], order: list[Var], facts: Facts, peers: Sequence[int], but: Sequence[Facts]
    ) -> bool:
        if len(but) < 2 and len(pieces) <= _MOST_NARROWED and any(isinstance(p, AnyOf | Clauses) for p in pieces):
            if self._refuter.refutes(pieces, facts, but[0] if but else None):
                return False
        if len(but) < 2 and any(isinstance(piece, HowMany) for piece in pieces):
            if by_weighing(self.model, pieces, lambda a, b: _sees(peers, a, b), facts, but[0] if but else None):
                return False
        plain = all(isinstance(piece, Table | Sum | Scan | AnyOf | Clauses | Count | Distinct) for piece in pieces)
        if plain and len(order) <= _MOST_VARIABLES:
            try:
                return Trying(self.model, pieces, order, facts, peers).finds(but)
            except TooMany:
                pass
        sight = self._sight(order, peers)
        if suits(pieces):
            return self._switchboard.can(pieces, sight, {var: facts[var] for var in order if var in facts}, but)
        goal = but[0] if but else {}
        if len(but) < 2 and by_tallies(self.model, [*pieces, *sight], (), facts, goal, lambda: self.context):
            return False
        prover = (
            SatProver(self.model) if plain and self.model.board.contents.one_digit else Prover(self.model, self.context)
        )
        prover.require([*pieces, *sight])
        for formula in (formula for group in sight for formula in unlike(prover.encoder, group.vars)):
            prover.add(formula)
        prover.know((var, facts[var]) for var in order if var in facts)
        for way in but:
            prover.add(f"(not {every(prover.encoder.within(var, mask) for var, mask in way.items())})")
        return bool(prover.check())

    def derives(self, pieces: Sequence[Constraint], facts: Facts, peers: Sequence[int], goal: Constraint) -> bool:
        from explainer.proof.claims import Claim, proved

        pieces = trusted(pieces)
        order = list(dict.fromkeys(var for piece in (*pieces, goal) for var in piece.vars))
        claim = Claim(pieces, [pair.vars for pair in self._sight(order, peers)], facts, {}, goal)
        return proved(self.model, claim, self.context)

    def _sight(self, variables: Sequence[Var], peers: Sequence[int]) -> list[Constraint]:
        """The cells among these that see each other: by house where they share one, and otherwise in pairs."""
        cells, source = set(filter(self.model.is_cell, variables)), self.model.houses["r1"].source
        groups = [[cell for cell in house.cells if cell in cells] for house in self.model.board.houses]
        pairs = {pair for pair in combinations(sorted(cells), 2) if peers[pair[0]] >> pair[1] & 1}
        groups = [group for group in groups if group[1:] and pairs.issuperset(combinations(sorted(group), 2))]
        pairs.difference_update(pair for group in groups for pair in combinations(sorted(group), 2))
        return [Distinct(source, tuple(group)) for group in (*groups, *sorted(pairs))]


def _sees(peers: Sequence[int], a: Var, b: Var) -> bool:
    return a < len(peers) and bool(peers[a] >> b & 1)


def trusted(pieces: Sequence[Constraint]) -> list[Constraint]:
    """A rule's lemma is never taken on trust: what it rests on stands for it."""
    return [piece for piece in with_grounds(pieces) if not piece.source.implied]
