"""What a small clue allows, read off a list of all its fillings."""

from collections.abc import Sequence
from functools import partial, reduce
from operator import and_, getitem

from explainer.model.bits import mask_of, members, union
from explainer.model.constraints import Constraint, Source, Var
from explainer.model.inference import Filter
from explainer.model.law import Masks
from explainer.model.memo import Memo
from explainer.model.model import Model

MOST_FILLINGS = 12_000

Filling = tuple[int, ...]


def partners(model: Model, pair: Constraint, first: Var) -> list[int]:
    """For each value of `first`, the values that a two-variable constraint allows the other."""
    found = [0] * model.variables[first].domain.bit_length()
    starts, ends = model.diagram(pair)
    for a, node in starts[0] if starts else ():
        for b, _ in ends[node]:
            mine, other = (a, b) if first == pair.vars[0] else (b, a)
            found[mine] |= 1 << other
    return found


def fillings(
    model: Model, pieces: Sequence[Constraint], peers: Sequence[int], most: int = MOST_FILLINGS
) -> tuple[list[Var], list[Filling]] | None:
    """The pieces' variables and every way to fill them, keeping apart cells that see each other. None if too many."""
    lead = max(pieces, key=lambda piece: len(piece.vars))
    order = list(dict.fromkeys([*lead.vars, *(var for piece in pieces for var in piece.vars)]))
    # Clues of one kind and length, whose cells see each other alike, have the same fillings.
    kinds = [id(model.diagram(piece)) if piece is lead or len(piece.vars) == 2 else piece for piece in pieces]
    parts = tuple((kind, *map(order.index, piece.vars)) for kind, piece in zip(kinds, pieces))
    sight = tuple(model.is_cell(var) and tuple(peers[var] >> other & 1 for other in order) for var in order)
    if (shape := (parts, sight, *model.domains(order), most)) not in (listed := model.kept(_listed)):
        listed[shape] = _rows(model, pieces, lead, order, peers, most)
    return None if (rows := listed[shape]) is None else (order, rows)


def _listed(_: Model) -> dict[object, list[Filling] | None]:
    return {}


def _rows(
    model: Model, pieces: Sequence[Constraint], lead: Constraint, order: list[Var], peers: Sequence[int], most: int
) -> list[Filling] | None:
    diagram = model.diagram(lead)
    unlike = [~mask for mask in model.board.contents.clashing]
    rows: list[tuple[Filling, int]] = [((), 0)] if diagram[0] else []
    for index, var in enumerate(order):
        model.deadline.check()
        ready = [p for p in pieces if p is not lead and max(map(order.index, p.vars)) == index]
        limits = [(i, unlike) for i in range(index) if model.is_cell(var) and peers[var] >> order[i] & 1]
        for pair in (piece for piece in ready if len(piece.vars) == 2):
            other = sum(pair.vars) - var
            limits.append((order.index(other), partners(model, pair, other)))
        free = [tuple((value, 0) for value in members(model.variables[var].domain))]
        layer = diagram[index] if index < len(diagram) else free
        longer = []
        for row, node in rows:
            allowed = -1
            for i, table in limits:
                allowed &= table[row[i]]
            longer += [((*row, value), to) for value, to in layer[node] if allowed >> value & 1]
            if len(longer) > most:
                return None
        rows = longer
        for piece in (piece for piece in ready if len(piece.vars) != 2):
            places = [order.index(v) for v in piece.vars]
            rows = [(row, node) for row, node in rows if piece.holds([row[i] for i in places])]
    return [row for row, _ in rows]


class FillingsFilter(Filter):
    """Holds, for each variable and value, the mask of the fillings that use it."""

    exact = True

    def __init__(self, source: Source, pieces: Sequence[Constraint], order: list[Var], rows: list[Filling], cost: int):
        super().__init__(source, pieces, order, cost)
        self.uses = [_uses(column) for column in zip(*rows)] or [{} for _ in order]
        self._options = [Memo(partial(_options, uses)) for uses in self.uses]
        self._within = [Memo(partial(_within, uses)) for uses in self.uses]

    def alive(self, masks: Masks) -> int:
        """The fillings that these candidates allow."""
        return reduce(and_, map(getitem, self._within, masks), -1)

    def allows(self, masks: Masks) -> bool:
        return self.alive(masks) != 0

    def compute(self, masks: Masks) -> Masks | None:
        alive = reduce(and_, map(getitem, self._within, masks), -1)
        return self.used(masks, alive) if alive else None

    def used(self, masks: Masks, alive: int) -> Masks:
        """The candidates in these fillings, which must be some of those that the candidates allow."""
        after = []
        for mask, options in zip(masks, self._options):
            if mask & (mask - 1):
                kept = 0
                for bit, rows in options[mask]:
                    if rows & alive:
                        kept |= bit
                mask = kept
            after.append(mask)
        return tuple(after)


def _options(uses: dict[int, int], mask: int) -> list[tuple[int, int]]:
    return [(1 << value, rows) for value, rows in uses.items() if mask >> value & 1]


def _within(uses: dict[int, int], mask: int) -> int:
    return union([rows for value, rows in uses.items() if mask >> value & 1])


def _uses(column: tuple[int, ...]) -> dict[int, int]:
    values = sorted(set(column))
    if values[-1] > 255:
        return {value: mask_of(i for i, v in enumerate(reversed(column)) if v == value) for value in values}
    packed = bytes(column)
    return {v: int(packed.translate(b"0" * v + b"1" + b"0" * (255 - v)), 2) for v in values}
