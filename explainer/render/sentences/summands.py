"""Words the list of a sum's fillings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import permutations, product
from math import prod

from explainer.model.argument import Among, Fillings
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import Sum
from explainer.model.phrases import capital, either, framed, listed, spelled
from explainer.propagate.subsets import digit_sets
from explainer.render.sentences.sums import (
    has_its_total,
    in_a_line,
    left_over,
    oriented,
    stating,
    terms_of,
)
from explainer.render.sentences.ways import (
    MOST_TRIED,
    by_marks,
    cells_of,
    digits_of,
    news,
    options,
    sight_of,
    unrepeated,
)
from explainer.render.sentences.words import Words, joined


def _housed(w: Words, node: Fillings, cells: Sequence[int]) -> str:
    """Their names; with their house, where neither those nor their clue show that they differ."""
    own = (c for c in w.position.view.apart if c.source.lines == node.clue.source.lines and c.source.lines)
    is_plain = in_a_line(w, cells) or any(set(cells) <= set(c.vars) for c in own)
    return w.cells(cells) + w.housed(cells) * (not is_plain)


def settles(w: Words, node: Fillings) -> bool:
    """Whether a sum's one filling is all that is concluded, with a digit placed in each part of one cell."""
    own = {cell: part.values for part in node.ways[0] for cell in part.cells}
    lone = [part.cells[0] for part in node.ways[0] if not part.cells[1:]]
    shown = w.conclusions or {}
    sets = (cell for cell in shown if cell not in lone)
    return (
        shown.items() <= own.items()
        and all(cell in shown for cell in lone)
        and not any(single(w.known[cell] & own[cell]) for cell in sets)
    )


def by_parts(w: Words, node: Fillings) -> str:
    """`{4,5} in r2c4 and r2c6, with **r3c5 = 9**`"""
    (way,) = node.ways
    sets = joined([f"{w.together(p.values)} in {_housed(w, node, p.cells)}" for p in way if p.cells[1:]])
    lone = listed(w.placing(part.cells[0], lowest(part.values)) for part in way if not part.cells[1:])
    return ", with ".join(filter(None, [sets, lone]))


def in_parts(w: Words, node: Fillings) -> str:
    """`{1,2,3} in r1c345, with 6 in r2c2; or {1,2,4} with 7`. The first filling says which set is which."""

    def labelled(part: Among) -> str:
        if w.model.is_cell(part.cells[0]):
            return f"{digits_of(w, part)} in {w.cells(part.cells) if told else _housed(w, node, part.cells)}"
        return f"{w.name(part.cells[0])} = {digits_of(w, part)}"

    told: list[str] = []
    for way in node.ways:
        named = [
            (part, labelled(part) if not told or way[2:] and not part.cells[1:] else digits_of(w, part)) for part in way
        ]
        sets, lone = (listed(text for part, text in named if bool(part.cells[1:]) == many) for many in (True, False))
        told.append(f"{',' * (not told)} with ".join(filter(None, [sets, lone])))
    return f"{'; '.join(told[:-1])}; or {told[-1]}" if told[1:] else told[0]


def in_sight_of(w: Words, node: Fillings, total: Sum) -> Words:
    """With the premises that the sum's own placed digits give by sight, as far as its list rests on them."""
    terms, cells, parts = terms_of(total), cells_of(node), node.ways[0]
    placed = [var for var in terms if var not in cells and single(w.mask(var)) and w.model.is_cell(var)]
    if not placed or has_its_total(total) and w.shared(total.vars) or len(placed) + len(cells) < len(terms):
        return w
    if not w.board.contents.one_digit or total.low != total.high:
        return w
    seen = {cell: union(w.mask(var) for var in placed if w.sees(cell, var)) & w.mask(cell) for cell in cells}
    wanted, premises = sum(left_over(w, total, cells)), dict(w.premises)
    sets = [list(digit_sets([w.mask(cell) for cell in part.cells])) for part in parts]
    made = [[terms[part.cells[0]] * sum(digits) for digits in some] or [0] for part, some in zip(parts, sets)]
    above, below = wanted - sum(map(min, made)), sum(map(max, made)) - wanted
    ends = [(max(own) - below, min(own) + above) for own in made]
    sets = [[d for d, n in zip(some, own) if low <= n <= high] for some, own, (low, high) in zip(sets, made, ends)]
    if prod(map(len, sets)) > MOST_TRIED:
        return w.but(premises=premises | {cell: w.mask(cell) & ~digits for cell, digits in seen.items() if digits})
    listed_ways = {tuple(part.values for part in way) for way in node.ways}
    for way in product(*sets):
        if sum(terms[part.cells[0]] * sum(digits) for part, digits in zip(parts, way)) == wanted:
            for part, digits in zip(parts, way) if tuple(map(mask_of, way)) not in listed_ways else ():
                for cell in part.cells:
                    if lost := seen[cell] & mask_of(digits):
                        premises[cell] = premises.get(cell, w.board.anything) & ~lost
    return w.but(premises=premises)


