"""Tells how houses and clues are added up to a new sum, in moves that a reader can make on the grid."""

import re
from collections.abc import Iterator

from explainer.model.bits import lowest
from explainer.model.constraints import Sum, Var
from explainer.model.phrases import capital, grouped, listed
from explainer.model.telling import Said, Telling
from explainer.position.arithmetic import explain_sum, written
from explainer.position.working import added, relation
from explainer.techniques.ledger import Combined, Entry, Terms, add
from explainer.techniques.sets import house_names

_PLACED = re.compile(r"the (?:\d+ )?([a-z -]+) ((?:at|from) )(r\d+c\d+)")
_SUMMANDS = 8

Added = list[tuple[Entry, int]]


def say_use(t: Telling) -> Said:
    (total,) = t.inference.cites
    assert isinstance(total, Sum)
    if len(total.vars) == 1 and not t.impossible:
        return Said("Innies and outies", f"So {t.result()}.")
    kind, text = explain_sum(t, total, written(t.model, total))
    return Said("Bounds on a sum" if kind in ("bounds", "least", "greatest") else "Ways to make a sum", text)


def say_sum(found: Combined, name: str, t: Telling) -> Said:
    """Without a `name`, it is named after what it adds."""
    derived = t.inference.derives
    assert isinstance(derived, Sum)
    sign = 1 if next((times for entry, times in found.entries if entry.plain), 1) > 0 else -1
    entries = [(entry, times * sign) for entry, times in found.entries]
    totals = [(entry, times) for entry, times in entries if entry.plain]
    sentences = [*_totals(totals), *_balances(t, totals, [each for each in entries if each not in totals])]
    if found.settled:
        sentences.append(f"put in {_settled(t, found.settled)}")
    left = f"{derived.low} for {t.name(derived.vars[0])}" if derived.weights == (1,) else written(t.model, derived)
    sentences.append(f"that leaves {left}")
    unknowns = [t.name(var) for entry, _ in entries for var in entry.terms if not t.model.is_cell(var)]
    return Said(name or _name(entries), " ".join(capital(f"{each}.") for each in _lettered(sentences, unknowns)))


def _lettered(sentences: list[str], names: list[str]) -> list[str]:
    """A total with a long name gets a letter, if the sentences name it often."""
    often = [name for name in dict.fromkeys(names) if sum(sentence.count(name) for sentence in sentences) > 2]
    letters = list(zip(often, "STUVWXYZ"))
    for name, letter in letters:
        sentences = [sentence.replace(name, letter) for sentence in sentences]
    return [f"write {listed(f'{letter} for {name}' for name, letter in letters)}"] * bool(letters) + sentences


def _name(entries: Added) -> str:
    signs = [times > 0 for entry, times in entries if entry.house]
    if len(set(signs)) == 2 and len(signs) > 3:
        return "Set equivalence sum"
    return "Innies and outies" if signs else "Combined sums"


def _totals(entries: Added) -> Iterator[str]:
    """`row 1 makes 45`, `take away the cages at r1c1 and r1c4 (10 + 12 = 22)`"""
    groups: dict[tuple[bool, bool, int], list[Entry]] = {}
    for entry, times in entries:
        groups.setdefault((times < 0, not entry.house, abs(times)), []).append(entry)
    for index, ((taken, clues, times), group) in enumerate(sorted(groups.items(), key=lambda item: item[0])):
        names, total = _names([entry.constraint.source.name for entry in group]), sum(entry.total for entry in group)
        stated = len(group) == times == 1 and f" {total} " in names
        amount = " + ".join(str(entry.total) for entry in group) if clues and len(group) <= _SUMMANDS else str(total)
        if times > 1:
            names += ", twice" if times == 2 else f", {times} times"
            amount = f"{times}×{total}"
        amount += f" = {times * total}" * (not amount.isdigit())
        if index:
            yield f"{'take away' if taken else 'add'} {names}" + f" ({amount})" * (not stated)
        elif stated:
            yield f"start from {names}"
        else:
            yield f"{names}{',' * (times > 1)} make{'s' * (len(group) == 1)} {amount}"


def _balances(t: Telling, totals: Added, balances: Added) -> Iterator[str]:
    """Where a clue says that two sums are equal, one is swapped for the other; failing that, its equation is added."""
    running: Terms = {}
    for entry, times in totals:
        add(running, entry.terms, times)
    swaps, equations = [], []
    left = _by_clue(balances)
    while left:
        ready = [(clue, side) for clue in left for side in (1, -1) if not clue[2] and _holds(running, clue[1], side)]
        clue, side = ready[0] if ready else (left[0], 0)
        name, terms, total = clue
        left.remove(clue)
        add(running, terms, 1)
        if side:
            swaps.append((name, f"{_side(t, terms, side)} for {_side(t, terms, -side)}"))
        else:
            equations.append((name, relation(t.model, terms, total, total)))
    opening = "add the equation" if totals else "add up the equation"
    for verb, moves in ((opening + "s" * (len(equations) > 1), equations), ("swap", swaps)):
        if moves:
            yield f"by {_names([name for name, _ in moves])}, {verb} {listed(move for _, move in moves)}"


def _by_clue(balances: Added) -> list[tuple[str, Terms, int]]:
    """Each clue's name, terms and total. Two parts of a line with one sum are set against each other directly."""
    found: list[tuple[str, Terms, int]] = []
    for entry, times in balances:
        source = entry.constraint.source
        name, total = source.name if source.lines else "what was shown before", entry.total * times
        terms = {var: weight * times for var, weight in entry.terms.items()}
        for earlier in found:
            if source.lines and earlier[0] == name and any(earlier[1].get(var) == -w for var, w in terms.items()):
                found.remove(earlier)
                add(terms, earlier[1], 1)
                total += earlier[2]
                break
        found.append((name, terms, total))
    return found


def _holds(running: Terms, terms: Terms, side: int) -> bool:
    """Whether the terms of this sign all cancel against what has been added so far."""
    own = [(var, weight) for var, weight in terms.items() if weight * side > 0]
    return 0 < len(own) < len(terms) and all(-side * running.get(var, 0) >= side * weight for var, weight in own)


def _side(t: Telling, terms: Terms, side: int) -> str:
    own = {var: weight * side for var, weight in terms.items() if weight * side > 0}
    ones = grouped(t.name(var) for var, weight in own.items() if weight == 1)
    return added([*((1, name) for name in ones), *((weight, t.name(var)) for var, weight in own.items() if weight > 1)])


def _names(names: list[str]) -> str:
    """Clues of one kind share their noun: `the cages at r1c1 and r1c4`."""
    kinds: dict[tuple[str, str], list[str]] = {}
    for name in dict.fromkeys(names):
        match = _PLACED.fullmatch(name)
        kinds.setdefault((match[1], match[2]) if match else (name, ""), []).append(name)
    return house_names(
        [
            f"the {noun}s {at}{listed(name.rpartition(' ')[2] for name in same)}" if same[1:] else same[0]
            for (noun, at), same in kinds.items()
        ]
    )


def _settled(t: Telling, variables: tuple[Var, ...]) -> str:
    if len(variables) > 3 and all(map(t.model.is_cell, variables)):
        return f"the digits already placed in {t.cells(variables)}"
    return listed(f"{t.name(var)} = {lowest(t.premises[var])}" for var in variables)
