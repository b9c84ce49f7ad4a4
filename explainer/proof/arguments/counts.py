"""Checks the arguments that count digits against the places that they have."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

from explainer.model.argument import (
    Cited,
    Colouring,
    Emptied,
    Fillings,
    Fish,
    HiddenSet,
    Holding,
    NakedSet,
    Need,
    Pointing,
    Quota,
    Repeat,
    Taker,
    TooFew,
)
from explainer.model.bits import members, single, union
from explainer.model.constraints import Constraint, Count, Distinct, Facts, Source, Var
from explainer.model.contents import SCELL
from explainer.model.equalities import Leftovers
from explainer.proof.arguments.setting import Goal, Setting, check, require

_COUNTED = Source((), "")  # not the source of the clue, which may be a lemma that is never taken on trust


def holding(setting: Setting, digits: int) -> int:
    """The values that hold any of these digits."""
    return union(setting.model.board.contents.holding[digit] for digit in members(digits))


def _seeing(setting: Setting, cells: Iterable[Var]) -> list[Var]:
    cells = list(cells)
    return [other for other in setting.model.board.cells if all(setting.sees(cell, other) for cell in cells)]


def check_need(need: Need, setting: Setting) -> None:
    require(need.digits and len(set(need.places)) == len(need.places), "needs no digit, or names a place twice")
    if isinstance(need.reason, Fillings):
        check(need.reason, setting, {})
    for digit in members(need.digits):
        values = holding(setting, 1 << digit)
        require(values & setting.model.board.anything, "needs a digit that the puzzle does not have")
        elsewhere = [cell for cell in need.by.vars if cell not in need.places and setting[cell] & values]
        if isinstance(need.reason, Fillings):
            for way in need.reason.ways:
                using = (part for part in way if part.values & values and setting.uses_up(part))
                require(any(set(part.cells).isdisjoint(elsewhere) for part in using), "has a filling without its digit")
        elif need.reason:
            check(need.reason, setting.knowing(dict.fromkeys(need.places, ~values)), None)
        elif len(need.by.pieces) == 1 and isinstance(house := need.by.pieces[0], Distinct):
            setting.house(house, digit)
            require(not elsewhere and set(need.places) <= set(house.vars), "leaves out a place for its digit")
        else:
            require(not setting.knowing(dict.fromkeys(need.places, ~values)).can(need.by), "can do without its digit")


@check.register
def _emptied(node: Emptied, setting: Setting, goal: Goal) -> None:
    require(not setting[node.cell], "calls a cell empty that has a candidate")


@check.register
def _repeat(node: Repeat, setting: Setting, goal: Goal) -> None:
    require(
        len(node.cells) == 2 and setting.apart(node.cells) and node.digit in setting.model.board.contents.symbols,
        "names cells that do not see each other",
    )
    require(all(setting[cell] & ~holding(setting, 1 << node.digit) == 0 for cell in node.cells), "misreads a digit")


@check.register
def _pointing(node: Pointing, setting: Setting, goal: Goal) -> None:
    check_need(need := node.need, setting)
    values = holding(setting, need.digits)
    shown = dict.fromkeys(_seeing(setting, need.places), ~values) | dict.fromkeys(
        need.places[: len(need.places) == 1], values
    )
    setting.conclude(shown if need.places else None, goal)


@check.register
def _held(node: Holding, setting: Setting, goal: Goal) -> None:
    check_need(need := node.need, setting)
    require(single(need.digits), "puts several digits on a clue at once")
    limit = Count(_COUNTED, need.places, holding(setting, need.digits), 1, len(need.places))
    check(node.argument, replace(setting, limit=limit), goal)


@check.register
def _naked(node: NakedSet, setting: Setting, goal: Goal) -> None:
    """Each cell takes one of the symbols, and a pair may take two. With one to spare, no other cell takes two."""
    contents, values = setting.model.board.contents, holding(setting, node.digits)
    twice = contents.with_two(node.digits)
    once = [cell for cell in node.cells if setting[cell] & ~twice]
    spare = node.digits.bit_count() - 2 * len(node.cells) + len(once)
    require(0 <= spare <= bool(twice) and node.cells and setting.apart(node.cells), "miscounts its set")
    require(not any(setting[cell] & ~values for cell in node.cells), "leaves a candidate out of its set")
    shown: Facts = dict.fromkeys(_seeing(setting, node.cells) if spare else once, ~twice)
    for digit in () if spare else members(node.digits):
        own = holding(setting, 1 << digit)
        holders = [cell for cell in node.cells if setting[cell] & own]
        shown |= dict.fromkeys(holders[: len(holders) == 1], own)
        for cell in _seeing(setting, holders):
            shown[cell] = shown.get(cell, -1) & (-1 if cell in node.cells else ~own)
    setting.conclude(shown, goal)


@check.register
def _too_few(node: TooFew, setting: Setting, goal: Goal) -> None:
    require(setting.apart(node.cells) and len(set(node.cells)) > node.digits.bit_count(), "miscounts its set")
    require(setting.model.board.contents.one_digit, "counts cells that may be empty")
    require(not any(setting[cell] & ~node.digits for cell in node.cells), "leaves a candidate out of its set")


@check.register
def _hidden(node: HiddenSet, setting: Setting, goal: Goal) -> None:
    """If a place can take two of the symbols, there is one place fewer, and the house's pair is among them."""
    check_need(Need(node.digits, node.places, Cited(node.house.source, (node.house,))), setting)
    contents, values = setting.model.board.contents, holding(setting, node.digits)
    twice = contents.with_two(node.digits)
    paired = len(node.places) < node.digits.bit_count() or any(setting[cell] & twice for cell in node.places)
    require(len(node.places) + paired == node.digits.bit_count() and (twice or not paired), "miscounts its set")
    require(not node.digits >> SCELL, "counts an S-cell with its digits")
    shown = dict.fromkeys(node.house.vars if paired else (), ~contents.double)
    each = values if not paired else values & ~contents.double | twice if node.places[1:] else twice
    setting.conclude(shown | dict.fromkeys(node.places, each), goal)


