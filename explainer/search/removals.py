"""Which inferences lie behind each value that a spread has removed. A set of inferences is a mask of events."""

from dataclasses import replace

from explainer.model.argument import Pointing
from explainer.model.bits import mask_of
from explainer.model.constraints import Var
from explainer.model.inference import Inference
from explainer.model.law import Masks
from explainer.propagate.position import Position
from explainer.techniques.classic.singles import seeing_all

Removal = tuple[int, int, int]
"""The values that it took; those with any that it would have taken, had they been there; and the events behind it."""


class Removals:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.history: dict[Var, list[Removal]] = {}  # the latest first
        self._readings: dict[object, int] = {}  # for each clue, or each pointing, the event that last read it
        self._marks = 0

    def note(
        self, inference: Inference, behind: int, placed: int, changed: list[Var], before: list[int], after: list[int]
    ) -> None:
        """What an inference took. A digit leaves the cells that see it by all that placed it, beyond those `placed`."""
        shown, history = inference.conclusions, self.history
        peers, placings = self.position.view.peers, []
        if placed := self.position.placed & ~placed:
            placings = [(peers[cell], behind | self.behind(cell, shown[cell])) for cell in shown if placed >> cell & 1]
        for var in changed:
            gone, removals = before[var] & ~after[var], history.setdefault(var, [])
            if var in shown and gone & (stated := ~shown[var]):
                removals.insert(0, (gone & stated, stated, behind))
                gone &= ~stated
            if gone:
                events = 0
                for seen, more in placings:
                    if seen >> var & 1:
                        events |= more
                removals.insert(0, (gone, gone, events))

    def behind(self, var: Var, removed: int) -> int:
        events = 0
        for gone, stated, more in self.history.get(var, ()):
            if gone & removed:
                events |= more
                removed &= ~stated
        return events

    def history_of(self, inference: Inference) -> int:
        """The events behind its premises, and behind any variable's having nothing else left."""
        events, history, domains = 0, self.history, self.position.domains
        for var, mask in inference.premises.items():
            if var in history:
                removed = ~mask
                for gone, stated, more in history[var]:
                    if gone & removed:
                        events |= more
                        removed &= ~stated
        for var, mask in inference.conclusions.items():
            if not domains[var] & mask:
                events |= self.behind(var, mask)
        return events

    def sharpened(self, inference: Inference) -> Inference:
        """The part of a filter's result that has the shortest history, from only the removals that this needs."""
        if not (clue := inference.filter) or clue.precise or inference.argument:
            return inference
        history, masks = self.history, list(clue.pick(self.position.domains))
        # For some events, the values that go back to the variables if those are done without.
        piles: dict[int, list[tuple[int, int]]] = {}
        for index, var in enumerate(clue.vars):
            for gone, _, events in history.get(var, ()):
                if events:
                    piles.setdefault(events, []).append((index, gone))
        if len(piles) < 2:
            return inference
        shown = inference.conclusions
        aims = [(index, masks[index] & ~shown[var]) for index, var in enumerate(clue.vars) if var in shown]
        left: Masks | None = None
        start, needed = masks, 0
        for events in sorted(piles, key=int.bit_count, reverse=True):
            if events & ~needed:
                wider = masks[:]
                for index, gone in piles[events]:
                    wider[index] |= gone
                after = clue.narrow(tuple(wider))
                if after is None if inference.impossible else after and _loses(after, aims):
                    left, masks = after, wider
                else:
                    needed |= events
        if masks is start:
            return inference
        conclusions = {clue.vars[i]: left[i] for i, lost in aims if lost & ~left[i]} if left else {}
        return replace(inference, premises=dict(zip(clue.vars, masks)), conclusions=conclusions)

    def own(self, inference: Inference, behind: int, weight: int) -> int:
        """A fresh bit for each unit of its weight. Readings of a clue that owe each other nothing will be fused."""
        key: object = inference.filter
        if not key and isinstance(node := inference.argument, Pointing) and node.need.places[1:]:
            key = (
                inference.cites,
                seeing_all(self.position, mask_of(node.need.places)) & ~mask_of(node.need.by.vars),
            )
        if (own := self._readings.get(key)) and not own & behind and self.position.supposed:
            return own
        own, self._marks = ((1 << weight) - 1) << self._marks, self._marks + weight
        if key:
            self._readings[key] = own
        return own


def _loses(after: Masks, aims: list[tuple[int, int]]) -> bool:
    for index, lost in aims:  # noqa: SIM110 (a generator takes three times as long)
        if lost & ~after[index]:
            return True
    return False
