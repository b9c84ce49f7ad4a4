"""What one clue allows, given its cells' candidates and which of them see each other."""

from collections.abc import Iterable, Iterator

from explainer.model.bits import single
from explainer.model.inference import Filter, Inference
from explainer.propagate.position import Position

ROUTINE = 14
OPENING = 32  # the dearest inference that is routine at the start


def one_clue(position: Position) -> Iterator[Inference]:
    """Each constraint by itself: a dot, a cage, a step of a line, a sum that was derived."""
    return _narrowings(position, position.filters)


def whole_clue(position: Position) -> Iterator[Inference]:
    """Several pieces of one clue at once, such as a stretch of a line."""
    return _narrowings(position, position.view.joints)


def _narrowings(position: Position, filters: Iterable[Filter]) -> Iterator[Inference]:
    domains = position.domains
    for clue in filters:
        if found := clue.infer(domains):
            if clue.source.tag and len(found.conclusions) == 1 and single(*found.conclusions.values()):
                if sum(not single(domains[var]) for var in clue.vars) == 1:
                    found.cost = ROUTINE
            yield found
