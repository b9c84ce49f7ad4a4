"""Words chains and wings."""

from collections.abc import Sequence

from explainer.model.argument import Chain, Cited, Link, Spot, Wing
from explainer.model.bits import mask_of, single, union
from explainer.model.phrases import capital, framed, listed
from explainer.render.sentences.words import Words, tell


def _whence(w: Words, link: Link) -> str:
    return w.since(link.house.vars if link.house else link.start.cells)


def _choice(w: Words, link: Link) -> str:
    start, end = link.start, link.end
    if link.house:
        places = w.cells(start.cells + end.cells, "or")
        return f"the {w.digit(start.digit)} in {link.house.source.name} must be in {places}{_whence(w, link)}"
    if w.memory.shown == {start.cells[0]: 1 << start.digit | 1 << end.digit}:  # the sentence before has given them
        return f"take {w.name(start.cells[0])}"
    return f"{w.name(start.cells[0])} is {w.digits(1 << start.digit | 1 << end.digit)}{_whence(w, link)}"


def _by(w: Words, clue: Cited) -> str:
    source = clue.source
    return source.law.via or f"{source.law.at if source.name else 'by'} {w.clue(clue)}"


def _not(w: Words, cells: Sequence[int], digits: str, clue: Cited | None, how: str = "") -> str:
    """`its whisper neighbour r6c7 cannot be 3`"""
    if clue and (partner := clue.source.law.partner):
        return f"its {partner}{'s' * (len(cells) > 1)} {w.cells(cells)} cannot be {digits}"
    return f"{w.cells(cells)} cannot be {digits}{f' {_by(w, clue)}' if clue else how}"


def _onward(w: Words, before: Spot, link: Link, clue: Cited | None) -> str:
    """What the spot before does to a link."""
    start, end = link.start, link.end
    how = f" {_by(w, clue)}" if clue else w.otherwise(before.cells, start.cells)
    if not link.house:
        held = w.digits(1 << start.digit | 1 << end.digit) + w.since(start.cells, True)
        return f"{w.name(start.cells[0])} ({held}) must be {w.digit(end.digit)}{how}"
    gone = f"{_not(w, start.cells, w.digit(start.digit), clue, how)}, so " * (before.cells != start.cells)
    place = w.cells(end.cells, "or")
    return f"{gone}the {w.digit(end.digit)} in {link.house.source.name} is in {place}{_whence(w, link)}"


def _as_before(node: Chain, w: Words) -> str:
    """For a chain that the guide has given through the very same cells, with another digit or with two swapped."""
    spots = [spot for link in node.links for spot in (link.start, link.end)]
    joins = tuple(clue and clue.pieces for clue in (node.ends[0], *node.joins, node.ends[1]))
    route = tuple(spot.cells for spot in spots), tuple(link.house for link in node.links), joins
    digits = [spot.digit for spot in spots]
    if not w.is_true:
        return ""
    for way in 1, -1:
        old, step = w.memory.chains.get(tuple(each[::way] for each in route), (digits, 0))
        pairs = set(zip(old, digits[::way]))
        if step and len({frozenset(pair) for pair in pairs}) == 1 and all(a != b for a, b in pairs):
            swapped = mask_of(digits)
            how = f"for the {w.digits(swapped)} too" if single(swapped) else f"with {w.digits(swapped, 'and')} swapped"
            return f"The chain {w.when(step)} works {how}, so {w.result(denied=True)}."
    w.memory.chains[route] = digits, w.memory.step
    return ""


@tell.register
def _chain(node: Chain, w: Words) -> str:
    first, last = node.links[0], node.links[-1]
    moves = [_onward(w, *each) for each in zip((link.end for link in node.links), node.links[1:], node.joins)]
    then = ". ".join(f"{lead}{move}" for lead, move in zip(("", "Then ", "In turn, ", "Then "), moves))
    ends, shown = (first.start, last.end), w.conclusions or {}
    at, moved = (f"in {w.cells(s.cells, 'or')}" if first.house else w.digit(s.digit) for s in (first.start, first.end))
    one, other = f"it is {at}", f"it is {moved}"
    targets, cells = list(shown), ends[0].cells + ends[1].cells
    if text := _as_before(node, w):
        return text
    if ends[0].digit == ends[1].digit and not any(node.ends):
        outcome = f"there is {w.a(ends[0].digit)} in {w.cells(dict.fromkeys(cells), 'or')}"
        whose = f"the {w.digit(first.start.digit)} in {first.house.source.name}" if first.house else w.name(cells[0])
        cases = f"If {other}, then {then}. Otherwise {whose} is {at}. Either way, {outcome}"
        ending = f"So {w.result()}." if set(targets) & set(cells) else _in_sight(w, targets, cells)
        return f"{capital(_choice(w, first))}. {cases}. {ending}"
    first_by, last_by = node.ends
    if targets[1:] and (set(targets) & set(cells) or len(set(shown.values())) > 1):
        by = framed(", ", listed(dict.fromkeys(_by(w, clue) for clue in node.ends if clue)))
        outcome = f"Either way{by}, {w.result(denied=True)}{w.otherwise(targets, cells) * (not by)}"
        return f"{capital(_choice(w, first))}. If {other}, then {then}. {outcome}."
    who, lost = w.cells(targets), union(w.known[var] & ~mask for var, mask in shown.items())
    sees = "see" if targets[1:] else "sees"
    if first_by:
        case = f"If {one}, {_not(w, targets, w.values(targets[0], lost), first_by)}. "
    elif tuple(targets) != ends[0].cells:
        case = f"If {one}, that rules {w.values(targets[0], lost)} out of {who}{w.otherwise(targets, ends[0].cells)}. "
    elif ends[1].cells == ends[0].cells and not last_by:
        kept = w.digits(1 << ends[0].digit | 1 << ends[1].digit)
        cases = f"If {other}, then {then}. So if {who} is not {w.digit(ends[0].digit)}, it is {w.digit(ends[1].digit)}"
        return f"{capital(_choice(w, first))}. {cases}: it is {kept}{w.leaving(shown)}."
    else:
        case = ""
    if last_by:
        then += f", and {'again ' * bool(first_by)}{_not(w, targets, w.values(targets[0], lost), last_by)}"
    elif tuple(targets) != ends[1].cells:
        then += f", which {who} {sees}{w.otherwise(targets, ends[1].cells)}"
    if first.house and not case:  # the cell is that digit's other place
        forced = f"the {w.digit(first.end.digit)} is in {w.cells(first.end.cells, 'or')}"
        tried = f"If {w.cells(targets, 'or')} is {w.values(targets[0], lost)}, {forced}"
        return f"{capital(_choice(w, first))}. {tried}. Then {then}. That is a clash, so {w.result(denied=True)}."
    return f"{capital(_choice(w, first))}. {case}If {other}, then {then}. Either way, {w.result(denied=True)}."


def _in_sight(w: Words, targets: list[int], cells: tuple[int, ...]) -> str:
    return f"{w.cells(targets)} {w.seeing(targets, cells)}, so {w.but(they=tuple(targets)).result(denied=True)}."


@tell.register
def _wing(node: Wing, w: Words) -> str:
    def held(cell: int) -> str:
        return f"{w.name(cell)} ({w.digits(w.mask(cell))})"

    text = f"{held(node.pivot)} sees {held(node.wings[0])} and {held(node.wings[1])}."
    seen = _in_sight(w, list(w.conclusions or ()), (node.pivot, *node.wings))
    return f"{text} Whichever it is, one of the three is {w.digit(node.digit)}. {seen}"
