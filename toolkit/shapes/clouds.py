"""Clouds and boxes as callers give them, checked."""

from dataclasses import dataclass
from reprlib import repr as brief
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import checks

Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]

MOST_POINTS = 5_000_000
MOST_DIMENSIONS = 1_000
LARGEST = 1e30  # scikit-learn's trees work in single precision.


def as_cloud(points: object, name: str = "The points", fewest: int = 1) -> Floats:
    """One row for each point and one column for each coordinate."""
    cloud = checks.numbers(points, name, dimensions=2)
    count, dimensions = cloud.shape
    if not fewest <= count <= MOST_POINTS:
        raise ValueError(
            f"{name} must number from {fewest} to {MOST_POINTS:,}, one a row, not {count:,}."
        )
    if not 1 <= dimensions <= MOST_DIMENSIONS:
        raise ValueError(
            f"{name} must have from 1 to {MOST_DIMENSIONS:,} coordinates each, not {dimensions:,}."
        )
    usable = np.abs(cloud) <= LARGEST
    if not usable.all():
        row, column = np.argwhere(~usable)[0]
        value = cloud[row, column]
        fault = "NaN (missing)" if np.isnan(value) else f"{value}, which is beyond ±{LARGEST:g}"
        raise ValueError(
            f"Coordinate {column + 1} of point {row + 1} is {fault}. Correct or remove that point."
        )
    return cloud


@dataclass(frozen=True, eq=False)
class Box:
    """Everything from `low` to `high` in each coordinate, walls included."""

    low: Floats
    high: Floats

    @classmethod
    def around(cls, points: Floats, margin: float = 0) -> "Box":
        return cls(points.min(axis=0) - margin, points.max(axis=0) + margin)

    @property
    def sides(self) -> Floats:
        return self.high - self.low

    def holds(self, points: Floats) -> Flags:
        # NumPy is far quicker down long columns than along short rows.
        rows = np.asfortranarray(points)
        return np.asarray(((rows >= self.low) & (rows <= self.high)).all(axis=-1))

    def nearest(self, points: Floats) -> Floats:
        return np.clip(points, self.low, self.high)

    def sample(self, count: int, random: "np.random.Generator") -> Floats:
        return random.uniform(self.low, self.high, (count, len(self.low)))

    def __repr__(self) -> str:
        return f"Box(from {place(self.low)} to {place(self.high)})"


def as_box(box: Any, dimensions: int) -> Box:
    """From a pair of corners. A side may be infinite."""
    try:
        first, second = (box.low, box.high) if isinstance(box, Box) else box
    except (TypeError, ValueError):
        raise TypeError(f"box must be a pair of corners, (low, high), not {brief(box)}.") from None
    low, high = (checks.numbers(corner, "A corner of the box") for corner in (first, second))
    if not len(low) == len(high) == dimensions:
        raise ValueError(
            f"Each corner of the box needs {dimensions} coordinates, like the points, "
            f"not {len(low)} and {len(high)}."
        )
    if not (low < high).all():
        side = int(np.argmin(low < high))
        raise ValueError(
            f"The box's low corner must be below its high corner, but coordinate {side + 1} "
            f"runs from {low[side]} to {high[side]}."
        )
    return Box(np.minimum(low, 2 * LARGEST), np.maximum(high, -2 * LARGEST))


def place(point: Floats, size: float = 0) -> str:
    """A point as text, to about a thousandth of `size` if that is given."""
    if size:
        point = np.round(point, 2 - int(np.floor(np.log10(size)))) + 0.0
    shown = [f"{value:.6g}" for value in point[:6]] + ["…"] * (len(point) > 6)
    return f"({', '.join(shown)})"
