"""Words the equation of one sum, and the arguments about its last terms and its remainders."""

from collections.abc import Iterable, Sequence

from explainer.model.argument import LastTerms, Residue, Totals
from explainer.model.bits import highest, lowest, mask_of, members, single
from explainer.model.constraints import Sum, Var
from explainer.model.inference import Inference
from explainer.model.law import Law
from explainer.model.phrases import capital, either, framed, grouped, listed, spans, spelled
from explainer.propagate.filters.sums import cliques
from explainer.render.sentences.facts import joined
from explainer.render.sentences.words import Words, tell

WRITTEN_OUT = 5  # terms; more are written in groups
MOST_SHOWN = 4  # numbers in a piece of working
_LONGEST_RECALLED = 9  # terms
_TWO_TO_ONE = "where two cells add up to one digit, neither can be {top}, and that digit is {least}"

Terms = dict[Var, int]


def terms_of(total: Sum) -> Terms:
    return dict(zip(total.vars, total.weights))


def has_its_total(total: Sum) -> bool:
    """Whether the clue's name says what it makes, as "the 15 cage" does."""
    return bool(total.source.among[0]) and set(total.weights) == {1} and total.low == total.high


def added(w: Words, terms: Terms, in_order: bool = False) -> str:
    """`r1c1 + 2×r1c2`, whatever the terms' signs. A long sum has those together that see each other."""
    found = []
    for weight in dict.fromkeys(map(abs, terms.values())):
        some = [var for var in terms if abs(terms[var]) == weight]
        is_long = len(terms) > WRITTEN_OUT and not in_order
        for group in sorted(cliques(sorted(some), w.position.view.peers)) if is_long else [some]:
            names = list(map(w.name, sorted(group) if is_long else group))
            names = grouped(names) if is_long and (in_a_line(w, group) or len(terms) > 2 * _LONGEST_RECALLED) else names
            found += [f"{weight}×" * (weight > 1) + name for name in names]
    return " + ".join(found)


def in_a_line(w: Words, cells: Sequence[Var]) -> bool:
    """Whether their names show that they share a row or a column."""
    return all(map(w.model.is_cell, cells)) and any(len(set(line)) == 1 for line in zip(*map(w.board.place, cells)))


def _number(number: int) -> str:
    return str(number).replace("-", "−")


def calculation(numbers: Sequence[int]) -> str:
    """`18 − 5`; or nothing, if there is nothing to work out."""
    numbers = sorted(filter(None, numbers), key=lambda number: number < 0)
    if len(numbers) > MOST_SHOWN:
        numbers = list(filter(None, (sum(n for n in numbers if n * sign > 0) for sign in (1, -1))))
    if len(numbers) < 2 or numbers[0] < 0:
        return ""
    return " ".join([str(numbers[0]), *(("− " if n < 0 else "+ ") + str(abs(n)) for n in numbers[1:])])


def working(numbers: Sequence[int]) -> str:
    """`18 − 5 = 13`"""
    return framed("", calculation(numbers), " = ") + _number(sum(numbers))


def oriented(total: Sum, cells: Iterable[Var]) -> int:
    """-1 if the sum reads better the other way round, as all these terms are taken away."""
    return -1 if all(terms_of(total)[cell] < 0 for cell in cells) else 1


def left_over(w: Words, total: Sum, cells: Sequence[Var]) -> list[int]:
    """The sum's total, and its settled terms taken over to that side."""
    end = total.high if total.high is not None else total.low or 0
    return [end, *(-weight * w.value(var) for var, weight in terms_of(total).items() if var not in cells)]


def constants(numbers: Sequence[int]) -> list[list[str]]:
    """What is `left_over`, as the numbers that stand on the left of an equation and those on its right."""
    more = [[str(abs(n)) for n in numbers if n * side > 0] for side in (-1, 1)]
    if len(numbers) > MOST_SHOWN or all(more) or numbers[0]:
        return [[str(abs(sum(numbers)))] * (sum(numbers) * side > 0) for side in (-1, 1)]
    return more


def equation(w: Words, total: Sum, cells: Sequence[Var], in_order: bool = False) -> str:
    """The sum on these cells, with its other terms put in: `r1c1 + r1c2 = 18 − 5 = 13`, `r1c1 + 5 = r1c2`."""
    sign = oriented(total, cells)
    numbers = [sign * number for number in left_over(w, total, cells)]
    left, right = ({c: terms_of(total)[c] for c in cells if terms_of(total)[c] * sign * side > 0} for side in (1, -1))
    relation = "=" if total.low == total.high else "≤" if (total.high is not None) == (sign > 0) else "≥"
    if not right:
        text = f"{added(w, left, in_order) or 0} {relation} {working(numbers)}"
    else:
        text = f" {relation} ".join(
            " + ".join([added(w, side, in_order), *extra]) for side, extra in zip((left, right), constants(numbers))
        )
    if total.low is not None and total.high is not None and total.low != total.high:
        text += f" and {'≥' if sign > 0 else '≤'} {_number(sum(numbers) - sign * (total.high - total.low))}"
    return text


