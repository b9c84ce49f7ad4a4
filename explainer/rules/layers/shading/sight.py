"""A digit that counts the cells it sees, or those of its own colour: each counts if some cells are on some sides."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from explainer.model.bits import lowest, mask_of, members, single
from explainer.model.board import Cell
from explainer.model.constraints import Constraint, Facts, Source, Var
from explainer.model.law import Law
from explainer.model.model import Model
from explainer.model.phrases import counted
from explainer.rules.layers.layer import NO, OPEN, YES, Layer, cells_named
from explainer.rules.layers.shading.plane import Plane
from explainer.rules.layers.spotting import Spotted, always, spot
from explainer.rules.own.pieces import SMALL, split
from explainer.rules.own.quantities import Quantities
from explainer.rules.own.rule import DefinedRule
from explainer.rules.own.terms import Algebra, Term

Count = tuple[int, list[Facts]]
"""A number to start from, and for each cell that may count, what it takes for that."""


def sight_lines(model: Model) -> list["SightLine"]:
    """Use it through `model.kept`."""
    return []


def never_alone(plane: Plane, sight: "SightLine") -> None:
    """Every 2×2 has both colours, and each is connected. So a cell has a neighbour of its own colour, and counts it."""
    layer, wholes = plane.layer, {whole.mask: whole for whole in plane.areas if not whole.outside}
    if not wholes.keys() == plane.squares.keys() == sight.counts.keys() == {NO, YES}:
        return
    beside = members(wholes[YES].graph.beside[sight.cell])
    far = next((square for square in plane.squares[YES] if not square >> sight.cell & 1), 0)
    if all({layer.flags[cell]: side} in each for side, (_, each) in sight.counts.items() for cell in beside):
        least = 1 + min(start for start, _ in sight.counts.values())
        says = "a cell has to join the rest of its colour, so it counts a neighbour too: {result}."
        law = Law("Never alone", says, idea=sight.law.idea, cost=22)
        cites = (*sight.cites, *wholes.values(), *(own[far] for own in plane.squares.values()))
        found = Spotted(law, cites, {}, {sight.cell: layer.board.anything & -1 << max(0, least)})
        spot(layer.model, replace(sight.source, law=law), (sight.cell,), partial(always, found))


def read_sight_lines(model: Model, layers: Sequence[Layer]) -> None:
    """Where a statement's only long conditions are such counts, steps read those in place of their parts."""
    shared, owner = model.kept(Quantities), {flag: layer for layer in layers for flag in layer.flags}
    for rule, clues in model.rules:
        ops = {part.op for part in rule.definition.parts} if isinstance(rule, DefinedRule) else set()
        if not isinstance(rule, DefinedRule) or not ("leading" in ops or {"count", "layer"} <= ops):
            continue
        for clue in (rule.clue(model.puzzle, statement) for statement in clues):
            conditions = (term for _, term in shared.expansion().conditions(clue.definition, clue.arguments))
            pieces = [piece for term in conditions for piece in split(shared.algebra, shared.algebra.plain(term))]
            found = [_counts(model, shared.algebra, p, owner) for p in pieces if p.vars.bit_count() > SMALL]
            if not all(found):
                break
            if not found or "leading" not in ops and any(OPEN in each[1] for each in filter(None, found)):
                continue
            stated = [c for c in model.constraints if c.source.lines == clue.source.lines and not c.source.implied]
            law = replace(
                clue.law, technique=f"{clue.law.technique}: {'line of sight' if 'leading' in ops else 'counting'}"
            )
            for cell, counts in filter(None, found):
                flags = dict.fromkeys(var for _, each in counts.values() for needs in each for var in needs)
                layer = owner[next(iter(flags))]
                read = (cell, *[layer.flags[cell]] * (OPEN not in counts), *flags)
                model.kept(sight_lines).append(sight := SightLine(layer, cell, counts, stated, law, clue.source))
                spot(model, clue.source, read, sight.find)
            for piece in stated:
                if len(piece.vars) > SMALL or not all(model.is_cell(var) or var in owner for var in piece.vars):
                    piece.source = replace(piece.source, silent=True)
    read_by_steps = {var for c in model.constraints if not c.source.silent for var in c.vars}
    for named in shared.named.values():
        for var in (var for var in members(named.term.vars) if var not in read_by_steps and not model.is_cell(var)):
            model.variables[var] = replace(model.variables[var], dormant=-1)


def _counts(
    model: Model, algebra: Algebra, term: Term, owner: dict[Var, Layer]
) -> tuple[Cell, dict[int, Count]] | None:
    """The counting cell, and its count for each side that it may be on; or under OPEN, if that makes no difference."""
    cell, *flags = members(term.vars)
    if term.op != "within" or term.data[0] != term.data[1] or not model.is_cell(cell):
        return None
    if not all(var in owner for var in flags) or len({owner[var] for var in flags}) > 1:
        return None
    own, found = owner[flags[0]].flags[cell], {}
    for side in (NO, YES) if own in flags else (OPEN,):
        total = algebra.assign(algebra.shift(term.args[0], -term.data[0]), own, int(side == YES))
        total, more = (total.args[0], total.data) if total.op == "shift" else (total, 0)
        weights = dict(zip(total.args, total.data)) if total.op == "sum" else {}
        sign = next((weights.pop(arg) for arg in list(weights) if arg.op == "var" and arg.data == cell), 0)
        each = [_needs(algebra, arg) for arg in weights]
        if abs(sign) != 1 or set(weights.values()) != {-sign} or not all(each) or any(cell in needs for needs in each):
            return None
        found[side] = -sign * more, each
    return cell, found


