"""Checks the arguments that read a clue: lemmas, lists of fillings, and a few cases."""

from dataclasses import replace

from explainer.model.argument import Among, Branch, Brought, Cases, Clash, Crowd, Fillings, Lemma, Trials, Way
from explainer.model.bits import members, single, union
from explainer.model.constraints import Facts, Var
from explainer.proof.arguments.counts import check_need
from explainer.proof.arguments.setting import Goal, Setting, check, require


@check.register
def _lemma(node: Lemma, setting: Setting, goal: Goal) -> None:
    require(setting.apart(node.apart), "parts cells that do not see each other")
    spoken_of = {
        *setting.facts,
        *(goal if isinstance(goal, dict) else ()),
        *(v for c in setting.grounds for v in c.vars),
    }
    spoken_of.update(cell for var in list(spoken_of) for cell in setting.model.variables[var].near)
    require(all(spoken_of.issuperset(role.cells) for role in node.roles), "names a cell that plays no part")
    for claim in node.claims:
        require(setting.gives(node.clue, claim), "makes a claim that its clue does not give")
        setting = setting.knowing(claim)
    require(goal == {} or setting.gives(node.clue, goal), "draws more from a lemma than its clue gives")


def facts_of(way: Way) -> Facts:
    return {cell: part.values for part in way for cell in part.cells}


@check.register
def _fillings(node: Fillings, setting: Setting, goal: Goal) -> None:
    ways = list(map(facts_of, node.ways))
    require(ways and not any(way in ways[:i] for i, way in enumerate(ways)), "lists no filling, or one twice")
    require(not setting.can(node.clue, ways), "leaves a filling out")
    exact = setting.exact and not any(piece.source.implied for piece in node.clue.pieces)  # a lemma allows more
    require(not exact or all(setting.knowing(way).can(node.clue) for way in ways), "lists a dead filling")

    def allowed(way: Way, var: Var) -> int:
        full = (part for part in way if setting.uses_up(part) and all(setting.sees(cell, var) for cell in part.cells))
        return facts_of(way).get(var, ~union(part.values for part in full))

    shown = {var: union(allowed(way, var) for way in node.ways) for var in node.clue.vars}
    for seat in node.seats:
        for way in node.ways:
            own = [part for part in way if seat.cell in part.cells and setting.uses_up(part)]
            require(own and seat.digit in members(own[0].values), "seats a digit that a filling lacks")
            able = [cell for cell in own[0].cells if setting[cell] >> seat.digit & 1]
            require(able == [seat.cell], "seats a digit that has another place")
        shown[seat.cell] = 1 << seat.digit
    setting.conclude(shown, goal)


@check.register
def _clash(node: Clash, setting: Setting, goal: Goal) -> None:
    (var,) = node.needs.cells
    require(node.needs.values and not setting[var] & node.needs.values, "says that a cell lacks a value that it has")
    freed = replace(setting, facts={v: mask for v, mask in setting.facts.items() if v != var}, limit=None)
    check(node.argument, freed, {var: node.needs.values})


@check.register
def _crowd(node: Crowd, setting: Setting, goal: Goal) -> None:
    cells, values = node.left.cells, node.left.values
    require(len(set(cells)) == len(node.spokes) > values.bit_count(), "counts enough digits for its cells")
    require(setting.apart(cells), "crowds cells that do not see each other")
    for cell, spoke in zip(cells, node.spokes):
        require(set(spoke.vars) == {node.hub, cell}, "goes more than one step from its hub")
        require(replace(setting, limit=None).gives(spoke, {cell: values}), "leaves out a digit that a cell can take")


def _follow(branch: Branch, setting: Setting) -> None:
    inside = setting.supposing(branch.given)
    if branch.argument:
        check(branch.argument, inside, branch.shows)
    else:
        inside.conclude({}, branch.shows)


@check.register
def _trials(node: Trials, setting: Setting, goal: Goal) -> None:
    shown: Facts = {}
    for branch in node.branches:
        require(branch.shows is None, "tries a candidate that does not fail")
        _follow(branch, setting)
        shown[branch.given.cells[0]] = shown.get(branch.given.cells[0], -1) & ~branch.given.values
    setting.conclude(shown, goal)


@check.register
def _brought(node: Brought, setting: Setting, goal: Goal) -> None:
    check_need(need := node.need, setting)
    board, bit = setting.model.board, 1 << node.digit if node.digit in setting.model.board.digits else 0
    require(single(need.digits) and need.places == tuple(each.start for each in node.spokes), "leaves a place out")
    for spoke in node.spokes:
        inside = replace(setting, facts={spoke.start: need.digits})
        is_small = set(spoke.by.vars) == {spoke.start, spoke.end}
        require(is_small and inside.gives(spoke.by, {spoke.end: bit}), "brings a digit that its clue does not")
    targets = [cell for cell in board.cells if all(setting.sees(cell, spoke.end) for spoke in node.spokes)]
    setting.conclude(dict.fromkeys(targets, ~bit), goal)


@check.register
def _cases(node: Cases, setting: Setting, goal: Goal) -> None:
    givens = [branch.given for branch in node.branches]
    if need := node.need:
        check_need(need, setting)
        holding = setting.model.board.contents.holding[members(need.digits)[0]]
        require(single(need.digits) and givens == [Among((c,), holding) for c in need.places], "leaves a place out")
    else:
        require(len({given.cells for given in givens}) == 1, "has cases about different variables")
        require(not setting[givens[0].cells[0]] & ~union(given.values for given in givens), "leaves a case out")
    for branch in node.branches:
        _follow(branch, setting)
    outcomes = [branch.shows for branch in node.branches if branch.shows is not None]
    shown = {var: union(outcome.get(var, -1) for outcome in outcomes) for outcome in outcomes for var in outcome}
    setting.conclude(shown if outcomes else None, goal)
