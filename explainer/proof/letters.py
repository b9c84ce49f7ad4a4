"""Checks a stretch in letters: that each naming is free, and that its result holds of the true digits."""

from collections.abc import Sequence

from explainer.model.argument import Cited
from explainer.model.bits import members, single
from explainer.model.constraints import Constraint, Distinct, Facts
from explainer.model.letters import (
    ByLetter,
    Lettering,
    Naming,
    Relabelling,
    Swap,
    closure,
    in_letters,
    pairs_of,
    survives,
    unmoved,
)
from explainer.model.model import Model
from explainer.proof.arguments.setting import Goal, Setting, check, require
from explainer.proof.encoding import Encoder, encode, every, some
from explainer.proof.prover import trusted


def relabelled(model: Model, node: Relabelling, premises: Facts) -> Model:
    """The puzzle in letters that a saved guide asks for."""
    settled = {var: mask for var, mask in premises.items() if not model.is_cell(var)}
    kept = [piece for clue in node.kept for piece in clue.pieces if set(piece.vars) == set(clue.vars)]
    kept = [piece for piece in kept if not isinstance(piece, Distinct)]
    require(not model.fog and model.board.contents.one_digit, "uses letters in fog, or under S-cells")
    require(len(node.written) == len(set(node.written)) in (0, len(model.board.digits)), "miscounts its letters")
    if node.written:
        kept = [piece for piece in kept if pairs_of(model, piece, settled) is not None]
    return in_letters(model, settled, kept, node.written)


class Stretch:
    """Some relabelling of the true grid meets the kept clues and all the namings so far.

    That stays so after a naming, because its swaps keep those clues, and move no value that was named before.
    """

    def __init__(self, model: Model) -> None:
        """`model` is the puzzle in letters."""
        self.model, self.named, self.swaps = model, 0, list[Swap]()

    def name(self, node: Naming, candidates: Sequence[int], peers: Sequence[int], conclusions: Facts) -> None:
        digits, left = self.model.board.digits, list(candidates)
        for swap in node.swaps:
            is_swap = len(swap) == 10 and sorted(swap[digit] for digit in digits) == list(digits)
            require(is_swap and all(swap[v] == v for v in range(10) if v not in digits), "has a swap that is none")
            require(all(survives(self.model, c, swap) for c in trusted(self.model)), "has a swap that breaks a clue")
        require(conclusions == dict(zip(node.cells, node.values, strict=True)), "concludes what it does not name")
        for cell, values in zip(node.cells, node.values):
            require(self.model.is_cell(cell), "names what is no cell")
            free = [swap for swap in node.swaps if all(swap[value] == value for value in members(self.named))]
            for value in members(left[cell] & ~values):
                require(any(values >> swap[value] & 1 for swap in free), "names a cell that is not free to be named")
            self.named |= values
            for other in members(peers[cell]) if single(values) else ():
                left[other] &= ~values
        self.swaps += node.swaps

    def close(self, lettering: Constraint | None, candidates: Sequence[int], drawn: Facts) -> None:
        """`drawn` is what is carried over as it stands."""
        for var, mask in drawn.items():
            variable = self.model.variables[var]
            require(variable.is_steady and not candidates[var] & ~mask, f"carries {variable.key} out of the letters")
        require(isinstance(lettering, Lettering), "ends in no lettering")
        assert isinstance(lettering, Lettering)
        require(len(lettering.letters) == len(self.model.board.cells), "letters a grid of another size")
        require(all(candidates[c] == 1 << lettering.letters[c] for c in lettering.vars), "misreads the letters")
        require(not lettering.steady & ~unmoved(self.model.board.digits, self.swaps), "takes a letter for a digit")
        require(lettering.namings in ((), closure(self.swaps)), "leaves out a way to name the letters")


@check.register
def _by_letter(node: ByLetter, setting: Setting, goal: Goal) -> None:
    letterings = [piece for piece in node.lettering.pieces if isinstance(piece, Lettering)]
    require(len(letterings) == 1, "rests on no lettering")
    both = Cited(node.lettering.source, (*letterings, *(node.clue.pieces if node.clue else ())))
    require(setting.gives(both, goal), "does not follow from the letters")


@encode.register
def _lettering(constraint: Lettering, encoder: Encoder) -> str:
    letters = {cell: constraint.letters[cell] for cell in constraint.vars}
    first = {letter: cell for cell, letter in letters.items()}
    alike = [
        f"(= {encoder.is_(cell, digit)} {encoder.is_(first[letter], digit)})"
        for cell, letter in letters.items()
        for digit in encoder.model.board.digits
    ]
    alike += [encoder.is_(cell, letter) for letter, cell in first.items() if constraint.steady >> letter & 1]
    ways = [every(encoder.is_(cell, naming[letter]) for letter, cell in first.items()) for naming in constraint.namings]
    return every([*alike, *[some(ways)] * bool(ways)])
