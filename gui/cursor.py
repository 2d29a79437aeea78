"""The keyboard's stand-in for the pointer: one stop in one region of the picture."""

from typing import NamedTuple

from ..lessons.kit import Box, Sheet
from ..lessons.kit.sheet import Region


class Cursor(NamedTuple):
    region: Region
    number: int  # the region's place among the picture's
    row: int
    column: int

    @classmethod
    def entering(cls, regions: list[Region], number: int) -> "Cursor | None":
        if not 0 <= number < len(regions):
            return None
        rows, columns = regions[number].stops
        return cls(regions[number], number, rows // 2, columns // 2)

    def among(self, regions: list[Region]) -> "Cursor":
        """The same stop, or the nearest, once the picture has been drawn again."""
        return self._replace(region=regions[self.number]).moved(0, 0)

    def moved(self, down: int, across: int) -> "Cursor":
        rows, columns = self.region.stops
        return self._replace(
            row=min(max(self.row + down, 0), rows - 1),
            column=min(max(self.column + across, 0), columns - 1),
        )

    @property
    def box(self) -> Box:
        whole, (rows, columns) = self.region.box, self.region.stops
        corner = whole.at(self.column / columns, self.row / rows)
        return Box(*corner, whole.width / columns, whole.height / rows)

    def draw(self, sheet: Sheet) -> None:
        for colour, width in (("paper", 5), ("ink", 2.5)):
            sheet.rect(self.box, stroke=colour, width=width, radius=3)
        keys = "Space presses"
        if self.region.stops != (1, 1):
            keys = f"arrows move, {keys}, Shift+arrows drag"
        sheet.text(8, 0, f"{self.region.label}: {keys}", 13, "accent", align="left", level="top")
