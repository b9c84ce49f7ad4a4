"""A step's heading: the question that it answers, or else its main idea and where that is."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from explainer.model import argument as tree
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import Constraint, Sum
from explainer.model.equalities import Homes, Shared
from explainer.model.letters import ByLetter, Lettered, Lettering, Naming, Relabelling
from explainer.model.phrases import a_noun, capital, framed, grouped, listed, plural, spelled
from explainer.plan.grouping import size_of
from explainer.plan.parts import Part, of_one_clue
from explainer.plan.steps import Planned
from explainer.render.blocks import words
from explainer.render.passages import meet_at
from explainer.render.sentences.names import clue_names
from explainer.render.sentences.pairs import words_for
from explainer.render.sentences.quotas import still_open
from explainer.render.sentences.sums import is_equality
from explainer.render.sentences.supposing import supposed, whole_clue
from explainer.render.sentences.titles import REQUIRED, name_of, title
from explainer.render.sentences.words import Words
from explainer.render.spans import steps_linked, unlinked

_MOST_HOUSES = 2
_MOST_CELLS = 4
_LONGEST_NAMES = 8  # words, for two clues
_LONGEST = 12  # words, for two ideas


def heading(step: Planned, results: Mapping[Constraint, int]) -> str:
    """`results` has the step that derived each sum."""
    if step.is_opening:
        return "First pencil marks"
    reasoned = [part for part in step.parts if not part.routine]
    ideas = [part for index, part in enumerate(reasoned) if not _is_a_use(part, reasoned[:index])]
    ideas = [part for part in ideas if not part.is_within_a_cell] or ideas
    if not ideas:
        return _singles(step)
    main = max(reversed(ideas), key=lambda part: part.inference.cost)
    if main.branches:
        return _question(main)
    if main.pair and sum(part.pair == main.pair for part in reasoned) > 1:
        return f"Colouring the {listed(f'{main.before.board.contents.name(d)}s' for d in members(main.pair))}"
    if goal := _goal(step.parts, reasoned):
        return goal
    if main.squeeze and sum(part.squeeze == main.squeeze for part in reasoned) > 1:
        lost = union(
            p.before.domains[v] & ~mask for p in reasoned if p.squeeze for v, mask in p.inference.conclusions.items()
        )
        return f"The {listed(f'{main.before.board.contents.name(d)}s' for d in members(lost))} {main.squeeze}"
    if all(part.is_general and part.inference.filter for part in ideas):
        return "Pencil marks"
    leading = _leading(ideas, main)
    first, *rest = dict.fromkeys(_named(some, results, bool(index)) for index, some in enumerate(leading))
    if rest and (sum(map(words, (first, *rest))) > _LONGEST or rest[0] == capital(rest[0])):
        leading = [next(some for some in leading if main in some)]
        first, rest = _named(leading[0], results, False), []
    named = [part for some in leading for part in some]
    is_aside = 3 * size_of([part for part in ideas if part in named]) < 2 * size_of(ideas)
    is_aside &= main is not ideas[0] or bool(step.placed)
    is_aside |= bool(step.placed) and all(part.passes_on for part in named)
    is_aside |= any(_is_a_medley(some) or _earlier_sums(some, results) for some in leading)
    is_aside |= _reads_a_clue(main) and words(first) > _LONGEST_NAMES
    if is_aside and (gain := _gain(step, ideas)):
        return gain
    return capital(", then ".join([first, *rest]))


def _vias(parts: Sequence[Part]) -> list[str]:
    """In order, the ways that they go from cell to cell: `across the white dot`."""
    laws = (clue.source.law for part in parts if (clue := part.inference.filter))
    return list(dict.fromkeys(law.via for law in laws if not law.in_full))


def _is_a_medley(parts: Sequence[Part]) -> bool:
    """Whether they go along several kinds of clue, or along some and read others whole."""
    sources = [clue.source for part in parts if (clue := part.inference.filter)]
    is_mixed = len({not source.law.via for source in sources}) > 1 or len(_vias(parts)) > 1
    return len({source.lines for source in sources}) > 1 and is_mixed


def _earlier_sums(parts: Sequence[Part], results: Mapping[Constraint, int]) -> list[int]:
    """The steps that derived the sums which they read, if they read nothing else."""
    totals = [clue.cites[0] for part in parts if (clue := part.inference.filter) and _reads_a_clue(part)]
    is_derived = all(isinstance(total, Sum) and not is_equality(total) and total in results for total in totals)
    return sorted({results[total] for total in totals}) if is_derived and len(totals) == len(parts) else []


def _gain(step: Planned, ideas: Sequence[Part]) -> str:
    """For a step that no one idea fills: the digit that it ends in, or else the few cells that it narrows last."""
    w, last = Words(ideas[-1].before), step.parts.index(ideas[-1])
    if not w.board.contents.one_digit:
        return ""
    led = list(ideas)
    for part in step.parts:
        led += [part] * any(map(part.follows, led))
    for part in sorted((*step.parts[last:], *step.parts[:last][::-1]), key=lambda part: part not in led):
        for cell, value in part.placed.items():
            return f"Finding the {w.digit(value)} in {w.name(cell)}"
    node = ideas[-1].inference.argument
    if isinstance(node, tree.NakedSet | tree.HiddenSet):
        own = node.cells if isinstance(node, tree.NakedSet) else node.places
        is_new = any(step.parts[0].before.domains[cell] & ~node.digits for cell in own)
        return f"Finding {w.together(node.digits)} in {w.cells(own)}" * is_new
    if not (cells := ideas[-1].inference.conclusions) or not all(map(w.model.is_cell, cells)):
        return ""
    is_few = len(cells) <= _MOST_CELLS and len(grouped(map(w.name, cells))) <= _MOST_HOUSES
    houses = (house.name for house in w.board.houses[::-1] if cells.keys() <= set(house.cells))
    return framed("Narrowing down ", w.cells(cells) if is_few else next(houses, ""))


def _singles(step: Planned) -> str:
    end, placed = step.parts[-1].after, mask_of(step.placed)
    boxes = [house for house in end.model.houses.values() if house.source.house[0] == "b"]
    done = [box for box in boxes if mask_of(box.vars) & placed and not mask_of(box.vars) & ~end.placed]
    inside = placed & mask_of(cell for box in done for cell in box.vars)
    if step.parts[1:] and len(done) <= _MOST_HOUSES + 1 and 2 * inside.bit_count() >= placed.bit_count():
        return f"Singles complete {clue_names(done)}"
    return f"{'Singles, starting' if step.parts[1:] else 'A single'} at {end.board.name(next(iter(step.placed)))}"


def _leading(ideas: Sequence[Part], main: Part) -> list[list[Part]]:
    """In order, the deductions of the hardest kind and those of another that opens the step or fills much of it."""
    kinds: dict[object, list[Part]] = {}
    rules = {clue.line: clue.kind for clue in main.before.model.puzzle.clues}
    for part in ideas:
        lines = [line for c in part.inference.cites for line in c.source.lines] if _reads_a_clue(part) else []
        is_a_step = bool(lines and part.inference.filter and part.inference.filter.source.law.partner)
        kinds.setdefault(is_a_step or rules.get(min(lines, default=0), title(part)), []).append(part)
    own = next(some for some in kinds.values() if main in some)
    others = [s for s in kinds.values() if s is not own and not _is_of_one_clue(s, own)]
    others = [s for s in others if 2 * size_of(s) >= size_of(own) or s[0] is ideas[0] and _reads_a_clue(s[0])]
    return [some for some in kinds.values() if some is own or some is max(others, key=size_of, default=None)]


def _is_of_one_clue(some: Sequence[Part], main: Sequence[Part]) -> bool:
    """Whether they only read the clue of the main idea, or lead up to a digit that it needs."""
    if isinstance(node := some[0].inference.argument, tree.Pointing) and node.need.reason:
        return _cited(some) <= _cited(main)
    return _reads_a_clue(some[0]) and _cited(some) <= _cited(main)


def _cited(parts: Sequence[Part]) -> set[object]:
    return {clue.source.lines or clue for part in parts for clue in part.inference.cites}


def _reads_a_clue(part: Part) -> bool:
    inference = part.inference
    return bool(inference.filter) and not isinstance(inference.argument, tree.Quota | tree.Holding | tree.Pointing)


def _named(parts: Sequence[Part], results: Mapping[Constraint, int], is_second: bool) -> str:
    """For the middle of a heading."""
    if subject := _clue(parts, results) or _subject(parts, results):
        return subject
    node, name = parts[0].inference.argument, name_of(parts[0])
    if isinstance(node, tree.NakedSet | tree.HiddenSet) and parts[0].before.board.contents.one_digit:
        sets = {getattr(each := part.inference.argument, "cells", getattr(each, "places", ())) for part in parts}
        name = f"{name}s" if len(sets) > 1 else a_noun(name) if is_second else name
    return name + _place(parts)


def _goal(parts: Sequence[Part], reasoned: Sequence[Part]) -> str:
    """The single that all its deductions are for, if they only meet there."""
    if not parts[len(reasoned) :] or not meet_at(parts[: len(reasoned)], single := parts[len(reasoned)]):
        return ""
    ((cell, value),), w = single.placed.items(), Words(single.before)
    if single.inference.single == "hidden" and w.board.contents.one_digit:
        return f"Where is the {w.digit(value)} in {w.clue(single.inference.cites[0])}?"
    return f"What is left for {w.name(cell)}?"


def _is_a_use(part: Part, earlier: Sequence[Part]) -> bool:
    """Whether it only puts to work a result, a list or a set that the step has just found."""
    node, cites = part.inference.argument, part.inference.cites
    if any(each.inference.derives in cites or each.branches for each in earlier):
        return not isinstance(node, tree.Addition) or any(isinstance(e.inference.argument, type(node)) for e in earlier)
    if isinstance(node, tree.Pointing) and node.need.reason:
        read = (each.inference for each in earlier if not isinstance(each.inference.argument, tree.Pointing))
        return any(of_one_clue(each, part.inference) for each in read)
    own = {
        var for each in earlier for var in (*each.inference.conclusions, *getattr(each.inference.filter, "vars", ()))
    }
    return isinstance(node, tree.NakedSet) and own.issuperset(node.cells)


def _question(part: Part) -> str:
    followed = [branch for branch in part.branches if branch.links]
    first, w = part.branches[0].case, words_for(part.before)(part.before)
    if not part.branches[1:] or len(followed) == 1 and followed[0].end.failed:
        return f"What if {supposed(part, (followed or part.branches)[0])}?"
    if first.others:
        return f"Cases for {whole_clue(part) or w.cells(first.supposed.facts)}"
    if len({branch.case.var for branch in part.branches}) > 1:
        digit = w.digit(w.board.contents.holding.index(first.mask))
        return f"Cases for the {digit} in {w.clue(part.inference.cites[0])}"
    return f"Cases for {w.name(first.var)}" if w.model.is_cell(first.var) else "Cases"


def _clue(parts: Sequence[Part], results: Mapping[Constraint, int]) -> str:
    """The clues that they read one at a time; or where they set out from, if they go from cell to cell."""
    clues = [clue for part in parts if (clue := part.inference.filter)]
    if not all(map(_reads_a_clue, parts)):
        return ""
    w = Words(parts[0].before)
    if steps := _earlier_sums(parts, results):
        return f"using the sum{'s' * bool(steps[1:])} from {unlinked(steps_linked(steps))}"
    if all(part.passes_on for part in parts):
        return f"copying the candidates of {w.cells(min(part.inference.premises or part.cells) for part in parts)}"
    names, vias = {clue.source.name for clue in clues}, _vias(parts)
    if any(vias) and (len(names) > 1 == len(vias) or all(clue.source.law.partner for clue in clues)):
        start = parts[0].inference.premises if len(clues[0].vars) == 2 else {}
        cells = [var for var in start or parts[0].inference.conclusions if w.model.is_cell(var)]
        way = next(filter(None, vias))
        if len(start) != 1 == len(names) and clues[0].source.tag:
            way = f"the {clues[0].source.tag}"
        return framed(f"{way} {'from' if len(start) == 1 else 'at'} ", w.cells(cells[:2]))
    drawn = {(clue.line,) for clue in w.model.puzzle.clues if clue.arguments}
    if not all(clue.source.name and clue.source.lines in drawn for clue in clues):
        return ""
    if len(names) == _MOST_HOUSES + 1 and all(clue.source.law.role[1] for clue in clues):
        return f"{clues[0].source.among[0]} {w.cells(clue.source.law.role[0] for clue in clues)}"
    whole = {clue.source.lines: clue for clue in sorted(clues, key=lambda clue: len(clue.vars))}
    clues = [whole[c.source.lines] if set(c.vars) < set(whole[c.source.lines].vars) else c for c in clues]
    names = {clue.source.name for clue in clues}
    named = _few([replace(clue.cites[0], source=clue.source) for clue in clues])
    return named + _place(parts, False) * (len(names) > _MOST_HOUSES)


def _few(clues: Sequence[Constraint]) -> str:
    """Their names; or for more than two, `three arrows`."""
    count, (tag, *others) = len({clue.source.name for clue in clues}), {clue.source.tag for clue in clues}
    several = f"{spelled(count)} {plural(tag if tag and not others else 'clue')}"
    return several if count > _MOST_HOUSES else clue_names({clue.source.name: clue for clue in clues}.values())


def _subject(parts: Sequence[Part], results: Mapping[Constraint, int]) -> str:
    """What they are about, where their title would only describe a kind of argument."""
    node, name, board = parts[0].inference.argument, name_of(parts[0]), parts[0].before.board
    needs = [need for part in parts if (need := getattr(part.inference.argument, "need", None))]
    w = Words(parts[0].before)
    if not board.contents.one_digit:
        return ""
    match node:  # where no letters are written, the digits are only solved up to a swap
        case Relabelling(written=()):
            return "solving up to a swap"
        case Naming() if not board.contents.lettered:
            return "taking one way round"
        case Naming():
            return "lettering the grid"
        case Lettered():
            return "back to the true grid"
        case ByLetter(lettering=tree.Cited(pieces=(Lettering(labels=()), *_))):
            return "which way round?"
    if isinstance(node, tree.Addition):
        return _sums([each for part in parts if isinstance(each := part.inference.argument, tree.Addition)], results)
    if isinstance(node, Shared):
        return f"comparing {node.first.source.name or 'a sum'} with {node.second.source.name or 'a sum'}"
    if isinstance(node, Homes):
        homes = [each for part in parts if isinstance(each := part.inference.argument, Homes)]
        cells = list(dict.fromkeys(twins.cells[0] for each in homes for twins in each.twins))
        return f"following the digit{'s' * bool(cells[1:])} in {w.cells(cells)}"
    if needs:
        by, digits = needs[0].by, union(need.digits for need in needs)
        houses = {need.by.pieces[0]: None for need in needs if need.by.source.house}
        if len(needs) > 1 and all(need.by.source.house for need in needs) and len(houses) <= _MOST_HOUSES + 1:
            if single(digits) and len(houses) > 1:
                return f"the {board.contents.name(lowest(digits))}s in {clue_names(houses)}"
        held = members(union(need.digits for need in needs if need.by.source.name == by.source.name))
        if name == REQUIRED and len(by.vars) == 2 and by.source.law.partner:
            return f"the {listed(map(board.contents.name, held))} in {w.cells(by.vars)}"
        if isinstance(node, tree.Pointing) and node.need.reason:
            return f"{by.source.name or 'the sum'} needs {listed(map(board.contents.name if held[2:] else w.a, held))}"
        if name == "pointing" and len(houses) == 1 and by.source.house and all(map(_is_classic, parts)):
            return f"pointing {listed(f'{board.contents.name(digit)}s' for digit in held)} in {by.source.name}"
        return f"the {w.several(mask_of(held))} in {by.source.name or 'a sum'}"
    if isinstance(node, tree.NakedSet) and not any(set(node.cells) <= set(house.cells) for house in board.houses):
        return w.shared(node.cells) if node.cells[2:] else f"the pair in {w.cells(node.cells)}"
    if isinstance(node, tree.Fish) and not all(need.by.source.house for need in node.needs):
        return f"the {board.contents.name(lowest(node.needs[0].digits))}s in {clue_names(node.covers)}"
    if isinstance(node, tree.Trials) and isinstance(node.branches[0].argument, tree.Crowd):
        tried = (part for part in parts if isinstance(part.inference.argument, tree.Trials))
        hubs = w.cells(cell for part in tried for cell in part.inference.conclusions)
        is_beside = all(clue.source.law.partner for clue in parts[0].inference.cites if not clue.source.house)
        return f"the neighbours of {hubs}" if is_beside else f"a squeeze on {hubs}"
    if isinstance(node, tree.Quota):
        digits = still_open(w, node).digits
        kind = framed("", w.class_word(digits), " digits") or w.digits(digits, "and")
        return f"the {kind} in {node.house.source.name}"
    return ""


def _sums(nodes: Sequence[tree.Addition], results: Mapping[Constraint, int]) -> str:
    """The houses that they add up or compare; or else the earlier sums or the clues that they put together."""
    addends = [each for node in nodes for each in node.addends]
    more, less = ([a.total for a in addends if a.total.source.house and a.times * sign > 0] for sign in (1, -1))
    if more and less and not nodes[1:]:
        return f"comparing {clue_names(more)} with {clue_names(less)}"
    if houses := more + less:
        is_caged = all(each.total.source.tag == "cage" for each in addends if each.total not in houses)
        return f"{'innies and outies of' if is_caged else 'adding up'} {clue_names(houses)}"
    own = max((results.get(node.result, 0) for node in nodes), default=0)
    clues = [each.total for each in addends if each.total.source.name]
    if steps := sorted({results.get(each.total, own) for each in addends} - {own}):
        earlier = unlinked(steps_linked(steps))
        return f"combining {_few(clues)} with {earlier}" if clues else f"combining the sums from {earlier}"
    if len({clue.source.name for clue in clues}) == 1:
        return f"combining the sums {clues[0].source.law.at} " * bool(clues[1:]) + _few(clues)
    return f"combining {_few(clues)}" if clues else ""


def _is_classic(part: Part) -> bool:
    """Whether it is no pointing that reaches beyond one house, as by a knight's move."""
    node = part.inference.argument
    if not isinstance(node, tree.Pointing) or node.need.reason:
        return True
    cells = {*node.need.places, *part.inference.conclusions}
    return any(cells <= set(house.cells) for house in part.before.board.houses)


