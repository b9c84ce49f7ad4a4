"""Words the arguments about an equation, each with its arithmetic."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, groupby
from operator import itemgetter

from explainer.model.argument import Among, Argument, Branch, Clash
from explainer.model.bits import highest, lowest, members, single
from explainer.model.equations import (
    Amount,
    DigitSolutions,
    EquationTrials,
    Extent,
    Misses,
    Ratio,
    Ratios,
    Row,
    Side,
    SideBounds,
    Solutions,
    Term,
    Worked,
)
from explainer.model.formulas import PARALLEL, Formula
from explainer.model.phrases import capital, either, framed, listed
from explainer.render.sentences.facts import joined
from explainer.render.sentences.words import Words, tell

_LETTERS = "abcdeghk"
_MOST_HOUSES = 3
_MOST_WORKED = 4  # attempts whose arithmetic is shown


def _number(ratio: Ratio) -> str:
    """`12` or `7/3`"""
    return str(Fraction(*ratio)).replace("-", "−")


def _total(ratio: Ratio) -> str:
    """A number that is compared with another: `12`, `5.25` or `2 1/3`."""
    whole, part = divmod(ratio[0], ratio[1])
    if not 100 % ratio[1] or whole < 1:
        return _number(ratio) if 100 % ratio[1] else f"{ratio[0] / ratio[1]:g}".replace("-", "−")
    return f"{whole} {part}/{ratio[1]}"


def _formula(formula: Formula, word: Callable[[int], str], lettered: bool = False) -> str:
    """Only a product or a quotient goes without brackets, and only where it reads the same from left to right."""
    if not formula.parts:
        return "1" if formula.amount is None else word(formula.amount)
    texts = []
    for place, part in enumerate(formula.parts):
        bare = not part.parts or part.sign in "×÷" and formula.sign != PARALLEL and (formula.sign in "+−" or not place)
        texts.append(_formula(part, word, lettered) if bare else f"({_formula(part, word, lettered)})")
    return ("" if lettered and formula.sign == "×" else f" {formula.sign} ").join(texts)


def _is_long(formula: Formula) -> bool:
    """Whether it is written once, in letters, and from then on called f."""
    return formula.divides and len(formula.uses) > len(formula.amounts) + 2


def _called(formula: Formula, word: Callable[[int], str]) -> str:
    if not _is_long(formula):
        return _formula(formula, word) if formula.sign in "×÷" else f"({_formula(formula, word)})"
    return f"f({', '.join(word(amount).strip('()') for amount in formula.amounts)})"


def _defined(formula: Formula) -> str:
    """`f(a, b, c) = ab ÷ (ab + c(a + b))`"""
    letters = dict(zip(formula.amounts, _LETTERS))
    return f"{_called(formula, letters.__getitem__)} = {_formula(formula, letters.__getitem__, True)}"


def _written(side: Side, word: Callable[[int], str]) -> str:
    """`word` gives each amount's text, in brackets if it has to be kept together."""
    texts = []
    for term in side.terms:
        products = sorted(term.products, key=lambda product: -product[0])
        first, *rest = (" × ".join(map(word, some)) for _, some in products)
        text = "−" * (products[0][0] < 0) + first
        text += "".join(f" {'+' if sign > 0 else '−'} {each}" for (sign, _), each in zip(products[1:], rest))
        text = f"({text})" if rest and (term.factor, term.divisor) != (None, None) else text
        text += "" if term.factor is None else f" × {word(term.factor)}"
        text += "" if term.divisor is None else f" ÷ {word(term.divisor)}"
        if term.formula:
            text = f"{text} × {_called(term.formula, word)}" if text else _formula(term.formula, word)
        texts.append(text)
    return " + ".join(texts) or "0"


def _numbers(side: Side, values: Mapping[int, int] | Row) -> str:
    return _written(side, lambda amount: str(values[amount]))


