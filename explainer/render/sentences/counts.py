"""Words the arguments that count digits against their places."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, groupby, product
from math import prod
from typing import NamedTuple

from explainer.model.argument import (
    Bound,
    Cited,
    Colouring,
    Emptied,
    Fillings,
    Fish,
    HiddenSet,
    Holding,
    Leftovers,
    Lemma,
    NakedSet,
    Need,
    Pointing,
    Quota,
    Repeat,
    Taker,
    TooFew,
    Trials,
)
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import Constraint, Distinct, Sum, Var
from explainer.model.inference import Inference
from explainer.model.phrases import a_noun, capital, counted, either, framed, listed, spelled
from explainer.model.schemes import named_classes
from explainer.render.sentences.bounds import shortfall
from explainer.render.sentences.fillings import listing, options, recalling, sum_of, unmirrored
from explainer.render.sentences.pairs import PairWords
from explainer.render.sentences.sums import stating, terms_of, working
from explainer.render.sentences.words import Words, clue_names, joined, tell

_MOST_TRIED = 7000  # ways to fill a clue
_MOST_NEEDED = 3  # combinations
SETS = {2: "pair", 3: "triple", 4: "quad"} | dict.fromkeys(range(5, 10), "set")


def _symbol(w: Words, need: Need) -> str:
    return w.digit(lowest(need.digits))


def where(w: Words, need: Need) -> str:
    """`the 7 in box 5 must be in r4c6 or r5c4`"""
    w.stated.update(cell for cell in need.by.vars if cell not in need.places and not single(w.mask(cell)))
    w.stated.update(
        cell
        for cell in need.by.vars
        if w.model.variables[cell].domain & ~w.mask(cell) == w.board.contents.with_any(need.digits)
    )
    digits, places = members(need.digits), w.places(need.places, "or")
    if isinstance(need.by.pieces[0], Distinct):
        return f"the {w.several(need.digits)} in {w.clue(need.by)} must be in {places}{w.since(need.by.vars)}"
    there = f", which can only be in {places}" * (len(need.places) < len(need.by.vars))
    return f"{w.clue(need.by)} needs {listed(map(w.a, digits))}{there}{w.since(need.by.vars)}"


def _last_of_its_class(w: Words, node: Fillings, digit: int) -> str:
    """`r7c456 need one of {1,2,3} on the line. As they are not 1 or 2`, where that spares a long list."""
    cells = [cell for part in node.ways[0] for cell in part.cells]
    if len(cells) > _MOST_NEEDED or not single(digit) or not w.board.contents.one_digit or w.board.contents.lettered:
        return ""
    pieces, held = [p for p in node.clue.pieces if set(p.vars) <= set(cells)], union(map(w.mask, cells))
    for kind in (kind for kind in named_classes(w.board.digits) if kind & held == digit != kind and pieces):
        rows = (dict(zip(cells, row)) for row in product(members(w.board.anything & ~kind), repeat=len(cells)))
        if not any(all(piece.holds([row[var] for var in piece.vars]) for piece in pieces) for row in rows):
            w.stated.update(node.clue.vars)
            place, lacking = f"{node.clue.source.law.at} {w.clue(node.clue)}", w.digits(kind & ~digit)
            return f"{place}, {w.cells(cells)} need {_kind(w, kind, 1)}. As they are not {lacking}{w.since(cells)}"
    return ""


def needing(w: Words, need: Need) -> str:
    """Why a house or a clue has the digits in those places. It ends in mid-sentence."""
    digits = listed(map(w.a, members(need.digits)))
    if not need.reason:
        w.again((need.digits, need.places))
        return w.now(w.memory.follows) + where(w, need)
    own = [c for part in need.reason.ways[0] for c in part.cells] if isinstance(need.reason, Fillings) else need.by.vars
    if isinstance(need.reason, Fillings) and len(sets := [part for part in need.reason.ways[0] if part.cells[1:]]) == 1:
        own = sets[0].cells if set(need.places) <= set(sets[0].cells) and len(need.reason.ways[0]) == 2 else own
    some = any(not single(w.known[c]) and w.model.is_cell(c) and c not in need.places for c in own)
    is_scattered = not any(set(need.places) <= set(house.cells) for house in w.board.houses)
    some |= is_scattered and (not w.shared(need.places) or len(need.places) < len(need.by.vars))
    there = f" in {w.places(need.places, 'or')}" * some
    w.stated.update(
        c
        for c in need.by.vars
        if w.model.variables[c].domain & ~w.mask(c) == w.board.contents.with_any(need.digits) and c not in need.places
    )
    if isinstance(reason := need.reason, Fillings):
        there = there if need.places[1:] else f", and only {w.cells(need.places)} can take it" * some
        told, count = recalling(w, reason)
        if not told and len(reason.ways) > _MOST_NEEDED and (text := _last_of_its_class(w, reason, need.digits)):
            return f"{text}, they hold {digits}{there}"
        last = w.memory.listed
        is_fresh = bool(told and last and set(last.clue.pieces) == set(reason.clue.pieces))
        told, count = told or listing(w, reason), count or len(unmirrored(reason))
        if is_fresh:
            is_far = w.position.supposed or any(single(w.known[cell]) for cell in w.memory.shown)
            that = w.clue(need.by) if is_far else "That"
            return f"{(f'{that} has', 'Both options have', 'Every option has')[min(count, 3) - 1]} {digits}{there}"
        if count == 1:
            held = listed(f"the {w.digit(d)}" for d in members(need.digits))
            return told + f", with {held} in {w.places(need.places, 'or')}" * some
        return f"{told}. {'Both options have' if count == 2 else 'Every option has'} {digits}{there}"
    if isinstance(reason, Lemma) and reason.law is need.by.source.needs:
        w.stated.update(need.by.vars)
        return where(w, need)
    if isinstance(reason, Lemma) and reason.law.whole:
        there = f"it can only be{there}" if need.places[1:] else "only one cell can take it"
        there += w.since(need.by.vars)
        if (said := (reason.law.says, need.digits)) in w.memory.laws and (some or not need.places[1:]):
            return f"on {w.clue(need.by)} too, {there}"
        w.memory.laws.add(said)
        there = f". On {w.clue(need.by)} {there}" if some or not need.places[1:] else f", so {w.clue(need.by)} does"
        return capital(f"{reason.law.says} {digits}{there}")
    inner = w.but(
        premises=w.premises | {c: w.mask(c) & ~w.board.contents.with_any(need.digits) for c in need.places},
        conclusions=None,
        ending="",
    )
    lacking = f"with no {_symbol(w, need)} in {w.cells(need.places, 'or')}"
    if isinstance(reason, Bound):
        opening = stating(w, reason.total, [cell for group in reason.groups for cell in group.cells])
        places = w.cells(need.places, "or")
        return f"{opening}Try it {lacking}. Then {shortfall(w, reason)}. Hence {places} is {digits}"
    so = f"is therefore {digits}" if w.board.contents.one_digit else f"therefore {w.board.contents.has(need.digits)}"
    return f"take {w.clue(need.by)} {lacking}. {capital(tell(reason, inner))} One of them {so}"


@tell.register
def _emptied(node: Emptied, w: Words) -> str:
    name, position = w.name(node.cell), w.position
    if (variable := w.model.variables[node.cell]).states:
        return f"{w.name(variable.near[0])} would be both {listed(variable.states)}."
    if variable.phrase and variable.labels == ("no", "yes"):
        return f"now {variable.phrase(0b10)}, and yet {variable.phrase(0b01)}."
    if not w.model.is_cell(node.cell) or not w.board.contents.one_digit:
        return f"nothing is left for {name}."
    placed = members(position.view.peers[node.cell] & position.placed)
    seen = [
        digit for digit in w.board.digits if any(w.known[cell] & w.board.contents.holding[digit] for cell in placed)
    ]
    if not seen or position.supposed:
        return f"{name} has no digit left."
    rest = ", and its other digits are ruled out" * (len(seen) < len(w.board.digits))
    return f"{name} has no digit left: it sees {listed(map(w.digit, seen))}{rest}."


@tell.register
def _repeat(node: Repeat, w: Words) -> str:
    house = w.shared(node.cells)
    if house:
        return f"{house} has two {w.digit(node.digit)}s, in {w.names(node.cells)}."
    how = w.otherwise(node.cells[:1], node.cells[1:])
    return f"{w.names(node.cells)} both hold {w.a(node.digit)}, but they see each other{how}."


def _one_part(w: Words, need: Need) -> tuple[Var, ...]:
    """Those of the places that are in one combination, if that has the digits in every filling."""
    assert isinstance(need.reason, Fillings)
    for parts in zip(*need.reason.ways) if sum_of(need.reason) and need.reason.ways[0][1:] else ():
        able = tuple(cell for cell in parts[0].cells if w.known[cell] & need.digits)
        if able[1:] and set(able) < set(need.places) and not any(need.digits & ~part.values for part in parts):
            return able
    return ()


@tell.register
def _pointing(node: Pointing, w: Words) -> str:
    need = node.need
    if isinstance(need.reason, Fillings) and w.board.contents.one_digit:
        able = {cell for way in need.reason.ways for part in way if part.values & need.digits for cell in part.cells}
        need = replace(need, places=tuple(cell for cell in need.places if cell in able) or need.places)
        need = replace(need, places=_one_part(w, need) or need.places)
    if not need.places:
        return f"There is no place for {w.a(lowest(need.digits))} in {w.clue(need.by)}."
    if isinstance(w, PairWords) and not need.reason and list(w.conclusions or ()) == list(need.places):
        return w.last_place(need)
    if (
        not need.reason
        and list(w.conclusions or ()) == list(need.places)
        and single(w.known[need.places[0]] & w.board.contents.holding[lowest(need.digits)])
    ):
        return f"{w.result()}, the only place for it in {w.clue(need.by)}."
    if list(w.conclusions or ()) == list(need.places) and w.board.contents.one_digit:
        return f"{needing(w, need)}: {w.result()}."
    so = ". So" if isinstance(need.reason, Lemma) else ", so"
    return f"{needing(w, need)}{so} {w.cleared(need.places, need.digits)}."


@tell.register
def _holding(node: Holding, w: Words) -> str:
    need = node.need
    w.stated.update(cell for cell in need.by.vars if cell not in need.places)
    digit = _symbol(w, need)
    nowhere = f"no place for the {digit}"
    inner = w.but(having=f"with that {digit}, ", breaking=f"leaving {nowhere}", spoiling=f"leave {nowhere}")
    is_known = w.memory.clue == (need.digits, need.places)
    return ("" if is_known else f"{where(w, need)}. ") + capital(tell(node.argument, inner))


def _is_partial(w: Words, node: NakedSet) -> bool:
    """Whether its result is about just one of its digits."""
    return single(union(w.known[c] & (mask if c in node.cells else ~mask) for c, mask in (w.conclusions or {}).items()))


@tell.register
def _naked(node: NakedSet, w: Words) -> str:
    if isinstance(w, PairWords):
        return w.naked(node)
    cells, targets, digits = node.cells, w.conclusions or {}, w.together(node.digits)
    houses = framed(" in ", listed(house.source.name for house in w.round(cells, targets))) * (len(targets) < 3)
    noun = "set" if w.model.puzzle.of(SETS[len(cells)]) else SETS[len(cells)]  # "quad" may be a clue's name
    kind = f"the {noun} {digits}"
    text, is_a_clue = f"{w.places(cells)} form {kind}{houses}", False
    if not any(set(cells) <= set(house.cells) for house in w.board.houses):
        rule = w.rules_of_sight(cells, cells)
        text = f"{w.cells(cells)} see each other ({'counting' if cells[2:] else 'by'} {rule}) and form {kind}"
        if len(cells) > 2 and (clue := w.shared(cells)):
            source = next(each.source for each in w.position.view.apart if each.source.name == clue)
            is_a_clue = w.is_all_of(source, cells)
            text = f"{clue} is {digits}" if is_a_clue else f"{clue} has {digits} in {w.cells(cells)}"
    text = w.now(w.memory.follows and not is_a_clue) + text + w.since(cells)
    last = w.memory.listed
    is_listed = (
        last and set(cells) <= set(last.clue.vars) and len({w.memory.shown.get(cell, cell) for cell in cells}) == 1
    )
    is_fresh = not any(single(w.known[cell]) for cell in w.memory.shown)  # no digit has been placed since its list
    if (
        w.again(frozenset(cells))
        or is_listed
        and is_fresh
        and not node.digits & ~w.memory.shown[cells[0]]
        and _is_partial(w, node)
    ):
        text = ""
    if seated := [cell for cell in targets if cell in cells]:
        digit = w.digit(lowest(targets[seated[0]]))
        lead = "" if last and not last.ways[1:] and set(cells) <= set(last.clue.vars) else framed("", text, ". ")
        return f"{lead}Only {w.name(seated[0])} can take {'its' if lead else 'the'} {digit}: {w.result()}."
    lost = union(w.known[cell] & ~mask for cell, mask in targets.items())
    holders = [cell for cell in cells if w.mask(cell) & lost]
    if len(holders) < len(cells):
        its = f"Its {w.digit(lowest(lost))} must be in {w.places(holders, 'or')}"
        return f"{framed('', text, '. ')}{its}, so {w.cleared(holders, lost)}."
    if (
        w.position.supposed
        and w.memory.shown.keys() == set(cells)
        and not union(w.memory.shown.values()) & ~node.digits
    ):
        return f"then {w.cleared(cells, node.digits)}."
    if is_fresh and w.memory.shown.items() >= dict.fromkeys(cells, node.digits).items():
        return f"{framed(f'with that {noun}', houses, ',') or 'so'} {w.cleared(cells, node.digits)}."
    so = ", so " if w.round(cells, targets) else ". So "
    return f"{framed('', text, so) or 'so '}{w.cleared(cells, node.digits)}."


def clearing(sets: Sequence[tuple[Words, Inference]]) -> str:
    """For naked sets that have just been named: one sentence for all that reach no further than their houses."""
    houses: dict[int, list[Constraint]] = {}
    placed, others = list[str](), list[str]()
    for w, inference in sets:
        assert isinstance(node := inference.argument, NakedSet)
        own = w.round(node.cells, inference.conclusions)
        if not inference.conclusions.keys() <= {cell for house in own for cell in house.vars}:
            lead = f"With {w.together(node.digits)} in {w.cells(node.cells)}," if sets[1:] else "Hence"
            others.append(f"{lead} {w.cleared(node.cells, node.digits)}.")
            continue
        houses.setdefault(node.digits, []).extend(own)
        left = {cell: w.known[cell] & mask for cell, mask in inference.conclusions.items()}
        placed += [w.placing(cell, lowest(mask)) for cell, mask in left.items() if single(mask)]
    cleared: dict[str, list[str]] = {}
    for digits, some in houses.items():
        cleared.setdefault(clue_names(some), []).append(w.together(digits))
    each = [f"{listed(digits)} from the rest of {names}" for names, digits in cleared.items()]
    return " ".join([f"That clears {joined(each)}{framed(', leaving ', listed(placed))}."] * bool(each) + others)


@tell.register
def _too_few(node: TooFew, w: Words) -> str:
    w.stated.update(node.cells)
    house = w.shared(node.cells)
    together = f"in {house}" if house else f"that see each other by {w.rules_of_sight(node.cells, node.cells)}"
    digits = w.digits(node.digits, "and")
    return f"that leaves only {digits} for {w.cells(node.cells)}, {spelled(len(node.cells))} cells {together}."


@tell.register
def _hidden(node: HiddenSet, w: Words) -> str:
    if isinstance(w, PairWords):
        return w.hidden(node)
    text = (
        f"the {w.digits(node.digits, 'and')} in {node.house.source.name} fit only in {w.places(node.places)}{w.since()}"
    )
    placed = [w.placing(c, lowest(left)) for c in w.conclusions or () if single(left := w.known[c] & node.digits)]
    return (
        f"{w.now(w.memory.follows)}{text}, so those cells are {w.together(node.digits)}"
        + f", with {listed(placed)}" * bool(placed)
        + "."
    )


def _each_needs(w: Words, needs: Sequence[Need]) -> Iterator[str]:
    """Clues that need a digit for the same reason are told together."""

    def reason(need: Need) -> object:
        if len(need.places) < len(need.by.vars):
            return id(need)
        if isinstance(need.reason, Fillings) and not need.reason.ways[0][1:]:
            return [way[0].values for way in need.reason.ways], sorted(map(w.mask, need.by.vars))
        return isinstance(need.reason, Lemma) and need.reason.law is need.by.source.needs or id(need)

    for key, alike in groupby(needs, reason):
        first, *rest = alike
        if key is True and rest:
            yield f"{listed(w.clue(need.by) for need in (first, *rest))} each need {w.a(lowest(first.digits))}"
            continue
        yield needing(w.but(premises={v: m for v, m in w.premises.items() if v in first.by.vars}), first)
        if rest:
            yield f"the same goes for {listed(w.clue(need.by) for need in rest)}"


@tell.register
def _fish(node: Fish, w: Words) -> str:
    digit, covers = lowest(node.needs[0].digits), clue_names(node.covers)
    if all(isinstance(need.by.pieces[0], Distinct) for need in node.needs):
        bases = clue_names(need.by.pieces[0] for need in node.needs)
        text = f"{bases} each need {w.a(digit)}, and have room for it only in {covers}{w.since()}."
        kinds = {house.source.house[:1] for house in node.covers}
        those = {"r": "rows", "c": "columns", "b": "boxes"}.get(kinds.pop() if len(kinds) == 1 else "", "houses")
        lost = f"That uses up the {w.digit(digit)}s of those {those}"
    else:
        text = " ".join(f"{capital(each)}." for each in _each_needs(w, node.needs))
        lost = f"Those are the {spelled(len(node.needs))} {w.digit(digit)}s of {covers}"
    targets = w.conclusions or {}
    if len(targets) <= 3:
        return f"{text} {w.so(lost, denied=True)}"
    placed = listed(w.placing(v, lowest(left)) for v, mask in targets.items() if single(left := w.known[v] & mask))
    return f"{text} {lost}, so no other cell there {w.board.contents.has(1 << digit)}{framed(', leaving ', placed)}."


def _kind(w: Words, digits: int, count: int) -> str:
    """`two even digits`, `one of {1,2}`"""
    word = "" if w.board.contents.lettered else named_classes(w.board.digits).get(digits, "")
    return counted(count, f"{word} digit") if word.isalpha() else f"{spelled(count)} of {w.together(digits)}"


def _range(word: str, digits: int) -> str:
    """` (1 to 4)`, for a class whose name does not say where it ends."""
    return f" ({lowest(digits)} to {members(digits)[-1]})" * (word in ("low", "high"))


def _counted(w: Words, digits: int) -> str:
    """What a cell is if it has one of the digits: `low`, `8 or 9`."""
    word = "" if w.board.contents.lettered else named_classes(w.board.digits).get(digits, "")
    return word if word.isalpha() else w.digits(digits)


def _any_of(w: Words, digits: int) -> str:
    """`low digit`, `8 or 9`"""
    word = "" if w.board.contents.lettered else named_classes(w.board.digits).get(digits, "")
    return f"{word} digit" if word.isalpha() else w.digits(digits)


def _limit(w: Words, taker: Taker, node: Quota) -> str:
    """`at most one of {3,7,8}`"""
    limit = "" if node.crowded and taker.count == len(taker.cells) else f"at {'least' if node.crowded else 'most'} "
    return limit + _kind(w, node.digits, taker.count) if taker.count else f"no {_any_of(w, node.digits)}"


def _taking(w: Words, taker: Taker, node: Quota) -> str:
    """Why some cells hold so many of the digits that are being counted."""
    cells, crowded, one = taker.cells, node.crowded, _counted(w, node.digits)
    amount = _limit(w, taker, node)
    if not taker.by:
        w.stated.update(cells)
        if cells[1:]:
            return f"{w.cells(cells)} are each {one}{w.since(cells)}"
        return f"{w.name(cells[0])} is {w.claim(cells[0], w.known[cells[0]])}{w.since(cells)}"
    shown = (cells, node.digits, crowded, taker.count)
    if step := w.memory.takers.get(shown):
        w.stated.update(var for var in taker.by.vars if var not in node.cells)
        return "" if step == w.memory.step else f"as {w.when(step)}, {w.cells(cells)} hold {amount}"
    if w.is_true:
        w.memory.takers[shown] = w.memory.step
    if isinstance(bound := taker.reason, Bound):
        opening = stating(w, bound.total, [cell for group in bound.groups for cell in group.cells])
        (group, *more), least = bound.groups, bound.low == (terms_of(bound.total)[bound.groups[0].cells[0]] > 0)
        if not crowded and not more and set(group.cells) == set(cells) and w.premises.keys().isdisjoint(cells):
            made = f"at {'least' if least else 'most'} {working(group.values)}"
            each = capital(_kind(w, node.digits, len(cells)))
            return f"{opening}{each} would make {made}, so {w.cells(cells)} hold {amount}"
        some = f" in {w.cells(cells, 'or')}" * all(set(cells) != set(group.cells) for group in bound.groups)
        case = f"With no {_any_of(w, node.digits)}{some}" if crowded else f"If each of {w.cells(cells)} were {one}"
        return f"{opening}{case}, {shortfall(w, bound)}. So {w.cells(cells)} hold {amount}"
    law, named = taker.by.source.law, w.cells(cells)
    place = law.via or f"{law.at if taker.by.source.name else 'by'} {w.clue(taker.by)}"
    pairs = _pairs_on(w, taker)
    is_named = (w.premises.keys() - w.stated) & set(taker.by.vars) == set(cells) and not law.in_full
    facts = framed("", w.facts(taker.by.vars), ", so ")
    if len(cells) == 2 and taker.count == 1:
        if w.again((place, crowded, facts)) and not facts:
            return f"the same goes for {named}"
        them, they = ("them", "they") if is_named else (named, named)
        claim = f"at least one of {them} is {one}" if crowded else f"{they} cannot both be {one}"
        if law.in_full:
            return f"{facts}{claim}, as they are {place}"
        if 0 < len(pairs) <= _MOST_NEEDED + 1 and facts:
            ways = either(map(w.together, pairs))
            each = f"at least one is {one}" if crowded else f"they cannot both be {one}"
            return f"{facts}{place}, {they} are {ways}, and {each}"
        return f"{facts}{place}, {claim}"
    if isinstance(taker.reason, Fillings) and cells[2:]:
        return f"{facts}{place}, {named} can only be {options(w, taker.reason)}, and so hold {amount}"
    return f"{facts}{place}, {named} hold {amount}"


def _pairs_on(w: Words, taker: Taker) -> list[int]:
    """The combinations that a clue of just two cells leaves them."""
    assert taker.by
    if len(cells := taker.by.vars) != 2 or set(cells) != set(taker.cells) or not w.board.contents.one_digit:
        return []
    rows = (dict(zip(cells, row)) for row in product(*(members(w.mask(cell)) for cell in cells)) if row[0] != row[1])
    fits = (row for row in rows if all(piece.holds([row[var] for var in piece.vars]) for piece in taker.by.pieces))
    return sorted({mask_of(row.values()) for row in fits})


def _of_one_group(w: Words, node: Quota) -> str:
    """Two cells that a clue puts both among the digits or both outside them, where that alone gives the result."""
    inner, shown = node.argument, w.conclusions or {}
    if not isinstance(inner, Fillings | Trials) or not inner.clue.source.law.in_full or w.ending or node.left != 1:
        return ""
    (piece, *more), kept = inner.clue.pieces, ~node.digits if node.crowded else node.digits
    if more or set(piece.vars) != set(node.cells) or not shown or not shown.keys() <= set(node.cells):
        return ""
    if any(
        (node.digits >> a ^ node.digits >> b) & 1 for a, b in product(w.board.digits, repeat=2) if piece.holds((a, b))
    ):
        return ""
    if any(w.known[cell] & kept & ~mask or single(w.known[cell] & mask) for cell, mask in shown.items()):
        return ""
    w.since(piece.vars)
    verdict = "neither is" if node.crowded else "both are"
    return f"They are {piece.source.law.via}, in one group, so {verdict} {_counted(w, node.digits)}."


def _of_one_kind(w: Words, node: Quota) -> str:
    """Two cells with one between them on a line that alternates, where that alone gives the result."""
    inner, shown = node.argument, w.conclusions or {}
    if not isinstance(inner, Fillings) or node.crowded or w.ending or not shown or not shown.keys() <= set(node.cells):
        return ""
    steps, names = inner.clue.pieces, named_classes(w.board.digits)
    ends = set(steps[0].vars) ^ set(steps[-1].vars)
    if len(steps) != 2 or any(len(step.vars) != 2 for step in steps) or ends != set(node.cells) or len(ends) != 2:
        return ""
    low, high = ({word: kind for kind, word in names.items()}.get(word, 0) for word in ("low", "high"))
    kind = next((kind for kind in (low, high) if not node.digits & ~kind), 0)
    pairs = [pair for pair in product(w.board.digits, repeat=2) if any(step.holds(pair) for step in steps)]
    if not kind or not all(low >> min(pair) & high >> max(pair) & 1 for pair in pairs):
        return ""
    if any(w.known[cell] & kind & ~mask or single(w.known[cell] & mask) for cell, mask in shown.items()):
        return ""
    w.since(inner.clue.vars)
    apart = f"they are two steps apart {steps[0].source.law.via or 'on the line'}, where high and low alternate"
    return f"{capital(apart)}, so both are {names[kind]}."


def _allowance(w: Words, node: Quota) -> str:
    """`{4,7} ruled out`, `at most two high digits there`"""
    if node.digits.bit_count() == len(node.cells) == node.left + 1:
        return f"{w.together(node.digits)} ruled out"
    return f"at most {_kind(w, node.digits, node.left)} there" if node.left else f"no {_any_of(w, node.digits)} there"


def _past_the_quota(w: Words, node: Quota) -> str:
    """The combinations that the lost digits would need, where those are fewer than the ones that are left."""
    inner, shown = node.argument, w.conclusions or {}
    if not isinstance(inner, Fillings | Trials) or w.ending or not shown or not shown.keys() <= set(inner.clue.vars):
        return ""
    variables, pieces = inner.clue.vars, inner.clue.pieces
    if not set(node.cells) <= set(variables) or not all(map(w.model.is_cell, variables)):
        return ""
    if not w.board.contents.one_digit or prod(w.mask(var).bit_count() for var in variables) > _MOST_TRIED:
        return ""
    lost = union(w.known[cell] & ~mask for cell, mask in shown.items())
    apart = [(a, b) for a, b in combinations(variables, 2) if w.sees(a, b)]
    rows = (dict(zip(variables, row)) for row in product(*(members(w.mask(var)) for var in variables)))
    fits = [
        row
        for row in rows
        if any(lost >> row[cell] & 1 for cell in shown) and all(row[a] != row[b] for a, b in apart)
        if all(piece.holds([row[var] for var in piece.vars]) for piece in pieces)
    ]
    needed = {mask_of(row[cell] for cell in node.cells) for row in fits}
    unfit, lost = lost & ~(used := mask_of(row[cell] for row in fits for cell in shown)), lost & used
    spare = [node.left - (each & node.digits).bit_count() for each in needed]
    most = min(len(inner.ways) - 1, _MOST_NEEDED) if isinstance(inner, Fillings) else _MOST_NEEDED
    if not 0 < len(needed) <= most or not inner.clue.source.name:
        return ""
    if any(each >= 0 if node.crowded else each <= 0 for each in spare) or inner.clue.source.law.formula:
        return ""
    total = pieces[0] if isinstance(pieces[0], Sum) and not pieces[1:] else None
    opening = stating(w, total, [var for var in variables if not single(w.mask(var))]) if total else ""
    place = f"{inner.clue.source.law.at} {w.clue(inner.clue)}, " * (not total)
    tried = f"{either(map(w.a, members(lost)))} in {w.cells(shown, 'or')}"
    made = f"make {'them' if shown.keys() == set(node.cells) else w.cells(node.cells)}"
    made += f" {either(map(w.together, sorted(needed)))}"
    made += f", with no {_any_of(w, node.digits)}" * (not node.crowded and node.left == 1)
    anyway = framed(", and ", either(map(w.a, members(unfit))), " does not fit at all")
    return f"{opening}{w.given()}But {place}{tried} would {made}{anyway}. So {w.result(denied=True)}."


@tell.register
def _quota(node: Quota, w: Words) -> str:
    house, digits, cells = node.house.source.name, node.digits, w.cells(node.cells)
    word = "" if w.board.contents.lettered else named_classes(w.board.digits).get(digits, "")
    one, count = _counted(w, digits), digits.bit_count()
    plain = [taker for taker in node.takers if not taker.by and not node.crowded]
    w.stated.update(cell for taker in plain for cell in taker.cells)
    every = _kind(w, digits, count) if word.isalpha() else listed(map(w.a, members(digits)))
    every += _range(word, digits)
    sentences = [f"{house} needs {every}"] * (not node.crowded and (house, digits) not in w.memory.laws)
    w.memory.laws.update([(house, digits)] * w.is_true)
    takers = sorted((taker for taker in node.takers if taker not in plain), key=lambda taker: bool(taker.by))
    reasons = [_taking(w, taker, node) for taker in takers]
    known = [f"{w.cells(t.cells)} hold {_limit(w, t, node)}" for t, reason in zip(takers, reasons) if not reason]
    sentences += [*filter(None, [framed("again, ", joined(known)), *reasons])]
    room = [cell for taker in plain if taker.count for cell in taker.cells]
    whence = w.since(cell for taker in plain for cell in taker.cells)
    if node.argument:
        is_pair = node.crowded and node.left == 1 and len(node.cells) == 2
        if is_pair and count == 2:
            sentences.append(f"hence {cells}, which are in {house} too, cannot be {w.together(digits)}")
        elif is_pair:
            sentences.append(f"that leaves {house} just one more, so {cells} cannot both be {one}")
        elif node.crowded and node.left == count - 1 > 0 and not word.isalpha():
            sentences.append(f"hence {cells} cannot hold {'all of' if count > 2 else 'both'} {w.digits(digits, 'and')}")
        elif node.crowded:
            left = f"at most {_kind(w, digits, node.left)}" if node.left else f"no {_any_of(w, digits)}"
            sentences.append(f"that leaves {left} for {cells}, which are in {house} too")
        else:
            source = getattr(node.argument, "clue", node.house).source
            if is_whole := len(node.cells) > 3 and w.is_all_of(source, node.cells):
                cells, w.memory.familiar = f"the {source.tag}" if source.tag else source.name, source.name
            left = ("them all" if node.left > 2 else "both") if node.left == count else f"at least {spelled(node.left)}"
            is_one = node.left == 1 and not is_whole
            claim = f"at least one of {cells} is {one}" if is_one else f"{cells} must hold {left}"
            spots = joined([*filter(None, [w.cells(room)]), source.name]) if is_whole else w.cells([*room, *node.cells])
            if not room and node.left > 1 or not room and is_whole:
                claim = f"{'it' if is_whole else 'those'} must hold {left}"
            sentences.append(
                f"the only {'other ' * bool(takers)}places for those digits are {spots}{whence}, so {claim}"
            )
        among = _kind(w, digits, node.left)
        if node.left == 1:
            among = a_noun(f"{word} digit") if word.isalpha() else either(map(w.a, members(digits)))
        inner = w.but(
            breaking="and that makes two"
            if is_pair
            else "which is one too many"
            if node.crowded
            else "which is too few of them",
            having=f"with {_allowance(w, node)}, " if node.crowded else f"with {among} among them, ",
            spoiling="put too many of them there" if node.crowded else f"leave no room for {among}",
        )
        ending = _of_one_group(w, node) or _of_one_kind(w, node) or _past_the_quota(w, node)
        ending = ending or capital(tell(node.argument, inner))
        return " ".join([*(f"{capital(text)}." for text in sentences), ending])
    those = f"{word} digits" if word.isalpha() else w.digits(digits, "and")
    if w.conclusions is None and not w.ending:
        rest = f"only {counted(len(node.cells) + len(room), 'other cell')} can take any, which is too few"
        sentences.append(
            f"but {house} has only {every if word.isalpha() else f'one each of {those}'}" if node.crowded else rest
        )
    elif node.crowded:
        sentences.append(f"that uses up the {those} of {house}, so {w.result(not word)}")
    else:
        places = [*room, *node.cells]
        rest = f"that leaves {spelled(len(places))} to find, and the only other " if takers else "their only "
        rest += f"{'places are' if places[1:] else 'place is'} {w.cells(places)}"
        sentences.append(f"{rest}{whence}. So {w.result()}")
    return " ".join(f"{capital(text)}." for text in sentences)


class Tied(NamedTuple):
    """Cells that some clues tie together."""

    alike: list[list[Var]]  # those that must be of one kind
    clues: list[Cited]


def tied_groups(node: Colouring) -> list[Tied]:
    groups: list[tuple[dict[Var, int], list[Cited]]] = []
    waiting = list(node.ties)
    while waiting:
        colours, clues = {waiting[0].cells[0]: 0}, []
        while near := [tie for tie in waiting if colours.keys() & set(tie.cells)]:
            tie = next((tie for tie in near if tie.alike), near[0])
            a, b = tie.cells if tie.cells[0] in colours else tie.cells[::-1]
            other = 1 - colours[a] if len(node.kinds) == 2 else len(colours)
            colours.setdefault(b, colours[a] if tie.alike else other)
            clues.append(tie.by)
            waiting.remove(tie)
        groups.append((colours, clues))
    return [Tied([[c for c in own if own[c] == k] for k in dict.fromkeys(own.values())], by) for own, by in groups]


def _tie(w: Words, node: Colouring, tied: Tied) -> str:
    sides = list(filter(None, ([cell for cell in some if cell in node.house.vars] for some in tied.alike)))
    clues, words = w.clues([clue.pieces[0] for clue in tied.clues]), [word for _, word in w.kinds]
    if len(sides) == 1:
        each = "all" if sides[0][2:] else "both"
        return f"{w.cells(sides[0])} are {either(f'{each} {word}' for word in words)}, by {clues}"
    if len(node.kinds) == 2:
        first = f"{w.cells(sides[0])} {'are' if sides[0][1:] else 'is'} {words[0]}"
        return f"either {first} and {w.cells(sides[1])} {words[1]}, or the other way round, by {clues}"
    same = "".join(f", and {w.cells(some)} are of one group" for some in sides if some[1:])
    return f"by {clues}, any three consecutive cells are of different groups{same}"


@tell.register
def _colouring(node: Colouring, w: Words) -> str:
    names = named_classes(w.board.digits)
    w.kinds = tuple((kind, names[kind] if names[kind].isalpha() else f"in {names[kind]}") for kind in node.kinds)
    tied = {cell for tie in node.ties for cell in tie.cells}
    sentences = [
        w.facts(tied | w.premises.keys() - node.house.vars),
        *(_tie(w, node, each) for each in tied_groups(node)),
    ]
    quota = listed(_kind(w, kind, kind.bit_count()) + _range(names[kind], kind) for kind in node.kinds)
    taken = listed(_kind(w, kind, taker.count) for taker, kind in zip(node.steady, node.kinds) if taker.count)
    known = [f"{w.cells(node.steady[0].cells)} hold {taken}" if node.steady else "", w.facts()]
    sentences += [f"{node.house.source.name} has {quota}", joined(list(filter(None, known)))]
    failing, left = ([case for case in node.cases if bool(case.over) == fails] for fails in (True, False))
    for case in failing:
        kind = (
            f"{names[case.over]} digits"
            if names.get(case.over, "").isalpha()
            else f"digits from {w.together(case.over)}"
        )
        sentences.append(f"if {w.clauses(case.cells)}, there are too many {kind}")
    rest = {
        var: mask
        for var, mask in (w.conclusions or {}).items()
        if len(left) > 1 or var not in left[0].cells or single(w.known[var] & mask)
    }
    if (len(left) > 1 or left[0].cells) and (failing or len(left) == 1) and not (w.derives and left[1:]):
        sentences.append(("so either " if left[1:] else "so ") + ", or ".join(w.clauses(case.cells) for case in left))
    if w.derives:
        a, b = map(w.name, w.derives.vars)
        says = w.derives.source.law.says.format(a=a, b=b)
        sentences.append(f"so {says}" if failing else f"to make up the count, {says}")
        w.again([says])
    elif rest:
        sentences.append(f"to make up the count, {w.but(conclusions=rest).result()}")
    return " ".join(f"{capital(text)}." for text in sentences if text)


@tell.register
def _leftovers(node: Leftovers, w: Words) -> str:
    (here, there), digit = node.sides, node.digit
    text = f"{clue_names(node.added)} hold the same digits as {clue_names(node.taken)}. "
    text += "Without the cells that they share, "
    text += f"{w.cells(here)} hold the same digits as {w.cells(there)}."
    if not node.room:
        return f"{text} {w.so(f'The second set has no room for {w.a(digit)}', denied=True)}"
    room = f"the second has room for {'it' if len(node.room) == 1 else 'those'} only in {w.cells(node.room)}"
    return f"{text} {w.so(f'The first set has {w.a(digit)} in {w.cells(node.held)}, and {room}')}"
