"""Words a list of fillings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, groupby, pairwise, permutations, product
from math import prod

from explainer.model.argument import Among, Fillings, Way
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import Sum
from explainer.model.phrases import capital, dashed, either, framed, listed, spelled
from explainer.propagate.subsets import digit_sets
from explainer.render.pointers import are_many
from explainer.render.sentences import lemmas
from explainer.render.sentences.combinations import as_runs, every, held_and_barred
from explainer.render.sentences.sums import (
    constants,
    has_its_total,
    in_a_line,
    is_equality,
    left_over,
    oriented,
    stating,
    terms_of,
)
from explainer.render.sentences.words import Words, joined, tell
from explainer.render.spans import steps_linked

_MOST_TRIED = 2000  # ways to fill a sum
_MOST_LOST = 3  # digits that are worth naming after a list


@dataclass
class _Slot:
    parts: Sequence[Among]  # of ways that differ in nothing else
    w: Words

    def __format__(self, form: str) -> str:
        each = dict.fromkeys(_digits(self.w, part) for part in self.parts)
        places = dict.fromkeys(self.w.names(part.cells) for part in self.parts)
        return ", or ".join(places) if form == "cells" else either(each)


def _digits(w: Words, part: Among) -> str:
    """`5`, `{1,2,4}`, or `two of {1,2,4}`."""
    if not part.cells[1:]:
        return w.values(part.cells[0], part.values)
    if part.values.bit_count() > max(len(part.cells) + 1, len(w.board.digits) - 3):
        return f"{spelled(len(part.cells))} digits" + framed(" other than ", w.digits(w.board.anything & ~part.values))
    return "digits from " * (part.values.bit_count() > len(part.cells)) + w.together(part.values)


def sum_of(node: Fillings) -> Sum | None:
    piece, *more = node.clue.pieces
    return piece if isinstance(piece, Sum) and not more else None


def _way(w: Words, node: Fillings, way: Way) -> str:
    if not (total := sum_of(node)) or len(way) == 1:
        each = [_digits(w, part) for part in way]
        return dashed(each) if all(len(part.cells) == 1 for part in way) else listed(each)
    terms, cells = terms_of(total), [cell for part in way for cell in part.cells]
    sign = oriented(total, cells)
    sides = [[part for part in way if terms[part.cells[0]] * sign * side > 0] for side in (1, -1)]
    texts = [[_term(w, part, terms[part.cells[0]], len(side) == 1) for part in side] for side in sides]
    if sides[1]:
        texts = [own + more for own, more in zip(texts, constants([sign * n for n in left_over(w, total, cells)]))]
    return " = ".join(" + ".join(side) for side in texts if side)


def _term(w: Words, part: Among, weight: int, alone: bool) -> str:
    """`5`, `2×5` or `(4 + 8)`"""
    text = " + ".join(map(str, members(part.values))) if part.cells[1:] else _digits(w, part)
    return f"{abs(weight)}×" * (abs(weight) > 1) + (
        f"({text})" if part.cells[1:] and (abs(weight) > 1 or not alone) else text
    )


def options(w: Words, node: Fillings, last: str = "or") -> str:
    """`{1,2,5} or {1,3,4}`"""
    if template := node.clue.source.law.way:
        runs = groupby(node.ways, lambda way: (way[0], way[1].cells) if len(way) == 2 and way[1].cells[1:] else way)
        if len({tuple(part.values for part in way) for way in node.ways}) == 1 and "{1:cells}" not in template:
            runs = groupby(node.ways, lambda way: ())  # they differ only in their place
        slots = [[_Slot(parts, w) for parts in zip(*run)] for _, run in runs]
        ways = [template.split("|")[-(len(each) < 2)].format(*each) for each in slots]
        return ("; or " if len(ways) < len(node.ways) else ", or ").join(ways)
    if text := as_runs(w, node):
        return text
    ways = [_way(w, node, way) for way in unmirrored(node)]
    if len(ways) < len(node.ways):
        return f"{'; or '.join(ways)}{',;'[bool(ways[1:])]} in {'some' if node.ways[0][2:] else 'either'} order"
    if not sum_of(node) and 1 < len(node.ways[0]) < len(_cells(node)):
        return "; or ".join(ways)
    return (
        f"{', '.join(ways[:-1])}, {last} {ways[-1]}"
        if ways[1:] and sum_of(node) and len(_cells(node)) > 2 and node.ways[0][1:]
        else listed(ways, last)
    )


def unmirrored(node: Fillings) -> Sequence[Way]:
    """Its fillings; but one for all its orders, where like groups of cells can swap their combinations freely."""
    rows, sizes = {tuple(part.values for part in way) for way in node.ways}, {len(p.cells) for p in node.ways[0]}
    if sum_of(node) or node.clue.source.law.way or len(sizes) > 1 or sizes == {1} or node.ways[0][3:]:
        return node.ways
    if any(order not in rows for row in rows for order in permutations(row)):
        return node.ways
    return list({tuple(sorted(part.values for part in way)): way for way in node.ways[::-1]}.values())[::-1]


def _cells(node: Fillings) -> list[int]:
    return [cell for part in node.ways[0] for cell in part.cells]


def _sight(w: Words, node: Fillings) -> str:
    """` (all in box 5)`, for cells whose differing the clue itself does not ask."""
    cells = _cells(node)
    own = (c for c in w.position.view.apart if c.source.lines == node.clue.source.lines and c.source.lines)
    if len(cells) < 2 + (not sum_of(node)) or any(set(cells) <= set(c.vars) for c in own):
        return ""
    if sum_of(node) and not any(part.cells[1:] for part in node.ways[0]) and len(cells) > 3:
        return ""
    if node.clue.source.needs and not node.ways[1:]:
        return ""
    if in_a_line(w, cells) or not _could_repeat(w, node, cells):
        return ""
    if w.shared(cells):
        return w.housed(cells)
    if sum_of(node) or node.clue.source.law.way:
        return ""
    joined = [set(piece.vars) for piece in node.clue.pieces if len(piece.vars) == 2]
    pairs = [pair for pair in combinations(cells, 2) if w.sees(*pair) and set(pair) not in joined]
    return f" (as {w.names(pairs[0])} {w.share(pairs[0])})" if len(pairs) == 1 and not in_a_line(w, pairs[0]) else ""


def _could_repeat(w: Words, node: Fillings, cells: list[int]) -> bool:
    """Whether the clue itself would take one digit in two of the cells; or that is too much to try."""
    variables, masks = node.clue.vars, list(map(w.mask, node.clue.vars))
    if any(var not in cells and not single(w.mask(var)) for var in variables):
        return True
    rows = (dict(zip(variables, row)) for row in product(*map(members, masks)))
    twice = (row for row in rows if len({row[cell] for cell in cells}) < len(cells))
    return prod(map(int.bit_count, masks)) > _MOST_TRIED // 8 or any(
        all(piece.holds([row[var] for var in piece.vars]) for piece in node.clue.pieces) for row in twice
    )


def _is_a_walk(node: Fillings, cells: list[int]) -> bool:
    """Whether each cell is joined to the next by a piece of the clue."""
    steps = [set(piece.vars) for piece in node.clue.pieces]
    return all(set(pair) in steps for pair in pairwise(cells))


def in_order(w: Words, cells: Sequence[int], node: Fillings) -> bool:
    """Whether they are listed one by one in the order of their joint name, such as `r6c345`."""
    return len(cells) == len(node.ways[0]) > 2 and list(cells) == sorted(cells) and in_a_line(w, cells)


def _asks(w: Words, node: Fillings) -> str:
    """A list of fillings shows the rule, but for one on two cells whose name does not say which is which."""
    law = node.clue.source.law
    return lemmas.rule_of(node.clue, w) if law.opening or "{b}" in law.says else lemmas.setting_of(node.clue, w)


def _housed(w: Words, node: Fillings, cells: Sequence[int]) -> str:
    """Their names; with their house, where neither those nor their clue show that they differ."""
    own = (c for c in w.position.view.apart if c.source.lines == node.clue.source.lines and c.source.lines)
    is_plain = in_a_line(w, cells) or any(set(cells) <= set(c.vars) for c in own)
    return w.cells(cells) + w.housed(cells) * (not is_plain)


def _settles(w: Words, node: Fillings) -> bool:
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
            return f"{_digits(w, part)} in {w.cells(part.cells) if told else _housed(w, node, part.cells)}"
        return f"{w.name(part.cells[0])} = {_digits(w, part)}"

    told: list[str] = []
    for way in node.ways:
        named = [
            (part, labelled(part) if not told or way[2:] and not part.cells[1:] else _digits(w, part)) for part in way
        ]
        sets, lone = (listed(text for part, text in named if bool(part.cells[1:]) == many) for many in (True, False))
        told.append(f"{',' * (not told)} with ".join(filter(None, [sets, lone])))
    return f"{'; '.join(told[:-1])}; or {told[-1]}" if told[1:] else told[0]


def _listed_as(w: Words, node: Fillings) -> object:
    return w.model, node.clue.source.lines or node.clue.pieces, frozenset(_cells(node))


def _options_of(node: Fillings, like: Fillings | None = None) -> set[object]:
    """Its fillings; as combinations, if they are all different digits and the list `like` it has combinations."""
    sets = [union(part.values for part in way) for way in node.ways]
    if like and not like.ways[0][1:] and all(each.bit_count() == len(_cells(node)) for each in sets):
        return {((frozenset(_cells(node)), each),) for each in sets}
    return {tuple((frozenset(part.cells), part.values) for part in way) for way in node.ways}


def recalling(w: Words, node: Fillings) -> tuple[str, int]:
    """`the cage is {1,2,5} or {1,3,4} (step 3)`, with how many fillings that is; if the guide has listed them."""
    earlier, step = w.memory.lists.get(_listed_as(w, node), (None, 0))
    if not earlier or not _options_of(earlier, node) <= _options_of(node) or node.clue.source.law.way:
        return "", 0
    cells = _cells(node)
    w.stated.update(node.clue.vars)
    w.since(node.clue.vars)
    when = "as above" if step == w.memory.step else f"from {steps_linked([step])}"
    is_all = all(var in cells or single(w.known[var]) for var in node.clue.vars)
    is_whole = is_all and sum_of(node) if earlier.ways[0][1:] else set(cells) == set(node.clue.vars)
    if not node.clue.source.name and earlier.ways[0][1:]:
        return f"take the options {w.when(step)} for {w.cells(cells)}", len(earlier.ways)
    subject = f"{w.clue(node.clue)} is" if is_whole and node.clue.source.name else f"{w.names(_cells(earlier))} are"
    return f"{when}, {subject} {options(w, earlier)}", len(unmirrored(earlier))


def _in_sight_of(w: Words, node: Fillings, total: Sum) -> Words:
    """With the premises that the sum's own placed digits give by sight, as far as its list rests on them."""
    terms, cells, parts = terms_of(total), _cells(node), node.ways[0]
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
    if prod(map(len, sets)) > _MOST_TRIED:
        return w.but(premises=premises | {cell: w.mask(cell) & ~digits for cell, digits in seen.items() if digits})
    listed_ways = {tuple(part.values for part in way) for way in node.ways}
    for way in product(*sets):
        if sum(terms[part.cells[0]] * sum(digits) for part, digits in zip(parts, way)) == wanted:
            for part, digits in zip(parts, way) if tuple(map(mask_of, way)) not in listed_ways else ():
                for cell in part.cells:
                    if lost := seen[cell] & mask_of(digits):
                        premises[cell] = premises.get(cell, w.board.anything) & ~lost
    return w.but(premises=premises)


