"""A number that a cell's digit and its side of a layer settle between them: its value, or what it adds to a sum."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import groupby
from math import lcm

from explainer.language.layers import spelled_out, values_of
from explainer.model.bits import mask_of, single
from explainer.model.board import Cell
from explainer.model.constraints import Facts, Table, Var
from explainer.model.law import Law
from explainer.model.model import Model, Variable
from explainer.model.phrases import a_noun, either, listed
from explainer.rules.layers.layer import NO, OPEN, YES, Layer, cells_named, house_named, layers_of, rule_source, side_of
from explainer.rules.layers.spotting import Spotted, spot

_WIDEST = 400  # past this span, a variable's values only number its amounts
_FEW = 3

Worth = Mapping[tuple[int, int], Fraction]
"""The amount for each digit and side."""


def written(number: Fraction | int) -> str:
    """`4`, `−3`, `2½`, `7/3`"""
    whole, half = divmod(abs(Fraction(number)), 1)
    text = f"{whole or ''}½" if half == Fraction(1, 2) else str(abs(number))
    return "−" * (number < 0) + text


@dataclass(frozen=True, eq=False)
class Amount:
    var: Var
    cell: Cell
    layer: Layer
    noun: str  # "value"
    part: int  # if it is the digit on one side and 0 on the other, that side
    numbers: dict[int, Fraction]  # for each of the variable's values
    index: dict[tuple[int, int], int]  # its value, for each digit and side
    scale: int
    low: int | None  # each number is (value + low) / scale; None where they are too far apart for that
    definition: Table


@lru_cache(maxsize=1 << 14)
def giving(amount: Amount, side: int, values: int) -> int:
    """The digits that give one of these values, on this side."""
    return mask_of(digit for (digit, own), value in amount.index.items() if own == side and values >> value & 1)


class Amounts:
    """Use it through `model.kept`."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.by_var: dict[Var, Amount] = {}
        self._made: dict[object, Amount] = {}
        self._tests: dict[object, partial[bool]] = {}
        self.stated = [clue for clue in spelled_out(model.puzzle.clues) if clue.kind == "value"]
        self._values = {side_of(clue): values_of(clue, model.board) for clue in self.stated}
        self.scale = lcm(*(n.denominator for cells in self._values.values() for own in cells for n in own.values()))
        self.values: dict[Cell, Amount] = {}

    @property
    def layer(self) -> Layer | None:
        """The one that gives values."""
        return self.model.kept(layers_of)[self.stated[0].words[-1]] if self.stated else None

    def worth(self, cell: Cell) -> Worth:
        digits, given = self.model.board.digits, self._values
        return {(d, side): given[side][cell][d] if side in given else Fraction(d) for d in digits for side in (NO, YES)}

    def value(self, cell: Cell) -> Amount:
        if cell not in self.values:
            assert self.layer
            lines = {clue.line for clue in self.stated}
            self.values[cell] = self._new(cell, self.layer, self.worth(cell), "value", lines, self.scale)
        return self.values[cell]

    def of(self, cell: Cell, layer: Layer, worth: Worth) -> Amount:
        if (key := (cell, layer, *worth.items())) not in self._made:
            self._made[key] = self._new(cell, layer, worth, "", {layer.line}, 1)
        return self._made[key]

    def _phrase(self, var: Var, mask: int) -> str:
        return self._clause([self.by_var[var]], mask)

    def _clauses(self, facts: Facts) -> list[str]:
        """Cells of which the same is said share a clause, and so do several in a row that are bounded."""
        alike: dict[tuple[str, str], list[Var]] = {}
        for var, mask in facts.items():
            alike.setdefault((self.by_var[var].noun, _among("is", self.by_var[var].numbers, mask)), []).append(var)
        found: list[str] = []
        for (noun, bound), run in groupby(alike.values(), lambda some: self._bound(some, facts)):
            groups = [[self.by_var[var] for var in some] for some in run]
            if noun == "value" and bound and groups[2:]:
                ends = ([n for v, n in own.numbers.items() if facts[own.var] >> v & 1] for (own,) in groups)
                numbers = listed(written(min(left) if bound == "least" else max(left)) for left in ends)
                names = listed(self.model.board.name(own.cell) for (own,) in groups)
                found.append(f"the values of {names} are at {bound} {numbers} in turn")
            else:
                found += [self._clause(some, facts[some[0].var]) for some in groups]
        return found

    def _bound(self, some: Sequence[Var], facts: Facts) -> tuple[str, str]:
        """Their noun; and `least` or `most`, if it is one amount and the fact only bounds it."""
        mask, domain = facts[some[0]], self.model.variables[some[0]].domain
        left, gone = domain & mask, domain & ~mask
        bound = "least" if gone < left & -left else "most" if left < gone & -gone else ""
        return self.by_var[some[0]].noun, bound * (not some[1:] and left.bit_count() > 1)

    def _clause(self, some: Sequence[Amount], mask: int) -> str:
        first, cells = some[0], [amount.cell for amount in some]
        names, claim = cells_named(self.model.board, cells), _among("is", first.numbers, mask)
        if first.part:
            return _part(first.layer, cells, first.part, mask)
        if first.noun != "value":
            return _among(f"{names} {'each count' if cells[1:] else 'counts'} as", first.numbers, mask)
        return f"the values of {names} are {claim.removeprefix('is ')}" if cells[1:] else f"{names}'s value {claim}"

    def _new(self, cell: Cell, layer: Layer, worth: Worth, noun: str, lines: set[int], scale: int) -> Amount:
        model, place = self.model, self.model.board.name(cell)
        rising = sorted(set(worth.values()))
        low: int | None = min(0, int(rising[0] * scale))
        if low is not None and rising[-1] * scale - low <= _WIDEST:
            numbers = {int(number * scale) - low: number for number in rising}
            labels = tuple(str(Fraction(value + low, scale)) for value in range(max(numbers) + 1))
        else:
            numbers, labels, low = dict(enumerate(rising)), tuple(map(str, rising)), None
        value = {number: value for value, number in numbers.items()}
        index = {pair: value[number] for pair, number in worth.items()}
        part = next((s for s in (YES, NO) if all(n == d * (side == s) for (d, side), n in worth.items())), 0)
        key, name, part = f"value of {place}", f"{place}'s value", part * (not noun)
        says = f"{place}'s value follows from its digit and whether it is {layer.words.one[YES]}"
        if not noun:
            key = f"{layer.name} {place} adds {' '.join(str(number) for number in worth.values())}"
            noun = f"{layer.words.adjective[part]} digit" if part else "amount"
            name = f"the {noun} of {place}"
            says = f"what {place} adds follows from its digit and whether it is {layer.words.one[YES]}"
        var = len(model.variables)
        phrase = partial(self._phrase, var)
        widest = 1 << max(numbers)  # until some clue has bounded it, supposing its digit or its side says as much
        variable = Variable(key, name, labels, mask_of(numbers), (cell,), phrase, widest, self._clauses)
        model.variable(replace(variable, low=low or 0, scale=scale, follows=True))
        test = self._tests.setdefault(tuple(index.items()), partial(_is_amount, index))
        source = rule_source(lines, name, Law("Digit and value" if noun == "value" else "Digit and colour", says))
        definition = model.add(Table(source, (cell, layer.flags[cell], var), test))
        self.by_var[var] = Amount(var, cell, layer, noun, part, numbers, index, scale, low, definition)
        return self.by_var[var]


