"""The puzzle language: text in, a Puzzle out."""
