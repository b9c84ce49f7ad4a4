"""One piece of reasoning, as data. Nothing changes a position but an inference."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from explainer.model.argument import Argument, Cited, Clash, Lemma, NakedSet
from explainer.model.bits import mask_of
from explainer.model.constraints import Constraint, Facts, Source, Sum, Var, with_grounds
from explainer.model.contents import SCELL
from explainer.model.law import Masks

State = TypeVar("State")
T = TypeVar("T")

_REMEMBERED = 4096


class Filter:
    """What one clue allows. It maps its variables' candidates to those that survive, or to None if none do.

    It must be sound for any candidates at all, because trimming widens them again to see which ones mattered.
    """

    precise = False  # its inferences name their own premises, so it need not wait on all its variables
    in_cases = True  # it is read inside a supposition too
    unread = 0  # variables that it only narrows, so that their candidates are no premises
    exact = False  # whatever it leaves is part of a whole filling, with the cells that see each other apart

    def __init__(self, source: Source, cites: Sequence[Constraint], variables: Sequence[Var], cost: int) -> None:
        self.source, self.cites, self.vars, self.cost = source, tuple(cites), tuple(variables), cost
        self.mask = mask_of(variables)
        self.pick: Callable[[Sequence[int]], Masks] = (
            itemgetter(*variables) if len(variables) > 1 else lambda domains: tuple([domains[v] for v in variables])
        )
        self._known: dict[Masks, Masks | None] = {}
        self.argued: dict[object, Inference | None] = {}  # the direct arguments that have been sought for it
        self._kept: dict[object, Any] = {}

    @property
    def cited(self) -> Cited:
        return Cited(self.source, self.cites)

    def lends(self, domains: Sequence[int]) -> bool:
        """Whether a technique may read it as a part of a larger argument."""
        return True

    def idle_in(self, argument: Argument | None) -> int:
        """The variables whose candidates this argument does not read."""
        return self.unread & ~mask_of(argument.needs.cells if isinstance(argument, Clash) else ())

    def gist(self, masks: Facts) -> Iterable[int]:
        """What decides, of its variables' candidates, whether a conclusion has a direct argument."""
        return masks.values()

    def compute(self, masks: Masks) -> Masks | None:
        raise NotImplementedError

    def narrow(self, masks: Masks) -> Masks | None:
        found = self._known.get(masks, ())
        if found == ():
            if len(self._known) > _REMEMBERED:
                self._known.clear()
            found = self._known[masks] = self.compute(masks) if all(masks) else None
        return found

    def allows(self, masks: Masks) -> bool:
        """Whether any candidates survive."""
        return bool(self.narrow(masks))

    def kept(self, key: object, make: Callable[[], T]) -> T:
        """`make()`, worked out once for this key: a place for what techniques and arguments find out about it."""
        if (found := self._kept.get(key, self)) is self:
            if len(self._kept) > _REMEMBERED:
                self._kept.clear()
            found = self._kept[key] = make()
        return found

    def infer(self, domains: Sequence[int]) -> Inference | None:
        """What it has to say about a position, if anything. Its premises are all the candidates, until trimmed."""
        before = self.pick(domains)
        after = self.narrow(before)
        if after == before:
            return None
        changed = {} if after is None else {v: new for v, old, new in zip(self.vars, before, after) if new != old}
        premises = dict(zip(self.vars, before))
        return Inference(None, self.cost, changed, premises, self.cites, self, impossible=after is None)


