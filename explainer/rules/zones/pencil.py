"""What a reader has pencilled in, and why a cell is no S-cell or is not empty.

A reader takes three things as read, even where the proof has no use for them: a house has one S-cell and one empty
cell, the cells round an S-cell are in a zone, and once every S-cell is found, all other cells are out.
"""

from collections.abc import Iterable, Sequence

from explainer.model.bits import lowest, members, single, union
from explainer.model.board import Cell, House
from explainer.model.constraints import Var
from explainer.model.model import Model
from explainer.model.phrases import listed
from explainer.model.telling import Telling
from explainer.rules.zones.claims import claim
from explainer.rules.zones.contents import EMPTY, IN, OUT, SCELL, contents_of

_FEW_PAIRS = 6
_MARKS = ("white", "black", "x", "v", "difference", "ratio")


def allowed_pairs(model: Model) -> int:
    contents = contents_of(model.board)
    return contents.projectable if model.puzzle.of("projections") else contents.double


def holders(model: Model, known: Sequence[int], symbol: int) -> list[Cell]:
    """The cells that surely have the symbol."""
    lacking = contents_of(model.board).lacking(symbol)
    return [cell for cell in model.board.cells if known[cell] and not known[cell] & lacking]


def all_found(model: Model, known: Sequence[int]) -> bool:
    """Whether every S-cell is known, and so every zone."""
    return len(holders(model, known, SCELL)) == model.board.size


def served(model: Model, known: Sequence[int], symbol: int, cell: Cell) -> list[House]:
    """The cell's houses that have this symbol in another cell."""
    others = set(holders(model, known, symbol)) - {cell}
    return [house for house in model.board.houses if cell in house.cells and not others.isdisjoint(house.cells)]


def pencilled(model: Model, known: Sequence[int], cell: Cell) -> int:
    """The cell's candidates, less those that go without saying."""
    contents, mask = contents_of(model.board), known[cell]
    for symbol in (SCELL, EMPTY):
        if mask & contents.having[symbol] and served(model, known, symbol, cell):
            mask &= ~contents.having[symbol]
    return mask & (~contents.double | allowed_pairs(model)) or known[cell]


def live(t: Telling, cell: Cell) -> int:
    """The candidates that a sentence works with."""
    return pencilled(t.model, t.known, cell) & t.given(cell) or t.known[cell] & t.given(cell) or t.given(cell)


def zone_owner(t: Telling, cell: Cell) -> Cell | None:
    """An S-cell that is or touches the cell."""
    contents = contents_of(t.model.board)
    near = (cell, *members(contents.around[cell]))
    return next((other for other in near if t.known[other] and not t.known[other] & ~contents.double), None)


def side(t: Telling, cell: Cell, zone: Var) -> int:
    """The candidates of the cell's zone variable."""
    mask = t.known[zone] & t.given(zone) or t.given(zone)
    if zone_owner(t, cell) is not None:
        return mask & IN or mask
    return OUT if mask & OUT and zone not in t.conclusions and all_found(t.model, t.known) else mask


def options(t: Telling, mask: int, word: str = "or") -> str:
    """`2, 5 or empty`, `14 or 18`, `a lone 2 or 5, or any pair from 1, 2, 5 and 6`."""
    contents, board = contents_of(t.model.board), t.model.board
    lone, pairs = [str(digit) for digit in members(mask & contents.lone)], mask & contents.double
    empty, labels = ["empty"] * (mask & contents.empty), [board.labels[value] for value in members(pairs)]
    if not pairs or not lone and not empty and len(labels) <= _FEW_PAIRS:
        return listed([*lone, *labels, *empty], word)
    used = [digit for digit in board.digits if pairs & contents.having[digit]]
    every = contents.double & ~contents.with_any(set(board.digits) - set(used))
    if len(labels) > _FEW_PAIRS and pairs in (every, every & allowed_pairs(t.model)):
        paired = f"a pair from {listed(used)}"
    elif len(labels) > 2 * _FEW_PAIRS:
        paired = claim(t.model, pairs).removeprefix("is ")
        paired = paired if paired.startswith("an S-cell") else f"a pair that {claim(t.model, pairs)}"
    else:
        paired = f"the pair{'s' * (word == 'and' and len(labels) > 1)} {listed(labels, word)}"
    kinds = [*empty, *[f"a lone {listed(lone, word)}"] * bool(lone), paired]
    return f"{', '.join(kinds[:-1])}{',' * bool(lone[1:])} {word} {paired}" if kinds[1:] else paired


