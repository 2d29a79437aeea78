"""Places on a sheet, in points from its top left corner."""

from itertools import accumulate
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.at(0.5, 0.5)

    def at(self, across: float, down: float) -> Point:
        """The point at these shares of the width and the height."""
        return Point(self.x + across * self.width, self.y + down * self.height)

    def holds(self, point: Point) -> bool:
        return self.x <= point.x < self.right and self.y <= point.y < self.bottom

    def trim(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.x + left, self.y + top, width, height)

    def inset(self, margin: float) -> "Box":
        return self.trim(margin, margin, margin, margin)

    def rows(self, *weights: float, gap: float = 0) -> list["Box"]:
        parts = _parts(self.y, self.height, weights, gap)
        return [Box(self.x, y, self.width, height) for y, height in parts]

    def columns(self, *weights: float, gap: float = 0) -> list["Box"]:
        parts = _parts(self.x, self.width, weights, gap)
        return [Box(x, self.y, width, self.height) for x, width in parts]

    def equal_rows(self, count: int, gap: float = 0) -> list["Box"]:
        return self.rows(*[1] * count, gap=gap)

    def equal_columns(self, count: int, gap: float = 0) -> list["Box"]:
        return self.columns(*[1] * count, gap=gap)

    def tiles(self, rows: int, columns: int, gap: float = 0) -> list["Box"]:
        """Equal parts, in reading order."""
        lines = self.equal_rows(rows, gap)
        return [tile for line in lines for tile in line.equal_columns(columns, gap)]

    def split_top(self, height: float, gap: float = 0) -> list["Box"]:
        """A top part of this height, and the rest."""
        return self.rows(height, self.height - gap - height, gap=gap)

    def split_bottom(self, height: float, gap: float = 0) -> list["Box"]:
        """The rest, and a bottom part of this height."""
        return self.split_top(self.height - gap - height, gap)

    def split_left(self, width: float, gap: float = 0) -> list["Box"]:
        """A left part of this width, and the rest."""
        return self.columns(width, self.width - gap - width, gap=gap)

    def split_right(self, width: float, gap: float = 0) -> list["Box"]:
        """The rest, and a right part of this width."""
        return self.split_left(self.width - gap - width, gap)

    def centred(self, width: float, height: float) -> "Box":
        return Box(self.centre.x - width / 2, self.centre.y - height / 2, width, height)

    def fit(self, aspect: float) -> "Box":
        """The largest centred box whose width is `aspect` times its height."""
        height = min(self.height, self.width / aspect)
        return self.centred(height * aspect, height)


def _parts(
    start: float, length: float, weights: tuple[float, ...], gap: float
) -> list[tuple[float, float]]:
    unit = (length - gap * (len(weights) - 1)) / (sum(weights) or 1)
    sizes = [weight * unit for weight in weights]
    starts = accumulate((size + gap for size in sizes), initial=start)
    return list(zip(starts, sizes, strict=False))
