"""Words the combinations that two clues share, with the reason why the second drops the others."""

from collections.abc import Sequence
from itertools import permutations

from explainer.model.bits import mask_of, members, single, union
from explainer.model.equalities import Shared
from explainer.model.phrases import capital, either, framed, listed, spelled
from explainer.render.sentences.combinations import unfit
from explainer.render.sentences.equalities import linked_by
from explainer.render.sentences.lemmas import rule_of
from explainer.render.sentences.words import Words, joined, tell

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
        tried = f"{either(map(w.a, members(lost)))} in {w.cells(match.cells, 'or')}"
        claim = f"{place}, {tried} would make them {either(map(together, failing))}"
    elif w.is_all_of(source, match.cells):
        claim = f"{w.clue(node.first)} can only be {ways}"
    else:
        claim = f"{w.cells(match.cells)} can only be {ways} {place}"
    text = f"{first}{capital(claim)}."
    if match.by:
        text += f" {w.cells(match.others)} hold the same digits ({linked_by(w, match.by)})."
    text += framed(" ", w.given().strip())
    if harms := unfit(w, node.second, match.others, failing):
        return f"{text} But {node.second.source.law.at} {second}, {harms}.{framed(' So ', w.result(True), '.')}"
    if node.kept == node.ways:
        return f"{text} So {w.result()}."
    kept = listed(map(together, node.kept))
    if need := _needed(w, node):
        if is_tried or not node.kept:
            return f"{text} But {need}.{framed(' So ', w.result(True), '.')}"
        return f"{text} {capital(need)}. Only {kept} {'do' if node.kept[1:] else 'does'}{_ending(w, node)}."
    if clashes := _clashes(w, node, failing):
        rule, out = rule_of(node.second, w), listed(map(together, failing))
        place = "" if rule else f"{node.second.source.law.via or f'{node.second.source.law.at} {second}'}, "
        return f"{text} {rule}{capital(place + clashes)}, which rules out {out}.{framed(' So ', w.result(True), '.')}"
    if node.second.source.implied and node.second.source.law.opening and (rule := rule_of(node.second, w).strip()):
        if is_tried or not node.kept:
            return f"{text} {rule} That rules {'those' if failing[1:] else 'it'} out{framed(', so ', w.result(True))}."
        return f"{text} {rule} Only {kept} {'fit' if node.kept[1:] else 'fits'} that{_ending(w, node)}."
    if not node.kept:
        return f"{text} {'None of these fits' if node.ways[1:] else 'That does not fit'} {second}."
    if 0 < len(failing) <= len(node.kept) or is_tried:
        those = "those" if is_tried and failing[1:] else either(map(together, failing))
        return f"{text} {w.so(f'But {second} cannot take {those} there', denied=True)}"
    return f"{text} Only {kept} also {'fit' if node.kept[1:] else 'fits'} {second}{_ending(w, node)}."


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


def _clashes(w: Words, node: Shared, failing: Sequence[int]) -> str:
    """`a 5 in r4c6 would need r4c5 to be 6`, where the clue ties two cells directly and that bars each order."""
    cells, found = node.match.others, list[str]()
    pieces = [piece for piece in node.second.pieces if set(piece.vars) == set(cells)]
    if len(cells) != 2 or not pieces:
        return ""

    def partners(cell: int, digit: int) -> int:
        rows = ({cell: digit, sum(cells) - cell: other} for other in w.board.digits if other != digit)
        return mask_of(r[sum(cells) - cell] for r in rows if all(p.holds([r[v] for v in p.vars]) for p in pieces))

    for row in (dict(zip(cells, order)) for way in failing for order in permutations(members(way))):
        if all(w.mask(cell) >> digit & 1 for cell, digit in row.items()):
            cell = min(cells, key=lambda cell: partners(cell, row[cell]).bit_count())
            needs, other = partners(cell, row[cell]), sum(cells) - cell
            if not 0 < needs.bit_count() <= _FEW or needs >> row[other] & 1:
                return ""
            found.append(f"{w.a(row[cell])} in {w.name(cell)} would need {w.name(other)} to be {w.digits(needs)}")
    return "" if found[_FEW:] else joined(list(dict.fromkeys(found)))
