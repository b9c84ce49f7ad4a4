"""Skyscrapers: how many digits are higher than all before them."""

from dataclasses import replace
from functools import partial
from itertools import accumulate, takewhile

from explainer.arguments import lemmas
from explainer.arguments.subject import Aims, Arguing, Batches, Subject
from explainer.model.bits import highest, lowest, mask_of, members, single, union
from explainer.model.board import Cell
from explainer.model.constraints import ALWAYS, Constraint, Facts, Scan, Source, Table
from explainer.model.law import Law, Masks, Reading
from explainer.model.lesson import Chart, Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.phrases import counted, listed, spelled
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.rules.outside.layouts import add_technique
from explainer.rules.shared.outside import OutsideRule, cells_of, view_of

_LOW = (
    "to see N digits, a clue needs N − 1 taller digits behind its first cell, so that cell is at most {} − N. "
    "Each next cell can be one higher."
)


def _scan(source: Source, cells: tuple[Cell, ...], count: int) -> Scan:
    """Remembers the tallest so far, and how many have been seen."""

    def step(memory: tuple[int, int], index: int, digit: int) -> tuple[int, int] | None:
        tallest, seen = memory
        if digit <= tallest:
            return memory
        return (digit, seen + 1) if seen < count else None

    return Scan(source, cells, (0, 0), step, lambda memory: memory[1] == count)


def tallest(digits: tuple[int, ...], count: int, place: int) -> int:
    """The most that a cell can hold, counting places from 0, if `count` are seen. 0 if nothing will do."""
    taller = max(0, count - 1 - place)
    return digits[-1 - taller] if taller < len(digits) else 0


def _front(masks: Masks) -> tuple[list[int], int]:
    """The digits that are placed from the edge in, and how many of them are seen."""
    known = list(map(lowest, takewhile(single, masks)))
    return known, len(set(accumulate(known, max)))


def _seen_so_far(masks: Masks) -> str:
    return f"so far it sees only the {listed(sorted(set(accumulate(_front(masks)[0], max))))}"


def _still_to_see(count: int, masks: Masks, _: Masks) -> str:
    known, seen = _front(masks)
    if not known or not 0 < (more := count - seen) <= len(masks) - len(known):
        return ""
    if more == 1:
        return f"{_seen_so_far(masks)}, and the next digit above {max(known)} must be the tallest"
    room = ", one in each cell that is left" * (more == len(masks) - len(known))
    return f"{_seen_so_far(masks)}, and {spelled(more)} taller digits must follow{room}"


def _all_seen(digits: tuple[int, ...], count: int, masks: Masks) -> list[int]:
    """The digits that top those placed at the edge, if the count needs them all."""
    known, seen = _front(masks)
    taller = [digit for digit in digits if digit > max(known)] if known else []
    return taller if 1 < len(taller) == count - seen else []


def _rising(digits: tuple[int, ...], count: int, masks: Masks) -> Masks | None:
    """Digits that must all be seen come in rising order, so each has a first place and a last."""
    taller, start, kept = _all_seen(digits, count, masks), len(_front(masks)[0]), list(masks)
    for order, places in ((taller, range(start, len(masks))), (taller[::-1], range(len(masks) - 1, start - 1, -1))):
        left = iter(places)
        for digit in order:
            if (first := next((place for place in left if masks[place] >> digit & 1), None)) is None:
                return None
            for place in places[: places.index(first)]:
                kept[place] &= ~(1 << digit)
    for digit in taller:
        if len(own := [place for place in range(start, len(masks)) if kept[place] >> digit & 1]) == 1:
            kept[own[0]] = 1 << digit
    return tuple(kept) if all(kept) else None


def _in_order(digits: tuple[int, ...], count: int, masks: Masks, _: Masks) -> str:
    if not (taller := _all_seen(digits, count, masks)):
        return ""
    rest = f"{taller[0]} to {taller[-1]}" if taller[3:] else listed(taller)
    return f"{_seen_so_far(masks)}, so {rest} must {'all' if taller[2:] else 'both'} be seen, in that order"


def _undecided(count: int, masks: Masks) -> str:
    """The placed digits that are seen whatever the rest are, and how many of the other cells then are."""
    places = [i for i, mask in enumerate(masks) if highest(mask) > max(map(lowest, masks[:i]), default=-1)]
    sure = [i for i in places if single(masks[i]) and all(mask < 2 * masks[i] for mask in masks[:i])]
    rest = [f"{{cells[{i}]}}" for i in places if i not in sure]
    if not sure or not 0 < (more := count - len(sure)) <= len(rest):
        return ""
    seen = f"the {listed(lowest(masks[i]) for i in sure)} {'are' if sure[1:] else 'is'} seen in any case"
    share = f"just {spelled(more)} of " * (more < len(rest))
    return f"{seen}, so {share}{listed(rest)} must be seen too"


class _Lemma(Arguing):
    """Reads one lemma of a clue, on a rung of its own."""

    def __init__(self, scan: Constraint, reading: Reading) -> None:
        super().__init__(replace(scan.source, readings=(reading,)), (scan,), scan.vars, reading.law.cost)
        self.reading = reading

    def compute(self, masks: Masks) -> Masks | None:
        assert self.reading.narrow
        left = self.reading.narrow(masks)
        return left if left and all(left) else masks  # the whole clue tells a contradiction

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        yield lemmas.readings(subject)


