"""Where a reader looks up the candidates that a step relies on, and where its results are put to use."""

from collections.abc import Mapping, Sequence

from explainer.model.argument import Addition, Chain, Fillings, NakedSet, nodes
from explainer.model.bits import single
from explainer.model.constraints import Facts, Var
from explainer.plan.parts import Part
from explainer.plan.sight import in_sight
from explainer.plan.steps import Planned
from explainer.render.pencil import Note, Pencil
from explainer.render.spans import step_link, steps_linked

MOST_POINTERS = 2  # a deduction that leans on more steps has a picture of its candidates
_MOST_FACTS = 3  # and so has a list that rests on more different facts
_LONG_WAIT = 3  # steps, before a result is used


def sources(parts: Sequence[Part], pencil: Pencil) -> dict[Var, list[Note]]:
    """The notes behind each variable that they read. One that their own step has just narrowed needs none."""
    found: dict[Var, list[Note]] = {}
    for part in parts:
        is_a_set = isinstance(part.inference.argument, NakedSet)
        for var in dict.fromkeys(var for some in part.leans.values() for var in some):
            notes = [] if part.before.placed >> var & 1 else _behind(part, var, pencil)
            if all(note.step < pencil.step(part) for note in notes):
                if notes := [note for note in notes if is_a_set or not note.part.is_general]:
                    found[var] = [*found.get(var, ()), *notes]
    return found


def echo_note(step: Planned, earlier: dict[object, int]) -> str:
    """The step whose long argument it makes again elsewhere. `earlier` has those so far, and gains its own."""
    own = [part for part in step.parts if not part.routine and not part.passes_on]
    if not any(part.length > 2 or isinstance(part.inference.argument, Addition) for part in own):
        return ""
    number = earlier.setdefault(tuple(part.pattern for part in own), step.number)
    return f"This follows the pattern of {steps_linked([number])}. " * (number < step.number)


def first_uses(steps: Sequence[Planned]) -> dict[Part, int]:
    """For each part, the first later step that says something which rests on it."""
    said, found = {part: step.number for step in steps for part in step.parts}, dict[Part, int]()
    for part in (part for step in reversed(steps) for part in reversed(step.proof)):
        if use := said.get(part) or found.get(part):
            found |= {need: min(use, found.get(need, use)) for need in part.needs if said.get(need) != use}
    return found


def use_note(step: Planned, uses: Mapping[Part, int], promised: set[int]) -> str:
    """Where a step pays off, if it places no digit and the next few leave it unused. Each is `promised` once."""
    use = min((uses[part] for part in step.parts if part in uses), default=0)
    has_news = any(part.inference.conclusions for part in step.parts)
    is_idle = not step.placed and not all(part.is_general or part.is_of_every_such_clue for part in step.parts)
    is_idle &= use > step.number + (_LONG_WAIT if has_news else 1)
    if not is_idle or use in promised:
        return ""
    promised.add(use)
    return f"Step {step_link(use)} uses this."


def _behind(part: Part, var: Var, pencil: Pencil) -> list[Note]:
    """The notes that narrowed a variable; or just the last that says all that is needed of it."""
    notes = pencil.notes(part, var)
    every = [note for note in notes if var in part.leans.get(note.part, ())]
    if not part.before.model.is_cell(var):
        return every
    needed = in_sight(part.before, var) & ~part.premises.get(var, -1)
    same = (note for note in notes if note.is_written or note.part.before.domains[var] & needed)
    return [note for note in same if not note.mask & needed][:1] or every


def are_many(premises: Facts) -> bool:
    """Whether they are easier to see in a picture than to read out."""
    return len({mask for mask in premises.values() if not single(mask)}) > _MOST_FACTS


def needs_marks(step: Planned, pencil: Pencil) -> bool:
    """Whether its deductions have their candidates shown: the steps behind them are many, or would break a chain."""
    reasoned = [part for part in step.parts if not part.routine]

    def behind(parts: Sequence[Part]) -> set[int]:
        return {note.step for some in sources(parts, pencil).values() for note in some}

    for part in reasoned:
        inference = part.inference
        if part.branches or len(behind([part])) > MOST_POINTERS:
            return True
        if are_many(inference.premises) and any(isinstance(node, Fillings) for node in nodes(inference.argument)):
            return True
        if isinstance(inference.argument, Chain) and behind([part]) - {step.number - 1}:
            return True
    return len(behind(reasoned)) > MOST_POINTERS + 1
