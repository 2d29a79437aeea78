"""Methods that ignore the order of events, and so can be tabulated over count vectors."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from .protocol import Floats, Learner, Method

# Adding this and taking it away rounds an event to a multiple of 2^-26. Such parts add up
# exactly, and the remainders are too small for their rounding to matter, so totals never drift.
_SPLIT = 2.0**26


class CountMethod(Method):
    """A method that depends only on how often each value has come."""

    @abstractmethod
    def from_counts(self, values: Floats, counts: NDArray[np.int64]) -> Floats:
        """A prediction for each row of `counts`, whose columns follow the ascending `values`."""


class TotalMethod(CountMethod):
    """A method that depends only on the sum of the events and their number."""

    opening: ClassVar[float] = 0.5
    """The prediction in round 1."""

    @abstractmethod
    def rule(self, total: Any, seen: Any) -> Any:
        """The prediction after `seen` ≥ 1 events, in arithmetic that suits floats and arrays."""

    def start(self) -> Learner:
        return _TotalLearner(self)

    def predictions(self, events: Floats) -> Floats:
        coarse = (events[:-1] + _SPLIT) - _SPLIT
        made = np.full(len(events), self.opening)
        totals = coarse.cumsum() + (events[:-1] - coarse).cumsum()
        made[1:] = self.rule(totals, np.arange(1.0, len(events)))
        return made

    def from_counts(self, values: Floats, counts: NDArray[np.int64]) -> Floats:
        coarse = (values + _SPLIT) - _SPLIT
        seen = counts.sum(axis=-1)
        made = self.rule(counts @ coarse + counts @ (values - coarse), np.maximum(seen, 1.0))
        return np.where(seen > 0, made, self.opening)


class _TotalLearner(Learner):
    def __init__(self, method: TotalMethod) -> None:
        self._method = method
        self._coarse = self._fine = self._seen = 0.0

    def predict(self) -> float:
        if not self._seen:
            return self._method.opening
        return float(self._method.rule(self._coarse + self._fine, self._seen))

    def observe(self, event: float) -> None:
        coarse = (event + _SPLIT) - _SPLIT
        self._coarse += coarse
        self._fine += event - coarse
        self._seen += 1
