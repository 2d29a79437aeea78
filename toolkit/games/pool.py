"""Asking base methods for predictions, and naming the one that fails."""

import copy
import math
from collections.abc import Iterable, Sequence
from typing import NoReturn, Self

import numpy as np

from .. import checks
from ..methods import Floats, Function, Method
from .possible import Values, snapped


class Pool:
    """Some of a game's base methods, part way through it. They must predict `required` values."""

    def __init__(self, methods: Sequence[Method], columns: Sequence[int], required: Values) -> None:
        self.columns = np.array(columns, dtype=np.intp)
        self._methods = [methods[i] for i in columns]
        self._required = required
        self.restart(())

    def restart(self, events: Iterable[float]) -> None:
        self._learners = [method.start() for method in self._methods]
        self._seen = 0
        self.spoilt = False
        for event in events:
            self.observe(event)

    def predict(self) -> list[float]:
        said: list[float] = []
        for learner in self._learners:
            try:
                value = learner.predict()
            except Exception as error:
                self._blame(len(said), error)
            if type(value) is not float or not 0 <= value <= 1 or self._required:
                value = self._checked(value, len(said))
            said.append(value)
        return said

    def observe(self, event: float) -> None:
        """If this fails, some learners may have moved on, and the pool is left `spoilt`."""
        self.spoilt = True
        for learner in self._learners:
            try:
                learner.observe(event)
            except Exception as error:
                self._blame(self._learners.index(learner), error)
        self._seen += 1
        self.spoilt = False

    def fork(self) -> Self:
        twin = copy.copy(self)
        twin._learners = [learner.fork() for learner in self._learners]
        return twin

    def _checked(self, value: float, place: int) -> float:
        if self._required and isinstance(value, float) and value in self._required:
            return value
        if isinstance(value, float) and math.isnan(value):
            return value
        whose = _whose(self._methods[place], self._seen)
        plain = checks.number(value, whose)
        if self._required:
            return float(snapped(np.array([plain]), self._required, lambda _: whose)[0])
        return plain

    def _blame(self, place: int, error: Exception) -> NoReturn:
        method = self._methods[place]
        if isinstance(method, Function):  # It has named itself and the round.
            raise error
        raise ValueError(
            f"{method.name!r} in round {self._seen + 1} raised {type(error).__name__}: {error}"
        ) from error


def predictions(method: Method, events: Floats) -> Floats:
    """All of a method's predictions at once, checked."""
    if type(method).predictions is Method.predictions and not isinstance(method, Function):
        return _one_by_one(method, events)
    try:
        said = checks.numbers(method.predictions(events), f"The predictions of {method.name!r}")
    except Exception:
        if not isinstance(method, Function):
            _one_by_one(method, events)
        raise
    if len(said) != len(events):
        raise ValueError(f"{method.name!r} made {len(said)} predictions for {len(events)} rounds.")
    wrong = (said < 0) | (said > 1)
    if wrong.any():
        at = int(wrong.argmax())
        checks.number(said[at], _whose(method, at))
    return said


def possible_only(method: Method, said: Floats, values: tuple[float, ...]) -> Floats:
    return snapped(said, values, lambda at: _whose(method, at))


def _one_by_one(method: Method, events: Floats) -> Floats:
    """The slow way, which can say in which round a fault lies."""
    pool, said = Pool([method], [0], None), np.empty(len(events))
    for at, event in enumerate(events.data):
        said[at] = pool.predict()[0]
        pool.observe(event)
    return said


def _whose(method: Method, seen: int) -> str:
    return f"The prediction of {method.name!r} in round {seen + 1}"
