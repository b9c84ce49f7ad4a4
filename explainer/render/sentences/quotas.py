"""Words the arguments that count a house's digits of one kind: quotas and colourings."""

from collections.abc import Sequence
from itertools import combinations, groupby, product
from math import prod
from typing import NamedTuple

from explainer.model.argument import (
    Bound,
    Cited,
    Colouring,
    Fillings,
    Quota,
    Taker,
    Trials,
)
from explainer.model.bits import highest, lowest, mask_of, members, single, union
from explainer.model.constraints import Sum, Var
from explainer.model.phrases import a_noun, capital, counted, either, framed, listed, plural, spelled
from explainer.model.schemes import named_classes
from explainer.plan.sight import in_sight
from explainer.render.sentences.bounds import shortfall
from explainer.render.sentences.counts import of_a_kind, read_by
from explainer.render.sentences.sums import stating, terms_of, working
from explainer.render.sentences.ways import options
from explainer.render.sentences.words import Words, joined, tell

_MOST_TRIED = 7000  # ways to fill a clue
_MOST_NEEDED = 3  # combinations


def _counted(w: Words, digits: int) -> str:
    """What a cell is if it has one of the digits: `low`, `8 or 9`."""
    return w.class_word(digits) or w.digits(digits)


def _any_of(w: Words, digits: int) -> str:
    """`low digit`, `8 or 9`"""
    return framed("", w.class_word(digits), " digit") or w.digits(digits)


def _one_of(w: Words, digits: int) -> str:
    """`a low digit`, `an 8 or a 9`"""
    return a_noun(_any_of(w, digits)) if w.class_word(digits) else either(map(w.a, members(digits)))


def _span(w: Words, digits: int) -> str:
    """` (1 to 4)`, for a class whose name does not say where it ends, unless the rules do."""
    is_open = w.class_word(digits) in ("low", "high") and digits not in w.model.classes
    return f" ({lowest(digits)} to {highest(digits)})" * is_open


def _limit(w: Words, taker: Taker, node: Quota) -> str:
    """`at most one of {3,7,8}`"""
    limit = "" if node.crowded and taker.count == len(taker.cells) else f"at {'least' if node.crowded else 'most'} "
    return limit + of_a_kind(w, node.digits, taker.count) if taker.count else f"no {_any_of(w, node.digits)}"


def _taking(w: Words, taker: Taker, node: Quota) -> str:
    """Why some cells hold so many of the digits that are being counted."""
    cells, crowded, one = taker.cells, node.crowded, _counted(w, node.digits)
    amount = _limit(w, taker, node)
    if not taker.by:
        w.stated.update(cells)
        if cells[1:]:
            return f"{w.cells(cells)} are {'each ' * (not w.class_word(node.digits))}{one}{w.since(cells)}"
        if w.memory.shown.keys() == set(cells) and w.known[cells[0]] == node.digits and not w.class_word(node.digits):
            return f"it takes one of those digits in {node.house.source.name}"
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
            each = capital(of_a_kind(w, node.digits, len(cells)))
            return f"{opening}{each} would make {made}, so {w.cells(cells)} hold {amount}"
        some = f" in {w.cells(cells, 'or')}" * all(set(cells) != set(group.cells) for group in bound.groups)
        case = f"With no {_any_of(w, node.digits)}{some}" if crowded else f"If each of {w.cells(cells)} were {one}"
        return f"{opening}{case}, {shortfall(w, bound)}. So {w.cells(cells)} hold {amount}"
    law, named = taker.by.source.law, w.cells(cells)
    place = law.via or f"{law.at if taker.by.source.name else 'by'} {w.clue(taker.by)}"
    pairs = _pairs_on(w, taker)
    is_named = (w.premises.keys() - w.stated) & set(taker.by.vars) == set(cells)
    facts = framed("", w.facts(taker.by.vars), ", so ")
    if len(cells) == 2 and taker.count == 1:
        if w.again((law.via or pairs or place, crowded, facts, node.digits)) and not facts:
            return f"the same goes for {named}" + f" {place}" * bool(pairs and not law.via)
        them, they = ("them", "they") if is_named else (named, named)
        claim = f"at least one of {them} is {one}" if crowded else f"{they} cannot both be {one}"
        if law.in_full:
            return f"{facts}{claim}, as they are {place}"
        if 0 < len(pairs) <= _MOST_NEEDED + 1 and (facts or not law.via or one == w.digits(node.digits)):
            ways = either(map(w.together, pairs))
            each = f"at least one is {one}" if crowded else f"they cannot both be {one}"
            return (
                f"{facts}{they} {place} are {ways}, and {each}"
                if not (law.via or is_named)
                else f"{facts}{place}, {they} are {ways}, and {each}"
            )
        return f"{facts}{place}, {claim}"
    if isinstance(taker.reason, Fillings) and cells[2:]:
        if taker.by.source.name and w.is_all_of(taker.by.source, cells):
            return f"{facts}{w.clue(taker.by)} can only be {options(w, taker.reason)}, and so holds {amount}"
        return f"{facts}{named} {place} can only be {options(w, taker.reason)}, and so hold {amount}"
    if w.again((place, amount)) and not facts:
        return f"so do {named}"
    return f"{facts}{named} hold {amount} {place}"


