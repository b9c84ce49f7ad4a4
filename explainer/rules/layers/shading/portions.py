"""How many of some cells have each colour. Clues bound that number, and the rules of the shape then use it.

Four shaded cells of a row make at least 1 + 2 + 3 + 4, so a row whose shaded digits make 9 has at most three.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import combinations, product
from typing import NamedTuple

from explainer.model.bits import highest, lowest, mask_of, members, union
from explainer.model.board import Cell
from explainer.model.constraints import Constraint, Count, Facts, HowMany, Sum, Table, Var
from explainer.model.law import Law
from explainer.model.model import Variable
from explainer.model.phrases import a_noun, a_number, capital, counted, framed, grouped, listed, spelled
from explainer.propagate.filters.sums import cliques
from explainer.rules.layers.layer import NO, OPEN, YES, Layer, cells_named, rule_source
from explainer.rules.layers.shading.layouts import Line, lines_of
from explainer.rules.layers.spotting import Spot, Spotted, always, spot
from explainer.rules.layers.values.amounts import Amounts
from explainer.rules.layers.values.scales import total_of
from explainer.rules.own.analysis import sight

_FEWEST = 3  # cells; of fewer, a clue's own reading says as much
_COST = 32


@dataclass(eq=False)
class Portion:
    """Its variable is the number of its cells that are in the layer."""

    layer: Layer
    cells: int
    name: str
    is_house: bool
    var: Var
    definition: HowMany

    @property
    def size(self) -> int:
        return self.cells.bit_count()

    def most(self, side: int, mask: int) -> int:
        return highest(mask) if side == YES else self.size - lowest(mask)

    def at_most(self, side: int, count: int) -> Facts:
        counts = range(count + 1) if side == YES else range(self.size - count, self.size + 1)
        return {self.var: mask_of(number for number in counts if 0 <= number <= self.size)}

    def has(self, amount: str) -> str:
        return f"{self.name} has {amount}" if self.is_house else f"{self.name} have {amount}"

    def phrase(self, mask: int) -> str:
        mask &= (2 << self.size) - 1
        low, high, nouns = lowest(mask), highest(mask), self.layer.words.noun
        if low == 1 and high == self.size:
            return self.has(a_noun(nouns[YES]))
        if low == 0 and high == self.size - 1:
            return self.has(a_noun(nouns[NO]))
        if low == 1 and high == self.size - 1:
            return self.has("cells of both colours")
        if low == 0 or high == self.size:
            side = YES if low == 0 else NO
            return self.has("at most " * (low < high) + counted(self.most(side, mask), nouns[side]))
        amount = "exactly" if low == high else f"{spelled(low)} {'or' if high == low + 1 else 'to'}"
        return self.has(f"{amount} {counted(high, nouns[YES])}")


class Portions:
    """Those of one layer that some clue bounds."""

    def __init__(self, layer: Layer) -> None:
        self.layer, self.model = layer, layer.model
        self.by_cells: dict[int, Portion] = {}
        stated = [c for c in self.model.constraints if not c.source.implied]
        for piece in stated:
            self._of_a_count(piece) or self._of_a_sum(piece)
        self._of_houses(stated)
        lines = [line for line in self.model.kept(lines_of) if line.layer is layer]
        for line in lines:
            shapes = [(layout.inside, layout.outside) for layout in line.layouts]
            self._of_layouts([line], shapes, "{clue} can be laid out only if {result}.")
        for one, other in combinations(lines, 2):
            if one.cells in (other.cells, other.cells[::-1]) and (both := one.needed & other.needed):
                names = f"{one.whole.source.name} and {other.whole.source.name}"
                says = f"{names} both take {listed(map(a_number, members(both)))}, so "
                says += f"{counted(both.bit_count(), 'cell')} must count for both. That fits only if {{result}}."
                self._of_layouts([one, other], _overlapping(one, other, both.bit_count()), says)

    def _portion(self, cells: Sequence[Cell], piece: Constraint) -> Portion:
        model, layer, mask = self.model, self.layer, mask_of(cells)
        if mask not in self.by_cells:
            house = next((house.name for house in model.board.houses if mask_of(house.cells) == mask), "")
            is_short = len(grouped(map(model.board.name, cells))) <= _FEWEST
            name = cells_named(model.board, cells) if is_short else f"the cells that {piece.source.name} counts"
            name, var = house or name, len(model.variables)
            source = rule_source([layer.line], name, Law("Counting a colour"))
            definition = HowMany.of(source, var, (layer.flags[cell] for cell in members(mask)))
            portion = self.by_cells[mask] = Portion(layer, mask, name, bool(house), var, model.add(definition))
            key = f"{layer.name} among {' '.join(map(model.board.name, members(mask)))}"
            labels, title = tuple(map(str, range(len(cells) + 1))), f"the number of {layer.words.cells(YES)} in {name}"
            model.variable(Variable(key, title, labels, (2 << len(cells)) - 1, members(mask), portion.phrase, -1))
        return self.by_cells[mask]

    def _reads(self, piece: Constraint, variables: Sequence[Var], find: Spot) -> None:
        source = replace(piece.source, tag="", readings=(), shows=self.model.showing(piece.source, piece.vars))
        spot(self.model, replace(source, law=replace(source.law, cost=_COST)), variables, find)

    def _of_a_count(self, piece: Constraint) -> bool:
        """A clue that counts the cells outright, perhaps against a digit."""
        flags = [var for var in piece.vars if var in self.layer.flags]
        others = [var for var in piece.vars if var not in flags]
        if not isinstance(piece, Sum | Count) or len(flags) < _FEWEST or others[1:]:
            return False
        if isinstance(piece, Sum) and len({w for var, w in zip(piece.vars, piece.weights) if var in flags}) > 1:
            return False
        portion = self._portion([var - self.layer.first for var in flags], piece)
        self._reads(piece, (portion.var, *others), partial(_counted, portion, piece, flags, others))
        return True

    def _of_a_sum(self, piece: Constraint) -> bool:
        """The digits of one colour make a number, or the digit of some other cell."""
        by_var, total = self.model.kept(Amounts).by_var, total_of(piece)[0]
        amounts = [by_var[var] for var in piece.vars if var in by_var]
        if (
            not total
            or len(amounts) < _FEWEST
            or {(a.layer, a.part) for a in amounts} != {(self.layer, amounts[0].part)}
        ):
            return False
        weights, cells = dict(zip(total.vars, total.weights)), [amount.cell for amount in amounts]
        sign, others = weights[amounts[0].var], [var for var in weights if var not in by_var]
        if not amounts[0].part or abs(sign) != 1 or any(weights[amount.var] != sign for amount in amounts):
            return False
        if others[1:] or any(weights[v] != -sign or not self.model.is_cell(v) or v in cells for v in others):
            return False
        portion = self._portion(cells, piece)
        low, high = (None if end is None else sign * end for end in (total.low, total.high)[::sign])
        cites = (piece, portion.definition, *(amount.definition for amount in amounts))
        groups = cliques(cells, sight(self.model, list(self.model.houses.values())))
        reading = _Total(portion, amounts[0].part, groups, others, low, high, cites)
        read = (portion.var, *cells, *(self.layer.flags[cell] for cell in cells), *others)
        self._reads(piece, read, reading.find)
        return True

    def _of_layouts(self, lines: Sequence[Line], shapes: Iterable[tuple[int, int]], says: str) -> None:
        """Each shape has the places that are in the layer, and those that are not."""
        size, wholes = len(lines[0].cells), [line.whole for line in lines]
        ends = [end for inside, outside in shapes for end in (inside.bit_count(), size - outside.bit_count())]
        if ends and (min(ends), max(ends)) != (0, size) and not (self.model.fog and lines[1:]):
            portion = self._portion(lines[0].cells, wholes[0])
            shows = {portion.var: mask_of(range(min(ends), max(ends) + 1))}
            found = Spotted(_law(wholes[0], says), (*wholes, portion.definition), {}, shows)
            self._reads(wholes[0], (portion.var,), partial(always, found))

    def _of_houses(self, stated: Sequence[Constraint]) -> None:
        """Where a cell's colour goes by its digit, a house has as many cells of a colour as digits of it."""
        layer, board = self.layer, self.model.board
        links: dict[Cell, list[Constraint]] = {}
        for piece in (c for c in stated if isinstance(c, Table) and len(c.vars) == 2):
            if (cell := min(piece.vars)) in board.cells and max(piece.vars) == layer.flags[cell]:
                links.setdefault(cell, []).append(piece)

        def digits(cell: Cell, side: int) -> int:
            rows = ({cell: digit, layer.flags[cell]: int(side == YES)} for digit in board.digits)
            return mask_of(row[cell] for row in rows if all(p.holds([row[v] for v in p.vars]) for p in links[cell]))

        for house in (house for house in board.houses if links.keys() >= set(house.cells)):
            able = {side: union(digits(cell, side) for cell in house.cells) for side in (NO, YES)}
            pieces = [piece for cell in house.cells for piece in links[cell]]
            if not (sides := [side for side in (YES, NO) if able[side] != board.anything]) or self.model.fog:
                continue
            portion, shown = self._portion(house.cells, pieces[0]), -1
            for side in sides:
                shown &= portion.at_most(side, able[side].bit_count())[portion.var]
            side = min(sides, key=lambda side: able[side].bit_count())
            word, own = layer.words.many[side], listed(members(able[side]))
            says = f"in {house.name}, " + (f"only {own} can be {word}" if own else f"no digit can be {word}")
            if sides[1:] and able[YES] & able[NO]:
                says += f", and only {listed(members(able[OPEN - side]))} can be {layer.words.many[OPEN - side]}"
            elif sides[1:] and own:
                says = f"in {house.name}, just {own} {'are' if able[side].bit_count() > 1 else 'is'} {word}"
            law = _law(pieces[0], says + ", so {result}.")
            found = Spotted(law, (*pieces, self.model.houses[house.key], portion.definition), {}, {portion.var: shown})
            self._reads(pieces[0], (portion.var,), partial(always, found))


