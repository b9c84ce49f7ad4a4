"""A run of singles in words: each digit, with its reason in brackets."""

from collections.abc import Sequence
from typing import NamedTuple

from explainer.model.argument import LastTerms, NakedSet, Pointing
from explainer.model.bits import lowest, single, union
from explainer.model.constraints import Source, Sum, Var
from explainer.model.inference import Filter
from explainer.model.phrases import a_noun, framed, grouped, listed, plural
from explainer.plan.parts import Part
from explainer.plan.sight import in_sight, is_pencilled
from explainer.render.blocks import words
from explainer.render.pencil import Note
from explainer.render.rivals import MOST_REASONS, Bar, bars
from explainer.render.sentences.memory import Memory
from explainer.render.sentences.sightings import sighted
from explainer.render.sentences.sums import in_a_line, is_equality, left_over, terms_of
from explainer.render.sentences.words import Words
from explainer.render.spans import steps_linked

_IN_BRACKETS = 15  # words
_MOST_TERMS = 4
_FEW = 3  # candidates, or places


class Single(NamedTuple):
    item: str  # for a list: "**r1c2 = 3** (box 1, as r2c2 is even)"
    sentence: str = ""  # in its place, where the reasons are too long for brackets


def placing(part: Part, memory: Memory) -> Single:
    ((cell, value),) = part.placed.items()
    inference = part.inference
    w = Words(part.before, inference.premises, inference.conclusions, memory)
    reason = _clue(w, part, inference.filter) if inference.filter else "".join(map(w.clue, inference.cites[:1]))
    is_hidden = inference.single == "hidden"
    if is_hidden and single(in_sight(part.before, cell) & memory.pencil.in_mind(part, cell)):
        return Single(w.placing(cell, value))
    if part.outside and not reason and not memory.marked and 1 < part.outside.domains[cell].bit_count() <= _FEW:
        reason = f"from {w.values(cell, part.outside.domains[cell])}"
    own = inference.filter and inference.filter.source.name
    if order := _by_order(w, part, cell):
        return Single(f"{w.placing(cell, value)} ({order})")
    found = [bar for bar in bars(part, memory.pencil) if not isinstance(bar.by, Source) or bar.by.name != own]
    recalled = {(var, bar.by.mask) for bar in found if isinstance(bar.by, Note) for var in bar.lost}
    notes = [bar for bar in found if isinstance(bar.by, Note) and not bar.by.part.is_general]
    is_recalled = not part.outside and any(w.model.is_cell(var) for bar in notes for var in bar.lost)
    memory.needs_marks |= is_recalled
    if memory.marked and is_recalled:  # its picture has all that was known when the step began
        found = [bar for bar in found if not all(single(memory.pencil.at_first(part, cell)) for cell in bar.holders)]
    elif recalled <= memory.recalled:  # a step recalls what an earlier one said of some cells just once
        found = [bar for bar in found if isinstance(bar.by, Source)]
    memory.recalled.update(recalled)
    had, sentence = w.known[cell] if reason else memory.pencil.at_first(part, cell), ""
    is_long = found[MOST_REASONS:] or reason and any(isinstance(bar.by, Note) for bar in found)
    if not is_hidden and is_long and not single(had) and is_pencilled(had) and w.board.contents.one_digit:
        reason = "; ".join(filter(None, [f"it was {w.values(cell, had)}" * (not _is_by_class(part)), reason]))
    elif why := _reasons(w, found, is_hidden):
        if is_hidden and words(f"{reason} {why}") > _IN_BRACKETS and w.board.contents.one_digit:
            sentence = f"The {w.digit(value)} in {reason} has one place left, as {why}: {w.placing(cell, value)}."
        reason = (", as " if is_hidden else "; ").join(filter(None, [reason, why]))
    return Single(w.placing(cell, value) + framed(" (", reason, ")"), sentence)


