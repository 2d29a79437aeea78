"""Finding the cells that were flipped."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Self

import numpy as np

from ...toolkit import checks, selfguess
from .. import kit
from ..kit import Box, Sheet
from .board import Board, Grid
from .words import paragraph

SIDES = (36, 72, 200)
FLIPS, MOST_FLIPS = 3, 400
REACH = 3  # cells around a suspect in its close-up
CLOSE_UPS = 3


def pattern(side: int) -> Grid:
    y, x = np.indices((side, side))
    return np.asarray((x * x + y * y) // 9 % 2)


@lru_cache(maxsize=16)
def _suspects(side: int, flips: tuple[int, ...]) -> list[int]:
    return [y * side + x for y, x, _ in selfguess.find_errors(_flipped(side, flips))]


def _flipped(side: int, flips: tuple[int, ...]) -> Grid:
    grid = pattern(side)
    grid.flat[list(flips)] ^= 1
    return grid


@dataclass(frozen=True)
class Hunt(kit.Exhibit):
    side: Annotated[int, kit.Choice("Cells a side", SIDES)] = SIDES[0]
    seed: Annotated[int, kit.Within(0, kit.END)] = 0
    clicked: Annotated[tuple[int, ...], kit.Within(0, SIDES[-1] ** 2 - 1, MOST_FLIPS)] = ()

    @kit.action("Flip three others", key="f")
    def again(self) -> Self:
        return replace(self, seed=self.seed + 1, clicked=())

    def changed(self, name: str, value: object) -> Self:
        return replace(super().changed(name, value), clicked=())

    def check(self) -> None:
        super().check()
        if max(self.clicked, default=0) >= self.side**2:
            raise ValueError("a flipped cell is outside the picture")

    def flip(self, path: kit.Path) -> Self:
        cell = int(path[0].y * self.side + path[0].x)
        return replace(self, clicked=tuple(sorted({*self.clicked} ^ {cell}))[:MOST_FLIPS])

    def flips(self) -> tuple[int, ...]:
        dealt = checks.generator(self.seed).choice(self.side**2, FLIPS, replace=False)
        return tuple(sorted({*dealt.tolist()} ^ {*self.clicked}))

    def tally(self) -> tuple[int, int, int]:
        """The flips found, the flips missed, and the false alarms."""
        flips, suspects = {*self.flips()}, {*_suspects(self.side, self.flips())}
        return len(flips & suspects), len(flips - suspects), len(suspects - flips)

    def draw(self, sheet: Sheet) -> None:
        room, panel = sheet.box.split_right(130, gap=18)
        grid = _flipped(self.side, self.flips())
        board = Board(sheet, room, grid, marked=False)
        sheet.region(board.box, "Cells", Hunt.flip, cells=(self.side, self.side))
        if not sheet.revealed:
            sheet.cover(panel)
            left = kit.plural(len(self.flips()), "cell")
            sheet.caption = (
                f"Still flipped: {left} out of {grid.size:,}. Click one to flip it back."
            )
            return
        suspects = _suspects(self.side, self.flips())
        for cell in suspects:
            _ring(sheet, board.cell(*divmod(cell, self.side)))
        slots = sheet.heading(panel, "Close up").rows(*[1] * CLOSE_UPS, gap=8)
        for slot, cell in zip(slots, suspects, strict=False):
            _draw_close_up(sheet, slot, grid, *divmod(cell, self.side))
        if not suspects:
            paragraph(sheet, slots[0], "No cell looks out of place.")
        found, missed, false = self.tally()
        sheet.record("Cells", ["Found", "Missed", "Wrongly accused"], [found, missed, false])
        sheet.caption = (
            f"It rings {kit.plural(len(suspects), 'cell')} out of {grid.size:,}: "
            f"{found} flipped and "
            f"{false} innocent. It misses {missed}. Click to flip more."
        )

    def script(self) -> str:
        return (
            "import numpy as np\n\nfrom inductionlab import selfguess\n\n"
            f"y, x = np.indices(({self.side}, {self.side}))\n"
            "grid = (x * x + y * y) // 9 % 2\n"
            f"grid.flat[{list(self.flips())}] ^= 1\n"
            "suspects = selfguess.find_errors(grid)  # each a row, a column and the right colour\n"
            "print(len(suspects))\n"
        )


def _ring(sheet: Sheet, cell: Box) -> None:
    around = cell.inset(-7)
    for colour, width in ("paper", 6), ("red", 3):
        sheet.rect(around, stroke=colour, width=width, radius=around.width / 2)


def _draw_close_up(sheet: Sheet, slot: Box, grid: Grid, row: int, column: int) -> None:
    span = 2 * REACH + 1
    top, left = (min(max(at - REACH, 0), len(grid) - span) for at in (row, column))
    room, label = slot.split_bottom(22)
    board = Board(sheet, room, grid[top : top + span, left : left + span], marked=False)
    _ring(sheet, board.cell(row - top, column - left))
    sheet.text(*label.centre, f"row {row}, column {column}", 13, "muted")
