"""The sentences for a divisible box or line: what the other cells add, what that calls for, and what then fits."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, islice

from explainer.model.bits import mask_of, members, single, union
from explainer.model.board import House
from explainer.model.phrases import capital, either, listed
from explainer.model.telling import Said, Telling
from explainer.rules.zones.clash_words import case_of, spoilt
from explainer.rules.zones.contents import IN, OUT, contents_of
from explainer.rules.zones.pencil import all_found, live, options, shown, zone_owner
from explainer.rules.zones.remainders import Congruence, Term
from explainer.rules.zones.shares import Share, amounts, needs, shares_of, totals, ways
from explainer.rules.zones.words import grouped, joined, multiple, numbers, placings, result, zone_claim

_FEW_TOTALS = 4
_FEW_CANDIDATES = 6
_MANY_CANDIDATES = 14  # which a picture shows better than a list


def say_whole(box: House, modulus: int, t: Telling) -> Said:
    text = f"The digits of {box.name} make {sum(t.model.board.digits)}, which is no multiple of {modulus}."
    return Said("Divisible box", text)


def say_values(name: str, modulus: int, congruence: Congruence, t: Telling) -> Said:
    boxed, telling = name.startswith("box"), _Values(t, congruence, modulus)
    opening = f"{'In' if boxed else 'On'} {name}"
    if len(congruence.terms) == 1:
        opening = f"{t.name(congruence.terms[0].cell)} is a {name.split()[1]} by itself"
    wide = any(live(t, term.cell).bit_count() > _MANY_CANDIDATES for term in telling.others)
    return Said("Divisible box" if boxed else "Divisible line", telling.text(opening), pictured=wide)


def say_side(name: str, congruence: Congruence, t: Telling) -> Said:
    whole, modulus = sum(t.model.board.digits), congruence.modulus
    inside, outside = multiple([-whole % modulus], modulus), multiple([2 * whole % modulus], modulus)
    idea = (
        f"A box's digits make {whole}, and its values count those in zones twice. So the digits in zones "
        f"make {inside}, {'as do the rest' if inside == outside else 'and the rest make ' + outside}."
    )
    technique = "Digits in zones" if congruence.terms[0].inside else "Digits out of the zones"
    plain = bool(t.conclusions) and not any(map(t.model.is_cell, t.conclusions)) and all_found(t.model, t.known)
    return Said(technique, _Side(t, congruence, modulus).text(f"In {name}"), idea, understood=plain)


class _Sum:
    """One inference from a congruence, worked again on the reader's candidates."""

    def __init__(self, t: Telling, congruence: Congruence, modulus: int) -> None:
        self.t, self.congruence, self.modulus, self.contents = t, congruence, modulus, contents_of(t.model.board)
        self.verb = "add" if isinstance(self, _Side) else "count" if t.model.board.scells else "be"
        self.shares = {term: shares_of(t, term) for term in congruence.terms}
        self.asked = [term for term in congruence.terms if term.cell in t.conclusions or term.zone in t.conclusions]
        one = self.asked[0] if len(self.asked) == 1 else None
        self.alone = one if one and not self.fit(one, self.lost(one)) else None  # if remainders alone settle it
        self.others = [term for term in congruence.terms if term != one or t.impossible]

    def setting(self, opening: str) -> str:
        """Sentences that say what each cell adds, apart from the one cell in question."""
        raise NotImplementedError

    def fitting(self, term: Term, wanted: list[int]) -> str:
        """A clause, if one is needed, that turns the remainders wanted of a cell into digit totals."""
        return ""

    def needs(self, term: Term) -> list[int]:
        return needs(self.congruence, [shares for other, shares in self.shares.items() if other != term])

    def lost(self, term: Term) -> list[Share]:
        values, sides = (self.t.conclusions.get(-1 if var is None else var, -1) for var in (term.cell, term.zone))
        return [share for share in self.shares[term] if not (values >> share.value & 1 and sides & share.side)]

    def fit(self, term: Term, shares: list[Share]) -> list[Share]:
        """Those of a cell's shares that the others' remainders allow."""
        wanted = self.needs(term)
        return [share for share in shares if share.amount % self.congruence.modulus in wanted]

    def sides(self, term: Term) -> int:
        return union(share.side for share in self.shares[term]) or OUT

    def text(self, opening: str) -> str:
        t, goal = self.t, self._wanted([self.congruence.target])
        if t.impossible:
            reached = self.congruence.target in [n % self.congruence.modulus for n in totals(self.shares.values())]
            clash = spoilt(t, self.congruence, list(self.shares.values())) if reached else ""
            last = f"To make {goal} {clash}, which is impossible." if reached else f"That cannot make {goal}."
        elif self.alone:
            last = self._demand(self.alone)
        else:
            last = f"The sum must be {goal}. {self._only_ways() or self._refusals()}So {result(t)}."
        return f"{self.setting(opening)} {last}"

    def _wanted(self, remainders: Sequence[int]) -> str:
        if self.congruence.modulus < self.modulus:
            return "0"
        return multiple(remainders, self.modulus)

    def _demand(self, term: Term) -> str:
        """`So r1c1 must count a multiple of 3. Of its candidates (2, 3 or 5), that leaves **r1c1 = 3**.`"""
        t, wanted, before = self.t, self.needs(term), live(self.t, term.cell)
        must = f"must {self.verb} {self._wanted(wanted)}"
        if wanted == list(range(1, self.modulus)) and wanted[1:]:
            must = f"must not {self.verb} a multiple of {self.modulus}"
        elif len(wanted) > _FEW_CANDIDATES and (able := self.fit(term, self.shares[term])):
            must = f"can make {self._wanted([self.congruence.target])} only with a value of {numbers(amounts(able))}"
        who = t.name(term.cell) if self.others else "it"
        shares, outcomes = self.shares[term], []
        demand = f"So {who} {must}{self.fitting(term, wanted)}."
        sifting = f"Of its candidates ({options(t, before)}), that"
        if before.bit_count() > _MANY_CANDIDATES:
            demand, sifting = f"So {who} {must}.", "That"
        if self.verb == "count" and len(shares) == before.bit_count() <= _FEW_CANDIDATES and not self._blind(term):
            shares = sorted(shares, key=lambda share: not share.value)
            if any(share.amount != share.value for share in shares):
                labels = listed(t.model.board.labels[share.value] if share.value else "empty" for share in shares)
                demand = f"So {who} {must}."
                sifting = f"Its candidates {labels} count {listed(share.amount for share in shares)}, which"
        if term.cell in t.conclusions and (lost := before & ~t.conclusions[term.cell]):
            fit = mask_of(share.value for share in self.fit(term, shares))
            if placed := placings(t, [term.cell]):
                outcomes.append(f"{'means' if fit == self.contents.empty else 'leaves'} {placed[0]}")
            elif fit == before & ~lost and fit.bit_count() <= lost.bit_count() + 1:
                outcomes.append(f"leaves {options(t, fit)}")
            else:
                outcomes.append(f"rules out {options(t, lost, 'and')}")
        if not outcomes:
            return f"So {who} {must}{self.fitting(term, wanted)}. As it is {options(t, before)}, {result(t)}."
        if term.zone is not None and term.zone in t.conclusions:
            outcomes.append(f"it {zone_claim(t.conclusions[term.zone])}")
        return f"{demand} {sifting} {', and '.join(outcomes)}."

    def _blind(self, term: Term) -> bool:
        """Whether doubling the cell makes no difference to what fits."""
        return self._totals(term.outside, term) == self._totals(term.inside, term)

    def _totals(self, factor: int, term: Term) -> list[int]:
        """The digit totals that, times the factor, leave a remainder that the others call for."""
        most = max(self.t.model.board.digits[-1], *self.contents.totals_of(live(self.t, term.cell)))
        wanted = self.needs(term)
        return [total for total in range(1, most + 1) if factor * total % self.congruence.modulus in wanted]

    def _only_ways(self) -> str:
        """Where remainders alone narrow several cells: what those can add, if there are few ways."""
        if any(self.fit(term, self.lost(term)) for term in self.asked):
            return ""
        modulus, varying = self.congruence.modulus, {}
        target = self.congruence.target
        for term, shares in self.shares.items():
            if len({share.amount % modulus for share in shares}) > 1:
                varying[term] = shares
            else:
                target -= sum(amounts(shares)[:1])
        found = list(islice(ways(replace(self.congruence, target=target), [*varying.values()]), _FEW_TOTALS + 1))
        if not 0 < len(found) <= _FEW_TOTALS or not set(self.asked) <= varying.keys():
            return ""
        cells = self.t.names(term.cell for term in varying)
        verb = "are" if self.verb == "be" else self.verb
        return f"That works only if {cells}, in that order, {verb} {', or '.join(map(listed, found))}. "

    def _refusals(self) -> str:
        """Why what is lost cannot be: the others cannot make up its remainder, or could only with a clash."""
        groups: dict[tuple[Term, str], list[Share]] = {}
        for term in self.asked:
            for _, same in groupby(self.lost(term), key=lambda share: share.value):
                shares = list(same)
                cells = [shares if other == term else own for other, own in self.shares.items()]
                why = spoilt(self.t, self.congruence, cells, term.cell) if self.fit(term, shares) else ""
                groups.setdefault((term, why), []).extend(shares)
        return "".join(f"{capital(self._refusal(term, shares, why))}. " for (term, why), shares in groups.items())

    def _refusal(self, term: Term, shares: list[Share], why: str) -> str:
        """`r1c1 = 5, which counts 10, would need…`, or `the others leave r1c1 to count…`."""
        case = case_of(self.t, term, shares)
        if not why and len(self.needs(term)) > _FEW_CANDIDATES and (fit := self.fit(term, self.shares[term])):
            return f"only a value of {numbers(amounts(fit))} in {self.t.name(term.cell)} can make up the sum"
        if not why:
            wanted = self._wanted(self.needs(term))
            return f"the others leave {self.t.name(term.cell)} to {self.verb} {wanted}, which rules out {case}"
        if term not in self.others and any(share.amount != share.value for share in shares):
            case += f", which {'adds' if self.verb == 'be' else self.verb + 's'} {either(amounts(shares))},"
        return f"{case} {why}"


