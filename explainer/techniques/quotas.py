"""A house has a fixed number of each kind of digit: four evens, one each of 1 and 2. Its clues and cells share them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from explainer.model.bits import highest, lowest, mask_of, members, union
from explainer.model.constraints import Source
from explainer.model.inference import Filter, Inference, Masks
from explainer.model.phrases import capital, listed, spelled
from explainer.model.telling import Said, Telling
from explainer.position.fillings import FillingsFilter, fillings
from explainer.position.position import Position
from explainer.position.view import Unit, View
from explainer.techniques.classes import named_classes

QUOTA = 54
_LARGEST_CLUE = 7


@dataclass(frozen=True, eq=False)
class Share:
    """The cells of one clue that lie in the house."""

    clue: FillingsFilter
    cells: tuple[int, ...]
    mask: int

    def by_count(self, kind: int) -> list[int]:
        """The fillings with none, one, two … digits of this kind in these cells."""
        counts = [-1]
        for cell in self.cells:
            uses = self.clue.uses[self.clue.vars.index(cell)]
            has = union(rows for digit, rows in uses.items() if kind >> digit & 1)
            counts = [same & ~has | fewer & has for same, fewer in zip([*counts, 0], [0, *counts])]
        return counts

    def sets(self, masks: Masks) -> list[int]:
        """The sets of digits that these cells can hold."""
        ways = {0: self.clue.alive(masks)}
        for cell in self.cells:
            uses, longer = self.clue.uses[self.clue.vars.index(cell)], {}
            for held, alive in ways.items():
                for digit in members(masks[self.clue.vars.index(cell)] & ~held):
                    if rows := alive & uses.get(digit, 0):
                        longer[held | 1 << digit] = longer.get(held | 1 << digit, 0) | rows
            ways = longer
        return list(ways)


def quotas(position: Position) -> Iterator[Inference]:
    """If what its clues and other cells must take adds up to the house's quota, each takes no more, and so for less."""
    domains, searched = position.domains, position.view.kept(_nothing_searched)
    clues = [twin for clue in (*position.filters, *position.view.joints) if (twin := _listed(position.view, clue))]
    for unit in position.view.units:
        position.model.deadline.check()
        still = unit.mask & ~position.placed
        shares = [Share(c, members(m), m) for c in clues if 2 <= (m := mask_of(c.vars) & still).bit_count() <= 5]
        state = (unit, *(domains[cell] for cell in unit.cells), *((s.clue, s.clue.pick(domains)) for s in shares))
        if shares and state not in searched:
            found = list(_in_unit(position, unit, shares))
            searched.update([] if found else [state])
            yield from found


def _nothing_searched(_: View) -> set[object]:
    return set()


def _nothing_listed(_: View) -> dict[Filter, FillingsFilter | None]:
    return {}


def _listed(view: View, clue: Filter) -> FillingsFilter | None:
    """The same clue with its fillings listed, if they are few enough."""
    if isinstance(clue, FillingsFilter):
        return clue
    twins = view.kept(_nothing_listed)
    if clue not in twins:
        found = fillings(view.model, clue.cites, view.peers) if 2 <= len(clue.vars) <= _LARGEST_CLUE else None
        twins[clue] = FillingsFilter(clue.source, clue.cites, *found, clue.cost) if found else None
    return twins[clue]


@cache
def _kinds(digits: tuple[int, ...], left: int) -> list[tuple[int, int]]:
    """Sets of digits worth counting, each with its extra cost."""
    found = dict.fromkeys(named_classes(digits), 0)
    for size in (2, 3):
        for chosen in combinations(members(left), size):
            found.setdefault(mask_of(chosen), 4 * (size - 2))
    return [(kind, extra) for kind, extra in found.items() if 0 != kind & left != left]


def _in_unit(position: Position, unit: Unit, shares: list[Share]) -> Iterator[Inference]:
    domains = position.domains
    cells = members(unit.mask & ~position.placed)
    left = union(domains[cell] for cell in cells)
    held = [(share, sets) for share in shares if (sets := share.sets(share.clue.pick(domains)))]
    for kind, extra in _kinds(position.board.digits, left):
        quota = (kind & left).bit_count()
        sure = mask_of([cell for cell in cells if not domains[cell] & ~kind])
        able = mask_of([cell for cell in cells if domains[cell] & kind])
        counts = [(share, {(digits & kind).bit_count() for digits in sets}) for share, sets in held]
        raised = [(min(n) - (sure & s.mask).bit_count(), s) for s, n in counts]
        lowered = [((able & s.mask).bit_count() - max(n), s) for s, n in counts]
        for gains, gap in ((raised, quota - sure.bit_count()), (lowered, able.bit_count() - quota)):
            chosen, gain = _packed(gains)
            if chosen and gain >= gap:
                found = Quota(unit, kind, chosen, QUOTA + extra + 2 * len(chosen)).infer(domains)
                yield from [found] if found else []


