"""The sentences about common clues: each gives its deciding reason, and all are well formed."""

import re
from random import Random

import pytest

from explainer.engine.direct import Climber
from explainer.language.parser import parse
from explainer.model.bits import mask_of
from explainer.model.inference import Inference
from explainer.model.telling import Telling
from explainer.position.position import Position
from explainer.rules.catalogue import build

CLUES = [
    "cage 15 r1c1..r1c3",
    "arrow r1c1 -> r1c2 r1c3 r2c4",
    "arrow r1c1 r1c2 -> r1c3..r1c5",
    "doublearrow r1c1..r1c4",
    "zipper r1c1..r1c4",
    "renban r1c1..r1c4",
    "whisper r1c1..r1c5",
    "between r1c1..r1c4",
    "lockout r1c1..r1c5",
    "modular r1c1..r1c5",
    "xsum 17 row 1 from left",
    "sandwich 12 row 1",
]
BROKEN = re.compile(r"  | [,.;:]|[,.;:][,.;:]|\(\)|None|\b(\w+) \1\b|\. [a-qs-z]|\b(so|as|and|or|is|are|the|in)[,.]")


def start(clue, candidates):
    position = Position(build(parse(clue)))
    position.apply(Inference(None, 0, {cell: mask_of(digits) for cell, digits in candidates.items()}))
    return position


def said(position, inference):
    return inference.say(Telling(position.model, inference, position.domains, position.view.peers)).text


def sentences(clue, seed):
    """What each technique that reads this clue has to say about some random candidates in its row."""
    random = Random(seed)
    chosen = {cell: random.sample(range(1, 10), random.choice([1, 2, 3, 4, 6, 7])) for cell in range(9)}
    position = start(clue, {cell: digits for cell, digits in chosen.items() if random.random() < 0.6})
    for technique in () if position.failed else Climber(position).ladder:
        for inference, _ in zip(technique.find(position), range(3)):
            if inference.filter and any(cited.source.lines for cited in inference.cites):
                yield said(position, inference)


@pytest.mark.parametrize("clue", CLUES)
def test_sentences_are_well_formed(clue):
    texts = [text for seed in range(8) for text in sentences(clue, seed)]
    assert texts
    for text in texts:
        assert text.endswith(".") and not BROKEN.search(text), text


def own_words(clue, candidates):
    position = start(clue, candidates)
    found = (each.infer(position.domains) for each in position.filters if each.cites[0].source.lines)
    inference = [*filter(None, found)][-1]
    return said(position, inference)


@pytest.mark.parametrize(
    ("clue", "candidates", "words"),
    [
        ("arrow r1c1 r1c2 -> r1c3 r1c4", {}, "9 + 8 = 17"),
        ("cage 15 r1c1..r1c3", {0: [4], 1: [5]}, "The 15 cage at r1c1 leaves 15 − 4 − 5 = 6, so **r1c3 = 6**."),
        ("xsum 8 row 1 from left", {8: [1, 4]}, "3+{1,4} would leave nothing for r1c9"),
        ("lockout r1c1..r1c4", {}, "any two ends lock out the 5"),
        ("renban r1c1..r1c3", {1: [1, 2, 4], 2: [1, 2, 4]}, "r1c1 can take"),
    ],
)
def test_the_deciding_reason_is_given(clue, candidates, words):
    assert words in own_words(clue, candidates)
