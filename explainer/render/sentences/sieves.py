"""Finds the working behind a list of fillings: the longer list that one fact cuts down, and the order along a line."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from explainer.model.argument import Among, Cited, Fillings, Way
from explainer.model.bits import mask_of, members, single, union
from explainer.model.constraints import Var
from explainer.render.sentences.ways import cells_of, sum_of, unmirrored
from explainer.render.sentences.words import Words

_FEW = 3  # candidates
_MOST_SIEVED = 5  # fillings


def _ways(w: Words, clue: Cited, groups: Sequence[Sequence[Var]]) -> tuple[Way, ...]:
    """The fillings that the premises allow; none, if they take long to find."""
    if not w.board.contents.one_digit or w.board.contents.lettered or clue.source.law.way:
        return ()
    rows = w.rows(clue.pieces, w.as_known([*clue.vars, *(cell for group in groups for cell in group)]), True)
    found = {tuple(mask_of(row[cell] for cell in group) for group in groups) for row in rows}
    ways = sorted(found, key=lambda way: list(map(members, way)))
    return tuple(tuple(Among(tuple(group), values) for group, values in zip(groups, way)) for way in ways)


def wider(w: Words, node: Fillings) -> Fillings | None:
    """The list that these premises alone give, if it is longer than this one and still short."""
    ways = _ways(w, node.clue, [part.cells for part in node.ways[0]])
    is_longer = len(ways) > len(node.ways) and all(way in ways for way in node.ways)
    return replace(node, ways=ways, seats=()) if is_longer and not ways[_MOST_SIEVED:] else None


def path_of(clue: Cited) -> list[Var]:
    """Its cells from end to end, if it is one unbranched line of two steps or more."""
    steps = [set(piece.vars) for piece in clue.pieces]
    meeting = Counter(var for step in steps for var in step)
    if not steps[1:] or any(len(step) != 2 for step in steps) or max(meeting.values()) > 2:
        return []
    path = sorted(var for var, count in meeting.items() if count == 1)[:1]
    while path and (onward := [var for step in steps if path[-1] in step for var in step if var not in path]):
        path.append(onward[0])
    return path * (len(path) == len(meeting))


def readings_of(w: Words, clue: Cited) -> Fillings | None:
    """All that the premises let a line read from end to end, if that is a short list."""
    ways = _ways(w, clue, [[cell] for cell in path]) if (path := path_of(clue)) else ()
    return Fillings(clue, ways) if 0 < len(ways) <= _MOST_SIEVED else None


def as_readings(w: Words, node: Fillings) -> Fillings:
    """A line's fillings from end to end; its combinations too, each in the orders that it can have, if few."""
    path, sets = path_of(node.clue), sorted({union(part.values for part in way) for way in node.ways}, key=members)
    if node.clue.source.law.combination and node.ways[_FEW:] and 2 * len(sets) <= len(node.ways):
        if all(each.bit_count() == len(cells_of(node)) for each in sets):  # a run's many orders are told as its digits
            return replace(node, ways=tuple((Among(tuple(cells_of(node)), each),) for each in sets))
    if sum_of(node) or node.clue.source.law.way or set(path) != set(cells := cells_of(node)):
        return node
    if len(node.ways[0]) == len(path) and cells not in (path, path[::-1]):
        turned = [tuple(way[cells.index(cell)] for cell in path) for way in node.ways]
        return replace(node, ways=tuple(sorted(turned, key=lambda way: [part.values for part in way])))
    if node.ways[0][1:]:
        return node
    ways = tuple(way for way in _ways(w, node.clue, [[c] for c in path]) if sum(part.values for part in way) in sets)
    count = len(unmirrored(readings := replace(node, ways=ways, seats=()))) if ways else 0
    return readings if min(count, 3) == min(len(sets), 3) and count <= max(len(sets) + 1, _MOST_SIEVED) else node


def by_partner(w: Words, node: Fillings) -> str:
    """`r1c4 is 5 or 6, so r1c3 is 1 or 2. It sees a 1, so`: how one cell's few candidates settle a clue's last two."""
    cells = sorted((var for var in node.clue.vars if not single(w.mask(var))), key=lambda var: w.mask(var).bit_count())
    if (
        len(cells) != 2
        or w.having
        or w.memory.marked
        or not w.board.contents.one_digit
        or not all(map(w.model.is_cell, cells))
        or w.stated.intersection(cells)
    ):
        return ""
    (cell, other), law = cells, node.clue.source.law
    seen = union(w.mask(var) for var in node.clue.vars if var not in cells and w.sees(var, other))
    w = w.but(premises=w.premises | {other: w.mask(other) & ~(seen * (other not in w.premises))})
    is_listed = w.claim(other, w.mask(other)) == w.values(other, w.mask(other))
    if w.mask(cell).bit_count() > _FEW or is_listed or w.mask(other) == w.board.anything:
        return ""
    rows = w.rows(node.clue.pieces, w.as_known(node.clue.vars) | {other: w.board.anything})
    partners = mask_of(row[other] for row in rows if row[other] != row[cell] or not w.sees(cell, other))
    if not 1 < partners.bit_count() <= _FEW or not single(partners & w.mask(other)) or partners == w.mask(cell):
        return ""
    if not sum_of(node) and not law.partner or len(w.premises.keys() - w.stated) > 2:
        return ""
    lead = "then" if cell in w.just_shown() and w.memory.shown[cell] == w.mask(cell) else f"{w.facts([cell])}, so"
    w.stated.add(cell)
    who = w.name(other) if sum_of(node) else f"its {law.partner} {w.name(other)}"
    if w.is_denial(other, w.mask(other)):  # it need only lack those
        w = w.but(premises=w.premises | {other: w.board.anything & ~(partners & ~w.mask(other))})
    return f"{lead} {who} is {w.values(other, partners)}. But {w.facts([other])}, so"


def deciding(w: Words, node: Fillings) -> tuple[Var, Fillings] | None:
    """On a line with one filling: the cell that is best looked at last, and the readings that it decides between."""
    known = [var for var in w.premises if not single(w.mask(var))]
    if not path_of(node.clue) or sum(not single(w.known[var]) for var in node.clue.vars) < 3:
        return None
    lists = ((var, wider(w.but(premises={v: m for v, m in w.premises.items() if v != var}), node)) for var in known)
    return min(((var, each) for var, each in lists if each), key=lambda pair: len(pair[1].ways), default=None)
