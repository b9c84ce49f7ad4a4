"""Marks on the edge between two cells, and their absence: Kropki dots, XV and nonconsecutive."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from explainer.model.board import SIDES
from explainer.model.constraints import ALWAYS, AnyOf, Source, Table, any_lit
from explainer.model.contents import EMPTY
from explainer.model.lesson import Lesson
from explainer.model.model import Model
from explainer.model.phrases import capital, either
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.rule import Rule
from explainer.model.shapes import INK, PAPER, Disc, Label, Shape, between
from explainer.rules.dots import lessons
from explainer.rules.dots.marks import BLACK, NAMED, WHITE, Dot, dot_law, edge_test, filled_law, mark_of, missing_law
from explainer.rules.dots.runs import runs
from explainer.rules.shared.lines import span


class _Family(Rule):
    """Marks of which any one on an edge lifts the family's `all … given` there."""

    beside_scells = True
    title: str
    lack: str  # what an unmarked edge has none of

    def claims(self, clue: Statement) -> bool:
        if clue.kind == "all" and not clue.own:
            return clue.words[0] in (self.name, *self.keywords)
        return super().claims(clue)

    def check_all(self, puzzle: Puzzle, clues: list[Statement]) -> None:
        board = puzzle.board
        for clue in _marked(clues):
            if len(clue.cells) != 2:
                raise clue.error(f'"{clue.kind}" sits between two cells, not {len(clue.cells)}')
            a, b = clue.cells
            if b not in board.reach(a, SIDES):
                raise clue.error(f"{board.name(a)} and {board.name(b)} do not touch side by side", b)
            least = 2 if clue.kind == "ratio" else 1
            if clue.numbers and clue.numbers[0] < least:
                raise clue.error(f"a {clue.kind} is at least {least}")

    def holds_all(self, puzzle: Puzzle, clues: list[Statement], grid: Grid) -> bool:
        def related(kind: str, numbers: tuple[int, ...], cells: Sequence[int]) -> bool:
            low, high = sorted(sum(puzzle.board.contents.held[grid[cell]]) for cell in cells)
            if kind in ("white", "difference"):
                return low > 0 and high - low == (*numbers, 1)[0]
            if kind in ("black", "ratio"):
                return low > 0 and high == low * (*numbers, 2)[0]
            return low > 0 and low + high == {"x": 10, "v": 5}[kind]

        if not all(related(clue.kind, clue.numbers, clue.cells) for clue in _marked(clues)):
            return False
        words = [clue.words[0] for clue in clues if clue.kind == "all"]
        barred = [kind for kind in self.keywords[:2] if kind in words or self.name in words]
        return not any(related(kind, (), edge) for kind in barred for edge in _unmarked(puzzle, clues))

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        board, dots = model.board, []
        for clue in _marked(clues):
            mark = mark_of(clue)
            name = f"the {mark.noun} {span(board, clue.cells)}"
            source = Source(
                (clue.line,),
                name,
                mark.noun,
                dot_law(mark, board, any({*clue.cells} <= {*house.cells} for house in board.houses)),
                any_lit(*clue.cells),
            )
            dots.append(model.add(Dot(source, clue.cells, edge_test(board, (mark,), True), mark)))
            _keep_filled(model, dots[-1])
        model.joints += runs(model, dots)
        for word, clue in _negatives(clues).items():
            law = missing_law(self.lack, NAMED[word], board)
            test = edge_test(board, NAMED[word], False)
            for edge in _unmarked(model.puzzle, clues):
                name = f"the unmarked edge {span(board, edge)}"
                model.add(Table(Source((clue.line,), name, f"no {self.lack}", law, any_lit(*edge), 21), edge, test))

    def draw_all(self, model: Model, clues: list[Statement], known: Sequence[int]) -> Iterable[Shape]:
        for clue in _marked(clues):
            a, b = map(model.board.centre, clue.cells)
            mark, spot = mark_of(clue), between(a, b)
            fill, ink = (INK, PAPER) if mark.kind == "ratio" else (PAPER, INK)
            if mark.kind == "sum":
                yield from (Disc(spot, 0.16, PAPER, "none", over=True), Label(spot, mark.noun, 0.34))
            elif mark in (WHITE, BLACK):
                yield Disc(spot, 0.12, fill, over=True)
            else:
                yield from (Disc(spot, 0.15, fill, over=True), Label(spot, str(mark.number), 0.22, ink))

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        what = "digit totals" if puzzle.board.contents.double else "digits"
        marks = dict.fromkeys(map(mark_of, _marked(clues)))
        sentences = [f"Two {what} joined by {m.one} {m.law}." for m in marks]
        if puzzle.board.contents.double:
            sentences.append("An S-cell's digit total is its two digits added. No dot, X or V touches an empty cell.")
        barred = dict.fromkeys(mark for word in _negatives(clues) for mark in NAMED[word])
        if barred:
            relations = either(mark.law for mark in barred)
            sentences.append(f"With no {self.lack} between them, no two side-by-side {what} {relations}.")
            sentences += ["A 1 and a 2 may carry either dot."] if len(barred) == 2 and WHITE in barred else []
        else:
            sentences.append("A pair with no mark is not restricted.")
        return [f"**{self.title}.** {' '.join(sentences)}"]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        edges: dict[str, list[str]] = {}
        for clue in _marked(clues):
            edges.setdefault(mark_of(clue).noun, []).append(span(puzzle.board, clue.cells))
        return [f"{capital(noun)}s: {', '.join(found)}." for noun, found in edges.items()]


