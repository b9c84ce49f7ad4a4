"""Checks the arguments about cells, and sets of cells, that hold the same digits."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, product

from explainer.model.argument import Cited
from explainer.model.bits import mask_of, union
from explainer.model.constraints import SameDigits, Sum, Unlike, Var
from explainer.model.equalities import Homes, Less, Match, Shared, TwinPointing, Twins
from explainer.proof.arguments.counts import check_need, holding
from explainer.proof.arguments.setting import Goal, Setting, check, require


def _equal(twins: Twins, setting: Setting) -> None:
    joined = {twins.cells[0]}
    for link in twins.by:
        a, b = link.vars
        ways = [{a: 1 << digit, b: 1 << digit} for digit in setting.model.board.digits]
        require(not replace(setting, facts={}).can(link, ways), "calls cells equal that need not be")
    for link in twins.by * len(twins.by):
        joined.update(link.vars if joined.intersection(link.vars) else ())
    require(joined.issuperset(twins.cells), "calls cells equal that nothing joins")


def _differ(a: Var, b: Var, results: Sequence[Cited], setting: Setting) -> bool:
    """Whether they see each other, or one of these results parts them."""
    pieces = (piece for result in results for piece in result.pieces)
    return setting.sees(a, b) or any(isinstance(piece, Unlike) and piece.parts(a, b) for piece in pieces)


@check.register
def _twin_pointing(node: TwinPointing, setting: Setting, goal: Goal) -> None:
    check_need(node.need, setting)
    for twins in node.twins:
        _equal(twins, setting)

    def alike(cell: Var) -> set[Var]:
        return {cell}.union(*(twins.cells for twins in node.twins if cell in twins.cells))

    def parted(a: Var, b: Var) -> bool:
        return any(_differ(*pair, node.unlike, setting) for pair in product(alike(a), alike(b)))

    targets = [cell for cell in setting.model.board.cells if all(parted(cell, place) for place in node.need.places)]
    setting.conclude(dict.fromkeys(targets, ~holding(setting, node.need.digits)), goal)


def _match(match: Match, setting: Setting) -> None:
    sides = {frozenset(match.cells), frozenset(match.others)}
    if len(match.cells) == len(match.others) == 1:
        _equal(Twins(match.cells + match.others, match.by), setting)
    elif len(sides) > 1:
        results = (piece for link in match.by for piece in link.pieces if isinstance(piece, SameDigits))
        require(any(set(map(frozenset, each.sides)) == sides for each in results), "calls sets equal that need not be")


def _less(less: Less, setting: Setting) -> None:
    ways = [{less.small: 1 << digit, less.large: -2 << digit} for digit in setting.model.board.digits]
    require(not replace(setting, facts={}).can(less.by, ways), "calls a cell less than one that it need not be")


def _barred(node: Homes, twins: Twins, other: Var, setting: Setting) -> bool:
    """Whether their digit cannot be in this cell."""

    def seen(cell: Var) -> bool:
        return any(_differ(own, cell, node.unlike, setting) for own in twins.cells)

    return (
        seen(other)
        or not setting[other] & setting[twins.cells[0]]
        or any({less.small, less.large} == {own, other} for less in node.less for own in twins.cells)
        or any(other in match.cells and all(map(seen, match.others)) for match in node.matches)
    )


@check.register
def _homes(node: Homes, setting: Setting, goal: Goal) -> None:
    setting.house(node.house)
    cells = [twins.cells[0] for twins in node.twins]
    fills = len(cells) == len(set(node.places)) and setting.apart(cells)
    follows_one = isinstance(goal, Unlike) or not node.places
    require(len(cells) == 1 if follows_one else fills, "miscounts its digits or their places")
    require(set(node.places) <= set(node.house.vars), "names a place outside its house")
    for less in node.less:
        _less(less, setting)
    for match in node.matches:
        _match(match, setting)
    for twins in node.twins:
        _equal(twins, setting)
        others = set(node.house.vars).difference(node.places)
        require(all(_barred(node, twins, other, setting) for other in others), "leaves out a place for its digit")
    if not node.places:
        return
    if isinstance(goal, Unlike):
        parted = all(_differ(*pair, node.unlike, setting) for pair in product(goal.vars[1:], node.places))
        require(goal.vars[0] == cells[0] and parted, "calls cells different that need not be")
        return
    if isinstance(goal, Sum):
        terms = dict(zip(goal.vars, goal.weights))
        wanted = [dict.fromkeys(cells, sign) | dict.fromkeys(node.places, -sign) for sign in (1, -1)]
        require(terms in wanted and goal.low == goal.high == 0, "ends in another sum")
        return
    held = [union(setting[cell] for cell in some) for some in (cells, node.places)]
    setting.conclude(dict.fromkeys(node.places, held[0]) | dict.fromkeys(cells, held[1]), goal)


@check.register
def _shared(node: Shared, setting: Setting, goal: Goal) -> None:
    _match(node.match, setting)
    cells, others = node.match.cells, node.match.others
    require(setting.apart(cells) and setting.apart(others), "lists combinations for cells that may repeat")
    every = set(map(mask_of, combinations(setting.model.board.digits, len(cells))))
    require(every >= set(node.ways) >= set(node.kept), "keeps a combination that it does not list")
    require(not setting.can(node.first, [dict.fromkeys(cells, way) for way in node.ways]), "leaves a combination out")
    for way in set(node.ways).difference(node.kept):
        require(not setting.knowing(dict.fromkeys(others, way)).can(node.second), "drops a combination that fits")
    setting.conclude(dict.fromkeys((*cells, *others), union(node.kept)), goal)
