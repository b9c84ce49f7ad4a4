"""In a crowd of clues, z3 is given the later ones only as it needs them."""

from support import brute_force, guide_of, solutions

FILLER = "size 4\n" + "sum 10 r1c1..r1c4\n" * 250


def test_clues_that_were_held_back_still_count():
    late = "given r1c1 1\nthermo r2c1 r3c1 r4c1\ncage 5 r1c3 r1c4\ngreater r3c3 r3c4\n"
    assert sorted(solutions(FILLER + late, 300)) == sorted(brute_force("size 4\n" + late)) != []


def test_a_clash_among_them_is_found():
    assert not solutions(FILLER + "greater r1c1 r1c2\ngreater r1c2 r1c1\n", 1)


def test_a_conflict_in_a_crowd_is_minimal():
    clash = guide_of(FILLER + "greater r1c1 r1c2\ngreater r3c3 r3c4\ngreater r1c2 r1c1\n").clash
    assert clash.lines == [252, 254] and clash.minimal