class _Telling:
    """One equation, as the sentences about it have it."""

    def __init__(self, node: Worked, w: Words) -> None:
        self.node, self.w, self.equation = node, w, node.equation
        uses, amounts = self.equation.left.uses + self.equation.right.uses, self.equation.amounts
        repeated = [a for a, amount in enumerate(amounts) if amount.spelt and uses.count(a) > 1]
        self.lettered = repeated[0] if len(repeated) == 1 and node.law.letter else None

    def spelt(self, amount: Amount, filled: bool = False) -> str:
        """`10×r1c1 + r1c2`; or with the digits that are known, `20 + r1c2`."""
        w = self.w
        return " + ".join(
            str(weight * w.value(cell))
            if filled and single(w.mask(cell))
            else f"{weight}×" * (weight > 1) + w.name(cell)
            for cell, weight in zip(amount.cells, amount.weights)
        )

    def side(self, side: Side, filled: bool = False) -> str:
        def word(index: int) -> str:
            amount = self.equation.amounts[index]
            if filled and all(single(self.w.mask(cell)) for cell in amount.cells):
                return str(sum(weight * self.w.value(cell) for cell, weight in zip(amount.cells, amount.weights)))
            if index == self.lettered:
                return self.node.law.letter
            bare = side.lone is not None or not amount.cells[1:]
            return self.spelt(amount, filled) if bare else f"({self.spelt(amount, filled)})"

        return _written(side, word)

    def whole(self, filled: bool = False) -> str:
        left, right = (self.side(side, filled) for side in self.equation.sides(True))
        return f"{left} {'>' if self.equation.exceeds else '='} {right}"

    def noun(self, index: int) -> str:
        """An amount, as a sentence has it."""
        amount = self.equation.amounts[index]
        for side, noun in zip(self.equation.sides(True), self.node.law.sides):
            if side.lone == index and amount.spelt and index != self.lettered:
                return noun
        return self.node.law.letter if index == self.lettered else self.spelt(amount)

    def called(self, side: Side) -> str:
        return self.node.law.sides[side is not self.equation.left] if side.lone is None else self.noun(side.lone)

    def stated(self) -> str:
        """The clause that gives the equation."""
        terms = (*self.equation.left.terms, *self.equation.right.terms)
        brackets = [self.side(Side((Term(term.products),))) for term in terms if term.factor is not None]
        equation = self.whole()
        if self.lettered is not None:
            equation += f", where {self.node.law.letter} = {self.spelt(self.equation.amounts[self.lettered])}"
        equation += "".join(f", where {_defined(t.formula)}" for t in terms if t.formula and _is_long(t.formula))
        return self.node.law.says.format(*brackets, equation=equation)

    def switches(self) -> str:
        """The facts that choose the equation, less those that the step has just given."""
        w = self.w
        w.stated.update(var for var, mask in w.premises.items() if not w.memory.heard.get(var, -1) & ~mask)
        return w.facts([var for var in w.premises if var not in (*self.equation.cells, *self.equation.totals)])

    def opening(self, filled: bool) -> str:
        """The facts that choose the equation, and the equation, unless the sentence before gave it.

        With `filled`, it comes again with the known digits in it.
        """
        w, amounts = self.w, self.equation.amounts
        switches = self.switches()
        shown = (amount for index, amount in enumerate(amounts) if index != self.lettered or self.is_known(amount))
        filled &= len(amounts) > 2 and any(single(w.mask(cell)) for amount in shown for cell in amount.cells)
        if w.again((self.node.clue, self.equation)):
            return f"Now {self.whole(True)}. " if filled else ""
        if (brief := self.node.law.brief) and self.lettered is None and self.equation in w.memory.equations:
            return f"{_sentences(switches, brief.format(equation=self.whole(filled)))} "
        w.memory.equations.append(self.equation)
        return f"{_sentences(switches, self.stated(), f'here that is {self.whole(True)}' if filled else '')} "

    def is_known(self, amount: Amount) -> bool:
        return all(single(self.w.mask(cell)) for cell in amount.cells)

    def facts(self, amounts: Iterable[int]) -> str:
        return self.w.facts([var for index in amounts for var in self.equation.amounts[index].vars])

    def pairs(self, amounts: Iterable[int]) -> list[tuple[int, int]]:
        """The cells of these amounts that the argument keeps apart, from each other or from a known digit."""
        w, own = self.w, {cell for index in amounts for cell in self.equation.amounts[index].cells}
        cells = [cell for cell in self.node.apart if cell not in w.supposed or not single(w.mask(cell))]
        pairs = combinations((cell for cell in cells if cell in own or single(w.mask(cell))), 2)
        return [pair for pair in pairs if w.sees(*pair) and not own.isdisjoint(pair)]

    def houses(self, pairs: Sequence[tuple[int, int]]) -> str:
        """`row 1 or box 2`"""
        cells = {cell for pair in pairs for cell in pair}
        found = sorted({self.w.shared(cells) or self.w.shared(pair) or "a house" for pair in pairs})
        return either(found) if len(found) <= _MOST_HOUSES else "any house"

    def sight(self, amounts: Iterable[int]) -> str:
        """`r1c1 and r1c2 share row 1`"""
        pairs = self.pairs(amounts)
        cells = list(dict.fromkeys(cell for pair in pairs for cell in pair))
        if len(pairs) < len(list(combinations(cells, 2))):
            return f"no digit repeats in {self.houses(pairs)}"
        return f"{self.w.cells(cells)} {self.w.share(cells)}" if pairs else ""

    def extent(self, side: Side, extent: Extent, most: bool) -> str:
        """`at most 4 × 3 = 12`"""
        settled = all(self.is_known(self.equation.amounts[index]) for index in side.amounts)
        values = dict(zip(side.amounts, extent.values))
        working = f"{_numbers(side, values)} = " * (len(side.uses) > 1)
        if (scaling := self.equation.scaling) and side is self.equation.right and _is_long(scaling[2]):
            working += f"{values[scaling[1]]} × {_number(scaling[2].value(values))} = " * (values[scaling[1]] > 1)
        return ("at most " if most else "at least ") * (not settled) + working + _total(extent.total)

    def reach(self, side: Side, extent: Extent, most: bool) -> str:
        """`r1c1 and r1c2 share row 1, so the product is at most 4 × 3 = 12`"""
        if not side.terms:
            return f"{self.called(side)} is 0"
        claim = f"{self.called(side)} is {self.extent(side, extent, most)}"
        facts, sight = self.facts(side.amounts), self.sight(side.amounts)
        if side.lone is not None and not self.equation.amounts[side.lone].cells[1:]:
            return claim
        return f"{facts}, so {claim}{framed(' (', sight, ')')}" if facts else framed("", sight, ", so ") + claim


