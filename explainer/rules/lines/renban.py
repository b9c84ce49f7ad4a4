"""Renban lines, which hold a run of consecutive digits in any order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from operator import and_

from explainer.model.argument import Lemma, Need, Pointing, cited
from explainer.model.bits import highest, lowest, mask_of, members, union
from explainer.model.constraints import Distinct, Scan, Source
from explainer.model.inference import Inference, Technique, inferred
from explainer.model.law import Law, Masks, Reading
from explainer.model.lesson import Chart, Example, Lesson, Scene
from explainer.model.model import Model
from explainer.model.phrases import combination, either, listed, spelled
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.shapes import Shape
from explainer.propagate.position import Position
from explainer.rules.shared.lines import LineRule, apart_in_fog, badge, stroke

CORE_COST = 28

_COLOUR = "#dfa8ee"


def _runs(digits: Sequence[int], length: int) -> list[int]:
    runs = [mask_of(range(low, low + length)) for low in digits]
    return [run for run in runs if not run & ~mask_of(digits)]


def _core(runs: Sequence[int]) -> list[int]:
    """The digits that are in every run."""
    return [digit for digit in members(union(runs)) if all(run >> digit & 1 for run in runs)]


def _written(runs: Sequence[int]) -> str:
    return either(combination(members(run)) for run in runs)


def _near_placed(masks: Masks) -> Masks:
    """No cell is further from another's candidates than the run is long."""
    reach = len(masks) - 1
    low, high = max(map(lowest, masks)) - reach, min(map(highest, masks)) + reach
    return tuple(mask & (2 << high) - 1 & -1 << max(0, low) for mask in masks)


class Renban(LineRule):
    name = "renban"
    keywords = ("renban",)
    least = 1

    def noun(self, clue: Statement) -> str:
        return "renban"

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        digits = sorted(grid[cell] for cell in set(clue.cells))
        return digits == list(range(digits[0], digits[0] + len(digits)))

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        lines = [self._line(model, clue) for clue in clues if len(clue.cells) > 1]
        cores = [(line, _core(_runs(model.board.digits, len(line.vars)))) for line in lines]
        if cores := [(line, core) for line, core in cores if core and not line.source.silent]:
            model.techniques.append(Technique("Renban core", CORE_COST, partial(_point_cores, cores), in_cases=True))

    def _line(self, model: Model, clue: Statement) -> Scan:
        cells = tuple(dict.fromkeys(clue.cells))

        def step(ends: tuple[int, ...], _: int, digit: int) -> tuple[int, int] | None:
            low, high = min((*ends, digit)), max((*ends, digit))
            is_repeat = len(cells) == 2 and digit in ends  # so that two cells are read like a dot
            return (low, high) if high - low < len(cells) and not is_repeat else None

        run = f"run of {spelled(len(cells))}"
        law = Law("Renban", f"{{clue}} is a {run}", combination=run, cost=22)
        law = replace(law, via="along the renban", partner="renban partner") if len(cells) == 2 else law
        source = Source((clue.line,), self.called(model.puzzle, clue), "renban", law)
        source = replace(source, readings=(Reading(replace(law, technique="Renban range"), _near_placed),))
        model.add(Distinct(source, cells))
        if model.fog:
            apart_in_fog(model, source, clue.cells)
        if len(cells) == len(model.board.digits) == model.board.digits[-1] - model.board.digits[0] + 1:
            source = replace(source, silent=True)  # it is a house, and no more
        return model.add(Scan(source, cells, (), step, bool))

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        return [stroke(puzzle.board, clue, _COLOUR, 0.3), *badge(puzzle.board, clue, "Rb", _COLOUR)]

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return ["**Renbans.** A purple line marked Rb holds a run of consecutive digits in any order, with no repeat."]

    def lesson(self) -> Lesson:
        runs = {length: _runs(range(1, 10), length) for length in range(2, 10)}
        rows = tuple((str(length), _written(found), listed(_core(found)) or "none") for length, found in runs.items())
        lemmas = (
            Example(
                "Renban range",
                "Two digits of a renban differ by less than its length, so one digit pens in all the others.",
                Scene("renban r5c4..r5c6\ngiven r5c4 1", ("r5c5", "r5c6")),
            ),
            Example(
                "Renban gap",
                "A run cannot jump a digit that none of its cells can hold.",
                Scene("renban r5c3..r5c6\ngiven r5c9 4", ("r5c3",)),
            ),
            Example(
                "Renban core",
                "Every run of five holds a 5, and longer runs hold more. A cell that sees the whole line does not.",
                Scene("renban r5c3..r5c7", ("r5c1",)),
            ),
        )
        exercises = (Scene("renban r1c1..r1c3\ngiven r1c1 7\ngiven r1c9 8\ngiven r5c2 5", ("r1c2", "r1c3")),)
        chart = Chart("Runs", ("Cells", "Runs", "Always holds"), rows)
        return Lesson("Renbans", "renban r5c3..r5c6", lemmas, exercises, (chart,))


def _point_cores(cores: list[tuple[Scan, list[int]]], position: Position) -> Iterator[Inference]:
    """Digits that are in every run are on the line, so not in a cell that sees all of it, or all of one's places."""
    peers, domains = position.view.peers, position.domains
    for line, core in cores:
        if not mask_of(line.vars) & position.focus or not position.view.shows(line):
            continue
        if not mask_of(line.vars) & position.placed and position.board.contents.one_digit:
            yield from _pointed(position, line, mask_of(core), reduce(and_, [peers[cell] for cell in line.vars]))
        for bit in (1 << digit for digit in core):
            seeing = reduce(and_, [peers[cell] for cell in line.vars if domains[cell] & bit] or [0])
            yield from _pointed(position, line, bit, seeing)


def _pointed(position: Position, line: Scan, digits: int, seeing: int) -> Iterator[Inference]:
    if victims := seeing and members(seeing & union(position.spots[digit] for digit in members(digits))):
        lacking, peers = position.board.anything & ~digits, position.view.peers
        premises = {c: lacking for c in line.vars if not all(peers[v] >> c & 1 for v in victims)}
        reason = Lemma(Law("Renban core", f"every run of {spelled(len(line.vars))} holds", whole=True), cited(line))
        need = Need(digits, tuple(cell for cell in line.vars if cell not in premises), cited(line), reason)
        yield inferred(Pointing(need), dict.fromkeys(victims, lacking), premises, [line])


RULES = (Renban(),)
