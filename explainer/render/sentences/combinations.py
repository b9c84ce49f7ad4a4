"""Why a clue whose digits may come in any order, such as a renban or a cage, has just some combinations."""

from collections.abc import Sequence
from itertools import combinations

from explainer.model.argument import MOST_LISTED, Cited, Fillings
from explainer.model.bits import mask_of, members, single, union
from explainer.model.constraints import Sum
from explainer.model.phrases import either, framed, listed
from explainer.plan.sight import in_sight
from explainer.render.sentences.facts import joined
from explainer.render.sentences.sums import has_its_total
from explainer.render.sentences.words import Words

_MOST_NAMED = 3  # digits, or cells
_LONG_RUN = 6  # cells; two longer runs are not written out
_MOST_LISTED = 11  # digits in all, of some runs


def by_its_rule(w: Words, clue: Cited) -> list[int]:
    """Its combinations on an empty grid. None, if their order matters or a digit may repeat."""
    piece, cells = clue.pieces[0], clue.vars
    is_free = clue.source.law.combination or isinstance(piece, Sum) and has_its_total(piece)
    if clue.pieces[1:] or not is_free or not w.board.contents.one_digit or not w.is_all_of(clue.source, cells):
        return []
    if not all(w.sees(*pair) for pair in combinations(cells, 2)):
        return []
    return w.combinations_of(piece)


def as_runs(w: Words, node: Fillings) -> str:
    """`a run of four within 1 to 7`, for a long list that is every run within a stretch or two of digits."""
    noun, ways = node.clue.source.law.combination, {way[0].values for way in node.ways}
    size, digits = len(node.clue.vars), union(ways)
    runs = {run for low in members(digits) if not (run := (1 << size) - 1 << low) & ~digits}
    if not noun or node.ways[0][1:] or ways != runs or len(ways) * size <= _MOST_LISTED or w.board.contents.lettered:
        return ""
    lows, highs = members(digits & ~(digits << 1)), members(digits & ~(digits >> 1))
    within = either(f"{low} to {high}" for low, high in zip(lows, highs))
    return (
        f"a {noun}" + f" within {within}" * (digits != w.board.anything) if len(ways) > 1 + (size <= _LONG_RUN) else ""
    )


def every(w: Words, node: Fillings, count: int) -> str:
    """`both options have`, to follow a list of so many."""
    if (node.clue.pieces, "unlisted") in w.memory.remarks:
        return "hence they include"
    if as_runs(w, node):
        return f"every such {node.clue.source.law.combination} has"
    return "both options have" if count == 2 else "every option has"


def held_and_barred(w: Words, clue: Cited, ways: Sequence[int]) -> str:
    """`has a 4 and sees the 7 in r1c1`, if such digits alone leave it these combinations; or else nothing."""
    cells, possible = clue.vars, by_its_rule(w, clue)
    if len(possible) <= len(ways):
        return ""
    placed = union(w.known[cell] for cell in cells if w.position.placed >> cell & 1)
    unplaced = [cell for cell in cells if not w.position.placed >> cell & 1]
    unseen = union(in_sight(w.position, cell) for cell in unplaced)
    lacking = w.board.anything & ~placed & ~union(w.mask(cell) & in_sight(w.position, cell) for cell in unplaced)
    digits = sorted(members(placed | lacking), key=lambda digit: bool(unseen >> digit & 1))
    for some in (mask_of(some) for count in range(_MOST_NAMED) for some in combinations(digits, count + 1)):
        if {way for way in possible if way & some == placed & some} == set(ways):
            w.stated.update(cells)
            held = framed("has ", listed(map(w.a, members(some & placed))))
            barred = framed("cannot hold ", either(map(w.a, members(some & lacking))))
            if some & lacking & unseen:
                return " but ".join(filter(None, [held, barred + w.since(cells)]))
            w.memory.sources = {var: steps for var, steps in w.memory.sources.items() if var not in cells}
            if seen := _copies(w, unplaced, some & lacking):
                return " and ".join(filter(None, [held, f"sees {seen}"]))
            return " but ".join(filter(None, [held, framed("", barred, ", which its cells all see")]))
    return ""


