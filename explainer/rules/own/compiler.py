"""States an own rule in the shared vocabulary of constraints.

A plain condition is one constraint. Any other is also opened up in its definition's own terms: by cases, or with a
variable for each total, count or test that it speaks of. Steps can then argue about those one at a time.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations

from explainer.language.expressions import Line
from explainer.model.bits import lowest, mask_of, members, single
from explainer.model.constraints import Constraint, Joint, Sum, Table, Var
from explainer.model.errors import PuzzleError
from explainer.model.model import Model
from explainer.propagate.filters.fillings import fillings
from explainer.rules.own import forms
from explainer.rules.own.analysis import sight
from explainer.rules.own.defining import Definer
from explainer.rules.own.emitting import LONGEST_READ, Case, Cases, Compiled, worded
from explainer.rules.own.expansion import Expansion
from explainer.rules.own.naming import Clue
from explainer.rules.own.outside import lent
from explainer.rules.own.pieces import (
    SMALL,
    chain_of,
    gathered,
    is_any_of,
    is_equation,
    is_linear,
    is_plain,
    is_region,
    is_short,
    split,
)
from explainer.rules.own.quantities import Named
from explainer.rules.own.running import Step, stretches
from explainer.rules.own.serving import served
from explainer.rules.own.stating import AT_FIRST
from explainer.rules.own.tallies import Tally
from explainer.rules.own.terms import Term, TooLarge, leaves
from explainer.rules.own.unlike import Differing, rings
from explainer.rules.own.variety import variety
from explainer.rules.own.ways import shared_numbers

_LONGEST_JOINED = 6  # variables, for a guarded clue's pieces to be read together
_LARGEST_OPENED, _A_VARIABLE = 1_000, 30  # operations: no reader would follow the parts of a longer formula
_MOST_CASES = 9
_DEEPEST = 2  # guards
_LINK = 16  # the cost of seeing that a clue in two blocks is one clue
_FOR_SUMS = 44  # a short clue's total is worth naming only once sums over houses may use it


class Compiler(Definer):
    """Serves all the statements of one rule."""

    def compile(self, clue: Clue) -> Compiled:
        if any(part.op == "layer" for part in clue.definition.parts):
            from explainer.rules.layers.shading.picking import read_layouts

            with suppress(TooLarge):  # it is met again below, where its line is known
                if read_layouts(self.model, clue):
                    return Compiled(clue)
        origins = self._expanded(clue, sets=True)
        self._placed(origins, lambda: self._require(self._differing(list(origins)), ()))
        self._share_out()
        self._join()
        self._settle_ranges()
        self._imply()
        return self._made

    def _imply(self) -> None:
        """Adds the lemmas that read several pieces together."""
        pieces = list(self._added)
        for stretch in (each for steps in self._runs for each in stretches(self.model, self._made.clue, steps, pieces)):
            self._made.others.append(self.model.add(stretch))
        for whole in pieces:
            for ring in rings(whole, pieces) if isinstance(whole, Differing) else ():
                self._add(ring)
            if isinstance(whole, Tally) and (lemma := served(self.model, whole, pieces)):
                self._add(lemma)

    def claim(self, clue: Clue, true: Case) -> None:
        """States that the statement holds just in that case. If it stands in another block too, the two agree."""
        origins = self._expanded(clue)
        whole, fact = self.algebra.all(origins), self._fact(true)
        self._placed(origins, lambda: self._equivalent(whole, true, "(if false)"))
        named = Named(fact, clue.statement.line, list(self._added), lines=clue.source.lines)
        if (first := self.shared.named.setdefault(self._key(whole, True), named)) is not named:
            self._agree(first, named)

    def _join(self) -> None:
        """A piece on a number and two cells is read together with those that speak of only some of them."""
        small = [c for c in self._added if isinstance(c, Table | Sum) and len(c.vars) < SMALL and not c.source.silent]
        on: dict[frozenset[Var], list[Constraint]] = {}
        for piece in small:
            on.setdefault(frozenset(piece.vars), []).append(piece)
        for piece in (piece for piece in small if piece.source.readings and len(piece.vars) == SMALL - 1):
            if inside := [each for pair in combinations(piece.vars, 2) for each in on.get(frozenset(pair), ())]:
                self.model.joints.append(Joint(self.words.together([*inside, piece]), (piece, *inside)))

    def _agree(self, first: Named, second: Named) -> None:
        clue, link = self._made.clue, self.algebra.equal(first.term, second.term)
        if link.vars.bit_count() == 2:
            law = replace(clue.law, says="{clue} stands in both groups", via="", idea="", cost=_LINK, understood=True)
            source = replace(clue.source, lines=(*first.lines, *second.lines), law=law, tag="", cost=_LINK)
            piece = self.stater.stated(source, *self.stater.shape(link), AT_FIRST, True)
            self._add(piece) if piece else None

    def _expanded(self, clue: Clue, sets: bool = False) -> dict[Term, Line]:
        """Begins a statement. Gives its conditions, each with the line that it comes from.

        With `sets`, one that keeps several numbers apart stays whole.
        """
        self._begin(clue)
        self._hopeful = True  # no condition of its has yet been too long to state whole
        self._at: Term | None = None
        self._runs: list[list[Step]] = []  # of its running totals
        self._limits: dict[Var, Term] = {}  # what it asks outright of one variable
        expansion, origins = self.shared.expansion(), dict[Term, Line]()
        try:
            for line, condition in expansion.conditions(clue.definition, clue.arguments):
                parts = condition.args if condition.op == "and" else (condition,)
                parts = tuple(part for part in parts if not sets or not self._shaped(expansion, part))
                each = ([part] if sets and forms.differing(part) else self._split(part) for part in parts)
                for piece in chain.from_iterable(each):
                    origins.setdefault(piece, line)
                    self._spend(len(origins))
        except TooLarge as error:
            raise self._error(expansion.line, error) from None
        return origins

    def _shaped(self, expansion: Expansion, condition: Term) -> bool:
        """States the condition by how the route runs, if that settles which digits it adds."""
        if whole := expansion.drawing.shaped(self._made.clue.source, condition):
            self._add(whole)
        return bool(whole)

    def _placed(self, origins: dict[Term, Line], work: Callable[[], object]) -> None:
        self._origins = origins
        try:
            work()
        except TooLarge as error:
            raise self._error(origins[self._at or next(iter(origins))], error) from None

    def _error(self, line: Line | None, error: TooLarge) -> PuzzleError:
        clue = self._made.clue
        if not line or clue.definition.shipped:
            return clue.statement.error(str(error))
        return line.error(f"{error} (for the statement on line {clue.statement.line})")

    def _split(self, condition: Term) -> Iterator[Term]:
        for piece in split(self.algebra, condition):
            if self._is_named(piece.args[0] if piece.op == "not" else piece):
                yield self._renamed(piece)
            elif piece.op == "quantity":
                yield from self._split(piece.args[0])
            elif piece.op == "not" and piece.args[0].op == "quantity":
                yield from self._split(self.algebra.negation(piece.args[0].args[0]))
            else:
                yield piece

    def _is_named(self, term: Term) -> bool:
        """Whether it is a test that other statements share a variable for."""
        return term.op == "quantity" and self._key(term, True) in self.shared.named and term.high == 1

    def _require(self, conditions: Iterable[Term], cases: Cases) -> None:
        algebra, easy, later = self.algebra, list[Term](), list[tuple[Term, Cases]]()
        pieces = [piece for condition in conditions for piece in self._split(condition)]
        pieces, totalled = pieces if cases else self._running(pieces), list[tuple[Term, Term]]()
        common = self._common(pieces, cases)
        alone = len({forms.pivot(piece, self.shared.origins) for piece in pieces} - {None}) < 2
        self._limits |= {} if cases else forms.limits(algebra, pieces)
        for piece in pieces:
            self._at = piece if piece in self._origins else self._at
            piece = piece if cases else self._looked_up(piece)
            if self._built_in(piece, cases):
                continue
            plain = list(split(algebra, algebra.plain(piece)))
            totals = forms.totals(piece, self.shared.origins) * (not all(map(is_linear, plain)))
            tests = (part for each in forms.outermost(piece) for part in (each, *self.shared.origins[each].parts))
            by_name = any(self._is_named(test) and forms.is_test(test, self.shared.origins) for test in tests)
            if all(map(is_plain, plain)) and len(totals) < 2 and not by_name:
                easy += plain
                if totals and len(plain) == 1 and not cases:
                    totalled.append((piece, totals[0]))
                continue
            worth = _is_crowded(self.model, piece) if piece in common else self._open(piece, cases, later, alone)
            for part in plain:
                self._whole(part, cases, worth if worth is None else worth and len(totals) < 2 and not by_name)
        self._easy(easy, cases)
        for piece, total in totalled:
            self._total(piece, total)
        self._by_cases(later, cases)

    def _built_in(self, piece: Term, cases: Cases) -> bool:
        """States the condition as a built-in clue outside the grid, if it is one."""
        clue, plain = self._made.clue, self.algebra.plain(piece)
        if is_linear(plain) or any(piece.vars >> case.var & 1 for case in cases):
            return False
        if not (found := self.shared.recogniser.clue(plain, clue.statement)):
            return False
        if cases or self.model.fog or clue.lines:
            whole = lent(self.model, *found, clue.source, worded(cases))
            self._add(whole, cases)
        else:
            found[0].build_all(self.model, [found[1]])
        return True

    def _differing(self, pieces: list[Term]) -> list[Term]:
        """Names numbers that must all differ. Gives the other pieces, which then speak of those by name too."""
        rest, named = list[Term](), dict[Term, Term]()
        for piece in pieces:
            if not forms.differing(piece):
                rest.append(piece)
                continue
            self._at = piece
            numbers = [arg if arg.op == "var" else self._name(arg) for arg in piece.args]
            if any(number.op != "var" for number in numbers) or len(set(numbers)) < len(numbers):
                rest += self._split(self.algebra.distinct(numbers))
                continue
            named |= zip(piece.args, numbers)
            source = replace(self._made.clue.source, tag="")
            self._add(Differing(source, tuple(n.data for n in numbers), self.model, self.words.things(piece.args)))
        renamed = [forms.replaced(self.algebra, piece, named) for piece in rest] if named else rest
        self._origins |= {new: self._origins[old] for old, new in zip(rest, renamed) if old in self._origins}
        return renamed

    def _easy(self, pieces: list[Term], cases: Cases) -> None:
        """Under a guard they are read together too, as no lemma about the whole clue will do that."""
        algebra = self.algebra
        if cases:
            pieces = [
                pair for piece in pieces for pair in (forms.apart(algebra, piece) if is_region(piece) else [piece])
            ]
            if pieces[1:] and chain_of(whole := algebra.all(pieces)):
                self._insist(whole, whole, cases)
                return
            if pieces[1:] and not any(map(is_any_of, pieces)) and 2 < whole.vars.bit_count() <= _LONGEST_JOINED:
                self._state(whole, whole, cases, AT_FIRST)
        for group in gathered(pieces):
            self._whole(algebra.all(group), cases, None)

    def _whole(self, condition: Term, cases: Cases, worth: bool | None) -> None:
        """States a condition as it stands. Of a short one that has been opened up, `worth` says whether to."""
        if worth is None or is_linear(condition):
            if not self._state(condition, condition, cases, AT_FIRST):
                self._insist(self._opened(condition), condition, cases)
        elif worth and condition.vars.bit_count() <= LONGEST_READ:
            self._hopeful = self._hopeful and self._state(condition, condition, cases, AT_FIRST, True)

    def _open(self, piece: Term, cases: Cases, later: list[tuple[Term, Cases]], alone: bool) -> bool | None:
        """States the condition by its parts, and says whether a short one is worth reading whole as well.

        None if it has no parts that a reader would speak of.
        """
        algebra, origins, scored = self.algebra, self.shared.origins, forms.bounded(piece)
        if not is_short(piece, _LARGEST_OPENED + _A_VARIABLE * piece.vars.bit_count()):
            return None
        if self._variety(piece, cases):
            return False
        is_choice = piece.op == "or" and len(cases) < _DEEPEST
        ways = forms.ways(algebra, piece, origins) if is_choice else []
        pivot = forms.pivot(piece, origins) if len(cases) < _DEEPEST and len(ways) < 3 else None
        if is_choice and (found := self._guard(piece)):
            self._require([found[1]], (*cases, found[0]))
        elif pivot is not None and self._is_free(pivot, cases):
            later += self._cases(piece, pivot, cases, alone)
        elif scored and self._tally(scored[0], None, scored[1], piece, cases):
            return not all(single(part.vars) for part in forms.unmarked(scored[0]).args)
        elif 0 < len(ways) <= _MOST_CASES:
            self._one_of(ways, cases)
        elif forms.only_limits(piece, origins):
            return None
        elif (outer := self._renamed(piece)) is not piece and outer is not algebra.plain(piece):
            self._require([outer], cases)
            return any(map(self.stater.is_number, members(outer.vars)))
        else:
            return None
        return True

    def _total(self, piece: Term, total: Term) -> None:
        """Names the total of a short clue, for sums over houses. If it can be only a few numbers, that is a lemma."""
        model, cells = self.model, set(members(piece.vars))
        whole = next((each for each in self._made.pieces if set(each.vars) == cells and isinstance(each, Table)), None)
        if (piece.vars & ~total.vars).bit_count() == 2 and len(forms.outermost(piece)) == 1 or not whole:
            self._require([self._renamed(piece)] * bool(whole), ())
            return
        order, rows = fillings(model, [whole], sight(model, list(model.houses.values()))) or ([], [])
        weights = {arg.data: weight for arg, weight in zip(total.args[0].args, total.args[0].data)}
        made = mask_of(sum(weights.get(var, 0) * value for var, value in zip(order, row)) for row in rows)
        if total.low >= 0 and 0 < made.bit_count() <= _MOST_CASES and (named := self._name(total)).op == "var":
            pieces = whole, next(each for each in reversed(self._added) if named.data in each.vars)
            source = self.words.always("totals", pieces)
            self._add(Table(source, (named.data,), lambda value: bool(made >> value & 1)))
            model.joints.append(Joint(replace(whole.source, tag="", cost=_FOR_SUMS), pieces))

    def _one_of(self, ways: Sequence[Term], cases: Cases) -> None:
        """A variable says which way is taken. Where several hold, any of them will do. What all ask just holds."""
        parts = [{self.shared.key(part): part for part in self._split(way)} for way in ways]
        always = [key for key in parts[0] if all(key in each for each in parts)]
        self._require([parts[0][key] for key in always], cases)
        ways = [self.algebra.all(part for key, part in each.items() if key not in always) for each in parts]
        clauses, words = zip(*(self.words.way(way, index) for index, way in enumerate(ways)))
        name, near = f"the case of {self._made.clue.name}", self.shared.cells(self.algebra.any(ways))
        var = self.shared.choice(self._new_key(), name, clauses, [], near)
        for index, way in enumerate(ways):
            self._require([way], (*cases, Case(var, 1 << index, words[index])))

    def _variety(self, piece: Term, cases: Cases) -> bool:
        """States that a cell or an unknown is the number of different digits in some cells, if that is what it says."""
        if not (found := forms.equated(piece)) or not self.stater.is_number(total := found[1].data):
            return False
        if not (cells := forms.varied(self.algebra.plain(found[0]), self.model.board.digits)):
            return False
        if any(case.var in (total, *cells) for case in cases):
            return False
        source = self._source(self.algebra.true, cells, cases)
        source = replace(source, law=replace(source.law, says=self.words.varied(total, cells)))
        self._add(variety(self.model, source, total, cells), cases)
        return True

    def _running(self, pieces: list[Term]) -> list[Term]:
        """Names the remainders of a running total, each in terms of the one before. The pieces then speak of those."""
        algebra, done = self.algebra, dict[Term, Term]()
        for run in forms.running(pieces, self.shared.origins):
            modulus, before, steps = run[0].args[1], None, list[Step]()
            for remainder in run:
                total = algebra.plain(remainder.args[0])
                step = algebra.sum([before[1], algebra.minus(total, before[0])]) if before else total
                done[remainder] = self._name(remainder, meaning=algebra.remainder(step, modulus))
                self.shared.unasked(done[remainder])
                if before and before[1].op == done[remainder].op == "var":
                    steps.append(Step(before[1].data, lowest(total.vars & ~before[0].vars), done[remainder].data))
                before = total, done[remainder]
            self._runs += [steps] * (len(steps) == len(run) - 1)
        if not done:
            return pieces
        renamed = {piece: forms.replaced(algebra, piece, done) for piece in pieces}
        for piece in (piece for piece in pieces if renamed[piece] is not piece):
            self._whole(algebra.plain(piece), (), True)
        widest = max(pieces, key=lambda piece: (piece.vars.bit_count(), piece.op == "not" or is_equation(piece)))
        return [*renamed.values(), *[widest] * (renamed[widest] is not widest and len(forms.outermost(widest)) == 1)]

    def _is_free(self, var: Var, cases: Cases) -> bool:
        return all(case.var != var for case in cases) and self.model.variables[var].domain.bit_count() <= _MOST_CASES

    def _guard(self, piece: Term) -> tuple[Case, Term] | None:
        """`x is one of these, or else the rest` is the rest, for the other values of x."""
        algebra = self.algebra
        args = [self._looked_up(arg) for arg in piece.args]
        lone = algebra.any(arg for arg in args if single(arg.vars))
        rest = algebra.any(arg for arg in args if not single(arg.vars))
        if (
            lone.vars.bit_count() == 2
            and not rest.vars & lone.vars
            and all(self._is_flag(v) for v in members(lone.vars))
        ):
            first = algebra.any(arg for arg in args if arg.vars == lone.vars & -lone.vars)
            lone, rest = first, algebra.any(arg for arg in args if arg.vars != first.vars)
        if not single(lone.vars) or rest.vars & lone.vars and rest.op == "or":
            return None
        var = lowest(lone.vars)
        domain = self.model.variables[var].domain
        mask = domain & ~self.stater.allowed(algebra.plain(lone), var, domain)
        if rest.vars & lone.vars:
            if not single(mask):
                return None
            rest = forms.given(self.shared, rest, var, lowest(mask))
        return Case(var, mask, self.words.case(var, mask)), rest

    def _is_flag(self, var: Var) -> bool:
        """Whether it is a yes or no of a drawing, such as a step of the route."""
        return self.model.variables[var].labels == ("no", "yes")

    def _looked_up(self, condition: Term) -> Term:
        """A test on the unknown that a digit picks out is a test on a variable for that."""
        plain = self.algebra.plain(condition)
        test = plain.args[0] if plain.op == "not" else plain
        if test.op not in ("within", "among") or (pick := test.args[0]).op != "pick" or not single(pick.args[0].vars):
            return condition
        if any(self.model.is_cell(leaf.data) for leaf in leaves(*pick.args[1:])):
            return condition
        test = self.algebra.rebuilt(test, [named := self._name(pick)])
        self._picked |= named.vars
        return self.algebra.negation(test) if plain.op == "not" else test

    def _cases(self, piece: Term, pivot: Var, cases: Cases, alone: bool) -> Iterator[tuple[Term, Cases]]:
        """What is left of the condition for each value of one variable.

        Its counts are named, unless the variable is `alone` in asking about them.
        """
        left: dict[Term, int] = {}
        domain, limit = self.model.variables[pivot].domain, self._limits.get(pivot, self.algebra.true)
        for value in members(self.stater.allowed(limit, pivot, domain)):
            term = forms.given(self.shared, piece, pivot, value, not alone)
            left[term] = left.get(term, 0) | 1 << value
        for term, mask in left.items():
            is_long = not all(map(is_plain, split(self.algebra, self.algebra.plain(term))))
            if not alone if forms.bounded(term) else is_long:
                term = self._renamed(term) if not is_linear(self.algebra.plain(term)) else term
            yield term, (*cases, Case(pivot, mask, self.words.case(pivot, mask)))

    def _by_cases(self, found: list[tuple[Term, Cases]], cases: Cases) -> None:
        """If every cell that a count counts asks the same of it, that is asked of the count once it is not 0."""
        algebra = self.algebra
        counts = {c.vars[-1]: c for c in self._added if isinstance(c, Tally) and c.allowed is None and c.digits}
        asking: dict[tuple[Term, int], set[Var]] = {}
        for term, (*_, case) in found:
            asking.setdefault((term, case.mask), set()).add(case.var)
        small, once = list[Term](), list[Term]()
        for term, (*_, case) in found:
            count = counts.get(lowest(term.vars)) if single(term.vars) else None
            if count and count.digits == case.mask and asking[term, case.mask] >= set(count.counted):
                once.append(algebra.any([algebra.within(leaves(term)[0], 0, 0), term]))
            elif not self._counting(term, (*cases, case)):
                parts = list(self._split(term))
                near = [part for part in parts if part.vars.bit_count() < SMALL - 1]
                small += (algebra.any([algebra.negation(self._fact(case)), algebra.plain(part)]) for part in near)
                self._require([part for part in parts if part not in near], (*cases, case))
        self._easy([*once, *small], cases) if found else None

    def _counting(self, term: Term, cases: Cases) -> bool:
        """States a count that one case asks for, however short. A count of none is plainer cell by cell."""
        scored = forms.bounded(term) if term.vars.bit_count() > 2 else None
        if not scored or scored[1] == 1 or scored[0].op != "quantity" or is_linear(self.algebra.plain(term)):
            return False
        return self._tally(scored[0], None, scored[1], term, cases)

    def _common(self, pieces: list[Term], cases: Cases) -> set[Term]:
        """Gives one variable to numbers that are all said to be equal. Returns the pieces that said so."""
        done: set[Term] = set()
        for equal, said in forms.equal_numbers(self.algebra, pieces) if not cases else ():
            first = min(equal, key=lambda term: term.vars.bit_count())
            if len(self.shared.values(self.algebra.plain(first))) <= forms.MOST_VALUES:
                common = self._name(first, common=True)
                self.model.kept(shared_numbers).extend(members(common.vars))
                self._require(
                    (self.algebra.equal(forms.unmarked(term), common) for term in equal if term is not first), ()
                )
                done.update(said)
        return done


def _is_crowded(model: Model, piece: Term) -> bool:
    """Whether all its cells lie in one house, so that reading it whole says more than its parts do."""
    return any(not piece.vars & ~mask_of(house.cells) for house in model.board.houses)
