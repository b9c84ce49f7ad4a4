"""The kinds of thing that a cell can hold under S-cells, as masks of its variable's values."""

from collections.abc import Iterable
from functools import lru_cache

from explainer.model.bits import mask_of, members, union
from explainer.model.board import KING, Board

EMPTY, SCELL = 0, 10
"""A house has each digit once, one empty cell and one S-cell. These two join the digits as its *symbols*."""

OUT, IN = 1, 2
"""The two masks of a cell's zone variable."""


class Contents:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.anything = board.anything
        self.empty = board.anything & 1
        self.lone = mask_of(board.digits)
        self.double = board.anything & ~self.lone & ~1
        self.totals = tuple(sum(digits) for digits in board.contents)
        self.having = (self.empty, *(mask & board.anything for mask in board.holding[1:]), self.double)
        self.symbols = tuple(
            mask_of(symbol for symbol, mask in enumerate(self.having) if mask >> value & 1)
            for value in range(len(board.contents))
        )
        self.by_total = [mask_of(v for v in members(self.anything) if self.totals[v] == t) for t in range(18)]
        self.projectable = self.double & self.with_totals(board.digits)
        self.around = [mask_of([cell, *board.reach(cell, KING)]) for cell in board.cells]

    def with_totals(self, totals: Iterable[int]) -> int:
        return union(self.by_total[total] for total in totals)

    def totals_of(self, mask: int) -> list[int]:
        """The digit totals that these values make, rising."""
        return [total for total, values in enumerate(self.by_total) if values & mask]

    def with_any(self, symbols: Iterable[int]) -> int:
        return union(self.having[symbol] for symbol in symbols)

    def lacking(self, symbol: int) -> int:
        return self.anything & ~self.having[symbol]


@lru_cache(maxsize=8)
def contents_of(board: Board) -> Contents:
    return Contents(board)
