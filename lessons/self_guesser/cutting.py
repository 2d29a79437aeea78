"""Cut cells out, see them refill, and ask why."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self

from .. import kit
from ..kit import Box, Sheet, fixed
from .board import MARGIN, Board
from .gallery import GALLERY
from .picture import LARGEST, Named, Picture, to_grid
from .reasons import draw_explanation, draw_grounds, draw_key, draw_rules
from .words import headline, sureness

PANEL = 236


@dataclass(frozen=True)
class Cutout(Picture):
    dims: ClassVar[bool] = False  # the rest of the picture, while a cell is explained

    @kit.action("Show every cell", key="s")
    def mend(self) -> Self:
        return self.hiding(set())

    def dragged(self, path: kit.Path) -> Self:
        return self.cut(path)

    def asked(self, pointer: kit.Point | None) -> tuple[int, int] | None:
        """The cell to explain."""
        return None if pointer is None else (int(pointer.y), int(pointer.x))

    def draw(self, sheet: Sheet) -> None:
        self.draw_in(sheet, *sheet.box.split_right(PANEL, gap=20))

    def draw_in(self, sheet: Sheet, room: Box, panel: Box) -> None:
        guess = self.guess()
        board = Board(sheet, room.trim(MARGIN, MARGIN), self.puzzle())
        board.fill(guess, self.truth())
        board.number()
        shape = board.rows, board.columns
        cell = self.asked(
            sheet.region(board.box, "Cells", type(self).dragged, cells=shape, hovers=True)
        )
        self.record(sheet)
        panel, key = panel.split_bottom(min(124, panel.height / 3.4), gap=4)
        draw_key(sheet, key, self.puzzle())
        right, checked = self.score()
        panel = headline(sheet, panel, right, checked) if checked else panel
        if cell and guess.hidden[cell]:
            draw_grounds(board, guess, cell, self.dims)
            sheet.caption = draw_explanation(sheet, panel, guess, cell)
        else:
            draw_rules(sheet, panel, guess)
            sheet.caption = self._summary()
        sheet.caption += f" It got {right:,} of {checked:,} right." if checked else ""

    def _summary(self) -> str:
        if not self.hidden:
            return "Nothing is hidden. Cut out a cell, or drag across several."
        way = "by what it found in the rest" if self.guess().found else "with no pattern to go by"
        filled, sure = kit.plural(len(self.hidden), "cell"), sureness(self.mean_confidence())
        return f"It filled {filled} {way}, and is {sure} sure on average."

    def formula(self) -> kit.Formula:
        trace = self.guess().trace
        plain, rule, left = (
            round(bits) for bits in (trace.start.error, trace.cost.program, trace.cost.error)
        )
        lines = [f"The visible cells take {plain:,} bits with no rule."]
        if trace.chosen:
            lines += [
                f"Its rules take {rule:,} to state, and leave {left:,}.",
                f"{plain:,} − ({rule:,} + {left:,}) = "
                f"**{fixed(plain - rule - left, 0)} bits saved**",
            ]
        else:
            lines += ["No rule makes that shorter."]
        return kit.Formula(r"\text{saved} = \text{plain} - (\text{rule} + \text{rest})", lines)


@dataclass(frozen=True)
class Why(Cutout):
    """One cell stays explained when the pointer is elsewhere."""

    dims = True
    pinned: Annotated[int, kit.Within(0, LARGEST**2 - 1)]

    def dragged(self, path: kit.Path) -> Self:
        cell = int(path[-1].y * len(self.rows[0]) + path[-1].x)
        state = self if cell in self.hidden else self.cut(path[-1:])
        return replace(state, pinned=cell)

    def asked(self, pointer: kit.Point | None) -> tuple[int, int] | None:
        cell = super().asked(pointer)
        if cell and self.puzzle()[cell] < 0:
            return cell
        return divmod(self.pinned, len(self.rows[0])) if self.pinned in self.hidden else None


@dataclass(frozen=True)
class Gallery(Cutout, Named):
    def picked(self, path: kit.Path) -> Self:
        return self.changed("name", list(GALLERY)[int(path[-1].x)])

    def draw(self, sheet: Sheet) -> None:
        shelf, below = sheet.box.split_top(min(sheet.box.width / len(GALLERY), 76), gap=10)
        for slot, (name, puzzle) in zip(
            shelf.columns(*[1] * len(GALLERY)), GALLERY.items(), strict=True
        ):
            grid = to_grid(puzzle.rows)
            sheet.cells(slot.inset(5).fit(grid.shape[1] / len(grid)), grid, kit.CELL_COLOURS)
            if name == self.name:
                sheet.rect(slot.inset(1.5).fit(1), stroke="accent", width=2.5, radius=5)
        sheet.region(shelf, "Gallery", Gallery.picked, cells=(1, len(GALLERY)))
        self.draw_in(sheet, *below.split_right(PANEL, gap=20))
