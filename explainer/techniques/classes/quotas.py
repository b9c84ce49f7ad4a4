"""A house has a fixed number of each kind of digit: four evens, one each of 1 and 2. Its clues and cells share them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import chain, combinations, product

from explainer.arguments import cases, sums
from explainer.arguments.fillings import listing
from explainer.arguments.subject import Aims, Arguing, Batches, Finding, Move, Subject
from explainer.model.argument import MOST_LISTED, Argument, Bound, Quota, Taker
from explainer.model.bits import highest, lowest, mask_of, members, union
from explainer.model.constraints import Count, Facts, Source
from explainer.model.inference import Inference
from explainer.model.law import Masks
from explainer.model.schemes import named_classes
from explainer.propagate.position import Position
from explainer.propagate.view import Unit
from explainer.techniques.classes.shares import Share, Shares, Takes, kinds_of

QUOTA = 54
_PACKED = 12
_IN_A_BYTE = 50  # shares whose counts can be added without a carry
_BEYOND = 6  # to go on from the house to the rest of a clue is a second thought
_MORE, _FEWER = 0, 1  # where `Takes.gains` says how many more of a kind a share must take, and how many fewer it can


def quotas(position: Position, long_sums: bool = False) -> Iterator[Inference]:
    """No clue or cell can take more of a kind than the rest of its house leaves, or fewer than the rest cannot take."""
    shares = position.view.kept(Shares)
    clues = shares.clues(position, long_sums)
    for unit in position.view.units:
        position.model.deadline.check()
        if not (held := shares.of(position, unit, clues)):
            continue
        if (state := (unit, *map(position.domains.__getitem__, unit.cells), *held)) not in shares.searched:
            found = list(_in_unit(position, unit, held))
            if not found:
                shares.searched.add(state)
            yield from found


@cache
def _kinds(digits: tuple[int, ...], left: int, quick: bool) -> list[tuple[int, int, int, int]]:
    """Sets of digits worth counting, each with its place among the `Kinds`, how many are left, and its extra cost."""
    found = dict.fromkeys(named_classes(digits), 0)
    for size in (2,) if quick else (2, 3):
        for chosen in combinations(members(left), size):
            found.setdefault(mask_of(chosen), 4 * (size - 2))
    places = kinds_of(digits).places
    worthy = [kind for kind in found if 0 != kind & left != left]
    return [(kind, places[kind], (kind & left).bit_count(), found[kind]) for kind in worthy]


def _in_unit(position: Position, unit: Unit, held: list[Takes]) -> Iterator[Inference]:
    masks = [position.domains[cell] for cell in members(unit.mask & ~position.placed)]
    kinds, built = kinds_of(position.board.digits), partial(position.view.built, QuotaFilter)
    sure, able = kinds.sure(masks), kinds.able(masks)
    more, fewer = (_added([takes.gains[side] for takes in held]) for side in (_MORE, _FEWER))
    widths = list(zip(*[takes.width for takes in held]))
    for kind, place, quota, extra in _kinds(position.board.digits, union(masks), position.quick):
        for side, spare, gain in (
            (_MORE, quota - sure[place], more[place]),
            (_FEWER, able[place] - quota, fewer[place]),
        ):
            if (over := spare - gain) >= quota or over >= 4 or side == _MORE and not gain and not sure[place]:
                continue
            if over >= max(widths[place]) and (over or not gain):
                continue
            for chosen in _tight(kind, place, side, spare, held):
                shares = tuple(takes.share for takes in chosen)
                cost = QUOTA + extra + 2 * len(shares)
                if found := built(unit, kind, shares, cost + _BEYOND, True).infer(position.domains):
                    yield built(unit, kind, shares, cost, False).infer(position.domains) or found
                    break


def _added(counts: list[bytes]) -> Sequence[int]:
    if len(counts) > _IN_A_BYTE:
        return list(map(sum, zip(*counts)))
    return sum(map(int.from_bytes, counts)).to_bytes(len(counts[0]))


def _tight(kind: int, place: int, side: int, spare: int, held: list[Takes]) -> Iterator[list[Takes]]:
    """Shares with no cell in common that leave nothing to spare, or less than one of them could use."""
    gains = [
        (len(takes.masks), index, takes.share.mask, gain)
        for index, takes in enumerate(held)
        if (gain := takes.gains[side][place])
    ]
    best = _packings(tuple(gains))
    _, most_gain, fullest = best[0]
    if fullest and most_gain >= spare:
        yield [held[index] for index in fullest]
    for takes in held if spare > most_gain else ():
        if takes.width[place] > spare - most_gain:
            least, most = takes.least[place], takes.most[place]
            _, total, chosen = next(way for way in best if not way[0] & takes.share.mask)
            slack = spare - total - takes.gains[side][place]
            bounds = (least, least + slack) if side == _MORE else (most - slack, most)
            if most - least > slack and takes.bites(kind, *bounds):
                yield [*(held[index] for index in chosen), takes]


@lru_cache(maxsize=1 << 12)
def _packings(gains: tuple[tuple[int, int, int, int], ...]) -> list[tuple[int, int, tuple[int, ...]]]:
    """Each share is its clue's size, its number, its cells and its gain. Each packing is cells, a gain and numbers.

    The greatest gain comes first, and among equals the smallest clues.
    """
    packings: dict[int, tuple[int, int, tuple[int, ...]]] = {0: (0, 0, ())}
    for own, index, cells, gain in sorted(gains)[:_PACKED]:
        for taken, (total, size, chosen) in list(packings.items()):
            if not taken & cells and packings.get(taken | cells, (0,))[0] < total + gain:
                packings[taken | cells] = total + gain, size + own, (*chosen, index)
    ranked = sorted(packings.items(), key=lambda item: (-item[1][0], item[1][1]))
    return [(taken, total, chosen) for taken, (total, _, chosen) in ranked]


class QuotaFilter(Arguing):
    def __init__(self, unit: Unit, kind: int, shares: Sequence[Share], cost: int, beyond: bool) -> None:
        """Only with `beyond` does it narrow the cells of a clue that lie outside the house."""
        cites = dict.fromkeys([unit.constraint, *(c for share in shares for c in share.clue.cites)])
        variables = dict.fromkeys([*unit.cells, *(var for share in shares for var in share.clue.vars)])
        super().__init__(Source((), ""), tuple(cites), tuple(variables), cost)
        self.unit, self.kind, self.shares, self.beyond = unit, kind, shares, beyond
        self.loose = members(unit.mask & ~union(share.mask for share in shares))

    def counts(self, masks: dict[int, int]) -> list[int]:
        """For each share, and then each loose cell, the mask of how many digits of the kind it can take."""
        found = []
        for share in self.shares:
            live = share.clue.alive(tuple([masks[var] for var in share.clue.vars]))
            found.append(mask_of([n for n, rows in enumerate(share.rows(self.kind)) if rows & live]))
        return found + [bool(masks[cell] & ~self.kind) | 2 * bool(masks[cell] & self.kind) for cell in self.loose]

    def bounds(self, counts: list[int]) -> list[tuple[int, int]]:
        """The least and the most that the others leave to each."""
        quota, least, most = self.kind.bit_count(), sum(map(lowest, counts)), sum(map(highest, counts))
        return [(quota - most + highest(count), quota - least + lowest(count)) for count in counts]

    def compute(self, masks: Masks) -> Masks | None:
        own = dict(zip(self.vars, masks))
        if not all(counts := self.counts(own)):
            return None
        after, bounds = dict(own), self.bounds(counts)
        for share, count, (least, most) in zip(self.shares, counts, bounds):
            if least > lowest(count) or most < highest(count):
                left = share.within(tuple([own[var] for var in share.clue.vars]), self.kind, least, most)
                for var, mask in zip(share.clue.vars, left):
                    if self.beyond or share.mask >> var & 1:
                        after[var] &= mask
        for cell, (least, most) in zip(self.loose, bounds[len(self.shares) :]):
            after[cell] &= (self.kind if least <= 1 <= most else 0) | (~self.kind if least <= 0 <= most else 0)
        return tuple(after.values()) if all(after.values()) else None

    def gist(self, masks: Facts) -> Iterable[int]:
        clued, kind = union(share.clue.mask for share in self.shares), self.kind
        return [m if clued >> var & 1 else bool(m & kind) + 2 * bool(m & ~kind) for var, m in masks.items()]

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        if not all(self.counts(masks)):
            return
        loose = [cell for cell in self.loose if masks[cell] & self.kind and masks[cell] & ~self.kind]
        targets = {True: tuple(cell for cell in loose if cell in (aims or ())), False: tuple(loose)}
        yield (partial(self._argue, subject, crowded, cells, None) for crowded, cells in targets.items())
        for share, crowded in product(self.shares, (True, False)):
            node = self._quota(subject, crowded, share.cells, masks)
            if node and (0 <= node.left < len(share.cells) if crowded else 0 < node.left <= len(share.cells)):
                inner = subject.about(share.clue, self._limit(node))
                then: Iterable[Move] = chain(
                    cases.plain(inner, masks),
                    [partial(listing, inner, [share.cells], False)],
                    cases.trials(inner, masks, aims or {}),
                )
                yield (partial(self._argue, subject, crowded, share.cells, (node.left, move)) for move in then)

    def _argue(
        self, subject: Subject, crowded: bool, cells: tuple[int, ...], then: tuple[int, Move] | None, masks: Facts
    ) -> Finding | None:
        """`then` reads a clue, if just so many are left for the cells."""
        if not (node := self._quota(subject, crowded, cells, masks)):
            return None
        if then:
            found = then[1](masks) if node.left == then[0] else None
            return found and Finding(replace(node, argument=found.argument), found.shows)
        if node.left < 0 if crowded else node.left > len(cells):
            return Finding(node, None)
        tight = node.left == (0 if crowded else len(cells))
        kept = subject.model.board.anything & (~self.kind if crowded else self.kind)
        return Finding(node, dict.fromkeys(cells, kept)) if tight else None

    def _limit(self, node: Quota) -> Count:
        return Count(self.source, node.cells, self.kind, *((0, node.left) if node.crowded else (node.left, 9)))

    def _quota(self, subject: Subject, crowded: bool, cells: tuple[int, ...], masks: Facts) -> Quota | None:
        """What the rest of the house takes: at least, if it is `crowded`, and otherwise at most."""

        def takes(cell: int) -> bool:
            return not masks[cell] & ~self.kind if crowded else bool(masks[cell] & self.kind)

        takers, rest = [], [cell for cell in self.unit.cells if cell not in cells]
        for share, counts in zip(self.shares, self.counts(masks)):
            count = lowest(counts) if crowded else highest(counts)
            if share.cells == cells or count == sum(map(takes, share.cells)):
                continue
            reason = None
            if len(share.clue.vars) > 2 and not share.takes_by_rule(self.kind, count, crowded):
                if not (reason := self._reason(subject.about(share.clue), share, crowded, count, masks)):
                    return None
            takers.append(Taker(share.cells, count, share.clue.cited, reason))
            rest = [cell for cell in rest if cell not in share.cells]
        taking, others = (tuple(cell for cell in rest if takes(cell) == side) for side in (True, False))
        takers += [Taker(taking, len(taking))] * bool(taking) + [Taker(others, 0)] * bool(others and not crowded)
        left = self.kind.bit_count() - sum(taker.count for taker in takers)
        return Quota(self.unit.constraint, self.kind, crowded, tuple(takers), cells, left)

    def _reason(self, inner: Subject, share: Share, crowded: bool, count: int, masks: Facts) -> Argument | None:
        """Why a clue takes so many: by its bounds, or by its fillings."""
        if inner.total and count == (1 if crowded else len(share.cells) - 1):
            against = masks | {cell: masks[cell] & (~self.kind if crowded else self.kind) for cell in share.cells}
            for move in sums.moves(inner, inner.total, against, inner.open(masks)) if all(against.values()) else ():
                if (found := move(against)) and found.shows is None and isinstance(found.argument, Bound):
                    return found.argument
        if len(share.sets(tuple([masks[var] for var in share.clue.vars]))) > MOST_LISTED:
            return None
        found = listing(inner, [share.cells], False, masks)
        return found.argument if found else None
