"""What the picture of a step picks out."""

from dataclasses import replace

import pytest

from explainer.language.parser import parse
from explainer.model.argument import Fish, Pointing
from explainer.model.bits import mask_of, members
from explainer.model.model import Model
from explainer.plan.parts import parts
from explainer.plan.steps import planned
from explainer.propagate.position import Position
from explainer.render.figures import whole
from explainer.render.pictures import Figure, svg
from explainer.render.steps import worded
from explainer.rules.catalogue import build
from explainer.search.direct import DirectSearch
from tests.support import CORPUS, corpus_guide, guide_of


def steps(name):
    return corpus_guide(name).steps


@pytest.mark.parametrize("name", ["classic-wings", "fog-6x6", "crossed-wires"])
def test_a_step_shows_its_own_digits_and_light_and_no_later_ones(name):
    for step in steps(name):
        figure, end = whole(step), step.parts[-1].after
        assert members(figure.fresh) == tuple(sorted(step.placed))
        assert (figure.placed, figure.lit, figure.known) == (end.placed, end.view.lit, end.domains)


def test_a_pattern_picks_out_a_digits_places_and_not_the_rest_of_their_house():
    seen = set()
    for step in guide_of((CORPUS / "classic-wings.puzzle").read_text("utf-8"), full=True).steps:
        node, *more = [part.inference.argument for part in step.parts if not part.routine] or [None]
        if isinstance(node, Pointing | Fish) and not more:
            needs = node.needs if isinstance(node, Fish) else [node.need]
            assert whole(step).premises == mask_of(cell for need in needs for cell in need.places)
            seen.add(type(node))
    assert seen == {Pointing, Fish}


def test_a_lemma_about_the_whole_grid_boxes_nothing():
    model = build(parse((CORPUS / "zones-long-shadows.puzzle").read_text("utf-8")))
    search = DirectSearch(position := Position(model))
    while len((found := search.cheapest()).conclusions) < 50:
        position.apply(found)
    earlier = [event.inference for event in position.trail if event.inference.single != "given"]
    told = parts(Position(model), [*earlier, found])
    figure = whole(worded(planned([[part] for part in told], 8))[-1])
    assert (figure.conclusions, figure.premises, figure.pencil) == (0, 0, 0)


def test_each_letter_has_its_own_colour():
    puzzle = parse("size 4")
    model = Model(replace(puzzle, board=replace(puzzle.board, letters=tuple("ABCD"))))
    known = [2, 4, 0b11000, *model.domains()[3:]]
    picture = svg(model, Figure(known, 0b11, pencil=0b100))
    assert all(f">{words}</text>" in picture for words in ("A", "B", "CD"))
    assert len({line.split("fill=")[1] for line in picture.splitlines() if "fill-opacity" in line}) == 2
