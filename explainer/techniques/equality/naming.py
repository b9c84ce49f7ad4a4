"""Names the letters of a grid that has been solved in them. One house stands for all the letters.

A few namings are tried against each clue. Among many, each clue is written in letters, and read like any other.
"""

from collections.abc import Iterator
from itertools import product
from math import prod

from explainer.model.argument import cited
from explainer.model.bits import lowest, mask_of, members, single
from explainer.model.constraints import Constraint, Distinct, Facts, Source, Sum, Table
from explainer.model.inference import Inference, inferred
from explainer.model.law import Law
from explainer.model.letters import ByLetter, Lettering, Swap
from explainer.propagate.position import Position

FILLING, WRITING, CARRYING = 9, 16, 59
_MOST_ROWS = 10_000
_IN_LETTERS = Source((), "", law=Law("Letter sum"), cost=17)


def filled_in(position: Position) -> Iterator[Inference]:
    """Once the letters are named, each cell has its letter's digit."""
    for lettering in _letterings(position):
        digits = {cell: 1 << lettering.letters[cell] for cell in position.open}
        if steady := {cell: digit for cell, digit in digits.items() if digit & lettering.steady}:
            yield Inference(ByLetter(cited(lettering)), FILLING, steady, {}, (lettering,))
        known = {cell: position.domains[cell] for cell in lettering.key}
        if not mask_of(known) & ~position.placed:
            grid = {cell: known[lettering.standing_for(cell)] for cell in position.open if cell in lettering.vars}
            yield Inference(ByLetter(cited(lettering)), FILLING, grid, known, (lettering,))
        elif lettering.labels and not lettering.namings:
            yield from _one_letter(position, lettering)


def _one_letter(position: Position, lettering: Lettering) -> Iterator[Inference]:
    """A digit in any cell with a letter goes into all the others."""
    for cell in (cell for cell in (*lettering.key, *lettering.vars) if position.placed >> cell & 1):
        if alike := [other for other in position.open if lettering.letters[other] == lettering.letters[cell]]:
            known = {cell: position.domains[cell]}
            yield Inference(ByLetter(cited(lettering)), FILLING, dict.fromkeys(alike, known[cell]), known, (lettering,))


def written_in_letters(position: Position) -> Iterator[Inference]:
    for lettering in _letterings(position):
        made = position.view.table(_rewritten)
        if lettering.namings:
            yield from _tried(position, lettering)
        elif lettering not in made:
            made[lettering] = list(_rewritten(position, lettering))
        yield from made.get(lettering, ())


def carried(position: Position) -> Iterator[Inference]:
    """Cells with one letter share their candidates. It serves for a clue that is too long to be written in letters."""
    domains = position.domains
    for lettering in _letterings(position):
        for cell in lettering.vars:
            alike = [other for other in lettering.vars if lettering.letters[other] == lettering.letters[cell]]
            if conclusions := {other: domains[cell] for other in alike if domains[other] & ~domains[cell]}:
                yield inferred(ByLetter(cited(lettering)), conclusions, {cell: domains[cell]}, [lettering])


def _letterings(position: Position) -> list[Lettering]:
    return [constraint for constraint in position.derived if isinstance(constraint, Lettering)]


def _clues(position: Position) -> list[Constraint]:
    stated = (c for c in (*position.model.givens, *position.view.constraints) if c.vars and not isinstance(c, Distinct))
    return [clue for clue in stated if not clue.source.implied and not clue.source.silent]


def _tried(position: Position, lettering: Lettering) -> Iterator[Inference]:
    domains, letters = position.domains, lettering.letters
    live = [n for n in lettering.namings if all(domains[cell] >> n[letters[cell]] & 1 for cell in lettering.key)]
    known = {cell: domains[cell] for cell in lettering.key} if len(live) < len(lettering.namings) else {}

    def shown(namings: list[Swap]) -> dict[int, int]:
        return {cell: mask_of(naming[letters[cell]] for naming in namings) for cell in lettering.key}

    for clue in (clue for clue in _clues(position) if set(clue.vars) <= set(lettering.vars)):
        if 0 < len(kept := [n for n in live if clue.holds([n[letters[cell]] for cell in clue.vars])]) < len(live):
            found = inferred(ByLetter(cited(lettering), cited(clue)), shown(kept), known, [lettering, clue])
            found.cost = WRITING + len(kept)
            yield found
    if known and live:
        yield inferred(ByLetter(cited(lettering)), shown(live), known, [lettering])


def _rewritten(position: Position, lettering: Lettering) -> Iterator[Inference]:
    model, seen = position.model, set[object]()
    for clue in _clues(position):
        stand_ins = [lettering.standing_for(var) for var in clue.vars]
        variables = tuple(dict.fromkeys(stand_ins))
        settled: Facts = {}
        if isinstance(clue, Sum):
            steady = [v for v in variables if v in lettering.key and lettering.steady >> lettering.letters[v] & 1]
            settled = {
                v: position.domains[v] for v in variables if not model.is_cell(v) and single(position.domains[v])
            }
            weights = {own: sum(w for var, w in zip(stand_ins, clue.weights) if var == own) for own in variables}
            known = sum(weights.pop(var) * lowest(mask) for var, mask in settled.items())
            known += sum(weights.pop(var) * lettering.letters[var] for var in steady)
            terms = {var: weight for var, weight in weights.items() if weight}
            low, high = (None if end is None else end - known for end in (clue.low, clue.high))
            result: Constraint = Sum(_IN_LETTERS, tuple(terms), tuple(terms.values()), low, high)
            key: object = frozenset(terms.items()), low, high
        elif prod(map(int.bit_count, domains := model.domains(variables))) <= _MOST_ROWS:
            every = list(product(*map(members, domains)))
            rows = frozenset(row for row in every if clue.holds([row[variables.index(var)] for var in stand_ins]))
            law = clue.source.law if len(variables) == len(stand_ins) else Law(clue.source.law.technique)
            source = Source(
                (),
                clue.source.name,
                clue.source.tag,
                law,
                cost=_IN_LETTERS.cost,
                readings=clue.source.readings * (law is clue.source.law),
            )
            result = Table(source, variables * (len(rows) < len(every)), lambda *row, rows=rows: row in rows)
            key = variables, rows
        else:
            continue
        if result.vars and key not in seen and tuple(stand_ins) != clue.vars:
            seen.add(key)
            yield Inference(
                ByLetter(cited(lettering), cited(clue)), WRITING, {}, settled, (lettering, clue), None, result
            )