def _seated(w: Words, node: Fillings) -> Fillings:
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
        sets.setdefault(way[1 - some].values, []).append(_digits(w, way[some]))
    (var,), verb = node.ways[0][1 - some].cells, "can only be" if node.ways[1:] else "must be"
    ways = [
        f"{either(each)} (with {f'{w.name(var)} = ' * (not i)}{w.values(var, value)})"
        for i, (value, each) in enumerate(sets.items())
    ]
    cells = node.ways[0][some].cells
    is_named = {v for v, mask in w.premises.items() if not single(mask)} == set(cells) and in_a_line(w, cells)
    return f"{'they' if is_named and not w.having else _housed(w, node, cells)} {verb} {', or '.join(ways)}"


def _of_equal_sums(w: Words, node: Fillings) -> str:
    """Parts of a line with one total, as one chain of equations; then each way as that chain. Empty for other clues."""
    sums, cells = [piece for piece in node.clue.pieces if isinstance(piece, Sum)], _cells(node)
    wholes = {var for each in sums for var, weight in terms_of(each).items() if weight != 1}
    if len(sums) < max(2, len(node.clue.pieces)) or len(wholes) != 1 or not node.clue.source.name:
        return ""
    if any(terms_of(each).get(min(wholes)) != -1 or not each.low == each.high == 0 for each in sums):
        return ""
    sides = [*([var for var in each.vars if var not in wholes] for each in sums), list(wholes)]
    order, node = [var for side in sides for var in side], _seated(w, node)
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
    return opening + capital(framed("", _news(w, True), ", so ") + w.having + claim)


