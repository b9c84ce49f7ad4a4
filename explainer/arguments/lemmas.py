"""What a reader sees at a glance: a rule's lemma, one step of a clue, or what a few steps do to cells in one house."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations

from explainer.arguments.subject import Finding, Move, Subject
from explainer.model.argument import Among, Cited, Crowd, Lemma, cited
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import Constraint, Facts, Var
from explainer.model.law import Reading

_HUB, _CELL = -2, -3  # in place of their values
_LARGEST_CROWD = 4
_MOST_LACKING = 2  # digits, for unlike cells to be spoken of together


def readings(subject: Subject) -> Iterator[Move]:
    return (partial(_read, subject, reading) for reading in subject.clue.source.readings)


def _read(subject: Subject, reading: Reading, masks: Facts) -> Finding | None:
    clue, law = subject.clue, reading.law
    before = tuple(masks[var] for var in clue.vars)
    if not all(before):
        return None
    after = (reading.narrow or clue.narrow)(before)
    if after and all(map(int.__and__, after, before)):
        return Finding(Lemma(law, clue.cited), dict(zip(clue.vars, after)))
    return None if law.needs_a_result else Finding(Lemma(law, clue.cited), None)


def steps(subject: Subject, cells: Sequence[Var]) -> Iterator[Move]:
    """For a clue with at most two `cells` that are not settled: what each leaves the other."""
    if len(cells) <= 2:
        for apart in ((), tuple(cells)) if cells[1:] and subject.sees(*cells) else ((),):
            yield from (partial(_step, subject, tuple(cells), apart, target) for target in (*cells, None))


def _step(
    subject: Subject, cells: tuple[Var, ...], apart: tuple[Var, ...], target: Var | None, masks: Facts
) -> Finding | None:
    """What one leaves the `target`; or with none, what the clue leaves of the candidates that both share."""
    clue = subject.clue
    if not all(single(masks[var]) for var in clue.vars if var not in cells):
        return None
    lemma = Lemma(clue.source.law, clue.cited, apart=apart)
    if not cells:
        return None if all(_holds(piece, masks, {}) for piece in clue.cites) else Finding(lemma, None)
    start = masks if target is not None else pooled(subject, masks, cells, bool(apart))
    hubs = {cell: sum(cells) - cell if cells[1:] else cell for cell in cells if target in (cell, None)}
    shows = {cell: _reach(subject, clue.cites, start, hub, cell, bool(apart)) for cell, hub in hubs.items()}
    if apart and target is not None:
        lemma.claims = ({target: _reach(subject, clue.cites, start, hubs[target], target, False)},)
    return Finding(lemma, shows if all(masks[cell] & mask for cell, mask in shows.items()) else None)


def pooled(subject: Subject, masks: Facts, cells: Sequence[Var], whatever: bool) -> Facts:
    """The cells, each with all the candidates that they have between them; or with `whatever` values they can take."""
    pool = -1 if whatever or not all(map(subject.model.is_cell, cells)) else union(masks[cell] for cell in cells)
    if len({masks[cell] for cell in cells}) > 1 and (subject.model.board.anything & ~pool).bit_count() > _MOST_LACKING:
        pool = -1
    return masks | {cell: pool & subject.domain(cell) for cell in cells}


def spokes(subject: Subject, masks: Facts, hub: Var) -> dict[Var, Cited]:
    """Each variable that some pieces of the clue tie to the hub alone, with those pieces."""
    found: dict[Var, list[Constraint]] = {}
    for piece in subject.clue.cites:
        if hub in piece.vars and len(piece.vars) == 2:
            found.setdefault(sum(piece.vars) - hub, []).append(piece)
    return {var: cited(*pieces) for var, pieces in found.items()}


def outward(subject: Subject, hub: Var, tied: dict[Var, Cited], masks: Facts) -> Finding | None:
    """What the hub leaves each variable one step from it."""
    shows = {var: _reach(subject, spoke.pieces, masks, hub, var, False) for var, spoke in tied.items()}
    clue = cited(*(piece for spoke in tied.values() for piece in spoke.pieces))
    return Finding(Lemma(clue.source.law, clue), shows) if all(masks[v] & m for v, m in shows.items()) else None


def crowds(subject: Subject, masks: Facts, hub: Var) -> Iterator[Move]:
    tied = spokes(subject, masks, hub)
    for size in range(2, min(len(tied), _LARGEST_CROWD) + 1):
        for cells in combinations(tied, size):
            if all(subject.sees(a, b) for a, b in combinations(cells, 2)):
                yield partial(_crowd, subject, hub, {cell: tied[cell] for cell in cells})


def _crowd(subject: Subject, hub: Var, tied: dict[Var, Cited], masks: Facts) -> Finding | None:
    left = [masks[v] & _reach(subject, spoke.pieces, masks, hub, v, subject.sees(hub, v)) for v, spoke in tied.items()]
    if not all(left) or union(left).bit_count() >= len(tied):
        return None
    return Finding(Crowd(hub, tuple(tied.values()), Among(tuple(tied), union(left))), None)


def _reach(subject: Subject, pieces: Sequence[Constraint], masks: Facts, hub: Var, cell: Var, apart: bool) -> int:
    """The values of the cell that go with some candidate of the hub. All the pieces' other variables are settled."""
    clashing = subject.model.board.contents.clashing
    if hub == cell:
        return mask_of(v for v in members(subject.domain(cell)) if all(_holds(p, masks, {cell: v}) for p in pieces))
    rows = [
        (piece, tuple([_HUB if var == hub else _CELL if var == cell else lowest(masks[var]) for var in piece.vars]))
        for piece in pieces
    ]
    found, domain = 0, subject.domain(cell)
    for start in members(masks[hub]):
        left = ~clashing[start] & domain if apart else domain
        for piece, row in rows:
            left &= _partners(piece, row, domain, start)
        found |= left
    return found


@lru_cache(maxsize=1 << 14)
def _partners(piece: Constraint, row: tuple[int, ...], domain: int, start: int) -> int:
    """What a piece leaves the cell, with this value in the hub. `row` has its other variables' values."""
    values = [start if value == _HUB else value for value in row]
    return mask_of(own for own in members(domain) if piece.holds([own if v == _CELL else v for v in values]))


def _holds(piece: Constraint, masks: Facts, values: dict[Var, int]) -> bool:
    return piece.holds([values[var] if var in values else lowest(masks[var]) for var in piece.vars])