def _sides(node: SideBounds) -> list[tuple[Side, Extent, bool]]:
    high, low = node.equation.sides(node.left_high)
    return [
        (side, extent, most) for side, extent, most in ((high, node.most, True), (low, node.least, False)) if extent
    ]


def _sentences(*clauses: str) -> str:
    return " ".join(f"{capital(clause)}." for clause in clauses if clause)


@tell.register
def _bounds(node: SideBounds, w: Words) -> str:
    t, sides = _Telling(node, w), sorted(_sides(node), key=lambda each: each[0].lone is not None)
    opening = t.opening(filled=False)
    first, *rest = (t.reach(*each) for each in sides)
    if w.conclusions is None and not w.ending:
        return opening + _sentences(first, *(f"but {clause}" for clause in rest))
    if rest:
        return opening + _sentences(first, *rest, f"so both are {_total(sides[0][1].total)}: {w.result()}")
    other = next(side for side in node.equation.sides(True) if side is not sides[0][0])
    reasons = listed(filter(None, [w.facts(), t.sight(other.amounts)]))
    return opening + _sentences(first, f"{reasons}, so {w.result()}" if reasons else f"so {w.result()}")


def _ways(node: Solutions) -> str:
    """`12 = 2 × 6 or 3 × 4, or 18 = 3 × 6`"""
    rights: dict[str, list[str]] = {}
    for way in sorted(node.ways, key=node.equation.left.value):
        rights.setdefault(_numbers(node.equation.left, way), []).append(_numbers(node.equation.right, way))
    groups = [f"{left} = {either(some)}" for left, some in rights.items()]
    return (
        either(groups)
        if len(groups) == len(node.ways)
        else "; ".join(groups[:-1]) + "; or " * bool(groups[1:]) + groups[-1]
    )


