"""Where a reader stands: which of their digits and pencil marks are wrong, and the position that the rest make."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from explainer.apps.reader.digits import Entries
from explainer.model.bits import members
from explainer.model.board import Cell
from explainer.model.constraints import Facts
from explainer.model.inference import Inference
from explainer.model.model import Model
from explainer.model.phrases import listed
from explainer.model.puzzle import Grid
from explainer.model.saved import Json
from explainer.proof.counting import Counter
from explainer.propagate.position import Position


@dataclass(frozen=True)
class Standing:
    position: Position  # without what is wrong
    unique: bool
    wrong: Sequence[Cell]
    lost: Sequence[Cell]  # their marks lack the right digit
    marked: Sequence[Cell]  # the open cells whose marks are used
    misdrawn: Facts = field(default_factory=dict)  # shading or steps that no solution has
    swapped: bool = False  # their two colours are the guide's, the other way round


def standing(model: Model, entries: Entries, found: Sequence[Grid]) -> Standing:
    """`found` has the solution, or two of them. It only tells what is wrong."""
    digits = {cell: 1 << value for cell, value in entries.digits.items()}
    marks = {cell: mask for cell, mask in entries.marks.items() if cell not in digits}
    faulty = _faulty(model, [*sorted(digits.items()), *sorted(marks.items())], found)
    position = _with_digits(model, {cell: mask for cell, mask in digits.items() if cell not in faulty})
    marked = [cell for cell in position.open if cell in marks and cell not in faulty]
    if marked:  # they are known from before any trail, and a cell with one mark is left for the reader to place
        position = position.fork()
        position.domains = [mask & marks[var] if var in marked else mask for var, mask in enumerate(position.domains)]
    wrong, lost = ([cell for cell in faulty if cell in some] for some in (digits, marks))
    drawn, misdrawn, swapped = _drawing(model, entries, position) if entries.drawing else ({}, {}, False)
    if drawn:
        position = position.fork()
        position.domains = [mask & drawn.get(var, -1) for var, mask in enumerate(position.domains)]
    return Standing(position, len(found) == 1, wrong, lost, marked, misdrawn, swapped)


def _drawing(model: Model, entries: Entries, position: Position) -> tuple[Facts, Facts, bool]:
    """The reader's shading and steps: those that some solution has with the earlier ones, and the rest.

    Where the colours are only names, they are read whichever way round fits better.
    """
    from explainer.apps.reader.marking import marked, stepped
    from explainer.rules.layers.shading.naming import named_layers

    facts = [
        fact
        for cells, word, denied in entries.drawing
        for fact in (marked(model, cells, word, denied) if word else stepped(model, cells, denied)).items()
    ]
    counter, named = Counter(model), {flag for layer in model.kept(named_layers) for flag in layer.flags}
    counter.know(position.domains)

    def sorted_out(swapped: bool) -> tuple[Facts, Facts, bool]:
        right, wrong, within = dict[int, int](), dict[int, int](), counter.prover.encoder.within
        for var, mask in facts:
            own = mask ^ model.variables[var].domain * (swapped and var in named)
            if counter.prover.check([within(*fact) for fact in (*right.items(), (var, own))]):
                right[var] = own
            else:
                wrong[var] = mask
        return right, wrong, swapped

    return min(map(sorted_out, (False, True)[: 1 + bool(named)]), key=lambda found: len(found[1]))


def _faulty(model: Model, facts: Sequence[tuple[Cell, int]], found: Sequence[Grid]) -> list[Cell]:
    """With several solutions, the cells whose facts none has together with the earlier ones."""
    if len(found) == 1:
        return [cell for cell, mask in facts if not mask >> found[0][cell] & 1]
    prover, faulty = Counter(model).prover, []
    for cell, mask in facts:
        if any(prover.check([prover.encoder.is_(cell, value)]) for value in members(mask)):
            prover.know([(cell, mask)])
        else:
            faulty.append(cell)
    return faulty


def _with_digits(model: Model, digits: Mapping[Cell, int]) -> Position:
    """The reader's digits light the fog. A given that they only copied does not, so givens are entered last."""
    position, givens = Position(model), {given.cell for given in model.puzzle.givens}
    for cell in sorted(digits, key=lambda cell: (cell in givens, cell)):
        if not position.placed >> cell & 1:
            position.apply(Inference(None, 0, {cell: digits[cell]}, single="supposed"))
    return position


def faults_json(reader: Standing | None) -> Json:
    if not reader:
        return {"wrong": [], "wrong_marks": []}
    name = reader.position.board.name
    drawing = [reader.position.model.variables[var].key for var in reader.misdrawn]
    found = {"wrong": list(map(name, reader.wrong)), "wrong_marks": list(map(name, reader.lost))}
    return found | ({"wrong_drawing": drawing} if drawing else {})


def remarks(reader: Standing, goes_on: bool) -> Iterator[str]:
    """What is wrong, without the right digit; or that nothing is."""
    name, unique = reader.position.board.name, reader.unique
    if reader.wrong:
        many = len(reader.wrong) > 1
        fault = f"{'are' if many else 'is'} wrong" if unique else "cannot stand with your other digits"
        them = "them" if many else "it"
        rest = f" What follows does without {them}." * goes_on
        yield f"**{listed(map(name, reader.wrong))} {fault}.** Rub {them} out.{rest}"
    elif (count := reader.position.worked_out.bit_count()) and not reader.position.solved:
        verb = ("is right", "are right") if unique else ("fits a solution", "fit a solution")
        yield f"Your {'digit' if count == 1 else f'{count} digits'} {verb[count > 1]}."
    if reader.misdrawn:
        variables = reader.position.model.variables
        places = listed("–".join(map(name, variables[var].near)) for var in reader.misdrawn)
        yield f"**Your drawing is wrong at {places}.** Rub that out.{' What follows does without it.' * goes_on}"
    if reader.swapped:
        yield "The two colours are only names, and what follows has yours the other way round."
    if reader.lost:
        fault = "have lost the right digit" if unique else "fit no solution with the rest of your grid"
        rest = " What follows does without them." * goes_on
        yield f"**The pencil marks in {listed(map(name, reader.lost))} {fault}.** Write them again.{rest}"
    elif reader.marked:
        yield f"Your pencil marks {'still hold every right digit' if unique else 'fit a solution'}."