def _by_order(w: Words, part: Part, cell: Var) -> str:
    """`above the 6 on its thermometer`, where the nearest digits on a rising line leave a cell just one."""
    pencilled = in_sight(part.before, cell) & w.memory.pencil.in_mind(part, cell)
    is_by_a_house = part.inference.single == "hidden" or single(pencilled) or not w.board.contents.one_digit
    for line in () if is_by_a_house else part.before.view.constraints:
        if line.source.law.level == frozenset() and cell in line.vars:
            at = line.vars.index(cell)
            sides = line.vars[:at][::-1], line.vars[at + 1 :]
            low, high = (next((lowest(w.known[c]) for c in side if part.before.placed >> c & 1), 0) for side in sides)
            above, below = -2 << low, (1 << high) - 1 if high else -1
            for kept, words_for in (
                (above, f"above the {low}"),
                (below, f"below the {high}"),
                (above & below, f"between the {low} and the {high}"),
            ):
                if single(pencilled & kept):
                    return f"{words_for} on its {line.source.tag}"
    return ""


def _is_by_class(part: Part) -> bool:
    """Whether its clue only compares the classes of two cells."""
    clue = part.inference.filter
    return bool(clue and clue.source.law.kinds and clue.source.law.in_full)


def _reasons(w: Words, found: Sequence[Bar], is_hidden: bool) -> str:
    """For those that are too many to give, the steps behind them. The step then has a picture of its marks too."""
    notes = [(bar, bar.by) for bar in found if isinstance(bar.by, Note)]
    sightings: dict[Var, list[Var]] = {}
    for bar in found:
        for cell in bar.lost if bar.holders else ():
            sightings.setdefault(cell, []).extend(holder for holder in bar.holders if w.sees(cell, holder))
    seen = sighted(w.position, sightings, is_it=not is_hidden, of_a_digit=is_hidden)
    is_plain = w.board.contents.one_digit and all(w.model.is_cell(var) for bar in found for var in bar.lost)
    told = [_marked(w, bar, note, is_hidden) if is_plain and not found[MOST_REASONS:] else "" for bar, note in notes]
    rest = [bar for (bar, _), text in zip(notes, told) if not text]
    cells, steps = grouped((w.name(cell) for bar in rest for cell in bar.lost), 2), {s for b in rest for s in b.steps}
    lost = listed(cells) if is_hidden and is_plain and not cells[_FEW:] else "the rest"
    if rest and not is_hidden and is_plain:
        lost = f"its {w.digits(union(mask for bar in rest for mask in bar.lost.values()), 'and')}"
    pointer = [f"{steps_linked(sorted(steps))} ruled out {lost}"] if rest else []
    return _clauses([*filter(None, dict.fromkeys(told)), *seen, *pointer])


def _clauses(clauses: Sequence[str]) -> str:
    """With a comma before the last, as one may end in a cell and the next start with one."""
    return ", and ".join(filter(None, [", ".join(clauses[:-1]), *clauses[-1:]]))


def _are(w: Words, cells: Sequence[Var]) -> str:
    return f"{w.places(cells)} {'are' if cells[1:] else 'is'}"


