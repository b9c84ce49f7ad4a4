"""Words a lemma that shows its working. Its template is the whole text, and has these slots too:

| Slot | Gives |
|---|---|
| `{bars}` | Their clauses as a sentence, with a space after it; or nothing |
| `{bars:clauses}` | The same, for the middle of a sentence |
| `{needs}` | The values that its demands ask for: `4 or 6` |
| `{tried}` | The values that are tried |
| `{ways}` | Its fillings. Its law's `way`, if any, joins some of them, `{0}`, to a last part that they share, `{1}` |
| `{steps}`, `{sum}` | The length of its shortest route, and its legs: `5`; `2 + 2 + 1 = 5` |
"""

from dataclasses import dataclass, replace

from explainer.model.argument import Fillings, Way
from explainer.model.bits import single, union
from explainer.model.phrases import capital, framed
from explainer.model.worked import Worked
from explainer.render.sentences.lemmas import filled
from explainer.render.sentences.ways import options
from explainer.render.sentences.words import Words, tell


@dataclass
class _Clauses:
    clauses: list[str]

    def __format__(self, form: str) -> str:
        clauses = list(filter(None, self.clauses))
        return "; ".join(clauses) if form == "clauses" else "".join(f"{capital(clause)}. " for clause in clauses)


def _ways(w: Words, node: Worked, listed: Fillings) -> str:
    if not node.law.way:
        return options(w, listed)
    groups: dict[str, list[Way]] = {}
    for *way, last in listed.ways:
        groups.setdefault(w.values(last.cells[0], last.values), []).append(tuple(way))
    return ", or ".join(
        node.law.way.format(options(w, replace(listed, ways=tuple(some))), last) for last, some in groups.items()
    )


def _text(node: Worked, w: Words) -> str:
    inside = w.but(supposed={node.tried.cells[0]: node.tried.values}) if node.tried else w
    slots: dict[str, object] = {"bars": _Clauses([_text(bar.reason, inside) for bar in node.bars])}
    if node.demands:
        slots["needs"] = w.values(node.demands[0].needs.cells[0], union(each.needs.values for each in node.demands))
    if tried := node.tried:
        slots["tried"] = w.values(tried.cells[0], tried.values & w.known[tried.cells[0]] or tried.values)
    if node.ways:
        slots["ways"] = _ways(w, node, node.ways)
    if node.legs:
        steps = min((legs.steps for legs in node.legs), key=sum)
        slots["steps"] = sum(steps)
        slots["sum"] = f"{' + '.join(str(n) for n in steps if n)} = {sum(steps)}"
    return filled(node.law.says, node, w, slots)


@tell.register
def _worked(node: Worked, w: Words) -> str:
    if w.conclusions and (node.ways or node.claims):  # the list has been given, so a digit that is left is just placed
        left = {var: mask & w.known[var] for var, mask in w.conclusions.items()}
        w = w.but(conclusions=w.conclusions | {var: mask for var, mask in left.items() if single(mask)})
    text = capital(_text(node, w)).strip()
    return framed("", capital(w.facts(node.aloud)), ". ") + text
