"""Groups a long guide's steps under headings that say what they achieve."""

from collections.abc import Sequence

from explainer.model.bits import mask_of, members, single
from explainer.render.sentences.names import clue_names
from explainer.render.steps import Step

_SHORT_GUIDE = 10
_LEAST = 5
_MOST = 12


def sections(steps: Sequence[Step]) -> dict[Step, str]:
    """The first step of each section, with its heading. A section ends on a step that places digits, if one comes."""
    if len(steps) < _SHORT_GUIDE:
        return {}
    runs: list[list[Step]] = [[]]
    for index, step in enumerate(steps):
        runs[-1].append(step)
        is_long = len(runs[-1]) >= (_LEAST if step.placed else _MOST)
        if len(steps) - index > 3 and (bool(step.placed) if step.parts[-1].after.solved else is_long):
            runs.append([])
    first = next((run for run in runs if any(step.placed for step in run)), None)
    return {run[0]: _heading(run, run is first) for run in runs} if len(runs) > 1 else {}


def _heading(run: list[Step], first: bool) -> str:
    end = run[-1].parts[-1].after
    board = end.board
    placed = mask_of(cell for step in run for cell in step.placed)
    if end.solved:
        return "Finishing the grid" if placed else "With every digit placed"
    houses = [house for house in board.houses if house.key[0] == ("b" if board.boxes else "r")]
    concluded = [var for step in run for part in step.parts for var in part.inference.conclusions]
    cells = members(placed) or [cell for var in concluded for cell in end.model.variables[var].near]
    share = {end.model.houses[house.key]: sum(cell in house.cells for cell in cells) for house in houses}
    done = [house for house in share if share[house] and not mask_of(house.vars) & ~end.placed]
    if done and placed and not first:
        return f"Completing {clue_names(done)}"
    most = [
        house for house in sorted(share, key=lambda house: -share[house])[:3] if 2 * share[house] >= max(share.values())
    ]
    if not placed:
        return f"Narrowing down {clue_names(most)}" if cells else "What else can be ruled out"
    if single(placed):
        digits = "The first digit" if first else "Another digit"
    else:
        digits = "The first digits" if first else "More digits"
    return f"{digits}, {'mostly ' * (sum(map(share.__getitem__, most)) < len(cells))}in {clue_names(most)}"
