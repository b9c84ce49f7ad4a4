"""A step's words give their conclusion, list nothing dead, and say one idea once. Key phrases only."""

from dataclasses import replace
from types import SimpleNamespace

from explainer.model.argument import Addend, Addition, cited
from explainer.model.bits import mask_of
from explainer.model.constraints import Scan, Source, Sum
from explainer.model.inference import Inference
from explainer.plan.known_sets import crossing_off
from explainer.plan.meeting import met
from explainer.plan.parts import followed_pair
from explainer.plan.steps import plan
from explainer.render.overview import break_in
from explainer.render.sentences import carry_on
from explainer.render.sentences.combinations import unfit
from explainer.render.sentences.memory import Memory
from explainer.render.sentences.words import Words
from explainer.render.sentences.words import tell as sentence
from explainer.render.steps import worded
from explainer.search.direct import DirectSearch
from explainer.techniques.classes.quotas import quotas
from explainer.techniques.classic.singles import hidden
from explainer.techniques.equality.homes import where_it_goes
from tests.support import guide_of, start, text_of, told


def reading(position, tag):
    """What the one clue with this tag gives, as its reader meets it."""
    clue = next(each for each in position.view.filters if each.source.tag == tag)
    return next(met(position, clue.infer(position.domains)))


def test_two_cell_arrows_share_one_item_of_the_opening():
    steps = guide_of("size 6\narrow r1c1 -> r1c2 r1c3\narrow r4c4 -> r5c4 r6c4", full=True).steps
    assert steps[0].text.count("two-cell arrow") == 1 and "gives" not in steps[0].text
    assert "neither cell can be 6, and the circle is at least 1 + 2 = 3." in steps[0].text


def test_the_clues_of_a_sum_are_named_by_their_kind():
    position = start("arrow r2c1 -> r1c1 r1c2\narrow r2c4 -> r1c4 r1c5")
    arrows = [each for each in position.model.constraints if isinstance(each, Sum) and each.source.lines]
    result = Sum(Source((), ""), (2, 5, 6, 7, 8, 9, 12), (1,) * 7, 45, 45)
    node = Addition((Addend(position.model.houses["r1"], 1), *(Addend(each, -1) for each in arrows)), result)
    text = sentence(node, Words(position, {}, {}))
    assert "The arrows in r1c12 and r1c45 count as their circles" in text


def test_a_digit_that_a_case_puts_into_a_sum_is_named():
    outside = start("arrow r1c1 -> r2c2 r3c4", {0: [3, 9], 10: [2, 3], 21: [2, 3]})
    inside = outside.fork()
    inside.apply(Inference(None, 0, {0: 1 << 3}))
    inside.placed = outside.placed  # it has one candidate, but no link has placed it
    found = reading(inside, "arrow")
    w = Words(inside, found.premises | {0: 1 << 3}, None, Memory(), outside=outside)
    assert "only 3 for r1c1" in sentence(found.argument, w)


def test_a_pair_crosses_an_option_off_before_the_list():
    position = start("arrow r2c1 -> r1c1 r1c2", {0: [2, 3, 7], 1: [2, 3, 7], 9: [4, 5, 6, 9], 4: [7, 8], 5: [7, 8]})
    clue = next(each for each in position.view.filters if each.source.tag == "arrow")
    found = replace(reading(position, "arrow"), fitted=False, filter=clue)
    first = crossing_off(position, found)
    assert first and first.argument.cells == (4, 5) and not first.conclusions[0] & 1 << 7


def test_squeezes_along_whispers_give_their_reason_once():
    text = text_of("whisper r1c1..r1c3\nwhisper r5c4..r5c6")
    assert text.count("can only be next to a 9") == 1
    assert "r1c2 (between r1c1 and r1c3)" in text and "r5c5 (between r5c4 and r5c6)" in text


def test_a_cycle_names_its_cells_in_the_order_of_the_line():
    text = text_of("modular r1c1..r1c7 r2c7..r4c7\ncandidates r1c1 147")
    assert "r1c4, r1c7 and r4c7 are too, and no other cell on it is" in text


def test_equal_cells_of_one_pair_are_one_colouring():
    marks = dict.fromkeys((*range(9), *range(27, 36), *range(54, 63)), range(3, 10))
    opening = start("", marks | dict.fromkeys((0, 4, 27, 34, 58, 62), (1, 2)))
    position, found = opening.fork(), []
    while len(found) < 2:
        found.append(next(each for each in where_it_goes(position) if followed_pair(position, each)))
        position.apply(found[-1])
    (step,) = worded(plan(told(opening, *found), 8))
    assert step.heading == "Colouring the 1s and 2s" and step.text.count("Where does") == 1


def test_a_digit_in_sight_is_given_as_the_reason():
    assert "r1c1 sees a 1, so its whisper neighbour r2c2 is not 6" in text_of("whisper r1c1 r2c2\ngiven r9c1 1")


def test_a_set_is_put_to_work_in_the_step_that_names_it():
    steps = guide_of("cage 11 r1c1..r1c3\ngiven r1c1 8", full=True).steps
    assert "{1,2} from the rest of row 1 and box 1" in steps[0].text
    assert not any("form the pair {1,2}" in step.text for step in steps)


