"""Words a few cases of one clause each, and the contradictions that close them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise, permutations

from explainer.model.argument import (
    Among,
    Argument,
    Bound,
    Branch,
    Brought,
    Cases,
    Cells,
    Cited,
    Clash,
    Crowd,
    Fillings,
    LastTerms,
    Lemma,
    Totals,
    Trials,
)
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import Constraint, Sum
from explainer.model.multiples import Multiple
from explainer.model.phrases import a_noun, capital, either, framed, listed, spelled
from explainer.plan.sight import in_sight
from explainer.render.sentences import lemmas, multiples
from explainer.render.sentences.combinations import starved, wanting
from explainer.render.sentences.counts import where
from explainer.render.sentences.extremes import extremes, shortfall, to_spare
from explainer.render.sentences.following import dead_end
from explainer.render.sentences.names import clue_names
from explainer.render.sentences.sieves import as_readings
from explainer.render.sentences.squeezes import outranking
from explainer.render.sentences.summands import by_parts, in_parts
from explainer.render.sentences.sums import added, equation, stating, terms_of
from explainer.render.sentences.ways import cells_of, in_order, options, sum_of
from explainer.render.sentences.words import Words, tell

_MOST_NEEDED = 4  # values that are worth reading out


def _one_of(w: Words, var: int, values: int) -> str:
    """What a variable would be. That is never put as what it is not."""
    lacking = w.model.variables[var].domain & ~values
    return f"anything but {w.values(var, lacking)}" if w.is_denial(var, values) else w.claim(var, values)


def _lacks(w: Words, needs: Among) -> str:
    """Why a variable cannot be what it would have to be."""
    (var,), values = needs.cells, needs.values
    tried = [cell for cell, mask in w.supposed.items() if single(mask) and mask & values and w.sees(cell, var)]
    rest = values & ~sum(w.supposed[cell] for cell in tried)
    if not rest:
        return f"but the two {w.share([var, *tried])}"
    if w.premises.get(var, -1) & rest:
        return w.breaking or "which it cannot be"
    w.stated.add(var)
    if tried:
        return f"but it cannot repeat the {w.values(var, w.supposed[tried[0]])}, and is not {w.values(var, rest)}"
    is_unsaid = w.model.is_cell(var) and single(w.known[var]) and not w.position.placed >> var & 1
    is_unsaid = is_unsaid and w.board.contents.one_digit and not rest & in_sight(w.position, var)
    if not is_unsaid and (w.model.variables[var].phrase or w.known[var].bit_count() <= 3 or w.kinds):
        return f"but {w.but(they=(var,)).clauses({var: w.premises[var] if w.kinds else w.left(var)})}{w.since([var])}"
    if w.board.contents.one_digit and rest.bit_count() <= 2 and not rest & in_sight(w.position, var):
        return f"but it {w.lacks(var, rest)}"
    return f"which it cannot be{w.since([var])}"


@tell.register
def _clash(node: Clash, w: Words) -> str:
    if isinstance(node.argument, Fillings) and not w.having and (text := _without_a_list(w, node.argument)):
        return text
    (var,), values = node.needs.cells, node.needs.values
    phrase, but = w.model.variables[var].phrase, _lacks(w, node.needs)
    lacking, would = w.model.variables[var].domain & ~values, f"would be {_one_of(w, var, values)}"
    would = f"could not be {w.values(var, lacking)}" if w.is_denial(var, values) else would
    ending = f"{phrase(values) if phrase else f'{w.name(var)} {would}'}, {but}"
    premises = {other: mask for other, mask in w.premises.items() if other != var}
    return tell(node.argument, w.but(premises=premises, conclusions={var: values}, ending=ending))


def _without_a_list(w: Words, node: Fillings) -> str:
    """A clue fails by the digits that it lacks, or link by link from its settled cells."""
    clue, law = node.clue, node.clue.source.law
    if text := starved(w, clue):
        return text
    if not clue.vars[2:] or not law.via or not (why := dead_end(w, clue, {})):
        return ""
    return capital(f"{framed('', w.news(), ', so ')}{law.via}, {why}.")


def _crowded(w: Words, node: Crowd) -> str:
    """`need 9 in both r1c1 and r1c3, which share row 1`"""
    cells, values = node.left.cells, node.left.values
    digits, is_old = w.values(cells[0], values, "and"), frozenset(cells) in w.crowds
    w.crowds.clear()
    w.crowds.add(frozenset(cells))
    if is_old or set(cells) == set(w.they):  # they have just been named
        why = f", but they {w.share(cells)}" * (not is_old)
        if single(values):
            return f"need {digits} in {'each of them' if cells[2:] else 'both'}{why}"
        return f"leave only {digits} for {spelled(len(cells))} cells{f' that {w.share(cells)}' * (not is_old)}"
    if single(values):
        return f"need {digits} in {'each of' if cells[2:] else 'both'} {w.names(cells)}, which {w.share(cells)}"
    return f"leave {w.names(cells)}, which {w.share(cells)}, only {digits}"


@tell.register
def _crowd(node: Crowd, w: Words) -> str:
    clues = _through(w, [piece for spoke in node.spokes for piece in spoke.pieces])
    return f"{w.facts()}. {capital(clues)}, {w.name(node.hub)} would {_crowded(w, node)}."


def _unmade(w: Words, total: Sum, cells: Cells) -> str:
    """Why the last one or two terms of a sum cannot make it: by the digits that they would need."""
    need, within = f"need {equation(w, total, cells)}", " within that count" * bool(w.breaking)
    if not cells[1:]:
        return f"{need}, which it cannot be{within}"
    first, second = sorted(cells, key=lambda var: w.mask(var).bit_count())
    masks = {var: 1 << lowest(w.left(var)) for var in total.vars} | {first: w.mask(first)}
    masks[second] = w.model.variables[second].domain
    rows = w.rows([total], masks)
    if fits := [row for row in rows if w.mask(second) >> row[second] & 1]:
        pairs = [(a, b) for a, b in combinations(total.vars, 2) if w.sees(a, b)]
        twice = [{row[a] for a, b in pairs if row[a] == row[b]} for row in fits]
        if all(twice) and len(digits := set().union(*twice)) == 1:
            if all(row[first] == row[second] for row in fits) and w.sees(first, second):
                return f"need {w.a(min(digits))} in both {w.names(cells)}, which {w.share(cells)}"
            if any(mask == 1 << min(digits) for mask in w.supposed.values()):
                return f"{need}, which is possible only with a second {min(digits)}"
        if all(twice):
            return f"{need}, which works only with a repeated digit"
    elif 0 < len(rows) <= _MOST_NEEDED:
        needs = mask_of(row[second] for row in rows)
        text = f"need {w.name(second)} to be {w.values(second, needs)}"
        if w.model.is_cell(second) and w.board.anything & ~w.premises.get(second, -1) == needs:
            w.stated.add(second)
            them = (w.a(lowest(needs)), "both", "all of those")[min(needs.bit_count(), 3) - 1]
            why = "which it cannot be" if needs & in_sight(w.position, second) else f"but it sees {them}"
            return f"{text}, {why}{w.since([second])}"
        return f"{text}, which it is not"
    return f"{need}, which they cannot make{within}"


def _none_of(w: Words, needs: Among) -> str:
    """Why a cell has none of the digits that have just been listed."""
    w.stated.add(var := needs.cells[0])
    left = w.known[var]
    is_few = left.bit_count() <= _MOST_NEEDED and not left & needs.values
    return f"but {w.clauses({var: left})}" if is_few else f"but {w.name(var)} has none of those digits"


def _narrowed(w: Words, var: int, left: int) -> str:
    """`leave r1c1 only 1 or 2`, without the digit that is tried in its sight; or the few that go, if many stay."""
    tried = union(mask for cell, mask in w.supposed.items() if single(mask) and w.sees(cell, var))
    left, gone = left & ~(tried * w.board.contents.one_digit) or left, w.known[var] & ~left & ~tried
    if 0 < gone.bit_count() < _MOST_NEEDED - 1 < left.bit_count() and w.model.is_cell(var):
        return f"rule {w.values(var, gone, 'and')} out of {w.name(var)}"
    return f"leave {w.name(var)} only {w.values(var, left)}"


def _against_the_count(w: Words, node: Lemma) -> str:
    """`put r8c5 and r9c5 both among them, which is one too many`: the cells by which a case breaks a quota."""
    if not (quota := w.quota) or not (rows := w.rows(node.clue.pieces, w.as_known(node.clue.vars))):
        return ""
    cells = [cell for cell in quota.cells if cell in rows[0]]
    held = {cell: mask_of(row[cell] for row in rows) for cell in cells}
    if quota.crowded:
        sure = [cell for cell in cells if not held[cell] & ~quota.digits]
        if len(sure) > quota.left and (others := [cell for cell in sure if cell not in w.supposed]):
            too = " too" * (len(others) < len(sure))
            word, who = w.class_word(quota.digits), w.places(others)
            claim = f"make {who} {word}" if word else f"force {w.digits(quota.digits)} into {who}"
            return f"{claim}{too}, which is {spelled(len(sure) - quota.left)} too many"
        return ""
    able = [cell for cell in quota.cells if held.get(cell, w.mask(cell)) & quota.digits]
    return f"leave room for them only in {w.places(able)}" * (0 < len(able) < quota.left)


def _failing(w: Words, node: Argument) -> str:
    """What follows "would", in a case that fails."""
    match node:
        case Multiple():
            return multiples.failing(w, node)
        case Crowd():
            return _crowded(w, node)
        case Clash(needs=needs, argument=Fillings() as listed_ways):
            return f"leave {options(w, listed_ways)} for {w.cells(cells_of(listed_ways))}, {_none_of(w, needs)}"
        case Clash(needs=needs):
            (var,), phrase = needs.cells, w.model.variables[needs.cells[0]].phrase
            if w.breaking and (left := needs.values & w.known[var]) and w.premises.get(var, -1) & left:
                return f"{_narrowed(w, var, left)}, {w.breaking}"
            need = f"mean that {phrase(needs.values)}" if phrase else ""
            return f"{need or f'need {w.name(var)} to be {_one_of(w, var, needs.values)}'}, {_lacks(w, needs)}"
        case Bound():
            return f"fail, as {shortfall(w, node)}"
        case Totals(total=total, cells=some):
            cells = [var for var in total.vars if var in some or not single(w.mask(var))]
            return f"need {equation(w, total, cells)}, but {added(w, dict.fromkeys(some, 1))} is {either(node.makes)}"
        case LastTerms(total=total, cells=some) if some:
            return _unmade(w, total, some)
        case Lemma() if w.spoiling:
            return _against_the_count(w, node) or w.spoiling
        case Lemma(law=law) if law.says and not law.formula and not law.whole and "{result}" not in law.says:
            return f"fail, as {lemmas.filled(law.says, node, w)}"
    return "break it"


def _inside(w: Words, branch: Branch) -> Words:
    """A case states no premise as its own unless it needs one in mid-sentence."""
    var = branch.given.cells[0]
    return w.but(supposed={var: branch.given.values}, conclusions=branch.shows)


def _setting(w: Words, clue: Cited, branches: tuple[Branch, ...]) -> tuple[str, str]:
    """The sentences that say what the clue asks, and the phrase that names it if they do not."""
    piece, law = clue.pieces[0], clue.source.law
    if isinstance(first := branches[0].argument, Multiple):
        return multiples.setting(w, first), ""
    if isinstance(piece, Sum) and len(clue.pieces) == 1:
        tried = {branch.given.cells[0] for branch in branches}
        return stating(w, piece, [var for var in piece.vars if var in tried or not single(w.mask(var))]), ""
    if w.again(clue):
        return "", ""
    if law.formula and not law.opening:
        return capital(f"{w.clue(clue)} says that {law.formula}. "), ""
    if not law.way and (rule := lemmas.rule_of(clue, w)):
        return rule, ""
    if law.via:
        return "", f"{law.via}, "
    return "", f"{law.at} {_name(clue, branches)}, " if clue.source.name else f"{_through(w, clue.pieces)}, "


def _name(clue: Cited, branches: Sequence[Branch]) -> str:
    """Where one statement makes many clues, each with its own name, those that the cases read."""
    if len({piece.source.name for piece in clue.pieces}) < 2 or clue.source.name != clue.pieces[0].source.name:
        return clue.source.name
    read = [piece for each in branches if isinstance(each.argument, Lemma) for piece in each.argument.clue.pieces]
    return clue_names(read or clue.pieces)


def _through(w: Words, pieces: Sequence[Constraint]) -> str:
    """`along the whisper and by the 13 sum at r7c8`"""
    vias = dict.fromkeys(piece.source.law.via for piece in pieces if piece.source.law.partner)
    others = w.clues([piece for piece in pieces if not piece.source.law.via or not piece.source.law.partner])
    return listed(filter(None, [*vias, framed("by ", others)]))


def _tried(w: Words, given: Among) -> str:
    """`4 or 6 in r1c1`"""
    if given.cells[1:]:
        return f"{w.a(lowest(given.values))} in {w.cells(given.cells, 'or')}"
    (var,), values = given.cells, given.values & w.known[given.cells[0]] or given.values
    if phrase := w.model.variables[var].phrase:
        return f"if {phrase(values)}, that"
    if not w.model.is_cell(var):
        return f"{w.name(var)} = {w.values(var, values)}"
    if values & ~w.board.contents.lone:
        return f"an empty {w.name(var)}" if values == 1 else f"{w.values(var, values)} in {w.name(var)}"
    kind = next(
        (word for kind, word in w.kinds if word.isalpha() and w.known[var] & kind == values != values & -values), ""
    )
    named = either(map(w.a, members(values))) if values.bit_count() <= 2 else w.values(var, values)
    what = a_noun(f"{kind} digit") if kind else named
    return f"{what} in {w.name(var)}"


def _mirrors(w: Words, clue: Cited, first: Branch, second: Branch) -> bool:
    """Whether they try one digit in two cells that play the same part in a sum."""
    (a,), (b,), total = first.given.cells, second.given.cells, clue.pieces[0]
    if not isinstance(total, Sum) or clue.pieces[1:] or a not in total.vars or b not in total.vars or a == b:
        return False
    alike = terms_of(total)[a] == terms_of(total)[b] and w.mask(a) == w.mask(b) and first.cost == second.cost
    return alike and first.given.values == second.given.values and type(first.argument) is type(second.argument)


def _either_end(w: Words, node: Trials) -> str:
    """`a 4 in r2c2 or r3c3 would need a 9 in the other, but both see a 9`, where two cells fail each other alike."""
    clashes = [each.argument.needs for each in node.branches if isinstance(each.argument, Clash)]
    cells, tried = [each.given.cells[0] for each in node.branches], {each.given.values for each in node.branches}
    if len(clashes) != 2 or [needs.cells[0] for needs in clashes] != cells[::-1] or len(tried) > 1 or w.breaking:
        return ""
    needs, values = clashes[0].values, tried.pop()
    if needs != clashes[1].values or not w.board.contents.one_digit or not all(map(w.model.is_cell, cells)):
        return ""
    if any(w.mask(cell) & needs for cell in cells) or needs.bit_count() > 2 or values.bit_count() > 2:
        return ""
    w.stated.update(cells)
    is_seen = not any(needs & in_sight(w.position, cell) for cell in cells)
    digits, case = either(map(w.a, members(needs))), either(map(w.a, members(values)))
    why = f"but both see {digits if single(needs) else 'those'}" if is_seen else "which neither can be"
    return f"{case} in {w.cells(cells, 'or')} would need {digits} in the other, {why}{w.since(cells)}"


def _left_alike(w: Words, node: Trials) -> str:
    """`a 4 in r9c7 would leave {2,3,7} for r178c7, and a 6 would leave {2,3,5}, but r1c7 is 4 or 6`"""
    tried, shapes, needs = dict[str, int](), set[tuple[int, ...]](), 0
    for branch in node.branches:
        if not isinstance(clash := branch.argument, Clash) or not isinstance(clash.argument, Fillings):
            return ""
        ways, needs = options(_inside(w, branch), clash.argument), needs | clash.needs.values
        tried[ways] = tried.get(ways, 0) | branch.given.values
        shapes.add((*branch.given.cells, *clash.needs.cells, *cells_of(clash.argument)))
    (cell, stuck, *cells), ((first, values), *rest) = shapes.pop(), tried.items()
    if shapes or not w.model.is_cell(cell) or not w.board.contents.one_digit:
        return ""
    is_whole = cell in cells and (tag := node.clue.source.tag) and w.is_all_of(node.clue.source, cells)
    head, verb = (
        (f"make the {tag} {first}", "make it") if is_whole else (f"leave {first} for {w.cells(cells)}", "leave")
    )
    tries = [f"{_tried(w, Among((cell,), values))} would {head}"]
    tries += [f"{either(map(w.a, members(some)))} would {verb} {ways}" for ways, some in rest]
    return f"{', and '.join(tries)}, {_none_of(w, Among((stuck,), needs))}"


@tell.register
def _trials(node: Trials, w: Words) -> str:
    (first, *more), source = (branch.given for branch in node.branches), node.clue.source
    if not more and single(first.values) and not w.breaking and not w.ending and len(node.clue.vars) > 2:
        if clause := wanting(w, node.clue, first.cells[0], lowest(first.values)):
            return f"{source.law.at} {w.clue(node.clue)}, {clause}. So {w.result(denied=True)}."
    if text := outranking(w, node):
        return text
    opening, place = _setting(w, node.clue, node.branches)
    if clause := _either_end(w, node):
        return f"{opening}{w.given()}{capital(place + clause)}. So {w.result(denied=not w.kinds)}."
    named = tuple(v for v, mask in w.premises.items() if v not in w.stated and w.model.variables[v].domain & ~mask)
    failures: dict[tuple[Cells, str], int] = {}
    for before, branch in pairwise([None, *node.branches]):
        assert branch and branch.argument
        is_twin = before and _mirrors(w, node.clue, before, branch)
        they = named * (isinstance(branch.argument, Crowd) and not before)
        how = "fail in the same way" if is_twin else _failing(_inside(w, branch).but(they=they), branch.argument)
        failures[branch.given.cells, how] = failures.get((branch.given.cells, how), 0) | branch.given.values
    alike: dict[object, tuple[Among, str]] = {}
    for (cells, how), values in failures.items():  # one digit that fails alike in several cells is tried once
        key = (
            (values, how)
            if single(values) and w.board.contents.one_digit and w.model.is_cell(cells[0])
            else (cells, how)
        )
        alike[key] = Among((*alike[key][0].cells, *cells) if key in alike else cells, values), how
    tried = [(_tried(w, given), how) for given, how in alike.values()]
    if tried[1:] and all(how == w.spoiling for _, how in tried):
        left = {var: w.known[var] & mask for var, mask in (w.conclusions or {}).items()}
        result = w.result() if w.ending or any(map(single, left.values())) else w.clauses(left)
        return f"{opening}{w.given()}So {place}{w.having if w.held else 'to meet that count, '}{result}."
    if clause := _left_alike(w, node):
        return f"{opening}{w.given()}{capital(place + clause)}. So {w.result(denied=True)}."
    clauses = [f"{case} would {how}" for case, how in tried]
    if opening and node.clue.pieces[0].source.law.converse and {*named, *first.cells} == set(node.clue.vars):
        w = w.but(they=named * (first.cells[0] not in named))  # the rule has named them
    if len(clauses) == 1 and not place:
        return f"{opening}{capital(framed('', w.facts(), ', so ') + clauses[0])}. So {w.result(not w.kinds)}."
    tries = " ".join(f"{capital(clause)}." for clause in (place + clauses[0], *clauses[1:]))
    return f"{opening}{w.given()}{tries} So {w.result(denied=not w.kinds)}."


@tell.register
def _brought(node: Brought, w: Words) -> str:
    spokes = [spoke for spoke in node.spokes if in_sight(w.position, spoke.start) & node.need.digits]
    spokes = [spoke for spoke in spokes if not w.position.placed >> spoke.start & 1] or list(node.spokes)
    place = where(w, replace(node.need, places=tuple(dict.fromkeys(spoke.start for spoke in spokes))))
    ends, digit = list(dict.fromkeys(spoke.end for spoke in spokes)), w.a(node.digit)
    clues = _through(w, [piece for spoke in spokes for piece in spoke.by.pieces])
    reason = f"{clues}, {w.a(lowest(node.need.digits))} needs {digit}, so there is {digit} in {w.cells(ends, 'or')}"
    return f"{capital(place)}. {capital(reason)}. Hence {w.but(premises={}).cleared(ends, 1 << node.digit)}."


def _outcome(w: Words, branch: Branch) -> str:
    """What one case leads to."""
    inner, var = _inside(w, branch), branch.given.cells[0]
    if branch.shows is None:
        return f"that would {_failing(inner, branch.argument)}" if branch.argument else "it fails"
    shows = {v: mask & w.known[v] or mask for v, mask in branch.shows.items() if v != var}
    if isinstance(branch.argument, Lemma | None) and shows and w.conclusions and len(shows) == len(w.conclusions) == 1:
        ((cell, left),) = shows.items()
        if left.bit_count() > 3 and not w.kinds:
            return f"{w.name(cell)} is not {w.values(cell, w.known[cell] & ~w.conclusions[cell])}"
    if not (outcome := w.clauses(shows)):
        return ""
    match branch.argument:
        case Bound(groups=groups) as node:
            if w.conclusions and shows.keys() == w.conclusions.keys() and not any(map(single, shows.values())):
                outcome = inner.but(conclusions=w.conclusions, ending="").result()
            if groups[2:] or any(g.cells[1:] and shows.keys() & g.cells for g in groups):
                return f"{extremes(inner, node, groups)}. {to_spare(inner, node)}, so {outcome}"
            return f"{extremes(inner, node, [g for g in groups if g.cells[0] not in shows])}, so {outcome}"
        case Fillings(ways=ways) as node if ways[1:] or node.clue.source.law.way or set(shows) != set(cells_of(node)):
            if sum_of(node) and len(ways[0]) > 1 and not ways[1:]:
                return f"the only fit is {by_parts(inner, node)}"
            if sum_of(node) and 1 < len(ways[0]) < len(cells_of(node)):
                return f"the options are {in_parts(inner, node)}"
            if len(ways[0]) > 1 and (sum_of(node) or node.clue.source.law.way):
                clue = "the sum" if sum_of(node) else w.clue(node.clue)
                return f"{clue} can only be {options(inner, node)}"
            cells = cells_of(node)
            if len(ways[0]) == len(cells) > 1 and not in_order(w, cells, node):
                cells = cells_of(node := as_readings(inner, node))
                return f"{'–'.join(map(w.name, cells))} reads {options(inner, node)}"
            names = w.cells(cells) if in_order(w, cells, node) else w.names(cells)
            return f"{names} are {options(inner, node)}"
    return outcome


def _head(w: Words, node: Cases, branches: Sequence[Branch]) -> str:
    """What some cases have in common."""
    var, values = branches[0].given.cells[0], union(branch.given.values for branch in branches)
    if node.need:
        return f"it is in {w.cells((branch.given.cells[0] for branch in branches), 'or')}"
    phrase = w.model.variables[var].phrase
    return phrase(values) if phrase else f"it is {w.claim(var, values)}"


def _barred_by_it(w: Words, node: Cases) -> int:
    """The digits that go from a digit's places, if the clue bars them from the others wherever that digit is."""
    shown, places = w.conclusions or {}, [branch.given.cells[0] for branch in node.branches]
    if not node.need or w.ending or not shown.keys() <= set(places) or not w.board.contents.one_digit:
        return 0
    digit, lost = lowest(node.need.digits), union(w.known[cell] & ~mask for cell, mask in shown.items())
    links = ((a, b, [p for p in node.clue.pieces if set(p.vars) == {a, b}]) for a, b in permutations(places, 2))
    return lost * all(w.rules_out(pieces, {a: 1 << digit, b: lost}) for a, b, pieces in links)


