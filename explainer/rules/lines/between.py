"""Lines whose two ends set a range: a between line's inner cells lie inside it, a lockout line's outside."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from explainer.model.bits import mask_of, members, single, union
from explainer.model.board import Cell
from explainer.model.constraints import Distinct, Scan, Source
from explainer.model.law import Law, Masks, Reading
from explainer.model.lesson import Chart, Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.phrases import dashed, either, grouped, listed, spelled
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.shapes import PAPER, Disc, Polygon, Shape
from explainer.propagate.filters.sums import cliques
from explainer.rules.shared.lines import LineRule, peers_so_far, stroke

USUAL_GAP = 4
_MOST_PAIRS = 4

Memory = tuple[int, ...]
Allows = Callable[[tuple[int, ...], int], bool]  # whether these ends, the lower first, allow this inner digit


class _Ranged(LineRule):
    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        super().check(puzzle, clue)
        for end in (clue.cells[0], clue.cells[-1]):
            if clue.cells.count(end) > 1:
                raise clue.error(f"{puzzle.board.name(end)} is an end of this line, so it is on it only once", end)

    def parts(self, model: Model, clue: Statement) -> tuple[tuple[Cell, Cell], list[Cell]]:
        """The ends, and the inner cells with those that see each other side by side."""
        groups = cliques(list(dict.fromkeys(clue.cells[1:-1])), peers_so_far(model))
        return (clue.cells[0], clue.cells[-1]), [cell for group in groups for cell in group]


class Between(_Ranged):
    name = "between"
    keywords = ("between",)

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        first, *inner, last = (grid[cell] for cell in clue.cells)
        return all(first < digit < last or last < digit < first for digit in inner)

    def build(self, model: Model, clue: Statement) -> None:
        ends, inner = self.parts(model, clue)
        if not inner:
            return

        def step(seen: Memory, index: int, digit: int) -> Memory | None:
            """Remembers the inner cells' least and greatest, then the bounds on the last end."""
            if index < len(inner):
                return min((*seen, digit)), max((*seen, digit))
            low, high = seen
            if index == len(inner):
                return (high, 10) if digit < low else (0, low) if digit > high else None
            return seen if low < digit < high else None

        names = listed(map(model.board.name, ends))
        cells = f"{listed(grouped(map(model.board.name, inner)))} must lie"
        law = Law("Between line", f"on the between line, {cells} strictly between {names}", ordered=True, spread=2)
        apart = len(cliques(inner, peers_so_far(model))[0])
        roomy = replace(law, says=f"{law.says}, and need {spelled(apart)} different digits", cost=23)
        roomy = replace(roomy, spread=apart + 1)
        bare = (
            f"no cell between the circles of a between line can be {model.board.digits[0]} or {model.board.digits[-1]}."
        )
        readings = [_reading(replace(law, bare=bare, alike=True), len(inner), _inside, 1)] + [
            _reading(roomy, len(inner), _inside, apart + 1)
        ] * (apart > 1)
        source = Source((clue.line,), self.called(model.puzzle, clue), "between line", law, readings=tuple(readings))
        model.add(Scan(source, (*inner, *ends), (), step, bool))
        _ends_differ(model, source, clue)

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        ends = [Disc(puzzle.board.centre(clue.cells[i]), 0.4, PAPER, "#707070") for i in (0, -1)]
        return [stroke(puzzle.board, clue, "#b4b4b4", 0.1), *ends]

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return ["**Between lines.** Digits on a line lie strictly between the two digits in the circles at its ends."]

    def lesson(self) -> Lesson:
        line = "between r5c2..r5c8\n"
        lemmas = (
            Example(
                "The middle", "An inner cell has an end on each side of it, so is not 1 or 9.", Scene(line, ("r5c5",))
            ),
            Example(
                "The ends",
                "Five inner cells that see each other need five digits between the ends, which are then far apart.",
                Scene(line, ("r5c2", "r5c8")),
            ),
            Example(
                "Which end is low",
                "An end below one inner cell is the low end. All the rest of the line is above it.",
                Scene("between r5c3..r5c6\ngiven r5c3 5\ngiven r5c4 7", ("r5c5", "r5c6")),
            ),
        )
        rows = tuple((str(n), either(d for d in range(1, 10) if d + n < 9 or d - n > 1)) for n in range(4, 8))
        exercises = (Scene("between r1c1..r1c4\ngiven r1c1 3\ngiven r1c4 6\ngiven r5c2 4", ("r1c2", "r1c3")),)
        chart = Chart("Room between the ends", ("Inner cells that see each other", "An end is"), rows)
        return Lesson("Between lines", "between r5c3..r5c7", lemmas, exercises, (chart,))


def _gap(clue: Statement) -> int:
    return clue.numbers[0] if clue.numbers else USUAL_GAP


