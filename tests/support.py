"""Naive twins and short cuts that the tests share."""

import json
import re
from functools import cache
from itertools import permutations
from pathlib import Path

from explainer.language.parser import parse
from explainer.model.argument import nodes
from explainer.model.bits import mask_of, members
from explainer.model.inference import Inference
from explainer.plan.parts import parts
from explainer.proof.counting import Counter
from explainer.proof.verify import first_fault
from explainer.propagate.position import Position
from explainer.render.guide import write
from explainer.render.saving import steps_json, to_json
from explainer.render.sentences import Memory, said, title
from explainer.render.steps import tell
from explainer.rules.catalogue import build, hold, rules_of
from explainer.search import solve
from explainer.search.trim import trim

CORPUS = Path(__file__).parents[1] / "corpus"
GARBLED = re.compile(
    r"\S  | [,.;:]|[,.;:][,.;:]|\(\)|\bNone\b|\{[a-z]|\{\d+:|\{\}|\b([a-z]+) \1\b|\b(so|as|and|or|the)[,.]"
)
LAST_RESORTS = ("already out", "in every way", "that is impossible", "nothing fits")


def start(text, candidates=None):
    """The first position of a puzzle, with some cells narrowed to these digits."""
    position = Position(build(parse(text)))
    if candidates:
        position.apply(Inference(None, 0, {cell: mask_of(digits) for cell, digits in candidates.items()}))
    return position


def told(position, *inferences):
    """The inferences as the reader of this position meets them, each with its argument checked."""
    return parts(position.fork(), inferences)


def every_part(some):
    """The parts, with the links of their cases."""
    for part in some:
        yield part
        yield from every_part(link for branch in part.branches for link in branch.links)


def parts_of(steps):
    return [part for step in steps for part in step.proof]


def nodes_of(some, kind):
    """The nodes of this class in the parts' arguments."""
    return [node for part in some for node in nodes(part.inference.argument) if isinstance(node, kind)]


def by_technique(some):
    found = {}
    for part in some:
        found.setdefault(title(part), []).append(part)
    return found


def left(part, cell):
    """A cell's candidates after a part: "34"."""
    board = part.after.board
    var = next(var for var in board.cells if board.name(var) == cell)
    return "".join(board.contents.labels[value] for value in members(part.after.domains[var]))


def words_of(part):
    return said(part, Memory()).text


def assert_well_worded(part):
    """All that is asked of a sentence's form, whatever it says."""
    text = words_of(part)
    assert title(part) and text.rstrip("*)").endswith(".") and not GARBLED.search(text), text
    assert not any(phrase in text.lower() for phrase in LAST_RESORTS), text
    assert part.branches or "suppose" not in text.lower(), text


def saved(guide):
    return json.loads(json.dumps(to_json(guide)))


def guide_of(text, full=False, **options):
    """The guide, once `verify` has passed it."""
    return verified(write(parse(text), full=full, **options))


def text_of(puzzle):
    return " ".join(step.text for step in guide_of(puzzle, full=True).steps)


def verified(guide):
    text = guide.puzzle.text
    fault = first_fault(build(parse(text)), saved(guide))
    assert fault is None, f"{fault}\n{text}"
    return guide


@cache
def corpus_guide(name):
    """The guide to one of our own puzzles, written once for all the tests that read it."""
    return write(parse((CORPUS / f"{name}.puzzle").read_text("utf-8")))


def deduce(text):
    """Each cell's candidates once direct techniques stall: "34", or under S-cells "- 3 27"."""
    position = solve.deduce(build(parse(text)))
    board = position.board
    gap = " " if board.scells else ""
    return {
        board.name(c): gap.join(board.contents.labels[v] for v in members(position.domains[c])) for c in board.cells
    }


def solutions(text, most=2000):
    return sorted(Counter(build(parse(text))).solutions(most))


@cache
def full_grids(board):
    """Every filling of a small board's houses, with one digit a cell."""
    grids = [()]
    for row in range(board.size):
        start = row * board.size
        clash = [(a, b) for h in board.houses for a in h.cells for b in h.cells if a < start <= b < start + board.size]
        grids = [
            grid + line
            for grid in grids
            for line in permutations(board.digits, board.size)
            if all(grid[a] != line[b - start] for a, b in clash)
        ]
    return grids


def brute_force(text):
    puzzle = parse(text)
    rules = rules_of(puzzle)
    return [
        grid
        for grid in full_grids(puzzle.board)
        if all(grid[given.cell] == given.value for given in puzzle.givens) and hold(puzzle, rules, grid)
    ]


def assert_sound_for(text, *grids):
    """No direct inference rules out any of these solutions, and `verify` passes each."""
    model = build(parse(text))
    position = solve.deduce(model)
    for grid in grids:
        assert not position.failed, text
        assert all(position.domains[cell] >> value & 1 for cell, value in enumerate(grid)), text
    steps = steps_json(model, tell(model, trim(position, full=True)), 8)
    fault = first_fault(model, json.loads(json.dumps({"format": 1, "verdict": "undecided", "steps": steps})))
    assert fault is None, f"{fault}\n{text}"


def assert_sound(text):
    """On a 4×4: z3 and the plain meaning have the same solutions, and the techniques keep them all."""
    truth = brute_force(text)
    assert solutions(text) == sorted(truth), text
    assert_sound_for(text, *truth)
