"""What makes some steps one route: two steps a cell, and one piece. With early loops, doors and rooms."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from explainer.model.bits import lowest, mask_of, members, union
from explainer.model.constraints import AnyOf, Facts
from explainer.model.graphs import Connected, Graph
from explainer.model.law import Law
from explainer.rules.layers.areas import Areas, Pocket
from explainer.rules.layers.layer import NO, OPEN, YES, cells_named, rule_source
from explainer.rules.layers.route.corridors import at_a_cell
from explainer.rules.layers.route.crossings import CROSSINGS, crossings
from explainer.rules.layers.route.variables import Route
from explainer.rules.layers.spotting import Later, Spotted, fix, spot

_MOST_NAMED = 6  # cells of a room


def build(route: Route) -> None:
    """The graph has a node for each cell, and one between two cells for each step."""
    model, board, flags, name = route.model, route.board, route.on.flags, f"the {route.noun}"
    if route.ends:
        law = Law("Given", "The path's ends are given: {result}.", cost=15, understood=True)
        fix(model, rule_source(route.lines, name, law), {flags[cell]: YES for cell in route.ends})
    else:
        model.add(AnyOf(rule_source(route.lines, name, Law("One loop")), flags, (YES,) * len(flags)))
    for cell, degree in enumerate(route.degrees):
        near = (var for other in route.steps[cell] for var in route.degrees[other].vars)
        spot(model, degree.source, (*degree.vars, *near), partial(at_a_cell, route, cell))
    node = {var: index for index, var in enumerate(route.pairs, len(flags))}
    beside = [
        *(mask_of(map(node.__getitem__, route.steps[cell].values())) for cell in board.cells),
        *map(mask_of, route.pairs.values()),
    ]
    source = rule_source(route.lines, name, Law("One route", cost=22))
    whole = model.add(Connected(source, (*flags, *route.pairs), YES, Graph(tuple(beside))))
    spot(model, source, whole.vars, partial(_as_a_whole, route, whole))
    spot(
        model,
        rule_source(route.lines, name, CROSSINGS),
        (*route.pairs, *(flags[end] for end in route.ends)),
        partial(crossings, route),
    )


def _as_a_whole(route: Route, whole: Connected, known: Facts) -> Iterator[Spotted | Later]:
    cells = (1 << len(route.steps)) - 1
    areas = Areas(whole, known, cells)
    if not (sure := areas.sure & cells):
        return
    yield from _closings(route, whole, known, sure)
    ends, rooms, doors = mask_of(route.ends), 0, list[Pocket]()
    root = route.ends[0] if route.ends and sure >> route.ends[0] & 1 else lowest(sure)
    for pocket in reversed(list(areas.pockets(root))):
        held, gate = pocket.area & sure, pocket.gate
        if not pocket.area & cells & ~rooms:
            continue
        if gate is None:
            yield Later(None if held else areas.facts(0, pocket.area), partial(_shut_off, route, areas, pocket))
        elif not pocket.area & ends and cells >> gate & 1:
            rooms |= pocket.area
            if (pocket.area & cells).bit_count() > 1:
                yield Later(None if held else areas.facts(0, pocket.area), partial(_room, route, areas, pocket))
        elif held & ends and not areas.sure >> gate & 1:
            doors.append(pocket)
    for corridor in areas.graph.areas(mask_of(door.gate or 0 for door in doors)):
        own = [door for door in doors if corridor >> (door.gate or 0) & 1]
        yield Later(areas.facts(corridor), partial(_door, route, areas, own, corridor))


def _closings(route: Route, whole: Connected, known: Facts, sure: int) -> Iterator[Spotted]:
    """A step that would finish the route while a cell of it is left out."""
    runs, name = route.runs(var for var in route.pairs if known[var] == YES), route.board.name
    tails = {end: [end] for end in route.ends} | {
        way[0]: way for run in runs for way in (run, run[::-1]) if way[0] in route.ends
    }
    options = [(run, run[0], run[-1]) for run in runs if run[2:] and run[0] != run[-1] and not {*run} & {*route.ends}]
    if route.ends and len(tails[route.ends[0]]) + len(tails[route.ends[1]]) == len(
        {*tails[route.ends[0]], *tails[route.ends[1]]}
    ):
        first, last = (tails[end] for end in route.ends)
        options.append(([*first, *last[::-1]], first[-1], last[-1]))
    for run, a, b in options:
        if (step := route.steps[a].get(b)) is not None and known[step] == OPEN and (left := sure & ~mask_of(run)):
            drawn = {var: YES for p, q in pairwise(run) if (var := route.steps[p][q]) != step}
            closes = "close a loop" if a == run[0] and b == run[-1] and a not in route.ends else "finish the path"
            says = f"a step {route.span((a, b))} would {closes} without {name(lowest(left))}, so there is none."
            premises = drawn | {route.on.flags[lowest(left)]: YES}
            cites = [whole, *(route.degrees[cell] for cell in run)]
            yield Spotted(Law("No early loop", says, cost=20), cites, premises, {step: NO}, premises)


def _named(route: Route, area: int) -> str:
    cells = members(area & mask_of(route.board.cells))
    few = len(cells) <= _MOST_NAMED
    return (
        cells_named(route.board, cells)
        if few
        else f"the {len(cells)} cells round {route.board.name(cells[len(cells) // 2])}"
    )


def _shut_off(route: Route, areas: Areas, pocket: Pocket, _: Sequence[int]) -> Spotted:
    pocket = areas.fenced(pocket)
    held, name = pocket.area & areas.sure & mask_of(route.board.cells), route.board.name
    premises = areas.facts(held & -held | 1 << pocket.beyond, pocket.fence)
    if held:
        says = f"{name(lowest(held))} and {name(pocket.beyond)} are on the {route.noun}, with no way between them."
        return Spotted(Law("Cut in two", says, cost=22), (areas.whole,), premises, None, premises)
    says = f"no way is left from {name(pocket.beyond)} to {_named(route, pocket.area)}, so the {route.noun} stays out."
    return Spotted(Law("Shut off", says, cost=22), (areas.whole,), premises, areas.facts(0, pocket.area), premises)


def _room(route: Route, areas: Areas, pocket: Pocket, _: Sequence[int]) -> Spotted:
    """To go in and come out would take both of the gate's steps, and leave it none for the rest of the route."""
    assert pocket.gate is not None
    name, held = route.board.name, pocket.area & areas.sure & mask_of(route.board.cells)
    fence = areas.graph.around(pocket.area)
    cites = [areas.whole, *(route.degrees[c] for c in members((pocket.area | fence) & mask_of(route.board.cells)))]
    premises = areas.facts(held & -held | 1 << pocket.beyond, fence & ~areas.able)
    says = f"the only way into {_named(route, pocket.area)} is by {name(pocket.gate)}, and there is no other way out"
    says += f", yet {name(lowest(held))} is on the {route.noun}." if held else f", so the {route.noun} stays out."
    law = Law("Room with one door", says, cost=26)
    return Spotted(law, cites, premises, None if held else areas.facts(0, pocket.area), premises)


def _door(route: Route, areas: Areas, doors: list[Pocket], corridor: int, _: Sequence[int]) -> Spotted:
    """Doors that follow each other are one passage."""
    shows, fence = areas.facts(corridor), union(areas.graph.fence(door.area, 1 << door.beyond) for door in doors)
    premises = areas.facts(mask_of(route.ends), fence & ~areas.able)
    runs = route.runs(var for var in shows if var in route.pairs)
    way = f"runs {route.span(runs[0])}" if runs else f"goes through {route.board.name(lowest(corridor))}"
    law = Law("Only door", f"every way that is left between the two ends {way}, so the path does.", cost=25)
    return Spotted(law, (areas.whole,), premises, shows, premises)
