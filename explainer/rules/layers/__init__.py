"""What the solver finds besides digits: shading, doublers and their kin, and a route.

All three are yes-or-no variables over cells, or over the steps between them. See `docs/rules/layers.md`.
"""

from explainer.rules.layers.route.rule import Routes
from explainer.rules.layers.shading.rule import Shading
from explainer.rules.layers.values.modifiers import Modifiers

RULES = (Modifiers(), Shading(), Routes())
