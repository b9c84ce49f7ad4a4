"""Plainer readings of what an own rule says of a layer: cells that it gives outright, small links, and counts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from explainer.model.bits import mask_of, members
from explainer.model.constraints import Constraint, Facts, Source, Sum, Table, Var
from explainer.model.law import Law
from explainer.model.model import Model
from explainer.model.phrases import either, listed, spans
from explainer.rules.layers.layer import NO, OPEN, YES, Layer, cells_named, layers_of
from explainer.rules.layers.route.clues import read_count, read_total
from explainer.rules.layers.route.variables import Route, route_of
from explainer.rules.layers.shading.joining import read_size
from explainer.rules.layers.shading.sight import read_sight_lines
from explainer.rules.layers.spotting import Spotted, always, spot
from explainer.rules.layers.values.amounts import Amounts

_SMALL = 4  # variables
_PAIRS = ((0, 0), (0, 1), (1, 0), (1, 1))


def read_own_rules(model: Model) -> None:
    """Use it through `model.kept`, once every clue is stated."""
    route, amounts = model.kept(route_of), model.kept(Amounts).by_var
    layers = [*model.kept(layers_of).values(), *([route.on] if route else [])]
    owner = {flag: layer for layer in layers for flag in layer.flags}
    own = {clue.line for clue in model.puzzle.clues if clue.defined}
    steps, turns = ({*route.pairs}, {*route.turns.values()}) if route else (set(), set())
    ways = {var for whole in route.passings.values() for var in whole.vars} if route else set()
    read_sight_lines(model, layers)
    outright: dict[tuple[int, ...], list[Constraint]] = {}
    alike: dict[tuple[int, ...], list[Constraint]] = {}
    counts: list[tuple[Constraint, Sum, list[Var]]] = []
    for piece in list(model.constraints):
        source, flags = piece.source, [var for var in piece.vars if var in owner]
        if source.silent or source.implied or own.isdisjoint(source.lines):
            continue
        if amounts.keys() & set(piece.vars):
            read_total(route, _shown(model, piece), piece) if route else None
            continue
        if len(flags) == len(piece.vars) == 2 and [piece.holds(two) for two in _PAIRS] == [True, False, False, True]:
            alike.setdefault(source.lines, []).append(piece)
        total = piece if isinstance(piece, Sum) else _as_a_count(model, piece)
        if route and total:
            read_count(route, _shown(model, piece), piece, total)
        if route and total and set(total.weights) == {1} and (steps >= {*piece.vars} or turns >= {*piece.vars}):
            piece.source = replace(source, silent=True)
            spot(model, _shown(model, piece), piece.vars, partial(_steps_counted, route, piece, total))
        elif isinstance(piece, Table) and not piece.vars[1:] and (flags or piece.vars[0] in steps | turns | ways):
            outright.setdefault(source.lines, []).append(piece)
        elif total and _is_a_count(model, total, flags) and len({owner[var] for var in flags}) == 1:
            piece.source = replace(source, silent=True)
            counts.append((piece, total, flags))
        elif isinstance(piece, Table) and flags and len(piece.vars) <= _SMALL and not source.readings:
            piece.source = replace(source, law=replace(source.law, via=f"{source.law.at} {source.name}"))
    blocks: dict[Var, list[Constraint]] = {}  # for a flag, what gives it and some others one colour
    for pieces in (run for some in alike.values() for run in _joined(some)):
        if 2 < len(flags := _tied(pieces)) <= model.board.size:
            source = _shown(model, pieces[0])
            spot(model, replace(source, law=replace(source.law, cost=16)), flags, partial(_all_alike, pieces))
            blocks |= dict.fromkeys(flags if not model.fog else (), pieces)
            for piece in pieces if not model.fog else ():
                piece.source = replace(piece.source, silent=True)
    for piece, total, flags in counts:
        find = partial(_counted, owner[flags[0]], piece, total, flags)
        tied = {flag: blocks[flag] for flag in flags if flag in blocks}
        if not model.fog:
            read_size(owner[flags[0]], piece, total, tied)
        if len({id(pieces) for pieces in tied.values()}) == len(flags):
            read = (*total.vars, *(var for pieces in tied.values() for var in _tied(pieces)))
            spot(model, _shown(model, piece), read, partial(_by_blocks, find, tied))
        else:
            spot(model, _shown(model, piece), total.vars, find)
    for pieces in outright.values():
        source, facts = _shown(model, pieces[0]), {piece.vars[0]: _allowed(model, piece) for piece in pieces}
        if len(facts) == len(pieces) and all(facts.values()):
            law = replace(source.law, says=f"{source.law.at} {{clue}}, {{result}}.", cost=16)
            spot(model, source, facts, partial(always, Spotted(law, pieces, {}, facts)))
            for piece in pieces:
                piece.source = replace(piece.source, silent=True)


def _allowed(model: Model, piece: Constraint) -> int:
    return mask_of(value for value in members(model.variables[piece.vars[0]].domain) if piece.holds([value]))


def _tied(pieces: Sequence[Constraint]) -> list[Var]:
    return list(dict.fromkeys(var for piece in pieces for var in piece.vars))


def _by_blocks(
    find: Callable[[Facts], Iterator[Spotted]], blocks: dict[Var, list[Constraint]], known: Facts
) -> Iterator[Spotted]:
    """Each cell of a count stands for a block of one colour, so any cell of that block tells of it, and is told."""
    tells = {flag: next((v for v in (flag, *_tied(own)) if known[v] != OPEN), flag) for flag, own in blocks.items()}
    for found in find(known | {flag: known[var] for flag, var in tells.items()}):
        used = [flag for flag in blocks if flag in found.premises or flag in (found.shows or ())]
        shows = found.shows and {
            var: mask for flag, mask in found.shows.items() for var in _tied(blocks.get(flag, ())) or [flag]
        }
        law = replace(found.law, says=f"each counted cell has the colour of its whole block, and {found.law.says}")
        cites = [*found.cites, *(piece for flag in used for piece in blocks[flag])]
        yield Spotted(law, cites, {tells.get(var, var): mask for var, mask in found.premises.items()}, shows)


def _joined(pieces: Sequence[Constraint]) -> list[list[Constraint]]:
    """In sets that share variables."""
    found: list[list[Constraint]] = []
    for piece in pieces:
        met = [run for run in found if any(var in other.vars for other in run for var in piece.vars)]
        found = [*(run for run in found if run not in met), [*(other for run in met for other in run), piece]]
    return found


def _all_alike(pieces: Sequence[Constraint], known: Facts) -> Iterator[Spotted]:
    """Cells that one statement gives one colour, such as those of a box."""
    law, sides = pieces[0].source.law, {mask: var for var, mask in reversed(known.items()) if mask != OPEN}
    says = (
        "{facts}, but {clue} gives them one colour."
        if len(sides) > 1
        else f"{{facts}}, so {law.at} {{clue}}, {{result}}."
    )
    if sides:
        shows = None if len(sides) > 1 else dict.fromkeys(known, *sides)
        yield Spotted(replace(law, says=says, cost=16), pieces, {var: mask for mask, var in sides.items()}, shows)


def _shown(model: Model, piece: Constraint) -> Source:
    return replace(piece.source, tag="", readings=(), shows=model.showing(piece.source, piece.vars))


def _as_a_count(model: Model, piece: Constraint) -> Sum | None:
    """A table that only asks how many of three flags or more are set: a number, or the digit of its one cell."""
    cells = [var for var in piece.vars if model.is_cell(var)]
    flags = [var for var in piece.vars if model.variables[var].labels == ("no", "yes")]
    if not isinstance(piece, Table) or len(flags) < 3 or len(cells) + len(flags) != len(piece.vars) or cells[1:]:
        return None
    weights = tuple(-1 if var in cells else 1 for var in piece.vars)
    rows = list(product(*map(members, model.domains(piece.vars))))
    made = {sum(map(int.__mul__, row, weights)) for row in rows if piece.holds(row)}
    total = Sum(piece.source, piece.vars, weights, min(made, default=0), max(made, default=0))
    return total if all(total.holds(row) == piece.holds(row) for row in rows) else None


def _is_a_count(model: Model, total: Sum, flags: Sequence[int]) -> bool:
    """Of some cells of a layer, perhaps against one digit."""
    weights = dict(zip(total.vars, total.weights))
    others = [var for var in total.vars if var not in flags]
    return len({weights[var] for var in flags}) == 1 and len(others) < 2 and all(map(model.is_cell, others))


def _steps_counted(route: Route, piece: Constraint, total: Sum, known: Facts) -> Iterator[Spotted]:
    """Some steps, such as those across the border of a cage, or some turns, of which the route takes so many."""
    taken, unsure, barred = ([var for var in total.vars if known[var] == mask] for mask in (YES, OPEN, NO))
    low, high, law = total.low or 0, len(total.vars) if total.high is None else total.high, total.source.law
    kind = "steps" if total.vars[0] in route.pairs else "turns"
    if len(taken) >= high:
        premises, fails, side = dict.fromkeys(taken[: high + 1], YES), len(taken) > high, NO
        has = "{facts}" if taken else "that is none"
    elif len(taken) + len(unsure) <= low:
        premises, fails, side = dict.fromkeys(barred, NO), len(taken) + len(unsure) < low, YES
        left = listed(route.span(route.model.variables[var].near) for var in (*taken, *unsure))
        has = f"only {left} can be {'taken' if kind == 'steps' else 'among them'}" * bool(left)
    else:
        return
    how = str(low) if low == high else f"at most {high}" if side == NO else f"at least {low}"
    says = f"{{clue}} needs the {route.noun} to take {how} of the {kind} that it counts, "
    says += f"{'but' if fails else 'and'} {has or 'none can be taken'}"
    result = "{result}" if side == YES or kind == "turns" else f"the {route.noun} takes no other"
    says += "." if fails else f". So {result}."
    told = Law(f"{law.technique}: counting", says, idea=law.idea, cost=22)
    yield Spotted(told, (piece,), premises, None if fails else dict.fromkeys(unsure, side), barred)


def _counted(layer: Layer, piece: Constraint, total: Sum, flags: Sequence[int], known: Facts) -> Iterator[Spotted]:
    board, weights = layer.board, dict(zip(total.vars, total.weights))
    cell = next((var for var in total.vars if var not in flags), None)
    sides = {side: [var for var in flags if known[var] == side] for side in (NO, YES, OPEN)}

    def counts(digits: int) -> list[int]:
        more = [0] if cell is None else [weights[cell] * digit for digit in members(digits)]
        return [n for n in range(len(flags) + 1) if any(total.allows(n * weights[flags[0]] + m) for m in more)]

    wanted = counts(known.get(cell, 0))  # type: ignore[arg-type]
    for side in (YES, NO):
        sure = len(sides[side])

        def spare(count: int, side: int = side, sure: int = sure) -> int:
            return (count if side == YES else len(flags) - count) - sure

        room, premises = max(map(spare, wanted), default=-1), dict.fromkeys(sides[side], side)
        asks = f"needs {either(spans(wanted)) or 'some other number'} of"
        shows: Facts | None = None
        if room > 0 or room == 0 and not sides[OPEN]:
            if cell is None:
                continue
            fitting = (d for d in board.digits if any(spare(count) >= 0 for count in counts(1 << d)))
            shows, asks = {cell: mask_of(fitting)}, "counts which of"
        elif cell is not None:
            premises[cell] = known[cell]
        shows = shows or (dict.fromkeys(sides[OPEN], OPEN - side) if room == 0 else None)
        among = cells_named(board, (var - layer.first for var in flags))
        says = f"{{clue}} {asks} {among} {'are' if cell in (shows or ()) else 'to be'} {layer.words.many[YES]}"
        says += ", so {result}." if shows else ", which cannot be."
        law = total.source.law
        yield Spotted(Law(f"{law.technique}: counting", says, idea=law.idea, cost=22), (piece,), premises, shows)