class Kropki(_Family):
    name, title, lack = "kropki", "Kropki dots", "dot"
    keywords = ("white", "black", "difference", "ratio")

    def lesson(self) -> Lesson:
        return lessons.kropki()


class XV(_Family):
    name, title, lack = "xv", "XV", "X or V"
    keywords = ("x", "v")

    def lesson(self) -> Lesson:
        return lessons.xv()


class Nonconsecutive(Rule):
    name = "nonconsecutive"
    keywords = ("nonconsecutive",)

    def holds_all(self, puzzle: Puzzle, clues: list[Statement], grid: Grid) -> bool:
        return all(abs(grid[a] - grid[b]) != 1 for a, b in puzzle.board.pairs(SIDES))

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        law, test = missing_law("", (WHITE,), model.board), edge_test(model.board, (WHITE,), False)
        for edge in model.board.pairs(SIDES):
            name = f"the nonconsecutive pair {span(model.board, edge)}"
            model.add(Table(Source((clues[0].line,), name, "nonconsecutive", law, ALWAYS), edge, test))

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return ["**Nonconsecutive.** Side-by-side cells never hold consecutive digits."]

    def lesson(self) -> Lesson:
        return lessons.nonconsecutive()


def _keep_filled(model: Model, dot: Dot) -> None:
    """Where a cell may be empty, a lemma that those on a mark are not."""
    contents, law = model.board.contents, filled_law(dot.mark)
    source = replace(dot.source, tag="", law=law, cost=law.cost, implied=True, rests_on=(dot,))
    for cell in dot.vars if contents.empty else ():
        model.add(AnyOf(source, (cell,), (contents.lacking(EMPTY),)))


def _marked(clues: list[Statement]) -> list[Statement]:
    return [clue for clue in clues if clue.kind != "all"]


def _negatives(clues: list[Statement]) -> dict[str, Statement]:
    return {clue.words[0]: clue for clue in clues if clue.kind == "all"}


def _unmarked(puzzle: Puzzle, clues: list[Statement]) -> list[tuple[int, int]]:
    """A mark that may be false, or whose number is unknown, is drawn all the same."""
    family = next(rule for rule in RULES if rule.claims(clues[0]))
    marked = {frozenset(clue.cells) for clue in puzzle.drawn if clue.kind in family.keywords}
    return [edge for edge in puzzle.board.pairs(SIDES) if frozenset(edge) not in marked]


RULES = (Kropki(), XV(), Nonconsecutive())
