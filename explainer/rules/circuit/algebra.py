"""A circuit's equations as a reader writes them: in voltages, resistances and meter readings."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import product

from explainer.model.board import Cell
from explainer.model.constraints import Var
from explainer.model.reals import NEGATIVE, POSITIVE, ZERO

Number = int | Fraction


@dataclass(frozen=True, order=True)
class Amount:
    """A number that some cells spell: a voltage, a meter's reading or a wire's resistance."""

    kind: str  # battery, meter or resistor
    cells: tuple[Cell, ...]

    def spelt(self, names: Sequence[str]) -> str:
        """As an equation has it, given these words for its cells: `(10×r4c3 + r4c2)`."""
        return names[0] if len(names) == 1 else f"({'10×' * (self.kind == 'battery')}{' + '.join(names)})"


Product = tuple[int, tuple[int, ...]]
"""A sign, and the amounts that are multiplied, by their places in a law's list. A meter's comes first."""


@dataclass(frozen=True)
class Term:
    """`factor × (sum of the products) ÷ divisor`"""

    products: tuple[Product, ...]
    factor: int | None = None
    divisor: int | None = None

    def negated(self) -> "Term":
        return replace(self, products=tuple((-sign, amounts) for sign, amounts in self.products))

    @property
    def signs(self) -> set[int]:
        return {sign for sign, _ in self.products}


@dataclass(frozen=True)
class Side:
    terms: tuple[Term, ...]

    @cached_property
    def amounts(self) -> tuple[int, ...]:
        found = (a for t in self.terms for a in (*(a for _, some in t.products for a in some), t.factor, t.divisor))
        return tuple(dict.fromkeys(a for a in found if a is not None))

    @cached_property
    def positive(self) -> bool:
        """Whether it subtracts nothing, so that it is more than zero unless it is empty."""
        return all(term.signs == {1} for term in self.terms)

    @cached_property
    def trends(self) -> tuple[int, ...]:
        """For each of its amounts, 1 if the side grows with it, -1 if it shrinks, and 0 if that depends."""
        found: dict[int | None, set[int]] = {}
        for term in self.terms:
            for sign, amounts in term.products:
                for amount in (*amounts, term.factor):
                    found.setdefault(amount, set()).add(sign)
                found.setdefault(term.divisor, set()).add(-sign)
        return tuple(sum(found[amount]) for amount in self.amounts)

    def value(self, values: Mapping[int, int] | Sequence[int]) -> Number:
        total, below = 0, 1
        for term in self.terms:
            inner = 0
            for part, amounts in term.products:
                for amount in amounts:
                    part *= values[amount]
                inner += part
            if term.factor is not None:
                inner *= values[term.factor]
            divisor = 1 if term.divisor is None else values[term.divisor]
            total, below = total * divisor + inner * below, below * divisor
        return total if below == 1 else Fraction(total, below)

    def written(self, word: Callable[[int], str], unsigned: bool = False) -> str:
        """`word` gives each amount's text, in brackets if it has to be kept together."""
        texts = []
        for term in self.terms:
            products = sorted(term.products, key=lambda p: -p[0])
            signs = ["±" if unsigned else "+" if sign > 0 else "−" for sign, _ in products]
            text = "".join(f" {sign} {' × '.join(map(word, some))}" for sign, (_, some) in zip(signs, products))[3:]
            if len(products) > 1 and (term.factor, term.divisor) != (None, None):
                text = f"({text})"
            text += "" if term.factor is None else f" × {word(term.factor)}"
            texts.append(text + ("" if term.divisor is None else f" ÷ {word(term.divisor)}"))
        whole = " + ".join(texts) or "0"
        return whole.strip("()") if len(self.amounts) == 1 else whole


@dataclass(frozen=True)
class Form:
    """A law, once every direction is chosen. Where a current has no meter, one side only `exceeds` the other."""

    left: Side
    right: Side
    exceeds: bool = False

    @cached_property
    def polynomial(self) -> list[Product]:
        return polynomial([*self.left.terms, *(term.negated() for term in self.right.terms)])

    @property
    def evident(self) -> bool:
        """Whether it holds for any digits."""
        return self.exceeds and bool(self.left.terms) and self.left.positive and not self.right.terms

    @property
    def absurd(self) -> bool:
        """Whether it holds for none."""
        if self.left.terms:
            return not self.exceeds and self.left.positive and not self.right.terms
        return self.right.positive and (self.exceeds or bool(self.right.terms))

    def written(self, word: Callable[[int], str]) -> str:
        return f"{self.left.written(word)} {'>' if self.exceeds else '='} {self.right.written(word)}"


