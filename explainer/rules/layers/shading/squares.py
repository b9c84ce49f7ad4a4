"""The patterns that no 2×2 may have, alone and with a clue that ties two of its cells' colours."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, product

from explainer.model.constraints import Constraint, Facts, Table
from explainer.model.law import Law
from explainer.model.phrases import capital
from explainer.rules.layers.layer import NO, OPEN, YES, cells_named, rule_source
from explainer.rules.layers.shading.plane import Plane, squares_of
from explainer.rules.layers.spotting import Spotted, bar, spot


def no_square(plane: Plane, side: int, line: int) -> None:
    law = Law("No 2×2", f"no 2×2 is all {plane.layer.words.many[side]}", cost=17)
    plane.squares[side] = _bar(plane, [line], "the 2×2 rule", law, (side,) * 4)


def no_checkerboard(plane: Plane, lines: Sequence[int]) -> None:
    idea = "In a 2×2 checkerboard, the way that joins one diagonal pair would shut one of the other two in."
    law = Law("No checkerboard", "no 2×2 is a checkerboard", idea=idea, cost=19)
    for side in (YES, NO):
        _bar(plane, lines, "the checkerboard rule", law, (side, OPEN - side, OPEN - side, side))


def _bar(plane: Plane, lines: Sequence[int], name: str, law: Law, pattern: Sequence[int]) -> dict[int, Constraint]:
    """No 2×2 has this pattern, in reading order."""
    layer, found = plane.layer, {}
    for square, cells in squares_of(layer.board).items():
        facts = {layer.flags[cell]: side for cell, side in zip(cells, pattern)}
        found[square] = bar(layer.model, rule_source(lines, name, law), facts)
        plane.patterns[found[square]] = facts
    return found


def through_ties(plane: Plane) -> None:
    """Two cells of one colour, or of two, go into a pattern together. So its other two cells settle them both."""
    model, flags = plane.layer.model, set(plane.layer.flags)
    ties: dict[frozenset[int], tuple[Constraint, bool]] = {}
    for piece in model.constraints:
        if isinstance(piece, Table) and not piece.source.implied and len(piece.vars) == 2 and flags >= {*piece.vars}:
            allowed = [two for two in product((0, 1), repeat=2) if piece.holds(two)]
            if allowed in ([(0, 0), (1, 1)], [(0, 1), (1, 0)]):
                ties[frozenset(piece.vars)] = piece, allowed[0] == (0, 0)
    for barred, facts in plane.patterns.items() if ties else ():
        for a, b in combinations(facts, 2):
            tie, alike = ties.get(frozenset((a, b)), (None, False))
            if tie and alike == (facts[a] == facts[b]):
                source = replace(barred.source, shows=model.showing(tie.source, tie.vars))
                spot(model, source, facts, partial(_with_a_tie, plane, barred, tie))


def _with_a_tie(plane: Plane, barred: Constraint, tie: Constraint, known: Facts) -> Iterator[Spotted]:
    layer, facts, law = plane.layer, plane.patterns[barred], barred.source.law
    rest = {var: side for var, side in facts.items() if var not in tie.vars}
    if all(known[var] == side for var, side in rest.items()) and all(known[var] == OPEN for var in tie.vars):
        two = cells_named(layer.board, (var - layer.first for var in tie.vars))
        how = "one colour" if facts[tie.vars[0]] == facts[tie.vars[1]] else "different colours"
        says = f"{{facts}}, and {{clue}} gives {two} {how}. {capital(law.says)}, so {{result}}."
        shows = {var: OPEN - facts[var] for var in tie.vars}
        yield Spotted(replace(law, technique="Tied pair in a 2×2", says=says, cost=21), (tie, barred), rest, shows)