def _sums(t: _Telling, node: Solutions) -> Iterator[tuple[int, str, str]]:
    """Each sum whose cells the result is about, with the totals that it can have and the ways to make those."""
    made = {making.amount: making.digits for making in node.makings}
    for index, amount in enumerate(node.equation.amounts):
        if amount.is_sum and not set(amount.cells).isdisjoint(t.w.conclusions or ()):
            columns = node.either if index in node.either else (index,)
            totals = either(sorted({way[column] for way in node.ways for column in columns}))
            yield index, totals, either(" + ".join(map(str, row)) for row in made.get(index, ()))


@tell.register
def _solutions(node: Solutions, w: Words) -> str:
    t, amounts = _Telling(node, w), node.equation.amounts
    opening, facts, sums = t.opening(filled=True), t.facts(range(len(amounts))), list(_sums(t, node))
    repeats = framed("with no repeat in ", t.houses(t.pairs(range(len(amounts)))))
    if sum(not t.is_known(amount) for amount in amounts) == 1 and len(node.ways) == 1:
        needs = [f"that needs {t.noun(index)} = {total}" for index, total, _ in sums]
        made = "".join(f"that must be {digits}" for _, _, digits in sums if digits)
        if not made:
            return opening + _sentences(
                *needs, *_leading(facts, repeats, w.result() if facts or repeats else f"so {w.result()}")
            )
        return opening + _sentences(*needs, *_leading(facts, repeats, made), f"so {w.result()}")
    if node.equation.equates:
        return opening + _sentences(*_leading(facts, repeats, w.result()))
    order = " (the factors in either order)" if node.either else ""
    listing = f"the only way{'s are' if node.ways[1:] else ' is'} {_ways(node)}{order}"
    totals = (
        f"{t.noun(index)} is {total}{framed(', which must be ', digits)}"
        for index, total, digits in sums
        if sum(not single(w.mask(cell)) for cell in amounts[index].cells) > 1
    )
    return opening + _sentences(
        *_leading(facts, repeats, listing), framed("then ", ", and ".join(totals)), f"so {w.result()}"
    )


def digit_solutions(node: DigitSolutions, w: Words) -> tuple[str, list[str]]:
    """The words that lead up to the list, and each way: `8 = 1 × (2 + 6)`."""
    t, amounts, ways = _Telling(node, w), node.equation.amounts, []
    for way in node.ways:
        digits = {cell: digit for part in way for cell, digit in zip(part.cells, members(part.values))}

        def word(index: int, digits: dict[int, int] = digits) -> str:
            own = [str(digits[cell]) for cell in amounts[index].cells]
            return f"({' + '.join(own)})" if amounts[index].is_sum else "".join(own)

        ways.append(" = ".join(_written(side, word) for side in node.equation.sides(True)))
    opening, facts = t.opening(filled=True), t.facts(range(len(amounts)))
    repeats = framed("with no repeat in ", t.houses(t.pairs(range(len(amounts)))))
    loose = any(part.cells[1:] and not all(single(w.mask(cell)) for cell in part.cells) for part in node.ways[0])
    lead = f"the only way{'s' * bool(ways[1:])}{', in any order,' * loose} {'are' if ways[1:] else 'is'}"
    return opening + _sentences(*_leading(facts, repeats, lead))[:-1], ways


def _leading(facts: str, repeats: str, claim: str) -> list[str]:
    return [facts, f"{repeats}, {claim}"] if repeats else [framed("", facts, ", so ") + claim]


def _asked(t: _Telling, node: Misses) -> str:
    """`5 × 3 = 15 or 5 × 4 = 20`: what the sought amount would have to be."""
    left, right = node.equation.sides(True)
    other = right if left.lone == node.sought else left if right.lone == node.sought else None
    if not other or not other.uses[1:] or node.sought in other.uses or node.attempts[_MOST_WORKED:]:
        return either(map(_number, sorted({each.needs for each in node.attempts}, key=lambda ratio: Fraction(*ratio))))
    rows = ((*each.values[: node.sought], 0, *each.values[node.sought :]) for each in node.attempts)
    return either(f"{_numbers(other, row)} = {_number(each.needs)}" for row, each in zip(rows, node.attempts))


def _choices(t: _Telling, node: Misses) -> str:
    """What is known of the amounts that are gone through."""
    others = [index for index in range(len(node.equation.amounts)) if index != node.sought]
    facts, sight = t.facts(others), t.sight(others)
    return facts + framed(" (", sight, ")") if facts else sight


