"""Chooses the argument for what a filter has found, and the fewest facts that it has to state."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice, product

from explainer.arguments import cases, fillings, layouts, sums
from explainer.arguments.subject import Aims, Arguing, Batches, Finding, LaidOut, Move, Subject
from explainer.model.argument import (
    Argument,
    Bound,
    Fillings,
    Holding,
    LastTerms,
    Lemma,
    Pointing,
    Quota,
    Residue,
    Totals,
    is_direct,
    nodes,
)
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import AnyOf, Facts, Sum, Var
from explainer.model.contents import ranges
from explainer.model.inference import Inference
from explainer.model.law import Law
from explainer.model.model import Model
from explainer.model.schemes import parities

_REMEMBERED = 2048
_PLAIN = 31  # no argument with cases is cheaper than this
_FEW = 3  # so few candidates are plainer to name than those that a cell lacks


def moves(subject: Subject, masks: Facts, aims: Aims) -> Batches:
    if not isinstance(clue := subject.clue, Arguing):
        yield from general_moves(subject, masks, aims)
        return
    yield from clue.moves(subject, masks, aims)
    for var in clue.vars if aims is None else ():
        if masks[var] != subject.domain(var) and subject.narrow(freed := masks | {var: subject.domain(var)}):
            for batch in clue.moves(subject, freed, {var: masks[var]}):
                yield (partial(cases.clash, subject, var, move) for move in batch)


def general_moves(subject: Subject, masks: Facts, aims: Aims) -> Batches:
    yield cases.plain(subject, masks) if aims else cases.failures(subject, masks)
    if isinstance(subject.clue, LaidOut):  # its layouts are its cases
        return
    if aims:
        yield cases.trials(subject, masks, aims)
    yield cases.splits(subject, masks, aims)
    if aims and not subject.clue.source.law.listed:
        yield fillings.moves(subject, masks, subject.open(masks))


def best(
    batches: Iterable[Iterable[Move]], masks: Facts, aims: Aims, whole: bool, wish: Facts | None = None
) -> tuple[Move, Finding] | None:
    """The cheapest direct argument, for what it gives. With `whole` it must meet all the aims, and otherwise some."""
    chosen: tuple[float, Move, Finding] | None = None
    for batch in batches:
        for move in batch:
            found = move(masks)
            if not found or (aims is None) != (found.shows is None):
                continue
            gone = found.removes(masks)
            met, wished = _share(aims or {}, gone), _share(wish or {}, gone)
            if (met == 1 or met and not whole) and all(masks[var] & ~lost for var, lost in gone.items()):
                score = found.argument.cost - 8 * met - 5 * wished - min(6, sum(map(int.bit_count, gone.values())) / 2)
                score += 0 if wish is None else _awkward(found, masks, aims or {})
                if (not chosen or score < chosen[0]) and is_direct(found.argument):
                    chosen = score, move, found
        if (
            chosen
            and wish is not None
            and isinstance(chosen[2].argument, Fillings | Totals)
            and _awkward(chosen[2], masks, aims or {})
        ):
            continue
        if chosen and all(node.cost <= _PLAIN or node.kind == "count" for node in nodes(chosen[2].argument)):
            break
    return chosen[1:] if chosen else None


def _awkward(found: Finding, masks: Facts, aims: Facts) -> int:
    """What an argument costs a reader beyond its size, where another would show the same."""
    node, shows = found.argument, found.shows or {}
    inner = node.argument if isinstance(node, Quota | Holding) else node
    lost = sum(map(int.bit_count, aims.values()))
    if isinstance(inner, Fillings) and inner.ways[3:]:
        is_plain = len({masks[cell] for cell in inner.ways[0][0].cells}) == 1  # as a cage's combinations are
        if lost < (3 if inner.ways[0][1:] else 2 - is_plain):
            return 2 * len(inner.ways)  # a long list, for a candidate or two that could be tried
    if isinstance(node, Lemma) and len(shows) == 2 and union(aims.values()).bit_count() <= 2:
        left, other = (masks[var] & mask for var, mask in shows.items())
        if left == other and left.bit_count() == 2:  # it would not name the pair that is left
            return 8
    if isinstance(node, Totals) and lost < 3:
        return 2 * len(node.makes)
    if isinstance(node, Quota) and isinstance(inner, Fillings) and inner.ways[2:] and len(inner.clue.vars) == 2:
        return 2 * len(inner.ways)
    if isinstance(node, LastTerms) and len(shows) == 2:  # it reads two cells' candidates as one pool
        return 4 - node.apart
    if isinstance(node, Lemma) and len(shows) == 2 and not node.apart:
        return 4 * (len(aims) == 1 and len(set(shows.values())) == 2)
    if isinstance(node, Bound) and sum(len(group.cells) for group in node.groups) == 2 and node.spare >= 0:
        return 4 * (not node.spare or not node.groups[1:])  # their pairs say more
    if isinstance(node, Fillings) and node.ways[1:] and node.seats:  # a digit that the list places is not left over
        return -3 * len(node.seats) - 2
    if isinstance(node, Fillings) and not node.ways[1:]:  # a pair, which a further sentence has to put in order
        pairs = (part.cells for part in node.ways[0] if len(part.cells) == 2)
        return sum(
            4 * any(single(masks[cell] & shows[cell]) and not single(masks[cell]) for cell in two) for two in pairs
        )
    if isinstance(node, Bound) and node.spare > 0:  # a digit within its spare goes only by trying combinations
        groups = [group for group in node.groups if group.cells[2:]]
        near = [mask_of(range(max(0, g.values[0] - node.spare), g.values[-1] + node.spare + 1)) for g in groups]
        return 6 * any(aims.get(cell, 0) & digits for group, digits in zip(groups, near) for cell in group.cells)
    return 0


def _share(aims: Facts, gone: Facts) -> float:
    wanted = sum(map(int.bit_count, aims.values()))
    return sum((lost & gone.get(var, 0)).bit_count() for var, lost in aims.items()) / wanted if wanted else 1


def argued(model: Model, peers: Sequence[int], inference: Inference, whole: bool = False) -> Inference | None:
    """A filter's inference with a direct argument from its premises, and only the conclusions that this gives.

    None if there is no such argument; or, with `whole`, none for all its conclusions.
    """
    if not (clue := inference.filter) or inference.argument:
        return inference
    masks = {var: inference.premises.get(var, model.variables[var].domain) for var in clue.vars}
    aims = _aims(inference, masks)
    asked = None if aims is None else tuple(aims.items())
    key, alike = (*masks.values(), asked, whole), (*clue.gist(masks), asked, whole, None)
    if key not in clue.argued:
        if alike in clue.argued:
            return None
        if len(clue.argued) > _REMEMBERED:
            clue.argued.clear()
        model.deadline.check()
        subject = Subject(model, peers, clue)
        found = best(moves(subject, masks, aims), masks, aims, whole) if aims != {} else None
        if not found and aims is None and not whole:
            found = _way_in(subject, masks)
        if not found and aims is not None:
            clue.argued[alike] = None
        clue.argued[key] = found and _inference(inference, found[1], masks, inference.premises)
    return clue.argued[key]


def _way_in(subject: Subject, masks: Facts) -> tuple[Move, Finding] | None:
    """Where a clue cannot be filled but no one argument shows that, one that narrows it."""
    aims = {var: masks[var] for var in subject.open(masks)}
    return best(islice(moves(subject, masks, aims), 1), masks, aims, False) if aims else None


def _aims(inference: Inference, masks: Facts) -> Aims:
    if inference.impossible:
        return None
    return {var: lost for var, mask in inference.conclusions.items() if (lost := masks[var] & ~mask)}


def _inference(inference: Inference, found: Finding, masks: Facts, premises: Facts) -> Inference:
    conclusions = {var: mask for var, mask in (found.shows or {}).items() if masks[var] & ~mask}
    if inference.filter and (unread := inference.filter.idle_in(found.argument)):
        premises = {var: mask for var, mask in premises.items() if not unread >> var & 1}
    cost = max(inference.cost, found.argument.cost) if inference.cost > 15 else inference.cost
    return replace(
        inference,
        argument=found.argument,
        cost=cost,
        conclusions=conclusions,
        premises=premises,
        impossible=found.shows is None,
    )


def fitted(
    model: Model,
    peers: Sequence[int],
    known: Sequence[int],
    inference: Inference,
    wish: Facts | None = None,
    listed: bool = False,
) -> Inference:
    """The inference, argued from the reader's own candidates, with all that is worth saying of its result.

    `wish` holds values that later readings of the clue would rule out. They go now, if that takes no more.
    With `listed`, a list of fillings is tried before any other argument.
    """
    if inference.fitted:
        return inference
    if not (clue := inference.filter):
        return _with_live_places(model, known, inference)
    masks = {var: known[var] for var in clue.vars}
    subject, aims = Subject(model, peers, clue), _aims(inference, masks)
    wish = {var: lost & masks[var] for var, lost in (wish or {}).items() if var in masks}
    ways = chain([fillings.moves(subject, masks, subject.open(masks))] * listed, moves(subject, masks, aims))
    chosen = best(ways, masks, aims, True, wish) if aims != {} and all(masks.values()) else None
    if not chosen and aims and all(masks.values()) and not subject.narrow(masks):
        chosen = best(moves(subject, masks, None), masks, None, True)
    if not chosen:
        return replace(argued(model, peers, inference, True) or inference, fitted=True)
    move, found = chosen if listed else _as_a_bound(subject, masks, *chosen)
    gone = found.removes(masks)
    kept = {
        var: lost if single(masks[var] & ~lost) else lost & ((aims or {}).get(var, 0) | wish.get(var, 0))
        for var, lost in gone.items()
        if var in (aims or ()) or lost & wish.get(var, 0)
    }

    working = found.argument.law.working if isinstance(found.argument, Lemma) and kept else None

    def row(facts: Facts) -> tuple[int, ...]:
        return tuple(facts.get(var, 0) for var in clue.vars)

    if working and len(kept) > 2:  # working that is read out for a whole line holds for each of its cells
        for var, side in product(gone, (0, 1)):
            below = (1 << lowest(masks[var] & ~gone[var] or 1)) - 1
            more = kept | {var: kept.get(var, 0) | gone[var] & (~below if side else below)}
            kept = more if more[var] and working(row(masks), row(more)) == working(row(masks), row(kept)) else kept

    def stands(wider: Facts) -> bool:
        again = move(wider)
        if not again or again.argument != found.argument or (again.shows is None) != (found.shows is None):
            return False
        if working and working(row(wider), row(kept)) != working(row(masks), row(kept)):
            return False  # it would read out a digit that the reader has lost
        return not any(lost & wider[var] & (again.shows or {}).get(var, -1) for var, lost in kept.items())

    laws = [node.law for node in nodes(found.argument) if isinstance(node, Lemma)] or [clue.source.law]
    by_parity = any(isinstance(node, Residue) and node.modulus == 2 for node in nodes(found.argument))
    kinds = [*parities(model.board)] if by_parity else [kind for kind, _ in laws[0].kinds]
    stated = _stated(subject, masks, stands, kinds, kept, found.argument, known)
    premises = {var: mask for var, mask in stated.items() if mask != subject.domain(var)}
    told = _inference(inference, move(stated) or found, masks, premises)
    node = found.argument.argument if isinstance(found.argument, Quota | Holding) else found.argument
    entire = isinstance(node, Bound) and not node.spare or isinstance(node, Fillings) and len(node.ways) == 1
    inside = {v for part in node.ways[0] for v in part.cells} if isinstance(node, Fillings) else told.conclusions
    needed = {mask for var, mask in told.conclusions.items() if var in kept or entire and var in inside}
    useful = {v: m for v, m in told.conclusions.items() if m in needed or single(m & masks[v]) and model.is_cell(v)}
    told = replace(told, conclusions=useful, cost=told.argument.cost if told.argument else told.cost, fitted=True)
    return _laid_out(subject, known, stated, told) if isinstance(clue, LaidOut) else told


def _as_a_bound(subject: Subject, masks: Facts, move: Move, found: Finding) -> tuple[Move, Finding]:
    """A sum's one filling is told as the least or the greatest that its cells can be, where it is that."""
    if isinstance(node := found.argument, Fillings) and not node.ways[1:] and node.ways[0][1:]:
        for other in sums.tight(subject, masks):
            if (bound := other(masks)) and _share(found.removes(masks), bound.removes(masks)) == 1:
                return other, bound
    return move, found