def _takings(w: Words, takers: Sequence[Taker], node: Quota) -> list[str]:
    """A reason for each. Clues of a kind whose few pairs all include one of the digits share a sentence."""

    def pairs(taker: Taker) -> tuple[str, list[int]] | None:
        if not taker.by or not taker.by.source.tag or not node.crowded or taker.count != 1 or w.class_word(node.digits):
            return None
        is_free = w.premises.keys().isdisjoint(taker.by.vars) and not taker.by.source.law.in_full
        found = _pairs_on(w, taker) * is_free
        return (taker.by.source.tag, found) if 0 < len(found) <= _MOST_NEEDED + 1 else None

    reasons, known = list[str](), list[str]()
    for alike, run in groupby(takers, pairs):
        some = list(run)
        if not alike:
            for taker in some:
                reasons.append(_taking(w, taker, node))
                known += [f"{w.cells(taker.cells)} hold {_limit(w, taker, node)}"] * (not reasons[-1])
            continue
        (tag, ways), places = alike, listed(w.places(sorted(taker.cells)) for taker in some)
        who = f"{plural(tag)} at {places} are each" if some[1:] else f"{tag} at {places} is"
        has = f"{'each' if some[1:] else 'it'} includes {_one_of(w, node.digits)}"
        reasons.append(f"the {who} {either(map(w.together, ways))}, so {has}")
        w.memory.clue = None
    return [*filter(None, [framed("again, ", joined(known)), *reasons])]


def _pairs_on(w: Words, taker: Taker) -> list[int]:
    """The combinations that a clue of just two cells leaves them."""
    assert taker.by
    if len(cells := taker.by.vars) != 2 or set(cells) != set(taker.cells) or not w.board.contents.one_digit:
        return []
    rows = (dict(zip(cells, row)) for row in product(*(members(w.mask(cell)) for cell in cells)) if row[0] != row[1])
    fits = (row for row in rows if all(piece.holds([row[var] for var in piece.vars]) for piece in taker.by.pieces))
    return sorted({mask_of(row.values()) for row in fits}, key=members)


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
    if not w.class_word(kind) or not all(low >> min(pair) & high >> max(pair) & 1 for pair in pairs):
        return ""
    if any(w.known[cell] & kind & ~mask or single(w.known[cell] & mask) for cell, mask in shown.items()):
        return ""
    w.since(inner.clue.vars)
    apart = f"they are two steps apart {steps[0].source.law.via or 'on the line'}, where high and low alternate"
    return f"{capital(apart)}, so both are {names[kind]}."


def _shutting_out(w: Words, node: Quota) -> str:
    """Where a digit in one of two places would keep all those that are wanted out of the other."""
    inner, shown, places = node.argument, w.conclusions or {}, _places(w, node)
    if not isinstance(inner, Fillings | Trials) or node.crowded or w.ending or len(places) != 2:
        return ""
    piece = next((piece for piece in inner.clue.pieces if set(piece.vars) == set(places)), None)
    if not piece or not piece.source.law.via or not shown or not shown.keys() <= set(places):
        return ""
    lost = union(w.known[cell] & ~mask for cell, mask in shown.items())
    rows = product(members(lost), members(node.digits))
    if lost & node.digits or any(piece.holds(row) or piece.holds(row[::-1]) for row in rows):
        return ""
    law, whence = piece.source.law, w.since(places)
    how = f", as they are {law.via}" if law.in_full else f" {law.via}"
    tried = f"{either(map(w.a, members(lost)))} in {'either' if len(shown) > 1 else w.cells(shown)}"
    other = "the other" if len(shown) > 1 else w.cells({*places} - {*shown})
    return f"But {tried} would keep {w.digits(node.digits, 'and')} out of {other}{how}{whence}. So {w.result(True)}."


