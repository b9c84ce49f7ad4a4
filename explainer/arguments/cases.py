"""A few cases of one clause each: candidates that fail at once, or a question whose answers agree."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from explainer.arguments import fillings, lemmas, sums
from explainer.arguments.subject import Aims, Finding, Move, Subject
from explainer.model.argument import MOST_CASES, Among, Branch, Cases, Clash, Fillings, Need, Trials, is_direct
from explainer.model.bits import members, single, union
from explainer.model.constraints import Facts, Var

_MOST_IN_A_CLAUSE = 3  # fillings
_DEAREST_CLAUSE = 30
_MOST_VICTIMS = 9
_MOST_PIVOTS = 5
_FEW = 3  # open cells, for a case to list their fillings

Case = tuple[Var, int, Move | None]
"""A variable, its values in this case, and how the case goes on."""


def plain(subject: Subject, masks: Facts, cells: Sequence[Var] | None = None) -> Iterator[Move]:
    """Every way of arguing that has no cases. `cells` are the variables that are not taken as settled."""
    cells = subject.open(masks) if cells is None else cells
    yield from lemmas.readings(subject)
    if any(not reading.narrow for reading in subject.clue.source.readings):
        return
    if subject.total:
        yield from sums.moves(subject, subject.total, masks, cells)
    elif len(subject.clue.cites) == 1 or len(cells) < 2:
        yield from lemmas.steps(subject, cells)
    if subject.clue.source.law.listed:
        yield from fillings.moves(subject, masks, cells)


def failures(
    subject: Subject, masks: Facts, hub: Var | None = None, cells: Sequence[Var] | None = None
) -> Iterator[Move]:
    """The ways to show at once that the clue cannot be filled, the plainest first.

    A `hub` is a variable whose values are being tried. `cells` are those that are not taken as settled.
    """
    cells = subject.open(masks) if cells is None else cells
    filled = all(masks[var] for var in subject.clue.vars)
    if hub is not None and len(subject.clue.cites) > 1:
        for var, spoke in lemmas.spokes(subject, masks, hub).items():
            yield partial(clash, subject, var, partial(lemmas.outward, subject, hub, {var: spoke}))
        yield from lemmas.crowds(subject, masks, hub)
    if subject.total and filled and len(cells) > 1:
        yield from sums.moves(subject, subject.total, masks, cells, failing=True)
    free = subject.about(subject.clue)
    for var in sorted(subject.clue.vars, key=lambda var: var not in cells)[:_MOST_VICTIMS]:
        own = [other for other in subject.clue.vars if other in cells or other == var]
        if var != hub and masks[var] != subject.domain(var) and (hub is None or var in cells and len(own) <= _FEW):
            freed = masks | {var: subject.domain(var)}
            if free.narrow(freed) or len(own) <= 2:
                yield from (partial(clash, subject, var, move) for move in plain(free, freed, own))
    if filled:
        yield from lemmas.readings(subject)
        yield from plain(subject, masks, cells) if len(cells) <= 2 else ()


def clash(subject: Subject, var: Var, move: Move, masks: Facts) -> Finding | None:
    freed = masks | {var: subject.domain(var)}
    found = move(freed) if all(freed[other] for other in subject.clue.vars) else None
    if not found or not found.shows or not (needs := found.shows.get(var, 0)) or needs & masks[var]:
        return None
    return Finding(Clash(Among((var,), needs), found.argument), None)


def _is_a_clause(found: Finding) -> bool:
    inner = found.argument.argument if isinstance(found.argument, Clash) else found.argument
    long = isinstance(inner, Fillings) and (inner.ways[_MOST_IN_A_CLAUSE:] or inner.ways[0][1:] and found.shows is None)
    return found.argument.cost <= _DEAREST_CLAUSE and not long


def _failure(subject: Subject, masks: Facts, var: Var, values: int) -> Move | None:
    """The plainest way to show that these values fail."""
    inside = subject.suppose(masks, var, values)
    if subject.narrow(inside):
        return None
    options = failures(subject, inside, var, _still_open(subject, masks, var, values))
    return next((move for move in options if (found := move(inside)) and _fails(found)), None)


def _still_open(subject: Subject, masks: Facts, var: Var, values: int) -> list[Var]:
    """A cell that a case leaves one candidate is not taken as settled: that would follow a digit through a single."""
    return [other for other in subject.open(masks) if other != var or not single(values)]


def _fails(found: Finding) -> bool:
    return found.shows is None and _is_a_clause(found)


def trials(subject: Subject, masks: Facts, aims: Facts) -> Iterator[Move]:
    """Tries each candidate that is to go; all of one variable's at once, if they fail alike."""
    cases: list[Case] = []
    for var, lost in aims.items():
        if var not in subject.clue.vars or len(cases) >= MOST_CASES:
            continue
        if move := _failure(subject, masks, var, lost):
            cases.append((var, lost, move))
        elif not single(lost):
            tried = ((var, 1 << value, _failure(subject, masks, var, 1 << value)) for value in members(lost))
            cases += [case for case in tried if case[2]]
    for count in range(min(len(cases), MOST_CASES), 0, -1):
        if (move := partial(_trials, subject, cases[:count]))(masks):
            yield move
            return


