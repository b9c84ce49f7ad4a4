"""Holds the fast probe to the plain spread, and to the solution."""

from random import Random

import pytest

from explainer.language.parser import parse
from explainer.model.bits import members
from explainer.propagate.position import Position
from explainer.propagate.probe import Probe
from explainer.rules.catalogue import build
from explainer.search.direct import DirectSearch
from explainer.search.scan import Scan
from explainer.search.spread import Spread, watches
from explainer.search.suppositions import suppositions
from tests.drafting import Draft

KINDS = ["cage", "arrow", "white", "black", "whisper", "thermo", "renban", "clone", "between", "bitclock"]


@pytest.mark.parametrize("seed", range(12))
def test_the_probe_ends_where_the_plain_spread_does(seed):
    random = Random(seed)
    draft = Draft(random, (6, 6, 9, 4)[seed % 4], "plain")
    draft.add_clues(random.randint(4, 9), KINDS)
    position = Position(build(parse(draft.text)))
    DirectSearch(position, rough=True).run(40)
    watching = watches(position)
    watching.techniques = []
    probe = Probe(position, watching.live)
    facts = [(cell, digit) for cell in position.open for digit in members(position.domains[cell])]
    for cell, digit in random.sample(facts, min(len(facts), 30)):
        plain, marks = position.suppose(cell, 1 << digit), probe.follow([(cell, 1 << digit)])
        failed = Spread(plain, watching, rough=True).run()
        assert (marks and marks.domains) == (None if failed else plain.domains)
        assert marks or draft.grid[cell] != digit


@pytest.mark.parametrize("seed", range(6))
def test_a_scan_spares_only_probes_that_would_not_fail(seed):
    random = Random(seed)
    draft = Draft(random, 6, "plain")
    draft.add_clues(random.randint(5, 9), KINDS)
    position = Position(build(parse(draft.text)))
    DirectSearch(position, rough=True).run(40)
    scan = Scan(position, hurried=False)
    for fact in suppositions(position, scan.watches):
        assert scan.fails_by_probe(fact) == (scan.probe.follow(fact.facts.items()) is None)