def seated_pairs(w: Words, node: Fillings) -> Fillings:
    """A pair that the stated candidates put in one order, in every filling, is listed cell by cell."""
    columns: list[Sequence[Among]] = []
    for parts in zip(*node.ways):
        cells = parts[0].cells
        rows = (permutations(members(part.values)) if len(cells) == 2 else () for part in parts)
        fits = [[row for row in some if all(w.mask(c) >> d & 1 for c, d in zip(cells, row))] for some in rows]
        if all(len(some) == 1 for some in fits):
            columns += [[Among((cell,), 1 << row[i]) for (row,) in fits] for i, cell in enumerate(cells)]
        else:
            columns.append(parts)
    return replace(node, ways=tuple(zip(*columns)))


def _by_one_term(w: Words, node: Fillings, some: int) -> str:
    """`r1c345 can only be {1,2,3} (with r2c2 = 6) or {1,2,4} (with 7)`. The ways have one combination, at `some`."""
    sets: dict[int, list[str]] = {}
    for way in sorted(node.ways, key=lambda way: way[1 - some].values):
        sets.setdefault(way[1 - some].values, []).append(digits_of(w, way[some]))
    (var,), verb = node.ways[0][1 - some].cells, "can only be" if node.ways[1:] else "must be"
    ways = [
        f"{either(each)} (with {f'{w.name(var)} = ' * (not i)}{w.values(var, value)})"
        for i, (value, each) in enumerate(sets.items())
    ]
    cells = node.ways[0][some].cells
    is_named = {v for v, mask in w.premises.items() if not single(mask)} == set(cells) and in_a_line(w, cells)
    return f"{'they' if is_named and not w.having else _housed(w, node, cells)} {verb} {', or '.join(ways)}"


def of_equal_sums(w: Words, node: Fillings) -> str:
    """Parts of a line with one total, as one chain of equations; then each way as that chain. Empty for other clues."""
    sums, cells = [piece for piece in node.clue.pieces if isinstance(piece, Sum)], cells_of(node)
    wholes = {var for each in sums for var, weight in terms_of(each).items() if weight != 1}
    if len(sums) < max(2, len(node.clue.pieces)) or len(wholes) != 1 or not node.clue.source.name:
        return ""
    if any(terms_of(each).get(min(wholes)) != -1 or not each.low == each.high == 0 for each in sums):
        return ""
    sides = [*([var for var in each.vars if var not in wholes] for each in sums), list(wholes)]
    order, node = [var for side in sides for var in side], seated_pairs(w, node)
    if len(order) > len(set(order)) or not all(var in cells or single(w.mask(var)) for var in order):
        return ""
    if not all(any(set(part.cells) <= set(side) for side in sides) for part in node.ways[0]):
        return ""

    def chain(word: Callable[[int], object]) -> str:
        return " = ".join(
            " + ".join(str(word(var) if var in cells else w.value(var)) for var in side) for side in sides
        )

    rows = ({c: d for part in way for c, d in zip(part.cells, members(part.values))} for way in node.ways)
    *ways, last = (chain(row.__getitem__) for row in rows)
    opening = "" if w.again((node.clue, text := chain(w.name))) else capital(f"{w.clue(node.clue)} gives {text}. ")
    claim = f"the only options are {'; '.join(ways)}; and {last}" if ways else f"the only option is {last}"
    claim += " (each part in any order)" * any(part.cells[1:] for part in node.ways[0])
    return opening + capital(framed("", news(w, True), ", so ") + w.having + claim)


def of_a_sum(w: Words, node: Fillings, total: Sum) -> str:
    """Its equation; then its combinations, or else the equation again with each way's digits in it."""
    terms, cells, parts = terms_of(total), cells_of(node), node.ways[0]
    order = sorted(cells, key=lambda cell: terms[cell] * oriented(total, cells) < 0)
    unlisted = [var for var in terms if var not in cells and not single(w.mask(var))]
    seated = seated_pairs(w, node) if parts[1:] and node.ways[1:] else node
    is_written_out = len(seated.ways[0]) == len(cells)
    opening, sight = stating(w, total, order + unlisted, in_order=is_written_out), sight_of(w, node)
    by_marks(w)
    if parts[1:]:
        sets = [index for index, part in enumerate(parts) if part.cells[1:]]
        facts = framed("", w.facts(), ", so ") + w.having
        sight *= not sets
        if not node.ways[1:] and not w.ending and w.conclusions and settles(w, node):
            return opening + capital(f"{facts}the only fit{unrepeated(w, cells, sight)} is {by_parts(w, node)}")
        if len(parts) == 2 and len(sets) == 1 and not is_written_out:
            return opening + capital(facts + _by_one_term(w, node, sets[0]))
        ways = options(w, seated, "and") if is_written_out else in_parts(w, seated)
        only = "options{} are" if node.ways[1:] else "option{} is"
        return opening + capital(f"{facts}the only {only.format(unrepeated(w, cells, sight))} {ways}")
    they, masks = w.cells(cells) if unlisted else "they", {w.mask(cell) for cell in cells}
    facts = w.but(they=() if unlisted else tuple(cells)).facts()
    verb = "can only be" if node.ways[1:] else "must be"
    if (len(masks) > 1 or sight and facts) and not unlisted:  # the facts may have named only some of them
        they = f"the {spelled(len(cells))}"
    elif sight and not facts:
        facts, sight = f"{they} {w.share(cells)}", ""
    return opening + capital(f"{framed('', facts, ', so ')}{w.having}{they}{sight} {verb} {options(w, node)}")
