from tests.rules.small_clues import hold_to_plain_meaning, refusal, walk


def test_marks_are_sound():
    hold_to_plain_meaning(
        lambda random, board: random.choice(["odd {}", "even {}", "candidates {} 124"]).format(walk(random, board, 2))
    )


def test_refusals():
    assert "not one of" in refusal("size 4\ncandidates r1c1 15")
    assert "no defined meaning" in refusal("scells\nodd r1c1")
