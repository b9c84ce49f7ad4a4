"""Words a lemma about two cells on one clue: what one of them leaves for its partner."""

from explainer.model.argument import Argument, Cited, Fillings, Lemma
from explainer.model.bits import highest, lowest, members, single, union
from explainer.model.constraints import Constraint, Var
from explainer.model.phrases import capital, either, framed, listed
from explainer.plan.sight import in_sight
from explainer.render.sentences.facts import joined
from explainer.render.sentences.words import Words

_FEW = 3  # digits


def follows_on(w: Words) -> bool:
    """Whether its one premise is just what the sentence before concluded."""
    return len(w.premises) == 1 and bool(w.just_shown())


def each_way(node: Lemma, w: Words, says: str) -> str:
    """Where one of a clue's two cells loses digits by the clue alone, and its partner by what is known of it."""
    shown, cells = w.conclusions or {}, node.clue.vars
    if len(cells) != 2 or shown.keys() != set(cells) or not says or node.law.via or node.apart or w.ending:
        return ""
    if node.claims or not w.board.contents.one_digit or not all(map(w.model.is_cell, cells)):
        return ""
    free = [cell for cell in cells if not w.leaves(node.clue.pieces, {}, cell) & w.known[cell] & ~shown[cell]]
    if len(free) != 1 or not (known := w.but(they=tuple(free), stated=set()).facts(free)):
        return ""
    first, then = (w.but(conclusions={cell: shown[cell]}).result() for cell in (free[0], sum(cells) - free[0]))
    return f"{capital(says)}, so {first}. {capital(known)}, so {then}."


def no_partner(node: Lemma, w: Words) -> str:
    """`r1c1 is 6 or 8, so its black-dot partner r1c2 would be 3 or 4`, where two cells on a clue cannot be matched."""
    cells = sorted(node.clue.vars, key=lambda var: w.left(var).bit_count())
    if not node.law.partner or len(cells) != 2 or not w.board.contents.one_digit or node.apart:
        return ""
    (cell, other), pieces = cells, node.clue.pieces
    if not all(map(w.model.is_cell, cells)) or w.premises.keys() != set(cells):
        return ""
    needs = w.leaves(pieces, w.as_known([cell]), other)
    if not needs or needs & w.mask(other):
        return ""
    lacking = w.board.anything & ~needs
    need = f"anything but {w.values(other, lacking)}" if w.is_denial(other, needs) else w.claim(other, needs)
    lead = w.but(premises={cell: w.premises[cell]}).news()
    copies = w.copies([other], lowest(needs))[0] if single(needs) and not single(w.known[other]) else ""
    but = f"it sees {copies}" if copies else w.facts()
    return f"{lead}, so its {node.law.partner} {w.name(other)} would be {need}. But {but}."


def its_partner(node: Lemma, w: Words) -> str:
    """`whisper neighbours r1c1 and r1c3 are low`, where one cell says one thing of its partners."""
    noun, shown = node.law.partner, w.conclusions or {}
    if not noun or w.ending or w.derives or len(w.premises) != 1 or not w.board.contents.one_digit:
        return ""
    if len(set(shown.values())) != 1 or shown.keys() & w.premises.keys() or not all(map(w.model.is_cell, shown)):
        return ""
    noun = noun.split()[-1] if w.memory.via == node.law.via != "" else noun  # the last sentence went that way too
    if any(single(mask & w.mask(var)) for var, mask in shown.items()):
        return ""
    claim = _its_options(node, w) or _for_want(node, w) or _within_sight(w) or w.result()
    return f"{noun}{'s' * (len(shown) > 1)} {claim}"


def _its_options(node: Lemma, w: Words) -> str:
    """`r1c2 is 2 or 8. It sees a 2, so r1c2 = 8`, where a known digit has few partners, and just one is left."""
    ((hub, own),), ((cell, mask), *more), piece = w.premises.items(), (w.conclusions or {}).items(), node.clue.pieces[0]
    if more or not single(own) or not single(left := w.known[cell] & mask) or set(piece.vars) != {hub, cell}:
        return ""
    options = w.leaves([piece], {hub: own}, cell)
    if options == mask & w.board.anything and not w.position.supposed:
        return ""  # its result names them
    if not 1 < options.bit_count() <= _FEW or not options & left:
        return ""
    rest = f"{w.lacks(cell, options & ~left)}{w.since([cell])}"
    return f"{w.name(cell)} is {w.values(cell, options)}. It {rest}, so {w.placing(cell, lowest(left))}"