def _laid_out(subject: Subject, known: Sequence[int], stated: Facts, told: Inference) -> Inference:
    """With its working in place of a bare list, at the same cost. A lemma that only makes first marks has none."""
    node, law = told.argument, subject.clue.source.law
    places = any(single(known[var] & mask) for var, mask in told.conclusions.items())
    if told.impossible or not (isinstance(node, Fillings) or isinstance(node, Lemma) and (told.premises or places)):
        return told
    law = Law((node.law if isinstance(node, Lemma) else law).technique, whole=True, cost=told.cost)
    if not (found := layouts.working(subject, law, known, stated, told.conclusions)):
        return told
    shows = {var: mask for var, mask in found.shows.items() if var in told.conclusions or single(mask)}
    premises = {var: mask for var, mask in found.premises.items() if mask != subject.domain(var)}
    return replace(told, argument=found.node, premises=premises, conclusions=shows)


def _with_live_places(model: Model, known: Sequence[int], inference: Inference) -> Inference:
    """Pointing names no place that the reader has ruled out."""
    if not isinstance(node := inference.argument, Pointing) or inference.single:
        return inference
    if (reason := node.need.reason) and not (isinstance(reason, Lemma) and model.board.contents.one_digit):
        return inference
    values = union(model.board.contents.holding[digit] for digit in members(node.need.digits))
    live = tuple(cell for cell in node.need.places if known[cell] & values)
    if len(live) < 2 - bool(reason) or live == node.need.places:
        return inference
    dead = {cell: model.board.anything & ~values for cell in node.need.places if cell not in live}
    return replace(inference, argument=Pointing(replace(node.need, places=live)), premises=inference.premises | dead)