def _needs(algebra: Algebra, test: Term) -> Facts:
    """Empty unless it asks just that some flags are each on one side."""
    found: Facts = {}
    for part in test.args if test.op == "and" else (test,):
        var = lowest(part.vars)
        if not single(part.vars) or var in found:
            return {}
        if (values := [algebra.assign(part, var, value).low for value in (0, 1)]) not in ([0, 1], [1, 0]):
            return {}
        found[var] = YES if values[1] else NO
    return found


@dataclass
class SightLine:
    layer: Layer
    cell: Cell
    counts: dict[int, Count]
    cites: Sequence[Constraint]
    law: Law
    source: Source

    def find(self, known: Facts) -> Iterator[Spotted]:
        own, digits, place = self.layer.flags[self.cell], known[self.cell], self.layer.board.name(self.cell)
        sides = [side for side in self.counts if side & known.get(own, OPEN)]
        if sides[1:]:
            for side in sides:
                if fault := self._fault(side, known, known[self.cell]):
                    says = f"as {self.layer.words.one[side]}, {place} would count {fault[0]}, so {{result}}."
                    yield self._told(says, fault[1] | {self.cell: digits}, {own: OPEN - side}, 26)
            for (words, premises, reach), (others, more, also) in zip(*(self._ends(side, known) for side in sides)):
                if digits & ~(reach | also) and digits & (reach | also):
                    says = f"whichever colour it has, {place} counts {others if reach & ~also == 0 else words}"
                    shows = {self.cell: (reach | also) & self.layer.board.anything}
                    yield self._told(f"{says}, so {{result}}.", premises | more, shows, 23)
            return
        (side,), anything = sides, self.layer.board.anything
        colour = {own: side} if side != OPEN else {}
        ends = list(self._ends(side, known))
        (_, seen, above), (_, blocks, below) = ends
        if single(exact := above & below) and exact & digits and digits & above != exact != digits & below:
            ends = [(f"exactly {counted(lowest(exact), 'cell')}", seen | blocks, exact)]
        for words, premises, reach in ends:
            if not digits & reach:
                yield self._told(
                    f"{place} counts {words}, which it cannot be.", premises | colour | {self.cell: digits}, None, 21
                )
            elif digits & ~reach:
                yield self._told(
                    f"{place} counts {words}, so {{result}}.", premises | colour, {self.cell: reach & anything}, 21
                )
        live = [needs for needs in self.counts[side][1] if all(known[var] & mask for var, mask in needs.items())]
        failing: dict[tuple[str, int], dict[Var, Facts]] = {}
        for var, mask in {var: mask for needs in live for var, mask in needs.items() if known[var] == OPEN}.items():
            for trial in (mask, OPEN - mask):
                if fault := self._fault(side, known | {var: trial}, digits):
                    premises = {v: m for v, m in fault[1].items() if v != var} | colour | {self.cell: digits}
                    failing.setdefault((fault[0], trial), {})[var] = premises
        for (count, trial), each in failing.items():
            yield self._tried(count, trial, each, each)

    def _tried(self, count: str, trial: int, each: dict[Var, Facts], wanted: Collection[Var], *_: object) -> Spotted:
        """Cells that would each, on one side, give the same wrong count. Each has its premises."""
        board, flags = self.layer.board, [var for var in each if var in wanted] or list(each)
        cells = cells_named(board, (var - self.layer.first for var in flags), "or")
        says = f"with {'any of ' * bool(flags[1:])}{cells} {self.layer.words.one[trial]}, "
        says += f"{board.name(self.cell)} would count {count}, so {{result}}."
        premises = {var: mask for flag in flags for var, mask in each[flag].items()}
        found = self._told(says, premises, dict.fromkeys(flags, OPEN - trial), 24)
        return replace(found, cut=partial(self._tried, count, trial, each))

    def _ends(self, side: int, known: Facts) -> Iterator[tuple[str, Facts, int]]:
        """The least count and the greatest: each in words, with its premises and the digits that it allows."""
        start, each = self.counts[side]
        sure = [needs for needs in each if all(known[var] == mask for var, mask in needs.items())]
        least = max(0, start + len(sure))
        yield f"at least {counted(least, 'cell')}", {v: m for needs in sure for v, m in needs.items()}, -1 << least
        blocks: Facts = {}
        most = start
        for needs in sorted(each, key=len):
            if not (stops := [var for var, mask in needs.items() if not known[var] & mask]):
                most += 1
            elif blocks.keys().isdisjoint(stops):
                blocks[stops[0]] = known[stops[0]]
        yield f"at most {counted(most, 'cell')}", blocks, mask_of(range(most + 1))

    def _fault(self, side: int, known: Facts, digits: int) -> tuple[str, Facts] | None:
        return next(
            ((words, premises) for words, premises, reach in self._ends(side, known) if not digits & reach), None
        )

    def _told(self, says: str, premises: Facts, shows: Facts | None, cost: int) -> Spotted:
        law = Law(self.law.technique, says, idea=self.law.idea, cost=cost)
        return Spotted(law, self.cites, premises, shows)
