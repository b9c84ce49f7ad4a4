"""The nouns and clauses for one statement's pieces, and for the variables that it adds."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from explainer.model.bits import is_run, lowest, mask_of, members, single
from explainer.model.constraints import Constraint, Source, Var
from explainer.model.law import Reading
from explainer.model.phrases import a_noun, a_number, combination, either, grouped, listed, spelled
from explainer.model.schemes import parity_kinds
from explainer.model.tallies import Scores
from explainer.rules.own import forms
from explainer.rules.own.formulas import Writer
from explainer.rules.own.naming import Clue
from explainer.rules.own.pieces import SMALL, chain_of
from explainer.rules.own.quantities import Quantities, spoken_unknown
from explainer.rules.own.tallies import Counted
from explainer.rules.own.terms import Term, leaves

_NOUNS = {"sum": "total", "product": "product", "min": "smallest digit", "max": "largest digit", "len": "length"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_TOTALS = 30
_MOST_NAMED = 4  # groups of cells

Test = tuple[str, str, str, str]
"""A test's name; clauses for its holding and its failing; and what follows a clue's name where it holds."""


class Wording:
    DEAR = 34  # of a long condition that is read whole

    def __init__(self, shared: Quantities, clue: Clue) -> None:
        self.shared, self.clue, self.model = shared, clue, shared.model
        self.writer = Writer(shared.model, shared.algebra, self._short)
        self._own: dict[Var, str] = {}

    def source(self, meaning: Term, variables: Sequence[Var], case: str) -> Source:
        clue, formula = self.clue, self.writer.claim(meaning)
        says = f"{{clue}} says that {formula}" if formula else clue.law.says
        law = replace(clue.law, says=says, formula=formula)
        source = replace(clue.source, law=law)
        if case and case == self._rising(meaning)[1]:  # the case says all that the line asks
            return replace(source, law=replace(law, formula="", via="along the line"), name=f"{source.name} {case}")
        if not clue.cells and meaning.vars and len(variables) <= SMALL and all(map(self.model.is_cell, variables)):
            source = replace(source, name=clue.at(sorted(variables)))
        if case and len(variables) == 1 and self.model.is_cell(variables[0]):
            return source
        if case or formula and (len(variables) > 2 or not all(map(self.model.is_cell, variables))):
            source = replace(source, law=replace(law, via=""))
        return replace(source, name=f"{source.name} {case}") if case else source

    def together(self, pieces: Sequence[Constraint]) -> Source:
        """For pieces that are read at one glance."""
        source = pieces[-1].source
        formula = ", and that ".join(filter(None, (piece.source.law.formula for piece in pieces)))
        law = replace(source.readings[0].law, says=f"{{clue}} says that {formula}", formula=formula)
        return replace(source, tag="", law=law, cost=law.cost + 1, readings=(Reading(law),)) if formula else source

    # Tests

    def noun_of(self, condition: Term) -> str:
        """`tent`, if it is the use of a rule on one cell."""
        origin = self.shared.origins.get(condition)
        return origin.function.replace("_", " ") if origin and origin.used and len(origin.cells) == 1 else ""

    def test(self, condition: Term) -> Test:
        algebra, origin = self.shared.algebra, self.shared.origins.get(condition)
        if origin and origin.used:
            noun, cells = origin.function.replace("_", " "), self._cells(origin.cells)
            if len(origin.cells) == 1:
                holds, fails = f"{cells} is {a_noun(noun)}", f"{cells} is no {noun}"
                return f"{a_noun(noun)} at {cells}", holds, fails, f"(if {holds})"
            name = f"“{noun}” for {cells}"
            return name, f"{name} holds", f"{name} fails", f"(where {name} holds)"
        name = f"the test on {self._cells(self.shared.cells(condition))}"
        holds, fails = (self.writer.claim(each) for each in (condition, algebra.negation(condition)))
        return name, holds or f"{name} holds", fails or f"{name} fails", f"(where {name} holds)"

    def way(self, condition: Term, index: int) -> tuple[str, str]:
        """A clause for one way to meet an `or`, and what follows the clue's name in that case."""
        name = self.clue.name
        if any(rising := self._rising(condition)):
            return rising
        case = f"its {_ORDINALS[index]} case"
        if condition.op == "and" and condition.args[2:]:
            first = self.writer.claim(condition.args[0])
            return f"{name} is in {case}" + f" ({first}, …)" * bool(first), f"(in {case})"
        return self.writer.claim(condition) or f"{name} is in {case}", f"(in {case})"

    def _rising(self, condition: Term) -> tuple[str, str]:
        """The same for a case in which the clue's own cells rise in turn. Empty for any other."""
        if not (chain := chain_of(self.shared.algebra.plain(condition))) or not self._is_own(chain[0]):
            return "", ""
        start = self.model.board.name(chain[0][0])
        return f"{self.clue.name} rises from {start}", f"(if it rises from {start})"

    def varied(self, total: Var, cells: Sequence[Var]) -> str:
        return f"{self.model.variables[total].name} counts the different digits {self._scope(cells)}"

    def case(self, var: Var, mask: int) -> str:
        variable = self.model.variables[var]
        if variable.phrase:
            return f"(if {variable.phrase(mask)})"
        kind = self._kind(mask) if self.model.is_cell(var) else either(variable.labels[v] for v in members(mask))
        return f"(if {self._short(var)} is {kind})"

    # Numbers

    def number(self, key: str, term: Term, common: bool) -> Term:
        """A variable for the term. A `common` one stands for several that are equal."""
        shared, clue = self.shared, self.clue
        plain, origin = shared.algebra.plain(term), shared.origins.get(term)
        values, cells = shared.values(plain), origin and origin.cells or shared.cells(plain)
        near = clue.cells if common and clue.cells else cells
        where = f"of {clue.name}" if common else f"of {self._owner(cells)}"
        is_own, legend, phrase = common or self._is_own(cells), "", None
        digits = self._counted(plain)
        if origin and origin.function == "count" and digits:
            noun, name = (
                f"number of {self._plural(digits)}",
                f"the number of {self._plural(digits)} {self._scope(cells)}",
            )
            phrase = partial(_how_many, self._plural(digits), self._kind(digits), self._scope(cells), mask_of(values))
        elif origin and origin.function == "sum" and digits:
            noun = f"total of {self._plural(digits)}"
            name = f"the total of the {self._plural(digits)} {self._scope(cells)}"
        elif origin and forms.totals(term, shared.origins) == [term]:
            count = sum(bool(variable.legend) for variable in self.model.variables)
            noun, name = "total", f"T{count + 1}"
            legend = f"the total of each group {where}" if common else f"the total {where}"
        elif plain.op == "%" and forms.totals(term, shared.origins):
            noun, is_own = "", False
            name = f"the running total at {self.model.board.name(cells[-1])} (mod {plain.args[1].low})"
        elif forms.varied(plain, self.model.board.digits):
            noun = "number of different digits"
            name = f"the {noun} {self._scope(cells)}"
        elif common and plain.op == "//" and plain.low * 9 >= forms.EXACT:
            noun, name = "ratio", f"the ratio {where}"
        elif origin or common:
            noun = _NOUNS.get(origin.function, "count") if origin else "difference" if plain.op == "abs" else "number"
            name = f"the {noun} {where}"
        else:
            noun, is_own = "", False
            picked = f"the number that {self._cells(cells)} picks" * (plain.op == "pick")
            if picked and (stem := self._stem(plain.args[1:])) and single(plain.args[0].vars):
                picked = f"{self._short(lowest(plain.args[0].vars))}'s {spoken_unknown(stem)}"
            elif picked and len(plain.args) == 3 and plain.args[1].fixed and self.writer.number(plain.args[2]):
                picked = f"what {self.writer.number(plain.args[2])} adds"
            name = self.writer.number(plain) or picked or f"the rule's number for {self._cells(cells)}"
        labels = [_ratio(value) for value in values] if noun == "ratio" else None
        named = shared.number(key, name, values, near, legend, phrase, labels)
        if is_own and not legend:
            self._own[leaves(named)[0].data] = f"its {noun}"
        return named

    def how_many(self, key: str, cells: Sequence[Var], digits: int) -> tuple[Var, Counted]:
        """A variable for how many of the cells hold these digits, and the words for counting them."""
        things, kind, scope, values = (
            self._plural(digits),
            self._kind(digits),
            self._scope(cells),
            range(len(cells) + 1),
        )
        owner, among = self._owner(cells), combination(members(digits))

        def phrase(mask: int) -> str:
            return f"{owner} holds {amounts(mask & mask_of(values), len(cells))} of the digits {among}"

        named = self.shared.number(key, f"the number of {things} {scope}", values, cells, "", phrase)
        return named.data, Counted(scope, kind, "")

    def always(self, things: str, pieces: tuple[Constraint, ...]) -> Source:
        """For the lemma that a clue has only a few totals, or counts."""
        clue, says = self.clue, f"however {'it' if things == 'counts' else '{clue}'} is filled, {{result}}."
        law = replace(clue.law, technique=f"{clue.title} {things}", says=says, via="", cost=_TOTALS)
        return replace(
            clue.source, tag="", law=law, cost=_TOTALS, implied=True, rests_on=pieces, readings=(Reading(law),)
        )

    def extreme(self, term: Term, named: Term) -> Reading:
        noun, cells = _NOUNS[term.op], self.shared.cells(term)
        end = "above" if term.op == "max" else "below"
        says = f"one cell of {self._owner(cells)} holds its {noun}, and none is {end} that"
        return Reading(replace(self.clue.law, technique=f"{self.clue.title}: {noun}", says=says, via="", cost=22))

    def counted(self, term: Term, scores: Mapping[Var, Scores], allowed: int | None, case: str) -> Counted:
        origin, alike = self.shared.origins.get(term), len(set(scores.values())) == 1
        on_cells = all(map(self.model.is_cell, scores))
        score, cells = next(iter(scores.values())), origin and origin.cells or self.shared.cells(term)
        digits = mask_of(value for value, amount in enumerate(score) if amount) * (alike and on_cells)
        more = "more " * (on_cells and len(set(cells) - set(scores)) == 1)
        scope = self._scope(cells, bool(more))
        if digits and max(score) == 1:
            things, kind = self._plural(digits), self._kind(digits)
        elif max(map(max, scores.values())) == 1:
            used = (self.shared.origins.get(part) for part in (origin.parts if origin else ()))
            noun = next((each.function.replace("_", " ") for each in used if each and len(each.cells) == 1), "")
            things, kind = f"{noun}s" if noun else "of its tests to hold", ""
        else:
            every = digits and all(amount in (0, value) for value, amount in enumerate(score))
            scope = f"counting only the {self._plural(digits)} {scope}" if every else scope
            return Counted(
                scope, "", f"{self.clue.name} needs a total of {amounts(allowed, term.high)}" if allowed else ""
            )
        if allowed == 2:
            things = kind if digits and kind == either(members(digits)) else things.removesuffix("s")
        demand = f"{self.clue.name}{f' {case}' * bool(case)} needs {amounts(allowed or 0, term.high)} {more}{things}"
        return Counted(scope, kind, demand if allowed else "")

    def things(self, numbers: Iterable[Term]) -> str:
        """What some numbers are, if they are alike: `totals`."""
        origins = self.shared.origins
        nouns = {_NOUNS.get(origins[n].function, "count") if n in origins else n.op for n in numbers if n.op != "var"}
        noun = nouns.pop() if len(nouns) == 1 else ""
        return "differences" if noun == "abs" else f"{noun}s" if noun in (*_NOUNS.values(), "count") else "numbers"

    def cells_of(self, area: Collection[Var]) -> str:
        return f"the {len(area)} cells of {self._owner(list(area))}"

    def _counted(self, term: Term) -> int:
        """The digits that a sum counts, or adds up, if it treats all its cells alike."""
        board, found = self.model.board, set()
        for part in term.args if term.op == "sum" and set(term.data) == {1} else ():
            if not single(part.vars) or not self.model.is_cell(cell := part.vars.bit_length() - 1):
                return 0
            scores = {d: self.shared.algebra.assign(part, cell, d).low for d in board.digits}
            is_plain = max(scores.values()) == 1 or all(score in (0, d) for d, score in scores.items())
            found.add(mask_of(d for d, score in scores.items() if score) * is_plain)
        return found.pop() if len(found) == 1 and board.anything not in found else 0

    # Names

    def _short(self, var: Var) -> str:
        return self._own.get(var) or self.model.variables[var].name

    def _stem(self, options: Sequence[Term]) -> str:
        """`kind`, if they are the unknowns `kind1`, `kind2` and so on."""
        keys = (self.model.variables[leaf.data].key.partition(" ") for leaf in leaves(*options))
        stems = {name.rstrip("0123456789_") * (kind == "unknown") for kind, _, name in keys}
        return stems.pop() if len(stems) == 1 else ""

    def _is_own(self, cells: Sequence[Var]) -> bool:
        """Whether these are the statement's cells, or those of its one list."""
        return set(cells) in (set(self.clue.cells), set(self.clue.body)) and bool(cells)

    def _owner(self, cells: Sequence[Var]) -> str:
        houses = (house.name for house in self.model.board.houses if set(house.cells) == set(cells))
        return self.clue.name if self._is_own(cells) else next(houses, "") or self._cells(cells)

    def _scope(self, cells: Sequence[Var], rest: bool = False) -> str:
        on_line = self._is_own(cells) and self.clue.figure == "line"
        whole = len(cells) == len(self.model.board.cells)
        return "in the grid" if whole else f"{'on' if on_line else 'in'} {'the rest of ' * rest}{self._owner(cells)}"

    def _cells(self, cells: Iterable[Var]) -> str:
        names = list(map(self.model.board.name, cells))
        if len(groups := grouped(names)) <= _MOST_NAMED:
            return listed(groups)
        return f"the {len(names)} cells from {names[0]} to {names[-1]}"

    def _kind(self, digits: int) -> str:
        """`a 5`, `odd`, `2, 5 or 8`"""
        if single(digits):
            return a_number(members(digits)[0])
        return dict(parity_kinds(self.model.board)).get(digits) or either(members(digits))

    def _plural(self, digits: int) -> str:
        word = dict(parity_kinds(self.model.board)).get(digits)
        return f"{word} digits" if word and not single(digits) else listed(f"{digit}s" for digit in members(digits))


def amounts(mask: int, most: int) -> str:
    """`exactly 2`, `at least 3`, `0 or 5`"""
    numbers = members(mask)
    if len(numbers) > 1 and is_run(mask) and (numbers[0] == 0 or numbers[-1] >= most):
        return f"at most {numbers[-1]}" if numbers[0] == 0 else f"at least {numbers[0]}"
    if len(numbers) > 2 and is_run(mask):
        return f"from {numbers[0]} to {numbers[-1]}"
    if len(lacking := members((2 << most) - 1 & ~mask)) < len(numbers) - 1:
        return f"any number but {either(lacking)}"
    return "exactly " * single(mask) + either(numbers)


def _how_many(things: str, kind: str, scope: str, domain: int, mask: int) -> str:
    if (mask := mask & domain) == 1:
        return f"no cell {scope} is {kind}"
    if single(mask):
        count = members(mask)[0]
        return f"just one cell {scope} is {kind}" if count == 1 else f"there are {spelled(count)} {things} {scope}"
    return f"the number of {things} {scope} is {amounts(mask, domain.bit_length() - 1) or 'nothing'}"


def _ratio(value: int) -> str:
    ratio = Fraction(value, forms.EXACT)
    return f"{ratio.numerator}:{ratio.denominator}"
