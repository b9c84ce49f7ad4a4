"""Words the arguments that count digits against their places."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from explainer.model.argument import (
    Among,
    Argument,
    Bound,
    Emptied,
    Fillings,
    Fish,
    HiddenSet,
    Holding,
    Lemma,
    NakedSet,
    Need,
    Pointing,
    Repeat,
    TooFew,
)
from explainer.model.bits import lowest, members, single, union
from explainer.model.constraints import Constraint, Distinct, Var
from explainer.model.equalities import Leftovers
from explainer.model.inference import Inference
from explainer.model.phrases import capital, counted, framed, listed, spelled
from explainer.model.schemes import named_classes
from explainer.plan.sight import in_sight
from explainer.render.sentences.combinations import as_runs, by_its_rule, every
from explainer.render.sentences.extremes import shortfall
from explainer.render.sentences.facts import joined
from explainer.render.sentences.fillings import by_the_readings, listing, recalling
from explainer.render.sentences.names import clue_names
from explainer.render.sentences.pairs import PairWords
from explainer.render.sentences.sums import stating
from explainer.render.sentences.ways import sum_of, unmirrored
from explainer.render.sentences.words import Words, tell

_MOST_NEEDED = 3  # combinations
_MOST_PLACES = 3  # past this, a house that has them all stands for them
SETS = {2: "pair", 3: "triple", 4: "quad"} | dict.fromkeys(range(5, 10), "set")


def _symbol(w: Words, need: Need) -> str:
    return w.digit(lowest(need.digits))


def read_by(node: Argument | None) -> tuple[Var, ...]:
    """The variables of the sum or the clue that an argument reads."""
    read = getattr(node, "total", None) or getattr(node, "clue", None)
    return read.vars if read else ()


def where(w: Words, need: Need, read: Sequence[Var] = ()) -> str:
    """`the 7 in box 5 must be in r4c6 or r5c4`. Any other facts about the cells that are `read` stay news."""
    lacking = w.board.contents.with_any(need.digits)
    w.stated.update(c for c in need.by.vars if c not in (*need.places, *read) and not single(w.mask(c)))
    w.stated.update(c for c in need.by.vars if w.model.variables[c].domain & ~w.mask(c) == lacking)
    digits, places = members(need.digits), w.places(need.places, "or")
    if isinstance(need.by.pieces[0], Distinct):
        last = w.memory.need if w.memory.shown else None
        if last and last.by != need.by and (last.digits, last.places) == (need.digits, need.places) and not last.reason:
            w.since(need.by.vars)
            return f"that is also the {w.several(need.digits)} of {w.clue(need.by)}"
        lines = (h for h in w.board.houses if set(need.places) <= set(h.cells) != set(need.by.vars))
        places = next((house.name for house in lines if need.places[_MOST_PLACES:]), places)
        return f"the {w.several(need.digits)} in {w.clue(need.by)} must be in {places}{w.since(need.by.vars)}"
    if not need.places[1:] and single(need.digits) and w.board.contents.one_digit:
        why = w.shut_out({*need.by.vars} - {*need.places}, digits[0])
        return f"{w.clue(need.by)} needs {w.a(digits[0])}, and only one of its cells can take it{why}"
    there = f", which can only be in {places}" * (len(need.places) < len(need.by.vars))
    return f"{w.clue(need.by)} needs {listed(map(w.a, digits))}{there}{w.since(need.by.vars)}"


def of_a_kind(w: Words, digits: int, count: int) -> str:
    """`two even digits`, `one of {1,2}`"""
    word = w.class_word(digits)
    return counted(count, f"{word} digit") if word else f"{spelled(count)} of {w.together(digits)}"


def _last_of_its_class(w: Words, node: Fillings, digit: int) -> str:
    """`r7c456 need one of {1,2,3} on the line. As they are not 1 or 2`, where that spares a long list."""
    cells = [cell for part in node.ways[0] for cell in part.cells]
    if len(cells) > _MOST_NEEDED or not single(digit) or not w.board.contents.one_digit or w.board.contents.lettered:
        return ""
    pieces, held = [p for p in node.clue.pieces if set(p.vars) <= set(cells)], union(map(w.mask, cells))
    for kind in (kind for kind in named_classes(w.board.digits) if kind & held == digit != kind and pieces):
        if w.rules_out(pieces, dict.fromkeys(cells, ~kind)):
            w.stated.update(node.clue.vars)
            place, lacking = f"{node.clue.source.law.at} {w.clue(node.clue)}", w.digits(kind & ~digit)
            return f"{place}, {w.cells(cells)} need {of_a_kind(w, kind, 1)}. As they are not {lacking}{w.since(cells)}"
    return ""


def _by_the_last_list(w: Words, need: Need) -> Need:
    """A need that the list in the sentence before shows is not argued afresh."""
    last = w.memory.listed
    if not last or not isinstance(need.reason, Bound) or set(last.clue.pieces) != set(need.by.pieces):
        return need
    able = {cell for cell in last.clue.vars if w.known[cell] & need.digits}
    full = ([part for part in way if part.values.bit_count() == len(part.cells)] for way in last.ways)
    holding = (union(part.values for part in way if able & set(part.cells) <= set(need.places)) for way in full)
    return need if any(need.digits & ~digits for digits in holding) else replace(need, reason=last)


def _at_live_places(w: Words, need: Need) -> Need:
    live = tuple(cell for cell in need.places if w.known[cell] & w.board.contents.with_any(need.digits))
    return replace(need, places=live or need.places)


def needing(w: Words, need: Need) -> str:
    """Why a house or a clue has the digits in those places. It ends in mid-sentence."""
    digits = listed(map(w.a, members(need.digits)))
    need = _by_the_last_list(w, need)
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
    if isinstance(need.reason, Bound) and len(sets_of := by_its_rule(w, need.by)) == 1:
        w.stated.update(need.by.vars)
        return f"{w.clue(need.by)} is {w.together(sets_of[0])}, so it has {digits}{there}{w.since(need.by.vars)}"
    if isinstance(reason := need.reason, Fillings):
        if some and need.places[1:] and single(need.digits) and not reason.ways[0][1:]:
            copies, left = w.copies(
                [c for c in own if c not in need.places and not single(w.known[c])], lowest(need.digits)
            )
            there += f" (the rest see {copies})" * bool(copies and not left)
        there = there if need.places[1:] else f", and only {w.cells(need.places)} can take it" * some
        if need.places[1:] and (text := by_the_readings(w, need.digits, need.places)):
            return text
        if as_runs(w, reason) == f"a {(run := reason.clue.source.law.combination)}":
            return f"like every {run}, {w.clue(need.by)} has {digits}{there}{w.since(need.by.vars)}"
        told, count = recalling(w, reason)
        if not told and len(reason.ways) > _MOST_NEEDED and (text := _last_of_its_class(w, reason, need.digits)):
            return f"{text}, they hold {digits}{there}"
        last = w.memory.listed
        is_fresh = bool(told and last and set(last.clue.pieces) == set(reason.clue.pieces))
        told, count = told or listing(w, reason), count or len(unmirrored(reason))
        if is_fresh:
            is_far = w.position.supposed or any(single(w.known[cell]) for cell in w.memory.shown)
            that = w.clue(need.by) if is_far else "That"
            return f"{f'{that} has' if count == 1 else capital(every(w, reason, count))} {digits}{there}"
        if count == 1:
            held = listed(f"the {w.digit(d)}" for d in members(need.digits))
            return told + f", with {held} in {w.places(need.places, 'or')}" * some
        return f"{told}. {capital(every(w, reason, count))} {digits}{there}"
    if isinstance(reason, Lemma) and reason.law is need.by.source.needs:
        w.stated.update(need.by.vars)
        return where(w, need)
    if isinstance(reason, Lemma) and reason.law.whole:
        why = (
            w.since(need.by.vars)
            if need.places[1:]
            else w.shut_out({*need.by.vars} - {*need.places}, lowest(need.digits))
        )
        there = f"it can only be{there}{why}" if need.places[1:] else f"only one cell can take it{why}"
        if not w.memory.is_new((reason.law.says, need.digits)) and (some or not need.places[1:]):
            return f"on {w.clue(need.by)} too, {there}"
        there = f". On {w.clue(need.by)} {there}" if some or not need.places[1:] else f", so {w.clue(need.by)} does"
        return capital(f"{reason.law.says} {digits}{there}")
    inner = w.but(
        premises=w.premises | {c: w.mask(c) & ~w.board.contents.with_any(need.digits) for c in need.places},
        conclusions=None,
        ending="",
    )
    need = _at_live_places(w, need)
    lacking = f"with no {_symbol(w, need)} in {w.cells(need.places, 'or')}"
    if isinstance(reason, Bound):
        opening = stating(w, reason.total, [cell for group in reason.groups for cell in group.cells])
        places = f"one of {w.cells(need.places)}" if need.places[2:] else w.cells(need.places, "or")
        return f"{opening}Try it {lacking}. Then {shortfall(w, reason)}. Hence {places} is {digits}"
    so = f"is therefore {digits}" if w.board.contents.one_digit else f"therefore {w.board.contents.has(need.digits)}"
    w.memory.familiar = need.by.source.name
    return f"take {need.by.source.name or w.clue(need.by)} {lacking}. {capital(tell(reason, inner))} One of them {so}"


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


def _is_repeat(w: Words, need: Need) -> bool:
    """Whether the sentence before gave these places in this house or clue, and for the same reason."""
    last = w.memory.need if w.memory.shown and not w.ending and w.board.contents.one_digit else None
    if not last or (last.by.source, last.places) != (need.by.source, need.places):
        return False
    return last.reason == need.reason or isinstance(last.reason, Lemma) and isinstance(need.reason, Lemma)


@tell.register
def _pointing(node: Pointing, w: Words) -> str:
    need = node.need
    if isinstance(need.reason, Fillings) and w.board.contents.one_digit:
        able = {cell for way in need.reason.ways for part in way if part.values & need.digits for cell in part.cells}
        need = replace(need, places=tuple(cell for cell in need.places if cell in able) or need.places)
        need = replace(need, places=_one_part(w, need) or need.places)
    if isinstance(need.reason, Bound):
        need = _at_live_places(w, need)
    is_repeat, w.memory.need = _is_repeat(w, need), need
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
    if is_repeat and (shown := w.conclusions or {}).keys() <= w.memory.shown.keys():
        return f"the same goes for the {w.digits(need.digits, 'and')}{w.since()}{w.leaving(shown, False)}."
    so = ". So" if isinstance(need.reason, Lemma) else ", so"
    return f"{needing(w, need)}{so} {w.cleared(need.places, need.digits)}."


@tell.register
def _holding(node: Holding, w: Words) -> str:
    need = node.need
    read = [var for var in read_by(node.argument) if not single(w.mask(var))]
    w.stated.update(cell for cell in need.by.vars if cell not in (*need.places, *read))
    digit = _symbol(w, need)
    nowhere = f"no place for the {digit}"
    inner = w.but(having=f"with that {digit}, ", breaking=f"leaving {nowhere}", spoiling=f"leave {nowhere}")
    inner.held = Among(need.places, need.digits)
    last = w.memory.need if w.memory.shown and w.memory.need and not w.memory.need.reason else None
    is_known = w.memory.clue == (need.digits, need.places)
    is_known |= bool(last and last.digits & need.digits and last.places == need.places)
    opening = where(w, need, read)
    return f"{opening}. " * (not is_known) + capital(tell(node.argument, inner))


def _is_partial(w: Words, node: NakedSet) -> bool:
    """Whether its result is about just one of its digits."""
    return single(union(w.known[c] & (mask if c in node.cells else ~mask) for c, mask in (w.conclusions or {}).items()))


def _digit_by_digit(w: Words, cells: Sequence[Var], lost: int) -> Iterator[str]:
    """`Its 1 and 2 must be in r1c12, so…`: a sentence for those of a set's digits that one lot of cells loses."""
    targets, alike = w.conclusions or {}, dict[tuple[Var, ...], int]()
    for digit in members(lost):
        losing = tuple(cell for cell, mask in targets.items() if (w.known[cell] & ~mask) >> digit & 1)
        alike[losing] = alike.get(losing, 0) | 1 << digit
    if all(w.sees(target, cell) for target in targets for cell in cells if w.mask(cell) & lost):
        alike = {tuple(targets): lost}
    for losing, digits in alike.items():
        holders = [cell for cell in cells if w.mask(cell) & digits]
        own = w.but(conclusions={cell: targets[cell] | lost & ~digits for cell in losing})
        yield f"Its {w.digits(digits, 'and')} must be in {w.places(holders, 'or')}, so {own.cleared(holders, digits)}."


