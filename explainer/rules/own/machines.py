"""A condition as a machine that reads its variables in turn. Its state is what is left of the formula."""

from collections.abc import Sequence

from explainer.model.bits import members
from explainer.model.deadline import Deadline
from explainer.rules.own.terms import Algebra, Term

_WORK_A_STATE = 60


class Machine:
    """For each variable, and each state before it, the state that each value leads to. It starts in state 0."""

    def __init__(self, layers: list[list[dict[int, int]]]) -> None:
        self.layers = layers
        self.test = self._test  # one object, so that Tables of one shape share their diagram

    def step(self, state: int, index: int, value: int) -> int | None:
        return self.layers[index][state].get(value)

    def accept(self, state: int) -> bool:
        """A filling that fails is refused on the way."""
        return True

    def _test(self, *values: int) -> bool:
        state = 0
        for layer, value in zip(self.layers, values):
            state = layer[state].get(value, -1)
            if state < 0:
                return False
        return True


def machine(algebra: Algebra, shape: Term, domains: Sequence[int], most: int, deadline: Deadline) -> Machine | None:
    """`shape` speaks of the variables 0, 1, 2 … in order. None if it takes more than about `most` states."""
    layers = []
    states = {shape: 0}
    budget = algebra.work + most * _WORK_A_STATE
    for index, domain in enumerate(domains):
        following: dict[Term, int] = {}
        layer: list[dict[int, int]] = [{} for _ in states]
        for value in members(domain):
            done: dict[Term, Term] = {}
            for state, edges in zip(states, layer):
                deadline.check()
                left = algebra.assign(state, index, value, done)
                if left is not algebra.false:
                    edges[value] = following.setdefault(left, len(following))
                if algebra.work > budget or len(following) > most:
                    return None
        layers.append(layer)
        states, most = following, most - len(following)
    return Machine(layers)


def keeping_apart(plain: Machine, joins: Sequence[bool], most: int, deadline: Deadline) -> Machine | None:
    """The same machine, refusing a repeat within each run of cells. `joins` says which cells go on with a run.

    Houses refuse those anyway. But z3 cannot count: without this it tries every order of a row's digits.
    """
    layers = []
    states = {(0, 0): 0}
    for layer, goes_on in zip(plain.layers, [*joins[1:], False]):
        deadline.check()
        following: dict[tuple[int, int], int] = {}
        layers.append(
            [
                {
                    value: following.setdefault((to, (used | 1 << value) * goes_on), len(following))
                    for value, to in layer[state].items()
                    if not used >> value & 1
                }
                for state, used in states
            ]
        )
        states, most = following, most - len(following)
        if most < 0:
            return None
    return Machine(layers)