def polynomial(terms: Sequence[Term]) -> list[Product]:
    """The sum of the terms, multiplied out and cleared of its divisors. No amount is in a product twice."""
    weights: dict[tuple[int, ...], int] = {}
    for term in terms:
        others = [t.divisor for t in terms if t is not term] + [term.factor]
        for sign, amounts in term.products:
            key = tuple(sorted([*amounts, *(a for a in others if a is not None)]))
            weights[key] = weights.get(key, 0) + sign
    return [(weight, amounts) for amounts, weight in weights.items() if weight]


@dataclass(frozen=True)
class Law:
    """`Σ terms + Σ unknown currents = 0`, where a meter's amount takes the sign of its wire's direction."""

    amounts: tuple[Amount, ...]
    terms: tuple[Term, ...]
    meters: tuple[tuple[int, Var], ...]  # each meter's amount, with its direction
    unknown: tuple[tuple[int, Var], ...]  # each unmetered current's sign in the sum, with its direction

    @cached_property
    def directions(self) -> tuple[Var, ...]:
        return tuple(var for _, var in (*self.meters, *self.unknown))

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(cell for amount in self.amounts for cell in amount.cells)

    @cached_property
    def forms(self) -> dict[Form | None, list[tuple[int, ...]]]:
        """Each form that signs alone allow, with the directions that give it. None asks nothing of the digits."""
        found: dict[Form | None, list[tuple[int, ...]]] = {}
        for flows in product((POSITIVE, NEGATIVE), repeat=len(self.meters)):
            signs = {amount: flow - ZERO for (amount, _), flow in zip(self.meters, flows)}
            terms = [_signed(term, signs) for term in self.terms]
            forms = {0: _form(terms, False), -1: _form(terms, True), 1: _form([t.negated() for t in terms], True)}
            for others in product((POSITIVE, ZERO, NEGATIVE), repeat=len(self.unknown)):
                rest = {sign * (flow - ZERO) for (sign, _), flow in zip(self.unknown, others)} - {0}
                form = None if len(rest) > 1 else forms[sum(rest)]
                if form is None or not form.absurd:
                    found.setdefault(None if form is None or form.evident else form, []).append(flows + others)
        return found

    @cached_property
    def _form_of(self) -> dict[tuple[int, ...], Form | None]:
        return {flows: form for form, choices in self.forms.items() for flows in choices}

    def holds(self, values: Sequence[int]) -> bool:
        """Whether it can hold with these directions, followed by these digits."""
        flows = tuple(values[: len(self.directions)])
        if not (form := self._form_of.get(flows)):
            return flows in self._form_of
        numbers, start = [], len(flows)
        for amount in self.amounts:
            digits = values[start : start + len(amount.cells)]
            numbers.append(sum(digits) + 9 * digits[0] * (amount.kind == "battery" and len(digits) == 2))
            start += len(digits)
        left, right = form.left.value(numbers), form.right.value(numbers)
        return left > right if form.exceeds else left == right


def _signed(term: Term, signs: dict[int, int]) -> Term:
    products = [(sign * signs.get(amounts[0], 1), amounts) for sign, amounts in term.products]
    return replace(term, products=tuple(products))


def _form(terms: Iterable[Term], exceeds: bool) -> Form:
    """`Σ terms > 0` or `= 0`, with as few minus signs as can be. An equation and its negation get the same form."""
    terms = list(terms)
    if not exceeds and terms[0].products[0][0] < 0:
        terms = [term.negated() for term in terms]
    left, right = [t for t in terms if t.signs == {1}], [t.negated() for t in terms if t.signs == {-1}]
    for term in (term for term in terms if len(term.signs) > 1):
        if not left:
            left.append(term)
        else:
            right.append(term.negated())
    return Form(Side(tuple(left)), Side(tuple(right)), exceeds)