def _not_both(w: Words, node: Cases) -> str:
    """What a cell with two candidates asks of a clue that it sees."""
    (cell,), digits = node.branches[0].given.cells, union(branch.given.values for branch in node.branches)
    seen = [var for var in node.clue.vars if w.sees(cell, var) and w.known[var] & digits]
    if node.need or cell in node.clue.vars or digits.bit_count() != 2 or not seen[1:] or not w.board.contents.one_digit:
        return ""
    return f"{w.places(seen)}, which see it, cannot hold both"


def _beside_it(w: Words, node: Cases) -> str:
    """`r8c6 is next to that 7 along the whisper, so it is 1 or 2`, where one cell is joined to each of its places."""
    (cell, *more), via = list(w.conclusions or [-1]), node.clue.source.law.via
    links = [[p for p in node.clue.pieces if set(p.vars) == {cell, *each.given.cells}] for each in node.branches]
    if more or not via or not all(links) or not node.need or not w.board.contents.one_digit:
        return ""
    given = ({each.given.cells[0]: each.given.values} for each in node.branches)
    left = union(w.leaves(pieces, facts, cell) for pieces, facts in zip(links, given))
    if not left or w.known[cell] & left & ~(w.conclusions or {})[cell]:
        return ""
    w.stated.add(cell)
    result = w.but(premises={}, conclusions={cell: left}, they=(cell,)).result()
    return f"{w.name(cell)} is next to that {w.digits(node.need.digits)} {via}, so {result}"


