"""Checks a saved guide: every inference from what it alone cites, and every tier against its length."""

from copy import copy
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from explainer.model.bits import mask_of
from explainer.model.constraints import Named
from explainer.model.errors import PuzzleError
from explainer.model.letters import Lettered, Naming, Relabelling
from explainer.model.model import Model
from explainer.model.saved import DEFAULT_LOOKAHEAD, FORMAT, TIERS, Json, Unknown, unveiled
from explainer.model.saved_arguments import ArgumentReader
from explainer.proof.arguments.setting import Flaw, require
from explainer.proof.claims import Claim, proved
from explainer.proof.inferences import InferenceChecker, Rejected, Shown, check_cited
from explainer.proof.letters import Stretch, relabelled
from explainer.proof.prover import trusted
from explainer.proof.results import results_fault
from explainer.proof.verdicts import stray_fault, unsolved_fault


@dataclass(frozen=True)
class Fault:
    """Why a guide is rejected. `step` is 0 for a fault of the whole guide."""

    step: int
    cause: str

    def __str__(self) -> str:
        return f"step {self.step} {self.cause}" if self.step else f"the guide {self.cause}"


def first_fault(model: Model, guide: Json, lookahead: int | None = None) -> Fault | None:
    """None if the guide holds. `lookahead` overrides the limit that the guide says it was written under."""
    number = 0
    try:
        if guide["format"] != FORMAT:
            raise PuzzleError(f"this guide has format {guide['format']!r}, and only format {FORMAT} is known")
        model = _as_named(model, guide)
        checker = _Checker(model, int(guide.get("lookahead", DEFAULT_LOOKAHEAD) if lookahead is None else lookahead))
        for step in guide["steps"]:
            number = step["number"]
            checker.step(step)
        number = 0
        checker.verdict(guide)
        if cause := stray_fault(guide) or results_fault(model, guide):
            raise Rejected(cause)
    except (Rejected, Unknown) as error:
        return Fault(number, str(error) if isinstance(error, Rejected) else f"does not fit this puzzle: {error}")
    except (KeyError, TypeError, ValueError, AttributeError, IndexError, RecursionError, ArithmeticError) as error:
        cause = f"the key {error} is missing" if isinstance(error, KeyError) else "a value has the wrong form"
        raise PuzzleError(f"not a saved guide: {cause}" + f" in step {number}" * bool(number)) from None
    return None


def _as_named(model: Model, guide: Json) -> Model:
    """The model with each colour named at the cell where the guide names it, which may be any."""

    def moved(named: Named) -> Named:
        keys = {model.variables[var].key: var for var in named.among}
        for part in (part for step in guide["steps"] for part in step["parts"] or [step]):
            is_bare = set(part["lines"]) == set(named.source.lines) and not part.get("premises") and not part["chain"]
            if is_bare and len(facts := list(part.get("facts", ()))) == 1 and facts[0] in keys:
                return replace(named, vars=(keys[facts[0]],))
        return named

    if not any(isinstance(c, Named) for c in model.constraints):
        return model
    other = copy(model)
    other.constraints = [moved(c) if isinstance(c, Named) else c for c in model.constraints]
    return other


