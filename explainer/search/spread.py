"""Follows a supposition with direct inferences, those with the shortest history first."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import compress, count
from operator import ne

from explainer.arguments.choice import argued
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import Var
from explainer.model.inference import Filter, Inference, Technique
from explainer.propagate.position import Position
from explainer.propagate.view import View
from explainer.search.removals import Removals
from explainer.techniques.classic import sets, singles
from explainer.techniques.ladder import ladder

UNBOUNDED = 10**6
_DEAR = 50  # a technique of this cost is tried only on what a supposition changes early
_EAGER = 3  # a clue on more variables than this is read only when its turn comes


class Watches:
    """What to look at again when a variable changes."""

    def __init__(
        self, position: Position, filters: list[Filter], techniques: list[Technique], lemmas: Sequence[Filter] = ()
    ) -> None:
        self.live = filters
        self.techniques = techniques  # tried when nothing else is left
        self.start: list[int] = []  # the candidates from which spreads last began
        self.spots: list[int] = []  # for each digit, the cells that could hold it then, placed ones too
        self.filters: list[list[Filter]] = [[] for _ in position.domains]
        for clue in (*filters, *lemmas):
            for var in clue.vars:
                self.filters[var].append(clue)
        self.units = [[unit for unit in position.view.units if unit.mask >> cell & 1] for cell in position.board.cells]


def watches(position: Position, dearest: int = 0) -> Watches:
    lemmas = (c for t in position.model.techniques if t.in_cases and t.filters for c in position.view.kept(t.filters))
    clues = [c for c in (*position.filters, *position.view.joints) if c.in_cases]
    clues = [c for c in clues if (c.mask & ~position.placed).bit_count() > 1]
    return Watches(position, clues, in_cases(position, dearest), [c for c in lemmas if c.mask & ~position.placed])


def in_cases(position: Position, dearest: int) -> list[Technique]:
    """Inside a case, the rules' own techniques are always at hand, and the shared ones up to this cost."""
    usable = (t for t in position.view.kept(_ladder) if t.in_cases and not t.filters)
    return [t for t in usable if t.cost <= dearest or t in position.model.techniques and not t.sparingly]


def _ladder(view: View) -> list[Technique]:
    return ladder(view.model)


