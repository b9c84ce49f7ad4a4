"""Words a list of fillings, and what comes of it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from explainer.model.argument import Among, Fillings
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import Facts, Sum
from explainer.model.phrases import capital, either, framed, listed
from explainer.plan.sight import in_sight
from explainer.render.sentences import lemmas
from explainer.render.sentences.combinations import as_runs, by_its_rule, every, held_and_barred, wanting
from explainer.render.sentences.facts import joined
from explainer.render.sentences.sieves import as_readings, by_partner, deciding, wider
from explainer.render.sentences.summands import (
    gathered,
    in_sight_of,
    of_a_sum,
    of_equal_sums,
    seated_pairs,
    settles,
    short_of,
)
from explainer.render.sentences.sums import (
    has_its_total,
    is_equality,
    stating,
)
from explainer.render.sentences.ways import (
    by_marks,
    cells_of,
    in_order,
    is_a_walk,
    leading,
    news,
    options,
    sight_of,
    sum_of,
    unmirrored,
    unrepeated,
)
from explainer.render.sentences.words import Words, tell
from explainer.render.spans import steps_linked

_MOST_LOST = 3  # digits that are worth naming after a list
_READINGS = "readings"  # stands for the last list that was given in order


def _asks(w: Words, node: Fillings) -> str:
    """A list of fillings shows the rule, but for one on two cells whose name does not say which is which."""
    law = node.clue.source.law
    return lemmas.rule_of(node.clue, w) if law.opening or "{b}" in law.says else lemmas.setting_of(node.clue, w)


def _listed_as(w: Words, node: Fillings) -> object:
    return w.model, node.clue.source.lines or node.clue.pieces, frozenset(cells_of(node))


def _options_of(node: Fillings, like: Fillings | None = None) -> set[object]:
    """Its fillings; as combinations, if they are all different digits and the list `like` it has combinations."""
    sets = [union(part.values for part in way) for way in node.ways]
    if like and not like.ways[0][1:] and all(each.bit_count() == len(cells_of(node)) for each in sets):
        return {((frozenset(cells_of(node)), each),) for each in sets}
    return {tuple((frozenset(part.cells), part.values) for part in way) for way in node.ways}


def recalling(w: Words, node: Fillings) -> tuple[str, int]:
    """`the cage is {1,2,5} or {1,3,4} (step 3)`, with how many fillings that is; if the guide has listed them."""
    earlier, step = w.memory.lists.get(_listed_as(w, node), (None, 0))
    if not earlier or not _options_of(earlier, node) <= _options_of(node) or node.clue.source.law.way:
        return "", 0
    cells = cells_of(node)
    w.stated.update(node.clue.vars)
    w.since(node.clue.vars)
    when = "as above" if step == w.memory.step else f"from {steps_linked([step])}"
    is_all = all(var in cells or single(w.known[var]) for var in node.clue.vars)
    is_whole = is_all and sum_of(node) if earlier.ways[0][1:] else set(cells) == set(node.clue.vars)
    if not node.clue.source.name and earlier.ways[0][1:]:
        return f"take the options {w.when(step)} for {w.cells(cells)}", len(earlier.ways)
    subject = f"{w.clue(node.clue)} is" if is_whole and node.clue.source.name else f"{w.names(cells_of(earlier))} are"
    return f"{when}, {subject} {options(w, earlier)}", len(unmirrored(earlier))


def by_the_readings(w: Words, digits: int, places: Sequence[int]) -> str:
    """`both readings have a 2 in r7c9 or r8c9`, if the list that has just been given in order shows it."""
    node, step = w.memory.lists.get(_READINGS, (None, 0))
    if not node or step != w.memory.step or not w.memory.listed or w.memory.listed.clue != node.clue:
        return ""
    held = [union(p.values for p in way if single(p.values) and set(p.cells) <= set(places)) for way in node.ways]
    if not held[1:] or any(digits & ~each for each in held) or not w.board.contents.one_digit:
        return ""
    w.stated.update(w.premises)
    which = "both readings have" if len(unmirrored(node)) == 2 else "every reading has"
    there = f" in {w.cells(places, 'or' if single(digits) else 'and')}" * (set(places) != set(cells_of(node)))
    return f"{which} {listed(map(w.a, members(digits)))}{there}"


def _thinned(w: Words, node: Fillings) -> str:
    """What is left of a list that the guide has given, where nothing else about the clue has changed."""
    earlier, step = w.memory.lists.get(_listed_as(w, node), (None, 0))
    if not earlier or not _options_of(node) <= _options_of(earlier):
        return ""
    if not node.clue.source.name or node.ways[0][1:] or node.clue.source.law.way:
        return ""
    if len(node.ways) == len(earlier.ways):
        return capital(recalling(w, node)[0])
    total, cells = sum_of(node), cells_of(node)
    is_whole = set(cells) == set(node.clue.vars) and (not total or has_its_total(total))
    gone = {way[0].values for way in earlier.ways if not way[1:]} - {way[0].values for way in node.ways}
    lacking = members(w.board.anything & ~union(map(w.mask, cells))) * (len(gone) == len(earlier.ways) - len(node.ways))
    some = (mask_of(digits) for count in (1, 2) for digits in combinations(lacking, count))
    barred = next((digits for digits in some if all(way & digits for way in gone)), 0)
    if barred and not earlier.ways[_MOST_LOST:] and not w.having:  # with the list in view, only what thins it is news
        w.memory.pointed.add(step)
        who, they = (f"{w.clue(node.clue)} was", "it is") if is_whole else (f"{w.cells(cells)} were", "they are")
        was = capital(f"{who} {options(w, earlier)} {w.when(step)}. ") * (step != w.memory.step or not is_whole)
        facts = w.but(
            premises=dict.fromkeys(cells, w.board.anything & ~barred), they=tuple(cells) * (not is_whole)
        ).facts()
        w.stated.update(node.clue.vars)
        return was + capital(
            f"{leading(w, facts)}{they if was else f'{w.clue(node.clue)} is'} down to {options(w, node)}"
        )
    if barred and is_whole and not w.having:
        w.stated.update(cells)
        lacks = f"{w.clue(node.clue)} cannot hold {either(map(w.a, members(barred)))}{w.since(cells)}"
        return capital(f"{lacks}, so its options {w.when(step)} come down to {options(w, node)}")
    if not (facts := "" if by_marks(w) else w.facts(cells if total else None)) and not w.having:
        return ""
    facts = leading(w, facts)
    w.stated.update(node.clue.vars)
    if is_whole:
        return capital(f"{facts}{w.clue(node.clue)} is down to {options(w, node)}")
    return capital(f"{facts}the options {w.when(step)} for {w.cells(cells)} come down to {options(w, node)}")


def _by_its_digits(w: Words, node: Fillings) -> str:
    """A whole clue's combinations, from the digits that it has and lacks rather than from each cell's candidates."""
    cells, law, ways = cells_of(node), node.clue.source.law, [way[0].values for way in node.ways]
    if set(cells) != set(node.clue.vars) or node.ways[0][1:] or law.way or law.via or law.formula:
        return ""
    earlier, _ = w.memory.lists.get(_listed_as(w, node), (None, 0))
    if earlier and _options_of(earlier) == _options_of(node):
        return ""
    placed = [cell for cell in cells if w.position.placed >> cell & 1]
    if placed and ways == [mask_of(law.holds)] and len(law.holds) == len(cells):
        w.stated.update(cells)
        return f"{w.clue(node.clue)} still needs {w.digits(ways[0] & ~union(w.known[c] for c in placed), 'and')}"
    if not (reason := held_and_barred(w, node.clue, ways)):
        return ""
    verb = "can only be" if node.ways[1:] else "must be"
    claim = f"{leading(w, f'{w.clue(node.clue)} {reason}')}it {verb} {options(w, node)}{sight_of(w, node)}"
    return capital(framed("", w.facts(), ", and ") + claim)


def is_thinned(w: Words, node: Fillings) -> bool:
    """Whether it is told as what its candidates allow, and then what a house leaves of that."""
    is_a_sum = any(isinstance(piece, Sum) for piece in node.clue.pieces)
    is_narrowed = any(var in w.premises and var not in w.stated and not single(w.mask(var)) for var in node.clue.vars)
    return is_narrowed and not w.held and not (is_a_sum and node.ways[0][1:]) and bool(wider(w, node))


def _under_a_limit(w: Words, node: Fillings) -> str:
    if not w.having or not is_thinned(w, node) or not (wide := wider(w, node)):
        return ""
    text, out = _afresh(w.but(having="", held=None), wide), tuple(way for way in wide.ways if way not in node.ways)
    if len(out) < len(node.ways) > 2:
        return f"{text}. {capital(w.having)}it cannot be {options(w, replace(node, ways=out))}"
    return f"{text}. {capital(w.having)}only {options(w, node)} will do"


def _afresh(w: Words, node: Fillings) -> str:
    return _by_its_digits(w, node) or _thinned(w, node) or _from_scratch(w, as_readings(w, node))


def listing(w: Words, node: Fillings) -> str:
    """Sentences that lead up to the list, and the clause that gives it. Later steps may point back to it."""
    w.memory.lists.pop(_READINGS, None)
    if text := short_of(w, node):
        w.memory.remarks.add((node.clue.pieces, "unlisted"))
        return text
    w.memory.remarks.discard((node.clue.pieces, "unlisted"))
    if w.having and not w.held and all(w.mask(var) == w.model.variables[var].domain for var in node.clue.vars):
        w = w.but(having="hence ")  # the sentence before has just given the count
    text = _under_a_limit(w, node) or _afresh(w, node)
    remember(w, node)
    return text


def remember(w: Words, node: Fillings) -> None:
    """Keeps a list that has been given, unless an earlier one says as much."""
    earlier, _ = w.memory.lists.get(_listed_as(w, node), (None, 0))
    if w.is_lasting and not (earlier and _options_of(earlier) <= _options_of(node)):
        w.memory.lists[_listed_as(w, node)] = node, w.memory.step


def _from_scratch(w: Words, node: Fillings) -> str:
    law, cells, name, own = node.clue.source.law, cells_of(node), w.clue(node.clue), node.clue.source.name
    law = replace(law, via="") if law.in_full else law
    whole = set(cells) == set(node.clue.vars) and len(node.ways[0]) == 1
    verb = "can only be" if len(node.ways) > 1 else "must be"
    if (total := sum_of(node)) and not (whole and has_its_total(total)):
        return of_a_sum(in_sight_of(w, node, total), node, total)
    if text := of_equal_sums(w, node):
        return text
    results = [piece for piece in node.clue.pieces if isinstance(piece, Sum) and len(node.clue.pieces) > 1]
    opening = "".join(
        stating(w, piece, [v for v in piece.vars if v in cells or not single(w.mask(v))]) for piece in results
    )
    opening += capital(f"{name} says that {law.formula}. ") * bool(law.formula and not w.again(node.clue))
    opening += (asks := _asks(w, node))
    whole &= not results
    named = {var for var in w.premises.keys() - w.stated if w.model.variables[var].domain & ~w.mask(var)}
    is_alike = named == set(cells) and (len(set(map(w.mask, cells))) == 1 or len(cells) == 2 and not node.ways[0][1:])
    facts = news(w, bool(opening or is_alike))
    if law.formula and whole:
        claim = f"{w.names(cells) if facts else 'they'} {verb} {options(w, node)}{sight_of(w, node)}"
    elif law.way:
        claim = f"{name} {'is' if single(node.ways[0][0].values) else 'has'} {options(w, node)}"
    elif law.via and len(node.ways[0]) > 1 and is_a_walk(node, cells):
        must = "would have to" if w.ending else "must"
        w.memory.lists[_READINGS] = node, w.memory.step
        claim = f"{'–'.join(map(w.name, cells))}{sight_of(w, node)} {must} read {options(w, node)} {law.via}"
    elif law.via and (len(node.clue.vars) == 2 or len(cells) == len(node.ways[0])):
        sight = sight_of(w, node) * (len(node.clue.vars) > 2)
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
        claim = f"{name} {verb} {options(w, node)}{sight_of(w, node)}"
    else:
        groups = [" + ".join(map(w.name, part.cells)) for part in node.ways[0]]
        subject = listed(groups) if groups[1:] and not in_order(w, cells, node) else w.cells(cells)
        is_pronoun = is_alike and not groups[1:]
        subject = "they" if is_pronoun else subject
        is_named = not asks and not law.formula and not any(own and p.source.name == own for p in results)
        if is_named:  # a name that ends in a cell does not run into a list of cells
            subject = f"{law.at} {name}, they" if is_pronoun else f"{subject} {law.at} {name}"
        claim = f"{subject}{sight_of(w, node)} {verb} {options(w, node)}"
    return opening + capital(leading(w, facts) + claim)


def _as_a_combination(w: Words, node: Fillings) -> Fillings:
    """Orders of the same few digits are told as those digits, if nothing comes of the order."""
    cells, sets = cells_of(node), {union(part.values for part in way) for way in node.ways}
    digits = sets.pop()
    if sets or sum_of(node) or node.clue.source.law.way or len(cells) != digits.bit_count() or not node.ways[1:]:
        return node
    is_apart = all(w.sees(*pair) for pair in combinations(cells, 2)) and w.board.contents.one_digit
    is_all = w.conclusions and all(cell in cells and mask == digits for cell, mask in w.conclusions.items())
    return replace(node, ways=((Among(tuple(cells), digits),),)) if is_apart and is_all else node


def _still_open(w: Words, node: Fillings) -> tuple[Fillings, int]:
    """Its rows, less those that the guide's list for another clue on these cells has ruled out; with that step."""
    cells = cells_of(node)
    rows = [{part.cells[0]: part.values for part in way if single(part.values)} for way in node.ways]
    if all(len(row) == len(cells) for row in rows) and w.board.contents.one_digit and not node.clue.source.law.way:
        for key, (earlier, step) in w.memory.lists.items():
            is_other = key == _listed_as(w, earlier) != _listed_as(w, node) and not earlier.clue.source.law.way
            if is_other and set(cells_of(earlier)) == set(cells):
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
        and len(seated_pairs(w, node).ways[0]) == len(cells_of(node))
    ):
        return False  # a list of equations does not name its cells
    is_all = all(not shown.keys().isdisjoint(part.cells) for part in parts) and shown.keys() <= set(cells_of(node))
    masks = list(shown.values())
    return is_all and all(masks.count(mask) < (w.known[var] & mask).bit_count() for var, mask in shown.items())