def starved(w: Words, clue: Cited) -> str:
    """That a clue needs one of a few digits which none of its cells can take, if that is so."""
    ways, lacking = by_its_rule(w, clue), members(w.board.anything & ~union(map(w.mask, clue.vars)))
    some = (mask_of(some) for count in range(_MOST_NAMED) for some in combinations(lacking, count + 1))
    if not 0 < len(ways) <= MOST_LISTED or not (needed := next((s for s in some if all(way & s for way in ways)), 0)):
        return ""
    w.stated.update(clue.vars)
    name, digits, whence = w.clue(clue), either(map(w.a, members(needed))), w.since(clue.vars)
    if noun := clue.source.law.combination:
        return f"but every {noun} has {digits}, and {name} has no place for one{whence}."
    return f"but {name} is {either(map(w.together, ways))}, so it needs {digits}, and has no place for one{whence}."


def _copies(w: Words, cells: Sequence[int], digits: int) -> str:
    """`the 3 in r5c7 and the 5 in r4c3`, if a few placed digits keep these out of all the cells."""
    found = [w.copies(cells, digit) for digit in members(digits)]
    return listed(text for text, _ in found) * (len(found) < _MOST_NAMED and not any(left for _, left in found))


def wanting(w: Words, clue: Cited, cell: int, digit: int) -> str:
    """`a 1 in r8c7 would need a 2 in r7c7 or r7c8, but they see the 2 in r7c3`, if one digit is all that it takes."""
    others = [other for other in clue.vars if other != cell and not single(w.mask(other))]
    held = 1 << digit | union(w.mask(other) for other in clue.vars if single(w.mask(other)))
    rests = [way & ~held for way in by_its_rule(w, clue) if way & held == held]
    lacking = w.board.anything & ~union(map(w.mask, others))
    if not rests or not (needed := [d for d in members(lacking) if all(rest >> d & 1 for rest in rests)]):
        return ""
    w.stated.update(clue.vars)
    they, is_many = "they" if others[1:] else "it", bool(others[1:])
    if seen := next(((d, text) for d in needed if (text := _copies(w, others, 1 << d))), None):
        need, why = seen[0], f"but {they} see{'s' * (not is_many)} {seen[1]}"
        w.memory.sources = {var: steps for var, steps in w.memory.sources.items() if var not in clue.vars}
    else:
        need, why = needed[0], f"which {they} cannot be{w.since(clue.vars)}"
    return f"{w.a(digit)} in {w.name(cell)} would need {w.a(need)} in {w.cells(others, 'or')}, {why}"


def unfit(w: Words, clue: Cited, cells: Sequence[int], ways: Sequence[int]) -> str:
    """Why these cells of the clue cannot be any of these combinations. Empty unless each has a plain reason."""
    possible, others = by_its_rule(w, clue), [cell for cell in clue.vars if cell not in cells]
    harms: dict[str, list[int]] = {}
    for way in ways if possible else ():
        harms.setdefault(
            _harm(w, clue, others, way, [whole & ~way for whole in possible if whole & way == way]), []
        ).append(way)
    if "" in harms:
        return ""
    return joined([f"{either(map(w.together, some))} would {harm}" for harm, some in harms.items()])


def _harm(w: Words, clue: Cited, others: Sequence[int], way: int, rests: Sequence[int]) -> str:
    """`rests` are the combinations that its other cells could then need."""
    if not rests:
        return f"fit no {clue.source.law.combination or 'combination'}"
    lacking = w.board.anything & ~union(map(w.mask, others))
    if needed := [digit for digit in members(lacking) if all(rest >> digit & 1 for rest in rests)]:
        return f"leave no place for its {needed[0]}"
    for some in (some for count in range(_MOST_NAMED) for some in combinations(others, count + 1)):
        held = union(map(w.mask, some))
        if not some[1:] and not held & union(rests) and held & ~way and clue.source.law.combination:
            return f"be too far from the {w.digits(held & ~way)} that {w.cells(some)} would have"
        if all((rest & held).bit_count() < len(some) for rest in rests):
            return f"leave {'too few digits' if some[1:] else 'no digit'} for {w.cells(some)}"
    if all(rest & lacking for rest in rests):
        return f"leave no place for the {w.digits(union(rests) & lacking)} that it needs"
    return ""
