"""A last pass over a whole guide's inferences, as its reader will meet them.

Routine openings come first. Each inference concludes all that its stated facts give, a single in plain sight comes
before one that is not, and whatever that leaves unused is dropped.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise, takewhile

from explainer.arguments.choice import argued, fitted
from explainer.model.argument import Addition, Bound, LastTerms, Lemma, NakedSet, Pointing, Quota, Trials
from explainer.model.bits import single
from explainer.model.board import Board
from explainer.model.constraints import Facts, Sum
from explainer.model.equalities import Homes
from explainer.model.inference import Filter, Inference
from explainer.plan.derivations import built_on, from_fewest_houses
from explainer.plan.idle import without_idle_bounds
from explainer.plan.known_sets import (
    as_a_hidden_set,
    as_a_set,
    crossing_off,
    gives,
    in_full,
    listed_now,
    opening_sets,
    sets_left,
    settled_first,
    with_other_digits,
)
from explainer.plan.meeting import met
from explainer.plan.parts import followed_pair, of_one_clue, squeezed_along
from explainer.plan.singles import Sight
from explainer.propagate.history import History
from explainer.propagate.position import Position
from explainer.techniques.classic.singles import naked_singles
from explainer.techniques.clues import OPENING, ROUTINE

_FAR = 10  # inferences; a bound or a pointing waits for a use that is further off
_SMALL_SUM = 4  # cells, whose one combination a reader pencils in at once
_WHOLE_LINE = 19  # the dearest lemma that may stand for several steps along a line


def polished(start: Position, inferences: Sequence[Inference], prune: bool) -> list[Inference]:
    """With `prune`, only what the placed digits need is kept."""
    history = History(_retold(start, _openings_first(Position(start.model, start.view), inferences)))
    times = _needed(history) if prune else range(len(history.trail))
    times = [time for time in times if history.trail[time].inference.single != "given"]
    kept = _beside_their_uses(history, times) if prune else [history.trail[time].inference for time in times]
    kept = without_idle_bounds(history, times, kept) if prune else kept
    return _pairs_together(Position(start.model, start.view), _sums_late(kept))


def _retold(start: Position, inferences: Sequence[Inference]) -> Position:
    position = Position(start.model, start.view)
    sight, sums = Sight(position), list[Addition]()
    waiting = deque(zip(inferences, _wishes(inferences)))
    eager = set[Inference]()  # those that go on from the last, and so wait for no single in sight
    opened = bool(inferences) and inferences[0].opening
    while waiting:
        origin, wish = waiting.popleft()
        position.model.deadline.check()
        for each in opening_sets(position) if opened else ():
            position.apply(each)
        opened &= origin.opening
        while (
            position.changes(origin)
            and not origin.opening
            and (
                plainer := origin not in eager
                and sight.before(origin)
                or _due(position, origin)
                or crossing_off(position, origin)
            )
        ):
            position.apply(plainer)
        rest = [later for later, _ in waiting]
        origin = _in_one_go(position, origin, rest) or listed_now(position, origin, rest) or origin
        origin = _squeezed_in_full(position, origin)
        shortest = built_on(position.domains, from_fewest_houses(position.view, origin), sums)
        for inference in met(position, shortest, _wished(origin, wish)):
            if first := settled_first(position, inference, wish):
                for each in takewhile(lambda each: each.is_argued, met(position, first)):
                    _clearing(position, each, [origin, *rest])
            if position.changes(inference):
                if hidden := as_a_hidden_set(position, inference):
                    position.apply(hidden)
                told = as_a_set(position, inference) or with_other_digits(position, inference) or inference
                _clearing(position, in_full(position, told), rest)
            else:
                for each in met(position, inference):  # the cells that it would have placed
                    position.apply(each)
            if not position.model.fog and not origin.opening and inference.cost > ROUTINE:
                ready = [item for item in waiting if _comes_next(position, inference, origin, item[0])]
                laws = [each.filter and each.filter.source.law for each in (origin, *(each for each, _ in ready))]
                ready.sort(key=lambda item: (item[0].premises != origin.premises, item[0].cites != origin.cites))
                ready.sort(key=lambda item: laws.index(item[0].filter and item[0].filter.source.law))
                waiting.extendleft(reversed(ready))
                eager.update(later for later, _ in ready if not _is_a_step(later) or later.premises == origin.premises)
        sums += [origin.argument] if isinstance(origin.argument, Addition) else []
    return position


def _squeezed_in_full(position: Position, inference: Inference) -> Inference:
    """A cell between two that see each other loses all that the one reason takes: on a whisper, both 4 and 6."""
    if not (clue := inference.filter) or len(inference.conclusions) != 1:
        return inference
    if not squeezed_along(position.board, inference) or not position.changes(inference):
        return inference
    (hub,), domains = inference.conclusions, position.model.domains()
    domains[hub] = position.domains[hub]
    if not (found := clue.infer(domains)) or hub not in found.conclusions:
        return inference
    wider = replace(inference, argument=None, conclusions={hub: found.conclusions[hub]}, fitted=False)
    told = argued(position.model, position.view.peers, replace(wider, premises={hub: domains[hub]}), whole=True)
    told = told and replace(told, premises={}, cost=inference.cost, fitted=True)
    return told if told and squeezed_along(position.board, told) else inference


def _clearing(position: Position, told: Inference, later: Sequence[Inference]) -> None:
    """Applies it, and the naked sets that it leaves. The opening list has its own at its end."""
    position.apply(told)
    for each in sets_left(position, told, later) if not told.opening else ():
        position.apply(each)


def _beside_their_uses(history: History, times: Sequence[int]) -> list[Inference]:
    """A deduction that belongs with neither of its neighbours waits until it is needed, and is argued afresh there."""
    order, moved = list(times), set[int]()

    def is_loose(index: int) -> bool:
        inference, around = history.trail[order[index]].inference, order[max(index - 1, 0) : index + 2]
        if not isinstance(inference.argument, Lemma | LastTerms | Trials | Bound | Pointing) or history.placed_by(
            order[index]
        ):
            return False
        if inference.opening or inference.derives or inference.understood:
            return False
        goes_on = index and order[index - 1] in history.needs(order[index]) and not history.placed_by(order[index - 1])
        return not goes_on and not any(_goes_with(history, *pair) for pair in pairwise(around))

    for time in reversed(times):
        index = order.index(time)
        use = next((i for i in range(index, len(order)) if time in history.needs(order[i])), index)
        while use > index + 1 and _goes_with(history, order[use - 1], order[use]):
            use -= 1
        is_slight = isinstance(history.trail[time].inference.argument, Lemma | LastTerms | Trials)
        if use > index + (1 if is_slight else _FAR) and is_loose(index):
            order.insert(use - 1, order.pop(index))
            moved.add(time)
    return [
        _afresh(history.trail[time].inference) if time in moved else history.trail[time].inference for time in order
    ]


def _afresh(inference: Inference) -> Inference:
    is_one_clue = inference.filter and isinstance(inference.argument, Lemma | LastTerms | Bound)
    is_a_house = isinstance(inference.argument, Pointing) and not inference.filter
    return replace(inference, fitted=False) if is_one_clue or is_a_house else inference


def _goes_with(history: History, earlier: int, time: int) -> bool:
    """Whether a deduction only adds a few words to the one before: it goes on from it, or is its twin."""
    a, b = history.trail[earlier].inference, history.trail[time].inference
    if a.opening or _is_a_single(history, earlier) or _is_a_single(history, time):
        return False
    goes_on = earlier in history.needs(time) and (isinstance(b.argument, NakedSet) or _is_a_step(b))
    return goes_on or a.cites == b.cites != () or _are_twins(a, b) or _are_of_a_piece(history.model.board, a, b)


def _is_a_single(history: History, time: int) -> bool:
    inference = history.trail[time].inference
    is_brief = len(inference.conclusions) == 1 and isinstance(inference.argument, Lemma | LastTerms)
    return bool(inference.single or is_brief and history.placed_by(time))


def _are_twins(a: Inference, b: Inference) -> bool:
    """Whether they read one kind of clue from the same facts, about one cell, or alike for other cells."""
    if not a.filter or not b.filter or a.filter.source.law != b.filter.source.law:
        return False
    pairs = (a.premises, b.premises), (a.conclusions, b.conclusions)
    is_alike = all(sorted(ours.values()) == sorted(theirs.values()) for ours, theirs in pairs)
    is_alike |= isinstance(a.argument, Trials) and len(a.conclusions | b.conclusions) == 1
    is_alike |= isinstance(a.argument, Pointing) and isinstance(b.argument, Pointing) and not a.premises | b.premises
    return is_alike or a.filter.source.law.one_clue or bool(a.premises) and a.premises == b.premises


def _are_of_a_piece(board: Board, a: Inference, b: Inference) -> bool:
    """Whether they squeeze alike, count the same digits of one house, or narrow one cell by lemmas of one kind."""
    first, second = a.argument, b.argument
    if squeezed_along(board, a) == squeezed_along(board, b) != "":
        return True
    if isinstance(first, Quota) and isinstance(second, Quota):
        return first.house is second.house and first.digits == second.digits
    if isinstance(first, Lemma) and isinstance(second, Lemma) and first.law.technique == second.law.technique:
        return len(a.conclusions | b.conclusions) == 1
    return False


def _sums_late(inferences: Sequence[Inference]) -> list[Inference]:
    """A new sum is worked out just before it is first used."""
    found = list(inferences)
    for each in reversed([each for each in inferences if isinstance(each.argument, Addition)]):
        if user := next((later for later in found if each.derives in later.grounds), None):
            found.remove(each)
            found.insert(found.index(user), each)
    return found


def _pairs_together(position: Position, inferences: Sequence[Inference]) -> list[Inference]:
    """Two cells are shown to be equal just before that is used, or before the next two with the same candidates."""
    found, pairs = list(inferences), dict[Inference, int]()
    for inference in inferences if any(isinstance(each.argument, Homes) for each in inferences) else ():
        pairs[inference] = followed_pair(position, inference)
        for each in met(position, inference):
            position.apply(each)
    for each in reversed([each for each, pair in pairs.items() if pair]):
        assert each.derives
        later = found[(index := found.index(each)) + 1 :]
        stops = (
            i
            for i, other in enumerate(later)
            if each.derives in other.grounds
            or pairs[other] == pairs[each]
            or other.cases
            or other.stage
            or not other.conclusions.keys().isdisjoint(each.derives.vars)
        )
        place = next(stops, 0)
        while place and pairs[later[place]] != pairs[each] and later[place - 1].derives:
            if isinstance(later[place - 1].argument, Homes) and pairs[later[place - 1]] in (0, pairs[each]):
                break
            place -= 1  # it parts no other colouring, and no sum from its use
        found.insert(index + place, found.pop(index))
    return found


def _wished(inference: Inference, wish: Facts) -> Facts:
    """A lemma that is told of many clues at once says no more of one than of another, and nor does an opening bound.

    A tight bound gives all its results, and so does the working of a whole clue.
    A bound that is carried along a line goes one way at a time.
    """
    node, clue = inference.argument, inference.filter
    is_a_bound = isinstance(node, Bound | LastTerms) or isinstance(node, Lemma) and node.law.working
    is_whole = inference.opening or isinstance(node, Bound) and not node.spare
    is_whole |= isinstance(node, Lemma) and node.law.level is None  # a thermometer is read from one end at a time
    if is_whole and clue and is_a_bound and (clue.vars[2:] or not isinstance(node, Lemma)):
        return dict.fromkeys(clue.vars, -1)
    is_a_link = clue and clue.source.law.joined and not clue.source.law.kinds
    return {} if is_a_link or _of_every_such_clue(inference) else wish


def _in_one_go(position: Position, step: Inference, later: Sequence[Inference]) -> Inference | None:
    """A lemma about a whole line, if it does the work of this step along it and of later ones."""
    if not _is_a_step(step) or step.opening or step.cost <= ROUTINE or not position.changes(step):
        return None
    assert step.filter
    lines, domains = step.filter.source.lines, position.domains
    others = [
        each for each in later if _is_a_step(each) and each.cites[0].source.lines == lines and position.changes(each)
    ]

    for technique in position.model.techniques if others else ():
        for found in technique.find(position) if technique.cost <= _WHOLE_LINE else ():
            if found.filter and found.filter.source.lines == lines and not found.impossible:
                if gives(domains, found, step) and any(gives(domains, found, each) for each in others):
                    return found
    return None


def _is_a_step(inference: Inference) -> bool:
    """Whether it goes from one cell to its partner on a clue."""
    clue = inference.filter
    return bool(clue and clue.source.law.partner and len(clue.vars) == 2 and not inference.impossible)


def _comes_next(position: Position, told: Inference, origin: Inference, later: Inference) -> bool:
    """Whether a later inference could be made now, and belongs with the one that has just been told.

    It makes the same argument about other cells, reads the same clue, steps on from the same cells, or uses the set
    that has just been found.
    """
    if later.opening or later.cost <= ROUTINE or later.cases or later.derives:
        return False
    if isinstance(later.argument, NakedSet):
        narrowed, own = told.conclusions.keys() & later.argument.cells, origin.filter.vars if origin.filter else ()
        belongs = len(narrowed) > (not set(own).issuperset(later.argument.cells))
        belongs &= not isinstance(told.argument, NakedSet)
    elif of_one_clue(later, origin) and isinstance(later.argument, Pointing) and later.argument.need.reason:
        belongs = True
    elif isinstance(told.argument, Pointing) and isinstance(later.argument, Pointing) and not later.filter:
        is_on = not told.conclusions.keys().isdisjoint(later.premises)
        belongs = is_on and told.argument.need.digits == later.argument.need.digits
    elif not origin.filter or not later.filter or origin.filter.source.law != later.filter.source.law:
        belongs = _are_of_a_piece(position.board, origin, later)
    else:
        belongs = _are_twins(origin, later) or _are_of_a_piece(position.board, origin, later)
        belongs |= _is_a_step(later) and not {*told.premises, *told.conclusions}.isdisjoint(later.premises)
    return (
        belongs
        and all(c.source.lines or c.source.house for c in later.cites)
        and position.changes(later)
        and not any(position.domains[v] & ~m for v, m in later.premises.items())
    )


def _due(position: Position, inference: Inference) -> Inference | None:
    """A cell with one candidate left is placed, and the books are kept, before any reasoning goes on."""
    if inference.single or position.failed:
        return None
    return next(naked_singles(position), None) or next(_bookkeeping(position), None)


def _bookkeeping(position: Position) -> Iterator[Inference]:
    """What the rules tell the reader to note unasked."""
    marks = (clue.infer(position.domains) for clue in position.view.filters if clue.source.law.understood)
    noted = (found for each in position.model.techniques if each.cost <= ROUTINE for found in each.find(position))
    for found in chain(filter(None, marks), noted):
        found = fitted(position.model, position.view.peers, position.domains, found)
        if found.understood and position.changes(found):
            yield found


def _openings_first(start: Position, inferences: Sequence[Inference]) -> list[Inference]:
    """What small clues give before any digit is known goes to the front, one kind of clue after another."""
    kinds: dict[str, list[Inference]] = {}
    for inference in (*_of_every_clue(start, inferences), *inferences):
        stated = all(c.source.lines and start.view.shows(c) for c in inference.cites)
        law = inference.filter.source.law if inference.filter else getattr(inference.argument, "law", None)
        if law and stated and not inference.derives and not inference.premises and not inference.impossible:
            if inference.cost <= OPENING and not any(map(single, inference.conclusions.values())):
                kinds.setdefault(law.technique, []).append(inference)
    openings = [
        inference
        for some in sorted(kinds.values(), key=lambda some: some[0].cost > ROUTINE)
        for inference in sorted(some, key=_looseness)
    ]
    if len(openings) < 2:
        return list(inferences)
    return [
        *(replace(each, opening=True) for each in openings),
        *inferences,
    ]  # one may have placed a digit where it stood


def _looseness(inference: Inference) -> int:
    """A tight clue comes first, as what it clears may shorten the lists of the others."""
    return min(mask.bit_count() for mask in inference.conclusions.values())


def _of_every_clue(start: Position, inferences: Sequence[Inference]) -> Iterator[Inference]:
    """What a reader pencils on every clue of a kind that the guide uses, such as no 5 on a whisper."""
    model, used = start.model, {c.source.law.technique for inference in inferences for c in inference.cites}
    kinds = {_kind_of(each.filter) for each in inferences if not each.premises and each.cost <= OPENING} - {None}
    for clue in start.view.filters:
        laws = clue.source.law, *(reading.law for reading in clue.source.readings)
        if laws[0].technique in used and any(law.alike for law in laws) and (found := clue.infer(model.domains())):
            told = argued(model, start.view.peers, found)
            if told and isinstance(told.argument, Lemma) and told.argument.law.alike:
                yield replace(told, premises={}, fitted=True)
        elif _kind_of(clue) and laws[0].technique in used and (found := clue.infer(model.domains())):
            is_forced = not clue.vars[_SMALL_SUM:] and all(
                mask.bit_count() == len(clue.vars) for mask in found.conclusions.values()
            )
            if (is_forced or _kind_of(clue) in kinds) and all(map(model.is_cell, clue.vars)):
                if told := argued(model, start.view.peers, found):
                    yield replace(told, premises={})


def _kind_of(clue: Filter | None) -> object:
    """Equal for sums that one sentence serves for: two cells that add up to a third, or cages that are alike."""
    total, *more = clue.cites if clue else (None,)
    if more or not isinstance(total, Sum) or not total.source.tag or total.low != total.high:
        return None
    if sorted(total.weights) == [-1, 1, 1] and not total.low:
        return total.source.tag
    return (total.source.tag, len(total.vars), total.low) if set(total.weights) == {1} else None


def _wishes(inferences: Sequence[Inference]) -> list[Facts]:
    """For each inference, the values that later readings of the same clue rule out."""
    later: dict[object, Facts] = {}
    found = []
    for inference in reversed(inferences):
        found.append(wish := later.get(inference.cites, {}))
        later[inference.cites] = wish | {var: wish.get(var, 0) | ~mask for var, mask in inference.conclusions.items()}
    return found[::-1]


def _needed(history: History) -> list[int]:
    """Only inferences that place nothing can be unused, so the search stops at the first of those."""
    times = range(len(history.trail))
    unused = {time for time in times if not history.placed_by(time)}
    for time in reversed(times):
        if time not in unused and unused and time > min(unused):
            unused.difference_update(history.needs(time))
    laws = [_of_every_such_clue(event.inference) or _of_every_such_sum(event.inference) for event in history.trail]
    said = {laws[time] for time in times if time not in unused} - {None}
    unused -= {time for time in times if laws[time] in said}
    for time in sorted(unused):  # a set that the opening list shows clears its houses, used or not
        if (each := history.trail[time].inference).opening and isinstance(each.argument, NakedSet):
            unused -= {time} if unused.isdisjoint(history.needs(time)) else set()
    return [time for time in times if time not in unused]


def _of_every_such_clue(inference: Inference) -> str | None:
    """The technique of an opening whose one sentence serves for all the clues of its kind."""
    node = inference.argument
    return node.law.technique if inference.opening and isinstance(node, Lemma) and node.law.alike else None


def _of_every_such_sum(inference: Inference) -> object:
    return _kind_of(inference.filter) if inference.opening and not inference.premises else None
