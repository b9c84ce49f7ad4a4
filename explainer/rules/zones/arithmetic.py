"""The sentences for a divisible box or line. They keep digits and values apart, and say which cells are in a zone."""

from collections.abc import Sequence

from explainer.model.bits import lowest, single
from explainer.model.board import House
from explainer.model.phrases import capital, either, listed
from explainer.model.telling import Said, Telling
from explainer.rules.zones.contents import IN, OUT, contents_of
from explainer.rules.zones.remainders import Congruence, Pinned, RemainderFilter, Term
from explainer.rules.zones.words import claim, plural, result

_SIGHT = "Two cells of a house share no digit, and are not both empty or both S-cells."


def say_whole(box: House, modulus: int, t: Telling) -> Said:
    text = f"The digits of {box.name} make {sum(t.model.board.digits)}, which is no multiple of {modulus}."
    return Said("Divisible box", text)


def say_values(name: str, modulus: int, congruence: Congruence, t: Telling) -> Said:
    """The other cells' values, then the remainder that they leave to the cell in question."""
    noun = "value" if t.model.board.scells else "digit"
    boxed = name.startswith("box")
    asked = [term for term in congruence.terms if _concluded(t, term)]
    apart = _apart(t, congruence)
    alone = asked[0] if len(asked) == 1 and asked[0].outside == 1 and not apart else None
    told = listed(filter(None, (_worth(t, term) for term in congruence.terms if term != alone))) + apart
    if t.impossible:
        ending = f"those {noun}s cannot sum to a multiple of {modulus}."
    elif alone:
        lying = {IN: " (in a zone)", OUT: " (out of the zones)"}.get(_side(t, alone), "")
        needs = _leave(_needs(t, congruence, alone), congruence.modulus, modulus)
        subject = f"the {noun} of {t.name(alone.cell)}{lying}"
        if len(congruence.terms) == 1:
            text = f"{t.name(alone.cell)}{lying} is a {name.split()[1]} by itself. Its {noun} must {needs}"
            return Said("Divisible line", f"{text}{_own(t, alone)}, so {result(t)}.")
        ending = f"{subject} must {needs}{_own(t, alone)}, so {result(t)}."
    else:
        ending = f"the {noun}s must sum to a multiple of {modulus}, so {result(t, told=t.premises)}."
    rest = f"{told.removeprefix('; ')}. {capital(ending)}" if told else ending
    idea = _SIGHT if apart and t.model.board.scells else ""
    return Said("Divisible box" if boxed else "Divisible line", f"{'In' if boxed else 'On'} {name}, {rest}", idea)


def say_side(name: str, congruence: Congruence, t: Telling) -> Said:
    """The cells that can lie on one side of the zones' border, and what their digits must sum to."""
    contents, side = contents_of(t.model.board), IN if congruence.terms[0].inside else OUT
    counted = [term for term in congruence.terms if _side(t, term) & side]
    surely = [term.cell for term in counted if _side(t, term) == side]
    perhaps = [term.cell for term in counted if _side(t, term) != side]
    fixed = [cell for cell in surely if single(t.given(cell))]
    digits = [digit for cell in fixed for digit in contents.board.contents[lowest(t.given(cell))]]
    held = [f"the known digits there make {' + '.join(map(str, digits))} = {sum(digits)}"] if len(digits) > 1 else []
    others = [term for term in counted if term.cell in t.premises and not (held and term.cell in fixed)]
    claims: dict[str, list[int]] = {}
    for term in others:
        if (
            term.zone in t.conclusions
            or len(t.conclusions) > 1
            or term.cell not in t.conclusions
            or _apart(t, congruence)
        ):
            claims.setdefault(_holding(t, term), []).append(term.cell)
    held += [f"{t.names(cells)} {plural(text) if len(cells) > 1 else text}" for text, cells in claims.items()]
    where = "in zones" if side == IN else "outside"
    goal = _multiple(congruence.target, congruence.modulus) + (
        " with no clash in the box" if _apart(t, congruence) else ""
    )
    ending = (
        f"The digits {where} cannot make {goal}."
        if t.impossible
        else f"The digits {where} must make {goal}, so {result(t)}."
    )
    text = f"In {name}, {_lying(t, side, surely, perhaps)}. {capital('; '.join(held)) + '. ' if held else ''}{ending}"
    return Said("Digits in zones" if side == IN else "Digits out of the zones", text, _idea(t, congruence.modulus))


def _lying(t: Telling, side: int, surely: list[int], perhaps: list[int]) -> str:
    where, other = ("in a zone", "out") if side == IN else ("out of the zones", "in a zone")
    sure = f"{t.names(surely)} {'are' if len(surely) > 1 else 'is'} surely {where}"
    if surely and perhaps:
        return f"{sure}, {t.names(perhaps)} may be, and the rest are surely {other}"
    if surely:
        return f"{sure}, and the rest surely {other}"
    return f"all but {t.names(perhaps)} are surely {other}" if perhaps else f"every cell is surely {other}"


def _idea(t: Telling, modulus: int) -> str:
    whole = sum(t.model.board.digits)
    inside, outside = _multiple(-whole % modulus, modulus), _multiple(2 * whole % modulus, modulus)
    return (
        f"A box's digits make {whole}, and its values count those in zones twice. So the digits in zones "
        f"make {inside}, {'as do the rest' if inside == outside else 'and the rest make ' + outside}."
    )


def _concluded(t: Telling, term: Term) -> bool:
    return term.cell in t.conclusions or term.zone in t.conclusions


def _side(t: Telling, term: Term) -> int:
    """Where the premises put the cell. Without zones, no cell is in one."""
    return 0 if term.zone is None else t.given(term.zone)


def _known_side(t: Telling, term: Term) -> int:
    """The same, but where the reader has put it, for a cell whose value the sentence gives."""
    side = _side(t, term)
    return side if term.zone is None or term.cell not in t.premises else side & t.known[term.zone] or side


def _candidates(t: Telling, term: Term) -> int:
    return t.known[term.cell] & t.given(term.cell) or t.given(term.cell)


def _values(t: Telling, term: Term, mask: int) -> list[int]:
    contents, side = contents_of(t.model.board), _known_side(t, term)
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


def _worth(t: Telling, term: Term) -> str:
    """`r1c2 (digit 3, in a zone) has value 6`, or nothing if the inference does not need the cell."""
    contents, name, side = contents_of(t.model.board), t.name(term.cell), _known_side(t, term)
    if term.outside > 1:
        name = f"the {'twice' if term.outside == 2 else f'{term.outside} times'} counted {name}"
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
        return f"{name}{' (out of the zones)' if side else ''} has value {either(values)}"
    digits = f"digit{' total' * bool(mask & contents.double)} {either(filter(None, totals))}{', or empty' * (mask & 1)}"
    lying = lying or ("an S-cell" if not mask & ~contents.double else "doubled or not")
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
    return f"be {either(remainders)} more than a multiple of {modulus}"


def _multiple(remainder: int, modulus: int) -> str:
    return f"{remainder} more than a multiple of {modulus}" if remainder else f"a multiple of {modulus}"


def _apart(t: Telling, congruence: Congruence) -> str:
    """Which of the cells see each other, if the inference needs that."""
    reading = t.inference.filter
    reading = reading.reading if isinstance(reading, Pinned) else reading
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
    return f"; some of them share {either(groups)}"
