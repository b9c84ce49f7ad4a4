"""One inference as the reader meets it: with a checked argument, and the position before and after."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property

from explainer.model.argument import (
    Addition,
    Bound,
    Chain,
    Crowd,
    Emptied,
    Fillings,
    Fish,
    Holding,
    LastTerms,
    Lemma,
    Pointing,
    Quota,
    Repeat,
    Trials,
    nodes,
)
from explainer.model.bits import lowest, members, single, union
from explainer.model.board import Board
from explainer.model.constraints import Facts, Sum, Var
from explainer.model.equalities import Homes
from explainer.model.inference import Case, Inference, Stage
from explainer.model.layouts import Layouts
from explainer.model.saved import TIERS
from explainer.plan.budget import Budget
from explainer.plan.checking import check_inference, check_lettering
from explainer.plan.meeting import met
from explainer.plan.sight import seen_otherwise
from explainer.proof.arguments import Oracle
from explainer.proof.letters import Stretch
from explainer.propagate.history import BEFORE, History
from explainer.propagate.position import Position
from explainer.search.cases import LOOKAHEAD
from explainer.techniques.classic.singles import naked

_SHORT_SUM = 3


@dataclass(frozen=True, eq=False)
class Part:
    inference: Inference
    before: Position
    after: Position
    branches: tuple[Followed, ...]
    origin: Inference  # as it was handed in, before it was fitted to the reader
    outside: Position | None  # for a link of a case: the position before the supposition
    premises: Facts  # with the earlier candidates of a cell that it places
    placed: dict[int, int]
    needs: tuple[Part, ...]
    leans: dict[Part, list[Var]]  # those of them whose results the grid does not show, with what they narrowed
    sightings: dict[int, list[Var]] = field(default_factory=dict)  # placed cells, with those that they see in no house

    @cached_property
    def length(self) -> int:
        """How many direct inferences its cases take in all; 0 if it is direct itself."""
        return sum(branch.length for branch in self.branches)

    def tier(self, limit: int) -> str:
        nested = any(link.branches for branch in self.branches for link in branch.links)
        return TIERS[0 if not self.branches else 2 if nested or self.length > limit else 1]

    def follows(self, earlier: Part) -> bool:
        """Whether it needs something that the earlier part was the first to show."""
        return earlier in self.needs and bool(earlier.inference.derives or self.branches or self.rests_on(earlier))

    def rests_on(self, earlier: Part) -> bool:
        """Whether the earlier part took away a value that its premises exclude."""
        before, after = earlier.before.domains, earlier.after.domains
        return any(var in earlier.placed or before[var] & ~after[var] & ~mask for var, mask in self.premises.items())

    def holds_in(self, position: Position) -> bool:
        """Whether its clues and its premises were at hand in an earlier position."""
        is_alike = position.view is self.before.view and position.derived == self.before.derived
        return is_alike and position.knows(self.premises)

    @cached_property
    def routine(self) -> bool:
        """Whether it is a single: one digit, from a house or from a clue whose other cells are all placed."""
        inference, before = self.inference, self.before
        if inference.single or len(self.placed) != 1 or len(inference.conclusions) != 1:
            return bool(inference.single and self.placed)
        if not (clue := inference.filter) or not isinstance(inference.argument, Lemma | LastTerms) or inference.opening:
            return False
        if not clue.source.tag and (clue.source.lines or len(clue.vars) > _SHORT_SUM):
            return False
        others = [var for var in clue.vars if var not in self.placed]
        return all(before.placed >> v & 1 if before.model.is_cell(v) else single(before.domains[v]) for v in others)

    @cached_property
    def cells(self) -> set[int]:
        """Those that its premises and its conclusions are about."""
        variables, inference = self.before.model.variables, self.inference
        return {cell for var in (*inference.premises, *inference.conclusions) for cell in variables[var].near}

    @property
    def is_within_a_cell(self) -> bool:
        """Whether it only goes between one cell's digit, its colour and its value."""
        inference = self.inference
        is_read = isinstance(inference.argument, Lemma) and bool(inference.premises)
        return is_read and len(self.cells) == 1 and not inference.derives

    @property
    def is_of_every_such_clue(self) -> bool:
        """Whether it holds on any clue of its kind, as no 5 on a whisper does."""
        node = self.inference.argument
        return isinstance(node, Lemma) and node.law.alike and not self.inference.premises

    @property
    def is_general(self) -> bool:
        """Whether a reader keeps it in mind as a rule, such as no 5 on a whisper."""
        shown = self.inference.conclusions
        if self.is_of_every_such_clue:
            return len({*shown.values()}) == 1
        return not self.inference.filter and len(shown) > 3 * self.before.board.size

    @property
    def understood(self) -> bool:
        """Whether it is bookkeeping that the rules tell the reader to do."""
        return self.inference.understood and not self.placed

    @property
    def pair(self) -> int:
        """The two candidates of the cell whose digit it follows to an equal cell; 0 for any other deduction."""
        return followed_pair(self.before, self.inference)

    @property
    def passes_on(self) -> bool:
        """Whether it only says of a cell what is known of one that a clue or an earlier step makes equal to it."""
        node, premises, shown = self.inference.argument, self.inference.premises, self.inference.conclusions
        if not isinstance(node, LastTerms) or self.placed or len(shown) != 1:
            return False
        is_equal = sorted(node.total.weights) == [-1, 1] and node.total.low == node.total.high == 0
        return is_equal and [*premises.values()] == [*shown.values()]

    @cached_property
    def squeeze(self) -> str:
        return "" if self.placed else squeezed_along(self.before.board, self.inference)

    @property
    def family(self) -> object:
        """Equal for parts that make one kind of argument about one kind of clue."""
        node, clue = self.inference.argument, self.inference.filter
        return node.law.technique if isinstance(node, Lemma) else (type(node), clue and clue.source.law.technique)

    @cached_property
    def shape(self) -> object:
        """Equal for parts whose cases, or whose several fillings, are the same but for their cells."""
        node, inference = self.inference.argument, self.inference
        facts = self.family, sorted(inference.premises.values()), sorted(inference.conclusions.values())
        if isinstance(node, Trials):
            return facts, [(branch.given.values, type(branch.argument), branch.cost) for branch in node.branches]
        if (
            isinstance(node, Fillings)
            and node.ways[2:]
            and not node.seats
            and (node.clue.pieces[1:] or node.ways[0][1:])
        ):
            return facts, [[among.values for among in way] for way in node.ways]
        if isinstance(node, Fillings) and len(node.ways[0]) == 1 and not node.seats and not self.placed:
            stated = sorted(inference.premises.values())
            return self.family, stated, len(node.clue.vars), [way[0].values for way in node.ways]
        if isinstance(node, Lemma) and node.law.one_clue and len(inference.premises) == 1:
            return self.family, node.law.role[0] in inference.premises, facts[1] if self.placed else ()
        if isinstance(node, Lemma) and inference.filter and not node.law.needs_a_result and not node.law.whole:
            if node.law.partner and len(inference.premises) == 1:  # it may have more partners or fewer
                return facts[:2], {*facts[2]}, node.law
            return facts, node.law
        if isinstance(node, Bound) and node.total.source.lines and not self.placed and len(node.total.vars) > 2:
            return facts, node.low, node.spare, [group.values for group in node.groups]
        if isinstance(node, Chain) and not any((*node.joins, *node.ends)):
            spots = [spot for link in node.links for spot in (link.start, link.end)]
            if len({spot.digit for spot in spots}) == 1:
                return [spot.cells for spot in spots], [link.house for link in node.links], {*inference.conclusions}
        if isinstance(node, Fish):
            return [need.by.source for need in node.needs], node.covers
        if isinstance(node, Pointing) and isinstance(listed := node.need.reason, Fillings) and not inference.premises:
            return facts[0], node.need.digits, len(node.need.places), [[a.values for a in way] for way in listed.ways]
        if isinstance(node, Quota) and node.argument and not inference.premises and not self.placed:
            return facts, node.digits, node.left, node.cost, [each.source.tag for each in inference.cites]
        if self.passes_on:
            return facts[0], facts[2]
        if isinstance(node, LastTerms) and node.total.source.lines and not self.placed:
            return facts[:2], {*facts[2]}, sorted(node.total.weights), node.total.low, node.total.high
        if isinstance(node, Holding):
            return facts, node.need.digits, node.cost
        return self

    @property
    def pattern(self) -> tuple[object, ...]:
        """Equal for parts that take the same course to the same digits, wherever they are in the grid."""
        result = self.inference.derives
        total = (*sorted(result.weights), result.low) if isinstance(result, Sum) else None
        links = (link.family for branch in self.branches for link in branch.links)
        return self.family, total, frozenset(self.inference.conclusions.values()), *links

    @cached_property
    def size(self) -> int:
        """About how many words it takes."""
        node, inference = self.inference.argument, self.inference
        if isinstance(node, Addition):
            written = (len(each.terms) for each in node.addends if isinstance(each.total, Sum))
            return 10 + 3 * len(node.addends) + 2 * sum(written) + len(node.result.vars)
        if isinstance(node, Layouts):
            return node.words
        facts = len({*inference.premises.values()}) + len({*inference.conclusions.values()})
        if isinstance(node, Lemma):
            rule = node.law.says if node.apart and node.law.in_full else node.law.via or node.law.says
            return 5 + 5 * facts + 12 * bool(node.apart) + len(rule.split()) + len(inference.conclusions) // 2
        if isinstance(node, Bound | Chain):
            return 10 + 5 * facts + 12 * len(node.groups if isinstance(node, Bound) else node.links)
        return 8 + 5 * facts + (inference.cost - 15 if inference.filter else 8 * len(list(nodes(node))))


