"""A grid on the sheet. Each colour has a mark of its own, as in a cross-stitch chart."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...toolkit.selfguess import Guess
from ..kit import CELL_COLOURS, Box, Sheet
from ..kit.marks import Shape

Grid = NDArray[np.int64]
Mask = NDArray[np.bool_]
Part = tuple[slice, slice]

NAMES = ("blank", "blue", "orange", "green", "purple", "red", "sky blue", "yellow", "brown", "ink")
# For each colour but blank. A cross is kept for wrong guesses.
MARKS: tuple[tuple[Shape, str, float], ...] = (
    ("circle", "paper", 0.12), ("square", "paper", 0.12), ("triangle", "paper", 0.14),
    ("diamond", "paper", 0.13), ("ring", "paper", 0.17), ("circle", "ink", 0.2),
    ("square", "ink", 0.2), ("triangle", "ink", 0.22), ("diamond", "paper", 0.22),
)  # fmt: skip
LARGEST_CELL, SMALLEST_MARKED, SMALLEST_MESHED = 64, 11, 5
WHOLE = slice(None), slice(None)
MARGIN = 18
DOUBTFUL = 0.6
MOST_QUERIED = 200


class Board:
    """Draws the visible cells at once, and the hidden ones as a grey gap."""

    def __init__(self, sheet: Sheet, room: Box, grid: Grid, *, marked: bool = True) -> None:
        self.sheet, self.rows, self.columns = sheet, grid.shape[0], grid.shape[1]
        self.side = min(room.width / self.columns, room.height / self.rows, LARGEST_CELL)
        self.box = room.centred(self.side * self.columns, self.side * self.rows)
        self._marked = marked and self.side >= SMALLEST_MARKED
        sheet.cells(self.box, np.where(grid < 0, len(CELL_COLOURS), grid), (*CELL_COLOURS, "grey"))
        if self.side >= SMALLEST_MESHED:
            sheet.mesh(self.box, self.rows, self.columns, "paper", min(1, self.side / 14))
        self._mark(grid)

    def fill(self, guess: Guess, truth: Grid, part: Part = WHOLE) -> None:
        """Let each guess show through the grey as far as it is sure, and cross the wrong ones."""
        hidden, confidence = guess.hidden[part], guess.confidence[part]
        guessed = np.where(hidden, guess.grid[part], -1)
        self.sheet.cells(self.box, guessed, CELL_COLOURS, alpha=confidence**2)
        wrong = hidden & (truth[part] >= 0) & (truth[part] != guessed)
        doubtful = (confidence < DOUBTFUL) & ~wrong
        self._mark(np.where(doubtful | wrong, -1, guessed))
        if self.side >= SMALLEST_MARKED:
            self._edges(hidden, np.logical_or, "grey", min(self.side / 9, 3.5))
        if self.side >= 14 and doubtful.sum() <= MOST_QUERIED:
            for x, y in zip(*self.centres(doubtful), strict=True):
                self.sheet.text(x, y, "?", 13, bold=True)
        self.cross(wrong)
        self.outline(hidden)

    def number(self) -> None:
        """Number the rows and columns as the rules do, in the `MARGIN` around the board."""
        every = 2 ** max(math.ceil(math.log2(34 / self.side)), 0)
        for row in range(0, self.rows, every):
            self.sheet.text(
                self.box.x - 4, self.cell(row, 0).centre.y, str(row), 13, "muted", align="right"
            )
        for column in range(0, self.columns, every):
            self.sheet.text(
                self.cell(0, column).centre.x,
                self.box.y - 1,
                str(column),
                13,
                "muted",
                level="bottom",
            )

    def cell(self, row: float, column: float) -> Box:
        return Box(
            self.box.x + column * self.side, self.box.y + row * self.side, self.side, self.side
        )

    def centres(self, mask: Mask) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        rows, columns = np.nonzero(mask)
        return self.box.x + (columns + 0.5) * self.side, self.box.y + (rows + 0.5) * self.side

    def cross(self, mask: Mask) -> None:
        cross(self.sheet, *self.centres(mask), self.side)

    def outline(self, mask: Mask, width: float = 2.4) -> None:
        self._edges(mask, np.logical_xor, "ink", min(width, self.side / 4))

    def spotlight(self, mask: Mask) -> None:
        self.sheet.cells(self.box, np.where(mask, -1, 0), ("paper",), alpha=0.68)

    def point_at(self, row: int, column: int) -> None:
        self.sheet.rect(self.cell(row, column).inset(-1.5), stroke="accent", width=3.5, radius=3)

    def _edges(self, mask: Mask, drawn: np.ufunc, colour: str, width: float) -> None:
        """Draw the edge between two cells where `drawn` holds of their values in the mask."""
        padded = np.pad(mask, 1)
        across = drawn(padded[1:, 1:-1], padded[:-1, 1:-1])
        down = drawn(padded[1:-1, 1:], padded[1:-1, :-1]).T
        path = np.vstack([_runs(across), _runs(down)[:, ::-1]]) * self.side
        self.sheet.line(self.box.x + path[:, 1], self.box.y + path[:, 0], colour, width)

    def _mark(self, grid: Grid) -> None:
        for colour in np.unique(grid[grid > 0]).tolist() if self._marked else ():
            mark(self.sheet, *self.centres(grid == colour), colour, self.side)


def _runs(mask: Mask) -> NDArray[np.float64]:
    """The two ends of each run along the rows, and then a NaN to lift the pen."""
    ends = np.argwhere(np.diff(mask, prepend=False, append=False)).reshape(-1, 2, 2)
    return np.insert(ends.astype(float), 2, np.nan, axis=1).reshape(-1, 2)


def mark(sheet: Sheet, xs: ArrayLike, ys: ArrayLike, colour: int, side: float) -> None:
    shape, tone, size = MARKS[colour - 1]
    sheet.dots(xs, ys, tone, size * side, shape=shape, alpha=0.6)


def cross(sheet: Sheet, xs: ArrayLike, ys: ArrayLike, side: float) -> None:
    radius = min(0.32 * side, 10)
    sheet.dots(xs, ys, "paper", radius)
    sheet.dots(xs, ys, "ink", 0.6 * radius, shape="cross")


def swatch(sheet: Sheet, box: Box, colour: int) -> None:
    sheet.rect(box, CELL_COLOURS[colour], "faint", width=1, radius=4)
    if colour:
        mark(sheet, *box.centre, colour, box.height)


def emblem(sheet: Sheet) -> None:
    """A zigzag that carries on through a hole."""
    rows, columns = np.indices((5, 15))
    board = Board(sheet, sheet.box, (rows + abs(columns % 6 - 3)) % 3, marked=False)
    hole = (abs(rows - 2) <= 1) & (abs(columns - 10.5) < 2)
    sheet.cells(board.box, hole - 1, ("paper",), alpha=0.5)
    board.outline(hole)
