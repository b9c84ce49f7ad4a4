"""The built-in clues, where they read values. Each is stated as the shipped rule that means the same."""

from dataclasses import replace

from explainer.model.board import SIDES
from explainer.model.constraints import Sum, any_lit
from explainer.model.model import Model
from explainer.model.phrases import listed
from explainer.model.puzzle import Puzzle, Statement
from explainer.rules.layers.values.amounts import Amounts
from explainer.rules.own import builtins
from explainer.rules.own.compiler import Compiler
from explainer.rules.own.uncertain import Numbered
from explainer.rules.shared.lines import span

_FAMILIES = {"kropki": ("white", "black", "difference", "ratio"), "xv": ("x", "v")}
_SEEN_WHOLE = (*_FAMILIES["kropki"], *_FAMILIES["xv"], "all", "greater", "littlekiller")
_PAIRS = {
    "white": "differ by 1",
    "black": "are in ratio 1:2",
    "difference": "differ by {}",
    "ratio": "are in ratio 1:{}",
    "whisper": "differ by at least {}",
    "palindrome": "are equal",
    "regionsum": "are equal",
    "nabner": "are neither equal nor consecutive",
}
_RISING = {"thermo": "rise", "slowthermo": "never fall"}
_RULES = {  # in place of those that speak of digits
    **{kind: f"The two values {_PAIRS[kind]}." for kind in _FAMILIES["kropki"]},
    **{kind: f"Values {verb} at each step from the bulb to the tip." for kind, verb in _RISING.items()},
    "x": "The two values add up to 10.",
    "v": "The two values add up to 5.",
    "greater": "The sign opens towards the larger value.",
    "arrow": "The values along an arrow add up to the value in its circle, or to the number that its pill reads.",
    "doublearrow": "The values between the two circles add up to the two circled values together.",
    "cage": "The digits in a cage do not repeat, and their values add up to the number in its corner.",
    "renban": "A renban's values, once put in order, rise by exactly 1.",
    "nabner": "No two values on a nabner differ by exactly 0 or 1.",
    "between": "The values on the line lie strictly between the two in the circles at its ends.",
    "zipper": "Values equally far from the middle have one sum, which is the middle cell's value if there is one.",
}


class Valued(Numbered):
    name = "values"

    def claims(self, clue: Statement) -> bool:
        return clue.valued

    def check_all(self, puzzle: Puzzle, clues: list[Statement]) -> None:
        super().check_all(puzzle, clues)
        for clue in clues if puzzle.of("fog") else ():
            if clue.kind not in _SEEN_WHOLE:
                raise clue.error(f'"{clue.kind}" on values is not supported in fog, where a part of it may show')

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        start, by_line = len(model.constraints), {clue.line: clue for clue in clues}
        super().build_all(model, [clue for clue in clues if clue.kind != "all"])
        amounts = model.kept(Amounts).by_var
        for piece in model.constraints[start:]:
            clue = by_line.get(piece.source.lines[0])
            if clue and clue.kind in _RISING:
                joined = f"values {_RISING[clue.kind]} along {piece.source.name}"
                piece.source = replace(piece.source, law=replace(piece.source.law, joined=joined))
            if (
                clue
                and clue.kind in _PAIRS
                and not clue.unknowns
                and len(piece.vars) == 2
                and not isinstance(piece, Sum)
            ):
                if all(var in amounts for var in piece.vars):
                    cells = listed(model.board.name(amounts[var].cell) for var in piece.vars)
                    says = f"on {{clue}}, the values of {cells} {_PAIRS[clue.kind].format(*clue.numbers, 5)}"
                    piece.source = replace(piece.source, law=replace(piece.source.law, says=says, via="", partner=""))
        for clue in (clue for clue in clues if clue.kind == "all"):
            _unmarked(model, clue)

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        nouns = dict.fromkeys(builtins.as_clue(c, puzzle.board).rule for c in clues if c.kind != "all")
        which = listed([*(f"{noun}s" for noun in nouns), *["unmarked edges"] * any(c.kind == "all" for c in clues)])
        on_digits = [c for c in puzzle.drawn if not c.own and c.groups and any(c.kind == d.kind for d in clues)]
        but = f" These read digits: {listed(span(puzzle.board, c.cells) for c in on_digits)}." * bool(on_digits)
        is_whole = not any(c.kind == "all" or c.unknowns for c in clues)  # or else only their own rules can say it
        own = [c for c in clues if c.kind in _RULES and (is_whole or c.kind not in _SEEN_WHOLE and not c.unknowns)]
        rules = (f"**{builtins.as_clue(c, puzzle.board).title}.** {_RULES[c.kind].format(*c.numbers)}" for c in own)
        others = super().describe(puzzle, [clue for clue in clues if clue not in own])
        return [*dict.fromkeys(rules), *others, f"**Values, not digits,** are what the {which} read.{but}"]


def _unmarked(model: Model, clue: Statement) -> None:
    """`all kropki given`, and its kin."""
    board, word, compiler = model.board, clue.words[0], Compiler(model)
    family = next(kinds for name, kinds in _FAMILIES.items() if word in (name, *kinds))
    marked = {frozenset(each.cells) for each in model.puzzle.drawn if each.kind in family}
    barred = tuple(builtins.Amount(int(word not in family or word == kind)) for kind in family[:2])
    rule = builtins.shipped()["no_dot_on_values" if "white" in family else "no_xv_on_values"]
    for edge in (edge for edge in board.pairs(SIDES) if frozenset(edge) not in marked):
        statement = replace(clue, groups=(edge,))
        compiler.compile(
            builtins.Clue(rule, statement, board, (*barred, *edge), "unmarked edge", span(board, edge), any_lit(*edge))
        )
