"""One definition, as a Rule."""

from collections.abc import Iterable

from explainer.language.expressions import Definition
from explainer.model.lesson import Lesson
from explainer.model.model import Model
from explainer.model.phrases import capital, listed, literal
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.rule import ClueRule
from explainer.model.shapes import Shape
from explainer.rules.own import drawing, meaning
from explainer.rules.own.arguments import arguments_of
from explainer.rules.own.compiler import Compiler
from explainer.rules.own.lemmas import Publisher
from explainer.rules.own.naming import Clue, figure, spoken


class OwnRule(ClueRule):
    def __init__(self, definition: Definition, puzzle: Puzzle) -> None:
        self.definition, self.puzzle = definition, puzzle
        self.name, self.keywords = definition.name, (definition.name,)

    def claims(self, clue: Statement) -> bool:
        return clue.own and clue.kind == self.name

    def check(self, puzzle: Puzzle, clue: Statement) -> None:
        arguments_of(self.definition, clue)

    def holds(self, puzzle: Puzzle, clue: Statement, grid: Grid) -> bool:
        return meaning.holds(self.definition, arguments_of(self.definition, clue), puzzle.board, grid)

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        compiler = Compiler(model, self.definition)
        made = [compiler.compile(Clue(self.definition, clue, model.board)) for clue in clues]
        publisher = Publisher(model)
        for statement in made:
            publisher.publish(statement)
        publisher.finish(self.name)

    def draw(self, puzzle: Puzzle, clue: Statement) -> Iterable[Shape]:
        index = list(puzzle.definitions).index(self.name)
        return drawing.draw(Clue(self.definition, clue, puzzle.board), self._mark(puzzle), index)

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        definition, drawn = self.definition, figure(self.definition)
        sentence = literal(definition.sentence)
        words = [f"**{capital(spoken(definition))}.** {sentence}{'.' * (sentence[-1] not in '.!?')}"]
        numbers = [literal(p.name) for p in definition.parameters if p.mark == "number"]
        singles = [literal(p.name) for p in definition.parameters if p.mark == "cell"]
        if drawn != "rule":
            where = " by its first cell" * (drawn == "line")
            with_numbers = f", with its {listed(numbers)}" * bool(numbers)
            words.append(f"Each such {drawn} is marked {literal(self._mark(puzzle))}{where}{with_numbers}.")
        elif numbers:
            stated = (listed(f"{name} = {n}" for name, n in zip(numbers, clue.numbers)) for clue in clues)
            words.append(f"It holds with {'; and with '.join(stated)}.")
        if ringed := singles if drawn != "clue" else singles[:1] * (len(singles) > 1):
            words.append(f"A ring shows its {listed(ringed)}." if drawn != "clue" else "Its first cell has a ring.")
        return [" ".join(words)]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        joint = "–" if figure(self.definition) == "line" else " "
        places = [
            " at ".join(filter(None, [listed(clue.numbers), joint.join(map(puzzle.board.name, sum(clue.groups, ())))]))
            for clue in clues
            if clue.groups
        ]
        return [f"{capital(spoken(self.definition))}: {'; '.join(places)}."] if places else []

    def lesson(self) -> Lesson:
        from explainer.rules.own.lesson import lesson

        return lesson(self.definition, self.puzzle)

    def _mark(self, puzzle: Puzzle) -> str:
        return drawing.marks(list(puzzle.definitions))[self.name]
