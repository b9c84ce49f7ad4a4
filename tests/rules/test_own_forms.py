"""Lists, rules that use rules, unknowns, blocks and the library, each held to its plain meaning."""

import random

import pytest
from support import assert_sound, assert_sound_for, brute_force, deduce, guide_of, saved, solutions, start

from explainer.apps.teach.writing import teach
from explainer.arguments.subject import Subject
from explainer.formats.iss.reader import read_iss
from explainer.formats.tidying import tidy
from explainer.language.library import STANDARD
from explainer.language.parser import CLAIMABLE, parse
from explainer.model.errors import PuzzleError
from explainer.model.tallies import Scored
from explainer.proof.tallies import add_up
from explainer.render.steps import tell
from explainer.rules.catalogue import build, solves
from explainer.rules.library import LOOKS
from explainer.search import solve
from explainer.search.trim import trim

GRID = tuple(map(int, "1234341221434321"))
FILLED = "grid\n1234\n3412\n2143\n4321\nend\n"
CORNER = "size 4\ngiven r4c1 2\ngiven r4c4 3\n"


SKYSCRAPER = "n == count(l[i] == max(take(l, i)) for i in range(1, len(l)))"
SANDWICH = "n == sum(l[i] for i in range(2, 3) if count(c in {1, 4} for c in take(l, i)) == 1 and l[i] not in {1, 4})"
NUMBERED = "n: number, l: cells"


CAMP = 'rule tent(c) "A tent."\nodd(c) and 2 in beside(c)\nend\n'
TENTS = "count(tent(c) for c in l) == n"
APART = "distinct(sum(p) for p in g)\nfor p, q in steps(g): abs(sum(p) - sum(q)) >= 2"
TWO_COUNTS = "first(l) == count(odd(c) == odd(first(l)) for c in l) == count((c > 2) == (first(l) > 2) for c in l)"


def rule(body, parameters="l: cells", name="own"):
    return f'rule {name}({parameters}) "It holds."\n{body}\nend\n'


@pytest.mark.parametrize(
    "body, true",
    [
        ("take(l, l[2]) == {1, 2} and drop(l, l[3]) == {4} and reverse(l) != l and l + l == l + {1, 2, 3, 4}", True),
        ("not len(take(l, last(l) + 1)) == 9", False),
        ("[c * 2 for c in l if even(c)] == {4, 8} and len(range(1, 0)) == 0 and sum(range(-1, 3)) == 5", True),
        ("leading(c for c in l if c != 3) == {1, 2} and len(leading(c for c in l if 1 // (3 - c) == 0)) == 1", True),
        ("[len(run) for run in runs(c for c in l if c != 3)] == {2, 1}", True),
        ("last([c for c in l if odd(c)]) == 3 and [a + b for a, b in steps([c for c in l if c != 2])] == {4, 7}", True),
        ("cell(l[2], l[1]) == 3 and box(last(l)) == 2 and ray(l[1], 1, 1) == {4, 4, 1}", True),
        ("not cell(l[1] - 1, 1) == 9", False),
        ("[len(r) for r in rays(l[2])] == {0, 2, 3, 1} and knights(l[1]) == {1, 1}", True),
        ("rows[2] == {3, 4, 1, 2} and columns[1] == {1, 3, 2, 4} and boxes[2] == rows[2] and digits == l", True),
        ("(1 if l[1] == 1 else l[9]) == 1 and (l if l[1] > 1 else rest(l))[1] == 2", True),
        ("1 > 2 if 1 > 2 else 2 > 1 implies 1 > 2", False),
        ("not beyond(l) and renban(l) and thermo(take(l, l[3])) and whisper(1, l) and not whisper(l)", True),
    ],
)
def test_the_meaning_of_a_line(body, true):
    text = "size 4\n" + FILLED + rule(body) + rule("l[9] == 1 or 1 == 1", name="beyond") + "own row 1 from left"
    assert solves(parse(text), GRID) == true
    assert solutions(text) == [GRID] * true