def _only_fit(w: Words, node: Fillings) -> str:
    """For one filling that places all its cells."""
    law, cells = node.clue.source.law, list(w.conclusions or ())
    if not w.having and (found := deciding(w, node)):
        last, readings = found
        others = {var: mask for var, mask in w.premises.items() if var != last}
        return f"{_from_scratch(w.but(premises=others), readings)}. {capital(w.so(w.facts()))}"
    if len(node.clue.vars) == 2 and law.via and not law.in_full and (reason := by_partner(w, node)):
        return capital(f"{reason} {w.result()}.")
    opening = _asks(w, node) + framed(f"{w.clue(node.clue)} says that ", law.formula, ". ")
    place = "" if opening else f" {law.via or f'{law.at} {w.clue(node.clue)}'}"
    few = {var: w.known[var] for var in cells if cells[2:] and w.known[var].bit_count() <= _MOST_LOST + 1}
    facts = news(w := w.but(premises=w.premises | few), bool(opening))  # so that the search is a short one
    claim = f"the only fit{place}{unrepeated(w, cells_of(node), sight_of(w, node))} is {w.result()}."
    return capital(opening) + capital(leading(w, facts) + claim)


def _tried(w: Words, node: Fillings) -> str:
    """Where several fillings would be listed to rule out one candidate, that candidate is tried."""
    lost = [(cell, digit) for cell, mask in (w.conclusions or {}).items() for digit in members(w.known[cell] & ~mask)]
    if len(lost) != 1 or not node.ways[1:] or w.having or w.ending or node.seats:
        return ""
    reason = wanting(w, node.clue, *lost[0])
    return framed(f"{node.clue.source.law.at} {w.clue(node.clue)}, ", reason, f". So {w.result(denied=True)}.")


