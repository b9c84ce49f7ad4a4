"""One generated 9×9 grid under any number of true clues of one kind."""

from itertools import islice, pairwise
from random import Random

from drafting import fillings

from explainer.language.parser import parse
from explainer.model.board import KING, SIDES
from explainer.rules.catalogue import solves

GIVENS = 24
OWN = 'rule spread(n: number, line: cells) "Their range."\n  max(line) - min(line) == n\nend'


def differ(digits):
    return len(set(digits)) == len(digits)


# For each kind: the moves of its path, the most cells, and its statement for digits `d` in the cells `c`, if true.
KINDS = {
    "cage": (SIDES, 5, lambda d, c: differ(d) and f"cage {sum(d)} {c}"),
    "sum": (KING, 8, lambda d, c: f"sum {sum(d)} {c}"),
    "arrow": (KING, 5, lambda d, c: d[0] == sum(d[1:]) and f"arrow {c.replace(' ', ' -> ', 1)}"),
    "thermo": (KING, 5, lambda d, c: differ(d) and d == sorted(d) and f"thermo {c}"),
    "whisper": (KING, 6, lambda d, c: all(abs(a - b) >= 4 for a, b in pairwise(d)) and f"whisper 4 {c}"),
    "renban": (KING, 5, lambda d, c: differ(d) and max(d) - min(d) == len(d) - 1 and f"renban {c}"),
    "between": (KING, 5, lambda d, c: all(d[0] < x < d[-1] for x in d[1:-1]) and f"between {c}"),
    "zipper": (KING, 3, lambda d, c: d[0] + d[2] == d[1] and f"zipper {c}"),
    "dots": (SIDES, 2, lambda d, c: f"difference {abs(d[0] - d[1])} {c}"),
    "region": (KING, 6, lambda d, c: differ(d) and f"region {c}"),
    "own": (KING, 4, lambda d, c: f"spread {max(d) - min(d)} {c}"),
}


def crowded(kind, count, seed=0):
    """The text of the puzzle. It has the same givens at any count, and the clues of a smaller count come first."""
    random, empty = Random(seed), parse("size 9")
    board, grid = empty.board, next(fillings(empty, random))
    lines = [f"given {board.name(cell)} {grid[cell]}" for cell in random.sample(board.cells, GIVENS)]
    lines += [OWN] * (kind == "own")
    text = "\n".join([*lines, *islice(filter(None, _tries(kind, board, grid, random)), count)]) + "\n"
    assert solves(parse(text), grid)
    return text


def _tries(kind, board, grid, random):
    moves, longest, statement = KINDS[kind]
    onward = [board.reach(cell, moves) for cell in board.cells]
    while True:
        path = [random.choice(board.cells)]
        for _ in range(random.randint(min(3, longest), longest) - 1):
            path.append(random.choice(onward[path[-1]]))
        if differ(path):
            yield statement([grid[cell] for cell in path], " ".join(map(board.name, path)))
