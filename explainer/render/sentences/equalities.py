"""Words the arguments about cells, and sets of cells, that hold the same digits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations

from explainer.model.argument import Cited, cited
from explainer.model.bits import members, single, union
from explainer.model.constraints import Sum, Unlike
from explainer.model.equalities import Homes, Less, Match, TwinPointing, Twins
from explainer.model.phrases import capital, framed, grouped, listed, spelled
from explainer.render.sentences.counts import needing, where
from explainer.render.sentences.sums import is_equality
from explainer.render.sentences.words import Words, tell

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


def _as_equal(w: Words, cell: int, other: int, links: Sequence[Cited], owner: str = "") -> str:
    """`r1c3's clone r5c4`, or `r1c3's equal r5c4 (step 4)`. `owner` stands for the first cell."""
    direct = [link for link in links if {*link.vars} == {cell, other}][:1]
    owner = owner or f"{w.name(cell)}'s"
    if direct and direct[0].source.lines and (partner := direct[0].source.law.partner):
        return f"{owner} {partner} {w.name(other)}"
    whose = "it" if owner == "its" else w.name(cell)
    return f"{w.name(other)} (equal to {whose}{framed(', by ', _whence(w, direct or links))})"


def _sights(
    w: Words, classes: Sequence[Sequence[int]], cells: Iterable[int], matches: Sequence[Match]
) -> dict[tuple[int, ...], list[str]]:
    """Who sees what: for each class of equal cells, the one that sees each cell, or else the cells that match it."""
    viewers: dict[tuple[int, int], list[int]] = {}  # by the cell and the index of its match, or -1
    for cell in cells:
        ways = [(-1, (cell,)), *((i, match.others) for i, match in enumerate(matches) if cell in match.cells)]
        for own in classes:
            for index, shown in ways:
                seeing = [next((one for one in own if w.sees(one, other)), -1) for other in shown]
                if -1 not in seeing:
                    viewers.setdefault((cell, index), []).extend(seeing)
                    break
    seen: dict[tuple[int, ...], dict[int, list[int]]] = {}
    for (cell, index), who in viewers.items():
        seen.setdefault(tuple(dict.fromkeys(who)), {-1: []}).setdefault(index, []).append(cell)

    def matched(match: Match) -> str:
        if not match.cells[1:]:
            return _as_equal(w, match.cells[0], match.others[0], match.by)
        same = f"the same {w.board.contents.noun}s as {w.cells(match.cells)}"
        return f"{w.cells(match.others)} ({same}{framed(', by ', _whence(w, match.by))})"

    order = [cell for own in classes for cell in own]
    found = {}
    for some in sorted(seen, key=lambda who: (-len(who), order.index(who[0]))):
        names = grouped(map(w.name, plain := seen[some].pop(-1)))
        names[-1:] = [name + w.otherwise(plain, some) for name in names[-1:]]
        found[some] = [*names, *(matched(matches[index]) for index in seen[some])]
    return found


def _told(w: Words, sights: Mapping[tuple[int, ...], list[str]], names: Mapping[int, str]) -> list[str]:
    """`r1c1 sees r1c5 and r2c4's clone r7c1`, for each viewer. Some have other `names` than their own."""
    return [
        f"{w.cells(who) if who[1:] else names.get(who[0], w.name(who[0]))} see{'s' * (not who[1:])} {listed(seen)}"
        for who, seen in sights.items()
    ]


def _in_turn(clauses: Sequence[str]) -> str:
    """Clauses that may each end in a list."""
    return "; ".join(clauses) if clauses[2:] else ", and ".join(clauses)


def _differing(
    w: Words,
    classes: Sequence[Sequence[int]],
    places: Sequence[int],
    results: Sequence[Cited],
    matches: Sequence[Match] = (),
) -> list[str]:
    """`r1c1 sees r1c5`, `r1c1 differs from r2c4 (step 3)`: how each class of equal cells differs from the places."""
    clauses = _told(w, _sights(w, classes, places, matches), {})
    for own in classes:
        unlike = _unlike(w, own, places, results)
        for cell in own:
            if others := [other for other, result in unlike.items() if result.parts(cell, other)]:
                whence = framed(" (", _whence(w, [cited(unlike.pop(other)) for other in others]), ")")
                clauses.append(f"{w.name(cell)} differs from {w.cells(others)}{whence}")
    return clauses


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
    own = [twins for twins in node.twins if not set(targets).isdisjoint(twins.cells)]
    classes = {next((t.cells for t in own if target in t.cells), (target,)): None for target in targets}
    matches = [Match((a,), (b,), t.by) for t in node.twins if t not in own for a, b in permutations(t.cells, 2)]
    held, sight = _held(node, w), _differing(w, [*classes], node.need.places, node.unlike, matches)
    return f"{_equal(w, own)}{held}. {capital(framed('', _in_turn(sight), '. '))}So {w.result(denied=True)}."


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
    is_few = not cells[1:] and w.known[cells[0]].bit_count() <= _FEW and w.board.contents.one_digit
    held = f" ({w.values(cells[0], w.known[cells[0]])}{w.since(cells, True)})" if is_few else ""
    barred = capital(_in_turn(_barred(node, w)))
    w.again(w.derives)
    w.stated.update(cell for cell in node.house.vars if cell not in node.places)
    if not cells[1:]:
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
    why = ", as it sees the rest" if is_plain else f": {_in_turn(_barred(node, w))}"
    w.again(w.derives)
    w.stated.update(rest)
    seeing = [other for other in others if all(w.sees(other, place) for place in places)]
    reasons = [f"{w.cells(seeing)} {w.seeing(seeing, places)}"] if seeing else []
    reasons += _differing(w, [[other] for other in others if other not in seeing], places, node.unlike)
    ending = "they differ" if others[1:] else f"{w.cells(others)} differs"
    held = f"In {node.house.source.name}, {name}'s {w.board.contents.noun} is in {w.cells(places, 'or')}{why}."
    return f"{equal}{held} {_in_turn(reasons)}, so {ending} from {name}."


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
    rivals = [c for c in node.house.vars if c != home and (c in matched or w.known[c] & w.known[cell])]
    sights = _sights(w, [twins.cells], rivals, node.matches)
    owner = "its" if name == "it" or (cell,) in sights else ""
    names = {own: _as_equal(w, cell, own, twins.by, owner) for own in twins.cells[1:]}
    return _in_turn(_told(w, sights, names | {cell: name}))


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
        where = f"{node.house.source.name} has {name}'s digit in {home}{w.since()}."
        links.append(capital(framed("", reason, ", so ") + where))
    colours: list[set[int]] = []
    for result, step in w.memory.results.items():
        is_known = result is w.derives or result in w.position.derived
        if step == w.memory.step and is_known and isinstance(result, Sum) and is_equality(result):
            met = [colour for colour in colours if colour.intersection(result.vars)]
            colours = [*(colour for colour in colours if colour not in met), set(result.vars).union(*met)]
    first, *rest = [w.cells(sorted(colour)) for colour in sorted(colours, key=len, reverse=True)] or [""]
    ending = f"So {first} are equal{framed('; and so are ', '; and '.join(rest))}." * any(len(c) > 2 for c in colours)
    return " ".join(filter(None, [f"Go on matching the cells that are {digits}.", *links, ending]))


def _barred(node: Homes, w: Words) -> list[str]:
    """Why the digits are in no other cell of the house."""
    classes, left = [twins.cells for twins in node.twins], [c for c in node.house.vars if c not in node.places]
    told = {cell for cell in left if all(any(w.sees(one, cell) for one in own) for own in classes)}
    told.update(cell for match in node.matches for cell in match.cells)
    told.update(cell for own in classes for cell in _unlike(w, own, left, node.unlike))
    clauses = _differing(w, classes, [cell for cell in left if cell in told], node.unlike, node.matches)
    clauses += _ordered(node.less, node.house.vars, w)
    told.update(cell for less in node.less for cell in (less.small, less.large))
    if rest := [cell for cell in left if cell not in told]:
        open_to = [own[0] for own in classes if not all(any(w.sees(one, cell) for one in own) for cell in rest)]
        if all(w.position.placed >> cell & 1 for cell in rest):
            theirs = w.board.contents.options(union(w.known[cell] for cell in rest))
            clauses.append(f"{w.cells(open_to)} cannot be the {theirs} in {w.cells(rest, 'or')}{w.since()}")
        else:
            have = w.board.contents.options(union(w.known[cell] for cell in open_to))
            clauses.append(f"{w.cells(rest)} cannot be {have}{w.since()}")
    return clauses


def _ordered(orders: Sequence[Less], house: Sequence[int], w: Words) -> Iterator[str]:
    alike: dict[tuple[str, int, str], list[int]] = {}
    for less in orders:
        inside, word, other = (
            (less.small, "less", less.large) if less.small in house else (less.large, "more", less.small)
        )
        alike.setdefault((word, other, f"{less.by.source.law.at} {w.clue(less.by)}"), []).append(inside)
    for (word, other, place), cells in alike.items():
        yield f"{w.cells(cells)} {'are' if cells[1:] else 'is'} {word} than {w.name(other)} {place}"