def _of_a_sum(w: Words, node: Fillings, total: Sum) -> str:
    """Its equation; then its combinations, or else the equation again with each way's digits in it."""
    terms, cells, parts = terms_of(total), _cells(node), node.ways[0]
    order = sorted(cells, key=lambda cell: terms[cell] * oriented(total, cells) < 0)
    unlisted = [var for var in terms if var not in cells and not single(w.mask(var))]
    seated = _seated(w, node) if parts[1:] and node.ways[1:] else node
    is_written_out = len(seated.ways[0]) == len(cells)
    opening, sight = stating(w, total, order + unlisted, in_order=is_written_out), _sight(w, node)
    _by_marks(w)
    if parts[1:]:
        sets = [index for index, part in enumerate(parts) if part.cells[1:]]
        facts = framed("", w.facts(), ", so ") + w.having
        sight *= not sets
        if not node.ways[1:] and not w.ending and w.conclusions and _settles(w, node):
            return opening + capital(f"{facts}the only fit{_unrepeated(w, cells, sight)} is {by_parts(w, node)}")
        if len(parts) == 2 and len(sets) == 1 and not is_written_out:
            return opening + capital(facts + _by_one_term(w, node, sets[0]))
        ways = options(w, seated, "and") if is_written_out else in_parts(w, seated)
        only = "options{} are" if node.ways[1:] else "option{} is"
        return opening + capital(f"{facts}the only {only.format(_unrepeated(w, cells, sight))} {ways}")
    they, masks = w.cells(cells) if unlisted else "they", {w.mask(cell) for cell in cells}
    facts = w.but(they=() if unlisted else tuple(cells)).facts()
    verb = "can only be" if node.ways[1:] else "must be"
    if (len(masks) > 1 or sight and facts) and not unlisted:  # the facts may have named only some of them
        they = f"the {spelled(len(cells))}"
    elif sight and not facts:
        facts, sight = f"{they} {w.share(cells)}", ""
    return opening + capital(f"{framed('', facts, ', so ')}{w.having}{they}{sight} {verb} {options(w, node)}")


