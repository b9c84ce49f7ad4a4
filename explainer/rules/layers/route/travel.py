"""What a cell's steps say of a turn there, and of the direction of travel; and what those say of its steps."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import product

from explainer.model.bits import mask_of, members, single
from explainer.model.board import Cell
from explainer.model.constraints import Facts, Table, Var
from explainer.model.law import Law, Masks
from explainer.rules.layers.layer import OPEN, YES
from explainer.rules.layers.route.variables import UNTAKEN, Route
from explainer.rules.layers.spotting import Later, Spotted, spot

_TURN, _TRAVEL = "Turn or straight", "Direction of travel"
_IDEA = "The {} leaves a cell as often as it enters it, so along a corridor it keeps to one direction."


def add_travel(route: Route) -> None:
    for cell, whole in route.turnings.items():
        spot(route.model, whole.source, whole.vars, partial(_turning, route, cell))
    for cell, whole in route.passings.items():
        spot(route.model, whole.source, whole.vars, partial(_travelling, route, cell))
    for whole in route.takings:
        spot(route.model, whole.source, whole.vars, partial(_taking, route, whole))


@cache
def _rows(test: Callable[..., bool], domains: Masks) -> list[tuple[int, ...]]:
    return [row for row in product(*map(members, domains)) if test(*row)]


@cache
def _left(test: Callable[..., bool], domains: Masks, masks: Masks) -> Masks:
    """Empty for a contradiction."""
    rows = (row for row in _rows(test, domains) if all(mask >> value & 1 for mask, value in zip(masks, row)))
    return tuple(map(mask_of, zip(*rows)))


def _shown(route: Route, whole: Table, known: Facts | Sequence[int]) -> Facts | None:
    masks = tuple([known[var] for var in whole.vars])
    left = _left(whole.test, tuple(route.model.domains(whole.vars)), masks)
    return {var: new for var, old, new in zip(whole.vars, masks, left) if new != old} if left else None


def _needed(route: Route, whole: Table, known: Facts | Sequence[int], shows: Facts | None) -> Facts:
    """As little of what is known as still shows that."""
    domains, masks = tuple(route.model.domains(whole.vars)), {var: known[var] for var in whole.vars}
    for var, domain in reversed(list(zip(whole.vars, domains))):
        left = dict(zip(whole.vars, _left(whole.test, domains, tuple((masks | {var: domain}).values()))))
        if not left or shows and not any(left[each] & ~mask for each, mask in shows.items()):
            masks[var] = domain
    return {var: mask for (var, mask), domain in zip(masks.items(), domains) if mask != domain}


def _turning(route: Route, cell: Cell, known: Facts) -> Iterator[Spotted]:
    """That the route turns where it has been drawn to turn is bookkeeping."""
    whole, turn = route.turnings[cell], route.turns[cell]
    if (shows := _shown(route, whole, known)) is None:
        law = Law(_TURN, "{facts}, which cannot be.", cost=19)
    elif known[turn] != OPEN:
        law = Law(_TURN, "{facts}, so {result}.", cost=19)
    else:
        shows = {turn: shows[turn]} if turn in shows else {}
        law = Law(_TURN, "{facts}, so {result}.", cost=15, understood=True)
    if shows != {}:
        yield Spotted(law, (whole,), _needed(route, whole, known, shows), shows)


def _taking(route: Route, whole: Table, known: Facts) -> Iterator[Spotted]:
    """Between a step and its direction, which is bookkeeping."""
    step, way = whole.vars
    if (shows := _shown(route, whole, known)) is None:
        says = "{facts}, which cannot be."
    elif single(shows.get(way, 0) & ~UNTAKEN):
        says = "{facts}, so {result}."
    elif way in shows:
        says = f"{{facts}}, so it goes {'one way or the other' if known[step] == YES else 'neither way'} there."
    elif known[way] == UNTAKEN:
        says = f"the {route.noun} goes neither way along {route.span(route.pairs[step])}, so that step is ruled out."
    else:
        says = "{facts}, so that step is drawn."
    if shows != {}:
        law, quiet = Law(_TRAVEL, says, cost=15, understood=bool(shows)), [way] * ("{facts}" not in says)
        yield Spotted(law, (whole,), _needed(route, whole, known, shows), shows, quiet)


def _travelling(route: Route, cell: Cell, known: Facts) -> Iterator[Spotted | Later]:
    whole = route.passings[cell]
    if (shows := _shown(route, whole, known)) is None:
        law = Law(_TRAVEL, f"{{facts}}, but {whole.source.law.says}.", cost=19)
        yield Spotted(law, (whole,), _needed(route, whole, known, None), None)
    elif shows:
        yield Later(shows, partial(_along, route, cell))


def _along(route: Route, start: Cell, before: Sequence[int]) -> Spotted:
    """Goes on through each cell that has just two ways."""
    known, waiting, read = list(before), [start], list[Table]()
    premises, shows = dict[Var, int](), dict[Var, int]()
    for cell in waiting:
        whole = route.passings[cell]
        is_corridor = sum(before[var] != UNTAKEN for var in whole.vars) <= 2
        if (cell == start or is_corridor) and (found := _shown(route, whole, known)):
            needed = _needed(route, whole, known, found)
            premises |= {var: before[var] for var in needed if before[var] != route.model.variables[var].domain}
            shows |= found
            read.append(whole)
            for other, var in zip(route.steps[cell], whole.vars):
                known[var] = found.get(var, known[var])
                waiting += [other] * (var in found)
    quiet = [var for var, mask in premises.items() if mask == UNTAKEN]
    reasons = [read[0].source.law.says] * (start in route.ends or len(quiet) == len(premises))
    says = ", and ".join(reasons + ["{facts}"] * (len(quiet) < len(premises)))
    law = Law(_TRAVEL, f"{says}, so {{result}}.", idea=_IDEA.format(route.noun), cost=19)
    return Spotted(law, read, premises, shows, quiet)
