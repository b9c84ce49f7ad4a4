"""Holds each filter to trying every filling."""

from itertools import combinations, product
from random import Random

import pytest

from explainer.arguments.subject import LaidOut
from explainer.language.parser import parse
from explainer.model.bits import mask_of, members
from explainer.model.constraints import Joint, Sum
from explainer.model.model import Model
from explainer.propagate.filters.choice import filter_for, joint_filter
from explainer.propagate.filters.fillings import FillingsFilter, fillings
from explainer.propagate.filters.scans import ScanFilter
from explainer.propagate.filters.sums import SumFilter
from explainer.propagate.position import Position
from explainer.propagate.subsets import digit_sets
from explainer.rules.catalogue import build
from tests.propagate.constraints import MAKERS, SOURCE, a_scan, a_sum, a_table, some_masks

MODEL = Model(parse("size 6"))
PEERS = Position(MODEL).view.peers
ROW, DIAGONAL = range(6), (0, 9, 13, 22, 26, 35)  # cells that all see each other, and cells of which none do


def exact(pieces, variables, masks):
    """The candidates that some filling uses, with cells that see each other kept apart."""
    clashes = [(a, b) for a, b in combinations(variables, 2) if PEERS[a] >> b & 1]
    rows = [
        row
        for row in product(*map(members, masks))
        for value in [dict(zip(variables, row))]
        if all(value[a] != value[b] for a, b in clashes) and all(p.holds([value[v] for v in p.vars]) for p in pieces)
    ]
    return tuple(map(mask_of, zip(*rows))) or None


def compare(clue, pieces, random, exactly, rounds=12):
    """Returns how many of the tries narrowed anything, and how many left nothing."""
    narrowed = emptied = 0
    for _ in range(rounds):
        masks = some_masks(random, MODEL, clue.vars)
        found, truth = clue.narrow(masks), exact(pieces, clue.vars, masks)
        if exactly:
            assert found == truth
        else:
            assert found is None or all(after & ~before == 0 for before, after in zip(masks, found))
            assert truth is None or found and all(true & ~after == 0 for true, after in zip(truth, found))
        narrowed += found not in (None, masks)
        emptied += found is None
    return narrowed, emptied


def hold(make_filter, make, pool, exactly):
    outcomes = []
    for seed in range(40):
        random = Random(seed)
        constraint = make(random, MODEL, random.sample(pool, random.randint(1, 5)))
        outcomes.append(compare(make_filter(constraint), [constraint], random, exactly))
    assert all(map(sum, zip(*outcomes))), "the tries never narrowed, or never failed"


@pytest.mark.parametrize("make", MAKERS, ids=lambda make: make.__name__)
@pytest.mark.parametrize("pool", [ROW, range(18), range(36)])
def test_the_chosen_filter_keeps_every_filling(make, pool):
    hold(lambda constraint: filter_for(MODEL, constraint, PEERS), make, pool, exactly=False)


@pytest.mark.parametrize("make", MAKERS, ids=lambda make: make.__name__)
def test_the_chosen_filter_is_exact_where_no_cells_see_each_other(make):
    hold(lambda constraint: filter_for(MODEL, constraint, PEERS), make, DIAGONAL, exactly=True)


@pytest.mark.parametrize("make", MAKERS, ids=lambda make: make.__name__)
def test_a_list_of_fillings_is_exact(make):
    hold(lambda c: FillingsFilter(SOURCE, [c], *fillings(MODEL, [c], PEERS), 0), make, range(18), exactly=True)


@pytest.mark.parametrize(("pool", "exactly"), [(ROW, True), (DIAGONAL, True), (range(18), False)])
def test_a_scan(pool, exactly):
    hold(lambda constraint: ScanFilter(MODEL, constraint, PEERS, 0), a_scan, pool, exactly)


@pytest.mark.parametrize(("pool", "exactly"), [(DIAGONAL, True), (ROW, False), (range(18), False)])
def test_a_sum(pool, exactly):
    hold(lambda constraint: SumFilter(constraint, PEERS, 0), a_sum, pool, exactly)