def shown(t: Telling, cell: Cell) -> str:
    """`r1c2 (3 or 4)`"""
    return f"{t.name(cell)} ({options(t, live(t, cell))})"


def why_pairs(t: Telling, cell: Cell) -> str:
    """`can use only 1, 4 and 8, with a total of at most 9`, if that is what leaves an S-cell its pairs."""
    contents, digits = contents_of(t.model.board), t.model.board.digits
    usable = [digit for digit in digits if t.known[cell] & contents.having[digit]]
    pairs = contents.double & ~contents.with_any(digit for digit in digits if digit not in usable)
    reason, left = f"can use only {listed(usable)}", live(t, cell) & contents.double
    if pairs == left:
        return reason
    if t.model.puzzle.of("projections") and pairs & contents.projectable == left:
        return f"{reason}, with a total of at most {digits[-1]}"
    return ""


def in_sight(t: Telling, cell: Cell) -> int:
    """The values that the filled cells which it sees take from a cell."""
    filled = [t.known[peer] for peer in members(t.peers[cell]) if single(t.known[peer])]
    return union(t.model.board.clashing[lowest(mask)] for mask in filled)


def why_not(t: Telling, symbol: int, cells: Iterable[Cell], everything: str = "the rest") -> list[str]:
    """Clauses that between them say why none of these cells is an S-cell, or why none is empty."""
    cells = list(cells)
    others = holders(t.model, t.known, symbol)
    sight = {cell: [other for other in others if t.sees(cell, other)] for cell in cells}
    unfilled = [own for cell, own in sight.items() if not single(t.known[cell])]
    seeing: list[Cell] = []
    while waiting := [other for own in unfilled if not set(own) & set(seeing) for other in own]:
        seeing.append(max(waiting, key=waiting.count))
    groups: dict[tuple[str, str], list[Cell]] = {}
    for cell in cells:
        if not set(sight[cell]) & set(seeing):
            groups.setdefault(_own_reason(t, symbol, cell), []).append(cell)
    clauses = [f"{t.cells(who)} {why[len(who) > 1]}" for why, who in groups.items()]
    if seeing:
        noun, verb = ("s", "see") if seeing[1:] else ("", "sees")
        subject = f"the {'S-cell' if symbol == SCELL else 'empty cell'}{noun} {t.names(sorted(seeing))}"
        clauses.append(f"{subject} {verb} {'the rest' if clauses else everything}")
    return clauses


def _own_reason(t: Telling, symbol: int, cell: Cell) -> tuple[str, str]:
    """For one cell, and for several."""
    kinds = {c.kind for c in t.model.puzzle.clues if cell in c.cells and t.lit >> cell & 1}
    if single(t.known[cell]):
        return "is already settled", "are already settled"
    if symbol == EMPTY and not kinds.isdisjoint(_MARKS):
        return "touches a dot, X or V", "each touch a dot, X or V"
    if symbol == EMPTY and not t.known[cell] & ~allowed_pairs(t.model):
        return "is an S-cell", "are S-cells"
    if symbol == SCELL and "circle" in kinds:
        return "has a circle", "have circles"
    if symbol == SCELL and not allowed_pairs(t.model) & ~in_sight(t, cell):
        return "has no pair of digits left", "have no pair of digits left"
    return "was ruled out earlier", "were ruled out earlier"
