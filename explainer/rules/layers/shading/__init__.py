"""Yin-yangs, caves and free shading, and the clues that count a colour."""