class Spread:
    """`position` must have had nothing left to find before its last events, which are taken as the suppositions."""

    def __init__(self, position: Position, watches: Watches, rough: bool = False) -> None:
        """A `rough` one takes all that a filter finds, whether or not a direct argument gives it."""
        self.position, self.watches, self.rough = position, watches, rough
        self.removals = Removals(position)
        self.size = 0  # how many events lie behind the last one
        self._queue: list[tuple[int, bool, int, int, Filter | Inference]] = []
        self._order = count()
        self._changes: list[tuple[int, list[Var]]] = []  # for each event, the size of its history and what it changed
        self._asked: dict[Technique, int] = {}
        self._waiting: dict[Filter, int] = {}  # the size at which each is next read
        self._read = 0
        contents = position.board.contents
        start = position.trail[0].domains if position.trail else position.domains
        if watches.start is not start:
            watches.start, watches.spots = start, [0] * len(contents.holding)
            for cell in position.board.cells:
                for digit in members(contents.symbols_in(start[cell])):
                    watches.spots[digit] |= 1 << cell
        self._spots = watches.spots[:]
        self._tie: Filter | None = None
        if position.trail and (first := position.trail[0].inference).single == "supposed":
            self._tie = position.view.filter_of(first.derives) if first.derives else None
            cells, digits = tuple(first.conclusions), union(first.conclusions.values())
            if cells[2:] and (used_up := sets.naked_set(position, cells, digits)):
                self.push(used_up, used_up)

    def run(self, longest: int = UNBOUNDED) -> bool:
        """Goes on until a contradiction, or until all that is left has a longer history. True for a contradiction."""
        self.position.model.deadline.check()
        while not self.position.failed and (inference := self.next(longest)):
            self.apply(inference)
        return self.position.failed

    def next(self, longest: int) -> Inference | None:
        """The inference with the shortest history, if that is not too long. `size` is then its length."""
        position, queue = self.position, self._queue
        self.catch_up()
        while (queue and queue[0][0] <= longest) or self._ask_techniques(longest):
            size, _, _, _, job = heappop(queue)
            if isinstance(job, Filter):
                if self._waiting.get(job) != size:
                    continue
                del self._waiting[job]
            found = job.infer(position.domains) if isinstance(job, Filter) else job
            if found and position.changes(found) and not self._stale(found):
                inference = self.removals.sharpened(found) if (is_late := self._length(found) > size) else found
                if is_late and self._length(inference) > size:
                    self.push(job, inference)
                elif told := inference if self.rough else self._argued(inference) or self._argued(found):
                    self.size = size
                    return told
        return None

    def _argued(self, inference: Inference) -> Inference | None:
        told = argued(self.position.model, self.position.view.peers, inference)
        return told if told and self.position.changes(told) else None

    def catch_up(self) -> None:
        """Takes in what was supposed."""
        while self._read < len(self.position.trail):
            self.notice(0)

    def apply(self, inference: Inference) -> None:
        behind, weight = self.history_of(inference), self.weight(inference)
        self.position.apply(inference)
        behind |= self.removals.own(inference, behind, weight)
        if not self.position.failed:
            if inference.filter:
                self._wake(inference.filter, self.size)  # for the rest of its result
            self.notice(behind)
        elif not inference.impossible:
            self._record(behind)
            self.size = self.removals.behind(self.position.domains.index(0), -1).bit_count() + 1

    def _stale(self, inference: Inference) -> bool:
        """A digit's last place has gone since it was queued. That it has no place is queued too, and is plainer."""
        domains = self.position.domains
        return inference.single == "hidden" and any(not domains[v] & m for v, m in inference.conclusions.items())

    def weight(self, inference: Inference) -> int:
        return 1

    def history_of(self, inference: Inference) -> int:
        return self.removals.history_of(inference)

    def _length(self, inference: Inference) -> int:
        return self.history_of(inference).bit_count() + self.weight(inference)

    def push(self, job: Filter | Inference, inference: Inference) -> None:
        size = self._length(inference)
        if isinstance(job, Filter):
            self._wake(job, size, inference.impossible)
        else:
            heappush(self._queue, (size, not inference.impossible, inference.cost, next(self._order), job))

    def _wake(self, clue: Filter, size: int, fails: bool = False) -> None:
        if size < self._waiting.get(clue, UNBOUNDED):
            self._waiting[clue] = size
            heappush(self._queue, (size, not fails, clue.cost, next(self._order), clue))

    def _ask_techniques(self, longest: int) -> bool:
        """Each looks only near what has changed since it was last asked."""
        position = self.position
        for technique in self.watches.techniques:
            asked = self._asked.get(technique, 0)
            reach = longest if technique.cost < _DEAR else longest // 2 - 1
            early = {var for size, changed in self._changes[asked:] if size < reach for var in changed}
            position.focus = mask_of(early)
            self._asked[technique] = len(self._changes)
            for inference in filter(position.changes, technique.find(position)) if position.focus else ():
                if not inference.derives:
                    self.push(inference.filter or inference, self.removals.sharpened(inference))
            position.focus = -1
            if self._queue and self._queue[0][0] <= longest:
                return True
        return False

    def _record(self, behind: int) -> tuple[list[Var], list[int], list[int]]:
        """Notes what the next unread event removed. Gives the variables that it changed, with all before and after."""
        position, trail = self.position, self.position.trail
        inference, before, placed, _ = trail[self._read]
        self._read += 1
        after = trail[self._read].domains if self._read < len(trail) else position.domains
        changed = list(compress(count(), map(ne, before, after)))
        self._changes.append((behind.bit_count(), changed))
        self.removals.note(inference, behind, placed, changed, before, after)
        return changed, before, after

    def notice(self, behind: int) -> None:
        """Queues whatever the next unread event makes possible."""
        position, (changed, before, after) = self.position, self._record(behind)
        for found in self._in_houses(changed, before, after):
            self.push(found, found)
        woken, size = [clue for var in changed for clue in self.watches.filters[var]], behind.bit_count() + 1
        for clue in dict.fromkeys([*woken, self._tie] if self._tie else woken):
            if len(clue.vars) > _EAGER:
                self._wake(clue, size)
            elif (masks := clue.pick(position.domains)) != (left := clue.narrow(masks)):
                self._wake(clue, size, not left)

    def _in_houses(self, changed: list[Var], before: list[int], after: list[int]) -> Iterator[Inference]:
        position, spots, units = self.position, self._spots, self.watches.units
        domains, contents = position.domains, position.board.contents
        plain, placed, touched = contents.one_digit, position.placed, []
        for cell in changed:
            if cell >= len(units):
                break
            old, new, rest = before[cell], after[cell], ~(1 << cell)
            lost = members(old & ~new if plain else contents.symbols_in(old) & ~contents.symbols_in(new))
            touched.append((units[cell], lost))
            for digit in lost:
                spots[digit] &= rest
            left = domains[cell].bit_count()
            if left == 1 and not placed >> cell & 1:
                yield singles.naked(cell, domains[cell])
            elif left == 2 and plain:
                low, high = members(domains[cell])
                for other in members(position.view.peers[cell] & spots[low] & spots[high]):
                    if domains[other] == domains[cell] and (
                        pair := sets.naked_set(position, (other, cell), domains[cell])
                    ):
                        yield pair
        scarce = {
            (unit, digit, places): None
            for own, lost in touched
            for digit in lost
            for unit in own
            if (places := spots[digit] & unit.mask).bit_count() <= 3 and not places & placed
        }
        # Spreads meet the same few hidden singles and pointings again and again.
        seeing, made = position.view.seeing, position.view.table(Spread)
        for unit, digit, places in scarce:
            if not unit.symbols >> digit & 1:
                continue
            if not places & (places - 1):
                key = unit, digit, places, bool(places) and single(domains[lowest(places)] & contents.holding[digit])
                yield made.get(key) or made.setdefault(key, singles.hidden(position, unit, digit, places))
            if places & (places - 1) or places and _in_part(domains[lowest(places)], contents.holding[digit]):
                if targets := seeing[places] & spots[digit] & ~placed:
                    found = made.get(aim := (unit, digit, places, targets, None))
                    yield found or made.setdefault(aim, singles.pointed(position, unit, digit, places, targets))


def _in_part(candidates: int, values: int) -> bool:
    """Whether a symbol's last place is news to its cell, and yet does not fill it."""
    return bool(candidates & ~values) and not single(candidates & values)
