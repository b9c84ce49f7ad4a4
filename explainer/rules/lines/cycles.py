"""Lines that cycle through classes of digits: entropic and modular by threes, alternating by twos."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, permutations
from typing import NamedTuple

from explainer.model.bits import mask_of, members, union
from explainer.model.board import Board, Cell
from explainer.model.constraints import Joint, Source, Table
from explainer.model.inference import Filter
from explainer.model.law import Law
from explainer.model.lesson import Chart, Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.phrases import a_noun, capital, combination, listed
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.schemes import parities, parity_kinds
from explainer.model.shapes import Shape
from explainer.propagate.view import View
from explainer.rules.lines.steps import LONGEST_STRETCH, WHOLE_LINE_COST, Classes, Gait, StepRule
from explainer.rules.shared.lines import LineRule, badge, relate, stroke, traced
from explainer.rules.shared.patterns import PatternFilter, lemma


class _Laws(NamedTuple):
    near: list[Law]  # for cells that are one and two apart
    third: Law
    cycle: Law


class Threefold(LineRule):
    """Any three consecutive cells hold one digit of each class, so every third cell has the same class."""

    def __init__(self, name: str, classes: tuple[str, str, str], word: str, colour: str, look: str) -> None:
        self.name, self.keywords, self.classes = name, (name,), classes
        self.word, self.colour, self.look = word, colour, look
        self.masks = [mask_of(map(int, digits)) for digits in classes]
        class_of = {digit: mask for mask in self.masks for digit in members(mask)}
        self.unlike = lambda a, b: class_of[a] != class_of[b]
        self.alike = lambda a, b: class_of[a] == class_of[b]
        self.technique = f"{name.capitalize()} {word}s"

    def words(self, puzzle: Puzzle) -> tuple[str, ...]:
        """What solvers call the three classes, if they have words for them."""
        return ()

    def laws(self, puzzle: Puzzle) -> _Laws:
        name, words = self.name, self.words(puzzle)
        sets = [combination(members(mask)) for mask in self.masks]
        groups = [f"{word} {digits}" for word, digits in zip(words, sets)] or sets
        idea = f"Three consecutive cells on {a_noun(name)} line take one each of {listed(groups)}, "
        idea += "so every third cell shares a group."
        kinds = tuple(zip(self.masks, words or [f"in {digits}" for digits in sets]))
        others = tuple((union(self.masks) & ~mask, f"not {word}") for mask, word in kinds)
        law = partial(Law, self.technique, idea=idea, kinds=kinds + others)
        *near, third = (f"{how} on the {name} line" for how in ("adjacent", "two apart", "three apart"))
        return _Laws(
            [law(f"{{a}} and {{b}} are {via}, so they are in different groups", via, in_full=True) for via in near],
            law(f"{{a}} and {{b}} are {third}, so they share a group", third, in_full=True),
            law("on {clue}, each group takes every third cell", cost=WHOLE_LINE_COST, period=3),
        )

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        kinds = [next(kind for kind in self.classes if str(grid[cell]) in kind) for cell in clue.cells]
        kinds += kinds[1:2] if clue.closed else []
        return all(len(set(kinds[i : i + 3])) == len(kinds[i : i + 3]) for i in range(len(kinds)))

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        laws = self.laws(model.puzzle)
        lines = [self._line(model, clue, laws) for clue in clues]
        model.classes.update(zip(self.masks, self.words(model.puzzle)))

        def readers(view: View) -> list[Filter]:
            return [reader for walk, tests in lines for reader in self._readers(view, walk, tests, laws.cycle)]

        model.techniques.append(lemma(self.technique, WHOLE_LINE_COST, readers))

    def _line(self, model: Model, clue: Statement, laws: _Laws) -> tuple[Sequence[Cell], list[list[Table]]]:
        """The cells in order, and for each after the first, its tests against the two before it."""
        walk = (*clue.cells, *clue.cells[1:2]) if clue.closed else clue.cells
        name, among = self.called(model.puzzle, clue), self.among(model.puzzle, clue)
        source = Source((clue.line,), name, self.noun(clue), laws.near[0], among=among)
        tests = [
            [
                relate(model, replace(source, law=law, shows=traced(walk[i : j + 1])), walk[i], walk[j], self.unlike)
                for i, law in zip((j - 2, j - 1), laws.near[::-1])
                if i >= 0
            ]
            for j in range(1, len(walk))
        ]
        for i in range(len(walk) - 3):
            if walk[i] != walk[i + 3]:
                reasons = (tests[i][-1], *tests[i + 1], *tests[i + 2])
                echo = replace(source, law=laws.third, shows=traced(walk[i : i + 4]), implied=True, rests_on=reasons)
                model.add(Table(echo, (walk[i], walk[i + 3]), self.alike))
        whole = Source(
            source.lines, name, law=Law(f"{self.name.capitalize()} crowding", idea=laws.third.idea), among=among
        )
        for i in range(len(walk) - 2):  # for a house's quota, which three cells in a row share out evenly
            if any(set(walk[i : i + 3]) <= set(house.cells) for house in model.board.houses):
                model.joints.append(Joint(whole, (tests[i][-1], *tests[i + 1])))
        if 3 < len(set(walk)) <= LONGEST_STRETCH:
            model.joints.append(Joint(whole, tuple(test for own in tests for test in own)))
        return walk, tests

    def _readers(self, view: View, walk: Sequence[Cell], tests: list[list[Table]], law: Law) -> Iterator[Filter]:
        """One for each longest stretch that can be traced."""
        first = 0
        for last in range(1, len(walk)):
            if last + 1 < len(walk) and view.shows(tests[last][0]):
                continue
            if last - first > 1:
                stretch = walk[first : last + 1]
                cites = [tests[first][-1], *(test for own in tests[first + 1 : last] for test in own)]
                patterns = []
                for order in permutations(self.masks):
                    allowed = dict.fromkeys(stretch, -1)
                    for index, cell in enumerate(stretch):
                        allowed[cell] &= order[index % 3]
                    patterns.append(tuple(allowed.values()))
                yield PatternFilter(cites[0].source, law, cites, list(dict.fromkeys(stretch)), patterns)
            first = last

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        return [stroke(puzzle.board, clue, self.colour), *badge(puzzle.board, clue, self.name[0].upper(), self.colour)]

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        named = [f"{digits} ({word})" for digits, word in zip(self.classes, self.words(puzzle))]
        return [
            f"**{self.name.capitalize()} lines.** Any three consecutive cells on a {self.look} line marked "
            f"{self.name[0].upper()} hold one digit from each of {listed(named or self.classes)}."
        ]

    def lesson(self) -> Lesson:
        line, (a, b, c) = f"{self.name} r5c2..r5c7\n", self.classes
        lemmas = (
            Example(
                f"Every third cell shares a {self.word}",
                f"Moving three cells along by one drops a {self.word}, and the new cell must bring it back.",
                Scene(f"{line}given r5c2 {a[0]}", ("r5c5",)),
            ),
            Example(
                f"Two {self.word}s settle the line",
                f"Once two neighbours' {self.word}s are known, so is the order of the whole cycle.",
                Scene(f"{line}given r5c2 {a[0]}\ngiven r5c3 {b[0]}", ("r5c4", "r5c7")),
            ),
        )
        givens = f"given r5c2 {a[1]}\ngiven r5c6 {b[2]}\ngiven r1c4 {c[0]}\ngiven r9c4 {c[1]}"
        chart = Chart(capital(f"the three {self.word}s"), ("Digits",), tuple((listed(d),) for d in self.classes))
        return Lesson(f"{self.name.capitalize()} lines", line, lemmas, (Scene(line + givens, ("r5c4",)),), (chart,))


class _Thirds(Threefold):
    def __init__(self, classes: tuple[str, str, str]) -> None:
        super().__init__("entropic", classes, "third", "#f8c49c", "peach")

    def words(self, puzzle: Puzzle) -> tuple[str, ...]:
        """A whisper has its own meaning for low and high."""
        return () if puzzle.of("whisper") else ("low", "middle", "high")


class Entropic(_Thirds):
    """The thirds of six digits are 12, 34 and 56."""

    def __init__(self) -> None:
        super().__init__(("123", "456", "789"))
        self.of_six = _Thirds(("12", "34", "56"))

    def _on(self, board: Board) -> Threefold:
        return self.of_six if board.digits == (1, 2, 3, 4, 5, 6) else self

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        return Threefold.holds(self._on(puzzle.board), puzzle, clue, grid)

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        Threefold.build_all(self._on(model.board), model, clues)

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return Threefold.describe(self._on(puzzle.board), puzzle, clues)


def _opposite(a: int, b: int) -> bool:
    return (a + b) % 2 == 1


class Alternating(StepRule):
    name = "alternating"
    keywords = ("alternating",)

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        return all(grid[a] % 2 != grid[b] % 2 for a, b in pairwise(clue.cells))

    def gait(self, puzzle: Puzzle, clue: Statement) -> Gait:
        board = puzzle.board
        turns = Classes(Law("Alternating parity", "{clue} takes odd and even in turn"), parities(board), True)
        step = Law(
            "Alternating parity", via="along the alternating line", partner="line neighbour", kinds=parity_kinds(board)
        )
        barred = "has no digit of the other parity to follow it"
        return Gait(_opposite, self.noun(clue), step, Law("Alternating crowding", via=step.via), barred, (turns,))

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        return [stroke(puzzle.board, clue, "#f29c9c", dash=(0.25, 0.35)), *badge(puzzle.board, clue, "A", "#f29c9c")]

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return ["**Alternating lines.** Odd and even digits take turns along a dashed red line marked A."]

    def lesson(self) -> Lesson:
        line = "alternating r5c3..r5c7\n"
        reason = "One cell's parity settles every cell's: the same an even number of steps away, and else the other."
        lemmas = (Example("Alternating parity", reason, Scene(f"{line}given r5c3 4", ("r5c4", "r5c7"))),)
        exercises = (Scene("alternating r1c1..r1c9", ("r1c1", "r1c2")),)
        return Lesson("Alternating lines", line, lemmas, exercises)


RULES = (
    Entropic(),
    Threefold("modular", ("147", "258", "369"), "residue", "#7ccfcf", "teal"),
    Alternating(),
)
