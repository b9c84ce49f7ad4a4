"""How hard a path is, from 1 to 10: mostly its hardest inference, and a little the amount of hard work."""

from collections.abc import Sequence
from math import log2

from explainer.guide.steps import Step

GRADES = ((2.5, "gentle"), (4.5, "moderate"), (6.5, "hard"), (8.5, "very hard"), (11, "extreme"))


def difficulty(steps: Sequence[Step]) -> float:
    ratings = [_rating(part.inference.cost) for step in steps for part in step.parts]
    hardest = max(ratings, default=1.0)
    work = sum(2 ** (rating - hardest) for rating in ratings if rating >= 2)
    return round(min(10.0, hardest + 0.2 * log2(max(1.0, work))), 1)


def grade(rating: float) -> str:
    return next(name for below, name in GRADES if rating < below)


def _rating(cost: int) -> float:
    """Direct inferences run from 1 to about 5.5, and case work from 6 up with the logarithm of its length."""
    return 1 + (max(cost, 10) - 10) / 15 if cost < 100 else 5 + 0.6 * log2(cost - 99)
