"""Lemmas that tie the drawing to the digits, by keypad moves."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise
from typing import ClassVar

from explainer.model.bits import mask_of, members, union
from explainer.model.board import Cell
from explainer.model.constraints import Constraint, Facts, Sum, Var
from explainer.model.inference import Inference, Masks
from explainer.model.phrases import capital, either, listed
from explainer.model.telling import Said, Telling
from explainer.position.position import Position
from explainer.position.view import View
from explainer.rules.octopus.body import ANY_PIECE, PIECES, UNDRAWN, Cells, pieces_of, whose
from explainer.rules.octopus.constraints import is_move
from explainer.rules.octopus.drawing import Drawing, Strand
from explainer.rules.octopus.lemma import Argument, Context, ending, premised

MOST_READINGS = 6
"""How many fillings of a stretch a sentence may list."""

Pairs = tuple[tuple[int, int], ...]


@lru_cache(maxsize=1 << 13)
def reach(pieces: int, digits: int) -> int:
    """The keys that one of these pieces reaches from one of these."""
    return mask_of(b for p in members(pieces) for a in members(digits) for b in range(1, 10) if is_move(p, a, b))


@lru_cache(maxsize=1 << 13)
def readings(piece: int, masks: Masks, sums: Pairs = (), apart: Pairs = ()) -> list[tuple[int, ...]]:
    """The piece's walks through these candidates. `sums` are (step, total); `apart` are places that must differ."""
    walks: list[tuple[int, ...]] = [(digit,) for digit in members(masks[0])]
    for i, mask in enumerate(masks[1:], 1):
        walks = [(*walk, digit) for walk in walks for digit in members(mask & reach(1 << piece, 1 << walk[-1]))]
        for total in (total for step, total in sums if step == i - 1):
            walks = [walk for walk in walks if walk[-2] + walk[-1] == total]
        for j in (j for j, k in apart if k == i):
            walks = [walk for walk in walks if walk[j] != walk[i]]
    return walks


@lru_cache(maxsize=1 << 15)
def _allowed(pieces: int, masks: Masks, sums: Pairs, apart: Pairs) -> tuple[int, Masks]:
    """The pieces that have a walk, and the candidates that those walks use."""
    walks = {piece: found for piece in members(pieces) if (found := readings(piece, masks, sums, apart))}
    return mask_of(walks), tuple(map(mask_of, zip(*(walk for found in walks.values() for walk in found))))


def _move_of(pieces: int) -> str:
    return f"{either(pieces_of(pieces))} move"


