"""Checks the working for a sandwich or an X-sum: each total, each combination that goes, and that none is left out."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from explainer.model.argument import Among, Lemma
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import Facts, Var
from explainer.model.layouts import Layouts, Limit, Placing
from explainer.proof.arguments.setting import Goal, Setting, check, require


@check.register
def _layouts(node: Layouts, setting: Setting, goal: Goal) -> None:
    line = node.clue.vars
    require(all(map(setting.model.is_cell, line)) and setting.apart(line), "lays a clue out along no house")
    require(not any(setting[var] & ~mask for var, mask in (node.barring or {}).items()), "assumes what is not known")
    _measure(node, setting)
    for each in node.unmatched:
        require({*each.cells} <= {*line}, "names a cell that plays no part")
        apart = {b for a in each.cells for b in line if abs(line.index(a) - line.index(b)) - 1 in node.lengths}
        require(apart == set(each.places), "leaves a place out")
        needed = node.crusts ^ each.digits or node.crusts
        require(not any(setting[cell] & needed for cell in apart), "says that a cell lacks a value that it has")
    if not node.placings:
        check.dispatch(Lemma)(node, setting, goal)
        return
    require([each.anchor for each in node.placings] == _anchors(node, setting), "leaves a placing out")
    ways = [way for placing in node.placings for way in _ways(node, placing, setting)]
    require(ways and not setting.can(node.clue, ways), "leaves a filling out")
    setting.conclude({cell: union(_left(cell, way, setting) for way in ways) for cell in line}, goal)


def _measure(node: Layouts, setting: Setting) -> None:
    """The lengths are those that can make the total, and the clue holds in a house that is laid out so."""
    line, digits = node.clue.vars, setting.model.board.digits
    if node.crusts:
        require(node.crusts == mask_of((digits[0], digits[-1])), "takes for a crust what is none")
        runs = [
            (digits[0], *some, digits[-1])
            for n in range(len(line) - 1)
            for some in _making(digits[1:-1], n, node.total)
        ]
    else:
        starts = [x for x in digits if 0 < x <= len(line)]
        runs = [(x, *some) for x in starts for some in _making([d for d in digits if d != x], x - 1, node.total - x)]
    require(runs and node.lengths == tuple(len(run) - 2 * bool(node.crusts) for run in runs), "gets a length wrong")
    row = dict(zip(line, (*runs[0], *(digit for digit in digits if digit not in runs[0]))))
    pieces = (piece for piece in node.clue.pieces if row.keys() >= set(piece.vars))
    require(
        all(piece.holds([row[var] for var in piece.vars]) for piece in pieces), "gives a total that its clue does not"
    )


def _making(digits: Sequence[int], count: int, total: int) -> Iterator[tuple[int, ...]]:
    """One way in which so many of the digits make the total, if there is one."""
    return islice((some for some in combinations(digits, count) if sum(some) == total), 1)


def _anchors(node: Layouts, setting: Setting) -> list[Among]:
    """Those that the placed digits and `barring` leave."""
    line, crusts = node.clue.vars, node.crusts
    masks = {cell: setting[cell] if single(setting[cell]) else -1 for cell in line} | (node.barring or {})
    if not crusts:
        return [Among(line[:1], 1 << x) for x in node.lengths if masks[line[0]] >> x & 1]
    fixed = {cell for cell in line if not masks[cell] & ~crusts}
    return [
        Among((a, b), crusts)
        for (i, a), (j, b) in combinations(enumerate(line), 2)
        if j - i - 1 in node.lengths and fixed <= {a, b}
        if masks[a] & crusts and masks[b] & crusts and not crusts & ~(masks[a] | masks[b])
    ]


def _left(cell: Var, way: Facts, setting: Setting) -> int:
    """What a way leaves a cell, less any digit that it puts in another."""
    return way[cell] & ~union(filter(single, (setting[other] & mask for other, mask in way.items() if other != cell)))


def _ways(node: Layouts, placing: Placing, setting: Setting) -> list[Facts]:
    """What it leaves each cell, with each of its combinations."""
    line, anchor, cells = node.clue.vars, placing.anchor, placing.cells
    pool = setting.model.board.anything & ~anchor.values
    end = line.index(anchor.cells[1]) if node.crusts else lowest(anchor.values)
    summed = line[line.index(anchor.cells[0]) + 1 : end]
    total = node.total - (0 if node.crusts else lowest(anchor.values))
    if node.outside:
        require(len(line) == len(setting.model.board.digits), "adds up a house that may lack any digit")
        summed, total = tuple(c for c in line if c not in (*summed, *anchor.cells)), sum(members(pool)) - total
    require((cells, placing.total) == (summed, total), "gives a total that its clue does not")
    way = dict.fromkeys(line, pool) | dict.fromkeys(anchor.cells, anchor.values)
    if placing.sets is None:
        return [way]
    own = [cell for cell in cells if not single(setting[cell])]
    rest = [cell for cell in line if cell not in (*cells, *anchor.cells) and not single(setting[cell])]
    pool &= ~union(setting[cell] for cell in line if single(setting[cell]))
    placed = [lowest(setting[cell]) for cell in cells if cell not in own]
    every = list(map(mask_of, combinations(members(pool), len(own))))
    if placing.extreme:
        require(not any(setting[v] & pool & ~m for v, m in (placing.using or {}).items()), "assumes what is not known")
        masks = [(placing.using or {}).get(cell, pool) for cell in own]
        totals = [sum(placed) + sum(members(digits)) for digits in every if _seats(masks, digits)] or [placing.total]
        made = sum(placing.extreme)
        require(placing.total < made == min(totals) or placing.total > made == max(totals), "gets a bound wrong")
        return []
    for limit in placing.limits:
        _limit(limit, own, rest, pool, setting)
    out = {digits for limit in placing.limits for digits in limit.out}
    making = {digits for digits in every if sum(placed) + sum(members(digits)) == placing.total}
    require(making == out | set(placing.sets), "leaves a combination out")
    return [way | dict.fromkeys(own, s) | {cell: way[cell] & ~s for cell in rest} for s in placing.sets]


def _seats(masks: Sequence[int], digits: int) -> bool:
    return not masks or any(_seats(masks[1:], digits & ~(1 << digit)) for digit in members(masks[0] & digits))


def _limit(limit: Limit, own: Sequence[Var], rest: Sequence[Var], pool: int, setting: Setting) -> None:
    cells, is_own = set(limit.cells), set(limit.cells) <= set(own)
    require(cells and (is_own or cells <= set(rest)), "names a cell that plays no part")
    held = pool & union(setting[cell] for cell in cells)
    require(not held & (~limit.digits if limit.only else limit.digits), "assumes what is not known")
    for digits in limit.out:
        theirs = limit.digits & (digits if is_own else pool & ~digits)
        is_all = cells == set(own) or cells == set(rest) and len(own) + len(rest) == pool.bit_count()
        require(theirs.bit_count() < len(cells) if limit.only else theirs and is_all, "rules out a live combination")