def _tallest_next(count: int, masks: Masks) -> Masks | None:
    """After the digits that are placed from the edge in, the next cell is seen or hidden as the count demands."""
    known, seen = _front(masks)
    rest = masks[len(known) :]
    if not rest or not known:
        return masks if rest or seen == count else None
    taller = [digit for digit in members(union(rest)) if digit > max(known)]
    hidden = mask_of(range(max(known))) if seen + min(len(taller), len(rest) - 1) >= count else 0
    shown = mask_of(d for i, d in enumerate(taller) if seen < count <= seen + min(len(taller) - i, len(rest)))
    return (*masks[: len(known)], rest[0] & (hidden | shown), *rest[1:])


def _next_by_count(digits: tuple[int, ...], count: int, masks: Masks) -> Masks | None:
    """The same, where the count is the reason. In a house with every digit, the last to be seen is the tallest."""
    known, seen = _front(masks)
    if not _still_to_see(count, masks, masks) or count - seen == 1 and len(digits) > len(masks):
        return masks
    if count - seen > 1:
        return _tallest_next(count, masks)
    at = len(known)
    return (*masks[:at], masks[at] & (mask_of(range(max(known))) | 1 << digits[-1]), *masks[at + 1 :])


def _first_hides(top: int, masks: Masks) -> Masks | None:
    """With two seen and the tallest placed, the first cell is taller than all the others before that."""
    if 1 << top not in masks[2:]:
        return masks
    end = masks.index(1 << top, 2)
    first = masks[0] & mask_of(members(union(masks[:end]) & ~(1 << top))[end - 1 :])
    return (first, *(mask & (1 << highest(first)) - 1 for mask in masks[1:end]), *masks[end:]) if first else None


class Skyscraper(OutsideRule):
    name = noun = "skyscraper"
    keywords = ("skyscraper",)
    mark = "▲"
    measures = "number of digits seen"

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        digits = [grid[cell] for cell in cells_of(puzzle.board, clue)]
        return sum(all(digit > other for other in digits[:i]) for i, digit in enumerate(digits)) == clue.numbers[0]

    def build(self, model: Model, clue: Statement) -> None:
        board, count, cells = model.board, clue.numbers[0], cells_of(model.board, clue)
        law = Law(
            "Skyscraper count",
            f"{{clue}} sees {counted(count, 'digit')}",
            at="for",
            ordered=True,
            setting=partial(_undecided, count),
            cost=18 if count == 1 else 40,
        )
        readings: tuple[Reading, ...] = (Reading(law, None if count == 1 else partial(_tallest_next, count)),)
        if count == 2:
            says = f"{{clue}} sees two digits, and {{a}} must hide all that stand between it and the {board.digits[-1]}"
            readings += (Reading(replace(law, says=says, cost=30), partial(_first_hides, board.digits[-1])),)
        source = Source(
            (clue.line,), f"the {count} {view_of(clue)}", "", law, ALWAYS, 18 if count == 1 else 52, readings=readings
        )
        scan = model.add(_scan(source, cells, count))
        says = f"{law.says}. {{working:capital}}. {{cells:open}}So {{result}}."
        rising = partial(_in_order, board.digits, count), partial(_rising, board.digits, count)
        onward = partial(_still_to_see, count), partial(_next_by_count, board.digits, count)
        for working, narrow in (rising, onward) if count > 1 else ():
            reading = Reading(replace(law, says=says, working=working, cost=29), narrow)
            add_technique(model, "Skyscraper order", [_Lemma(scan, reading)])
        for place, cell in enumerate(cells[: max(0, count - 1)]):
            law = Law(
                "Skyscraper height",
                f"{{clue}} needs {counted(count - 1 - place, 'taller digit')} behind {{a}}",
                bare=_LOW.format(board.digits[-1] + 1),
                alike=True,
                cost=18,
            )
            lemma = replace(source, law=law, readings=(), cost=18, implied=True, rests_on=(scan,))
            model.add(Table(lemma, (cell,), tallest(board.digits, count, place).__ge__))

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return [
            f"**Skyscrapers.** Digits are heights, and a taller one hides the lower ones behind it. "
            f"{self.marked(puzzle)} says how many are seen from there."
        ]

    def lesson(self) -> Lesson:
        digits = tuple(range(1, 10))
        rows = tuple((str(n), *(str(tallest(digits, n, place)) for place in range(3))) for n in range(2, 10))
        return Lesson(
            "Skyscrapers",
            "skyscraper 4 row 3 from left",
            (
                Example(
                    "Height",
                    "The cells near a large clue are low, to leave enough taller digits behind them.",
                    Scene("skyscraper 7 row 1 from left", ("r1c1", "r1c2")),
                ),
                Example(
                    "Only one seen",
                    "The first digit hides all the others, so it is the tallest.",
                    Scene("skyscraper 1 row 1 from left", ("r1c1",)),
                ),
            ),
            (Scene("skyscraper 2 row 1 from left\ngiven r1c9 9", ("r1c1",)),),
            (Chart("The most that each cell can hold", ("Clue", "First", "Second", "Third"), rows),),
        )


RULES = (Skyscraper(),)
