import re
import subprocess
import sys
from pathlib import Path

import pytest

from explainer.language import limits
from explainer.language.grammars import grammar, keywords
from explainer.language.lines import blocks, quote
from explainer.language.parser import parse
from explainer.language.statements import by_grammar, parse_statement
from explainer.model.errors import PuzzleError

GRID = "size 4\ngrid\n1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4\nend\n"


def names(text):
    puzzle = parse(text)
    return " ".join(map(puzzle.board.name, puzzle.clues[0].cells))


def error_of(text):
    with pytest.raises(PuzzleError) as caught:
        parse(text)
    return caught.value


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("r1c1..r1c3", "r1c1 r1c2 r1c3"),
        ("r3c1..r1c3", "r3c1 r2c2 r1c3"),
        ("r12c34", "r1c3 r1c4 r2c3 r2c4"),
        ("R2C2,r1c1", "r2c2 r1c1"),
        ("r1c1…r1c3", "r1c1 r1c2 r1c3"),
        ("r1c1\tr1c2\xa0r1c3  # r1c4", "r1c1 r1c2 r1c3"),
    ],
)
def test_cells(cells, expected):
    assert names(f"thermo {cells}") == expected


@pytest.mark.parametrize("digits", ["1 2 3", "123", "1..3", "1, 2..3"])
def test_digits(digits):
    assert parse(f"candidates r1c1 {digits}").clues[0].digits == (1, 2, 3)


def test_arguments_are_sorted_by_type():
    arrow, xsum = parse("arrow r1c1 r1c2 → r2c2\nXSUM 20 Row 3 from left").clues
    assert arrow.groups == ((0, 1), (10,))
    assert (xsum.kind, xsum.line, xsum.numbers, xsum.words) == ("xsum", 2, (20, 3), ("row", "from", "left"))


def test_a_comma_before_a_statement_does_not_hide_it():
    assert [clue.kind for clue in parse(", antiknight").clues] == ["antiknight"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'"A \"B\" # \\"', 'A "B" # \\'),
        ("“Mixed Case”", "Mixed Case"),
        ('"Half”', "Half"),
        ('"The “Z” — pun…"', "The “Z” — pun…"),
        ('"a\x1b[0m"', "a [0m"),
    ],
)
def test_text(written, meant):
    assert parse(f"title {written}").title == meant
    assert parse(f"title {quote(meant)}").title == meant


@pytest.mark.parametrize("line", ['title "A \\" b"', ' NOTE"x"', 'author ""', 'source "y" # z', "size 6", " Size  4"])
def test_headings_mean_the_same_with_and_without_the_grammar(line):
    head = next(blocks(line)).head
    assert parse_statement(head, 9, []) == by_grammar(head, 9, [])


def test_a_classic_is_read_without_importing_lark():
    text = 'title "T"\n' + GRID
    script = f"import sys, explainer.formats as f; f.read_text({text!r}); f.read('1' * 81); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "explainer.language.parser" in modules
    assert not {"lark", "markdown_it", "z3"} & set(modules)


def test_board():
    puzzle = parse(GRID + "given r1c2 2\ndigits 1..6")
    assert [(g.cell, g.value, g.line) for g in puzzle.givens] == [
        (0, 1, 2),
        (6, 2, 2),
        (9, 3, 2),
        (15, 4, 2),
        (1, 2, 9),
    ]
    assert puzzle.board.digits == (1, 2, 3, 4, 5, 6)
    assert puzzle.board.boxes[1] == (2, 3, 6, 7)
    assert parse("size 6\nboxes 3x2").board.boxes[0] == (0, 1, 6, 7, 12, 13)
    assert parse("size 5").board.boxes == parse("boxes none").board.boxes == ()
    assert parse("size 4\nregions\naaab\nAbbb\ncccd\ncddd\nend").board.boxes[0] == (0, 1, 2, 4)


