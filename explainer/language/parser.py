"""Assembles a Puzzle from its statements, which may come in any order."""

import re

from explainer.language import pictures
from explainer.language.lines import BLOCKS, blocks, lower
from explainer.language.statements import parse_statement
from explainer.model.board import Board, Cell
from explainer.model.puzzle import Block, Given, Puzzle, Statement

_ONCE = ("title", "author", "source", "size", "digits", "boxes", "regions", "grid", "solution")
_BOARD = (*_ONCE, "note", "given")
BOX_SHAPES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3)}


def parse(text: str) -> Puzzle:
    """The puzzle as written. Whether each clue is well formed is for its rule to say."""
    found = list(blocks(text))
    definitions = _definitions([block for block in found if block.head.kind == "rule"])
    found = [block for block in found if block.head.kind != "rule"]
    once: dict[str, Block] = {}
    for block in found:
        if (kind := block.head.kind) in _ONCE and once.setdefault(kind, block) is not block:
            raise block.head.error(f'"{kind}" was already stated on line {once[kind].head.line}')
    size = _size(once.get("size"))
    statements = [parse_statement(b.head, size, list(definitions)) for b in found if b.head.kind not in BLOCKS]
    first = {s.kind: s for s in statements if not s.own}
    board = Board(size, _digits(first.get("digits"), size), _boxes(first, once, size), "scells" in first)
    givens = pictures.givens(once["grid"], board) if "grid" in once else []
    givens += [given for s in statements if s.kind == "given" for given in _givens(s, board)]
    title, author, source = (first[kind].words[0] if kind in first else "" for kind in ("title", "author", "source"))
    clues = tuple(s for s in statements if s.kind not in _BOARD)
    notes = tuple(s.words[0] for s in statements if s.kind == "note")
    solution = pictures.solution(once["solution"], board) if "solution" in once else None
    return Puzzle(text, board, tuple(givens), clues, definitions, title, author, source, notes, solution)


def regular_boxes(size: int, height: int, width: int) -> tuple[tuple[Cell, ...], ...]:
    return tuple(
        tuple((top + r) * size + left + c for r in range(height) for c in range(width))
        for top in range(0, size, height)
        for left in range(0, size, width)
    )


def _definitions(found: list[Block]) -> dict[str, Block]:
    definitions: dict[str, Block] = {}
    for block in found:
        named = re.match(r"[\s,]*rule\s+([a-z_][a-z0-9_]*)", lower(block.head.text))
        if not named:
            raise block.head.error('a rule needs a name, as in: rule nabner(line: cells) "Its sentence."')
        if (name := named[1]) in (*_BOARD, *BLOCKS, "end"):
            raise block.head.error(f'"{name}" describes the board, so it cannot name a rule')
        if definitions.setdefault(name, block) is not block:
            raise block.head.error(f"rule {name} was already defined on line {definitions[name].head.line}")
    return definitions


def _size(block: Block | None) -> int:
    if block is None:
        return 9
    size = parse_statement(block.head, 9, []).numbers[0]
    if not 4 <= size <= 9:
        raise block.head.error("the size is from 4 to 9")
    return size


def _digits(statement: Statement | None, size: int) -> tuple[int, ...]:
    if statement is None:
        return tuple(range(1, size + 1))
    if len(digits := sorted(set(statement.digits))) < size:
        raise statement.error(f"a row of {size} cells needs at least {size} different digits")
    return tuple(digits)


def _boxes(first: dict[str, Statement], once: dict[str, Block], size: int) -> tuple[tuple[Cell, ...], ...]:
    stated = first.get("boxes")
    if "regions" in once:
        if stated and stated.words[0] != "none":
            raise stated.error("a puzzle has either boxes or regions")
        return pictures.regions(once["regions"], size)
    if stated is None:
        return regular_boxes(size, *BOX_SHAPES[size]) if size in BOX_SHAPES else ()
    if stated.words[0] == "none":
        return ()
    height, width = (int(side.lstrip("0")[:9] or 0) for side in re.findall(r"\d+", stated.words[0]))
    if height * width != size:
        raise stated.error(f"a box on a {size}×{size} grid has {size} cells, not {height}×{width}")
    return regular_boxes(size, height, width)


def _givens(statement: Statement, board: Board) -> list[Given]:
    label = str(statement.numbers[0]) if statement.numbers else "-"
    if (value := pictures.value_of(board, label)) is None:
        if len(label) == 2 and not board.scells or label == "-":
            raise statement.error('a cell holds one digit, unless the puzzle says "scells"')
        raise statement.error(f"{label} is not one of this puzzle's digits")
    return [Given(cell, value, statement.line) for cell in statement.cells]
