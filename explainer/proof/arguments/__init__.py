"""Checks an argument's tree. Each node is held to plain arithmetic, and what it says of a clue is proved."""

from explainer.proof.arguments import (  # noqa: F401 (they register their checks)
    chains,
    counts,
    equalities,
    equations,
    fillings,
    flows,
    layouts,
    multiples,
    sifting,
    sums,
    ties,
    worked,
)
from explainer.proof.arguments.oracle import Oracle
from explainer.proof.arguments.setting import Flaw, Goal, Setting, check

__all__ = ["Flaw", "Goal", "Oracle", "Setting", "check"]
