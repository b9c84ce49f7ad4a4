"""Words the list of a sum's fillings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, permutations, product
from math import factorial, gcd, prod

from explainer.model.argument import Among, Cited, Fillings
from explainer.model.bits import highest, lowest, mask_of, members, single, union
from explainer.model.constraints import Sum
from explainer.model.phrases import capital, either, framed, listed, spelled
from explainer.propagate.subsets import digit_sets
from explainer.render.sentences.facts import joined
from explainer.render.sentences.sieves import by_partner
from explainer.render.sentences.sums import (
    added,
    circle_of,
    equation,
    has_its_total,
    in_a_line,
    left_over,
    oriented,
    stating,
    terms_of,
    working,
)
from explainer.render.sentences.ways import (
    MOST_TRIED,
    by_marks,
    cells_of,
    digits_of,
    leading,
    news,
    options,
    sight_of,
    sum_of,
    unrepeated,
)
from explainer.render.sentences.words import Words

_FEW = 4  # candidates

Row = dict[int, int]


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


def _is_settled(w: Words, node: Fillings) -> bool:
    return not node.ways[1:] and not w.ending and bool(w.conclusions) and settles(w, node)


def by_parts(w: Words, node: Fillings) -> str:
    """`{4,5} in r2c4 and r2c6, with **r3c5 = 9**`"""
    (way,) = node.ways
    sets = joined([f"{w.together(p.values)} in {_housed(w, node, p.cells)}" for p in way if p.cells[1:]])
    lone = listed(w.placing(part.cells[0], lowest(part.values)) for part in way if not part.cells[1:])
    return ", with ".join(filter(None, [sets, lone]))


def in_parts(w: Words, node: Fillings, named: bool = True) -> str:
    """`{1,2,3} in r1c345, with 6 in r2c2; or {1,2,4} with 7`. The first filling says which set is which."""

    def labelled(part: Among) -> str:
        if w.model.is_cell(part.cells[0]):
            return f"{digits_of(w, part)} in {w.cells(part.cells) if told else _housed(w, node, part.cells)}"
        return f"{w.name(part.cells[0])} = {digits_of(w, part)}"

    told: list[str] = []
    for way in node.ways:
        is_first = named and not told
        texts = [
            (p, labelled(p) if is_first or (way[2:] or not named) and not p.cells[1:] else digits_of(w, p)) for p in way
        ]
        sets, lone = (listed(text for part, text in texts if bool(part.cells[1:]) == many) for many in (True, False))
        told.append(f"{',' * is_first} with ".join(filter(None, [sets, lone])))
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
        is_held = not w.held or any(mask_of(digits) & w.held.values for digits in way)
        if is_held and sum(terms[part.cells[0]] * sum(digits) for part, digits in zip(parts, way)) == wanted:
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
    """`can only be {1,2,3} (with r2c2 = 6) or {1,2,4} (with 7)`. The ways have one combination, at `some`."""
    sets: dict[int, list[str]] = {}
    for way in sorted(node.ways, key=lambda way: way[1 - some].values):
        sets.setdefault(way[1 - some].values, []).append(digits_of(w, way[some]))
    (var,), verb = node.ways[0][1 - some].cells, "can only be" if node.ways[1:] else "must be"
    ways = [
        f"{either(each)} (with {f'{w.name(var)} = ' * (not i)}{w.values(var, value)})"
        for i, (value, each) in enumerate(sets.items())
    ]
    return f"{verb} {', or '.join(ways) if any(each[1:] for each in sets.values()) else either(ways)}"


def _in_one_order(node: Fillings, rows: list[Row], sides: Sequence[Sequence[int]]) -> tuple[list[Row], str]:
    """The rows less those that only reorder a pair, or the pairs, where every such order fits; and what may turn."""
    sets = [set(part.cells) for part in node.ways[0] if part.cells[1:]]
    pairs = [side for side in sides if len(side) == 2 and set(side) <= rows[0].keys()]
    turning = [(a, b) for a, b in pairs if all(row | {a: row[b], b: row[a]} in rows for row in rows)]
    if not all((a, b) in turning or {a, b} in sets for a, b in pairs):
        return rows, "each part" * bool(sets)
    rows, splits = [row for row in rows if all(row[a] <= row[b] for a, b in turning)], dict[object, list[Row]]()
    for row in rows:
        splits.setdefault(frozenset((row[a], row[b]) for a, b in pairs), []).append(row)
    if 1 < len(pairs) == len(sides) - 1 and {len(some) for some in splits.values()} == {factorial(len(pairs))}:
        return [some[0] for some in splits.values()], "the pairs and their digits"
    return rows, "each part" * bool(sets or turning)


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

    if (whole := min(wholes)) not in {*w.memory.named, *w.premises} and w.model.variables[whole].legend:
        rest = {var: mask for var, mask in (w.conclusions or {}).items() if var != whole}
        if rest and not w.ending:  # a letter for the total would do no work
            w.conclusions = rest
            sides.pop()

    def chain(word: Callable[[int], object]) -> str:
        return " = ".join(
            " + ".join(str(word(var) if var in cells else w.value(var)) for var in side) for side in sides
        )

    rows = [{c: d for part in way for c, d in zip(part.cells, members(part.values))} for way in node.ways]
    rows, order_note = _in_one_order(node, rows, sides)
    *ways, last = (chain(row.__getitem__) for row in rows)
    opening = "" if w.again((node.clue, text := chain(w.name))) else capital(f"{w.clue(node.clue)} gives {text}. ")
    claim = f"the only options are {'; '.join(ways)}; and {last}" if ways else f"the only option is {last}"
    claim += framed(" (", order_note, " in any order)")
    return opening + capital(leading(w, news(w, True)) + claim)


def gathered(w: Words, node: Fillings) -> Fillings:
    """Two like terms of a sum that swap their digits in every filling are listed as one combination."""
    total, rows = sum_of(node), {tuple(part.values for part in way) for way in node.ways}
    lone = [(i, part.cells[0]) for i, part in enumerate(node.ways[0]) if not part.cells[1:]]
    for (i, a), (j, b) in combinations(lone, 2) if total and node.ways[0][2:] else ():
        swapped = {(*row[:i], row[j], *row[i + 1 : j], row[i], *row[j + 1 :]) for row in rows}
        if total and swapped == rows and terms_of(total)[a] == terms_of(total)[b] and w.sees(a, b):
            ways = [way for way in node.ways if way[i].values < way[j].values]
            pairs = (Among((a, b), way[i].values | way[j].values) for way in ways)
            return replace(node, ways=tuple((*x[:i], p, *x[i + 1 : j], *x[j + 1 :]) for x, p in zip(ways, pairs)))
    return node


def _is_steady(node: Fillings, part: Among) -> bool:
    return all(part in way for way in node.ways)


def _without(node: Fillings, parts: Sequence[Among]) -> Fillings:
    return replace(node, ways=tuple(tuple(part for part in way if part not in parts) for way in node.ways))


def _put_in(w: Words, node: Fillings, total: Sum) -> tuple[str, Fillings, Sum] | None:
    """A combination that is known, or that parity settles, goes in as its total: that sentence, and what is left."""
    terms, cells = terms_of(total), cells_of(node)
    if total.low != total.high or any(var not in cells and not single(w.mask(var)) for var in terms):
        return None
    for part in node.ways[0] if node.ways[0][1:] else ():
        rest = {var: weight for var, weight in terms.items() if var in cells and var not in part.cells}
        if not part.cells[1:] or not _is_steady(node, part) or len(rest) < 2:
            continue
        sets, made = digit_sets([w.mask(cell) for cell in part.cells]), sum(members(part.values))
        weight, common = terms[part.cells[0]], gcd(*rest.values())
        if len(sets) == 1:
            w.stated.update(part.cells)
            reason = f"{w.cells(part.cells)} are {w.together(part.values)}{w.since(part.cells)}, making {made}, so"
        elif weight % 2 and not common % 2 and sum((sum(digits) - made) % 2 == 0 for digits in sets) == 1:
            parity = f"{added(w, dict.fromkeys(part.cells, 1))} must be {'odd' if made % 2 else 'even'}"
            facts = w.but(they=part.cells).facts(part.cells)
            reason = f"by parity, {parity}. {capital(facts)}, so they are {w.together(part.values)}. Then"
        else:
            continue
        left = (sum(left_over(w, total, cells)) - weight * made) // common
        weights = tuple(each // common for each in rest.values())
        smaller = replace(total, vars=tuple(rest), weights=weights, low=left, high=left)
        shorter = replace(_without(node, [part]), clue=Cited(node.clue.source, (smaller,)))
        return capital(f"{reason} {equation(w, smaller, list(rest))}. "), shorter, smaller
    return None


def _pivot(w: Words, node: Fillings, total: Sum) -> int | None:
    """Of three parts or more, the one cell whose digits tell the fillings apart, if the rest are simply added."""
    terms, cells, parts = terms_of(total), cells_of(node), node.ways[0]
    if total.low != total.high or any(var not in cells and not single(w.mask(var)) for var in terms):
        return None
    if w.having or not parts[2:] or len(seated_pairs(w, node).ways[0]) == len(cells):
        return None
    lone = [i for i, part in enumerate(parts) if not part.cells[1:] and not _is_steady(node, part)]
    able = [i for i in lone if {terms[cell] for cell in cells if cell not in parts[i].cells} == {1}]
    apart = [i for i in able if len({way[i].values for way in node.ways}) == len(node.ways)]
    return min(apart, key=lambda i: w.mask(parts[i].cells[0]).bit_count(), default=None)


def _by_cases(w: Words, node: Fillings, total: Sum, at: int) -> str:
    """`if r6c1 is 8, the rest make 4: {1,2} in r7c2 and r8c3, with 1 in r9c4`, and so on for its other digits."""
    (pivot,), wanted, cases = node.ways[0][at].cells, sum(left_over(w, total, cells_of(node))), list[str]()
    for way in sorted(node.ways, key=lambda way: way[at].values):
        value, rest = lowest(way[at].values), (*way[:at], *way[at + 1 :])
        made = f"make {wanted - terms_of(total)[pivot] * value}"
        if cases:
            digits = in_parts(w, replace(node, ways=(rest,)), named=False)
            cases.append(f"If it is {value}, they {made}: {digits}")
        else:
            cases.append(f"If {w.name(pivot)} is {value}, the rest {made}: {in_parts(w, replace(node, ways=(rest,)))}")
    return ". ".join([*cases, *_failing_cases(w, node, at, wanted, terms_of(total)[pivot])])


def _failing_cases(w: Words, node: Fillings, at: int, wanted: int, weight: int) -> list[str]:
    """`If it is 5, they cannot make 24`, for the values of the cell at `at` that no filling has."""
    (pivot,), rest = node.ways[0][at].cells, (*node.ways[0][:at], *node.ways[0][at + 1 :])
    if not (lost := w.mask(pivot) & ~union(way[at].values for way in node.ways)):
        return []
    made = {0}
    for part in rest:
        made = {n + own for own in set(map(sum, digit_sets(list(map(w.mask, part.cells))))) for n in made}
    needs = [wanted - weight * value for value in members(lost)]
    if max(needs) < min(made) or min(needs) > max(made):
        end = f"least {min(made)}" if max(needs) < min(made) else f"most {max(made)}"
        return [f"They make at {end}, so it is not {w.values(pivot, lost)}"]
    how = " without a repeat" * (not made.isdisjoint(needs))
    if needs[_FEW:]:
        return [f"They cannot make up the total{how} for any other value"]
    return [f"If it is {w.values(pivot, lost)}, they cannot make {either(needs)}{how}"]


def of_a_sum(w: Words, node: Fillings, total: Sum) -> str:
    """Its equation; then its combinations, or else the equation again with each way's digits in it."""
    if text := _on_its_arrow(w := _like_premises(w, node), node, total):
        return capital(text)
    terms, cells = terms_of(total), cells_of(node)
    order = sorted(cells, key=lambda cell: terms[cell] * oriented(total, cells) < 0)
    unlisted = [var for var in terms if var not in cells and not single(w.mask(var))]
    opening = stating(w, total, order + unlisted, in_order=_is_written_out(w, node, total))
    while not _is_written_out(w, node, total) and (smaller := _put_in(w, node, total)):
        sentence, node, total = smaller
        opening += sentence
        w = w.but(conclusions=w.conclusions and {v: m for v, m in w.conclusions.items() if v in total.vars})
    if cells[_FEW:] or any(w.known[cell].bit_count() > _FEW for cell in cells):
        by_marks(w)
    return opening + capital(_in_parts(w, node, total) if node.ways[0][1:] else _as_one(w, node, bool(unlisted)))


