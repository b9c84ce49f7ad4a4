"""Zones of influence: S-cells, their zones and projections, and sums of values that must be multiples."""

from explainer.rules.zones.divisible import Divisible
from explainer.rules.zones.influence import Projections, Zones
from explainer.rules.zones.scells import SCells

RULES = (SCells(), Zones(), Projections(), Divisible())
