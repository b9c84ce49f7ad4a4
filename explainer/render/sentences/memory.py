"""What a guide has told so far, so that each sentence can leave it unsaid or point back to it."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from explainer.model.argument import Bound, Fillings, Need
from explainer.model.constraints import Constraint, Facts, Var
from explainer.render.pencil import Note, Pencil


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
    needs_marks: bool = False  # it has leaned on some that no few words account for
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
    last: Facts = field(default_factory=dict)  # the same, though a paragraph has ended since
    pointed: set[int] = field(default_factory=set)  # the earlier steps that this one has named, or need not
    sources: dict[Var, list[Note]] = field(default_factory=dict)  # what lies behind the facts that are about to be said
    lists: dict[object, tuple[Fillings, int]] = field(default_factory=dict)  # each clue's last list, with its step
    passing: set[Constraint] = field(default_factory=set)  # derived constraints that no later step uses
    bounds: dict[object, tuple[Bound, int]] = field(default_factory=dict)  # each long sum's last bound, with its step
    chains: dict[object, tuple[list[int], int]] = field(default_factory=dict)  # each route's digits, with its step
    takers: dict[object, int] = field(default_factory=dict)  # the steps that have shown what cells take of a kind
    need: Need | None = None  # the places that the last sentence pointed from
    listed: Fillings | None = None  # the list that the last sentence gave
    facts: set[tuple[Var, int]] = field(default_factory=set)  # the candidates that this step has given
    recalled: set[tuple[Var, int]] = field(default_factory=set)  # and those that its singles have from earlier steps
    sets: set[tuple[frozenset[Var], int]] = field(default_factory=set)  # the cells that it has named with their digits
    remarks: set[object] = field(default_factory=set)  # whatever else a step says only once
    sighted: Facts = field(default_factory=dict)  # the digits that this step has said each cell sees
    promised: set[int] = field(default_factory=set)  # the later steps that have been pointed to
    sightings: set[tuple[Var, Var]] = field(default_factory=set)  # placed cells, each with one that it is said to see
    unseen: dict[Var, list[Var]] = field(default_factory=dict)  # open cells, with those that are yet to be named
    aliases: dict[Var, str] = field(default_factory=dict)  # names that stand for the variables' own

    def begin(self, step: int, results: Iterable[Constraint]) -> None:
        self.step, self.clue, self.listed = step, None, None
        self.heard, self.shown, self.last, self.pointed = {}, {}, {}, {step - 1}
        self.facts, self.recalled, self.sets, self.remarks = set(), set(), set(), set()
        self.follows, self.said_now, self.needs_marks, self.via, self.sighted = False, False, False, "", {}
        self.results |= dict.fromkeys(results, step)

    def steps_behind(self, var: Var) -> set[int]:
        return {note.step for note in self.sources.get(var, ())}

    def is_new(self, remark: object) -> bool:
        """Whether this step has yet to say it. From now on, it has."""
        is_said = remark in self.remarks
        self.remarks.add(remark)
        return not is_said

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
