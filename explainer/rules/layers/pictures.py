"""How layers and the route are drawn, and written under a grid that is only text."""

from collections.abc import Iterator, Sequence

from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.board import Board, Cell
from explainer.model.phrases import capital, listed
from explainer.model.shapes import INK, Disc, Label, Meaning, Point, Shade, Shape, Stroke, between
from explainer.rules.layers.layer import NO, OPEN, YES, Layer, cells_named, layers_of
from explainer.rules.layers.route.variables import Route
from explainer.rules.layers.values.amounts import Amounts, written

_FILLS = ("#c3c8d4", "#f6dc9c", "#c5e3f6", "#f3c6d6", "#d7c8ee", "#cfe8bd", "#f5c9ad", "#b9e4dd")
_MODIFIER = "#ffe08a"
_PLAIN = "#3f9c5a"
_ROUTE = "#f0a8c0"
_OFF = "#8a5a6a"
_VALUE = "#8a5a00"


def _worth_marking(layer: Layer, known: Sequence[int]) -> int:
    """The cells that are known not to be in it, but for those that a doubler in sight makes plain."""
    marked = layer.where(known, YES) * layer.is_scarce
    seen = union(cells for house in layer.board.houses if (cells := mask_of(house.cells)) & marked)
    return layer.where(known, NO) & ~seen if layer.where(known, OPEN) else 0


def of_layer(layer: Layer, known: Sequence[int]) -> Iterator[Shape]:
    board, words, amounts = layer.board, layer.words, layer.model.kept(Amounts)
    place = list(layer.model.kept(layers_of)).index(layer.name)
    fill = _MODIFIER if layer.is_scarce and not place else _FILLS[place]
    for cell in members(layer.where(known, YES)):
        x, y = board.centre(cell)
        means = Meaning(words.adjective[YES])
        yield (
            Disc((x + 0.38 - 0.2 * place, y + 0.38), 0.09, fill, always=True, means=means)
            if place
            else Shade((cell,), fill, always=True, means=means)
        )
    for x, y in map(board.centre, members(_worth_marking(layer, known))):
        spot = x + 0.38 - 0.2 * place, y + 0.38
        yield Disc(spot, 0.055, _PLAIN, "none", over=True, always=True, means=Meaning(words.adjective[NO]))
    for cell in board.cells if amounts.layer is layer else ():
        if single(known[cell]) and single(side := known[layer.flags[cell]]):
            if (value := amounts.worth(cell)[lowest(known[cell]), side]) != lowest(known[cell]):
                x, y = board.centre(cell)
                yield Label((x - 0.3, y + 0.34), written(value), 0.22, _VALUE, always=True, means=Meaning("value"))


def as_text(layer: Layer, known: Sequence[int]) -> list[str]:
    board, words = layer.board, layer.words
    if layer.where(known, OPEN) == mask_of(board.cells):
        return []
    signs = {YES: "#", NO: "o"}
    rows = [
        f"r{r + 1}  " + " ".join(signs.get(known[layer.flags[c]], ".") for c in board.row(r)) for r in range(board.size)
    ]
    return [f"So far (# {words.adjective[YES]}, o {words.adjective[NO]}):", *rows]


def of_route(route: Route, known: Sequence[int]) -> Iterator[Shape]:
    board, noun = route.board, route.noun
    runs = route.runs([var for var in route.pairs if known[var] == YES])
    for run in runs:
        yield Stroke(tuple(map(board.centre, run)), _ROUTE, 0.2, always=True, means=Meaning(noun))
    for cell in members(route.on.where(known, YES) & ~mask_of(cell for run in runs for cell in run)):
        yield Disc(board.centre(cell), 0.2, _ROUTE, "none", always=True, means=Meaning(f"on the {noun}"))
    unsure = any(known[var] == OPEN for var in route.pairs)
    for x, y in map(board.centre, members(route.on.where(known, NO) * unsure)):
        yield Label((x + 0.36, y + 0.36), "×", 0.26, _OFF, always=True, means=Meaning(f"off the {noun}"))
    for a, b in route.ruled_out(known):
        ends = (between(board.centre(a), board.centre(b), share) for share in (0.36, 0.64))
        yield Stroke(tuple(ends), _OFF, 0.05, (0.01, 0.09), over=True, always=True, means=Meaning("step ruled out"))
    for cell, words in zip(route.ends, ("start", "end")):
        x, y = board.centre(cell)
        yield Label((x - 0.32, y + 0.34), words[0].upper(), 0.26, _OFF, always=True, means=Meaning(words))


def wall(board: Board, a: Cell, b: Cell) -> Shape:
    (x, y), (x2, y2) = middle = board.centre(a), board.centre(b)
    spot: Point = between(*middle)
    if x != x2 and y != y2:
        return Disc(spot, 0.1, "#7a4a21", INK, over=True, means=Meaning("post"))
    ends = tuple((spot[0] + side * (y2 - y), spot[1] + side * (x2 - x)) for side in (-0.5, 0.5))
    return Stroke(ends, "#7a4a21", 0.13, over=True, means=Meaning("wall"))


def route_as_text(route: Route, known: Sequence[int]) -> list[str]:
    board, runs = route.board, route.runs([var for var in route.pairs if known[var] == YES])
    lone = route.on.where(known, YES) & ~mask_of(cell for run in runs for cell in run)
    found = {
        f"{capital(route.noun)} so far": "; ".join("–".join(map(board.name, run)) for run in runs),
        f"{'Also on it' if runs else f'On the {route.noun}'}": cells_named(board, members(lone)),
        f"Off the {route.noun}": cells_named(board, members(route.on.where(known, NO))),
        "Steps ruled out": listed("–".join(map(board.name, pair)) for pair in route.ruled_out(known)),
    }
    return [f"{head}: {text}." for head, text in found.items() if text]
