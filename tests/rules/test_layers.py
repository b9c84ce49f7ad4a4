"""Shading, held to every shading of a 4×4; and the statements about layers."""

from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from explainer.language.parser import parse
from explainer.model.errors import PuzzleError
from explainer.render.pictures.figure import Figure
from explainer.render.pictures.text import text_grid
from explainer.render.steps import tell
from explainer.rules.catalogue import build, solves
from explainer.search.solve import deduce
from explainer.search.trim import trim
from tests.rules.drawings import assert_agrees, beside, name, names
from tests.support import full_grids, guide_of, saved

ALL, BORDER = 0xFFFF, 0xF99F
GRID = "size 4\ngrid\n1234\n3412\n2143\n4321\nend\n"


def spread(start, within):
    while (wider := (start | start << 4 | start >> 4 | start << 1 & 0xEEEE | start >> 1 & 0x7777) & within) != start:
        start = wider
    return start


def connected(cells):
    return spread(cells & -cells, cells) == cells


def no_square(cells):
    return not cells & cells >> 1 & cells >> 4 & cells >> 5 & 0x0777


RULES = {
    "yinyang": lambda s: no_square(s) and no_square(ALL ^ s) and connected(s) and connected(ALL ^ s),
    "cave": lambda s: connected(ALL ^ s) and spread(s & BORDER, s) == s,
    "layer shaded\nconnected shaded\nno2x2 shaded": lambda s: no_square(s) and connected(s),
    "layer shaded\nconnected shaded\nconnected not shaded": lambda s: connected(s) and connected(ALL ^ s),
}


@cache
def shadings(rules):
    return list(filter(RULES[rules], range(ALL + 1)))


def test_each_lemma_and_the_encoding_agree_with_every_shading():
    random, used = Random(1), set()
    for turn in range(20):
        rules = list(RULES)[turn % len(RULES)]
        shown = random.sample(range(16), random.randint(4, 9))
        aim = random.choice(shadings(rules)) ^ (turn % 5 == 0) << shown[0]
        text = rules + "".join(f"\nis {'not ' * (not aim >> cell & 1)}shaded {name(cell)}" for cell in shown)
        mask = sum(1 << cell for cell in shown)
        fitting = (s for s in shadings(rules) if not (s ^ aim) & mask)
        worlds = [{f"shaded {name(cell)}": s >> cell & 1 for cell in range(16)} for s in fitting]
        used |= assert_agrees(text, worlds, verified=turn < 4)
    assert used >= {"No 2×2", "No checkerboard", "One stretch of border", "Only way out", "Shut in"}


@pytest.mark.parametrize("rules", RULES)
def test_what_z3_is_told_of_the_plane_holds_of_every_shading(rules):
    model = build(parse(f"size 4\n{rules}\nis shaded r1c1"))
    stated = [c for c in model.constraints if c.source.name in ("the checkerboard rule", "the border")]
    assert bool(stated) == ("no2x2" not in rules)
    for c in stated:
        cells = sum(1 << var - 16 for var in c.vars)
        assert all(c.holds([s >> var - 16 & 1 for var in c.vars]) for s in {s & cells for s in shadings(rules)})


def test_a_guide_finishes_the_shading_or_says_what_stays_open():
    odd = 'rule oddshaded(group: cells) "Odd is shaded."\n for c in group: shaded(c) == odd(c)\nend\n'
    guide = guide_of(f"{GRID}layer shaded\n{odd}oddshaded r1c1..r1c4")
    assert saved(guide)["layers"] == {"shaded": {"is": ["r1c1", "r1c3"], "not": ["r1c2", "r1c4"]}}
    assert [guide.end.domains[16 + cell] for cell in range(5)] == [2, 1, 2, 1, 3]
    (rule, clues), *_ = guide.model.rules
    assert "leave r2c1234, r3c1234 and r4c1234 open" in rule.ending(guide.model, clues, guide.known)[0]


def test_colours_that_nothing_tells_apart_are_named_and_left_out_of_the_result():
    alike = 'rule alike(a, b) "One colour."\n shaded(a) == shaded(b)\nend\nalike r1c1 r1c2\n'
    guide = guide_of(f"{GRID}yinyang\n{alike}")
    assert "only a name" in guide.steps[0].text
    assert saved(guide)["layers"] == {"shaded": {"is": [], "not": []}}
    for told_apart in (f"cave\n{alike}", f"yinyang\n{alike.replace('==', '>=')}"):
        assert not any("only a name" in step.text for step in guide_of(GRID + told_apart).steps)


