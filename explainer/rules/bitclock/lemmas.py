"""What a BitClock shows, in words. A clock's cells are the clock itself, then its neighbours from the 8-bit on."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations, product

from explainer.model.bits import lowest, mask_of, members, single, union
from explainer.model.board import Cell
from explainer.model.phrases import capital, either
from explainer.model.telling import Said, Telling
from explainer.rules.steps import parities
from explainer.rules.trials import together
from explainer.rules.wording import (
    concluded,
    crossed_out,
    exactly,
    focused,
    follows,
    gone,
    needs_sight,
    relied_on,
    sight,
)

WEIGHTS = (8, 4, 2, 1)
_MOST_WORDS = 82  # with the idea, a step has 100

_SWITCHES = "Each neighbour is a switch: even turns its bit on, and odd turns it off."
_HIGH = "With the 8-bit on there is no room for the 4-bit or the 2-bit."
_LAST = "The 1-bit is on in odd digits, so a BitClock and its fourth neighbour differ in parity."


def code(digits: Sequence[int]) -> str:
    """The bits that these digits share, with ? where they differ: `010?`."""
    shared = [{bool(digit & weight) for digit in digits} for weight in WEIGHTS]
    return "".join("?" if len(bits) != 1 else "01"[bits.pop()] for bits in shared)


def say_bit(cells: Sequence[Cell], t: Telling) -> Said:
    """For the test between a clock and one neighbour."""
    t = focused(t)
    if not needs_sight(t):
        return say_code(cells, replace(t, inference=replace(t.inference, filter=None)))
    clock, neighbour = t.inference.cites[0].vars
    weight = WEIGHTS[cells.index(neighbour) - 1]
    odd, even = parities(t.model.board)
    if list(lost := gone(t)) == [clock] and single(lost[clock]):
        digit = lowest(lost[clock])
        word, parity = ("even", even) if digit & weight else ("odd", odd)
        if t.given(neighbour) & parity == 1 << digit:
            need = f"If the BitClock {t.name(clock)} were {digit} ({digit:04b}), {t.name(neighbour)} would be {word}"
            text = f"{need}, but it has no {word} candidate other than {digit} itself. So {crossed_out(t)}."
            return Said("BitClock repeat", text)
    on = either(digit for digit in t.model.board.digits if digit & weight) or "which no digit here has"
    law = f"{t.name(neighbour)} is even just when the BitClock {t.name(clock)} has its {weight}-bit ({on}), "
    return Said("BitClock repeat", concluded(t, f"{law}and the two cannot be equal"))


def say_whole(cells: Sequence[Cell], t: Telling) -> Said:
    """For a clock and its neighbours, with which of them see each other."""
    t = focused(t)
    law = f"the bits of the BitClock {t.name(cells[0])} give the parities of {t.names(cells[1:])}"
    idea = "A code fails if too few odd or even digits are left for the cells that need them."
    text = together(t, cells, f"at the BitClock {t.name(cells[0])}", law)
    if text.startswith(capital(law)) or " would make " in text:
        text = _by_codes(t, cells, law) or text
    return Said("BitClock crowding", text, idea)


def _by_codes(t: Telling, cells: Sequence[Cell], law: str) -> str:
    """Tries each of the clock's few candidates. Empty unless that is short, and shows all that is concluded."""
    clock, around = cells[0], cells[1:]
    start = {cell: t.known[cell] if cell in (clock, *t.premises, *t.conclusions) else t.given(cell) for cell in cells}
    odd, even = parities(t.model.board)
    failures, fits = [], []
    for digit in members(start[clock]):
        left = {c: start[c] & (even if digit & w else odd) & ~(1 << digit) for c, w in zip(around, WEIGHTS)}
        if stuck := next((i for i, cell in enumerate(around, 1) if not left[cell]), 0):
            kind = "even" if digit & WEIGHTS[stuck - 1] else "odd"
            failures.append(f"{digit} ({digit:04b}) leaves {t.name(cells[stuck])} no {kind} digit")
        else:
            fits.append(left | {clock: 1 << digit})
    if len(fits) != 1 or not failures:
        return ""
    (left,) = fits
    taken = [(a, b) for a, b in permutations(around, 2) if t.sees(a, b) and single(left[a]) and left[a] & left[b]]
    taken = [(a, b) for a, b in taken if left[a] & t.known[b] & ~t.conclusions.get(b, -1)]
    after = left | {b: left[b] & ~union(left[a] for a, other in taken if other == b) for _, b in taken}
    if t.impossible or not all(after.values()) or any(after[var] & ~mask for var, mask in t.conclusions.items()):
        return ""
    found = replace(t, inference=replace(t.inference, conclusions={var: t.after(var) for var in t.conclusions}))
    reason = f"that leaves {lowest(left[clock])} ({lowest(left[clock]):04b})" + f", and {sight(t, taken)}" * bool(taken)
    text = f"{capital(law)}, which all see it. {exactly(t, start)}. Code {'; '.join(failures)}. {found.so(reason)}"
    return text if len(text.split()) <= _MOST_WORDS else ""