def _is_written_out(w: Words, node: Fillings, total: Sum) -> bool:
    """Whether each filling is given as the equation, with its digits in it."""
    if node.ways[1:] and node.ways[0][2:] and _pivot(w, node, total) is None:
        return True
    return len((seated_pairs(w, node) if node.ways[0][1:] and node.ways[1:] else node).ways[0]) == len(cells_of(node))


def _known_set(w: Words, node: Fillings, some: Among) -> str:
    """`r1c123 are {1,2,5}`; with the digits that they have lost, if the guide last gave them several combinations."""
    cells, together = some.cells, w.together(some.values)
    lists = (each for each, _ in w.memory.lists.values() if each.clue.pieces == node.clue.pieces)
    had = union(part.values for each in lists for way in each.ways for part in way if set(part.cells) == set(cells))
    if 0 < (gone := had & ~some.values).bit_count() < _FEW:
        lacking = w.but(premises=dict.fromkeys(cells, w.board.anything & ~gone), stated=set())
        return f"{lacking.facts()}, so they are down to {together}"
    return f"{w.cells(cells)} are {together}{w.since(cells)}"


def _like_premises(w: Words, node: Fillings) -> Words:
    """Three or four unlike facts give way to the cells' own few candidates, so that the search is a short one."""
    own = {cell: w.known[cell] for cell in cells_of(node) if cell in w.premises and cell not in w.stated}
    is_mixed = len({w.mask(cell) for cell in own}) > 2 and all(mask.bit_count() <= _FEW for mask in own.values())
    return w.but(premises=w.premises | own) if is_mixed and not w.supposed and not cells_of(node)[_FEW:] else w