def test_the_digits_of_one_quad_are_told_together():
    (step,) = (step for step in guide_of("quad r1c1 45", full=True).steps)
    assert step.heading == "The quad at r1c1 needs a 4 and a 5" and step.text.count("needs") == 1


def test_deductions_that_meet_at_a_single_are_headed_by_its_question():
    position = start("whisper r1c1 r2c1\nblack r1c2 r2c2", dict.fromkeys(range(3, 9), (1, 2, 3, 4, 6, 7, 8, 9)))
    found = [reading(position, "whisper"), reading(position, "black dot")]
    (step,) = worded(plan(told(position, *found, hidden(position, position.view.units[0], 5, 1 << 2)), 8))
    assert step.heading == "Where is the 5 in row 1?" and "Together these give r1c3 = 5" in step.text


def test_a_quota_names_the_combination_that_it_bars_and_not_those_that_are_left():
    position = start("renban r1c4..r1c6", {21: (7, 8, 9)})
    found = next(each for each in quotas(position) if 3 in each.conclusions)
    (step,) = worded(plan(told(position, found), 8))
    assert "a 9 in r1c456 would make them {7,8,9}" in step.text and "{1,2,3}" not in step.text


def test_a_sandwich_says_where_its_crusts_can_go():
    assert "With the 1 in r1c4, the 9 must be in r1c3 or r1c5" in text_of("sandwich 0 row 1\ngiven r1c4 1")


def test_a_renban_of_two_reads_like_a_dot():
    text = text_of("renban r1c1 r1c2\ngiven r1c9 8")
    assert "see an 8, so along the renban, they are not 9" in text and "repeat" not in text


def test_a_thermometer_with_one_reading_gives_it_once():
    assert "must read 5-6-7-8" in text_of("thermo r1c1..r1c4\ngiven r1c1 5\ngiven r1c9 9")


def step(number, cost, *uses, size=60, placed=(), narrowed=1):
    inference, before = SimpleNamespace(conclusions={0: 2}, cost=cost, argument=None), start("")
    after = start("", dict.fromkeys(range(narrowed), (1, 2, 3, 4)))
    parts = [SimpleNamespace(inference=inference, routine=False, size=size, before=before, after=after)]
    facts = {"number": number, "cost": cost, "uses": uses, "parts": parts, "placed": placed}
    return SimpleNamespace(**facts, model=before.model, is_reasoned=True, is_opening=False)


def test_a_step_that_rules_out_a_great_deal_breaks_in_before_the_first_digit_does():
    rest = [step(2, 60, 1, placed=(0,)), *(step(number, 30, 2) for number in range(3, 12))]
    assert break_in([step(1, 60), *rest]).number == 2
    assert break_in([step(1, 60, narrowed=10), *rest]).number == 1


def test_the_break_in_is_the_idea_that_the_rest_lean_on_and_not_a_harder_one_after_it():
    steps = [step(1, 20), step(2, 45, 1), step(3, 30, 2), step(4, 105, 3), step(5, 30, 4)]
    assert break_in(steps) is steps[1]
    steps[1] = step(2, 45, 1, size=20)
    assert break_in(steps) is not steps[1]


def test_a_renban_is_read_by_the_digit_that_it_cannot_hold():
    text = text_of("renban r1c1..r1c3 r2c4\ngiven r1c9 4\ngiven r3c5 4")
    assert "sees the 4s in r1c9 and r3c5, so it can only be {5,6,7,8} or" in text


def test_a_combination_that_a_renban_cannot_take_has_its_reason():
    position = start("renban r1c1..r1c4")
    clue = cited(next(c for c in position.model.constraints if isinstance(c, Scan)))
    w = Words(position, dict.fromkeys((2, 3), position.board.anything & ~mask_of([5])))
    assert unfit(w, clue, (0, 1), [mask_of([1, 6])]) == "{1,6} would fit no run of four"
    assert unfit(w, clue, (0, 1), [mask_of([4, 6])]) == "{4,6} would leave no place for its 5"
    assert unfit(w, clue, (0, 1), [mask_of([1, 2])]) == ""


def test_a_cell_is_named_once_for_its_shade_and_its_digit():
    position = start("layer shaded")
    flag = next(var for var, each in enumerate(position.model.variables) if each.key == "shaded r1c1")
    assert Words(position).clauses({flag: 0b01, 0: 1 << 3}) == "r1c1 is unshaded and is 3"


def test_a_stretch_whose_ends_touch_is_named_whole():
    model = start("whisper r1c1 r2c1 r2c2 r1c2 r1c3 r1c4\n").model
    names = {joint.source.name for joint in model.joints}
    assert {"the whisper r1c1–r2c1–r2c2–r1c2", "the whisper r1c1–r2c1–r2c2–r1c2–r1c3"} <= names


def test_only_a_clue_with_a_place_is_called_by_its_noun_the_second_time():
    rule = 'size 4\nrule low "Rows begin low."\n  for line in rows: line[1] + line[2] <= 4\nend\nlow\n'
    for text, familiar in ((rule, ""), ("cage 7 r1c1..r1c3\n", "the 7 cage at r1c1")):
        position, memory = start(text), Memory()
        (part,) = told(position, DirectSearch(position).cheapest())
        carry_on(part, part, memory)
        assert part.inference.cites and memory.familiar == familiar
