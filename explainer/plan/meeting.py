"""An inference as its reader meets it: what is still news of it, argued from what they know by then."""

from collections.abc import Iterator
from dataclasses import replace

from explainer.arguments.choice import fitted
from explainer.model.argument import HiddenSet, NakedSet, Pointing
from explainer.model.bits import single, union
from explainer.model.constraints import Facts
from explainer.model.equalities import TwinPointing
from explainer.model.inference import Inference, inferred
from explainer.propagate.position import Position
from explainer.techniques.classic.singles import naked
from explainer.techniques.clues import ROUTINE
from explainer.techniques.equality.equal_cells import links_of


def met(position: Position, inference: Inference, wish: Facts | None = None) -> Iterator[Inference]:
    """What is left to tell of it. Each that is yielded must be applied before the next is asked for.

    `wish` holds values that later readings of its clue would rule out.
    """
    model, domains = position.model, position.domains
    due = [v for v in inference.conclusions if model.is_cell(v) and not position.placed >> v & 1 and single(domains[v])]
    if due and inference.fitted and inference.filter and inference.cost <= ROUTINE and not position.changes(inference):
        yield inference  # a clue's last cell, which was chosen as the plainest way to its digit
        return
    if not inference.impossible and not position.changes(inference):
        yield from (naked(cell, domains[cell]) for cell in due if not position.failed)
        return
    if isinstance(node := inference.argument, Pointing) and inference.single and position.supposed:
        ((cell, values),) = inference.conclusions.items()
        if not domains[cell] & values:  # the digit's last place has gone since the case was found
            premises = inference.premises | {cell: model.board.anything & ~values}
            yield inferred(Pointing(replace(node.need, places=())), {}, premises, inference.cites)
            return
    again = _less_its_placed_cells(position, _at_live_places(position, _found_again(position, inference)))
    told = fitted(model, position.view.peers, domains, again, wish)
    if not told.single and not told.cases:
        news = {var: mask for var, mask in told.conclusions.items() if domains[var] & ~mask}
        if news and position.supposed:  # a case does not grow by a link for a digit that this one gives anyway
            news |= {cell: told.conclusions[cell] for cell in due if cell in told.conclusions}
        told = replace(
            told, conclusions={v: m for v, m in news.items() if v in inference.conclusions or not position.supposed}
        )
    yield told
    for cell in due:
        if not position.failed and not position.placed >> cell & 1:
            yield naked(cell, domains[cell])


def _found_again(position: Position, inference: Inference) -> Inference:
    """The same pattern as the reader would find it, if that rules out as much."""
    for found in inference.again(position) if inference.again else ():
        left = (position.domains[v] & found.conclusions.get(v, -1) & ~mask for v, mask in inference.conclusions.items())
        if found.impossible == inference.impossible and not any(left):
            return replace(found, opening=inference.opening)
    return inference


def _less_its_placed_cells(position: Position, inference: Inference) -> Inference:
    """A triple with a placed digit is a pair."""
    node, board = inference.argument, position.board
    if not isinstance(node, NakedSet | HiddenSet) or not board.contents.one_digit:
        return inference
    own = node.cells if isinstance(node, NakedSet) else node.places
    cells = tuple(cell for cell in own if not position.placed >> cell & 1)
    digits = node.digits & ~union(position.domains[cell] for cell in own if cell not in cells)
    if not 1 < len(cells) == digits.bit_count() < len(own):
        return inference
    if isinstance(node, HiddenSet):
        lacking = dict.fromkeys((cell for cell in node.house.vars if cell not in cells), board.anything & ~digits)
        shown = dict.fromkeys((cell for cell in cells if cell in inference.conclusions), digits)
        return replace(inference, argument=HiddenSet(node.house, digits, cells), premises=lacking, conclusions=shown)
    if any(position.domains[cell] & ~digits for cell in cells) or not inference.conclusions.keys().isdisjoint(own):
        return inference
    shown = dict.fromkeys(inference.conclusions, board.anything & ~digits)
    return replace(
        inference, argument=NakedSet(cells, digits), premises=dict.fromkeys(cells, digits), conclusions=shown
    )


def _at_live_places(position: Position, inference: Inference) -> Inference:
    """Pointing by equal cells, less the places that the reader has lost and the equalities that served only those."""
    node = inference.argument
    if not isinstance(node, TwinPointing) or node.need.reason or node.unlike or not position.board.contents.one_digit:
        return inference
    dead = [cell for cell in node.need.places if not position.domains[cell] & node.need.digits]
    live = tuple(cell for cell in node.need.places if cell not in dead)
    twins = tuple(each for each in node.twins if each.cells[0] not in dead or each.cells[0] in inference.conclusions)
    if not dead or not live or not twins or position.supposed:
        return inference
    idle = {*links_of(*node.twins)} - {*links_of(*twins)}
    lost = {cell: inference.premises.get(cell, position.board.anything) & ~node.need.digits for cell in dead}
    return replace(
        inference,
        argument=replace(node, need=replace(node.need, places=live), twins=twins),
        premises=inference.premises | lost,
        cites=tuple(clue for clue in inference.cites if clue not in idle),
    )
