"""Words case work: what it supposes, and how it ends."""

from collections.abc import Sequence

from explainer.model.argument import Emptied, Need, Pointing
from explainer.model.bits import lowest, single
from explainer.model.phrases import capital, counted, either, framed
from explainer.plan.parts import Followed, Part
from explainer.plan.sight import seen_otherwise
from explainer.propagate.position import Position
from explainer.render.sentences.memory import Memory
from explainer.render.sentences.names import clue_names
from explainer.render.sentences.pairs import words_for
from explainer.render.sentences.words import Words

_MOST_LISTED = 7


def supposed(part: Part, branch: Followed) -> str:
    case, w = branch.case, words_for(part.before)(part.before)
    if case.tie:
        return f"{w.name(case.var)} equals {w.name(case.tie.vars[1])}"
    if case.others:
        return f"{w.cells(case.supposed.facts)} are {w.board.contents.together(case.mask)}"
    left = w.known[case.var] & case.mask or case.mask
    return w.clauses({case.var: left if left.bit_count() <= 3 else case.mask})


def whole_clue(part: Part) -> str:
    """The name of the clue whose combinations are its cases, if there is one."""
    by, case = part.inference.question, part.branches[0].case
    is_whole = by and not by[1:] and not case.tie and Words(part.before).is_all_of(by[0].source, case.supposed.facts)
    return by[0].source.name if is_whole else ""


def _is_lone(part: Part) -> bool:
    """Whether just the first of some combinations is followed, and fails. The others are then listed at the end."""
    first, *rest = part.branches
    is_asked = part.inference.question and first.case.others and rest[1:]
    return bool(is_asked and first.end.failed and not any(each.links or each.end.failed for each in rest))


def supposing(part: Part, branch: Followed, asked: bool = False) -> str:
    """A case with no links has the result at once. Those come last, and share one sentence.

    If the question has been `asked`, its cells are not named again.
    """
    w = words_for(part.before)(part.before)
    if branch.links or not part.branches[0].links:
        they = "it is" if whole_clue(part) else "they are"
        is_named = asked and branch.case.others and not _is_lone(part)
        case = f"{they} {w.together(branch.case.mask)}" if is_named else supposed(part, branch)
        return f"{'Suppose' if branch is part.branches[0] else 'Suppose instead that'} {case}."
    bare = [each for each in part.branches if not each.links]
    lead = "So" if all(each.end.failed for each in part.branches if each.links) else "Otherwise"
    if branch is not bare[0] or asked and lead == "So" and bare[1:] and branch.case.others:
        return ""
    if branch.case.others:
        who = "it is" if asked and whole_clue(part) else f"{w.cells(branch.case.supposed.facts)} are"
        return f"{lead} {who} {either(w.together(each.case.mask) for each in bare)}."
    return f"{lead} {either(supposed(part, each) for each in bare)}."


def question(part: Part, memory: Memory) -> str:
    """For a split, the sentence that lists its cases."""
    cases = [branch.case for branch in part.branches]
    w = words_for(part.before)(part.before, memory=memory)
    if _is_lone(part):
        return ""
    if by := part.inference.question:
        if not cases[0].tie:
            ways = either(w.board.contents.together(case.mask) for case in cases)
            cells = cases[0].supposed.facts
            if name := whole_clue(part):
                return capital(f"{name} can only be {ways}.")
            return f"{w.cells(cells)} can only be {ways}, by {w.clues(by)}."
        twins = dict.fromkeys(cell for link in by[1:] for cell in link.vars if cell != cases[0].var)
        places = w.names((case.tie.vars[1] for case in cases if case.tie), "or")
        equal = framed(", which equals ", w.names(twins), ",")
        return f"The digit in {w.name(cases[0].var)}{equal} has only two places in {w.clue(by[0])}: {places}."
    if len({case.var for case in cases}) > 1:
        digit = w.board.contents.name(w.board.contents.holding.index(cases[0].mask))
        return capital(
            f"the {digit} in {w.clue(part.inference.cites[0])} is in {w.names((c.var for c in cases), 'or')}."
        )
    if not cases[1:] or not all(single(case.mask) for case in cases):
        return ""
    return capital(f"{w.clauses({cases[0].var: sum(case.mask for case in cases)})}.")