class Lockout(_Ranged):
    name = "lockout"
    keywords = ("lockout",)

    def heading(self, clue: Statement) -> str:
        return f"Lockout lines, with ends at least {_gap(clue)} apart"

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        first, *inner, last = (grid[cell] for cell in clue.cells)
        locked = range(min(first, last), max(first, last) + 1)
        return abs(first - last) >= _gap(clue) and not any(digit in locked for digit in inner)

    def build(self, model: Model, clue: Statement) -> None:
        ends, inner = self.parts(model, clue)
        gap = _gap(clue)

        def step(seen: Memory, index: int, digit: int) -> Memory | None:
            if index == 0:
                return (digit,)
            if index == 1:
                return tuple(sorted((*seen, digit))) if abs(seen[0] - digit) >= gap else None
            return None if seen[0] <= digit <= seen[1] else seen

        names = listed(map(model.board.name, ends))
        says = f"the diamonds {names} differ by at least {gap}, and their line lies outside their range"
        law = Law("Lockout line", says, ordered=True, listed=False, cost=21, brief="take {clue}")
        readings = [_reading(law, 0, _outside, gap)]
        for group in (group for group in cliques(inner, peers_so_far(model)) if group[1:]):
            needs = f"{listed(grouped(map(model.board.name, group)))} need {spelled(len(group))} different digits there"
            roomy = replace(law, says=f"{says}; {needs}", cost=26, brief="")
            readings.append(_reading(roomy, 0, _outside, gap, [2 + inner.index(cell) for cell in group]))
        source = Source((clue.line,), self.called(model.puzzle, clue), "lockout line", law, readings=tuple(readings))
        model.add(Scan(source, (*ends, *inner), (), step, bool))
        if gap:
            _ends_differ(model, source, clue)

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        yield stroke(puzzle.board, clue, "#9db8e8", 0.12)
        for x, y in (puzzle.board.centre(clue.cells[i]) for i in (0, -1)):
            yield Polygon(((x, y - 0.46), (x + 0.46, y), (x, y + 0.46), (x - 0.46, y)), "#eef3fc", "#4a6fa5")

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        gaps = sorted(set(map(_gap, clues)))
        gap = f"{gaps[0]}" if len(gaps) == 1 else f"the line's own number ({either(gaps)})"
        return [
            f"**Lockout lines.** The diamonds at a line's ends differ by at least {gap}. "
            "No digit on the line equals either of them or lies between them."
        ]

    def lesson(self) -> Lesson:
        line = "lockout r5c3..r5c6\n"
        lemmas = (
            Example("The middle", "Ends at least 4 apart always lock out the 5.", Scene(line, ("r5c4", "r5c5"))),
            Example(
                "The ends",
                "An end must leave room for its partner, and for the inner cells beyond one of them.",
                Scene(f"{line}given r5c4 3", ("r5c3", "r5c6")),
            ),
        )
        ends = [(low, high) for low in range(1, 10) for high in (low + USUAL_GAP,) if high <= 9]
        rows = tuple((f"{a} and {b}", listed(d for d in range(1, 10) if not a <= d <= b)) for a, b in ends)
        exercises = (Scene("lockout r1c1..r1c4\ngiven r1c1 2\ngiven r1c4 8\ngiven r5c2 1", ("r1c2", "r1c3")),)
        return Lesson("Lockout lines", line, lemmas, exercises, (Chart("The closest ends", ("Ends", "Leave"), rows),))


def _ends_differ(model: Model, source: Source, clue: Statement) -> None:
    """Each end differs from the other and from every inner cell, wherever they lie."""
    whole = Source(source.lines, source.name, shows=model.showing(source, clue.cells))
    peers, ends = peers_so_far(model), (clue.cells[0], clue.cells[-1])
    for cell in dict.fromkeys(clue.cells[1:-1]):
        if not (peers[cell] >> ends[0] & peers[cell] >> ends[1] & peers[ends[0]] >> ends[1] & 1):
            model.add(Distinct(whole, (*ends, cell)))


def _reading(law: Law, first: int, allows: Allows, gap: int, apart: Sequence[int] = ()) -> Reading:
    """The lemma about the two ends. It lists their pairs while those are few, and else says how far each can go."""
    narrow = partial(_by_ends, first, allows, gap, apart)

    def working(masks: Masks, lost: Masks) -> str:
        pairs = product(members(masks[first]), members(masks[first + 1]))
        left = [(a, b) for a, b in pairs if narrow((*masks[:first], 1 << a, 1 << b, *masks[first + 2 :]))]
        gone = members(union((*lost[:first], *lost[first + 2 :])))
        if not left or all(map(single, masks[first : first + 2])) or allows is _inside and not gone:
            return ""
        if len(left) <= _MOST_PAIRS and (allows is _outside or any(lost[first : first + 2])):
            return f"the ends {{cells[{first}]}}–{{cells[{first + 1}]}} can only be {either(map(dashed, left))}"
        lows, highs = zip(*map(sorted, left))
        if allows is _outside:
            return f"the lower end is at most {max(lows)} and the higher at least {min(highs)}" * bool(gone)
        ends = [f"the lower end is at least {min(lows)}"] * (gone[0] <= min(lows) != 1)
        return listed(ends + [f"the higher end is at most {max(highs)}"] * (gone[-1] >= max(highs) != 9))

    return Reading(replace(law, working=working), narrow)


def _by_ends(first: int, allows: Allows, gap: int, apart: Sequence[int], masks: Masks) -> Masks | None:
    """What the two ends, which stand at `first`, allow each inner cell by itself, and it them.

    The cells at `apart` see each other, so they must be left as many digits between them.
    """
    kept = [0] * len(masks)
    for pair in product(members(masks[first]), members(masks[first + 1])):
        within = mask_of(digit for digit in range(10) if allows(tuple(sorted(pair)), digit))
        left = [
            *(m & within for m in masks[:first]),
            1 << pair[0],
            1 << pair[1],
            *(m & within for m in masks[first + 2 :]),
        ]
        if abs(pair[0] - pair[1]) >= gap and all(left) and union(left[i] for i in apart).bit_count() >= len(apart):
            kept = list(map(int.__or__, kept, left))
    return tuple(kept) if all(kept) else None


def _inside(pair: tuple[int, ...], digit: int) -> bool:
    return pair[0] < digit < pair[1]


def _outside(pair: tuple[int, ...], digit: int) -> bool:
    return not pair[0] <= digit <= pair[1]


RULES = (Between(), Lockout())
