"""A proof is tried without each of its deductions."""

from explainer.model.argument import Wing
from explainer.model.inference import Case, Inference
from explainer.plan.order import replay
from explainer.plan.pruning import pruned
from explainer.search.direct import DirectSearch
from explainer.search.trim import trim
from tests.support import start

CAGED = "size 4\ngrid\n....\n3...\n...3\n43.1\nend\ncage 3 r1c1 r1c2\nthermo r1c1 r1c2\n"
DEAR = Wing(0, (1, 2), 1)


def left_of(*first):
    """The deductions that are kept of a proof which begins with these, singles aside."""
    position = start(CAGED)
    givens = len(position.trail)
    for inference in first:
        position.apply(inference)
    DirectSearch(position).run()
    end = pruned(replay(position, (event.inference for event in position.trail[givens:])))
    assert end.solved
    return [inference for inference in trim(end) if inference.cost > 15]


def test_a_way_round_that_a_later_step_makes_needless_goes():
    detour = Inference(DEAR, 68, {2: 0b11000})
    assert detour.argument not in [inference.argument for inference in left_of(detour)]


def test_a_dear_argument_gives_way_to_a_clue_that_does_as_much():
    kept = left_of(Inference(DEAR, 68, {0: 1 << 1}), Inference(DEAR, 68, {1: 1 << 2}))
    assert kept and all(inference.filter for inference in kept)


def test_everyday_deductions_stand_in_for_a_look_ahead():
    kept = left_of(Inference(None, 101, {0: 1 << 1}, cases=(Case(0, 0b11100, ()),)))
    assert kept and not any(inference.cases for inference in kept)


def test_a_dear_argument_stays_if_nothing_else_goes_on():
    position = start("size 4\ngrid\n..34\n3412\n..43\n4321\nend\n")
    position.apply(needed := Inference(DEAR, 68, {0: 1 << 1}))
    DirectSearch(position).singles()
    assert needed in [event.inference for event in pruned(position).trail]