def _unrepeated(w: Words, cells: Sequence[int], sight: str) -> str:
    """Stands for the `sight` of cells that the clause does not name."""
    house = w.shared(cells) * bool(sight)
    return f" without a repeat in {house}" if house else sight


def _by_marks(w: Words) -> bool:
    """Leaves the premises to the step's picture, if it has one and they are a long recital."""
    unsaid = {var: mask for var, mask in w.premises.items() if var not in w.stated}
    if w.memory.marked and w.is_true and are_many(unsaid) and all(map(w.model.is_cell, unsaid)):
        w.stated.update(unsaid)
        w.having = f"with the candidates shown above{' and ' if w.having else ', '}{w.having}"
        return True
    return False


def _news(w: Words, whole: bool) -> str:
    """The premises. Unless they are wanted `whole`, those that the sentence before gave are not said again."""
    if _by_marks(w):
        return ""
    shown = w.just_shown()
    if whole or not shown or w.having:
        return lemmas.facts(w)
    w.stated.update(shown)
    w.having = "then " * (not w.premises.keys() - w.stated)
    return framed("also, ", lemmas.facts(w, opening=False))


def _thinned(w: Words, node: Fillings) -> str:
    """What is left of a list that the guide has given, where nothing else about the clue has changed."""
    earlier, step = w.memory.lists.get(_listed_as(w, node), (None, 0))
    if not earlier or not _options_of(node) <= _options_of(earlier):
        return ""
    if not node.clue.source.name or node.ways[0][1:] or node.clue.source.law.way:
        return ""
    if len(node.ways) == len(earlier.ways):
        return capital(recalling(w, node)[0])
    total, cells = sum_of(node), _cells(node)
    if not (facts := "" if _by_marks(w) else w.facts(cells if total else None)) and not w.having:
        return ""
    facts = framed("", facts, ", so ")
    w.stated.update(node.clue.vars)
    if set(cells) == set(node.clue.vars) and (not total or has_its_total(total)):
        return capital(f"{facts}{w.having}{w.clue(node.clue)} is down to {options(w, node)}")
    return capital(f"{facts}{w.having}the options {w.when(step)} for {w.cells(cells)} come down to {options(w, node)}")