def _on_its_arrow(w: Words, node: Fillings, total: Sum) -> str:
    """`the arrow from r1c1 can only be {1,2,5} (with r1c1 = 8) or {1,3,5} (with 9)`, in place of its equation."""
    circle, (some, *lone) = circle_of(total), sorted(node.ways[0], key=lambda part: -len(part.cells))
    if circle is None or [part.cells for part in lone] != [(circle,)] or set(cells_of(node)) != set(total.vars):
        return ""
    if _is_written_out(w, node, total) or isinstance(last := w.memory.clue, tuple) and last[0] is total:
        return ""
    w.again(None)
    is_settled = _is_settled(w, node)
    if is_settled and union(map(w.mask, some.cells)) == some.values and len(w.conclusions or ()) == 1:
        w.stated.update(total.vars)
        is_supposed = all(w.memory.shown.get(cell) == w.memory.case.get(cell, 0) for cell in some.cells)
        known = "" if is_supposed else f"{_known_set(w, node, some)}. "
        return f"{known}Then {w.clue(total)} makes {sum(members(some.values))}: {w.result()}"
    lead, least = "", min(digit_sets([w.board.anything] * len(some.cells)), key=sum)
    if w.held and circle in w.held.cells and highest(w.held.values) < sum(least):
        lead = f"It is too small for the circle, which is at least {working(least)}. "
    sight = framed(" (whose cells share ", w.shared(some.cells), ")")
    sight *= _housed(w, node, some.cells) != w.cells(some.cells)
    start = lead + capital(f"{leading(w, w.facts())}{w.clue(total)}{sight}")
    if is_settled:
        return f"{start} must be {w.together(some.values)}, with {w.placing(circle, lowest(lone[0].values))}"
    return f"{start} {_by_one_term(w, node, node.ways[0].index(some))}"


