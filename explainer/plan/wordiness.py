"""What a deduction asks of its reader, in words, before any are written."""

from explainer.arguments.subject import Arguing
from explainer.model.argument import (
    Addition,
    Argument,
    Bound,
    Cases,
    Clash,
    Fillings,
    HiddenSet,
    Holding,
    LastTerms,
    Lemma,
    NakedSet,
    Pointing,
    Quota,
    Totals,
    Trials,
)
from explainer.model.bits import single
from explainer.model.inference import Inference
from explainer.model.layouts import Layouts
from explainer.techniques.clues import ROUTINE

_EACH = 8  # for taking up a new deduction at all
_AT_ONE_READING = 45  # words; any more count twice
_A_GLANCE = 4  # terms of a sum
_SUPPOSING = 10_000  # no amount of everyday deductions is as bad


def wordiness(inference: Inference) -> int:
    """For a filter's inference that is not argued yet, it is a guess."""
    if inference.stage:
        return sum(map(wordiness, inference.stage.inferences))
    if inference.cases:
        return _SUPPOSING + 30 * inference.length
    if inference.cost <= ROUTINE or inference.understood:
        return 0
    words = _words(inference.argument) if inference.argument else _guess(inference)
    if inference.filter and not inference.filter.source.name:  # a derived sum is written out again
        words += 3 * max(0, len(inference.filter.vars) - _A_GLANCE)
    return _EACH + words + max(0, words - _AT_ONE_READING)


def _guess(inference: Inference) -> int:
    unknown = sum(not single(mask) for mask in inference.premises.values())
    return 40 if isinstance(inference.filter, Arguing) else 18 + 8 * min(max(unknown - 2, 0), 4)


def _words(node: Argument | None) -> int:
    match node:
        case None:
            return 0
        case Addition():
            return 22 + 6 * len(node.addends) + 2 * len(node.result.vars)
        case Layouts():
            return node.words
        case Lemma():
            return 16 + 2 * max(0, node.cost - 20)
        case LastTerms():
            return 18 if node.cells[1:] else 10
        case Bound():
            return 12 + sum(10 + len(group.cells) * (2 if node.spare else 1) for group in node.groups)
        case Totals():
            return 60
        case Fillings(ways=ways):
            return 12 + len(ways[0]) * (8 + len(ways) * (4 if ways[0][1:] else 2))
        case Pointing():
            return 18 + _words(node.need.reason)
        case Holding():
            return 18 + _words(node.argument)
        case Clash():
            return 5 + _words(node.argument)
        case Trials() | Cases():
            return 15 + sum(8 + _words(branch.argument) * 2 // 3 for branch in node.branches)
        case Quota():
            counting = 45 if any(taker.by for taker in node.takers) or not node.crowded else 25
            return counting + _words(node.argument) + sum(_words(taker.reason) for taker in node.takers)
        case NakedSet() | HiddenSet():
            return node.cost // 3
    return node.cost * 2 // 3