def test_a_cage_is_exact_among_open_cells():
    for seed in range(60):
        random = Random(seed)
        cage = a_sum(random, MODEL, random.sample(ROW, random.randint(2, 5)), weights=(1,))
        masks = some_masks(random, MODEL, cage.vars, fewest=2)
        assert SumFilter(cage, PEERS, 0).narrow(masks) == exact([cage], cage.vars, masks)


def test_a_sum_of_two_groups_is_exact_among_open_cells():
    """Its groups make runs of totals in some tries, and have gaps in others."""
    for seed in range(40):
        random = Random(seed)
        weight, total = random.choice([1, -1, 2, -3]), random.randint(-4, 4)
        total += 14 + 7 * weight
        low, high = random.choice([(total, total), (None, total), (total, None), (total, total + 2)])
        clue = Sum(SOURCE, (0, 1, 2, 21, 22, 29), (1, 1, 1, weight, weight, 1), low, high)
        masks = some_masks(random, MODEL, clue.vars, fewest=2)
        assert SumFilter(clue, PEERS, 0).narrow(masks) == exact([clue], clue.vars, masks)


@pytest.mark.parametrize(
    "text",
    ["size 6\nsandwich {} row 1", "size 6\nxsum {} row 1 from left", "size 4\ndigits 1..6\nxsum {} row 1 from left"],
)
def test_layouts_leave_what_the_scan_does(text):
    outcomes = set()
    for total in range(1, 15):
        random, position = Random(total), Position(build(parse(text.format(total))))
        for laid in (each for each in position.filters if isinstance(each, LaidOut)):
            for _ in range(20):
                masks = some_masks(random, position.model, laid.vars, fewest=3)
                assert laid.narrow(masks) == (found := laid.whole.narrow(masks))
                assert laid.allows(masks) == bool(found)
                outcomes.add(bool(found))
    assert outcomes == {True, False}


def test_a_sum_that_is_asked_often_stays_sound():
    for seed in range(8):
        random = Random(seed)
        total = a_sum(random, MODEL, random.sample(ROW, 3), weights=(1,))
        compare(filter_for(MODEL, total, PEERS), [total], random, exactly=False, rounds=80)


def test_the_pieces_of_a_joint_are_read_together():
    outcomes = []
    for seed in range(30):
        random = Random(seed)
        cells = random.sample(range(18), 4)
        pieces = tuple(a_table(random, MODEL, random.sample(cells, random.randint(1, 3))) for _ in range(3))
        outcomes.append(compare(joint_filter(MODEL, Joint(SOURCE, pieces), PEERS), pieces, random, exactly=True))
    assert all(map(sum, zip(*outcomes)))


def test_digit_sets():
    random, model = Random(0), Model(parse(""))
    for _ in range(150):
        masks = some_masks(random, model, range(random.randint(1, 5)))
        total = random.choice([None, random.randint(3, 30)])
        rows = [row for row in product(*map(members, masks)) if len(set(row)) == len(row)]
        assert digit_sets(masks, total) == sorted({tuple(sorted(row)) for row in rows if total in (None, sum(row))})


def test_clues_of_one_shape_share_their_fillings_only_if_their_cells_see_each_other_alike():
    model = build(parse("sum 4 r1c1 r1c2\nsum 4 r5c1 r5c2\nsum 4 r7c1 r8c5\nsum 5 r9c1 r9c2"))
    peers = Position(model).view.peers
    sums = [piece for piece in model.constraints if isinstance(piece, Sum)]
    first, second, apart, other = (fillings(model, [total], peers) for total in sums)
    assert first == ([0, 1], [(1, 3), (3, 1)])
    assert second == ([36, 37], [(1, 3), (3, 1)])
    assert apart[1] == [(1, 3), (2, 2), (3, 1)]
    assert other[1] == [(1, 4), (2, 3), (3, 2), (4, 1)]