@dataclass(frozen=True)
class Moves(Argument):
    """The digits along a drawn stretch are a walk of one piece on the keypad, which meets the fragments' sums and
    repeats no digit in cells that see each other. A piece with no such walk is not this line's, and a digit in no
    walk is not this cell's. A stretch may pass through the head."""

    cells: Cells
    anchor: Cell  # where what is learnt about its piece is kept
    sums: Pairs
    apart: Pairs
    clues: tuple[Constraint, ...]  # the sums

    name = "Tentacle move"
    cost = 21
    size: ClassVar[int] = 2

    @classmethod
    def find(cls, context: Context, position: Position) -> Iterator[Inference]:
        domains, view = position.domains, position.view
        drawing = context.drawing(domains)
        if (cls, view) not in drawing.kept:
            drawing.kept[cls, view] = list(cls._stretches(context, drawing, view))
        for stretch, pieces in drawing.kept[cls, view]:
            masks = tuple([domains[cell] for cell in stretch.cells])
            if _allowed(pieces, masks, stretch.sums, stretch.apart) != (pieces, masks):
                yield from filter(None, [stretch.infer(drawing, domains)])

    @classmethod
    def _stretches(cls, context: Context, drawing: Drawing, view: View) -> Iterator[tuple["Moves", int]]:
        body, made = context.body, view.kept(_made)
        for strand in drawing.strands:
            twin = body.turned(strand.cells)
            for run in [(*twin[::-1], body.head, *strand.cells)] if strand.rooted else [strand.cells, twin]:
                for start in range(len(run) - cls.size + 1):
                    cells = run[start : start + cls.size]
                    key = cells, strand.cells[0]
                    if key not in made:
                        made[key] = cls._along(context, view, *key)
                    yield made[key], strand.pieces

    @classmethod
    def _along(cls, context: Context, view: View, cells: Cells, anchor: Cell) -> "Moves":
        if context.body.ring[cells[0]] > context.body.ring[cells[-1]]:
            cells = cells[::-1]
        steps = [context.sums.get(tuple(sorted(step)), ()) for step in pairwise(cells)]
        shown = [(i, clue) for i, clues in enumerate(steps) for clue in clues if view.shows(clue)]
        sums = tuple((i, clue.low or 0) for i, clue in shown if isinstance(clue, Sum))
        apart = tuple((i, j) for i, j in combinations(range(len(cells)), 2) if view.peers[cells[i]] >> cells[j] & 1)
        return cls(
            context, cells, anchor, sums, tuple((i, j) for i, j in apart if j > i + 1), tuple(c for _, c in shown)
        )

    def _strand(self, drawing: Drawing) -> Strand | None:
        """The strand that it lies on, if it is all drawn."""
        head = drawing.body.head
        if any(head not in (a, b) and b not in drawing.links.get(a, ()) for a, b in pairwise(self.cells)):
            return None
        return drawing.strand_at.get(next(cell for cell in self.cells if cell != head))

    def argue(self, drawing: Drawing, domains: Sequence[int]) -> Facts | None:
        if not (strand := self._strand(drawing)):
            return {}
        pieces, masks = _allowed(strand.pieces, tuple([domains[cell] for cell in self.cells]), self.sums, self.apart)
        if not pieces:
            return None
        found = dict(zip(self.cells, masks))
        if pieces != strand.pieces and {self.anchor, drawing.body.twin(self.anchor)} & set(strand.cells):
            found[drawing.body.piece[self.anchor]] = pieces
        return found

    def reads(self, drawing: Drawing) -> Iterable[Var]:
        strand = drawing.strand_at[self.anchor]
        return [*self.cells, *drawing.carriers(strand), *drawing.body.edges(strand.cells)]

    def cites(self, drawing: Drawing) -> Sequence[Constraint]:
        context = self.context
        same = [context.sameness[edge] for edge in context.body.edges(drawing.strand_at[self.anchor].cells)]
        return (context.citation(same), *(context.moves[step] for step in pairwise(self.cells)), *self.clues)

    def say(self, t: Telling, drawing: Drawing) -> Said:
        body, strand = drawing.body, self._strand(drawing)
        assert strand
        masks = tuple(t.given(cell) for cell in self.cells)
        walks = {piece: readings(piece, masks, self.sums, self.apart) for piece in members(strand.pieces)}
        unfit = mask_of(piece for piece, found in walks.items() if not found)
        changed = [cell for cell in self.cells if cell in t.conclusions]
        line = "a tentacle" if strand.pieces == ANY_PIECE else f"{whose(strand.pieces)} line"
        facts = [f"{t.name(self.cells[i])} + {t.name(self.cells[i + 1])} = {total}" for i, total in self.sums]
        facts += [f"{t.name(self.cells[i])} sees {t.name(self.cells[j])}" for i, j in self._needed(strand, masks)]
        where = listed(filter(None, [*facts, t.facts(self.cells)]))
        start = capital(f"{body.path(self.cells)} is on {line}{', where ' * bool(where)}{where}.")
        results = [t.result(changed)] if changed else []
        if mask := t.conclusions.get(body.piece[self.anchor]):
            results.insert(0, f"{self._owner(t, strand)} is {whose(mask)}")
        reasons = [f"no {_move_of(unfit)}{' fits' if self.size == 2 else 's fit'}"] if unfit else []
        if changed:
            reasons = [*reasons[: len(results) - 1], self._walks(walks)]
        name = self.name if changed or t.impossible else "Which piece"
        return Said(name, f"{start} {ending(t, ' and '.join(reasons), listed(results))}")

    def _owner(self, t: Telling, strand: Strand) -> str:
        subject = self.subject(t, strand)
        return (
            "it"
            if subject.endswith((self.context.body.path(self.cells), self.context.body.path(self.cells[::-1])))
            else subject
        )

    def _needed(self, strand: Strand, masks: Masks) -> Pairs:
        """The cells whose seeing each other rules out a walk."""
        needed = self.apart
        for pair in self.apart:
            fewer = tuple(other for other in needed if other != pair)
            if all(
                readings(p, masks, self.sums, fewer) == readings(p, masks, self.sums, needed)
                for p in members(strand.pieces)
            ):
                needed = fewer
        return needed

    def _walks(self, walks: dict[int, list[tuple[int, ...]]]) -> str:
        written = {piece: ["-".join(map(str, walk)) for walk in found] for piece, found in walks.items() if found}
        distinct = list(dict.fromkeys(walk for found in written.values() for walk in found))
        if len(distinct) > MOST_READINGS:
            return (
                f"each step is a {_move_of(mask_of(written))}"
                if self.size > 2
                else f"it is a {_move_of(mask_of(written))}"
            )
        if len(walks) == 1 or len(distinct) < sum(map(len, written.values())):
            return f"it can only read {either(distinct)}"
        return "it can only read " + ", or ".join(f"{either(found)} ({PIECES[p]})" for p, found in written.items())


