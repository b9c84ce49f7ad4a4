"""A route whose rule cannot tell high from low is drawn while the grid is solved up to that swap."""

from functools import cache
from itertools import pairwise

import pytest

from explainer.model.letters import survives
from explainer.proof.verify import first_fault
from explainer.propagate.position import Position
from explainer.render.guide import finish
from explainer.rules.catalogue import build
from explainer.search.letters import Letterer
from explainer.search.solve import solve
from explainer.search.symmetry import symmetries
from tests.rules.drawings import name, names
from tests.rules.test_routes import GRIDS, routes
from tests.support import parse, saved, verified

WALLS = ((1, 2), (1, 5), (4, 5), (9, 5), (9, 10), (13, 12), (14, 15), (6, 2), (6, 5), (7, 3), (7, 11))
MAZE = "size 4\npath r1c2 -> r2c4\n" + "".join(f"wall {names(wall)}\n" for wall in WALLS)
TEXT = f"{MAZE}whisper 2 route\ngreater r4c2 r3c2"


@cache
def guide():
    position = Position(build(parse(TEXT)))
    position.apply(Letterer(position, 8).directly())
    return verified(finish(solve(position)))


def closing(written):
    parts = (part for step in written["steps"] for part in step["parts"] or [step])
    return next(part for part in parts if (part.get("argument") or {}).get("form") == "lettered")


def test_the_grid_and_the_route_are_the_only_ones_and_the_drawing_outlasts_the_letters():
    ((way, grid),) = (
        (way, grid)
        for way in routes((1, 7), False, WALLS)
        for grid in GRIDS
        if grid[13] > grid[9] and all(abs(grid[a] - grid[b]) >= 2 for a, b in pairwise(way))
    )
    written = saved(guide())
    assert [int(digit) for row in written["solution"] for digit in row] == list(grid)
    assert sorted(written["route"]) == sorted([name(min(step)), name(max(step))] for step in pairwise(way))
    assert closing(written)["facts"]["step r1c1 r1c2"] == ["yes"]


@pytest.mark.parametrize(
    ("key", "values"), [("colouring 14", ["light first"]), ("colouring 14", ["dark first"]), ("on route r2c2", ["yes"])]
)
def test_only_what_was_drawn_and_does_not_swap_is_carried_out(key, values):
    written = saved(guide())
    closing(written)["facts"][key] = values
    assert f"carries {key} out of the letters" in str(first_fault(guide().model, written))


def test_the_swap_turns_a_colouring_of_high_and_low_round():
    model = build(parse(TEXT))
    pieces = [c for c in model.constraints if c.source.law.technique == "Chessboard colouring" and not c.source.implied]
    assert pieces and all(survives(model, piece, (0, 4, 3, 2, 1, 5, 6, 7, 8, 9)) for piece in pieces)
    assert not survives(model, pieces[0], (0, 2, 1, 3, 4, 5, 6, 7, 8, 9))


def test_a_route_that_tells_high_from_low_is_not_drawn_in_letters():
    rule = 'rule rising "The path rises."\n for a, b in steps(route): a != b + 1\nend\nrising'
    assert not list(symmetries(Position(build(parse(f"{MAZE}{rule}\ngreater r4c2 r3c2")))))
