"""A route that steps side by side changes square colour at each step, so its length is known to be even, or odd.

Clues that count its cells all over the grid, but for a few, then say whether it has an even number of those few.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from explainer.model.bits import highest, lowest, mask_of, members, single, union
from explainer.model.constraints import Constraint, Facts, HowMany, Scan, Sum, Table, Var
from explainer.model.law import Law
from explainer.model.model import Variable
from explainer.model.phrases import counted, either, listed
from explainer.rules.layers.layer import NO, OPEN, YES, cells_named, rule_source
from explainer.rules.layers.route.variables import Route
from explainer.rules.layers.spotting import Spotted, always, spot
from explainer.rules.own.tallies import Tally

_PARITIES = ("even", "odd")
_MOST_CLUES = 12
_MOST_TRIED = 9  # variables of a table, to see whether it only counts them


class _Count(NamedTuple):
    """By its pieces, the route has one of these numbers of these cells. Both are masks."""

    cells: int
    numbers: int
    pieces: tuple[Constraint, ...]

    @property
    def parities(self) -> set[int]:
        return {number % 2 for number in members(self.numbers)}


def add_length(route: Route) -> None:
    """Call it once every clue is stated."""
    if route.diagonal or route.model.fog:
        return
    counts, board = list(_counts(route)), route.board
    known = [count for count in counts if len(count.parities) == 1]
    covers: dict[int, list[_Count]] = {}
    for start in range(len(known)):
        chosen, rest = list[_Count](), mask_of(board.cells)
        for count in (*known[start:], *known[:start]):
            if not count.cells & ~rest and count.cells != rest:
                chosen.append(count)
                rest &= ~count.cells
        if rest.bit_count() <= board.size and len(chosen) <= _MOST_CLUES and all(c.cells != rest for c in known):
            covers.setdefault(rest, chosen)
    if covers:
        parity = (sum(sum(board.place(end)) for end in route.ends) + bool(route.ends)) % 2
        source = rule_source(route.lines, f"the {route.noun}", Law("Even or odd length"))
        length = route.model.add(Scan(source, route.on.flags, parity, _toggled, _is_zero))
        for rest, chosen in covers.items():
            _read(route, length, parity, chosen, rest, [count for count in counts if count.cells == rest])


def _toggled(memory: int, index: int, value: int) -> int:
    return memory ^ value


def _is_zero(memory: int) -> bool:
    return not memory


def _counts(route: Route) -> Iterator[_Count]:
    """The cells that one statement puts on the route, or keeps off it, are one count."""
    flags, outright = {*route.on.flags}, dict[tuple[int, ...], dict[Var, Constraint]]()
    for piece in route.model.constraints:
        if piece.source.implied or not piece.vars or not flags.issuperset(piece.vars):
            continue
        size, cells = len(piece.vars), mask_of(piece.vars) >> route.on.first
        if isinstance(piece, Table) and size == 1 and piece.holds([0]) != piece.holds([1]):
            outright.setdefault(piece.source.lines, {})[piece.vars[0]] = piece
        elif _only_counts(piece):
            numbers = mask_of(n for n in range(size + 1) if piece.holds([int(place < n) for place in range(size)]))
            yield _Count(cells, numbers, (piece,))
    for pieces in outright.values():
        number = sum(piece.holds([1]) for piece in pieces.values())
        yield _Count(mask_of(pieces) >> route.on.first, 1 << number, tuple(pieces.values()))


def _only_counts(piece: Constraint) -> bool:
    if isinstance(piece, Tally):
        return piece.allowed is not None and len(set(piece.scores)) == 1
    if isinstance(piece, Table) and 1 < len(piece.vars) <= _MOST_TRIED:
        return all(piece.holds(row) == piece.holds(sorted(row)) for row in product((0, 1), repeat=len(piece.vars)))
    return isinstance(piece, Sum) and len(set(piece.weights)) == 1


def _named(route: Route, cells: int) -> str:
    houses = (house.name for house in route.board.houses if mask_of(house.cells) == cells)
    return next(houses, "") or cells_named(route.board, members(cells))


def _read(
    route: Route, length: Constraint, parity: int, chosen: Sequence[_Count], rest: int, own: Sequence[_Count]
) -> None:
    """States the number of the route's cells among the `rest`, which their `own` clues may narrow further."""
    model, noun, name, size = route.model, route.noun, _named(route, rest), rest.bit_count()
    odd = [count for count in chosen if count.parities == {1}]
    left = (parity + len(odd)) % 2
    numbers = mask_of(range(left, size + 1, 2)) & ~union(~count.numbers for count in own)
    flags, values = [route.on.flags[cell] for cell in members(rest)], tuple(range(size + 1))
    key, title = f"{route.on.name} among {' '.join(map(route.board.name, members(rest)))}", f"{noun} cells in {name}"
    phrase, labels = partial(_phrase, noun, name, size), tuple(map(str, values))
    variable = Variable(
        key, f"the number of {title}", labels, mask_of(values), members(rest), phrase, -1, mirror=values
    )
    source = rule_source(route.lines, name, Law("Counting cells", cost=22))
    definition = model.add(HowMany.of(source, var := model.variable(variable), flags))
    spot(model, source, definition.vars, partial(_filled, route, definition))

    ends = listed(map(route.board.name, route.ends))
    why = f"{ends} have {'the same colour' if parity else 'different colours'}" if ends else "the loop closes"
    says = f"each step changes colour on a chessboard, and {why}, so "
    says += f"{'the path' if ends else 'it'} has an {_PARITIES[parity]} number of cells. "
    groups = ((word, sorted(c.cells for c in chosen if c.parities == {side})) for side, word in enumerate(_PARITIES))
    each = [
        f"an {word} number in {'each of ' * bool(some[1:])}{listed(_named(route, cells) for cells in some)}"
        for word, some in groups
        if some
    ]
    says += f"By the clues, it has {', and '.join(each)}. That leaves an {_PARITIES[left]} number in {name}"
    clues = listed(count.pieces[0].source.name for count in own)
    says += f", which {clues} cannot have." if not numbers else f", so by {clues}, {{result}}." if own else "."
    cites = (length, definition, *(piece for count in (*chosen, *own) for piece in count.pieces))
    found = Spotted(Law("Even or odd length", says, cost=36), cites, {}, {var: numbers} if numbers else None)
    spot(model, rule_source(route.lines, f"the {noun}", found.law), (var,), partial(always, found))


