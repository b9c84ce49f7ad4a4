"""A guide as Markdown."""

from collections.abc import Callable, Iterable, Iterator

from explainer.language.lines import split_lines
from explainer.model.bits import mask_of
from explainer.model.model import Model
from explainer.model.phrases import framed, listed, literal
from explainer.model.puzzle import Grid
from explainer.plan.keys import break_in, key_steps
from explainer.render import figures
from explainer.render.guide import Guide
from explainer.render.opening import board_rules as board_rules
from explainer.render.opening import box_numbers, clue_list, credits, rules
from explainer.render.overview import overview
from explainer.render.pictures import Figure, start, svg, text_grid
from explainer.render.sections import sections
from explainer.render.spans import folded, labelled, unlinked
from explainer.render.steps import Step

Store = Callable[[str, str], str]
"""Keeps a picture, given a short name and its SVG, and returns the target for a link to it."""

_HOW_TO_READ = (
    "r4c7 is row 4, column 7, and r45c7 is several cells (in a sum, added up). {1,2,4} is those digits in any order, "
    "and 1-2-4 in the cells' order. A *house* is a row, column or box. Cells that must differ *see* each other. "
    "Pencil marks carry over between steps. After a placed digit, a house in brackets has no other place for it, and "
    "a clue in brackets forces it; with neither, it is its cell's last candidate."
)
_UNDRAWN = "Text grids lack the colours and marks that the rules name, so this list says where the clues are."
_FOG = " No step uses a clue that the fog hides."
_GRIDS = "Key steps have a ★. A step's grid is the one just before it, with candidates only in the cells that it uses."
_PICTURES = (
    "A step's picture has candidates only in the cells that it uses. Those that it rules out are struck through, and "
    "the digits that it places are underlined. Key steps have a ★."
)
_TEXT_MARKS = " There, (34) is 3 or 4, (≠19) is anything but 1 or 9, and (?) is anything."
_S_MARKS = " 27 is an S-cell and - an empty cell; (S24,25) may be an S-cell with either pair, and (S) with many."


def to_markdown(guide: Guide, store: Store | None = None, for_page: bool = False, folding: bool = False) -> str:
    """With no `store` for pictures, grids are drawn as text. With `folding`, each spoiler is folded away."""
    return "\n\n".join(_Writer(guide, store, for_page, folding).paragraphs()) + "\n"


def picture(model: Model, figure: Figure, name: str, caption: str, store: Store | None) -> str:
    if store is None:
        return f"```text\n{text_grid(model, figure).rstrip()}\n```"
    return f"![{caption}]({store(name, svg(model, figure, caption))})"


def step_body(step: Step, for_page: bool = False) -> list[str]:
    """Its paragraphs and lists. On a page, the numbers of other steps are links."""
    paragraphs: list[str] = []
    counts: list[int] = []
    for text, depth, runs_on, is_item in step.blocks:
        counts = [*counts, 0][:depth]
        if runs_on:
            paragraphs[-1] += f" {text}"
        elif depth:
            counts[-1] += 1
            item = "    " * (depth - 1) + f"{'-' if is_item else f'{counts[-1]}.'} {text}"
            paragraphs[-1] += ("\n\n" if counts == [1] else "\n") + item
        else:
            paragraphs.append(text)
    return paragraphs if for_page else list(map(unlinked, paragraphs))


