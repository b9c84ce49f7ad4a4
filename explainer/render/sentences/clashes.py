"""Words a quota as a direct clash: the few combinations of one clue that would leave the rest of a house too little."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from explainer.model.argument import Cited, Fillings, Quota, Trials
from explainer.model.bits import highest, lowest, mask_of, members, single, union
from explainer.model.constraints import Sum, Var
from explainer.model.phrases import capital, counted, either, framed, listed
from explainer.plan.sight import in_sight
from explainer.render.sentences.asking import Row
from explainer.render.sentences.counts import of_a_kind, read_by
from explainer.render.sentences.facts import joined
from explainer.render.sentences.partners import missing_marks
from explainer.render.sentences.sums import stating
from explainer.render.sentences.takers import MOST_PAIRS, any_of, in_groups, kind_of, pairs_on, takings
from explainer.render.sentences.words import Words

_MOST_WAYS = 7000  # to pick a candidate for each of a clue's cells; with more, a count is plainer than a clash
_MOST_NEEDED = 3  # combinations


class Rival(NamedTuple):
    """A cell, or two on a clue, that must be one of a few options."""

    cells: tuple[Var, ...]
    options: list[int]  # each is a set of digits
    by: Cited | None = None


class Clash(NamedTuple):
    """What some combinations would do to the rest of the house."""

    spoils: str  # after "would": `leave nothing for r3c4`
    rivals: list[Rival]  # empty, if it only counts what the takers hold


def fits(w: Words, node: Quota) -> list[Row]:
    """The ways to fill the clue that the quota is read with, whatever the count. None, if there are too many."""
    inner = node.argument
    if not isinstance(inner, Fillings | Trials) or not w.board.contents.one_digit:
        return []
    variables, pieces = inner.clue.vars, inner.clue.pieces
    if not set(node.cells) <= set(variables) or not all(map(w.model.is_cell, variables)):
        return []
    if prod(w.mask(var).bit_count() for var in variables) > _MOST_WAYS:
        return []
    placed = union(
        w.known[cell] for cell in node.house.vars if w.position.placed >> cell & 1 and cell not in node.cells
    )
    return w.rows(pieces, w.as_known(variables) | {cell: w.mask(cell) & ~placed for cell in node.cells}, True)


def _sets(node: Quota, rows: Sequence[Row]) -> list[int]:
    return sorted({mask_of(row[cell] for cell in node.cells) for row in rows}, key=members)


def _breaks(node: Quota, digits: int) -> bool:
    count = (digits & node.digits).bit_count()
    return count > node.left if node.crowded else count < node.left


def barred(w: Words, node: Quota) -> list[int]:
    """The combinations that the count rules out, if they are few."""
    found = [each for each in _sets(node, fits(w, node)) if _breaks(node, each)]
    return found * (len(found) <= _MOST_NEEDED)


def clash_of(w: Words, node: Quota, sets: Sequence[int]) -> Clash | None:
    """By the other cells' candidates, or the pairs on their clues; or else by what each holds, if that is no class."""
    takers = [taker for taker in node.takers if taker.count]
    pairs = [Rival(taker.cells, pairs_on(w, taker), taker.by) for taker in takers if taker.by]
    is_paired = bool(pairs) and all(0 < len(pair.options) <= MOST_PAIRS for pair in pairs)
    if not sets or not takers:
        return None
    if not node.crowded:  # then it may be that the other clues are left too few pairs
        return Clash(spoils, pairs) if is_paired and (spoils := _starving(w, pairs, sets)) else None
    if any(w.position.placed >> cell & 1 for taker in takers if not taker.by for cell in taker.cells):
        return None
    is_plain = not any(taker.by for taker in node.takers)  # then they are only said to be among the digits
    masks = {cell: node.digits if is_plain else w.mask(cell) for taker in takers for cell in taker.cells}
    cells = [Rival((cell,), [1 << digit for digit in members(mask)]) for cell, mask in masks.items()]
    for rivals in (cells, *[pairs] * (is_paired and len(pairs) == len(takers))):
        if spoils := _starving(w, rivals, sets):
            return Clash(spoils, rivals)
    if w.class_word(node.digits):
        return None
    groups = sorted(some for t in takers for some in ([t.cells] if t.by else [(cell,) for cell in t.cells]))
    who, left = in_groups(w, groups), {node.digits & ~each for each in sets}
    most = max(map(int.bit_count, left))
    amount = f"only the {w.digits(max(left), 'and')}" if len(left) == 1 else f"only {of_a_kind(w, node.digits, most)}"
    amount = amount if most else f"no {any_of(w, node.digits)}"
    return Clash(f"leave {amount} for {'both ' * (len(groups) == 2 > most)}{who}", [])