def place(w: Words, total: Sum) -> str:
    """`in the 15 cage at r1c1`, `by step 4`."""
    source = total.source
    return f"{source.law.at if source.name else 'by'} {w.clue(total)}" + ", as far as it shows" * bool(source.hides)


def stating(w: Words, total: Sum, cells: Sequence[Var], in_order: bool = False) -> str:
    """The sentence that says what the sum asks of these cells, with a space after it; nothing if that was just said."""
    cells = cells if in_order else [var for var in total.vars if var in cells]
    text, last = equation(w, total, cells, in_order), w.memory.clue
    if w.again((total, text)):
        return ""
    if not w.memory.is_new((total, text)):
        return f"Recall that {text}. "
    return _left_one(w, total, cells) + _stated(w, total, cells, in_order, text, last)


def circle_of(total: Sum) -> Var | None:
    """The one cell that all the rest of a clue adds up to, if the clue has a word for it."""
    whole, *more = [var for var, weight in terms_of(total).items() if weight != 1] or total.vars
    is_whole = not more and terms_of(total)[whole] == -1 and total.low == total.high == 0
    return whole if is_whole and total.source.law.sides != Law.sides else None


def leading(w: Words, total: Sum, cells: Sequence[Var], named: Iterable[Var]) -> tuple[str, str]:
    """The sentence that `stating` gives; or else `in the 15 cage at r1c1, `, to open the next.

    The clue's name does for its equation if it shows the total, nothing is put in, and the cells will be `named`.
    """
    is_plain = len(cells) == len(total.vars) and len(set(cells).difference(named, [circle_of(total)])) < 2
    if not is_plain or not has_its_total(total) and circle_of(total) is None:
        return stating(w, total, cells), ""
    if w.memory.clue == (total, equation(w, total, cells)):
        return "", ""
    return "", "also, " if w.again(total.source) else f"{place(w, total)}, "


def is_led(w: Words, total: Sum) -> bool:
    """Whether the reader has been given only the clue's name, and not its equation."""
    return w.memory.clue is total.source


def _left_one(w: Words, total: Sum, cells: Sequence[Var]) -> str:
    """The digits that are put into a sum inside a case, where no link has named them."""
    outside, left = w.outside, dict[int, list[Var]]()
    for var in total.vars if outside else ():
        assert outside
        is_named = single(outside.domains[var] & w.memory.case.get(var, -1)) or w.position.placed >> var & 1
        if var not in cells and var not in w.supposed and w.model.is_cell(var) and not is_named:
            left.setdefault(w.value(var), []).append(var)
            w.memory.case = w.memory.case | {var: w.left(var)}
    return framed("That leaves ", listed(f"only {digit} for {w.cells(some)}" for digit, some in left.items()), ". ")