def random_list(rng, depth):
    if not depth:
        return rng.choice(["l", "m", "ray(first(m), 0, 1)"])
    inner, test = random_list(rng, depth - 1), rng.choice(["odd(x)", "x > 1", "x != first(m)"])
    count = rng.choice(["1", "first(m) - 1", "last(l)"])
    forms = [f"{f}({inner})" for f in ("reverse", "rest", "inner")] + [
        f"{f}({inner}, {count})" for f in ("take", "drop")
    ]
    forms += [f"[x for x in {inner} if {test}]", f"leading(x for x in {inner} if {test})", f"({inner} + m)"]
    forms += [f"[sum(r) for r in runs(x for x in {inner} if {test})]", f"({inner} if odd(last(m)) else m)"]
    return rng.choice([*forms, *(f"[a * b for a, b in {f}({inner})]" for f in ("steps", "mirrors"))])


def random_test(rng):
    one, other = random_list(rng, 2), random_list(rng, 1)
    forms = [f"sum({one}) % 3 == 1", f"len({one}) < first(l)", f"{one} != {other}", f"3 in {one}", f"distinct({one})"]
    forms += [f"last({one}) > 2", f"max({one}) > min({other})", f"all(a <= b for a, b in steps({one}))"]
    return rng.choice([*forms, f"count(x == first(l) for x in {one}) == 1 or sum({other}) == 5"])


@pytest.mark.parametrize("seed", range(6))
def test_a_random_rule_on_lists_agrees_with_brute_force(seed):
    body = random_test(random.Random(seed))
    assert_sound(CORNER + rule(body, "l: cells, m: cells") + "own r1c1 r2c3 r3c2 r3c3 / r2c2 r1c3")


CLUES = [
    *(
        "given r1c1 3",
        "candidates r1c1 r2c3 12",
        "odd r1c1 r2c3",
        "even r1c2",
        "greater r1c1 r1c2",
        "bitclock r2c2 left",
    ),
    *(f"{mark} r2c2 r2c3" for mark in ("white", "black", "x", "v", "difference 2", "ratio 3")),
    *("cage 7 r1c2 r2c2 r2c3", "sum 6 r1c2 r2c2 r3c3", "littlekiller 6 r1c3..r3c1", "region r1c1 r2c3 r3c2"),
    *("arrow r1c1 -> r2c2 r3c3", "quad r2c2 113", "clone r1c1 r1c2 = r2c3 r2c4", "index row r1c2 r2c3"),
    *("sandwich 2 row 1", "xsum 6 column 2 from bottom", "skyscraper 2 row 2 from right"),
    *(
        f"{kind} r1c2 r2c2 r2c3 r3c3"
        for kind in ("thermo", "slowthermo", "whisper 2", "renban", "palindrome", "between")
    ),
    *(f"{kind} r1c2 r2c2 r2c3 r3c3" for kind in ("lockout 1", "zipper", "modular", "alternating", "doublearrow")),
    *("nabner r1c1 r2c3", "entropic r1c1 r2c3", "keypad king r1c1 r2c2 r2c3", "regionsum r2c2 r2c3 r1c3 r1c2 r2c2"),
]


def test_every_clue_that_may_be_false_is_tried():
    assert {clue.split()[0] for clue in CLUES} == set(CLAIMABLE)


@pytest.mark.parametrize("clue", CLUES)
def test_a_clue_in_a_block_means_what_it_does_alone(clue):
    text = CORNER + f"exactly 1 true\n{clue}\neven r3c4\nend"
    assert solutions(text) == sorted(brute_force(text))


