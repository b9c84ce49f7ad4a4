"""Words the combinations that two clues share, with the reason why the second drops the others."""

from collections.abc import Sequence
from itertools import permutations

from explainer.model.argument import Among, Fillings
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import Sum
from explainer.model.equalities import Shared
from explainer.model.phrases import capital, either, framed, listed, spelled
from explainer.render.sentences.combinations import as_runs, unfit
from explainer.render.sentences.equalities import linked_by
from explainer.render.sentences.facts import joined
from explainer.render.sentences.fillings import remember
from explainer.render.sentences.following import dead_end, is_linked, left_for
from explainer.render.sentences.lemmas import rule_of
from explainer.render.sentences.partners import missing_marks
from explainer.render.sentences.sieves import readings_of
from explainer.render.sentences.sums import terms_of
from explainer.render.sentences.ways import cells_of, options, sight_of
from explainer.render.sentences.words import Words, tell

_FEW = 3  # combinations, or digits


@tell.register
def _shared(node: Shared, w: Words) -> str:
    match, together, source = node.match, w.board.contents.together, node.first.source
    first = framed("", capital(w.facts(node.first.vars)), ". ")
    second, lost = w.clue(node.second), union(w.known[v] & ~mask for v, mask in (w.conclusions or {}).items())
    failing = [way for way in node.ways if way not in node.kept and (way & lost or not node.kept)]
    place, ways = f"{source.law.at if source.name else 'by'} {w.clue(node.first)}", either(map(together, node.ways))
    is_tried = node.ways[_FEW:] and union(failing) & lost == lost and 0 < lost.bit_count() < _FEW
    if is_tried := is_tried and not any(way & lost for way in node.kept):
        tried = f"{either(map(w.a, members(lost)))} in {w.cells((c for c in match.cells if w.known[c] & lost), 'or')}"
        claim = f"{place}, {tried} would make them {either(map(together, failing))}"
    elif w.is_all_of(source, match.cells):
        runs = as_runs(w, Fillings(node.first, tuple((Among(match.cells, way),) for way in node.ways)))
        claim = f"{w.clue(node.first)} {f'is {runs}' if runs else f'can only be {ways}'}"
    else:
        claim = f"{w.cells(match.cells)} can only be {ways} {place}"
    if text := _in_order(w, node, failing):
        return first + text
    text = f"{first}{capital(claim)}."
    if match.by:
        text += f" {w.cells(match.others)} hold the same digits ({linked_by(w, match.by)})."
    if node.kept and not failing:
        return f"{text} So {w.result(denied=node.kept != node.ways)}."
    if orders := _orders(w, node, failing):
        is_plain = is_tried or missing_marks(node.second, failing[0])
        out = "So " if is_plain else f"That rules out {listed(map(together, failing))}, so "
        return f"{text} {orders}{framed(f' {out}', w.result(True), '.')}"
    text += framed(" ", w.given().strip())
    if harms := unfit(w, node.second, match.others, failing):
        text += f" But {node.second.source.law.at} {second}, {harms}."
        if len(node.kept) == 1 and len(failing) + 1 == len(node.ways) and not is_tried:
            return f"{text} That leaves {together(node.kept[0])}{w.leaving(w.conclusions or {}, False, ', with ')}."
        return text + framed(" So ", w.result(True), ".")
    kept = listed(map(together, node.kept))
    if made := _in_range(w, node, [way for way in node.ways if way not in node.kept]):
        if kept:
            remember(w, Fillings(node.first, tuple((Among(match.cells, way),) for way in node.kept)))
        text += f" {capital(node.second.source.law.at)} {second} they make {made}"
        return f"{text}: {either(map(together, node.kept))}{_ending(w, node)}." if kept else f"{text}, so none fits."
    if need := _needed(w, node):
        if is_tried or not node.kept:
            return f"{text} But {need}.{framed(' So ', w.result(True), '.')}"
        return f"{text} {capital(need)}. Only {kept} {'do' if node.kept[1:] else 'does'}{_ending(w, node)}."
    if node.second.source.implied and node.second.source.law.opening and (rule := rule_of(node.second, w).strip()):
        if is_tried or not node.kept:
            return f"{text} {rule} That rules {'those' if failing[1:] else 'it'} out{framed(', so ', w.result(True))}."
        return f"{text} {rule} Only {kept} {'fit' if node.kept[1:] else 'fits'} that{_ending(w, node)}."
    if not node.kept:
        return f"{text} {'None of these fits' if node.ways[1:] else 'That does not fit'} {second}."
    if stuck := _starved(w, node, failing):
        return f"{text} {w.so(f'But {either(map(together, failing))} would leave nothing for {stuck}', denied=True)}"
    if 0 < len(failing) <= len(node.kept) or is_tried:
        those = "those" if is_tried and failing[1:] else either(map(together, failing))
        return f"{text} {w.so(f'But {second} cannot take {those} there', denied=True)}"
    return f"{text} Only {kept} also {'fit' if node.kept[1:] else 'fits'} {second}{_ending(w, node)}."


def _starved(w: Words, node: Shared, failing: Sequence[int]) -> str:
    """A cell of the second clue that sees them all, and has no digit outside any of these combinations."""
    cells = (var for var in node.second.vars if all(w.sees(var, other) for other in node.match.others))
    return next((w.name(cell) for cell in cells if failing and not any(w.mask(cell) & ~way for way in failing)), "")


