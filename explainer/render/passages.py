"""Finds the deductions that share a sentence."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from explainer.model.argument import Bound, Crowd, Fillings, Lemma, NakedSet, Pointing, Quota, Trials
from explainer.model.bits import mask_of, single, union
from explainer.model.constraints import Facts
from explainer.model.equalities import TwinPointing
from explainer.model.inference import Inference
from explainer.plan.grouping import goes_on, runs_on
from explainer.plan.parts import Part, of_one_clue
from explainer.render.sentences import Memory, clearing, colouring, law_of, likewise, onward, squeezing
from explainer.render.sentences.quotas import one_each
from explainer.render.sentences.words import Words

Telling = Callable[[Sequence[Part], Memory], str]


def passages(run: Sequence[Part]) -> list[tuple[Telling | None, list[Part]]]:
    """Each part by itself; but those that repeat an argument, or go on along a line, share a sentence."""
    found: list[tuple[Telling | None, list[Part]]] = []
    parts = _merged(_threaded(run))
    for before, part, then in zip([None, *parts], parts, [*parts[1:], None]):
        tell: Telling | None = None
        is_more = bool(before and before.before.view is before.after.view)
        is_next = not (before and isinstance(before.inference.argument, NakedSet)) or found[-1][0] is clearing
        if is_next and _restates(part, parts[: parts.index(part)]):
            tell = clearing
        elif part.squeeze and part.squeeze in (before and before.squeeze, then and then.squeeze):
            tell, is_more = squeezing, bool(before and before.squeeze == part.squeeze)
        elif before and not part.inference.impossible:
            is_twin = before.shape == part.shape and found[-1][0] is not onward
            is_twin &= not law_of(part).role[1] or of_one_clue(before.inference, part.inference)
            tell = onward if goes_on(before, part) else likewise if is_twin else None
            tell = colouring if part.pair and part.pair == before.pair else tell
        if tell and is_more and found[-1][0] is tell:
            found[-1][1].append(part)
        else:
            found.append((tell, [part]))
    return found


def meet_at(earlier: Sequence[Part], single: Part) -> bool:
    """Whether deductions that have stood side by side come together only at this digit."""
    ends = [part for part in earlier if not part.routine and not any(later.follows(part) for later in earlier)]
    return single.routine and len(passages([part for part in ends if single.follows(part) and not part.placed])) > 1


def _restates(part: Part, earlier: Sequence[Part]) -> bool:
    """Whether it only puts to work a set that the deduction before has named."""
    node, board, shown = part.inference.argument, part.before.board, part.inference.conclusions
    source = next((each for each in earlier[::-1] if not isinstance(each.inference.argument, NakedSet)), None)
    if not isinstance(node, NakedSet) or not source or source.branches or not board.contents.one_digit:
        return False
    if set(shown.values()) != {board.anything & ~node.digits}:
        return False
    if isinstance(listed := source.inference.argument, Fillings):
        if not listed.ways[1:]:
            if any(set(each.cells) >= set(node.cells) and each.values == node.digits for each in listed.ways[0]):
                return True
        elif {cell for each in listed.ways[0] for cell in each.cells} == set(node.cells):
            return True  # its fillings are the set's orders
    said = source.inference.conclusions
    if isinstance(listed, Bound) and not listed.spare and not said.keys().isdisjoint(node.cells):
        if any(set(g.cells) == set(node.cells) and mask_of(g.values) == node.digits for g in listed.groups):
            return True
    mask, *others = {said.get(cell, -1) for cell in node.cells}
    placed = union(source.after.domains[cell] for cell in source.placed)
    lost = union(source.before.domains[cell] for cell in node.cells) & ~node.digits
    is_down_to = lost.bit_count() > len(node.cells) == [*said.values()].count(mask)
    return not others and mask != -1 and (mask & ~placed == node.digits or is_down_to)


def _threaded(run: Sequence[Part]) -> list[Part]:
    """A step along a line comes straight after the one that it goes on from, so that two chains do not interleave."""
    order: list[Part] = []
    for part in run:
        place = next((i + 1 for i, each in reversed([*enumerate(order)]) if goes_on(each, part)), len(order))
        passed = order[place:]
        is_free = not any(each.placed or each.branches or each.cells & part.cells for each in passed)
        order.insert(place if is_free and not part.placed and not part.before.supposed else len(order), part)
    return order


def _merged(run: Sequence[Part]) -> list[Part]:
    found: list[Part] = []
    for part in run:
        if found and not part.inference.impossible and (both := _run_on(found, part) or _as_one(found[-1], part)):
            leans = {e: [*found[-1].leans.get(e, ()), *part.leans.get(e, ())] for e in found[-1].leans | part.leans}
            premises = _both(found[-1].premises, part.premises)
            found[-1] = replace(found[-1], inference=both, after=part.after, leans=leans, premises=premises)
        else:
            found.append(part)
    return found


def _run_on(earlier: Sequence[Part], part: Part) -> Inference | None:
    """A bound that is carried along a line, told once. No value is given beside the digit and colour that make it."""
    first, last, variables = earlier[-1], earlier[-1].inference, part.before.model.variables
    if first.before.supposed or not isinstance(node := last.argument, Lemma) or not runs_on(first, part):
        return None
    shown = _both(last.conclusions, part.inference.conclusions)
    if not all(single(first.before.domains[cell] & shown[cell]) for cell in part.placed):
        return None
    told = {cell for var in shown if variables[var].states for cell in variables[var].near if cell in shown}
    shown = {v: mask for v, mask in shown.items() if not variables[v].follows or told.isdisjoint(variables[v].near)}
    met = {cell for each in earlier if of_one_clue(each.inference, last) for cell in each.cells}
    more = {var: mask for var, mask in part.inference.premises.items() if met.isdisjoint(variables[var].near)}
    node = replace(node, law=replace(node.law, says=node.law.joined))
    return replace(last, premises=last.premises | more, conclusions=shown, argument=node)


def _as_one(first: Part, second: Part) -> Inference | None:
    """Steps from the same facts, readings of one clue, digits with the same places, or lines coloured in turn."""
    last, this = first.inference, second.inference
    old, new = last.argument, this.argument
    both = replace(
        last, premises=_both(last.premises, this.premises), conclusions=_both(last.conclusions, this.conclusions)
    )
    if isinstance(old, Pointing) and isinstance(new, Pointing) and first.before.board.contents.one_digit:
        a, b = old.need, new.need
        live = {cell for cell in a.places if first.before.domains[cell] & a.digits}
        if live == set(b.places) and b.places[1:] and b.digits == a.digits and not b.reason:
            lost = {cell: this.premises[cell] for cell in a.places if cell not in live and cell in this.premises}
            return replace(both, premises=_both(last.premises, lost), argument=Pointing(replace(a, places=b.places)))
        if (
            a.digits == b.digits
            and a.by == b.by
            and live == {c for c in b.places if first.before.domains[c] & b.digits}
        ):
            if live - both.conclusions.keys() == live and not first.placed:
                return replace(last, conclusions=both.conclusions)
        is_twin = bool(a.by.source.house) and a.by == b.by and last.conclusions.keys() == this.conclusions.keys()
        is_twin |= of_one_clue(last, this) and all(getattr(n.reason, "law", 0) is n.by.source.needs for n in (a, b))
        is_listed = isinstance(a.reason, Fillings | Lemma) and a.reason == b.reason and a.digits != b.digits
        is_listed &= last.conclusions.keys() == this.conclusions.keys()
        if a.places[1:] and b.places[1:] and (is_listed or is_twin and a.places == b.places):
            places = a.places if a.places == b.places else tuple(sorted({*a.places, *b.places}))
            return replace(both, argument=Pointing(replace(a, digits=a.digits | b.digits, places=places)))
    if (
        isinstance(old, TwinPointing)
        and isinstance(new, TwinPointing)
        and last.conclusions.keys() == this.conclusions.keys()
    ):
        a, b = old.need, new.need
        places = tuple(sorted({*a.places, *b.places}))
        if replace(new, need=a) == old and a.by == b.by and not (a.reason or b.reason or old.unlike):
            return replace(both, argument=replace(old, need=replace(a, digits=a.digits | b.digits, places=places)))
    if isinstance(old, Quota) and isinstance(new, Quota) and (old.house, old.digits) == (new.house, new.digits):
        if not first.placed and one_each(Words(first.before, both.premises, both.conclusions), old):
            return both
    if isinstance(old, NakedSet) and old == new and first.before.board.contents.one_digit:
        if both.conclusions.keys().isdisjoint(old.cells) and not first.placed:
            return both
    if isinstance(old, Trials) and isinstance(new, Trials) and len(both.conclusions) == 1:
        crowded = all(isinstance(branch.argument, Crowd) for branch in (*old.branches, *new.branches))
        if (
            crowded
            and len({c.source.law.via for c in last.cites + this.cites}) == 1
            and not (first.squeeze and second.squeeze)
        ):
            return replace(both, argument=replace(old, branches=old.branches + new.branches))
    if not isinstance(old, Lemma) or not isinstance(new, Lemma) or old.apart or new.apart:
        return None
    if old.law.joined == new.law.joined != "" and old.law.kinds and old.clue != new.clue:
        if this.premises.keys() <= last.conclusions.keys():
            law = replace(old.law, says=old.law.joined)
            return replace(both, premises=last.premises, argument=replace(old, law=law))
    if old.law != new.law:
        return None
    if new.law.via and last.premises == this.premises != {} and last.conclusions.keys().isdisjoint(this.conclusions):
        return both
    known = not any(first.before.domains[var] & ~mask for var, mask in this.premises.items())
    is_mirrored = last.premises.keys() == this.conclusions.keys() and this.premises.keys() == last.conclusions.keys()
    is_mirrored &= len({*both.premises.values()}) == len({*both.conclusions.values()}) == 1
    if new.law.via and known and is_mirrored and old.clue == new.clue:
        return both
    return both if new.law.one_clue and known and both.premises.keys().isdisjoint(both.conclusions) else None


def _both(first: Facts, second: Facts) -> Facts:
    return first | {var: mask & first.get(var, -1) for var, mask in second.items()}
