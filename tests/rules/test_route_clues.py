"""Clues on the route's shape, and the lemmas that read them, held to every route on a 4×4."""

from itertools import groupby, islice, pairwise, takewhile
from random import Random

import pytest

from explainer.arguments.choice import argued
from explainer.model.inference import Inference
from explainer.model.saved import Names
from explainer.plan.checking import check_inference
from explainer.plan.parts import parts
from explainer.proof.arguments import Oracle
from explainer.propagate.position import Position
from explainer.render.sentences import Memory, said
from explainer.rules.catalogue import build
from explainer.rules.layers.route.passages import PassageFilter
from explainer.rules.layers.route.shaped import Asked, Shaped, _reach
from explainer.rules.layers.route.variables import route_of
from explainer.search.solve import deduce
from tests.rules.drawings import assert_agrees, name
from tests.rules.test_routes import GRIDS, heading, own, routes, stretch_totals, threes, world
from tests.support import parse

ROW = "rows[2]"
ARM = "sum(take(ray(cell(2, {}), 0, {}), 1 + len(leading(c for c in ray(cell(2, {}), 0, {}) if not turns(c)))))"
LEFT, RIGHT = ARM.format(3, -1, 3, -1), ARM.format(2, 1, 2, 1)
ACROSS = "joined(cell(2, 2), cell(2, 3))"
AT = "sum(take({0}, 1 + len(leading(c for c in {0} if not turns(c)))))"
DOT = f"""on(cell(2, 2))
 for p, q in pairs(rays(cell(2, 2))): joined(cell(2, 2), first(p)) and joined(cell(2, 2), first(q)) implies \
{AT.format("p")} == {AT.format("q")}"""


def turns(way):
    return {b for a, b, c in threes(way) if a + c != 2 * b}


def arm(way, grid, start, move):
    straight = len(list(takewhile(lambda cell: cell not in turns(way), range(start, start + 3 * move, move))))
    return sum(grid[start + move * index] for index in range(straight + 1))


def is_across(way):
    return any({a, b} == {5, 6} for a, b in pairwise(way))


def stretches(way, grid):
    return [sum(grid[cell] for cell in run) for on, run in groupby(range(4, 8), way.__contains__) if on]


def is_level(way, grid):
    near = [a + b - 5 for a, b in pairwise(way) if 5 in (a, b)]
    return len({arm(way, grid, cell, cell - 5) for cell in near}) == 1


def whispers(way, grid):
    return all(abs(grid[a] - grid[b]) >= 2 for a, b in pairwise(way))


# Each with its route's ends, its plain meaning, and a lemma that reads it.
CLUES = {
    "level arms": (
        own(f"{ACROSS}\n {ACROSS} implies {LEFT} == {RIGHT}"),
        (),
        lambda way, g: is_across(way) and arm(way, g, 5, -1) == arm(way, g, 6, 1),
        "Own: ways through",
    ),
    "unequal arms": (
        own(f"{ACROSS}\n {ACROSS} implies {LEFT} != {RIGHT} + 1"),
        (),
        lambda way, g: is_across(way) and arm(way, g, 5, -1) != arm(way, g, 6, 1) + 1,
        "Own",
    ),
    "dot": (own(DOT), (), is_level, "Own: ways through"),
    "stretches": (
        "whisper 2 route\n" + own(f"[1 if sum(r) < 5 else 2 for r in runs(c for c in {ROW} if on(c))] == {{2, 1}}"),
        (4, 7),
        lambda way, g: whispers(way, g) and [total > 4 for total in stretches(way, g)] == [True, False],
        "Own: ways through",
    ),
    "partners": (
        "whisper 2 route\n" + own("turns(cell(2, 2))"),
        (),
        lambda w, g: whispers(w, g) and 5 in turns(w),
        "Partners on the loop",
    ),
    "turns": (
        own("count(turns(c) for c in boxes[1]) == 2"),
        (),
        lambda way, g: len(turns(way) & {0, 1, 4, 5}) == 2,
        "Own: ways through",
    ),
    "watch": (
        own("cell(1, 1) == count(on(c) for c in around(cell(1, 1)))"),
        (),
        lambda way, g: g[0] == len({1, 4, 5} & set(way)),
        "Own: ways through",
    ),
    "total": (
        own("sum(c for c in boxes[2] if on(c)) == 7"),
        (0, 15),
        lambda way, g: sum(g[cell] for cell in {2, 3, 6, 7} & set(way)) == 7,
        "Own: ways through",
    ),
    "peaks": (
        own("for a, b, c in windows(route, 3): turns(b) implies b > a + c"),
        (0, 15),
        lambda way, g: all(a + c == 2 * b or g[b] > g[a] + g[c] for a, b, c in threes(way)),
        "Own: barred shape",
    ),
    "one way": (
        own("not leads(cell(2, 3), cell(2, 2))"),
        (0, 15),
        lambda way, g: (6, 5) not in pairwise(way),
        "Direction of travel",
    ),
    "boxes": ("regionsum route", (0, 10), lambda way, g: len(stretch_totals(way, g)) == 1, "Stretch in a box"),
}


def solutions(model, ends, holds, random):
    """Some of them, each as the values of the cells, the steps and the turns."""
    names, route, found = Names(model), model.kept(route_of), []
    pairs = ((random.choice(routes(ends, False)), random.choice(GRIDS)) for _ in range(20_000))
    for way, grid in islice((pair for pair in pairs if holds(*pair)), 40):
        values = dict(enumerate(grid)) | {names.var(key): value for key, value in world(way, False).items()}
        values |= {var: int(cell in turns(way)) for cell, var in route.turns.items()}
        if route.passings:
            values |= {route.way(a, b)[0]: 0 for a, b in route.pairs.values()}
            values |= dict(route.way(a, b) for a, b in pairwise(way))
        found.append(values)
    return found