def say_facing(weights: tuple[int, int], t: Telling) -> Said:
    """For two clocks side by side. `weights` are the bits of each that the other one switches."""
    t = focused(t)
    a, b = t.inference.cites[0].vars
    reads = f"{t.name(b)} is the {weights[0]}-bit of {t.name(a)}, and {t.name(a)} the {weights[1]}-bit of {t.name(b)}"
    idea = "Side-by-side BitClocks read each other, so each one's parity is a bit of the other."
    odd, even = parities(t.model.board)
    cases = []
    for mine, theirs in product((odd, even), repeat=2):
        firsts = mask_of(d for d in members(mine & t.given(a)) if bool(d & weights[0]) == (theirs == even))
        seconds = mask_of(d for d in members(theirs & t.given(b)) if bool(d & weights[1]) == (mine == even))
        if firsts and seconds:
            cases.append({a: firsts, b: seconds})
    opening = "; ".join(filter(None, [reads, exactly(t, t.premises)]))
    if not cases:
        return Said("Facing BitClocks", f"{opening}. No two digits fit that.", idea)
    lost = gone(t)
    if single(twin := union(lost.values())) and {a: twin, b: twin} in cases:
        text = f"{opening}. So if either were {lowest(twin)}, the other would be too: {crossed_out(t)}."
        return Said("Facing BitClocks", text, idea)
    options = "; or ".join(exactly(t, case) for case in cases)
    plain = follows(t, {cell: union(case[cell] for case in cases) for cell in (a, b)})
    ending = "But they cannot be equal." if t.impossible else t.so("they cannot be equal")
    text = f"{opening}. {'Either' if len(cases) > 1 else 'Then'} {options}."
    if plain and len(cases) == 1:
        return Said("Facing BitClocks", f"{opening}. That fits only if {t.result()}.", idea)
    return Said("Facing BitClocks", f"{text} {f'So {t.result()}.' if plain else ending}", idea)


def say_code(cells: Sequence[Cell], t: Telling) -> Said:
    """For what follows from the codes and parities alone."""
    t = focused(t, shorten=False)
    clock, name = cells[0], f"the BitClock {t.name(cells[0])}"
    odd, even = parities(t.model.board)
    weights = dict(zip(cells[1:], WEIGHTS))
    bits = {cell: not t.given(cell) & odd for cell in weights if not (t.given(cell) & odd and t.given(cell) & even)}
    switches = exactly(t, {cell: even if on else odd for cell, on in bits.items()})
    reading = "".join("01"[bits[cell]] if cell in bits else "?" for cell in weights)
    fitting = [d for d in t.model.board.digits if all(bool(d & weights[c]) == on for c, on in bits.items())]
    left = [d for d in fitting if relied_on(t, clock) >> d & 1]
    involved = [weight for cell, weight in weights.items() if cell in bits or cell in t.conclusions]
    own = t.facts([clock])
    if t.impossible:
        if not bits:
            return Said("BitClock code", concluded(t, f"{name} needs its neighbours' parities to spell a digit"))
        why = f"that is {either(fitting)}, but {own}" if fitting else "no digit has that code"
        return Said("BitClock code", capital(f"{switches}, so {name} reads {reading}: {why}."), _SWITCHES)
    result, outward = t.result(), [cell for cell in weights if cell in t.conclusions]
    if involved == [1] and not (own and bits) and (bits or not t.given(clock) & odd or not t.given(clock) & even):
        if bits:
            return Said("BitClock last bit", f"{switches}, and is the last bit of {name}, so {result}.", _LAST)
        parity = "odd" if relied_on(t, clock) & odd else "even"
        return Said("BitClock last bit", capital(f"{name} is {parity}, so by its last bit {result}."), _LAST)
    if not bits:
        held = members(relied_on(t, clock))
        claim = t.state(clock, mask_of(held)) if own else f"is at most {held[-1]}"
        if involved == [8]:
            state = "on" if held[0] & 8 else "off"
            claim = "is 8 or more" if state == "on" else "is below 8"
            return Said("BitClock high bit", capital(f"{name} {claim}, so its 8-bit is {state}: {result}."), _HIGH)
        if not own:
            claim = f"is {either(held)}"
        return Said("BitClock code", capital(f"{name} {claim}, which reads {code(held)}, so {result}."), _SWITCHES)
    if len(bits) == 1 and not own:
        ((cell, on),) = bits.items()
        opening = f"{switches}, so the {weights[cell]}-bit of {name} is {'on' if on else 'off'}"
        if weights[cell] == 8 and on and outward:
            return Said("BitClock high bit", f"{opening}, and the next two are off: {result}.", _HIGH)
        if weights[cell] == 8 and not outward:
            return Said("BitClock high bit", f"{opening}: {result}.", _HIGH)
        if on and outward == [cells[1]] and weights[cell] > 1:
            return Said("BitClock high bit off", f"{opening}, and its 8-bit must be off: {result}.", _HIGH)
        if not outward:
            return Said("BitClock switch", f"{opening}: {result}.", _SWITCHES)
    opening = f"{switches}, so {name} reads {reading}"
    if "?" not in reading:
        total = " + ".join(str(weights[cell]) for cell, on in bits.items() if on)
        return Said("BitClock sum", f"{opening}{f', or {total}' if '+' in total else ''}: {result}.", _SWITCHES)
    if not outward and follows(t, {clock: mask_of(fitting)}):
        return Said("BitClock sum", f"{opening}: {result}.", _SWITCHES)
    if not own and not any(bits.values()) and len(bits) == 3:
        return Said("BitClock never zero", f"{opening}, and cannot be 0000: {result}.", _SWITCHES)
    options = either(f"{digit} ({digit:04b})" for digit in left) if len(left) < 3 else f"{either(left)} ({code(left)})"
    leaves = f"As {own}, that leaves" if own else "That leaves"
    return Said("BitClock code", f"{opening}. {leaves} {options}: {result}.")
