"""A report as plain text, for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import fill, indent

from explainer.apps.check import drawing
from explainer.apps.check.answer import mismatch
from explainer.apps.check.report import GRINDS, Report
from explainer.language.lines import UNSHOWABLE, split_lines, tidy
from explainer.model.bits import mask_of, members, single
from explainer.model.board import Cell
from explainer.model.phrases import listed, spans
from explainer.plan.difficulty import difficulty, grade, hardest
from explainer.render.blocks import Block, plain, words
from explainer.render.figures import of_position
from explainer.render.overview import plural, techniques
from explainer.render.pictures import Figure, text_grid
from explainer.render.sentences import said
from explainer.render.sentences.memory import Memory

_WIDTH = 100
_NAMED = 24  # more cells than this are counted
_SHORT = 400  # words; a longer argument is left to the guide

_MEANINGS = {
    "direct": "one solution, and no step supposes anything",
    "lookahead": "one solution, with short look-aheads",
    "bifurcation": "one solution, but no fair path was found",
    "fogbound": "one solution, but the fog hides the way on",
    "multiple": "more than one solution",
    "broken": "no solution",
}


def headline(report: Report, name: str) -> str:
    stop = "interrupted" if report.interrupted else "time ran out"
    meaning = _MEANINGS.get(report.verdict, f"one solution, but {stop}" if report.solutions else stop)
    if report.verdict == "lookahead" and (looks := report.looks):
        longest = f"{'the longest ' * bool(looks[1:])}of {plural(max(look.length for look in looks), 'inference')}"
        meaning = f"one solution, with {plural(len(looks), 'short look-ahead')}, {longest}"
    wrong = "; the solution block is wrong" * bool(mismatch(report))
    return f"{UNSHOWABLE.sub('?', name)}: " * bool(name) + f"{report.verdict} ({meaning}){wrong}"


def body(report: Report) -> str:
    """All that follows the headline."""
    return "\n\n".join(indent(text, "  ") for text in _Writer(report).paragraphs())


def _wrapped(text: str, first: str = "", rest: str = "") -> str:
    return fill(
        text, _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False, break_long_words=False
    )


def _is_short(blocks: Iterable[Block]) -> bool:
    return sum(words(block.text) for block in blocks) <= _SHORT


def _case_work(blocks: Iterable[Block], first: str) -> str:
    lines: list[str] = []
    for text, depth, *_ in blocks:
        margin = " " * (len(first) + 2 * depth)
        lines.append(_wrapped(plain(text), f"{margin[2:]}- " if depth else margin if lines else first, margin))
    return "\n".join(lines)


class _Writer:
    def __init__(self, report: Report) -> None:
        self.report, self.model, self.board = report, report.model, report.model.board

    def paragraphs(self) -> Iterator[str]:
        report = self.report
        yield from (_wrapped(f"Warning: {warning}") for warning in self.model.puzzle.warnings)
        if report.verdict == "broken":
            yield from self._broken()
        elif report.verdict == "multiple":
            yield from self._multiple()
        elif report.end:
            yield from self._stall()
            yield from self._cures()
        elif report.steps is not None:
            yield self._path()
            yield from self._grind()
        yield from map(_wrapped, drawing.paragraphs(report))
        yield from self._spare()
        yield from self._block()
        if report.stopped and report.verdict != "undecided":
            stop = "The work was interrupted" if report.interrupted else "Time ran out"
            yield f"{stop} before the rest of the report."

    def _broken(self) -> Iterator[str]:
        clash, steps = self.report.clash, self.report.argument
        if not clash or not clash.whole:
            if not self.report.stopped:
                yield "The board itself cannot be filled, whatever the clues."
            return
        yield self._quoted(clash.heading, clash.whole)
        yield from map(_wrapped, clash.caveats)
        if steps == []:
            yield "A solver proves the clash, but no short argument for it was found."
        elif steps and not _is_short([block for step in steps for block in step.blocks]):
            head = f"The argument takes {plural(len(steps), 'step')}, so it is left to `explainer explain`."
            parts = steps[-1].parts
            last = parts[-2:] if not any(c.source.lines for c in parts[-1].inference.cites) else parts[-1:]
            ending = " ".join(plain(said(part, Memory()).text) for part in last if not part.branches)
            yield _wrapped(head if last[-1].branches else f"{head} It ends: {ending}")
        elif steps:
            cited = {n for step in steps for part in step.proof for c in part.inference.grounds for n in c.source.lines}
            more = sorted(cited.difference(clash.grounds))
            head = _wrapped("Why" + f", with the help of line{'s' * (len(more) > 1)} {listed(more)}" * bool(more) + ":")
            yield "\n".join([head, *(_case_work(step.blocks, f"  {step.number}. ") for step in steps)])

    def _multiple(self) -> Iterator[str]:
        report, board = self.report, self.board
        yield _wrapped(f"Two solutions, which differ in {self._names(report.differing)}:")
        left, right = (self._grid([1 << value for value in grid]).splitlines() for grid in report.solutions)
        yield "\n".join(f"{a.ljust(max(map(len, left)))}    {b}" for a, b in zip(left, right))
        if (possible := report.possible) is None:
            return
        givens = {given.cell for given in self.model.puzzle.givens}
        unsettled = [cell for cell in board.cells if not single(possible[cell])]
        forced = len(board.cells) - len(givens) - len(unsettled)
        yield _wrapped(
            f"Beyond the givens, {plural(forced, 'cell')} {'is' if forced == 1 else 'are'} forced, and "
            f"{len(unsettled)} are open. In brackets is what each open cell holds in some solution:"
        )
        yield self._grid(possible)
        if board.contents.double and len(unsettled) <= _NAMED:
            held = (
                f"{board.name(c)}: {' '.join(board.contents.labels[v] for v in members(possible[c]))}"
                for c in unsettled
            )
            yield "\n".join(_wrapped(line, "  ", "    ") for line in held)

    def _stall(self) -> Iterator[str]:
        report, end = self.report, self.report.end
        assert end
        what = "Proved so far" if report.verdict == "undecided" else "Logic ends here"
        yield f"{what}, with {plural(len(end.open), 'cell')} open:"
        yield text_grid(self.model, of_position(end, pencil=True))
        if report.verdict == "bifurcation":
            yield _wrapped(
                f"No step of at most {plural(report.request.lookahead, 'inference')} was found here. That means none "
                "found with these techniques: a person may yet see one."
            )
        elif report.verdict == "fogbound":
            partly = any(c.source.hides is not None for c in end.view.constraints)
            yield _wrapped(
                "The clues that show force no further digit. That means none found with these techniques."
                + " A clue in view is only partly lit, and a person may get more from it than this does." * partly
            )
        if way := report.way_on:
            head = f"The shortest way on that was found takes {plural(way.length, 'inference')}"
            head += ", in nested cases" * way.nested
            if _is_short(way.blocks):
                yield f"{head}:\n{_case_work(way.blocks, '  ')}"
            else:
                yield f"{head}:\n{_case_work([way.blocks[0], Block('…', 1), way.blocks[-1]], '  ')}"
        if report.light:
            dark, forced = map(self.board.name, report.light)
            digit = "its digit" if dark == forced else forced
            yield f"The shortest way on that was found: if {dark} were lit, {digit} would be forced."
        elif report.verdict == "fogbound" and report.cures is not None:
            yield "No single dark cell was found whose light would force a digit."

    def _grind(self) -> Iterator[str]:
        report = self.report
        if len(looks := report.looks) < GRINDS:
            return
        steps = f"steps {listed(spans(dict.fromkeys(look.step for look in looks)))}"
        where = self._names(sorted({cell for look in looks for cell in look.cells}))
        yield _wrapped(
            f"With {len(looks)} look-aheads, it may feel like trial and error. They fall in {steps}, and suppose "
            f"something of {where}. A person may yet see an idea that these techniques miss."
        )
        if report.cures:
            head = "Any one of these givens" if report.cures[1:] else "This given"
            left = {cell: plural(count, "look-ahead") for cell, count in report.eased.items()}
            givens = (f"{self._given(cell)}  # leaves {left[cell]}" for cell in report.cures)
            yield "\n".join([f"{head} eases it, as checked by solving it again:", *givens])
        elif report.cures is not None and not report.stopped:
            yield f"No single given was found that eases it much ({report.tried} tried)."

    def _given(self, cell: Cell) -> str:
        label = self.board.contents.labels[self.report.solutions[0][cell]].replace("-", "empty")
        return f"  given {self.board.name(cell)} {label}"

    def _cures(self) -> Iterator[str]:
        report = self.report
        if report.cures:
            head, givens = (
                "Any one of these givens" if report.cures[1:] else "This given",
                map(self._given, report.cures),
            )
            yield "\n".join([f"{head} makes the puzzle fair, as checked by solving it again:", *givens])
        elif report.cures is not None and not report.stopped:
            yield f"No single given was found that makes the puzzle fair ({report.tried} tried)."

    def _path(self) -> str:
        steps = self.report.steps or ()
        if not (step := hardest(steps)):
            return "Every cell is given."
        rating = difficulty(steps)
        lines = [f"Difficulty: {grade(rating)} ({rating:.1f} out of 10), in {plural(len(steps), 'step')}."]
        lines.append(_wrapped(f"Techniques, hardest first: {'; '.join(techniques(steps))}.", "", "  "))
        if step.technique != "Singles":
            lines += [f"The hardest is step {step.number} ({step.technique}):", _case_work(step.blocks, "  ")]
        return "\n".join(lines)

    def _spare(self) -> Iterator[str]:
        report = self.report
        if report.spare_lines:
            yield self._quoted("The solution stays unique without any one of these clues", report.spare_lines)
        if report.spare_givens:
            cells = listed(map(self.board.name, report.spare_givens))
            yield _wrapped(f"The solution stays unique without any one of these givens: {cells}.")
        if report.spare_lines == report.spare_givens == []:
            yield "Uniqueness needs every clue and every given."
        if report.unused_lines:
            yield self._quoted("The path never uses these clues", report.unused_lines)
        elif report.unused_lines is not None and self.model.puzzle.clues:
            yield "The path uses every clue."

    def _block(self) -> Iterator[str]:
        if not (wrong := mismatch(self.report)):
            return
        if wrong.cells:
            yield _wrapped(f"The solution block differs from the solution in {self._names(wrong.cells)}.")
        if wrong.houses:
            yield _wrapped(f"The solution block breaks {listed(wrong.houses)}.")
        if wrong.lines:
            yield self._quoted(
                "The solution block breaks " + ("at least one of these" if wrong.lines[1:] else "this"), wrong.lines
            )

    def _quoted(self, head: str, lines: Sequence[int]) -> str:
        text = split_lines(self.model.puzzle.text)
        quotes = (f"  line {line}: {UNSHOWABLE.sub('?', ' '.join(tidy(text[line - 1]).split()))}" for line in lines)
        return "\n".join([f"{head}:", *quotes])

    def _names(self, cells: Sequence[Cell]) -> str:
        return listed(map(self.board.name, cells)) if len(cells) <= _NAMED else plural(len(cells), "cell")

    def _grid(self, masks: Sequence[int]) -> str:
        placed = mask_of(cell for cell, mask in enumerate(masks) if single(mask))
        known = [*masks, *self.model.domains()[len(masks) :]]  # the rules' own variables stay open
        return text_grid(self.model, Figure(known, placed, pencil=mask_of(self.board.cells) & ~placed))