def concluded(part: Part, w: Words) -> str:
    count = len(part.branches)
    first = part.branches[0].case
    if first.tie and count == 1:
        return f"Therefore {w.name(first.var)} differs from {w.name(first.tie.vars[1])}."
    left = sum(not branch.end.failed for branch in part.branches)
    lead = "Therefore" if left < 2 else "Either way," if left == 2 else "In every case,"
    if 1 < left < count:
        lead = f"In {'both' if left == 2 else 'all'} the cases that are left,"
        if first.others and len({bool(each.links) for each in part.branches if not each.end.failed}) == 1:
            ways = either(w.together(each.case.mask) for each in part.branches if not each.end.failed)
            lead = f"That leaves {ways}. "
            if _is_lone(part):
                name, cells = whole_clue(part), w.cells(first.supposed.facts)
                who = f"{name} is" if name else f"by {w.clues(part.inference.question)}, {cells} are"
                lead = f"So {who} {ways} instead. "
            lead += "Either way," if left == 2 else "In each case,"
    forced = ({cell for link in each.links for cell in link.placed} for each in part.branches if not each.end.failed)
    agreed = set.intersection(*forced) if left > 1 else set()  # each case has placed these, so they need no ruling out
    if shown := w.conclusions:
        w = w.but(conclusions=shown | {v: s for v in agreed & shown.keys() if single(s := w.known[v] & shown[v])})
    return f"{lead} {w.result(denied=count == 1 and single(w.known[first.var] & first.mask))}."


def ending(part: Part, branch: Followed) -> str:
    """How a long case ends, in one sentence."""
    last = branch.links[-1].inference if branch.links else part.inference
    w, after = words_for(part.before)(part.before), f"After {counted(branch.length, 'deduction')},"
    if not branch.end.failed:
        return f"{after} {w.clauses({var: branch.end.domains[var] for var in part.inference.conclusions})}."
    match last.argument:
        case Emptied(cell=cell):
            return f"{after} nothing is left for {w.name(cell)}."
        case Pointing(need=need) if not need.places:
            return f"{after} {w.clue(need.by)} has no place for {w.board.contents.a(lowest(need.digits))}."
    clues = clue_names([piece for piece in last.cites if piece.source.name][:2])
    return f"{after} {clues} cannot be filled." if clues else f"{after} an earlier result cannot hold."


def recalled(part: Part, w: Words) -> str:
    """The words of a link that is a dead end, with what there was before the supposition; empty for any other."""
    node, outside = part.inference.argument, part.outside
    if outside and isinstance(node, Pointing) and not node.need.reason and not node.need.places:
        return _no_place(w, node.need, outside)
    return (
        _emptied(w, node.cell, outside) if outside and isinstance(node, Emptied) and w.model.is_cell(node.cell) else ""
    )


def _no_place(w: Words, need: Need, outside: Position) -> str:
    values = w.board.contents.with_any(need.digits)
    places = [cell for cell in need.by.vars if outside.domains[cell] & values]
    had = f", which had to be in {w.cells(places, 'or')}" * (1 < len(places) < _MOST_LISTED)
    why = _sights(w, places, values, outside)
    unsaid = [cell for cell in places if w.memory.case.get(cell, -1) & values]
    copies, left = w.copies(unsaid, lowest(need.digits))
    if had and not why and copies and not left and len(unsaid) < len(places):
        why = f" ({w.cells(unsaid)} see{'s' * (not unsaid[1:])} {copies})"
    return f"But that leaves no place for the {w.digit(lowest(need.digits))} in {w.clue(need.by)}{had}{why}."


def _emptied(w: Words, cell: int, outside: Position) -> str:
    was, held = outside.domains[cell], w.memory.case.get(cell, 0)
    if single(held) and w.position.placed >> cell & 1 and w.board.contents.one_digit:
        digit = w.values(cell, held)
        for other in (other for other, mask in w.memory.case.items() if mask == held and w.sees(cell, other)):
            if w.memory.shown.keys() == {cell, other}:
                return f"But the two {w.share([other, cell])}."
            return f"But {w.cells([other, cell])} are both {digit}, and {w.share([other, cell])}."
        return f"That contradicts {w.name(cell)} = {digit}."
    nothing = "no digit" if w.board.contents.one_digit else "nothing"
    had = f", which had to be {w.values(cell, was)}" * (was.bit_count() <= _MOST_LISTED)
    why = _sights(w, [cell], was, outside)
    return f"But that leaves {nothing} for {w.name(cell)}{had}{why}."


def _sights(w: Words, cells: Sequence[int], values: int, outside: Position) -> str:
    """` (using a knight's move from r2c3)`, for digits of the case that share no house with what they rule out."""
    pairs = [
        (cell, other) for cell in cells for other in seen_otherwise(w.position, cell, values & outside.domains[cell])
    ]
    seeing, seen = [cell for cell, _ in pairs], [other for _, other in pairs]
    return framed(" (using ", w.rules_of_sight(seeing, seen), f" from {w.cells(seen)})")