class _Writer:
    def __init__(self, guide: Guide, store: Store | None, for_page: bool, folding: bool) -> None:
        self.guide, self.model, self.store, self.for_page = guide, guide.model, store, for_page
        self.folding = folding

    def _section(self, heading: str, kind: str, step: int = 0) -> str:
        return labelled(heading, kind, step) if self.for_page else heading

    def _spoiler(self, summary: str, paragraphs: Iterable[str]) -> Iterable[str]:
        return folded(summary, paragraphs) if self.folding else paragraphs

    def paragraphs(self) -> Iterator[str]:
        yield from self._opening()
        if not self.folding:
            yield "## Overview"
        yield from self._spoiler("Overview", [*overview(self.guide, self.for_page), *self._conflict()])
        yield from self._steps()
        if ending := list(self._ending()):
            yield from self._spoiler("The end of the solve", ending)

    def _opening(self) -> Iterator[str]:
        model, puzzle = self.model, self.guide.puzzle
        yield f"# {literal(puzzle.title) or 'Sudoku'}"
        yield from credits(puzzle, self.guide.link if self.store else None)
        yield "## Rules"
        yield from rules(model)
        yield self._section("## The grid", "grid")
        yield self._picture(start(model), "start", "The puzzle")
        if clues := clue_list(model):
            hidden = "The clues, with those that the fog hides at first"
            yield from [_UNDRAWN] * (not self.store)
            if model.fog:
                yield from folded(hidden, [clues]) if self.for_page or self.folding else (f"{hidden}:", clues)
            else:
                yield clues

    def _conflict(self) -> Iterator[str]:
        if (clash := self.guide.clash) and (lines := clash.whole):
            text = split_lines(self.guide.puzzle.text)
            yield f"{clash.heading}:"
            yield "\n".join(f"- Line {line}: {literal(text[line - 1])}" for line in lines)
            yield from clash.caveats

    def _steps(self) -> Iterator[str]:
        steps = self.guide.steps
        if not steps:
            return
        yield "## Steps"
        yield _HOW_TO_READ + _FOG * bool(self.model.fog) + framed(" ", box_numbers(self.model.board))
        yield _PICTURES if self.store else _GRIDS + _TEXT_MARKS + _S_MARKS * bool(self.model.board.contents.kinds)
        keys, opening, headings = key_steps(steps), break_in(steps), sections(steps)

        def told(step: Step) -> Iterator[str]:
            if step in headings:
                yield self._section(f"## {headings[step]}", "group")
            heading = f"### {step.number}. {self._heading(step, step is opening)}" + " ★" * (step in keys)
            yield self._section(heading, "key step" if step in keys else "step", step.number)
            if step.is_pictured:
                figure = figures.whole(step) if self.store else figures.before(step)
                yield picture(step.model, figure, f"step-{step.number}", f"Step {step.number}", self.store)
            yield from step_body(step, self.for_page)

        for step in steps:
            yield from self._spoiler(f"Step {step.number}", told(step))

    def _heading(self, step: Step, opening: bool) -> str:
        if not step.is_reasoned and step.parts[-1].after.solved:
            return "Singles finish the grid"
        mark = {"direct": "", "lookahead": " (look-ahead)", "bifurcation": " (bifurcation)"}[step.tier]
        return "Break-in: " * (opening and self.guide.complete) + step.heading + mark

    def _ending(self) -> Iterator[str]:
        guide, model = self.guide, self.model
        if guide.complete:
            yield self._section("## Solution", "solution")
            yield self._picture(Figure(guide.known, guide.end.placed, lit=guide.end.placed), "solution", "The solution")
            if lines := [text for rule, clues in model.rules for text in rule.ending(model, clues, guide.known)]:
                yield "\n".join(f"- {text}" for text in lines)
        elif guide.verdict != "broken":
            yield self._section("## Where the steps end", "solution")
            yield self._picture(figures.of_position(guide.end, pencil=True), "end", "The last position")
        if guide.code and guide.solution:
            yield guide.code.paragraph(guide.solution)
        if guide.verdict == "multiple":
            first, second = guide.solutions
            differ = [cell for cell in model.board.cells if first[cell] != second[cell]]
            yield self._section("## Two solutions", "solution")
            where = listed(map(model.board.name, differ)) if len(differ) <= 20 else f"{len(differ)} cells"
            yield f"They differ in {where}."
            yield self._solution(first, differ, "first")
            yield self._solution(second, differ, "second")
        if (stated := guide.puzzle.solution) and len(guide.solutions) == 1:
            if wrong := [cell for cell, value in enumerate(stated) if value != guide.solutions[0][cell]]:
                yield f"**The file's own solution differs from this one,** at {listed(map(model.board.name, wrong))}."

    def _solution(self, grid: Grid, differ: list[int], name: str) -> str:
        known = [1 << value for value in grid] + self.model.domains()[len(grid) :]
        figure = Figure(known, mask_of(self.model.board.cells), conclusions=mask_of(differ))
        return self._picture(figure, name, f"The {name} solution")

    def _picture(self, figure: Figure, name: str, caption: str) -> str:
        return picture(self.model, figure, name, caption, self.store)