@pytest.mark.parametrize(
    "statements",
    [
        "unknown x 1..9\ncage x r1c12\nsum x r2c3 r3c3\ndifference x r3c1 r3c2",
        "unknown n 0..9\nsandwich n row 1\nxsum n row 2 from left",
        "unknown n -1..3\nskyscraper n row 1 from left\nratio n r2c1 r2c2",
        "unknown row -2..2\n"
        + rule("first(l) - last(l) == n", "n: number, l: cells")
        + "own row row 1 from left\nown row r2c12",
        "all white given\nat most 1 false\nwhite r1c1 r1c2\nwhite r1c2 r1c3\nend\n" + "white r2c12\nwhite r34c1",
        "exactly 1 true\nthermo r1c1..r1c3\ncage 6 r1c1 r2c1 r2c2\nend\n"
        "exactly 1 false\nthermo r1c1..r1c3\nodd r2c3\nend",
        "at least 0 true\ngiven r1c1 1\nend\nexactly 0 true\ngiven r1c1 1\ngiven r1c1 3\nend",
        rule("for n in ns: n in first(g) or n in last(g)", "ns: numbers, g: lists") + "own 1 4 r1c12 / r2c3",
        rule("for c in l: count(odd(d) == odd(c) for d in l) >= c") + "own r1c1 r2c3 r3c2 r3c4 r4c2",
        rule("sum(l) % 3 == max(l) or sum(l) == last(l) - 1") + "own r1c1 r2c3 r3c2 r3c3 r1c4",
        rule("sum(l) == 2 * max(l) + 3") + "own r1c1 r2c3 r3c2 r3c4 r4c2",
        rule("for p, q in steps(g): max(p) * min(q) == min(p) * max(q)", "g: lists") + "own r1c12 / r2c23 / r3c34",
        rule("count(d in l for d in digits) == first(l)") + "own r1c1 r1c2 r2c3 r3c2 r3c4",
        rule("distinct(sum(p) for p in g)", "g: lists") + "own r1c12 / r2c23 / r3c34 / r23c1 / r1c4",
        "unknown n 1..16\n" + rule("product(l) == n") + "own r1c12\nown r12c3\nown r3c34",
        rule(SKYSCRAPER, NUMBERED) + "own 3 row 1 from right\nexactly 1 true\nown 2 row 2 from left\nodd r3c3\nend",
        rule(f"odd(first(l)) implies {SANDWICH}", NUMBERED) + "own 2 row 1 from left\nown 0 column 2 from top",
        rule("count(c == 1 for c in l) == 3") + "own r1c123 r2c34 r3c12 r4c3",
        CAMP + rule(TENTS, NUMBERED) + "own 2 row 1 from left\nown 2 column 2 from top",
        CAMP + rule("sum(c for c in cells if tent(c)) == 13", "") + "own",
        rule(APART, "g: lists") + "own r1c12 / r2c23 / r3c34",
        "sumline 5 r1c1 r2c2 r1c2 r1c3 r2c4 r3c3 r3c2 r4c2",
        rule(TWO_COUNTS) + "own r1c1 r2c2 r2c3 r3c2 r3c4 r4c2",
    ],
)
def test_unknowns_blocks_and_quantities_agree_with_brute_force(statements):
    assert_sound(CORNER + statements)


STANDARD_CLUES = {
    "countingcircles": "r1c1 r2c3 r3c2 r3c4 r4c2",
    "equalsums": "r1c12 / r2c3 r3c3 / r3c12",
    "sumline": "5 r1c1 r1c2 r2c2 r2c1 r1c1",
    "splitpea": "r1c1 r1c2 r2c3 r3c2 r3c3 r2c2",
    "samedifference": "r1c1 r2c2 r2c3 r3c3",
    "productcage": "12 r1c1 r2c3 r3c2",
    "numberedroom": "3 column 2 from top",
    "sameparity": "r1c12",
    "oppositeparity": "r1c12",
    "lunchbox": "3 r1c1 r1c2 r2c3",
    "looksay": "2 1 0 4 r1c1 r2c3 r3c2 r3c4 r4c2",
    **dict.fromkeys(("flatmates", "globalentropy", "globalmod"), ""),
}


@pytest.mark.parametrize("name", STANDARD)
def test_a_standard_rule_needs_no_definition(name):
    assert name in LOOKS
    assert_sound(f"{CORNER}{name} {STANDARD_CLUES.get(name, 'r2c2 r2c3 r3c3')}")


def test_a_file_keeps_its_own_names():
    text = rule("for else in l: else > 2", name="minimum") + rule("minimum(take(l))", name="unknown")
    text = text.replace("minimum(take(l))", "minimum(l) and take(first(l)) and sum(l) > 0")
    text += rule("odd(c)", "c", "take") + rule("1 > 2", name="sum") + "unknown r1c1"
    assert deduce(text)["r1c1"] == "3579"


def test_a_guide_gives_its_unknowns_and_its_false_clues():
    text = "size 4\nunknown t 1..9\nunknown free 1..2\ngrid\n1.3.\n3.12\n...3\n4.2.\nend\n"
    guide = guide_of(text + "cage t r1c12\nsum t r2c34\nexactly 1 false\nodd r1c1\neven r2c3\nend")
    assert saved(guide)["unknowns"] == {"t": 3}
    endings = [line for own, clues in guide.model.rules for line in own.ending(guide.model, clues, guide.known)]
    assert endings == ["False: the even mark at r2c3.", "Unknowns: *t* = 3 and *free* stays open (it can be 1 or 2)."]