@tell.register
def _naked(node: NakedSet, w: Words) -> str:
    if isinstance(w, PairWords):
        return w.naked(node)
    cells, targets, digits = node.cells, w.conclusions or {}, w.together(node.digits)
    sources = [house.source for house in w.round(cells, targets)]
    is_unnamed = len(targets) < 3 and all(source.house for source in sources)  # or else its result names them
    houses = framed(" in ", listed(source.name for source in sources)) * is_unnamed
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
            if not is_a_clue and source in sources:  # its result names the clue
                text = f"{w.cells(cells)} form {kind}"
    now, whence = w.now(w.memory.follows and not is_a_clue), w.since(cells) if targets.keys().isdisjoint(cells) else ""
    text = now + text + whence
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
        why = w.shut_out({*cells} - {seated[0]}, lowest(targets[seated[0]]))
        return f"{lead}Only {w.name(seated[0])} can take {'its' if lead else 'the'} {digit}{why}: {w.result()}."
    lost = union(w.known[cell] & ~mask for cell, mask in targets.items())
    holders = [cell for cell in cells if w.mask(cell) & lost]
    if len(holders) < len(cells) or not all(w.sees(target, cell) for target in targets for cell in cells):
        return framed("", text, ". ") + " ".join(_digit_by_digit(w, cells, lost))
    if (
        w.position.supposed
        and w.memory.shown.keys() == set(cells)
        and not union(w.memory.shown.values()) & ~node.digits
    ):
        return f"then {w.cleared(cells, node.digits)}."
    if is_fresh and w.memory.shown.items() >= dict.fromkeys(cells, node.digits).items():
        return f"{framed(f'with that {noun}', houses, ',') or 'so'} {w.cleared(cells, node.digits)}."
    if text and is_unnamed and len(sources) == 1 and w.own_kinds(node.digits) and not w.ending:
        word, verb = w.class_word(node.digits), "are" if len(targets) > 1 else "is"
        if targets.keys() <= set(w.round(cells, targets)[0].vars):
            held = f"{now}{w.places(cells)} are {sources[0].name}'s {word} digits{whence}"
            return f"{held}, so {w.cells(targets)} {verb} not {word}{w.leaving(targets, False)}."
    so = ", so " if w.round(cells, targets) else ". So "
    return f"{framed('', text, so) or 'so '}{w.cleared(cells, node.digits)}."


