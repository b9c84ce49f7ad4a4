"""Words the arguments about cells, and sets of cells, that hold the same digits."""

from collections.abc import Iterator, Sequence

from explainer.model.argument import Cited, cited
from explainer.model.bits import members, single, union
from explainer.model.constraints import Sum, Unlike
from explainer.model.equalities import Homes, Less, TwinPointing, Twins
from explainer.model.phrases import capital, framed, listed, spelled
from explainer.render.sentences.counts import needing, where
from explainer.render.sentences.sums import is_equality
from explainer.render.sentences.words import Words, joined, tell

_FEW = 3  # candidates


def linked_by(w: Words, links: Sequence[Cited]) -> str:
    """The kinds of clue, and the steps, that make cells equal."""
    tags = {link.source.tag: None for link in links if link.source.lines and link.source.tag}
    others = [link.pieces[0] for link in links if not (link.source.lines and link.source.tag)]
    return listed(filter(None, [*tags, w.clues(others)]))


def _equal(w: Words, twins: Sequence[Twins]) -> str:
    """`r1c1 equals r5c5 (step 4)`, as a sentence with a space after it; unless that has just been shown."""
    last = w.memory.clue[0] if isinstance(w.memory.clue, tuple) else w.memory.clue
    news = [t for t in twins if t.by[1:] or t.by and t.by[0].pieces[0] is not last]
    told = [f"{w.name(t.cells[0])} equals {w.names(t.cells[1:])} ({linked_by(w, t.by)})" for t in news]
    return f"{listed(told)}. " * bool(told)


def _unlike(w: Words, cells: Sequence[int], others: Sequence[int], results: Sequence[Cited]) -> dict[int, Unlike]:
    """Those others that none of the cells sees, each with a result that parts it from one of them."""
    pieces = [piece for result in results for piece in result.pieces if isinstance(piece, Unlike)]
    unseen = (other for other in others if not any(w.sees(cell, other) for cell in cells))
    return {other: piece for other in unseen for piece in pieces if any(piece.parts(cell, other) for cell in cells)}


def _differing(w: Words, cells: Sequence[int], places: Sequence[int], results: Sequence[Cited]) -> str:
    """`r1c1 sees r1c5 and differs from r2c4 (step 3)`, for a cell and those equal to it."""
    unlike = _unlike(w, cells, places, results)
    seen = [place for place in places if place not in unlike]
    who, s = (f"between them, {w.names(cells)}", "") if cells[1:] else (w.name(cells[0]), "s")
    is_plain = all(any(w.sees(cell, place) for cell in cells) for place in seen)
    if not unlike:
        return f"{who} see{s} {'all of those' if is_plain else 'each of those cells, or its equal'}"
    sight = framed(f"see{s} ", w.cells(seen), f"{' (or an equal)' * (not is_plain)} and ")
    whence = framed(" (", _whence(w, [cited(result) for result in unlike.values()]), ")")
    return f"{who} {sight}differ{s} from {w.cells(unlike)}{whence}"


def _moved(node: TwinPointing, w: Words) -> str:
    """Each place that the targets do not see gives way to an equal cell that they do. Empty if one has none."""
    targets, places, links = list(w.conclusions or ()), list[int](), list[Twins]()
    for place in node.need.places:
        twins = next((twins for twins in node.twins if place in twins.cells), Twins((place,), ()))
        seen = [cell for cell in (place, *twins.cells) if all(w.sees(target, cell) for target in targets)]
        if not seen:
            return ""
        places.append(seen[0])
        links += [Twins((place, seen[0]), twins.by)] * (seen[0] != place)
    alike: dict[str, list[str]] = {}
    for link in links:
        alike.setdefault(linked_by(w, link.by), []).append(" equals ".join(map(w.name, link.cells)))
    equal = listed(f"{listed(some)} ({by})" for by, some in alike.items())
    digits = listed(map(w.a, members(node.need.digits)))
    there = f"there is {digits} in {w.cells(places, 'or')}"
    there = there if single(node.need.digits) else f"{w.cells(places)} hold {digits} between them"
    ending = w.but(they=tuple(targets)).so(f"{w.cells(targets)} {w.seeing(targets, places)}", denied=True)
    if not links or not w.board.contents.one_digit:
        return ""
    if step := w.memory.takers.get(shown := (node.need.digits, frozenset(places))):
        w.since(node.need.by.vars)
        return f"As {w.when(step)}, {there}. {ending}"
    if w.is_true:
        w.memory.takers[shown] = w.memory.step
    return f"{_held(node, w)}. {equal}, so {there}. {ending}"


def _held(node: TwinPointing, w: Words) -> str:
    return capital(needing(w, node.need) if node.need.reason else where(w, node.need))