def _overlapping(one: Line, other: Line, shared: int) -> Iterator[tuple[int, int]]:
    """The shapes that fit two clues on one line, if so many cells count for both. No cells make two totals."""
    theirs = [each if one.cells == other.cells else each.mirrored(len(one.cells)) for each in other.layouts]
    for a, b in product(one.layouts, theirs):
        if not (inside := a.inside | b.inside) & (outside := a.outside | b.outside):
            agree = all(totals & dict(b.groups).get(places, -1) for places, totals in a.groups)
            if agree and (a.counted & b.counted).bit_count() >= shared:
                yield inside, outside


def _law(piece: Constraint, says: str) -> Law:
    law = piece.source.law
    return Law(f"{law.technique}: how many cells", says, idea=law.idea, cost=_COST)


def _counted(
    portion: Portion, piece: Constraint, flags: Sequence[Var], others: Sequence[Var], known: Facts
) -> Iterator[Spotted]:
    def fits(count: int, value: int) -> bool:
        row = {flag: int(place < count) for place, flag in enumerate(flags)}
        return piece.holds([row.get(var, value) for var in piece.vars])

    values = members(known[others[0]]) if others else (0,)
    if counts := [count for count in range(len(flags) + 1) if any(fits(count, value) for value in values)]:
        shows = {portion.var: mask_of(range(counts[0], counts[-1] + 1))}
        law = _law(piece, "by {clue}, {result}.")
        yield Spotted(law, (piece, portion.definition), {var: known[var] for var in others}, shows)