def squeezed_along(board: Board, inference: Inference) -> str:
    """`along the whisper`, if it rules out digits with only one possible neighbour, between cells that differ."""
    node, vias = inference.argument, set[str]()
    if not isinstance(node, Trials) or inference.premises or not board.contents.one_digit:
        return ""
    for branch in node.branches:
        crowd = branch.argument
        if not isinstance(crowd, Crowd) or crowd.left.cells[2:] or not single(branch.given.values):
            return ""
        digit = lowest(branch.given.values)
        for piece in (piece for spoke in crowd.spokes for piece in spoke.pieces):
            others = (other for other in board.digits if not crowd.left.values >> other & 1)
            if any(piece.holds((digit, other)) or piece.holds((other, digit)) for other in others):
                return ""  # it has other neighbours, on its other side or where they do not see it
            vias.add(piece.source.law.via)
    return vias.pop() if len(vias) == 1 else ""


def of_one_clue(a: Inference, b: Inference) -> bool:
    """Whether they read one clue or one result, and nothing else."""
    names = {(c.source.lines, c.source.name) if c.source.lines else c for c in (*a.cites, *b.cites)}
    return bool(a.cites and b.cites) and (a.cites == b.cites or len(names) == 1) and not a.cites[0].source.house


def followed_pair(position: Position, inference: Inference) -> int:
    node = inference.argument
    if not isinstance(node, Homes) or node.places[1:] or node.less or node.unlike or not inference.derives:
        return 0
    digits = position.domains[node.twins[0].cells[0]]
    return digits if digits.bit_count() == 2 and position.board.contents.one_digit else 0


