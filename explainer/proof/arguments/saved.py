"""Checks the argument that a saved guide gives for one inference."""

from collections.abc import Sequence

from explainer.model.argument import Argument, Cases, Cited, Fillings, Fish, Holding, Lemma, Pointing, is_direct, nodes
from explainer.model.constraints import Var
from explainer.model.equalities import Shared, TwinPointing
from explainer.model.saved import Json, Names
from explainer.model.saved_arguments import ArgumentReader
from explainer.proof.arguments import Goal, Oracle, Setting, check
from explainer.proof.arguments.setting import require
from explainer.proof.claims import Claim


def check_saved(oracle: Oracle, names: Names, peers: Sequence[int], part: Json, claim: Claim) -> bool:
    """`claim` is what the inference cites, assumes and concludes. Raises `Flaw` unless its argument shows that.

    Says whether the argument is arithmetic alone: a lemma or a long clue could be about too much at once.
    """
    model, written = oracle.model, part["argument"]
    if part.get("cases"):
        lengths = [_length([link for link in part["chain"] if link["case"] == i]) for i in range(len(part["cases"]))]
        require(written == {"kind": "cases", "form": "look-ahead", "lengths": lengths}, "is not that of its cases")
        return True
    reader = ArgumentReader(model, names, claim.cited)
    node, wider = reader.read(written), reader.facts(written.get("from", {}))
    require(is_direct(node), "is too long to be direct")
    require(not any(claim.premises.get(var, -1) & ~mask for var, mask in wider.items()), "assumes what is not known")
    require(not claim.derives or not claim.conclusions and not claim.impossible, "shows only a part of the step")
    helped = {var: mask | ~claim.premises.get(var, -1) for var, mask in claim.conclusions.items()}
    goal: Goal = None if claim.impossible else claim.derives or helped
    check(node, Setting(model, oracle, peers, claim.cited, claim.premises | wider), goal)
    return not any(_is_open_ended(each, model.board.size) for each in nodes(node))


def _is_open_ended(node: Argument, size: int) -> bool:
    """Whether a search stands behind it, over more variables than a house has cells."""
    read: list[Cited] = []
    named: set[Var] = set()
    if isinstance(node, Fillings):
        read, named = [node.clue], {cell for way in node.ways for part in way for cell in part.cells}
    elif isinstance(node, Shared):
        read = [node.first, node.second]
    elif isinstance(node, Fish):
        read = [need.by for need in node.needs if not need.reason]
    elif isinstance(node, Pointing | Holding | TwinPointing | Cases) and node.need and not node.need.reason:
        read = [node.need.by]
    return isinstance(node, Lemma) or any(len(named.union(*(c.vars for c in clue.pieces))) > size for clue in read)


def _length(links: Sequence[Json]) -> int:
    return sum(_length(link.get("chain", [])) or 1 for link in links)