def _for_want(node: Lemma, w: Words) -> str:
    """Where a digit or two go: the few that the other cell allows; or, once, the partners that those need."""
    shown, (hub,), piece = w.conclusions or {}, w.premises, node.clue.pieces[0]
    (cell, *others), lost = shown, union(w.known[var] & ~mask for var, mask in shown.items())
    kept, who = shown[cell] & w.board.anything, f"{w.cells(shown)} {'are' if others else 'is'}"
    if set(piece.vars) != {hub, cell} or not 0 < lost.bit_count() <= 2:
        return ""
    if kept.bit_count() <= _FEW + 1 and w.claim(cell, kept) == w.values(cell, kept):
        is_open = not any(single(w.known[var] & kept) for var in shown) and kept & ~w.known[cell]
        is_listed = w.mask(hub).bit_count() <= _FEW and not follows_on(w)
        if not is_open or not is_listed:
            return ""
        if others or w.position.supposed or not (seen := kept & ~in_sight(w.position, cell)):
            return f"{who} {w.values(cell, kept)}, and not {w.digits(lost)}"
        w.memory.sighted[cell] = w.memory.sighted.get(cell, 0) | seen
        return f"{w.name(cell)}, which {w.lacks(cell, seen)}, is {w.values(cell, kept & ~seen)}"
    if not w.is_denial(cell, kept) or (aside := _needing(w, piece, cell, lost)) is None:
        return ""
    return f"{who} not {w.digits(lost)}{aside}{w.leaving(shown, False)}"


def _needing(w: Words, piece: Constraint, cell: Var, lost: int) -> str | None:
    """` (a 4 needs a 9)`, the first time. None unless those digits have few partners, and others have more."""
    hub = sum(piece.vars) - cell
    partners = {digit: w.leaves([piece], {cell: 1 << digit}, hub) for digit in w.board.digits}
    needs = {digit: partners[digit] for digit in members(lost)}
    if max(map(int.bit_count, partners.values())) <= 2:
        return None
    if any(each & w.mask(hub) or not 0 < each.bit_count() <= _FEW for each in needs.values()):
        return None
    whys = [f"{w.a(digit)} needs {either(map(w.a, members(each)))}" for digit, each in needs.items()]
    aside = framed(" (", ", and ".join(whys), ")") * (not w.memory.ideas.issuperset(whys))
    w.memory.ideas.update(whys)
    return aside


def both_want(node: Lemma, w: Words) -> str:
    """The same aside, where two partners each lose a digit or two for want of the other's."""
    shown, (piece, *more) = w.conclusions or {}, node.clue.pieces
    if more or not w.they or set(piece.vars) != set(shown) or not node.law.partner or not w.board.contents.one_digit:
        return ""
    lost = union(w.known[cell] & ~mask for cell, mask in shown.items())
    is_open = all((w.known[cell] & mask).bit_count() > _FEW for cell, mask in shown.items())
    return (_needing(w, piece, min(shown), lost) or "") if is_open and lost.bit_count() <= 2 else ""


def _within_sight(w: Words) -> str:
    """`r1c1 is at most 5. It sees a 5, so it is at most 4`, where a bound would end at a digit that the cell sees."""
    (cell, mask), *more = (w.conclusions or {}).items()
    shown, seen = mask & w.board.anything, w.board.anything & ~in_sight(w.position, cell)
    ends = [1 << end(shown) for end in (lowest, highest) if end(shown) != end(w.board.anything)]
    is_a_run = shown == (2 << highest(shown)) - (1 << lowest(shown))
    if more or len(ends) != 1 or not is_a_run or not ends[0] & seen or w.position.supposed:
        return ""
    if single(w.known[cell] & shown) or not _FEW < shown.bit_count() < w.board.anything.bit_count() - 1:
        return ""
    w.memory.sighted[cell] = w.memory.sighted.get(cell, 0) | ends[0]
    return f"{w.clauses({cell: shown})}. It {w.lacks(cell, ends[0])}, so it is {w.claim(cell, shown & ~ends[0])}"


def as_much(node: Lemma, w: Words) -> str:
    """`neither is its clone r1c1`, where one cell passes on just what is said of it."""
    if len(w.premises) != 1 or len(shown := w.conclusions or {}) != 1 or w.ending or w.derives:
        return ""
    ((cell, mask),), ((other, passed),) = w.premises.items(), shown.items()
    if cell in w.memory.sighted:
        return ""
    if cell == other or passed != mask or single(w.known[other] & mask) or not all(map(w.model.is_cell, (cell, other))):
        return ""
    law, is_denial = (
        node.law,
        w.is_denial(cell, mask) or (mask, f"not in {w.together(w.board.anything & ~mask)}") in w.kinds,
    )
    who, how = (f"its {law.partner} {w.name(other)}", "") if law.partner else (w.name(other), f", {law.via}")
    return (
        f"neither is {who}{how}" if is_denial else f"{who}{how}{',' * bool(how)} is too"
    ) * w.board.contents.one_digit