def _lone_first(w: Words, node: Fillings, total: Sum, some: Among, lone: Among) -> str:
    """Where a combination's least total leaves the sum's other term one value: that value, and then the combination."""
    (var,), terms, made = lone.cells, terms_of(total), sum(members(some.values))
    sets, end = digit_sets(list(map(w.mask, some.cells))), sum(left_over(w, total, cells_of(node)))
    least, weight = min(sets, key=sum), terms[some.cells[0]]
    others = [(end - terms[var] * value) / weight for value in members(w.mask(var) & ~lone.values)]
    if w.having or not some.cells[1:] or total.low != total.high or not others or max(others) >= sum(least):
        return ""
    if any(other not in cells_of(node) and not single(w.mask(other)) for other in terms):
        return ""
    rivals = [digits for digits in map(mask_of, sets) if sum(members(digits)) == made and digits != some.values]
    if rivals and not (all(w.sees(var, cell) for cell in some.cells) and all(each & lone.values for each in rivals)):
        return ""
    reason = framed(" (as ", w.but(they=some.cells).facts(some.cells, True), ")")
    value, is_exact = lowest(lone.values), sum(least) == made
    first = f"{_housed(w, node, some.cells)} make at least {working(least)}{reason}{framed(', and ', w.facts())}"
    then = "they are" if is_exact else f"they make {made}{f' without {w.a(value)}' * bool(rivals)}:"
    return f"{first}. So {w.placing(var, value)}, and {then} {w.together(some.values)}"