def _in_order(w: Words, node: Shared, failing: Sequence[int]) -> str:
    """A run's readings, and those that are left when two of its cells lack a mark."""
    cells, via = node.match.cells, node.first.source.law.via
    if (
        not via
        or node.match.by
        or w.ending
        or not failing
        or not all(missing_marks(node.second, way) for way in failing)
    ):
        return ""
    if not (every := readings_of(w, node.first)):
        return ""
    pairs = [union(part.values for part in way if part.cells[0] in cells) for way in every.ways]
    kept = tuple(way for way, pair in zip(every.ways, pairs) if pair not in failing)
    if not 0 < len(kept) < len(pairs) or not set(pairs) <= set(node.ways):
        return ""
    path, marks = cells_of(every), missing_marks(node.second, *(way for way in failing if way in pairs))
    claim = f"{'–'.join(map(w.name, path))}{sight_of(w, every)} must read {options(w, every)} {via}"
    lack = f"{either(w.together(way) for way in failing if way in pairs)} in {w.names(cells)} would need {marks}"
    shown = w.conclusions or {}
    is_read_off = shown.keys() <= set(path) and not any(single(w.known[cell] & mask) for cell, mask in shown.items())
    text = f"{claim}. But {lack}, which leaves {options(w, Fillings(node.first, kept))}."
    return text if is_read_off else f"{text} So {w.result()}."


def _ending(w: Words, node: Shared) -> str:
    """One combination that has just been named is not read out again."""
    if node.kept[1:] or node.match.by or w.ending or not w.conclusions:
        return f", so {w.result()}"
    return w.leaving(w.conclusions)


def _needed(w: Words, node: Shared) -> str:
    """What a clue that must hold some digits asks of these cells, if that alone drops the combinations."""
    cells, wanted = node.match.others, list(node.second.source.law.holds)
    rest = [cell for cell in node.second.vars if cell not in cells]
    for digit in (digit for cell in rest if single(w.mask(cell)) for digit in members(w.mask(cell))):
        wanted = [each for i, each in enumerate(wanted) if digit != each or digit in wanted[:i]]
    if not (missing := mask_of(wanted)) or missing.bit_count() < len(wanted):
        return ""
    able = [cell for cell in rest if w.mask(cell) & missing and not single(w.mask(cell))]
    stuck, they = missing & ~union(map(w.mask, able)), f"those {spelled(len(cells))}"
    lead = f"{w.clue(node.second)} {'still ' * (len(wanted) < len(node.second.source.law.holds))}needs"
    if stuck and node.kept == tuple(way for way in node.ways if way & stuck == stuck):
        digits = listed(map(w.a, members(stuck)))
        return f"{lead} {digits}, which only {they} can take, so they must include {'it' if single(stuck) else 'them'}"
    least = len(wanted) - len(able)
    if able and node.kept == tuple(way for way in node.ways if (way & missing).bit_count() >= least):
        source, room = node.first.source, f"{w.names(able)} can take only {spelled(len(able))} of them"
        they = f"its {spelled(len(cells))} cells {source.law.at} the {source.tag}"
        they = they if source.tag and not node.match.by else w.cells(cells)
        return f"{lead} {w.digits(missing, 'and')}, and {room}. So {they} hold at least {spelled(least)}"
    return ""


def _orders(w: Words, node: Shared, failing: Sequence[int]) -> str:
    """Why a clue of links can have these combinations in no order. Empty unless each fails in a few clauses."""
    clue, cells, found = node.second, node.match.others, list[str]()
    if not is_linked(w, clue):
        return ""
    if all(missing_marks(clue, way) for way in failing):
        return f"But {joined([f'{w.together(way)} would need {missing_marks(clue, way)}' for way in failing])} there."
    for order in (order for way in failing for order in permutations(members(way))):
        row = {cell: 1 << digit for cell, digit in zip(cells, order)}
        if not all(w.mask(cell) & row[cell] for cell in cells):
            continue
        links = {(a, b): left_for(w.but(premises={}), clue, {a: row[a]}, b) for a, b in permutations(cells, 2)}
        if broken := [(a, b) for (a, b), needs in links.items() if needs and not needs & row[b]]:
            a, b = min(broken, key=lambda pair: links[pair].bit_count())
            found.append(f"{w.a(lowest(row[a]))} in {w.name(a)} would need {w.name(b)} to be {w.digits(links[a, b])}")
        elif why := dead_end(w, clue, row):
            found.append(f"with {listed(f'{w.name(c)} = {w.digits(row[c])}' for c in cells)}, {why}")
        else:
            return ""
    if not found or found[_FEW + 1 :]:
        return ""
    rule = rule_of(clue, w) or f"Now take {w.clue(clue)}. "
    return rule + w.given() + " ".join(f"{capital(each)}." for each in dict.fromkeys(found))


def _in_range(w: Words, node: Shared, failing: Sequence[int]) -> str:
    """`at most 9`: what a sum leaves these cells, if each of the combinations makes too much or too little for it."""
    (total, *more), cells = node.second.pieces, node.match.others
    if more or not isinstance(total, Sum) or total.low is None or total.high is None or not w.board.contents.one_digit:
        return ""
    terms = terms_of(total)
    if abs(sign := terms[cells[0]]) != 1 or any(terms[cell] != sign for cell in cells):
        return ""
    rests = [[weight * digit for digit in members(w.mask(v))] for v, weight in terms.items() if v not in cells]
    low, high = sorted([sign * (total.low - sum(map(max, rests))), sign * (total.high - sum(map(min, rests)))])
    made = [sum(members(way)) for way in failing]
    if any(low <= each <= high for each in made) or not all(map(w.model.is_cell, terms)) or rests[1:]:
        return ""
    ends = [f"at least {low}"] * (min(made) < low) + [f"at most {high}"] * (max(made) > high)
    return str(low) if low == high else listed(ends)
