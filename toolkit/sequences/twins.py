"""Methods that say one of two things, as another method leans towards 1 or towards 0."""

from dataclasses import dataclass, replace
from typing import Self, cast

import numpy as np
from numpy.typing import NDArray

from ..methods import CountMethod, Floats, Learner, Method, MethodLike, as_method


def rounded(method: MethodLike) -> Method:
    """The extrapolator that predicts 1 where the method gives it at least one half."""
    return _two_way(method, 0.0, 1.0, "rounded")


def twin(method: MethodLike) -> Method:
    """The evil twin: round to a bit, then flip. It is right exactly where the method is wrong."""
    return _two_way(method, 1.0, 0.0, "twin of")


def forecaster_twin(method: MethodLike) -> Method:
    """The forecaster that gives 1/10 where the method gives at least one half, and else 9/10."""
    return _two_way(method, 0.9, 0.1, "forecaster's twin of")


def _two_way(like: MethodLike, below: float, otherwise: float, title: str) -> Method:
    method = as_method(like)
    kind = CountingTwoWay if isinstance(method, CountMethod) else TwoWay
    return kind(method, below, otherwise, f"{title} {method.name}")


@dataclass(frozen=True)
class TwoWay(Method):
    """Says `below` where its method is below one half. It is absent where its method is."""

    method: Method
    below: float
    otherwise: float
    name: str = ""

    def start(self) -> Learner:
        return _TwoWayLearner(self.method.start(), self.below, self.otherwise)

    def predictions(self, events: Floats) -> Floats:
        return self._answers(self.method.predictions(events))

    def among(self, values: tuple[float, ...] | None) -> Method:
        bound = _two_way(self.method.among(values), self.below, self.otherwise, "")
        return replace(cast(TwoWay, bound), name=self.name)

    def _answers(self, made: Floats) -> Floats:
        return np.where(made >= 0.5, self.otherwise, np.where(made < 0.5, self.below, made))


class CountingTwoWay(TwoWay, CountMethod):
    """It ignores the order of events because its method does, so a census can tabulate it."""

    def from_counts(self, values: Floats, counts: NDArray[np.int64]) -> Floats:
        return self._answers(cast(CountMethod, self.method).from_counts(values, counts))


@dataclass
class _TwoWayLearner(Learner):
    inner: Learner
    below: float
    otherwise: float

    def predict(self) -> float:
        made = self.inner.predict()
        return self.otherwise if made >= 0.5 else self.below if made < 0.5 else made

    def observe(self, event: float) -> None:
        self.inner.observe(event)

    def fork(self) -> Self:
        return type(self)(self.inner.fork(), self.below, self.otherwise)
