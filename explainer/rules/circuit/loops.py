"""The loops of a circuit, and the groups of junctions that act as one."""

from collections import deque
from collections.abc import Iterable

from explainer.model.board import Cell
from explainer.rules.circuit.network import Branch

Loop = tuple[tuple[Branch, int], ...]
"""Its branches in order, each with 1 if the loop goes along its path and -1 if against."""

MOST_INDEPENDENT_LOOPS = 6
"""Past this, a circuit has too many loops to list. A ladder of seven rungs has six."""


def loops_of(circuit: list[Branch]) -> tuple[list[Loop], bool]:
    """The circuit's loops, shortest first, and whether they are all of them. Any others are sums of these."""
    tree: list[Branch] = []
    basis = []
    for branch in circuit:
        if (loop := _closed_by(branch, tree)) is None:
            tree.append(branch)
        else:
            basis.append(frozenset(b for b, _ in loop))
    complete = len(basis) <= MOST_INDEPENDENT_LOOPS
    if complete:
        sets: list[frozenset[Branch]] = [frozenset()]
        for branches in basis:
            sets += [other ^ branches for other in sets]
    else:
        shortest = (_closed_by(branch, [b for b in circuit if b is not branch]) for branch in circuit)
        sets = [*basis, *(frozenset(b for b, _ in loop) for loop in shortest if loop)]
    found = []
    for branches in dict.fromkeys(filter(None, sets)):
        first, *rest = (branch for branch in circuit if branch in branches)
        if (loop := _closed_by(first, rest)) and len(loop) == len(branches):
            found.append(loop)
    return sorted(found, key=lambda loop: (len(loop), sorted(circuit.index(b) for b, _ in loop))), complete


def _closed_by(first: Branch, others: list[Branch]) -> Loop | None:
    """The shortest loop that goes along `first` and comes back by the others."""
    reached: dict[Cell, Loop] = {first.path[-1]: ((first, 1),)}
    queue = deque(reached)
    while queue and first.path[0] not in reached:
        node = queue.popleft()
        for branch in others:
            if (way := branch.leaving((node,))) and (end := branch.path[-1 if way > 0 else 0]) not in reached:
                reached[end] = (*reached[node], (branch, way))
                queue.append(end)
    return reached.get(first.path[0])


def count_loops(branches: Iterable[Branch]) -> int:
    """How many independent loops these branches make."""
    tree: list[Branch] = []
    count = 0
    for branch in branches:
        if _closed_by(branch, tree):
            count += 1
        else:
            tree.append(branch)
    return count


def junction_groups(circuit: list[Branch]) -> list[tuple[tuple[Cell, ...], list[Branch]]]:
    """Junctions, alone or with the unmetered wires that join them: what flows into such a group flows out.

    These are each junction, each two neighbours, and each largest group that is joined without resistance.
    """
    singles = dict.fromkeys(cell for b in circuit if not b.ring for cell in (b.path[0], b.path[-1]))
    groups: dict[tuple[Cell, ...], list[Branch]] = {(cell,): [] for cell in singles}
    links = [branch for branch in circuit if not branch.meter and branch.path[0] != branch.path[-1]]
    for link in sorted(links, key=lambda branch: len(branch.resistors)):
        groups.setdefault(tuple(sorted((link.path[0], link.path[-1]))), [link])
    for cell in singles:
        cells: tuple[Cell, ...] = (cell,)
        joins = []
        while join := next((b for b in links if not b.resistors and b.leaving(cells)), None):
            cells = tuple(sorted({*cells, join.path[0], join.path[-1]}))
            joins.append(join)
        groups.setdefault(cells, joins)
    return list(groups.items())