def _made(view: View) -> dict[tuple[Cells, Cell], Moves]:
    return {}


class TwoMoves(Moves):
    name = "Along a tentacle"
    cost = 29
    size = 3


class ThreeMoves(TwoMoves):
    cost = 42
    size = 4


@dataclass(frozen=True)
class NoSuchMove(Argument):
    """A strand does not go on to a cell that holds no digit a move of its piece away."""

    end: Cell

    name = "No such move"
    cost = 26

    @classmethod
    def find(cls, context: Context, position: Position) -> Iterator[Inference]:
        drawing = context.drawing(position.domains)
        if cls not in drawing.kept:
            drawing.kept[cls] = [cls(context, c) for end in drawing.ends for c in (end, context.body.twin(end))]
        return filter(None, (argument.infer(drawing, position.domains) for argument in drawing.kept[cls]))

    def _pieces(self, drawing: Drawing, cell: Cell) -> int:
        return drawing.strand_at[self.end].pieces & drawing.through(cell).pieces

    def argue(self, drawing: Drawing, domains: Sequence[int]) -> Facts | None:
        if not drawing.is_end(self.end):
            return {}
        here, edge = domains[self.end], drawing.body.edge
        ways = drawing.ways(self.end)
        return {edge[self.end, b]: UNDRAWN for b in ways if not reach(self._pieces(drawing, b), here) & domains[b]}

    def _strands(self, drawing: Drawing) -> list[Strand]:
        return [drawing.through(cell) for cell in (self.end, *drawing.ways(self.end))]

    def reads(self, drawing: Drawing) -> Iterable[Var]:
        known = [v for s in self._strands(drawing) for v in (*drawing.carriers(s), *drawing.body.edges(s.cells))]
        return [self.end, *drawing.ways(self.end), *known]

    def cites(self, drawing: Drawing) -> Sequence[Constraint]:
        context, body = self.context, drawing.body
        steps = [(self.end, b) for b in drawing.ways(self.end)]
        edges = [e for cells in (*steps, *(s.cells for s in self._strands(drawing))) for e in body.edges(cells)]
        return (context.citation([*(context.sameness[e] for e in edges), *(context.moves[step] for step in steps)]),)

    def say(self, t: Telling, drawing: Drawing) -> Said:
        body, strand, domains = drawing.body, drawing.strand_at[self.end], premised(t, drawing.body)
        dead = [b for b in body.near[self.end] if body.edge[self.end, b] in t.conclusions]
        owners = [f"{self.subject(t, strand)} is {whose(strand.pieces)}"] if strand.pieces != ANY_PIECE else []
        owners += [
            f"{t.name(b)} is on {whose(drawing.through(b).pieces)} line"
            for b in dead
            if self._pieces(drawing, b) != strand.pieces
        ]
        pieces = union(self._pieces(drawing, b) for b in dead)
        keys = reach(pieces, domains[self.end]) & body.board.anything
        start = listed(filter(None, [*owners, t.facts([self.end])]))
        if keys and not any(keys & domains[b] for b in dead):
            lacks = f"its next digit is {either(members(keys))}, which {t.names(dead)} cannot hold"
        else:
            lacks = f"{t.facts(dead)}, no move of its piece away" if t.facts(dead) else "no move of its piece fits"
        result = f"it does not go from {t.name(self.end)} to {t.names(dead, 'or')}"
        return Said(self.name, f"{capital(start) + '. ' if start else ''}{ending(t, lacks, result)}")
