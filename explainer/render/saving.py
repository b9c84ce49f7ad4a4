"""A guide as the JSON that other programs, and `verify`, read."""

from collections.abc import Sequence

from explainer.model.bits import members
from explainer.model.constraints import Constraint, Facts, Var
from explainer.model.inference import Case, Inference
from explainer.model.model import Model
from explainer.model.puzzle import Grid
from explainer.model.saved import FORMAT, Json, Names, veiled
from explainer.model.saved_arguments import write_argument
from explainer.plan.clash import Clash
from explainer.plan.parts import Part
from explainer.render.blocks import plain
from explainer.render.guide import Guide
from explainer.render.sentences import said
from explainer.render.sentences.memory import Memory
from explainer.render.sentences.supposing import supposing
from explainer.render.sentences.titles import title
from explainer.render.steps import Step


def to_json(guide: Guide, steps: bool = True) -> Json:
    model = guide.model
    found: Json = {
        "format": FORMAT,
        "title": guide.puzzle.title,
        "verdict": guide.verdict,
        "lookahead": guide.lookahead,
    }
    found["solution"] = rows(model, guide.solutions[0]) if len(guide.solutions) == 1 else None
    if guide.verdict == "multiple":
        found["solutions"] = [rows(model, grid) for grid in guide.solutions]
    if guide.clash:
        found |= clash_json(guide.clash)
    if guide.complete and guide.settled:
        for rule, clues in model.rules:
            found |= rule.results(model, clues, guide.known)
    if steps:
        found["steps"] = steps_json(model, guide.steps, guide.lookahead)
    return found


def clash_json(clash: Clash) -> Json:
    return {"conflict": clash.lines, "minimal": clash.minimal, "clash": clash.whole}


def rows(model: Model, grid: Grid) -> list[list[str]]:
    board = model.board
    return [[board.contents.labels[grid[cell]] for cell in board.row(row)] for row in range(board.size)]


def steps_json(model: Model, steps: Sequence[Step], limit: int) -> list[Json]:
    numbers = {part: step.number for step in steps for part in step.proof}
    writers = {own: _Writer(own if own.board.stands_in else model, limit, numbers) for own in {s.model for s in steps}}
    written = ((step, writers[step.model].step(step)) for step in steps)
    return [veiled(found) if step.model.board.stands_in else found for step, found in written]


