"""Which way the currents run, as far as that follows without any digit."""

from collections.abc import Sequence
from functools import partial

from explainer.model.bits import single
from explainer.model.board import Cell
from explainer.model.constraints import Constraint, Scan, Source, Table
from explainer.model.phrases import capital, listed
from explainer.model.reals import ZERO
from explainer.model.telling import Said, Telling
from explainer.rules.circuit.kirchhoff import Circuit
from explainer.rules.circuit.loops import Loop, count_loops
from explainer.rules.circuit.network import Branch, Part

_DIRECTION = "Direction of a current"


def add_directions(circuit: Circuit) -> None:
    for cells in circuit.cuts:
        _junction(circuit, cells)
    for loop in circuit.loops:
        _loop(circuit, loop)
    if circuit.all_loops:
        for branch in circuit.branches:
            _lone_battery(circuit, branch)


def _lone_battery(circuit: Circuit, branch: Branch) -> None:
    """With one battery, current only ever runs from its positive pole towards its negative.

    So a wire that every such route takes the same way flows that way. A route counts unless wire without resistance
    bypasses some of it. (By Kirchhoff's formula, the current is a sum of positive terms for the routes that count.)
    """
    loops = [dict(loop) for loop in circuit.loops if any(b is branch for b, _ in loop)]
    linked = [b for b in circuit.branches if b is branch or any(b in loop for loop in loops)]
    batteries = [(b, part) for b in linked for part in b.of("battery") if loops]
    bare = [b for b in linked if not b.resistors]
    if loops and (len(batteries) > 1 or count_loops(bare)):
        return
    signs = {
        loop[branch] * loop[driver] * battery.push
        for driver, battery in batteries
        for loop in loops
        if driver in loop and count_loops(dict.fromkeys([*loop, *bare])) == 1
    }
    if len(signs) > 1:
        return
    sign = sum(signs)
    needed = [equation for loop, equation in circuit.loops.items() if loop[0][0] in linked and loop[-1][0] in linked]
    needed += circuit.junctions.values()
    say = partial(_say_driven, circuit, branch, batteries[0][1] if batteries else None, sign)
    source = circuit.lemma(circuit.names[branch].wire, say, 17, needed)
    circuit.model.add(Table(source, (circuit.direction(branch),), (ZERO + sign).__eq__))


def _say_driven(circuit: Circuit, branch: Branch, battery: Part | None, sign: int, t: Telling) -> Said:
    name = circuit.names[branch]
    clash = f", but {t.facts()}" if t.impossible else ""
    if not battery:
        return Said("No current", f"No battery shares a loop with {name.wire}, so it carries no current{clash}.")
    driver = f"the battery at {t.name(battery.cells[0])}"
    if not sign:
        reason = f"Only {driver} could drive {name.wire}, which wire without resistance bypasses"
        return Said("No current", f"{reason}, so it carries no current{clash}.")
    idea = "With just one battery, current runs from its positive pole round to its negative, by every route."
    return Said(_DIRECTION, capital(f"{driver} drives {name.wire} {name.way(sign)}{clash}."), idea)


def _opposed(circuit: Circuit, source: Source, wires: Sequence[tuple[Branch, int]], pushes: Sequence[int]) -> Scan:
    """Terms that add up to zero are all zero, or have both signs. `pushes` are the signs of the fixed terms."""

    def step(seen: frozenset[int], index: int, value: int) -> frozenset[int] | None:
        branch, way = wires[index]
        if value == ZERO:
            return None if branch.meter else seen
        return seen | {way * (value - ZERO)}

    variables = tuple(circuit.direction(branch) for branch, _ in wires)
    return Scan(source, variables, frozenset(pushes), step, lambda seen: len(seen) != 1)


def _known(circuit: Circuit, wires: Sequence[tuple[Branch, int]], t: Telling) -> str:
    """The premises, with the meters where the argument needs their currents not to be zero."""
    stated = {var: t.known[var] if single(t.known[var]) else mask for var, mask in t.premises.items()}
    masks = {branch: stated.get(circuit.direction(branch), -1) for branch, _ in wires}
    meters = [b.meter.cells[0] for b, mask in masks.items() if b.meter and mask >> ZERO & 1]
    shown = f"the meters at {t.names(meters)} show" if len(meters) > 1 else f"the meter at {t.names(meters)} shows"
    return listed(filter(None, [t.facts(), f"{shown} a current" if meters else ""]))


def _junction(circuit: Circuit, cells: tuple[Cell, ...]) -> None:
    cut, name = circuit.cuts[cells], circuit.cut_name(cells)

    def say(t: Telling) -> Said:
        reason = f"what flows into {name} must flow out"
        if len(cut) == 1:
            reason += f", and only {circuit.names[cut[0][0]].wire} leads away"
        known = _known(circuit, cut, t)
        return Said(_DIRECTION, f"{capital(reason)}. {t.so(known)}" if known else t.so(reason))

    needed = [*circuit.cut_equations(cells), *circuit.readings(branch for branch, _ in cut)]
    circuit.model.add(_opposed(circuit, circuit.lemma(name, say, 17 + 2 * len(cells), needed), cut, ()))


def _loop(circuit: Circuit, loop: Loop) -> None:
    """Round a loop, the voltage must both rise and fall, or do neither."""
    wires = [(branch, -way) for branch, way in loop if branch.resistors]
    batteries = [(part, way * part.push) for branch, way in loop for part in branch.of("battery")]
    pushes = [push for _, push in batteries]
    if len(set(pushes)) > 1 or not (wires or batteries):
        return
    where, at = circuit.loop_name(loop), listed(circuit.model.board.name(part.cells[0]) for part, _ in batteries)
    driver = f"the batteries at {at}, which push the same way" if len(batteries) > 1 else f"the battery at {at}"

    def say(t: Telling) -> Said:
        if not wires:
            text = f"Round {where}, no resistor takes up the voltage of {driver}. No current can balance that."
            return Said("Short circuit", text)
        if batteries:
            reason = f"Round {where}, some resistor must take up the voltage of {driver}."
        else:
            reason = f"Round {where} there is no battery, so any drop in voltage needs one the other way."
        known = _known(circuit, wires, t)
        return Said(_DIRECTION, f"{reason} {t.so(known)}" if known else t.so(reason.rstrip(".")))

    needed: list[Constraint] = [circuit.loops[loop], *circuit.readings(branch for branch, _ in wires)]
    source = circuit.lemma(circuit.loops[loop].source.name, say, 19, needed)
    if wires:
        circuit.model.add(_opposed(circuit, source, wires, pushes))
    else:
        circuit.model.add(Table(source, (circuit.direction(loop[0][0]),), lambda _: False))
