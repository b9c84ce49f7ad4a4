"""Gives steps a reading of each own rule that speaks of the route's shape: by its passages, or once it is drawn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import combinations, groupby, islice

from explainer.model.bits import mask_of, members, single, union
from explainer.model.board import Cell
from explainer.model.constraints import Constraint, Facts, Source, Sum, Var
from explainer.model.inference import Inference
from explainer.model.law import Law, Masks
from explainer.rules.layers.layer import NO, OPEN, YES
from explainer.rules.layers.route.partners import StepRule, house_sight
from explainer.rules.layers.route.passages import Area, Marks, Passing, add_passages
from explainer.rules.layers.route.shaped import Asked, Fork, Leaf, Shaped, Tree
from explainer.rules.layers.route.totals import Totaller
from explainer.rules.layers.route.variables import Route
from explainer.rules.layers.spotting import Spotted, spot, write_down, written
from explainer.rules.layers.values.amounts import Amounts
from explainer.rules.layers.values.scales import total_of

_MOST_DRAWINGS = 1_500
_MOST_STEPS = 16  # that touch an area
_MOST_READ = 40  # clues of one statement, for each to be read by its passages

Reached = tuple[Shaped, Facts, list[Totaller] | None]


def read_count(route: Route, source: Source, piece: Constraint, total: Sum) -> None:
    """A count of cells, turns or steps in a small area, perhaps against one digit."""
    weights, digits = dict(zip(total.vars, total.weights)), tuple(filter(route.model.is_cell, total.vars))
    counted = [var for var in total.vars if var not in digits]

    def asked(marks: Marks) -> Leaf:
        made = sum(weights[var] for var in counted if marks.yes >> var & 1)
        fitting = [d for d in route.board.digits if total.allows(made + sum(weights[cell] * d for cell in digits))]
        return [Asked(digits, (1,), ((fitting[0], fitting[-1]),))] * len(digits) if fitting else None

    drawn = {*route.on.flags, *route.pairs, *route.turns.values()}
    if not digits[1:] and drawn.issuperset(counted):
        _by_drawings(route, source, [piece], counted, asked)


def read_total(route: Route, source: Source, piece: Constraint) -> None:
    """The total of the route's digits in a small area, such as a box of a maze."""
    (total, only), by_var = total_of(piece), route.model.kept(Amounts).by_var
    amounts = [by_var[var] for var in piece.vars if var in by_var and by_var[var].layer is route.on]
    if not total or set(total.weights) != {1} or [a.part for a in amounts] != [YES] * len(piece.vars):
        return
    runs = ([n for _, n in run] for _, run in groupby(enumerate(members(only)), lambda pair: pair[1] - pair[0]))
    ranges = tuple((run[0], run[-1]) for run in runs) or ((total.low, total.high),)

    def asked(marks: Marks) -> Leaf:
        cells = tuple(amount.cell for amount in amounts if marks.yes >> route.on.flags[amount.cell] & 1)
        found = Asked(cells, (1,) * len(cells), ranges)
        return [found] if cells else [] if found.allows(0) else None

    flags = [route.on.flags[amount.cell] for amount in amounts]
    _by_drawings(route, source, [piece, *(amount.definition for amount in amounts)], flags, asked)


def _by_drawings(
    route: Route, source: Source, pieces: Sequence[Constraint], read: Sequence[Var], asked: Callable[[Marks], Leaf]
) -> None:
    """Walls make a larger area worth drawing in every way."""
    cells = {cell for var in read for cell in route.model.variables[var].near}
    steps = {var for cell in cells for var in route.steps[cell].values()}.difference(route.walled)
    if route.model.fog or len(cells) < 2 or len(steps) > _MOST_STEPS:
        return
    if sum(isinstance(c, Passing) and c.source.lines == source.lines for c in route.model.constraints) >= _MOST_READ:
        return
    drawings = list(islice((area := Area(route, cells)).drawings(), _MOST_DRAWINGS + 1))
    if len(drawings) <= _MOST_DRAWINGS:
        add_passages(area, source, pieces, ((marks, leaf) for marks in drawings if (leaf := asked(marks)) is not None))


