"""Which rival a method expects to be most accurate, and which methods name themselves."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..checks import whole_number
from ..methods import Floats
from .inputs import PerLambda, as_lambda, as_lambdas, per_lambda
from .measures import ALL, All, judge
from .samples import Evidence

MAX_STEPS = 100_000


def recommend(
    lam: ArrayLike,
    counts: Evidence,
    universe: float,
    measure: str = "carnap",
    test_size: int | None = None,
) -> PerLambda:
    """The rival that method λ expects to be most accurate, or `ALL` if it rates them all equal.

    An array of λ gives an array, with NaN for `ALL`. `counts` may be a `Sample`, and `universe`
    may be infinite. The size of the test samples matters only in that some sizes make all tie.
    """
    rivals = judge(counts, universe, measure, test_size).recommended(as_lambdas(lam))
    return ALL if rivals.ndim == 0 and math.isnan(rivals) else per_lambda(rivals)


def immodest(
    counts: Evidence, universe: float, measure: str = "carnap", test_size: int | None = None
) -> tuple[float, ...] | All:
    """The methods that are among their own recommendations, in increasing order, or `ALL`."""
    return judge(counts, universe, measure, test_size).immodest()


@dataclass(frozen=True, eq=False)
class Advice:
    """The methods trusted in turn, and whether the last is content with itself."""

    path: Floats
    settled: bool

    def __repr__(self) -> str:
        state = "settled" if self.settled else "still moving"
        first, last, steps = self.path[0], self.path[-1], len(self.path) - 1
        return f"<Advice from λ = {first:.6g} to {last:.6g} by step {steps}, {state}>"


def follow_advice(
    lam: float,
    counts: Evidence,
    universe: float,
    measure: str = "carnap",
    steps: int = 1000,
) -> Advice:
    """Switch to the recommended rival again and again, at most `steps` times.

    It has settled when it is an immodest method to nine digits, or within 10⁻⁹ of an immodest 0.
    A small step alone shows nothing: in a large universe all steps can be small.
    """
    verdict = judge(counts, universe, measure, None)
    steps = whole_number(steps, "steps", 0, MAX_STEPS)
    goals = verdict.immodest()
    path = [as_lambda(lam)]
    while not (settled := _is_among(path[-1], goals)) and len(path) <= steps:
        path.append(float(verdict.recommended(np.array(path[-1]))))
    return Advice(np.array(path), settled)


def _is_among(lam: float, goals: tuple[float, ...] | All) -> bool:
    return goals is ALL or any(math.isclose(lam, goal) if goal else lam < 1e-9 for goal in goals)
