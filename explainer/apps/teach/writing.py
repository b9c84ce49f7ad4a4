"""A lesson as Markdown."""

from collections.abc import Iterator
from itertools import groupby

from explainer.apps.teach.syllabus import find
from explainer.apps.teach.topic import Topic
from explainer.apps.teach.working import Working, work
from explainer.language.parser import parse
from explainer.model.bits import lowest, mask_of, members
from explainer.model.board import Cell
from explainer.model.lesson import Chart
from explainer.model.model import Model
from explainer.model.phrases import listed, literal
from explainer.model.puzzle import Puzzle
from explainer.propagate.position import Position
from explainer.render import figures
from explainer.render.markdown import Store, picture, step_body
from explainer.render.pictures import Figure, start
from explainer.render.sentences import said
from explainer.render.sentences.memory import Memory
from explainer.render.sentences.titles import title
from explainer.render.sentences.words import Words
from explainer.render.spans import folded, labelled
from explainer.rules.catalogue import build

_FEW = 4  # a cell with more candidates is not pencilled, unless it is asked about
_MOST_LISTED = 8  # under S-cells, a longer list of candidates is no summary


def teach(name: str, puzzle: Puzzle | None = None, picture: Store | None = None, for_page: bool = False) -> str:
    """The lesson on a rule or a technique. `puzzle` lends its own rules. With no `picture` store, grids are text."""
    return "\n\n".join(_Writer(find(name, puzzle), picture, for_page).paragraphs()) + "\n"


class _Writer:
    def __init__(self, topic: Topic, store: Store | None, for_page: bool) -> None:
        self.topic, self.store, self.for_page = topic, store, for_page
        self.described: set[str] = set()  # the rules that the reader has met
        self.memory = Memory()  # and the general reasons
        lesson = topic.lesson
        texts = [lesson.example, *(scene.puzzle for scene in (*(m.scene for m in lesson.lemmas), *lesson.exercises))]
        # The statements that every scene has go without saying.
        self.throughout = set.intersection(*({f"`{line.strip()}`" for line in text.splitlines()} for text in texts))

    def paragraphs(self) -> Iterator[str]:
        topic, lesson = self.topic, self.topic.lesson
        yield f"# {literal(lesson.title)}"
        yield from [topic.idea] if topic.idea else self._rule(lesson.example)
        for chart in lesson.charts:
            yield f"## {chart.title}"
            yield _table(chart)
        if lesson.lemmas:
            yield "## Worked examples" if topic.idea else "## What follows"
        for number, lemma in enumerate(lesson.lemmas, 1):
            yield f"### {lemma.name}"
            yield lemma.reason
            working = work(lemma.scene, [lemma.name] if lemma.name in topic.rungs else topic.rungs)
            yield from self._setting(working.model)
            yield from self._worked(working, f"lemma-{number}", f"Example {number}")
        if lesson.exercises:
            yield from self._exercises([work(scene, topic.rungs) for scene in lesson.exercises])

    def _rule(self, example: str) -> Iterator[str]:
        model = build(parse(example))
        yield "## The rule"
        yield from self._new_rules(model)
        yield "In a puzzle file:"
        fence = "`" * max(3, example.count("`") + 1)
        yield f"{fence}text\n{example.strip()}\n{fence}"
        figure = start(model)
        drawn = any(list(rule.draw_all(model, clues, figure.known)) for rule, clues in model.rules)
        if model.fog or model.givens or drawn and self.store:
            yield picture(model, figure, "rule", "The rule", self.store)

    def _exercises(self, workings: list[Working]) -> Iterator[str]:
        """All the questions, and then all the answers, which print on a sheet of their own."""
        yield "## Exercises"
        for number, working in enumerate(workings, 1):
            model = working.model
            yield f"### Exercise {number}"
            yield from self._setting(model)
            yield picture(model, start(model), f"exercise-{number}", f"Exercise {number}", self.store)
            yield f"What can you say about {listed(model.variables[v].name for v in (*working.asks, *working.about))}?"
        yield labelled("## Answers", "answers") if self.for_page else "## Answers"
        for number, working in enumerate(workings, 1):
            yield from folded(f"Answer {number}", self._worked(working, f"answer-{number}", f"Answer {number}"))

    def _setting(self, model: Model) -> Iterator[str]:
        """What a scene's grid does not show: rules not yet met, rules with no drawing, and in text, every clue."""
        if met := list(self._new_rules(model)):
            yield "*Also here:* " + " ".join(met)
        puzzle = model.puzzle
        unseen = [f"`{' '.join(clue.text.split())}`" for clue in puzzle.clues if not clue.arguments]
        unseen = [text for text in unseen if text not in self.throughout]
        if puzzle.board.digits != tuple(range(1, puzzle.board.size + 1)):
            unseen.append(f"the digits {listed(puzzle.board.digits)}")
        if unseen:
            yield f"With {listed(unseen)}."
        places = [text for rule, clues in model.rules for text in rule.locate(puzzle, clues) if text not in unseen]
        if places and not self.store:
            yield "\n".join(f"- {text}" for text in places)

    def _new_rules(self, model: Model) -> Iterator[str]:
        for rule, clues in model.rules:
            if rule.name not in self.described:
                self.described.add(rule.name)
                yield from rule.describe(model.puzzle, clues)

    def _worked(self, working: Working, name: str, caption: str) -> Iterator[str]:
        yield picture(working.model, _figure(working), name, caption, self.store)
        if working.sights:
            yield " ".join(_seeing(working, *sight) for sight in working.sights)
        is_lettered = any(step.model.board.stands_in for step in working.steps)
        for step in working.steps:
            self.memory.begin(step.number, ())
            if step.model.board.stands_in and step.parts[-1].after.solved:
                lettered = figures.of_position(step.parts[-1].after)
                yield from step_body(step)
                yield picture(step.model, lettered, f"{name}-letters", f"{caption}, in letters", self.store)
                continue
            if working.model.fog or step.tier != "direct" or is_lettered:
                first, *rest = step_body(step)
                yield from (_headed(step.technique, first), *rest)
                continue
            # Unlike a guide, a lesson folds no single and names every technique.
            for technique, parts in groupby(step.parts, key=title):
                yield _headed(technique, " ".join(self.memory.sentence(said(part, self.memory)) for part in parts))
        yield from _summary(working)