class _Writer:
    def __init__(self, model: Model, limit: int, numbers: dict[Part, int]) -> None:
        self.model, self.limit, self.numbers, self.names = model, limit, numbers, Names(model)
        self.results = {part.inference.derives: n for part, n in numbers.items() if part.inference.derives}

    def step(self, step: Step) -> Json:
        parts = [self.part(part, step.number) for part in step.proof]
        head = {"number": step.number, "technique": step.technique, "tier": step.tier, "text": step.text}
        if len(parts) == 1:
            return head | {key: value for key, value in parts[0].items() if key not in head}
        removed: dict[str, set[int]] = {}
        for part in parts:
            for cell, digits in part["removed"].items():
                removed.setdefault(cell, set()).update(digits)
        return head | {
            "lines": sorted({line for part in parts for line in part["lines"]}),
            "houses": list(dict.fromkeys(house for part in parts for house in part["houses"])),
            "uses": list(step.uses),
            "placed": {cell: label for part in parts for cell, label in part["placed"].items()},
            "removed": {cell: sorted(digits) for cell, digits in removed.items()},
            "chain": next((part["chain"] for part in parts if part["chain"]), []),
            "parts": [{"number": step.number} | part for part in parts],
        }

    def part(self, part: Part, number: int) -> Json:
        inference, names, board = part.inference, self.names, self.model.board
        grounds = inference.grounds
        removed, facts = self._conclusions(part)
        memory = Memory(self.results, number)
        text = " ".join(filter(None, [*(supposing(part, branch) for branch in part.branches), said(part, memory).text]))
        found: Json = {
            "technique": title(part),
            "tier": part.tier(self.limit),
            "text": plain(text),
            "lines": sorted({line for constraint in grounds for line in constraint.source.lines}),
            "houses": [constraint.source.house for constraint in grounds if constraint.source.house],
            "uses": sorted({self.numbers[need] for need in part.needs} - {number}),
            "placed": {board.name(cell): board.contents.labels[value] for cell, value in part.placed.items()},
            "removed": removed,
            "chain": [
                {"case": index} | self.part(link, number)
                for index, branch in enumerate(part.branches)
                for link in branch.links
            ],
            "parts": [],
            "premises": names.write_facts(part.premises),
        }
        spoken_of = {var for constraint in grounds if not constraint.source.house for var in constraint.vars}
        if inference.filter and inference.impossible:  # a cell can be left with nothing, though no premise names it
            idle = members(inference.filter.idle_in(inference.argument))
            spoken_of.update(set(inference.filter.vars).difference(inference.scope, idle))
        more = {
            "scope": [] if inference.cases else [names.key(var) for var in sorted(spoken_of)],
            "facts": names.write_facts(facts),
            "relies": [names.write_constraint(c) for c in inference.cites if c in part.before.derived],
            "derives": inference.derives and names.write_constraint(inference.derives),
            "argument": self._argument(part),
            "impossible": inference.impossible,
            "cases": list(map(self._case, inference.cases)),
            "question": self._question(inference.question, [case.var for case in inference.cases]),
        }
        return found | {key: value for key, value in more.items() if value or key == "scope"}

    def _case(self, case: Case) -> Json:
        names = self.names
        more = {"with": list(map(names.key, case.others)), "tie": case.tie and names.write_constraint(case.tie)}
        found = {"about": names.key(case.var), "values": names.labels(case.var, case.mask)}
        return found | {key: value for key, value in more.items() if value}

    def _question(self, pieces: Sequence[Constraint], about: Sequence[Var]) -> Json:
        """What leaves only the cases, as an inference would cite it."""
        grounds = Inference(None, 0, {}, cites=tuple(pieces)).grounds
        found = {
            "lines": sorted({line for piece in grounds for line in piece.source.lines}),
            "houses": [piece.source.house for piece in pieces if piece.source.house],
            "relies": [self.names.write_constraint(piece) for piece in pieces if piece in self.results],
            "scope": sorted(map(self.names.key, {*about, *(var for piece in grounds for var in piece.vars)})),
        }
        return found if pieces else {}

    def _argument(self, part: Part) -> Json | None:
        """That of case work is its `cases` and its `chain`, whose links each have their own.

        Where a cell is placed with the help of its earlier candidates, `from` has the wider ones of the tree.
        """
        if part.branches:
            return {"kind": "cases", "form": "look-ahead", "lengths": [branch.length for branch in part.branches]}
        if part.inference.single:
            return None
        stated, whole = part.inference.premises, self.model.variables
        wider = {
            var: stated.get(var, whole[var].domain) for var, mask in part.premises.items() if stated.get(var) != mask
        }
        return write_argument(self.names, part.inference.argument) | (
            {"from": self.names.write_facts(wider)} if wider else {}
        )

    def _conclusions(self, part: Part) -> tuple[dict[str, list[int]], Facts]:
        """The digits that cells newly lose, and whatever else is concluded that those do not say."""
        board = self.model.board
        removed, facts = {}, {}
        for var, mask in sorted(part.inference.conclusions.items()):
            if var in part.placed:
                continue
            said = self.model.variables[var].domain
            if self.model.is_cell(var):
                before = part.before.domains[var]
                if digits := [
                    d
                    for d in board.digits
                    if before & board.contents.holding[d] and not mask & board.contents.holding[d]
                ]:
                    removed[board.name(var)] = digits
                for digit in digits:
                    said &= ~board.contents.holding[digit]
            if said & ~mask:
                facts[var] = mask
        return removed, facts
