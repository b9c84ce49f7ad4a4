"""Words a lemma, from the template that its rule supplies.

A slot that stands for variables gives their names, and may ask for another form:

| Slot | Gives |
|---|---|
| `{a:or}` | `r1c1 or r1c2` |
| `{a:path}` | `r1c1–r2c2–r3c2` |
| `{a:rising}` | `r1c1 < r2c2 < r3c2` |
| `{a:is}` | What the premises and claims say of them: `r1c1 is odd` |
| `{a:state}`, `{a:values}` | The same without its subject: `odd`; `1, 3 or 5` |
| `{a:noted}`, `{a:any noted}` | Each name, with its state if it has one: `r1c1 (odd) and r1c2`; with `or` |
| `{a:count}` | How many they are: `three` |
| `{a:house}` | A house that they share: `row 1` |
| `{cells[2]}` | The name of the third |
| `{lost}` | The digits that all its conclusions rule out |
| `{a:barred}` | Why the others of them lack the one digit that is placed: `, as r1c2 sees the 4 in r9c2` |
| `{a:open}` | The premises about those that are not placed, as a sentence with a space after it; or nothing |
| `{working}` | Its law's working |
| `{a:quiet}` | Nothing; but their premises are not given among `{facts}` |
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from string import Formatter

from explainer.model.argument import Cited, Lemma, Role
from explainer.model.bits import lowest, single, union
from explainer.model.constraints import Facts, Var
from explainer.model.law import Masks
from explainer.model.phrases import capital, framed, listed, spelled
from explainer.render.sentences.ends import by_its_ends
from explainer.render.sentences.facts import joined
from explainer.render.sentences.names import clue_names
from explainer.render.sentences.partners import (
    as_much,
    both_want,
    each_way,
    follows_on,
    its_partner,
    no_partner,
    repeating,
)
from explainer.render.sentences.rises import by_counting, from_the_nearest
from explainer.render.sentences.words import Words, tell

_MOST_PLACED = 3


@dataclass
class _Lazy:
    """A slot that is only worded if its template has it."""

    words: Callable[[], str]

    def __format__(self, form: str) -> str:
        return capital(self.words()) if form == "capital" else self.words()


@dataclass
class _Variables:
    cells: tuple[Var, ...]
    node: Lemma
    w: Words

    def __getitem__(self, index: int) -> str:
        return self.w.name(self.cells[index])

    def _mask(self, var: Var) -> int:
        self.w.stated.update([var] * all(var not in claim for claim in self.node.claims))
        claimed = [claim[var] for claim in self.node.claims if var in claim]
        return claimed[-1] if claimed else self.w.mask(var)

    def _noted(self, var: Var) -> str:
        w, mask = self.w, self._mask(var)
        narrowed = mask != w.model.variables[var].domain
        mask = w.known[var] if single(w.known[var]) and w.known[var] & mask else mask
        return w.name(var) + f" ({w.claim(var, mask)})" * narrowed

    def __format__(self, form: str) -> str:
        w, cells = self.w, self.cells
        forms: dict[str, Callable[[], str]] = {
            "": lambda: w.cells(cells),
            "or": lambda: w.cells(cells, "or"),
            "path": lambda: "–".join(map(w.name, cells)),
            "rising": lambda: " < ".join(map(w.name, cells)),
            "is": lambda: w.clauses({var: self._mask(var) for var in cells}),
            "state": lambda: w.claim(cells[0], union(map(self._mask, cells))),
            "values": lambda: w.values(cells[0], union(map(self._mask, cells))),
            "noted": lambda: listed(map(self._noted, cells)),
            "any noted": lambda: listed(map(self._noted, cells), "or"),
            "count": lambda: spelled(len(cells)),
            "house": lambda: w.shared(cells),
        }
        if form == "barred":
            w.stated.update(cells)
            ((cell, mask),) = w.conclusions.items() if w.conclusions and len(w.conclusions) == 1 else [(-1, 0)]
            others = [other for other in cells if other != cell and not single(w.known[other])]
            copies, left = w.copies(others, lowest(mask)) if single(mask) else ("", others)
            if copies and not left[2:]:  # those that see the digit need no earlier step
                w.memory.sources = {v: s for v, s in w.memory.sources.items() if v in left or v not in others}
            unnamed = replace(w.memory, sources={})  # the step points to them, as a template is filled twice
            return w.but(memory=unnamed).shut_out({*cells} - {cell}, lowest(mask)) if single(mask) else ""
        if form == "open":
            empty = {
                cell: w.premises[cell] for cell in cells if cell in w.premises and not w.position.placed >> cell & 1
            }
            w.stated.update(cells)
            unnamed = replace(w.memory, sources={}, sighted={})  # as a template is filled twice
            return w.but(premises=empty, stated=set(), memory=unnamed).given()
        if form == "quiet":
            w.stated.update(cells)
            return ""
        return forms[form]() if form in forms else dict(self.node.law.forms)[form](union(map(self._mask, cells)))


def filled(template: str, node: Lemma, w: Words, more: Mapping[str, object] | None = None) -> str:
    """The template with its slots filled. `{facts}` has the premises that no other slot has given."""
    cells = node.clue.vars
    roles = {"a": cells[:1], "b": cells[1:2], "cells": cells} | {role.name: role.cells for role in node.roles}
    slots: dict[str, object] = {name: _Variables(some, node, w) for name, some in roles.items()}
    slots |= {"clue": _Lazy(lambda: w.clue(node.clue)), "clues": _Lazy(lambda: clue_names(node.clue.pieces))}
    slots["lost"] = _Lazy(lambda: w.digits(w.board.anything & ~union((w.conclusions or {}).values())))
    if working := node.law.working:
        slots["working"] = _Lazy(lambda: working(_masks(node, w), _masks(node, w, w.conclusions)))
    slots |= more or {}
    claims = [w.clauses(claim) for claim in node.claims]
    template.format(*claims, **slots, facts="", result="")  # so that the other slots take their premises first
    return template.format(
        *claims, **slots, facts=_Lazy(cache(lambda: facts(w, opening=False))), result=_Lazy(lambda: _result(w))
    )


def facts(w: Words, opening: bool = True) -> str:
    """The premises. Many placed digits are not read out."""
    placed = [v for v, mask in w.premises.items() if single(mask) and w.position.placed >> v & 1 and v not in w.stated]
    if len(placed) <= _MOST_PLACED or w.position.supposed:
        return w.news() if opening else w.facts()
    w.stated.update(placed)
    return f"{w.cells(placed)} are placed{framed(', and ', w.facts())}"


def _result(w: Words) -> str:
    return w.derives.source.law.formula if w.derives else w.result()


@tell.register
def _lemma(node: Lemma, w: Words) -> str:
    law, fails = node.law, w.conclusions is None and not w.ending
    needed = any(w.model.variables[var].domain & ~mask for var, mask in w.premises.items())
    if law.bare and not needed and not fails:
        return filled(law.bare, node, w) + _left_by_it(w) * ("{result}" not in law.bare)
    w = from_the_nearest(node, w)
    if text := by_its_ends(node, w) or by_counting(node, w):
        return text
    if law.whole or "{result}" in law.says:
        text = capital(filled(law.says, node, w))
        w.memory.remarks.update([("said", law.opening)] * text.lower().startswith(law.opening.lower()))
        just = w.memory.shown if w.position.supposed else {}  # the sentence before has said these
        w.stated.update(var for var, mask in just.items() if not mask & w.model.variables[var].domain & ~w.mask(var))
        return w.given() + text
    if (
        all(len(piece.vars) == 2 for piece in node.clue.pieces)
        and node.apart
        and w.board.contents.one_digit
        and not node.claims
    ):
        if all(w.rules_out(node.clue.pieces, dict.fromkeys(node.clue.vars, 1 << d)) for d in w.board.digits):
            node = replace(node, apart=())  # the clue itself keeps them apart
    apart = f"{w.names(node.apart)} {w.share(node.apart)}" if node.apart else ""
    says = filled(law.says or "{clue} must hold", node, w) if law.says or node.clue.pieces else ""
    if law.brief and needed and not fails and law.technique in w.memory.ideas:
        says = filled(law.brief, node, w)
        if text := _in_its_role(node, w):
            return text
    w.memory.ideas.update([law.technique] * bool(law.brief))
    if fails and (text := no_partner(node, w)):
        return text
    if text := each_way(node, w, says):
        return text
    known = facts(w, opening=not law.period)
    if fails and law.period and (text := _out_of_turn(node, w, known)):
        return text
    if fails:
        both = listed(filter(None, [says, apart]))
        return f"{known}, but {both}." if known else f"{both}, which no digits can meet."
    if law.period and known and not w.ending and not apart and not w.derives:
        if not (text := _in_turn(node, w)):
            shown = w.conclusions or {}
            text = same + w.leaving(shown) if (same := _so_too(w, shown)) else w.result()
        line = "the same line" if not w.memory.is_new(says) and w.memory.line == says else w.clue(node.clue)
        w.memory.line = says
        return f"On {line}, {known}, so {text}."
    if law.in_full and known and not apart and len(w.premises) == 1 and not w.ending and not w.derives:
        return f"{'So' if follows_on(w) else f'{known}, so'} {_passed_on(node, w)}."
    if node.apart and node.claims and not w.ending and (text := repeating(node, w, known, says)):
        return text
    if len(w.premises) == 2 and len({*w.premises.values()}) == 1 and w.premises.keys() == (w.conclusions or {}).keys():
        w = w.but(they=tuple(w.premises) if known and not apart else ())
    if known and not apart and (partner := its_partner(node, w)):
        lead = "Then" if w.position.supposed else "In turn,"
        return f"{lead} its {partner}." if follows_on(w) else f"{known}, so {as_much(node, w) or f'its {partner}'}."
    if law.via and known and not apart and follows_on(w):
        return f"Then {law.via}, {_result(w)}."
    if law.via and known and not apart and (same := as_much(node, w)):
        return f"{known}, so {same}."
    if law.via and known and not (law.in_full and apart):
        so = ", and the two cells must differ. So" if apart else ", so"
        return f"{known}{so} {law.via}, {_result(w)}{both_want(node, w)}."
    if known and says and law.kinds and not apart and len(node.clue.vars) > 2:
        if not w.memory.is_new(says):
            return f"{known}, so on the same line {_result(w)}."
        if law.says in w.memory.ideas and law.says.startswith("{clue}") and not w.ending:
            return f"Take {w.clue(node.clue)}. {capital(known)}, so {_result(w)}."
        w.memory.ideas.add(law.says)
    w.memory.remarks.add(("said", says))
    if says and known and (w.again([says])):
        says = ""
    is_earlier = node.clue.pieces and w.memory.results.get(node.clue.pieces[0], w.memory.step) != w.memory.step
    if says and is_earlier and not node.clue.source.name:
        says = f"by {w.clue(node.clue)}, {says}"
    reason = ", and ".join(filter(None, [known or says, apart]))
    if law.working and w.conclusions and (working := law.working(_masks(node, w), _masks(node, w, w.conclusions))):
        return _worked(node, w, known, says, working)
    return f"{capital(says)}. " * bool(says and known) + capital(
        f"{reason}, so {_result(w)}." if reason else f"{_result(w)}."
    )


def _left_by_it(w: Words) -> str:
    """The digits that a general rule places."""
    left = {var: w.known[var] & mask for var, mask in (w.conclusions or {}).items() if w.model.is_cell(var)}
    placed = (w.placing(var, lowest(mask)) for var, mask in left.items() if single(mask))
    return framed(" That leaves ", listed(placed), ".")


def _in_its_role(node: Lemma, w: Words) -> str:
    """One sentence, where the cell that is the clue is alone on one side of it."""
    (cell, role), shown = node.law.role, w.conclusions or {}
    if node.apart or w.ending or w.derives or (w.premises.keys() == {cell}) == (shown.keys() == {cell}):
        return ""
    if cell in shown and (cell in w.premises or single(w.known[cell] & shown[cell])):
        return ""
    w = w.but(asides={cell: role})
    if cell in shown and follows_on(w):
        return f"In turn, {w.result()}."
    return f"{facts(w)}, so {w.result()}."


def _passed_on(node: Lemma, w: Words) -> str:
    """`r1c4 is too (three apart on the line)`"""
    ((cell, mask),), shown = w.premises.items(), w.conclusions or {}
    who = w.cells(shown)
    if (
        set(shown.values()) != {mask}
        or cell in w.memory.sighted
        or follows_on(w)
        or len(shown) > 1
        or single(w.known[min(shown)] & mask)
    ):
        return w.but(asides=dict.fromkeys(shown, node.law.via)).result()
    is_denial = mask.bit_count() * 2 > w.board.anything.bit_count()
    return f"{f'neither is {who}' if is_denial else f'{who} is too'}, as they are {node.law.via}"


def _is_in_order(node: Lemma) -> bool:
    """Whether its cells are in the order of the line, as they are unless that meets itself."""
    cells, steps = node.clue.vars, {frozenset(piece.vars) for piece in node.clue.pieces}
    return steps == {frozenset((a, b)) for i, a in enumerate(cells) for b in cells[i + 1 : i + node.law.period]}


def _out_of_turn(node: Lemma, w: Words, known: str) -> str:
    """Cells whose classes do not suit their places on the line."""
    if not known or node.apart:
        return ""
    period, places, rule = node.law.period, list(map(node.clue.vars.index, w.premises)), "the groups must take turns"
    lacking = dict(w.kinds).get(w.board.anything & ~union(w.premises.values()))
    if _is_in_order(node) and len(places) == 2:
        rule = "they must " + ("be in different groups" if (places[0] - places[1]) % period else "share a group")
    elif _is_in_order(node) and lacking and len({place % period for place in places}) == period:
        rule = f"one of them must be {lacking}"
    return f"{w.now()}{known}. But on {w.clue(node.clue)}, {rule}."


def _in_turn(node: Lemma, w: Words) -> str:
    """The result on a line whose classes take turns: by whole turns, each with its cells in the line's order."""
    cells, shown, period, anything = node.clue.vars, w.conclusions or {}, node.law.period, w.board.anything
    words = dict(w.kinds)
    if not _is_in_order(node):
        return ""
    turns = {
        turn: {shown[cell] for cell in turn if cell in shown} for turn in (cells[i::period] for i in range(period))
    }
    if len(shown) < period or any(len(masks) > 1 or masks - words.keys() for masks in turns.values()):
        return ""
    kinds = {turn: masks.pop() for turn, masks in turns.items() if masks}
    for cell, mask in w.premises.items():  # a cell's class is that of its whole turn
        if mask in words and mask.bit_count() * period <= anything.bit_count():
            kinds.setdefault(cells[cells.index(cell) % period :: period], mask)
    settled = [mask for mask in kinds.values() if mask.bit_count() * period <= anything.bit_count()]
    lacking = {anything & ~mask for mask in kinds.values()}.intersection(settled)
    told: dict[int, list[Var]] = {}
    after = []
    for turn, mask in sorted(kinds.items(), key=lambda item: item[1].bit_count()):
        rest, kept = [c for c in turn if w.premises.get(c) != mask], union(w.known[c] & mask for c in turn)
        if anything & ~mask not in lacking:
            told.setdefault(mask, []).extend(
                rest * (not shown.keys().isdisjoint(turn) or anything & ~mask in kinds.values())
            )
        elif kept in words and kept != mask:
            after.append(
                f". That makes {w.names(turn)} {words[kept]}"
                if words[kept].isalpha()
                else f". That leaves {w.together(kept)} for {w.names(turn)}"
            )
    clauses = [f"{w.names(some)} {'are' if some[1:] else 'is'} {words[mask]}" for mask, some in told.items() if some]
    clauses = [*filter(None, [_so_too(w, {cell: mask for mask, some in told.items() for cell in some})])] or clauses
    clauses += [f"no other cell on it is{f' {words[mask]}' * (len(clauses) != 1)}" for mask in lacking]
    text = ", and ".join(clauses) if len(clauses) == 2 else joined(clauses)
    if not after:
        return text + w.leaving(shown)
    left = {var: w.known[var] & kept for var, kept in shown.items()}
    placed = listed(w.placing(var, lowest(mask)) for var, mask in left.items() if single(mask))
    return text + "".join(after) + framed(". So ", placed)


