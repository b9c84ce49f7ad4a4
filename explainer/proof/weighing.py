"""Proofs about one sum of amounts, such as values, that each follow from one cell's digit and one flag.

A SAT solver can only prove such a bound by trying every order of the digits. This adds up the totals that each group
of cells in sight of each other can make. It reads a weaker form of what is cited, so it never refutes a claim.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, product

from explainer.model.bits import members
from explainer.model.constraints import Constraint, Count, Facts, HowMany, Sum, Table, Var
from explainer.model.model import Model
from explainer.model.tallies import Unlike

_SHORT = 4  # terms; a search proves all there is to say of so few

Option = tuple[int, bool, int]
"""A digit, or 0; whether it takes up the one place that its group has in a layer; and what it adds."""


def by_weighing(
    model: Model, cited: Sequence[Constraint], sees: Callable[[Var, Var], bool], premises: Facts, goal: Facts | None
) -> bool:
    """Whether the goal is shown to follow. None stands for a contradiction."""
    ties = [c for c in cited if isinstance(c, Table) and len(c.vars) == 3 and model.is_cell(c.vars[0])]
    ties = [c for c in ties if not any(map(model.is_cell, c.vars[1:])) and not model.variables[c.vars[2]].near[1:]]
    unlike = [set(c.vars) for c in cited if isinstance(c, Unlike) and not any(map(model.is_cell, c.vars))]
    if len(ties) <= _SHORT and not (ties and unlike) or not model.board.contents.one_digit:
        return False
    apart = cache(lambda a, b: sees(a, b) or any(a in group and b in group for group in unlike))
    quotas = (c for c in cited if isinstance(c, Count) and (c.mask, c.high) == (0b10, 1))
    rivals = {frozenset(pair) for quota in quotas for pair in combinations(quota.vars, 2)}
    counts = [c for c in cited if isinstance(c, HowMany) and {tie.vars[1] for tie in ties} == set(c.vars[1:])]
    denials = [{}] if goal is None else [{var: premises.get(var, -1) & ~mask} for var, mask in goal.items()]
    return all(
        any(_fails(model, total, ties, rivals, apart, facts, counts[:1]) for total in _sums(model, cited, facts))
        for facts in (premises | denial for denial in denials)
    )


def _sums(model: Model, cited: Sequence[Constraint], facts: Facts) -> Iterator[Sum]:
    """A constraint may be read along its variables, and yet be an `inner` sum: always, or under its first variable."""
    for piece in cited:
        if isinstance(inner := getattr(piece, "inner", piece), Sum):
            guard = piece.vars[0]
            if inner.vars == piece.vars or not _left(model, facts, guard) & ~getattr(piece, "mask", 0):
                yield inner


def _left(model: Model, facts: Facts, var: Var) -> int:
    return facts.get(var, -1) & model.variables[var].domain


def _fails(
    model: Model,
    total: Sum,
    ties: Sequence[Table],
    rivals: set[frozenset[Var]],
    sees: Callable[[Var, Var], bool],
    facts: Facts,
    counts: Sequence[HowMany],
) -> bool:
    """With a count of all the flags, each flag also adds more than the sum can, so a total tells how many are set."""
    unit = sum(4 * abs(w) * model.variables[v].domain.bit_length() for v, w in zip(total.vars, total.weights))
    unit *= len(counts)

    def allows(made: int) -> bool:
        count = (made + unit // 2) // unit if counts else 0
        return total.allows(made - count * unit) and all(_left(model, facts, c.vars[0]) >> count & 1 for c in counts)

    weights, flags = dict(zip(total.vars, total.weights)), {tie.vars[0]: tie.vars[1] for tie in ties}
    options: dict[Var, list[Option]] = {}
    for cell, flag in flags.items():
        own = [tie for tie in ties if tie.vars[:2] == (cell, flag)]
        variables = list(dict.fromkeys([cell, flag, *(tie.vars[2] for tie in own)]))
        each = [weights.pop(var, 0) for var in variables]
        rows = [*product(*(members(_left(model, facts, var)) for var in (cell, flag)))]
        for var in variables[2:]:
            tie = next(tie for tie in own if tie.vars[2] == var)
            rows = [(*row, v) for row in rows for v in members(_left(model, facts, var)) if tie.test(*row[:2], v)]
        options[cell] = [(row[0], row[1] == 1, sum(map(int.__mul__, row, each)) + unit * row[1]) for row in rows]
    for var, weight in weights.items():
        digit = model.is_cell(var) or any(var != other and sees(var, other) for other in weights)
        options[var] = [
            ((value + (not model.is_cell(var))) * digit, False, weight * value)
            for value in members(_left(model, facts, var))
        ]

    def are_rivals(a: Var, b: Var) -> bool:
        return frozenset((flags.get(a, -1), flags.get(b, -1))) in rivals

    for a, b in product(options, options):
        if a != b and options[a]:
            digits, marks = ({option[i] for option in options[a]} for i in (0, 1))
            barred = digits if len(digits) == 1 and sees(a, b) else ()
            alone = marks == {True} and are_rivals(a, b)
            options[b] = [option for option in options[b] if option[0] not in barred and not (alone and option[1])]
    if not all(options.values()):
        return True
    still = [var for var, own in options.items() if len({add for _, _, add in own}) > 1]
    sides = [[v for v in still if (max(add for *_, add in options[v]) > 0) == sign] for sign in (True, False)]
    for parts in ([still], sides, [list(options)]):  # a cell that adds nothing may still use up a digit
        groups = [group for part in parts for group in _groups(part, sees)]
        made = {sum(own[0][2] for var, own in options.items() if not any(var in part for part in parts))}
        for group in groups:
            scarce = all(are_rivals(a, b) for a, b in combinations(group, 2))
            made = {a + b for a in made for b in _totals(tuple(tuple(options[var]) for var in group), scarce)}
        if not any(map(allows, made)):
            return True
    return False


def _groups(variables: Sequence[Var], sees: Callable[[Var, Var], bool]) -> Iterator[list[Var]]:
    """Of cells that all see each other, the largest first."""
    left = list(variables)
    while left:
        found = []
        for seed, order in product(left, (left, left[::-1])):
            found.append(group := [seed])
            for var in order:
                group += [var] * all(var != other and sees(var, other) for other in group)
        yield (best := max(found, key=len))
        left = [var for var in left if var not in best]


@lru_cache(maxsize=256)
def _totals(cells: tuple[tuple[Option, ...], ...], scarce: bool) -> list[int]:
    """For each set of digits used, the totals so far are the bits of a number."""
    least, reached = [min(add for _, _, add in own) for own in cells], {(0, False): 1}
    for own, low in zip(cells, least):
        before, reached = reached, {}
        for (used, marked), made in before.items():
            for digit, mark, add in own:
                if not used >> digit & 1 and not (marked and mark):
                    key = used | 1 << digit, scarce and (marked or mark)
                    reached[key] = reached.get(key, 0) | made << add - low
    return sorted({sum(least) + total for made in reached.values() for total in members(made)})