def _by_its_digits(w: Words, node: Fillings) -> str:
    """A whole clue's combinations, from the digits that it has and lacks rather than from each cell's candidates."""
    cells, law, ways = _cells(node), node.clue.source.law, [way[0].values for way in node.ways]
    if set(cells) != set(node.clue.vars) or node.ways[0][1:] or law.way or law.via or law.formula:
        return ""
    earlier, _ = w.memory.lists.get(_listed_as(w, node), (None, 0))
    if earlier and _options_of(earlier) == _options_of(node):
        return ""
    if not (reason := held_and_barred(w, node.clue, ways)):
        return ""
    verb = "can only be" if node.ways[1:] else "must be"
    claim = f"{w.clue(node.clue)} {reason}, so {w.having}it {verb} {options(w, node)}{_sight(w, node)}"
    return capital(framed("", w.facts(), ", and ") + claim)


def listing(w: Words, node: Fillings) -> str:
    """Sentences that lead up to the list, and the clause that gives it. Later steps may point back to it."""
    text = _by_its_digits(w, node) or _thinned(w, node) or _from_scratch(w, node)
    earlier, _ = w.memory.lists.get(_listed_as(w, node), (None, 0))
    if w.is_lasting and not (earlier and _options_of(earlier) <= _options_of(node)):
        w.memory.lists[_listed_as(w, node)] = node, w.memory.step
    return text


def _from_scratch(w: Words, node: Fillings) -> str:
    law, cells, name, own = node.clue.source.law, _cells(node), w.clue(node.clue), node.clue.source.name
    law = replace(law, via="") if law.in_full else law
    whole = set(cells) == set(node.clue.vars) and len(node.ways[0]) == 1
    verb = "can only be" if len(node.ways) > 1 else "must be"
    if (total := sum_of(node)) and not (whole and has_its_total(total)):
        return _of_a_sum(_in_sight_of(w, node, total), node, total)
    if text := _of_equal_sums(w, node):
        return text
    results = [piece for piece in node.clue.pieces if isinstance(piece, Sum) and len(node.clue.pieces) > 1]
    opening = "".join(
        stating(w, piece, [v for v in piece.vars if v in cells or not single(w.mask(v))]) for piece in results
    )
    opening += capital(f"{name} says that {law.formula}. ") * bool(law.formula and not w.again(node.clue))
    opening += (asks := _asks(w, node))
    whole &= not results
    is_alike = w.premises.keys() == set(cells) and len(set(w.premises.values())) == 1 and not w.stated & set(cells)
    facts = _news(w, bool(opening or is_alike))
    if law.formula and whole:
        claim = f"{w.names(cells) if facts else 'they'} {verb} {options(w, node)}{_sight(w, node)}"
    elif law.way:
        claim = f"{name} {'is' if single(node.ways[0][0].values) else 'has'} {options(w, node)}"
    elif law.via and len(node.ways[0]) > 1 and _is_a_walk(node, cells):
        must = "would have to" if w.ending else "must"
        claim = f"{'–'.join(map(w.name, cells))}{_sight(w, node)} {must} read {options(w, node)} {law.via}"
    elif law.via and (len(node.clue.vars) == 2 or len(cells) == len(node.ways[0])):
        sight = _sight(w, node) * (len(node.clue.vars) > 2)
        claim = f"{'they' if is_alike else w.names(cells)}{sight} {verb} {options(w, node)} {law.via}"
    elif law.in_full and is_alike:
        claim = f"they {verb} {options(w, node)}"
    elif law.partner and node.clue.source.tag and len(cells) == len(node.ways[0]) == 2 and not asks:
        claim = f"{'–'.join(map(w.name, cells))} must read {options(w, node)} {law.at} the {node.clue.source.tag}"
    elif (
        whole
        and not asks
        and (not own or all(set(c.vars) <= set(cells) for c in w.model.constraints if c.source.name == own))
    ):
        claim = f"{name} {verb} {options(w, node)}{_sight(w, node)}"
    else:
        groups = [" + ".join(map(w.name, part.cells)) for part in node.ways[0]]
        subject = listed(groups) if groups[1:] and not in_order(w, cells, node) else w.cells(cells)
        is_pronoun = is_alike and not groups[1:]
        subject = "they" if is_pronoun else subject
        is_named = not asks and not law.formula and not any(own and p.source.name == own for p in results)
        if is_named:  # a name that ends in a cell does not run into a list of cells
            subject = f"{law.at} {name}, they" if is_pronoun else f"{subject} {law.at} {name}"
        claim = f"{subject}{_sight(w, node)} {verb} {options(w, node)}"
    return opening + capital(framed("", facts, ", so ") + w.having + claim)