def _stated(w: Words, total: Sum, cells: Sequence[Var], in_order: bool, text: str, last: object) -> str:
    whole, *more = [var for var, weight in terms_of(total).items() if weight != 1] or cells
    legend = "" if more or not total.source.name else w.model.variables[whole].legend
    if legend and whole in cells and whole not in w.memory.letters:
        w.memory.letters.add(whole)
        return f"Let {w.name(whole)} be {legend}, so {text}. "
    if legend and whole not in cells and last == whole:
        return f"So {text}. "
    if isinstance(last, tuple) and last[0] is total:
        placed = [f"{w.name(var)} = {w.value(var)}" for var in total.vars if var not in cells]
        if MOST_SHOWN < len(cells) < len(total.vars) and set(total.weights) == {1} and not in_order:
            rest = working(left_over(w, total, cells))
            return f"With {listed(placed)}, the other {spelled(len(cells))} make {rest}. "
        digits = "the placed digits" if placed[MOST_SHOWN:] else listed(placed)
        return f"With {digits}, that is {text}. " if placed else f"That is {text}. "
    if isinstance(last, tuple) and isinstance(last[0], Sum) and total.source.name and last[0].source == total.source:
        return capital(f"{total.source.law.at} the same line, {text}. ")
    if 2 < len(cells) == len(total.vars) and not in_order and has_its_total(total):
        return f"Take the {spelled(len(cells))} cells of {w.clue(total)}. "
    if len(cells) > MOST_SHOWN and not in_order and has_its_total(total):
        return capital(
            f"{w.clue(total)} needs {working(left_over(w, total, cells))} from its other {spelled(len(cells))} cells. "
        )
    if len(cells) > _LONGEST_RECALLED and len(cells) == len(total.vars) and not in_order and min(total.weights) > 0:
        return f"Take the cells of {'the sum from ' * (not total.source.name)}{w.clue(total)}. "
    if total.source.hides or not total.source.name:
        if not total.source.name and len(total.vars) - len(cells) >= MOST_SHOWN - 1:
            is_earlier = w.memory.results.get(total, w.memory.step) != w.memory.step
            return f"The sum {f'from {w.clue(total)}' if is_earlier else 'above'} now leaves {text}. "
        return capital(f"{place(w, total)}, {text}. ")
    starts = [clue.cells[:1] for clue in w.model.puzzle.clues if clue.line in total.source.lines]
    if not more and whole not in cells and (whole,) not in starts:  # the clue's name does not show where its total is
        if legend := w.model.variables[whole].legend:
            if not w.memory.is_new((legend, w.value(whole))):
                return capital(f"{w.clue(total)} also gives {text}. ")
            return capital(f"{legend} is {w.value(whole)}{w.since([whole])}, so {text}. ")
        if w.model.is_cell(whole):
            return f"With {w.name(whole)} = {w.value(whole)}, {w.clue(total)} gives {text}. "
    is_rest = len(cells) < len(total.vars) and has_its_total(total)
    return capital(f"{w.clue(total)} {'leaves' if is_rest else 'gives'} {text}. ")


def two_to_one(sums: Sequence[tuple[Words, Inference]]) -> str:
    """One item of an opening list, for all the clues on which two cells add up to one other."""
    w, apart = sums[0][0], dict[str, set[bool]]()
    for total in (total for _, inference in sums if isinstance(total := inference.cites[0], Sum)):
        _, *pair = sorted(total.vars, key=terms_of(total).__getitem__)
        apart.setdefault(total.source.law.bare or _TWO_TO_ONE, set()).add(w.sees(*pair))
    sentences = []
    for template, kinds in apart.items():
        least = "at least 1 + 2 = 3" if all(kinds) else "not 1"
        more = " Two cells that see each other make at least 1 + 2 = 3." * (len(kinds) > 1)
        sentences.append(f"{capital(template.format(top=w.board.digits[-1], least=least))}.{more}")
    return " ".join(sentences)


def is_equality(total: Sum) -> bool:
    return sorted(total.weights) == [-1, 1] and total.low == total.high == 0


@tell.register
def _last_terms(node: LastTerms, w: Words) -> str:
    left = _left_one(w, node.total, node.cells) if len(node.cells) == 1 else ""
    return left + capital(_balance(node, w)) if left else _balance(node, w)


def _balance(node: LastTerms, w: Words) -> str:
    total, cells = node.total, node.cells
    if not cells:
        made = sum(weight * w.value(var) for var, weight in terms_of(total).items())
        known = w.clauses({var: w.mask(var) for var in total.vars})
        out = abs(made - left_over(w, total, total.vars)[0])
        return f"{place(w, total)}, {equation(w, total, total.vars)}. But {known}, which is {out} out."
    if len(cells) == 1 and (legend := w.model.variables[cells[0]].legend) and total.source.name and w.is_lasting:
        if cells[0] not in w.memory.letters and terms_of(total)[cells[0]] == -1 and total.low == total.high:
            w.again(cells[0])
            return f"{legend} is {working([-number for number in left_over(w, total, cells)])}."
    if len(cells) == 1:
        text = f"{place(w, total)}, {equation(w, total, cells)}"
        if w.conclusions is None and not w.ending:
            return f"{text}, which it cannot be" + framed(": ", w.facts()) + "."
        is_exact = total.low == total.high and abs(terms_of(total)[cells[0]]) == 1 and not w.ending
        if is_exact and (w.position.supposed or not w.model.is_cell(cells[0])):
            return f"{text}."
        if is_exact and len(total.vars) > 1:
            numbers = [oriented(total, cells) * number for number in left_over(w, total, cells)]
            if not total.source.name and w.memory.results.get(total, w.memory.step) < w.memory.step - 1:
                recalled = f"by {w.clue(total)}, {equation(w, total, total.vars)}"
                return f"{recalled}. All but one are placed, which leaves {w.result()}."
            if not total.source.name:
                return f"the sum from {w.clue(total)} leaves {working(numbers)} for its last cell: {w.result()}."
            return f"{place(w, total)}, the last cell takes {working(numbers)}: {w.result()}."
        return w.so(text)
    if w.conclusions and w.conclusions.keys() == set(cells) and not w.ending:
        w = w.but(they=cells)
    apart = f"{'they' if w.they else 'the two'} {w.share(cells)}" * node.apart
    if is_equality(total) and not total.source.name:
        opening = f"{w.name(cells[0])} equals {w.name(cells[1])} ({w.clue(total)}). " * (not w.again(total))
    else:
        opening = stating(w, total, cells)
    if is_equality(total) and len(w.premises) == 1 and w.conclusions and not w.ending:
        ((cell, mask),), (other, *_) = w.premises.items(), w.conclusions
        if other != cell and w.conclusions[other] == mask and not single(w.known[other] & mask):
            also = f"neither is {w.name(other)}" if w.is_denial(cell, mask) else f"{w.name(other)} is too"
            known = capital(w.news())
            return f"{opening}{known}, so {w.result() if cell in w.memory.sighted else also}."
    reason = listed(filter(None, [w.news(), apart]))
    if w.conclusions is None and not w.ending:
        return f"{opening}But {reason}." if reason else f"{opening}No two digits do that."
    if reason and (text := _out_of_range(node, w, reason)):
        return opening + text
    return opening + capital(w.so(reason)) if reason else f"{opening}So {w.result()}."