def test_an_ellipsis_in_a_grid_is_three_blanks():
    assert [g.cell for g in parse("size 4\ngrid\n1…\n…2\n_ * 0 3\n│.4│..│\nend").givens] == [0, 7, 11, 13]


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("\nbitclok r4c4 up", 2, 1, "did you mean bitclock?"),
        ("bitclock r4c4 upp", 1, 15, "did you mean up?"),
        ("size 4\nodd r1c1 r5c1", 2, 10, "r5c1 is off the 4×4 grid"),
        ("odd r10c1", 1, 5, "off the 9×9 grid"),
        ("thermo r1c1..r2c3", 1, 8, "share no row, column or diagonal"),
        ("arrow r1c1 r1c2", 1, 16, 'expected "->"'),
        ('title "Open', 1, 7, "never closed"),
        ("title “Open", 1, 7, "never closed"),
        ("title 'Single'", 1, 7, "double quotes"),
        ("size 3", 1, 1, "from 4 to 9"),
        ("size 4\nsize 4", 2, 1, "already stated on line 1"),
        ("boxes 0011x9", 1, 1, "not 11×9"),
        ("digits 1..5", 1, 1, "at least 9 different digits"),
        ("given r1c1 27", 1, 1, "scells"),
        ("grid\n1234", 1, 1, 'no "end"'),
        ("end", 1, 1, "closes no block"),
        ("grid\n1...\n....\n....\n....\nend", 2, 4, 'add "size 4"'),
        ("size 4\ngrid\n1..5\n....\n....\n....\nend", 3, 4, "not one of this puzzle's digits"),
        ("size 4\nregions\naaaa\nabbb\ncccc\ndddd\nend", 4, 1, "region A has 5 cells"),
        ("antiknight\n1 . . 4", 2, 1, 'between a line "grid"'),
        ("My best yet\nantiknight", 1, 1, 'title "..."'),
    ],
)
def test_an_error_names_its_place_and_cause(text, line, column, cause):
    error = error_of(text)
    assert (error.line, error.column) == (line, column)
    assert cause in error.cause


def test_an_error_points_at_its_place():
    assert str(error_of("odd r0c1")).splitlines()[1:] == ["  odd r0c1", "      ^"]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("odd r1c1\n" * (limits.MAX_STATEMENTS + 1), limits.MAX_STATEMENTS),
        ("#" * (limits.MAX_LINE_CHARACTERS + 1), limits.MAX_LINE_CHARACTERS),
        ("\n" * (limits.MAX_PUZZLE_CHARACTERS + 1), limits.MAX_PUZZLE_CHARACTERS),
        ("odd" + " r1c1" * (limits.MAX_CELLS_IN_STATEMENT + 1), limits.MAX_CELLS_IN_STATEMENT),
        ("sum 1" + "0" * 4500 + " r1c1", limits.MAX_NUMBER),
    ],
    ids=["statements", "line", "puzzle", "cells", "number"],
)
def test_past_a_limit_comes_a_refusal_that_states_it(text, limit):
    assert f"at most {limit:,}" in error_of(text).cause


def test_the_reference_names_every_word_of_the_grammar():
    page = (Path(__file__).parent.parent / "docs" / "language.md").read_text(encoding="utf-8")
    assert keywords() <= set(re.findall("[a-z]+", " ".join(re.findall("`([^`\n]+)`", page))))


@pytest.mark.parametrize("state", ["damaged", "no folder"])
def test_a_puzzle_is_read_whatever_the_state_of_the_parsers_cache(state, tmp_path, monkeypatch):
    folder = tmp_path / "cache"
    monkeypatch.setattr("platformdirs.user_cache_path", lambda _: folder)
    if state == "damaged":
        grammar.__wrapped__("puzzle", "statement", "call")
        (table,) = folder.iterdir()
        table.write_bytes(table.read_bytes()[:5000])
    else:
        folder.write_text("a file is in the way")
    parser = grammar.__wrapped__("puzzle", "statement", "call")
    assert parser.parse("cage 3 r1c1 r1c2", start="statement").children[0].children[:2] == ["cage", "3"]