def _lacking(t: _Telling, node: Misses) -> str:
    """Why the sought amount has none of those values."""
    amount, facts = node.equation.amounts[node.sought], t.facts([node.sought])
    if all(each.needs[1] > 1 for each in node.attempts):
        return "never a whole number" if node.attempts[1:] else "not a whole number"
    pairs = [pair for pair in t.pairs(range(len(node.equation.amounts))) if not set(pair).isdisjoint(amount.cells)]
    if reasons := joined([each for each in (facts, framed("no digit may repeat in ", t.houses(pairs))) if each]):
        return f"but {reasons}"
    if known := t.w.clauses({c: t.w.mask(c) for c in amount.vars if t.w.mask(c) != t.w.model.variables[c].domain}):
        return f"but {known}"
    digits = t.w.board.digits
    return f"which {'digits' if amount.cells[1:] else 'a digit'} from {digits[0]} to {digits[-1]} cannot make"


@tell.register
def _misses(node: Misses, w: Words) -> str:
    t = _Telling(node, w)
    if not node.attempts:
        return f"{t.opening(filled=False)}But the two {w.share(node.equation.cells)}."
    opening, facts = t.opening(filled=bool(node.equation.amounts[3:])), _choices(t, node)
    claim = f"{t.noun(node.sought)} would be {_asked(t, node)}, {_lacking(t, node)}"
    return opening + _sentences(f"{facts}, so {claim}" if facts else f"then {claim}")


def _worked_out(t: _Telling, node: Ratios) -> str:
    """`for r2c3 = 1 or 2, the resistance is 7/2 or 13/4`"""
    assert node.equation.scaling
    amounts = node.equation.scaling[2].amounts
    places = [place for place in range(len(amounts)) if len({each.values[place] for each in node.attempts}) > 1]
    rows = ["-".join(str(each.values[place]) for place in places) for each in node.attempts]
    turns = f"with {listed(t.noun(amounts[place]) for place in places)} as {either(rows)}, " * bool(places)
    return f"{turns}{node.law.way} is {either(_number(each.needs) for each in node.attempts)}"


def _scaled(t: _Telling, node: Ratios) -> str:
    """Which of those values make a whole number that fits."""
    assert node.equation.scaling
    whole, part, formula = node.equation.scaling
    repeats = framed(", with no repeat in ", t.houses(t.pairs([whole, part])))
    if not node.ways:
        if node.equation.amounts[part].cells[1:] or min(e.needs[1] for e in node.attempts) <= t.w.board.digits[-1]:
            return f"that times {t.noun(part)} never makes {t.noun(whole)}{repeats}"
        return f"no digit in {t.noun(part)} clears such a denominator"
    ways = sorted(node.ways, key=itemgetter(whole))
    every = list(dict.fromkeys(f"{way[whole]} = {way[part]} × {_number(formula.value(way))}" for way in ways))
    return f"the only way{'s are' if every[1:] else ' is'} {either(every)}{repeats}"


@tell.register
def _ratios(node: Ratios, w: Words) -> str:
    assert node.equation.scaling
    t, (whole, part, formula) = _Telling(node, w), node.equation.scaling
    opening, facts, sight = t.opening(filled=True), t.facts(formula.amounts), t.sight(formula.amounts)
    working = [facts + framed(" (", sight, ")") if facts else sight, _worked_out(t, node)]
    ending = f"so {w.result()}" * bool(node.ways or w.ending)
    return opening + _sentences(*working, framed("", t.facts([whole, part]), ", so ") + _scaled(t, node), ending)


def _tried(w: Words, given: Among) -> str:
    """`6 or more in r2c7`"""
    (cell,), values = given.cells, given.values & w.known[given.cells[0]] or given.values
    if len(members(values)) <= 2:
        return f"{w.values(cell, values)} in {w.name(cell)}"
    up = highest(given.values) == highest(w.model.variables[cell].domain)
    return f"{lowest(values) if up else highest(values)} or {'more' if up else 'less'} in {w.name(cell)}"


def _worked(branch: Branch) -> SideBounds | Misses | Ratios:
    assert isinstance(branch.argument, SideBounds | Misses | Ratios)
    return branch.argument


