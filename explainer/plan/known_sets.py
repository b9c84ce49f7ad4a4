"""Digits that go together are told together: a clue or a house is not read again for each digit that it holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations

from explainer.arguments.choice import fitted
from explainer.model.argument import (
    Bound,
    Fillings,
    Fish,
    HiddenSet,
    LastTerms,
    Lemma,
    NakedSet,
    Need,
    Pointing,
    Quota,
    Trials,
)
from explainer.model.bits import mask_of, members, single, union
from explainer.model.constraints import Distinct, Facts
from explainer.model.equalities import TwinPointing
from explainer.model.inference import Inference, inferred
from explainer.propagate.filters.sums import cliques
from explainer.propagate.position import Position
from explainer.techniques.classic.singles import seeing_all
from explainer.techniques.clues import ROUTINE

_SHORT_LIST = 4
_LAST_FEW = 3  # open cells
_SOON = 2  # inferences


def in_full(position: Position, told: Inference) -> Inference:
    """A pattern clears its houses of all that the reader has there, so that no later step finds it again."""
    node, lacking = told.argument, set(told.conclusions.values())
    if told.single or len(lacking) != 1 or not position.board.contents.one_digit:
        return told
    (mask,) = lacking
    match node:
        case HiddenSet(places=places):
            targets = set(places)
        case Fish(needs=needs, covers=covers):
            targets = {cell for house in covers for cell in house.vars} - {c for need in needs for c in need.places}
        case Pointing(need=Need(places=cells)) | NakedSet(cells=cells) if told.conclusions.keys().isdisjoint(cells):
            holders = {cell for cell in cells if isinstance(node, Pointing) or told.premises.get(cell, -1) & ~mask}
            houses = (house.cells for house in position.board.houses if holders <= set(house.cells))
            targets = {cell for house in houses for cell in house}
            others = (set(each.vars) for each in position.view.apart if holders <= set(each.vars))
            used = [own for own in others if not own.isdisjoint(told.conclusions.keys() - targets)]
            targets = targets.union(*used).difference(cells)
        case Quota(crowded=True, left=0, argument=None, house=house, takers=takers):
            taken = {cell for taker in takers for cell in taker.cells}
            cells = tuple(c for c in house.vars if c not in taken and position.domains[c] & node.digits)
            told, targets = replace(told, argument=replace(node, cells=cells)), set(cells)
        case TwinPointing(need=need, twins=twins) if not any(set(t.cells) & told.conclusions.keys() for t in twins):
            seen = -1
            for place in need.places:
                alike = {place}.union(*(each.cells for each in twins if place in each.cells))
                sights = (position.view.peers[cell] for cell in sorted(alike))
                seen &= next((sight for sight in sights if not mask_of(told.conclusions) & ~sight), 0)
            targets = set(members(seen)).difference(need.places, *(each.cells for each in twins))
        case _:
            return told
    more = {cell: mask for cell in sorted(targets) if position.domains[cell] & ~mask and position.domains[cell] & mask}
    return replace(told, conclusions=told.conclusions | more)


def settled_first(position: Position, told: Inference, wish: Facts) -> Inference | None:
    """Where a clue needs a digit by its list of fillings, the step that pencils that list in.

    That is worth a step if there is just one filling, or if it places a digit or rules out some of `wish`. Where the
    clue has one place for the digit, it is the step that puts it there.
    """
    node, domains = told.argument, position.domains
    if not isinstance(node, Pointing) or not node.need.reason:
        return None
    need, listed, clue = node.need, node.need.reason, getattr(told.filter, "clue", None)
    if isinstance(listed, Fillings) and clue:
        cells = [cell for part in listed.ways[0] for cell in part.cells]
        left = {c: union(part.values for way in listed.ways for part in way if c in part.cells) for c in cells}
        shown = {cell: mask for cell, mask in left.items() if domains[cell] & ~mask}
        wanted = (domains[c] & ~mask & wish.get(c, 0) or single(domains[c] & mask) for c, mask in shown.items())
        if shown and (not listed.ways[1:] or any(wanted)):
            bare = replace(told, argument=None, filter=clue, conclusions=shown, fitted=False)
            return fitted(position.model, position.view.peers, domains, bare, listed=True)
    if len(need.places) == 1 and single(need.digits) and position.board.contents.one_digit:
        if not single(domains[need.places[0]]):
            return replace(told, conclusions={need.places[0]: need.digits}, fitted=True)
    return None


def listed_now(position: Position, told: Inference, later: Sequence[Inference]) -> Inference | None:
    """A clue's short list of fillings, in place of one reading of it, if the list spares a later step another.

    So is the one combination of its last few cells, in place of a reading that would only chip at them.
    """
    is_a_step = isinstance(told.argument, Lemma) and bool(told.argument.law.partner)
    if not (is_a_step or isinstance(told.argument, Bound | LastTerms | Trials)):
        return None
    if not told.filter or not position.changes(told):
        return None
    if is_a_step:  # and straight back
        later = [each for each in later[:_SOON] if each.conclusions.keys() - told.conclusions.keys()]
    again = [each for each in later if each.cites == told.cites and not each.cases and position.changes(each)]
    domains, everything = position.domains, dict.fromkeys(told.filter.vars, -1)
    is_small = sum(not single(domains[var]) for var in everything) <= _LAST_FEW and not told.opening
    is_small &= all(map(position.model.is_cell, everything)) and position.board.contents.one_digit
    placing = {var: mask for var, mask in told.conclusions.items() if single(domains[var] & mask)}
    is_small &= not placing or len(placing) == 2 and not any(map(single, placing.values()))
    if not (again or told.opening or is_small) or isinstance(told.argument, Bound) and not told.argument.spare:
        return None
    found = fitted(position.model, position.view.peers, domains, told, everything, listed=True)
    if not isinstance(found.argument, Fillings) or len(found.argument.ways) > _SHORT_LIST:
        return None
    if told.opening:  # a cage's few combinations say more than its bounds
        return found if not is_a_step and not found.argument.ways[0][1:] and gives(domains, found, told) else None
    is_due = any(
        isinstance(each.argument, Pointing) and each.argument.need.reason for each in later[:_SOON] if each in again
    )
    spares = (is_a_step or not found.argument.ways[0][1:]) and any(gives(domains, found, each) for each in again)
    digits = {union(part.values for part in way) for way in found.argument.ways}
    settles = is_small and len(digits) == 1 and gives(domains, found, told)
    return found if is_due or spares or settles else None


def gives(domains: Sequence[int], stronger: Inference, other: Inference) -> bool:
    """Whether the first leaves the other nothing to do."""
    return not any(domains[v] & stronger.conclusions.get(v, -1) & ~mask for v, mask in other.conclusions.items())


def opening_sets(position: Position) -> Iterator[Inference]:
    """The naked sets that the opening list has shown, where they only clear their houses. Each is applied in turn."""
    read = (clue.vars for event in position.trail if (clue := event.inference.filter))
    clues = dict.fromkeys(tuple(var for var in some if not position.placed >> var & 1) for some in read)
    for cells in clues if position.board.contents.one_digit else ():
        domains, digits = position.domains, union(position.domains[cell] for cell in cells)
        houses = union(mask_of(house.cells) for house in position.board.houses if set(cells) <= set(house.cells))
        if houses and 1 < len(cells) == digits.bit_count():
            targets = [cell for cell in members(seeing_all(position, mask_of(cells))) if domains[cell] & digits]
            if targets and all(houses >> cell & 1 and (domains[cell] & ~digits).bit_count() > 1 for cell in targets):
                shown = dict.fromkeys(targets, position.board.anything & ~digits)
                found = inferred(NakedSet(tuple(sorted(cells)), digits), shown, dict.fromkeys(cells, digits))
                yield replace(found, opening=True, fitted=True)


def sets_left(position: Position, told: Inference, later: Sequence[Inference]) -> Iterator[Inference]:
    """The naked sets that an inference leaves among its cells, if later ones use them. Each is applied in turn."""
    if told.single or isinstance(told.argument, NakedSet | Pointing) or not position.board.contents.one_digit:
        return
    cells = [v for v in {*told.conclusions, *(told.filter.vars if told.filter else ())} if position.model.is_cell(v)]
    for digits in sorted({position.domains[v] for v in cells if v in told.conclusions}, key=int.bit_count):
        within = [cell for cell in sorted(cells) if not position.domains[cell] & ~digits]
        for group in cliques([cell for cell in within if not single(position.domains[cell])], position.view.peers):
            is_plain = any(set(group) <= set(house.cells) for house in position.board.houses) or set(group) == set(
                cells
            )
            if (
                is_plain
                and 1 < len(group) == digits.bit_count()
                and any(_uses(position, each, group, digits) for each in later)
            ):
                found = _from_set(position, tuple(sorted(group)), digits, {})
                if found and set(found.conclusions.values()) == {position.board.anything & ~digits}:
                    yield found


def _uses(position: Position, inference: Inference, cells: Sequence[int], digits: int) -> bool:
    """Whether a pattern rules out what the naked set would, and rests on its cells; or a clue reads what it clears."""
    node, seen = inference.argument, seeing_all(position, mask_of(cells))
    if not isinstance(node, Bound | Pointing) and inference.cost > ROUTINE and inference.filter and not position.failed:
        return any(position.domains[cell] & digits for cell in members(seen & inference.filter.mask))
    own = node.cells if isinstance(node, NakedSet) else node.need.places if isinstance(node, Pointing) else ()
    if inference.single or not set(own) & set(cells) or position.failed:
        return False
    return any(seen >> v & 1 and position.domains[v] & digits & ~mask for v, mask in inference.conclusions.items())


def crossing_off(position: Position, told: Inference) -> Inference | None:
    """What would cross an option off its list at sight: a pair, or a placed digit's partner on another clue."""
    if not told.filter or told.argument is None or isinstance(told.argument, Lemma) or told.impossible:
        return None
    if position.failed or not position.board.contents.one_digit:
        return None
    cells = [var for var in told.filter.vars if position.model.is_cell(var) and not position.placed >> var & 1]
    if not (found := list(_at_sight(position, cells, told))):
        return None
    listed = fitted(position.model, position.view.peers, position.domains, told).argument
    if not isinstance(listed, Fillings) or not listed.ways[1:]:
        return None
    return next((each for each in found if _kills(position.domains, each, listed)), None)


