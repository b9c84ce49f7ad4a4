"""Of the singles at hand, the one that a reader sees first."""

from collections.abc import Iterator
from dataclasses import replace

from explainer.arguments.choice import fitted
from explainer.model.argument import LastTerms, Lemma
from explainer.model.bits import lowest, members, single
from explainer.model.inference import Inference
from explainer.plan.sight import housemates, is_pencilled, noted
from explainer.propagate.position import Position
from explainer.techniques.classic.singles import hidden, naked, wanted_digits
from explainer.techniques.clues import ROUTINE

_NEARLY_FULL = 4  # open cells of a house, whose last candidates a reader sees first


class Sight:
    """Each cell's candidates by the digits in its houses, and by its marks too, kept up with a position."""

    def __init__(self, position: Position) -> None:
        self.position, self.masks = position, position.model.domains(position.board.cells)
        self.marks = [-1] * len(self.masks)
        self.read = 0  # the placed cells that the masks allow for
        self.noted = 0  # and the inferences that the marks do
        self.barren = -1  # the placed cells when no single was last found in the grid alone

    def before(self, inference: Inference) -> Inference | None:
        """A single to take first, unless the inference is as plain."""
        position = self.position
        if not position.board.contents.one_digit or position.failed:
            return None
        self._catch_up()
        is_a_single = inference.cost <= ROUTINE
        if is_a_single and not self._rivals(inference):
            return None
        if position.placed != self.barren:
            if found := self._in_the_grid():
                return found
            self.barren = position.placed
        found = min(self._by_marks(is_a_single), key=self._rivals, default=None)
        return found if found and self._rivals(found) < (self._rivals(inference) if is_a_single else 1) else None

    def _rivals(self, inference: Inference) -> int:
        """How many of the candidates that it needs gone are still there, by the grid and the marks.

        Looking through a house that the grid does not outline counts as one more, until it is nearly full.
        """
        position, is_hidden = self.position, inference.single == "hidden"
        needs = inference.premises
        if not inference.single:  # a clue's last cell needs its other options gone
            needs = {var: position.domains[var] | ~mask for var, mask in inference.conclusions.items()}
        cells = [var for var in needs if position.model.is_cell(var) and not position.placed >> var & 1]
        count = sum((self.masks[cell] & self.marks[cell] & ~needs[cell]).bit_count() for cell in cells)
        return count + (is_hidden and not inference.cites[0].source.house and len(cells) >= _NEARLY_FULL)

    def _catch_up(self) -> None:
        position = self.position
        for cell in members(position.placed & ~self.read):
            self.masks[cell] = digit = position.domains[cell]
            for other in members(position.view.kept(housemates)[cell]):
                self.masks[other] &= ~digit
        for event in position.trail[self.noted :]:
            for var, mask in noted(event.inference).items():
                if position.model.is_cell(var) and is_pencilled(mask & position.board.anything):
                    self.marks[var] &= mask
        self.read, self.noted = position.placed, len(position.trail)

    def _in_the_grid(self) -> Inference | None:
        position, masks = self.position, self.masks
        houses = [unit for unit in position.view.units if unit.kind]
        for left in (unit.mask & ~position.placed for unit in houses):
            for cell in members(left) if left.bit_count() <= _NEARLY_FULL else ():
                if single(masks[cell]):
                    return naked(cell, masks[cell])
        for unit in sorted(houses, key=lambda unit: unit.kind != "b"):
            cells, once, twice = members(unit.mask & ~position.placed), 0, 0
            for cell in cells:
                twice |= once & masks[cell]
                once |= masks[cell]
            for cell in cells:
                if alone := masks[cell] & ~twice:
                    last = single(masks[cell])
                    return naked(cell, alone) if last else hidden(position, unit, lowest(alone), 1 << cell)
        return next((naked(cell, masks[cell]) for cell in position.open if single(masks[cell])), None)

    def _by_marks(self, any_house: bool) -> Iterator[Inference]:
        """A cell's last candidate, a clue's last cell, and with `any_house` a digit's last place."""
        position, domains = self.position, self.position.domains
        yield from (naked(cell, domains[cell]) for cell in position.open if single(domains[cell]))
        for clue in position.view.filters:
            left = clue.mask & ~position.placed
            if clue.source.tag and single(left) and left != clue.mask and position.model.is_cell(cell := lowest(left)):
                seen = [*domains[:cell], self.masks[cell] & self.marks[cell], *domains[cell + 1 :]]
                known = seen if single(domains[cell]) else domains
                if (found := clue.infer(known)) and single(found.conclusions.get(cell, 0)):
                    found = fitted(position.model, position.view.peers, known, found)
                    if isinstance(found.argument, Lemma | LastTerms):
                        yield replace(found, cost=ROUTINE)
        for unit, digit, places in wanted_digits(position) if any_house else ():
            if single(places):
                yield hidden(position, unit, digit, places)