@pytest.mark.parametrize("clue", CLUES)
def test_no_lemma_loses_a_solution_from_any_part_of_it_and_its_argument_holds(clue):
    text, ends, holds, lemma = CLUES[clue]
    model, random, checked = build(parse(f"size 4\n{heading(ends)}\n{text}")), Random(1), []
    start, oracle, found = Position(model), Oracle(model), solutions(model, ends, holds, random)
    for values in found:
        shares, position = random.choices((0.3, 0.7, 0.95), k=2), start.fork()
        loose = {var: random.getrandbits(5) | 3 for var in values if random.random() > shares[model.is_cell(var)]}
        position.apply(Inference(None, 0, {var: 1 << value | loose.get(var, 0) for var, value in values.items()}))
        sums = (each for technique in model.techniques for each in technique.find(position))
        for each in filter(None, [*(reader.infer(position.domains) for reader in position.filters), *sums]):
            assert not each.impossible
            assert all(mask >> values[var] & 1 for var, mask in each.conclusions.items() if var in values)
            told = argued(model, position.view.peers, each)
            law = told and getattr(told.argument, "law", None)
            if law and law.technique == lemma and checked.count(kind := (law.cost, bool(told.derives))) < 2:
                check_inference(oracle, position, told)
                checked.append(kind)
    assert checked


@pytest.mark.parametrize("clue", ["level arms", "unequal arms", "dot", "stretches"])
def test_a_clue_that_is_stated_by_its_shapes_has_just_the_solutions_that_it_should(clue):
    text, ends, holds, _ = CLUES[clue]
    assert any(isinstance(c, Shaped) for c in build(parse(f"size 4\n{heading(ends)}\n{text}")).constraints)
    grids = [grid for grid in GRIDS if grid[4:6] == (1, 4) and grid[15] == 2]
    worlds = [
        world(way, False) | {name(cell): digit for cell, digit in enumerate(grid)}
        for way in routes(ends, False, (), (12,))
        for grid in grids
        if holds(way, grid)
    ]
    assert worlds
    givens = "given r2c1 1\ngiven r2c2 4\ngiven r4c4 2\nroute avoids r4c1"
    assert_agrees(f"{heading(ends)}\n{givens}\n{text}", worlds, verified=True)


@pytest.mark.parametrize(
    "given, text",
    [
        ({}, None),
        ({"on route r5c9": 2}, "r5c8 is on the loop"),
        ({"step r4c9 r5c9": 2}, "r5c8 is on the loop"),
        ({"on route r5c3": 1}, None),
    ],
)
def test_stretches_are_fitted_by_the_sizes_that_their_totals_allow(given, text):
    rule = own("[1 if sum(r) < 10 else 2 for r in runs(c for c in rows[5] if on(c))] == {1, 2}")
    position = Position(model := build(parse(f"loop\n{rule}")))
    position.apply(Inference(None, 0, {Names(model).var(key): mask for key, mask in given.items()}))
    (clue,) = (each for each in position.filters if isinstance(each, PassageFilter))
    found = clue.infer(position.domains)
    assert bool(found) == bool(text)
    if found:
        (part,) = parts(position, [argued(model, position.view.peers, found)])
        words = said(part, Memory()).text
        assert "two stretches of 1 to 3 and 2 or more cells" in words and text in words


def test_z3_is_spared_the_totals_that_one_line_cannot_make():
    board = parse("loop").board
    assert _reach(board, Asked((0, 1, 2, 3, 4), (1, -1, -1, -1, -1), ((0, 0),))) == (1 - 30, 9 - 10)
    assert _reach(board, Asked((0, 9, 20, 30), (2, 2, -1, -1), ((0, 0),))) == (6 - 18, 34 - 2)


def test_a_total_is_written_as_a_solver_would():
    names = ["a", "b", "c"]
    assert Asked((0, 1, 2), (1, -1, -1), ((0, 0),)).written(names) == "a = b + c"
    assert Asked((0, 1), (1, -1), ((None, 0), (2, None))).written(names) == "a ≠ b + 1"
    assert Asked((0, 1), (1, 2), ((10, None),)).written(names) == "a + 2×b ≥ 10"
    assert Asked((0, 1), (1, 1), ((None, 3), (5, 5))).written(names) == "a + b to be at most 3 or 5"


def test_whole_stretches_leave_their_box_a_sum():
    walls = "wall r1c1 r2c1\nwall r1c2 r1c3\nwall r2c2 r2c1\nwall r2c2 r2c3\nwall r3c2 r3c1\nwall r3c2 r4c2"
    walls += "\nwall r3c3 r3c4\nwall r3c3 r4c3\nwall r2c3 r2c4\nwall r1c3 r1c4"
    model = build(parse(f"size 6\npath r1c1 -> r1c3\nregionsum route\n{walls}"))
    assert "r2c1 + 2×N = 21" in [found.source.law.formula for found in deduce(model).derived]


def test_a_digit_with_one_partner_leaves_a_whole_run_at_once():
    model = build(parse("path r1c1 -> r1c5\nwhisper route\nroute avoids r2c1..r2c5"))
    position = deduce(model)
    (event,) = (
        e
        for e in position.trail
        if getattr(e.inference.argument, "law", None) and "each lie" in e.inference.argument.law.says
    )
    assert set(event.inference.conclusions) == {1, 2, 3}
    assert not any(position.domains[cell] & 0b1010000 for cell in (1, 2, 3)) and position.domains[0] & 0b1010000
    check_inference(Oracle(model), position, event.inference)