def _phrase(noun: str, name: str, size: int, mask: int) -> str:
    mask &= (2 << size) - 1
    for side, word in enumerate(_PARITIES):
        if mask == mask_of(range(side, size + 1, 2)) and not single(mask):
            return f"the {noun} has an {word} number of cells in {name}"
    amount = f"exactly {counted(lowest(mask), 'cell')}" if single(mask) else f"{either(members(mask))} cells"
    return f"the {noun} has {amount} in {name}"


def _filled(route: Route, definition: Constraint, known: Facts) -> Iterator[Spotted]:
    """The cells that are left all go one way, or none of the numbers is within reach."""
    var, *flags = definition.vars
    on, off, unsure = ([flag for flag in flags if known[flag] == mask] for mask in (YES, NO, OPEN))
    least, most, numbers = len(on), len(on) + len(unsure), known[var]
    if (able := numbers & mask_of(range(least, most + 1))) not in (0, 1 << least, 1 << most):
        return
    fills, empties = able == 1 << most, able == 1 << least
    premises = {var: numbers} | dict.fromkeys(on if empties or lowest(numbers) < least else (), YES)
    premises |= dict.fromkeys(off if fills or highest(numbers) > most else (), NO)
    shows = dict.fromkeys(unsure, NO if empties else YES) if able else None
    law = Law("Counting cells", "{facts}, so {result}." if able else "{facts}, which cannot be.", cost=22)
    yield Spotted(law, (definition,), premises, shows)
