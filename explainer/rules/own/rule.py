"""One definition, as a Rule."""

from collections.abc import Iterable, Mapping

from explainer.language.definitions import definitions_of
from explainer.language.expressions import Definition
from explainer.model.lesson import Lesson
from explainer.model.model import Model
from explainer.model.phrases import capital, listed, literal
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.rule import ClueRule
from explainer.model.shapes import Shape
from explainer.rules.own import drawing, meaning
from explainer.rules.own.arguments import Amount, arguments_of
from explainer.rules.own.compiler import Compiler
from explainer.rules.own.lemmas import Publisher
from explainer.rules.own.naming import Clue, figure, spoken, stated, told_apart
from explainer.rules.own.quantities import spoken_unknown
from explainer.rules.own.rations import ration


class DefinedRule(ClueRule):
    """A rule whose meaning is written in the rule language."""

    noun = ""  # for one of its statements, if its name does not make one

    @property
    def definition(self) -> Definition:
        raise NotImplementedError

    def claims(self, clue: Statement) -> bool:
        return clue.defined and clue.kind == self.name

    def clue(self, puzzle: Puzzle, statement: Statement) -> Clue:
        return stated(self.definition, statement, puzzle.board, self.noun)

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        arguments_of(self.definition, clue)

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        return self.holds_with(puzzle, [clue], grid, {})

    def holds_with(self, puzzle: Puzzle, clues: list[Statement], grid: Grid, unknowns: Mapping[str, int]) -> bool:
        each = (arguments_of(self.definition, clue) for clue in clues)
        return all(meaning.holds(self.definition, given, puzzle.board, grid, unknowns) for given in each)

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        compiler = Compiler(model)
        made = list(map(compiler.compile, told_apart([self.clue(model.puzzle, clue) for clue in clues])))
        publisher = Publisher(model)
        for statement in made:
            publisher.publish(statement)
        publisher.finish(self.name)
        ration(model, made)

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        places = [_located(puzzle, self.clue(puzzle, clue)) for clue in clues if clue.groups]
        return [f"{self.clue(puzzle, clues[0]).title}: {'; '.join(places)}."] if places else []


class OwnRule(DefinedRule):
    """One that a file defines. Its picture and its lesson are worked out from the definition."""

    def __init__(self, name: str, puzzle: Puzzle) -> None:
        self.name, self.keywords, self.puzzle = name, (name,), puzzle
        self._definition = definitions_of(puzzle)[name]

    @property
    def definition(self) -> Definition:
        return self._definition

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        index = list(puzzle.definitions).index(self.name)
        alike = [each for whole in puzzle.clues for each in whole.members or (whole,) if self.claims(each)]
        own = self.clue(puzzle, clue)
        mark = self._mark(puzzle) + (str(alike.index(clue) + 1) if alike[1:] and drawing.lists_of(own)[1:] else "")
        return drawing.draw(own, mark, index, drawing.marks(list(puzzle.unknowns)))

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        definition, drawn = self.definition, figure(self.definition)
        sentence = literal(definition.sentence)
        words = [f"**{capital(spoken(definition))}.** {sentence}{'.' * (sentence[-1] not in '.!?')}"]
        numbers = [literal(p.name) for p in definition.parameters if p.mark.startswith("number")]
        singles = [literal(p.name) for p in definition.parameters if p.mark == "cell"]
        if drawn != "rule":
            where = " by its first cell" * (drawn == "line")
            with_numbers = f", with its {listed(numbers)}" * bool(numbers)
            words.append(f"Each such {drawn} is marked {literal(self._mark(puzzle))}{where}{with_numbers}.")
            if clues[1:] and any(drawing.lists_of(self.clue(puzzle, clue))[1:] for clue in clues):
                words.append("Those that go together have the same number after the letter.")
        elif numbers:
            given = (zip(numbers, self.clue(puzzle, clue).arguments) for clue in clues)
            each = (listed(f"{name} = {_written(puzzle, argument)}" for name, argument in some) for some in given)
            words.append(f"It holds with {'; and with '.join(each)}.")
        if ringed := singles if drawn != "clue" else singles[:1] * (len(singles) > 1):
            words.append(f"A ring shows its {listed(ringed)}." if drawn != "clue" else "Its first cell has a ring.")
        return [" ".join(words)]

    def lesson(self) -> Lesson:
        from explainer.rules.own.lesson import lesson

        return lesson(self.definition, self.puzzle)

    def _mark(self, puzzle: Puzzle) -> str:
        return drawing.marks(list(puzzle.definitions))[self.name]


def _located(puzzle: Puzzle, clue: Clue) -> str:
    numbers = [_written(puzzle, Amount(n)) for n in clue.statement.arguments if not isinstance(n, tuple) and n != "/"]
    joint, lists = "–" if clue.figure == "line" else " ", drawing.lists_of(clue)
    cells = [clue.whole(each) or joint.join(map(puzzle.board.name, each)) for each in lists]
    singles = [puzzle.board.name(cell) for cell in clue.arguments if isinstance(cell, int)]
    where = " with ".join(filter(None, [" ".join(singles), " / ".join(cells)]))
    return (" in " if where == clue.whole(clue.cells) else " at ").join(filter(None, [listed(numbers), where]))


def _written(puzzle: Puzzle, numbers: object) -> str:
    if isinstance(numbers, Amount):
        return spoken_unknown(numbers.value) if isinstance(numbers.value, str) else str(numbers.value)
    assert isinstance(numbers, tuple)
    return " ".join(_written(puzzle, each) for each in numbers)
