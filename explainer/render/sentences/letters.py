"""Words a stretch that is solved in letters: how it begins and ends, and how the letters are named."""

from collections import Counter

from explainer.model.bits import lowest, members, single
from explainer.model.constraints import Constraint, Distinct, Facts, Sum
from explainer.model.letters import ByLetter, Lettered, Lettering, Naming, Relabelling, Swap, pairs_of
from explainer.model.phrases import counted, dashed, either, framed, listed, spelled
from explainer.render.sentences.sums import equation
from explainer.render.sentences.words import Words, tell

_MOST_NAMED = 4  # clues


@tell.register
def _relabelling(node: Relabelling, w: Words) -> str:
    digits, kept = w.board.digits, [piece for clue in node.kept for piece in clue.pieces]
    start = f"{w.given()}Set aside {_aside(w, kept)} for now."
    if not node.written:
        swaps = listed(f"{a} with {b}" for a, b in zip(digits, reversed(digits)) if a < b)
        return (
            f"{start} The other clues cannot tell high from low: swap {swaps} throughout a solution, and they still "
            "hold. So solve the grid up to that swap, and decide afterwards which way round it goes."
        )
    written = dict(zip(digits, node.written))
    kinds = {pairs: piece.source for piece in kept if (pairs := pairs_of(w.model, piece, w.premises))}
    partners = [
        f"{source.law.technique}: {', '.join(f'{written[a]}–{written[b]}' for a, b in sorted(pairs) if a < b)}."
        for pairs, source in kinds.items()
        if len({a == b for a, b in pairs}) > 1 or len(pairs) < len(digits) ** 2 - len(digits) and _differ(pairs)
    ]
    if not partners:
        return f"{start} Nothing else says which digit is which, so solve in letters, and name them afterwards."
    steady = listed(label for digit, label in written.items() if label == str(digit))
    return " ".join(
        [
            f"{start} The other clues say only which digits are partners, so solve the grid in letters, and name them",
            f"afterwards.{framed(' Only the ', steady, ' needs no letter.')} These are the partners.",
            *partners,
        ]
    )


def _differ(pairs: frozenset[tuple[int, int]]) -> bool:
    return all(a != b for a, b in pairs)


def _aside(w: Words, kept: list[Constraint]) -> str:
    others = [c for c in w.position.view.constraints if not isinstance(c, Distinct) and not c.source.implied]
    sources = {c.source.lines: c.source for c in others if c not in kept}
    partly = {piece.source.lines for piece in kept}
    wide = {c.source.lines for c in others if c not in kept and c.source.name != sources[c.source.lines].name}
    called = {n: f"the “{s.tag}” rule" if n in wide and s.tag else s.name for n, s in sources.items()}
    names = [f"{'the rest of ' * (lines in partly)}{name}" for lines, name in called.items()]
    if len(names) > _MOST_NAMED:
        kinds = Counter(source.tag or "other clue" for source in sources.values())
        lone = {source.tag or "other clue": name for source, name in zip(sources.values(), names)}
        names = [f"the {counted(count, tag)}" if count > 1 else lone[tag] for tag, count in kinds.items()]
    givens = len(w.model.givens)
    return listed([*names, *[f"the given{'s' * (givens > 1)}"] * bool(givens)])


@tell.register
def _naming(node: Naming, w: Words) -> str:
    contents, cell, values = w.board.contents, node.cells[0], node.values[0]
    if node.cells[1:]:
        first, last = (contents.name(lowest(node.values[end])) for end in (0, -1))
        return f"Write **{first} to {last}** for the digits of {w.shared(node.cells)}, in reading order."
    w.stated.update(var for var in w.premises if var != cell)
    if not contents.lettered:
        return f"{w.given()}Either way round will do, so take {w.name(cell)} to be {w.values(cell, values)}."
    if single(values):
        which = "those" if (known := w.given()) else f"the candidates of {w.name(cell)}"
        which = "the rest" if known and w.is_denial(cell, w.mask(cell)) else which
        return f"{known}Nothing yet tells {which} apart, so we may write {w.placing(cell, lowest(values))}."
    rest, taken = w.values(cell, w.left(cell) & ~values, "and"), w.values(cell, values)
    return f"{w.given()}Nothing yet tells {rest} from the others, so we may take {w.name(cell)} to be {taken}."


