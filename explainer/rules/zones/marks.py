"""The sentences for dots under S-cells, where a mark compares digit totals."""

from explainer.model.bits import mask_of, members, single
from explainer.model.board import Cell
from explainer.model.constraints import Table
from explainer.model.phrases import capital, either, listed
from explainer.model.telling import Said, Telling
from explainer.rules.zones.contents import contents_of
from explainer.rules.zones.pencil import allowed_pairs, live, options, shown
from explainer.rules.zones.words import change, leaving, placings, result, so

_FEW_REASONS = 5


def across(t: Telling, technique: str, mark: str, present: bool) -> Said:
    """One mark, or the lack of one. That a mark has no empty cell on it goes without saying."""
    (clue,) = (c for c in t.inference.cites if isinstance(c, Table))
    where = f"across the {mark}" if present else f"with no {mark} between them"
    if t.impossible:
        a, b = (shown(t, cell) for cell in clue.vars)
        return Said(technique, f"{capital(where)}, {a} and {b} have no totals that suit without repeating a digit.")
    empty = contents_of(t.model.board).empty * present
    left, sentences = {cell: live(t, cell) & ~empty or empty for cell in clue.vars}, list[str]()
    for cell in t.conclusions:
        if left[cell] & ~t.conclusions[cell]:
            sentences.append(_one_side(t, clue, cell, left, where, " ".join(sentences)))
            left[cell] &= t.conclusions[cell]
        elif placings(t, [cell]):
            sentences.append(so(t, f"{t.name(cell)} lies on the {mark}", [cell]))
    if not sentences:
        return Said(technique, so(t, f"the {mark} joins {t.names(clue.vars)}"), understood=True)
    return Said(technique, " ".join(sentences))


def _one_side(t: Telling, clue: Table, cell: Cell, left: dict[Cell, int], where: str, told: str) -> str:
    """What was just `told` of the other cell is not said again."""
    contents, other, name = contents_of(t.model.board), sum(clue.vars) - cell, t.name(cell)
    mine, theirs, ending = left[cell], left[other], leaving(placings(t, [cell]))
    kept, lost = mine & t.conclusions[cell], mine & ~t.conclusions[cell]
    suited = _partners(clue, theirs, ~contents.double & contents.anything | allowed_pairs(t.model))
    if not lost & suited:
        known = f"{t.name(other)} {_totals(t, theirs)}, so {where} {name}"
        if f"{t.name(other)} {_totals(t, theirs)}." in told or f"That leaves it {options(t, theirs)}." in told:
            known = f"In turn, {name}"
        if suited & mine != kept or not single(theirs) and lost.bit_count() < 3:
            return f"{known} cannot be {options(t, lost)}{ending}."
        if suited & contents.empty:  # no mark: what is barred is the shorter list
            barred = contents.totals_of((contents.lone | allowed_pairs(t.model)) & ~suited)
            return f"{known} does not total {either(barred)}{ending}."
        if ending:
            return f"{known} {_totals(t, suited)}. It is {options(t, mine)}{ending}."
        if _totals(t, kept) != _totals(t, suited):
            return f"{known} {_totals(t, suited)}. That leaves it {options(t, kept)}."
        if lost & contents.double and not kept & contents.double:
            return f"{known} {_totals(t, kept)}. No pair left to it has such a total, so it is not an S-cell."
        return f"{known} {_totals(t, kept)}."
    needs = [
        f"{options(t, 1 << v)} would need {options(t, _partners(clue, 1 << v, theirs))}" for v in members(lost & suited)
    ]
    clash = f"{listed(needs)}, which would clash"
    if len(needs) > _FEW_REASONS:
        clash = f"{options(t, lost & suited)} clashes with each total that suits it"
    seer = shown(t, other) if other in t.premises else t.name(other)
    alone = f" There is no partner at all for {options(t, lost & ~suited)}." if lost & ~suited else ""
    return f"{seer} sees {name}. {capital(where)}, {name} = {clash}.{alone} So {name} is none of those{ending}."


def _totals(t: Telling, mask: int) -> str:
    totals = contents_of(t.model.board).totals_of(mask)
    if totals[3:] and totals == list(range(1, totals[-1] + 1)):
        return f"totals at most {totals[-1]}"
    return either(["is empty"] * (0 in totals) + [f"totals {either(filter(None, totals))}"] * any(totals))


def along(t: Telling, marks: str) -> str:
    """Two marks in one house, which meet in a middle cell. Each candidate of that cell is tried."""
    first, second = (c for c in t.inference.cites if isinstance(c, Table))
    (middle,) = set(first.vars) & set(second.vars) if set(first.vars) != set(second.vars) else first.vars[:1]
    a, b = (sum(clue.vars) - middle for clue in (first, second))
    clashing, empty = t.model.board.clashing, contents_of(t.model.board).empty
    opening = f"The {marks} join {shown(t, middle)} to {t.name(a)} and {t.name(b)}, and the three share no digit."
    tried = live(t, middle) & ~empty
    if list(t.conclusions) == [middle]:
        tried &= ~t.conclusions[middle]
    cases: dict[str, list[int]] = {}
    for value in members(tried):
        left, right = (
            _partners(clue, 1 << value, live(t, end)) & ~clashing[value] for clue, end in ((first, a), (second, b))
        )
        if not left or not right:
            needs = f"has no partner in {t.name(b if left else a)}"
        elif left == right:
            needs = f"needs {options(t, left)} in both"
        else:
            needs = f"needs {options(t, left)} in {t.name(a)} and {options(t, right)} in {t.name(b)}"
        cases.setdefault(needs, []).append(value)
    reasons = "; ".join(f"{options(t, mask_of(values))} {needs}" for needs, values in cases.items())
    ending = "None of those works." if t.impossible else f"So {result(t)}."
    if list(t.conclusions) == [middle] and reasons:
        (outcome,) = placings(t) or [f"it is {options(t, change(t, middle)[0])}"]
        ending = f"None of those works, so {outcome}."
    return f"{opening} {f'In {t.name(middle)}, {reasons}. ' * bool(reasons)}{ending}"


def _partners(clue: Table, mask: int, among: int) -> int:
    """For some values of one cell, those among the other's that the mark allows. A mark works both ways."""
    return mask_of(b for b in members(among) if any(clue.test(a, b) for a in members(mask)))
