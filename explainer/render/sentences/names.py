"""What a sentence is about, and its words for cells, digits and clues."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from explainer.model.argument import Among, Cited, Quota
from explainer.model.bits import highest, lowest, members, single
from explainer.model.constraints import ALWAYS, Constraint, Facts, Source, Var
from explainer.model.errors import Unsound
from explainer.model.phrases import either, framed, grouped, listed, spelled
from explainer.model.schemes import named_classes
from explainer.plan.sight import housemates, rule_between
from explainer.propagate.position import Position
from explainer.render.sentences.memory import Memory
from explainer.render.spans import steps_linked

FEW = 3


@dataclass
class Names:
    position: Position  # the reader's, just before the inference
    premises: Facts = field(default_factory=dict)
    conclusions: Facts | None = None  # None for a contradiction
    memory: Memory = field(default_factory=Memory)
    derives: Constraint | None = None
    kinds: tuple[tuple[int, str], ...] = ()  # the classes of digits that the rule has words for
    stated: set[Var] = field(default_factory=set)  # the premises that have been said, or need not be
    crowds: set[object] = field(default_factory=set)  # the sets of cells that an earlier case has named
    they: tuple[Var, ...] = ()  # cells that the sentence has just named together
    supposed: Facts = field(default_factory=dict)  # inside one case of the argument
    breaking: str = ""  # says that a case goes against what a house asks: "which is one too many"
    spoiling: str = ""  # the same, after "would": "take too many of them"
    quota: Quota | None = None  # the count that it goes against
    asides: dict[Var, str] = field(default_factory=dict)  # to follow a cell's name in a result: "from r1c1"
    outside: Position | None = None  # for a link of a case: the position before the supposition
    having: str = ""  # leads into what a clue then allows: "with that 7, "
    held: Among | None = None  # that digit, with its places
    ending: str = ""  # stands for the result, where that is a contradiction further up

    def __post_init__(self) -> None:
        self.model, self.board, self.known = self.position.model, self.position.board, self.position.domains

    def but(self, **changes: object) -> Self:
        """The same sentence goes on, with another goal."""
        return replace(self, **changes)  # type: ignore[arg-type]

    def name(self, var: Var) -> str:
        if self.model.variables[var].legend:
            self.memory.named[var] = None
        return self.memory.aliases.get(var, self.model.variables[var].name)

    def names(self, variables: Iterable[Var], last: str = "and") -> str:
        return listed(map(self.name, variables), last)

    def cells(self, variables: Iterable[Var], last: str = "and") -> str:
        """Like `names`, where their order does not matter: `r1c2 and r3c456`."""
        return listed(grouped(map(self.name, variables)), last)

    def places(self, cells: Sequence[Var], last: str = "and") -> str:
        """Like `cells`, with two of one row or column as one name too: `r78c4`."""
        return listed(grouped(map(self.name, cells), 3 if cells[2:] else 2), last)

    def digit(self, digit: int) -> str:
        return self.board.contents.name(digit)

    def a(self, digit: int) -> str:
        return self.board.contents.a(digit)

    def digits(self, digits: int, last: str = "or") -> str:
        return listed(map(self.digit, members(digits)), last)

    def some(self, digits: int) -> str:
        """`a 4`, or `4 and 5`."""
        return self.a(lowest(digits)) if single(digits) else self.digits(digits, "and")

    def several(self, digits: int) -> str:
        """`1, 2 and 4`; or `digits 1 to 6`, for a long run."""
        is_long = digits.bit_count() > FEW + 1 and self._is_run(0, digits)
        return f"digits {lowest(digits)} to {highest(digits)}" if is_long else self.digits(digits, "and")

    def _is_run(self, var: Var, mask: int) -> bool:
        return mask == (2 << highest(mask)) - (1 << lowest(mask)) and self._is_number(var)

    def _is_number(self, var: Var) -> bool:
        variable = self.model.variables[var]
        return all(variable.labels[value] == str(value) for value in members(variable.domain))

    def placing(self, var: Var, value: int) -> str:
        """`**r1c3 = 4**`"""
        variable = self.model.variables[var]
        if not self.model.is_cell(var):
            return variable.phrase(1 << value) if variable.phrase else f"{self.name(var)} = {variable.labels[value]}"
        text = f"{self.name(var)} = {variable.labels[value]}" if value else f"{self.name(var)} is empty"
        return text if self.position.supposed or self.supposed else f"**{text}**"

    def together(self, digits: int) -> str:
        return self.board.contents.together(digits)

    def class_word(self, digits: int) -> str:
        """`even`, `low`; or nothing, if there is no word for just these. A rule's own meaning of a word prevails."""
        own, word = self.model.classes, named_classes(self.board.digits).get(digits, "")
        word = own.get(digits, word * (word.isalpha() and word not in own.values()))
        return word * (not self.board.contents.lettered)

    def own_kinds(self, digits: int) -> tuple[tuple[int, str], ...]:
        """The classes that the puzzle's rules name, and their opposites, if these digits are one of them."""
        classes = self.model.classes.items() if digits in self.model.classes and self.class_word(digits) else ()
        return (*classes, *((self.board.anything & ~kind, f"not {word}") for kind, word in classes))

    def legends(self, form: str = "Write {}.", link: str = "for") -> list[str]:
        """What the letters stand for that have been used and not yet explained."""
        fresh = [var for var in self.memory.named if var not in self.memory.letters]
        self.memory.letters.update(fresh)
        meanings = listed(f"{self.name(var)} {link} {self.model.variables[var].legend}" for var in fresh)
        return [form.format(meanings)] if fresh else []

    def clue(self, clue: Cited | Constraint) -> str:
        """Its name; for an earlier result, the step that found it."""
        if name := clue.source.name:
            return f"the {clue.source.tag}" if name == self.memory.familiar and clue.source.tag else name
        number = self.memory.results.get(clue if isinstance(clue, Constraint) else clue.pieces[0], self.memory.step)
        return "the result above" if number == self.memory.step else steps_linked([number])

    def clues(self, pieces: Sequence[Constraint]) -> str:
        """Their names, with those of a kind together; for earlier results, the steps that found them."""
        steps = [self.memory.results.get(p, self.memory.step) for p in dict.fromkeys(pieces) if not p.source.name]
        earlier, here = sorted(set(steps) - {self.memory.step}), steps.count(self.memory.step)
        results = [steps_linked(earlier) if earlier else "", f"the result{'s' * (here > 1)} above" * bool(here)]
        return listed(filter(None, [clue_names(piece for piece in pieces if piece.source.name), *results]))

    def is_all_of(self, source: Source, cells: Iterable[Var]) -> bool:
        """Whether these are all the cells of a clue that the puzzle names."""
        own = {var for each in self.model.constraints if each.source.lines == source.lines for var in each.vars}
        return bool(source.name and source.lines) and own == set(cells)

    def now(self, is_due: bool = True) -> str:
        """Leads into what has just come about, unless the sentence before began so too."""
        self.memory.says_now |= (is_new := is_due and not self.memory.said_now)
        return "now " * is_new

    def again(self, clue: object) -> bool:
        """Whether the sentence before was about this too."""
        same, self.memory.clue = self.memory.clue == clue, clue
        return same

    def sees(self, a: Var, b: Var) -> bool:
        return self.model.is_cell(a) and bool(self.position.view.peers[a] >> b & 1)

    def shared(self, cells: Iterable[Var]) -> str:
        """The name of a house, or else a clue, that keeps all these cells apart; empty if there is none."""
        wanted = set(cells)
        shown = (c for c in self.position.view.apart if wanted <= set(c.vars))
        return next((c.source.name for c in shown if len(c.vars) > 2 or c.source.shows != ALWAYS), "")

    def share(self, cells: Sequence[Var]) -> str:
        """`share row 1`, or else `see each other`."""
        houses = (house for house in self.board.houses if set(cells) <= set(house.cells))
        return next(
            (f"share {house.name}" for house in houses), framed("share ", self.shared(cells)) or "see each other"
        )

    def housed(self, cells: Sequence[Var]) -> str:
        """` (both in box 1)`, to follow their names; or else ` (which see each other)`."""
        house = self.shared(cells)
        return f" ({'all' if cells[2:] else 'both'} in {house})" if house else " (which see each other)"

    def are_housemates(self, a: Var, b: Var) -> bool:
        """Whether a row, a column or a box has both."""
        return self.model.is_cell(a) and bool(self.position.view.kept(housemates)[a] >> b & 1)

    def rules_of_sight(self, targets: Iterable[Var], cells: Sequence[Var]) -> str:
        """`a knight's move`, where some of these pairs see each other in no row, column or box."""
        pairs = ((a, b) for a in targets for b in cells if self.sees(a, b) and not self.are_housemates(a, b))
        rules = (rule_between(self.position, a, b) for a, b in pairs)
        return listed(list(dict.fromkeys(rule.sight or rule.name for rule in rules))[:2])

    def otherwise(self, targets: Iterable[Var], cells: Sequence[Var]) -> str:
        some = list(targets)
        is_mixed = any(self.are_housemates(a, b) for a in some for b in cells)
        return framed(" (counting " if is_mixed else " (by ", self.rules_of_sight(some, cells), ")")

    def seeing(self, targets: Sequence[Var], cells: Sequence[Var], by_name: bool = False) -> str:
        """`sees both by a knight's move`. For many cells, a step names a rule beside the houses only once."""
        if blind := [(a, b) for a in targets for b in cells if not self.sees(a, b)]:
            raise Unsound(f"a sentence says that {self.name(blind[0][0])} sees {self.name(blind[0][1])}")
        them = f"all {spelled(len(cells))}" if cells[2:] else "both" if cells[1:] else "it"
        them = self.cells(cells) if by_name else them
        rule, verb = self.rules_of_sight(targets, cells), "see" if targets[1:] else "sees"
        if not any(self.are_housemates(a, b) for a in targets for b in cells):
            return f"{verb} {them}{framed(' by ', rule)}"
        return f"{verb} {them}{framed(' (counting ', rule * (self.memory.is_new(rule) or len(targets) <= FEW), ')')}"

    @property
    def is_true(self) -> bool:
        """Whether what is being said holds outright, so that a later step may point back to it."""
        return self.is_lasting and not self.position.supposed

    @property
    def is_lasting(self) -> bool:
        """Whether it holds beyond this sentence: outright, or for the rest of a look-ahead's case."""
        return not (self.supposed or self.ending or self.conclusions is None)

    def when(self, step: int) -> str:
        return "above" if step == self.memory.step else f"in {steps_linked([step])}"


def clue_names(clues: Iterable[Constraint]) -> str:
    """`rows 1 and 2, box 5 and the cages at r1c1 and r1c4`"""
    plurals = {"r": "rows", "c": "columns", "b": "boxes"}
    kinds: dict[str, dict[str, str]] = {}
    for source in (clue.source for clue in clues):
        plural, own = (plurals[source.house[0]], source.house[1:]) if source.house else source.among
        kinds.setdefault(plural or source.name, {})[own] = source.name
    return listed(
        f"{plural} {listed(sorted(some))}" if len(some) > 1 else either(some.values()) for plural, some in kinds.items()
    )
