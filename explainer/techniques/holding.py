"""Digits that a clue must hold: because it cannot do without them, or because a house has nowhere else for them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial, reduce
from operator import and_

from explainer.arguments import cases
from explainer.arguments.needs import pointing
from explainer.arguments.subject import Aims, Arguing, Batches, Finding, Move, Subject
from explainer.model.argument import Holding, Need, cited
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import AnyOf, Constraint, Count, Distinct, Facts, Sum
from explainer.model.contents import Contents
from explainer.model.inference import Filter, Inference
from explainer.model.law import Masks
from explainer.model.memo import Memo
from explainer.propagate.position import Position
from explainer.propagate.view import View
from explainer.techniques.classic.singles import wanted_digits

MUST_HOLD, HOUSED = 37, 44
_CASES = 25  # on a pill or a long sum, each place for a digit is a case to be worked
_LONGEST = 12
_LONGEST_QUICK = 7
_LONGEST_DERIVED = 5


def needed_digits(position: Position, long_sums: bool = False) -> Iterator[Inference]:
    """If a clue cannot be filled without a digit in certain cells, no cell that sees them all can hold it."""
    domains, spots, contents = position.domains, position.spots, position.board.contents
    built, in_sight = position.view.built, position.view.kept(_in_sight)
    for clue, cells in open_clues(position):
        if long_sums != (not clue.source.lines and len(clue.vars) > _LONGEST_DERIVED):
            continue
        masks = clue.pick(domains)
        needs: dict[tuple[int, int], tuple[int, int]] = {}
        for digit in indispensable(position, clue):
            holders = cells & spots[digit]
            near = in_sight[holders] & spots[digit] & ~cells
            asked = (_shut_out, masks, digit, holders, near, position.view)
            for target, seen in clue.kept(asked, partial(_shut_out, position, clue, digit, holders, near)):
                key = seen, 0 if seen == cells else digit
                digits, targets = needs.get(key, (0, 0))
                needs[key] = digits | 1 << digit, targets | 1 << target
        for (seen, _), (digits, targets) in needs.items():
            whole = not cells & spots[lowest(digits)] & ~seen
            if found := built(Needs, clue, contents, digits, seen, members(targets), whole).infer(domains):
                yield found


def _in_sight(view: View) -> Memo[int, int]:
    """For some cells, those that see any of them."""
    return Memo(lambda cells: union(map(view.peers.__getitem__, members(cells))))


def _shut_out(position: Position, clue: Filter, digit: int, holders: int, near: int) -> list[tuple[int, int]]:
    """The cells `near` a clue that cannot hold a digit which it needs, each with the cells that need it."""
    masks, values, peers = clue.pick(position.domains), position.board.contents.holding[digit], position.view.peers
    if any(not mask & ~values for var, mask in zip(clue.vars, clue.narrow(masks) or ()) if holders >> var & 1):
        return []  # the clue places the digit itself, which is plainer
    cells = clue.mask & (1 << len(peers)) - 1
    sights = {target: peers[target] & cells for target in members(near)}
    common = reduce(and_, [seen for seen in sights.values() if not holders & ~seen], cells)
    # Those that see all its places share one sentence.
    shared = ((target, seen if holders & ~seen or seen == cells else common) for target, seen in sights.items())
    return [(t, seen) for t, seen in shared if not holders & ~seen or not _does_without(clue, masks, values, seen)]


def indispensable(position: Position, clue: Filter) -> list[int]:
    """The symbols that some open cell of the clue must hold."""
    masks, contents = clue.pick(position.domains), position.board.contents
    cells = clue.mask & ~position.placed & (1 << position.board.size**2) - 1

    def find() -> list[int]:
        held = contents.symbols_in(union(map(position.domains.__getitem__, members(cells))))
        some = (symbol for symbol in contents.symbols if held >> symbol & 1)
        return [symbol for symbol in some if not clue.allows(without(clue, masks, contents.holding[symbol], cells))]

    return clue.kept((indispensable, masks, cells), find)


def _does_without(clue: Filter, masks: Masks, values: int, cells: int) -> bool:
    return clue.kept((without, masks, values, cells), lambda: clue.allows(without(clue, masks, values, cells)))


def housed_digits(position: Position) -> Iterator[Inference]:
    """If a house has room for a digit only on one clue, the clue must be filled with that digit there."""
    clues: dict[int, list[tuple[Filter, int]]] = {}
    for clue, cells in open_clues(position, everywhere=True):
        for cell in members(cells):
            clues.setdefault(cell, []).append((clue, cells))
    for holder, mask, digit, places in _promises(position):
        if not 2 <= places.bit_count() <= 5:
            continue
        for clue, cells in clues.get(places.bit_length() - 1, ()):
            if not places & ~cells and holder not in clue.cites and (mask | clue.mask) & position.focus:
                masks = clue.pick(position.domains)
                if _with_digit(clue, masks, digit, mask, isinstance(holder, Distinct)) != masks:
                    if found := position.view.built(Houses, clue, holder, digit).infer(position.domains):
                        yield found


def _promises(position: Position) -> Iterator[tuple[Constraint, int, int, int]]:
    """Each "this digit is somewhere here" that is not yet met: who says so, its cells, the digit and its places."""
    for unit, digit, places in wanted_digits(position):
        yield unit.constraint, unit.mask, digit, places
    for clue in position.view.filters:
        if isinstance(holder := clue.cites[0], AnyOf) and single(bit := union(holder.masks)):
            if all(position.model.is_cell(var) and position.domains[var] != bit for var in holder.vars):
                yield holder, clue.mask, lowest(bit), position.spots[lowest(bit)] & clue.mask


class Needs(Arguing):
    def __init__(
        self, clue: Filter, contents: Contents, digits: int, seen: int, targets: tuple[int, ...], whole: bool
    ) -> None:
        cost = max(MUST_HOLD + 4 * (not whole), clue.cost + 8)
        super().__init__(replace(clue.source, tag=""), clue.cites, (*clue.vars, *targets), cost)
        self.clue, self.contents, self.digits, self.seen = clue, contents, digits, seen

    def compute(self, masks: Masks) -> Masks | None:
        own, targets = masks[: len(self.clue.vars)], masks[len(self.clue.vars) :]
        needed = self.needed(own)
        left = tuple(mask & ~needed for mask in targets)
        return (*own, *left) if all(left) else None

    def needed(self, own: Masks) -> int:
        each = (self.contents.holding[digit] for digit in members(self.digits))
        return union(values for values in each if not _does_without(self.clue, own, values, self.seen))

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        inner, targets = subject.about(self.clue), self.vars[len(self.clue.vars) :]
        wanted = self.contents.symbols_in(union((aims or {}).values())) & self.digits
        for digits in (
            dict.fromkeys([self.digits, wanted, *(1 << digit for digit in members(wanted))]) if wanted else ()
        ):
            cells = [cell for cell in inner.open(masks) if subject.model.is_cell(cell)]
            places = [
                cell
                for cell in self.clue.vars
                if self.seen >> cell & 1 and masks[cell] & self.contents.with_any(digits)
            ]
            if not mask_of(cells) & ~self.seen and set(places) <= set(cells) and not self.source.needs:
                places = cells
            yield from pointing(inner, masks, digits, places, targets) if places else ()


class Houses(Arguing):
    def __init__(self, clue: Filter, holder: Constraint, digit: int) -> None:
        rest = [cell for cell in holder.vars if cell not in clue.vars]
        source = replace(clue.source, tag="")
        weighted = any(isinstance(c, Sum) and max(map(abs, c.weights)) > 1 for c in clue.cites)
        long = not clue.source.lines and len(clue.vars) > _LONGEST_DERIVED
        cost = max(HOUSED, clue.cost + 12) + _CASES * (weighted or long)
        super().__init__(source, (*clue.cites, holder), (*clue.vars, *rest), cost)
        self.clue, self.holder, self.digit = clue, holder, digit
        self.cells, self.once = mask_of(holder.vars), isinstance(holder, Distinct)

    def compute(self, masks: Masks) -> Masks | None:
        own, rest = masks[: len(self.clue.vars)], masks[len(self.clue.vars) :]
        if union(rest) >> self.digit & 1:
            return masks
        after = _with_digit(self.clue, own, self.digit, self.cells, self.once)
        return after and (*after, *rest)

    def gist(self, masks: Facts) -> Iterable[int]:
        return [mask if self.clue.mask >> var & 1 else mask >> self.digit & 1 for var, mask in masks.items()]

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        bit = 1 << self.digit
        places = tuple(cell for cell in self.holder.vars if masks[cell] & bit)
        need, inner = Need(bit, places, cited(self.holder)), subject.about(self.clue)
        held = subject.about(self.clue, Count(self.source, places, bit, 1, len(places)))

        def confined(holding: bool, move: Move, masks: Facts) -> Finding | None:
            if any(masks[cell] & bit for cell in self.holder.vars if cell not in places) or not (found := move(masks)):
                return None
            return Finding(Holding(need, found.argument), found.shows) if holding else found

        if places[1:] and set(places) <= set(self.clue.vars):
            yield (partial(confined, True, move) for move in cases.plain(held, masks))
            yield [
                *(partial(confined, False, move) for move in cases.places(inner, masks, aims, need)),
                *(partial(confined, True, move) for move in cases.trials(held, masks, aims or {})),
            ]


def open_clues(position: Position, everywhere: bool = False) -> Iterator[tuple[Filter, int]]:
    everything = (1 << position.board.size**2) - 1
    focus, still = -1 if everywhere else position.focus, everything & ~position.placed
    longest = _LONGEST_QUICK if position.quick else _LONGEST
    for clue in (*position.filters, *position.view.joints):
        if (mask := clue.mask) & focus and (mask & still).bit_count() > 1 and len(clue.vars) <= longest:
            if clue.lends(position.domains):
                yield clue, mask & everything


def without(clue: Filter, masks: Masks, values: int, cells: int) -> Masks:
    return tuple([mask & ~values if cells >> var & 1 else mask for var, mask in zip(clue.vars, masks)])


def _with_digit(clue: Filter, masks: Masks, digit: int, cells: int, once: bool = False) -> Masks | None:
    """What the clue allows with the digit in one of these cells; with `once`, in no more than one."""

    def find() -> Masks | None:
        rest = without(clue, masks, 1 << digit, cells) if once else masks
        places = [i for i, var in enumerate(clue.vars) if cells >> var & 1 and masks[i] >> digit & 1]
        found = list(filter(None, (clue.narrow((*rest[:i], 1 << digit, *rest[i + 1 :])) for i in places)))
        return tuple(map(union, zip(*found))) if found else None

    return clue.kept((_with_digit, masks, digit, cells & clue.mask, once), find)