def _unnamed(w: Words, node: NakedSet) -> str:
    """`r1c1 and r1c2 see a 7, so they are {8,9}`, where the sentence before has left them more digits than that."""
    shown = [w.memory.shown.get(cell, 0) for cell in node.cells]
    gone = union(shown) & w.board.anything & ~node.digits
    if not all(shown) or not gone or (frozenset(node.cells), node.digits) in w.memory.sets:
        return ""
    cells, digits = w.cells(node.cells), w.together(node.digits)
    if w.memory.listed or any(gone & in_sight(w.position, cell) for cell in node.cells):
        return f"{cells} are then {digits}{w.since(node.cells)}"
    return f"{cells} see {listed(map(w.a, members(gone)))}, so they are {digits}"


def clearing(sets: Sequence[tuple[Words, Inference]]) -> str:
    """For naked sets that have just been named: one sentence for all that reach no further than their houses."""
    houses: dict[int, list[Constraint]] = {}
    named, placed, others = list[str](), list[str](), list[str]()
    for w, inference in sets:
        assert isinstance(node := inference.argument, NakedSet)
        named += filter(None, [_unnamed(w, node)])
        own = w.round(node.cells, inference.conclusions)
        if not inference.conclusions.keys() <= {cell for house in own for cell in house.vars}:
            is_amid = not w.memory.shown.keys() <= set(node.cells)  # the sentence before spoke of other cells too
            lead = f"With {w.together(node.digits)} in {w.cells(node.cells)}," if sets[1:] or is_amid else "Hence"
            others.append(f"{lead} {w.cleared(node.cells, node.digits)}.")
            continue
        houses.setdefault(node.digits, []).extend(own)
        left = {cell: w.known[cell] & mask for cell, mask in inference.conclusions.items()}
        placed += [w.placing(cell, lowest(mask)) for cell, mask in left.items() if single(mask)]
    cleared: dict[str, list[str]] = {}
    for digits, some in houses.items():
        cleared.setdefault(clue_names(some), []).append(w.together(digits))
    each = [f"{listed(digits)} from the rest of {names}" for names, digits in cleared.items()]
    leaving = framed(", leaving ", listed(placed))
    if len(sets) == len(named) == len(each) == 1:
        return f"{capital(named[0])}, which clears those digits from the rest of {min(cleared)}{leaving}."
    if len(sets) == len(each) == 1 and isinstance(node, NakedSet):
        if any(not mask & node.digits for var, mask in w.memory.shown.items() if var not in node.cells):
            pair = f"The {w.together(node.digits)} in {w.places(node.cells)}"  # "that" would be the last removal
            return f"{pair} also clears those digits from the rest of {min(cleared)}{leaving}."
    named, clears = [f"{capital(text)}." for text in named], f"That clears {joined(each)}{leaving}."
    return " ".join(named + [clears] * bool(each) + others)


