"""Where a case reads one clue or house twice, and one direct argument gives both results, it reads it once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from explainer.arguments.choice import argued
from explainer.model.argument import Pointing
from explainer.model.bits import mask_of, members, union
from explainer.model.constraints import Constraint, Facts
from explainer.model.inference import Filter, Inference, inferred
from explainer.propagate.position import Position
from explainer.propagate.view import View

_LONGEST = 14  # links; a longer case is beyond any look-ahead, and is told only in outline
_MOST_PLACES = 3


def fused(branch: Position, links: Sequence[Inference]) -> Sequence[Inference]:
    """The trimmed links of a branch, whose trail starts with its supposition."""
    while len(links) <= _LONGEST:
        if not (shorter := next((each for each in _fusings(branch, links) if _stands(branch, each, links)), None)):
            break
        links = shorter
    return links


def overtaken(branch: Position, links: Sequence[Inference], after: Sequence[Inference]) -> Iterator[tuple[int, int]]:
    """Values that were gone before the case began, and that a link now needs ahead of one that used to say so again."""
    start, peers, cells = branch.trail[0].domains, branch.view.peers, len(branch.view.peers)
    order = {link: index for index, link in enumerate(links)}
    for early, late in combinations(after, 2) if len(after) < len(links) else ():
        if order.get(late, -1) < order.get(early, len(links)):
            for var, mask in early.premises.items():
                seen = (m for v, m in late.conclusions.items() if var < cells and peers[var] >> v & 1)
                said = ~late.conclusions.get(var, -1) | union(seen)
                if gone := branch.model.variables[var].domain & said & ~mask & ~start[var]:
                    yield var, gone


def _stands(branch: Position, shorter: Sequence[Inference], links: Sequence[Inference]) -> bool:
    """Whether each link has its premises, and all is placed as before. One reading may have to place a digit first."""
    ends = branch.rewound(1), branch.rewound(1)
    for position, some in zip(ends, (shorter, links)):
        for link in some:
            if not position.knows(link.premises):
                return False
            position.apply(link)
    return not ends[1].placed & ~ends[0].placed


def _fusings(branch: Position, links: Sequence[Inference]) -> Iterator[list[Inference]]:
    effects: list[Facts] = []
    for (i, first), (j, second) in combinations(enumerate(links), 2):
        readers, pointed = _readers_of(branch.view, first, second), _pointed(branch, first, second)
        if not readers and not pointed:
            continue
        effects = effects or list(_effects(branch, links))
        later = [i]  # the first, and what rests on it
        for k in range(i + 1, j):
            later += [k] * any(_rests_on(links[k], effects[each]) for each in later)
        if any(_rests_on(second, effects[k]) for k in later[1:]):
            continue
        early = [link for k, link in enumerate(links[:j]) if k not in later]
        if pointed and not _rests_on(replace(second, conclusions={}), effects[i]):
            yield [*early, pointed, *(links[k] for k in later[1:]), *links[j + 1 :]]
        for both in filter(None, (_both(branch, clue, first, second, effects[i]) for clue in readers)):
            yield [*early, both, *(links[k] for k in later[1:]), *links[j + 1 :]]


def _pointed(branch: Position, first: Inference, second: Inference) -> Inference | None:
    """Several digits of a house point as one where they lie in the same few cells."""
    a, b, peers = first.argument, second.argument, branch.view.peers
    if not (isinstance(a, Pointing) and isinstance(b, Pointing)) or first.cites != second.cites:
        return None
    places, targets = tuple(sorted({*a.need.places, *b.need.places})), first.conclusions | second.conclusions
    if first.filter or second.filter or not branch.board.contents.one_digit or not a.need.by.source.house:
        return None
    if not (a.need.places[1:] and b.need.places[1:]) or any(mask_of(places) & ~peers[cell] for cell in targets):
        return None
    digits = a.need.digits | b.need.digits
    rest = branch.board.anything & ~digits
    premises = {cell: rest for cell in a.need.by.vars if cell not in places}
    node = Pointing(replace(a.need, digits=digits, places=places))
    return inferred(node, _together(first, second), premises, first.cites) if len(places) <= _MOST_PLACES else None


def _together(first: Inference, second: Inference) -> Facts:
    return first.conclusions | {var: mask & first.conclusions.get(var, -1) for var, mask in second.conclusions.items()}


def _readers_of(view: View, first: Inference, second: Inference) -> list[Filter]:
    """The filters that read all that the two cite."""
    if not (first.filter and second.filter and first.argument and second.argument):
        return []
    pieces, told = {*first.cites, *second.cites}, {*first.conclusions, *second.conclusions}
    near = dict.fromkeys([first.filter, second.filter, *view.kept(_by_piece).get(first.cites[0], ())])
    return [clue for clue in near if pieces.issubset(clue.cites) and told.issubset(clue.vars) and not clue.precise]


def _by_piece(view: View) -> dict[Constraint, list[Filter]]:
    lemmas = (clue for each in view.model.techniques if each.filters for clue in view.kept(each.filters))
    found: dict[Constraint, list[Filter]] = {}
    for clue in (*lemmas, *view.joints):
        for piece in clue.cites:
            found.setdefault(piece, []).append(clue)
    return found


def _effects(branch: Position, links: Sequence[Inference]) -> Iterator[Facts]:
    """For each link, the values that it rules out of what the supposition left: itself, or by placing a digit."""
    position = branch.rewound(1)
    start, clashing, peers = position.domains, branch.board.contents.clashing, branch.view.peers
    for link in links:
        placed = position.placed
        position.apply(link)
        gone = {var: start[var] & ~mask for var, mask in link.conclusions.items()}
        for cell in members(position.placed & ~placed):
            taken = clashing[position.domains[cell].bit_length() - 1]
            gone |= {peer: gone.get(peer, 0) | start[peer] & taken for peer in members(peers[cell])}
        yield gone


def _rests_on(link: Inference, gone: Facts) -> bool:
    """It may need those values gone, as a premise or to leave a cell one digit."""
    needs = (*((var, ~mask) for var, mask in link.premises.items()), *link.conclusions.items())
    return any(gone.get(var, 0) & values for var, values in needs)


def _both(branch: Position, clue: Filter, first: Inference, second: Inference, gone: Facts) -> Inference | None:
    domains = dict(zip(clue.vars, branch.model.domains(clue.vars)))
    premises = {
        var: domain & first.premises.get(var, -1) & (second.premises.get(var, -1) | gone.get(var, 0))
        for var, domain in domains.items()
    }
    shown, left = {} if second.impossible else _together(first, second), clue.narrow(tuple(premises.values()))
    if second.impossible != (not left) or any(m & ~shown.get(var, -1) for var, m in zip(clue.vars, left or ())):
        return None
    bare = Inference(None, clue.cost, shown, premises, clue.cites, clue, impossible=second.impossible)
    found = argued(branch.model, branch.view.peers, bare, whole=True)
    if not found or not found.argument or found.argument.cost > first.cost + second.cost:
        return None
    return replace(found, premises={v: mask for v, mask in premises.items() if mask != domains[v]}, conclusions=shown)