def _without(w: Words, cell: int, rivals: int) -> str:
    """Why a cell has none of these digits: it sees them, or else its few candidates are others."""
    if rivals & in_sight(w.position, cell) and w.known[cell].bit_count() <= _MOST_LOST + 1:
        return w.clauses({cell: w.known[cell]})
    return f"{w.name(cell)} {w.lacks(cell, rivals)}"


def _seating(w: Words, node: Fillings, seated: dict[int, int], sole: Facts) -> list[str]:
    """Why the digits that are `seated` have one place, and why cells that are left a `sole` digit have no other."""
    own = {cell: part for part in node.ways[0] for cell in part.cells}
    placed = {v: mask for v, mask in sole.items() if single(mask)} | {
        cell: 1 << digit for cell, digit in seated.items()
    }
    reasons, plain = list[str](), list[int]()
    for cell, digit in seated.items():
        if len(own[cell].cells) > 2 or not single(sole.get(sum(own[cell].cells) - cell, 0)):  # or its partner says it
            only = f"only {w.name(cell)} can take {'it' if node.ways[1:] else f'the {w.digit(digit)}'}"
            held = f"{every(w, node, len(node.ways))} {w.a(digit)}, and " * (len(node.ways) > 1)
            reasons.append(f"{held}{only}{_shut_out(w, node, cell, digit)}: {w.placing(cell, digit)}")
    for cell, mask in sole.items():
        if single(mask):
            rivals, some = own[cell].values & ~mask, own[cell].cells
            pair = [cell, *(other for other in some if other in seated and not some[2:])]
            result = listed(w.placing(each, lowest(placed[each])) for each in pair)
            if any(var == cell and not said & rivals for var, said in w.memory.facts):  # it has just been given
                plain += pair
            else:
                reasons.append(f"{_without(w, cell, rivals)}{w.since([cell])}, so {result}")
    reasons += [f"hence {listed(w.placing(cell, lowest(placed[cell])) for cell in plain)}"] * bool(plain)
    if reasons[1:] and w.board.contents.one_digit:
        result = w.but(conclusions=dict(sorted(placed.items()))).result()
        is_all = not node.ways[1:] and all(cell in placed or single(w.known[cell]) for cell in cells_of(node))
        if is_all and not node.clue.source.law.way:
            why = _in_turn(w, own, placed)
            return [f"{why}, so {result}" if why else f"they go in only one way: {result}"]
        if reasons[2:]:
            return [f"the candidates then fix {result}"]
    return reasons


