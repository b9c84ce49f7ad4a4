"""Cells whose two colours have one total, held to all their fillings."""

from functools import cache
from itertools import permutations, product
from random import Random

import pytest

from explainer.arguments.choice import argued
from explainer.model.inference import Inference
from explainer.plan.checking import check_inference
from explainer.proof.arguments import Oracle
from explainer.propagate.position import Position
from explainer.render.saving import _Writer
from explainer.rules.catalogue import build
from explainer.rules.layers.shading.halves import Halved, HalvesFilter
from explainer.search.solve import deduce
from tests.support import parse, start, told

RULES = """layer dark
rule halves(cage: cells) "Both colours have one total."
  sum(c for c in cage if dark(c)) == sum(c for c in cage if not dark(c))
end
rule own(c, rest: cells) "It counts the cells of its colour."
  c == 1 + count(dark(d) == dark(c) for d in rest)
end
rule darks(c, cage: cells) "It counts the dark cells."
  c == count(dark(d) for d in cage)
end
rule lead(c, cage: cells) "It counts the dark cells before the first light one."
  c == len(leading(d for d in cage if dark(d)))
end
"""
CIRCLES = {
    "": lambda digit, sides: True,
    "own r1c1 r1c234": lambda digit, sides: digit == sides.count(sides[0]),
    "darks r1c1 r1c1234": lambda digit, sides: digit == sum(sides),
}


@cache
def fillings():
    rows = product(permutations(range(1, 10), 4), product((0, 1), repeat=4))
    return [(digits, sides) for digits, sides in rows if 2 * sum(map(int.__mul__, digits, sides)) == sum(digits)]


def halved(text):
    return [c for c in build(parse(RULES + text)).constraints if isinstance(c, Halved)]


@pytest.mark.parametrize("circle", CIRCLES)
def test_no_split_is_lost_and_the_argument_holds(circle):
    model, random, checked = build(parse(f"{RULES}halves r1c1234\n{circle}")), Random(1), 0
    first, oracle = Position(model), Oracle(model)
    (clue,) = (each for each in first.filters if isinstance(each, HalvesFilter))
    rows = [(*digits, *sides) for digits, sides in fillings() if CIRCLES[circle](digits[0], sides)]
    for row in random.choices(rows, k=25):
        loose = [random.getrandbits(10) & random.getrandbits(10) for _ in row]
        position = first.fork()
        position.apply(Inference(None, 0, {var: 1 << n | more for var, n, more in zip(clue.vars, row, loose)}))
        after = clue.narrow(masks := clue.pick(position.domains))
        for live in (each for each in rows if all(mask >> n & 1 for mask, n in zip(masks, each))):
            assert all(mask >> n & 1 for mask, n in zip(after, live))
        if checked < 3 and (found := clue.infer(position.domains)):
            check_inference(oracle, position, shown := argued(model, position.view.peers, found))
            assert shown.premises.keys() <= set(clue.cites[0].vars)
            checked += 1
    assert checked == 3


def test_a_count_of_its_own_colour_is_bounded_with_no_colour_known():
    position = deduce(build(parse(f"{RULES}halves r1c123456\nown r1c1 r1c23456")))
    assert position.domains[0] == 1 << 3 | 1 << 4


def test_only_cells_in_sight_and_only_a_plain_count_are_read():
    assert not halved("halves r1c123 r5c5")
    assert not halved("halves r1c1234\nlead r1c1 r1c1234")[0].circle
    assert not halved("halves r1c1234\nown r1c1 r1c23")[0].circle


def test_a_saved_contradiction_names_no_cell_that_only_sees_the_cage():
    position = start(f"{RULES}halves r1c1234", {0: [8], 1: [1], 2: [2], 3: [3]})
    (clue,) = (each for each in position.filters if isinstance(each, HalvesFilter))
    found = argued(position.model, position.view.peers, clue.infer(position.domains))
    (part,) = told(position, found)
    saved = _Writer(position.model, 8, {part: 1}).part(part, 1)
    assert saved["impossible"] and [key for key in saved["scope"] if " " not in key] == ["r1c1", "r1c2", "r1c3", "r1c4"]
