"""The lemmas that read a clue together with the shape of a shading, held to brute force on a 4×4 or a line."""

import json
from itertools import groupby, permutations, product
from random import Random

import pytest

from explainer.language.parser import parse
from explainer.model.bits import mask_of
from explainer.model.constraints import Named
from explainer.proof.verify import first_fault
from explainer.propagate.position import Position
from explainer.rules.catalogue import build
from explainer.rules.layers.spotting import Later, Spotter
from tests.rules.drawings import names
from tests.rules.test_layers import seen, shadings
from tests.support import full_grids, guide_of, saved

SUM = 'rule adds(total: number, line: cells) "A sum."\n sum(c for c in line if shaded(c)) == total\nend\n'
BULB = 'rule bulb(b, line: cells) "A sum."\n sum(c for c in line if not shaded(c)) == b\nend\n'
COUNT = 'rule counts(b, line: cells) "A count."\n count(shaded(c) for c in line) == b\nend\n'
TIES = 'rule alike(a, b) "A."\n shaded(a) == shaded(b)\nend\nrule unlike(a, b) "U."\n shaded(a) != shaded(b)\nend\n'
LOW = 'rule low(n: number, line: cells) "Low is shaded."\n for c in line: shaded(c) == (c <= n)\nend\n'
VIEW = (
    'rule view(c) "Sees."\n c == 1 + sum(len(leading(n for n in r if shaded(n) == shaded(c))) for r in rays(c))\nend\n'
)
FRAME = (
    'rule frame(total: number, line: cells) "The first two of one colour."\n'
    " (count(shaded(c) for c in line) >= 2 and sum(take([c for c in line if shaded(c)], 2)) == total)"
    " or sum(take([c for c in line if not shaded(c)], 2)) == total\nend\n"
)
RUNS = 'rule own(ns: numbers, line: cells) "R."\n [sum(r) for r in runs(c for c in line if shaded(c))] == ns\nend\n'
FIRST = 'rule own(n: number, line: cells) "F."\n sum(first(runs(c for c in line if shaded(c)))) <= n\nend\n'


def lemmas_hold(model, worlds, random, turns):
    """Asks every lemma about positions near some worlds. Each must hold in all the worlds that meet its premises alone.

    A world has a value for each variable that matters. Gives the names of the lemmas that had something to say.
    """
    having = {var: {} for var in worlds[0]}
    for number, world in enumerate(worlds):
        for var, value in world.items():
            having[var].setdefault(value, []).append(number)
    having = {var: {value: mask_of(some) for value, some in own.items()} for var, own in having.items()}

    def meeting(facts):
        left = (1 << len(worlds)) - 1
        for var, mask in facts.items():
            left &= sum(some for value, some in having[var].items() if mask >> value & 1)
        return left

    view, used = Position(model).view, set()
    spotters = [view.filter_of(c) for c in model.constraints if isinstance(c, Spotter) and having.keys() >= {*c.vars}]
    for _ in range(turns):
        world, domains, share = random.choice(worlds), model.domains(), random.uniform(0.1, 0.7)
        for var, value in world.items():
            if len(model.variables[var].labels) > 2 and not model.is_cell(var):  # a count
                domains[var] &= mask_of(range(max(0, value - random.randint(0, 1)), value + random.randint(1, 2)))
            elif random.random() < share:
                true = 1 << (value if random.random() < 0.9 else random.choice(worlds)[var])
                domains[var] &= true | random.getrandbits(10) * model.is_cell(var) * random.getrandbits(1)
        for each in (each for spotter in spotters for each in spotter.news(spotter.pick(domains))):
            whole = each.told(domains) if isinstance(each, Later) else each
            for found in (whole, *([whole.cut([*(whole.shows or ())][:1], model.domains())] if whole.cut else [])):
                assert not any(domains[var] & ~mask for var, mask in found.premises.items()), found.law
                possible = meeting(found.premises)
                assert possible == (0 if found.shows is None else possible & meeting(found.shows)), found.law
                used.add(found.law.technique)
    return used


def with_counts(model, world, first):
    """The world, with the number of shaded cells in each portion."""
    counts = ((var, variable.near) for var, variable in enumerate(model.variables) if " among " in variable.key)
    return world | {var: sum(world[first + cell] for cell in cells) for var, cells in counts}


@pytest.mark.parametrize(
    ("rules", "wanted"),
    [
        ("yinyang", {"Counted stretch of border", "Two changes of colour", "Room to grow", "Tied pair in a 2×2"}),
        ("cave", set()),
        ("layer shaded\nconnected shaded\nno2x2 shaded", set()),
    ],
)
def test_counts_and_ties_against_the_shape_hold_of_every_shading(rules, wanted):
    lines = (range(4), range(12, 16), range(1, 16, 4), (5, 6, 7, 10, 11))
    text = f"size 4\n{rules}\n{COUNT}{TIES}alike r2c2 r2c3\nunlike r3c3 r4c3\n"
    text = text.replace("== b\n", "<= b\n") + "".join(f"counts r3c1 {names(line)}\n" for line in lines)
    model = build(parse(text))
    fitting = (s for s in shadings(rules) if s >> 5 & 1 == s >> 6 & 1 and s >> 10 & 1 != s >> 14 & 1)
    worlds = [with_counts(model, {16 + cell: s >> cell & 1 for cell in range(16)}, 16) for s in fitting]
    assert lemmas_hold(model, worlds, Random(2), 250) >= wanted | {"None to spare", "Stranded cell"}