def _in_turn(w: Words, own: dict[int, Among], placed: Facts) -> str:
    """The candidates that put one combination in order, a cell at a time; unless the step has given them."""
    left, why = dict(placed), list[str]()
    said = {cell: ~digits for cell, digits in w.memory.sighted.items()} | dict(sorted(w.memory.facts, reverse=True))
    while len(left) > 1:
        free = {cell: union(left[other] for other in left if own[other] is own[cell]) for cell in left}
        ready = [cell for cell in left if single(w.known[cell] & free[cell])]
        if not ready:
            return ""
        cell = min(ready, key=lambda cell: (cell not in said, w.known[cell].bit_count()))
        why += [_without(w, cell, rivals) for rivals in [free[cell] & ~left.pop(cell)] if rivals & said.get(cell, -1)]
    return framed("", joined(why), w.since(placed))


def _by_its_run(w: Words, node: Fillings) -> str:
    """Orders of the one combination that a clue's placed digits leave it: that combination, and then who takes what."""
    shown, placed = w.conclusions or {}, [cell for cell in node.clue.vars if single(w.mask(cell))]
    wholes = {union([*(part.values for part in way), *map(w.mask, placed)]) for way in node.ways}
    whole, is_a_run = min(wholes), node.clue.source.law.combination
    if wholes - {whole} or not shown or w.having or w.ending or not node.ways[0][2 if is_a_run else 1 :]:
        return ""
    bare = w.but(premises={cell: w.mask(cell) for cell in placed})
    reason = framed("", held_and_barred(bare, node.clue, [whole]), ", so it ") if is_a_run else ""
    if not reason and (placed or node.ways[1:] or by_its_rule(w, node.clue) != [whole]):
        return ""
    w.stated.intersection_update(placed)
    cells = tuple(cell for cell in node.clue.vars if cell not in placed)
    seated = {cell: mask for cell, mask in shown.items() if single(mask)}
    why = _in_turn(w, dict.fromkeys(cells, Among(cells, whole)), seated) if seated.keys() == set(cells) else ""
    return f"{w.clue(node.clue)} {reason}must be {w.together(whole)}. {capital(w.so(why or w.facts()))}"


