"""A resistance or a voltage of several cells, as one number that a step can narrow or split on.

An equation narrows it only to a few values, since a long list of them says less than its digits do.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from explainer.arguments.lemmas import readings
from explainer.arguments.subject import Aims, Arguing, Batches, Subject
from explainer.model.argument import MOST_LISTED
from explainer.model.bits import mask_of, members
from explainer.model.constraints import Facts, Numeral, Source, Sum, all_lit
from explainer.model.equations import Amount, makes
from explainer.model.inference import Filter
from explainer.model.law import Law, Masks, Reading
from explainer.model.model import Model, Split, Variable
from explainer.propagate.filters.choice import SelfFiltering
from explainer.propagate.position import Position
from explainer.rules.circuit.network import Branch


@dataclass(eq=False)
class _Total(SelfFiltering):
    amount: Amount
    most: int  # with more values than this, no case supposes one

    def holds(self, values: Sequence[int]) -> bool:
        return self.source.rests_on[0].holds(values)

    def filter(self, peers: Sequence[int]) -> Filter:
        return _TotalFilter(self)


class _TotalFilter(Arguing):
    def __init__(self, clue: _Total) -> None:
        super().__init__(clue.source, (clue,), clue.vars, clue.source.cost)
        self.most, self.weights = clue.most, clue.amount.weights
        self.sight = clue.amount.sight(dict.fromkeys(clue.amount.cells, 0))

    def lends(self, domains: Sequence[int]) -> bool:
        return False

    def compute(self, masks: Masks) -> Masks | None:
        own, total = masks[:-1], masks[-1]
        if total.bit_count() > self.most:
            return masks
        if not (left := total & makes(self.weights, self.sight, own)):
            return None
        cells = (
            mask_of(
                d for d in members(mask) if left & makes(self.weights, self.sight, (*own[:i], 1 << d, *own[i + 1 :]))
            )
            for i, mask in enumerate(own)
        )
        return (*cells, left)

    def moves(self, subject: Subject, masks: Facts, aims: Aims) -> Batches:
        yield readings(subject)


def add_total(model: Model, wire: Branch, amount: Amount, whose: str) -> Sum:
    """Gives the amount a variable, which is the last of the sum that defines it."""
    board, cells = model.board, amount.cells
    noun, letter = ("voltage", "V") if amount.spelt else ("resistance", "R")
    key, name = f"{noun} {' '.join(map(board.name, cells))}", f"{letter}({board.name(cells[0])})"
    written = " + ".join(f"{w}×" * (w > 1) + board.name(cell) for w, cell in zip(amount.weights, cells))
    domain = makes(amount.weights, amount.sight(dict.fromkeys(cells, 0)), (board.anything,) * len(cells))
    labels = tuple(map(str, range(domain.bit_length())))
    total = model.variable(Variable(key, name, labels, domain, cells, legend=f"the {noun} {written}", by_rule=True))

    def few(position: Position) -> Iterator[Split]:
        if 1 < len(values := members(position.domains[total])) <= MOST_LISTED:
            yield tuple((total, 1 << value) for value in values)

    lines = tuple(sorted({wire.line, *(part.line for part in wire.parts if set(part.cells) <= set(cells))}))
    source = Source(lines, f"the {noun} of {whose}", shows=all_lit(*wire.path), silent=True)
    kind = Numeral if max(amount.weights) > 1 else Sum
    meaning = model.add(kind(source, (*cells, total), (*amount.weights, -1), 0, 0))
    law = Law(noun.title(), f"{name} is {written}", cost=20)
    told = replace(source, law=law, silent=False, implied=True, rests_on=(meaning,), readings=(Reading(law),))
    model.add(_Total(told, meaning.vars, amount, board.contents.most_supposed))
    model.splits.append(few)
    return meaning
