"""Words a quota: a house has only so many digits of one kind."""

from dataclasses import replace
from itertools import combinations, product
from math import prod

from explainer.model.argument import (
    Cited,
    Fillings,
    Quota,
    Trials,
)
from explainer.model.bits import mask_of, members, single, union
from explainer.model.constraints import Sum, Var
from explainer.model.phrases import capital, counted, either, framed, listed, spelled
from explainer.model.schemes import named_classes
from explainer.plan.sight import in_sight
from explainer.render.sentences.counts import SETS, of_a_kind, read_by
from explainer.render.sentences.sums import stating
from explainer.render.sentences.takers import any_of, extent, kind_of, one_of, takings, turns
from explainer.render.sentences.words import Words, joined, tell

_MOST_TRIED = 7000  # ways to fill a clue
_MOST_NEEDED = 3  # combinations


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
    return f"They are {piece.source.law.via}, in one group, so {verdict} {kind_of(w, node.digits)}."


def _of_one_kind(w: Words, node: Quota) -> str:
    """Two cells with one between them on a line that alternates, where their class gives the result."""
    inner, shown = node.argument, w.conclusions or {}
    if not isinstance(inner, Fillings) or w.ending or not shown or not shown.keys() <= set(node.cells):
        return ""
    steps, word = inner.clue.pieces, turns(w, inner.clue, node.digits)
    ends = set(steps[0].vars) ^ set(steps[-1].vars)
    if not word or len(steps) != 2 or ends != set(node.cells) or len(ends) != 2 or node.left != 1:
        return ""
    (middle,), classes = set(steps[0].vars) - ends, {name: kind for kind, name in named_classes(w.board.digits).items()}
    verdict = ({"low", "high"} - {word}).pop() if node.crowded else word
    apart = f"They are two steps apart {steps[0].source.law.via}"
    if not node.crowded or node.digits == classes[word]:
        if any(w.known[cell] & classes[verdict] & ~mask for cell, mask in shown.items()):
            return ""
        w.since(inner.clue.vars)
        return f"{apart}, where high and low alternate, so both are {verdict}{w.leaving(shown)}."
    beside = mask_of(b for a, b in product(members(w.mask(middle)), w.board.digits) if steps[0].holds((a, b)))
    if classes[word] & beside & ~node.digits:
        return ""
    if any(w.known[cell] & classes[verdict] & beside & ~mask for cell, mask in shown.items()):
        return ""
    barred = w.digits((classes["low"] | classes["high"]) & ~beside)
    both = f"{apart}, so both are high or both are low. {capital(w.facts([middle]))}, so neither is {barred}"
    return f"{both}. So both are {verdict}: {w.result()}."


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
    """`without that pair`, `with at most two high digits there`"""
    if node.digits.bit_count() == len(node.cells) == node.left + 1:
        return f"without that {SETS[len(node.cells)]}"
    allowed = f"at most {of_a_kind(w, node.digits, node.left)}" if node.left else f"no {any_of(w, node.digits)}"
    return f"with {allowed} there"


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
    masks = (w.mask(var) & ~_placed(w, node) if var in node.cells else w.mask(var) for var in variables)
    rows = (dict(zip(variables, row)) for row in product(*map(members, masks)))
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
    made += f", with no {any_of(w, node.digits)}" * (not node.crowded and node.left == 1)
    anyway = framed(", and ", either(map(w.a, members(unfit))), " does not fit at all")
    if len(shown) == 1 and not single(w.known[cell := min(shown)] & shown[cell]):
        w.stated.add(cell)  # its other candidates play no part
    facts = framed("", w.news(), ", so ")
    return f"{opening}But {facts}{place}{tried} would {made}{anyway}. So {w.result(denied=True)}."


def _placed(w: Words, node: Quota) -> int:
    """The digits that the rest of its house has."""
    return union(w.known[cell] for cell in node.house.vars if w.position.placed >> cell & 1 and cell not in node.cells)


