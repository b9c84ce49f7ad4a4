"""Words a chain of ties, and what a clue makes of its two ends."""

from explainer.model.phrases import capital
from explainer.model.ties import TiedEnds
from explainer.render.sentences.facts import joined
from explainer.render.sentences.lemmas import filled
from explainer.render.sentences.words import Words, tell

_RELATIONS = ("differ in parity", "have the same parity")


@tell.register
def _tied_ends(node: TiedEnds, w: Words) -> str:
    facts = w.facts()
    ties = joined([f"{w.names(tie.cells)} {_RELATIONS[tie.alike]} (by {w.clue(tie.by)})" for tie in node.ties])
    ends = f"so {w.names((node.ties[0].cells[0], node.ties[-1].cells[1]))} {_RELATIONS[node.alike]}"
    result = f"then {filled(node.law.says, node, w)}, so {w.result()}"
    return " ".join(f"{capital(text)}." for text in (facts, ties, ends * bool(node.ties[1:]), result) if text)
