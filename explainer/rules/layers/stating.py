"""What the rules about layers share: their checks, the cells that are given, pictures and results."""

import re
from collections.abc import Iterable, Iterator, Sequence

from explainer.language.layers import layer_names, spelled_out
from explainer.language.limits import MAX_LAYERS
from explainer.model.bits import members
from explainer.model.errors import suggestion
from explainer.model.model import Model
from explainer.model.phrases import capital
from explainer.model.puzzle import Puzzle, Statement
from explainer.model.rule import Rule
from explainer.model.shapes import Shape
from explainer.rules.layers import pictures
from explainer.rules.layers.counts import read_own_rules
from explainer.rules.layers.layer import NO, OPEN, YES, Layer, Words, cells_named, layers_of
from explainer.rules.layers.shading.halves import add_halves
from explainer.rules.layers.shading.naming import named_layers
from explainer.rules.layers.values.amounts import Amounts
from explainer.rules.layers.values.housed import HOUSED
from explainer.rules.layers.values.needing import NEEDS
from explainer.rules.layers.values.on_digits import ON_DIGITS
from explainer.rules.layers.values.weighing import weigh_all


class LayerRule(Rule):
    def check_all(self, puzzle: Puzzle, clues: list[Statement]) -> None:
        names = layer_names(puzzle.clues)
        declared = [clue for clue in spelled_out(puzzle.clues) if clue.kind == "layer"]
        for clue in spelled_out(clues):
            name = clue.words[-1]
            if name not in names:
                hint = suggestion(name, names) or f': declare it with "layer {name[:40]}"'
                raise clue.error(f'no layer is called "{name[:40]}"{hint}')
            if clue.kind != "layer":
                continue
            if (first := next(each for each in declared if each.words == clue.words)).line != clue.line:
                raise clue.error(f'the layer "{name}" was already declared on line {first.line}')
            if name in puzzle.definitions or name in puzzle.unknowns:
                raise clue.error(f'"{name}" also names {"a rule" if name in puzzle.definitions else "an unknown"}')
            if re.fullmatch(r"r\d+c\d+", name):
                raise clue.error(f'"{name}" is a cell, so it cannot name a layer')
            if names.index(name) >= MAX_LAYERS:
                raise clue.error(f"a puzzle may have at most {MAX_LAYERS} layers")

    def finish(self, model: Model, clues: list[Statement]) -> None:
        model.kept(read_own_rules)
        model.kept(weigh_all)
        model.kept(add_halves)
        if model.kept(Amounts).by_var and ON_DIGITS not in model.techniques:
            model.techniques += [*NEEDS, HOUSED, ON_DIGITS]

    def draw_all(self, model: Model, clues: list[Statement], known: Sequence[int]) -> Iterable[Shape]:
        return [shape for layer in self._declared(model, clues) for shape in pictures.of_layer(layer, known)]

    def locate(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        return [f"`{' '.join(clue.text.lower().replace(',', ' ').split())}`" for clue in clues if clue.groups]

    def drawing(self, model: Model, clues: list[Statement]) -> dict[int, int]:
        layers = self._declared(model, clues)
        return {flag: YES if layer.is_scarce else OPEN for layer in layers for flag in layer.flags}

    def progress(self, model: Model, clues: list[Statement], known: Sequence[int], lit: int) -> list[str]:
        return [line for layer in self._declared(model, clues) for line in pictures.as_text(layer, known)]

    def ending(self, model: Model, clues: list[Statement], known: Sequence[int]) -> list[str]:
        found = []
        for layer in self._declared(model, clues):
            marked, unsure = (cells_named(model.board, members(layer.where(known, mask))) for mask in (YES, OPEN))
            rest = f"The rules leave {unsure} open." if unsure else ""
            swap = "The two colours could be swapped throughout." * (layer in model.kept(named_layers))
            found.append(
                " ".join(filter(None, [f"{capital(layer.words.cells(YES))}: {marked or 'none'}.", rest, swap]))
            )
        return found

    def results(self, model: Model, clues: list[Statement], known: Sequence[int]) -> dict[str, object]:
        def cells(layer: Layer, side: int) -> list[str]:
            named = layer in model.kept(named_layers)
            return [] if named else list(map(model.board.name, members(layer.where(known, side))))

        layers = model.kept(layers_of)
        return {"layers": {name: {"is": cells(layer, YES), "not": cells(layer, NO)} for name, layer in layers.items()}}

    def _declared(self, model: Model, clues: list[Statement]) -> Iterator[Layer]:
        return (model.kept(layers_of)[name] for name in layer_names(clues))


def words_for(puzzle: Puzzle, name: str) -> Words:
    return Words(name, any(clue.kind == "value" and clue.words[-1] == name for clue in spelled_out(puzzle.clues)))
