"""`verify` accepts what follows, and no forgery."""

import json
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random

import pytest

import explainer
from explainer.language.parser import parse
from explainer.model.errors import PuzzleError
from explainer.proof.verify import first_fault
from explainer.render.guide import write
from explainer.rules.catalogue import build
from tests.samples import BROKEN, FAIR, FOGBOUND, MULTIPLE
from tests.support import saved

SAVED = Path(__file__).parents[1] / "saved"
EMPTY = {"technique": "", "tier": "direct", "text": "", "lines": [], "houses": [], "uses": []}
EMPTY |= {"placed": {}, "removed": {}, "chain": [], "parts": []}


def kept(name):
    """A puzzle and its guide, as format 1 saved it."""
    return (SAVED / f"{name}.puzzle").read_text("utf-8"), json.loads((SAVED / f"{name}.json").read_text("utf-8"))


@cache
def _written(text):
    return saved(write(parse(text)))


def written(text):
    return deepcopy(_written(text))


def fault(text, guide, lookahead=None):
    return first_fault(build(parse(text)), guide, lookahead)


def by_hand(*steps, **keys):
    numbered = [EMPTY | {"number": number} | step for number, step in enumerate(steps, 1)]
    return {"format": 1, "title": "", "verdict": "undecided", "steps": numbered} | keys


def first(guide, test):
    """The first step with an inference that passes the test, and that inference. The guide is cut off after them."""
    step, part = next((s, p) for s in guide["steps"] for p in s["parts"] or [s] if test(p))
    guide |= {"verdict": "undecided", "steps": guide["steps"][: step["number"]]}
    return step, part


def rejected(text, guide, step, cause=""):
    found = fault(text, guide)
    return found is not None and found.step == step and cause in found.cause


@pytest.mark.parametrize("name", sorted(path.stem for path in SAVED.glob("*.json")))
def test_a_guide_saved_in_format_1_still_verifies(name):
    """These files are never written again: a change that rejects one breaks the guides that users have saved."""
    text, guide = kept(name)
    assert guide["format"] == 1 and guide["steps"]
    assert explainer.verify(explainer.parse(text), guide)


def test_a_saved_guide_that_cites_the_parts_of_an_own_rule_is_still_checked():
    text, guide = kept("own")
    assert "gaps 17 part 1" in json.dumps(guide) and fault(text, guide)
    assert not explainer.verify(explainer.parse(text.replace("gaps 71", "gaps 62")), guide)


HAND = "size 4\ngrid\n1234\n34..\n2143\n43..\nend\ngreater r2c4 r2c3\n"
HAND_STEPS = (
    {"removed": {"r2c3": [2]}, "lines": [8]},
    {"placed": {"r2c3": "1"}, "uses": [1]},
    {"placed": {"r2c4": "2"}, "houses": ["r2"], "uses": [2]},
    {"placed": {"r4c3": "2", "r4c4": "1"}, "uses": [2, 3]},
)
HAND_SOLUTION = [list(row) for row in ("1234", "3412", "2143", "4321")]


def test_a_guide_with_only_the_keys_of_every_step_is_accepted():
    assert fault(HAND, by_hand(*HAND_STEPS, verdict="direct", solution=HAND_SOLUTION)) is None


@pytest.mark.parametrize(("index", "key"), [(0, "lines"), (1, "uses"), (3, "uses")])
def test_such_a_guide_needs_its_citations(index, key):
    guide = by_hand(*HAND_STEPS)
    guide["steps"][index][key] = []
    assert rejected(HAND, guide, index + 1, "does not follow")


def test_a_digit_that_is_true_but_does_not_follow_yet():
    assert rejected(HAND, by_hand({"placed": {"r4c3": "2"}, "houses": ["r4", "c3"]}), 1, "does not follow")