def _place(parts: Sequence[Part], by_cells: bool = True) -> str:
    """` in box 5`, ` on the 7s`, ` at r1c1`; or nothing, if they range more widely."""
    model, w = parts[0].before.model, Words(parts[0].before)
    houses, digits = list[str](), set[int]()
    for part in parts:
        match part.inference.argument:
            case tree.Pointing(need=need):
                houses.append(need.by.source.house)
            case tree.HiddenSet(house=house):
                houses.append(house.source.house)
            case tree.NakedSet(cells=cells):
                sharing = w.round(cells, part.inference.conclusions)
                houses.append(sharing[0].source.house if sharing else "")
            case tree.Fish(needs=needs):
                digits.update(members(needs[0].digits))
            case tree.Chain(links=links) if links[0].start.digit == links[-1].end.digit:
                digits.add(links[0].start.digit)
            case tree.Chain():
                narrowed = part.inference.conclusions.keys()
                houses.append(min((house.key for house in w.board.houses if narrowed <= set(house.cells)), default=""))
            case tree.Trials(branches=(tree.Branch(argument=tree.Crowd(left=left)), *_)):
                crowded = (house.key for house in model.board.houses if set(left.cells) <= set(house.cells))
                houses.append(min(crowded, default=""))
            case tree.Fillings() | tree.Trials() | tree.Bound() | tree.LastTerms():
                about = {cell for each in parts for cell in each.cells}
                holding = (house.key for house in model.board.houses if about and about <= set(house.cells))
                houses.append(min(holding, default=""))
            case _:
                houses.append("")
    if digits:
        return f" on the {listed(f'{w.digit(digit)}s' for digit in sorted(digits))}" * w.board.contents.one_digit
    is_near = all(houses) and len(set(houses)) <= _MOST_HOUSES
    if is_near:
        return framed(" in ", clue_names(model.houses[key] for key in houses))
    node = parts[0].inference.argument
    shown = node.cells if isinstance(node, tree.NakedSet) else tuple(parts[0].inference.conclusions)
    near = [*filter(model.is_cell, shown)] or [cell for var in shown for cell in model.variables[var].near]
    return (
        f" {'from' if parts[1:] else 'at'} {w.cells(near)}" if by_cells and 0 < len(set(near)) <= _MOST_HOUSES else ""
    )
