"""Words for cells that see each other by a rule of the puzzle's own, which a reader does not look for unprompted."""

from collections.abc import Iterable, Sequence

from explainer.model.phrases import listed
from explainer.model.telling import Telling

_MOST_CLAUSES = 2


def sightings(t: Telling, targets: Iterable[int], cells: Sequence[int]) -> str:
    """`, and r6c5 sees r7c6 by the cage at r6c5`: how targets see the cells that share no house with them."""
    seen: dict[tuple[int, str], list[int]] = {}
    for target in targets:
        for cell in cells:
            if clue := _parted_by(t, target, cell):
                seen.setdefault((target, clue), []).append(cell)
    alike: dict[tuple[str, str], list[int]] = {}
    for (target, clue), those in seen.items():
        alike.setdefault((t.cells(those), clue), []).append(target)
    if len(alike) > _MOST_CLAUSES:
        return f", and cells also see each other by {listed(dict.fromkeys(clue for _, clue in alike))}"
    clauses = [f"{t.cells(who)} {'see' if who[1:] else 'sees'} {whom} by {clue}" for (whom, clue), who in alike.items()]
    return "".join(f", and {clause}" for clause in clauses)


def _parted_by(t: Telling, a: int, b: int) -> str:
    """The clue that keeps two cells apart, if no house does."""
    sources = [c.source for c in t.model.apart() if a in c.vars and b in c.vars and t.model.shows(c, t.lit)]
    return sources[0].name if sources and not any(source.house for source in sources) else ""