def _as_a_combination(w: Words, node: Fillings) -> Fillings:
    """Orders of the same few digits are told as those digits, if nothing comes of the order."""
    cells, sets = _cells(node), {union(part.values for part in way) for way in node.ways}
    digits = sets.pop()
    if sets or sum_of(node) or node.clue.source.law.way or len(cells) != digits.bit_count() or not node.ways[1:]:
        return node
    is_apart = all(w.sees(*pair) for pair in combinations(cells, 2)) and w.board.contents.one_digit
    is_all = w.conclusions and all(cell in cells and mask == digits for cell, mask in w.conclusions.items())
    return replace(node, ways=((Among(tuple(cells), digits),),)) if is_apart and is_all else node


def _still_open(w: Words, node: Fillings) -> tuple[Fillings, int]:
    """Its rows, less those that the guide's list for another clue on these cells has ruled out; with that step."""
    cells = _cells(node)
    rows = [{part.cells[0]: part.values for part in way if single(part.values)} for way in node.ways]
    if all(len(row) == len(cells) for row in rows) and w.board.contents.one_digit and not node.clue.source.law.way:
        for key, (earlier, step) in w.memory.lists.items():
            is_other = key == _listed_as(w, earlier) != _listed_as(w, node) and not earlier.clue.source.law.way
            if is_other and set(_cells(earlier)) == set(cells):
                live = tuple(
                    way
                    for way, row in zip(node.ways, rows)
                    if any(all(row[c] & part.values for part in old for c in part.cells) for old in earlier.ways)
                )
                if 0 < len(live) < len(rows) and not sum_of(node):
                    return replace(node, ways=live), step
    return node, 0


def _shut_out(w: Words, node: Fillings, cell: int, digit: int) -> str:
    """Why the rest of that cell's combination cannot take the digit."""
    return w.shut_out([c for part in node.ways[0] if cell in part.cells for c in part.cells if c != cell], digit)


def _is_read_off(w: Words, node: Fillings) -> bool:
    """Whether the result is no more than a short list's own digits, cell by cell: it places none and makes no set."""
    shown, parts = w.conclusions or {}, node.ways[0]
    if not 1 < len(node.ways) <= _MOST_LOST or not 1 < len(parts) <= _MOST_LOST or node.clue.source.law.way:
        return False
    if (
        node.clue.pieces[1:]
        and isinstance(node.clue.pieces[0], Sum)
        or sum_of(node)
        and len(_seated(w, node).ways[0]) == len(_cells(node))
    ):
        return False  # a list of equations does not name its cells
    is_all = all(not shown.keys().isdisjoint(part.cells) for part in parts) and shown.keys() <= set(_cells(node))
    masks = list(shown.values())
    return is_all and all(masks.count(mask) < (w.known[var] & mask).bit_count() for var, mask in shown.items())


