"""What the opening list holds, and what the plan leaves out of a proof."""

import pytest

from explainer.model.argument import Bound, HiddenSet, Pointing
from explainer.plan.idle import without_idle_bounds
from explainer.plan.meeting import met
from explainer.propagate.history import History
from tests.support import corpus_guide, guide_of, parts_of, start

KILLER = """size 6
cage 15 r1c5 r1c4 r2c4
cage 6 r6c1 r6c2
cage 8 r3c2 r2c2
cage 4 r5c4 r6c4
cage 9 r4c2 r4c1
cage 7 r5c2 r5c3
cage 10 r3c1 r2c1 r1c1
cage 15 r4c6 r3c6 r5c6
cage 6 r6c5 r6c6
cage 8 r3c4 r3c3 r4c4
cage 7 r1c3 r2c3
cage 4 r3c5 r4c5
cage 3 r2c5 r2c6
given r1c2 4
given r4c3 3
given r1c6 3
given r5c5 6
"""


def test_a_set_in_the_opening_list_rests_only_on_what_is_listed():
    assert guide_of(KILLER).complete


def test_a_small_cage_with_one_combination_is_pencilled_before_the_first_idea():
    later = " ".join(step.text for step in guide_of(KILLER).steps if not step.is_opening)
    assert "must be {1,2}." not in later and "must be {1,3}." not in later


def test_digits_with_as_many_places_fill_them_before_they_point():
    marks = "\n".join(f"candidates r1c{column} 3456789" for column in (1, 4, 5, 6, 7, 8, 9))
    kinds = [type(part.inference.argument) for part in parts_of(guide_of(marks, full=True).steps)]
    assert HiddenSet in kinds and Pointing not in kinds


def test_a_loose_bound_that_nothing_uses_is_left_out():
    position = start("arrow r1c1 -> r1c2 r1c3", {0: [1, 2, 3, 4, 5, 6]})
    (found,) = met(position, position.view.filters[0].infer(position.domains))
    time = len(position.trail)
    position.apply(found)
    assert isinstance(found.argument, Bound) and found.conclusions.keys() >= {1, 2}
    (kept,) = without_idle_bounds(History(position), [time], [found])
    assert kept.conclusions.keys() < found.conclusions.keys()


@pytest.mark.parametrize("name", ["quiver", "small-sums", "mixed-lines", "odds-and-addends"])
def test_a_step_has_a_picture_or_names_the_steps_behind_its_marks_but_not_both(name):
    for step in corpus_guide(name).steps:
        assert not (step.is_pictured and "ruled out" in step.text), step.text