def cheapest(subject: Subject, masks: Facts, options: Batches) -> tuple[Argument, Facts] | None:
    """The cheapest of these arguments with its premises, to stand inside a larger one."""
    if not (chosen := best(options, masks, {}, True)):
        return None
    move, (argument, _) = chosen
    stated = _stated(subject, masks, lambda wider: (move(wider) or (None,))[0] == argument, [], {}, argument)
    return argument, {var: mask for var, mask in stated.items() if mask != subject.domain(var)}


def _stated(
    subject: Subject,
    masks: Facts,
    stands: Callable[[Facts], bool],
    kinds: list[int],
    aims: Facts,
    argument: Argument,
    known: Sequence[int] = (),
) -> Facts:
    """The candidates, each given up or widened to a plainer claim, for as long as the argument stands unchanged."""
    stated, is_lemma = dict(masks), isinstance(argument, Lemma)

    def adopt(more: Facts) -> bool:
        if fits := more.items() <= stated.items() or stands(stated | more):
            stated.update(more)
        return fits

    added = {var for piece in subject.clue.cites if isinstance(piece, Sum) for var in piece.vars}
    loose = [var for var in masks if is_lemma or var not in added or not single(masks[var])]  # a sum shows its digits
    order = sorted(loose, key=lambda var: (var not in aims, single(masks[var]), -masks[var].bit_count()))
    order.sort(key=lambda var: not subject.model.variables[var].follows)
    adopt({var: subject.domain(var) for var in order if not single(masks[var])})
    for var in order:
        adopt({var: subject.domain(var)})
    anything, pooled = subject.model.board.anything, set[Var]()

    parts = [part.cells for node in nodes(argument) if isinstance(node, Fillings) for part in node.ways[0]]

    def seen(var: Var) -> int:
        peers = members(subject.peers[var]) if known and subject.model.is_cell(var) else ()
        return union(known[peer] for peer in peers if single(known[peer]))

    def by_sight(cells: Sequence[Var], values: int) -> list[int]:
        """These values, with those last that the cells see, as a reader need not recall why those are gone."""
        sights = list(map(seen, cells))
        return sorted(members(values), key=lambda value: sum(digits >> value & 1 for digits in sights))

    def speak_alike(cells: Sequence[Var]) -> None:
        """One claim for them all. A few candidates give way only to digits that are in sight."""
        pool = own = union(masks[var] for var in cells)
        if pool == anything or any(cells[2:] or not pool & ~kind for kind in kinds):
            return
        if adopt(dict.fromkeys(cells, pool)):
            pooled.update(cells)
            for value in by_sight(cells, anything & ~pool):
                pool |= (1 << value) * adopt(dict.fromkeys(cells, pool | 1 << value))
            is_recalled = any(anything & ~pool & ~seen(cell) for cell in cells)
            is_bound = any(pool in ranges(anything, mask) for mask in (own, pool))
            is_few = own.bit_count() <= min(_FEW + 1, (anything & ~pool).bit_count() + 1)
            if parts and known and is_recalled and is_few and not is_bound:
                adopt(dict.fromkeys(cells, own))

    narrowed = [
        v for v in order if subject.model.is_cell(v) and not single(masks[v]) and stated[v] != subject.domain(v)
    ]
    for part in parts if parts[1:] else ():  # a combination that is known is given as it is
        if (pool := union(masks[var] for var in part)).bit_count() == len(part) > 1 and set(part) & set(narrowed):
            pooled.update(part if adopt(dict.fromkeys(part, pool)) else ())
    if len(rest := [var for var in narrowed if var not in pooled]) > 2 - (len(masks) == 2):
        speak_alike(rest)
    for some in ([var for var in narrowed if var in part and var not in pooled] for part in parts):
        if some[1:] and union(masks[var] for var in some).bit_count() <= max(masks[v].bit_count() for v in some) + 1:
            speak_alike(some)
    for var in order:
        if var not in pooled and stated[var] != subject.domain(var):
            if not any(adopt({var: wider}) for wider in _plainer(subject, var, masks[var], kinds)):
                _lacking(var, masks[var], by_sight([var], subject.domain(var) & ~masks[var]), adopt)
            elif stated[var].bit_count() >= _FEW and stated[var] not in kinds and subject.model.is_cell(var):
                _one_digit(var, stated[var], subject.domain(var), adopt)
    return stated


