"""Drops the limits that a loose sum sets on its cells, where nothing uses them and no solver would write them in."""

from collections.abc import Sequence
from dataclasses import replace

from explainer.model.argument import Bound
from explainer.model.constraints import Var
from explainer.model.inference import Inference
from explainer.plan.sight import is_pencilled
from explainer.propagate.history import History


def without_idle_bounds(history: History, times: Sequence[int], inferences: Sequence[Inference]) -> list[Inference]:
    """`inferences` are those at these times, in any order. One that loses a result is argued afresh."""
    used: set[tuple[int, Var]] = set()
    for time in times:
        for var, mask in history.premises(time).items():
            removed = history.model.variables[var].domain & ~mask
            used.update((cause, var) for cause, _, _ in history.causes(var, removed, time, -1))
    lighter = {}
    for time in times:
        inference, after = history.trail[time].inference, history.domains[time + 1]
        if isinstance(node := inference.argument, Bound) and node.spare > 0 and inference.filter:
            wanted = {m for var, m in inference.conclusions.items() if (time, var) in used or is_pencilled(after[var])}
            kept = {var: mask for var, mask in inference.conclusions.items() if mask in wanted}
            if 0 < len(kept) < len(inference.conclusions):
                lighter[inference] = replace(inference, conclusions=kept, fitted=False)
    return [lighter.get(inference, inference) for inference in inferences]
