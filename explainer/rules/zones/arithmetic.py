"""The sentences for a divisible box or line. They keep digits and values apart, and say which cells are in a zone."""

from collections.abc import Sequence

from explainer.model.board import House
from explainer.model.phrases import capital, either, listed
from explainer.model.telling import Said, Telling
from explainer.rules.zones.contents import IN, OUT, contents_of
from explainer.rules.zones.remainders import Congruence, RemainderFilter, Term
from explainer.rules.zones.words import claim, result


def say_whole(box: House, modulus: int, t: Telling) -> Said:
    text = f"The digits of {box.name} make {sum(t.model.board.digits)}, which is no multiple of {modulus}."
    return Said("Divisible box", text)


def say_values(name: str, modulus: int, congruence: Congruence, t: Telling) -> Said:
    """The other cells' values, then the remainder that they leave to the cell in question."""
    noun = "value" if t.model.board.scells else "digit"
    asked = [term for term in congruence.terms if _concluded(t, term)]
    rest = [term for term in congruence.terms if term not in asked[:1] or len(asked) > 1]
    clauses = [_worth(t, term, term in asked) for term in rest]
    told = _joined([clause for clause in clauses if clause])
    apart = _apart(t, congruence)
    opening = f"{'In' if name.startswith('box') else 'On'} {name}" + (f", {told}{apart}." if told else f"{apart},")
    goal = f"the {noun}s must sum to a multiple of {modulus}"
    if t.impossible:
        middle = f"those {noun}s cannot sum to a multiple of {modulus}."
    elif len(asked) == 1 and not apart and asked[0].outside == 1:
        needs = _needs(t, congruence, asked[0])
        lying = {IN: " (in a zone)", OUT: " (out of the zones)"}.get(_side(t, asked[0]), "")
        own = _own(t, asked[0])
        middle = f"the {noun} of {t.name(asked[0].cell)}{lying} must {_leave(needs, congruence.modulus, modulus)}{own}, so {result(t)}."
    else:
        middle = f"{goal}, so {result(t)}."
    return Said(
        "Divisible line" if opening[0] == "O" else "Divisible box", f"{opening} {capital(middle) if told else middle}"
    )


def say_side(name: str, congruence: Congruence, t: Telling) -> Said:
    """The cells that can lie on one side of the zones' border, and what their digits must sum to."""
    side = IN if congruence.terms[0].inside else OUT
    where = "in a zone" if side == IN else "out of the zones"
    counted = [term for term in congruence.terms if _side(t, term) & side]
    surely = [term.cell for term in counted if _side(t, term) == side]
    perhaps = [term.cell for term in counted if _side(t, term) != side]
    if not counted:
        lie = f"no cell is {where}"
    elif not perhaps:
        lie = f"just {t.names(surely)} {'are' if len(surely) > 1 else 'is'} {where}"
    elif not surely:
        lie = f"only {t.names(perhaps)} can be {where}"
    else:
        lie = f"{t.names(surely)} {'are' if len(surely) > 1 else 'is'} surely {where}, and only {t.names(perhaps)} may be too"
    target, modulus, whole = congruence.target, congruence.modulus, sum(t.model.board.digits)
    held = _joined([f"{t.name(term.cell)} {_holding(t, term)}" for term in counted if term.cell in t.premises])
    goal = f"The digits there must sum to {_multiple(target, modulus)}"
    differ = " and cannot repeat" if _apart(t, congruence) else ""
    ending = "that is impossible" if t.impossible else result(t)
    text = f"In {name}, {lie}. {goal}{differ}" + (f"; {held}. So {ending}." if held else f", so {ending}.")
    idea = (
        f"A box's digits make {whole}, and its values count the digits in zones once more. So the digits in zones sum "
        f"to {_multiple(-whole % modulus, modulus)}, and so do the rest."
        if 3 * whole % modulus == 0
        else f"A box's digits make {whole}, and its values count the digits in zones once more. So the digits in zones "
        f"sum to {_multiple(-whole % modulus, modulus)}, and the rest to {_multiple(2 * whole % modulus, modulus)}."
    )
    return Said("Digits in zones" if side == IN else "Digits out of the zones", text, idea)


def _concluded(t: Telling, term: Term) -> bool:
    return term.cell in t.conclusions or term.zone in t.conclusions


