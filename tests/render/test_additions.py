"""A new sum is reached by small ones, and says what cancels."""

from explainer.render.steps import tell
from explainer.techniques.sums.innies import derivation, ledger_of
from tests.support import start


def worded(text, houses, clues):
    """With so many of each house, and of each clue in the order written."""
    ledger = ledger_of(position := start(text))
    chosen = {
        entry: houses[key] for unit, entry in ledger.houses.items() if (key := unit.constraint.source.house) in houses
    }
    found = derivation(position, ledger.combined(chosen | dict(zip(ledger.clues, clues))))
    return tell(position.model, [found])[0].text


def test_two_houses_drop_what_they_share_and_each_takes_its_own_clues():
    text = worded(
        "arrow r9c1 -> r9c2 r9c3\narrow r9c9 -> r9c8 r9c7\ncage 24 r7c4 r7c5 r8c4 r8c5",
        {"r9": 1, "b8": -1},
        [-1, -1, 1],
    )
    assert text.startswith("Row 9 has the same total as box 8. Drop r9c456 from both.")
    assert "r9c23 and r9c78 count as their circles, so the rest of row 9 comes to 2×r9c1 + 2×r9c9" in text
    assert "With the 24 cage at r7c4, the rest of box 8 comes to r7c6 + r8c6 + 24" in text


def test_what_cancels_is_named():
    text = worded("arrow r6c1 -> r7c2 r7c3 r8c3\narrow r9c4 -> r9c3 r9c2", {"c1": 1, "b7": -1}, [1, 1])
    assert "r6c1 cancels, leaving" in text


def test_an_arrow_whose_circle_is_placed_is_a_total():
    text = worded("arrow r4c9 -> r3c9 r2c8\ngiven r4c9 9\ngiven r1c7 2", {"b3": 1}, [-1])
    assert "Take away the 2 in r1c7 and the arrow from r4c9 (9). That leaves" in text and "45 − 2 − 9 = 34" in text


def test_a_placed_circle_in_the_house_is_taken_away_once():
    text = worded("arrow r1c1 -> r1c2 r1c3\narrow r1c1 -> r2c1 r3c1\ngiven r1c1 5", {"b1": 1}, [-1, -1])
    assert "away the 5 in r1c1, and the arrows" in text and "45 − 5 − 10 = 30" in text


def test_a_cell_of_a_cage_outside_the_house_comes_off_its_total():
    text = worded("cage 11 r1c5 r1c6 r1c7\ncage 16 r3c4 r3c5 r3c6", {"b2": 1}, [-1, -1])
    assert "(11 + 16) cover box 2, with r1c7 sticking out. So r1c4 + r2c456 + 27 = r1c7 + 45" in text
    assert text.endswith("= r1c7 + 18.")


def test_a_sum_of_one_cell_ends_in_its_digit():
    innie = worded("cage 20 r1c1..r1c4\ncage 18 r1c5..r1c8", {"r1": 1}, [-1, -1])
    outie = worded("cage 22 r1c1..r1c4\ncage 28 r1c5..r1c9 r2c9", {"r1": 1}, [-1, -1])
    assert innie.endswith("leaves r1c9 = 7 (45 − 38).") and outie.endswith("sticking out. So r2c9 = 5 (50 − 45).")


def test_many_arrows_count_as_their_circles():
    arrows = "arrow r2c1 -> r1c1 r1c2\narrow r2c4 -> r1c4 r1c5\narrow r2c7 -> r1c7 r1c8"
    assert "The arrows in r1c12, r1c45 and r1c78 count as their circles, so" in worded(arrows, {"r1": 1}, [-1] * 3)


def test_the_gap_between_unequal_groups_of_houses_is_worked_out():
    text = worded("cage 20 r1c4..r1c7", {"r1": 1, "c1": 1, "b1": -1}, [-1])
    assert "make 90, counting r1c1 twice, and box 1 makes 45." in text
    assert "Drop the five cells that they share, and the gap is still 45." in text


def test_a_total_that_cancels_gets_no_letter():
    text = worded("regionsum r1c2..r1c5", {}, [1, -1])
    assert text == "The line from r1c2 gives r1c2 + r1c3 = r1c4 + r1c5."


def test_a_long_sum_keeps_the_cells_of_one_house_together():
    text = worded("arrow r7c1 -> r6c1 r5c2 r4c3\narrow r7c2 -> r6c2 r5c3", {"b4": 1}, [-1, -1])
    assert text.endswith("so r4c1 + r4c2 + r5c1 + r6c3 + r7c1 + r7c2 = 45.")


def test_cages_side_by_side_are_one_sum_at_once():
    text = worded("cage 10 r8c7 r8c8\ncage 5 r9c8 r9c9", {}, [1, 1])
    assert text == "Together, the cages at r8c7 and r9c8 give r8c7 + r8c8 + r9c8 + r9c9 = 10 + 5 = 15."


def test_a_cage_is_taken_from_a_diagonal_in_one_sentence():
    text = worded("cage 20 r1c1..r1c4\nlittlekiller 9 r1c2 r2c1", {}, [1, -1])
    assert text.startswith("The 20 cage at r1c1 less the 9 diagonal from r1c2 leaves ")


def test_an_equal_cell_is_written_in_and_nothing_is_said_to_cancel():
    text = worded("cage 20 r1c1..r1c4\narrow r5c5 -> r1c1", {}, [1, -1])
    assert "Write r5c5 for r1c1" in text and "cancel" not in text and text.endswith("r1c2 + r1c3 + r1c4 + r5c5 = 20.")