@dataclass(frozen=True)
class Followed:
    case: Case
    links: tuple[Part, ...]
    end: Position

    @property
    def length(self) -> int:
        return sum(link.length or 1 for link in self.links)


def parts(start: Position, inferences: Sequence[Inference], budget: Budget | None = None) -> list[Part]:
    """Replays the inferences from `start`, which is changed, and checks each. Those past the budget are left out."""
    return _Replay(Oracle(start.model), budget).parts(start, inferences, None)


@dataclass
class _Replay:
    oracle: Oracle
    budget: Budget | None
    stretch: Stretch | None = None  # while it is in letters

    def parts(self, position: Position, inferences: Sequence[Inference], outside: Position | None) -> list[Part]:
        moves: list[tuple[int, Part]] = []
        lettered: dict[Inference, list[Part]] = {}
        with self.budget.checking(position.model) if self.budget and not position.supposed else nullcontext():
            for origin in _until_failure(position, inferences):
                if self.budget and not position.supposed and not self.budget.affords(origin):
                    break
                if position.failed:  # the position has already said that a variable has nothing left
                    position.trail.pop()
                for inference in met(position, origin):
                    before, time = position.fork(), len(position.trail)
                    inference, branches = self._checked(before, inference, lettered)
                    position.apply(inference)
                    part = Part(inference, before, position.fork(), branches, origin, outside, {}, {}, (), {})
                    moves.append((time, part))
        history = History(position)
        told: dict[int, Part] = {}
        found: list[Part] = []
        for time, part in moves:
            part = _grounded(part, history, time, told)
            if stage := part.inference.stage:
                inside = lettered[part.inference]
                found += [replace(part, inference=stage.opening, origin=stage.opening, after=part.before), *inside]
                part = replace(part, needs=(*part.needs, *(each for each in inside if each.placed)), leans={})
            told[time] = part
            found.append(part)
        return found

    def _checked(
        self, before: Position, inference: Inference, lettered: dict[Inference, list[Part]]
    ) -> tuple[Inference, tuple[Followed, ...]]:
        branches = tuple(self._branch(before, case) for case in inference.cases)
        if branches[1:]:
            inference = replace(inference, conclusions=_news(before, inference.conclusions) or inference.conclusions)
        if sum(branch.length for branch in branches) > inference.length:  # a case that agrees at once need not fail
            branches = tuple(each if each.case.links else replace(each, links=()) for each in branches)
        if inference.stage:
            lettered[inference] = self._in_letters(before, inference, inference.stage)
        else:
            check_inference(self.oracle, before, inference, [branch.end for branch in branches], self.stretch)
        if branches:
            inference = replace(inference, cost=LOOKAHEAD + sum(branch.length for branch in branches))
        return inference, branches

    def _in_letters(self, before: Position, inference: Inference, stage: Stage) -> list[Part]:
        position, stretch = Position(stage.end.model, stage.end.view), Stretch(stage.end.model)
        outer, position.model.deadline = position.model.deadline, before.model.deadline
        try:
            found = _Replay(Oracle(position.model), None, stretch).parts(position, stage.inferences, None)
            check_lettering(before, inference, stretch, position)
        finally:
            position.model.deadline = outer
        return found

    def _branch(self, position: Position, case: Case) -> Followed:
        inside = position.suppose(*case.supposed)
        return Followed(case, tuple(self.parts(inside, case.links, position)), inside)


