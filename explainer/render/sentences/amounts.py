"""Words how sums of amounts, such as values, are added up to a new sum."""

from collections import Counter
from math import gcd

from explainer.model.argument import Addend, Addition
from explainer.model.constraints import Sum, Var
from explainer.model.phrases import capital, framed, listed
from explainer.render.sentences.words import Words
from explainer.rules.layers.values.amounts import written
from explainer.rules.layers.values.equating import asked, side, true_end, unit_of
from explainer.rules.layers.values.houses import HouseTotal


def added_up(node: Addition, w: Words) -> str:
    times = [each.times * (unit_of(w.model, each.total) if isinstance(each.total, Sum) else 1) for each in node.addends]
    running = Counter[Var]()
    for addend in node.addends:
        running.update({var: weight * addend.times for var, weight in addend.terms.items()})
    unit = gcd(*times) * (1 if times[0] > 0 else -1)
    names = Counter(addend.total.source.name for addend in node.addends if addend.total.source.name)
    groups: dict[int, list[str]] = {}
    for addend, count in zip(node.addends, times):
        groups.setdefault(count // unit, []).append(_named(w, addend, names[addend.total.source.name] > 1))
    clauses = [
        f"{'take away' if count < 0 else 'add' if index else 'start from'} {listed(own)}"
        + {1: "", 2: ", twice"}.get(abs(count), f", {abs(count)} times")
        for index, (count, own) in enumerate(sorted(groups.items(), key=lambda group: group[0] < 0))
    ]
    settled = w.clauses({var: 1 << w.value(var) for var, n in running.items() if n and var not in node.result.vars})
    last = framed("as ", settled, ", ") + f"what is left says that {asked(w.model, node.result)}"
    return " ".join(f"{capital(each)}." for each in (*clauses, last))


def _named(w: Words, addend: Addend, shared: bool) -> str:
    """A house or a clue, with what it makes. A name that is `shared` with others would tell nothing."""
    if not isinstance(total := addend.total, Sum):
        return f"the digits of {w.clue(total)} ({sum(w.board.digits)})"
    name = w.clue(total) if total.source.name else f"the sum from {w.clue(total)}"
    if isinstance(total, HouseTotal):
        return f"{name} ({total.source.law.formula})"
    if side(w.model, total, -1):
        return (
            f"{side(w.model, total, 1)} ({side(w.model, total, -1)})"
            if shared and not true_end(w.model, total, total.low or 0)
            else f"{name} ({asked(w.model, total)})"
        )
    made = written(true_end(w.model, total, total.low or 0))
    return name if made in name.split() else f"{name} ({made})"
