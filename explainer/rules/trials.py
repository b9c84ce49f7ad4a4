"""Says why several two-cell tests, read together, rule a candidate out: by their fillings, or by trying it."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from explainer.model.bits import lowest, members, single, union
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import a_number, capital, either, listed
from explainer.model.telling import Telling
from explainer.position.fillings import fillings, partners
from explainer.rules.wording import concluded, crossed_out, dashed, exactly, gone, image, relied_on, seeing, sight

MOST_WORDS = 70
MOST_LISTED = 8


class Push(NamedTuple):
    """One cell narrows another: by a test's table, or with none by seeing it."""

    origin: Var
    target: Var
    table: Sequence[int] | None


class Trial(NamedTuple):
    forced: Facts  # on the way, in order
    stuck: tuple[Var, ...]  # cells left with too few digits
    left: int  # those digits
    sights: list[tuple[Var, Var]]


def together(t: Telling, cells: Sequence[Var], where: str, law: str, barred: int = 0) -> str:
    """The shortest account of an inference from a joint. `where` is `on the whisper`; `law` is the last resort.

    `barred` are the digits that such a clue never holds.
    """
    accounts = [
        account
        for start in ({var: relied_on(t, var) for var in cells}, {var: t.given(var) for var in cells})
        for account in (_by_listing(t, start, where), _by_trying(t, start, where, barred))
        if account
    ]
    best = min(accounts, key=len, default="")
    if best and len(best.split()) <= MOST_WORDS:
        return best
    tested = [set(piece.vars) for piece in t.inference.cites]
    apart = sight(t, [pair for pair in seeing(t, cells) if set(pair) not in tested] or seeing(t, cells))
    return concluded(t, f"{law}, and {apart}" if apart else law)


def _by_listing(t: Telling, start: Facts, where: str) -> str:
    found = fillings(t.model, t.inference.cites, t.peers)
    if t.impossible or not found:
        return ""
    order, rows = found
    places = [order.index(var) for var in start]
    ways = sorted([row[i] for i in places] for row in rows if all(start[v] >> d & 1 for v, d in zip(order, row)))
    if not 0 < len(ways) <= MOST_LISTED:
        return ""
    tested = [set(piece.vars) for piece in t.inference.cites]
    loose = [pair for pair in seeing(t, list(start)) if set(pair) not in tested]
    house = t.shared(start)
    apart = f", all in {house}," if house and not house.startswith("the ") else f" ({sight(t, loose)})" if loose else ""
    options = either(dashed(t.model.board.labels[value] for value in way) for way in ways)
    reading = f"{where}, {'–'.join(map(t.name, start))}{apart} must read {options}"
    facts = exactly(t, start)
    return capital(f"{facts}, so {reading}: {t.result()}." if facts else f"{reading}, so {t.result()}.")


def _by_trying(t: Telling, start: Facts, where: str, barred: int) -> str:
    pushes = [
        Push(a, b, partners(t.model, piece, a))
        for piece in t.inference.cites
        if len(piece.vars) == 2
        for a, b in (piece.vars, piece.vars[::-1])
    ]
    pushes += [Push(a, b, None) for pair in seeing(t, list(start)) for a, b in (pair, pair[::-1])]
    tries = gone(t)
    if t.impossible:
        tries = dict([min(start.items(), key=lambda item: item[1].bit_count())])
    never = f", which holds no {either(members(barred))}" if union(tries.values()) & barred else ""
    tries = {var: mask & ~barred for var, mask in tries.items()}
    if not 0 < sum(mask.bit_count() for mask in tries.values()) <= 5:
        return ""
    outcomes: dict[tuple[Var, str], list[int]] = {}
    sights = []
    for var, lost in tries.items():
        for value in members(lost):
            if not (trial := _try(t, start | {var: 1 << value}, pushes, var)):
                return ""
            sights += trial.sights
            outcomes.setdefault((var, _outcome(t, trial)), []).append(value)
    clauses = [f"{_tried(t, values)} in {t.name(var)} {outcome}" for (var, outcome), values in outcomes.items()]
    opening = "; ".join(filter(None, [exactly(t, start), sight(t, sights)]))
    ending = "" if t.impossible else f" So {crossed_out(t)}."
    return f"{capital(opening) + '. ' if opening else ''}{capital(where)}{never}, {'; '.join(clauses)}.{ending}"


def _tried(t: Telling, values: list[int]) -> str:
    first, *rest = values
    labels = t.model.board.labels
    return either([a_number(first) if 0 < first < 10 else labels[first], *(labels[value] for value in rest)])


def _outcome(t: Telling, trial: Trial) -> str:
    labels = t.model.board.labels
    end = f"nothing for {t.names(trial.stuck)}"
    if trial.left:
        end = f"only {listed(labels[v] for v in members(trial.left))} for {t.names(trial.stuck)}"
    forced = [
        f"{t.name(v)} {'= ' * single(mask)}{t.state(v, mask).removeprefix('is ')}" for v, mask in trial.forced.items()
    ]
    return f"would make {listed(forced)}, leaving {end}" if forced else f"would leave {end}"


def _try(t: Telling, start: Facts, pushes: list[Push], tried: Var) -> Trial | None:
    """Follows the pushes until some cells run out of digits, then drops those that were not needed."""
    now, used = dict(start), []
    crowds = list(_crowds(t, list(start)))
    while not (stuck := _stuck(now, crowds)):
        ready = [push for push in pushes if now[push.target] & ~_allowed(t, now, push)]
        if not ready:
            return None
        push = min(ready, key=lambda p: (p.origin != tried, p.table is None, now[p.origin].bit_count()))
        now[push.target] &= _allowed(t, now, push)
        used.append(push)
    for index in reversed(range(len(used))):
        if _stuck(_replay(t, start, fewer := used[:index] + used[index + 1 :]), [stuck]):
            used = fewer
    now = _replay(t, start, used)
    forced = {push.target: now[push.target] for push in used if push.target not in stuck}
    sights = [(push.origin, push.target) for push in used if push.table is None]
    return Trial(forced, stuck, union(now[var] for var in stuck), [*sights, *combinations(stuck, 2)])


def _crowds(t: Telling, cells: list[Var]) -> Iterator[tuple[Var, ...]]:
    for size in range(1, 2 if t.model.board.scells else 6):
        for group in combinations(cells, size):
            if all(t.sees(a, b) for a, b in combinations(group, 2)):
                yield group


def _stuck(now: Facts, crowds: list[tuple[Var, ...]]) -> tuple[Var, ...]:
    return next((crowd for crowd in crowds if union(now[var] for var in crowd).bit_count() < len(crowd)), ())


def _allowed(t: Telling, now: Facts, push: Push) -> int:
    origin = now[push.origin]
    if push.table is not None:
        return image(push.table, origin)
    return ~t.model.board.clashing[lowest(origin)] if single(origin) else -1


def _replay(t: Telling, start: Facts, pushes: list[Push]) -> Facts:
    now = dict(start)
    for push in pushes:
        now[push.target] &= _allowed(t, now, push)
    return now