def _packed(gains: list[tuple[int, Share]]) -> tuple[list[Share], int]:
    """Shares with no cell in common that gain the most, and among those the fewest cells."""
    useful = sorted((item for item in gains if item[0] > 0), key=lambda item: len(item[1].clue.vars))
    best: dict[int, tuple[int, list[Share]]] = {0: (0, [])}
    for gain, share in useful[:16]:
        for taken, (total, chosen) in list(best.items()):
            if not taken & share.mask and best.get(taken | share.mask, (0,))[0] < total + gain:
                best[taken | share.mask] = total + gain, [*chosen, share]
    total, chosen = max(best.values(), key=lambda way: (way[0], -sum(len(s.clue.vars) for s in way[1])))
    return chosen, total


class Quota(Filter):
    def __init__(self, unit: Unit, kind: int, shares: Sequence[Share], cost: int) -> None:
        cites = dict.fromkeys([unit.constraint, *(c for share in shares for c in share.clue.cites)])
        variables = dict.fromkeys([*unit.cells, *(var for share in shares for var in share.clue.vars)])
        super().__init__(Source((), unit.name, say=self.say), tuple(cites), tuple(variables), cost)
        self.unit, self.kind, self.shares = unit, kind, shares
        self.rows = [share.by_count(kind) for share in shares]
        self.loose = members(unit.mask & ~union(share.mask for share in shares))

    def counts(self, masks: dict[int, int]) -> list[int]:
        """For each share, and then each loose cell, the mask of how many digits of the kind it can take."""
        alive = [share.clue.alive(tuple([masks[var] for var in share.clue.vars])) for share in self.shares]
        found = [mask_of([n for n, some in enumerate(rows) if some & live]) for rows, live in zip(self.rows, alive)]
        return found + [bool(masks[cell] & ~self.kind) | 2 * bool(masks[cell] & self.kind) for cell in self.loose]

    def compute(self, masks: Masks) -> Masks | None:
        own = dict(zip(self.vars, masks))
        counts, quota = self.counts(own), self.kind.bit_count()
        if not all(counts) or not sum(map(lowest, counts)) <= quota <= sum(map(highest, counts)):
            return None
        end = next((end for end in (lowest, highest) if sum(map(end, counts)) == quota), None)
        if end is None:
            return masks
        after = dict(own)
        for share, rows, count in zip(self.shares, self.rows, counts):
            live = share.clue.alive(tuple([own[var] for var in share.clue.vars])) & rows[end(count)]
            for var, uses in zip(share.clue.vars, share.clue.uses):
                after[var] &= mask_of([value for value, some in uses.items() if some & live])
        for cell, count in zip(self.loose, counts[len(self.shares) :]):
            after[cell] &= self.kind if end(count) else ~self.kind
        return tuple(after.values()) if all(after.values()) else None

    def say(self, t: Telling) -> Said:
        counts, quota = self.counts({var: t.given(var) for var in self.vars}), self.kind.bit_count()
        named = named_classes(t.model.board.digits).get(self.kind)
        if not all(counts):
            broken = self.shares[counts.index(0)].clue
            return Said("House quota", t.so(f"{t.facts(broken.vars)} on {broken.source.name}"))
        least = sum(map(lowest, counts)) >= quota
        end, bound = (lowest, "at least") if least else (highest, "at most")
        takers = []
        for share, count in zip(self.shares, counts):
            facts = t.facts(share.clue.vars)
            why = f"{share.clue.source.name}; {facts}" if facts else share.clue.source.name
            takers.append(f"{t.names(share.cells)} take {bound} {spelled(end(count))} ({why})")
        ones = [cell for cell, count in zip(self.loose, counts[len(self.shares) :]) if end(count)]
        if ones and least:
            takers.append(f"{t.names(ones)} {'is one' if len(ones) == 1 else 'are ' + spelled(len(ones))}")
        elif not least:
            takers.append(f"of its other cells {f'only {t.names(ones)}' if ones else 'none'} can be one")
        digits = members(self.kind)
        what = f"has {spelled(quota)} {named} digits" if named else f"has one each of {listed(digits)}"
        opening = capital(f"{self.unit.name} {what}: {'; '.join(takers)}.")
        if t.impossible:
            return Said("House quota", f"{opening} That cannot be met.")
        inside = [s for s in self.shares if not set(s.clue.vars).isdisjoint(t.conclusions)]
        exact = [f"{t.names(s.cells)} take just {spelled(end(counts[self.shares.index(s)]))}" for s in inside]
        reason = "that is all of them" if least else "it needs all of those"
        name = f"{capital(named)} quota" if named in ("even", "odd", "low", "high") else "House quota"
        return Said(name, f"{opening} {t.so(reason + (f': {listed(exact)}' if exact else ''))}")