def _out_of_range(node: LastTerms, w: Words, reason: str) -> str:
    """The result, where some digits go by what the other cell lacks, and some are too big or too small anyway."""
    total, shown = node.total, w.conclusions or {}
    if len(shown) != 1 or w.ending or total.low != total.high or not w.board.contents.one_digit:
        return ""
    ((cell, kept),), terms = shown.items(), terms_of(total)
    other, end = sum(node.cells) - cell, sum(left_over(w, total, node.cells))
    if not all(map(w.model.is_cell, node.cells)) or abs(terms[other]) != 1 or not w.is_denial(other, w.mask(other)):
        return ""
    needs = {digit: (end - terms[cell] * digit) * terms[other] for digit in members(w.known[cell] & ~kept)}
    beyond = mask_of(digit for digit, need in needs.items() if need not in w.board.digits)
    if not beyond or len(needs) > MOST_SHOWN or not (rest := mask_of(needs) & ~beyond):
        return ""
    if node.apart or cell in w.premises:
        return ""
    if highest(rest) > lowest(beyond) and highest(beyond) > lowest(rest):
        return ""
    first = f"So {w.name(cell)} is not {w.digits(beyond)}"
    return f"{first}. {capital(reason)}, so {w.name(cell)} is not {w.digits(rest)} either{w.leaving(shown)}."


def makes(w: Words, node: Totals) -> str:
    """`r1c1 and r1c2 can make only 5, 8 or 9`"""
    facts = w.facts(node.cells)
    amounts = either(spans(node.makes)) if node.makes[4:] else either(node.makes)
    return f"{facts}, so " * bool(facts) + f"{added(w, dict.fromkeys(node.cells, 1))} is {amounts}"


@tell.register
def _totals(node: Totals, w: Words) -> str:
    cells = [var for var in node.total.vars if var in node.cells or not single(w.mask(var))]
    opening = stating(w, node.total, cells)
    is_alike = set(cells) == set(node.cells) and len({(w.mask(c), terms_of(node.total)[c]) for c in cells}) == 1
    if w.conclusions is None and not w.ending and is_alike and node.makes[MOST_SHOWN:] and w.shared(cells):
        return f"{opening}But {w.facts()}, and no {spelled(len(cells))} of those digits make that."
    text = opening + capital(makes(w, node))
    if w.conclusions is None and not w.ending:
        return f"{text}, and none of those fits" + framed(", as ", w.facts()) + "."
    return f"{text}. So {w.result()}."


@tell.register
def _residue(node: Residue, w: Words) -> str:
    terms, modulus = terms_of(node.total), node.modulus
    cells = [var for var in terms if var == node.cell or not single(w.mask(var))]
    opening, term = stating(w, node.total, cells), added(w, {node.cell: terms[node.cell]})
    whole = {var: terms[var] for var in cells if terms[var] % modulus == 0}
    kind = "even" if modulus == 2 else f"a multiple of {modulus}"
    known = joined(list(filter(None, [f"{added(w, whole)} is {kind}" * bool(whole), w.facts()])))
    if modulus == 2:
        return opening + capital(w.so(known))
    remainder = node.remainder if terms[node.cell] > 0 else -node.remainder % modulus
    return opening + capital(
        f"{known}, so {term} is {f'{remainder} more than ' * bool(remainder)}{kind}: {w.result()}."
    )
