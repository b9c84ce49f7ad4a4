"""A path with up to three look-aheads too many is sought again, with other choices at its first stalls.

The first search judges a look-ahead by what cheap techniques make of it. This one climbs the whole ladder after each.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from explainer.model.deadline import Deadline, OutOfTime
from explainer.model.inference import Inference
from explainer.propagate.position import Position
from explainer.propagate.probe import doubt_in
from explainer.search.direct import DirectSearch
from explainer.search.lookahead import LookaheadSearch
from explainer.search.trim import trim

FEW = 3
"""With more look-aheads than this, a path may feel like trial and error."""

_WITHIN_REACH = 6
_CHOICES = 4
_WIDTH = 2
_NEAR = 10  # bits of doubt; a path that is further behind the best is dropped


class Stall(NamedTuple):
    position: Position
    choices: Iterator[Inference]  # the look-ahead that was taken there, and then the next best


def with_few_lookaheads(solved: Position, limit: int, stalls: Sequence[Stall]) -> Position | None:
    """A solved position whose path has only a few, if that of `solved` has a little more. It has half the time."""
    model, taken = solved.model, [event.inference for event in solved.trail]
    if not stalls or any(each.stage or each.nested for each in taken) or not FEW < _count(taken) <= 2 * _WITHIN_REACH:
        return None
    deadline, model.deadline = model.deadline, Deadline(model.deadline.left() / 2)
    try:
        return _beam(stalls, limit) if FEW < _count(trim(solved)) <= _WITHIN_REACH else None
    except OutOfTime:
        return None
    finally:
        model.deadline = deadline


def _count(inferences: Sequence[Inference]) -> int:
    return sum(bool(inference.cases) for inference in inferences)


def _beam(stalls: Sequence[Stall], limit: int) -> Position | None:
    met = {tuple(stall.position.domains): stall for stall in stalls}
    beam = [stalls[0].position]
    for _ in range(FEW):
        ends: dict[tuple[int, ...], Position] = {}
        for position in beam:
            for end in _onward(met.get(tuple(position.domains)) or _scanned(position, limit)):
                if end.solved:
                    return end
                ends.setdefault(tuple(end.domains), end)
        beam = sorted(ends.values(), key=lambda end: doubt_in(end.domains))[:_WIDTH]
        beam = [end for end in beam if doubt_in(end.domains) <= doubt_in(beam[0].domains) + _NEAR]
    return None


def _scanned(position: Position, limit: int) -> Stall:
    ahead = LookaheadSearch(position, limit)
    found = ahead.short()
    return Stall(position, ahead.choices(found) if found else iter(()))


def _onward(stall: Stall) -> Iterator[Position]:
    for found in islice(stall.choices, _CHOICES):
        end = stall.position.copy()
        end.apply(found)
        direct = DirectSearch(end)
        direct.stalled_at(stall.position)
        direct.run()
        yield end
