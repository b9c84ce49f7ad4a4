"""Counts of a route's cells, with its even or odd length, held to every route on a 4×4."""

import pytest

from tests.rules.drawings import assert_agrees
from tests.rules.test_routes import heading, routes, world

VISITS = """rule visits(options: numbers, line: cells) "The route has one of these numbers of cells here."
  count(on(c) for c in line) in options
end
"""


@pytest.mark.parametrize(
    "ends, rows",
    [
        ((), [(2, 4), (4,), (1, 3), (2, 3)]),
        ((), [(2,), (3,), (1, 3), ()]),
        ((0, 15), [(1, 3), (2,), (0, 2, 4), (1, 2, 3)]),
        ((0, 14), [(1, 3), (2,), (), (3,)]),
    ],
)
def test_the_last_row_has_what_the_length_leaves_it(ends, rows):
    def fits(way):
        return all(not own or sum(cell // 4 == row for cell in {*way}) in own for row, own in enumerate(rows))

    clues = [f"visits {' '.join(map(str, own))} r{row}c1234" for row, own in enumerate(rows, 1) if own]
    worlds = [world(way, False) for way in routes(ends, False) if fits(way)]
    assert worlds
    assert "Even or odd length" in assert_agrees("\n".join([heading(ends), VISITS, *clues]), worlds, verified=True)