class _Values(_Sum):
    """A line or a box, by its cells' values."""

    def setting(self, opening: str) -> str:
        t, modulus = self.t, self.congruence.modulus
        if not self.others:
            return f"{opening}.{self._zones(list(self.shares))}"
        empty = [term for term in self.others if live(t, term.cell) == 1]
        idle = [
            term
            for term in self.others
            if term not in empty and len(amounts(self.shares[term])) > 1
            if not any(share.amount % modulus for share in self.shares[term])
        ]
        adding = [term for term in self.others if term not in (*empty, *idle)]
        wide = [term for term in adding if live(t, term.cell).bit_count() > _MANY_CANDIDATES]
        clauses = [self._worth(term) for term in adding if term not in wide]
        clauses += grouped(t, {term.cell: f"counts {numbers(amounts(self.shares[term]))}" for term in wide})
        made = totals(self.shares[term] for term in adding)
        if adding[1:] and len(made) <= _FEW_TOTALS and (self.alone or not made[1:]):
            clauses = [f"{listed(clauses)}, making {either(made)}"]
        if idle:
            each = " each" * bool(idle[1:])
            counts = f"{each} count{'s' * (not each)} a multiple of {modulus}"
            doubt = ", doubled or not" * any(self.sides(term) == IN | OUT for term in idle)
            clauses.append(listed(shown(t, term.cell) for term in idle) + counts + doubt)
        clauses += grouped(t, {term.cell: "is empty" for term in empty})
        zones = self._zones([term for term in self.shares if term not in (*empty, *idle)])
        return f"{zones} {opening}{',' if len(self.shares) > 1 else ':'} {joined(clauses)}.".lstrip()

    def _zones(self, terms: list[Term]) -> str:
        """A sentence, with a space before it, on which of these cells are doubled and why."""
        claims = {}
        for term in terms:
            if term.zone is not None and single(self.sides(term)) and not (term == self.alone and self._blind(term)):
                owner = zone_owner(self.t, term.cell) if self.sides(term) == IN else None
                claims[term.cell] = zone_claim(self.sides(term))
                if self.sides(term) == OUT and all_found(self.t.model, self.t.known):
                    claims[term.cell] = "touches no S-cell"
                if owner is not None:
                    claims[term.cell] = "is an S-cell" if owner == term.cell else f"is in {self.t.name(owner)}'s zone"
        named = " ".join(claims.values())
        claims = {cell: text for cell, text in claims.items() if f"{self.t.name(cell)}'s" not in named}
        return f" {joined(grouped(self.t, claims))}." if claims else ""

    def _worth(self, term: Term) -> str:
        """`r1c2 counts 2×3 = 6`, `r1c2 (1 or 2, doubled or not) counts 1, 2 or 4`."""
        t, mask, made = self.t, live(self.t, term.cell), amounts(self.shares[term])
        name = t.name(term.cell) + f", passed {term.outside} times," * (term.outside > 1)
        if not t.model.board.scells and term.outside == 1:
            return f"{name} is {options(t, mask)}"
        if not made:
            return f"{name} is an S-cell out of the zones"
        if single(mask) and single(self.sides(term)):
            total = self.contents.totals_of(mask)[0]
            return f"{name} counts {f'{made[0] // total}×{total} = ' * (made[0] != total)}{made[0]}"
        if term.outside == 1 and self.sides(term) == OUT and not mask & self.contents.double:
            return f"{name} is {options(t, mask)}"
        doubt = ", doubled or not" * (self.sides(term) == IN | OUT)
        return f"{name} ({options(t, mask)}{doubt}) counts {numbers(made)}"

    def fitting(self, term: Term, wanted: list[int]) -> str:
        plain, doubled = self._totals(term.outside, term), self._totals(term.inside, term)
        noun = "a digit total" if live(self.t, term.cell) & self.contents.double else "a digit"
        if term.zone is not None and plain == doubled:
            return ", doubled or not" * (self.sides(term) == IN | OUT)
        if self.sides(term) == IN | OUT:
            takes = [f"{either(fit)} {how}" for fit, how in ((plain, "undoubled"), (doubled, "doubled")) if fit]
            return f", which takes {', or '.join(takes)}" if takes else ""
        fit = doubled if self.sides(term) == IN else plain
        if not fit or self.sides(term) == OUT and term.outside == 1:
            return ""
        if self.sides(term) == OUT:
            return f", which over {term.outside} passes takes {noun} of {either(fit)}"
        return f": twice {either(fit)}" + ", or nothing" * (0 in wanted and live(self.t, term.cell) & 1)


