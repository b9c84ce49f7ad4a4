"""What a guide calls each kind of argument."""

from explainer.model import argument as tree
from explainer.model.bits import single
from explainer.model.constraints import Sum
from explainer.model.contents import KINDS, SCELL
from explainer.model.equalities import Homes, Leftovers, TwinPointing
from explainer.model.equations import Worked
from explainer.model.multiples import Multiple
from explainer.model.phrases import capital
from explainer.model.schemes import schemes
from explainer.plan.parts import Part
from explainer.render.sentences.counts import SETS

_FISH = {2: "X-wing", 3: "swordfish", 4: "jellyfish"}
ON_A_CLUE = "digit a house puts on a clue"
ON_ANOTHER = "digit one clue puts on another"
REQUIRED = "digit a clue must hold"
_SMALL_SET = 5
_RING = 16
_KINDS = {1 << kind: name for kind, name in KINDS.items()}
_FOR_SOLVERS = {  # a saved guide and `teach` keep the names on the left
    ON_A_CLUE: "digit forced onto a clue",
    ON_ANOTHER: "digit forced onto a clue",
    "a digit brings its partner": "forced partner digit",
    "fish with clues": "fish pattern through clues",
    "house quota": "counting a house's digits",
    "shared combinations": "overlapping clues",
    "tight sum": "min/max sum",
}


def shown(name: str) -> str:
    """What the Markdown calls a technique, where its own name would tell a solver little."""
    return capital(_FOR_SOLVERS.get(name.lower(), name))


def title(part: Part) -> str:
    return capital(name_of(part))


def title_of(node: tree.Argument, digits: tuple[int, ...]) -> str:
    return capital(_name(node, digits))


def name_of(part: Part) -> str:
    """For the middle of a sentence. A name that a rule supplies keeps its capital."""
    if part.branches:
        return "cases" if part.branches[1:] else "contradiction"
    return _name(node, part.before.board.digits) if (node := part.inference.argument) else "naked single"


def _name(node: tree.Argument, digits: tuple[int, ...]) -> str:
    match node:
        case tree.Lemma(law=law) | Worked(law=law):
            return law.technique
        case tree.Clash(argument=inner):
            return _name(inner, digits)
        case tree.LastTerms(total=total) | tree.Totals(total=total):
            return total.source.law.technique + " total" * (bool(total.source.lines) and len(total.vars) > 2)
        case tree.Bound(total=total):
            return f"{total.source.law.technique} bounds"
        case tree.Residue(total=total, modulus=modulus):
            return f"{total.source.law.technique} {'parity' if modulus == 2 else 'remainders'}"
        case tree.Addition():
            return _addition(node)
        case tree.Cases(need=tree.Need(), clue=clue) if clue.source.law.technique != "Shut out":
            return ON_A_CLUE
        case tree.Cases(clue=clue, branches=branches, need=None) if branches[0].given.cells[0] not in clue.vars:
            return "pair that a clue cannot hold"
        case tree.Trials(branches=(tree.Branch(argument=tree.Bound() as inner), *_)):
            return _name(inner, digits)
        case tree.Holding(need=need):
            return ON_A_CLUE if need.by.source.house else ON_ANOTHER
        case tree.Fillings(clue=clue) | tree.Trials(clue=clue) | tree.Cases(clue=clue):
            sums = all(isinstance(piece, Sum) for piece in clue.pieces)
            return clue.source.law.technique + " combinations" * sums
        case tree.Pointing(need=need):
            return _pointing(need)
        case tree.Repeat(digit=symbol) if symbol in KINDS:
            return f"repeated {KINDS[symbol]}"
        case Multiple(clue=clue):
            return clue.source.law.technique
        case tree.NakedSet(digits=symbols) if single(symbols):
            return "one S-cell a house" if symbols == 1 << SCELL else "held digit"
        case tree.NakedSet(digits=symbols, cells=cells):
            return f"naked {SETS[symbols.bit_count()]}" + " with an S-cell" * (len(cells) < symbols.bit_count())
        case tree.HiddenSet(digits=symbols, places=cells):
            return f"hidden {SETS[symbols.bit_count()]}" if cells[1:] else "two digits, one cell"
        case tree.Fish(needs=needs):
            return _FISH[len(needs)] if all(need.by.source.house for need in needs) else "fish with clues"
        case tree.Colouring(kinds=kinds):
            return next(f"{each.name} colouring" for each in schemes(digits) if each.kinds == kinds)
        case Homes(twins=twins):
            return "where do these digits go?" if twins[1:] else "where does this digit go?"
        case TwinPointing(unlike=results):
            return "cells that differ" if results else "equal cells"
        case Leftovers():
            size = len(node.sides[0])
            ring = size == _RING and any(house.source.house in ("r3", "c3") for house in node.added + node.taken)
            return "law of leftovers" if size <= _SMALL_SET else "Phistomefel ring" if ring else "set equivalence"
        case tree.Chain():
            return _chain(node)
    return _PLAIN.get(type(node)) or node.title


_PLAIN = {
    tree.Crowd: "squeeze",
    tree.Emptied: "no digit left",
    tree.Repeat: "repeated digit",
    tree.Quota: "house quota",
    tree.Wing: "XYZ-wing",
}


def _addition(node: tree.Addition) -> str:
    signs = [each.times > 0 for each in node.addends if not isinstance(each.total, Sum)]
    if node.tight:
        return "tight sum"
    if len(set(signs)) == 2 and len(signs) > 3:
        return "set equivalence sum"
    return "innies and outies" if signs else "combined sums"


def _pointing(need: tree.Need) -> str:
    if need.reason:
        own = isinstance(need.reason, tree.Lemma) and need.reason.law.whole and single(need.digits)
        return need.reason.law.technique if own and isinstance(need.reason, tree.Lemma) else REQUIRED
    if need.digits in _KINDS and need.places:
        return f"{'pointing' if need.places[1:] else 'last place for the'} {_KINDS[need.digits]}"
    if len(need.places) < 2:
        return "hidden single" if need.places else "no place for a digit"
    return "claiming" if need.by.source.house[:1] in ("r", "c") else "pointing"


def _chain(node: tree.Chain) -> str:
    if len({spot.digit for link in node.links for spot in (link.start, link.end)}) == 1:
        return "turbot fish" if len(node.links) == 2 else "single-digit chain"
    if node.is_wing:
        return "W-wing" if node.links[1].house else "XY-wing"
    return "short chain"