class _Limit(NamedTuple):
    """With a sign of 1 the total is at most `end`, and with -1 at least. So many `terms` miss that."""

    sign: int
    end: int
    terms: list[int]
    counts: int  # what that leaves the portion's variable

    @property
    def words(self) -> str:
        made = f"{' + '.join(map(str, self.terms))} = " * bool(self.terms[1:]) + str(sum(self.terms))
        return f"{spelled(len(self.terms))} of them would make at {'least' if self.sign > 0 else 'most'} {made}"


@dataclass
class _Total:
    """The digits on one side add up to a number between two ends, plus the digit of any other cell."""

    portion: Portion
    side: int
    groups: list[list[Cell]]  # that see each other
    others: list[Cell]
    low: int | None
    high: int | None
    cites: Sequence[Constraint]

    @property
    def is_exact(self) -> bool:
        return self.low == self.high and not self.others

    def find(self, known: Facts) -> Iterator[Spotted]:
        """From the clue alone, if that is news; or else with the cells that are known to count."""
        portion, flags = self.portion, self.portion.layer.flags
        sure = [cell for cell in members(portion.cells) if known[flags[cell]] == self.side]
        for counting in ([], sure) if sure else ([],):
            limits = []
            for sign, end in ((1, self.high), (-1, self.low)):
                terms = self._extremes(sign, {cell: known[cell] for cell in counting}) if end is not None else {}
                end = (end or 0) + sum((highest if sign > 0 else lowest)(known[cell]) for cell in self.others)
                if wrong := [count for count, each in terms.items() if sign * sum(each) > sign * end]:
                    count = min(wrong) if sign > 0 else max(wrong)
                    left = (portion.at_most(self.side, count - 1) if sign > 0 else self._above(count))[portion.var]
                    if left & known[portion.var] not in (0, known[portion.var]):
                        limits.append(_Limit(sign, end, terms[count], left))
            if limits:
                is_one = self.is_exact and not counting and limits[0].counts & limits[-1].counts
                yield from (self._told(some, counting, known) for some in ([limits] if is_one else zip(limits)))
                return

    def _above(self, count: int) -> Facts:
        return self.portion.at_most(OPEN - self.side, self.portion.size - count - 1)

    def _extremes(self, sign: int, sure: Facts) -> dict[int, list[int]]:
        """For each number of cells with these among them, the least digits that they can have; or the greatest."""
        digits = self.portion.layer.board.digits
        start, edge = (digits[0], lowest) if sign > 0 else (digits[-1], highest)
        ends = (sorted([sign * edge(sure[cell]) for cell in group if cell in sure]) for group in self.groups)
        return _least_terms(sign, start, tuple([(len(group), *own) for group, own in zip(self.groups, ends)]))

    def _told(self, limits: Sequence[_Limit], sure: list[Cell], known: Facts) -> Spotted:
        layer, (sign, end, _, _) = self.portion.layer, limits[0]
        anything = layer.board.anything

        def beyond(cell: Cell, sign: int) -> int:
            return anything & (-1 << lowest(known[cell]) if sign > 0 else (2 << highest(known[cell])) - 1)

        premises = {layer.flags[cell]: self.side for cell in sure} | {cell: beyond(cell, sign) for cell in sure}
        premises |= {cell: beyond(cell, -sign) for cell in self.others}
        premises = {var: mask for var, mask in premises.items() if mask != anything}
        says = f"for {{clue}}, the {layer.words.adjective[self.side]} digits make "
        says += f"{'' if self.is_exact else 'at most ' if sign > 0 else 'at least '}{end}"
        says += framed(". ", capital(", and ".join(limit.words for limit in limits if limit.terms)))
        shows = {self.portion.var: limits[0].counts & limits[-1].counts}
        return Spotted(_law(self.cites[0], says + ", so {result}."), self.cites, premises, shows)


@lru_cache(maxsize=1 << 12)
def _least_terms(sign: int, start: int, groups: tuple[tuple[int, ...], ...]) -> dict[int, list[int]]:
    """Each group has its size, and then the least digits of the cells that must count, times the sign."""
    best: dict[int, list[int]] = {0: []}
    for size, *ends in groups:
        options = []
        for more in range(size - len(ends) + 1):
            rising: list[int] = []
            for end in (*[sign * start] * more, *ends):
                rising.append(max(end, rising[-1] + 1) if rising else end)
            options.append(rising)
        lots = sorted(([*had, *own] for had in best.values() for own in options), key=sum, reverse=True)
        best = {len(lot): lot for lot in lots}
    return {count: [sign * term for term in sorted(lot)] for count, lot in best.items()}
