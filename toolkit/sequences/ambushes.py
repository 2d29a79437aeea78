"""Runs of 1s, each ended by a 0 as soon as the method expects another 1."""

import math
from dataclasses import dataclass

from .. import checks
from ..methods import MethodLike
from .bits import MAX_BITS, Bits, check_size, lg
from .steering import Pen

MAX_ZEROS = lg(MAX_BITS) - 2


@dataclass(frozen=True, eq=False)
class Ambush:
    name: str
    bits: Bits
    runs: tuple[int, ...]
    """The number of 1s before each 0."""
    tried: int
    """If the search ran out, how many 1s it had tried; they end `bits`. Otherwise 0."""
    meaning: str

    @property
    def exhausted(self) -> bool:
        return self.tried > 0

    def __repr__(self) -> str:
        return f"<Ambush of {self.name}: runs {list(self.runs)}. {self.meaning}>"


def ambush(method: MethodLike, zeros: int = 5, budget: int = 10_000) -> Ambush:
    """Run j is the shortest longer than 2^j after which the method predicts 1.

    The method may never do so. The search for each run's end tries at most `budget` more 1s.
    """
    return _ambush(method, zeros, budget, 0.5, "errs at every 0", "mispredicted")


def forecaster_ambush(forecaster: MethodLike, zeros: int = 5, budget: int = 10_000) -> Ambush:
    """As `ambush`, but a run ends once the forecaster gives 1 a chance above 9/10."""
    caught, missed = "gives every 0 a chance below 1/10", "gave at most 9/10 to"
    return _ambush(forecaster, zeros, budget, math.nextafter(0.9, 1), caught, missed)


def _ambush(
    method: MethodLike, zeros: int, budget: int, enough: float, caught: str, missed: str
) -> Ambush:
    zeros = checks.whole_number(zeros, "The number of zeros", 1, MAX_ZEROS)
    budget = checks.whole_number(budget, "The budget", 1, MAX_BITS)
    pen = Pen(method)
    runs: list[int] = []
    for j in range(1, zeros + 1):
        least = 2**j + 1
        check_size(len(pen.written) + least + budget, "The search", "Lower the budget.")
        pen.repeat(1, least)
        for tried in range(budget):
            if pen.prediction() >= enough:
                runs.append(least + tried)
                break
            pen.repeat(1, 1)
        else:
            meaning = (
                f"The budget ran out in run {j}: it {missed} each of the {budget:,} 1s that the "
                "search tried. A longer search might still end."
            )
            return Ambush(pen.name, pen.bits, tuple(runs), budget, meaning)
        pen.repeat(0, 1)
    return Ambush(pen.name, pen.bits, tuple(runs), 0, f"It {caught}.")