def test_a_grid_solves_a_puzzle_if_some_shading_goes_with_it():
    rule = 'rule low "Low is shaded."\n for c in cells: shaded(c) == (c < 3)\nend\nlow\n'
    puzzle = parse(f"size 4\nlayer shaded\nno2x2 shaded\n{rule}")
    assert solves(puzzle, (1, 3, 2, 4, 2, 4, 1, 3, 3, 1, 4, 2, 4, 2, 3, 1))
    assert not solves(puzzle, (3, 1, 2, 4, 4, 2, 1, 3, 1, 3, 4, 2, 2, 4, 3, 1))


def test_a_text_grid_shows_the_shading():
    model = build(parse(f"size 4\nyinyang\nis shaded {names([0, *beside(0)])}"))
    assert "r1  # # . .\nr2  # o . ." in text_grid(model, Figure(deduce(model).domains, 0))


def test_a_files_own_names_win_over_the_new_words():
    rules = 'rule on(c) "Odd."\n odd(c)\nend\nrule loop(route: cells) "Odd."\n for a, b in steps(route): on(a)\nend\n'
    assert deduce(build(parse(f"size 4\n{rules}loop r1c1 r1c2\nlayer cage\nis cage r1c1"))).domains[0] == 0b1010


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("yinyang\nconnected shade", 'no layer is called "shade": did you mean shaded'),
        ("yinyang\ncave", "already declared on line 1"),
        ("layer not", "expected the name of a layer"),
        ("doublers\nhalvers", "line 1 already gives values"),
        ("layer a\nvalue a = 1 / (digit - 3)", "divides by zero for the digit 3"),
        ("layer a\nvalue a = digit +", "the line ends too soon"),
        ("doublers\nfog lit r1c1\nthermo r1c1 r1c2", "not supported in fog"),
        ("scells\nyinyang", 'no defined meaning beside "scells"'),
        ("wall r1c1 r1c2", "this needs a route"),
        ("loop\npath r1c1 -> r2c2", "one route at most"),
        ("loop\nwall r1c1 r1c3", "two cells that touch"),
        ('rule a(c) "A."\n on(c)\nend', 'has no "loop" or "path"'),
        ('loop\nrule a "A."\n len(steps(route)) == 4\nend', 'only a "for" line'),
    ],
)
def test_a_malformed_statement_is_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        build(parse(text))


def seen(s, cell):
    count = 1
    for down, over in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        r, c = cell // 4 + down, cell % 4 + over
        while 0 <= r < 4 and 0 <= c < 4 and s >> 4 * r + c & 1 == s >> cell & 1:
            count, r, c = count + 1, r + down, c + over
    return count


def test_sight_lines_and_counts_agree_with_every_shading():
    rules = (
        'rule view(c) "Sees."\n'
        " c == 1 + sum(len(leading(n for n in r if shaded(n) == shaded(c))) for r in rays(c))\nend\n"
        'rule near(c) "Counts."\n c == count(shaded(n) for n in around(c))\nend\n'
    )
    random, used = Random(3), set()
    for _ in range(4):
        aim = random.choice([s for s in shadings("yinyang") if 0 < (s & 0xEAE0).bit_count() < 5 and seen(s, 1) < 4])
        shown = [1, 2, *random.sample(range(3, 16), 2)]
        marks = "".join(f"\nis {'not ' * (not aim >> cell & 1)}shaded {name(cell)}" for cell in shown)
        worlds = [
            {f"shaded {name(cell)}": s >> cell & 1 for cell in range(16)} | {"r3c3": near}
            for s in shadings("yinyang")
            if seen(s, 1) == seen(aim, 1) and not any((s ^ aim) >> cell & 1 for cell in shown)
            if 0 < (near := (s & 0xEAE0).bit_count()) < 5
        ]
        used |= assert_agrees(f"yinyang\n{rules}view r1c2\nnear r3c3\ngiven r1c2 {seen(aim, 1)}{marks}", worlds, True)
    assert used >= {"View: line of sight", "Near: counting"}


