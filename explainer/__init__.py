"""Reads a variant sudoku and writes its solution guide, with every step proved."""