def test_a_block_shows_when_all_its_clues_do():
    text = "exactly 2 true\ngiven r1c1 5\nwhite r5c5 r5c6\nend\nfog lit r1c1"
    assert deduce(text)["r1c1"] == "123456789"
    assert deduce(text + " r5c6")["r1c1"] == "5"


def test_tidying_keeps_a_block():
    assert "exactly 1 true\n  odd r1c1\n  even r1c2\nend" in tidy(parse("exactly 1 true\nodd r1c1\n even r1c2\nend"))


@pytest.mark.parametrize(
    "text, line, column, cause",
    [
        (rule("other(l)") + rule("own(l)", name="other"), 5, 1, "uses itself, by way of other"),
        (rule("renban(l, l, l)"), 2, 1, "takes one argument"),
        (rule("sameparity(1, first(l))"), 2, 12, "expected a cell, not a number"),
        (rule("len(range(1, first(l))) > 1") + "own r1c1", 2, 14, "fixed number"),
        (rule("len(ray(first(l), 0, 0)) > 1") + "own r1c1", 2, 19, "goes somewhere"),
        (rule("len(runs(c for c in l)) > 1"), 2, 5, 'ends in one "if"'),
        (rule("(l if 1 > 0 else 2) == 2"), 2, 18, "this is a number"),
        (rule("1 > 0", "g: lists, c"), 1, 20, "comes last"),
        (rule("1 > 0") + "own r1c1 / r1c2", 4, 12, "too many cells"),
        ("cage total r1c1", 1, 6, 'no "unknown" has that name'),
        ("unknown t 9..1", 1, 1, "range rises"),
        ("unknown t 1..2\nunknown t 1..2", 2, 1, "also defined on line 1"),
        ("thermo row 12 from left", 1, 12, "off the 9×9 grid"),
        ("exactly 1 true\nantiknight\nend", 2, 1, "cannot stand in a block"),
        ("exactly 1 true\nat most 1 true\nodd r1c1\nend\nend", 2, 1, "do not nest"),
        ("exactly 1 true\nodd r1c1", 1, 1, 'no "end"'),
        ("exactly 1 true\nwhite r1c1 r5c5\nend", 2, 12, "do not touch"),
        ("exactly 1 true\nodd r1c1\nend\nscells", 1, 1, "scells"),
    ],
)
def test_a_mistake_gets_an_error_at_its_place(text, line, column, cause):
    with pytest.raises(PuzzleError) as caught:
        build(parse(text))
    assert (caught.value.line, caught.value.column) == (line, column) and cause in caught.value.cause


def test_iss_choices_and_sum_lines_keep_their_meaning():
    choice = ".Or.And.~R1C1_1.Thermo~R2C1~R2C2.End.Or.~R1C1_3_4.WhiteDot~R3C2~R3C3.End.End"
    puzzle = read_iss(f".Shape~4x4.~R4C1_2{choice}.SumLine~5~R1C3~R1C4~R2C4~R2C3~LOOP", placed=False)
    wanted = [
        g
        for g in brute_force("size 4\ngiven r4c1 2")
        if (g[0] == 1 and g[4] < g[5] or g[0] > 2 or abs(g[9] - g[10]) == 1) and 5 in (g[2] + g[3], g[3] + g[7])
    ]
    assert wanted and solutions(puzzle.text) == sorted(wanted)


def told(text):
    """All that direct steps say."""
    model = build(parse(text))
    return " ".join(step.text for step in tell(model, trim(solve.deduce(model), full=True)))