def _trials(subject: Subject, cases: Sequence[Case], masks: Facts) -> Finding | None:
    branches, shows = [], dict[Var, int]()
    for var, values, move in cases:
        found = move(subject.suppose(masks, var, values)) if move else None
        if not found or found.shows is not None:
            return None
        branches.append(Branch(Among((var,), values), found.argument))
        shows[var] = shows.get(var, subject.domain(var)) & ~values
    argument = Trials(subject.clue.cited, tuple(branches))
    return Finding(argument, shows) if is_direct(argument) else None


def splits(subject: Subject, masks: Facts, aims: Aims, pivots: Iterable[Var] | None = None) -> Iterator[Move]:
    """Goes through the few candidates of one variable, or through the classes that the rule speaks of."""
    kinds = [kind for kind, _ in subject.clue.source.law.kinds]
    if pivots is None:
        pivots = sorted(subject.open(masks), key=lambda var: masks[var].bit_count())[:_MOST_PIVOTS]
    for var in pivots:
        if aims is not None and not aims.keys() - {var}:
            continue
        if len(halves := [kind for kind in kinds if kind & masks[var]]) > 1 and not masks[var] & ~union(halves):
            yield from _agreeing(subject, masks, aims, [(var, kind) for kind in halves], None)
        if masks[var].bit_count() <= MOST_CASES:
            yield from _agreeing(subject, masks, aims, [(var, 1 << value) for value in members(masks[var])], None)


def places(subject: Subject, masks: Facts, aims: Aims, need: Need) -> Iterator[Move]:
    """Goes through the few places of a digit."""
    if len(need.places) <= MOST_CASES:
        yield from _agreeing(subject, masks, aims, [(cell, need.digits) for cell in need.places], need)


def _agreeing(
    subject: Subject, masks: Facts, aims: Aims, facts: Sequence[tuple[Var, int]], need: Need | None
) -> Iterator[Move]:
    """Each case rules out as much of the aims as all those before it do."""
    cases: list[Case] = []
    left = None if aims is None else {var: lost for var, lost in aims.items() if need or var != facts[0][0]}
    for var, values in facts:
        inside = subject.suppose(masks, var, values)
        options: list[tuple[int, int, Move | None, Facts]] = [(-_count(left, inside), 0, None, inside)] if left else []
        tied = lemmas.spokes(subject, inside, var) if len(subject.clue.cites) > 1 else {}
        outward: list[Move] = [
            partial(lemmas.outward, subject, var, {v: s for v, s in tied.items() if v in (left or ())})
        ]
        if left and all(inside.values()):
            for move in (
                *outward * bool(tied.keys() & left),
                *plain(subject, inside, _still_open(subject, masks, var, values)),
            ):
                if (found := move(inside)) and found.shows and _is_a_clause(found):
                    after = inside | {v: inside[v] & mask for v, mask in found.shows.items()}
                    options.append((-_count(left, after), found.argument.cost, move, after))
        best = min(options, key=lambda option: option[:2], default=None)
        if (not best or left and -best[0] < _count(left, {})) and (failure := _failure(subject, masks, var, values)):
            cases.append((var, values, failure))
            continue
        if not best or not left or not best[0]:
            return
        cases.append((var, values, best[2]))
        left = {v: gone for v, lost in left.items() if (gone := lost & ~best[3][v])}
    yield partial(_cases, subject, cases, need, tuple(left or ()))


def _count(aims: Facts, masks: Facts) -> int:
    """How many of the values aimed at are gone."""
    return sum((lost & ~masks.get(var, 0)).bit_count() for var, lost in aims.items())


def _cases(
    subject: Subject, cases: Sequence[Case], need: Need | None, about: Sequence[Var], masks: Facts
) -> Finding | None:
    if not need and masks[cases[0][0]] & ~union(values for _, values, _ in cases):
        return None
    branches = []
    for var, values, move in cases:
        inside = subject.suppose(masks, var, values)
        found = move(inside) if move else None
        if move and not found:
            return None
        shows = found.shows if found else {}
        outcome = None if shows is None else {v: inside[v] & shows.get(v, -1) for v in about}
        if outcome and not all(inside[v] & mask for v, mask in outcome.items()):
            return None
        branches.append(Branch(Among((var,), values), found.argument if found else None, outcome))
    argument = Cases(subject.clue.cited, tuple(branches), need)
    outcomes = [branch.shows for branch in branches if branch.shows is not None]
    shown = {var: union(outcome[var] for outcome in outcomes) for var in about} if outcomes else None
    return Finding(argument, shown) if is_direct(argument) else None
