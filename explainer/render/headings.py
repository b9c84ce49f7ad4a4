"""A step's heading: the question that it answers, or else its main idea and where that is."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from explainer.model import argument as tree
from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.constraints import Constraint, Sum
from explainer.model.equalities import Homes
from explainer.model.phrases import capital, framed, listed
from explainer.model.schemes import named_classes
from explainer.plan.parts import Part
from explainer.plan.steps import Planned
from explainer.render.passages import meet_at
from explainer.render.pointers import is_general
from explainer.render.sentences.pairs import words_for
from explainer.render.sentences.sums import is_equality
from explainer.render.sentences.supposing import supposed, whole_clue
from explainer.render.sentences.titles import ON_A_CLUE, ON_ANOTHER, REQUIRED, title
from explainer.render.sentences.words import Words, clue_names
from explainer.render.spans import steps_linked, unlinked

_MOST_HOUSES = 2


def heading(step: Planned, results: Mapping[Constraint, int]) -> str:
    """`results` has the step that derived each sum."""
    if step.is_opening:
        return "First pencil marks"
    reasoned = [part for part in step.parts if not part.routine]
    ideas = [part for index, part in enumerate(reasoned) if not _is_a_use(part, reasoned[:index])]
    if not ideas:
        return "Singles"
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
    if all(is_general(part) and part.inference.filter for part in ideas):
        return "Pencil marks"
    alike = [part for part in ideas if title(part) == title(main)]
    return _subject(alike, results) or title(main) + _place(alike)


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
        return True
    if isinstance(node, tree.Pointing) and node.need.reason:
        return any(each.inference.cites == cites for each in earlier)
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


def _subject(parts: Sequence[Part], results: Mapping[Constraint, int]) -> str:
    """What they are about, where their title would only describe a kind of argument."""
    node, name, board = parts[0].inference.argument, title(parts[0]), parts[0].before.board
    needs = [need for part in parts if (need := getattr(part.inference.argument, "need", None))]
    if not board.contents.one_digit:
        return ""
    if isinstance(node, Homes):
        homes = [each for part in parts if isinstance(each := part.inference.argument, Homes)]
        cells = list(dict.fromkeys(twins.cells[0] for each in homes for twins in each.twins))
        return f"Following the digit{'s' * bool(cells[1:])} in {Words(parts[0].before).cells(cells)}"
    if needs and (name in (ON_A_CLUE, ON_ANOTHER, REQUIRED) or not all(map(_is_classic, parts))):
        if len({need.digits for need in needs}) == 1 and single(needs[0].digits):
            if 1 < len(houses := {need.by.pieces[0]: None for need in needs if need.by.source.house}) == len(needs):
                return f"The {board.contents.name(lowest(needs[0].digits))}s in {clue_names(houses)}"
        by = needs[0].by
        held = members(union(need.digits for need in needs if need.by.source.name == by.source.name))
        if name == REQUIRED and len(by.vars) == 2 and by.source.law.partner:
            return f"The {listed(map(board.contents.name, held))} in {Words(parts[0].before).cells(by.vars)}"
        if name == REQUIRED:
            return capital(f"{by.source.name or 'the sum'} needs {listed(map(board.contents.a, held))}")
        return f"The {Words(parts[0].before).several(mask_of(held))} in {by.source.name or 'a sum'}"
    if isinstance(node, tree.Pointing) and node.need.reason and single(node.need.digits) and node.need.by.source.name:
        held = members(union(need.digits for need in needs if need.by.source.name == node.need.by.source.name))
        return capital(f"{node.need.by.source.name} needs {listed(map(board.contents.a, held))}")
    clues = [clue for part in parts if (clue := part.inference.filter)]
    if len(clues) == len(parts) and not isinstance(node, tree.Lemma | tree.Quota):
        is_a_sum = all(isinstance(total := clue.cites[0], Sum) and not is_equality(total) for clue in clues)
        if is_a_sum and all(clue.cites[0] in results for clue in clues):
            return f"Back to the sum from {unlinked(steps_linked({results[clue.cites[0]] for clue in clues}))}"
        if (
            (is_a_sum or not isinstance(node, tree.Trials | tree.Cases))
            and len({clue.source.name for clue in clues}) <= _MOST_HOUSES
            and all(clue.source.name for clue in clues)
            and (is_a_sum or len(clues[0].vars) > 2)
        ):
            return capital(clue_names(replace(clue.cites[0], source=clue.source) for clue in clues))
    if isinstance(node, tree.NakedSet) and not any(set(node.cells) <= set(house.cells) for house in board.houses):
        w = Words(parts[0].before)
        return capital(w.shared(node.cells)) if node.cells[2:] else f"The pair in {w.cells(node.cells)}"
    if isinstance(node, tree.Fish) and not all(need.by.source.house for need in node.needs):
        return f"The {board.contents.name(lowest(node.needs[0].digits))}s in {clue_names(node.covers)}"
    if isinstance(node, tree.Quota):
        word = "" if board.contents.lettered else named_classes(board.digits).get(node.digits, "")
        digits = f"{word} digits" if word.isalpha() else listed(map(board.contents.name, members(node.digits)))
        return f"The {digits} in {node.house.source.name}"
    return ""


def _is_classic(part: Part) -> bool:
    """Whether it is no pointing that reaches beyond one house, as by a knight's move."""
    node = part.inference.argument
    if not isinstance(node, tree.Pointing) or node.need.reason:
        return True
    cells = {*node.need.places, *part.inference.conclusions}
    return any(cells <= set(house.cells) for house in part.before.board.houses)


def _place(parts: Sequence[Part]) -> str:
    """` in box 5`, ` on the 7s`; or nothing, if they range more widely."""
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
            case tree.Addition(addends=addends):
                houses += [each.total.source.house for each in addends if each.total.source.house] or [""]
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
            case tree.Lemma() | tree.Fillings() | tree.Trials() | tree.Bound() | tree.LastTerms() if (
                part.inference.filter
            ):
                cells = tuple(
                    cell for each in parts for var in each.inference.conclusions for cell in model.variables[var].near
                )
                holding = (house.key for house in model.board.houses if cells and set(cells) <= set(house.cells))
                houses.append(min(holding, default=""))
            case _:
                return ""
    if digits:
        return f" on the {listed(f'{w.digit(digit)}s' for digit in sorted(digits))}" * w.board.contents.one_digit
    is_near = all(houses) and len(set(houses)) <= _MOST_HOUSES
    return framed(" in ", clue_names(model.houses[key] for key in houses)) if is_near else ""