@tell.register
def _cases(node: Cases, w: Words) -> str:
    opening, place = _setting(w, node.clue, node.branches)
    var = node.branches[0].given.cells[0]
    if node.need:
        question = where(w, node.need, node.clue.vars)
        w.stated.update(set(node.need.by.vars).difference(node.clue.vars))
    else:
        w.stated.update([var] * all(single(branch.given.values) for branch in node.branches))
        values = [branch.given.values for branch in node.branches]
        question = (
            w.clauses({var: sum(values)})
            if all(map(single, values))
            else f"{w.name(var)} is {either(w.claim(var, each) for each in values)}"
        )
        question += w.since([var])
    if lost := _barred_by_it(w, node):
        others = "Wherever it is, the others" if node.branches[2:] else "Either way, the other"
        reason = f"{others} cannot be {w.digits(lost)}" + framed(
            ", because of ", _name(node.clue, node.branches) * bool(place)
        )
        if node.need and w.own_kinds(kind := next((k for k in w.model.classes if k & lost), 0)) and place:
            if not (lost | node.need.digits) & ~kind:
                reason = f"{capital(place)}only one of them can be {w.class_word(kind)}"
        return f"{opening}{capital(question)}. {reason}. So {w.result(denied=True)}."
    outcomes, ending = [_outcome(w, branch) for branch in node.branches], w.result() or "no case is left"
    closing = "So" if w.conclusions is None else "Either way," if len(outcomes) == 2 else "In each case,"
    if len(set(outcomes)) == 1 and outcomes[0] and w.conclusions:
        same = "" if all(isinstance(b.argument, Lemma | None) for b in node.branches) else f"{outcomes[0]}. So "
        closing = "Wherever it is," if node.need and outcomes[2:] else closing
        place *= not (same and node.clue.source.law.way)  # its fillings name it
        if reason := _not_both(w, node):
            question, closing = f"{question}, so {reason}", "Hence"
        elif not same and node.need and (reason := _beside_it(w, node)):
            return f"{opening}{w.given()}{capital(question)}. {closing} {reason}."
        return f"{opening}{w.given()}{capital(question)}. {closing} {place}{same}{ending}."
    alike: dict[str, list[Branch]] = {}
    for outcome, branch in zip(outcomes, node.branches):
        alike.setdefault(outcome, []).append(branch)
    told = sorted(alike.items(), key=lambda item: not item[0])
    closing = "Either way," if len(told) == 2 and w.conclusions is not None else closing
    closing = "So" if sum(branch.shows is not None for branch in node.branches) < 2 else closing
    place *= not node.clue.source.law.way  # its fillings name it
    cases = " ".join(
        f"If {_head(w, node, some)}, then {place * (not i)}{outcome}."
        if outcome
        else f"Otherwise {either(w.clauses({each.given.cells[0]: each.given.values}) for each in some)}."
        for i, (outcome, some) in enumerate(told)
    )
    is_plain = w.model.variables[var].phrase and w.model.variables[var].domain.bit_count() == 2 and all(alike)
    question = "" if is_plain and not node.need else f"{capital(question)}. "  # its two cases say as much
    return f"{opening}{w.given()}{question}{cases} {closing} {ending}."