def _news(before: Position, conclusions: Facts) -> Facts:
    """Cases do not show again what the reader already has, so they do not conclude it."""
    due = {cell for cell in before.open if single(before.domains[cell])}
    return {var: mask for var, mask in conclusions.items() if before.domains[var] & ~mask or var in due}


def _grounded(part: Part, history: History, time: int, told: dict[int, Part]) -> Part:
    """The part with what it places, and with the earlier parts that it rests on."""
    before, inference = part.before, part.inference
    placed = {c: lowest(before.domains[c] & inference.conclusions[c]) for c in members(history.placed_by(time))}
    premises = history.premises(time)
    for var, gone in _read_off(before, part.branches, inference.conclusions):
        premises[var] = premises.get(var, before.model.variables[var].domain) & ~gone
    if before.supposed:
        seen: dict[int, list[Var]] = {}
        for var, holder, _ in _sightings(before, premises, history, time) if placed else ():
            if holder in history.placed_at:
                seen.setdefault(holder, []).append(var)
        return replace(part, premises=premises, placed=placed, sightings=seen)
    earlier = set(history.supports(time))
    leans: dict[Part, list[Var]] = {}
    for var, mask in premises.items():
        causes = list(history.causes(var, before.model.variables[var].domain & ~mask, time, -1))
        earlier.update(cause for cause, _, _ in causes)
        removals = sorted(cause for cause, _, values in causes if values != -1 and cause in told)
        settled = single(before.domains[var]) and not before.model.is_cell(var)  # the last of them gave its value
        for cause in removals[-1:] if settled else removals:
            leans.setdefault(told[cause], []).append(var)
    sightings: dict[int, list[Var]] = {}
    for var, holder, lost in _sightings(before, premises, history, time):
        if lost in told and var in told[lost].inference.conclusions and lost != history.placed_at.get(holder):
            leans[told[lost]] = list(dict.fromkeys([*leans.get(told[lost], ()), var]))  # that step is the reason
        else:
            sightings.setdefault(holder, []).append(var)
    needs = tuple(told[t] for t in sorted(earlier) if t in told)
    return replace(part, premises=premises, placed=placed, needs=needs, leans=leans, sightings=sightings)


