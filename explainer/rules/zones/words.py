"""Premises and conclusions under S-cells, as clauses."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from explainer.model.bits import lowest, single
from explainer.model.board import Cell
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import capital, either, listed
from explainer.model.telling import Telling
from explainer.rules.zones.claims import claim
from explainer.rules.zones.contents import EMPTY, IN, SCELL, contents_of
from explainer.rules.zones.pencil import live, options

_FEW = 4  # candidates, which are plainer to name than to describe
_FEW_NUMBERS = 7

_PLURALS = (
    ("is not an S-cell", "are not S-cells"),
    ("is an S-cell", "are S-cells"),
    ("is a lone digit", "are lone digits"),
    ("is a lone", "are each a lone"),
    ("is ", "are "),
    ("holds ", "hold "),
    ("has ", "have "),
    ("counts ", "each count "),
    ("touches ", "touch "),
)


def zone_claim(mask: int) -> str:
    return "is in a zone" if mask == IN else "is out of the zones"


def numbers(rising: Sequence[int]) -> str:
    """`2, 4 or 10`; or, for many, `0 to 6, an even number from 8 to 18 or 21`."""
    left, parts = list(rising), []
    while left:
        stride = left[1] - left[0] if left[1:] else 0
        run = list(takewhile(left.__contains__, range(left[0], left[-1] + 1, stride))) if stride in (1, 2) else []
        if len(rising) <= _FEW_NUMBERS or len(run) <= _FEW or run != left[: len(run)]:
            parts.append(str(left.pop(0)))
            continue
        kind = f"an {'odd' if run[0] % 2 else 'even'} number from " * (stride == 2)
        parts.append(f"{kind}{run[0]} to {run[-1]}")
        left = left[len(run) :]
    return ", or ".join(parts) if len(parts) == 2 < len(rising) else either(parts)


def multiple(remainders: Sequence[int], modulus: int) -> str:
    """`a multiple of 3, or 2 more than one`"""
    more = numbers([remainder for remainder in remainders if remainder])
    if 0 in remainders:
        return f"a multiple of {modulus}" + f", or {more} more than one" * bool(more)
    return f"{more} more than a multiple of {modulus}"


def symbol_name(symbol: int) -> str:
    """`S-cell`, `empty cell` or `5`, as in "the … of row 1"."""
    return {EMPTY: "empty cell", SCELL: "S-cell"}.get(symbol, str(symbol))


def facts(t: Telling, variables: Iterable[Var] | None = None) -> str:
    """The premises about these variables, or about all."""
    chosen = [var for var in (t.premises if variables is None else variables) if var in t.premises]
    claims = {cell: _premise(t, cell) for cell in chosen if t.model.is_cell(cell) and t.model.board.scells}
    return joined([*grouped(t, claims), *_others(t, {v: t.premises[v] for v in chosen if v not in claims})])


def _premise(t: Telling, cell: Cell) -> str:
    mask = live(t, cell)
    return f"is {options(t, mask)}" if mask.bit_count() <= _FEW else claim(t.model, mask, t.premises[cell])


def _others(t: Telling, known: Facts) -> list[str]:
    """Clauses for the variables that are not S-cell contents."""
    variables = t.model.variables
    zones = {var: mask for var, mask in known.items() if variables[var].key.startswith("zone ")}
    rest = [t.clause(var, t.known[var] & mask or mask, mask) for var, mask in known.items() if var not in zones]
    return [*grouped(t, {variables[var].near[0]: zone_claim(mask) for var, mask in zones.items()}), *rest]


def grouped(t: Telling, claims: dict[Cell, str]) -> list[str]:
    """Cells that share a claim share a clause."""
    groups: dict[str, list[Cell]] = {}
    for cell, text in claims.items():
        groups.setdefault(text, []).append(cell)
    return [f"{t.cells(who)} {plural(text) if who[1:] else text}" for text, who in groups.items()]


def change(t: Telling, cell: Cell) -> tuple[int, int]:
    """The candidates that the reader keeps, and those that they cross out."""
    allowed = t.conclusions[cell]
    masks = (live(t, cell), t.known[cell], t.model.board.anything)
    before = next((mask for mask in masks if mask & allowed and mask & ~allowed), masks[0])
    return before & allowed, before & ~allowed


def placings(t: Telling, cells: Iterable[Var] | None = None) -> list[str]:
    """The cells among these, or among all, that the conclusions fill."""
    filled = [v for v in (t.conclusions if cells is None else cells) if t.model.is_cell(v) and single(t.after(v))]
    return [t.placing(cell, lowest(t.after(cell))) for cell in filled]


def leaving(placed: list[str]) -> str:
    """`, leaving **r1c1 = 5**`, to end a clause."""
    if any(text.strip("*").endswith("empty") for text in placed):
        return f", which means that {listed(placed)}"
    return f", leaving {listed(placed)}" if placed else ""


def result(t: Telling, about: Iterable[Var] | None = None) -> str:
    """What the conclusions cross out, and the cells that this fills."""
    if not t.model.board.scells:
        return t.result()
    shown = {var: t.conclusions[var] for var in (t.conclusions if about is None else about)}
    cells = [var for var in shown if t.model.is_cell(var)]
    outright = [cell for cell in cells if single(shown[cell] & t.model.board.anything)]
    claims = {cell: _struck(t, cell) for cell in cells if cell not in outright}
    claims |= {cell: f"is {options(t, shown[cell] & t.model.board.anything)}" for cell in outright if not t.after(cell)}
    others = _others(t, {var: mask for var, mask in shown.items() if var not in cells})
    return joined([*placings(t, outright), *others, *grouped(t, claims)]) + leaving(placings(t, claims))


def _struck(t: Telling, cell: Cell) -> str:
    """`holds no 4 and is not empty`: what the cell must have or lack, then any other candidates that it loses."""
    contents, allowed = contents_of(t.model.board), t.conclusions[cell]
    kept, lost = change(t, cell)
    held, lacked = [], []
    for symbol in (SCELL, *contents.board.digits, EMPTY):
        if not allowed & contents.lacking(symbol) and lost & contents.lacking(symbol):
            held.append(symbol)
            lost &= contents.having[symbol]
    for symbol in (SCELL, *contents.board.digits, EMPTY):
        if not allowed & contents.having[symbol] and lost & contents.having[symbol]:
            lacked.append(symbol)
            lost &= ~contents.having[symbol]
    if lost.bit_count() > max(_FEW, kept.bit_count()):
        return f"can only be {options(t, kept)}"
    has, lacks = ([d for d in symbols if d not in (SCELL, EMPTY)] for symbols in (held, lacked))
    unlike = ["an S-cell"] * (SCELL in lacked) + ["empty"] * (EMPTY in lacked)
    if lost:
        lone = lost & contents.lone and allowed & contents.double and not lost & ~contents.lone
        unlike.append("a lone " * bool(lone) + options(t, lost))
    parts = ["is an S-cell"] * (SCELL in held) + [f"holds {listed(has)}"] * bool(has)
    parts += [f"holds no {either(lacks)}"] * bool(lacks) + [f"is not {either(unlike)}"] * bool(unlike)
    return listed(parts) or claim(t.model, allowed)


def so(t: Telling, reason: str, about: Iterable[Var] | None = None) -> str:
    """A whole sentence: the reason, then the conclusions or the contradiction."""
    return capital(f"{reason}, which is impossible." if t.impossible else f"{reason}, so {result(t, about)}.")


def plural(text: str) -> str:
    for one, many in _PLURALS:
        text = f" {text}".replace(f" {one}", f" {many}")[1:]
    return text


def joined(clauses: list[str]) -> str:
    if any("," in clause or " and " in clause for clause in clauses[:-1]):
        return "; ".join(clauses)
    return f"{', '.join(clauses[:-1])}, and {clauses[-1]}" if clauses[1:] else "".join(clauses)