def _kills(domains: Sequence[int], inference: Inference, listed: Fillings) -> bool:
    """Whether it rules out one of the fillings."""

    def left(cells: Sequence[int]) -> int:
        return union(domains[cell] & inference.conclusions.get(cell, -1) for cell in cells)

    parts = (part for way in listed.ways for part in way if part.values.bit_count() == len(part.cells))
    return any(part.values & ~left(part.cells) for part in parts) and all(left([v]) for v in inference.conclusions)


def _at_sight(position: Position, cells: Sequence[int], told: Inference) -> Iterator[Inference]:
    domains, peers = position.domains, position.view.peers
    for clue in position.view.filters:
        if clue.source.law.partner and len(clue.vars) == 2 and not set(clue.cites) <= set(told.cites):
            if any(position.placed >> a & 1 and b in cells for a, b in permutations(clue.vars)):
                if (found := clue.infer(domains)) and not found.impossible:
                    if (found := fitted(position.model, peers, domains, found)).argument:
                        yield found
    for house in (house for house in position.board.houses if set(cells) & set(house.cells)):
        for pair in combinations((c for c in house.cells if domains[c].bit_count() == 2 and c not in cells), 2):
            if domains[pair[0]] == domains[pair[1]] and (found := _from_set(position, pair, domains[pair[0]], {})):
                yield found


