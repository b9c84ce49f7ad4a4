"""One inference as the reader meets it: with its words, and the position before and after."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from explainer.guide.narrowing import narrowed, news
from explainer.guide.shorthand import within
from explainer.model.bits import lowest, members, single
from explainer.model.constraints import Facts
from explainer.model.deadline import A_LINK, Deadline
from explainer.model.inference import Case, Inference
from explainer.model.phrases import listed
from explainer.model.telling import Said, Telling
from explainer.position.history import History
from explainer.position.position import Position

MOST_WORDS = 100  # of reasoning in a direct step

_GRACE = 0.25  # seconds


@dataclass(frozen=True, eq=False)
class Part:
    telling: Telling
    said: Said
    premises: Facts  # with the earlier candidates of a cell that it places
    placed: dict[int, int]
    before: Position
    after: Position
    needs: tuple[Part, ...]
    branches: tuple[Branch, ...]
    origin: Inference  # as it was handed in, before it was fitted to the reader

    @property
    def inference(self) -> Inference:
        return self.telling.inference

    @property
    def routine(self) -> bool:
        """Whether it is a single: one digit, from a house or from a clue whose other cells are all placed."""
        inference = self.inference
        if inference.single or len(self.placed) != 1 or len(inference.conclusions) != 1:
            return bool(inference.single and self.placed)
        others = [var for var in inference.premises if var not in self.placed]
        known = bool(others) and all(self.before.placed >> var & 1 for var in others)
        clue = inference.filter
        return bool(known and clue and clue.source.tag and len(clue.vars) - 1 == len(others))


@dataclass(frozen=True)
class Branch:
    supposition: str  # "r1c1 is 5"
    case: Case
    links: tuple[Part, ...]


def parts(
    start: Position, inferences: Sequence[Inference], by: Deadline | None = None, placing: bool = False
) -> list[Part]:
    """Replays the inferences from `start`, which is changed, and puts each into words.

    With `placing`, one may place a digit sooner than it did, if the facts that it states leave only that digit.
    Once the time `by` has passed, the words are the plainest; and soon after that, the rest are left out.
    """
    by = by or Deadline()
    moves = []
    for origin in _until_failure(start, inferences):
        for inference in news(start, origin) if origin.impossible or not start.failed else ():
            inference = narrowed(_telling(start, inference), placing) if by.left() > 0 else inference
            before, time = start.fork(), len(start.trail)
            assert start.supposed or not any(before.domains[var] & ~mask for var, mask in inference.premises.items())
            if start.failed:  # the position has already said that a variable has nothing left
                start.trail.pop()
                time -= 1
            start.apply(inference)
            moves.append((origin, time, before, start.fork()))
    history = History(start)
    told: dict[int, Part] = {}
    for origin, time, before, after in moves:
        inference = start.trail[time].inference
        if not start.supposed:
            if by.left() + _GRACE < inference.length * A_LINK:
                break
            by.reserve(inference.length * A_LINK / 3)  # the share that is spent on writing it out
        assert inference.say or inference.filter
        telling = _telling(before, inference)
        hurried = inference.filter and by.left() < 0
        said = inference.say(telling) if inference.say and not hurried else _plainly(telling)
        said = replace(said, text=within(said.text, MOST_WORDS - len(said.idea.split())))
        placed = {c: lowest(before.domains[c] & inference.conclusions[c]) for c in members(history.placed_by(time))}
        branches = tuple(_branch(telling, before, case, by) for case in inference.cases)
        premises, earlier = history.premises(time), set(history.needs(time) if not start.supposed else ())
        for var, gone in _read_off(before, branches):
            premises[var] = premises.get(var, start.model.variables[var].domain) & ~gone
            earlier.update(cause for cause, _, _ in history.causes(var, gone, time, -1))
        needs = () if start.supposed else tuple(told[t] for t in sorted(earlier) if t in told)
        told[time] = Part(telling, said, premises, placed, before, after, needs, branches, origin)
    return list(told.values())


def _telling(position: Position, inference: Inference) -> Telling:
    view = position.view
    return Telling(position.model, inference, position.domains, view.peers, position.supposed, view.lit)


def _until_failure(position: Position, inferences: Sequence[Inference]) -> Iterator[Inference]:
    """The inferences, as they are applied. With what the reader knows, a case may fail early, and then ends there."""
    for inference in inferences:
        if position.supposed and position.failed:
            break
        yield inference
        if inference.impossible:
            return
    if position.supposed and position.failed:
        yield position.trail[-1].inference


def _read_off(before: Position, branches: Sequence[Branch]) -> Iterator[tuple[int, int]]:
    """Earlier removals that the cases rely on as they are told: the reader may know more than trimming kept."""
    for branch in branches:
        case, domains = branch.case, before.domains
        used = [(var, ~mask) for link in branch.links for var, mask in link.premises.items()]
        if single(domains[case.var] & case.mask):
            used.append((case.var, case.mask))
        for var, values in used:
            if gone := values & before.model.variables[var].domain & ~domains[var]:
                yield var, gone


def _branch(telling: Telling, position: Position, case: Case, by: Deadline) -> Branch:
    narrow = position.domains[case.var] & case.mask or case.mask
    inside = position.suppose(case.var, case.mask)
    return Branch(telling.clause(case.var, narrow, case.mask), case, tuple(parts(inside, case.links, by, placing=True)))


def _plainly(t: Telling) -> Said:
    """For a constraint that has no words of its own, or no time for them."""
    name, facts = listed(dict.fromkeys(c.source.name for c in t.inference.cites)), t.facts()
    return Said("One clue", t.so(f"by {name}" + f", as {facts}" * bool(facts)))
