"""The engine's answer to a scene."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from explainer.language.parser import parse
from explainer.model.bits import members, union
from explainer.model.board import Cell
from explainer.model.constraints import Var
from explainer.model.lesson import Scene
from explainer.model.model import Model
from explainer.model.saved import DEFAULT_LOOKAHEAD
from explainer.plan.order import written_together
from explainer.propagate.position import Position
from explainer.render.steps import Step, tell
from explainer.rules.catalogue import build
from explainer.search.cases import agreement, refutation
from explainer.search.direct import DirectSearch
from explainer.search.letters import Letterer
from explainer.search.solve import Solve
from explainer.search.spread import Spread, watches
from explainer.search.trim import trim
from explainer.techniques.classic.singles import naked

BASICS = ("Hidden single", "Naked single", "One clue", "Whole clue")
# One of each pair only reads what the other derives.
_WITH = {"Total of a clue": "Innies and outies", "Cells that differ": "Where does this digit go?"}
LOOKAHEAD, CASES, LETTERS = "Look-ahead", "Cases", "Naming the letters"


@dataclass(frozen=True)
class Working:
    model: Model
    asks: tuple[Cell, ...]
    steps: list[Step]  # only those that the asked cells need
    end: Position
    about: tuple[Var, ...] = ()

    @cached_property
    def sights(self) -> list[tuple[Cell, Cell, str]]:
        """Each asked cell with a given that it sees only by a clue, and that clue's name. No step says this."""
        start, board = Position(self.model), self.model.board
        houses = [set(house.cells) for house in board.houses]
        found = []
        for cell in self.asks:
            givens = members(start.view.peers[cell] & start.placed)
            plain = [given for given in givens if any({cell, given} <= house for house in houses)]
            known = {start.domains[given] for given in plain}
            for given in givens:
                if start.domains[given] not in known:
                    known.add(start.domains[given])
                    found.append(
                        (cell, given, next(c.source.name for c in start.view.apart if {cell, given} <= {*c.vars}))
                    )
        return found


def work(scene: Scene, rungs: Sequence[str] = ()) -> Working:
    """All that follows directly about the asked cells.

    With `rungs`, only those techniques join the basic ones, so that no other gets to the answer first.
    """
    model = build(parse(scene.puzzle))
    keys = [variable.key for variable in model.variables]
    asks, about = tuple(map(keys.index, scene.asks)), tuple(map(keys.index, scene.about))
    position = Position(model)
    direct = DirectSearch(position)
    if lettering := LETTERS in rungs and Letterer(position, 0).directly():
        position.apply(lettering)
    elif rungs:
        allowed = (*BASICS, *rungs, *map(_WITH.get, rungs))
        direct.ladder = [technique for technique in direct.ladder if technique.name in allowed]
    direct.run()
    if position.failed:
        Solve(position, DEFAULT_LOOKAHEAD).count()  # a contradiction in a scene that has a solution is a fault
    if LOOKAHEAD in rungs:
        _refute(position, asks[0])
    elif CASES in rungs:
        _split(position, asks[0])
    goals = {var: position.domains[var] for var in (*asks, *about)}
    # A cell may be down to one candidate with nothing to trim to, and still want placing.
    placings = [naked(cell, mask) for cell, mask in goals.items() if position.placed >> cell & 1]
    steps = tell(model, written_together([*trim(position, goals), *placings]), view=position.view, notes=False)
    return Working(model, asks, steps, position, about)


def _refute(position: Position, cell: Cell) -> None:
    """Rules out the cell's first candidate that soon leads to a contradiction."""
    for value in members(position.domains[cell]):
        spread = Spread(position.suppose(cell, 1 << value), watches(position))
        if spread.run(DEFAULT_LOOKAHEAD):
            return position.apply(refutation(spread.position))


def _split(position: Position, cell: Cell) -> None:
    """Takes from the cell what both candidates of another take, by the shortest argument with a link in each case."""
    watching, domains, found = watches(position), position.domains, []
    for other in (other for other in position.open if other != cell and domains[other].bit_count() == 2):
        spreads = [Spread(position.suppose(other, 1 << value), watching) for value in members(domains[other])]
        if not any(spread.run(DEFAULT_LOOKAHEAD) for spread in spreads):
            branches = [spread.position for spread in spreads]
            if removed := domains[cell] & ~union(branch.domains[cell] for branch in branches):
                found.append(agreement(branches, {cell: removed}, {other: domains[other]}, ()))
    if found := [inference for inference in found if all(case.links for case in inference.cases)]:
        position.apply(min(found, key=lambda inference: inference.length))