@dataclass(eq=False, slots=True)
class Inference:
    """From `premises` and what it `cites` alone, with which of their cells see each other, `conclusions` follow."""

    argument: Argument | None  # None for a naked single and for case work; a filter's is sought late
    cost: int  # for a human, on the ladder's scale
    conclusions: Facts
    premises: Facts = field(default_factory=dict)  # as wide as the argument allows
    cites: tuple[Constraint, ...] = ()  # clues, houses and derived constraints
    filter: Filter | None = None
    derives: Constraint | None = None  # a new Sum, Table or AnyOf, which later inferences may cite
    impossible: bool = False  # its conclusion is a contradiction
    cases: tuple[Case, ...] = ()  # one, for a supposition that fails; several, for a split
    question: tuple[Constraint, ...] = ()  # what leaves only these cases, if they are combinations or ties
    opening: bool = False  # a clue gives it whatever the other digits are, so it goes in the guide's first list
    fitted: bool = False  # its argument was made for the reader who meets it
    again: Callable[[Any], Iterable[Inference]] | None = None  # its technique, on another position; best first
    # Itself, as far as these conclusions need it, in a case that began with those candidates.
    cut: Callable[[Collection[Var], Sequence[int]], Inference] | None = None
    stage: Stage | None = None  # the steps in letters that lead to what it derives
    single: str = ""  # "naked", "hidden" or "given": routine enough to fold into another step

    @property
    def length(self) -> int:
        """How many direct inferences its cases take in all; 0 if it is direct itself."""
        return sum(link.length or 1 for case in self.cases for link in case.links)

    @property
    def grounds(self) -> list[Constraint]:
        """What it cites, with what each lemma among that rests on."""
        return with_grounds(self.cites)

    @property
    def scope(self) -> list[Var]:
        """The variables that it speaks of."""
        return sorted({*self.premises, *self.conclusions, *(var for c in self.grounds for var in c.vars)})

    @property
    def understood(self) -> bool:
        """Whether it is bookkeeping that the rules tell the reader to do."""
        node = self.argument
        return (
            isinstance(node, Lemma) and node.law.understood or isinstance(node, NakedSet) and node.digits == 1 << SCELL
        )

    @property
    def nested(self) -> bool:
        """Whether one of its links is case work too."""
        return any(link.cases for case in self.cases for link in case.links)

    @property
    def is_argued(self) -> bool:
        """Whether it, or each link of its cases, has a direct argument."""
        links = (link for case in self.cases for link in case.links)
        return all(link.is_argued for link in links) if self.cases else bool(self.argument or not self.filter)


def inferred(
    argument: Argument,
    conclusions: Facts,
    premises: Facts,
    cites: Iterable[Constraint] = (),
    derives: Constraint | None = None,
) -> Inference:
    """An inference whose argument is known from the start. With nothing to conclude, it is a contradiction."""
    cites, impossible = tuple(dict.fromkeys(cites)), not conclusions and not derives
    return Inference(argument, argument.cost, conclusions, premises, cites, None, derives, impossible)


class Supposition(NamedTuple):
    """`var` is in `mask`, and so are the `others`, as when a clue has one combination. Or else a `tie` holds."""

    var: Var
    mask: int
    others: tuple[Var, ...] = ()
    tie: Sum | None = None  # says that `var` equals another cell

    @property
    def facts(self) -> Facts:
        return dict.fromkeys((self.var, *self.others), self.mask)


@dataclass(eq=False, slots=True)
class Case:
    """Suppose this; then the links follow."""

    var: Var
    mask: int
    links: tuple[Inference, ...]
    others: tuple[Var, ...] = ()
    tie: Sum | None = None

    @property
    def supposed(self) -> Supposition:
        return Supposition(self.var, self.mask, self.others, self.tie)


@dataclass(eq=False, slots=True)
class Stage:
    """A stretch of a solve that is in letters."""

    opening: Inference  # says which clues are kept
    end: Any  # where they lead, as a position of the puzzle in letters
    inferences: Sequence[Inference]


@dataclass(frozen=True)
class Technique(Generic[State]):
    """A rung of the ladder. `find` yields inferences that would change the position, the easiest first.

    The scale of costs: singles 10 to 15; one small clue 20; a larger one 30; pointing 35; pairs 40; sums over
    houses 50; colouring 55; fish and wings 60; chains 70; a look-ahead 100 and up.
    """

    name: str
    cost: int
    find: Callable[[State], Iterable[Inference]]
    one_digit: bool = True  # assumes one digit a cell, so it is off under S-cells
    in_cases: bool = False  # quick enough to use inside a supposition
    sparingly: bool = False  # a rule's own that is tried there no sooner than the shared ones of its cost
    wakes: bool = False  # it misses nothing new if it looks only at the position's `focus`
    in_letters: bool = True  # it needs no digit's size
    filters: Callable[[Any], Sequence[Filter]] | None = None  # of a view, if asking these is all that it does
    in_bulk: bool = False  # it only notes things for later, so all that it finds is taken at once