@check.register
def _fish(node: Fish, setting: Setting, goal: Goal) -> None:
    digits = node.needs[0].digits
    for need in node.needs:
        check_need(need, setting)
    body = [cell for need in node.needs for cell in need.places]
    covered = {cell for house in node.covers for cell in house.vars}
    require(single(digits) and all(need.digits == digits for need in node.needs), "fishes for several digits")
    require(len(node.covers) == len(node.needs) and all(setting.apart(h.vars) for h in node.covers), "miscounts houses")
    require(len(set(body)) == len(body) and covered.issuperset(body), "has a place twice, or outside its houses")
    setting.conclude(dict.fromkeys(covered.difference(body), ~holding(setting, digits)), goal)


def _takes(taker: Taker, setting: Setting, digits: int, least: bool) -> None:
    """Its cells take at least, or at most, its count of the digits."""
    if not taker.by:
        count = sum(not setting[cell] & ~digits if least else bool(setting[cell] & digits) for cell in taker.cells)
        require(count == taker.count, "miscounts what some cells take")
        return
    if isinstance(taker.reason, Fillings):
        check(taker.reason, setting, {})
    elif taker.reason:
        check(taker.reason, setting.knowing(dict.fromkeys(taker.cells, ~digits if least else digits)), None)
    low, high = (0, taker.count - 1) if least else (taker.count + 1, len(taker.cells))
    require(not setting.can(taker.by, more=[Count(_COUNTED, taker.cells, digits, low, high)]), "miscounts a clue")


