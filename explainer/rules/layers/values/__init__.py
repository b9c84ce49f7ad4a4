"""Doublers and their kin, and every clue on amounts: a value, or what a shaded digit adds."""
