"""The median of the events so far."""

from dataclasses import dataclass, field
from heapq import heappush, heappushpop
from typing import Self

import numpy as np
from numpy.typing import NDArray

from .counting import CountMethod
from .protocol import Floats, Learner


@dataclass(frozen=True)
class Median(CountMethod):
    """The upper median so far, or one minus it."""

    name: str
    anti: bool

    def start(self) -> Learner:
        return _Halves(self.anti)

    def from_counts(self, values: Floats, counts: NDArray[np.int64]) -> Floats:
        reached = counts.cumsum(axis=-1)
        seen = reached[..., -1]
        median = np.where(seen > 0, values[(reached > seen[..., None] // 2).argmax(axis=-1)], 0.5)
        return 1 - median if self.anti else median


@dataclass
class _Halves(Learner):
    """Two heaps. The lower half is negated, and the upper half holds the odd event out."""

    anti: bool
    lower: list[float] = field(default_factory=list)
    upper: list[float] = field(default_factory=list)

    def predict(self) -> float:
        median = self.upper[0] if self.upper else 0.5
        return 1 - median if self.anti else median

    def observe(self, event: float) -> None:
        if len(self.upper) > len(self.lower):
            heappush(self.lower, -heappushpop(self.upper, float(event)))
        else:
            heappush(self.upper, -heappushpop(self.lower, -float(event)))

    def fork(self) -> Self:
        return type(self)(self.anti, self.lower.copy(), self.upper.copy())