def _switch(w: Words, branch: Branch) -> str:
    """A value of a switch would give an equation that cannot hold."""
    (var,), node = branch.given.cells, _worked(branch)
    variable, t = w.model.variables[var], _Telling(node, w)
    condition = variable.phrase(branch.given.values) if variable.phrase else w.clauses({var: branch.given.values})
    w.memory.clue = (node.clue, node.equation)
    others = t.switches()
    failure = tell(node, w.but(conclusions=None, ending=""))
    return _sentences(others, f"if {condition}, then {t.stated()}") + f" {failure}"


def _trial(w: Words, branch: Branch) -> tuple[str, str]:
    """What the branch rests on that the candidate does not change, and what the candidate would do."""
    (cell,), node = branch.given.cells, _worked(branch)
    t = _Telling(node, w.but(supposed={cell: branch.given.values}))
    if isinstance(node, Misses) and not node.attempts:
        return "", f"{_tried(w, branch.given)} would repeat in {w.shared(node.equation.cells)}"
    robbed = [other for other in node.apart if w.sees(cell, other) and cell in node.apart and single(t.w.mask(cell))]
    tried = _tried(w, branch.given) + framed(" (and so not in ", w.cells(robbed, "or"), ")")
    if isinstance(node, Ratios):
        facts = t.facts(range(len(node.equation.amounts)))
        return facts, f"{tried} fails: {_worked_out(t, node)}, and {_scaled(t, node)}"
    if isinstance(node, Misses):
        return _choices(
            t, node
        ), f"{tried} would need {t.noun(node.sought)} to be {_asked(t, node)}, {_lacking(t, node)}"
    moved, fixed = [], []
    for side, extent, most in _sides(node):
        cells = [other for index in side.amounts for other in node.equation.amounts[index].cells]
        if {cell, *robbed}.isdisjoint(cells):
            fixed.append(t.reach(side, extent, most))
        elif cells != [cell]:
            moved.append(f"{t.called(side)} {t.extent(side, extent, most)}{framed(' (', t.sight(side.amounts), ')')}")
    return "".join(fixed), f"{tried} would " + (f"make {' but '.join(moved)}" if moved else "not match that")


@tell.register
def _trials(node: EquationTrials, w: Words) -> str:
    first, result = node.branches[0], f"So {w.result(denied=True)}."
    if not w.model.is_cell(first.given.cells[0]):
        return " ".join([*(_switch(w, branch) for branch in node.branches), result])
    t, clauses = _Telling(_worked(first), w), list[str]()
    opening = t.opening(filled=bool(t.equation.amounts[3:]))
    for fixed, group in groupby([_trial(w, branch) for branch in node.branches], lambda pair: pair[0]):
        facts, tried = w.facts(), "; ".join(clause for _, clause in group)
        lead = "but" if not facts and (not fixed or isinstance(first.argument, SideBounds)) else "then"
        clauses += [fixed * (fixed not in clauses), facts, f"{lead} {tried}"]
    return f"{opening}{_sentences(*clauses)} {result}"


def in_brief(node: Argument | None, w: Words) -> str:
    """An equation, what to do with it and what comes of that, but not the arithmetic. Empty for any other argument."""
    node = node.argument if isinstance(node, Clash) else node
    branches = node.branches if isinstance(node, EquationTrials) else ()
    steps: list[Worked] = [node] if isinstance(node, Worked) else [*map(_worked, branches)]
    if not steps or any(w.model.variables[each.given.cells[0]].phrase for each in branches):
        return ""
    t, listing = _Telling(steps[0], w), not all(isinstance(step, SideBounds) for step in steps)
    is_known = t.equation in w.memory.equations and t.lettered is None
    opening = f"{_sentences(t.switches())} In {t.whole(True)}, " if is_known else t.opening(filled=True)
    work = "go through the few choices" if listing else "take each side's extremes"
    work += framed(" for each digit of ", w.names(dict.fromkeys(each.given.cells[0] for each in branches)))
    result = "it cannot hold" if w.conclusions is None else w.result(denied=bool(branches))
    w.memory.clue = None
    return f"{opening}{work if is_known else capital(work)}: {result}.".strip()
