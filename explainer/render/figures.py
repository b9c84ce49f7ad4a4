"""What the picture of a step shows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from explainer.model.argument import Addition, Argument, Chain, Colouring, Fish, Wing
from explainer.model.bits import mask_of, members, union
from explainer.model.constraints import Var
from explainer.model.equalities import Homes, Leftovers, TwinPointing
from explainer.model.model import Model
from explainer.plan.parts import Part
from explainer.plan.sight import in_sight, seen_otherwise
from explainer.propagate.position import Position
from explainer.render.involved import argued_from, cells_of, concluded, outside_clues, spots_of
from explainer.render.pictures import Figure
from explainer.render.sentences.colourings import tied_groups
from explainer.render.steps import Step

_MANY_LINKS = 30
_BOXED = 3  # houses' worth of cells; boxes round more would pick out nothing


def of_position(position: Position, known: list[int] | None = None, pencil: bool = False) -> Figure:
    marks = mask_of(position.open) & position.view.lit if pencil else 0
    return Figure(known or position.domains, position.placed, position.view.lit, marks)


def before(step: Step) -> Figure:
    """Like `of_step`, but for singles too it is the position in which they start."""
    start = step.parts[0].before
    figure = of_step(step) if step.is_reasoned else Figure(start.domains, start.placed, start.view.lit)
    return replace(figure, pencil=figure.pencil | _leaned_on(step, step.parts) & ~figure.placed)


def _leaned_on(step: Step, parts: Sequence[Part]) -> int:
    """The cells in which these parts need a candidate gone that no digit in their houses has ruled out."""
    start = next((part for part in step.parts if not part.routine), step.parts[0]).before
    links = islice((link for part in parts for each in part.branches for link in each.links), _MANY_LINKS)
    found = 0
    for part in (*parts, *links):
        seen = part.before if part.routine else start
        cells = [var for var in part.premises if start.model.is_cell(var)]
        gone = {cell: in_sight(seen, cell) & ~part.premises[cell] & ~start.domains[cell] for cell in cells}
        is_by_sight = all(len(seen_otherwise(seen, cell, mask)) == mask.bit_count() for cell, mask in gone.items())
        found |= mask_of(cell for cell in cells if gone[cell]) * (
            not part.routine or not is_by_sight
        )  # or its words say so
    return found


def whole(step: Step) -> Figure:
    """All that a step says: where it ends, with the candidates that its argument met and those that it struck out."""
    figure, end = of_step(step), step.parts[-1].after
    model, fresh = end.model, mask_of(step.placed)
    met: dict[int, int] = {}
    read = 0  # the placed digits that its singles name
    for part in step.parts:
        if not part.routine:
            known: Sequence[int] = part.before.domains
            for rule, _ in model.rules:
                known = rule.understood(model, known)
            cells = argued_from(part) | mask_of(filter(model.is_cell, concluded(part)))
            met = {cell: known[cell] for cell in members(cells & ~part.before.placed)} | met
        elif clue := part.inference.filter:
            read |= mask_of(filter(model.is_cell, clue.vars)) if len(clue.vars) == 2 else 0
    if step.is_pictured:
        start, singles = step.parts[0].before, [part for part in step.parts if part.routine]
        met = {cell: start.domains[cell] for cell in members(_leaned_on(step, singles) & ~start.placed)} | met
    return replace(
        figure,
        known=end.domains,
        placed=end.placed,
        lit=end.view.lit,
        premises=figure.premises | read & ~fresh & ~figure.pencil,
        removed={cell: gone & met.get(cell, 0) for cell, gone in figure.removed.items()},
        fresh=fresh,
        met=met,
        outside=outside_clues(model, step.parts),
    )


def of_step(step: Step) -> Figure:
    """The position in which the step starts, with the cells of its argument picked out and pencilled."""
    reasoned = [part for part in step.parts if not part.routine]
    if not reasoned:
        end = step.parts[-1].after
        return Figure(end.domains, end.placed, end.view.lit, fresh=mask_of(step.placed))
    start, model = reasoned[0].before, reasoned[0].before.model
    main = max(reasoned, key=lambda part: part.inference.cost)
    premises = union(map(argued_from, reasoned))
    results = [var for part in reasoned for var in concluded(part)]
    conclusions = spots_of(model, results) or cells_of(model, results)
    removed: dict[int, int] = {}
    for part in reasoned:
        for var, mask in concluded(part).items():
            if model.is_cell(var):
                removed[var] = removed.get(var, 0) | start.domains[var] & ~mask
    chain = [
        var for branch in main.branches[:1] for link in branch.links for var in list(link.inference.conclusions)[:1]
    ]
    order = _order(main.inference.argument) or tuple(dict.fromkeys([*(b.case.var for b in main.branches[:1]), *chain]))
    return Figure(
        start.domains,
        start.placed,
        start.view.lit,
        pencil=(premises | mask_of(removed)) & ~start.placed,
        premises=premises & ~conclusions,
        conclusions=conclusions if conclusions.bit_count() <= _BOXED * model.board.size else 0,
        removed=removed,
        colours=_colours(model, main.inference.argument),
        order=tuple(filter(model.is_cell, order))[:12],
    )


def _order(argument: Argument | None) -> tuple[Var, ...]:
    """A chain's cells."""
    if isinstance(argument, Chain):
        return tuple(dict.fromkeys(cell for link in argument.links for cell in link.start.cells + link.end.cells))
    return (argument.wings[0], argument.pivot, argument.wings[1]) if isinstance(argument, Wing) else ()


def _colours(model: Model, argument: Argument | None) -> tuple[tuple[Var, ...], ...]:
    """The groups of cells that an argument treats alike."""
    groups: Iterable[Iterable[Var]] = ()
    match argument:
        case Addition(result=total):
            groups = ([v for v, weight in zip(total.vars, total.weights) if weight * side > 0] for side in (1, -1))
        case Fish(needs=needs):
            groups = [[cell for need in needs for cell in need.places]]
        case TwinPointing(twins=twins):
            groups = (each.cells for each in twins)
        case Homes(twins=twins, places=places):
            groups = [[each.cells[0] for each in twins], places] if twins[1:] else [twins[0].cells + places]
        case Leftovers():
            groups = argument.sides
        case Colouring():
            groups = (cells for tied in tied_groups(argument) for cells in tied.alike)
    return tuple(filter(None, (tuple(filter(model.is_cell, group)) for group in groups)))
