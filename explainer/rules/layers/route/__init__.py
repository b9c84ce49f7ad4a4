"""Loops and paths that the solver draws, and the clues along them."""
