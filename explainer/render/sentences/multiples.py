"""Words a sum that must be a multiple: what the other cells add, and what that asks of the last."""

from collections.abc import Sequence

from explainer.model.bits import lowest, members, single
from explainer.model.multiples import IN, OUT, Multiple, Share, Term
from explainer.model.phrases import capital, either, listed, spans
from explainer.render.sentences.facts import joined
from explainer.render.sentences.words import Words, tell

_FEW = 4  # totals, or remainders
_FEW_CANDIDATES = 6


def _terms(node: Multiple) -> dict[int, Term]:
    return {term.cell: term for term in node.readings[0].terms}


def multiple(remainders: Sequence[int], modulus: int) -> str:
    """`a multiple of 3, or 2 more than one`"""
    if modulus == 2 and not remainders[1:]:
        return "an odd number" if remainders[0] else "an even number"
    more = either(filter(None, remainders))
    if 0 in remainders:
        return f"a multiple of {modulus}" + f", or {more} more than one" * bool(more)
    return f"{more} more than a multiple of {modulus}"


def _amounts(node: Multiple, amounts: Sequence[int]) -> str:
    """A few numbers; or, of many, their few remainders."""
    remainders = sorted({amount % node.modulus for amount in amounts})
    if not amounts[_FEW:]:
        return either(amounts)
    return multiple(remainders, node.modulus) if len(remainders) < min(node.modulus, _FEW) else either(spans(amounts))


def _goal(node: Multiple) -> str:
    return multiple([node.readings[0].target], node.modulus)


def _verb(w: Words, node: Multiple, form: str = "be") -> str:
    """`be worth`, or `is worth`. On one side of the zones' border, a cell adds its digits."""
    if node.side:
        return "add" if form == "be" else "adds"
    plain = w.board.contents.one_digit and all(term.outside == 1 for term in _terms(node).values())
    return form if plain else f"{form} worth"


def _sides(w: Words, term: Term) -> int:
    return OUT if term.zone is None else w.mask(term.zone)


def _doubt(w: Words, node: Multiple, term: Term) -> str:
    either_side = not node.side and _sides(w, term) == IN | OUT and w.left(term.cell) & w.board.contents.lone
    return ", doubled or not" * bool(either_side)


def _worth(w: Words, node: Multiple, share: Share) -> str:
    """`r1c2 is worth 2×3 = 6`, `r1c2 (1 or 2, doubled or not) is worth 1, 2 or 4`."""
    term, left, amounts = _terms(node)[share.cell], w.left(share.cell), share.amounts
    name, verb, contents = w.name(share.cell), _verb(w, node, "is"), w.board.contents
    if term.outside > 1:
        name += f", passed {term.outside} times,"
    if single(left) and not amounts[1:]:
        total = contents.totals_of(left)[0]
        if amounts[0] != total:
            return f"{name} {verb} {amounts[0] // total}×{total} = {amounts[0]}"
        return f"{name} {verb if left & contents.double else 'is'} {total or 'empty'}"
    if single(left) and node.side:
        return f"{name} may add its {amounts[-1]}"
    if not left & ~contents.lone and amounts == members(left):
        return f"{name} is {either(amounts)}"
    return f"{name} ({w.values(share.cell, left)}{_doubt(w, node, term)}) {verb} {_amounts(node, amounts)}"


def _zones(w: Words, node: Multiple) -> str:
    """Which cells count, or count double."""
    terms = _terms(node).values()
    zones = [term.zone for term in terms if term.zone is not None]
    if not node.side:
        return w.facts(zones)
    w.stated.update(zones)
    side, lying = (IN, "in zones") if node.side == "in" else (OUT, "out of the zones")
    adding = {node.cell, *(share.cell for share in node.shares if any(share.amounts))}
    sides = {term.cell: w.left(zone) for term, zone in zip(terms, zones)}
    surely = [cell for cell in sides if sides[cell] == side]
    perhaps = [cell for cell in sides if cell in adding and cell not in surely]
    if not surely:
        return f"any digits {lying} lie in {w.cells(perhaps, 'or')}" if perhaps else f"no digit is {lying}"
    subject = f"the cells {lying} are" if surely[1:] or perhaps else f"the one cell {lying} is"
    return f"{subject} {w.cells(surely)}" + f", and perhaps {w.cells(perhaps)}" * bool(perhaps)