def _is_amount(index: Mapping[tuple[int, int], int], digit: int, flag: int, value: int) -> bool:
    return index[digit, 1 << flag] == value


def spot_amount(amount: Amount, in_cases: bool) -> None:
    """Inside a case, an amount follows its digit and side only if some clue reads the amount alone."""
    whole = amount.definition
    law = replace(whole.source.law, says="{facts}, so {result}.", cost=18)
    onward = replace(law, cost=15, understood=True)
    spot(amount.layer.model, replace(whole.source, law=law), whole.vars, partial(_back, amount, law))
    spot(amount.layer.model, replace(whole.source, law=onward), whole.vars, partial(_onward, amount, onward), in_cases)


def _onward(amount: Amount, law: Law, known: Facts) -> Iterator[Spotted]:
    """From the digit and the side to the amount."""
    cell, flag, var = amount.definition.vars

    def made(digits: int, sides: int) -> int:
        return mask_of([value for (d, side), value in amount.index.items() if digits >> d & 1 and sides & side])

    if (left := made(known[cell], known[flag]) & known[var]) not in (0, known[var]):
        options = ({flag: known[flag]}, {cell: known[cell]}, {cell: known[cell], flag: known[flag]})
        premises = next(own for own in options if made(own.get(cell, -1), own.get(flag, -1)) & known[var] == left)
        yield Spotted(law, (amount.definition,), premises, {var: made(premises.get(cell, -1), premises.get(flag, -1))})


