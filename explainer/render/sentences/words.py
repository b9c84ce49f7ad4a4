"""The clauses that every sentence is built from: names of cells, facts about them, and results."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import singledispatch
from itertools import combinations, groupby
from typing import NamedTuple

from explainer.model.argument import Among, Argument, Bound, Cited, Fillings, Need
from explainer.model.bits import highest, lowest, mask_of, members, single, union
from explainer.model.constraints import ALWAYS, Constraint, Facts, Source, Var
from explainer.model.phrases import capital, either, framed, grouped, listed, spelled
from explainer.model.schemes import named_classes, parities
from explainer.plan.sight import in_sight
from explainer.propagate.position import Position
from explainer.render.pencil import Pencil
from explainer.render.pointers import MOST_POINTERS
from explainer.render.sentences.sightings import sighted
from explainer.render.spans import steps_linked

_FEW = 3


class Said(NamedTuple):
    lines: str  # Markdown about this very case, ending in the conclusion; a line is a paragraph, or "- " and an item
    idea: str = ""  # the general reason; a guide gives it once, not at every use

    @property
    def text(self) -> str:
        """As one paragraph."""
        return " ".join(line.removeprefix("- ") for line in self.lines.split("\n"))


@dataclass
class Memory:
    """What a guide has told so far."""

    results: dict[Constraint, int] = field(default_factory=dict)  # derived constraints, with their steps
    step: int = 0
    full: bool = False
    whole_singles: bool = False
    pencil: Pencil = field(default_factory=Pencil)
    marked: bool = False  # this step is printed with its candidates
    premises: Facts = field(default_factory=dict)  # of the last sentence
    follows: bool = False  # the next sentence rests on the last
    says_now: bool = False  # this sentence opens with "now"
    said_now: bool = False  # and the last one did
    case: Facts = field(default_factory=dict)  # all that the case at hand has concluded
    via: str = ""  # the way that the last sentence went: "along the whisper"
    line: str = ""  # the last line that was read in turns
    ideas: set[str] = field(default_factory=set)
    equations: list[object] = field(default_factory=list)  # those that have been given with their reasons
    named: dict[Var, None] = field(default_factory=dict)  # the letters that the guide has used
    letters: set[Var] = field(default_factory=set)  # and those that it has explained
    heard: Facts = field(default_factory=dict)  # what this step has said of variables with a chorus
    familiar: str = ""  # the clue that the last sentence was about, if this one is too
    clue: object = None  # what the last sentence was about
    shown: Facts = field(default_factory=dict)  # and what it concluded
    pointed: set[int] = field(default_factory=set)  # the earlier steps that this one has named, or need not
    sources: dict[Var, list[int]] = field(default_factory=dict)  # the steps behind the facts that are about to be said
    marks: Facts = field(default_factory=dict)  # what those steps said of them
    lists: dict[object, tuple[Fillings, int]] = field(default_factory=dict)  # each clue's last list, with its step
    passing: set[Constraint] = field(default_factory=set)  # derived constraints that no later step uses
    bounds: dict[object, tuple[Bound, int]] = field(default_factory=dict)  # each long sum's last bound, with its step
    takers: dict[object, int] = field(default_factory=dict)  # the steps that have shown what cells take of a kind
    need: Need | None = None  # the places that the last sentence pointed from
    listed: Fillings | None = None  # the list that the last sentence gave
    laws: set[object] = field(default_factory=set)  # what this step has said of its clues
    sighted: Facts = field(default_factory=dict)  # the digits that this step has said each cell sees
    promised: set[int] = field(default_factory=set)  # the later steps that have been pointed to
    sightings: set[tuple[Var, Var]] = field(default_factory=set)  # placed cells, each with one that it is said to see
    unseen: dict[Var, list[Var]] = field(default_factory=dict)  # open cells, with those that are yet to be named
    aliases: dict[Var, str] = field(default_factory=dict)  # names that stand for the variables' own

    def begin(self, step: int, results: Iterable[Constraint]) -> None:
        self.step, self.clue, self.listed = step, None, None
        self.heard, self.shown, self.pointed, self.laws = {}, {}, {step - 1}, set()
        self.follows, self.said_now, self.via, self.sighted = False, False, "", {}
        self.results |= dict.fromkeys(results, step)

    def fork(self) -> Memory:
        """For trying some words out."""
        other = copy(self)
        vars(other).update(
            {name: copy(kept) for name, kept in vars(self).items() if isinstance(kept, set | dict | list)}
        )
        return other

    def sentence(self, said: Said, in_lines: bool = False) -> str:
        """With its general reason, the first time."""
        fresh, text = said.idea and said.idea not in self.ideas, said.lines if in_lines else said.text
        self.ideas.add(said.idea)
        return f"{said.idea} {text}" if fresh else text


@singledispatch
def tell(node: Argument, w: Words) -> str:
    """The node as whole sentences, which end in the result."""
    raise NotImplementedError(node.form)


@dataclass
class Words:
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
    asides: dict[Var, str] = field(default_factory=dict)  # to follow a cell's name in a result: "from r1c1"
    outside: Position | None = None  # for a link of a case: the position before the supposition
    having: str = ""  # leads into what a clue then allows: "with that 7, "
    held: Among | None = None  # that digit, with its places
    ending: str = ""  # stands for the result, where that is a contradiction further up

    def __post_init__(self) -> None:
        self.model, self.board, self.known = self.position.model, self.position.board, self.position.domains

    def but(self, **changes: object) -> Words:
        """The same sentence goes on, with another goal."""
        return replace(self, **changes)  # type: ignore[arg-type]

    # Names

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

    def several(self, digits: int) -> str:
        """`1, 2 and 4`; or `digits 1 to 6`, for a long run."""
        is_long = digits.bit_count() > _FEW + 1 and self._is_run(0, digits)
        return f"digits {lowest(digits)} to {highest(digits)}" if is_long else self.digits(digits, "and")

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

    def rules_of_sight(self, targets: Iterable[Var], cells: Sequence[Var]) -> str:
        """`a knight's move`, where some of these pairs see each other in no row, column or box."""
        pairs = [{a, b} for a in targets for b in cells if self.sees(a, b)]
        pairs = [pair for pair in pairs if not any(pair <= set(house.cells) for house in self.board.houses)]
        rules = (next(c for c in self.position.view.apart if pair <= set(c.vars)).source for pair in pairs)
        return listed(list(dict.fromkeys(rule.sight or rule.name for rule in rules))[:2])

    def otherwise(self, targets: Iterable[Var], cells: Sequence[Var]) -> str:
        return framed(" (by ", self.rules_of_sight(targets, cells), ")")

    def seeing(self, targets: Sequence[Var], cells: Sequence[Var]) -> str:
        """`sees both by a knight's move`. Where houses do some of the seeing, a step names the other rule once."""
        them = f"all {spelled(len(cells))}" if cells[2:] else "both" if cells[1:] else "it"
        rule, verb = self.rules_of_sight(targets, cells), "see" if targets[1:] else "sees"
        if not any(
            a in house.cells and b in house.cells for house in self.board.houses for a in targets for b in cells
        ):
            return f"{verb} {them}{framed(' by ', rule)}"
        is_new = rule not in self.memory.laws
        self.memory.laws.add(rule)
        return f"{verb} {them}{framed(' (counting ', rule * is_new, ')')}"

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

    # Facts

    def mask(self, var: Var) -> int:
        """What the premises, and the case at hand, allow."""
        return self.premises.get(var, -1) & self.supposed.get(var, -1) & self.model.variables[var].domain

    def left(self, var: Var) -> int:
        """Those of them that the reader still has."""
        return self.mask(var) & self.known[var] or self.mask(var)

    def value(self, var: Var) -> int:
        self.stated.add(var)
        return lowest(self.left(var))

    def values(self, var: Var, mask: int, last: str = "or") -> str:
        return listed((self.model.variables[var].labels[value] for value in members(mask)), last)

    def claim(self, var: Var, mask: int) -> str:
        """`3 or 4`, `even`, `at least 6`, `not 5`: the plainest words for just these values."""
        domain = self.model.variables[var].domain
        mask, lacking = mask & domain, domain & ~mask
        if not single(mask) and (kind := self.kind(var, mask)):
            return kind
        if self.is_denial(var, mask):
            return f"not {self.values(var, lacking)}"
        is_range = mask.bit_count() > _FEW and self._is_run(var, mask)
        return f"from {lowest(mask)} to {highest(mask)}" if is_range else self.values(var, mask)

    def is_denial(self, var: Var, mask: int) -> bool:
        """Whether these values are best named by the few that they lack."""
        lacking = (self.model.variables[var].domain & ~mask).bit_count()
        return 0 < lacking <= _FEW and lacking < mask.bit_count() - 1 and not self.kind(var, mask)

    def _is_run(self, var: Var, mask: int) -> bool:
        return mask == (2 << highest(mask)) - (1 << lowest(mask)) and self._is_number(var)

    def _is_number(self, var: Var) -> bool:
        variable = self.model.variables[var]
        return all(variable.labels[value] == str(value) for value in members(variable.domain))

    def kind(self, var: Var, mask: int) -> str:
        """A class or a bound that is just these values."""
        domain = self.model.variables[var].domain
        if word := next((word for kind, word in self.kinds if kind & domain == mask and self.model.is_cell(var)), ""):
            return word
        if not self._is_number(var) or mask.bit_count() < _FEW or (domain & ~mask).bit_count() < 2:
            return ""
        odd = mask_of(value for value in members(domain) if value % 2)
        ends = {
            domain >> lowest(mask) << lowest(mask): f"at least {lowest(mask)}",
            domain & (2 << highest(mask)) - 1: f"at most {highest(mask)}",
        }
        step = lowest(mask)
        if step > 2 and self.model.variables[var].legend and mask == mask_of(range(step, highest(mask) + 1, step)):
            return f"a multiple of {step} up to {highest(mask)}"
        return (ends | {odd: "odd", domain & ~odd: "even"}).get(mask, "")

    def clauses(self, facts: Facts) -> str:
        """`r1c1 is 4, and r1c2 and r1c3 are odd`"""
        return joined(self._claims(facts))

    def _claims(self, facts: Facts) -> list[str]:
        kinds = {v.near[0]: var for var in facts if (v := self.model.variables[var]).states and single(facts[var])}
        both = {cell: var for cell, var in kinds.items() if cell in facts and not self.asides}
        said, rest = self._in_chorus({v: mask for v, mask in facts.items() if v not in {*both, *both.values()}})
        for cell, var in both.items():
            self.memory.heard[var] = facts[var]
            state = self.model.variables[var].states[lowest(facts[var])]
            said.append(f"{self.name(cell)} is {state} and is {self.claim(cell, facts[cell])}")
        facts = rest
        claims: dict[str, list[Var]] = {clause: [] for clause in said}
        for var, mask in facts.items():
            if phrase := self.model.variables[var].phrase:
                claims.setdefault(phrase(mask), [])
            else:
                claims.setdefault(self.claim(var, mask), []).append(var)
        return self._each(claims)

    def _in_chorus(self, facts: Facts) -> tuple[list[str], Facts]:
        """The clauses for variables that are spoken of together, and the other facts."""
        groups: dict[Callable[[Facts], list[str]] | None, Facts] = {}
        for var, mask in facts.items():
            groups.setdefault(self.model.variables[var].chorus, {})[var] = mask
        self.memory.heard |= {var: mask for var, mask in facts.items() if self.model.variables[var].chorus}
        return [clause for chorus, some in groups.items() if chorus for clause in chorus(some)], groups.get(None, {})

    def _each(self, claims: dict[str, list[Var]]) -> list[str]:
        return [f"{self._subject(who)} {'are' if who[1:] else 'is'} {c}" if who else c for c, who in claims.items()]

    def _subject(self, who: Sequence[Var]) -> str:
        if self.asides.keys() >= set(who):
            alike = groupby(who, self.asides.__getitem__)
            return listed(f"{self.cells(some)} ({aside})" for aside, some in alike)
        return ("they" if who[1:] else "it") if set(who) == set(self.they) else self.cells(who)

    def since(self, variables: Iterable[Var] | None = None, lead: str = " (", end: str = ")") -> str:
        """` (step 3)`: where these variables, or all, lost the candidates that their houses do not rule out.

        The step just before needs no naming by itself, and nor do those that this step has named.
        """
        sources, named = self.memory.sources, list(self.premises if variables is None else variables)
        steps = {step for var in list(sources if variables is None else named) for step in sources.pop(var, ())}
        is_new = steps - self.memory.pointed and len(steps) <= MOST_POINTERS
        self.memory.pointed |= steps
        pointer = steps_linked(sorted(steps)) if is_new else ""
        if lead == " (" and (seen := self._sighted([var for var in named if var in self.premises], len(named) == 1)):
            return f" ({seen}{framed('; see also ', pointer)})"
        return framed(lead, pointer, end)

    def _sighted(self, cells: Iterable[Var], is_it: bool) -> str:
        """The digits that these cells see in no house, if they are few. A guide gives each once."""
        unseen = self.memory.unseen
        some = {cell: unseen.pop(cell) for cell in cells if cell in unseen}
        self.memory.sightings.update((holder, cell) for cell, holders in some.items() for holder in holders)
        return joined(sighted(self.position, some, is_it)) * (len({h for hs in some.values() for h in hs}) <= _FEW)

    def _in_this_case(self, facts: Facts) -> str:
        """`with r1c1 = 4, `: the digits placed under a supposition that these facts rest on; or just `now `."""
        if not (outside := self.outside):
            return ""
        holders, clashing = dict[Var, None](), self.board.contents.clashing
        for var, mask in facts.items():
            if self.model.is_cell(var) and not self.position.placed >> var & 1:
                gone = outside.domains[var] & ~mask & self.memory.case.get(var, -1)
                for other in members(self.position.view.peers[var] & self.position.placed & ~outside.placed):
                    if self.known[other] and gone & clashing[lowest(self.known[other])]:
                        holders[other] = None
        if not holders or frozenset(holders) in self.memory.laws:
            return ""
        self.memory.laws.add(frozenset(holders))
        digits = listed(self.placing(cell, lowest(self.known[cell])) for cell in holders)
        return self.now() if len(holders) > 2 or holders.keys() <= {*self.memory.shown, *facts} else f"with {digits}, "

    def facts(self, variables: Iterable[Var] | None = None, bracketed: bool = False) -> str:
        """The premises about these variables, or about all, that have not been said. Empty if there are none."""
        chosen = [var for var in self.premises if var not in self.stated and (variables is None or var in variables)]
        self.stated.update(chosen)
        chosen.sort(key=lambda var: var in self.memory.sources)  # a step is named next to the facts that it gave
        facts = {v: self._live(v, chosen) for v in chosen if self.model.variables[v].domain & ~self.premises[v]}
        alike: dict[tuple[int, bool], list[Var]] = {}
        unseen = {mask for var, mask in facts.items() if not self._seen(var, mask)}
        for var, mask in list(facts.items()):
            if mask not in unseen and (seen := self._seen(var, mask)):
                alike.setdefault(seen, []).append(var)
                self.memory.sighted[var] = self.memory.sighted.get(var, 0) | seen[0]
                del facts[var]
        seeing = [
            f"{self._subject(who)} {'also ' * more}see{'s' * (not who[1:])} {self._some(digits)}"
            for (digits, more), who in alike.items()
        ]
        self.memory.laws.update(facts.items())
        if bracketed:
            whence = self.since(facts, ", by ", "") + framed(": ", self._sighted(facts, False))
            return (joined(seeing + self._claims(facts)) if seeing else self.clauses(facts)) + whence
        return self._sourced(seeing, facts)

    def _sourced(self, clauses: list[str], facts: Facts) -> str:
        """Those clauses and these facts, with each step named beside the facts that it gave."""
        sources, by_steps = self.memory.sources, dict[frozenset[int], Facts]()
        for var, mask in facts.items():
            steps = frozenset(step for v, like in facts.items() if like == mask for step in sources.get(v, ()))
            by_steps.setdefault(steps, {})[var] = mask
        if not all(map(self.model.is_cell, facts)):  # those are spoken of together
            by_steps = {frozenset(): facts}
        if not clauses and len(by_steps) < 2 and not self._in_part_seen(facts):
            return self.clauses(facts) + self._whence(facts)
        for _, some in sorted(by_steps.items(), key=lambda item: bool(item[0])):
            *first, last = self._in_part_seen(some) or self._claims(some) or [""]
            clauses = [*clauses, *first, last + self._whence(some)]
        return joined(list(filter(None, clauses)))

    def _whence(self, facts: Facts) -> str:
        return self.since(facts, end=framed(" ruled out ", self._partly(facts)) + ")")

    def _in_part_seen(self, facts: Facts) -> list[str]:
        """`r1c1 sees a 9 and is not 4`, where the step that is about to be named gave only the second half."""
        var, *more = cells = list(facts) or [-1]
        if any(facts[other] != facts[var] for other in more) or not self.board.contents.one_digit:
            return []
        if set(self.memory.sources.get(var, ())) <= self.memory.pointed or not all(map(self.model.is_cell, cells)):
            return []
        lacking = self.board.anything & ~facts[var]
        seen = lacking & ~union(in_sight(self.position, cell) for cell in cells)
        if not self.is_denial(var, facts[var]) or seen in (0, lacking):
            return []
        sees, be = ("see", "are") if more else ("sees", "is")
        return [f"{self._subject(cells)} {sees} {self._some(seen)} and {be} not {self.digits(lacking & ~seen)}"]

    def _partly(self, facts: Facts) -> str:
        """The class that earlier steps took from a cell, where its fact says more than they did."""
        (var, *more), words = [var for var in facts if var in self.memory.sources] or [-1], dict(self.kinds)
        if more or var not in self.memory.marks or facts[var] not in words:
            return ""
        lost = self.board.anything & ~self.memory.marks[var]
        return words.get(lost, "") * (lost | facts[var] != self.board.anything and words.get(lost, "").isalpha())

    def _some(self, digits: int) -> str:
        return self.a(lowest(digits)) if single(digits) else self.digits(digits, "and")

    def _seen(self, var: Var, mask: int) -> tuple[int, bool] | None:
        """The few digits in a cell's houses that give a fact; and whether it also takes the sentence before."""
        if not self.model.is_cell(var) or not self.board.contents.one_digit or self.position.placed >> var & 1:
            return None
        lacking = self.model.variables[var].domain & ~mask
        rest, is_alone = lacking & self.memory.shown.get(var, -1), len(self.premises) == 1
        for digits in (lacking, rest) if is_alone else (lacking,):
            if 0 < digits.bit_count() <= (_FEW if self.is_denial(var, mask) else 2) and not single(mask):
                is_said = digits != lacking and not digits & ~self.memory.sighted.get(var, 0)
                if not digits & in_sight(self.position, var) and not is_said:
                    return digits, digits != lacking
        return None

    def news(self) -> str:
        """The facts that have not been said, to open a sentence. In a case, it says what has brought them about."""
        lead = self._in_this_case({var: mask for var, mask in self.premises.items() if var not in self.stated})
        return framed(lead or self._narrowed_before() or self._narrowed_now(), self.facts())

    def _narrowed_now(self) -> str:
        """`now `, before the few candidates of a cell that the sentence before has narrowed less far."""
        (var, *more), shown = [var for var in self.premises if var not in self.stated] or [-1], self.memory.shown
        if more or var not in shown or not self.model.is_cell(var) or self.premises[var].bit_count() > _FEW:
            return ""
        return self.now(
            bool(shown[var] & self.board.anything & ~self.premises[var]) and not self._seen(var, self.premises[var])
        )

    def _narrowed_before(self) -> str:
        """In a case, the earlier candidates of a cell of which more is about to be said than has just been shown."""
        (var, *more), shown = [var for var in self.premises if var not in self.stated] or [-1], self.memory.shown
        if more or not self.outside or var not in shown or not self.model.is_cell(var):
            return ""
        had, domain = self.outside.domains[var], self.model.variables[var].domain
        if (
            not shown[var] & self.memory.case.get(var, -1) & domain & ~self.premises[var]
            or had & shown[var] & ~self.premises[var]
        ):
            return ""
        return f"as it had to be {self.values(var, had)}, " * (had.bit_count() <= 2 * _FEW and len(shown) == 1)

    def _live(self, var: Var, others: Sequence[Var]) -> int:
        """A premise that is read out value by value names none that the reader has lost."""
        mask = self.premises[var]
        if self.model.variables[var].phrase or self.claim(var, mask) != self.values(var, mask):
            return mask
        return mask & union(self.known[other] for other in others if self.premises[other] == mask) or mask

    # Results

    def placing(self, var: Var, value: int) -> str:
        """`**r1c3 = 4**`"""
        variable = self.model.variables[var]
        if not self.model.is_cell(var):
            return variable.phrase(1 << value) if variable.phrase else f"{self.name(var)} = {variable.labels[value]}"
        text = f"{self.name(var)} = {variable.labels[value]}" if value else f"{self.name(var)} is empty"
        return text if self.position.supposed or self.supposed else f"**{text}**"

    def result(self, denied: bool = False) -> str:
        """`r1c2 is 3 or 5 and **r1c3 = 4**`. With `denied`, it says what the cells are not."""
        if self.ending or self.conclusions is None:
            return self.ending
        (outright, rest), claims = self._in_chorus(self.conclusions), dict[str, list[Var]]()
        alike: dict[int, list[Var]] = {}
        leaving: Facts = {}
        for var, mask in rest.items():
            variable, left = self.model.variables[var], self.known[var] & mask
            if single(plain := mask & variable.domain) or single(plain := mask & self.mask(var)):
                outright.append(self.placing(var, lowest(plain)))
                continue
            if not single(left) and self.known[var] & ~mask and not self.known[var] & ~mask & ~self._taken_from(var):
                continue
            if variable.phrase:
                claims.setdefault(variable.phrase(mask & variable.domain), [])
            else:
                rest_of_it = mask & variable.domain & ~self._taken_from(var)  # a short list names no digit just placed
                is_short = (mask & variable.domain).bit_count() <= _FEW + 1 and (left & rest_of_it).bit_count() > 1
                alike.setdefault(rest_of_it if is_short and not denied else mask & variable.domain, []).append(var)
            if single(left) and (self.model.is_cell(var) or not variable.phrase):
                leaving[var] = mask
        for shown, some in sorted(alike.items(), key=lambda item: not leaving.keys().isdisjoint(item[1])):
            claims.setdefault(self._outcome(some, shown, denied), []).extend(some)
        return joined([*outright, *self._each(claims)]) + self.leaving(leaving, not denied)

    def leaving(self, shown: Facts, with_sight: bool = True) -> str:
        """`, leaving **r1c1 = 7** (it sees 8 and 9)`: those that have one candidate left, with where the rest went."""
        left = {var: self.known[var] & mask for var, mask in shown.items() if single(self.known[var] & mask)}
        text = listed(self.placing(var, lowest(mask)) for var, mask in left.items())
        if len(left) == 1 and self.model.is_cell(cell := min(left)):
            had, kept = self.known[cell], shown[cell] & self.board.anything
            is_few = 1 < had.bit_count() <= _FEW + 1 and kept & ~had and self.is_true
            if with_sight and self._sees_the_rest(cell, kept):
                text += f" (it {self.lacks(cell, kept & ~had)})"
            elif seen := self._sighted([cell], True):
                text += f" ({seen})"
            elif (cell, had) in self.memory.laws:
                pass  # the step has just given its candidates
            elif is_few and ((steps := self.since([cell], ", by ", "")) or with_sight and self.kind(cell, kept)):
                text += f" (it was {self.values(cell, had)}{steps})"
        return framed(", leaving ", text)

    def _sees_the_rest(self, var: Var, shown: int) -> bool:
        """Whether the grid's digits take from a cell the few of these that it no longer has."""
        if not self.model.is_cell(var) or not self.board.contents.one_digit or self.position.supposed or self.supposed:
            return False
        rest = shown & self.board.anything & ~self.known[var]
        return 0 < rest.bit_count() <= _FEW + bool(self.kind(var, shown)) and not rest & in_sight(self.position, var)

    def lacks(self, cell: Var, digits: int) -> str:
        """`sees 8 and 9`; or `cannot be 8 or 9`, if the grid's digits do not show that."""
        is_seen = self.board.contents.one_digit and not digits & in_sight(self.position, cell)
        return f"sees {self._some(digits)}" if is_seen else f"cannot be {self.values(cell, digits)}"

    def copies(self, cells: Sequence[Var], digit: int) -> tuple[str, list[Var]]:
        """`the 6s in r4c1 and r9c2`: a few placed digits that these cells see; with the cells that see none."""
        placed = [cell for cell in members(self.position.placed) if self.known[cell] == 1 << digit]
        holders, left = list[Var](), list(cells)
        while seen := max(([cell for cell in left if self.sees(cell, at)] for at in placed), key=len, default=[]):
            holders.append(next(at for at in placed if all(self.sees(cell, at) for cell in seen)))
            left = [cell for cell in left if cell not in seen]
        if not 0 < len(holders) <= _FEW or not self.board.contents.one_digit:
            return "", list(cells)
        return f"the {self.digit(digit)}{'s' * (len(holders) > 1)} in {self.names(sorted(holders))}", left

    def shut_out(self, cells: Iterable[Var], digit: int) -> str:
        """`, as the other open cells see the 6 in r4c1`: why these cells cannot take a digit, if that is short."""
        cells = list(cells)
        copies, left = self.copies(others := [cell for cell in cells if not single(self.known[cell])], digit)
        if not copies or left[2:]:
            return self.since(cells)
        seeing = [cell for cell in others if cell not in left]
        who = self.cells(seeing) if left or not seeing[1:] else "the other open cells"
        rest = framed(", and ", self.cells(left), f" cannot be {self.digit(digit)}") + self.since(cells)
        return f", as {who} see{'s' * (not seeing[1:])} {copies}{rest}"

    def _taken_from(self, var: Var) -> int:
        """The digits that the result places in its sight, which go without saying."""
        left = (self.known[v] & mask for v, mask in (self.conclusions or {}).items() if self.sees(v, var))
        return union(filter(single, left)) if self.model.is_cell(var) else 0

    def _outcome(self, some: Sequence[Var], shown: int, denied: bool) -> str:
        """What variables that an argument treats alike are left with, or what they lose. No dead value is named."""
        var, had = some[0], union(self.known[var] for var in some)
        left, lost = had & shown, had & ~shown
        is_apart = all(self.sees(a, b) for a, b in combinations(some, 2))
        if not denied and shown.bit_count() == len(some) and is_apart:
            self.memory.laws.add((frozenset(some), shown))
            return self.together(shown)
        if is_apart and 1 < len(some) == left.bit_count() < lost.bit_count() and self.board.contents.one_digit:
            if not any(single(self.known[var] & shown) for var in some):
                self.memory.laws.add((frozenset(some), left))
                return f"down to {self.together(left)}"
        if not denied and (kind := self.kind(var, shown)):
            if shown in parities(self.board) and left.bit_count() == 2 and self.is_true and self.model.is_cell(var):
                return f"{kind} ({self.values(var, left)})"
            return next((word for each, word in self.kinds if each == left and self.model.is_cell(var)), kind)
        if (
            not denied
            and lost.bit_count() > 2
            and left == shown
            and shown.bit_count() > _FEW
            and self._is_run(var, shown)
        ):
            return f"from {lowest(shown)} to {highest(shown)}"
        is_seen = not denied and not some[1:] and self._sees_the_rest(var, shown)
        if single(left) and (is_seen or shown.bit_count() <= min(_FEW, lost.bit_count())):
            return self.values(var, shown)
        if (
            not denied
            and left != shown
            and 1 < left.bit_count() < min(lost.bit_count(), _FEW) + 1
            and lost.bit_count() > 2
        ):
            self.memory.sighted |= dict.fromkeys(some, shown & ~left)
            return f"down to {self.values(var, left)}"
        fewer = lost.bit_count() < left.bit_count() - (left == shown) or denied or left.bit_count() < 2
        if lost and (fewer or left != shown and lost.bit_count() <= _FEW):
            return f"not {self.values(var, lost)}"
        return self.claim(var, left)

    def cleared(self, cells: Sequence[Var], digits: int) -> str:
        """That no cell which sees all of these holds the digits: by naming their houses, where that is shorter."""
        targets = self.conclusions or {}
        houses = self.round(cells, targets)
        beyond = [cell for cell in targets if not any(cell in house.vars for house in houses)]
        inside = [cell for cell in targets if cell not in beyond]
        is_whole = len(inside) >= _FEW or not all(house.source.house for house in houses)
        is_plain = not is_whole and not beyond
        if self.ending or is_plain or set(targets) & set(cells):
            return self.result(denied=True)
        if beyond and not self.board.contents.one_digit:
            return self.result(denied=True) + self.otherwise(beyond, cells)

        def leaving(some: Sequence[Var]) -> str:
            return self.leaving({var: targets[var] for var in some}, with_sight=False)

        others = beyond if is_whole else list(targets)
        verb = "are" if others[1:] else "is"
        seeing = f"{self.cells(others)}, which {self.seeing(others, cells)}" if others else ""
        if not is_whole:
            lost = digits & union(self.known[c] for c in others)
            denial = "none of those digits" if lost.bit_count() > _FEW else f"not {self.digits(lost)}"
            return f"{seeing}, {verb} {denial}{leaving(others)}"
        text = f"no other cell of {either(house.source.name for house in houses)} {self.board.contents.has(digits)}"
        return text + leaving(inside) + (f". Nor {verb} {seeing}{leaving(others)}" if others else "")

    def round(self, cells: Sequence[Var], targets: Iterable[Var]) -> list[Constraint]:
        """The houses, and then the clues without repeats, that have all these cells and a further target."""
        found, left = list[Constraint](), set(targets)
        for each in sorted(self.position.view.apart, key=lambda each: not each.source.house):
            is_named = each.source.house or len(each.vars) > _FEW and cells[1:]
            if is_named and set(cells) <= set(each.vars) and left.intersection(each.vars):
                found.append(each)
                left.difference_update(each.vars)
        return found

    def just_shown(self) -> list[Var]:
        """The variables that the sentence before was about, if it gave all that the premises say of them."""
        shown = self.memory.shown
        known = all(
            var in self.premises and not shown[var] & self.model.variables[var].domain & ~self.premises[var]
            for var in shown
        )
        return list(shown) if known and not self.supposed and not self.ending else []

    def so(self, reason: str, denied: bool = False) -> str:
        """A whole sentence: the reason, then the result."""
        return f"{reason}, so {self.result(denied)}." if reason else f"{self.result(denied)}."

    def given(self) -> str:
        """The facts that have not been said, as a sentence with a space after it; or nothing."""
        return f"{capital(facts)}. " if (facts := self.news()) else ""


def joined(clauses: Sequence[str]) -> str:
    """Clauses with "and" before the last, and a comma too where they have lists of their own."""
    if len(clauses) > 1 and any(" and " in clause or ", " in clause for clause in clauses):
        return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
    return listed(clauses)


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