def _side(t: Telling, term: Term) -> int:
    """Where the premises put the cell. Without zones, no cell is in one."""
    return 0 if term.zone is None else t.given(term.zone)


def _candidates(t: Telling, term: Term) -> int:
    return t.known[term.cell] & t.given(term.cell) or t.given(term.cell)


def _values(t: Telling, term: Term, mask: int) -> list[int]:
    contents, side = contents_of(t.model.board), _side(t, term)
    inside = [2 * total for total in contents.totals_of(mask)] if side & IN else []
    outside = contents.totals_of(mask & ~contents.double if side else mask) if side != IN else []
    return sorted({*inside, *outside})


def _holding(t: Telling, term: Term) -> str:
    mask, contents = _candidates(t, term), contents_of(t.model.board)
    if not t.model.board.scells:
        return t.state(term.cell, mask, t.given(term.cell))
    ignored = contents.double if _side(t, term) == OUT else 0
    return claim(
        t.model, mask & ~ignored or mask, t.given(term.cell) | ignored if mask & contents.double else t.given(term.cell)
    )


def _worth(t: Telling, term: Term, asked: bool) -> str:
    """`r1c2 (digit 3, in a zone) has value 6`, or nothing if the inference does not need the cell."""
    contents, name, side = contents_of(t.model.board), t.name(term.cell), _side(t, term)
    name += f" (passed {term.outside} times)" if term.outside > 1 else ""
    lying = {IN: "in a zone", OUT: "out of the zones"}.get(side, "")
    if term.cell not in t.premises:
        return f"{name} is {lying}" if lying else ""
    mask = _candidates(t, term)
    if not t.model.board.scells:
        return f"{name} {_holding(t, term)}"
    if mask == contents.empty:
        return f"{name} is empty, with value 0"
    values, totals = _values(t, term, mask), contents.totals_of(mask)
    if len(values) > 4 or not values:
        return f"{name}{f' ({lying})' if lying else ''} {_holding(t, term)}"
    if side in (0, OUT):
        return f"{name}{' (out)' if side else ''} has value {either(values)}"
    digits = f"digit{' total' * bool(mask & contents.double)} {either(filter(None, totals))}{', or empty' * (mask & 1)}"
    lying = lying or ("an S-cell" if not mask & ~contents.double else "in a zone or not")
    return f"{name} ({digits}; {lying}) has value {either(values)}"


def _own(t: Telling, term: Term) -> str:
    """What the cell in question holds, where the conclusion is about its zone."""
    return f"; it {_holding(t, term)}" if term.cell in t.premises and term.zone in t.conclusions else ""


def _needs(t: Telling, congruence: Congruence, asked: Term) -> list[int]:
    made = {congruence.target}
    for term in congruence.terms:
        if term != asked:
            values = _values(t, term, _candidates(t, term) if term.cell in t.premises else t.given(term.cell))
            made = {(total - term.outside * value) % congruence.modulus for total in made for value in values}
    return sorted(made)


def _leave(remainders: Sequence[int], bound: int, modulus: int) -> str:
    if bound < modulus:
        return "be 0"
    if list(remainders) == [0]:
        return f"be a multiple of {modulus}"
    if list(remainders) == list(range(1, modulus)):
        return f"not be a multiple of {modulus}"
    return f"be {either(remainders)} modulo {modulus}"


def _multiple(remainder: int, modulus: int) -> str:
    return f"{remainder} modulo {modulus}" if remainder else f"a multiple of {modulus}"


def _apart(t: Telling, congruence: Congruence) -> str:
    """Which of the cells see each other, if the inference needs that."""
    reading = t.inference.filter
    if not isinstance(reading, RemainderFilter):
        return ""
    blind = RemainderFilter.compute(reading, tuple(map(t.given, reading.vars)))
    after = dict(zip(reading.vars, blind or ()))
    if (
        blind is None
        or not t.impossible
        and all(not after[v] & t.known[v] & ~mask for v, mask in t.conclusions.items())
    ):
        return ""
    cells = [term.cell for term in congruence.terms]
    if house := t.shared(cells):
        return f"; they share {house}"
    groups = [house.name for house in t.model.board.houses if len(set(house.cells) & set(cells)) > 1]
    return f"; cells that share {either(groups)} differ"


def _joined(clauses: list[str]) -> str:
    return listed(clauses)