def test_a_whole_solution_is_not_one_inference():
    text, guide = kept("classic")
    board = parse(text).board
    givens = {given.cell for given in parse(text).givens}
    digits = {board.name(c): guide["solution"][c // 9][c % 9] for c in board.cells if c not in givens}
    for houses in ([], [f"r{n}" for n in range(1, 9)], [house.key for house in board.houses]):
        forged = by_hand({"placed": digits, "houses": houses}, verdict="direct", solution=guide["solution"])
        assert rejected(text, forged, 1, "too much")


@pytest.mark.parametrize(
    "houses", ["r1 r2 r3 r4 r5 r6 r7 r8", "r1 r2 r3 r4 r5 r6 r7 r8 r9", "c1 c2 c3 c4 c5 c6 c7 c8 c9"]
)
def test_a_far_digit_is_not_direct_for_citing_the_whole_grid(houses):
    text, guide = kept("classic")
    cell, digit = guide["steps"][-1]["placed"].popitem()
    assert rejected(text, by_hand({"placed": {cell: digit}, "houses": houses.split()}), 1, "too much")


def test_a_count_over_eight_houses_is_direct():
    """Phistomefel's ring holds the same digits as the four corner squares. The ring has room for one 1, here."""
    ring = [f"r{r}c{c}" for r in range(3, 8) for c in range(3, 8) if {r, c} & {3, 7} and (r, c) != (3, 5)]
    text = "given r1c1 1\n" + "".join(f"candidates {cell} 2..9\n" for cell in ring)
    marks = [{"removed": {cell: [1]}, "lines": [line]} for line, cell in enumerate(ring, 2)]
    houses = ["c1", "c2", "c8", "c9", "b4", "b6", "r3", "r7"]
    count = {"placed": {"r3c5": "1"}, "houses": houses, "uses": list(range(1, len(ring) + 1))}
    assert fault(text, by_hand(*marks, count)) is None


def test_a_wrong_digit():
    text, guide = kept("killer")
    step, part = first(guide, lambda part: part["placed"])
    cell, digit = next(iter(part["placed"].items()))
    step["placed"][cell] = part["placed"][cell] = str(int(digit) % 6 + 1)
    assert rejected(text, guide, step["number"], "does not follow")


def test_a_wrong_removal():
    text, guide = kept("killer")
    step, part = first(guide, lambda part: part["removed"])
    cell = next(iter(part["removed"]))
    part["removed"][cell].append(int(guide["solution"][int(cell[1]) - 1][int(cell[3]) - 1]))
    assert rejected(text, guide, step["number"], "does not follow")


@pytest.mark.parametrize(
    ("name", "key"),
    [("killer", "lines"), ("killer", "uses"), ("classic", "premises"), ("killer", "relies")],
)
def test_a_dropped_citation(name, key):
    text, guide = kept(name)
    step, part = first(guide, lambda part: part.get(key))
    part[key] = type(part[key])()
    assert rejected(text, guide, step["number"], "does not follow")


@pytest.mark.parametrize("key", ["lines", "houses", "uses"])
def test_a_step_must_cite_what_its_parts_do(key):
    text, guide = kept("killer")
    step, _ = first(guide, lambda part: part[key] and part not in guide["steps"])
    step[key] = []
    assert rejected(text, guide, step["number"], key)


def test_a_dropped_house():
    hidden = {"placed": {"r1c1": "1"}, "houses": ["b1"]}
    text = "size 4\ngiven r2c3 1\ngiven r3c2 1\n"
    assert fault(text, by_hand(hidden)) is None
    assert rejected(text, by_hand(hidden | {"houses": []}), 1, "does not follow")


def test_a_premise_that_nothing_has_shown():
    premised = {"placed": {"r2c4": "2"}, "houses": ["r2"], "premises": {"r2c1": ["3"], "r2c2": ["4"], "r2c3": ["1"]}}
    assert rejected(HAND, by_hand(premised), 1, "r2c3")
    assert fault(HAND, by_hand(*HAND_STEPS[:2], premised | {"uses": [2]})) is None


def test_a_step_may_not_conclude_more_than_its_parts():
    part = EMPTY | HAND_STEPS[0]
    assert fault(HAND, by_hand(part | {"parts": [part]})) is None
    for more in ({"placed": {"r4c4": "1"}}, {"removed": {"r4c4": [2]}}, {"facts": {"r4c4": ["1"]}}):
        assert rejected(HAND, by_hand(part | {"parts": [part]} | more), 1, "its parts")


def test_a_part_may_not_lean_on_a_later_one():
    parts = [EMPTY | HAND_STEPS[0], EMPTY | {"placed": {"r2c3": "1"}}]
    step = HAND_STEPS[0] | {"placed": {"r2c3": "1"}}
    assert fault(HAND, by_hand(step | {"parts": parts})) is None
    assert rejected(HAND, by_hand(step | {"parts": parts[::-1]}), 1, "does not follow")


def test_steps_out_of_order():
    guide = by_hand(*HAND_STEPS)
    guide["steps"][:2] = guide["steps"][1::-1]
    assert rejected(HAND, guide, 2, "does not come before")
    assert rejected(HAND, by_hand(HAND_STEPS[1] | {"uses": []}, HAND_STEPS[0]), 1, "does not follow")
    assert rejected(HAND, by_hand(HAND_STEPS[1]), 1, "does not come before")
    assert rejected(HAND, by_hand(HAND_STEPS[0], HAND_STEPS[0] | {"number": 1}), 1, "earlier step")


def test_a_cell_left_out_or_placed_twice():
    assert rejected(HAND, by_hand(*HAND_STEPS[:3], verdict="direct", solution=HAND_SOLUTION), 0, "r4c3")
    assert rejected(HAND, by_hand(*HAND_STEPS, HAND_STEPS[1]), 5, "second time")


def test_a_solution_that_the_steps_do_not_reach():
    assert rejected(HAND, by_hand(*HAND_STEPS, verdict="direct", solution=HAND_SOLUTION[::-1]), 0, "solution")


def test_a_full_grid_that_breaks_a_clue_it_never_cited():
    guide = by_hand(*HAND_STEPS, verdict="direct", solution=HAND_SOLUTION)
    assert rejected(HAND + "odd r4c3\n", guide, 0, "breaks")


def supposing():
    text, guide = kept("classic")
    step, part = first(guide, lambda part: part["chain"])
    step |= {"parts": step["parts"] and step["parts"][: step["parts"].index(part) + 1], "chain": part["chain"]}
    step |= {"placed": {cell: digit for p in step["parts"] or [step] for cell, digit in p["placed"].items()}}
    step |= {"removed": part["removed"]}
    assert fault(text, guide) is None
    return text, guide, step, part


def test_every_link_of_a_chain_is_needed():
    text, guide, step, part = supposing()
    for index in range(len(part["chain"])):
        link = part["chain"].pop(index)
        assert rejected(text, guide, step["number"], "does not follow")
        part["chain"].insert(index, link)


def test_a_tampered_link():
    text, guide, step, part = supposing()
    link = next(link for link in part["chain"] if link["placed"])
    link["placed"] = {cell: str(int(digit) % 9 + 1) for cell, digit in link["placed"].items()}
    assert rejected(text, guide, step["number"], "does not follow")


def test_a_chain_cut_short_by_a_contradiction_that_is_none():
    text, guide, step, part = supposing()
    part["chain"][:] = [part["chain"][0] | {"impossible": True}]
    assert rejected(text, guide, step["number"], "does not follow")


def test_cases_must_cover_every_possibility():
    link = EMPTY | {"case": 0, "placed": {"r2c4": "2"}}
    split = {"tier": "lookahead", "placed": {"r2c4": "2"}, "cases": [{"about": "r2c3", "values": ["1"]}]}
    assert rejected(HAND, by_hand(split | {"chain": [link]}), 1, "does not follow")
    split["cases"].append({"about": "r2c3", "values": ["2"]})
    other = EMPTY | {"case": 1, "lines": [8], "impossible": True}
    assert fault(HAND, by_hand(split | {"chain": [link, other], "lines": [8]})) is None


def test_what_one_case_shows_is_not_known_in_another():
    cases = [{"about": "r4c4", "values": ["1"]}, {"about": "r4c4", "values": ["2"]}]
    chain = [EMPTY | {"case": case, "placed": {"r2c4": "2"}} for case in (0, 1)]
    split = {"tier": "lookahead", "placed": {"r2c4": "2"}, "cases": cases, "chain": chain}
    assert rejected(HAND, by_hand(split), 1, "does not follow")


def test_a_lowered_tier():
    text, guide, step, part = supposing()
    step["tier"] = part["tier"] = "direct"
    assert rejected(text, guide, step["number"], "is marked direct")


def test_a_look_ahead_longer_than_the_limit():
    text, guide, step, part = supposing()
    assert fault(text, guide, len(part["chain"])) is None
    assert "bifurcation" in fault(text, guide, len(part["chain"]) - 1).cause
    assert rejected(text, guide | {"lookahead": 1}, step["number"], "bifurcation")


def test_a_tier_with_no_case_work_behind_it():
    assert rejected(HAND, by_hand(HAND_STEPS[0] | {"tier": "lookahead"}), 1, "supposes nothing")


def test_a_lowered_verdict():
    text, guide = kept("classic")
    assert rejected(text, guide | {"verdict": "direct"}, 0, "lookahead")


@pytest.mark.parametrize("change", [1, -1, 2**32, 2**64])
def test_a_forged_sum(change):
    text, guide = kept("killer")
    step, part = first(guide, lambda part: "sum" in part.get("derives", ()))
    part["derives"]["low"] += change
    part["derives"]["high"] += change
    assert rejected(text, guide, step["number"], "does not follow")


@pytest.mark.parametrize("weight", [2**29, 2**31, 2**32 + 1, 10**30])
def test_a_forged_sum_with_huge_weights(weight):
    derived = {"sum": {"r2c3": weight, "r4c3": 1}, "low": weight + 2, "high": weight + 2}
    assert rejected(HAND, by_hand({"derives": derived}), 1)


def test_a_forged_table_of_every_cell():
    cells = [f"r{r}c{c}" for r in range(1, 5) for c in range(1, 5)]
    assert rejected(HAND, by_hand({"derives": {"table": cells, "rows": []}}), 1)


def test_a_sum_that_no_step_derived():
    derived = {"sum": {"r2c3": 1}, "low": 1, "high": 1}
    assert rejected(HAND, by_hand({"placed": {"r2c3": "1"}, "relies": [derived]}), 1, "relies")


def test_a_clue_still_in_fog():
    text = "size 4\ncage 3 r1c1 r1c2\nfog lit {}\n"
    guide = by_hand({"removed": {"r1c1": [3, 4]}, "lines": [2]})
    assert fault(text.format("r1c1 r1c2"), guide) is None
    assert rejected(text.format("r4c4"), guide, 1, "does not follow")


def test_a_given_still_in_fog():
    text = "size 4\ngiven r1c1 1\nfog lit {}\n"
    guide = by_hand({"removed": {"r1c4": [1]}})
    assert fault(text.format("r1c1"), guide) is None
    assert rejected(text.format("r4c4"), guide, 1, "does not follow")


def test_a_digit_lifts_fog_only_if_it_was_worked_out():
    text = "size 4\n{} r1c1 1\nodd r2c2\nfog lit r1c1\n"
    guide = by_hand({"placed": {"r1c1": "1"}, "lines": [2]}, {"removed": {"r2c2": [2]}, "lines": [3]})
    assert fault(text.format("candidates"), guide) is None
    assert rejected(text.format("given"), guide, 2, "does not follow")


def test_a_supposed_digit_lifts_no_fog():
    link = EMPTY | {"case": 0, "lines": [3], "impossible": True}
    step = {"tier": "lookahead", "lines": [3], "removed": {"r2c2": [2]}, "chain": [link]}
    guide = by_hand(step | {"cases": [{"about": "r2c2", "values": ["2"]}]})
    assert fault("size 4\nfog lit r2c2\nodd r2c2\n", guide) is None
    assert rejected("size 4\nfog lit r4c4\nodd r2c2\n", guide, 1, "does not follow")


@pytest.mark.parametrize("text", [BROKEN, MULTIPLE, FOGBOUND])
def test_a_verdict_without_a_solve_is_accepted_only_where_it_is_true(text):
    assert fault(text, written(text)) is None
    assert rejected(FAIR, written(text) | {"steps": []}, 0)


def test_forged_verdicts():
    one = written(FAIR)["solution"]
    assert rejected(FAIR, by_hand(verdict="broken", conflict=[3]), 0, "has a solution")
    assert rejected(FAIR, by_hand(verdict="multiple", solutions=[one, one]), 0, "two different")
    assert rejected(FAIR, by_hand(solution=one[::-1]), 0, "breaks")
    assert rejected(BROKEN, written(BROKEN) | {"clash": [2, 5]}, 0, "can all hold")
    assert rejected(FAIR + "fog lit r1234c1234\n", by_hand(verdict="fogbound"), 0, "further")
    assert rejected(MULTIPLE + "fog lit r1c1\n", by_hand(verdict="fogbound"), 0, "just one")


def test_a_guide_to_another_puzzle():
    assert "does not fit" in fault(FAIR, kept("classic")[1]).cause


@pytest.mark.parametrize(
    "junk",
    [
        {},
        [],
        by_hand(format=2),
        by_hand(verdict="easy"),
        by_hand(steps=[{}]),
        by_hand(steps=[7]),
        by_hand({"number": "one"}),
        by_hand({"tier": "easy"}),
        by_hand({"placed": ["r1c1"]}),
        by_hand(lookahead=float("inf")),
    ],
)
def test_junk_is_no_guide(junk):
    with pytest.raises(PuzzleError):
        fault(FAIR, junk)


def test_a_mangled_guide_never_crashes_or_proves_a_falsehood():
    text, whole = kept("killer")
    model, random, outcomes = build(parse(text)), Random(0), set()
    first(whole, lambda part: part.get("relies"))
    junk = [
        None,
        True,
        -1,
        0,
        3,
        10**30,
        1.5,
        "",
        "r1c1",
        "5",
        ") (assert false",
        [],
        [[]],
        ["1"],
        [2],
        {},
        {"r1c1": 1},
    ]
    for _ in range(120):
        guide = node = deepcopy(whole)
        while True:
            key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
            key = "steps" if node is guide and random.random() < 0.9 else key
            if not (isinstance(node[key], dict | list) and node[key] and random.random() < 0.9):
                break
            node = node[key]
        node[key] = random.choice(junk)
        try:
            outcomes.add(accepted := first_fault(model, guide) is None)
        except PuzzleError:
            outcomes.add("refused")
            continue
        for step in guide["steps"] if accepted else ():
            for cell, digits in step["removed"].items():
                assert whole["solution"][int(cell[1]) - 1][int(cell[3]) - 1] not in map(str, digits)
    assert outcomes == {True, False, "refused"}


def test_one_long_sum_may_settle_half_of_a_small_grid():
    clues = "arrow r3c2 -> r2c3\nsum 19 r3c2 r2c2 r2c1 r1c2 r1c1 r2c2 r2c3 r2c4\nquad r1c3 1 2\n"
    puzzle = explainer.parse(f"size 4\n{clues}given r4c3 2\ngiven r3c4 1\n")
    assert explainer.verify(puzzle, explainer.explain(puzzle))