def _figure(working: Working) -> Figure:
    """The scene as it was set, with every step's cells picked out, and what goes from the asked cells struck."""
    model, end, asked = working.model, working.end, mask_of(working.asks)
    before = Position(model)
    if any(step.model.board.stands_in for step in working.steps):
        return start(model)
    parts = [part for step in working.steps for part in step.parts]
    after = parts[-1].after if parts else before
    main = figures.of_step(max(working.steps, key=lambda step: step.cost)) if parts else start(model)
    used = main.premises | mask_of(var for part in parts for var in part.inference.premises if model.is_cell(var))
    removed = {cell: before.domains[cell] & ~end.domains[cell] for cell in working.asks}
    for cell, given, _ in working.sights:
        used |= 1 << given
        removed[cell] |= end.domains[given]
    involved = members(used | mask_of([*main.order, *(cell for group in main.colours for cell in group)]))
    return Figure(
        after.domains,
        before.placed,
        (parts[-1].before if parts else before).view.lit,
        pencil=asked | mask_of(cell for cell in involved if after.domains[cell].bit_count() <= _FEW),
        premises=used & ~asked,
        conclusions=asked,
        removed=removed,
        colours=main.colours,
        order=main.order,
    )


def _headed(technique: str, text: str) -> str:
    return f"*{technique}{'.' * technique[-1:].isalnum()}* {text}"


def _seeing(working: Working, cell: Cell, given: Cell, clue: str) -> str:
    board = working.model.board
    digit = board.contents.labels[lowest(working.end.domains[given])]
    return f"{board.name(cell)} sees the {digit} in {board.name(given)} by {clue}."


def _summary(working: Working) -> list[str]:
    """What the asked cells are left with, unless the last step has said just that."""
    known = working.end.domains
    left = {cell: known[cell] for cell in working.asks if 1 < known[cell].bit_count() <= _MOST_LISTED}
    last = [part for step in working.steps for part in step.parts][-1:]
    if not left or any(part.inference.conclusions.items() >= left.items() for part in last):
        return []
    summary = Words(working.end, left).facts()
    return [f"{'In all,' if working.steps else 'So'} {summary}."]


def _table(chart: Chart) -> str:
    rows = [chart.head, ("---",) * len(chart.head), *chart.rows]
    return "\n".join("| " + " | ".join(entry.replace("|", "\\|") for entry in row) + " |" for row in rows)