def _marked(w: Words, bar: Bar, note: Note, is_hidden: bool) -> str:
    """What an earlier step found, in a few words that a reader can check without turning back; or nothing."""
    cells, digits, inference = list(bar.lost), union(bar.lost.values()), note.part.inference
    who, lost = (_are(w, cells), w.places(cells)) if is_hidden else ("it is", w.digits(digits, "and"))
    denial = f"not {w.digits(digits)}, as " * (not is_hidden and digits.bit_count() <= _FEW)
    match inference.argument:
        case NakedSet(cells=own, digits=held) if own[1:] and not set(cells) & set(own):
            whole = (c.source.name for c in w.model.constraints if set(c.vars) == set(own) and c.source.tag)
            name = next(whole, "") * (not in_a_line(w, own))
            if is_hidden:
                return f"{name} is {w.together(held)}" if name else f"{_are(w, own)} {w.together(held)}"
            return f"{denial * (digits != held)}it sees the {w.together(held)} in {name or w.places(own)}"
        case Pointing(need=need):
            if 1 < len(places := [cell for cell in need.places if w.known[cell] & digits]) <= _FEW:
                digit, where = w.digits(digits, "and"), w.places(places, "or")
                if not is_hidden:
                    return f"it sees the {digit} that must be in {where}"
                return f"{need.by.source.name or 'the sum'} has its {digit} in {where}"
    mask = union(inference.conclusions.get(cell, note.mask) for cell in cells) & w.board.anything
    if not mask & digits and (kind := w.class_word(mask) or w.kind(cells[0], mask)):
        return f"{denial}{who} {kind}"
    if not mask & digits and is_hidden and is_pencilled(mask):
        return f"{who} {w.digits(mask & union(w.known[cell] for cell in cells))}"
    if not (clue := inference.filter) or not clue.source.tag or inference.premises:
        return ""
    tag, is_anywhere = clue.source.tag, not any(note.part.after.domains[var] & digits for var in clue.vars)
    if is_hidden and is_anywhere and note.part.is_of_every_such_clue:
        return f"{who} {clue.source.law.at} {plural(tag) if cells[1:] else a_noun(tag)}"
    if is_hidden and is_anywhere:
        return f"{clue.source.name} has no {w.digits(digits)}"
    is_own = set(cells) <= set(clue.vars)  # one note may stand for those of several clues
    return f"{clue.source.name if is_hidden else f'its {tag}'} rules out {lost}" * is_own


def _clue(w: Words, part: Part, clue: Filter) -> str:
    """Enough to find the clue by, and the arithmetic if that is short."""
    tag, (cell,) = clue.source.tag, part.placed
    others = [var for var in clue.vars if var != cell]
    if not tag:
        return f"the sum from {w.clue(clue.cited)}"
    if len(others) == 1 and not clue.source.lines and isinstance(total := clue.cites[0], Sum) and is_equality(total):
        return f"equal to {w.name(others[0])}"
    if len(others) == 1 and w.model.is_cell(others[0]):
        if (label := clue.source.law.label) and others[0] not in w.memory.aliases:  # it would name a stand-in cell
            return label(
                cell,
                in_sight(w.position, cell) & w.memory.pencil.in_mind(part, cell),
                others[0],
                lowest(w.known[others[0]]),
            )
        if (
            clue.source.law.converse
            and w.board.contents.one_digit
            and (digit := lowest(w.known[others[0]])) in w.board.digits
        ):
            return f"{'above' if part.placed[cell] > digit else 'below'} the {digit} in {w.name(others[0])}"
        return _by_class(w, clue, cell, others[0]) or f"{tag} with {w.name(others[0])}"
    node = part.inference.argument
    if isinstance(node, LastTerms) and abs(sign := terms_of(node.total)[cell]) == 1:
        terms = sorted(filter(None, (sign * n for n in left_over(w, node.total, [cell]))), key=lambda term: term < 0)
        if terms[_MOST_TERMS:]:
            terms = list(filter(None, (sum(n for n in terms if n * side > 0) for side in (1, -1))))
        if terms[1:] and node.total.low == node.total.high:
            return f"{tag}: {terms[0]} " + " ".join(f"{'−' if term < 0 else '+'} {abs(term)}" for term in terms[1:])
    if not others:
        return f"a one-cell {tag}"
    alike = {c.source.name for c in part.before.view.constraints if c.source.tag == tag and cell in c.vars}
    return clue.source.name if len(alike) > 1 or isinstance(node, LastTerms) else f"its {tag}"


def _by_class(w: Words, clue: Filter, cell: Var, other: Var) -> str:
    """`it was 5 or 9, and cannot be middle like r3c7, as…`, where a line only compares the classes of two cells."""
    law, had = clue.source.law, w.known[cell]
    had = in_sight(w.position, cell) if single(had) else had
    kind, word = next(((kind, word) for kind, word in law.kinds if kind & w.known[other]), (0, ""))
    if not kind or not law.in_full:
        return ""
    is_alike = w.known[cell] & kind & (w.conclusions or {})[cell]
    claim = f"{'is' if is_alike else 'cannot be'} {word} like {w.name(other)}, as they are {law.via}"
    return f"it {f'was {w.values(cell, had)}, and ' * is_pencilled(had)}{claim}"