@pytest.mark.parametrize(
    "text, words",
    [
        ("size 6\ncountingcircles r1c1 r2c4 r3c2 r4c5 r5c3\ngiven r1c1 2", "add up to 5"),
        ("size 6\ncountingcircles r1c135 r3c24", "all lie in row 1 and row 3, which have room for two"),
        ("size 6\nsamedifference r1c1..r1c4\ngiven r1c1 1\ngiven r1c2 2", "the difference of the same-difference line"),
        ("size 6\neitherthermo r1c1..r1c5\ngiven r1c2 5", "rises from r1c5"),
        ("size 6\n" + rule("count(d in l for d in digits) == first(l)") + "own r1c1..r1c4 r2c5", "all differ"),
        ("size 6\n" + rule("sum(l) == 12 or product(l) == 12") + "own r1c123", "is 8, 9 or 12"),
        ("size 6\nexactly 1 true\nthermo r1c1..r1c4\nsum 4 r1c12\nend", "Either way, r1c1 is at most 3"),
        (
            "size 6\n" + CAMP + rule(TENTS, NUMBERED) + "own 1 r1c123456\ngiven r2c1 2\ngiven r1c4 2\ngiven r1c1 1",
            "not tents",
        ),
        ("size 6\n" + CAMP + rule(TENTS, NUMBERED) + "own 3 row 1 from left", "the 2 can serve at most 2 and 1"),
        ("size 4\n" + rule(APART, "g: lists") + "own r1c12 / r2c23 / r3c34\nsum 7 r4c12\neven r1c1", "are equal"),
        ("size 6\nsumline 7 r1c1..r5c5 r5c6 r6c6\ngiven r5c6 5", "r5c6 and r6c6 end the"),
        ("size 4\n" + rule(SANDWICH, NUMBERED) + "own 5 row 1 from left", "two cells between its 1 and 4"),
        (
            "size 4\n" + rule(SKYSCRAPER, NUMBERED) + "own 3 row 1 from left",
            "needs N − 1 taller digits behind its first cell",
        ),
        ("size 6\nunknown n 1..36\n" + rule("product(l) == n") + "own r1c12\nown r2c12", "6 (1-6, 2-3) and 12"),
        (
            "size 4\n" + rule("distinct(sum(p) for p in g)", "g: lists") + "own r1c12 / r2c23 / r3c34\nsum 3 r1c12",
            "no two totals are equal",
        ),
    ],
)
def test_a_reason_is_in_the_terms_of_its_rule(text, words):
    assert words in told(text)


def test_a_count_that_clears_many_houses_does_so_in_steps_that_verify():
    assert_sound_for("looksay 8 8 r89c12 r56c23 r23c23 r78c56 r78c89 r23c89 r12c56 r56c78")


def test_counts_are_added_up_only_if_each_cell_is_counted_once():
    model = build(parse("size 4\ncountingcircles r1c1 r2c3 r3c2 r3c4 r4c2"))
    counts = [piece for piece in model.constraints if isinstance(piece, Scored)]
    assert (add_up(model, counts, []), add_up(model, counts[1:], [])) == (5, None)


def test_clues_that_need_all_the_low_digits_leave_none_for_other_cells():
    cages = "r1c1 r2c4 r3c4", "r2c3 r3c1 r4c2", "r3c2 r1c2 r2c1", "r4c4 r4c3 r1c3"
    text = "size 4\n" + rule("sum(l) <= 6") + "".join(f"own {cage}\n" for cage in cages)
    words = told(text)
    assert "The grid has 8 digits that are 1 or 2" in words and "holds at least 2 of the digits {1,2}." in words
    assert_sound(text)


def test_a_total_of_the_cells_that_pass_a_test_is_bounded_by_those_that_must():
    text = "size 4\n" + CAMP + rule("sum(c for c in cells if tent(c)) <= 4", "") + "own\ngiven r2c2 2\ngiven r1c2 3"
    assert "Of the cells that must count" in told(text)
    assert_sound(text)


def test_a_lemma_that_reaches_far_beyond_the_cells_of_its_statement_verifies():
    far = rule("for c in l: for n in knights(c): odd(n) != odd(c)")
    assert_sound_for(far + "own r3c3 r4c5 r5c7 r7c6\ngiven r3c3 1")


def test_a_list_of_fillings_runs_along_its_line():
    text = rule("for a, b in steps(l): abs(a - b) == abs(l[3] - l[4])") + "own r1c4 r1c3 r2c3 r2c2"
    position = start("size 6\n" + text)
    clue = next(each for each in position.filters if len(each.vars) == 4)
    assert Subject(position.model, position.view.peers, clue).in_order(clue.vars) == [3, 2, 8, 7]


def test_a_lesson_serves_a_rule_that_uses_others_and_an_unknown():
    text = "size 6\nunknown t 3..9\n" + rule("odd(c)", "c", "marked")
    text += rule("for l in g: marked(first(l)) and sum(l) == t", "g: lists") + "own r1c12 / r3c34"
    assert "It holds." in teach("own", parse(text))