def read_shaped(route: Route, rule: StepRule | None) -> None:
    statements: dict[tuple[int, ...], list[Shaped]] = {}
    for piece in (c for c in route.model.constraints if isinstance(c, Shaped)):
        statements.setdefault(piece.source.lines, []).append(piece)
    for pieces in statements.values():
        clues = _clues(route, [piece for piece in pieces if piece.is_demanding])
        for clue in clues if (few := len(clues) <= _MOST_READ) else ():
            _by_passages(route, clue, rule)
        if rest := [piece for piece in pieces if not few or not piece.is_demanding]:
            drawn = _Drawn(route, rest)
            spot(route.model, replace(rest[0].source, tag=""), (*drawn.drawing, *drawn.cells), drawn.find)
    demanding = (piece for pieces in statements.values() for piece in pieces if piece.is_demanding)
    if sums := [each for piece in demanding for each in _write_down(route, piece)]:
        write_down(route.model, lambda position: (each for each in sums if position.knows(each.premises)))


def _guards(route: Route, piece: Shaped) -> list[Var]:
    """The steps that the route has to take for it to ask anything."""
    node, found = piece.tree, list[Var]()
    while isinstance(node, Fork) and node.no == [] and piece.vars[node.var] in route.pairs:
        found.append(piece.vars[node.var])
        node = node.yes
    return found


def _centre(route: Route, piece: Shaped) -> Cell | None:
    """The cell that it is about, if it asks something only of one way through that."""
    pairs = [set(route.pairs[var]) for var in _guards(route, piece)[:2]]
    return min(pairs[0] & pairs[1], default=None) if pairs[1:] else None


def _clues(route: Route, pieces: Sequence[Shaped]) -> list[list[Shaped]]:
    """Those that are about the ways through one cell are one clue."""
    found: dict[object, list[Shaped]] = {}
    for piece in pieces:
        cell = _centre(route, piece)
        key = piece if cell is None or cell in route.ends else cell
        is_new = all(set(_guards(route, other)[:2]) != set(_guards(route, piece)[:2]) for other in found.get(key, ()))
        found.setdefault(key if is_new else piece, []).append(piece)
    return list(found.values())


def _named(route: Route, piece: Shaped) -> Source:
    """A rule over the whole grid is named by where it is read."""
    centre, guards = _centre(route, piece), _guards(route, piece)
    if not guards:
        return piece.source
    place = route.span(route.pairs[guards[0]]) if centre is None else route.board.name(centre)
    return replace(piece.source, name=f"the {piece.source.tag} rule at {place}")


def _by_passages(route: Route, pieces: Sequence[Shaped], rule: StepRule | None) -> None:
    variables = route.model.variables
    read = {var for piece in pieces for var in piece.vars if not route.model.is_cell(var)}
    area = Area(route, {cell for var in read for cell in variables[var].near})
    branches = list(pieces[0].branches())
    if pieces[1:] and (centre := _centre(route, pieces[0])) is not None:
        by_way = {frozenset(_guards(route, piece)[:2]): piece for piece in pieces}
        branches = [({route.on.flags[centre]: NO}, [])]
        for way in combinations(route.steps[centre].values(), 2):
            taken, piece = dict.fromkeys(way, YES), by_way.get(frozenset(way))
            branches += piece.branches([taken.get(var, OPEN) for var in piece.vars]) if piece else [(taken, [])]
    drawn = ((area.closed(Marks.of(path.items())), leaf) for path, leaf in branches if leaf is not None)
    add_passages(area, _named(route, pieces[0]), pieces, ((marks, leaf) for marks, leaf in drawn if marks), rule)


