"""What a reader or an author means by a word for a layer, such as "shaded" or "off", by a value and by a step."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise

from explainer.model.bits import mask_of
from explainer.model.board import Cell
from explainer.model.constraints import Facts, Var
from explainer.model.errors import PuzzleError, suggestion
from explainer.model.model import Model
from explainer.model.phrases import either
from explainer.rules.layers.layer import NO, YES, Layer, layers_of
from explainer.rules.layers.route.variables import route_of
from explainer.rules.layers.values.amounts import Amounts, spot_amount


def sides(model: Model) -> dict[str, tuple[Layer, int]]:
    """Each word that puts a cell on one side of a layer."""
    found: dict[str, tuple[Layer, int]] = {}
    if route := model.kept(route_of):
        found |= {"on": (route.on, YES), "off": (route.on, NO)}
    for name, layer in model.kept(layers_of).items():
        found |= {word: (layer, NO) for word in ("plain", "unshaded") if layer.words.one[NO] == word}
        found |= dict.fromkeys((name, *[f"{name}s"] * (layer.words.many[YES] == f"{name}s")), (layer, YES))
    return found


def marked(model: Model, cells: Sequence[Cell], word: str, denied: bool) -> Facts:
    if word not in (known := sides(model)):
        cause = suggestion(word, known) or (f" is not {either(known)}" if known else ": this puzzle has only digits")
        raise PuzzleError(f'"{word[:40]}"{cause}')
    layer, side = known[word]
    return {layer.flags[cell]: NO + YES - side if denied else side for cell in cells}


def valued(model: Model, cell: Cell, test: Callable[[Fraction], bool]) -> tuple[Var, int]:
    """The variable for a cell's value, and those of its values that pass. It is made now if no clue reads it."""
    if not (amounts := model.kept(Amounts)).layer:
        return cell, mask_of(digit for digit in model.board.digits if test(Fraction(digit)))
    is_new, amount = cell not in amounts.values, amounts.value(cell)
    if is_new:
        spot_amount(amount, in_cases=True)
    return amount.var, mask_of(value for value, number in amount.numbers.items() if test(number))


def stepped(model: Model, cells: Sequence[Cell], denied: bool) -> Facts:
    if not (route := model.kept(route_of)):
        raise PuzzleError("this puzzle has no loop or path")
    if denied and cells[2:]:
        raise PuzzleError("a step that is ruled out has two cells")
    for a, b in pairwise(cells):
        if b not in route.steps[a]:
            raise PuzzleError(f"{route.span((a, b))} is not a step that the {route.noun} can take")
    return {route.steps[a][b]: NO if denied else YES for a, b in pairwise(cells)}
