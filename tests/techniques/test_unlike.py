"""Cells that differ without seeing each other, and digits that bring a partner."""

import random

from explainer.proof.verify import first_fault
from explainer.render.saving import steps_json
from explainer.render.steps import tell
from explainer.search.colouring import miscolouring
from explainer.search.direct import DirectSearch
from explainer.search.trim import trim
from explainer.techniques.equality.barred import barred_digits
from explainer.techniques.equality.homes import where_it_goes
from explainer.techniques.equality.unlike import differing_cells
from explainer.techniques.squeeze import brought_digits
from tests.support import left, start, told, words_of

FIFTEENS = "cage 15 r8c5 r9c5\ncage 15 r9c2 r9c3\ncage 5 r9c8 r9c9\ngiven r9c1 5\n"


def test_pairs_with_one_total_share_both_digits_or_neither():
    position = start(FIFTEENS)
    DirectSearch(position).run(40)
    notes = list(differing_cells(position))
    assert notes[0].derives.vars == (67, 73, 74)
    assert "r8c5 differs from r9c2 and r9c3" in words_of(told(position, notes[0])[0])
    for note in notes:
        position.apply(note)
    assert (67, 78) in [found.derives.vars for found in where_it_goes(position)]


def test_pairs_with_other_totals_may_share_one_digit():
    position = start(FIFTEENS.replace("15 r9c2", "14 r9c2"))
    DirectSearch(position).run(40)
    assert not [note for note in differing_cells(position) if len(note.cites) == 2]


def test_equal_cells_cannot_hold_what_a_clue_in_their_sight_needs():
    position = start("clone r1c1 = r5c5\ncage 7 r3c3 r3c4 r4c4\ngiven r3c4 1\n")
    (part,) = told(position, next(found for found in barred_digits(position) if 0 in found.conclusions))
    assert not {"2", "4"} & set(left(part, "r1c1"))


def test_a_four_on_a_whisper_brings_a_nine():
    position = start("whisper r1c3 r1c4\nwhisper r2c3 r2c4\ncandidates r1c12 r2c12 r3c123 12356789\n")
    DirectSearch(position).run(20)
    (part,) = told(position, next(brought_digits(position)))
    assert "9" not in left(part, "r3c5") + left(part, "r9c4") and "there is a 9 in r1c4 or r2c4" in words_of(part)


def shuffled(chance):
    digits = chance.sample(range(1, 7), 6)
    rows, columns = [r for band in range(3) for r in chance.sample([2 * band, 2 * band + 1], 2)], range(6)
    return [digits[(3 * (r % 2) + r // 2 + c) % 6] for r in rows for c in columns]


def name(cell):
    return f"r{cell // 6 + 1}c{cell % 6 + 1}"


def assert_verified(position, text):
    steps = steps_json(position.model, tell(position.model, trim(position, full=True)), 8)
    assert first_fault(position.model, {"format": 1, "verdict": "undecided", "steps": steps}) is None, text
    return steps


def planted(seed):
    """A 6×6 grid, and some dominoes that are true of it."""
    grid = shuffled(chance := random.Random(seed))
    dominoes = [(a, b) for a in range(36) for b in (a + 1, a + 6) if b < 36 and (b % 6 or b == a + 6)]
    chosen = chance.sample([(a, b) for a, b in dominoes if grid[a] + grid[b] in (6, 7, 8)], 6)
    lines = [f"sum {grid[a] + grid[b]} {name(a)} {name(b)}" for a, b in chosen]
    return "\n".join(["size 6", *lines]), grid


def test_no_difference_is_false_of_a_planted_grid_and_each_is_verified():
    forms = set()
    for text, grid in map(planted, range(8)):
        DirectSearch(position := start(text)).run(40)
        for note in (note for _ in range(2) for note in list(differing_cells(position))[:4]):
            assert note.derives.holds([grid[cell] for cell in note.derives.vars]), text
            forms.add(note.argument.form)
            position.apply(note)
        assert_verified(position, text)
    assert forms == {"lemma", "homes"}


def test_a_colouring_that_fails_parts_two_cells_that_differ_in_a_planted_grid():
    lengths = []
    for chance in map(random.Random, range(12)):
        grid = shuffled(chance)
        equal = chance.sample([(a, b) for a in range(36) for b in range(a) if grid[a] == grid[b]], 3)
        slanting = [(a, b) for a in range(36) for b in (a + 5, a + 7) if b < 36 and abs(a % 6 - b % 6) == 1]
        rising = chance.sample([(a, b) for a, b in slanting if grid[a] != grid[b]], 10)
        lines = [f"clone {name(a)} = {name(b)}" for a, b in equal]
        lines += ["thermo " + " ".join(map(name, sorted(pair, key=grid.__getitem__))) for pair in rising]
        position = start(text := "\n".join(["size 6", *lines]))
        while found := next(where_it_goes(position), None):
            position.apply(found)
        if found := miscolouring(position, 8):
            assert found.derives.holds([grid[cell] for cell in found.derives.vars]), text
            position.apply(found)
            last = assert_verified(position, text)[-1]
            assert last["tier"] == "lookahead" and "That leaves it no place" in last["chain"][-1]["text"]
            lengths.append(found.length)
    assert len(lengths) > 2 and max(lengths) > 1
