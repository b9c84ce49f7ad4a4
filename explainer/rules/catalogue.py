"""Which module reads which statements, and the way from a Puzzle to its Model."""

from collections.abc import Sequence
from importlib import import_module

from explainer.model.deadline import Deadline
from explainer.model.model import Model
from explainer.model.puzzle import Grid, Puzzle, Statement
from explainer.model.rule import Rule
from explainer.rules.shared.rivals import add_rivals

# Each module has a tuple RULES, and is loaded only for a puzzle that has one of its keywords.
# Rules are built, drawn and described in this order. Fog is first, because the others ask for it.
MODULES = {
    "fog": ("fog", "reveal"),
    "layers": (
        *("layer", "is", "connected", "edged", "no2x2", "each", "distinct", "value"),
        *("yinyang", "cave", "doublers", "negators", "halvers", "loop", "path", "route", "wall"),
    ),
    "cells.regions": ("region", "diagonal", "disjoint", "windoku"),
    "cells.chess": ("antiknight", "antiking"),
    "cells.indexing": ("index",),
    "cells.clone": ("clone",),
    "zones": ("scells", "square", "circle", "projections", "zones", "divisible"),
    "cells.pencilled": ("odd", "even", "candidates"),
    "lines.thermo": ("thermo", "slowthermo"),
    "lines.whisper": ("whisper",),
    "lines.renban": ("renban",),
    "lines.nabner": ("nabner",),
    "lines.palindrome": ("palindrome",),
    "lines.cycles": ("entropic", "modular", "alternating"),
    "sums.regionsum": ("regionsum",),
    "sums.zipper": ("zipper",),
    "lines.between": ("between", "lockout"),
    "lines.keypad": ("keypad",),
    "octopus": ("octopus", "fragment"),
    "circuit": ("wire", "junction", "resistor", "meter", "battery"),
    "sums.arrow": ("arrow", "doublearrow"),
    "bitclock": ("bitclock",),
    "sums.cage": ("cage", "sum", "littlekiller"),
    "outside.sandwich": ("sandwich",),
    "outside.xsum": ("xsum",),
    "outside.skyscraper": ("skyscraper",),
    "cells.quad": ("quad",),
    "cells.greater": ("greater",),
    "dots": ("white", "black", "x", "v", "difference", "ratio", "all", "nonconsecutive"),
    "library": (),  # its rules are stated like a file's own
    "library.uncertain": (),  # lessons only
}


def built_in(module: str) -> tuple[Rule, ...]:
    return import_module(f"explainer.rules.{module}").RULES


def rules_of(puzzle: Puzzle) -> list[tuple[Rule, list[Statement]]]:
    """The puzzle's rules, each with its statements, which it has checked."""
    kinds = {clue.kind for clue in puzzle.drawn}
    rules = [rule for module, keywords in MODULES.items() if kinds & set(keywords) for rule in built_in(module)]
    declared: list[tuple[Rule, list[Statement]]] = []
    if puzzle.definitions or puzzle.unknowns or any(clue.own for clue in puzzle.clues):
        from explainer.rules.layers.values.valued import Valued
        from explainer.rules.library import standard_rules
        from explainer.rules.own import own_rules
        from explainer.rules.own.uncertain import Blocks, Numbered, Unknowns

        def finder(clue: Statement) -> Rule:
            return next(rule for rule in rules if rule.claims(clue))

        # A block comes first, so that a rule which speaks of one of its clues finds that clue's variable.
        rules += [Valued(finder), Numbered(finder), Blocks(finder), *standard_rules(puzzle), *own_rules(puzzle)]
        declared = [(Unknowns(), [each.statement for each in puzzle.unknowns.values()])] * bool(puzzle.unknowns)
    found = [(rule, clues) for rule in rules if (clues := [clue for clue in puzzle.clues if rule.claims(clue)])]
    found += declared
    for rule, clues in found:
        if puzzle.board.scells and not rule.beside_scells:
            raise clues[0].error(f'"{clues[0].kind}" has no defined meaning beside "scells"')
        rule.check_all(puzzle, clues)
    return found


def build(puzzle: Puzzle, deadline: Deadline | None = None) -> Model:
    return built(Model(puzzle, deadline or Deadline(), rules_of(puzzle)))


def built(model: Model) -> Model:
    """A bare model, once its rules have added to it."""
    with model.deadline.ticking():
        for rule, clues in model.rules:
            rule.build_all(model, clues)
        for rule, clues in model.rules:
            rule.finish(model, clues)
        add_rivals(model)
    return model


def solves(puzzle: Puzzle, grid: Grid) -> bool:
    """Whether a finished grid meets the plain meaning of the board and of every rule."""
    board = puzzle.board
    for house in board.houses:
        held = [digit for cell in house.cells for digit in board.contents.held[grid[cell]]]
        if len(set(held)) != len(held) or len(held) != board.size:
            return False
    if any(grid[given.cell] != given.value for given in puzzle.givens):
        return False
    return hold(puzzle, rules_of(puzzle), grid)


def hold(puzzle: Puzzle, rules: Sequence[tuple[Rule, list[Statement]]], grid: Grid) -> bool:
    """Whether a finished grid meets these statements, with some number for each unknown that they read."""
    if drawn := puzzle.of(*MODULES["layers"]):  # some drawing has to go with the grid, which takes a search
        from explainer.proof.counting import Counter

        stating = [*drawn, *(clue for _, clues in rules for clue in clues)]
        counter = Counter(build(puzzle).only(clue.line for clue in stating))
        counter.know([1 << value for value in grid])
        return bool(counter.solutions(1))

    def holds_with(numbers: _Chosen) -> bool:
        try:
            return all(rule.holds_with(puzzle, clues, grid, numbers) for rule, clues in rules)
        except _Unchosen as wanted:
            unknown = puzzle.unknowns[wanted.args[0]]
        return any(holds_with(_Chosen(numbers, **{unknown.name: n})) for n in range(unknown.low, unknown.high + 1))

    return holds_with(_Chosen())


class _Unchosen(Exception):
    """A rule has read an unknown that has no number yet."""


class _Chosen(dict[str, int]):
    def __missing__(self, name: str) -> int:
        raise _Unchosen(name)