def _back(amount: Amount, law: Law, known: Facts) -> Iterator[Spotted]:
    """From the amount, and the digit or the side, to the other."""
    cell, flag, var = amount.definition.vars
    pairs = [pair for pair, value in amount.index.items() if known[var] >> value & 1]
    digits = mask_of([d for d, side in pairs if known[flag] & side])
    if not known[cell] & digits:
        fails = replace(law, says=f"{{facts}}, but {amount.definition.source.law.says}.")
        yield Spotted(fails, (amount.definition,), dict(known), None)
        return
    if known[cell] & ~digits:
        alone = mask_of(d for d, _ in pairs)
        side = {flag: known[flag]} if known[cell] & alone & ~digits else {}
        premises, shows = {var: known[var]} | side, {cell: digits if side else alone}
        if amount.part and not known[var] & 1:  # the amount's own words would only repeat the result
            says = f"as {a_noun(amount.layer.words.noun[amount.part])}, {{result}}."
            yield Spotted(replace(law, says=says), (amount.definition,), premises, shows, premises)
        else:
            yield Spotted(law, (amount.definition,), premises, shows)
    if known[flag] & ~(sides := sum({side for d, side in pairs if known[cell] >> d & 1})):
        barred = mask_of(d for d, side in pairs if side != sides)
        digit = {cell: known[cell] if single(known[cell]) else amount.layer.board.anything & ~barred} if barred else {}
        told = replace(law, understood=bool(amount.part and not digit))  # the amount's own words give the side
        yield Spotted(told, (amount.definition,), {var: known[var]} | digit, {flag: sides})


def _among(subject: str, numbers: Mapping[int, Fraction], mask: int) -> str:
    left = [number for value, number in numbers.items() if mask >> value & 1]
    gone = [number for number in numbers.values() if number not in left]
    if len(left) > _FEW - 1 and gone:
        if gone[0] > left[-1] or gone[-1] < left[0]:
            return (
                f"{subject} at most {written(left[-1])}"
                if gone[0] > left[-1]
                else f"{subject} at least {written(left[0])}"
            )
        if gone[1:] and all(n % 2 == 0 for n in left) and all(n % 2 for n in gone):
            return f"{subject} {'even' if subject.endswith('is') else 'an even number'}"
        if left[_FEW:] and not any(left[0] < number < left[-1] for number in gone):
            return f"{subject} from {written(left[0])} to {written(left[-1])}"
    if gone and len(gone) < len(left) - 1:
        return f"{subject} {'not' if subject.endswith('is') else 'anything but'} {either(map(written, gone))}"
    return f"{subject} {either(map(written, left)) or 'nothing'}"


def _part(layer: Layer, cells: Sequence[Cell], side: int, mask: int) -> str:
    """Of the amount that is the digit on one side, and 0 on the other."""
    board, word = layer.board, layer.words.adjective[side]
    digits, names = mask & board.anything, house_named(board, cells) or cells_named(board, cells)
    if digits in (0, board.anything):
        return layer.says(cells, side * bool(digits) | (OPEN - side) * (mask & 1))
    claim = _among("is", {digit: Fraction(digit) for digit in board.digits}, digits).removeprefix("is ")
    if mask & 1:
        return f"any {word} digit in {names} is {claim}"
    return f"{layer.says(cells, side)} and {claim}"
