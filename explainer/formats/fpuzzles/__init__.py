"""The JSON of f-puzzles, read and written."""
