"""The steps from a position to one claim. The search knows what the author claims, and nothing of the solution."""

from collections.abc import Sequence
from itertools import islice

from explainer.apps.reader.claims import Claim
from explainer.apps.reader.paths import Onward, Walk, advance, branch, burden
from explainer.apps.reader.relations import is_news, reason
from explainer.model.bits import members, single
from explainer.model.constraints import Constraint, Facts, Var
from explainer.model.inference import Inference
from explainer.plan.shorten import effort, nearest
from explainer.propagate.position import Position
from explainer.search.cases import refutation
from explainer.search.spread import UNBOUNDED, Spread, watches
from explainer.techniques.clues import ROUTINE
from explainer.techniques.ladder import ladder

_PLAIN = 3  # a proof with no more effort than this is not worth bettering
_LONG = 12
_LOOKED_AT = 400


def prove(start: Position, claim: Claim, limit: int, unique: bool) -> list[Inference] | None:
    """None if the steps end before they reach it."""
    proof: list[Inference] = []
    goals: list[_Goal] = [_Candidates(claim.facts), *(_Relation(each) for each in claim.relations)]
    goals += [_Placed(load.cells) for load in claim.loads]
    for goal in goals:
        if (more := _best(branch(start, proof), goal, limit, unique)) is None:
            return None
        proof += more
    return proof


class _Candidates:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts

    def met(self, position: Position) -> bool:
        return all(
            not position.domains[cell] & ~mask and (position.placed >> cell & 1 or not _places(position, cell, mask))
            for cell, mask in self.facts.items()
        )

    def helped_by(self, position: Position, inference: Inference) -> bool:
        found = inference.conclusions
        return any(position.domains[var] & ~mask & ~found.get(var, -1) for var, mask in self.facts.items())

    def rivals(self, position: Position) -> list[tuple[int, int]]:
        """What to suppose, in the hope of a contradiction: all that the claim denies a cell, or one value of it."""
        denied = [(cell, position.domains[cell] & ~mask) for cell, mask in self.facts.items()]
        one_each = [(cell, 1 << value) for cell, mask in denied for value in members(mask)]
        return list(dict.fromkeys([*(rival for rival in denied if rival[1]), *one_each]))

    def proof(self, start: Position, end: Position, every_digit: bool = False) -> list[Inference]:
        trimmer = Onward(start, end)
        if every_digit:
            trimmer.want_placements()
        for cell, mask in self.facts.items():
            if _places(start, cell, mask):
                trimmer.want_cell(cell)
            else:
                trimmer.want(cell, ~mask)
        kept = trimmer.walk()
        # A value that went only because the fog lifted has no inference of its own to ask for the light.
        return kept if every_digit or self.met(branch(start, kept)) else self.proof(start, end, True)


def _places(position: Position, var: Var, mask: int) -> bool:
    return single(mask) and position.model.is_cell(var)


class _Placed(_Candidates):
    """Whatever their digits are, these cells are placed."""

    def __init__(self, cells: Sequence[Var]) -> None:
        super().__init__({})
        self.cells = cells

    def met(self, position: Position) -> bool:
        return all(position.placed >> cell & 1 for cell in self.cells)

    def proof(self, start: Position, end: Position, every_digit: bool = False) -> list[Inference]:
        return _Candidates({cell: end.domains[cell] for cell in self.cells}).proof(start, end, every_digit)


class _Relation:
    def __init__(self, claimed: Constraint) -> None:
        self.claimed = claimed

    def met(self, position: Position) -> bool:
        return reason(position, self.claimed) is not None

    def helped_by(self, position: Position, inference: Inference) -> bool:
        derived = inference.derives
        return bool(derived and set(derived.vars) & set(self.claimed.vars) and self.met(branch(position, [inference])))

    def rivals(self, position: Position) -> list[tuple[int, int]]:
        return []

    def proof(self, start: Position, end: Position) -> list[Inference]:
        found = reason(end, self.claimed)
        assert found
        trimmer = Onward(start, branch(end, [found]))
        trimmer.wanted[len(end.trail)] = {}
        return trimmer.walk()[: None if is_news(end, found) else -1]


_Goal = _Candidates | _Relation


def _best(start: Position, goal: _Goal, limit: int, unique: bool) -> list[Inference] | None:
    """The cheapest inferences first, those that bear on the claim first, or digit by digit: whichever is shortest."""
    if goal.met(start):
        return goal.proof(start, start)
    plain = Walk(start, limit, unique)
    options = [goal.proof(start, plain.position)] if _climb(plain, goal) else []
    if not options or effort(options[0]) > _PLAIN:
        aimed = Walk(start, limit, unique)
        if _aim(aimed.position, goal) or _climb(aimed, goal, ROUTINE) or _aim(aimed.position, goal):
            options.append(goal.proof(start, aimed.position))
    if not options and _suppose(plain, goal, limit):
        options.append(goal.proof(start, plain.position))
    if options and min(map(effort, options)) > _LONG and not start.model.fog:
        stepwise = Walk(start, limit, unique)
        if _by_digits(stepwise, goal, options[0]):
            options.append(goal.proof(start, stepwise.position))
    return min(options, key=lambda proof: burden(proof, limit), default=None)


def _by_digits(walk: Walk, goal: _Goal, ideas: Sequence[Inference]) -> bool:
    """Takes the digit that is quickest to explain, again and again, since a placed digit is free to lean on."""
    while not _climb(walk, goal, ROUTINE):
        if not (options := nearest(walk.position, ideas)):
            return _climb(walk, goal)
        for inference in min(options, key=effort):
            if walk.position.changes(inference):
                walk.position.apply(inference)
    return True


def _climb(walk: Walk, goal: _Goal, dearest: int = 1000) -> bool:
    while not goal.met(walk.position):
        if not (found := walk.direct.cheapest(dearest)) or found.cost > dearest:
            return False
        advance(walk.position, found)
    return True


def _aim(position: Position, goal: _Goal) -> bool:
    """Applies only direct inferences that bear on the claim at once, as the author's own idea would."""
    for technique in ladder(position.model):
        position.model.deadline.check()
        domains = position.domains
        for found in list(islice(technique.find(position), _LOOKED_AT)):
            inference = found.filter.infer(position.domains) if found.filter and domains != position.domains else found
            if inference and position.changes(inference) and goal.helped_by(position, inference):
                advance(position, inference)
                if goal.met(position):
                    return True
    return False


def _suppose(walk: Walk, goal: _Goal, limit: int) -> bool:
    """Bifurcates only once no look-ahead within the limit is left anywhere."""
    position = walk.position
    while not (_climb(walk, goal) or _aim(position, goal)):
        found = _refuted(position, goal.rivals(position), limit + 3)
        if not found or found.length > limit:
            going = walk.can_go_on()
            found = (walk.short() if going else None) or _refuted(position, goal.rivals(position), UNBOUNDED)
            if not found and not going:
                return False
        advance(position, found or walk.long())
    return True


def _refuted(position: Position, rivals: Sequence[tuple[int, int]], longest: int) -> Inference | None:
    watching = watches(position)
    spreads = (Spread(position.suppose(*rival), watching) for rival in rivals)
    found = [refutation(spread.position) for spread in spreads if spread.run(longest)]
    return min(filter(position.changes, found), key=lambda inference: inference.length, default=None)
