"""Words how houses and clues are added up to a new sum.

A reader follows one small sum at a time. So each clue is put into the houses that it lies in, and only then are the
houses set against each other.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from explainer.model.argument import Addend, Addition
from explainer.model.bits import members, single
from explainer.model.constraints import Distinct, Sum, Var
from explainer.model.phrases import capital, framed, grouped, listed, spelled
from explainer.render.sentences.facts import joined
from explainer.render.sentences.names import clue_names
from explainer.render.sentences.sums import (
    WRITTEN_OUT,
    Terms,
    added,
    calculation,
    circle_of,
    equation,
    has_its_total,
    is_equality,
    terms_of,
    working,
)
from explainer.render.sentences.words import Words, tell

_SPELLED = 10  # no sentence opens with a larger number
_MOST_CLUES = 6  # in one sentence
_RESTATED = 10  # terms of an earlier sum
_MOST_NAMED = 4  # cells that cancel, lie outside or are placed
_KINDS = {"r": "rows", "c": "columns", "b": "boxes"}


@dataclass
class _Side:
    """Houses that are added as many times each, with the clues that are taken from them."""

    houses: list[Addend]
    terms: Counter[Var]  # what is left
    clues: list[Addend] = field(default_factory=list)  # with their times against one of the houses

    @property
    def names(self) -> str:
        return clue_names(each.total for each in self.houses)

    @property
    def making(self) -> str:
        return f"{self.names} make{'s' * (not self.houses[1:])}"


@tell.register
def _addition(node: Addition, w: Words) -> str:
    if any(w.model.variables[var].chorus for each in node.addends for var in each.terms):
        from explainer.render.sentences.amounts import added_up  # only a puzzle with a layer loads its rules

        return added_up(node, w)
    addends, result = node.addends, node.result
    if sum(each.times * _made(w, each) for each in addends if _is_a_total(each)) < 0:
        addends = tuple(replace(each, times=-each.times) for each in addends)
    cells = [var for var in result.vars if not w.position.placed >> var & 1]
    is_needed = result not in w.memory.passing and len(cells) > 1  # by a later step, as a general sum
    if is_needed or not cells or w.position.supposed:
        cells = list(result.vars)
    known = {var: w.value(var) for each in addends for var in each.terms if single(w.known[var]) and var not in cells}
    addends = tuple(each for each in addends if each.total.source.house or not each.terms.keys() <= known.keys())
    telling = _Telling(w, known, result)
    text, sides = equation(w, result, cells), telling.sides(addends)
    w.again((result, text))
    text = telling.digit() or text
    if not sides:
        sentences = telling.all_at_once(addends, text)
    elif not sides[1:]:
        w.memory.remarks.add(("house", sides[0].names, result))
        is_scaled = max(abs(sides[0].terms[var]) for var in result.vars) != max(map(abs, result.weights))
        sentences = [telling.whole(sides[0], not is_scaled) + f", or {text}" * is_scaled]
    elif [side.houses[0].times for side in sides] == [1, -1]:
        sentences = telling.against(sides[0], sides[1], text)
    else:
        houses = [house for side in sides for house in side.houses]
        sentences = [telling.whole(side) for side in sides if side.clues]
        sentences = _set_out("take the houses one at a time", sentences) if sentences[1:] else sentences
        whole = _terms([house for side in sides if not side.clues for house in side.houses], signed=True)
        sentences += [*_taken(houses), f"{telling.put_in(whole)}That leaves {text}"]
    return "".join(capital(each) + ". " * (not each.endswith("\n")) for each in sentences).rstrip()


def _set_out(heading: str, items: Sequence[str]) -> list[str]:
    """One sentence that ends in a list. What comes next starts a new paragraph."""
    return [heading + ":" + "".join(f"\n- {capital(item)}." for item in items) + "\n"]


@dataclass
class _Telling:
    w: Words
    known: dict[Var, int]  # the values that are put in
    result: Sum

    def digit(self, numbers: Sequence[int] = ()) -> str:
        """`**r1c1 = 5** (45 − 40)`, if the new sum has one open cell and so places it."""
        w, terms = self.w, terms_of(self.result)
        cell, *more = [var for var in terms if var not in self.known] or list(terms)
        left = (self.result.low or 0) - sum(terms[var] * self.known.get(var, 0) for var in terms if var != cell)
        value, rest = divmod(left, terms[cell])
        if more or rest or not w.model.is_cell(cell) or w.position.supposed or value not in members(w.known[cell]):
            return ""
        numbers = [number if sum(numbers) > 0 else -number for number in numbers if number]
        return w.placing(cell, value) + f" ({calculation(numbers)})" * bool(numbers[1:])

    def sides(self, addends: Sequence[Addend]) -> list[_Side]:
        """Those added and those taken away; or house by house, for many clues. Empty if some clue lies in none."""
        houses = [each for each in addends if isinstance(each.total, Distinct)]
        clues = [each for each in addends if each not in houses]
        if any(not each.total.source.name and len(each.terms) > WRITTEN_OUT for each in clues):
            return []
        groups = [[each for each in houses if each.times == times] for times in (1, -1)]
        together = _shared_out(list(filter(None, groups)), clues) if sum(map(len, groups)) == len(houses) else []
        if together and all(len(side.clues) <= _MOST_CLUES for side in together):
            return together
        is_split = any(not any(_inside(c, house) for house in houses) for c in clues if _is_a_total(c))
        return together if together and is_split else _shared_out([[house] for house in houses], clues)

    def whole(self, side: _Side, is_last: bool = False) -> str:
        """`row 1 less the cages at r1c1 and r1c4 (10 + 12) leaves r1c8 + r1c9 = 45 − 22 = 23`"""
        w, made = self.w, sum(_made(self.w, each) for each in side.houses)
        (totals, outside, equations, amounts), terms = self._parts(side, Counter()), self._open(side)
        numbers = [made, *(-amount for amount in amounts)]
        text = self.digit(numbers) * is_last or self._equal(terms, numbers)
        cells = [var for var, count in _terms(side.houses).items() if count == 2]
        if outside and not equations and not cells and max(map(abs, terms.values()), default=1) == 1:
            inside = [var for var, weight in terms.items() if weight > 0]
            cover = (joined if inside and totals[1:] else listed)([*grouped(map(w.name, inside)), *totals])
            verb = "cover" + "s" * (not inside and len(side.clues) == len(totals) == 1)
            both = " + ".join([*grouped(map(w.name, inside)), str(sum(amounts))])
            both += f" = {self._sum(_beyond(terms), made)}"
            text = f"{both}, or {self._equal(terms, [sum(numbers)])}" if inside and _beyond(terms) else text
            return f"{cover} {verb} {side.names}, with {outside} sticking out. So {text}"
        if not equations and not side.houses[1:] and not totals[1:] and not outside:
            return f"{side.names}{framed(' less ', listed(totals))} leaves {text}"
        start = f"{side.making} {made}{self._twice(side)}{framed('. Take away ', joined(totals))}"
        start += framed(". Add back what sticks out: ", outside)
        return f"{start}. {capital(joined(equations))}, so {text}" if equations else f"{start}. That leaves {text}"

    def against(self, first: _Side, second: _Side, text: str) -> list[str]:
        """Two sets of houses, without the cells that they share."""
        w, both = self.w, _terms(first.houses) & _terms(second.houses)
        shared = both & first.terms & second.terms  # a clue may take some
        made = [sum(_made(w, each) for each in side.houses) for side in (first, second)]
        is_many = shared == both and len(both) > _MOST_NAMED
        cells = (
            f"the {spelled(len(both))} cells that they share" if is_many else framed("", w.cells(shared), " from both")
        )
        if made[0] == made[1]:
            found = [f"{first.names} ha{'ve' if first.houses[1:] else 's'} the same total as {second.names}"]
            found += [f"drop {cells}"] * bool(shared)
        else:
            first_made, second_made = (f"{s.making} {n}{self._twice(s)}" for s, n in zip((first, second), made))
            found = [f"{first_made}, and {second_made}"]
            found += [f"drop {cells}, and the gap is still {abs(made[0] - made[1])}"] * bool(shared)
        for side in first, second:
            side.terms.subtract(shared)
        gone = [var for var, weight in first.terms.items() if weight and weight == second.terms[var]]
        parts, is_long = list[str](), False
        for side, other, which in (first, second, "first group"), (second, first, "second group"):
            totals, outside, equations, amounts = self._parts(side, shared)
            kinds, rivals = ({each.total.source.house[:1] for each in it.houses} for it in (side, other))
            kind = _KINDS.get(min(kinds), "") * (len(kinds) == 1 < len(side.houses) and kinds.isdisjoint(rivals))
            name = f"the {kind or which}" if kind or side.houses[2:] else side.names
            rest = f"the rest of {name} comes to" if shared else f"{name} come{'s' * (not side.houses[1:])} to"
            clues = framed("with ", joined(totals), framed(", taking in ", outside, " too") + ", ")
            rest = f"{clues}{rest} {self._sum(self._open(side), sum(amounts))}"
            parts += [framed("", joined(equations), ". " if totals else ", so ") + (capital(rest) if totals else rest)]
            is_long |= bool(equations)
        found += _set_out("now count each side", parts) if is_long else parts
        return [*found, f"{self._cancelling(gone) or 'so'} {text}"]

    def all_at_once(self, addends: Sequence[Addend], text: str) -> list[str]:
        totals = [each for each in addends if _is_a_total(each)]
        equations = [each for each in addends if each not in totals]
        running = _terms(addends, signed=True)
        if not totals and self.known.keys().isdisjoint(running) and (both := _counted_both_ways(self.w, equations)):
            return [*self._equations(equations), f"{both}, so {text}"]
        if not totals and len(equations) == 2 and len(names := {each.total.source.name for each in equations}) == 1:
            if "" not in names and any(self.w.model.variables[var].legend for var in running if not running[var]):
                return [f"{self.w.clue(equations[0].total)} gives {text}"]
        if not equations and all(each.times == 1 and each.total.source.name for each in totals):
            if self.known.keys().isdisjoint(running) and len(totals) <= _MOST_CLUES:
                totals.sort(key=lambda each: each.total.source.among)
                made, running = [_made(self.w, each) for each in totals], _terms(totals)
                return [f"together, {clue_names(each.total for each in totals)} give {self._equal(running, made)}"]
        if not equations and sorted(each.times for each in totals) == [-1, 1] and self.known.keys().isdisjoint(running):
            if all(isinstance(each.total, Sum) and has_its_total(each.total) for each in totals):
                taken, start = (self.w.clue(each.total) for each in sorted(totals, key=lambda each: each.times))
                return [f"{start} less {taken} leaves {text}"]
        digits = self.put_in({var: running[var] for var in _terms(totals)})
        (var, times), *more = [(var, abs(n)) for var, n in running.items() if n] or [(0, 0)]
        if not more and times > 1 and self.result.weights == (1,):
            text = f"{times}×{self.w.name(var)} = {times * (self.result.low or 0)}, so {text}"
        swaps = {var: each for each in equations for var in _replaced(each, running, addends)}
        gone = self._cancelling([var for var in running if not running[var] and var not in swaps])
        written = listed(
            f"{self.w.name(sum(each.terms) - var)} for {self.w.name(var)} (by {self.w.clue(each.total)})"
            for var, each in swaps.items()
        )
        digits += framed("Write ", written, ". ")
        equations = [each for each in equations if each not in swaps.values()]
        last = f"{digits}Then {gone}" if digits and gone else f"{digits}That leaves"
        is_directed = all(not each.total.source.name and len(each.terms) > _RESTATED for each in equations)
        lead = "then" if is_directed else "when these are combined,"
        last = last if digits else f"{lead} {gone}" if gone else "together these give"
        told = [*_totals_added(self.w, totals), *self._equations(equations)]
        return [*told, f"{last} {text}" if told[1:] or digits or gone and addends[2:] else f"so {text}"]

    def put_in(self, terms: Terms) -> str:
        """The sentence that names those of the terms that are known, with a space after it; or nothing."""
        placed = [f"{self.w.name(var)} = {self.known[var]}" for var in terms if terms[var] and var in self.known]
        return framed("Put in ", listed(placed) if len(placed) <= _MOST_NAMED else "the digits already placed", ". ")

    def _twice(self, side: _Side) -> str:
        cells = [var for var, count in _terms(side.houses).items() if count == 2]
        return framed(", counting ", self.w.cells(cells) * (len(cells) < _MOST_NAMED), " twice")

    def _cancelling(self, variables: Sequence[Var]) -> str:
        gone = [var for var in variables if var not in self.known]
        if grouped(map(self.w.name, gone))[WRITTEN_OUT:]:
            return "the cells on both sides cancel, leaving"
        return framed("", self.w.cells(gone), f" cancel{'s' * (not gone[1:])}, leaving")

    def _open(self, side: _Side) -> Terms:
        return {var: weight for var, weight in sorted(side.terms.items()) if weight and var not in self.known}

    def _parts(self, side: _Side, shared: Counter[Var]) -> tuple[list[str], str, list[str], list[int]]:
        """The placed digits and the clues that have a total; the cells of those clues that lie outside the houses;
        a clause for each other kind of clue; and what all those add."""
        w, known, held = self.w, self.known, _terms(side.houses) - shared
        for each in side.clues:
            held.update({var: n * each.times for var, n in each.terms.items() if n * each.times < 0})
        totals = sorted(filter(self._total, side.clues), key=lambda each: each.total.source.among)
        made = list(map(self._total, totals))
        beyond = sorted({var for each in totals for var, n in each.terms.items() if n > 0 > held[var]})
        outside = listed(f"the {known[var]} in {w.name(var)}" if var in known else w.name(var) for var in beyond)
        outside = f"the {spelled(len(beyond))} cells" if beyond[WRITTEN_OUT:] else outside
        amount = _plus(made)
        is_named = amount.isdigit() and isinstance(total := totals[0].total, Sum) and has_its_total(total)
        placed = [var for var in sorted(held.elements()) if var in known]
        digits = [known[var] for var in placed]
        names = [f"the {digits[0]} in {w.name(placed[0])}"] if len(placed) == 1 else []
        names += [f"the placed digits ({_plus(digits)})"] if placed[1:] else []
        names += [clue_names(each.total for each in totals) + f" ({amount})" * (not is_named)] if totals else []
        whole = sum(known.get(var, 0) * weight for var, weight in side.terms.items())
        whole -= sum(each.times * _made(w, each) for each in side.clues)
        others = [each for each in side.clues if each not in totals]
        equations = self._as_circles(others, held) or list(self._equations(others))
        return names, outside, equations, [sum(digits), sum(made), whole - sum(digits) - sum(made)]

    def _as_circles(self, clues: Sequence[Addend], held: Counter[Var]) -> list[str]:
        """`the arrows in r1c23, r1c78 and r9c23 count as their circles`, for several that each lie along a house."""
        shafts = []
        for each in clues:
            circle = circle_of(each.total) if isinstance(each.total, Sum) else None
            shaft = [var for var in each.terms if var != circle]
            names = grouped(map(self.w.name, shaft), 2)
            if circle in (None, *self.known) or each.times != -1 or names[1:] or any(held[var] < 0 for var in shaft):
                return []
            shafts += names
        if not shafts[1:]:
            return []
        return [f"{clues[0].total.source.among[0]} in {listed(sorted(shafts))} count as their circles"]

    def _total(self, clue: Addend) -> int:
        """What a cage makes, or an arrow whose circle is placed; 0 for any other clue, or for a part of one."""
        source, others = clue.total.source, {var: weight for var, weight in clue.terms.items() if weight != 1}
        if clue.times != -1 or not source.name or any(n > 0 or var not in self.known for var, n in others.items()):
            return 0
        is_all = not others or self.w.is_all_of(source, clue.terms)
        return (_made(self.w, clue) - sum(weight * self.known[var] for var, weight in others.items())) * is_all

    def _sum(self, terms: Terms, number: int) -> str:
        """`r1c1 + 2×r1c2 + 24 − r2c3`"""
        plus, minus = ({var: weight for var, weight in terms.items() if weight * sign > 0} for sign in (1, -1))
        start = " + ".join(filter(None, [added(self.w, plus), str(number) * (number > 0)])) or "0"
        return " − ".join(
            [start, *(added(self.w, {var: weight}) for var, weight in minus.items()), *[str(-number)] * (number < 0)]
        )

    def _equal(self, terms: Terms, numbers: Sequence[int]) -> str:
        """That the terms make the sum of these numbers."""
        plus, minus = ({var: abs(n) for var, n in terms.items() if n * sign > 0} for sign in (1, -1))
        if not plus or not minus:
            return f"{added(self.w, plus or minus)} = {working([n if plus else -n for n in numbers])}"
        text = f"{self._sum(plus, max(0, -sum(numbers)))} = {self._sum(minus, max(0, sum(numbers)))}"
        ups = [n if sum(numbers) >= 0 else -n for n in numbers if n]
        return text + f" (as {working(ups)})" * bool(ups[1:])

    def _equations(self, addends: Sequence[Addend]) -> Iterator[str]:
        """A clause for each kind of clue: `two zippers give r1c2 + r2c1 = r1c3 + r3c1 = r1c1; r2c3 + r3c2 = r2c2`."""
        w = self.w
        letters = {var for each in addends for var in each.terms if w.model.variables[var].legend} - set(self.known)
        fresh = letters - w.memory.letters
        idle = {var for var in letters - set(self.result.vars) if sum(var in each.terms for each in addends) > 1}
        idle = {var for var in idle if all(_is_a_part(each, var) for each in addends if var in each.terms)}
        named = letters.intersection(var for each in addends if each.total.source.name for var in each.terms)
        w.memory.letters |= named - idle  # their own equations say what they are
        kinds: dict[str, list[Addend]] = {}
        for each in addends:
            source = each.total.source
            is_plain = source.among[1].startswith("from") and not source.hides and named.isdisjoint(each.terms)
            kinds.setdefault(source.among[0] if is_plain else w.clue(each.total), []).append(each)
        for plural, some in kinds.items():
            clues, first = {w.clue(each.total) for each in some}, some[0]
            if len(clues) > 1:
                chains = sorted(self._chains(some, fresh, idle))
                every = f"{'; '.join(chains[:-1])}; and {chains[-1]}" if chains[2:] else listed(chains)
                count = spelled(len(clues)) if len(clues) <= _SPELLED else "the"
                yield f"{count} {plural.removeprefix('the ')} give {every}"
            elif not first.total.source.name and not some[1:] and len(first.terms) > _RESTATED:
                yield f"{'add' if first.times > 0 else 'take away'} the equation of {clues.pop()}{_times(first.times)}"
            else:
                yield f"{clues.pop()} gives {listed(self._chains(some, fresh, idle))}"

    def _chains(self, addends: Sequence[Addend], fresh: set[Var], idle: set[Var]) -> list[str]:
        """Their equations, with known values put in. Those that share a side are one, less an `idle` total."""
        chains: dict[object, list[str]] = {}
        for each in addends:
            sides = [{v: abs(n) for v, n in sorted(each.terms.items()) if n * side > 0} for side in (1, -1)]
            numbers = [sum(n * self.known.get(v, 0) for v, n in side.items()) for side in sides]
            numbers[_made(self.w, each) > 0] += abs(_made(self.w, each))
            left, right = (
                self._sum({v: n for v, n in side.items() if v not in self.known and v not in idle}, number)
                for side, number in zip(sides, numbers)
            )
            if abs(each.times) > 1:
                chains[each.total] = [f"{left} = {right} (used{_times(each.times)})"]
            elif whole := tuple(idle.intersection(each.terms)):
                chains.setdefault(whole, []).append(left)
            else:
                say = ", say" * (not fresh.isdisjoint(each.terms))
                chains.setdefault((*sides[1], right) if sides[1] else each.total, [right + say]).insert(-1, left)
        return [" = ".join(chain) for chain in chains.values()]


def _terms(addends: Iterable[Addend], signed: bool = False) -> Counter[Var]:
    found = Counter[Var]()
    for each in addends:
        found.update({var: weight * (each.times if signed else 1) for var, weight in each.terms.items()})
    return found


def _replaced(addend: Addend, running: Counter[Var], addends: Sequence[Addend]) -> list[Var]:
    """The cell of the other sums that an equality only swaps for its other cell, if it does."""
    others = [each for each in addends if not (isinstance(each.total, Sum) and is_equality(each.total))]
    held = _terms(others, signed=True)
    gone = [var for var, weight in addend.terms.items() if not running[var] and held[var] == -weight * addend.times]
    if addend.total.source.name and not all(map(_is_a_total, others)):
        return []  # it is told with the other clues' equations
    return gone * (addend not in others and len(gone) == 1 and bool(running[sum(addend.terms) - gone[0]]))


def _beyond(terms: Terms) -> Terms:
    return {var: -weight for var, weight in terms.items() if weight < 0}


def _inside(clue: Addend, house: Addend) -> bool:
    return clue.terms.keys() <= house.terms.keys()


def _shared_out(groups: Sequence[list[Addend]], clues: Sequence[Addend]) -> list[_Side]:
    """Each clue goes to the houses of which it takes most cells. Empty if one takes none."""
    sides, left = [_Side(houses, _terms(houses)) for houses in groups], list(clues)

    def fit(option: tuple[Addend, _Side]) -> tuple[bool, bool, int]:
        clue, side = option
        times, rest = divmod(clue.times, side.houses[0].times)
        own = _terms(side.houses)
        taken = sum((side.terms[var] or own[var]) * weight * times < 0 for var, weight in clue.terms.items())
        return bool(taken and not rest), abs(times) == 1, taken

    while left and sides:
        clue, side = option = max(((clue, side) for clue in left for side in sides), key=fit)
        if not fit(option)[0]:
            return []
        left.remove(clue)
        side.clues.append(replace(clue, times=clue.times // side.houses[0].times))
        side.terms.update(_terms(side.clues[-1:], signed=True))
    return sides


def _taken(houses: Sequence[Addend]) -> Iterator[str]:
    """`now add rows 2 and 8, and row 5 twice`, `take away column 5`"""
    for sign, verb in (1, "now add "), (-1, "take away "):
        counts = sorted({each.times for each in houses if each.times * sign > 0}, key=abs)
        names = [clue_names(each.total for each in houses if each.times == times) + _times(times) for times in counts]
        yield from [verb + joined(names)] * bool(names)


def _plus(numbers: Iterable[int]) -> str:
    return " + ".join(map(str, numbers))


def _counted_both_ways(w: Words, addends: Sequence[Addend]) -> str:
    """`the same seven cells make 3×Y and also 4×r8c7`, where two clues each cut them into parts with one total."""
    parts: dict[Var, list[list[Var]]] = {}
    for each in addends:
        whole, *more = [var for var, weight in each.terms.items() if weight != 1] or list(each.terms)
        if more or each.terms[whole] != -1 or abs(each.times) > 1 or _made(w, each):
            return ""
        parts.setdefault(whole, []).append([var for var in each.terms if var != whole])
    cells, made = sorted({cell for some in parts.values() for part in some for cell in part}), []
    for whole, some in parts.items():
        itself = [whole] * (whole in cells)
        if len(parts) != 2 or sorted([*itself, *(cell for part in some for cell in part)]) != cells:
            return ""
        made.append(added(w, {whole: len(some) + len(itself)}) + f" (counting {w.name(whole)} itself)" * len(itself))
    return f"the same {spelled(len(cells))} cells make {' and also '.join(made)}"


def _is_a_part(addend: Addend, whole: Var) -> bool:
    """Whether it says, once, that some cells of a line make this total."""
    is_plain = all(weight == (-1 if var == whole else 1) for var, weight in addend.terms.items())
    return is_plain and abs(addend.times) == 1 and bool(addend.total.source.name)


def _is_a_total(addend: Addend) -> bool:
    return set(addend.terms.values()) == {1}


def _made(w: Words, addend: Addend) -> int:
    return sum(w.board.digits) if isinstance(addend.total, Distinct) else addend.total.low or 0


def _times(times: int) -> str:
    return "" if abs(times) == 1 else " twice" if abs(times) == 2 else f" {abs(times)} times"


def _totals_added(w: Words, addends: Sequence[Addend]) -> Iterator[str]:
    """`row 1 makes 45`, `take away the cages at r1c1 and r1c4 (10 + 12 = 22)`"""
    groups: dict[tuple[bool, int, int], list[Addend]] = {}
    for each in sorted(addends, key=lambda each: each.total.source.among):
        sort = 1 if each.total.source.house else 2 if each.total.source.name else 0
        groups.setdefault((each.times < 0, sort, abs(each.times)), []).append(each)
    for index, ((taken, sort, times), group) in enumerate(sorted(groups.items(), key=lambda item: item[0])):
        names = (
            clue_names(each.total for each in group)
            if sort
            else listed(f"the sum from {w.clue(e.total)}" for e in group)
        )
        made = [_made(w, each) for each in group]
        amount = " + ".join(map(str, made)) + f" = {sum(made)}" if sort == 2 and 1 < len(made) <= 8 else str(sum(made))
        is_named = isinstance(first := group[0].total, Sum) and has_its_total(first)
        shared = [cell for cell, n in Counter(c for each in group for c in each.terms).items() if n == 2]
        twice = framed(", counting ", w.cells(shared) * (len(shared) <= 3), " twice")
        if not index and not taken and times == 1 == len(group) and is_named:
            cells = group[0].terms
            yield f"start from {names}" if len(cells) > WRITTEN_OUT else f"{names} gives {added(w, cells)} = {amount}"
        elif index or taken or times > 1:
            verb = "take away" if taken else "add" if index else "count"
            if times == 1 == len(group) and is_named:
                yield f"{verb} {names}"
                continue
            yield f"{verb} {names}{_times(times)} ({amount if times == 1 else f'{times}×{sum(made)}'})"
        else:
            yield f"{names} make{'s' * (len(group) == 1)} {amount}{twice}"
