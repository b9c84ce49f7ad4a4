"""Why a single has no rival, where neither the grid's digits nor the marks in a cell show it."""

from collections.abc import Callable
from typing import NamedTuple

from explainer.model.argument import Lemma, NakedSet, Pointing
from explainer.model.bits import highest, lowest, single
from explainer.model.constraints import Facts, Source, Var
from explainer.plan.parts import Part
from explainer.plan.sight import in_sight, is_a_line, rule_between, seen_otherwise
from explainer.render.pencil import Note, Pencil

MOST_REASONS = 2  # in one bracket


class Bar(NamedTuple):
    """One reason, with the values that it takes from each cell."""

    by: Note | Source  # an earlier step, or a rule by which cells see each other
    lost: Facts
    holders: tuple[Var, ...] = ()  # the placed cells that they see by that rule
    steps: tuple[int, ...] = ()  # or those of the notes that it stands for


def bars(part: Part, pencil: Pencil) -> list[Bar]:
    """Few reasons that rule out all its rivals between them, the widest first; none, if the reader has all in mind.

    A digit's rival places are all accounted for, or else none: a list that leaves one out looks like a slip.
    """
    found = _bars(part, pencil, pencil.in_mind)
    is_a_list = part.inference.single == "hidden" and any(isinstance(bar.by, Note) for bar in found)
    return _bars(part, pencil, pencil.in_this_step) if is_a_list else found


def _bars(part: Part, pencil: Pencil, known: Callable[[Part, Var], int]) -> list[Bar]:
    before, left = part.before, dict[Var, int]()
    for var, mask in part.premises.items():
        if not before.model.is_cell(var):
            left[var] = before.model.variables[var].domain & ~mask & _unsaid(part, pencil, var)
        elif not before.placed >> var & 1:
            left[var] = in_sight(before, var) & ~mask & known(part, var)
    found = []
    while offers := _offers(part, pencil, left):
        found.append(best := max(offers, key=lambda bar: _worth(part, bar)))
        left = {var: values & ~best.lost.get(var, 0) for var, values in left.items()}
    return found


def _worth(part: Part, bar: Bar) -> tuple[bool, int]:
    """That a line's digits all differ is the last reason to give: what it has been shown to allow is plainer."""
    is_along = isinstance(bar.by, Source) and is_a_line(part.before, bar.by)
    return not is_along, sum(map(int.bit_count, bar.lost.values()))


def _unsaid(part: Part, pencil: Pencil, var: Var) -> int:
    is_fresh = any(note.step >= pencil.step(part) - 1 for note in pencil.notes(part, var))
    return 0 if is_fresh else -1


def _offers(part: Part, pencil: Pencil, left: Facts) -> list[Bar]:
    before, found = part.before, dict[object, Bar]()

    def offer(key: object, by: Note | Source, var: Var, values: int, holders: tuple[Var, ...] = ()) -> None:
        first, lost, others, steps = found.get(key, Bar(by, {}))
        if isinstance(by, Note):
            removing = [note.step for note in pencil.notes(part, var) if _removed(note, var) & values]
            steps = tuple(sorted({*steps, *(removing or [by.step])}))
        found[key] = Bar(first, lost | {var: lost.get(var, 0) | values}, tuple(dict.fromkeys(others + holders)), steps)

    for var, values in left.items():
        if part.outside:  # its picture has what had gone before the case began, and a cell that the case fills is full
            values &= part.outside.domains[var] * (var in part.placed or not single(before.domains[var]))
        for holder in seen_otherwise(before, var, values) if values and before.model.is_cell(var) else ():
            if not before.supposed or holder in part.sightings:
                rule = rule_between(before, var, holder)
                taken = values & before.board.contents.clashing[lowest(before.domains[holder])]
                offer(rule.sight or rule.name, rule, var, taken, (holder,))
    for var, values in left.items():
        for note in pencil.notes(part, var):
            if values & ~note.mask and (_removed(note, var) & values or note.is_written or _bound(note)):
                offer(_shared_by(note, var), note, var, values & ~note.mask)
    return list(found.values())


def _removed(note: Note, var: Var) -> int:
    """The values that the reader lost there, and not before."""
    return note.part.before.domains[var] & ~note.mask


def _bound(note: Note) -> int:
    """Its digits, if it only keeps a cell from two or more at one end. Such notes share a clause, whoever made them."""
    board, mask = note.part.before.board, note.mask & note.part.before.board.anything
    lost = board.anything & ~mask
    if isinstance(note.part.inference.argument, NakedSet | Pointing) or min(lost.bit_count(), mask.bit_count() - 1) < 2:
        return 0
    return mask * (lowest(lost) > highest(mask) or highest(lost) < lowest(mask)) * board.contents.one_digit


def _shared_by(note: Note, var: Var) -> object:
    """Equal for the notes that one clause can stand for."""
    if isinstance(node := note.part.inference.argument, Lemma) and note.part.is_of_every_such_clue:
        return node.law, note.mask
    return note.part.before.model.is_cell(var) and _bound(note) or note.part