class _Checker:
    def __init__(self, model: Model, limit: int, stretch: Stretch | None = None) -> None:
        """With a `stretch`, it checks the steps that are in letters."""
        self.model, self.limit, self.stretch = model, limit, stretch
        self.lettered: _Checker | None = None  # for the stretch that is open
        self.inferences = InferenceChecker(model)
        self.steps: dict[int, Shown] = {}
        self.placed = 0
        self.worked_out = 0  # a given that shows is not, so placing it lights nothing

    def step(self, step: Json) -> None:
        if type(step["number"]) is not int or step["number"] < 1:
            raise ValueError
        if step["number"] in self.steps:
            raise Rejected("has the number of an earlier step")
        if later := [n for n in step["uses"] if n not in self.steps]:
            raise Rejected(f"rests on step {later[0]}, which does not come before it")
        if "in_letters" in step:
            if not self.lettered:
                raise Rejected("is in letters, but no step has begun them")
            self.lettered.step(unveiled(step))
            self.steps[step["number"]] = Shown()
            return
        parts = step["parts"] or [step]
        if step["parts"] and step["chain"] != next((part["chain"] for part in parts if part["chain"]), []):
            raise Rejected("has a chain that is not that of its parts")
        if TIERS.index(step["tier"]) and all(self._tier(part) == "direct" for part in parts):
            raise Rejected(f"is marked {step['tier']}, but it supposes nothing")
        so_far = Shown()
        for part in parts:
            check_cited(part, step, "lines", "houses", "uses")
            known = self.inferences.givens | so_far
            for number in part["uses"]:
                known |= self.steps[number]
            shown = self._about_letters(part, known) or self.inferences.check(part, known)
            tier = self._tier(part)
            if min(TIERS.index(step["tier"]), TIERS.index(part.get("tier", step["tier"]))) < TIERS.index(tier):
                size = f"takes {_length(part)} inferences, with a limit of {self.limit}"
                raise Rejected(f"is marked {step['tier']}, but it is {tier}: its case work {size}")
            if twice := [cell for cell in shown.placed if self.placed >> cell & 1]:
                raise Rejected(f"places {self.inferences.names.key(twice[0])} a second time")
            so_far |= shown
            self.placed |= mask_of(shown.placed)
            self.worked_out |= mask_of(shown.placed) & ~mask_of(self.inferences.givens.placed)
            self.inferences.look(self.worked_out)
        stated = self.inferences.conclusions(step)
        beyond = any(
            so_far.facts.get(var, -1) & self.model.variables[var].domain & ~mask for var, mask in stated.facts.items()
        )
        if beyond or stated.placed != so_far.placed:
            raise Rejected("does not conclude what its parts do")
        self.steps[step["number"]] = so_far

    def _about_letters(self, part: Json, known: Shown) -> Shown | None:
        """Checks an inference that begins the letters, names a cell or ends them. None for any other."""
        if (part.get("argument") or {}).get("form") not in (Relabelling.form, Naming.form, Lettered.form):
            return None
        model, checker = self.model, self.inferences
        shown, premises = checker.conclusions(part), checker.premises(part, known)
        node = ArgumentReader(model, checker.names, checker.shown).read(part["argument"])
        try:
            require(not part["chain"] and not shown.impossible, "shows only a part of the step")
            if isinstance(node, Naming) and self.stretch and not shown.derived:
                candidates = [checker.candidates(cell, known) for cell in model.board.cells]
                peers, named = list(map(mask_of, checker.sees)), dict(zip(node.cells, node.values))
                self.stretch.name(node, candidates, peers, named)
                gone = (candidates[c] & named.get(c, -1) & ~mask for c, mask in shown.facts.items())
                require(not any(gone), "concludes what it does not name")
            elif isinstance(node, Relabelling) and not self.stretch and not shown.facts and not shown.derived:
                letters = relabelled(model, node, premises)
                self.lettered = _Checker(letters, self.limit, Stretch(letters))
            elif isinstance(node, Lettered) and self.lettered and self.lettered.stretch:
                placed = {cell: v for each in self.lettered.steps.values() for cell, v in each.placed.items()}
                grid = [1 << placed[cell] if cell in placed else 0 for cell in model.board.cells]
                inside = reduce(or_, self.lettered.steps.values(), Shown())
                grid += (self.lettered.inferences.candidates(v, inside) for v in range(len(grid), len(model.variables)))
                self.lettered.stretch.close(checker.names.read_constraint(part["derives"]), grid, shown.facts)
                self.lettered = None
            else:
                raise Flaw("about letters is out of place")
        except Flaw as flaw:
            raise Rejected(f"does not follow: its argument {flaw}") from None
        return shown

    def verdict(self, guide: Json) -> None:
        if guide["verdict"] not in TIERS:
            known = self.inferences.givens
            for shown in self.steps.values():
                known |= shown
            facts = {0: 0} if known.impossible else known.facts
            if cause := unsolved_fault(self.model, guide, self.inferences.lit, mask_of(known.placed), facts):
                raise Rejected(cause)
            return
        board = self.model.board
        grid = {given.cell: given.value for given in self.model.puzzle.givens}
        for shown in self.steps.values():
            grid |= shown.placed
        if missing := [cell for cell in board.cells if cell not in grid]:
            raise Rejected(f"is called {guide['verdict']}, but never places {board.name(missing[0])}")
        if guide["solution"] != [
            [board.contents.labels[grid[cell]] for cell in board.row(r)] for r in range(board.size)
        ]:
            raise Rejected("gives a solution that is not the one its steps reach")
        hardest = max((step["tier"] for step in guide["steps"]), key=TIERS.index, default="direct")
        if hardest != guide["verdict"]:
            raise Rejected(f"is called {guide['verdict']}, but its hardest step is {hardest}")
        finished = Claim(trusted(self.model), [], {cell: 1 << v for cell, v in grid.items()}, {}, impossible=True)
        if proved(self.model, finished, self.inferences.context):
            raise Rejected("ends in a grid that breaks the puzzle's rules")

    def _tier(self, part: Json) -> str:
        if not part.get("chain") and not part.get("cases"):
            return "direct"
        nested = any(link.get("chain") or link.get("cases") for link in part["chain"])
        return "bifurcation" if nested or _length(part) > self.limit else "lookahead"


def _length(part: Json) -> int:
    return sum(_length(link) or 1 for link in part.get("chain", []))
