"""The octopus: eight tentacles that the solver draws, which form four keypad lines."""

from explainer.rules.octopus.rule import Octopus

RULES = (Octopus(),)
