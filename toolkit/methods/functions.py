"""Plain functions of the events so far, as methods."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self, overload

import numpy as np

from .. import checks
from .protocol import Floats, Learner, Method

ABSENT = float("nan")
"""What a function returns to sit a round out. None, or any other NaN, is taken for a slip."""


class History(Sequence[float]):
    """A read-only view of the start of a list that only grows. It equals a list or a tuple."""

    __slots__ = ("_events", "_length")

    def __init__(self, events: list[float]) -> None:
        self._events = events
        self._length = len(events)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> float: ...
    @overload
    def __getitem__(self, index: slice) -> "History": ...
    def __getitem__(self, index: int | slice) -> "float | History":
        events = self._events
        if len(events) != self._length:
            events = self._events = events[: self._length]
        return History(events[index]) if isinstance(index, slice) else events[index]

    def __iter__(self) -> Iterator[float]:
        return islice(self._events, self._length)

    def count(self, value: float) -> int:
        return list(self).count(value)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return np.fromiter(self, dtype or np.float64, self._length)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History | list | tuple) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(list(self))


@dataclass(frozen=True)
class Function(Method):
    """A function of a `History`. If it fails, a ValueError or TypeError names it and the round."""

    function: Callable[[Sequence[float]], float]
    name: str = ""

    def __post_init__(self) -> None:
        if not self.name:
            name = getattr(self.function, "__name__", type(self.function).__name__)
            object.__setattr__(self, "name", name)

    def start(self) -> Learner:
        return _FunctionLearner(self, [])


class _FunctionLearner(Learner):
    def __init__(self, method: Function, events: list[float]) -> None:
        self._method = method
        self._events = events

    def predict(self) -> float:
        try:
            said = self._method.function(History(self._events))
        except Exception as error:
            raise ValueError(f"{self._who()} raised {type(error).__name__}: {error}") from error
        if said is ABSENT:
            return said
        if type(said) in (float, int) and 0 <= said <= 1:
            return float(said)
        return checks.number(said, f"The prediction of {self._who()}")

    def observe(self, event: float) -> None:
        self._events.append(float(event))

    def fork(self) -> Self:
        return type(self)(self._method, self._events.copy())

    def _who(self) -> str:
        return f"{self._method.name!r} in round {len(self._events) + 1}"
