"""How a reader solves one equation by hand: list what some amounts can be, and see what each leaves for the rest.

The rest is one amount, which is solved for, or a product of two, which is factored. In `27 = r1c2 + r1c1 × r1c3`, the
three candidates 1, 6 and 9 of r1c2 leave 26, 21 and 18 for the product.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product
from math import prod

from explainer.rules.circuit.algebra import Form, Number, Side, Term
from explainer.rules.circuit.reckoning import Options, Reckoner

BEYOND_HAND = 1000
"""The work of an equation that has no listing."""

_MOST_ROWS = 160
_A_CASE = 3  # a row that needs its own arithmetic is as much work as this many products

Row = tuple[int, ...]


@dataclass(frozen=True)
class Listing:
    listed: tuple[int, ...]  # the open amounts whose values are tried
    sought: tuple[int, ...]  # the one that is solved for, or the two that are factored
    rows: tuple[tuple[Row, Number | None], ...]  # all the amounts, with 1 for those sought, and what those must make
    side: Side | None  # the side that is worked out, if the other is just what is sought
    totals: tuple[int, ...] | None  # that side's values within reach, if it is one amount or a product of two
    work: int
    fractions: tuple[Term, ...] = ()  # two quotients that must make a whole number, which are listed apart


def work(reckoner: Reckoner, form: Form, options: Options) -> int:
    found = listing(reckoner, form, options)
    return found.work if found else BEYOND_HAND


def listing(reckoner: Reckoner, form: Form, options: Options) -> Listing | None:
    """The one with the least work, if any is short enough to try."""
    unsettled = tuple(index for index, values in enumerate(options) if len(values) > 1)
    found = []
    for sought in _seekable(form, unsettled):
        listed = tuple(index for index in unsettled if index not in sought)
        if prod(len(options[index]) for index in listed) <= _MOST_ROWS:
            found.append(_listing(reckoner, form, options, listed, sought))
    return min(found, key=lambda one: one.work, default=None)


def _seekable(form: Form, unsettled: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    if not unsettled:
        yield ()
    yield from ((index,) for index in unsettled)
    for a, b in combinations(unsettled, 2):
        if all((a in amounts) == (b in amounts) for _, amounts in form.polynomial):
            yield a, b


def _listing(
    reckoner: Reckoner, form: Form, options: Options, listed: tuple[int, ...], sought: tuple[int, ...]
) -> Listing:
    choices = product(*((1,) if index in sought else values for index, values in enumerate(options)))
    apart = [(a, u, b, v) for a, u, b, v in reckoner.apart if a != b and a in listed and b in listed]
    rows = tuple(
        (row, _needed(form, row, sought))
        for row in choices
        if all(row[a] // u % 10 != row[b] // v % 10 for a, u, b, v in apart)
    )
    sides = ((form.left, form.right), (form.right, form.left))
    side = next((own for own, other in sides if _plain(other) and set(other.amounts) == set(sought)), None)
    if side and set(side.amounts) & set(sought):
        side = None
    if fractions := _fractions(form, listed, sought):
        return Listing(listed, sought, rows, None, None, sum(len(options[index]) for index in listed), fractions)
    totals, work = None, len(rows) * (1 if len(listed) < 2 else _A_CASE + 2 * (len(listed) - 2))
    if side and listed and _plain(side):
        low, high = (prod(options[index][end] for index in sought) for end in (0, -1))
        totals = tuple(sorted({int(need) for _, need in rows if need is not None and low <= need <= high}))
        summed = len(listed) > 1 and any(len(reckoner.law.amounts[index].cells) > 1 for index in listed)
        work = 2 * len(totals) + _A_CASE if summed else len(totals)
    elif len(listed) == 1 and not side:
        work += len(rows) // 2
    return Listing(listed, sought, rows, side, totals, work + (work // 2 + 1) * (len(sought) > 1))


def _fractions(form: Form, listed: tuple[int, ...], sought: tuple[int, ...]) -> tuple[Term, ...]:
    """The equation's quotients, if there are two, and only their divisors are open and listed."""
    found = tuple(term for term in (*form.left.terms, *form.right.terms) if term.divisor is not None)
    above = {index for term in found for _, amounts in term.products for index in amounts}
    divisors = sorted(term.divisor or 0 for term in found)
    return found if len(found) == 2 and divisors == list(listed) and above.isdisjoint((*listed, *sought)) else ()


def _plain(side: Side) -> bool:
    """Whether it is one amount, or the product of two."""
    if len(side.terms) != 1 or len(side.amounts) > 2:
        return False
    return len(side.terms[0].products) == 1 and side.terms[0].divisor is None


def _needed(form: Form, row: Row, sought: tuple[int, ...]) -> Number | None:
    """None where the sought amounts drop out of the equation."""
    slope = rest = 0
    for weight, amounts in form.polynomial:
        part = weight * prod(row[index] for index in amounts)
        if sought and sought[0] in amounts:
            slope += part
        else:
            rest += part
    if not slope:
        return None
    return Fraction(-rest, slope) if rest % slope else -rest // slope
