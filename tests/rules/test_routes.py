"""Loops and paths, held to every route on a 4×4."""

from functools import cache
from itertools import combinations, groupby, pairwise
from random import Random

import pytest

import explainer
from explainer.formats.tidying import tidy
from explainer.model.errors import PuzzleError
from explainer.model.inference import Inference
from explainer.plan.checking import check_inference
from explainer.proof.arguments import Oracle
from explainer.proof.verify import first_fault
from explainer.propagate.position import Position
from explainer.render.saving import steps_json
from explainer.render.steps import tell
from explainer.rules.catalogue import build
from explainer.rules.layers.route.variables import route_of
from explainer.search.direct import DirectSearch
from explainer.search.trim import trim
from tests.rules.drawings import assert_agrees, beside, name, names
from tests.support import full_grids, guide_of, parse, saved

GRIDS = full_grids(parse("size 4").board)


def corners(a, b):
    one, other = ({(c // 4 + i, c % 4 + j) for i in (0, 1) for j in (0, 1)} for c in (a, b))
    return one & other


@cache
def routes(ends, diagonal, walls=(), avoided=()):
    """Each as its cells in order. A loop repeats its first, and is there in both directions."""
    found = []

    def crosses(way, a, b):
        return len(corners(a, b)) == 1 and any(corners(p, q) == corners(a, b) for p, q in pairwise(way))

    def grow(way):
        for cell in beside(tip := way[-1], diagonal):
            if (
                cell in avoided
                or any(corners(tip, cell) <= corners(*wall) for wall in walls)
                or crosses(way, tip, cell)
            ):
                continue
            if cell == ends[1] if ends else cell == way[0] and len(way) > 3:
                found.append((*way, cell))
            elif cell not in way and (ends or cell > way[0]):
                grow((*way, cell))

    for start in ends[:1] or set(range(16)).difference(avoided):
        grow((start,))
    return found


def world(way, diagonal):
    taken = set(map(frozenset, pairwise(way)))
    pairs = ((a, b) for a in range(16) for b in beside(a, diagonal) if a < b)
    steps = {f"step {name(a)} {name(b)}": int({a, b} in taken) for a, b in pairs}
    return steps | {f"on route {name(cell)}": int(cell in way) for cell in range(16)}


def gap(way, a, b):
    apart = abs(way.index(a) - way.index(b))
    return min(apart, len(way) - 1 - apart) if way[0] == way[-1] else apart


def is_apart(way, diagonally):
    pairs = [(a, b) for a, b in combinations(set(way), 2) if b in beside(a, diagonally)]
    return all(gap(way, a, b) <= (1 if b in beside(a) else 2) for a, b in pairs)


def heading(ends):
    return f"path {name(ends[0])} -> {name(ends[1])}" if ends else "loop"


def test_each_lemma_and_the_encoding_agree_with_every_route():
    random, used = Random(2), set()
    for turn in range(20):
        cells, diagonal, apart = random.sample(range(16), 16), turn % 5 == 4, (0, 0, 0, 1, 0, 0, 2)[turn % 7]
        ends, through, avoided = (
            tuple(cells[:2]) * (turn % 2),
            cells[2 : 4 + turn % 2],
            tuple(cells[5 : 5 + 1 + 3 * diagonal]),
        )
        walls = tuple((cell, random.choice(beside(cell, diagonal))) for cell in cells[-3:])
        lines = [heading(ends), f"route through {names(through)}", f"route avoids {names(avoided)}"]
        lines += [f"wall {names(wall)}" for wall in walls] + ["route diagonal"] * diagonal
        lines += [("", "route apart", "route apart diagonally")[apart]]
        ways = [way for way in routes(ends, diagonal, walls, avoided) if set(through) <= set(way)]
        ways = [way for way in ways if not apart or is_apart(way, apart == 2)]
        used |= assert_agrees("\n".join(lines), [world(way, diagonal) for way in ways], verified=turn < 6)
    ways = routes((0, 14), False, walls := ((4, 8), (6, 10), (7, 11)))
    text = "path r1c1 -> r4c3\n" + "\n".join(f"wall {names(wall)}" for wall in walls)
    used |= assert_agrees(text, [world(way, False) for way in ways], verified=True)
    assert used >= {"Dead end", "Only way on", "No early loop", "Only door", "Room with one door", "No touching"}


def stretch_totals(way, grid):
    totals = [sum(grid[c] for c in run) for _, run in groupby(way, lambda c: (c // 8, c % 4 // 2))]
    if way[0] == way[-1]:
        return {totals[0] + totals[-1] - grid[way[0]], *totals[1:-1]}
    return set(totals)


def threes(way):
    cells = (*way, way[1]) if way[0] == way[-1] else way
    return zip(cells, cells[1:], cells[2:])


def own(condition):
    return f'rule own "A rule."\n {condition}\nend\nown'


LINES = {
    "whisper 2 route": lambda way, g: all(abs(g[a] - g[b]) >= 2 for a, b in pairwise(way)),
    "alternating route": lambda way, g: all((g[a] + g[b]) % 2 for a, b in pairwise(way)),
    "modular route": lambda way, g: all(len({g[c] % 3 for c in three}) == 3 for three in threes(way)),
    "regionsum route": lambda way, g: len(stretch_totals(way, g)) == 1,
    own("for a, b in steps(route): b != a + 1"): lambda way, g: all(g[b] != g[a] + 1 for a, b in pairwise(way)),
    own("for a, b, c in windows(route, 3): turns(b) implies b != 2"): lambda way, g: all(
        g[b] != 2 or a + c == 2 * b for a, b, c in threes(way)
    ),
    own("for c in cells if turns(c): c > 1"): lambda way, g: all(g[b] > 1 or a + c == 2 * b for a, b, c in threes(way)),
}


@pytest.mark.parametrize("ends", [(), (0, 11)])
@pytest.mark.parametrize("line", LINES)
def test_a_rule_along_the_route_agrees_with_every_route_and_grid(line, ends):
    walls = ((1, 2), (9, 13), (6, 10))
    ways = [way for way in routes(ends, False, walls) if 5 in way]
    grids = [grid for grid in GRIDS if grid[:2] == (1, 4) and grid[4] == 3]
    worlds = [
        world(way, False) | {name(cell): digit for cell, digit in enumerate(grid)}
        for way in ways
        for grid in grids
        if LINES[line](way, grid)
    ]
    text = f"{heading(ends)}\nroute through r2c2\ngiven r1c1 1\ngiven r1c2 4\ngiven r2c1 3\n{line}\n"
    assert_agrees(text + "\n".join(f"wall {names(wall)}" for wall in walls), worlds, verified=bool(ends))


def test_the_guide_has_the_route():
    grid = "size 4\ngrid\n1234\n3412\n2143\n4321\nend\n"
    guide = guide_of(f"{grid}path r1c1 -> r2c2\nwall r1c1 r2c1\nwall r1c2 r1c3")
    assert saved(guide)["route"] == [["r1c1", "r1c2"], ["r1c2", "r2c2"]]


MAZE = """size 4
path r1c1 -> r4c4
walls
+-+-+-+-+
|. .|. .|
+-+ + + +
|       |
+ + o +-+
|. . . .|
+ +-+ + +
|. . . .|
+-+-+-+-+
end
"""


def test_a_maze_is_its_walls_and_survives_tidying():
    for puzzle in (parse(MAZE), parse(tidy(parse(MAZE)))):
        assert [wall.cells for wall in puzzle.of("wall")] == [(1, 2), (0, 4), (5, 10), (7, 11), (9, 13)]
    assert parse('rule walls "Odd."\n odd(first(cells))\nend\nwalls').clues[0].defined


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("|. .|. .|", "|. . |. |", "in line with the top"),
        ("|       |\n", "", "8 lines, not 9"),
        ("size 4", "", "10 corners"),
    ],
)
def test_a_malformed_maze_is_refused(old, new, cause):
    with pytest.raises(PuzzleError, match=cause):
        parse(MAZE.replace(old, new))


def test_entries_to_an_area_agree_with_every_route():
    used, area = set(), (0, 1, 2, 4, 5, 6)
    once = "count(leads(b, a) for a in area for b in beside(a) if not among(b, area)) == 1"
    rule = f'rule once(area: cells) "It enters once."\n {once}\nend\nonce {names(area)}'
    for ends, walls in (((), ((2, 3), (6, 7), (4, 8))), ((0, 15), ((2, 3), (5, 9))), ((3, 5), ((4, 8), (9, 10)))):
        ways = [w for w in routes(ends, False, walls) if sum(a not in area and b in area for a, b in pairwise(w)) == 1]
        text = "\n".join([heading(ends), rule, *(f"wall {names(wall)}" for wall in walls)])
        used |= assert_agrees(text, [world(way, False) for way in ways], verified=not ends)
    assert "Once: counting" in used


def test_an_area_is_crossed_an_even_number_of_times():
    model = build(parse("size 4\nloop"))
    route, position = model.kept(route_of), Position(model)
    border = [route.steps[a][b] for a, b in ((4, 8), (5, 9), (6, 10), (7, 11))]
    position.apply(Inference(None, 0, dict(zip(border, (2, 1, 1)))))
    (clue,) = (each for each in position.filters if each.source.law.technique == "Crossing a border")
    found = clue.infer(position.domains)
    assert found.conclusions == {border[3]: 2}
    check_inference(Oracle(model), position, found)


def test_two_turns_in_a_row_are_barred_where_each_would_be_the_greater():
    rule = own("for a, b, c in windows(route, 3): turns(b) implies b > a + c")
    assert "Own: barred shape" in assert_agrees(f"loop\nroute through r1c1\nroute avoids r1c3\n{rule}", [])


def test_a_look_ahead_finishes_a_drawing_that_no_digit_needs():
    grid = "size 4\ngrid\n1234\n3412\n2143\n4321\nend\n"
    guide = guide_of(f"{grid}path r1c1 -> r1c2\nroute through {names(range(16))}\nwall r2c2 r2c3\nwall r3c3 r4c3")
    steps = guide.model.kept(route_of).pairs
    drawn, forced = ([step for step in steps if known[step] == 2] for known in (guide.end.domains, guide.known))
    assert guide.verdict == "lookahead" and drawn == forced
    assert first_fault(guide.model, saved(guide)) is None
    assert explainer.check(explainer.parse(guide.puzzle.text)).verdict == "lookahead"


def test_a_house_has_only_four_high_digits_for_a_whisper_route():
    model = build(parse("loop\nwhisper route\nroute through r4c4 r4c6 r6c4 r6c6"))
    position = Position(model)
    position.apply(Inference(None, 0, model.kept(route_of).on.facts(sum(1 << cell for cell in (30, 32, 48, 50)), 2)))
    clues = (each for each in position.filters if each.source.law.technique == "Chessboard colouring")
    (found,) = filter(None, (each.infer(position.domains) for each in clues if len(each.vars) == 9))
    assert found.conclusions == {model.kept(route_of).on.flags[40]: 1}
    check_inference(Oracle(model), position, found)


def test_a_stretch_that_is_too_long_leaves_its_far_steps_to_another():
    model = build(parse("size 6\nloop\nregionsum route"))
    route, position = model.kept(route_of), Position(model)
    steps, total = route.steps, next(var for var, each in enumerate(model.variables) if each.name == "N")
    facts = {steps[0][1]: 2, steps[0][6]: 2, steps[6][12]: 2, steps[1][7]: 2, steps[6][7]: 1, steps[1][2]: 1}
    position.apply(Inference(None, 0, facts | route.on.facts(0b11000011, 2) | {steps[2][8]: 3, total: 1 << 10}))
    (clue,) = (each for each in position.filters if each.source.name == "the loop in box 1")
    after = dict(zip(clue.vars, clue.narrow(clue.pick(position.domains))))
    assert (after[steps[7][8]], after[steps[2][8]]) == (1, 3)


def test_a_colouring_along_a_long_route_verifies():
    cells = " ".join(f"r{row}c{column}" for row in (1, 4, 7) for column in (1, 2, 4, 5, 7, 8))
    model = build(parse(f"loop\nwhisper route\nroute through {cells}\ngiven r1c1 1"))
    DirectSearch(position := Position(model)).run(35)
    steps = steps_json(model, tell(model, trim(position, full=True), view=position.view), 8)
    assert (
        max(len(part["removed"]) for step in steps for part in step["parts"] or [step] if "dark" in part["text"]) > 10
    )
    assert first_fault(model, {"format": 1, "verdict": "undecided", "steps": steps}) is None