def _cliques(position: Position, node: Bound) -> Iterator[list[int]]:
    """The cells of each group that have no candidate beyond those of one of them."""
    for group in node.groups:
        for mask in dict.fromkeys(position.domains[cell] for cell in group.cells):
            yield [cell for cell in group.cells if not position.domains[cell] & ~mask]


def as_a_set(position: Position, told: Inference) -> Inference | None:
    """The same conclusions from a naked set among the clue's cells or the digit's places, if the reader has one."""
    node, domains = told.argument, position.domains
    clue = node.need.by if isinstance(node, Pointing) and node.need.reason else None
    clue = node.clue if isinstance(node, Fillings) else clue
    cells = clue.vars if clue else node.need.places if isinstance(node, Pointing) and not told.single else ()
    if told.impossible or not position.board.contents.one_digit:
        return None
    groups = cliques([v for v in cells if not position.placed >> v & 1], position.view.peers)
    for group in _cliques(position, node) if isinstance(node, Bound) and node.spare else groups:
        digits = union(domains[cell] for cell in group)
        if 1 < len(group) == digits.bit_count() and all(map(position.model.is_cell, group)):
            if found := _from_set(position, tuple(sorted(group)), digits, told.conclusions):
                return found
    return None


def _from_set(position: Position, cells: tuple[int, ...], digits: int, goal: Facts) -> Inference | None:
    domains, anything = position.domains, position.board.anything
    seen = members(seeing_all(position, mask_of(cells)))
    whole = {cell: anything & ~digits for cell in seen if domains[cell] & digits}
    options = [(whole, dict.fromkeys(cells, digits))]
    for digit in members(digits):
        bit, holders = 1 << digit, [cell for cell in cells if domains[cell] >> digit & 1]
        premises = {cell: digits if cell in holders else digits & ~bit for cell in cells}
        if len(holders) == 1:
            options.append(({holders[0]: bit}, premises))
        elif holders:
            targets = members(seeing_all(position, mask_of(holders)) & ~mask_of(cells) & position.spots[digit])
            options.append((dict.fromkeys(targets, anything & ~bit), premises))
    for shown, premises in options:
        if shown and not any(domains[var] & shown.get(var, -1) & ~mask for var, mask in goal.items()):
            return replace(inferred(NakedSet(cells, digits), shown, premises), fitted=True)
    return None