@pytest.mark.parametrize(
    ("text", "cells", "holds"),
    [
        (SUM + "adds 5 r1c1..r1c4", range(4), lambda d, s: sum(d[c] * s[c] for c in range(4)) == 5),
        (SUM + "adds 9 r1c1..r4c4", (0, 5, 10, 15), lambda d, s: sum(d[c] * s[c] for c in s) == 9),
        (BULB + "bulb r2c1 r1c2..r1c4", (1, 2, 3), lambda d, s: sum(d[c] * (1 - s[c]) for c in s) == d[4]),
        (COUNT + "counts r2c1 r1c1..r1c4", range(4), lambda d, s: sum(s.values()) == d[4]),
        (LOW + "low 1 r1c1..r1c4", range(4), lambda d, s: all(s[c] == (d[c] <= 1) for c in s)),
    ],
)
def test_what_a_clue_says_of_a_count_holds_of_every_filling(text, cells, holds):
    model = build(parse(f"size 4\nlayer shaded\nconnected shaded\n{text}"))
    worlds = [
        with_counts(model, {c: grid[c] for c in (*cells, 4)} | {16 + c: side for c, side in sides.items()}, 16)
        for grid in full_grids(model.board)
        for sides in (dict(zip(cells, each)) for each in product((0, 1), repeat=len(cells)))
        if holds(grid, sides)
    ]
    assert any(technique.endswith("how many cells") for technique in lemmas_hold(model, worlds, Random(3), 100))


def test_what_a_line_of_sight_says_with_the_shape_holds_of_every_shading():
    model = build(parse(f"size 4\nyinyang\n{VIEW}view r1c1\nview r4c2\nis shaded r3c3"))
    worlds = [
        {16 + cell: s >> cell & 1 for cell in range(16)} | {cell: seen(s, cell) for cell in (0, 13)}
        for s in shadings("yinyang")
        if seen(s, 0) <= 4 >= seen(s, 13)
    ]
    model.constraints = [c for c in model.constraints if c.source.law.technique != "Given"]
    assert lemmas_hold(model, worlds, Random(5), 200) >= {"Never alone", "Counted stretch of border"}


def test_a_colour_is_named_where_most_follows_and_verified_wherever_it_was_named():
    alike = "".join(f"alike r3c{c} r3c{c + 1}\n" for c in (1, 2))
    guide = guide_of(f"size 4\ngrid\n1234\n3412\n2143\n4321\nend\nyinyang\n{TIES}{alike}")
    (named,) = (c for c in guide.model.constraints if isinstance(c, Named))
    assert named.vars[0] - 16 in range(8, 11)
    text, named.vars = json.dumps(saved(guide)), (16,)
    assert first_fault(guide.model, json.loads(text)) is None
    twice = json.loads(text)
    naming = next(step for step in twice["steps"] if "only a name" in step["text"])
    (part,) = (part for part in naming["parts"] or [naming] if not part.get("premises") and part.get("facts"))
    again = {"number": len(twice["steps"]) + 1, "parts": [], "facts": {"shaded r1c1": ["yes"]}, "argument": None}
    twice["steps"].append(naming | part | again | {"scope": ["shaded r1c1"]})
    assert "does not follow" in str(first_fault(guide.model, twice))


@pytest.mark.parametrize(("drawing", "reads"), [("layer shaded", "shaded"), ("loop", "on")])
def test_a_conflict_needs_the_drawing_that_its_rules_read(drawing, reads):
    rules = f'rule yes(c) "Y."\n {reads}(c)\nend\nrule nay(c) "N."\n not {reads}(c)\nend\n'
    assert guide_of(f"size 4\n{drawing}\n{rules}yes r1c1\nnay r1c1").verdict == "broken"


def runs(digits, sides):
    return [sum(d for d, _ in run) for side, run in groupby(zip(digits, sides), lambda pair: pair[1]) if side]


def framing(total, digits, sides):
    """The colours whose first two digits make the total."""
    firsts = ([d for d, side in zip(digits, sides) if side == colour][:2] for colour in (0, 1))
    return [colour for colour, two in enumerate(firsts) if two[1:] and sum(two) == total]


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        (RUNS + "own 3 7 r1c1..r1c6", lambda d, s: [()] * (runs(d, s) == [3, 7])),
        (FIRST + "own 4 r1c6..r1c1", lambda d, s: [()] * (0 < sum(runs(d, s)[-1:]) <= 4)),
        (FRAME + "frame 6 r1c1..r1c6", lambda d, s: product(framing(6, d, s))),
        (
            FRAME + "frame 3 r1c1..r1c6\nframe 4 r1c6..r1c1",
            lambda d, s: product(first, framing(4, d[::-1], s[::-1])) if (first := framing(3, d, s)) else (),
        ),
    ],
)
def test_a_clue_with_layouts_and_its_lemmas_agree_with_every_line(text, choices):
    model = build(parse(f"size 6\nlayer shaded\nno2x2 shaded\n{text}"))
    stated = [c for c in model.constraints if c.source.silent and c.source.lines[0] > 3 and len(c.vars) > 11]
    chosen = [var for var, variable in enumerate(model.variables) if variable.key.endswith(" colour")]
    random, worlds = Random(4), []
    assert stated
    for digits, sides in product(permutations(range(1, 7)), list(product((0, 1), repeat=6))):
        fitting = list(choices(digits, sides))
        if fitting or random.random() < 0.002:
            line = dict(enumerate(digits)) | dict(enumerate(sides, 36))
            worlds += (with_counts(model, line | dict(zip(chosen, own)), 36) for own in fitting)
            for own in product((0, 1), repeat=len(chosen)) if not fitting or random.random() < 0.01 else ():
                values = line | dict(zip(chosen, own))
                assert all(c.holds([values[var] for var in c.vars]) for c in stated) == (own in fitting)
    assert any(technique.endswith("which cells count") for technique in lemmas_hold(model, worlds, random, 60))
