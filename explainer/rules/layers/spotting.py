"""Lemmas about a drawing that name their own premises: a rule says what it spots, and the search does the rest."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from explainer.model.argument import Cited, Lemma, Role
from explainer.model.bits import single
from explainer.model.constraints import ALWAYS, AnyOf, Clauses, Constraint, Facts, Source, Sum, Var
from explainer.model.inference import Filter, Inference, Technique, inferred
from explainer.model.law import Law, Masks
from explainer.model.model import Model
from explainer.model.phrases import capital
from explainer.propagate.filters.choice import SelfFiltering
from explainer.propagate.position import Position
from explainer.rules.layers.layer import OPEN

_REMEMBERED = 512
_COMPARED = 6
_WRITING = 33  # the cost of writing down a sum


@dataclass
class Spotted:
    """From the `premises` and what it `cites`, `shows` follows; or with None, a contradiction."""

    law: Law
    cites: Sequence[Constraint]
    premises: Facts
    shows: Facts | None
    quiet: Iterable[Var] = ()  # premises that its words cover, or that the reader sees in the picture
    cut: "Cut | None" = None

    def inference(self, known: Sequence[int]) -> Inference:
        shows = {var: mask for var, mask in (self.shows or {}).items() if self.cut or known[var] & ~mask}
        law = replace(self.law, says=self.law.says + "{unsaid:quiet}", whole=True)
        node = Lemma(law, Cited(self.cites[0].source, tuple(self.cites)), (Role("unsaid", tuple(self.quiet)),))
        found = inferred(node, shows, self.premises, self.cites)
        if cut := self.cut:
            found.cut = lambda wanted, outside: cut(wanted, outside).inference(known)
        return found


@dataclass
class Later:
    """A result whose premises are dear to find, so that is put off until a step wants them."""

    shows: Facts | None
    told: Callable[[Sequence[int]], Spotted]  # from all the candidates. It may show more.


Cut = Callable[[Collection[Var], Sequence[int]], Spotted]
"""The same lemma with only the premises that these of its conclusions need, in a case that began as given."""

Spot = Callable[[Facts], Iterable[Spotted | Later]]


def spot(model: Model, source: Source, variables: Iterable[Var], find: Spot, in_cases: bool = True) -> None:
    """Has `find` asked about these variables whenever one of them changes. The source says when that shows."""
    model.add(Spotter(replace(source, implied=True, silent=False), tuple(dict.fromkeys(variables)), find, in_cases))


def always(found: Spotted, known: Facts) -> list[Spotted]:
    return [found]


def fix(model: Model, source: Source, facts: Facts) -> Constraint:
    """States what the puzzle gives of a drawing. Its law says so in words."""
    rows = tuple(tuple(mask * (var == one) for var, mask in facts.items()) for one in facts)
    given = model.add(Clauses(source, tuple(facts), rows))
    spot(model, source, facts, partial(always, Spotted(source.law, (given,), {}, facts)))
    return given


def bar(model: Model, source: Source, facts: Facts) -> Constraint:
    """States that these facts, on yes-or-no variables, are never all so. Its law gives the reason as a clause."""
    barred = model.add(AnyOf(source, tuple(facts), tuple(OPEN - side for side in facts.values())))

    def find(known: Facts) -> Iterator[Spotted]:
        left = {var: OPEN - side for var, side in facts.items() if known[var] != side}
        if len(left) < 2:
            says = (
                f"{{facts}}. {capital(source.law.says)}, so {{result}}."
                if left
                else f"{{facts}}, but {source.law.says}."
            )
            says = f"{{facts}}, so {source.law.via}, {{result}}." if left and source.law.via else says
            premises = {var: side for var, side in facts.items() if var not in left}
            yield Spotted(replace(source.law, says=says), (barred,), premises, left or None)

    spot(model, source, facts, find)
    return barred


def written(law: Law, cites: Sequence[Constraint], drawn: Facts, total: Sum, formula: str) -> Inference:
    """A sum that holds once so much is drawn. The law's `{result}` is the formula."""
    own = Law(law.technique, f"we know that {formula}", at="by", formula=formula)
    told = Law(law.technique, law.says + "{unsaid:quiet}", idea=law.idea, whole=True, cost=_WRITING)
    node = Lemma(told, Cited(cites[0].source, tuple(cites)), (Role("unsaid", tuple(drawn)),))
    return inferred(node, {}, drawn, cites, replace(total, source=Source((), "", law=own, shows=ALWAYS)))


def write_down(model: Model, find: Callable[[Position], Iterable[Inference]]) -> None:
    """Puts on the ladder that such a sum is a clue like any other, while two of its terms are open."""

    def still_open(position: Position) -> Iterator[Inference]:
        for each in find(position):
            if each.derives and sum(not single(position.domains[var]) for var in each.derives.vars) > 1:
                yield from [each] * all(map(position.view.shows, each.cites))

    model.techniques.append(Technique("Sum that the drawing gives", _WRITING, still_open, in_letters=False))


@dataclass(eq=False)
class Spotter(SelfFiltering):
    """It asks nothing itself: each lemma cites the constraints that it rests on."""

    find: Spot
    in_cases: bool

    def holds(self, values: Sequence[int]) -> bool:
        return True

    def filter(self, peers: Sequence[int]) -> Filter:
        return SpotFilter(self)


class SpotFilter(Filter):
    precise = True

    def __init__(self, spotter: Spotter) -> None:
        super().__init__(spotter.source, (spotter,), spotter.vars, spotter.source.law.cost)
        self.find, self.in_cases = spotter.find, spotter.in_cases
        self._news: dict[Masks, list[Spotted | Later]] = {}

    def lends(self, domains: Sequence[int]) -> bool:
        return False

    def news(self, masks: Masks) -> list[Spotted | Later]:
        if masks not in self._news:
            if len(self._news) > _REMEMBERED:
                self._news.clear()
            known = dict(zip(self.vars, masks))
            self._news[masks] = [each for each in self.find(known) if _is_news(each, known)] if all(masks) else []
        return self._news[masks]

    def compute(self, masks: Masks) -> Masks | None:
        if not (found := self.news(masks)):
            return masks
        known = dict(zip(self.vars, masks))
        for each in found:
            if each.shows is None:
                return None
            known |= {var: known[var] & mask for var, mask in each.shows.items()}
        return tuple(known.values()) if all(known.values()) else None

    def infer(self, domains: Sequence[int]) -> Inference | None:
        """A contradiction, if there is one; or else the plainest of the first few."""
        if self.narrow(masks := self.pick(domains)) == masks or not (found := self.news(masks)):
            return None
        found = [each for each in found if each.shows is None] or found
        told = (each.told(domains) if isinstance(each, Later) else each for each in found[:_COMPARED])
        return min(told, key=lambda each: each.law.cost).inference(domains)


def _is_news(found: Spotted | Later, known: Mapping[Var, int]) -> bool:
    return found.shows is None or any(known[var] & ~mask for var, mask in found.shows.items())