class _Side(_Sum):
    """The digits of a box that lie on one side of the zones' border."""

    def setting(self, opening: str) -> str:
        t, where = self.t, IN if self.congruence.terms[0].inside else OUT
        surely = [term for term in self.shares if self.sides(term) == where]
        perhaps = [term for term in self.shares if self.sides(term) == IN | OUT]
        lying, rest = ("in zones", "out") if where == IN else ("out of the zones", "in zones")
        found = [t.cells(term.cell for term in surely)] * bool(surely)
        found += [f"perhaps {t.cells(term.cell for term in perhaps)}"] * bool(perhaps)
        text = f"{opening}, the cells {lying} are {', and '.join(found) or 'none'}; the rest are {rest}."
        fixed = [term for term in surely if term in self.others and single(live(t, term.cell))]
        digits = [d for term in fixed for v in members(live(t, term.cell)) for d in t.model.board.contents[v]]
        added = f"make {' + '.join(map(str, digits))} = " if digits[1:] else "is "
        clauses = [f"the known digit{'s' * len(digits[1:2])} there {added}{sum(digits)}"] if digits else []
        unsettled = [term for term in (*surely, *perhaps) if term in self.others and term not in fixed]
        unsettled = [term for term in unsettled if live(t, term.cell) != self.contents.empty]
        if self.alone:
            clauses += [f"{shown(t, term.cell)} adds {either(amounts(self.shares[term]))}" for term in unsettled]
        else:
            clauses += grouped(t, {term.cell: f"is {options(t, live(t, term.cell))}" for term in unsettled})
        return f"{text} {capital(joined(clauses))}." if clauses else text

    def _demand(self, term: Term) -> str:
        if list(self.t.conclusions) != [term.zone]:
            return super()._demand(term)
        (mask,) = self.t.conclusions.values()
        goal, counted = self._wanted([self.congruence.target]), term.inside if mask == IN else term.outside
        cell = f"without {self.t.name(term.cell)}" if counted else f"with {shown(self.t, term.cell)}"
        return f"The sum cannot be {goal} {cell}, so that cell {zone_claim(mask)}."
