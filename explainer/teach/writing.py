"""A lesson as Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from explainer.guide import figures
from explainer.guide.markdown import Store, picture, step_body
from explainer.language.parser import parse
from explainer.model.bits import mask_of, members, single, union
from explainer.model.lesson import Chart, Scene
from explainer.model.model import Model
from explainer.model.phrases import capital, listed, literal
from explainer.model.puzzle import Puzzle
from explainer.model.telling import Telling
from explainer.pictures import Figure, start
from explainer.rules.catalogue import build
from explainer.teach.syllabus import find
from explainer.teach.topic import Topic
from explainer.teach.working import Working, work

_MOST_PAIRS = 8  # under S-cells, a longer list of candidates is no summary


def teach(name: str, puzzle: Puzzle | None = None, picture: Store | None = None) -> str:
    """The lesson on a rule or a technique. `puzzle` lends its own rules. With no `picture` store, grids are text."""
    return "\n\n".join(_Writer(find(name, puzzle), picture).paragraphs()) + "\n"


class _Writer:
    def __init__(self, topic: Topic, store: Store | None) -> None:
        self.topic, self.store = topic, store
        self.described: set[str] = set()  # the rules that the reader has met

    def paragraphs(self) -> Iterator[str]:
        topic, lesson = self.topic, self.topic.lesson
        yield f"# {literal(lesson.title)}"
        yield from [topic.idea] if topic.idea else self._rule(lesson.example)
        for chart in lesson.charts:
            yield f"## {chart.title}"
            yield _table(chart)
        yield from ["## What follows" if not topic.idea else "## Worked examples"] * bool(lesson.lemmas)
        for number, lemma in enumerate(lesson.lemmas, 1):
            yield f"### {lemma.name}"
            yield lemma.reason
            working = work(lemma.scene, [lemma.name] if lemma.name in topic.rungs else topic.rungs)
            yield from self._setting(working.model)
            yield from self._worked(working, f"lemma-{number}", f"Example {number}")
        yield from ["## Exercises"] * bool(lesson.exercises)
        for number, scene in enumerate(lesson.exercises, 1):
            yield from self._exercise(number, scene)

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

    def _exercise(self, number: int, scene: Scene) -> Iterator[str]:
        working = work(scene, self.topic.rungs)
        model = working.model
        yield f"### Exercise {number}"
        yield from self._setting(model)
        yield picture(model, start(model), f"exercise-{number}", f"Exercise {number}", self.store)
        yield f"What can you say about {listed(scene.asks)}?"
        yield "<details><summary>Answer</summary>"
        yield from self._worked(working, f"answer-{number}", f"Answer {number}")
        yield "</details>"

    def _setting(self, model: Model) -> Iterator[str]:
        """What a scene's grid does not show: rules not yet met, rules with no drawing, and in text, every clue."""
        if met := list(self._new_rules(model)):
            yield "*Also here:* " + " ".join(met)
        puzzle = model.puzzle
        unseen = [f"`{' '.join(clue.text.split())}`" for clue in puzzle.clues if not clue.arguments]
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
        for step in working.steps:
            first, *rest = step_body(step, working.steps)
            number = f"Step {step.number}: " * (len(working.steps) > 1)
            yield from (f"*{number}{step.technique}.* {first}", *rest)
        yield from _summary(working)


def _figure(working: Working) -> Figure:
    """The scene as it was set, with every step's cells picked out, and what goes from the asked cells struck."""
    parts = [part for step in working.steps for part in step.parts]
    if not parts:
        return start(working.model)
    each = [figures.of_step(step) for step in working.steps]
    main = figures.of_step(max(working.steps, key=lambda step: step.cost))
    before, asked = parts[0].before, mask_of(working.asks)
    used = union(figure.premises | figure.conclusions for figure in each)
    return replace(
        main,
        known=[*before.domains[: len(before.board.cells)], *parts[-1].after.domains[len(before.board.cells) :]],
        placed=before.placed,
        lit=parts[-1].before.view.lit,
        pencil=asked | mask_of(c for c in members(used) if before.domains[c].bit_count() <= 4),
        premises=used & ~asked,
        conclusions=asked,
        removed={cell: before.domains[cell] & ~working.end.domains[cell] for cell in working.asks},
        fresh=0,
    )


def _summary(working: Working) -> Sequence[str]:
    """What the asked cells are left with, unless the last step has just said so."""
    if not working.steps:
        return []
    last, known = working.steps[-1].parts[-1], working.end.domains
    telling = Telling(working.model, last.inference, known, last.after.view.peers)
    brief = not working.model.board.scells
    cells = [c for c in working.asks if not single(known[c]) and (brief or known[c].bit_count() <= _MOST_PAIRS)]
    unsaid = [c for c in cells if known[c] != last.inference.conclusions.get(c, -1) & working.model.board.anything]
    clauses = [telling.clause(cell, known[cell]) for cell in cells]
    return [capital(f"in all, {'; '.join(clauses)}.")] if unsaid else []


def _table(chart: Chart) -> str:
    rows = [chart.head, ("---",) * len(chart.head), *chart.rows]
    return "\n".join("| " + " | ".join(entry.replace("|", "\\|") for entry in row) + " |" for row in rows)
