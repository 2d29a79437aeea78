"""Sources that begin in one way and then hand over to another for good."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Self

from ..methods import Learner, Method, MethodLike
from .bits import as_bits, as_length, text
from .catalogue import FAIR_COIN
from .chances import KeepsLogs, binary, log_chance
from .mixtures import as_weights
from .twins import forecaster_twin

MAX_CELL = 1000


def reweighted(forecaster: MethodLike, cells: Mapping[str, float]) -> Method:
    """Give each cell its weight, and within a cell agree with the forecaster.

    Every infinite sequence must begin with exactly one cell, as with "0", "10" and "11".
    """
    method = binary(forecaster)
    if not isinstance(cells, Mapping):
        raise TypeError("The cells must map strings to weights, as in {'0': 0.9, '1': 0.1}.")
    words = [text(as_bits(cell, "A cell")) for cell in cells]
    for first, second in pairwise(sorted(words)):
        if second.startswith(first):
            raise ValueError(f"The cells {first!r} and {second!r} overlap: leave one out.")
    longest = max(map(len, words), default=0)
    if longest > MAX_CELL:
        raise ValueError(f"A cell has at most {MAX_CELL:,} bits, not {longest:,}.")
    if sum(1 << (longest - len(word)) for word in words) != 1 << longest:
        raise ValueError("Some sequences begin with none of the cells: add cells for them.")
    weights = as_weights(cells.values(), len(words))
    opening = Cells(tuple(zip(words, weights, strict=True)))
    return Handover(opening, method, None, f"reweighted {method.name}")


def bad_source(forecaster: MethodLike, start: int = 0, before: MethodLike = FAIR_COIN) -> Method:
    """Copy `before` on histories shorter than `start`, and the forecaster's twin on the rest."""
    method = binary(forecaster)
    length = as_length(start, "The start")
    return Handover(
        binary(before), forecaster_twin(method), length, f"bad source for {method.name}"
    )


@dataclass(frozen=True)
class Handover(Method):
    """`first` for `length` bits, or if that is None while it has a prediction, and `then` after."""

    first: Method
    then: Method
    length: int | None
    name: str = ""

    def start(self) -> Learner:
        return _Relay(self.first.start(), self.then.start(), self.length)


class _Relay(Learner, KeepsLogs):
    def __init__(self, first: Learner, then: Learner, left: int | None) -> None:
        self._speaker, self._then, self._left = first, then, left
        self._hand_over_if_due()

    def _hand_over_if_due(self) -> None:
        if self._left == 0 or (self._left is None and not self._speaker.predict() >= 0):
            self._speaker, self._left = self._then, 0

    def predict(self) -> float:
        return self._speaker.predict()

    def chance_of_zero(self) -> float:
        return self._speaker.chance_of_zero()

    def log_chance(self, bit: int) -> float:
        return log_chance(self._speaker, bit)

    def observe(self, event: float) -> None:
        self._then.observe(event)
        if self._left != 0:
            self._speaker.observe(event)
            self._left = self._left and self._left - 1
            self._hand_over_if_due()

    def fork(self) -> Self:
        first = self._speaker if self._left == 0 else self._speaker.fork()
        return type(self)(first, self._then.fork(), self._left)


@dataclass(frozen=True)
class Cells(Method):
    """The chances that lead into weighted cells. Inside one, there is no prediction."""

    cells: tuple[tuple[str, float], ...]
    name: str = "cells"

    @cached_property
    def _weights(self) -> dict[str, Fraction]:
        # Decimal fractions, so that 0.1 and 0.4 together tie with 0.5.
        below: dict[str, Fraction] = defaultdict(Fraction)
        for cell, weight in self.cells:
            exact = Fraction(repr(weight))
            for end in range(len(cell) + 1):
                below[cell[:end]] += exact
        return dict(below)

    def start(self) -> Learner:
        return _Descent(self._weights)


@dataclass
class _Descent(Learner):
    weights: dict[str, Fraction]
    word: str = ""

    def predict(self) -> float:
        return self._chance("1")

    def chance_of_zero(self) -> float:
        return self._chance("0")

    def _chance(self, bit: str) -> float:
        part = self.weights.get(self.word + bit)
        return float("nan") if part is None else float(part / self.weights[self.word])

    def observe(self, event: float) -> None:
        self.word += "1" if event >= 0.5 else "0"
