"""A route that goes into an area comes out again, unless it ends there. So the last place on its border is forced."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from explainer.model.bits import mask_of, members
from explainer.model.constraints import Facts, Var
from explainer.model.law import Law
from explainer.model.phrases import listed
from explainer.rules.layers.layer import NO, OPEN, YES, cells_named
from explainer.rules.layers.route.variables import Route
from explainer.rules.layers.spotting import Later, Spotted

CROSSINGS = Law(
    "Crossing a border", idea="What goes into an area comes out again, unless it starts or ends there.", cost=27
)
_LARGEST = 27  # cells of an area; with diagonal steps, half as many


def crossings(route: Route, known: Facts) -> Iterator[Later]:
    """An area is a set of cells that open steps join. At most one open step crosses its border."""
    beside, odd = [0] * len(route.steps), mask_of(route.ends)
    for var, (a, b) in route.pairs.items():
        if (mask := known[var]) == OPEN:
            beside[a] |= 1 << b
            beside[b] |= 1 << a
        elif mask == YES:
            odd ^= 1 << a | 1 << b
    if any(known[route.on.flags[end]] != YES for end in route.ends):
        return
    left = mask_of([cell for cell, near in enumerate(beside) if near])
    while left:
        whole, bridges = _bridges(beside, left.bit_length() - 1)
        left &= ~whole
        if (whole & odd).bit_count() % 2:
            if _is_small(route, whole):
                yield Later(None, partial(_told, route, whole, None))
            continue
        for part, a, b in bridges:
            area, step = min(part, whole & ~part, key=int.bit_count), route.steps[a][b]
            if _is_small(route, area):
                yield Later({step: YES if (area & odd).bit_count() % 2 else NO}, partial(_told, route, area, step))


def _is_small(route: Route, area: int) -> bool:
    return 1 < area.bit_count() <= _LARGEST // (1 + route.diagonal)


def _bridges(beside: Sequence[int], cell: int) -> tuple[int, list[tuple[int, int, int]]]:
    """Depth first: the cell's whole area, and each part of it that hangs by one step, with that step's two cells."""
    seen = tree = 1 << cell
    touched, stack, found = 0, list[tuple[int, int, int]](), []
    while True:
        if fresh := beside[cell] & ~seen:
            stack.append((cell, tree, touched))
            parent, cell = cell, fresh.bit_length() - 1
            tree, touched = 1 << cell, beside[cell] & ~(1 << parent)
            seen |= tree
        elif stack:
            parent, more, also = stack.pop()
            if not touched & ~tree:
                found.append((tree, cell, parent))
            cell, tree, touched = parent, tree | more, touched | also
        else:
            return seen, found


def _told(route: Route, area: int, step: Var | None, known: Sequence[int]) -> Spotted:
    cells, noun = members(area), route.noun
    border = (var for cell in cells for other, var in route.steps[cell].items() if not area >> other & 1)
    premises = {var: known[var] for var in border if var != step}
    crossed = [route.span(route.pairs[var]) for var, mask in premises.items() if mask == YES]
    ends = [end for end in route.ends if area >> end & 1]
    says = f"the {noun} crosses the border of {cells_named(route.board, cells)} an {('even', 'odd')[len(ends) % 2]} "
    says += "number of times" + ", as just one of its ends is inside" * (len(ends) == 1)
    says += f". It does so at {listed(crossed)}" if crossed else ". It has not done so yet"
    shows = None
    if step is None:
        says += ", and there is no other place."
    else:
        says += f", and the only other place is {route.span(route.pairs[step])}, so {{result}}."
        shows = {step: YES if (len(crossed) + len(ends)) % 2 else NO}
    given = {route.on.flags[end]: YES for end in ends}
    law = replace(CROSSINGS, says=says, cost=CROSSINGS.cost + len(cells) // 4)
    return Spotted(law, [route.degrees[cell] for cell in cells], premises | given, shows, premises | given)