def _adding(w: Words, node: Multiple) -> str:
    """What each of the shares adds, and what they come to."""
    shares = [share for share in node.shares if any(share.amounts) or not node.side]
    w.stated.update(share.cell for share in node.shares)
    fixed = [share for share in shares if not share.amounts[1:] and single(w.left(share.cell))]
    plain = node.side or w.board.contents.one_digit
    if plain and fixed[1:]:
        amounts = [share.amounts[0] for share in fixed]
        subject = "the filled ones" if node.side else w.names(share.cell for share in fixed)
        clauses = [f"{subject} add up to {' + '.join(map(str, amounts))} = {sum(amounts)}"]
        shares = [share for share in shares if share not in fixed]
    else:
        clauses = []
    clauses += [_worth(w, node, share) for share in shares]
    return joined(clauses) + f", making {_amounts(node, node.makes)}" * (len(clauses) > 1)


def _demand(w: Words, node: Multiple, last: Term) -> str:
    remainders = sorted({amount % node.modulus for amount in node.needs})
    verb = _verb(w, node)
    if node.modulus > 2 and remainders == list(range(1, node.modulus)):
        return f"cannot {verb} a multiple of {node.modulus}"
    if remainders and node.modulus <= w.board.digits[-1] and not remainders[_FEW:]:
        return f"must {verb} {multiple(remainders, node.modulus)}"
    most = max(last.amounts(w.board.contents, w.left(last.cell) | w.board.contents.lone, _sides(w, last)))
    amounts = [amount for amount in node.needs if amount <= most] or node.needs[:1]
    return f"must {verb} {either(spans(amounts))}, for {_goal(node)}" if amounts else f"cannot make up {_goal(node)}"


def _sifting(w: Words, node: Multiple, last: Term) -> str:
    """What the last cell's own candidates add, where that is not plain to see."""
    contents, left, sides = w.board.contents, w.left(last.cell), _sides(w, last)
    values = sorted(members(left), key=lambda value: not value)
    amounts = [sorted(last.amounts(contents, 1 << value, sides)) for value in values]
    facts = w.facts([last.cell])
    if single(left):
        return f"It is {w.values(last.cell, left)}"
    if len(values) > _FEW_CANDIDATES:
        return capital(facts)
    if all(len(own) == 1 for own in amounts) and any(own != [value] for own, value in zip(amounts, values)):
        labels = listed(w.values(last.cell, 1 << value) for value in values)
        return f"Its candidates {labels} {'add' if node.side else 'are worth'} {listed(own[0] for own in amounts)}"
    return f"It is {w.values(last.cell, left)}" * (bool(facts) or not contents.one_digit)


def failing(w: Words, node: Multiple) -> str:
    """What follows "would", in a case that fails."""
    (tried,), contents = w.supposed, w.board.contents
    rest = ~contents.clashing[members(w.supposed[tried])[0]]
    hit = [s.cell for s in node.shares if any(s.amounts) and w.sees(tried, s.cell) and w.left(s.cell) & ~rest]
    left = listed(f"{w.name(cell)} only {w.values(cell, w.left(cell) & rest)}" for cell in hit if w.left(cell) & rest)
    return (
        f"leave {left}, and " * bool(left)
        + f"bring the {'digits there' if node.side else 'sum'} to {either(node.makes)}"
    )


def setting(w: Words, node: Multiple) -> str:
    """The sentences before a few cases, with a space after them."""
    law, name, zones = node.clue.source.law, w.clue(node.clue), _zones(w, node)
    if node.side:
        w.stated.update(share.cell for share in node.shares if not any(share.amounts))
        return capital(f"{law.at} {name}, {zones}, which must add up to {_goal(node)}. ")
    return capital(f"{name} must add up to {_goal(node)}. ") + capital(f"{zones}. ") * bool(zones)


@tell.register
def _remainders(node: Multiple, w: Words) -> str:
    place, zones, adding = f"{node.clue.source.law.at} {w.clue(node.clue)}", _zones(w, node), _adding(w, node)
    if node.side:
        sentences = [f"{place}, {zones}", adding]
    else:
        sentences = [zones, f"{place}, {adding}" if adding else f"{w.clue(node.clue)} is a single cell"]
    if node.cell is None:
        sentences.append(f"that cannot make {_goal(node)}")
    else:
        last = _terms(node)[node.cell]
        left, shown = w.left(last.cell), w.conclusions or {}
        demand = _demand(w, node, last) + _doubt(w, node, last) * (last.zone not in shown)
        demand = f"so {w.name(last.cell)} {demand}" if node.shares else f"{sentences.pop()}, so it {demand}"
        sifting, kept = _sifting(w, node, last), w.known[last.cell] & shown.get(last.cell, -1)
        if sifting and single(kept) and not single(left) and list(shown) == [last.cell] and not w.ending:
            sentences += [demand, f"{sifting}, so {w.placing(last.cell, lowest(kept))}"]
        else:
            sentences += [demand, w.so(sifting)[:-1]] if sifting else [f"{demand}: {w.result()}"]
    return " ".join(f"{capital(sentence)}." for sentence in sentences if sentence)
