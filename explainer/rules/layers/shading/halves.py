"""Cells that see each other, whose digits of one colour have the same total as the rest.

Their fillings are *splits*: two sets of digits with one total. A list of those serves whichever way round the colours
are. A digit that counts a colour among just those cells is read with them, as it only says how large the sets are.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from itertools import combinations, product
from math import prod
from typing import NamedTuple

from explainer.arguments.subject import Aims, Arguing, Batches, Finding, Subject
from explainer.model.argument import MOST_LISTED, Lemma
from explainer.model.bits import mask_of, members, single, union
from explainer.model.board import Cell
from explainer.model.constraints import Constraint, Facts, Sum, Var
from explainer.model.inference import Filter
from explainer.model.law import Law, Masks
from explainer.model.memo import Memo
from explainer.model.model import Model
from explainer.model.phrases import capital, combination, counted, either
from explainer.propagate.filters.choice import SelfFiltering
from explainer.rules.layers.layer import NO, YES, Layer
from explainer.rules.layers.values.amounts import Amounts
from explainer.rules.layers.values.slots import MARKED, PLAIN, digits_of
from explainer.rules.own.analysis import sight

_FEWEST, _MOST = 4, 8  # cells
_MOST_FITTED = 40  # splits, for each to be fitted to the cells
_MOST_HELPED = 1_200  # values that the variables of a count take between them
_REMEMBERED = 8192


class Circle(NamedTuple):
    """By these pieces, each option of the cell leaves these numbers of the cells in the layer."""

    cell: Cell
    sizes: dict[int, int]
    pieces: Sequence[Constraint]


def add_halves(model: Model) -> None:
    """Use it through `model.kept`, once every clue is stated."""
    stated = [c for c in model.constraints if not c.source.implied]
    found = [(c, *own) for c in stated if isinstance(c, Sum) and not model.fog and (own := _halved(model, c))]
    peers = sight(model, stated) if found else []
    for total, layer, cells in found:
        if all(peers[a] >> b & 1 for a, b in combinations(cells, 2)):
            circle = _circle(model, layer, cells, stated)
            definitions = [model.kept(Amounts).by_var[var].definition for var in total.vars]
            grounds = (total, *definitions, *(circle.pieces if circle else ()))
            source = replace(total.source, tag="", readings=(), silent=False, implied=True, rests_on=grounds)
            model.add(Halved(source, (*cells, *(layer.flags[c] for c in cells)), layer, cells, circle))


def _halved(model: Model, total: Sum) -> tuple[Layer, list[Cell]] | None:
    by_var = model.kept(Amounts).by_var
    if not total.vars or not by_var.keys() >= set(total.vars) or total.low != total.high:
        return None
    amounts, layer = [by_var[var] for var in total.vars], by_var[total.vars[0]].layer
    adds: dict[tuple[Cell, int, int], int] = {}
    for amount, weight in zip(amounts, total.weights):
        for (digit, side), value in amount.index.items():
            adds[amount.cell, digit, side] = adds.get((amount.cell, digit, side), 0) + weight * value
    cells = sorted({amount.cell for amount in amounts})
    unit = adds[cells[0], 2, YES] - adds[cells[0], 1, YES]
    bases = {(cell, add - unit * digit * (1 if side == YES else -1)) for (cell, digit, side), add in adds.items()}
    is_even = unit and len(bases) == len(cells) and sum(base for _, base in bases) == total.low
    fits = _FEWEST <= len(cells) <= _MOST and all(amount.layer is layer for amount in amounts) and not layer.is_scarce
    return (layer, cells) if is_even and fits else None


def _circle(model: Model, layer: Layer, cells: Sequence[Cell], stated: Sequence[Constraint]) -> Circle | None:
    """A statement on the colours of just these cells, and on one of their digits, that only counts."""
    flags, statements = [layer.flags[cell] for cell in cells], dict[tuple[int, ...], list[Constraint]]()
    for piece in stated:
        statements.setdefault(piece.source.lines, []).append(piece)
    for pieces in statements.values():
        read = dict.fromkeys(var for piece in pieces for var in piece.vars)
        digits = list(filter(model.is_cell, read))
        if len(digits) != 1 or digits[0] not in cells or [v for v in layer.flags if v in read] != flags:
            continue
        helpers = [var for var in read if var not in (*digits, *flags)]
        if prod(map(int.bit_count, model.domains(helpers))) > _MOST_HELPED:
            continue
        order, own = [*flags, *helpers, *digits], cells.index(digits[0])
        rows = {(*row[: len(flags)], row[-1]) for row in _rows(model, pieces, order)}
        sizes = dict.fromkeys((digit + shift for digit in model.board.digits for shift in (0, MARKED)), 0)
        for *sides, digit in rows:
            sizes[digit + MARKED * sides[own]] |= 1 << sum(sides)
        every = product(*[(0, 1)] * len(flags), model.board.digits)
        if len(rows) == sum(sizes[digit + MARKED * sides[own]] >> sum(sides) & 1 for *sides, digit in every):
            return Circle(digits[0], sizes, pieces)
    return None


def _rows(model: Model, pieces: Sequence[Constraint], order: Sequence[Var]) -> list[tuple[int, ...]]:
    rows: list[tuple[int, ...]] = [()]
    places = [(piece, list(map(order.index, piece.vars))) for piece in pieces]
    for index, var in enumerate(order):
        model.deadline.check()
        rows = [(*row, value) for row in rows for value in members(model.variables[var].domain)]
        for piece, own in (each for each in places if max(each[1], default=0) == index):
            rows = [row for row in rows if piece.holds([row[place] for place in own])]
    return rows


@cache
def _splits(digits: Sequence[int], size: int) -> list[int]:
    """Each as the options that its cells take."""
    return [
        mask_of(marked) << MARKED | mask_of(chosen) & ~mask_of(marked)
        for chosen in combinations(digits, size)
        for count in range(1, size)
        for marked in combinations(chosen, count)
        if 2 * sum(marked) == sum(chosen)
    ]


def _swapped(options: int) -> int:
    return options >> MARKED | (options & PLAIN) << MARKED


@dataclass(eq=False)
class Halved(SelfFiltering):
    """It asks nothing beyond what it rests on. Its variables are the cells, and then their flags."""

    layer: Layer
    cells: list[Cell]
    circle: Circle | None

    def holds(self, values: Sequence[int]) -> bool:
        return True

    def filter(self, peers: Sequence[int]) -> Filter:
        return HalvesFilter(self, peers)


class _Listed(NamedTuple):
    splits: list[int]
    left: list[int]  # the options that they leave each cell
    needed: int  # the digits that they all have


class HalvesFilter(Arguing):
    def __init__(self, whole: Halved, peers: Sequence[int]) -> None:
        cells = mask_of(whole.cells)
        near = [
            cell for cell in whole.layer.board.cells if not cells >> cell & 1 and (peers[cell] & cells).bit_count() > 1
        ]
        super().__init__(whole.source, (whole,), (*whole.vars, *near), 30)
        self.layer, self.cells, self.circle, self.size = whole.layer, whole.cells, whole.circle, len(whole.cells)
        self.unread = mask_of(near)
        self._hub = self.cells.index(self.circle.cell) if self.circle else -1
        self._all = _splits(self.layer.board.digits, self.size)
        self._hub_options = [self._counting(split) for split in self._all]
        self._having = Memo(partial(_meeting, self._all))
        self._at_hub = Memo(partial(_meeting, self._hub_options))
        self._sized = Memo(self._of_sizes)
        self._seen = [mask_of(i for i, cell in enumerate(self.cells) if peers[var] >> cell & 1) for var in near]
        self._seeing = Memo(self._near)
        self._list = lru_cache(_REMEMBERED)(self._listed)
        self._beyond = self._bounds()

    def _counting(self, split: int) -> int:
        """The options of the split that suit the circle."""
        size = (split >> MARKED).bit_count()
        return mask_of(o for o in members(split) if not self.circle or self.circle.sizes[o] >> size & 1)

    def _of_sizes(self, counts: tuple[int, int]) -> int:
        """The splits with room for so many cells out of the layer, and so many in it."""
        sizes = range(counts[1], self.size - counts[0] + 1)
        return mask_of(index for index, split in enumerate(self._all) if (split >> MARKED).bit_count() in sizes)

    def _bounds(self) -> dict[int, str]:
        """The circle's digits that make one colour too heavy, each with its reason."""
        found, digits = dict[int, str](), self.layer.board.digits
        for digit in digits if self.circle else ():
            assert self.circle
            sizes = {
                *members(self.circle.sizes[digit + MARKED]),
                *(self.size - n for n in members(self.circle.sizes[digit])),
            }
            if len(sizes) != 1:
                continue
            own, rest = sizes.pop(), [d for d in digits if d != digit]
            ends = [([digit, *some[: own - 1]], some[: self.size - own]) for some in (rest, rest[::-1])]
            (least, lightest), (most, heaviest) = ([sum(part) for part in pair] for pair in ends)
            has = f"as {digit}, it would be one of {counted(own, 'cell')}"
            if own == self.size:
                found[digit] = f"as {digit}, it would leave the other colour no cell"
            elif own == 1 and digit < lightest:
                found[digit] = f"as {digit}, it would stand alone against at least {lightest}"
            elif least > heaviest:
                found[digit] = f"{has}, making at least {least} against at most {heaviest}"
            elif most < lightest:
                found[digit] = f"{has}, making at most {most} against at least {lightest}"
        return found

    def lends(self, domains: Sequence[int]) -> bool:
        return False

    def _options(self, masks: Masks) -> Masks:
        size = self.size
        return tuple(
            [digits * (side & 1 | side >> 1 << MARKED) for digits, side in zip(masks[:size], masks[size : 2 * size])]
        )

    def _listed(self, live: Masks) -> _Listed | None:
        """None if the splits are too many to list."""
        counts = sum([own <= PLAIN for own in live]), sum([not own & PLAIN for own in live])
        able = self._sized[counts] & ~self._having[~union(live)]
        for place, own in enumerate(live):
            able &= self._at_hub[own] if place == self._hub else self._having[own]
        if able.bit_count() > _MOST_FITTED:
            return None
        splits, left, needed, kinds = list[int](), [0] * self.size, PLAIN, set[int]()
        for index in members(able):
            split = self._all[index]
            options = [own & split for own in live]
            options[self._hub] &= self._hub_options[index]
            if _fitted(options, split):
                kinds.add(min(split, _swapped(split)))
                if len(kinds) > MOST_LISTED:
                    return None
                splits.append(split)
                left, needed = list(map(int.__or__, left, options)), needed & digits_of(split)
        return _Listed(splits, left, needed)

    def _shown(self, found: _Listed) -> list[int]:
        digits = list(map(digits_of, found.left))
        sides = [NO * bool(own & PLAIN) | YES * (own > PLAIN) for own in found.left]
        near = [-1] * len(self._seen)
        for digit in members(found.needed):
            places = mask_of([place for place, own in enumerate(digits) if own >> digit & 1])
            for index in self._seeing[places]:
                near[index] &= ~(1 << digit)
        return [*digits, *sides, *near]

    def _near(self, places: int) -> list[int]:
        """The cells nearby that see all these places. A single does as much for one place."""
        return [index for index, seen in enumerate(self._seen) if not places & ~seen and not single(places)]

    def compute(self, masks: Masks) -> Masks | None:
        if found := self._list(self._options(masks)):
            after = tuple(map(int.__and__, masks, self._shown(found)))
        else:
            hub = self._hub
            after = (*masks[:hub], masks[hub] & ~mask_of(self._beyond), *masks[hub + 1 :]) if self.circle else masks
        return after if all(after) else None

    # Arguments

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        yield [self._by_bounds, self._by_list]

    @cached_property
    def _asks(self) -> str:
        says, board = "the two colours of {clue} have one total", self.layer.board
        if not self.circle:
            return says
        sizes, counts = self.circle.sizes, range(1, self.size)
        is_own = all((sizes[n + MARKED], sizes[n]) == (1 << n, 1 << self.size - n) for n in counts)
        how = "counts the cells of its own colour" if is_own else "goes by how many cells each has"
        return f"{says}, and {board.name(self.circle.cell)} {how}"

    def _by_bounds(self, known: Facts) -> Finding | None:
        if not self.circle or not (gone := [d for d in members(known[self.circle.cell]) if d in self._beyond]):
            return None
        says = f"{self._asks}. {capital('; '.join(self._beyond[digit] for digit in gone))}. So {{result}}."
        return self._found("bounds", says, {self.circle.cell: ~mask_of(gone)}, 22 + 2 * len(gone))

    def _by_list(self, known: Facts) -> Finding | None:
        """An empty list is no argument. There, all but one of the facts give a list, with which that one clashes."""
        if not (found := self._list(self._options(tuple([known[var] for var in self.vars])))) or not found.splits:
            return None
        ways = list(dict.fromkeys(min(split, _swapped(split)) for split in found.splits))
        told = either(self._told(way, found.splits) for way in ways)
        says = f"{self._asks}. The digits can only split as {told}, so {{result}}."
        return self._found("splits", says, dict(zip(self.vars, self._shown(found))), 24 + 2 * len(ways))

    def _told(self, way: int, splits: Sequence[int]) -> str:
        """Its colours are named if it fits only one way round."""
        own = [split for split in splits if split in (way, _swapped(way))]
        marked, plain = ("{" + combination(members(part)) + "}" for part in (own[0] >> MARKED, own[0] & PLAIN))
        return f"{'' if own[1:] else self.layer.words.adjective[YES] + ' '}{marked} against {plain}"

    def _found(self, form: str, says: str, shows: Facts | None, cost: int) -> Finding:
        own = self.source.law
        return Finding(
            Lemma(Law(f"{own.technique} {form}", says, idea=own.idea, whole=True, cost=cost), self.cited), shows
        )


def _meeting(sets: Sequence[int], options: int) -> int:
    return mask_of([index for index, own in enumerate(sets) if own & options])


def _fitted(options: list[int], split: int) -> bool:
    """Narrows the cells by singles, as each option of the split goes to one of them. False if that fails."""
    while True:
        once = twice = taken = 0
        for own in options:
            if not own & own - 1:
                if not own or taken & own:
                    return False
                taken |= own
            once, twice = once | own, twice | once & own
        if once != split:
            return False
        lone, before = once & ~twice, options[:]
        for place, own in enumerate(options):
            if own & own - 1:
                if (only := own & lone) & only - 1:
                    return False
                options[place] = only or own & ~taken
        if options == before:
            return True
