"""Which tentacles are near enough to take in a loose strand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from explainer.model.bits import highest, union
from explainer.model.board import Cell
from explainer.model.constraints import Facts, Var
from explainer.model.phrases import capital, either, listed
from explainer.model.telling import Said, Telling
from explainer.rules.octopus.body import UNDRAWN, pieces_of, whose
from explainer.rules.octopus.drawing import Drawing, Obstacle, Strand
from explainer.rules.octopus.lemma import Argument, Context, ending
from explainer.rules.octopus.route_words import owned

Legs = tuple[int, int, int, int]
"""A tentacle's steps so far, to a strand, along it, and from there to the border."""


def _open(drawing: Drawing, cell: Cell) -> list[Cell]:
    """The steps from a cell that are free, or that only the length bars."""
    lengthy = None, Obstacle.TOO_SHORT, Obstacle.WRONG_LENGTH
    steps = (b for b, why in drawing.around(cell).items() if why in lengthy)
    return [b for b in steps if drawing.domains[drawing.body.edge[cell, b]] != UNDRAWN]


def _walks(drawing: Drawing, strand: Strand, end: Cell) -> dict[Cell, int]:
    """The fewest steps from an end of a loose strand to each cell, by steps that are drawn or free."""
    key = "walks", end
    if key not in drawing.kept:
        found, front, steps = dict[Cell, int](), [end], 0
        while front:
            steps += 1
            near = (b for a in front for b in (*_open(drawing, a), *drawing.links.get(a, ())))
            reached = [b for b in dict.fromkeys(near) if b not in found and b not in strand.cells]
            found |= dict.fromkeys(reached, steps)
            front = [b for b in reached if not drawing.body.on_border(b) and not drawing.through(b).rooted]
        drawing.kept[key] = found
    return dict(drawing.kept[key])


def _legs(drawing: Drawing, strand: Strand, first: Cell, straight: bool) -> Legs | None:
    """A tentacle's shortest way to take in a strand and end: as the king flies, or round what is in its way."""
    body, tentacle, found = drawing.body, drawing.through(first).cells, []
    for cells in (strand.cells, strand.cells[::-1]):
        if drawing.is_end(cells[0]) and drawing.is_end(tip := tentacle[-1]):
            apart = max(abs(a - b) for a, b in zip(body.board.place(tip), body.board.place(cells[0])))
            if gap := apart if straight else _walks(drawing, strand, cells[0]).get(tip):
                found.append((len(tentacle), gap, len(cells) - 1, body.radius - body.ring[cells[-1]]))
    return min(found, key=sum, default=None)


def _near_enough(drawing: Drawing, strand: Strand, first: Cell, straight: bool) -> bool:
    legs = _legs(drawing, strand, first, straight)
    return legs is not None and sum(legs) <= highest(drawing.lengths)


@dataclass(frozen=True)
class Owner(Argument):
    """A loose strand belongs to a tentacle that can get to it and still be short enough, and so has its piece."""

    cell: Cell

    name = "Who can reach it"
    cost = 32
    in_cases = False

    @classmethod
    def places(cls, context: Context, drawing: Drawing) -> Iterable[Argument]:
        return [cls(context, strand.cells[0]) for strand in drawing.strands if not strand.rooted]

    def _suited(self, drawing: Drawing) -> dict[Cell, int]:
        """The tentacles that can share a piece with it, by their first cells, with those pieces."""
        shared = {c: drawing.through(c).pieces & drawing.through(self.cell).pieces for c in drawing.body.firsts}
        return {first: pieces for first, pieces in shared.items() if pieces}

    def _owners(self, drawing: Drawing) -> dict[Cell, int]:
        strand = drawing.strand_at[self.cell]
        return {
            first: pieces
            for first, pieces in self._suited(drawing).items()
            if _near_enough(drawing, strand, first, True) and _near_enough(drawing, strand, first, False)
        }

    def argue(self, drawing: Drawing, domains: Sequence[int]) -> Facts | None:
        strand, piece = drawing.strand_at.get(self.cell), drawing.body.piece
        if not strand or strand.rooted:
            return {}
        owners = self._owners(drawing)
        if not (pieces := union(owners.values())):
            return None
        found = {piece[self.cell]: pieces} if pieces != strand.pieces else {}
        return found | {piece[first]: pieces for first in owners if len(owners) == 1}

    def reads(self, drawing: Drawing) -> Iterable[Var]:
        body = drawing.body
        edges = [body.edge[pair] for pair in body.pairs]
        pieces = [var for strand in drawing.strands for var in drawing.carriers(strand)]
        return [body.length, *pieces, *(edge for edge in edges if drawing.domains[edge] != body.blank[edge])]

    def say(self, t: Telling, drawing: Drawing) -> Said:
        body, strand, owners = drawing.body, drawing.strand_at[self.cell], self._owners(drawing)
        seen = self.context.drawing(t.known)
        seen = seen if seen.through(self.cell).cells == strand.cells else drawing
        suited = {first: pieces for first, pieces in self._suited(seen).items() if first not in owners}
        who = f"that leaves the {either(body.compass[first] for first in owners)} tentacle"
        if not owners:
            who = "that leaves no tentacle"
        elif list(t.conclusions) == [own := body.piece[self.cell]]:
            if lost := seen.through(self.cell).pieces & ~t.conclusions[own]:
                suited = {first: pieces for first, pieces in suited.items() if pieces & lost}
                theirs = either(f"{piece}'s" for piece in pieces_of(lost))
                who = f"no {'other ' * bool(suited)}tentacle can be the {theirs}"
        rest = list(suited)
        opening = f"Some tentacle takes in the stretch {body.path(strand.cells)}{owned(seen.through(self.cell))}"
        names = {body.piece[self.cell]: "the stretch"} | {body.piece[first]: "that tentacle" for first in owners}
        result = listed(f"{names[var]} is {whose(mask)}" for var, mask in t.conclusions.items())
        idea = (
            f"The eight tentacles share {(body.board.size - 2) ** 2 - 1} inner cells, so none takes more than "
            f"{highest(body.blank[body.length])} steps."
        )
        limited = highest(seen.lengths) < highest(body.blank[body.length])
        opening += f", in at most {highest(seen.lengths)} steps" * bool(rest and limited)
        failures = self._failures(seen, rest)
        text = f"{opening}. {failures}{ending(t, who, result)}"
        return Said(self.name, text, idea * bool(rest and not limited), pictured=True)

    def _failures(self, drawing: Drawing, firsts: list[Cell]) -> str:
        """Sentences on why these tentacles cannot, with the arithmetic for each."""
        strand, compass = drawing.strand_at[self.cell], drawing.body.compass
        sums, shut = [], dict[str, list[str]]()
        for first in firsts:
            straight = not _near_enough(drawing, strand, first, True)
            if legs := _legs(drawing, strand, first, straight):
                detour = " (round what is in its way)" * (not straight)
                sums.append(f"{compass[first]} {'+'.join(map(str, legs))} = {sum(legs)}{detour}")
            else:
                going = drawing.is_end(drawing.through(first).cells[-1])
                shut.setdefault("walled off from it" if going else "finished", []).append(compass[first])
        counting = "Add the steps so far, to the stretch, along it and on to the border. Too long"
        sentences = [f"{counting}: {listed(sums)}"] * bool(sums)
        for why, who in shut.items():
            sentences.append(f"the {listed(who)} {'tentacles are' if who[1:] else 'tentacle is'} {why}")
        return "".join(f"{capital(text)}. " for text in sentences)