def _starving(w: Words, rivals: Sequence[Rival], sets: Sequence[int]) -> str:
    """`leave only the 6 for both r5c4 and r5c6`, if each of the sets leaves them fewer options than they need."""
    left = {frozenset(option for rival in rivals for option in rival.options if not option & each) for each in sets}
    most, noun = max(map(len, left)), "pair" if rivals[0].by else "digit"
    who = in_groups(w, [r.cells for r in rivals]) if rivals[0].by else w.cells(r.cells[0] for r in rivals)
    if most >= len(rivals):
        return ""
    if not most:
        return f"leave {'no pair' if rivals[0].by else 'nothing'} for {who}"
    options = sorted(next(iter(left)))
    named = listed(map(w.together, options)) if rivals[0].by else f"the {w.digits(union(options), 'and')}"
    return f"leave only {named if len(left) == 1 else counted(most, noun)} for {'both ' * (len(rivals) == 2)}{who}"


def rivals_of(w: Words, node: Quota, clash: Clash) -> str:
    """What is known of the other cells, as sentences with a space after them."""
    rivals, sentences = clash.rivals, list[str]()
    if not rivals or not any(taker.by for taker in node.takers):
        kinds, w.kinds = w.kinds, w.own_kinds(node.digits)
        is_a_bound = rivals and w.class_word(node.digits) and not w.kinds
        cells = [rival.cells[0] for rival in rivals]
        sentences = [w.facts(cells)] if is_a_bound else takings(w, node.takers, node)
        w.kinds = kinds
    elif not rivals[0].by:
        sentences = [w.facts([rival.cells[0] for rival in rivals])]
        read = read_by(node.argument)
        w.stated.update(var for taker in node.takers if taker.by for var in taker.by.vars if var not in read)
    else:
        w.stated.update(cell for taker in node.takers if not taker.by for cell in taker.cells)
        ways: dict[tuple[str, str], list[Rival]] = {}
        for rival in rivals:
            assert rival.by
            law = rival.by.source.law
            place = law.via if law.via and not law.in_full else f"{law.at} {w.clue(rival.by)}"
            ways.setdefault((place, either(map(w.together, rival.options))), []).append(rival)
        for (place, options), some in ways.items():
            cells = [cell for rival in some for cell in rival.cells]
            is_named = set(cells) <= w.premises.keys() - w.stated and not some[1:]
            facts = framed("", w.facts(cells), ", so ")
            who = "they" if facts and is_named else in_groups(w, [rival.cells for rival in some])
            sentences.append(f"{facts}{place}, {who} are {'each ' * bool(some[1:])}{options}")
    return "".join(f"{capital(text)}. " for text in sentences if text)


class Trial(NamedTuple):
    """The lost digits, with the few ways to fill the clue that have one of them."""

    lost: int
    unfit: int  # those that no way has
    rows: list[Row]
    sets: list[int]
    others: list[int]  # the combinations that the count allows, where it is shorter to give them all


def trial_of(w: Words, node: Quota) -> Trial | None:
    """None unless those ways all break the count, and it is short to say so."""
    inner, shown = node.argument, w.conclusions or {}
    if not isinstance(inner, Fillings | Trials) or w.ending or not shown or not shown.keys() <= set(inner.clue.vars):
        return None
    if not inner.clue.source.name or inner.clue.source.law.formula and not inner.clue.source.law.via:
        return None
    lost, every = union(w.known[cell] & ~mask for cell, mask in shown.items()), fits(w, node)
    rows = [row for row in every if any(lost >> row[cell] & 1 for cell in shown)]
    sets, used = _sets(node, rows), mask_of(row[cell] for row in rows for cell in shown)
    if not 0 < len(sets) <= _MOST_NEEDED or not all(_breaks(node, each) for each in sets):
        return None
    if isinstance(inner, Fillings) and len(sets) >= len(inner.ways):
        others = [each for each in _sets(node, every) if each not in sets]
        is_whole = {var for var in inner.clue.vars if not single(w.mask(var))} == set(node.cells) >= shown.keys()
        is_whole &= len(others) == 1 and not _breaks(node, others[0])
        return Trial(lost, 0, rows, sets, others) if is_whole else None
    live = [row for row in rows if all(in_sight(w.position, var) >> digit & 1 for var, digit in row.items())]
    if not lost & used & ~mask_of(row[cell] for row in live for cell in shown):
        rows = live
    return Trial(lost & used, lost & ~used, rows, _sets(node, rows), [])


