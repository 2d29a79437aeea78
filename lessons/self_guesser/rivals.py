"""Counting beside the article's tree and network."""

from dataclasses import dataclass
from typing import Annotated

from .. import kit
from ..kit import Box, Sheet
from .board import NAMES, Board
from .picture import Specimen
from .words import headline, paragraph, sureness

EXAMPLES = ("Butterfly", "Tartan", "Pascal", "Marcus", "House")
RIVALS = {"counts": "Counting", "tree": "Decision tree", "mlp": "Neural network (MLP)"}


@dataclass(frozen=True)
class Rivals(Specimen):
    name: Annotated[str, kit.Choice("Example", EXAMPLES)]

    def winners(self) -> list[str]:
        rights = {name: self.score(name)[0] for name in RIVALS}
        return [name for name, right in rights.items() if right == max(rights.values())]

    def draw(self, sheet: Sheet) -> None:
        left, right = sheet.box.columns(3, 4, gap=24)
        puzzle = self.puzzle()
        for half, title, grid in zip(
            left.rows(1, 1, gap=12),
            ("What they see", "What is there"),
            (puzzle, self.truth()),
            strict=True,
        ):
            Board(sheet, sheet.heading(half, title), grid).outline(puzzle < 0)
        for done, (row, (name, title)) in enumerate(
            zip(right.rows(1, 1, 1, gap=14), RIVALS.items(), strict=True)
        ):
            if sheet.revealed:
                kit.report(done / len(RIVALS))
                self._draw_answer(sheet, sheet.heading(row, title), name)
            else:
                sheet.cover(sheet.heading(row, title))
        if not sheet.revealed:
            sheet.caption = "One hole, and three ways to fill it."
            return
        rights = [self.score(name)[0] for name in RIVALS]
        sheet.record("Cells right", list(RIVALS.values()), rights)
        sheet.record("Confidence", list(RIVALS.values()), [*map(self.mean_confidence, RIVALS)])
        sheet.caption = (
            f"Of {len(self.hidden)} cells, counting gets {rights[0]} right, the tree {rights[1]} "
            f"and the network {rights[2]}. A cross marks a wrong guess."
        )

    def _draw_answer(self, sheet: Sheet, box: Box, generaliser: str) -> None:
        guess = self.guess(generaliser)
        down, across = (slice(max(at.min() - 1, 0), at.max() + 2) for at in guess.hidden.nonzero())
        room, words = box.split_left(min(box.height, 0.42 * box.width), gap=14)
        Board(sheet, room, self.puzzle()[down, across]).fill(guess, self.truth(), (down, across))
        words = headline(sheet, words, *self.score(generaliser)).trim(top=-6)
        sure = f"{sureness(self.mean_confidence(generaliser))} sure on average"
        paragraph(
            sheet,
            paragraph(sheet, words, sure, 14, "muted").trim(top=-6),
            guess.sentences(NAMES)[0],
            14,
        )

    def script(self) -> str:
        return (
            f"{self.grid_script()}for generaliser in {tuple(RIVALS)}:\n"
            "    guess = selfguess.fill(grid, generaliser=generaliser)\n"
            "    print(generaliser, guess.confidence[guess.hidden].mean())\n"
        )
