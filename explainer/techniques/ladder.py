"""The shared techniques, from the cheapest for a human to the dearest. A rule's own are slotted in by cost."""

from functools import partial

from explainer.model.inference import Technique
from explainer.model.model import Model
from explainer.techniques import bystanders, clues, holding, squeeze
from explainer.techniques.classes import colouring, quotas
from explainer.techniques.classic import chains, clue_fish, sets, singles
from explainer.techniques.equality import barred, equal_cells, homes, naming, shared, unlike
from explainer.techniques.sums import innies, tight_sums, totalled

EVERYDAY = 44  # a solver sees what these find without looking for it
LONG_SUMS = 84  # the same ideas, on a derived sum of many cells

LADDER = (
    Technique("Naming the letters", naming.FILLING, naming.filled_in),
    Technique("Naming the letters", naming.WRITING, naming.written_in_letters),
    Technique("Naming the letters", naming.CARRYING, naming.carried),
    Technique("Hidden single", singles.HIDDEN, singles.hidden_singles, one_digit=False),
    Technique("Naked single", singles.NAKED, singles.naked_singles, one_digit=False),
    Technique("One clue", clues.ROUTINE, clues.one_clue, one_digit=False),
    Technique("Whole clue", 15, clues.whole_clue, one_digit=False),
    Technique("Pointing", singles.POINTING, singles.pointing, one_digit=False),
    *(
        Technique(f"Naked {w}", sets.NAKED[n], partial(sets.naked_sets, n), in_cases=n == 3)
        for n, w in sets.SIZES.items()
    ),
    *(
        Technique(f"Hidden {w}", sets.HIDDEN[n], partial(sets.hidden_sets, n), in_cases=n == 2)
        for n, w in sets.SIZES.items()
    ),
    *(Technique(name, sets.FISH_COST[n], partial(sets.fish, n), one_digit=False) for n, name in sets.FISH.items()),
    Technique(
        "Digit a clue must hold", holding.MUST_HOLD, holding.needed_digits, one_digit=False, in_cases=True, wakes=True
    ),
    Technique("Digit a house puts on a clue", holding.HOUSED, holding.housed_digits, wakes=True, in_cases=True),
    Technique("Total of a clue", totalled.TOTALLED, totalled.totalled_clues, in_letters=False),
    Technique("Innies and outies", innies.NARROWING, innies.narrowing_sums, in_letters=False),
    Technique("Equal cells", equal_cells.TWINS, equal_cells.twin_pointing),
    Technique("Equal cells", equal_cells.TWINS + 1, equal_cells.pointing_at_twins),
    Technique("House quota", quotas.QUOTA, quotas.quotas, in_cases=True, wakes=True, in_letters=False),
    Technique("Squeeze", squeeze.SQUEEZE, squeeze.squeezes, wakes=True, in_cases=True),
    Technique("Shut out", squeeze.SHUT_OUT, squeeze.shut_outs),
    Technique("A digit brings its partner", squeeze.BROUGHT, squeeze.brought_digits),
    Technique("Set equivalence", equal_cells.LEFTOVERS, equal_cells.leftovers),
    Technique("Fish with clues", clue_fish.CLUE_FISH, clue_fish.clue_fish),
    Technique("Colouring", colouring.COLOURING, colouring.colourings, in_letters=False),
    Technique(
        "Innies and outies", innies.SMALL, partial(innies.small_sums, 3, innies.SMALL), in_bulk=True, in_letters=False
    ),
    Technique("Short chain", chains.SHORT, chains.chains),
    Technique("Short chain", chains.GROUPED, chains.grouped_chains),
    Technique("XYZ-wing", chains.XYZ, chains.xyz_wings),
    Technique("Digit a clue must hold", LONG_SUMS, partial(holding.needed_digits, long_sums=True)),
    Technique("House quota", LONG_SUMS + 2, partial(quotas.quotas, long_sums=True), in_letters=False),
    Technique("Pair that a clue cannot hold", bystanders.BYSTANDER, bystanders.bystanders),
    Technique("Equal cells", barred.BARRED, barred.barred_digits, in_letters=False),
    Technique("Where does this digit go?", homes.WHERE, homes.where_it_goes, in_bulk=True, in_letters=False),
    Technique("Where do these digits go?", homes.MATCHING, homes.matching_candidates, in_letters=False),
    Technique("Where do these digits go?", homes.MATCHING + 1, homes.matching_sets, in_bulk=True, in_letters=False),
    Technique("Shared combinations", shared.SHARED, shared.shared_combinations, wakes=True, in_letters=False),
    Technique(
        "Innies and outies", innies.LARGER, partial(innies.small_sums, 5, innies.LARGER), in_bulk=True, in_letters=False
    ),
    Technique("Tight sum", tight_sums.TIGHT, tight_sums.tight_sums, in_letters=False),
    Technique("Cells that differ", unlike.UNLIKE, unlike.differing_cells, in_bulk=True, in_letters=False),
)


def ladder(model: Model) -> list[Technique]:
    """The techniques whose assumptions this puzzle meets."""
    contents = model.board.contents
    usable = [t for t in (*LADDER, *model.techniques) if contents.one_digit or not t.one_digit]
    usable = [t for t in usable if t.in_letters or not contents.lettered]
    return sorted(usable, key=lambda technique: technique.cost)