def tried(w: Words, node: Quota, trial: Trial, clash: Clash | None) -> str:
    """What the lost digits would make of the clue. With no `clash`, the sentence before has given the count."""
    assert isinstance(inner := node.argument, Fillings | Trials) and (shown := w.conclusions)
    clue, law, sets = inner.clue, inner.clue.source.law, either(map(w.together, trial.sets))
    cells = [var for var in clue.vars if not single(w.mask(var))]
    total = clue.pieces[0] if isinstance(clue.pieces[0], Sum) and not clue.pieces[1:] else None
    opening = stating(w, total, cells) if total else ""
    is_a_step = bool(law.via) and not law.in_full and len(clue.vars) == 2
    place = "" if total else f"{law.via}, " if is_a_step else f"{law.at} {w.clue(clue)}, "
    if len(shown) == 1 and not trial.others and not single(w.mask(cell := min(shown)) & shown[cell]):
        w.stated.add(cell)  # its other candidates play no part
    lead = ("But " * (not clash)) + framed("", w.news(), ", so ")
    them = "they" if total and set(cells) == set(node.cells) else w.places(node.cells)
    if trial.others and clash:
        every = either(map(w.together, sorted([*trial.sets, *trial.others], key=members)))
        is_whole = len(node.cells) > 2 and not total and w.is_all_of(clue.source, node.cells)
        who, again = (f"{w.clue(clue)} is", "it is") if is_whole else (f"{place}{w.places(node.cells)} are", "they are")
        verdict = f"so {again} {w.together(trial.others[0])}{w.leaving(shown, False)}"
        return f"{opening}{capital(lead + who)} {every}. But {sets} would {clash.spoils}, {verdict}."
    digits = f"{either(map(w.a, members(trial.lost)))} in {w.cells(shown, 'or')}"
    ending = f", with no {any_of(w, node.digits)}" * (not node.crowded and node.left == 1)
    ending = f", which would {clash.spoils}" if clash else ending
    if clash and len(node.cells) == 2 and shown.keys() == set(node.cells) and trial.lost == union(trial.sets):
        text = f"{place}{them} cannot be {sets}{ending}"
    elif len(cells) == 2 and set(cells) == set(node.cells) and len(shown) == 1 and single(trial.lost):
        other = sum(cells) - min(shown)
        needs = mask_of(row[other] for row in trial.rows)
        text = f"{place}{digits} would make {w.name(other)} {either(map(w.a, members(needs)))}"
        each = f", and {'both' if node.crowded else 'neither'} would be {kind_of(w, node.digits)}"
        more = f" and {clash.spoils}" if clash else each if node.left == 1 else ending
        text += _unmarked(w, clue, other, lowest(trial.lost)) + more
    elif clash and len(node.cells) == 2 and len(shown) == 1 and min(shown) in node.cells and single(trial.lost):
        other = sum(node.cells) - min(shown)
        forced = either(map(w.a, members(mask_of(row[other] for row in trial.rows))))
        text = f"{place}{digits} would force {forced} into {w.name(other)}, and the two would {clash.spoils}"
    else:
        them = "them" if shown.keys() == set(node.cells) else w.cells(node.cells)
        if not total and not is_a_step and shown.keys() < set(node.cells) and w.is_all_of(clue.source, node.cells):
            them = "its digits"
        text = f"{place}{digits} would make {them} {sets}{ending}"
    anyway = framed("", capital(_unfit(w, node, clue, cells, trial.unfit)), ". ")
    return f"{opening}{capital(lead + text)}. {anyway}So {w.result(denied=True)}."


def _partners(w: Words, clue: Cited, other: Var, digit: int) -> int:
    """What a clue with two open cells lets one be, if the second is this digit."""
    given = {var: w.mask(var) if single(w.mask(var)) else 1 << digit for var in clue.vars if var != other}
    return w.leaves(clue.pieces, given, other)


def _unmarked(w: Words, clue: Cited, other: Var, digit: int) -> str:
    """` (a 1 would need an X)`: why the digit takes some candidates from a cell across an unmarked edge."""
    gone = members(w.mask(other) & ~_partners(w, clue, other, digit) & ~(1 << digit))
    marks = missing_marks(clue, *(1 << digit | 1 << each for each in gone))
    return framed(f" ({either(map(w.a, gone))} would need ", marks, ")")


def _unfit(w: Words, node: Quota, clue: Cited, cells: Sequence[Var], digits: int) -> str:
    """`a 6 would need a 1 in r7c7`: why some digits fail whatever the count."""
    shown, reasons = w.conclusions or {}, []
    for digit in members(digits) if len(cells) == 2 and shown.keys() <= set(cells) else ():
        other = sum(cells) - min(shown)
        if (needs := _partners(w, clue, other, digit)) == 1 << digit:
            reasons.append(f"{w.a(digit)} would need a second {w.digit(digit)}")
        elif len(shown) == 1 and 0 < needs.bit_count() <= 2 and not needs & w.mask(other):
            reasons.append(f"{w.a(digit)} would need {either(map(w.a, members(needs)))} in {w.name(other)}")
    if len(reasons) == digits.bit_count():
        return joined(reasons)
    fitting, verdict = mask_of(row[cell] for row in fits(w, node) for cell in shown), "does not fit at all"
    if isinstance(clue.pieces[0], Sum) and (lowest(digits) > highest(fitting) or highest(digits) < lowest(fitting)):
        verdict = f"is too {'big' if digits > fitting else 'small'} for the sum"
    return f"{either(map(w.a, members(digits)))} {verdict}"
