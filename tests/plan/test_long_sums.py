"""A long derived sum is bounded once, and is not spelt out again."""

from dataclasses import replace

from explainer.model.argument import Addition, Bound
from explainer.model.bits import mask_of
from explainer.plan.polishing import polished
from explainer.render.steps import tell
from explainer.techniques.sums.innies import derivation, ledger_of
from tests.support import assert_well_worded, nodes_of, parts_of, start

# Four sums with one cell each in five rows. A row's four cells make at most 30.
STRANDS = [[f"r{2 * row + 1}c{(2 * strand + row) % 9 + 1}" for row in range(5)] for strand in range(4)]


def strands(*totals, more=""):
    return start("".join(f"sum {total} {' '.join(cells)}\n" for total, cells in zip(totals, STRANDS)) + more)


def added_up(position, less=()):
    ledger = ledger_of(position)
    houses = {entry: -1 for unit, entry in ledger.houses.items() if unit.constraint.source.house in less}
    return derivation(position, ledger.combined(dict.fromkeys(ledger.clues, 1) | houses))


def about(position, total, *cells):
    """What the sum says of these cells alone, as trimming leaves it."""
    whole = position.view.filter_of(total.derives).infer(position.domains)
    return [replace(whole, premises={}, conclusions={cell: whole.conclusions[cell]}) for cell in cells]


def steps(position, inferences):
    found = tell(position.model, polished(position, inferences, prune=False), view=position.view)
    for part in parts_of(found):
        assert_well_worded(part)
    return found


def test_a_tight_sum_pins_down_every_group_at_its_first_use():
    position = strands(37, 37, 38, 38)
    total = added_up(position)
    found = steps(position, [total, *about(position, total, 0, 19, 38)])
    (bound,) = nodes_of(parts_of(found), Bound)
    assert (bound.spare, [len(group.cells) for group in bound.groups]) == (0, [4] * 5)
    assert all(found[-1].parts[-1].after.domains[cell] == mask_of([6, 7, 8, 9]) for cell in total.derives.vars)
    assert all(len(step.text.split()) <= 100 for step in found)


def test_one_to_spare_lets_in_one_more_digit():
    position = strands(37, 37, 37, 38)
    total = added_up(position)
    found = parts_of(steps(position, [total, *about(position, total, 0)]))
    assert [bound.spare for bound in nodes_of(found, Bound)] == [1]
    assert found[-1].after.domains[0] == mask_of([5, 6, 7, 8, 9])


def test_a_sum_that_is_out_of_reach_says_by_how_much():
    position = strands(38, 38, 38, 38)
    total = added_up(position)
    failure = replace(position.view.filter_of(total.derives).infer(position.domains), premises={})
    last = parts_of(tell(position.model, [total, failure]))[-1]
    assert last.inference.impossible and last.inference.argument.spare == -2


def test_a_later_sum_starts_from_an_earlier_one():
    position = strands(37, 37, 38, 38, more="sum 9 r2c1 r4c4\nsum 9 r2c5 r4c8\n")
    found = steps(position, [added_up(position), added_up(position, less=["r1"])])
    first, second = nodes_of(parts_of(found), Addition)
    assert len(first.addends) == 6 and len(second.addends) == 2
    assert first.result in [each.total for each in second.addends]


def test_three_columns_less_two_of_their_boxes_are_told_as_the_third():
    position = start("cage 40 r1c4 r1c5 r1c6 r2c4 r2c5 r2c6 r3c4")
    ledger, times = ledger_of(position), {"c4": 1, "c5": 1, "c6": 1, "b5": -1, "b8": -1}
    houses = {e: times[key] for unit, e in ledger.houses.items() if (key := unit.constraint.source.house) in times}
    total = derivation(position, ledger.combined(houses | dict.fromkeys(ledger.clues, -1)))
    (addition,) = nodes_of(parts_of(steps(position, [total, *about(position, total, 22)])), Addition)
    assert [(each.total.source.house, each.times) for each in addition.addends] == [("b2", 1), ("", -1)]
    assert (addition.result.vars, addition.result.low) == ((22, 23), 5)
