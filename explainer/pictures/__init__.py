"""A position as a picture: SVG, or plain text."""

from explainer.pictures.figure import Figure, start
from explainer.pictures.picture import svg
from explainer.pictures.text import text_grid

__all__ = ["Figure", "start", "svg", "text_grid"]
