"""With one doubler a house, its values make 45 plus the doubled digit. Innies and outies then work on values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial

from explainer.model.bits import mask_of, members, single, union
from explainer.model.board import House
from explainer.model.constraints import ALWAYS, Constraint, Facts, Source, Sum, Table, Var
from explainer.model.law import Law
from explainer.model.model import Model, Variable
from explainer.model.phrases import capital
from explainer.model.puzzle import Statement
from explainer.proof.encoding import Encoder, encode, weighed
from explainer.rules.layers.layer import NO, YES, Layer, cells_named, rule_source
from explainer.rules.layers.spotting import Spotted, spot
from explainer.rules.layers.values.amounts import Amount, Amounts, giving, written
from explainer.rules.own.unlike import Differing

_LAW = Law("House of values", cost=24)
_MOST_PLACES = 3  # of a house's modifier, for their digits to be read together


@dataclass(eq=False)
class HouseTotal(Sum):
    """z3 reads it as it stands, with no helper constants."""


@dataclass(eq=False)
class HouseDigit(Table):
    """Of a cell, its flag and its house's doubled digit: it is doubled just if it has that digit."""


@encode.register
def _house_total(total: HouseTotal, encoder: Encoder) -> str:
    return weighed(encoder, total)


def add_house_totals(model: Model, quota: Statement, once: Statement | None) -> None:
    """For the houses that sums of values mostly cover, where what a modifier adds depends on its digit alone."""
    amounts, board = model.kept(Amounts), model.board
    layer, worth = amounts.layer, amounts.worth(0)
    if not layer or (quota.words, quota.numbers) != ((layer.name,), (1,)) or len(board.digits) != board.size:
        return
    if any(worth[d, NO] != d for d in board.digits) or any(amounts.worth(cell) != worth for cell in board.cells):
        return
    sums = (c for c in model.constraints if isinstance(c, Sum) and c.low == c.high)
    summed = {amounts.by_var[var].cell for total in sums for var in total.vars if var in amounts.by_var}
    more = {digit: int((worth[digit, YES] - digit) * amounts.scale) for digit in board.digits}
    first, second = board.digits[:2]
    slope = (more[second] - more[first]) // (second - first)
    base = more[first] - slope * first
    is_linear = bool(slope) and all(more[digit] == slope * digit + base for digit in more)
    slope, base = (slope, base) if is_linear else (1, min(more.values()))
    held = {digit: (more[digit] - base) // slope for digit in more}
    lines = (quota.line, *(clue.line for clue in amounts.stated))
    is_noun = layer.words.done == layer.words.noun[YES]  # it has no such word as "doubled"
    families: dict[str, list[Var]] = {}
    for house in (house for house in board.houses if 2 * len(summed.intersection(house.cells)) > board.size):
        values = [amounts.value(cell) for cell in house.cells]
        if (low := values[0].low) is None:
            return
        key, noun = f"extra {house.key}", layer.words.noun[YES]
        if is_linear:
            name = f"the digit of {house.name}'s {noun}" if is_noun else f"{house.name}'s {layer.words.done} digit"
            labels = tuple(map(str, range(10)))
            variable = Variable(key, name, labels, board.anything, house.cells)
        else:
            name = f"the extra from {house.name}'s {noun}"
            labels = tuple(str(Fraction(value + base, amounts.scale)) for value in range(max(held.values()) + 1))
            variable = Variable(key, name, labels, mask_of(held.values()), house.cells, low=base, scale=amounts.scale)
        extra, whole = model.variable(variable), amounts.scale * sum(board.digits) + base - low * board.size
        times = Fraction(abs(slope), amounts.scale) if is_linear else 1
        makes = written(sum(board.digits) + Fraction(base * is_linear, amounts.scale))
        makes += f" {'plus' if slope > 0 else 'less'} {f'{written(times)} × ' * (times != 1)}{name}"
        source = rule_source(lines, f"the values of {house.name}", replace(_LAW, formula=makes))
        model.add(HouseTotal(source, (*(a.var for a in values), extra), (*[1] * board.size, -slope), whole, whole))
        _Extra(layer, house, extra, held, lines)
        families.setdefault(house.key[0], []).append(extra)
    if once and is_linear:
        things = f"digits of {layer.words.cells(YES)}" if is_noun else f"{layer.words.done} digits"
        law = Law(f"{capital(layer.words.noun[YES])} digits")
        source = Source(tuple(sorted({*lines, once.line})), f"the {things}", law=law, shows=ALWAYS)
        for extras in (some for some in families.values() if some[1:]):
            model.add(Differing(source, tuple(extras), model, things))


class _Extra:
    """A variable for what a house's modifier adds. `held` has its value for each digit that may be modified."""

    def __init__(self, layer: Layer, house: House, var: Var, held: Mapping[int, int], lines: tuple[int, ...]) -> None:
        model, self.layer, self.house, self.var, self.held = layer.model, layer, house, var, held
        self.is_a_digit = all(digit == value for digit, value in held.items())
        kind, test = (HouseDigit, _has_it) if self.is_a_digit else (Table, partial(_adds, held))
        source = rule_source(lines, model.variables[var].name, _LAW)
        self.links = {cell: model.add(kind(source, (cell, layer.flags[cell], var), test)) for cell in house.cells}
        self.values = [model.kept(Amounts).values[cell] for cell in house.cells]
        flags = tuple(layer.flags[cell] for cell in house.cells)
        self.quota = next(c for c in model.constraints if c.vars == flags and c.source.lines == lines[:1])
        spot(model, source, (*house.cells, *flags, var, *(value.var for value in self.values)), self.find)

    def find(self, known: Facts) -> Iterator[Spotted]:
        layer, var, board = self.layer, self.var, self.layer.board
        digits = mask_of([digit for digit, value in self.held.items() if known[var] >> value & 1])
        able = [cell for cell in self.house.cells if known[layer.flags[cell]] & YES]
        if plain := [cell for cell in able if not known[cell] & digits]:
            premises = {var: known[var]} | dict.fromkeys(plain, board.anything & ~digits)
            yield self._told("{facts}, so {result}.", plain, premises, layer.facts(mask_of(plain), NO))
        for cell in (cell for cell in able if known[layer.flags[cell]] == YES and known[cell] & ~digits):
            yield self._told("{facts}, so {result}.", [cell], {var: known[var], layer.flags[cell]: YES}, {cell: digits})
        if 0 < len(able) <= _MOST_PLACES and digits & ~(pool := union(known[cell] for cell in able)):
            rest = layer.facts(mask_of(self.house.cells) & ~mask_of(able), NO)
            says = f"{self.house.name}'s {layer.words.noun[YES]} is {cells_named(board, able, 'or')}"
            shows = {var: mask_of(self.held[digit] for digit in members(pool))}
            found = self._told(f"{says}, and {{facts}}, so {{result}}.", able, rest | dict.fromkeys(able, pool), shows)
            found.cites, found.quiet = [*found.cites, self.quota], rest
            yield found
        if self.is_a_digit:
            yield from self._by_digit(known)

    def _by_digit(self, known: Facts) -> Iterator[Spotted]:
        """A plain cell does not hold the house's doubled digit, and no other digit is doubled there."""
        layer, var, digits, so = self.layer, self.var, known[self.var], "{facts}, so {result}."
        plain = [cell for cell in self.house.cells if known[layer.flags[cell]] == NO and known[cell] & digits]
        if placed := [cell for cell in plain if single(known[cell])]:
            premises = {cell: known[cell] for cell in placed} | layer.facts(mask_of(placed), NO)
            yield self._told(so, placed, premises, {var: ~union(known[cell] for cell in placed)})
        if single(digits):
            yield self._told(so, plain, {var: digits} | layer.facts(mask_of(plain), NO), dict.fromkeys(plain, ~digits))
            for cell in (cell for cell in self.house.cells if known[cell] == digits):
                yield self._told(so, [cell], {var: digits, cell: digits}, {layer.flags[cell]: YES})
        if digits != layer.board.anything:
            left = _values_beside(self.values[0], digits)
            if some := [value for value in self.values if known[value.var] & ~left]:
                found = self._told(so, [value.cell for value in some], {var: digits}, {v.var: left for v in some})
                yield replace(found, cites=[*found.cites, *(value.definition for value in some)])
            for value in (v for v in self.values if known[v.cell] & ~digits & ~giving(v, NO, known[v.var])):
                premises = {var: digits, value.var: known[value.var]}
                found = self._told(
                    so, [value.cell], premises, {value.cell: digits | giving(value, NO, known[value.var])}
                )
                yield replace(found, cites=[*found.cites, value.definition])

    def _told(self, says: str, cells: list[int], premises: Facts, shows: Facts) -> Spotted:
        cites: list[Constraint] = [self.links[cell] for cell in cells]
        return Spotted(Law(_LAW.technique, says, cost=_LAW.cost), cites, premises, shows)


def _adds(held: Mapping[int, int], digit: int, marked: int, extra: int) -> bool:
    return not marked or held[digit] == extra


def _has_it(digit: int, marked: int, extra: int) -> bool:
    return bool(marked) == (digit == extra)


@lru_cache(maxsize=1 << 12)
def _values_beside(amount: Amount, digits: int) -> int:
    """Those that a cell can have, where only these digits can be modified."""
    return mask_of(value for (digit, side), value in amount.index.items() if side == NO or digits >> digit & 1)