def in_common(node: Argument, w: Words) -> str:
    """Two cells that a clue makes equal keep just the digits that both can take."""
    if not isinstance(node, Fillings) or len(cells := node.clue.vars) != 2 or not node.clue.source.law.partner:
        return ""
    if not w.board.contents.one_digit or w.ending or not w.conclusions or not all(map(w.model.is_cell, cells)):
        return ""
    if w.pairs(node.clue.pieces[0]) != {(digit, digit) for digit in w.board.digits}:
        return ""
    if w.premises.keys() != set(cells):
        return ""
    both, (first, second) = w.mask(cells[0]) & w.mask(cells[1]), cells
    known = f"{w.facts([first])}, and its {node.clue.source.law.partner} {w.facts([second])}"
    if single(both):
        return f"{known}, so {listed(w.placing(cell, lowest(both)) for cell in cells)}."
    return f"{known}, so both are {w.claim(first, both)}{w.leaving(w.conclusions)}."


def missing_marks(clue: Cited, *pairs: int) -> str:
    """`a V or an X`: what an unmarked edge would need for these pairs of digits. Empty for any other clue."""
    mark = dict(clue.source.law.forms).get("mark")
    if not mark or len(clue.vars) != 2:
        return ""
    return either(dict.fromkeys(filter(None, (mark(pair) for pair in pairs if pair.bit_count() == 2))))


def repeating(node: Lemma, w: Words, known: str, says: str) -> str:
    """Where a candidate fits only by taking the other cell's own digit. Empty if saying so takes long lists."""
    ((cell, allowed),), via = node.claims[0].items(), node.law.via
    twins, other = w.known[cell] & allowed & ~(w.conclusions or {}).get(cell, -1), sum(node.apart) - cell
    if not twins or not w.board.contents.one_digit:
        return ""
    lost, few = w.known[cell] & ~(w.conclusions or {}).get(cell, -1), w.left(other).bit_count()
    if node.law.in_full and lost.bit_count() <= _FEW and known:
        needs_of = {digit: _partners(node, w, cell, digit) for digit in members(lost)}
        if all(0 < needs.bit_count() <= _FEW for needs in needs_of.values()):
            (first, needs), *rest = needs_of.items()
            tries = [f"{w.a(first)} in {w.name(cell)} would need {w.values(other, needs)} in {w.name(other)}"]
            tries += [f"{w.a(digit)} would need {w.values(other, needs)}" for digit, needs in rest]
            return f"{capital(says)}. {capital(joined(tries))}, but {known}. So {w.result(denied=True)}."
    via *= not node.law.in_full
    if w.mask(other).bit_count() <= _FEW + 1 and few > 1 and known:
        left = w.left(other) & ~lost if single(lost) else 0
        ends = f"leave {w.name(other)} no digit that fits{framed(' ', via)}"
        if via and (lost == w.left(other) and few == 2 or left):
            pairs = [lost | 1 << digit for digit in members(left or lost & -lost)]
            why = framed("would need ", missing_marks(node.clue, *pairs), " between them") or f"is barred {via}"
            ends = f"make the two {either(map(w.together, pairs))}, which {why}"
        text = f"{known}, so {either(map(w.a, members(lost)))} in {w.name(cell)} would {ends}"
    else:
        needs = union(_partners(node, w, cell, digit) for digit in members(twins))
        if w.known[cell] & ~allowed or not 0 < needs.bit_count() <= _FEW + 1:
            return ""
        tried = f"{either(map(w.a, members(twins)))} in {w.name(cell)}"
        text = (
            f"{framed('', via, ', ')}{tried} would need {w.values(other, needs)} in {w.name(other)}, which it cannot be"
        )
    return f"{capital(says)}. " * (not via) + f"{capital(text)}. So {w.result(denied=True)}."


def _partners(node: Lemma, w: Words, cell: Var, digit: int) -> int:
    """The other digits that the clue would let stand with this one."""
    other = sum(node.apart) - cell
    given = {var: 1 << lowest(w.mask(var)) for var in node.clue.vars} | {cell: 1 << digit, other: ~(1 << digit)}
    return w.leaves(node.clue.pieces, given, other)
