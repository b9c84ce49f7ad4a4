"""A cell on the route has two steps, and an end has one. So it follows a corridor, and keeps out of a blind one."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from explainer.model.board import Cell
from explainer.model.constraints import Facts, Var
from explainer.model.law import Law
from explainer.model.phrases import listed
from explainer.rules.layers.layer import NO, OPEN, YES, cells_named
from explainer.rules.layers.route.variables import Route
from explainer.rules.layers.spotting import Later, Spotted

Known = Facts | Sequence[int]


@dataclass
class _Look:
    """What one cell's ways show."""

    cell: Cell
    exits: list[Cell]
    premises: Facts
    read: list[Cell]  # the cells whose two steps that rests on
    shows: Facts


def at_a_cell(route: Route, cell: Cell, known: Facts) -> Iterator[Spotted | Later]:
    steps, need, noun = route.steps[cell], route.needs(cell), route.noun
    on, degree = route.on.flags[cell], route.degrees[cell]
    taken = {var: YES for var in steps.values() if known[var] == YES}
    is_open = OPEN in map(known.__getitem__, steps.values())
    if known[on] == NO:
        if taken or is_open:
            law = Law(f"Off the {noun}", "{facts}, so it has no step.", cost=15, understood=not taken)
            yield Spotted(law, (degree,), {on: NO}, dict.fromkeys(steps.values(), NO))
    elif len(taken) > need:
        law = Law("Two steps a cell", f"{{facts}}, which is one step too many at {route.board.name(cell)}.", cost=16)
        yield Spotted(law, (degree,), dict(list(taken.items())[: need + 1]), None)
    elif len(taken) == need:
        if is_open or known[on] == OPEN:
            says = f"{{facts}}, so {route.board.name(cell)} has no other step."
            shows = {var: NO for var in steps.values() if var not in taken} | {on: YES}
            yield Spotted(Law("Two steps a cell", says, cost=15, understood=True), (degree,), taken, shows)
    elif len((look := _look(route, cell, known)).exits) < need:
        if there := _there(route, cell, known):
            says = f"{{facts}}, but {route.board.name(cell)} is a dead end: {_only(route, look)}."
            cites = [route.degrees[each] for each in look.read]
            yield Spotted(Law("Dead end", says, cost=17), cites, look.premises | there, None, look.premises)
        else:
            yield Later(look.shows, partial(_followed, route, cell, False))
    elif len(look.exits) == need and _there(route, cell, known):
        yield Later(look.shows, partial(_followed, route, cell, True))
    elif taken and known[on] == OPEN:
        law = Law("Two steps a cell", "{facts}, so {result}.", cost=15, understood=True)
        yield Spotted(law, (degree,), taken, {on: YES})


def _look(route: Route, cell: Cell, known: Known) -> _Look:
    """With too few ways it is off the route. With just enough, it shows what follows if the cell is on."""
    flags, steps, look = route.on.flags, route.steps[cell], _Look(cell, [], {}, [cell], {})
    for other, var in steps.items():
        if known[var] == NO:
            look.premises[var] = NO
        elif known[var] == OPEN and (busy := _busy(route, other, known)):
            look.premises |= busy
            look.read.append(other)
        else:
            look.exits.append(other)
    if len(look.exits) < route.needs(cell):
        look.shows = {flags[cell]: NO} | dict.fromkeys(steps.values(), NO)
    elif len(look.exits) == route.needs(cell):
        look.shows = {var: YES for other in look.exits for var in (flags[cell], steps[other], flags[other])}
        look.read += look.exits
    return look


def _busy(route: Route, cell: Cell, known: Known) -> Facts:
    """Why the cell can take no further step, if it cannot."""
    if known[route.on.flags[cell]] == NO:
        return {route.on.flags[cell]: NO}
    taken = {var: YES for var in route.steps[cell].values() if known[var] == YES}
    return taken if len(taken) == route.needs(cell) else {}


def _there(route: Route, cell: Cell, known: Known) -> Facts:
    """Why the cell is on the route, if it is."""
    on = route.on.flags[cell]
    return {on: YES} if known[on] == YES else {var: YES for var in route.steps[cell].values() if known[var] == YES}


def _at_first_hand(route: Route, look: _Look, known: Sequence[int], outside: Sequence[int]) -> _Look:
    """A step that a case has barred is put down to the cell beyond it, if that has no room. It spares a link."""
    premises, read = dict(look.premises), list(look.read)
    for other, var in route.steps[look.cell].items():
        if premises.get(var) == NO != outside[var] and (busy := _busy(route, other, known)):
            del premises[var]
            premises |= busy
            read.append(other)
    return replace(look, premises=premises, read=read)


def _only(route: Route, look: _Look) -> str:
    return f"its only neighbour left is {route.board.name(look.exits[0])}" if look.exits else "it has no neighbour left"


def _followed(route: Route, start: Cell, is_on: bool, before: Sequence[int]) -> Spotted:
    """Goes on from cell to cell, for as long as each has no choice."""
    known, looks, waiting = list(before), list[_Look](), [start]
    for cell in waiting:
        look, there = _look(route, cell, known), _there(route, cell, known)
        is_forced = len(look.exits) == route.needs(cell) if is_on else len(look.exits) < route.needs(cell) and not there
        if is_forced and any(known[var] & ~mask for var, mask in look.shows.items()):
            if not all(known[var] & mask for var, mask in look.shows.items()) and looks:
                continue
            look.premises = {var: mask for var, mask in (look.premises | there).items() if before[var] == mask}
            waiting += look.exits
            looks.append(look)
            for var, mask in look.shows.items():
                known[var] &= mask
    return _told(route, is_on, before, looks)


def _told(route: Route, is_on: bool, before: Sequence[int], looks: Sequence[_Look]) -> Spotted:
    def cut(wanted: Collection[Var], outside: Sequence[int]) -> Spotted:
        first = {var: index for index, look in reversed(list(enumerate(looks))) for var in look.shows}
        needed = looks[: 1 + max((first.get(var, 0) for var in wanted), default=0)]
        return _told(route, is_on, before, [_at_first_hand(route, look, before, outside) for look in needed])

    premises = {var: mask for look in looks for var, mask in look.premises.items()}
    shows = {var: mask for look in looks for var, mask in look.shows.items()}
    place, noun, cells = route.board.name(looks[0].cell), route.noun, [look.cell for look in looks]
    if is_on:
        runs = " and ".join(map(route.span, route.runs(var for var in shows if var in route.pairs)))
        ways = "two ways" if route.needs(cells[0]) == 2 else "one way"
        then = f", and then no choice at {cells_named(route.board, cells[1:], 'or')}" * bool(looks[1:])
        law = Law("Only way on", f"the {noun} has just {ways} left at {place}{then}, so it runs {runs}.", cost=17)
    else:
        then = f" Then so {'are' if looks[2:] else 'is'} {listed(map(route.board.name, cells[1:]))}." * bool(looks[1:])
        says = f"{place} is a dead end, as {_only(route, looks[0])}.{then} So {'they are' if then else 'it is'} off"
        law = Law("Dead end", f"{says} the {noun}.", cost=17)
    cites = [route.degrees[cell] for look in looks for cell in look.read]
    return Spotted(law, cites, premises, shows, premises, cut)
