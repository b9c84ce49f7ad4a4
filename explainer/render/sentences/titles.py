"""What a guide calls each kind of argument."""

from explainer.model import argument as tree
from explainer.model.bits import single
from explainer.model.constraints import Sum
from explainer.model.contents import KINDS, SCELL
from explainer.model.equalities import Homes, Leftovers, TwinPointing
from explainer.model.equations import Worked
from explainer.model.multiples import Multiple
from explainer.model.schemes import schemes
from explainer.plan.parts import Part
from explainer.render.sentences.counts import SETS

_FISH = {2: "X-wing", 3: "Swordfish", 4: "Jellyfish"}
ON_A_CLUE = "Digit a house puts on a clue"
ON_ANOTHER = "Digit one clue puts on another"
REQUIRED = "Digit a clue must hold"
_SMALL_SET = 5
_RING = 16
_KINDS = {1 << kind: name for kind, name in KINDS.items()}


def title(part: Part) -> str:
    if part.branches:
        return "Cases" if part.branches[1:] else "Contradiction"
    return title_of(node, part.before.board.digits) if (node := part.inference.argument) else "Naked single"


def title_of(node: tree.Argument, digits: tuple[int, ...]) -> str:
    match node:
        case tree.Lemma(law=law) | Worked(law=law):
            return law.technique
        case tree.Clash(argument=inner):
            return title_of(inner, digits)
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
            return "Pair that a clue cannot hold"
        case tree.Trials(branches=(tree.Branch(argument=tree.Bound() as inner), *_)):
            return title_of(inner, digits)
        case tree.Holding(need=need):
            return ON_A_CLUE if need.by.source.house else ON_ANOTHER
        case tree.Fillings(clue=clue) | tree.Trials(clue=clue) | tree.Cases(clue=clue):
            sums = all(isinstance(piece, Sum) for piece in clue.pieces)
            return clue.source.law.technique + " combinations" * sums
        case tree.Pointing(need=need):
            return _pointing(need)
        case tree.Repeat(digit=symbol) if symbol in KINDS:
            return f"Repeated {KINDS[symbol]}"
        case Multiple(clue=clue):
            return clue.source.law.technique
        case tree.NakedSet(digits=symbols) if single(symbols):
            return "One S-cell a house" if symbols == 1 << SCELL else "Held digit"
        case tree.NakedSet(digits=symbols, cells=cells):
            return f"Naked {SETS[symbols.bit_count()]}" + " with an S-cell" * (len(cells) < symbols.bit_count())
        case tree.HiddenSet(digits=symbols, places=cells):
            return f"Hidden {SETS[symbols.bit_count()]}" if cells[1:] else "Two digits, one cell"
        case tree.Fish(needs=needs):
            return _FISH[len(needs)] if all(need.by.source.house for need in needs) else "Fish with clues"
        case tree.Colouring(kinds=kinds):
            return next(f"{each.name.capitalize()} colouring" for each in schemes(digits) if each.kinds == kinds)
        case Homes(twins=twins):
            return "Where do these digits go?" if twins[1:] else "Where does this digit go?"
        case TwinPointing(unlike=results):
            return "Cells that differ" if results else "Equal cells"
        case Leftovers():
            size = len(node.sides[0])
            ring = size == _RING and any(house.source.house in ("r3", "c3") for house in node.added + node.taken)
            return "Law of leftovers" if size <= _SMALL_SET else "Phistomefel ring" if ring else "Set equivalence"
        case tree.Chain():
            return _chain(node)
    return _PLAIN.get(type(node)) or node.title


_PLAIN = {
    tree.Crowd: "Squeeze",
    tree.Emptied: "No digit left",
    tree.Repeat: "Repeated digit",
    tree.Quota: "House quota",
    tree.Wing: "XYZ-wing",
}


def _addition(node: tree.Addition) -> str:
    signs = [each.times > 0 for each in node.addends if not isinstance(each.total, Sum)]
    if node.tight:
        return "Tight sum"
    if len(set(signs)) == 2 and len(signs) > 3:
        return "Set equivalence sum"
    return "Innies and outies" if signs else "Combined sums"


def _pointing(need: tree.Need) -> str:
    if need.reason:
        own = isinstance(need.reason, tree.Lemma) and need.reason.law.whole and single(need.digits)
        return need.reason.law.technique if own and isinstance(need.reason, tree.Lemma) else REQUIRED
    if need.digits in _KINDS and need.places:
        return f"{'Pointing' if need.places[1:] else 'Last place for the'} {_KINDS[need.digits]}"
    if len(need.places) < 2:
        return "Hidden single" if need.places else "No place for a digit"
    return "Claiming" if need.by.source.house[:1] in ("r", "c") else "Pointing"


def _chain(node: tree.Chain) -> str:
    if len({spot.digit for link in node.links for spot in (link.start, link.end)}) == 1:
        return "Turbot fish" if len(node.links) == 2 else "Single-digit colouring"
    if node.is_wing:
        return "W-wing" if node.links[1].house else "XY-wing"
    return "Short chain"
