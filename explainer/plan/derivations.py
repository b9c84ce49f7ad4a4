"""Finds a shorter way to a derived sum: from fewer houses, or from an earlier sum that is close to it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from explainer.model.argument import Addend, Addition
from explainer.model.bits import single
from explainer.model.constraints import Distinct, Sum, Var
from explainer.model.inference import Inference, inferred
from explainer.propagate.view import View
from explainer.techniques.regions import bands_of_boxes

_SAVED = 4  # houses and clues that it must spare the reader


def from_fewest_houses(view: View, inference: Inference) -> Inference:
    """A band's lines add up to its boxes, so three columns less two of their boxes are told as the third box."""
    if not isinstance(found := inference.argument, Addition):
        return inference
    times = {each.total: each.times for each in found.addends}
    while len(fewer := min(_rewritten(view, times), key=len, default=times)) < len(times):
        times = fewer
    if len(times) == len(found.addends):
        return inference
    addends = tuple(Addend(total, times[total]) for total in sorted(times, key=lambda total: isinstance(total, Sum)))
    return inferred(replace(found, addends=addends), {}, inference.premises, times, found.result)


def _rewritten(view: View, times: dict[Sum | Distinct, int]) -> Iterator[dict[Sum | Distinct, int]]:
    for band, sign in product(view.kept(bands_of_boxes), (1, -1)):
        changed = times | {unit.constraint: times.get(unit.constraint, 0) + sign * n for unit, n in band.units}
        yield {total: count for total, count in changed.items() if count}


def built_on(domains: Sequence[int], inference: Inference, earlier: Iterable[Addition]) -> Inference:
    """The inference as it is, unless it derives a sum and one of the `earlier` gives a much shorter way there."""
    if not isinstance(found := inference.argument, Addition):
        return inference
    ways = [way for each in earlier for way in _ways(domains, each, found)]
    addends, settled = min(ways, key=lambda way: len(way[0]), default=(found.addends, []))
    if len(addends) + _SAVED > len(found.addends):
        return inference
    premises = {var: domains[var] for var in settled}
    return inferred(replace(found, addends=addends), {}, premises, (each.total for each in addends), found.result)


def _ways(domains: Sequence[int], earlier: Addition, found: Addition) -> Iterator[tuple[tuple[Addend, ...], list[Var]]]:
    """The earlier sum first, then what has to be added to it; with the settled cells that this leaves."""
    wanted = dict(zip(found.result.vars, found.result.weights))
    for old, new in product((1, -1), repeat=2):
        times = Counter({each.total: new * each.times for each in found.addends})
        times.subtract({each.total: old * each.times for each in earlier.addends})
        addends = (Addend(earlier.result, 1), *(Addend(total, count) for total, count in times.items() if count))
        terms = Counter[Var]()
        for addend in addends:
            terms.update({var: weight * addend.times for var, weight in addend.terms.items()})
        settled = sorted(var for var, weight in terms.items() if weight and var not in wanted)
        same = any(all(terms[var] == sign * weight for var, weight in wanted.items()) for sign in (1, -1))
        if addends[1:] and same and all(single(domains[var]) for var in settled):
            yield addends, settled
