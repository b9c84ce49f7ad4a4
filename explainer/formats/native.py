"""Reads the puzzle language itself."""

from explainer.formats.pieces import Piece
from explainer.language.parser import parse
from explainer.model.puzzle import Puzzle


def load(piece: Piece) -> Puzzle:
    """Blank lines stand for whatever comes before it, so that line numbers are the file's own."""
    return parse("\n" * (piece.line - 1) + piece.text)