@tell.register
def _fillings(node: Fillings, w: Words) -> str:
    if (total := sum_of(node)) and is_equality(total) and node.ways[1:] and not w.ending and not w.having:
        return stating(w, total, total.vars) + capital(w.so(w.facts()))  # "3 = 3 and 4 = 4" would add nothing
    node = _as_a_combination(w, node)
    seated = {seat.cell: seat.digit for seat in node.seats if seat.cell in (w.conclusions or ())}
    for cell, digit in seated.items():
        others = next(part.cells for part in node.ways[0] if cell in part.cells)
        w.stated.update(var for var in others if w.model.variables[var].domain & ~w.mask(var) == 1 << digit)
    row = {
        part.cells[0]: part.values
        for part in node.ways[0]
        if single(part.values) and not single(w.known[part.cells[0]])
    }
    if (
        len(node.ways) == 1
        and not all(isinstance(piece, Sum) for piece in node.clue.pieces)
        and not node.clue.source.law.way
        and row == w.conclusions
        and not w.ending
    ):
        law = node.clue.source.law
        opening = _asks(w, node) + framed(f"{w.clue(node.clue)} says that ", law.formula, ". ")
        place = "" if opening else f" {law.via or f'{law.at} {w.clue(node.clue)}'}"
        few = {var: w.known[var] for var in row if len(row) > 2 and w.known[var].bit_count() <= _MOST_LOST + 1}
        facts = _news(w := w.but(premises=w.premises | few), bool(opening))  # so that the search is a short one
        claim = f"{w.having}the only fit{place}{_unrepeated(w, _cells(node), _sight(w, node))} is {w.result()}."
        return capital(opening) + capital(framed("", facts, ", so ") + claim)
    earlier, step = w.memory.lists.get(_listed_as(w, node), (None, 0))
    if earlier and earlier.ways[1:] and _options_of(earlier, node) <= _options_of(node) and not w.ending:
        if len(seated) == 1 and seated.keys() == (w.conclusions or {}).keys():
            ((cell, digit),) = seated.items()
            why = _shut_out(w, node, cell, digit) + w.since()
            needs = f"every option {w.when(step)}{framed(' for ', node.clue.source.name)} has {w.a(digit)}"
            return f"{needs}, and only {w.name(cell)} can take it{why}: {w.result()}."
    live, step = _still_open(w, node)
    text = listing(w, live) + f", given the options {w.when(step)}" * (live is not node)
    if w.ending:
        return f"{text}. So {w.ending}."
    if sum_of(node) and node.ways[0][1:] and not node.ways[1:] and w.conclusions and _settles(w, node):
        return f"{text}."
    own = {cell: part.values for part in node.ways[0] for cell in part.cells if len(node.ways) == 1}
    left = {var: mask for var, mask in (w.conclusions or {}).items() if var not in seated}
    sole = {v: w.known[v] & mask for v, mask in left.items() if own.get(v) == mask and not single(mask)}
    rest = {var: mask for var, mask in left.items() if var not in sole}
    seats = []
    for cell, digit in seated.items():
        only = f"only {w.name(cell)} can take {'it' if node.ways[1:] else f'the {w.digit(digit)}'}"
        held = f"{every(w, node, len(node.ways))} {w.a(digit)}, and " * (len(node.ways) > 1)
        seats.append(f"{held}{only}{_shut_out(w, node, cell, digit)}: {w.placing(cell, digit)}")
    for cell, mask in sole.items():
        if single(mask):
            rivals, digit = own[cell] & ~mask, lowest(mask)
            why = f"{w.name(cell)} {w.lacks(cell, rivals)}"
            if rivals.bit_count() > _MOST_LOST:
                why = f"only the {w.digit(digit)} fits {w.name(cell)}"
            seats.append(f"{why}{w.since([cell])}, so {w.placing(cell, digit)}")
    if seats[1:] and w.board.contents.one_digit:
        placed = {cell: 1 << digit for cell, digit in seated.items()} | {v: m for v, m in sole.items() if single(m)}
        is_all = not node.ways[1:] and all(cell in placed or single(w.known[cell]) for cell in _cells(node))
        if is_all and not node.clue.source.law.way:
            seats = [f"they go in only one way: {w.but(conclusions=placed).result()}"]
        elif seats[2:]:
            seats = [f"the candidates then fix {w.but(conclusions=placed).result()}"]
    listed_cells = {cell for way in node.ways for part in way for cell in part.cells}
    outside = rest and listed_cells.isdisjoint(rest)
    if rest and len(node.ways) == 1 and rest.items() <= own.items() and not seats:
        return f"{text}: {w.but(conclusions=rest).result()}."
    part, *more = node.ways[0]
    if (
        rest
        and not more
        and rest.keys() == set(part.cells)
        and not any(single(w.known[v] & m) for v, m in rest.items())
    ):
        lost = union(w.known[var] & ~mask for var, mask in rest.items())
        if len(set(rest.values())) == 1 and not seats:
            if lost.bit_count() <= _MOST_LOST:
                return f"{text}, which rules out {w.digits(lost, 'and')}."
            cell, mask = next(iter(rest.items()))
            is_plain = node.ways[1:] and w.claim(cell, mask) != w.values(cell, mask)
            return f"{text}, so each cell is {w.claim(cell, mask)}." if is_plain else f"{text}."
    if not seats and _is_read_off(w, node):
        return f"{text}."
    endings = [*[f"so {w.but(conclusions=rest).result(bool(outside))}"] * bool(rest), *seats]
    return " ".join([f"{text}.", *(f"{capital(ending)}." for ending in endings)])