def idea_of(w: Words, node: Quota) -> str:
    """The general reason that defines low and high, if it counts those on a line where they take turns."""
    clues = [taker.by for taker in node.takers if taker.by] + [getattr(node.argument, "clue", None)]
    lines = [clue for clue in clues if isinstance(clue, Cited) and turns(w, clue, node.digits)]
    return lines[0].pieces[0].source.law.turns if lines else ""


def still_open(w: Words, node: Quota) -> Quota:
    """The same count, less the placed cells that take part in it. Digits that have a word keep it."""
    own = [cell for taker in node.takers if not taker.by and taker.count for cell in taker.cells]
    placed = [cell for cell in own if w.position.placed >> cell & 1 and w.known[cell] & node.digits]
    digits = node.digits if w.class_word(node.digits) else node.digits & ~union(w.known[cell] for cell in placed)
    if not placed or digits.bit_count() < 2 or node.crowded and digits == node.digits or w.position.supposed:
        return node
    w.stated.update(placed)
    takers = []
    for taker in node.takers:
        if cells := tuple(cell for cell in taker.cells if cell not in placed):
            takers.append(replace(taker, cells=cells, count=taker.count - len(taker.cells) + len(cells)))
    return replace(node, digits=digits, takers=tuple(takers)) if takers or not node.crowded else node


@tell.register
def _quota(node: Quota, w: Words) -> str:
    if text := one_each(w, node):
        return text
    node = still_open(w, node)
    w.kinds = w.kinds or w.own_kinds(node.digits)
    house, digits, cells = node.house.source.name, node.digits, w.cells(node.cells)
    word = w.class_word(digits)
    one, count = kind_of(w, digits), digits.bit_count()
    those = f"{word} digits" if word else w.digits(digits, "and")
    plain = [taker for taker in node.takers if not taker.by and not node.crowded]
    w.stated.update(cell for taker in plain for cell in taker.cells)
    wanted = node.left + sum(taker.count for taker in node.takers)
    every = of_a_kind(w, digits, wanted) if word else listed(map(w.a, members(digits)))
    every += extent(w, digits) * (not idea_of(w, node))
    is_new = not node.crowded and (house, digits) not in w.memory.laws
    sentences = [f"{house} {'still ' * (wanted < count)}needs {every}"] * is_new
    w.memory.laws.update([(house, digits)] * w.is_true)
    takers = sorted((taker for taker in node.takers if taker not in plain), key=lambda taker: bool(taker.by))
    also = f", which are in {house} too"
    if node.crowded and word:
        also = ""
        sentences.append(f"{house} has only {every}")
    elif takers[1:] or count > 2:
        also = f" in {house}"
    sentences += takings(w, takers, node)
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
            left = f"at most {of_a_kind(w, digits, node.left)}" if node.left else f"no {any_of(w, digits)}"
            sentences.append(f"that leaves {left} for {cells}{also}")
        else:
            source = getattr(node.argument, "clue", node.house).source
            if is_whole := len(node.cells) > 3 and w.is_all_of(source, node.cells):
                cells, w.memory.familiar = f"the {source.tag}" if source.tag else source.name, source.name
            left = f"at least {spelled(node.left)}"
            left = ("them all" if node.left > 2 else "both") if node.left == wanted > 1 else left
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
            most = f". {w.cells(room)} can take only {spelled(len(room))}" * (len(room) > 1)
            if room and takers:
                most = f". With {w.cells(room)}, that makes at most {spelled(wanted - node.left)}"
            sentences.append(f"{lead}{most}, so {claim}")
        said = {cell: digits if node.crowded else ~digits for t in node.takers if not t.by for cell in t.cells}
        kept = (cell for cell in read_by(node.argument) if cell in said and not single(w.mask(cell)))
        w.stated.difference_update(cell for cell in kept if said[cell] & w.board.anything & ~w.mask(cell))
        among = one_of(w, digits) if node.left == 1 else of_a_kind(w, digits, node.left)
        inner = w.but(
            breaking=f"and both would be {one}"
            if is_pair
            else f"which is more than {house} has left"
            if node.crowded
            else f"with no room for {among}",
            having=f"{_allowance(w, node)}, " if node.crowded else f"with {among} among them, ",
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
