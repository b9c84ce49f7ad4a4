"""The sentences of this rule set, as templates."""

from collections.abc import Sequence
from functools import cache

from explainer.model.bits import lowest, members
from explainer.model.contents import Contents
from explainer.model.law import Law
from explainer.model.phrases import either, listed, spans

_FEW = 4
COUNTING = 44

ZONE = Law("Zone of an S-cell", "{scell:is}, so {result}.", cost=14, understood=True)
CLEAR = Law("No S-cell beside it", "{facts}, so no S-cell touches it: {result}.", cost=17)
BEYOND = Law("Out of the zones", "{near:quiet}No S-cell can lie in or beside {out:or}, so {result}.", cost=17)
ALL_FOUND = Law("Out of the zones", "{near:quiet}Every S-cell is found, so {result}.", cost=14, understood=True)
_WHEREVER = "In a zone wherever the S-cell goes"
CENTRE = Law(_WHEREVER, "wherever the S-cell of {clue} goes, its zone covers {inside}.", whole=True, cost=19)
WHEREVER = Law(_WHEREVER, "{rest:quiet}The S-cell of {clue} is {spots:or}. Wherever it goes, {result}.", cost=19)
_NEEDS = "{zone:is}, and the S-cell that puts it there can only be {spots:or}{rest:quiet}"
SOURCE = Law("A zone needs its S-cell", _NEEDS + ", so {result}.", cost=21)
SOURCE_POINTS = Law("A zone needs its S-cell", _NEEDS + ". That is the S-cell of {clue}, so {result}.", cost=30)

OWNED = Law("A projection of its own", "{facts}, and no two S-cells share a projection, so {result}.", cost=23)
TOUCHING = Law("Pointing projection", "{facts}, and a projection touches no S-cell, so {result}.", cost=36)
SEEING = Law("Pointing projection", "{facts}. One of those holds its total, so {result}.", cost=36)
_PROJECTION = "A projection is two cells from its S-cell, is out of the zones, and holds the S-cell's total alone."


LINE, BOX = Law("Divisible line"), Law("Divisible box", at="in")


def mark(kind: str, in_fog: bool) -> Law:
    return Law(
        kind.title(), f"{{a}} has a {kind}", bare=f"{{a}} has a {kind}, so {{result}}.", cost=4, understood=not in_fog
    )


@cache
def carried(contents: Contents, by_pairs: bool) -> Law:
    def digit(left: int) -> str:
        gone = contents.anything & ~left
        return str(lowest(contents.lone & ~contents.symbols_in(gone) if by_pairs else gone))

    says = "no cell of {clue} can be a lone {cells:digit}, so its S-cell holds that digit. Thus {result}."
    if by_pairs:
        says = "every pair left in {clue} has the {cells:digit}, so its S-cell holds that digit. Thus {result}."
    return Law("The S-cell's digit", says, forms=(("digit", digit),), cost=37)


def small_pairs(digits: tuple[int, ...]) -> Law:
    bound = f"at most {digits[-1]}" if digits == tuple(range(1, digits[-1] + 1)) else "a digit in play"
    says = f"a projection holds one digit, so the two digits of every S-cell sum to {bound}."
    return Law("Small pairs", f"{says} No S-cell holds {digits[-1]}.", whole=True, cost=5)


@cache
def projection(contents: Contents, left: int, aimed: bool, zoned: bool, lacking: bool) -> Law:
    """Accounts for the cells two away: those that the S-cell is not `aimed` at, are `zoned`, or are `lacking` a total.

    With cells `left`, it finds where the projection lies; with none, the S-cell loses pairs.
    """
    forms = (
        ("lacked", lambda left: _either(members(contents.lone & ~left))),
        ("totals", lambda values: _either(contents.totals_of(values))),
    )
    reasons = ", and ".join(["{zoned:is}"] * zoned + ["{lacking} cannot be a lone {lacking:lacked}"] * lacking)
    why = ", but ".join(filter(None, ["{cast:is}" * aimed, reasons]))
    if not left:
        says = f"{'take the cells two away from {scell}: ' * (not aimed)}{why}. So {{result}}."
        return Law("No projection", says, idea=_PROJECTION, forms=forms, cost=23)
    why = f" {why}." if aimed else f" Two away from it, {why}." * bool(why)
    ending = "That leaves {left}, so" if left == 1 and (reasons or not aimed) else "So"
    says = f"the S-cell {{scell}} totals {{scell:totals}}.{why} {ending} {{result}}."
    return Law("Projection", says, idea=_PROJECTION, forms=forms, cost=23)


def _either(numbers: Sequence[int]) -> str:
    return either(spans(numbers) if numbers[_FEW:] else numbers)


def indivisible(whole: int, modulus: int) -> Law:
    return Law("Divisible box", f"the digits of {{clue}} make {whole}, which is no multiple of {modulus}.", whole=True)


def one_side(side: str, whole: int, modulus: int) -> Law:
    inside, outside = (
        f"{n} more than " * bool(n) + f"a multiple of {modulus}" for n in (-whole % modulus, 2 * whole % modulus)
    )
    idea = (
        f"A box's digits make {whole}, and its values count those in zones once more. So its digits in zones "
        f"make {inside}, {'as do the rest' if inside == outside else 'and the rest make ' + outside}."
    )
    return Law("Digits in zones" if side == "in" else "Digits out of the zones", at="in", idea=idea)


def filled(houses: Sequence[str], barred: bool) -> Law:
    """With `barred`, some cells round the zones are known to be no S-cells."""
    says = "{zones:is}, and no one S-cell can put two of them there. So {zones:count} of {spots} are S-cells. "
    says = "{rest:quiet}" * barred + says
    return Law("Counting S-cells", f"{says}Those are the S-cells of {listed(houses)}, so {{result}}.", cost=COUNTING)


@cache
def crowded(contents: Contents, by_digits: bool) -> Law:
    """Some S-cells' projections take up as many cells, or as many digits of a house."""
    says = "the S-cells {scells} each total {scells:totals}; {facts}. No two share a projection, so "
    says += "theirs take those digits in {clue}" if by_digits else "theirs fill {places}"
    forms = (("totals", lambda values: _either(contents.totals_of(values))),)
    return Law("Counting projections", says + ": {result}.", idea=_PROJECTION, forms=forms, cost=COUNTING)
