"""The sentences about where a house's S-cell, its empty cell or a digit can go."""

from collections.abc import Sequence

from explainer.model.bits import mask_of
from explainer.model.board import Cell, House
from explainer.model.phrases import capital, either, listed
from explainer.model.telling import Said, Telling
from explainer.rules.zones.contents import EMPTY, SCELL, contents_of
from explainer.rules.zones.pencil import live, options, shown, why_not, why_pairs
from explainer.rules.zones.words import joined, leaving, placings, result, so, symbol_name

FISH = {2: "X-wing", 3: "Swordfish", 4: "Jellyfish"}

_FEW_CANDIDATES = 6
_FEW_PLACES = 4


def taken(symbol: int, t: Telling) -> Said:
    (cell,) = t.premises
    filled = [other for other in t.conclusions if placings(t, [other])]
    routine = symbol in (SCELL, EMPTY)
    hit, names = mask_of(filled if routine and filled and not t.supposed else t.conclusions), []
    homes = [house for house in t.model.board.houses if cell in house.cells]
    for house in sorted(homes, key=lambda house: -(mask_of(house.cells) & hit).bit_count()):
        if hit & mask_of(house.cells) or t.impossible:
            names.append(house.name)
            hit &= ~mask_of(house.cells)
    name = f"One {symbol_name(symbol)} a house" if routine else "Held digit"
    subject = f"{t.name(cell)} is" if routine else f"{_holder(t, cell)} holds"
    text = f"{subject} the {symbol_name(symbol)} of {listed(names)}"
    if t.impossible or t.supposed or filled and not routine:
        return Said(name, so(t, text))
    ending = f", so no other cell there {'is' if routine else 'does'}{leaving(placings(t))}."
    return Said(name, text + ending, understood=routine)


def _holder(t: Telling, cell: Cell) -> str:
    """The subject of "holds the 1", after the few candidates that show it."""
    left = live(t, cell)
    if not 1 < left.bit_count() <= _FEW_CANDIDATES:
        return t.name(cell)
    if not left & ~contents_of(t.model.board).double and (why := why_pairs(t, cell)):
        return f"The S-cell {t.name(cell)} {why}: it is {options(t, left)}. Thus it"
    return f"{t.name(cell)} can only be {options(t, left)}. Thus it"


def last(symbol: int, house: House, t: Telling) -> Said:
    name, what = f"Last place for the {symbol_name(symbol)}", f"the {symbol_name(symbol)} of {house.name}"
    rest = [cell for cell in house.cells if cell not in t.conclusions]
    reasons = joined(why_not(t, symbol, rest, "every cell" if t.impossible else "the rest"))
    if t.impossible:
        return Said(name, f"There is no place for {what}: {reasons}.")
    (cell,) = t.conclusions
    if symbol == EMPTY:
        return Said(name, f"In {house.name}, {t.placing(cell, EMPTY)}: {reasons}.")
    pair = "".join(f" It has one pair left: {placed}." for placed in placings(t))
    return Said(name, f"{capital(what)} is {t.name(cell)}: {reasons}.{pair}")


def crowded(pair: Sequence[int], house: House, t: Telling) -> Said:
    reason = f"in {house.name} the digits {listed(pair)} have just one place, the same cell"
    return Said("Two digits, one cell", so(t, reason))


def carried(digit: int, house: House, by_pairs: bool, t: Telling) -> Said:
    if not by_pairs:
        reason = f"no cell of {house.name} can be a lone {digit}. Its S-cell must hold that digit"
        return Said("The S-cell's digit", so(t, reason))
    double = contents_of(t.model.board).double
    places = [f"{t.name(c)} ({options(t, live(t, c) & double)})" for c in house.cells if live(t, c) & double]
    reason = f"every pair that is left in {house.name} has {digit} in it. Its S-cell must hold that digit"
    if 0 < len(places) <= _FEW_PLACES:
        reason = f"the S-cell of {house.name} can only be {either(places)}, and thus holds the {digit}"
    return Said("The S-cell's digit", so(t, reason))


def pointing(symbol: int, house: House, other: House, t: Telling) -> Said:
    reasons = joined(why_not(t, symbol, [cell for cell in house.cells if cell not in other.cells]))
    claim = f"the {symbol_name(symbol)} of {house.name} lies in {other.name}"
    ending = "That is impossible." if t.impossible else f"So {result(t)}."
    return Said(f"Pointing {symbol_name(symbol)}", f"{capital(claim)}: {reasons}. {ending}")


def stranding(house: House, t: Telling) -> Said:
    (cell,) = t.premises
    reason = f"an S-cell elsewhere in {house.name} must leave {shown(t, cell)} a digit"
    return Said("Nothing left for a cell", so(t, reason))


def fish(symbol: int, houses: Sequence[House], t: Telling) -> Said:
    count = len(houses) // 2
    base, cover = houses[:count], houses[count:]
    lines = f"{base[0].name.split()[0]}s {listed(house.key[1:] for house in base)}"
    across = f"{cover[0].name.split()[0]} {either(house.key[1:] for house in cover)}"
    what = symbol_name(symbol) if symbol in (EMPTY, SCELL) else f"digit {symbol}"
    return Said(FISH[count], f"In {lines} the {what} must lie in {across}. That uses those up, so {result(t)}.")
