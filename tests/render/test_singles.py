"""What stands in the brackets after a single, and which earlier step a fact names."""

import pytest

from explainer.model.bits import mask_of
from explainer.plan.sight import in_sight
from explainer.render.pencil import Note, Pencil
from explainer.render.rivals import bars
from explainer.render.sentences.memory import Memory
from explainer.render.sentences.words import Words
from tests.support import corpus_guide, guide_of, text_of


def givens(**digits):
    return "\n".join(f"given {cell} {digit}" for cell, digit in digits.items())


ROW_1 = givens(r1c1=1, r1c2=2, r1c3=3, r1c4=4, r1c6=7, r1c8=8)  # leaves 5, 6 and 9 for r1c579


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (f"antiknight\n{ROW_1}\n{givens(r2c3=6, r9c7=6)}", "r1c9 = 6 (row 1, as r1c5 is a knight's move from r2c3)"),
        (
            f"diagonal positive\n{ROW_1}\n{givens(r6c4=6, r8c7=6)}",
            "r1c5 = 6 (row 1, as the positive diagonal already has a 6)",
        ),
    ],
)
def test_a_hidden_single_says_what_bars_the_places_that_the_grid_does_not(puzzle, words):
    assert words in text_of(puzzle)


def test_long_reasons_have_a_sentence_of_their_own():
    text = text_of(f"antiknight\ndiagonal positive\n{ROW_1}\n{givens(r2c3=6, r9c1=6)}")
    why = "r1c5 is a knight's move from r2c3, and the positive diagonal already has a 6"
    assert f"The 6 in row 1 has one place left, as {why}: r1c7 = 6." in text


def test_a_long_sum_gives_its_arithmetic_in_two_numbers():
    cage = "cage 27 r1c1 r1c2 r1c3 r1c4 r1c5 r1c6"
    assert "r1c6 = 9 (cage: 27 − 18)" in text_of(f"{cage}\n{givens(r1c1=1, r1c2=2, r1c3=3, r1c4=4, r1c5=8)}")


def test_each_fact_names_its_own_step_and_a_pile_of_steps_is_not_named():
    position = guide_of("given r9c9 3", full=True).end
    facts = {0: mask_of([2, 4]), 1: mask_of([5, 6])}
    said = Words(
        position, facts, {}, Memory(sources={0: [Note(2, None, facts[0])], 1: [Note(4, None, facts[1])]})
    ).facts()
    assert said == "r1c1 is 2 or 4 (step [2](#step-2)) and r1c2 is 5 or 6 (step [4](#step-4))"
    pile = [Note(1, None, ~mask_of([1])), Note(2, None, mask_of([2, 4, 5])), Note(4, None, ~mask_of([5]))]
    assert Words(position, {0: facts[0]}, {}, Memory(sources={0: pile})).facts() == "r1c1 is 2 or 4"


def test_a_hidden_single_accounts_for_all_its_rival_places_or_for_none():
    lists = []
    for name in ("quiver", "mixed-lines", "small-sums", "odds-and-addends"):
        steps = corpus_guide(name).steps
        pencil = Pencil(steps)
        for part in (part for step in steps for part in step.parts if part.inference.single == "hidden"):
            found = bars(part, pencil)
            if any(isinstance(bar.by, Note) for bar in found):
                rivals = {
                    cell
                    for cell, mask in part.inference.premises.items()
                    if not part.before.placed >> cell & 1
                    and in_sight(part.before, cell) & ~mask & pencil.in_this_step(part, cell)
                }
                assert rivals <= {cell for bar in found for cell in bar.lost}
                lists.append(part)
    assert lists


def test_a_step_is_said_to_rule_out_only_what_the_reader_lost_there():
    credited = 0
    for name in ("kropki-6x6", "quiver", "mixed-lines", "small-sums", "odds-and-addends", "tug-of-war"):
        steps = corpus_guide(name).steps
        pencil = Pencil(steps)
        for bar in (bar for step in steps for part in step.parts if part.routine for bar in bars(part, pencil)):
            for number in bar.steps:
                first, last = steps[number - 1].parts[0].before, steps[number - 1].parts[-1].after
                assert any(first.domains[cell] & ~last.domains[cell] & lost for cell, lost in bar.lost.items())
                credited += 1
    assert credited


def test_a_thermometer_credits_a_digit_in_sight_with_only_the_end_that_it_moves():
    text = text_of("thermo r5c1..r5c4\ngiven r9c1 1")
    assert "reads at least 2-3-4-5 (and by its length, at most 6-7-8-9)" in text
