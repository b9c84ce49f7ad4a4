"""Numbers that must all differ, such as the totals of cages: they make sets and singles as the digits of a house do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

from explainer.arguments.subject import Aims, Arguing, Batches, Finding, Subject
from explainer.model.argument import MOST_CASES, Lemma, Role
from explainer.model.bits import highest, is_run, lowest, mask_of, members, single, union
from explainer.model.constraints import Constraint, Facts, Sum, Table, Var
from explainer.model.inference import Filter
from explainer.model.law import Masks
from explainer.model.model import Model
from explainer.model.phrases import listed, spelled
from explainer.model.tallies import Unlike, full_sets
from explainer.propagate.filters.choice import SelfFiltering
from explainer.propagate.filters.fillings import partners

_COST, _CROWDED = 21, 36
_LARGEST_SET = 6  # unless it is one from the start


@dataclass(eq=False)
class Differing(Unlike, SelfFiltering):
    model: Model
    things: str  # "totals"

    def filter(self, peers: Sequence[int]) -> Filter:
        return DifferingFilter(self)


class DifferingFilter(Arguing):
    def __init__(self, whole: Differing) -> None:
        super().__init__(whole.source, (whole,), whole.vars, _COST)
        self.things, self.domains = whole.things, dict(zip(whole.vars, whole.model.domains(whole.vars)))
        self.full = {pool: places for pool, places in full_sets(list(self.domains.values())) if not single(pool)}

    def _sets(self, masks: Masks) -> Iterator[tuple[int, Sequence[int]]]:
        """Values, with the places of as many numbers that can be nothing else."""
        narrow = [(place, mask) for place, mask in enumerate(masks) if mask.bit_count() <= _LARGEST_SET]
        for pool in dict.fromkeys([mask for _, mask in narrow]):
            if len(inside := [place for place, mask in narrow if not mask & ~pool]) >= pool.bit_count():
                yield pool, inside[: pool.bit_count() + 1]
        yield from self._long_sets(masks).items()

    def _long_sets(self, masks: Masks) -> dict[int, list[int]]:
        """Those that there are from the start, and the shortest runs of values that have since become such."""
        found = dict(self.full)
        ends = sorted([(highest(mask), lowest(mask), place) for place, mask in enumerate(masks)])
        for low in sorted({low for _, low, _ in ends}, reverse=True) if masks[_LARGEST_SET:] else ():
            above = [(high, place) for high, own, place in ends if own >= low]
            for count, (high, _) in enumerate(above[_LARGEST_SET:], _LARGEST_SET + 1):
                pool = (2 << high) - (1 << low)
                if count >= pool.bit_count() > _LARGEST_SET and not pool & union(found):
                    found[pool] = sorted(place for _, place in above[: high - low + 2] if not masks[place] & ~pool)
        return found

    def compute(self, masks: Masks) -> Masks | None:
        after = list(masks)
        for pool, inside in self._sets(masks):
            if len(inside) > pool.bit_count():
                return None
            after = [mask & ~pool if mask & pool and place not in inside else mask for place, mask in enumerate(after)]
        for pool, inside in self._long_sets(masks).items():
            once = twice = 0
            for place in inside:
                once, twice = once | masks[place], twice | once & masks[place]
            if once != pool:
                return None
            for place in inside:
                if last := masks[place] & ~twice:
                    after[place] &= last * single(last)
        return tuple(after) if all(after) else None

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        own = tuple(masks[var] for var in self.vars)
        sets = {pool: tuple(self.vars[place] for place in inside) for pool, inside in self._sets(own)}
        yield [
            *(partial(self._taken, pool, inside) for pool, inside in sets.items()),
            *(
                partial(self._needed, pool, sets[pool], value)
                for pool in self._long_sets(own)
                for value in members(pool)
            ),
        ]

    def _taken(self, pool: int, inside: tuple[Var, ...], masks: Facts) -> Finding | None:
        """Numbers that use up some values leave none of them to the rest."""
        if any(masks[var] & ~pool for var in inside):
            return None
        says = f"{{some:is}}, and no two {self.things} are equal"
        if is_long := pool in self.full or pool.bit_count() > _LARGEST_SET:
            says = f"{self._all_of(pool, len(inside))}{{some:quiet}}"
        shown = {var: ~pool for var in self.vars if var not in inside} if len(inside) == pool.bit_count() else None
        return self._finding(says, 4 if is_long else len(inside), inside, shown, masks)

    def _needed(self, pool: int, inside: tuple[Var, ...], value: int, masks: Facts) -> Finding | None:
        """A value that must be taken, and that one number at most can take."""
        able = [var for var in inside if masks[var] >> value & 1]
        if able[1:] or any(masks[var] & ~pool for var in inside):
            return None
        says = f"{self._all_of(pool, len(inside))}. {'Only {last}' if able else 'None of them'} can be {value}"
        shown = dict.fromkeys(able, 1 << value) or None
        return self._finding(says + "{some:quiet}", 6, inside, shown, masks, Role("last", tuple(able)))

    def _all_of(self, pool: int, count: int) -> str:
        values = f"from {lowest(pool)} to {highest(pool)}" if is_run(pool) else f"among {listed(members(pool))}"
        ending = "so between them they take each of those" if count == pool.bit_count() else "which are too few"
        return f"{spelled(count)} of the {self.things} can only be {values}, and they all differ, {ending}"

    def _finding(
        self, says: str, effort: int, inside: tuple[Var, ...], shown: Facts | None, masks: Facts, *roles: Role
    ) -> Finding | None:
        if shown and not all(masks[var] & mask for var, mask in shown.items()):
            return None
        law = self.source.law
        law = replace(law, technique=f"{law.technique}: all different", cost=_COST + effort, via="", formula="")
        ending = ", so {result}." if len(inside) == 1 else ". So {result}."
        law = replace(law, says=says + ("." if shown is None else ending), whole=True)
        shown = shown and {var: mask & self.domains[var] for var, mask in shown.items()}
        return Finding(Lemma(law, self.cited, (Role("some", inside), *roles)), shown)


@dataclass(eq=False)
class Ring(SelfFiltering):
    """A lemma: the numbers that its first variable is tied to all differ, so it must leave them enough values."""

    things: str
    partners: list[list[int]]  # for each of those, what each value of the first allows it

    def holds(self, values: Sequence[int]) -> bool:
        tied = all(allowed[values[0]] >> value & 1 for allowed, value in zip(self.partners, values[1:]))
        return tied and len(set(values)) == len(values)

    def filter(self, peers: Sequence[int]) -> Filter:
        return _RingFilter(self)


def rings(whole: Differing, pieces: Sequence[Constraint]) -> Iterator[Ring]:
    """One for each number that a few of the pieces tie to others."""
    ties = [piece for piece in pieces if len(piece.vars) == 2 and isinstance(piece, Table | Sum)]
    for hub in whole.vars:
        own = {sum(tie.vars) - hub: tie for tie in ties if hub in tie.vars and set(tie.vars) <= set(whole.vars)}
        if 1 < len(own) <= _LARGEST_SET:
            source = replace(whole.source, implied=True, rests_on=(whole, *own.values()))
            yield Ring(source, (hub, *own), whole.things, [partners(whole.model, tie, hub) for tie in own.values()])


class _RingFilter(Arguing):
    def __init__(self, ring: Ring) -> None:
        super().__init__(ring.source, (ring,), ring.vars, _CROWDED)
        self.ring, places = ring, range(len(ring.partners))
        self._groups = [some for size in places[1:] for some in combinations(places, size + 1)]

    def _crowd(self, masks: Sequence[int], value: int) -> tuple[tuple[int, ...], int] | None:
        """Some of the others that this value leaves too few values, with those."""
        left = [allowed[value] & mask & ~(1 << value) for allowed, mask in zip(self.ring.partners, masks[1:])]
        if sum([mask.bit_count() < len(left) for mask in left]) < 2:
            return None
        pools = ((group, union([left[place] for place in group])) for group in self._groups)
        return next(((group, pool) for group, pool in pools if pool.bit_count() < len(group)), None)

    def compute(self, masks: Masks) -> Masks | None:
        kept = mask_of([value for value in members(masks[0]) if not self._crowd(masks, value)])
        return (kept, *masks[1:]) if kept else None

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        own = [masks[var] for var in self.vars]
        values = [value for value in members((aims or masks).get(self.vars[0], 0)) if self._crowd(own, value)]
        yield [partial(self._argued, subject, values[:MOST_CASES])] if values else []

    def _argued(self, subject: Subject, values: Sequence[int], masks: Facts) -> Finding | None:
        hub, own, clauses, roles = self.vars[0], [masks[var] for var in self.vars], [], []
        for index, value in enumerate(values):
            if not (crowd := self._crowd(own, value)):
                return None
            roles.append(Role(f"crowd{index}", tuple(self.vars[1 + place] for place in crowd[0])))
            left = f"only {listed(members(crowd[1]))}" if crowd[1] else "nothing"
            clauses.append(f"{{hub}} = {value} would leave {left} for {{crowd{index}}}")
        shown = {hub: subject.domain(hub) & ~mask_of(values)} if masks[hub] & ~mask_of(values) else None
        says = f"{'; '.join(clauses)}. But no two {self.ring.things} are equal" + (", so {result}." if shown else ".")
        law = self.source.law
        law = replace(law, technique=f"{law.technique}: squeeze", says=says, whole=True, via="", cost=_CROWDED)
        return Finding(Lemma(law, self.cited, (Role("hub", (hub,)), *roles)), shown)