def each_clearing(sets: Sequence[tuple[Words, Inference]]) -> str:
    """`The quad at r7c7 clears {2,6,8,9} from the rest of box 9`"""
    clauses, named, kinds = list[str](), list[Constraint](), set[str]()
    for w, inference in sets:
        assert isinstance(node := inference.argument, NakedSet)
        clues = [c for c in w.model.constraints if c.source.tag and set(node.cells) <= set(c.vars)][:1]
        houses, who = w.round(node.cells, inference.conclusions), clue_names(clues) or w.cells(node.cells)
        clauses.append(f"{who} clears {w.together(node.digits)} from the rest of {clue_names(houses)}")
        named += clues
        kinds.update(house.source.house[:1] for house in houses)
    if len(named) == len(sets) > 1 and kinds == {"b"}:
        return capital(f"{clue_names(named)} each lie in one box, and clear their digits from the rest of it.")
    return f"{capital(joined(clauses))}."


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
    text = f"the {w.digits(node.digits, 'and')} in {node.house.source.name} fit only in {w.places(node.places)}"
    text += w.since()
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
            yield f"{w.clues([need.by.pieces[0] for need in (first, *rest)])} each need {w.a(lowest(first.digits))}"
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
        count = spelled(len(node.needs))
        lost = f"Those are {count} different {w.digit(digit)}s, and {covers} have only {count}"
    targets = w.conclusions or {}
    if len(targets) <= 3:
        return f"{text} {w.so(lost, denied=True)}"
    return f"{text} {lost}, so no other cell there {w.board.contents.has(1 << digit)}{w.leaving(targets, False)}."


@tell.register
def _leftovers(node: Leftovers, w: Words) -> str:
    (here, there), digit = node.sides, node.digit
    text = f"{clue_names(node.added)} hold the same digits as {clue_names(node.taken)}. "
    text += "Without the cells that they share, "
    text += f"{w.cells(here)} hold the same digits as {w.cells(there)}."
    if not node.room:
        none = f"no cell of {w.cells(there, 'or')} can be {w.digit(digit)}{w.since(there)}"
        return f"{text} {capital(w.so(none, denied=True))}"
    room = f"the second has room for {'it' if len(node.room) == 1 else 'those'} only in {w.cells(node.room)}"
    return f"{text} {w.so(f'The first set has {w.a(digit)} in {w.cells(node.held)}, and {room}')}"