def _so_too(w: Words, shown: Facts) -> str:
    """`r1c4 and r1c7 are too`, where they get just the class that the premises speak of."""
    mask, *others = {*w.premises.values(), *shown.values()}
    if others or not shown or mask not in dict(w.kinds) or w.memory.sighted.keys() & w.premises.keys():
        return ""
    who, verb = w.names(shown), "are" if len(shown) > 1 else "is"
    return f"neither {verb} {who}" if mask.bit_count() * 2 > w.board.anything.bit_count() else f"{who} {verb} too"


def _worked(node: Lemma, w: Words, known: str, says: str, working: str) -> str:
    """Working that names its clue stands for the rule, and for all of a long result but the digits that it places."""
    left = {var: w.known[var] & mask for var, mask in (w.conclusions or {}).items()}
    lead = "then " if known and follows_on(w) else framed("", known, ", so ")
    text, is_whole = capital(lead + filled(working, node, w)), "{clue}" in working
    if is_whole and len(left) > 2 and not w.ending:
        return f"{text}{w.leaving(left)}."
    return (
        f"{capital(says)}. " * bool(says and not is_whole)
        + f"{text}. So {_result(w if is_whole else w.but(conclusions=left))}."
    )


def rule_of(clue: Cited, w: Words) -> str:
    """What the clue asks, as a sentence with a space after it, where its law has a clause that needs no lemma."""
    law = clue.source.law
    slots = {slot for _, slot, _, _ in Formatter().parse(law.says) if slot is not None}
    is_plain = slots <= ({"clue", "a", "b"} if len(clue.vars) == 2 else {"clue"}) and not law.whole
    is_plain &= law.in_full or not law.via
    rule = law.opening or (filled(law.says, Lemma(law, clue), w) if is_plain else "") or _round_a_hub(clue, w)
    is_said = not w.memory.is_new(("said", rule)) and not law.one_clue
    return "" if is_said else capital(framed("", rule, ". "))


