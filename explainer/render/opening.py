"""What a solver is told before the first step: whose puzzle it is, where to play it, and its rules."""

from explainer.model.board import Board
from explainer.model.model import Model
from explainer.model.phrases import either, listed, literal
from explainer.model.puzzle import Grid, Puzzle


def link_to_play(model: Model, solution: Grid | None) -> str | None:
    """To f-puzzles if that can state the puzzle, and else to SudokuPad. A model that was never built has no drawing."""
    from explainer.formats import play_link
    from explainer.render.sudokupad import link

    return play_link(model.puzzle) or (link(model, solution) if model.rules or not model.puzzle.clues else None)


def credits(puzzle: Puzzle, link: str | None) -> list[str]:
    """The setter, where to play it, its source, and any notes."""
    parts = [
        puzzle.author and f"By {literal(puzzle.author)}.",
        link and f"[Play this puzzle]({link}).",
        puzzle.source and f"Source: {literal(puzzle.source)}",
    ]
    line = " ".join(filter(None, parts))
    return [*[line] * bool(line), *map(literal, dict.fromkeys((*puzzle.notes, *puzzle.warnings)))]


def rules(model: Model) -> list[str]:
    return [board_rules(model), *(text for rule, clues in model.rules for text in rule.describe(model.puzzle, clues))]


def clue_list(model: Model) -> str:
    """Where the clues are, for a reader with no picture."""
    return "\n".join(f"- {text}" for rule, clues in model.rules for text in rule.locate(model.puzzle, clues))


def _is_regular(board: Board) -> bool:
    size = board.size
    return all(len({c // size for c in box}) * len({c % size for c in box}) == size for box in board.boxes)


def box_numbers(board: Board) -> str:
    """Which box is which, if they are irregular."""
    starts = listed(f"{number} at {board.name(min(box))}" for number, box in enumerate(board.boxes, 1))
    return "" if _is_regular(board) else f"The boxes are numbered by where they start: {starts}."


def board_rules(model: Model) -> str:
    board = model.board
    digits = board.digits
    run = digits == tuple(range(digits[0], digits[-1] + 1))
    named = f"{digits[0]} to {digits[-1]}" if run else either(digits)
    if not board.boxes:
        houses = "row or column"
    else:
        houses = "row, column or box" if _is_regular(board) else "row, column or outlined region (box)"
    return f"Fill the grid with the digits {named}, so that no digit repeats in a {houses}."
