"""Which cells and outside clues an inference argues from, read from its argument."""

from collections.abc import Iterable, Iterator

from explainer.model.argument import Argument, Brought, Cases, Chain, Fish, HiddenSet, Holding, Pointing, named, nodes
from explainer.model.bits import mask_of
from explainer.model.constraints import Facts, Var
from explainer.model.equalities import TwinPointing
from explainer.model.model import Model
from explainer.model.rule import ClueRule
from explainer.model.shapes import Point, between
from explainer.plan.parts import Part
from explainer.render.pictures.clues import extent

_LONG_CLUE = 9  # cells; of so many, only those that the argument picks out are involved
_FEW = 12  # cells
_SPOT = 2  # cells; a variable that spans more, as a current does, is shown by its own drawing
_LONG_CASE = 30  # inferences; a reader is given only the outline of more


def cells_of(model: Model, variables: Iterable[Var]) -> int:
    return mask_of(cell for var in variables for cell in model.variables[var].near)


def spots_of(model: Model, variables: Iterable[Var]) -> int:
    return cells_of(model, (var for var in variables if len(model.variables[var].near) <= _SPOT))


def argued_from(part: Part) -> int:
    """The cells that its reason speaks of. The rest of a house in which it looks for a digit is not among them."""
    inference, model = part.inference, part.before.model
    if part.branches:
        found = cells_of(model, (branch.case.var for branch in part.branches))
        for link in (link for branch in part.branches for link in branch.links):
            if part.length <= _LONG_CASE:
                found |= argued_from(link) | spots_of(model, link.inference.conclusions)
            else:
                found |= cells_of(model, (branch.case.var for branch in link.branches))
        return found
    clues = [constraint.vars for constraint in inference.cites if not constraint.source.house]
    if inference.conclusions and not concluded(part):
        return 0
    searched = {var for node in nodes(inference.argument) for var in _searched(node)}.difference(*clues)
    if outside := part.outside:  # a case names the places that the digit had before it
        searched -= {var for var, mask in part.premises.items() if outside.domains[var] & ~mask}
    spoken = [*named(inference.argument), *(var for var in part.premises if var not in searched)]
    spoken += [var for some in clues if len(some) < _LONG_CLUE for var in some if model.is_cell(var)]
    return spots_of(model, spoken)


def concluded(part: Part) -> Facts:
    """Its conclusions; or none, for a lemma about most of the grid, which a picture cannot pick out."""
    model, conclusions = part.before.model, part.inference.conclusions
    return {} if 2 * cells_of(model, conclusions).bit_count() > max(len(model.board.cells), 2 * _FEW) else conclusions


def _searched(node: Argument) -> Iterator[Var]:
    """The cells of the houses in which it finds a digit's places."""
    match node:
        case Pointing(need=need) | Holding(need=need) | TwinPointing(need=need) | Cases(need=need) | Brought(need=need):
            yield from need.by.vars if need and need.by.source.house else ()
        case Fish(needs=needs):
            yield from (var for each in needs if each.by.source.house for var in each.by.vars)
        case HiddenSet(house=house):
            yield from house.vars
        case Chain(links=links):
            yield from (var for link in links if link.house for var in link.house.vars)


def outside_clues(model: Model, parts: Iterable[Part]) -> tuple[tuple[Point, Point], ...]:
    """Two corners of the box round each clue outside the grid that these parts cite."""
    lines = {line for part in parts for constraint in part.inference.cites for line in constraint.source.lines}
    size, boxes = model.board.size, []
    for rule, clues in model.rules:
        for clue in (clue for clue in clues if clue.line in lines and isinstance(rule, ClueRule)):
            points: list[Point] = []
            for shape in rule.draw_all(model, [clue], model.domains()):
                if (own := list(extent([shape]))) and not all(0 <= along <= size for along in between(*_corners(own))):
                    points += own
            boxes += [_corners(points)] if points else []
    return tuple(boxes)


def _corners(points: list[Point]) -> tuple[Point, Point]:
    xs, ys = zip(*points)
    return (min(xs), min(ys)), (max(xs), max(ys))