def _in_parts(w: Words, node: Fillings, total: Sum) -> str:
    is_settled = _is_settled(w, node)
    if is_settled and len(cells_of(node)) == 2 and (reason := by_partner(w, node)):
        return f"{reason} {by_parts(w, node)}"
    cells, parts = cells_of(node), node.ways[0]
    some, *lone = sorted(parts, key=lambda part: -len(part.cells))
    if is_settled and len(lone) == 1 and some.cells[1:] and not lone[0].cells[1:]:
        if union(map(w.mask, some.cells)) == some.values and len(w.conclusions or ()) == 1:
            w.stated.update(cells)
            return f"{_known_set(w, node, some)}, which make {sum(members(some.values))}: {w.result()}"
    if is_settled and len(lone) == 1 and not lone[0].cells[1:] and (text := _lone_first(w, node, total, some, lone[0])):
        return text
    facts = w.facts()
    sets, lead = [index for index, part in enumerate(parts) if part.cells[1:]], leading(w, facts)
    apart = unrepeated(w, cells, sight_of(w, node) * (not sets))
    only = f"the only options{apart} are" if node.ways[1:] else f"the only fit{apart} is"
    if is_settled:
        return f"{lead}{only} {by_parts(w, node)}"
    values = [[part.values for part in way] for way in node.ways]
    if len(cells) == len(parts) == len(values) == 2 and values[0] == values[1][::-1]:
        who = "they" if facts and w.premises.keys() == set(cells) else w.cells(cells)
        return f"{lead}{who} are {w.together(union(values[0]))}"
    if _is_written_out(w, node, total):
        return f"{lead}{only} {options(w, seated_pairs(w, node), 'and')}"
    if len(parts) == 2 and len(sets) == 1:
        is_named = {v for v, mask in w.premises.items() if not single(mask)} == set(some.cells)
        they = "they" if in_a_line(w, some.cells) else f"the {spelled(len(some.cells))}{w.housed(some.cells)}"
        lead = leading(w, facts, "their")
        return f"{lead}{they if is_named else _housed(w, node, some.cells)} {_by_one_term(w, node, sets[0])}"
    if (at := _pivot(w, node, total)) is not None:
        return framed("", facts, ". ") + _by_cases(w, node, total, at)
    return f"{lead}{only} {in_parts(w, node)}"


def short_of(w: Words, node: Fillings) -> str:
    """Where a list is read only for a digit that each way has: what its cells would make without that. Or nothing."""
    need, total, (some, *lone) = w.memory.need, sum_of(node), sorted(node.ways[0], key=lambda part: -len(part.cells))
    if not need or need.reason != node or not total or not single(need.digits) or not node.ways[2:] or len(lone) != 1:
        return ""
    terms, (other, *more) = terms_of(total), lone[0].cells
    if more or not some.cells[1:] or any(var not in cells_of(node) and not single(w.mask(var)) for var in terms):
        return ""
    wanted, weight = sum(left_over(w, total, cells_of(node))), terms[some.cells[0]]
    allowed = [(wanted - terms[other] * value) / weight for value in members(w.mask(other))]
    for is_free in (True, False) if total.low == total.high else ():
        sets = digit_sets([(w.board.anything if is_free else w.mask(cell)) & ~need.digits for cell in some.cells])
        least, most = min(sets, key=sum, default=()), max(sets, key=sum, default=())
        if sets and ((is_over := sum(least) > max(allowed)) or sum(most) < min(allowed)):
            opening = stating(w, total, cells_of(node))
            facts = framed("", w.facts([other] if is_free else None), ". ")
            w.stated.update(terms)
            made = f"at least {working(least)}" if is_over else f"at most {working(most)}"
            trial = f"{_housed(w, node, some.cells)} would make {made} without {w.a(lowest(need.digits))}"
            return f"{opening}{capital(facts)}{trial}, which is too {'much' if is_over else 'little'}"
    return ""


def _as_one(w: Words, node: Fillings, unlisted: bool) -> str:
    """For a list of one combination at a time. The sum may have `unlisted` terms that are open."""
    cells, sight = cells_of(node), sight_of(w, node)
    they, masks = w.cells(cells) if unlisted else "they", {w.mask(cell) for cell in cells}
    is_alike = len(masks) == 1 and w.stated.isdisjoint(cells) and w.premises.keys() - w.stated <= set(cells)
    facts = w.but(they=() if unlisted else tuple(cells)).facts()
    verb = "can only be" if node.ways[1:] else "must be"
    if sight and facts and is_alike and not unlisted and w.shared(cells):
        facts, sight = f"{facts}, and {w.share(cells)}", ""
    elif (len(masks) > 1 or sight and facts) and not unlisted:  # the facts may have named only some of them
        they = f"the {spelled(len(cells))}"
    elif sight and not facts:
        facts, sight = f"{they} {w.share(cells)}", ""
    return f"{leading(w, facts, 'their')}{they}{sight} {verb} {options(w, node)}"
