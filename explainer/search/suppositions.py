"""What a look-ahead may suppose, and the questions that it may split into cases."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from explainer.model.argument import MOST_CASES
from explainer.model.bits import mask_of, members
from explainer.model.constraints import Constraint, Facts, Source, Sum, Var
from explainer.model.inference import Supposition
from explainer.model.law import Law
from explainer.propagate.filters.sums import weighted_cliques
from explainer.propagate.position import Position
from explainer.propagate.subsets import digit_sets
from explainer.search.spread import Watches
from explainer.techniques.classic.singles import confined, wanted_digits
from explainer.techniques.equality.homes import two_homes

_MOST_CASES = 3
_MOST_COMBINED = 5  # cells
_TIE = Source((), "the supposition", law=Law("Equal cells"), cost=18)


class Question(NamedTuple):
    """By the premises, and by these houses and clues, one of the cases is true."""

    cases: list[Supposition]
    premises: Facts
    by: Sequence[Constraint] = ()


def suppositions(position: Position, watches: Watches) -> Iterator[Supposition]:
    """The narrowest variables first."""
    domains = position.domains
    for var in sorted(range(len(domains)), key=lambda var: domains[var].bit_count()):
        if (size := domains[var].bit_count()) > 1 and not domains[var] & position.model.variables[var].dormant:
            yield from (Supposition(var, half) for halves in _halves(position, watches, var) for half in halves)
            if size <= position.board.contents.most_supposed or position.model.variables[var].asked:
                yield from (Supposition(var, 1 << value) for value in members(domains[var]))
            if not position.board.contents.one_digit and position.model.is_cell(var):
                kinds = _scarce(position, watches, var)
                yield from (Supposition(var, kind) for kind in kinds if domains[var] & kind and domains[var] & ~kind)


def wider(position: Position, var: Var, failing: int) -> Iterator[Supposition]:
    """Sets of values that each fail, and that one argument may rule out together: all, a range, or a parity."""
    values = members(failing)
    ranges = [mask_of(some) for cut in range(1, len(values)) for some in (values[:cut], values[cut:])]
    odd = mask_of(value for value in values if value % 2)
    for mask in dict.fromkeys([failing, *ranges, odd, failing & ~odd]):
        if mask.bit_count() > 1 and mask != position.domains[var]:
            yield Supposition(var, mask)


def _scarce(position: Position, watches: Watches, cell: Var) -> Iterator[int]:
    """Under S-cells, "it holds this digit", for each digit with just two places in one of the cell's houses."""
    board, spots = position.board, position.spots
    for digit in board.digits:
        if any((spots[digit] & unit.mask).bit_count() == 2 for unit in watches.units[cell]):
            yield board.contents.holding[digit]


def _halves(position: Position, watches: Watches, var: Var) -> list[tuple[int, int]]:
    """Odd and even, low and high, where a clue could make something of that; or S-cell or not, and empty or not."""
    contents, domain = position.board.contents, position.domains[var]
    if not position.model.is_cell(var) or domain.bit_count() < 3:
        return []
    return [(half, contents.anything & ~half) for half in contents.halves(domain, bool(watches.filters[var]))]


def questions(position: Position, watches: Watches) -> Iterator[Question]:
    """A variable's values, its halves, a digit's places, a clue's combinations, or where a cell's digit goes."""
    for var, domain in enumerate(position.domains):
        if 1 < domain.bit_count() <= _MOST_CASES and not domain & position.model.variables[var].dormant:
            yield Question([Supposition(var, 1 << value) for value in members(domain)], {var: domain})
        for halves in _halves(position, watches, var):
            yield Question([Supposition(var, half) for half in halves], {})
    for unit, digit, places in wanted_digits(position):
        if 1 < places.bit_count() <= _MOST_CASES:
            cases = [Supposition(cell, position.board.contents.holding[digit]) for cell in members(places)]
            yield Question(cases, confined(position, unit, digit, places), unit.citing(digit))
    if position.board.contents.one_digit and not position.board.contents.lettered:
        yield from _combinations(position, watches)
        for cell, homes, premises, by in two_homes(position):
            yield Question([equal_to(position, cell, home) for home in homes], premises, by)


def equal_to(position: Position, cell: Var, other: Var) -> Supposition:
    return Supposition(cell, position.board.anything, (), Sum(_TIE, (cell, other), (1, -1), 0, 0))


def _combinations(position: Position, watches: Watches) -> Iterator[Question]:
    """Of a clue's open cells, or of its added ones, where those all see each other."""
    domains, still, asked = position.domains, mask_of(position.open), set[tuple[int, ...]]()
    for clue in (clue for clue in watches.live if len(clue.vars) <= position.board.size and clue.lends(domains)):
        terms = dict.fromkeys(members(clue.mask & still), 1)
        if isinstance(total := clue.cites[0], Sum) and len(clue.cites) == 1:
            terms = {var: weight for var, weight in zip(total.vars, total.weights) if var in terms}
        groups = [tuple(group) for _, group in weighted_cliques(terms, position.view.peers)]
        cells = max(groups, key=len) if groups else ()
        if not 1 < len(cells) <= _MOST_COMBINED or cells in asked:
            continue
        masks = dict(zip(clue.vars, clue.pick(domains)))
        options = map(mask_of, digit_sets([domains[cell] for cell in cells]))
        fitting = (way for way in options if clue.narrow(tuple(m & way if v in cells else m for v, m in masks.items())))
        if 1 < len(ways := list(islice(fitting, MOST_CASES + 1))) <= MOST_CASES:
            asked.add(cells)
            yield Question([Supposition(cells[0], way, cells[1:]) for way in ways], masks, clue.cites)