def _is_a_subtraction(w: Words, node: Fillings) -> bool:
    """Whether each of a term's few values just leaves one for the only other, so that the list would add nothing."""
    cells, (aim, *more) = cells_of(node), list(w.conclusions or [-1])
    if more or len(cells) != 2 or len(node.ways[0]) != 2 or aim not in cells or node.ways[_MOST_LOST:]:
        return False
    return w.mask(sum(cells) - aim).bit_count() == len(node.ways)


@tell.register
def _fillings(node: Fillings, w: Words) -> str:
    if (total := sum_of(node)) and node.ways[1:] and not w.ending and not w.having:
        if is_equality(total):  # "3 = 3 and 4 = 4" would add nothing
            return stating(w, total, total.vars) + capital(w.so(w.facts()))
        if _is_a_subtraction(w, node):
            return stating(w, total, cells_of(node)) + capital(w.so(w.facts()))
    if text := _tried(w, node) or _by_its_run(w, node):
        return text
    node = gathered(w, _as_a_combination(w, node))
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
        return _only_fit(w, node)
    earlier, step = w.memory.lists.get(_listed_as(w, node), (None, 0))
    if earlier and earlier.ways[1:] and _options_of(earlier, node) <= _options_of(node) and not w.ending:
        if len(seated) == 1 and seated.keys() == (w.conclusions or {}).keys():
            ((cell, digit),) = seated.items()
            why = _shut_out(w, node, cell, digit) + w.since()
            needs = f"every option {w.when(step)}{framed(' for ', node.clue.source.name)} has"
            if step != w.memory.step and not earlier.ways[_MOST_LOST:] and (told := recalling(w, node))[0]:
                needs = f"{told[0]}. {capital(every(w, earlier, told[1]))}"
            return f"{needs} {w.a(digit)}, and only {w.name(cell)} can take it{why}: {w.result()}."
    live, step = _still_open(w, node)
    text = listing(w, live) + f", given the options {w.when(step)}" * (live is not node)
    if w.ending:
        return f"{text}. So {w.ending}."
    if sum_of(node) and node.ways[0][1:] and not node.ways[1:] and w.conclusions and settles(w, node):
        return f"{text}."
    own = {cell: part.values for part in node.ways[0] for cell in part.cells if len(node.ways) == 1}
    left = {var: mask for var, mask in (w.conclusions or {}).items() if var not in seated}
    sole = {v: w.known[v] & mask for v, mask in left.items() if own.get(v) == mask and not single(mask)}
    rest = {var: mask for var, mask in left.items() if var not in sole}
    seats = _seating(w, node, seated, sole)
    listed_cells = {cell for way in node.ways for part in way for cell in part.cells}
    outside = rest and listed_cells.isdisjoint(rest)
    if rest and len(node.ways) == 1 and rest.items() <= own.items() and not seats:
        return f"{text}: {w.but(conclusions=rest).result()}."
    (part, *more), digits = node.ways[0], union(way[0].values for way in node.ways)
    if (
        rest
        and not more
        and (rest.keys() == set(part.cells) or node.clue.source.law.combination and {*rest.values()} == {digits})
        and not any(single(w.known[v] & m) for v, m in rest.items())
    ):
        lost = union(w.known[var] & ~mask for var, mask in rest.items())
        if len(set(rest.values())) == 1 and not seats:
            cell, mask = next(iter(rest.items()))
            if not node.ways[2:] and not part.cells[_MOST_LOST:]:  # two short combinations speak for themselves
                return f"{text}."
            if node.ways[1:] and single(lost) and not as_runs(w, node):
                return f"{text}, with no {w.digits(lost)}."
            is_plain = node.ways[1:] and w.claim(cell, mask) != w.values(cell, mask)
            is_plain = is_plain and not w.is_denial(cell, mask) and not as_runs(w, node)
            return f"{text}, with each cell {w.claim(cell, mask)}." if is_plain else f"{text}."
    if not seats and _is_read_off(w, node):
        return f"{text}."
    endings = [*[f"so {w.but(conclusions=rest).result(bool(outside))}"] * bool(rest), *seats]
    return " ".join([f"{text}.", *(f"{capital(ending)}." for ending in endings)])
