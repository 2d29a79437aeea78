"""The base methods of Schurz and Thorn."""

from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from .. import checks
from .counting import OfMean, TotalMethod
from .medians import Median
from .protocol import Floats, Method


@dataclass(frozen=True)
class Constant(TotalMethod):
    """Always the same prediction."""

    value: float
    name: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", checks.number(self.value, "A constant prediction"))
        object.__setattr__(self, "name", self.name or f"always {abs(self.value):.15g}")

    @property
    def rule(self) -> OfMean:
        return OfMean(self.value, self.value)

    def predictions(self, events: Floats) -> Floats:
        return np.full(len(events), self.value)


class MeanValue(Constant):
    """The mean of the possible values."""

    def among(self, values: tuple[float, ...] | None) -> Method:
        decimals = [Decimal(str(value)) for value in values or (0.5,)]
        return replace(self, value=float(sum(decimals) / len(decimals)))


class MedianValue(Constant):
    """The upper median of the possible values."""

    def among(self, values: tuple[float, ...] | None) -> Method:
        return replace(self, value=values[len(values) // 2] if values else 0.5)


@dataclass(frozen=True)
class Majority(TotalMethod):
    """One prediction each for a mean so far below, at and above one half."""

    name: str
    below: float
    at: float
    above: float
    opening: float = 0.5

    @property
    def rule(self) -> OfMean:
        return OfMean(self.opening, self.at, rise=self.above - self.at, fall=self.below - self.at)


@dataclass(frozen=True)
class Average(TotalMethod):
    """The mean so far, or one minus it."""

    name: str
    anti: bool

    @property
    def rule(self) -> OfMean:
        return OfMean(0.5, 1, -1) if self.anti else OfMean(0.5, 0, 1)


CLASSIC = (
    Majority("M-I", 0, 0.5, 1),
    Majority("M-AI", 1, 0.5, 0),
    Average("Av-I", anti=False),
    Average("Av-AI", anti=True),
    Majority("W-AI", 1, 1, 0),
    Median("Med-I", anti=False),
    Median("Med-AI", anti=True),
    Majority("OI", 0, 1, 1, opening=1),
    MeanValue(0.5, "Av"),
    MedianValue(0.5, "Med"),
)
