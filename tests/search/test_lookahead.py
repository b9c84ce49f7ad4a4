"""Look-aheads: their lengths, their tiers, and the limit between them."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from explainer.language.parser import parse
from explainer.plan.meeting import met
from explainer.proof.verify import first_fault
from explainer.propagate.probe import doubt_in
from explainer.render.guide import write
from explainer.render.saving import steps_json
from explainer.render.steps import tell
from explainer.rules.catalogue import build
from explainer.search.direct import DirectSearch
from explainer.search.lookahead import LookaheadSearch
from explainer.search.scan import Scan
from explainer.search.solve import deduce
from explainer.search.trim import trim
from explainer.techniques.classic.singles import hidden
from tests.samples import LOOKAHEAD
from tests.support import guide_of, saved, solutions, start

CLASSIC = (Path(__file__).parents[1] / "saved" / "classic.puzzle").read_text("utf-8")
TANGLED = """\
size 5
sum 17 r1c1 r1c3 r2c5 r3c1 r3c4 r5c5
sum 18 r1c1 r1c4 r2c2 r2c4 r3c3 r3c4
sum 17 r1c2 r1c4 r1c5 r4c4 r4c5 r5c1
sum 17 r1c1 r2c2 r2c4 r3c1 r3c5 r4c5
sum 17 r1c1 r2c3 r3c2 r4c4 r4c5 r5c1
sum 18 r1c5 r3c2 r3c5 r4c1 r4c4 r4c5
sum 19 r2c1 r2c2 r2c3 r2c5 r4c5 r5c4
sum 17 r2c2 r3c3 r4c1 r4c3 r5c1 r5c4
"""


@cache
def written(text, limit):
    return saved(guide_of(text, lookahead=limit))


def inferences(guide):
    return [part for step in guide["steps"] for part in step["parts"] or [step]]


def length(part):
    return sum(length(link) or 1 for link in part["chain"])


def nested(part):
    return any(link["chain"] for link in part["chain"])


@pytest.mark.parametrize("limit", [0, 3, 8])
@pytest.mark.parametrize("text", [CLASSIC, LOOKAHEAD], ids=["classic", "futoshiki"])
def test_each_tier_goes_by_length_and_the_verdict_by_the_hardest(text, limit):
    guide = written(text, limit)
    for part in inferences(guide):
        long = nested(part) or length(part) > limit
        assert part["tier"] == ("bifurcation" if long else "lookahead" if part["chain"] else "direct")
        assert all(link["text"] for link in part["chain"])
    tiers = {part["tier"] for part in inferences(guide)}
    assert guide["verdict"] == (
        "bifurcation" if "bifurcation" in tiers else "lookahead" if len(tiers) > 1 else "direct"
    )
    assert [tuple(int(digit) for row in guide["solution"] for digit in row)] == solutions(text)


def test_the_limit_decides_the_verdict():
    assert [written(CLASSIC, limit)["verdict"] for limit in (0, 8)] == ["bifurcation", "lookahead"]


def test_where_no_one_supposition_fails_cases_nest_and_no_limit_makes_that_a_look_ahead():
    guide = written(TANGLED, 0)
    assert guide["verdict"] == "bifurcation"
    step, part = next((s, p) for s in guide["steps"] for p in s["parts"] or [s] if nested(p))
    assert part["tier"] == "bifurcation"
    lowered = step | {"tier": "lookahead", "parts": [p | {"tier": "lookahead"} for p in step["parts"]]}
    forged = guide | {"steps": [*guide["steps"][: step["number"] - 1], lowered]}
    fault = first_fault(build(parse(TANGLED)), forged, lookahead=10**6)
    assert fault.step == step["number"] and "is bifurcation" in fault.cause


def test_a_direct_puzzle_is_direct_under_any_limit():
    text = "size 4\ngrid\n1234\n34..\n2.4.\n...1\nend\n"
    assert written(text, 0)["verdict"] == "direct" and written(text, 0)["steps"] == written(text, 8)["steps"]


def test_no_step_assumes_that_the_solution_is_unique():
    """A unique rectangle would take 1 and 2 out of r3c2 here."""
    text = "size 4\ncandidates r1c12 12\ncandidates r3c1 12\n"
    known = guide_of(text, full=True).known
    assert all(known[cell] >> digit & 1 for grid in solutions(text) for cell, digit in enumerate(grid))


def test_with_no_time_the_verdict_is_undecided():
    guide = saved(write(parse(CLASSIC), timeout=1e-9))
    assert guide["verdict"] == "undecided" and guide["solution"] is None


def offered(text, candidates=None):
    position = start(text, candidates)
    DirectSearch(position).run(30)
    return position, Scan(position, hurried=False)


def verified(text, position, found):
    steps = tell(position.model, [*trim(position, full=True), found], view=position.view)
    guide = {"format": 1, "verdict": "undecided", "steps": steps_json(position.model, steps, 8)}
    return json.loads(json.dumps(guide)), lambda saved: first_fault(build(parse(text)), saved)


def test_a_split_may_go_by_the_combinations_of_a_clue_and_must_leave_none_out():
    """{1,2,5} would leave r1c4 nothing."""
    text = "cage 8 r1c1 r1c2 r1c3\ncandidates r1c4 2 5\n"
    position, scan = offered(text)
    found = next(found for option in scan.agreements(8) if (found := option.proved()) and found.cases[0].others)
    assert [case.mask for case in found.cases] == [0b100110, 0b11010] and found.cases[0].links[-1].impossible
    guide, fault = verified(text, position, found)
    assert fault(guide) is None
    split = next(part for part in inferences(guide) if part["chain"])
    split["cases"].pop()
    split["argument"]["lengths"].pop()
    split["chain"][:] = [link for link in split["chain"] if link["case"] == 0]
    assert "does not follow" in fault(guide).cause


def test_a_run_of_dots_is_one_clue_to_split_on():
    text = "white r1c1 r1c2\nwhite r1c2 r1c3\ncandidates r1c2 2 8\ncandidates r1c4 1 3\n"
    position, scan = offered(text)
    splits = (found for option in scan.agreements(8) if (found := option.proved()))
    guide, fault = verified(text, position, next(found for found in splits if len(found.question) > 1))
    assert fault(guide) is None


def test_a_split_may_go_by_the_two_places_of_a_digit_that_is_not_known():
    text = "size 6\nclone r1c1 = r3c4\ncandidates r2c5 1 2\ncandidates r2c6 1 3\n"
    position, scan = offered(text)
    found = next(found for option in scan.agreements(8) if (found := option.proved()) and found.cases[0].tie)
    assert [case.tie.vars for case in found.cases] == [(0, 10), (0, 11)] and found.conclusions[0] == 0b1110
    guide, fault = verified(text, position, found)
    assert fault(guide) is None


def test_a_digit_may_have_two_places_without_the_help_of_its_twin():
    text = "size 6\nclone r1c1 = r4c2\ncandidates r1c1 1 2 3\ncandidates r2c4 4 5\n"
    text += "candidates r2c5 1 4\ncandidates r2c6 2 4\n"
    position, scan = offered(text)
    found = next(found for option in scan.agreements(8) if (found := option.proved()) and len(found.question) == 1)
    guide, fault = verified(text, position, found)
    assert found.cases[0].tie and fault(guide) is None


def test_a_case_does_not_place_a_digit_where_the_reader_has_ruled_it_out():
    position = start("size 4\n", {0: (1, 2), 1: (2, 3), 2: (2, 4), 3: (2, 3, 4)})
    stale = hidden(start("size 4\n"), position.view.units[0], 1, 0b10)
    (link,) = met(position.suppose(0, 0b100), stale)
    assert link.impossible and not link.argument.need.places


def test_the_look_ahead_that_unlocks_most_is_taken_before_a_shorter_one():
    position = deduce(build(parse(CLASSIC)))
    scan = Scan(position, hurried=False)
    chosen = LookaheadSearch(position, 8).short()
    others = [found for option in scan.refutations(8) if (found := option.proved())]

    def left(found):
        (trial := position.fork()).apply(found)
        DirectSearch(trial).run(62)
        return doubt_in(trial.domains)

    assert left(chosen) <= left(min(others, key=lambda found: found.length))
    assert left(chosen) < max(map(left, others))


def test_cases_do_not_conclude_what_the_reader_has_and_they_do_not_show():
    text = "cage 8 r1c1 r1c2 r1c3\ncandidates r1c4 2 5\ncandidates r9c9 1 2\n"
    position, scan = offered(text)
    found = next(found for option in scan.agreements(8) if (found := option.proved()) and found.cases[0].others)
    guide, fault = verified(text, position, replace(found, conclusions=found.conclusions | {80: 0b110}))
    split = next(part for part in inferences(guide) if part["chain"])
    assert fault(guide) is None and "r9c9" not in split["text"]
