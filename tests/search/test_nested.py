"""The parts of nested case work: the splits that rules publish, the sounding, and the solver that checks the links."""

import re
from functools import partial
from itertools import combinations, islice

import pytest

from explainer.model.constraints import AnyOf, Distinct, Source
from explainer.model.inference import Inference
from explainer.proof.arguments import Oracle
from explainer.proof.arguments.switchboard import Switchboard
from explainer.search.bifurcate import Bifurcation
from explainer.search.solve import deduce
from explainer.search.sounding import Sounding
from explainer.search.spread import Spread, watches
from tests.support import CORPUS, corpus_guide, start


def splits(position):
    return [split for ask in position.model.splits for split in ask(position)]


def test_a_cell_of_a_divisible_sum_is_split_by_its_remainder():
    position = start("size 6\ndivisible 3 r1c1 r1c2")
    assert splits(position) == [((cell, 0b1001000), (cell, 0b10010), (cell, 0b100100)) for cell in (0, 1)]
    assert not splits(start("size 6\ndivisible 7 r1c1 r1c2"))


def test_a_tentacle_is_split_by_its_next_step():
    position = start("size 5\noctopus r3c3")
    steps = [{position.model.variables[var].key for var, _ in split} for split in splits(position)]
    assert len(steps) == 4 and {"edge r1c2 r2c3", "edge r1c3 r2c3", "edge r1c4 r2c3"} in steps


def test_a_sounding_uses_a_rules_own_techniques_as_a_spread_does():
    position = deduce(start("size 6\nscells\nzones").model)
    fact, watching = (0, position.board.contents.double), watches(position)
    left = Sounding(position, watching).follow(position, fact)
    assert not Spread(case := position.suppose(*fact), watching).run()
    assert left == case.domains and left[36:] != position.domains[36:]


def test_the_shared_solver_answers_each_question_from_its_own_pieces_alone():
    model, source = start("size 4").model, Source((1,), "a clause")
    can = partial(Switchboard(model, Oracle(model).context).can, but=[])
    some_one, no_one = AnyOf(source, (0, 1), (2, 2)), {0: ~2, 1: ~2}
    assert not can([some_one], [], no_one)
    assert can([AnyOf(source, (0, 1), (4, 4))], [], no_one) and can([some_one], [], {0: ~2})
    assert not can([some_one], [Distinct(source, (0, 1))], {0: 2, 1: 2}) and can([some_one], [], {0: 2, 1: 2})
    assert not can([some_one], [], {0: ~2}, but=[{1: 2}])


@pytest.mark.parametrize(
    "name", ["bitclock-6x6", "circuit-across-the-bridge", "octopus-small-pool", "layers-odd-steps", "own-hopscotch"]
)
def test_some_clue_objects_to_a_wrong_full_grid_so_no_case_needs_the_word_of_z3(name):
    guide = corpus_guide(name)
    position = start(re.sub(r"(?ms)^given .*?$|^grid$.*?^end$", "", (CORPUS / f"{name}.puzzle").read_text()))
    search = Bifurcation(position, None)
    search._watches = watches(position)
    search._sounding, search._busy = Sounding(position, search._watches), [1.0] * len(position.domains)
    for swap in islice(combinations(guide.model.board.digits, 2), 4):
        wrong = [sum(swap) - digit if digit in swap else digit for digit in guide.solutions[0]]
        branch = position.suppose(cell := next(iter(position.open)), position.domains[cell])
        branch.apply(Inference(None, 0, {cell: 1 << digit for cell, digit in enumerate(wrong)}))
        assert branch.failed or search._exhausted(branch, 1).failed