def _plainer(subject: Subject, var: Var, mask: int, kinds: Sequence[int]) -> Iterator[int]:
    """Claims that are quicker to take in than a list of candidates: a class that the rule speaks of, or a bound."""
    domain, variable = subject.domain(var), subject.model.variables[var]
    yield from (kind & domain for kind in kinds if not mask & ~kind and subject.model.is_cell(var))
    if mask.bit_count() >= _FEW and not variable.phrase:
        yield from subject.model.board.contents.plainer(mask) if subject.model.is_cell(var) else ranges(domain, mask)
    if mask.bit_count() <= 2 and not isinstance(subject.clue.cites[0], AnyOf):  # that asks only what a cell lacks
        yield mask


def _one_digit(var: Var, bound: int, domain: int, adopt: Callable[[Facts], bool]) -> None:
    """A bound gives way to the one digit that the cell must lack, if that is all that the argument uses."""
    if 1 < (domain & ~bound).bit_count() <= 5:
        any(adopt({var: domain & ~(1 << value)}) for value in members(domain & ~bound))


def _lacking(var: Var, mask: int, lacking: Sequence[int], adopt: Callable[[Facts], bool]) -> None:
    """Says only which values the variable lacks, if that is the shorter list. They are given up in this order."""
    wide = mask
    for value in lacking if mask.bit_count() + len(lacking) <= 20 else ():
        wide |= (1 << value) * adopt({var: wide | 1 << value})
    if (mask_of(lacking) & ~wide).bit_count() >= min(mask.bit_count() - 1, _FEW + 1):
        adopt({var: mask})