def with_other_digits(position: Position, told: Inference) -> Inference | None:
    """Pointing, for every digit that a house or a clue keeps in just those places."""
    node, board = told.argument, position.board
    if isinstance(node, Pointing) and isinstance(node.need.reason, Fillings) and board.contents.one_digit:
        return _with_all_needs(position, told, node.need, node.need.reason)
    if (
        not isinstance(node, Pointing)
        or node.need.reason
        or not any(unit.constraint in node.need.by.pieces for unit in position.view.units)
        or not node.need.places[1:]
        or not board.contents.one_digit
    ):
        return None
    house, places = mask_of(node.need.by.vars), mask_of(node.need.places)
    seen = seeing_all(position, places)
    digits = mask_of(d for d in board.digits if position.spots[d] & house == places and position.spots[d] & seen)
    if single(digits) or node.need.digits & ~digits:
        return None
    lacking, targets = board.anything & ~digits, [cell for cell in members(seen) if position.domains[cell] & digits]
    found = Pointing(replace(node.need, digits=digits))
    return replace(
        told,
        argument=found,
        conclusions=dict.fromkeys(targets, lacking),
        premises=dict.fromkeys(members(house & ~places), lacking),
    )


def as_a_hidden_set(position: Position, told: Inference) -> Inference | None:
    """Digits that point from only as many cells of a house fill those cells."""
    node = (with_other_digits(position, told) or told).argument
    if not isinstance(node, Pointing) or node.need.reason or not isinstance(house := node.need.by.pieces[0], Distinct):
        return None
    digits, places = node.need.digits, node.need.places
    shown = {cell: digits for cell in places if position.domains[cell] & ~digits}
    if not shown or not 1 < len(places) == digits.bit_count() <= _SHORT_LIST:
        return None
    lacking = dict.fromkeys((cell for cell in house.vars if cell not in places), position.board.anything & ~digits)
    return replace(inferred(HiddenSet(house, digits, places), shown, lacking, [house]), fitted=True)


def _with_all_needs(position: Position, told: Inference, need: Need, listed: Fillings) -> Inference | None:
    """The digits that are in every filling, for every cell that sees them."""
    places, digits, peers = set(need.places), -1, position.view.peers
    for way in listed.ways:
        full = (part for part in way if part.values.bit_count() == len(part.cells) and places.issuperset(part.cells))
        digits &= union(p.values for p in full if all(peers[a] >> b & 1 for a, b in combinations(p.cells, 2)))
    seen = members(seeing_all(position, mask_of(places)) & ~position.placed)
    digits &= union(position.domains[cell] for cell in seen)
    if told.impossible or need.digits & ~digits or need.digits == digits:
        return None
    shown = {cell: position.board.anything & ~digits for cell in seen if position.domains[cell] & digits}
    return replace(told, argument=Pointing(replace(need, digits=digits)), conclusions=shown)
