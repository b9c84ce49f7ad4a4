"""Divides a guide's parts into steps. A step is one idea, with what feeds it and the singles that it brings.

Each way to divide them has a price, for what it parts that belongs together and for what makes a step hard to take in.
The cheapest is chosen.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, groupby, pairwise, takewhile
from math import ceil

from explainer.model.argument import Addition, Lemma, NakedSet, Pointing, Quota, Trials
from explainer.model.constraints import Sum
from explainer.model.equalities import TwinPointing
from explainer.model.inference import Inference
from explainer.model.letters import ByLetter
from explainer.plan.parts import Part, of_one_clue

Move = list[Part]  # a deduction, with the singles that come after it

_A_STEP = 10  # the prices
_LOOSE_END = 5
_STRANGER = 16
_NEW_START = 6
_SECOND_IDEA = 14
_ANOTHER_KIND = 10
_PILE = 20
_MOST_TURNS = 3  # from one kind of deduction to another
_BOND = 24
_EASY_READ = 55  # words of reasoning that cost nothing
_SLIGHT = 35  # words; a deduction so short belongs with the one that it feeds
_LONGEST = 270
_LONGEST_LIST = 240
_AGAIN = 7  # words, for what repeats or goes on from another deduction
_BY_ITSELF = 50  # an idea that costs so much is a step's main one
_AFTER_CASES = 40
_FEW_SINGLES = 4  # an idea may go on after this many
_LONGEST_RUN = 24
_AFTER_AN_IDEA = 14
_LAST_SINGLES = 6  # more than this at the very end, or after case work, stand by themselves


def grouped(parts: Sequence[Part], breaks: Sequence[Inference]) -> list[list[Part]]:
    """Each of `breaks` starts a step."""
    openings = list(takewhile(lambda part: part.inference.opening and not breaks, parts))
    moves: list[Move] = []
    for part in parts[len(openings) :]:
        if moves and part.routine and part.origin not in breaks:
            moves[-1].append(part)
        else:
            moves.append([part])
    starts = [i for i, move in enumerate(moves) if not i or move[0].origin in breaks or _is_parted(moves[i - 1], move)]
    groups = (group for start, end in pairwise([*starts, len(moves)]) for group in _cheapest(moves[start:end]))
    return [*_lists(openings), *(piece for group in groups for piece in _in_breaths(group))]


def _is_parted(before: Move, move: Move) -> bool:
    last, part = before[0], move[0]
    if isinstance(last.inference.argument, ByLetter) and isinstance(part.inference.argument, ByLetter):
        return False
    is_lit = last.before.view is not part.before.view
    return is_lit or last.routine or bool(part.branches) or len(before) > (1 if last.branches else 1 + _FEW_SINGLES)


def _cheapest(moves: Sequence[Move]) -> list[list[Part]]:
    if all(isinstance(move[0].inference.argument, ByLetter) for move in moves):
        return [[part for move in moves for part in move]]
    best: list[tuple[float, list[list[Part]]]] = [(0, [])]
    by_start = {move[0]: move for move in moves}
    meet = cache(lambda first, second: _meet(by_start[first], by_start[second]))
    for end in range(1, len(moves) + 1):
        options = []
        for start in reversed(range(end)):
            some = moves[start:end]
            most = _AFTER_CASES if some[0][0].branches else _LONGEST + _AGAIN * len(some)
            if some[1:] and size_of([move[0] for move in some if not move[0].branches]) > most:
                break
            price, groups = best[start]
            price += _price(some, meet) + (_bond(moves[start - 1], some[0]) if start else 0)
            options.append((price, [*groups, [part for move in some for part in move]]))
        best.append(min(options, key=lambda option: option[0]))
    return best[-1][1]


def _price(moves: Sequence[Move], meet: Callable[[Part, Part], bool]) -> float:
    """Of one step: for its length, its main ideas, what it leaves unused, and its lines of thought that never meet."""
    reasoned = [move[0] for move in moves]
    parts = [part for move in moves for part in move[: 1 + _FEW_SINGLES]]
    size = size_of([part for part in parts if not part.branches]) + _EASY_READ * bool(parts[0].branches)
    own = [part for part in reasoned if not isinstance(part.inference.argument, NakedSet)] or reasoned
    loose = sum(not part.placed and not _follows(parts, [part]) for part in own)
    ideas = [part for part in reasoned if part.inference.cost >= _BY_ITSELF]
    ideas = [part for part in ideas if not any(each.inference.derives in part.inference.cites for each in reasoned)]
    threads: list[list[Part]] = []
    for part in reasoned:
        met = [thread for thread in threads if any(meet(earlier, part) for earlier in thread)]
        threads = [*(t for t in threads if t not in met), [*(each for thread in met for each in thread), part]]
    return (
        _A_STEP
        + max(0, size - _EASY_READ) ** 2 / 150
        + _LOOSE_END * loose
        + _STRANGER * (any(part.placed for part in parts) and not moves[-1][-1].placed)
        + _ANOTHER_KIND * max(0, len({part.family for part in own}) - 2)
        + _PILE * max(0, len(list(groupby(own, lambda part: part.family))) - _MOST_TURNS)
        + _ANOTHER_KIND * bool(ideas and size_of(reasoned[: reasoned.index(ideas[0])]) > _EASY_READ // 2)
        + _STRANGER * (len(threads) - 1)
        + _SECOND_IDEA * max(0, len(list(groupby(ideas, lambda part: part.family))) - 1)
        + sum(_NEW_START + len(move) for move in moves[:-1] if move[1:] or move[0].placed)
    )


def _meet(earlier: Move, move: Move) -> bool:
    """Whether the later deduction or its first digit uses the earlier, or they are two brief removals of a kind."""
    first, second = earlier[0], move[0]
    is_brief = first.family == second.family and max(first.size, second.size) <= _EASY_READ // 2
    is_brief &= not any(part.placed for part in (*earlier, *move))
    return is_brief or bool(_bond(earlier, move)) or not earlier[1:] and _follows(move[:2], [first])


def _bond(before: Move, move: Move) -> int:
    """The price of parting two deductions that come one after the other."""
    last, part = before[0], move[0]
    old, new = last.inference.argument, part.inference.argument
    if before[1:]:
        return _BOND // 3 * of_one_clue(last.inference, part.inference)
    if reads_on(last, part) or isinstance(old, Addition) and (part.follows(last) or isinstance(new, Addition)):
        return (4 if isinstance(new, Addition) else 16) * _BOND
    if isinstance(new, NakedSet) and (
        part.follows(last) or isinstance(old, NakedSet) and not last.placed and {*last.needs} & {*part.needs}
    ):
        return _BOND * (1 + 2 * (last.inference.conclusions.keys() >= set(new.cells) or isinstance(old, NakedSet)))
    if _is_one_reading(last, part) or part.is_within_a_cell and part.cells <= last.cells:
        return 2 * _BOND
    if part.passes_on and part.follows(last):
        return 2 * _BOND
    if last.inference.filter and last.inference.filter is part.inference.filter and len(last.inference.filter.vars) > 2:
        return 4 * _BOND
    if isinstance(old, Quota) and isinstance(new, Quota):
        return _BOND * (4 if _is_one_count(last, part) else old.house is new.house or _adds_to(last, part))
    is_twin = last.shape == part.shape or last.pair == part.pair != 0 or of_one_clue(last.inference, part.inference)
    is_one_cell = len({*last.inference.conclusions, *part.inference.conclusions}) == 1
    is_one_cell &= isinstance(new, Trials | Lemma) and not last.inference.derives and not last.branches
    is_twin |= last.size <= _SLIGHT and not last.placed and not last.branches and part.follows(last)
    return _BOND * (is_twin or is_one_cell or _adds_to(last, part) or last.inference.derives in part.inference.cites)


def _lists(openings: Sequence[Part]) -> list[list[Part]]:
    """The opening list, in even pieces if it is long."""
    items = gathered(openings)
    shapes = [item[0].shape for item in items]
    shapes = [Sum if is_two_to_one(item[0]) else shape for item, shape in zip(items, shapes)]
    sizes = [_AGAIN if shapes[i] in shapes[:i] else item[0].size + len(item) for i, item in enumerate(items)]
    lists: list[list[Part]] = [[] for _ in range(ceil(sum(sizes) / _LONGEST_LIST))]
    for item, before in zip(items, accumulate([0, *sizes])):
        lists[before * len(lists) // sum(sizes)] += item
    return list(filter(None, lists))


def gathered(openings: Sequence[Part]) -> list[list[Part]]:
    """One item a clue. A lemma that says the same of several clues has one item for them all."""
    items: dict[object, list[Part]] = {}
    for part in openings:
        node, shown = part.inference.argument, set(part.inference.conclusions.values())
        law = node.law if isinstance(node, Lemma) and node.law.alike and not part.inference.premises else None
        shown = shown if not law or "{result}" in law.bare else {0}
        items.setdefault((law.technique, law.bare, *shown) if law and len(shown) == 1 else part, []).append(part)
    return list(items.values())


def is_two_to_one(part: Part) -> bool:
    """Whether it only says, of two cells that add up to a third, that they are not the top digit and it is not tiny."""
    inference, board = part.inference, part.before.board
    total, *more = inference.cites or (None,)
    if more or not isinstance(total, Sum) or not inference.filter or inference.premises or not total.source.tag:
        return False
    if sorted(total.weights) != [-1, 1, 1] or not total.low == total.high == 0 or part.placed or board.digits[0] != 1:
        return False
    spare = {1: 1 << board.digits[-1], -1: 0b110}
    lost = {var: board.anything & ~mask for var, mask in inference.conclusions.items()}
    is_plain = board.contents.one_digit and all(map(part.before.model.is_cell, total.vars))
    return is_plain and not any(lost.get(var, 0) & ~spare[weight] for var, weight in zip(total.vars, total.weights))


def size_of(parts: Sequence[Part]) -> int:
    """About how many words they take together."""
    size, narrowed = 0, set[int]()
    for before, part in zip([None, *parts], parts):
        node = part.inference.argument
        is_named = isinstance(node, NakedSet) and narrowed.issuperset(node.cells)
        size += 0 if part.routine else _AGAIN if is_named or before and _adds_to(before, part) else part.size
        narrowed.update(part.inference.conclusions)
    return size


def _adds_to(before: Part, part: Part) -> bool:
    if isinstance(part.inference.argument, Quota) or part.passes_on:
        return before.shape == part.shape
    return goes_on(before, part) or before.squeeze == part.squeeze != "" or _is_one_reading(before, part)


def _is_one_count(before: Part, part: Part) -> bool:
    """Whether they count the same digits of one house, in the same direction."""
    old, new = before.inference.argument, part.inference.argument
    if not isinstance(old, Quota) or not isinstance(new, Quota):
        return False
    return old.house is new.house and (old.digits, old.crowded) == (new.digits, new.crowded)


def _is_one_reading(before: Part, part: Part) -> bool:
    """Whether one sentence about their clue serves for both."""
    old, new = before.inference.argument, part.inference.argument
    if isinstance(old, TwinPointing) and isinstance(new, TwinPointing):
        return old.need.by == new.need.by and before.inference.conclusions.keys() == part.inference.conclusions.keys()
    if not isinstance(old, Lemma) or not isinstance(new, Lemma):
        return False
    return old.law.one_clue and old.law == new.law or runs_on(before, part)


def runs_on(before: Part, part: Part) -> bool:
    """Whether it carries a bound one cell further along a line that is read link by link."""
    old, new = before.inference.argument, part.inference.argument
    if not isinstance(old, Lemma) or not isinstance(new, Lemma) or not old.law.joined == new.law.joined != "":
        return False
    return of_one_clue(before.inference, part.inference) and len(part.cells - before.cells) == 1 == len(part.cells) - 1


def goes_on(before: Part, part: Part) -> bool:
    """Whether it takes one more step along a line, from just the one cell that the part before has narrowed."""
    last, node, shown = before.inference.argument, part.inference.argument, before.inference.conclusions
    if not isinstance(last, Lemma) or not isinstance(node, Lemma) or not node.law.via or node.apart or before.placed:
        return False
    premises = part.inference.premises
    follows = shown.keys() == premises.keys() and not any(mask & ~premises[var] for var, mask in shown.items())
    return bool(last.law.via) and len(shown) == 1 and follows and not node.law.in_full


def reads_on(before: Part, part: Part) -> bool:
    """Whether it finds a digit that is required by the very clue that the part before has read."""
    node, cites = part.inference.argument, set(part.inference.cites)
    return isinstance(node, Pointing) and bool(node.need.reason) and cites <= set(before.inference.cites)


def _in_breaths(group: list[Part]) -> list[list[Part]]:
    """A long run of singles stands apart, in even pieces, so that a reader can check their grid between them."""
    start = max((index + 1 for index, part in enumerate(group) if not part.routine), default=0)
    run = group[start:]
    apart = group[-1].after.solved or any(part.branches for part in group)
    if len(run) <= (_LAST_SINGLES if apart else _AFTER_AN_IDEA if start else _LONGEST_RUN):
        return [group]
    gains = takewhile(lambda part: _follows([part], group[:start]), run[:_FEW_SINGLES])
    start += len(list(gains))  # an idea keeps the digits that it gives
    run = group[start:]
    size = ceil(len(run) / ceil(len(run) / _LONGEST_RUN))
    pieces = [run[index : index + size] for index in range(0, len(run), size)]
    return [group[:start]] * bool(start) + pieces


def _follows(later: Sequence[Part], earlier: Sequence[Part]) -> bool:
    return any(part.follows(each) for part in later for each in earlier)
