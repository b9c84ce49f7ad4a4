"""Solves a puzzle in letters, where the clues that swaps of the digits leave true are enough to fill most of it."""

from collections.abc import Iterator, Sequence

from explainer.model.argument import cited
from explainer.model.bits import lowest, mask_of, members
from explainer.model.constraints import Facts, Source
from explainer.model.inference import Inference, Stage, inferred
from explainer.model.letters import Lettered, Lettering, Naming, Relabelling, Swap, closure, unmoved
from explainer.model.model import Model
from explainer.proof.counting import Counter
from explainer.proof.sat import SatProver
from explainer.propagate.position import Position
from explainer.propagate.probe import Probe
from explainer.search.direct import DirectSearch
from explainer.search.lookahead import LookaheadSearch
from explainer.search.spread import watches
from explainer.search.symmetry import Symmetry, settled_in, symmetries
from explainer.search.trim import trim

_LOOKS = (3, 0, 0, 21)  # in letters, at each of the first stalls. Between those, the puzzle is tried as it stands.
_MOST = 2 / 3  # of the cells
_BEFORE_NAMING = 30  # the dearest technique tried while cells can still be named
_COUNTING, _FORCING = 3_000_000, 1_000_000  # effort


class Letterer:
    """Tries letters early in a solve, and again whenever a total that a clue hid has been found."""

    def __init__(self, position: Position, limit: int) -> None:
        self.position, self.limit = position, limit
        self._tried = -1
        self._attempt: _Attempt | None = None

    def directly(self) -> Inference | None:
        """The lettering of most of the grid, with the direct steps in letters that lead to it."""
        return self._lettering(False)

    def looking_ahead(self) -> Inference | None:
        return self._lettering(True)

    def _lettering(self, stalled: bool) -> Inference | None:
        position, cells = self.position, len(self.position.board.cells)
        if position.model.fog or not position.board.contents.one_digit or 4 * position.placed.bit_count() > cells:
            return None
        if any(isinstance(constraint, Lettering) for constraint in position.derived):
            return None
        if (settled := len(settled_in(position))) != self._tried:
            attempts = (_Attempt(symmetry, model, self.limit) for symmetry, model in symmetries(position))
            self._tried, self._attempt = settled, next((each for each in attempts if each.is_determined()), None)
        if (attempt := self._attempt) and attempt.finishes(next(attempt.looks, 0) if stalled else 0):
            return attempt.inference()
        return None


class _Attempt:
    def __init__(self, symmetry: Symmetry, model: Model, limit: int) -> None:
        self.symmetry, self.position = symmetry, Position(model)
        self.namings = list(_named(self.position, symmetry))
        self.direct, self.ahead = DirectSearch(self.position), LookaheadSearch(self.position, limit)
        self._has_run, self._forced, self.looks = False, -1, iter(_LOOKS)

    def is_determined(self) -> bool:
        """Whether the clues that are kept settle most of the grid, once the cells are named."""
        position, counter = self.position, Counter(self.position.model, prover=SatProver)
        counter.know(position.domains)
        grids, most = counter.solutions(2, _COUNTING) if self.namings else None, _MOST * len(position.board.cells)
        if not grids or sum(len(set(values)) == 1 for values in zip(*grids)) < most:
            return False
        self._forced = mask_of(
            counter.forced(position.board.cells, most, _FORCING) if grids[1:] else position.board.cells
        )
        whole = (house for house in position.board.houses if not mask_of(house.cells) & ~self._forced)
        return self._forced.bit_count() >= most and any(whole) and (self._covers_the_rest or not self.symmetry.mirror)

    @property
    def _covers_the_rest(self) -> bool:
        """Whether the clues that were set aside lie on lettered cells alone, so that namings can be tried on them."""
        return not self.symmetry.aside & ~self._forced

    @property
    def _is_done(self) -> bool:
        return not self._forced & ~self.position.placed and not self.position.failed

    def finishes(self, looks: int) -> bool:
        position = self.position
        if not self._has_run:
            self._has_run = True
            self.direct.run()
        for _ in range(looks):
            if self._is_done or position.failed or not (found := self.ahead.short()):
                break
            position.apply(found)
            self.direct.run()
        return self._is_done

    def inference(self) -> Inference:
        symmetry, node = self.symmetry, Relabelling(tuple(map(cited, self.symmetry.kept)), self.symmetry.written)
        found = inferred(
            Lettered(), {}, symmetry.settled, (), _lettering(self.position, self.namings, self._covers_the_rest)
        )
        opening = Inference(node, node.cost, {}, symmetry.settled, tuple(symmetry.kept))
        found.stage = Stage(opening, self.position, trim(self.position))
        return found


def _named(position: Position, symmetry: Symmetry) -> Iterator[Naming]:
    """Names cells, each time those that lead furthest, until no swap is left."""
    direct, fixed, digits = DirectSearch(position), 0, position.board.digits
    earlier: Facts = {}  # they are premises of each later naming, so that the namings keep their order
    while any(symmetry.orbit(fixed, digit)[1:] for digit in digits):
        direct.run(_BEFORE_NAMING)
        if position.failed or not (options := list(_choices(position, symmetry, fixed))):
            return
        probe = Probe(position, watches(position).live)
        chosen = min(options, key=lambda facts: marks.doubt if (marks := probe.follow(facts.items())) else 0)
        swaps, left = list[Swap](), position.domains[:]
        for cell, values in chosen.items():
            for digit in members(left[cell] & ~values):
                swaps.append(next(filter(None, (symmetry.swap(fixed, digit, to) for to in members(values)))))
            fixed |= values
            left = [mask & ~values if other in chosen else mask for other, mask in enumerate(left)]
        naming = Naming(tuple(chosen), tuple(chosen.values()), tuple(dict.fromkeys(swaps)))
        position.apply(inferred(naming, chosen, earlier | {cell: position.domains[cell] for cell in chosen}))
        earlier |= chosen
        yield naming


def _choices(position: Position, symmetry: Symmetry, fixed: int) -> Iterator[Facts]:
    """A whole house, if any digit can stand for any other. Else a cell, with one digit for each set that can swap."""
    digits, domains = position.board.digits, position.domains
    if not fixed and symmetry.is_whole:
        houses = [unit for unit in position.view.units if unit.kind]
        yield from ({cell: 1 << digit for cell, digit in zip(unit.cells, digits)} for unit in houses)
        return
    first = {digit: symmetry.orbit(fixed, digit)[0] for digit in digits}
    options = {cell: mask_of(first[digit] for digit in members(domains[cell])) for cell in position.open}
    options = {cell: left for cell, left in options.items() if left != domains[cell] and not left & ~domains[cell]}
    fewest = min(map(int.bit_count, options.values()), default=0)
    yield from ({cell: left} for cell, left in options.items() if left.bit_count() == fewest)


def _lettering(solved: Position, namings: Sequence[Naming], listing: bool) -> Lettering:
    board, swaps = solved.board, [swap for naming in namings for swap in naming.swaps]
    whole = (house.cells for house in board.houses if not mask_of(house.cells) & ~solved.placed)
    key = max(whole, key=lambda cells: len({*cells} & {*namings[0].cells}))
    letters = tuple(lowest(solved.domains[cell]) * (solved.placed >> cell & 1) for cell in board.cells)
    steady = unmoved(board.digits, swaps)
    labels = board.contents.labels if board.letters else ()
    return Lettering(
        Source((), "the letters", silent=True),
        members(solved.placed),
        letters,
        closure(swaps) * listing,
        steady,
        key,
        labels,
    )
