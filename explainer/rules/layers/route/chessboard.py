"""Where two kinds of digit take turns on a route that steps side by side, each keeps to one colour of a chessboard."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from explainer.model.bits import mask_of, members, union
from explainer.model.board import Cell, House
from explainer.model.constraints import Facts, Table, Var
from explainer.model.graphs import Graph
from explainer.model.law import Law
from explainer.model.model import Variable
from explainer.model.phrases import counted, either, spans
from explainer.model.schemes import parity_kinds
from explainer.rules.layers.layer import NO, OPEN, YES, cells_named, rule_source
from explainer.rules.layers.route.variables import Route
from explainer.rules.layers.spotting import Later, Spotted, spot

_SQUARES = ("light", "dark")


def chessboard(route: Route, lines: tuple[int, ...], partners: Sequence[int]) -> "Chessboard | None":
    """`partners` has, for each digit, those that may be next to it."""
    usable = union(partners)
    if not usable or Graph(tuple(partners)).reach(usable & -usable, usable) != usable:
        return None
    one = usable & -usable
    for _ in route.board.digits:
        other = union(partners[digit] for digit in members(one))
        one = union(partners[digit] for digit in members(other))
    return None if one & other else Chessboard(route, lines, (one, other))


class Chessboard:
    """Its `phase` says which kind of digit the route has on light squares."""

    def __init__(self, route: Route, lines: tuple[int, ...], kinds: tuple[int, int]) -> None:
        model, board, noun, (one, other) = route.model, route.board, route.noun, kinds
        self.route, self.board, self.kinds, self.on = route, board, kinds, route.on.flags
        self.dark = [sum(board.place(cell)) % 2 for cell in board.cells]
        apart = other >> one.bit_length() << one.bit_length() == other
        words = [
            dict(parity_kinds(board)).get(kind) or (word if apart else either(spans(members(kind))))
            for kind, word in ((one, "low"), (other, "high"))
        ]
        ways = [f"the {noun}'s digits are {a} on light squares and {b} on dark ones" for a, b in (words, words[::-1])]
        phrases, key = ("neither colouring fits", *ways, "either colouring may fit"), " ".join(map(str, lines))
        labels = ("light first", "dark first")
        variable = Variable(f"colouring {key}", "the colouring", labels, OPEN, (), lambda mask: phrases[mask & OPEN])
        is_turned = mask_of(len(board.digits) + 1 - digit for digit in members(one)) == other
        self.phase = model.variable(replace(variable, mirror=(1, 0) if is_turned else (0, 1)))
        idea = (
            f"Colour the grid as a chessboard, with r1c1 light. Each step of the {noun} changes square colour, and "
            f"changes between {words[0]} and {words[1]} too. So on the {noun}, each kind of digit keeps to one colour."
        )
        self.law = Law("Chessboard colouring", idea=idea, kinds=tuple(zip(kinds, words)), cost=20)
        source = rule_source([*route.lines, *lines], f"the {noun}", self.law)
        tests = [partial(_keeps, kinds), partial(_keeps, kinds[::-1])]
        self.pieces = [
            model.add(Table(source, (cell, self.on[cell], self.phase), tests[self.dark[cell]])) for cell in board.cells
        ]
        for cell, piece in enumerate(self.pieces):
            spot(model, source, piece.vars, partial(self._at, cell))
        for house in board.houses:
            spot(model, source, (self.on[cell] for cell in house.cells), partial(self._in, house))

    def allowed(self, cell: Cell, phase: int) -> int:
        """The digits that the cell can have on the route."""
        return self.kinds[0] | self.kinds[1] if phase == OPEN else self.kinds[(phase == YES) ^ self.dark[cell]]

    def square(self, cell: Cell) -> str:
        return _SQUARES[self.dark[cell]]

    def _at(self, cell: Cell, known: Facts) -> Iterator[Spotted | Later]:
        on, phase, digits = self.on[cell], known[self.phase], known[cell]
        allowed = self.allowed(cell, phase)
        if known[on] == OPEN and not digits & allowed:
            yield Later({on: NO}, partial(self._alike, NO))
        elif known[on] == YES:
            square = f"{self.board.name(cell)} is a {self.square(cell)} square on the {self.route.noun}"
            fitting = sum(way for way in (NO, YES) if digits & self.allowed(cell, way))
            premises = {on: YES, cell: self.board.anything & ~self.allowed(cell, phase & ~fitting)}
            if not digits & allowed:
                premises |= {self.phase: phase} if phase != OPEN else {}
                law = replace(
                    self.law, says=f"{{facts}}, but {square}." if phase != OPEN else "{facts}, which cannot be."
                )
                yield Spotted(law, [self.pieces[cell]], premises, None, [on] * (phase != OPEN))
            elif phase & ~fitting:
                law = replace(self.law, says=f"{square}, and {{facts}}. So {{result}}.", cost=19)
                yield Spotted(law, [self.pieces[cell]], premises, {self.phase: fitting}, [on])
            elif digits & ~allowed:
                yield Later({cell: allowed}, partial(self._alike, YES))

    def _alike(self, side: int, known: Sequence[int], wanted: Collection[Var] | None = None, *_: object) -> Spotted:
        """All the route's cells that lose digits; or else all the cells whose digits keep them off it."""
        phase, on, noun = known[self.phase], self.on, self.route.noun
        premises, shows, cells = {self.phase: phase} if phase != OPEN else {}, {}, []
        for cell in (cell for cell in self.board.cells if wanted is None or cell in wanted or on[cell] in wanted):
            allowed = self.allowed(cell, phase)
            if side == YES and known[on[cell]] == YES and known[cell] & ~allowed and known[cell] & allowed:
                premises[on[cell]], shows[cell] = YES, allowed
                cells.append(cell)
            elif side == NO and known[on[cell]] == OPEN and not known[cell] & allowed:
                premises[cell], shows[on[cell]] = self.board.anything & ~allowed, NO
                cells.append(cell)
        neither = either(members(self.board.anything & ~union(self.kinds)))
        says = "{facts}, so {result}." if phase != OPEN else f"no {neither} is on the {noun}, so {{result}}."
        quiet = [var for var in premises if var != self.phase and (side == YES or phase == OPEN)]
        cites = [self.pieces[cell] for cell in cells]
        return Spotted(replace(self.law, says=says), cites, premises, shows, quiet, partial(self._alike, side, known))

    def _in(self, house: House, known: Facts) -> Iterator[Spotted]:
        """Whichever the colouring, a house has only so many digits of one kind."""
        most, on = max(map(int.bit_count, self.kinds)), self.route.on
        for dark, square in enumerate(_SQUARES):
            cells = [cell for cell in house.cells if self.dark[cell] == dark]
            sure = [cell for cell in cells if known[self.on[cell]] == YES][: most + 1]
            if len(sure) >= most and len(cells) > most:
                says = (
                    f"{cells_named(self.board, sure)} are {square} squares on the {self.route.noun}, so of one kind, "
                )
                says += f"and {house.name} has only {counted(most, 'digit')} of a kind"
                shows = None if len(sure) > most else on.facts(mask_of(cells) & ~mask_of(sure), NO)
                law = replace(self.law, says=says + (". So {result}." if shows else "."), cost=28)
                cites = [*(self.pieces[cell] for cell in cells), self.route.model.houses[house.key]]
                yield Spotted(law, cites, premises := on.facts(mask_of(sure), YES), shows, premises)


def _keeps(kinds: tuple[int, int], digit: int, on: int, phase: int) -> bool:
    return not on or bool(kinds[phase] >> digit & 1)