def test_a_sum_of_one_length_is_that_length():
    rule = (
        'rule run(c) "A run."\n c == sum(len(leading(n for n in drop(cells, i) if shaded(n))) for i in {10, 16})\nend'
    )
    marks = f"is shaded {names([10, 11])}\nis not shaded {name(12)}"
    assert_agrees(f"layer shaded\n{rule}\nrun r1c1\n{marks}", [{"r1c1": 2}])


@pytest.mark.parametrize(
    ("condition", "named"),
    [
        ("c == count(shaded(n) == shaded(c) for n in cells)", True),
        ("c == count(shaded(n) >= shaded(c) for n in cells)", False),
        ("any(shaded(n) for n in beside(c)) and first([n for n in beside(c) if shaded(n)]) == 2", False),
    ],
)
def test_a_long_condition_is_blind_to_the_colours_or_not(condition, named):
    model = build(parse(f'size 4\nyinyang\nrule own(c) "A rule."\n {condition}\nend\nown r2c2'))
    assert any(c.source.name == "the naming" for c in model.constraints) == named


@pytest.mark.parametrize(
    ("total", "term", "adds"),
    [
        (9, "c if shaded(c) else 0", lambda d, s: d * s),
        (17, "3 * c if shaded(c) else c", lambda d, s: d * (1 + 2 * s)),
    ],
)
def test_a_sum_of_amounts_agrees_with_every_filling(total, term, adds):
    cells = (0, 1, 2, 3, 4)
    text = f'layer shaded\nrule own(line: cells) "A sum."\n sum({term} for c in line) == {total}\nend\n'
    worlds = [
        {name(c): digits[c] for c in cells} | {f"shaded {name(c)}": sides[c] for c in cells}
        for digits in {grid[:5] for grid in full_grids(parse("size 4").board)}
        for sides in product((1,), (1,), (0, 1), (0, 1), (0, 1))
        if sum(map(adds, digits, sides)) == total
    ]
    assert_agrees(f"{text}own {names(cells)}\nis shaded r1c1 r1c2", worlds, verified=True)


def reading(text, facts):
    """The words of the direct steps, which are checked as they are told."""
    model = build(parse(f"layer shaded\n{text}\n{facts}"))
    return " ".join(step.text for step in tell(model, trim(deduce(model), full=True)))


def test_one_more_shaded_cell_needs_one_more_digit():
    rule = 'rule own(line: cells) "A sum."\n sum(c for c in line if shaded(c)) in range(1, 14)\nend\nown r1c1..r1c9'
    assert "r1c56789 are unshaded" in reading(rule, "is shaded r1c1..r1c4")


def test_cells_that_add_multiples_leave_the_last_its_remainder():
    rule = 'rule own(line: cells) "A sum."\n sum(5 * c if shaded(c) else c for c in line) == 103\nend\nown r1c1..r5c5'
    assert "is a multiple of 5" in reading(rule, "is shaded r1c1..r4c4\nis not shaded r5c5")


def test_counts_of_blocks_and_of_a_cells_own_colour_agree_with_every_shading():
    rules = (
        'rule blocks "Two boxes are shaded."\n for b in boxes: for p, q in steps(b): shaded(p) == shaded(q)\n'
        " count(shaded(first(b)) for b in boxes) == 2\nend\n"
        'rule alike(c, line: cells) "Counts."\n c == count(shaded(n) == shaded(c) for n in line)\nend\n'
    )
    line, boxes, used = (1, 2, 3, 7, 8), (0x0033, 0x00CC, 0x3300, 0xCC00), set()
    for digit, marks in ((1, "is shaded r4c2"), (4, "is shaded r2c2"), (2, "is not shaded r2c2 r4c4")):
        given, side = (
            [4 * int(cell[1]) + int(cell[3]) - 5 for cell in marks.split() if cell[0] == "r"],
            "not" not in marks,
        )
        worlds = [
            {f"shaded {name(cell)}": s >> cell & 1 for cell in range(16)}
            for s in map(sum, combinations(boxes, 2))
            if sum(s >> n & 1 == s & 1 for n in line) == digit and all(s >> cell & 1 == side for cell in given)
        ]
        text = f"layer shaded\n{rules}blocks\nalike r1c1 {names(line)}\ngiven r1c1 {digit}\n{marks}"
        used |= assert_agrees(text, worlds, verified=True)
    assert used >= {"Alike: counting", "Blocks: counting"}