class _Drawn:
    """Reads conditions only where the drawing has settled their totals, or all but one of its facts have."""

    def __init__(self, route: Route, pieces: Sequence[Shaped]) -> None:
        self.route, self.pieces, self.names = route, pieces, list(map(route.board.name, route.board.cells))
        read = sorted({var for piece in pieces for var in piece.vars})
        self.cells = list(filter(route.model.is_cell, read))
        self.drawing = read[len(self.cells) :]
        self._guarded: dict[Var, int] = {}  # pieces that ask nothing until one of two steps is taken
        for index, piece in enumerate(pieces):
            for var in guards[:2] if (guards := _guards(route, piece))[1:] else ():
                self._guarded[var] = self._guarded.get(var, 0) | 1 << index
        self._unguarded = (1 << len(pieces)) - 1 & ~union(self._guarded.values())
        self._reached = lru_cache(256)(self._leaves)
        self._totaller = cache(partial(Totaller, sight=route.model.kept(house_sight)))
        self._totals: dict[tuple[Shaped, int], list[Totaller] | None] = {}

    def _leaves(self, masks: Masks) -> list[Reached]:
        """Each leaf that asks something, with the side of the one open variable on the way to it, if there is one."""
        known, found = dict(zip(self.drawing, masks)), list[Reached]()

        def follow(node: Tree, variables: Sequence[Var]) -> Tree:
            while isinstance(node, Fork) and (mask := known[variables[node.var]]) != OPEN:
                node = node.yes if mask == YES else node.no
            return node

        waking = union([pieces for var, pieces in self._guarded.items() if known[var] == YES])
        for piece in map(self.pieces.__getitem__, members(self._unguarded | waking)):
            if not isinstance(node := follow(piece.tree, piece.vars), Fork):
                found += [(piece, {}, self._placed(piece, node))] if node != [] else ()
                continue
            for side, own in ((NO, node.no), (YES, node.yes)):
                if own != [] and not isinstance(leaf := follow(own, piece.vars), Fork) and leaf != []:
                    found.append((piece, {piece.vars[node.var]: side}, self._placed(piece, leaf)))
        return found

    def _placed(self, piece: Shaped, leaf: Leaf) -> list[Totaller] | None:
        if (key := (piece, id(leaf))) not in self._totals:
            self._totals[key] = None if leaf is None else list(map(self._totaller, piece.placed(leaf) or ()))
        return self._totals[key]

    def find(self, known: Facts) -> Iterator[Spotted]:
        unsure = mask_of([cell for cell in self.cells if known[cell] & known[cell] - 1])
        for piece, trial, totals in self._reached(tuple([known[var] for var in self.drawing])):
            if totals is None:
                yield self._told(piece, trial, None, None, known)
            for total in totals or ():
                if (total.barring & unsure).bit_count() > 2:
                    continue
                if not total.fits(masks := total.pick(known)):
                    yield self._told(piece, trial, total.asked, None, known)
                elif not trial and (left := total.narrow(masks) or masks) != masks:
                    shows = {cell: new | ~old for cell, old, new in zip(total.asked.cells, masks, left) if new != old}
                    yield self._told(piece, trial, total.asked, shows, known)

    def _told(self, piece: Shaped, trial: Facts, asked: Asked | None, shows: Facts | None, known: Facts) -> Spotted:
        ((path, _),) = piece.branches([trial.get(var, known[var]) for var in piece.vars])
        path = {var: side for var, side in path.items() if var not in trial}
        name = _named(self.route, piece).name
        says = f"{name} needs {asked.written(self.names)}" if asked else f"the {self.route.noun} breaks {name}"
        says += ", so {result}." if shows else ", which cannot be." if asked else "."
        for var, side in trial.items():
            phrase = self.route.model.variables[var].phrase
            says, shows = f"if {phrase and phrase(side)}, {says} So {{result}}.", {var: OPEN - side}
        digits = {cell: known[cell] for cell in (asked.cells if asked else ())}
        if shows and not trial and len(shows) == 1 == sum(not single(mask) for mask in digits.values()):
            digits = {cell: mask for cell, mask in digits.items() if cell not in shows}
        law = Law(piece.source.law.technique, says, idea=piece.source.law.idea, cost=24 + 2 * len(trial))
        return Spotted(law, (piece,), path | digits, shows, path)


def _write_down(route: Route, piece: Shaped) -> Iterator[Inference]:
    """The equations of its leaves."""
    source, names = _named(route, piece), list(map(route.board.name, route.board.cells))
    law = replace(source.law, says=f"as the {route.noun} now runs, {source.name} gives {{result}}.")
    for path, leaf in piece.branches():
        for asked in (each for each in leaf or () if each.cells[1:] and not each.ranges[1:]):
            if (ends := asked.ranges[0])[0] == ends[1]:
                yield written(law, (piece,), path, Sum(source, asked.cells, asked.weights, *ends), asked.written(names))