@tell.register
def _lettered(node: Lettered, w: Words) -> str:
    lettering = w.derives
    assert isinstance(lettering, Lettering)
    if not lettering.labels:
        drawn = " What has been drawn stands either way." * bool(w.conclusions)
        return (
            f"The true grid is this one, or else this one with high and low swapped.{drawn} Bring back the other clues."
        )
    house = w.shared(lettering.key)
    w.memory.aliases = {cell: lettering.labels[lettering.letters[cell]] for cell in lettering.key}
    w.memory.aliases = {cell: label for cell, label in w.memory.aliases.items() if not label.isdigit()}
    text = f"Now bring back the other clues, to find each letter's digit. Keep the letters' candidates in {house}."
    if not lettering.namings:
        return text
    order = [digit for digit in w.board.digits if not lettering.labels[digit].isdigit()]
    order.sort(key=lambda digit: lettering.labels[digit])
    ways = either("".join(str(naming[digit]) for digit in order) for naming in lettering.namings)
    letters = "".join(lettering.labels[digit] for digit in order)
    return f"{text} Only {spelled(len(lettering.namings))} namings keep the partners together: {letters} is {ways}."


@tell.register
def _by_letter(node: ByLetter, w: Words) -> str:
    lettering = node.lettering.pieces[0]
    assert isinstance(lettering, Lettering)
    if node.clue:
        return _rewritten(w, lettering, node.clue.pieces[0]) if w.derives else _tried(w, lettering, node.clue.pieces[0])
    if not w.premises:
        return f"Copy in the {listed(f'{digit}s' for digit in members(lettering.steady))}: {w.result()}."
    (cell, mask), *more = w.premises.items()
    if lettering.labels and not more and single(mask):
        letter, digit = lettering.labels[lettering.letters[cell]], w.digits(mask)
        lead = (
            f"{w.name(cell)} was lettered {letter}, so **{letter} = {digit}**. Write"
            if cell not in lettering.key
            else "Write"
        )
        return f"{lead} **{digit}** in every {letter} cell."
    if not w.premises.keys() >= set(lettering.key):
        return w.so(f"{w.facts()}, and cells that were {'lettered' if lettering.labels else 'filled'} alike are equal")
    if not all(map(single, w.premises.values())):
        return w.so(f"Of the namings, only those with {w.facts()} are left")
    digits = {lettering.letters[cell]: lowest(w.premises[cell]) for cell in lettering.key}
    if not lettering.labels:
        return f"**So {'the grid stands as written' if _is_plain(digits) else 'swap high and low in every cell'}.**"
    return f"Write each letter's digit in its cells: {_named(lettering, w.premises)}."


def _is_plain(digits: dict[int, int]) -> bool:
    return all(letter == digit for letter, digit in digits.items())


def _reading(w: Words, lettering: Lettering, clue: Constraint) -> str:
    labels, cells = lettering.labels or w.board.contents.labels, filter(w.model.is_cell, clue.vars)
    return dashed(labels[lettering.letters[cell]] if cell in lettering.vars else w.name(cell) for cell in cells)


def _rewritten(w: Words, lettering: Lettering, clue: Constraint) -> str:
    if isinstance(w.derives, Sum) and w.derives.low == w.derives.high:
        name = "it also" if w.again((Lettering, clue.source.lines)) else w.clue(clue)
        return f"{name} gives {equation(w, w.derives, w.derives.vars)}."
    text = f"{w.clue(clue)} reads {_reading(w, lettering, clue)}."
    return text * w.memory.is_new(text)  # a clue may have several pieces on the same cells


def _tried(w: Words, lettering: Lettering, clue: Constraint) -> str:
    letters, key = lettering.letters, lettering.key
    live = [n for n in lettering.namings if all(w.mask(cell) >> n[letters[cell]] & 1 for cell in key)]

    def digits(naming: Swap) -> list[int]:
        return [naming[letters[cell]] for cell in clue.vars]

    def outcome(naming: Swap) -> str:
        is_total = isinstance(clue, Sum) and set(clue.weights) == {1}
        return str(sum(digits(naming))) if is_total else dashed(digits(naming))

    def is_fit(naming: Swap) -> bool:
        return not w.rules_out([clue], {cell: 1 << digit for cell, digit in zip(clue.vars, digits(naming))})

    fits = listed(dict.fromkeys(map(outcome, filter(is_fit, live))))
    if not lettering.labels:
        plain, swapped = map(outcome, lettering.namings)
        return f"As written, {w.clue(clue)} has {plain}; swapped, it has {swapped}. {w.so(f'Only {fits} fits')}"
    which = "The namings that are left" if w.premises else "The namings"
    text = f"In letters, {w.clue(clue)} reads {_reading(w, lettering, clue)}."
    shown = w.conclusions or {}
    result = _named(lettering, shown) if all(map(single, shown.values())) else w.result()
    return f"{text} {which} give it {listed(map(outcome, live))}, in turn. Only {fits} fits, so {result}."


def _named(lettering: Lettering, known: Facts) -> str:
    """`A = 1 and B = 9`, from the digits of cells."""
    named = sorted({(lettering.labels[lettering.letters[cell]], lowest(mask)) for cell, mask in known.items()})
    return listed(f"**{label} = {digit}**" for label, digit in named if not label.isdigit())
