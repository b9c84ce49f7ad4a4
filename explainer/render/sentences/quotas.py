"""Words a quota: a house has only so many digits of one kind."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from explainer.model.argument import (
    Cited,
    Fillings,
    Quota,
    Trials,
)
from explainer.model.bits import members, single, union
from explainer.model.constraints import Var
from explainer.model.phrases import capital, either, listed, spelled
from explainer.model.schemes import named_classes
from explainer.render.sentences.clashes import barred, clash_of, rivals_of, trial_of, tried
from explainer.render.sentences.counts import of_a_kind, read_by
from explainer.render.sentences.facts import joined
from explainer.render.sentences.fillings import is_thinned
from explainer.render.sentences.takers import any_of, extent, in_groups, is_lined, kind_of, one_of, takings, turns
from explainer.render.sentences.words import Words, tell

_FEW = 3  # cells


def _of_one_group(w: Words, node: Quota) -> str:
    """Two cells that a clue puts both among the digits or both outside them, where that alone gives the result."""
    inner, shown = node.argument, w.conclusions or {}
    if not isinstance(inner, Fillings | Trials) or not inner.clue.source.law.in_full or w.ending or node.left != 1:
        return ""
    (piece, *more), kept = inner.clue.pieces, ~node.digits if node.crowded else node.digits
    if more or set(piece.vars) != set(node.cells) or not shown or not shown.keys() <= set(node.cells):
        return ""
    if any((node.digits >> a ^ node.digits >> b) & 1 for a, b in w.pairs(piece)):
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
    beside = w.leaves(steps[:1], w.as_known([middle]), sum(steps[0].vars) - middle)
    if classes[word] & beside & ~node.digits:
        return ""
    if any(w.known[cell] & classes[verdict] & beside & ~mask for cell, mask in shown.items()):
        return ""
    out = w.digits((classes["low"] | classes["high"]) & ~beside)
    both = f"{apart}, so both are high or both are low. {capital(w.facts([middle]))}, so neither is {out}"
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
    if lost & node.digits or not all(w.rules_out([piece], {a: lost, b: node.digits}) for a, b in permutations(places)):
        return ""
    law, whence = piece.source.law, w.since(places)
    how = f", as they are {law.via}" if law.in_full else f" {law.via}"
    some = f"{either(map(w.a, members(lost)))} in {'either' if len(shown) > 1 else w.cells(shown)}"
    other = "the other" if len(shown) > 1 else w.cells({*places} - {*shown})
    return f"But {some} would keep {w.digits(node.digits, 'and')} out of {other}{how}{whence}. So {w.result(True)}."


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
    if any(tie.source.law.via != law.via or not w.rules_out([tie], dict.fromkeys(tie.vars, kind)) for tie in ties):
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
        return f"without {w.together(node.digits)} there"
    allowed = f"at most {of_a_kind(w, node.digits, node.left)}" if node.left else f"no {any_of(w, node.digits)}"
    return f"with {allowed} there"


def idea_of(w: Words, node: Quota) -> str:
    """The general reason that defines low and high, if it counts those on a line where they take turns."""
    clues = [taker.by for taker in node.takers if taker.by] + [getattr(node.argument, "clue", None)]
    lines = [clue for clue in clues if isinstance(clue, Cited) and turns(w, clue, node.digits)]
    return lines[0].pieces[0].source.law.turns if lines else ""


def still_open(w: Words, node: Quota, whatever: bool = False) -> Quota:
    """The same count, less its placed cells. Digits that have a word keep it, unless they go `whatever` that is."""
    own = [cell for taker in node.takers if not taker.by and taker.count for cell in taker.cells]
    placed = [cell for cell in own if w.position.placed >> cell & 1 and w.known[cell] & node.digits]
    is_a_class = w.class_word(node.digits) and not whatever
    digits = node.digits if is_a_class else node.digits & ~union(w.known[cell] for cell in placed)
    if not placed or digits.bit_count() < 2 or node.crowded and digits == node.digits or w.position.supposed:
        return node
    w.stated.update(placed)
    takers = []
    for taker in node.takers:
        if cells := tuple(cell for cell in taker.cells if cell not in placed):
            takers.append(replace(taker, cells=cells, count=taker.count - len(taker.cells) + len(cells)))
    return replace(node, digits=digits, takers=tuple(takers)) if takers or not node.crowded else node


def _as_a_clash(w: Words, node: Quota) -> str:
    """All of it, where what the count rules out is a combination or two."""
    if not (reading := node.argument) or _by_its_class(w.but(memory=w.memory.fork(), stated=set()), node):
        return ""
    stated = set(w.stated)
    node = still_open(w, node, whatever=True)
    trial, count = trial_of(w, node), node.digits.bit_count()
    sets = trial.sets if trial else [node.digits] if node.crowded and node.left == count - 1 else barred(w, node)
    if not (clash := clash_of(w, node, sets)) or not (trial or node.crowded):
        w.stated &= stated
        return ""
    opening = rivals_of(w, node, clash)
    _still_news(w, node)
    if trial:
        return opening + tried(w, node, trial, clash)
    claim, having = f"hold {'all of' if count > 2 else 'both'} {w.digits(node.digits, 'and')}", _allowance(w, node)
    if sets[0].bit_count() == len(node.cells):
        claim = f"be {either(map(w.together, sets))}"
        having = "without those" if sets[1:] else f"without {w.together(sets[0])} there"
    inner = w.but(breaking="which is not allowed", having=f"{having}, ", spoiling=clash.spoils)
    lead = f"{w.cells(node.cells)} cannot {claim}, which would {clash.spoils}. "
    if isinstance(reading, Fillings) and is_thinned(w, reading):  # the list comes first
        lead, inner.having = "", f"but {lead}So "
    return opening + lead + capital(tell(reading, inner))


def _by_its_class(w: Words, node: Quota) -> str:
    return _of_one_group(w, node) or _of_one_kind(w, node) or _shutting_out(w, node)


def _still_news(w: Words, node: Quota) -> None:
    """What the clue needs to know of a taker, beyond its kind, is yet to be said."""
    said = {cell: node.digits if node.crowded else ~node.digits for t in node.takers if not t.by for cell in t.cells}
    kept = (cell for cell in read_by(node.argument) if cell in said and not single(w.mask(cell)))
    w.stated.difference_update(cell for cell in kept if said[cell] & w.board.anything & ~w.mask(cell))


def _every(w: Words, node: Quota) -> str:
    """`four low digits (1 to 4)`, `a 4 and a 9`"""
    digits, wanted = node.digits, node.left + sum(taker.count for taker in node.takers)
    every = of_a_kind(w, digits, wanted) if w.class_word(digits) else listed(map(w.a, members(digits)))
    return every + extent(w, digits) * (not idea_of(w, node))


def _too_many(w: Words, node: Quota) -> list[str]:
    """The sentences of a count in which the takers leave little for its cells."""
    house, digits, cells, shown = node.house.source.name, node.digits, w.cells(node.cells), w.conclusions or {}
    word = w.class_word(digits)
    sentences = [f"{house} has only {_every(w, node)}"] * bool(word)
    sentences += takings(w, sorted(node.takers, key=lambda taker: bool(taker.by)), node)
    if node.argument and node.left == 1 and len(node.cells) == 2:
        more = "just one more" if word else f"{house} just one more of {w.together(digits)}"
        return [*sentences, f"that leaves {more}, so {cells} cannot both be {kind_of(w, digits)}"]
    if node.argument:
        left = f"at most {of_a_kind(w, digits, node.left)}" if node.left else f"no {any_of(w, digits)}"
        return [*sentences, f"that leaves {left} for {cells}" + f" in {house}" * (not word)]
    those = f"{word} digits" if word else w.digits(digits, "and")
    if w.conclusions is None and not w.ending:
        return [*sentences, f"but {house} has only {_every(w, node) if word else f'one each of {those}'}"]
    if w.own_kinds(digits) and not w.ending:
        result = f"{w.cells(shown)} {'are' if len(shown) > 1 else 'is'} not {word}{w.leaving(shown)}"
    else:
        result = w.result(not word)
    return [*sentences, f"that uses up the {those} of {house}, so {result}"]


def _is_the_last_place(w: Words, node: Quota) -> bool:
    """Whether just one cell is left for a digit that the house needs, and the result says no more than that."""
    places, shown = _places(w, node), w.conclusions or {}
    if node.crowded or w.ending or len(places) != 1 or shown.keys() != set(places):
        return False
    return not w.known[places[0]] & node.digits & ~shown[places[0]]


def _too_few(w: Words, node: Quota) -> list[str]:
    """The sentences of a count in which the takers cannot hold all the digits. It opens with all their places."""
    plain = [taker for taker in node.takers if not taker.by]
    takers, one = [taker for taker in node.takers if taker.by], kind_of(w, node.digits)
    room, places = [cell for taker in plain if taker.count for cell in taker.cells], _places(w, node) or node.cells
    wanted, source = node.left + sum(t.count for t in node.takers), getattr(node.argument, "clue", node.house).source
    w.stated.update(cell for taker in plain for cell in taker.cells)
    whence, cells = w.since(cell for taker in plain for cell in taker.cells), w.cells(places)
    groups: list[Sequence[Var]] = [*([cell] for cell in room), *(taker.cells for taker in takers)]
    own: list[Sequence[Var]] = [places] if node.argument else [[cell] for cell in places]
    every = [cell for group in (*groups, places) for cell in group]
    spots = in_groups(w, [*groups, *own]) if takers and every[_FEW:] and is_lined(w, groups + own) else w.cells(every)
    if is_whole := bool(node.argument) and len(node.cells) > 3 and w.is_all_of(source, node.cells):
        cells, w.memory.familiar = f"the {source.tag}" if source.tag else source.name, source.name
        spots = joined([*filter(None, [w.cells([*room, *(c for t in takers for c in t.cells)])]), source.name])
    whence = whence or w.since({*node.cells} - {*places}) * (not is_whole)
    needs = f"{node.house.source.name} {'still ' * (wanted < node.digits.bit_count())}needs {_every(w, node)}"
    sentences = [f"{needs}, which fit{'s' * (wanted == 1)} only in {spots}{whence}", *takings(w, takers, node)]
    taken = f"only {spelled(wanted - node.left)} of the {spelled(wanted)}"
    if not node.argument and w.conclusions is None and not w.ending:
        most = wanted - node.left + len(node.cells)
        return [*sentences, f"so there is room for only {spelled(most)} of the {spelled(wanted)}"]
    if not node.argument or _is_the_last_place(w, node):
        lead = f"those cells take {taken}, " * bool(takers and wanted > 2)
        kinds = w.kinds or tuple((node.digits, word) for word in [w.class_word(node.digits)] if word)
        result = f"{cells} is {one}{w.leaving(w.conclusions or {})}" if node.argument else w.but(kinds=kinds).result()
        return [*sentences, f"{lead}so {result}"]
    amount = ("them all" if wanted > 2 else "both") if node.left == wanted > 1 else f"at least {spelled(node.left)}"
    claim = f"{cells if groups or is_whole else 'those cells'} must hold {amount}"
    if node.left == 1 and not is_whole:
        claim = f"at least one of {cells} is {one}" if places[1:] else f"{cells} is {one}"
    if takers:
        return [*sentences, "so " + f"{in_groups(w, groups)} can take {taken}, and " * bool(groups[1:]) + claim]
    return [*sentences, f"{w.cells(room)} can take only {spelled(len(room))}, " * bool(room[1:]) + f"so {claim}"]


@tell.register
def _quota(node: Quota, w: Words) -> str:
    if text := one_each(w, node) or _as_a_clash(w, node):
        return text
    node = still_open(w, node)
    w.kinds = w.kinds or w.own_kinds(node.digits)
    sentences = _too_many(w, node) if node.crowded else _too_few(w, node)
    count = " ".join(f"{capital(text)}." for text in sentences)
    if not node.argument or _is_the_last_place(w, node):
        return count
    _still_news(w, node)
    w.quota = node
    among = one_of(w, node.digits) if node.left == 1 else of_a_kind(w, node.digits, node.left)
    if text := _by_its_class(w, node):
        return f"{count} {text}"
    if (trial := trial_of(w, node)) and not trial.others:
        return f"{count} {tried(w, node, trial, None)}"
    if not node.crowded:
        inner = w.but(breaking=f"with no room for {among}", spoiling=f"leave no room for {among}")
        return f"{count} {capital(tell(node.argument, inner.but(having=f'with {among} among them, ')))}"
    is_pair = node.left == 1 and len(node.cells) == 2
    over = f"and both would be {kind_of(w, node.digits)}"
    over = over if is_pair else f"which is more than {node.house.source.name} has left"
    inner = w.but(breaking=over, having=f"{_allowance(w, node)}, ", spoiling="put too many of them there")
    return f"{count} {capital(tell(node.argument, inner))}"