def _sightings(before: Position, premises: Facts, history: History, time: int) -> Iterator[tuple[Var, int, int]]:
    """A cell, a placed one that it sees in no house, and the time at which it lost that digit."""
    for var, mask in premises.items():
        if before.model.is_cell(var) and not before.placed >> var & 1:
            for holder in seen_otherwise(before, var, ~mask):
                values = before.board.contents.clashing[lowest(before.domains[holder])]
                yield var, holder, max(history.first_causes(var, values, time), default=BEFORE)


def _until_failure(position: Position, inferences: Sequence[Inference]) -> Iterator[Inference]:
    """The inferences, as they are applied. With what the reader knows, a case may fail early, and then ends there."""
    for inference in _singles_first(position, inferences) if position.supposed else inferences:
        if position.failed:
            break
        yield inference
    last = position.trail[-1].inference if position.trail else None
    if position.failed and last and isinstance(last.argument, Emptied | Repeat) and not last.fitted:
        yield replace(last, fitted=True)  # the position's own word that a variable has nothing left


def _singles_first(position: Position, links: Sequence[Inference]) -> Iterator[Inference]:
    """The links of a case, as they are applied, with a cell's last candidate named before any link that quotes it."""
    left = list(links)
    while left:
        domains = position.domains
        quoted = {var for var in left[0].scope if single(domains[var]) and not position.placed >> var & 1}
        for link in left[1:]:
            var, mask = next(iter(link.conclusions.items()), (-1, 0))
            if len(link.conclusions) == 1 and var in quoted and domains[var] & mask and position.model.is_cell(var):
                left.remove(link)
                yield naked(var, domains[var])  # the link's own reason may not hold yet
                break
        else:
            yield left.pop(0)


def _read_off(before: Position, branches: Sequence[Followed], conclusions: Facts) -> Iterator[tuple[int, int]]:
    """Earlier removals that the cases rely on as they are told: the reader may know more than trimming kept."""
    for branch in branches:
        case, domains = branch.case, before.domains
        used = [(var, ~mask) for link in branch.links for var, mask in link.premises.items()]
        used += [(var, mask) for var, mask in case.supposed.facts.items() if single(domains[var] & mask)]
        shown = [case.supposed.facts, *(link.inference.conclusions for link in branch.links)]
        for var, mask in conclusions.items() if not branch.end.failed else ():
            used.append((var, ~mask & ~union(~facts.get(var, -1) for facts in shown)))
        for var, values in used:
            if gone := values & before.model.variables[var].domain & ~domains[var]:
                yield var, gone
