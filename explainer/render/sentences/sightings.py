"""Says that cells see a placed digit, where no row, column or box shows it."""

from collections.abc import Mapping, Sequence

from explainer.model.bits import lowest
from explainer.model.constraints import Source, Var
from explainer.model.phrases import grouped, listed
from explainer.plan.sight import rule_between
from explainer.propagate.position import Position

Sightings = Mapping[Var, Sequence[Var]]
"""Open cells, each with the placed ones that it sees."""


def sighted(position: Position, sightings: Sightings, is_it: bool = False, of_a_digit: bool = False) -> list[str]:
    """A clause for each rule. `is_it` if the one cell has just been named, and `of_a_digit` if the one digit has."""
    contents, name = position.board.contents, position.board.name
    by_rule: dict[object, tuple[Source, dict[Var, None], dict[Var, None]]] = {}
    for cell, holder in ((cell, holder) for cell, holders in sightings.items() for holder in holders):
        rule = rule_between(position, cell, holder)
        _, cells, holders = by_rule.setdefault(
            (rule.sight or rule.name, of_a_digit or tuple(sightings[cell])), (rule, {}, {})
        )
        cells[cell] = holders[holder] = None
    clauses, holding = list[str](), dict[str, dict[str, None]]()
    for rule, cells, holders in by_rule.values():
        values = dict(sorted(((h, lowest(position.domains[h])) for h in holders), key=lambda item: item[1]))
        who = "it is" if is_it else f"{listed(grouped(map(name, cells), 2))} {'are' if len(cells) > 1 else 'is'}"
        placed = (
            name(h) if of_a_digit else f"the {contents.labels[value]} in {name(h)}" for h, value in values.items()
        )
        whom = listed(placed, "or" if len(cells) > 1 and of_a_digit else "and")
        if rule.sight:
            clauses.append(f"{who} in the same {rule.sight} as {whom}")
        elif not rule.tag and not any(each.vars[2:] for each in position.view.apart if each.source.name == rule.name):
            clauses.append(_a_move(position, rule, {cell: sightings[cell] for cell in cells}, who, whom, of_a_digit))
        elif not is_it and not of_a_digit:
            sees = "see" if len(cells) > 1 else "sees"
            clauses.append(f"{listed(grouped(map(name, cells), 2))} {sees} {whom} through {rule.name}")
        else:
            digits = (contents.a(v) if contents.one_digit else contents.labels[v] for v in values.values())
            own = f"its {rule.tag}" if rule.tag and is_it else rule.name
            holding.setdefault(listed(dict.fromkeys(digits)), {})[own] = None
    return clauses + [
        f"{listed(who)} already {'have' if len(who) > 1 else 'has'} {what}" for what, who in holding.items()
    ]


def _a_move(position: Position, rule: Source, sightings: Sightings, who: str, whom: str, of_a_digit: bool) -> str:
    """`r4c6 is a knight's move from r3c8, and r6c6 from r8c5`: with several copies, each cell is given its own."""
    name, by_holder = position.board.name, dict[Var, list[str]]()
    for cell, holders in sightings.items():
        by_holder.setdefault(holders[0], []).append(name(cell))
    if not of_a_digit or len(by_holder) < 2 or len(sightings) < 2:
        return f"{who} {rule.name} from {whom}"
    (holder, first), *rest = by_holder.items()
    clauses = [f"{listed(grouped(first, 2))} {'are' if first[1:] else 'is'} {rule.name} from {name(holder)}"]
    clauses += [f"{listed(grouped(cells, 2))} from {name(holder)}" for holder, cells in rest]
    return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