def one_each(w: Words, node: Quota) -> str:
    """All of a quota whose digits need one cell from each of some pairs, where a pair has only one of their class."""
    inner, shown, takers = node.argument, w.conclusions or {}, [taker for taker in node.takers if taker.count]
    if not isinstance(inner, Fillings | Trials) or node.crowded or w.ending or node.left != 1 or not takers:
        return ""
    pairs = [_places(w, node), *(list(taker.cells) for taker in takers)]
    pieces = [*inner.clue.pieces, *(piece for taker in takers if taker.by for piece in taker.by.pieces)]
    ties = [piece for pair in pairs for piece in [p for p in pieces if not pair[2:] and {*p.vars} == {*pair}][:1]]
    if len(ties) != len(pairs) or len(pairs) != node.digits.bit_count() or any(not pair[1:] for pair in pairs):
        return ""
    law, lost = ties[0].source.law, union(w.known[cell] & ~mask for cell, mask in shown.items())
    kind = min((kind for kind, _ in law.kinds if not (lost | node.digits) & ~kind), key=int.bit_count, default=0)
    if not kind or not law.in_full or lost & node.digits or not shown.keys() <= {c for pair in pairs for c in pair}:
        return ""
    if any(tie.source.law.via != law.via or any(map(tie.holds, product(members(kind), repeat=2))) for tie in ties):
        return ""
    places = listed(
        sorted(f"{w.places(pair, 'or')}" if w.shared(pair) else f"({w.cells(pair, 'or')})" for pair in pairs)
    )
    return (
        f"The {w.digits(node.digits, 'and')} in {node.house.source.name} can only be in {places}{w.since()}. "
        f"Each pair is {law.via}, so it has at most {of_a_kind(w, kind, 1)}. "
        f"Those must be the {w.digits(node.digits, 'and')}, so {w.result(denied=True)}."
    )


def _places(w: Words, node: Quota) -> list[Var]:
    """Those of its cells that can still take one of the digits."""
    return [cell for cell in node.cells if w.known[cell] & node.digits]


def _allowance(w: Words, node: Quota) -> str:
    """`{4,7} ruled out`, `at most two high digits there`"""
    if node.digits.bit_count() == len(node.cells) == node.left + 1:
        return f"{w.together(node.digits)} ruled out"
    allowed = f"at most {of_a_kind(w, node.digits, node.left)}" if node.left else f"no {_any_of(w, node.digits)}"
    return f"{allowed} there"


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
    is_clear = node.crowded and shown.keys() <= set(node.cells)  # the sentence before has named them
    them = f"those {spelled(len(node.cells))}" if is_clear else w.cells(node.cells)
    made = f"make {'them' if shown.keys() == set(node.cells) else them}"
    live = [row for row in fits if all(in_sight(w.position, var) >> row[var] & 1 for var in variables)]
    if not lost & ~mask_of(row[cell] for row in live for cell in shown):
        needed = {mask_of(row[cell] for cell in node.cells) for row in live}
    made += f" {either(map(w.together, sorted(needed)))}"
    made += f", with no {_any_of(w, node.digits)}" * (not node.crowded and node.left == 1)
    anyway = framed(", and ", either(map(w.a, members(unfit))), " does not fit at all")
    return f"{opening}{w.given()}But {place}{tried} would {made}{anyway}. So {w.result(denied=True)}."