def setting_of(clue: Cited, w: Words) -> str:
    """What its placed digits have settled, as sentences with a space after them. Those digits are then not read out."""
    law, placed = clue.source.law, [var for var in clue.vars if w.position.placed >> var & 1]
    if not law.setting or w.ending or not (clause := law.setting(tuple(w.known[var] for var in clue.vars))):
        return rule_of(clue, w) if law.setting else ""
    w.stated.update(placed)
    return f"{rule_of(clue, w)}{capital(filled(clause, Lemma(law, clue), w))}. "


def _round_a_hub(clue: Cited, w: Words) -> str:
    """`r5c5 is greater than r4c5 and r5c4`, for clues of one kind that one cell has on the same side."""
    law = clue.pieces[0].source.law if clue.pieces else clue.source.law
    if not law.converse or any(piece.source.law != law for piece in clue.pieces):
        return ""
    a, b = (tuple(dict.fromkeys(side)) for side in zip(*(piece.vars for piece in clue.pieces)))
    node = Lemma(law, clue, (Role("a", a), Role("b", b)))
    if a[1:] and b[1:]:
        return ""
    spokes, text = a if a[1:] else b, filled(law.converse if a[1:] else law.says, node, w)
    if not spokes[1:] or not w.shared(spokes):
        return text
    w.crowds.add(frozenset(spokes))  # the next sentence need not name them again
    w.they = spokes
    return text + w.housed(spokes)


def _masks(node: Lemma, w: Words, lost_by: Facts | None = None) -> Masks:
    """The clue's candidates by the premises; or those that some conclusions rule out, less the digits they place."""
    if not lost_by:
        return tuple(map(w.mask, node.clue.vars))
    left = {var: w.known[var] & lost_by.get(var, -1) for var in node.clue.vars}
    placed = {var: mask for var, mask in left.items() if single(mask) and var in lost_by}
    seen = {var: union(mask for at, mask in placed.items() if w.sees(at, var)) for var in left if not single(left[var])}
    return tuple(w.known[var] & ~left[var] & ~seen.get(var, 0) for var in node.clue.vars)