@check.register
def _quota(node: Quota, setting: Setting, goal: Goal) -> None:
    setting.house(node.house)
    cells = [*node.cells, *(cell for taker in node.takers for cell in taker.cells)]
    require(len(set(cells)) == len(cells) and set(cells) <= set(node.house.vars), "counts a cell twice")
    require(node.crowded or len(cells) == len(node.house.vars), "leaves a cell out of its count")
    require(
        not node.digits & ~setting.model.board.anything and setting.model.board.contents.one_digit,
        "counts no kind of digit",
    )
    for taker in node.takers:
        _takes(taker, setting, node.digits, node.crowded)
    require(node.left == node.digits.bit_count() - sum(taker.count for taker in node.takers), "miscounts what is left")
    limit = Count(_COUNTED, node.cells, node.digits, *((0, node.left) if node.crowded else (node.left, 9)))
    if node.argument:
        check(node.argument, replace(setting, limit=limit), goal)
    elif not limit.low <= min(limit.high, len(node.cells)):
        return
    else:
        setting.conclude(limit.narrowed({cell: setting[cell] for cell in node.cells}), goal)


def _coloured(node: Colouring, setting: Setting) -> Iterator[Facts]:
    """Every way to give the tied cells their kinds."""
    ways: list[Facts] = [{}]
    for cell in dict.fromkeys(cell for tie in node.ties for cell in tie.cells):
        ways = [way | {cell: kind} for way in ways for kind in node.kinds]
        for tie in (tie for tie in node.ties if cell in tie.cells):
            a, b = tie.cells
            ways = [way for way in ways if a not in way or b not in way or (way[a] == way[b]) == tie.alike]
        require(len(ways) < 10_000, "ties too many cells")
    return iter(ways)


@check.register
def _colouring(node: Colouring, setting: Setting, goal: Goal) -> None:
    setting.house(house := node.house)
    anything = setting.model.board.anything
    require(all(node.kinds) and sum(node.kinds) == union(node.kinds) & anything, "has kinds that overlap")
    for tie in node.ties:
        ways = [dict(zip(tie.cells, (a, b))) for a, b in product(node.kinds, repeat=2) if (a == b) == tie.alike]
        require(not setting.can(tie.by, ways), "has a tie that its clue does not make")
    kinds, left = [*node.kinds, anything & ~union(node.kinds)], []
    for way in _coloured(node, setting):
        for taker, kind in zip(node.steady, node.kinds):
            require(sum(way[cell] == kind for cell in taker.cells) == taker.count, "miscounts what tied cells take")
        case = [each for each in node.cases if each.cells.items() <= way.items()]
        require(len(case) == 1, "leaves a colouring out")
        own = [way.get(cell, setting[cell]) for cell in house.vars]
        over = case[0].over
        require(not over or sum(not mask & ~over for mask in own) > over.bit_count(), "miscounts a colouring")
        for row in product(*([kind for kind in kinds if kind & mask] for mask in own)):
            if all(row.count(kind) == kind.bit_count() for kind in kinds):
                left.append(dict(zip(house.vars, row)))
    if isinstance(goal, Constraint):
        pairs = {tuple(row[cell] for cell in goal.vars) for row in left}
        require(all(goal.holds(v) for pair in pairs for v in product(*map(members, pair))), "does not make its tie")
    else:
        setting.conclude({cell: union(row[cell] for row in left) for cell in house.vars}, goal)


@check.register
def _leftovers(node: Leftovers, setting: Setting, goal: Goal) -> None:
    for house in (*node.added, *node.taken):
        setting.house(house)
    (here, there), bit = node.sides, 1 << node.digit
    require(len(node.added) == len(node.taken) and len({*here, *there}) == 2 * len(here), "miscounts its houses")
    require(all(cell in here and setting[cell] == bit for cell in node.held), "takes a digit for placed that is not")
    require(all(cell in node.room for cell in there if setting[cell] & bit), "leaves out a place for its digit")
    require(len(set(node.held)) == len(set(node.room)) and set(node.room) <= set(there), "miscounts its digit")
    setting.conclude(dict.fromkeys(set(here).difference(node.held), ~bit) | dict.fromkeys(node.room, bit), goal)
