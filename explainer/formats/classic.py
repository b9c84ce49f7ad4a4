"""Classic grids."""

import re

from explainer.formats.pieces import Piece
from explainer.language.parser import parse


def is_list(text):
    return bool(re.match(r"[0-9.]{81}", text))


def pieces(lines):
    return (Piece(__name__, line, number) for number, line in lines if line.strip())


def load(piece):
    return parse(f"grid\n{piece.text[:81]}\nend\n")
