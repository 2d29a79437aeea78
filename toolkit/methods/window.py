"""Methods that read the latest events as a string of symbols, and guess the next symbol."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

import numpy as np

from .. import checks
from .protocol import Floats, Learner, Method

MAX_VALUES = 64


@dataclass(frozen=True, kw_only=True)
class WindowMethod(Method):
    """An event's symbol is the position of the nearest of `values`; the prediction is their mean.

    Only the last `window` events are read, so a run takes time linear in its length.
    """

    longest_window: ClassVar[int] = 100_000
    window: int = 256
    values: tuple[float, ...] = field(default=(0.0, 1.0), repr=False)

    def __post_init__(self) -> None:
        checks.whole_number(self.window, "window", 1, self.longest_window)
        values = np.unique(checks.events(self.values))
        if not 1 <= len(values) <= MAX_VALUES:
            raise ValueError(
                f"{self.name} takes from 1 to {MAX_VALUES} possible values, not {len(values):,}."
            )
        object.__setattr__(self, "values", tuple(values.tolist()))

    @abstractmethod
    def chances(self, symbols: bytes) -> Floats:
        """The chance of each of `values` after these symbols, of which there is at least one."""

    def start(self) -> Learner:
        return _WindowLearner(self)

    def among(self, values: tuple[float, ...] | None) -> Self:
        return self if values is None else replace(self, values=values)


class _WindowLearner(Learner):
    def __init__(self, method: WindowMethod) -> None:
        self._method = method
        self._values = np.array(method.values)
        self._borders = (self._values[1:] + self._values[:-1]) / 2
        self._symbols = b""

    def predict(self) -> float:
        return self._expected(self._values)

    def chance_of_zero(self) -> float:
        return self._expected(1 - self._values)

    def observe(self, event: float) -> None:
        symbol = int(self._borders.searchsorted(event, side="right"))
        self._symbols = (self._symbols + bytes([symbol]))[-self._method.window :]

    def _expected(self, payoffs: Floats) -> float:
        if not self._symbols:
            return float(payoffs.mean())
        return min(float(self._method.chances(self._symbols) @ payoffs), 1.0)
