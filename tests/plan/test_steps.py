"""What makes a step: its facts, its one idea, what it rests on, and where it stands."""

from dataclasses import replace

import pytest

from explainer.arguments.choice import argued, fitted
from explainer.model.argument import Fillings, NakedSet, Pointing
from explainer.model.bits import mask_of, members
from explainer.model.inference import Inference, inferred
from explainer.plan.known_sets import in_full, listed_now, with_other_digits
from explainer.plan.parts import parts
from explainer.plan.sight import in_sight
from explainer.proof.arguments import Oracle
from explainer.techniques.classic.singles import naked, pointed
from tests.support import corpus_guide as guide
from tests.support import every_part, guide_of, nodes_of, parts_of, start, words_of

NAMES = ("small-sums", "mixed-lines", "kropki-6x6", "classic-lookahead", "fog-6x6")


def but(*digits):
    return mask_of(d for d in range(1, 10) if d not in digits)


def refitted(position, premises, conclusions, wish=None):
    """An inference of the puzzle's first clue, as trimming might leave it, argued for the reader."""
    clue = next(each for each in position.filters if each.source.lines)
    trimmed = Inference(None, clue.cost, conclusions, premises, clue.cites, clue)
    return fitted(position.model, position.view.peers, position.domains, trimmed, wish)


def test_a_conclusion_is_all_that_the_stated_facts_give():
    position = start("arrow r1c1 -> r1c2 r1c3\ngiven r1c1 9", {1: [6, 7]})
    found = refitted(position, {0: 1 << 9, 1: mask_of([5, 6, 7, 9])}, {2: mask_of([1, 2, 3, 4])})
    assert found.premises == {0: 1 << 9, 1: mask_of([6, 7])}
    assert found.conclusions[2] & position.domains[2] == mask_of([2, 3])


def test_a_lemma_needs_no_placed_digit():
    found = refitted(start("whisper r1c1 r1c2\ngiven r1c9 9"), {}, {1: but(5)})
    assert found.premises == {} and found.conclusions[1] == but(5)


def test_a_reading_of_a_clue_gives_what_the_next_would_repeat():
    position = start("cage 10 r1c1 r1c2", {0: [1, 2, 3]})
    found = refitted(position, {0: mask_of([1, 2, 3])}, {1: but(1)}, wish={1: but(7, 8, 9)})
    assert found.conclusions[1] == mask_of([7, 8, 9])


@pytest.mark.parametrize("name", NAMES)
def test_each_deduction_after_the_opening_list_is_used(name):
    told = parts_of(guide(name).steps)
    used = {need for part in told for need in part.needs}
    idle = [part for part in told if not part.placed and part not in used and not part.inference.opening]
    assert list(map(words_of, idle)) == []


@pytest.mark.parametrize("name", NAMES)
def test_a_candidate_that_the_grid_does_not_show_leans_on_an_earlier_step(name):
    steps = guide(name).steps
    numbers = {part: step.number for step in steps for part in step.proof}
    for step in steps:
        for part in step.parts:
            assert {numbers[earlier] for earlier in part.leans} <= {step.number, *step.uses}
            position, leaned = part.before, {var for some in part.leans.values() for var in some}
            for cell in set(part.premises).intersection(position.open) - leaned:
                hidden = in_sight(position, cell) & ~part.premises[cell]
                seen = [position.domains[peer] for peer in members(position.view.peers[cell] & position.placed)]
                assert all(1 << value in seen for value in members(hidden))


@pytest.mark.parametrize("name", [*NAMES, "quiver", "seen-from-outside", "keypad-lines"])
def test_no_listed_filling_is_dead_for_the_reader(name):
    oracle = Oracle(guide(name).model)
    for part in every_part(parts_of(guide(name).steps)):
        node, known = part.inference.argument, part.before.domains
        node = node.need.reason if isinstance(node, Pointing) else node
        for way in node.ways if isinstance(node, Fillings) else ():
            facts = dict(enumerate(known)) | {cell: known[cell] & each.values for each in way for cell in each.cells}
            assert oracle.can(node.clue.pieces, facts, part.before.view.peers, ()), words_of(part)


def test_a_cage_lists_only_the_fillings_that_the_grid_leaves():
    steps = guide_of("cage 12 r1c1..r1c3\ngiven r1c9 1\ngiven r2c1 5", full=True).steps
    first = nodes_of(parts_of(steps), Fillings)[0]
    assert {way[0].values for way in first.ways} == {mask_of([2, 3, 7]), mask_of([2, 4, 6])}


def test_routine_openings_come_first_in_one_list():
    text = "cage 3 r1c1 r1c2\nthermo r3c1..r3c6\nwhisper r5c1 r5c2\ncage 17 r9c8 r9c9\ngiven r9c1 5"
    first, *rest = guide_of(text, full=True).steps
    assert first.is_opening and not any(part.inference.opening for part in parts_of(rest))
    assert all(isinstance(part.inference.argument, NakedSet) for part in first.parts if part.inference.premises)
    assert "{1,2} from the rest of row 1 and box 1" in first.text
    assert {line for part in first.parts for c in part.inference.cites for line in c.source.lines} == {1, 2, 3, 4}
    assert [block.depth for block in first.blocks if block.depth] == [1] * 4


def test_a_grid_follows_a_long_run_of_digits():
    steps = guide("small-sums").steps
    shown, fresh = [step for step in steps if step.is_pictured], 0
    for step in steps:
        assert step in shown or fresh < 12 or step.technique == "Singles"
        fresh = fresh * (step not in shown) + len(step.placed)
    assert shown


@pytest.mark.parametrize("name", NAMES)
def test_a_very_long_run_of_singles_is_several_steps(name):
    assert max(sum(part.routine for part in step.parts) for step in guide(name).steps) <= 28 + 4


def test_a_case_names_a_last_candidate_before_it_quotes_it():
    inside = start("black r1c2 r2c2", {1: [3, 5]}).suppose(0, 1 << 5)
    links = parts(inside, [inside.filters[0].infer(inside.domains), naked(1, 1 << 3)])
    assert [link.placed for link in links] == [{1: 3}, {10: 6}]


def test_a_dot_with_one_combination_left_is_told_as_that_pair():
    position = start("black r3c1 r3c2\ngiven r3c7 2\ngiven r3c8 4", dict.fromkeys([18, 19], [1, 3, 6, 8]))
    found = next(filter(None, (clue.infer(position.domains) for clue in position.view.filters)))
    half = replace(found, conclusions={18: position.board.anything & ~mask_of([1])})
    whole = listed_now(position, argued(position.model, position.view.peers, half), [])
    assert whole.conclusions == dict.fromkeys([18, 19], mask_of([3, 6]))


def test_digits_with_the_same_places_in_a_cage_of_nine_point_together():
    others = dict.fromkeys([2, 3, 4, 5, 6, 7, 16], [1, 2, 3, 4, 5, 6, 8])
    position = start("cage r1c1..r1c8 r2c8", others)
    unit = next(unit for unit in position.view.units if not unit.kind)
    one = pointed(position, unit, 7, 0b11, 1 << 9)
    assert with_other_digits(position, one).argument.need.digits == mask_of([7, 9])


def test_a_pair_clears_all_of_a_diagonal_that_it_is_used_on():
    position = start("diagonal negative", dict.fromkeys([0, 40], [1, 2]))
    lacking = position.board.anything & ~0b110
    pair = inferred(NakedSet((0, 40), 0b110), {80: lacking}, dict.fromkeys([0, 40], 0b110))
    assert sorted(in_full(position, pair).conclusions) == [10, 20, 30, 50, 60, 70, 80]
