"""Shading: areas that are connected or reach the border, and the 2×2 squares that are barred.

Two facts about the plane are stated to z3 with the rules, as no search could prove them on a whole grid. Where both
colours are connected, or one is and the other reaches the border, no 2×2 is a checkerboard. Where both are connected,
the border changes colour at most twice. Tests hold both to every shading of a small grid.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from explainer.language.layers import spelled_out
from explainer.model.bits import highest, lowest, mask_of, members, single
from explainer.model.board import SIDES
from explainer.model.constraints import Constraint, Facts, all_lit
from explainer.model.graphs import Connected, Graph
from explainer.model.law import Law
from explainer.model.lesson import Lesson
from explainer.model.model import Model
from explainer.model.phrases import a_noun, capital
from explainer.model.puzzle import Puzzle, Statement
from explainer.rules.layers.areas import Areas, Pocket
from explainer.rules.layers.layer import NO, OPEN, YES, Layer, cells_named, rule_source, side_of
from explainer.rules.layers.shading.border import counted_border, one_stretch
from explainer.rules.layers.shading.naming import name_a_colour
from explainer.rules.layers.shading.plane import Plane, planes_of, ring_of
from explainer.rules.layers.shading.portions import Portions
from explainer.rules.layers.shading.sight import never_alone, sight_lines
from explainer.rules.layers.shading.sparing import spare_cells
from explainer.rules.layers.shading.squares import no_checkerboard, no_square, through_ties
from explainer.rules.layers.spotting import Later, Spotted, fix, spot
from explainer.rules.layers.stating import LayerRule, words_for

_MOST_NAMED = 6  # cells of a pocket or a fence


class Shading(LayerRule):
    name = "shading"
    keywords = ("yinyang", "cave", "layer", "is", "connected", "edged", "no2x2")

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        stated = list(spelled_out(clues))
        for layer, plane in model.kept(planes_of).items():
            own = [clue for clue in stated if clue.words[-1] == layer.name]
            lines = {(clue.kind, side_of(clue)): clue.line for clue in reversed(own)}
            for clue in own:
                if clue.kind == "is":
                    _given(layer, clue)
                elif clue.kind in ("connected", "edged"):
                    _area(plane, side_of(clue), clue)
                elif clue.kind == "no2x2":
                    no_square(plane, side_of(clue), clue.line)
            joined = {side: lines[kind, side] for kind, side in lines if kind == "connected"}
            for side, line in joined.items():
                if other := joined.get(OPEN - side) or lines.get(("edged", OPEN - side)):
                    no_checkerboard(plane, (line, other))
                    break
            if len(joined) == 2:
                one_stretch(plane, tuple(joined.values()))

    def finish(self, model: Model, clues: list[Statement]) -> None:
        super().finish(model, clues)
        for plane in (plane for plane in model.kept(planes_of).values() if plane.areas or plane.squares):
            through_ties(plane)
            sights = [sight for sight in model.kept(sight_lines) if sight.layer is plane.layer]
            for sight in sights:
                never_alone(plane, sight)
            if portions := list(Portions(plane.layer).by_cells.values()):
                spare_cells(plane, portions)
            counted_border(plane, portions, sights)
        for layer in self._declared(model, clues):
            name_a_colour(model, layer)

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        stated, found = list(spelled_out(clues)), []
        for name in dict.fromkeys(clue.words[-1] for clue in stated):
            words, sentences = words_for(puzzle, name), []
            for clue in (clue for clue in stated if clue.words[-1] == name):
                cells, one = words.cells(side_of(clue)), words.one
                sentences.append(
                    {
                        "layer": f"Each cell is {one[YES]} or {one[NO]}, and the solver finds which.",
                        "is": "Some cells are marked already.",
                        "connected": f"The {cells} form one area, joined side by side.",
                        "edged": f"Each area of {cells} reaches the border.",
                        "no2x2": f"No 2×2 is all {cells}.",
                    }[clue.kind]
                )
            kinds = {clue.kind for clue in clues if name == "shaded"}
            title = "Yin-yang" if "yinyang" in kinds else "Cave" if "cave" in kinds else capital(words.cells(YES))
            found.append(f"**{title}.** {' '.join(dict.fromkeys(sentences))}")
        return found

    def lesson(self) -> Lesson:
        from explainer.rules.layers.lessons import SHADING

        return SHADING


def _given(layer: Layer, clue: Statement) -> None:
    law = Law("Given", "{result}, as given.", cost=15, understood=True)
    for cell in dict.fromkeys(clue.cells):
        source = rule_source([clue.line], f"the mark at {layer.board.name(cell)}", law, all_lit(cell))
        fix(layer.model, source, {layer.flags[cell]: side_of(clue)})


def _area(plane: Plane, side: int, clue: Statement) -> None:
    layer, board = plane.layer, plane.layer.board
    beside = [mask_of(board.reach(cell, SIDES)) for cell in board.cells]
    if clue.kind == "edged":
        ring = mask_of(ring_of(board))
        beside = [*(near | (ring >> cell & 1) << len(beside) for cell, near in enumerate(beside)), ring]
    source = rule_source([clue.line], f"the {layer.words.cells(side)}", Law("One area", cost=22))
    whole = layer.model.add(Connected(source, layer.flags, side, Graph(tuple(beside))))
    plane.areas.append(whole)
    spot(layer.model, source, layer.flags, partial(_pockets, plane, whole))


def _pockets(plane: Plane, whole: Connected, known: Facts) -> Iterator[Later]:
    layer, areas = plane.layer, Areas(whole, known)
    squares = {} if whole.outside else plane.squares.get(OPEN - whole.mask, {})
    for pocket in areas.pockets(highest(areas.sure)) if areas.sure else ():
        if not pocket.area & areas.sure:
            if pocket.gate is not None and areas.sure >> pocket.gate & 1:
                continue
            beyond = areas.able & ~pocket.area & ~(0 if pocket.gate is None else 1 << pocket.gate)
            if square := next((square for square in squares if square & pocket.area and not square & beyond), 0):
                shows = None if pocket.gate is None else areas.facts(1 << pocket.gate)
                yield Later(shows, partial(_confined, layer, areas, pocket, square, squares[square]))
            elif pocket.gate is None:
                yield Later(areas.facts(0, pocket.area), partial(_told, layer, areas, pocket))
        elif pocket.gate is None or not areas.sure >> pocket.gate & 1:
            shows = None if pocket.gate is None else areas.facts(1 << pocket.gate)
            yield Later(shows, partial(_told, layer, areas, pocket))


def _fence(layer: Layer, side: int, pocket: Pocket) -> str:
    if not 0 < pocket.fence.bit_count() <= _MOST_NAMED:
        return f"the {layer.words.cells(OPEN - side)}"
    return f"the {layer.words.adjective[OPEN - side]} {cells_named(layer.board, members(pocket.fence))}"


def _confined(layer: Layer, areas: Areas, pocket: Pocket, square: int, bar: Constraint, _: Sequence[int]) -> Spotted:
    """Each 2×2 has a cell of this colour, so the colour cannot stay away from one."""
    pocket, board, side = areas.fenced(pocket), layer.board, areas.whole.mask
    pocket = replace(pocket, fence=pocket.fence | square & ~areas.able)
    premises, by = areas.facts(1 << pocket.beyond, pocket.fence), _fence(layer, side, pocket)
    here = f"the {layer.words.adjective[side]} {board.name(pocket.beyond)}"
    says = f"the 2×2 at {board.name(lowest(square))} needs {a_noun(layer.words.noun[side])}"
    if pocket.gate is None:
        says += f", but {here} is cut off from it by {by}."
    else:
        says += f", and past {by}, every way there from {here} goes through {board.name(pocket.gate)}, so {{result}}."
    shows = None if pocket.gate is None else areas.facts(1 << pocket.gate)
    return Spotted(Law("Room to grow", says, cost=25), (areas.whole, bar), premises, shows, premises)


def _told(layer: Layer, areas: Areas, pocket: Pocket, _: Sequence[int]) -> Spotted:
    pocket = areas.fenced(pocket)
    board, side, held = layer.board, areas.whole.mask, pocket.area & areas.sure
    word = layer.words.adjective[side]
    here, is_edged = board.name(lowest(held or pocket.area)), bool(areas.whole.outside)
    goal = "the border" if is_edged else f"the {word} {board.name(pocket.beyond)}"
    premises = areas.facts(held & -held | 1 << pocket.beyond, pocket.fence)
    by = _fence(layer, side, pocket)
    cost, shows = 20 + min(10, pocket.fence.bit_count() // 2), None
    if not held:
        cells = f"the pocket at {here}" if not single(pocket.area) else here
        law = Law("Shut in", f"{cells} is cut off from {goal} by {by}, so {{result}}.", cost=cost)
        shows = areas.facts(0, pocket.area)
    elif pocket.gate is None:
        law = Law("Cut in two", f"the {word} {here} is cut off from {goal} by {by}.", cost=cost)
    else:
        gate, shows = board.name(pocket.gate), areas.facts(1 << pocket.gate)
        if held == pocket.area:
            area = f"the {word} {'cell' if single(held) else 'area at'} {here}"
            law = Law(
                "Only way out", f"{area} has to reach {goal}, and its only way out is {gate}, so {{result}}.", cost=cost
            )
        else:
            says = f"past {by}, every way from the {word} {here} to {goal} goes through {gate}"
            law = Law("Cutting cell", f"{says}, so {{result}}.", cost=cost + 6)
    return Spotted(law, (areas.whole,), premises, shows, premises)
