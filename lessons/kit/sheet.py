"""The sheet on which a state draws its picture."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .geometry import Box, Point
from .marks import Align, Area, Cells, Clip, Dots, Floats, Level, Line, Mark, Rect, Shape, Text

Path = tuple[Point, ...]
# From the state when the button went down, and the pointer's path since, to the next state.
Gesture = Callable[[Any, Path], Any]


class Region(NamedTuple):
    """A part of the picture that answers to the pointer and to the keyboard."""

    box: Box
    label: str
    gesture: Gesture | None
    locate: Callable[[Point], Point]  # from the sheet's points to the region's own coordinates
    stops: tuple[int, int]  # how many rows and columns the arrow keys visit
    hovers: bool


class Series(NamedTuple):
    name: str
    xs: ArrayLike
    ys: ArrayLike


@dataclass
class Sheet:
    """Collects marks in drawing order. Lengths are in points, which the zoom scales."""

    box: Box
    revealed: bool = True  # false while a bet is open: keep the answer out of sight
    pointer: Point | None = None
    caption: str = ""  # says in words what the picture shows; read aloud by screen readers
    marks: list[Mark] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)
    series: list[Series] = field(default_factory=list)
    finishing: list[Callable[[], None]] = field(default_factory=list)

    def line(
        self, xs: ArrayLike, ys: ArrayLike, colour: str = "ink", width: float = 1.5,
        *, dashes: tuple[float, ...] = (), alpha: float = 1,
    ) -> None:  # fmt: skip
        """A NaN breaks the line, so one call can draw many."""
        self.marks.append(Line(_floats(xs), _floats(ys), colour, width, dashes, alpha))

    def arrow(
        self, start: tuple[float, float], end: tuple[float, float], colour: str = "ink",
        width: float = 1.5, *, alpha: float = 1,
    ) -> None:  # fmt: skip
        tail, tip = complex(*start), complex(*end)
        if tail == tip:
            return
        back = (tail - tip) * min(1, (5 + 2 * width) / abs(tail - tip))
        shaft = np.array([tail, tip + back])
        head = tip + back * np.array([0, 1 + 0.45j, 1 - 0.45j])
        self.line(shaft.real, shaft.imag, colour, width, alpha=alpha)
        self.area(head.real, head.imag, colour, alpha=alpha)

    def area(self, xs: ArrayLike, ys: ArrayLike, colour: str, *, alpha: float = 1) -> None:
        self.marks.append(Area(_floats(xs), _floats(ys), colour, alpha))

    def rect(
        self, box: Box, fill: str | None = None, stroke: str | None = None, *, width: float = 1.5,
        dashes: tuple[float, ...] = (), radius: float = 0, alpha: float = 1,
    ) -> None:  # fmt: skip
        """`alpha` fades the fill, or the stroke where there is no fill."""
        self.marks.append(Rect(box, fill, stroke, width, dashes, radius, alpha))

    def dots(
        self, xs: ArrayLike, ys: ArrayLike, colour: str = "ink", radius: float = 4,
        *, shape: Shape = "circle", alpha: float = 1,
    ) -> None:  # fmt: skip
        self.marks.append(Dots(_floats(xs), _floats(ys), colour, radius, shape, alpha))

    def cells(
        self, box: Box, indices: ArrayLike, colours: Sequence[str], *, alpha: ArrayLike = 1
    ) -> None:
        """Fill the box with a grid: each cell in `colours[index]`, or clear where negative."""
        grid = np.atleast_2d(np.asarray(indices, np.int64))
        opacity = np.broadcast_to(np.asarray(alpha, float), grid.shape)
        self.marks.append(Cells(box, grid, tuple(colours), opacity))

    def mesh(self, box: Box, rows: int, columns: int, colour: str, width: float = 1) -> None:
        """The lines between the cells of a grid."""
        lines = [Box(box.at(at / columns, 0).x, box.y, 0, box.height) for at in range(1, columns)]
        lines += [Box(box.x, box.at(0, at / rows).y, box.width, 0) for at in range(1, rows)]
        xs = [x for line in lines for x in (line.x, line.right, math.nan)]
        ys = [y for line in lines for y in (line.y, line.bottom, math.nan)]
        self.line(xs, ys, colour, width)

    def text(
        self, x: float, y: float, text: str, size: int = 15, colour: str = "ink", *,
        bold: bool = False, italic: bool = False, align: Align = "centre",
        level: Level = "middle", width: float | None = None, wrap: bool = False,
        halo: bool = False,
    ) -> None:  # fmt: skip
        """Plain text. Past `width` it is cut short, or wrapped. A halo clears what is behind."""
        if text and math.isfinite(x + y):
            self.marks.append(
                Text(x, y, text, size, colour, bold, italic, align, level, width, wrap, halo)
            )

    def heading(self, box: Box, text: str) -> Box:
        """Write a heading at the top of the box, and return the room under it."""
        self.text(box.x, box.y, text, 16, bold=True, align="left", level="top", width=box.width)
        return box.trim(top=26)

    def cover(self, box: Box, text: str = "Place your bet to see") -> None:
        """Stands where a result will appear."""
        self.rect(box, "card", "faint", radius=10, dashes=(4, 3))
        x, y = box.centre
        self.text(x, y - 14, "?", 34, "accent", bold=True)
        self.text(x, y + 10, text, 14, "muted", level="top", width=box.width - 16, wrap=True)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        self.marks.append(Clip(box))
        yield
        self.marks.append(Clip(None))

    def region(
        self, box: Box, label: str, gesture: Gesture | None = None, *,
        cells: tuple[int, int] | None = None, hovers: bool = False,
        locate: Callable[[Point], Point] | None = None,
    ) -> Point | None:  # fmt: skip
        """Let the student click or drag here. With `hovers`, returns where the pointer is.

        Points are shares of the box, or with `cells=(rows, columns)` whole numbers (x is the
        column) that stay inside the grid.
        """

        def in_box(point: Point) -> Point:
            x, y = (point.x - box.x) / box.width, (point.y - box.y) / box.height
            if cells is None:
                return Point(x, y)
            return Point(_cell(x, cells[1]), _cell(y, cells[0]))

        locate = locate or in_box
        self.regions.append(Region(box, label, gesture, locate, cells or (25, 25), hovers))
        inside = hovers and self.pointer and box.holds(self.pointer)
        return locate(self.pointer) if inside and self.pointer else None

    def button(self, box: Box, label: str, press: Callable[[Any], Any]) -> None:
        """Make something already drawn clickable; `press` takes a state to the next."""
        self.region(box, label, lambda state, _: press(state), cells=(1, 1))

    def record(self, name: str, xs: ArrayLike, ys: ArrayLike) -> None:
        """Add numbers (x may be labels) to the picture's CSV. Charts record their own."""
        self.series.append(Series(name, xs, ys))

    def finish(self) -> None:
        while self.finishing:
            self.finishing.pop(0)()


def _floats(values: ArrayLike) -> Floats:
    return np.array(values, float, copy=None, ndmin=1)


def _cell(share: float, count: int) -> int:
    return min(max(math.floor(share * count), 0), count - 1)