@tell.register
def _twin_pointing(node: TwinPointing, w: Words) -> str:
    cells, targets = node.twins[0].cells, list(w.conclusions or ())
    if cells[0] not in targets and (text := _moved(node, w)):
        return text
    held = _held(node, w)
    sight = _differing(w, cells if cells[0] in targets else targets[:1], node.need.places, node.unlike)
    if targets[1:]:
        sight = f"{w.cells(targets)} see each of those cells, or its equal"
    w = w.but(they=() if cells[0] in targets else tuple(targets))
    return f"{_equal(w, node.twins)}{held}. {capital(w.so(sight, denied=True))}"


@tell.register
def _homes(node: Homes, w: Words) -> str:
    cells, house, noun = [each.cells[0] for each in node.twins], node.house.source.name, w.board.contents.noun
    if isinstance(w.derives, Unlike):
        return _pointing(node, w, w.derives.vars[1:])
    if _is_pencilled(node, w):
        held = w.values(cells[0], w.known[cells[0]])
        question = f"Where does the {noun} in {w.name(cells[0])} ({held}) go in {house}?"
        reason, home = _ruled_out(node, w, "it"), w.name(node.places[0])
        only = f"The only {'other ' * bool(reason)}cell there that can be {held} is {home}{w.since()}"
        return f"{question} {capital(framed('', reason, '. '))}{only}, so {home} equals {w.name(cells[0])}."
    equal = _equal(w, node.twins)
    barred = capital("not in " + "; nor in ".join(_barred(node, w))) + w.since()
    w.again(w.derives)
    w.stated.update(cell for cell in node.house.vars if cell not in node.places)
    if not cells[1:]:
        few = w.known[cells[0]].bit_count() <= 3 and w.board.contents.one_digit
        held = f" ({w.values(cells[0], w.known[cells[0]])})" * few
        question = f"Where does the {noun} in {w.name(cells[0])}{held} go in {house}?"
        ending = f"So {w.names(node.places)} equals {w.name(cells[0])}" if node.places else "That leaves it no place"
        return f"{equal}{question} {barred}. {ending}."
    question = f"Where do the {spelled(len(cells))} {noun}s in {w.cells(cells)} go in {house}?"
    ending = "" if w.derives else f", and as {w.facts()}, {w.result()}"
    return f"{equal}{question} {barred}. So {w.cells(node.places)} hold the same {noun}s{ending}."


def _pointing(node: Homes, w: Words, others: Sequence[int]) -> str:
    """A digit has a few places in a house, and these other cells differ from them all."""
    (twins,), places, equal = node.twins, node.places, _equal(w, node.twins)
    name, rest = w.name(twins.cells[0]), [cell for cell in node.house.vars if cell not in places]
    is_plain = all(w.sees(twins.cells[0], cell) for cell in rest)
    why = ", as it sees the rest" if is_plain else f": not in {'; nor in '.join(_barred(node, w))}{w.since()}"
    w.again(w.derives)
    w.stated.update(rest)
    seeing = [other for other in others if all(w.sees(other, place) for place in places)]
    reasons = [f"{w.cells(seeing)} {w.seeing(seeing, places)}"] if seeing else []
    reasons += [_differing(w, [other], places, node.unlike) for other in others if other not in seeing]
    ending = "they differ" if others[1:] else f"{w.cells(others)} differs"
    held = f"In {node.house.source.name}, {name}'s {w.board.contents.noun} is in {w.cells(places, 'or')}{why}."
    return f"{equal}{held} {joined(reasons)}, so {ending} from {name}."


def _is_pencilled(node: Homes, w: Words) -> bool:
    """Whether it follows one cell that has so few candidates that their places in the house are seen at a glance."""
    is_one = not (node.twins[1:] or node.twins[0].cells[2:] or node.less or node.unlike)
    is_one &= w.board.contents.one_digit and w.derives is not None
    return is_one and 1 < w.known[node.twins[0].cells[0]].bit_count() <= _FEW


def _ruled_out(node: Homes, w: Words, name: str) -> str:
    """`it sees r1c2`: why a digit is in no other cell of the house that could take it. `name` stands for its cell."""
    (twins,), (home,) = node.twins, node.places
    cell, matched = twins.cells[0], {other for match in node.matches for other in match.cells}
    w.again(w.derives)
    w.stated.update(node.house.vars)

    def holder(other: int) -> str:
        own = next((own for own in twins.cells if w.sees(own, other)), None)
        whence = framed(", by ", _whence(w, twins.by))
        return "" if own is None else name if own == cell else f"{w.name(own)} (equal to {w.name(cell)}{whence})"

    seen: dict[str, list[int]] = {}
    for other in node.house.vars:
        if other != home and other not in matched and w.known[other] & w.known[cell] and holder(other):
            seen.setdefault(holder(other), []).append(other)
    reasons = [f"{who} sees {w.cells(others)}" for who, others in seen.items()]
    for match in node.matches:
        same = f"the same {w.board.contents.noun}s as" if match.cells[1:] else "equal to"
        who, whence = listed(dict.fromkeys(map(holder, match.others))), framed(", by ", _whence(w, match.by))
        reasons.append(f"{who} sees {w.cells(match.others)} ({same} {w.cells(match.cells)}{whence})")
    return joined(reasons)


