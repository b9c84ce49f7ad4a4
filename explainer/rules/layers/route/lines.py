"""A line's rule along the route, and what follows from any rule about the two digits of a step."""

from collections.abc import Callable
from functools import partial

from explainer.model.bits import mask_of
from explainer.model.board import Board, Cell
from explainer.model.constraints import ALWAYS, Constraint, Joint, Source, Sum, Table, Var
from explainer.model.law import Law, Reading
from explainer.model.phrases import capital, listed
from explainer.model.puzzle import Puzzle, Statement
from explainer.rules.layers.layer import rule_source
from explainer.rules.layers.route import stretches
from explainer.rules.layers.route.chessboard import chessboard
from explainer.rules.layers.route.partners import Partners, StepRule
from explainer.rules.layers.route.variables import Route
from explainer.rules.layers.spotting import spot
from explainer.rules.lines.keypad.pieces import move_test

KINDS = ("whisper", "entropic", "modular", "alternating", "keypad", "regionsum")


def check(puzzle: Puzzle, clue: Statement) -> None:
    word = clue.words[0] if clue.kind == "route" else ""
    if word == "regionsum" and not puzzle.board.boxes:
        raise clue.error("a region sum line needs boxes, and this grid has none")
    if word == "whisper" and clue.numbers == (0,):
        raise clue.error("a whisper's difference is at least 1")
    if word in ("whisper", "regionsum") and any(
        each.valued or each.kind in _VALUING for each in puzzle.clues if each.valued or not each.own
    ):
        raise clue.error(f'"{word} route" is not supported beside values: state it as a rule over steps(route)')


_VALUING = ("value", "doublers", "negators", "halvers")


def _third(board: Board, kind: str) -> Callable[[int], int]:
    return (
        (lambda digit: digit % 3)
        if kind == "modular"
        else lambda digit: (digit - 1) // (2 if len(board.digits) == 6 else 3)
    )


def plain_words(board: Board, noun: str, clue: Statement) -> str:
    match clue.words if clue.kind == "route" else ():
        case ("whisper",):
            return f"neighbours on the {noun} differ by at least {(*clue.numbers, 5)[0]}"
        case ("alternating",):
            return f"odd and even digits take turns along the {noun}"
        case ("keypad", piece):
            return f"neighbours on the {noun} are a {piece}'s move apart on a keypad"
        case ("regionsum",):
            return f"box borders cut the {noun} into stretches with one total"
        case ("entropic" | "modular" as kind,):
            third = _third(board, kind)
            groups = dict.fromkeys("".join(str(d) for d in board.digits if third(d) == third(e)) for e in board.digits)
            return f"any three cells in a row on the {noun} take one digit each of {listed(groups)}"
    return ""


def build(route: Route, clue: Statement) -> None:
    model, kind, third = route.model, clue.words[0], _third(route.board, clue.words[0])
    if kind == "regionsum":
        return stretches.build(route, clue)
    fits = (
        move_test(clue.words[1])
        if kind == "keypad"
        else {
            "whisper": lambda a, b: abs(a - b) >= (*clue.numbers, 5)[0],
            "alternating": lambda a, b: (a + b) % 2 == 1,
        }.get(kind, lambda a, b: third(a) != third(b))
    )

    def test(a: int, b: int, *steps: int) -> bool:
        return not all(steps) or fits(a, b)

    says, via = plain_words(route.board, route.noun, clue), f"by the {route.noun}'s rule"
    law = Law(f"{kind.capitalize()} {route.noun}", says, via, idea=f"{capital(says)}.", cost=21)
    for size in (2, 3) if kind in ("entropic", "modular") else (2,):
        for cells in route.stretches(size):
            source = Source(
                (clue.line,),
                f"the {route.noun} {route.span(cells)}",
                "",
                law,
                ALWAYS,
                law.cost,
                readings=(Reading(law),),
            )
            model.add(
                Table(source, (cells[0], cells[-1], *(route.steps[a][b] for a, b in zip(cells, cells[1:]))), test)
            )


def add_lemmas(route: Route) -> list[StepRule]:
    """For each statement that asks the same of the two digits of every step."""
    model, rules = route.model, dict[tuple[tuple[int, ...], Partners], dict[Var, Constraint]]()
    tried: dict[object, Partners] = {}
    for piece in model.constraints:
        step = max(piece.vars, default=0)
        if step in route.pairs and isinstance(piece, Table) and sorted(piece.vars) == [*route.pairs[step], step]:
            if model.showing(piece.source, piece.vars) == ALWAYS and not piece.source.implied:
                key = (piece.test, *map(sorted(piece.vars).index, piece.vars))
                tried[key] = tried.get(key) or _partners(route.board, piece, *route.pairs[step])
                rules.setdefault((piece.source.lines, tried[key]), {})[step] = piece
    found = []
    for (lines, partners), pieces in rules.items():
        if len(pieces) == len(route.pairs):
            colours = None if route.diagonal else chessboard(route, lines, partners)
            found.append(rule := StepRule(route, partners, pieces, colours))
            for cell in route.board.cells:
                name, law = f"the {route.noun} at {route.board.name(cell)}", Law(rule.law.technique, cost=26)
                spot(model, rule_source(lines, name, law), rule.reads(cell), partial(rule.at, cell))
            _with_other_clues(route, pieces)
    return found


def _with_other_clues(route: Route, pieces: dict[Var, Constraint]) -> None:
    """A step across a dot has to meet the dot too, so the two are read together."""
    model = route.model
    for clue in model.constraints:
        if len(clue.vars) == 2 and all(map(model.is_cell, clue.vars)) and isinstance(clue, Table | Sum):
            step = route.steps[clue.vars[0]].get(clue.vars[1])
            if step and clue.source.lines and not clue.source.silent and not clue.source.implied:
                own, shows = pieces[step].source, model.showing(clue.source, clue.vars)
                says = f"a step across {clue.source.name} has to meet both that and the {route.noun}'s rule"
                via = f"by the {route.noun}'s rule and {clue.source.name}"
                law = Law(f"{own.law.technique} across a clue", says, via, idea=own.law.idea, cost=25)
                lines = tuple(sorted({*own.lines, *clue.source.lines}))
                source = Source(lines, own.name, "", law, shows, law.cost, readings=(Reading(law),))
                model.joints.append(Joint(source, (pieces[step], clue)))


def _partners(board: Board, piece: Constraint, a: Cell, b: Cell) -> Partners:
    def fits(one: int, other: int) -> bool:
        return piece.holds([one if var == a else other if var == b else 1 for var in piece.vars])

    return tuple(
        mask_of(e for e in board.digits if d in board.digits and (fits(d, e) or fits(e, d))) for d in range(10)
    )
