"""An axis: from values to shares of its length and back, and where its ticks go."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from .marks import Floats
from .numbers import number, percent


class Scale(NamedTuple):
    forward: Callable[[Floats], Floats]
    inverse: Callable[[Floats], Floats]


LINEAR = Scale(np.positive, np.positive)
LOG = Scale(np.log10, lambda power: 10**power)


def endless(middle: float, power: float = 0.5) -> Scale:
    """A scale with room for both 0 and ∞, and close to logarithmic about `middle`."""
    return Scale(
        lambda value: 1 - 1 / (1 + (value / middle) ** power),
        lambda share: middle * (share / (1 - share)) ** (1 / power),
    )


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    label: str = ""
    ticks: Sequence[float] | Mapping[float, str] | None = None  # None finds round ones
    scale: Scale = LINEAR
    show: Callable[[float], str] = number
    whole: bool = False  # tick whole numbers only

    @classmethod
    def of_shares(cls, label: str = "", parts: int = 2) -> Self:
        """From 0% to 100%, ticked into equal parts."""
        return cls(0, 1, label, tuple(tick / parts for tick in range(parts + 1)), show=percent)

    @cached_property
    def _ends(self) -> tuple[float, float]:
        start, end = self.scale.forward(np.array([self.low, self.high], float))
        return float(start), float(end - start) or 1.0

    def share(self, values: ArrayLike) -> Floats:
        start, length = self._ends
        with np.errstate(divide="ignore", invalid="ignore"):
            shares = (self.scale.forward(np.asarray(values, float)) - start) / length
        # Infinities go well off the chart, where clipping hides them.
        return np.asarray(np.minimum(np.maximum(shares, -20), 20))

    def value(self, share: float) -> float:
        start, length = self._ends
        with np.errstate(divide="ignore"):
            return float(self.scale.inverse(np.array(start + min(max(share, 0), 1) * length)))

    def labelled_ticks(self, room: int) -> Mapping[float, str]:
        """About `room` ticks at most, unless they were given."""
        if isinstance(self.ticks, Mapping):
            return self.ticks
        ticks = self._round_ticks(max(room, 2)) if self.ticks is None else self.ticks
        return {tick: self.show(tick) for tick in ticks}

    def _round_ticks(self, room: int) -> list[float]:
        start, length = self._ends
        least = max(abs(length) / room, 1 if self.whole or self.scale is LOG else 0)
        decade = 10.0 ** math.floor(math.log10(least))
        step = next(decade * size for size in (1, 2, 5, 10) if decade * size >= least * 0.999)
        first, last = sorted((start / step, (start + length) / step))
        places = step * np.arange(math.ceil(first - 1e-9), math.floor(last + 1e-9) + 1)
        return [float(tick) for tick in self.scale.inverse(places.astype(float))]