def _whence(w: Words, links: Sequence[Cited]) -> str:
    """Nothing, if they are all results of this very step."""
    is_fresh = all(w.memory.results.get(link.pieces[0]) == w.memory.step for link in links)
    return "" if is_fresh else w.clues([link.pieces[0] for link in links])


def coloured(steps: Sequence[tuple[Words, Homes]]) -> str:
    """For further cells with the same two candidates as the one that has just been followed; then the colours."""
    w, node = steps[0]
    digits, links = w.values(cell := node.twins[0].cells[0], w.known[cell]), []
    for w, node in steps:
        name, home = w.name(node.twins[0].cells[0]), w.name(node.places[0])
        reason = _ruled_out(node, w, name)
        its = "its" if reason and not (node.twins[0].cells[1:] or node.matches) else f"{name}'s"
        links.append(f"In {node.house.source.name}, {framed('', reason, ', so ')}{its} digit is in {home}{w.since()}.")
    colours: list[set[int]] = []
    for result, step in w.memory.results.items():
        is_known = result is w.derives or result in w.position.derived
        if step == w.memory.step and is_known and isinstance(result, Sum) and is_equality(result):
            met = [colour for colour in colours if colour.intersection(result.vars)]
            colours = [*(colour for colour in colours if colour not in met), set(result.vars).union(*met)]
    first, *rest = [w.cells(sorted(colour)) for colour in sorted(colours, key=len, reverse=True)] or [""]
    ending = f"So {first} are equal{framed('; and so are ', '; and '.join(rest))}." * any(len(c) > 2 for c in colours)
    return " ".join(
        filter(
            None, [f"Follow {'more cells that are' if steps[1:] else 'another cell that is'} {digits}.", *links, ending]
        )
    )


def _barred(node: Homes, w: Words) -> Iterator[str]:
    """The other cells of the house, by why the digits are not there."""
    sources, left = node.twins, [cell for cell in node.house.vars if cell not in node.places]
    who = "one of them" if sources[0].cells[2:] else w.names(sources[0].cells, "or") if sources[0].cells[1:] else "it"
    sees = "they see" if sources[1:] else f"{who} sees"

    def seen(cell: int, twins: Twins) -> bool:
        return any(w.sees(own, cell) for own in twins.cells)

    if plain := [cell for cell in left if all(seen(cell, twins) for twins in sources)]:
        yield f"{w.cells(plain, 'or')}, which {sees}"
    if ones := [match for match in node.matches if not match.cells[1:]]:
        equals = ("their equals " if ones[1:] else "that cell's equal ") + w.names(match.others[0] for match in ones)
        whence = linked_by(w, [link for match in ones for link in match.by])
        seer = f"{w.name(sources[0].cells[0])} sees" if who == "it" and not sources[1:] else sees
        yield f"{w.names((match.cells[0] for match in ones), 'or')}, as {seer} {equals} ({whence})"
    for match in (match for match in node.matches if match not in ones):
        same = f"the same {w.board.contents.noun}s as {w.cells(match.others)} ({linked_by(w, match.by)})"
        yield f"{w.cells(match.cells, 'or')}, {same}, which {sees}"
    yield from _ordered(node.less, node.house.vars, w)
    told = {*plain, *(cell for match in node.matches for cell in match.cells)}
    unlike = {cell: by for twins in sources for cell, by in _unlike(w, twins.cells, left, node.unlike).items()}
    if unlike:
        whence = framed(" (", _whence(w, [cited(result) for result in unlike.values()]), ")")
        them = "one of them" if sources[1:] else who
        yield f"{w.cells(unlike, 'or')}, which differ{'s' * (len(unlike) == 1)} from {them}{whence}"
    told.update(unlike)
    told.update(cell for less in node.less for cell in (less.small, less.large))
    if rest := [cell for cell in left if cell not in told]:
        open_to = [twins.cells[0] for twins in sources if not all(seen(cell, twins) for cell in rest)]
        have = w.board.contents.options(union(w.known[cell] for cell in open_to))
        taken = all(w.position.placed >> cell & 1 for cell in rest)
        filled = f"as {w.cells(open_to)} cannot be {w.board.contents.options(union(w.known[cell] for cell in rest))}"
        yield f"{w.cells(rest, 'or')}, {filled if taken else f'which cannot be {have}'}"


def _ordered(orders: Sequence[Less], house: Sequence[int], w: Words) -> Iterator[str]:
    alike: dict[tuple[str, int, str], list[int]] = {}
    for less in orders:
        inside, word, other = (
            (less.small, "less", less.large) if less.small in house else (less.large, "more", less.small)
        )
        alike.setdefault((word, other, f"{less.by.source.law.at} {w.clue(less.by)}"), []).append(inside)
    for (word, other, place), cells in alike.items():
        yield f"{w.cells(cells, 'or')}, which {'are' if cells[1:] else 'is'} {word} than {w.name(other)} {place}"
