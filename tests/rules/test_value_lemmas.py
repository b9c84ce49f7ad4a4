"""The lemmas on amounts, each held to brute force from random candidates."""

from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest

from explainer.arguments.choice import argued
from explainer.model.bits import mask_of, members
from explainer.model.inference import Inference
from explainer.model.saved import Names
from explainer.propagate.position import Position
from explainer.rules.catalogue import build
from explainer.rules.layers.values.adding import adds_of, least_terms, too_dear, unlike
from explainer.rules.layers.values.amounts import Amounts
from explainer.rules.layers.values.slots import MARKED
from explainer.rules.own.unlike import Differing
from explainer.search.direct import DirectSearch
from explainer.search.solve import deduce
from tests.rules.drawings import assert_agrees, beside, name, names
from tests.rules.test_values import solutions
from tests.support import parse

WORTHS = (lambda d: 2 * d, lambda d: -d, lambda d: 0, lambda d: d // 3 * 5)


def test_least_totals_and_dear_options_hold_for_every_filling():
    random, options = Random(1), [d + side for d in range(1, 6) for side in (0, MARKED)]
    for _ in range(150):
        worth, sign, scarce = random.choice(WORTHS), random.choice((1, -1)), random.random() < 0.5
        adds = adds_of(tuple((o, worth(o - MARKED) if o > MARKED else o) for o in options))
        shared = random.sample(options, 7)
        cells = tuple((adds, mask_of(random.choice((shared, random.sample(options, 5))))) for _ in range(3))
        rows = [
            (sum(sign * adds[o] for o in row), row)
            for row in product(*(members(own) for _, own in cells))
            if len({o % MARKED for o in row}) == 3 and (not scarce or sum(o > MARKED for o in row) < 2)
        ]
        least, spare = sum(least_terms(cells, sign, scarce)), random.randrange(5)
        dear = too_dear(cells, sign, scarce, spare)
        assert all(made >= least for made, _ in rows)
        assert not any(gone >> o & 1 for made, row in rows if made <= least + spare for o, gone in zip(row, dear))
        if rows and len(set(cells)) == 1:
            assert min(rows)[0] == least
            assert cells[0][1] & ~dear[0] == mask_of(row[0] for made, row in rows if made <= least + spare)


def test_numbers_that_differ_make_no_less_than_their_bound():
    random = Random(2)
    for _ in range(100):
        masks, sign = [mask_of(random.sample(range(11, 17), 3)) for _ in range(4)], random.choice((1, -1))
        totals = [sign * sum(row) for row in product(*map(members, masks)) if len(set(row)) == 4]
        assert not totals or sign * sum(unlike(masks, sign)) <= min(totals)


def test_a_doubled_digit_is_missed_by_the_rest_of_its_cage():
    position = Position(build(parse("layer shaded\nvalue shaded = 2 * digit\ncage 47 r1c123456789\nis shaded r1c1")))
    DirectSearch(position).run(30)
    assert not position.domains[0] & ~mask_of((1, 2))


def law_of(inference):
    return getattr(getattr(inference.argument, "law", None), "technique", "")


@pytest.mark.parametrize("kind", ["doubler", "negator"])
def test_no_step_loses_a_solution_from_random_candidates(kind):
    random, every, used = Random(kind), list(solutions(kind)), set()
    cages = [(0, 1), (2, 3, 7), (4, 5, 6), (8, 12), (9, 10, 11)]
    for _ in range(4):
        values = random.choice(every)[0]
        totals = [sum(values[cell] for cell in cage) for cage in cages]
        chosen = random.sample(list(zip(totals, cages)), 3)
        lines = [f"cage {total} {names(cage)}" for total, cage in chosen if total]
        model = build(parse("\n".join([f"size 4\n{kind}s\ncandidates r1c1 12", *lines])))
        variables = list(map(Names(model).var, every[0][2]))
        worlds = [w for own, _, w in every if all(sum(own[c] for c in cage) == n for n, cage in chosen if n)]
        for _ in range(3):
            position, some = Position(model), random.choices(worlds, k=3)
            facts = {var: mask_of(w[key] for w in some) for var, key in random.sample(list(zip(variables, some[0])), 8)}
            position.apply(Inference(None, 0, facts))
            rows = [dict(zip(variables, world.values())) for world in worlds]
            rows = [row for row in rows if all(mask >> row[var] & 1 for var, mask in facts.items())]
            DirectSearch(position).run(50)
            used.update(law_of(event.inference) for event in position.trail)
            assert all(position.domains[var] >> value & 1 for row in rows for var, value in row.items()), lines
            plain = [result for result in position.derived if set(result.vars) <= set(variables)]
            assert all(result.holds([row[var] for var in result.vars]) for result in plain for row in rows), lines
    assert used >= {"A clue on digits", "House of values"}


@pytest.mark.parametrize(
    ("technique", "expected"),
    [
        ("Clue that needs a modifier", {"Clue that needs a doubler"}),
        ("Digit a clue must hold", {"Digit a clue must hold"}),
        ("What a house puts on a clue", {"Doubler a house puts on a clue", "Digit a house puts on a clue"}),
        ("Modified digits used up", {"Doubled digits used up"}),
    ],
)
def test_a_technique_follows_from_its_premises_alone(technique, expected):
    random, used, cages = Random(technique), set(), ((8, (4, 5, 6)), (8, (11, 15)))
    model = build(parse("\n".join(["size 4\ndoublers", *(f"cage {n} {names(cage)}" for n, cage in cages)])))
    find, rows = next(each.find for each in model.techniques if each.name == technique), []
    for values, grid, world in solutions("doubler"):
        if all(sum(values[c] for c in cage) == n and len({grid[c] for c in cage}) == len(cage) for n, cage in cages):
            rows.append(dict(zip(map(Names(model).var, world), world.values())))
            rows[-1] |= {amount.var: values[cell] for cell, amount in model.kept(Amounts).values.items()}
    for _ in range(60):
        position, some = Position(model), random.choices(rows, k=random.randint(2, 8))
        position.apply(
            Inference(None, 0, {v: mask_of(row[v] for row in some) for v in random.sample(list(rows[0]), 22)})
        )
        for found in filter(None, (argued(model, position.view.peers, each) for each in find(position))):
            used.add(law_of(found))
            assert position.knows(found.premises)
            for row in (row for row in rows if all(mask >> row[v] & 1 for v, mask in found.premises.items())):
                assert not found.impossible and all(mask >> row[v] & 1 for v, mask in found.conclusions.items())
    assert used == expected


@pytest.mark.parametrize(
    ("lines", "technique"),
    [
        (((8, (0, 1)),), "Clue that needs a doubler"),
        (((8, (5, 6, 7)),), "Digit a clue must hold"),
        (((5, (0, 1)), (8, (2, 3))), "House of values"),
    ],
)
def test_what_a_clue_needs_agrees_with_every_grid(lines, technique):
    worlds = [w for own, _, w in solutions("doubler") if all(sum(own[c] for c in cage) == n for n, cage in lines)]
    text = "\n".join(["doublers\ncandidates r1c1 12", *(f"cage {n} {names(cage)}" for n, cage in lines)])
    assert technique in assert_agrees(text, worlds, verified=True)


def test_a_rounded_cage_becomes_a_table_on_digits():
    rule = 'rule rough(cage: cells) "A rule."\n sum(c // 3 * 5 if shaded(c) else c for c in cage) == 5\nend'
    position = deduce(build(parse(f"size 6\nlayer shaded\n{rule}\nrough r1c1 r1c2 r3c3\nis shaded r1c1 r1c2 r3c3")))
    (table,) = (result for result in position.derived if result.vars == (0, 1, 14))
    for row in product(range(1, 7), repeat=3):
        assert table.holds(row) == (sum(d // 3 * 5 for d in row) == 5 and row[0] != row[1])


def test_a_long_run_of_totals_is_used_up_once_they_have_narrowed():
    model = build(parse("\n".join(f"unknown {letter} 1..12" for letter in "abcdefghi") + "\ncage a r1c12"))
    variables = tuple(model.variable(model.variables[-1]) for _ in range(9))
    clue = Differing(model.constraints[-1].source, variables, model, "totals").filter([0] * 81)
    run, random = mask_of(range(3, 10)), Random(3)
    assert clue.narrow((*[run] * 7, *[mask_of(range(1, 13))] * 2))[-1] == mask_of((1, 2, 10, 11, 12))
    for _ in range(30):
        row = [*random.sample(range(3, 10), 7), *random.sample((1, 2, 10, 11), 2)]
        left = clue.narrow(tuple(1 << value | run & random.getrandbits(10) for value in row))
        assert all(mask >> value & 1 for mask, value in zip(left, row))


def test_an_area_of_limited_size_takes_a_shortest_way():
    def joined(cells):
        area = {cells[0]}
        for _ in cells:
            area |= {other for cell in area for other in beside(cell) if other in cells}
        return len(area) == len(cells)

    rule = 'rule few "Five cells are shaded."\n count(shaded(c) for row in rows for c in row) == 5\nend\nfew'
    areas, random, used = list(filter(joined, combinations(range(16), 5))), Random(4), set()
    model = build(parse(f"size 4\nlayer shaded\nconnected shaded\n{rule}"))
    flags = [Names(model).var(f"shaded {name(cell)}") for cell in range(16)]
    for _ in range(60):
        *inside, outside = random.sample(range(16), random.choice((3, 4)))
        (position := Position(model)).apply(Inference(None, 0, {flags[c]: 2 for c in inside} | {flags[outside]: 1}))
        DirectSearch(position).run(40)
        used.update(law_of(event.inference) for event in position.trail)
        for area in (area for area in areas if set(inside) <= set(area) and outside not in area):
            assert not position.failed
            assert all(position.domains[flag] >> (cell in area) & 1 for cell, flag in enumerate(flags))
    assert "Shortest way" in used


def test_a_bound_on_a_circle_gives_only_what_its_arrow_makes():
    model = build(parse("size 6\ndoublers\narrow r1c1 -> r1c2 r1c3"))
    position, circle = Position(model), model.kept(Amounts).values[0].var
    clue = next(each for each in position.filters if each.source.name.startswith("the arrow"))
    found = argued(model, position.view.peers, replace(clue.infer(position.domains), conclusions={circle: ~0b110}))
    assert found.argument.law.says.endswith("We get at least 1 + 2 = 3 from r1c2 and r1c3, so {result}.")