@tell.register
def _quota(node: Quota, w: Words) -> str:
    if text := one_each(w, node):
        return text
    w.kinds = w.kinds or w.own_kinds(node.digits)
    house, digits, cells = node.house.source.name, node.digits, w.cells(node.cells)
    word = w.class_word(digits)
    one, count = _counted(w, digits), digits.bit_count()
    those = f"{word} digits" if word else w.digits(digits, "and")
    plain = [taker for taker in node.takers if not taker.by and not node.crowded]
    w.stated.update(cell for taker in plain for cell in taker.cells)
    every = of_a_kind(w, digits, count) if word else listed(map(w.a, members(digits)))
    every += _span(w, digits)
    sentences = [f"{house} needs {every}"] * (not node.crowded and (house, digits) not in w.memory.laws)
    w.memory.laws.update([(house, digits)] * w.is_true)
    takers = sorted((taker for taker in node.takers if taker not in plain), key=lambda taker: bool(taker.by))
    also = f", which are in {house} too"
    if node.crowded and word:
        also = ""
        sentences.append(f"{house} has {every}")
    elif takers[1:] or count > 2:
        also = f" in {house}"
    sentences += _takings(w, takers, node)
    room = [cell for taker in plain if taker.count for cell in taker.cells]
    whence = w.since(cell for taker in plain for cell in taker.cells)
    if node.argument:
        is_pair = node.crowded and node.left == 1 and len(node.cells) == 2
        if is_pair and count == 2:
            sentences.append(f"{house} has only one of each, so {cells} cannot be {w.together(digits)}")
        elif is_pair:
            more = "just one more" if word else f"{house} just one more of {w.together(digits)}"
            sentences.append(f"that leaves {more}, so {cells} cannot both be {one}")
        elif node.crowded and node.left == count - 1 > 0 and not word:
            whole = f"{'all of' if count > 2 else 'both'} {w.digits(digits, 'and')}"
            sentences.append(f"{house} has only one of each, so {cells} cannot hold {whole}")
        elif node.crowded:
            left = f"at most {of_a_kind(w, digits, node.left)}" if node.left else f"no {_any_of(w, digits)}"
            sentences.append(f"that leaves {left} for {cells}{also}")
        else:
            source = getattr(node.argument, "clue", node.house).source
            if is_whole := len(node.cells) > 3 and w.is_all_of(source, node.cells):
                cells, w.memory.familiar = f"the {source.tag}" if source.tag else source.name, source.name
            left = ("them all" if node.left > 2 else "both") if node.left == count else f"at least {spelled(node.left)}"
            places = _places(w, node) or node.cells
            is_one = node.left == 1 and not is_whole
            whence = whence or w.since({*node.cells} - {*places}) * (not is_whole)
            cells = cells if is_whole else w.cells(places)
            claim = f"at least one of {cells} is {one}" if is_one else f"{cells} must hold {left}"
            spots = joined([*filter(None, [w.cells(room)]), source.name]) if is_whole else w.cells([*room, *places])
            if not room:
                claim = f"{'it' if is_whole else 'those'} must hold {left}"
                claim = f"{'one of them' if places[1:] else 'it'} is {one}" if is_one else claim
            is_last = not room and not is_whole and not places[1:]
            where = "place for one is" if is_last else "places for those digits are"
            lead = f"the only {'other ' * bool(takers)}{where} {spots}{whence}"
            if is_last and not w.ending and (shown := w.conclusions or {}).keys() == set(places):
                if not w.known[places[0]] & digits & ~shown[places[0]]:
                    return " ".join(f"{capital(text)}." for text in (*sentences, lead, f"so {w.result(denied=True)}"))
            sentences.append(f"{lead}, so {claim}")
        said = {cell: digits if node.crowded else ~digits for t in node.takers if not t.by for cell in t.cells}
        kept = (cell for cell in read_by(node.argument) if cell in said and not single(w.mask(cell)))
        w.stated.difference_update(cell for cell in kept if said[cell] & w.board.anything & ~w.mask(cell))
        among = _one_of(w, digits) if node.left == 1 else of_a_kind(w, digits, node.left)
        inner = w.but(
            breaking=f"and both would be {one}"
            if is_pair
            else f"which is more than {house} has left"
            if node.crowded
            else f"with no room for {among}",
            having=f"with {_allowance(w, node)}, " if node.crowded else f"with {among} among them, ",
            spoiling="put too many of them there" if node.crowded else f"leave no room for {among}",
        )
        ending = _of_one_group(w, node) or _of_one_kind(w, node) or _shutting_out(w, node) or _past_the_quota(w, node)
        ending = ending or capital(tell(node.argument, inner))
        return " ".join([*(f"{capital(text)}." for text in sentences), ending])
    if w.conclusions is None and not w.ending:
        rest = f"only {counted(len(node.cells) + len(room), 'other cell')} can take any, which is too few"
        sentences.append(f"but {house} has only {every if word else f'one each of {those}'}" if node.crowded else rest)
    elif node.crowded:
        shown = w.conclusions or {}
        if w.own_kinds(digits) and not w.ending:
            result = f"{w.cells(shown)} {'are' if len(shown) > 1 else 'is'} not {word}{w.leaving(shown)}"
        else:
            result = w.result(not word)
        sentences.append(f"that uses up the {those} of {house}, so {result}")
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
    clues, words = w.clues([clue.pieces[0] for clue in tied.clues]), [word for _, word in w.kinds[: len(node.kinds)]]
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
    names = {kind: w.class_word(kind) or w.together(kind) for kind in node.kinds}
    w.kinds = tuple((kind, names[kind] if names[kind].isalpha() else f"in {names[kind]}") for kind in node.kinds)
    w.kinds += w.own_kinds(node.kinds[0])
    tied = {cell for tie in node.ties for cell in tie.cells}
    sentences = [
        w.facts(tied | w.premises.keys() - node.house.vars),
        *(_tie(w, node, each) for each in tied_groups(node)),
    ]
    quota = listed(of_a_kind(w, kind, kind.bit_count()) + _span(w, kind) for kind in node.kinds)
    taken = listed(of_a_kind(w, kind, taker.count) for taker, kind in zip(node.steady, node.kinds) if taker.count)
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
