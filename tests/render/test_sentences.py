"""The only tests of a step's wording. Each asks for a property or a key phrase, never a whole sentence."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from explainer.formats import read_text
from explainer.model.argument import Addition, Bound, Extreme
from explainer.model.bits import mask_of
from explainer.model.constraints import Sum
from explainer.model.phrases import grouped, spans
from explainer.plan.polishing import polished
from explainer.plan.steps import plan
from explainer.render.blocks import plain
from explainer.render.casework import CEILING
from explainer.render.guide import write
from explainer.render.markdown import step_body, to_markdown
from explainer.render.saving import to_json
from explainer.render.sentences.words import Words
from explainer.render.sentences.words import tell as sentence
from explainer.render.steps import tell, worded
from explainer.techniques.classic.singles import naked, pointing
from tests.rules.small_clues import said
from tests.support import (
    GARBLED,
    LAST_RESORTS,
    assert_well_worded,
    corpus_guide,
    every_part,
    guide_of,
    parts_of,
    start,
    told,
    words_of,
)

NAMES = ("small-sums", "mixed-lines", "kropki-6x6", "classic-lookahead", "classic-wings", "fog-6x6", "quiver")
CLASSIC = Path(__file__).parents[2] / "corpus" / "classic-wings.puzzle"
NO_SEVEN = [1, 2, 3, 4, 5, 6, 8, 9]
HARD = "100007090030020008009600500005300900010080002600004000300000010040000007007000300"


@pytest.mark.parametrize("name", NAMES)
def test_every_step_is_well_formed(name):
    steps = corpus_guide(name).steps
    for part in every_part(parts_of(steps)):
        assert_well_worded(part)
    for step in steps:
        for text in (plain(block.text) for block in step.blocks):
            assert not GARBLED.search(text) and not any(phrase in text for phrase in LAST_RESORTS), text
            assert step.tier != "direct" or "suppose" not in text.lower(), text


@pytest.mark.parametrize("name", NAMES)
def test_no_step_is_long(name):
    for step in corpus_guide(name).steps:
        assert len(" ".join(step_body(step)).split()) <= 400
        assert all(len(words_of(part).split()) <= 100 for part in step.parts if not part.branches)


@pytest.mark.parametrize("name", NAMES)
def test_every_step_that_is_pointed_to_comes_earlier(name):
    for step in corpus_guide(name).steps:
        lists = re.findall(r"(?<!need this in )\bsteps? (\d[\d–, and]*)", " ".join(step_body(step)))
        assert all(0 < int(number) < step.number for number in re.findall(r"\d+", " ".join(lists)))


@pytest.mark.parametrize("name", NAMES)
def test_the_arithmetic_that_is_shown_is_right(name):
    text = " ".join(step.text for step in corpus_guide(name).steps)
    for terms, made in re.findall(r"(?<![+−×] )(?<![\w×(])(\d+(?: [+−] \d+)+) = (\d+)(?![\w×]| [+−])", text):
        assert sum(map(int, terms.replace("− ", "-").replace("+ ", "").split())) == int(made), terms


@pytest.mark.parametrize("name", NAMES)
def test_a_derived_sum_comes_just_before_its_first_use(name):
    parts = parts_of(corpus_guide(name).steps)
    for index, part in enumerate(parts):
        if isinstance(part.inference.argument, Addition):
            user = next(later for later in parts[index + 1 :] if not isinstance(later.inference.argument, Addition))
            sums = [each.inference.derives for each in parts[index : parts.index(user)]]
            assert any(total in user.inference.grounds for total in sums)


def test_a_guide_in_letters_names_no_digit():
    puzzle = read_text(CLASSIC.read_text())
    guide = write(replace(puzzle, board=replace(puzzle.board, letters=tuple("ABCDEFGHI"))))
    text = " ".join(step.text for step in guide.steps)
    named = r"r\d+c\d+|(?:row|column|box|step)(?:e?s)? \d+(?:(?:, | and |–)\d+)*"
    assert any(step.is_reasoned for step in guide.steps) and not re.search(r"\d", re.sub(named, "", text, flags=re.I))


def test_a_digit_with_one_place_on_a_renban_is_placed_there():
    position = start("renban r1c4 r2c4..r2c7\ngiven r2c1 5")
    (core,) = (each for each in position.model.techniques if each.name == "Renban core")
    (step,) = tell(position.model, polished(position, list(core.find(position)), prune=False))
    assert step.placed == {3: 5} and "run of five" in step.text


def test_long_case_work_is_outlined_and_the_full_guide_and_the_json_have_it_all():
    guide = write(read_text(HARD))
    written, outlined = json.loads(json.dumps(to_json(guide)))["steps"], 0
    assert "--full" in to_markdown(guide)
    for step, whole, saved in zip(
        guide.steps, worded(plan(parts_of(guide.steps), guide.lookahead), full=True), written
    ):
        short, long = " ".join(step_body(step)), " ".join(step_body(whole))
        assert len(short.split()) <= 400 and "--full" not in long
        if "--full" in short:
            outlined += 1
            (part,) = (part for part in step.parts if part.branches)
            links = [link for link in every_part([part]) if not link.branches]
            assert len(long.split()) > CEILING or len(links) > 30
            assert len(links) == links_in(saved)
            placings = (f"{link.before.board.name(c)} = {digit}" for link in links for c, digit in link.placed.items())
            assert all(placing in long for placing in placings)
            assert short.lower().count("suppose") >= len(part.branches)
    assert outlined


@pytest.mark.parametrize("name", NAMES)
def test_every_sentence_starts_with_a_capital_or_a_cell(name):
    for step in corpus_guide(name).steps:
        assert not re.search(r"[.?] (?!r\d)[a-z]", " ".join(step_body(step))), step.text


def test_a_look_ahead_runs_its_singles_together_and_is_pictured():
    guide = corpus_guide("classic-lookahead")
    steps = [step for step in guide.steps if step.tier == "lookahead"]
    assert steps and all(step.is_pictured for step in steps)
    for step in steps:
        (part,) = (part for part in step.parts if part.branches)
        text = " ".join(step_body(step))
        assert re.match(r"What if r\dc\d is .*\?|Cases for ", step.heading) and "See step" not in text
        for link in (link for branch in part.branches for link in branch.links if link.routine):
            ((cell, digit),) = link.placed.items()
            assert re.search(rf"(That forces|Also,) [^.]*{guide.model.board.name(cell)} = {digit}", text)


@pytest.mark.parametrize("name", NAMES)
def test_a_heading_names_one_idea(name):
    assert not any(" + " in step.heading for step in corpus_guide(name).steps)


def test_a_tight_sum_gives_its_few_combinations():
    position = start("cage 30 r1c1..r1c7", dict.fromkeys(range(3), range(5, 10)))
    total = next(each for each in position.model.constraints if isinstance(each, Sum))
    node = Bound(total, True, (Extreme(tuple(range(7)), (1, 2, 3, 4, 5, 6, 7)),), 2)
    w = Words(
        position, dict.fromkeys(range(3), mask_of(range(5, 10))), dict.fromkeys(range(3, 7), mask_of(range(1, 5)))
    )
    assert "make 30 are {1,2,3,4,5,6,9} or {1,2,3,4,5,7,8}. r1c123 are at least 5, so" in sentence(node, w)


def test_a_piece_of_a_line_is_not_called_the_line():
    position = start("modular r1c1..r1c5")
    source = next(each.source for each in position.model.constraints if each.source.lines)
    assert Words(position).is_all_of(source, range(5)) and not Words(position).is_all_of(source, (0, 3))


def test_innies_are_a_house_less_its_cages():
    steps = guide_of("size 6\ncage 7 r1c1 r1c2\ncage 9 r1c3..r1c5", full=True).steps
    assert any("ow 1 less the cages at r1c1 and r1c3 (7 + 9) leaves r1c6" in step.text for step in steps)


def links_in(saved):
    return sum(links_in(link) or bool(link["text"]) for link in saved["chain"])


@pytest.mark.parametrize(
    ("text", "cell", "phrase"),
    [
        ("cage 7 r1c1..r1c3", "r1c1", "{1,2,4}"),
        ("cage 15 r1c1..r1c3\ngiven r1c1 4\ngiven r1c2 5", "r1c3", "**r1c3 = 6**"),
        ("arrow r1c1 -> r1c2..r1c4", "r1c1", "1 + 2 + 3 = 6"),
        ("arrow r1c1 r1c2 -> r1c3 r1c4", "r1c1", "= 17"),
        ("size 4\narrow r2c1 -> r2c2 r3c3\ncage r2c2 r2c3 r3c3", "r2c1", "cage"),
        ("xsum 17 row 1 from left", "r1c1", "at most 11"),
        ("sandwich 35 row 1", "r1c1", "seven cells"),
        ("bitclock r5c5 up\nodd r4c5\nodd r6c5\ncandidates r5c5 568", "r5c5", "0101"),
        ("black r5c4 r5c5\nblack r5c5 r5c6", "r5c5", "1-2-4"),
        ("scells\nblack r1c1 r1c2\ngiven r1c1 4", "r1c2", "total"),
        ("thermo r1c1..r1c7\ngiven r5c2 3", "r1c2", "at most 3-4-5-6-7-8-9"),
        ("renban r1c1 r1c2\ncandidates r1c1 123468", "r1c2", "r1c2 is not 6 or 8"),
        ("thermo r1c1..r1c4\ngiven r5c2 2", "r1c4", "It sees a 2, so it is at least 3 and r1c4 at least 5"),
        ("candidates r1c1 12\ncandidates r1c2 12", "r1c9", "{1,2}"),
    ],
)
def test_the_deciding_reason_is_given(text, cell, phrase):
    assert phrase in " ".join(said(text, cell).values())


@pytest.mark.parametrize(
    ("clue", "sight"), [("lockout r2c3 r1c4 r1c5", "lockout"), ("antiking", "king"), ("antiknight", "knight")]
)
def test_claiming_names_the_rule_that_it_sees_by(clue, sight):
    position = start(clue, dict.fromkeys([0, 1, 4, 5, 6, 7, 8], NO_SEVEN))
    (found,) = (each for each in pointing(position) if each.cites[0].source.house == "r1")
    assert sight in words_of(*told(position, found))


def test_a_single_names_the_digit_that_only_a_variant_rule_sees():
    position = start("antiknight\ngiven r3c4 9\n" + "".join(f"given r2c{c} {c - 2}\n" for c in range(3, 10)))
    (step,) = tell(position.model, [naked(10, 1 << 8)])
    assert "r2c2 = 8" in step.text and "r3c4" in step.text


@pytest.mark.parametrize(
    ("names", "written"),
    [
        ("r3c5 r3c4", "r3c4 r3c5"),
        ("r3c6 r1c1 r3c4 r3c5", "r1c1 r3c456"),
        ("r1c4 r2c4 r7c4 r7c5", "r127c4 r7c5"),
        ("r1c1 r1c2 r1c3 r2c1 r3c1", "r1c123 r2c1 r3c1"),
    ],
)
def test_cells_of_one_line_are_grouped(names, written):
    assert grouped(names.split()) == written.split()


def test_three_steps_in_a_row_are_a_span():
    assert spans([1, 3, 4, 6, 7, 8]) == ["1", "3", "4", "6–8"]
