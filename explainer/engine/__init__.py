"""Finds a path through a puzzle, and trims it. It knows no rule by name."""
