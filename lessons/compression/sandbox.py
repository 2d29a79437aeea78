"""The ranking and the distance together, on the student's own texts."""

from dataclasses import dataclass
from typing import Annotated

from .. import kit
from .endings import LONGEST, Endings
from .likeness import draw_overlap, ncd_formula, ncd_script


@dataclass(frozen=True)
class Workbench(Endings):
    other: Annotated[str, kit.TextBox("Compare with", LONGEST)] = "the rat sat on the cat"

    def draw(self, sheet: kit.Sheet) -> None:
        strip, below = sheet.box.split_top(36, gap=12)
        ranking, overlap = below.columns(3, 2, gap=24)
        self.draw_text(sheet, strip)
        self.draw_ranking(sheet, ranking)
        overlap = sheet.heading(overlap, "Your text (a) and the other (b)")
        distance = draw_overlap(
            sheet, overlap.split_top(270)[0], self.text, self.other, self.compressor
        )
        sheet.text(*overlap.at(0.5, 0.86), f"NCD {kit.fixed(distance)}", 26, "accent", bold=True)
        sheet.caption = f"{self.verdict()} The two texts are {kit.fixed(distance)} apart."

    def formula(self) -> kit.Formula:
        return ncd_formula(self.text, self.other, self.compressor)

    def script(self) -> str:
        return f"{super().script()}\n{ncd_script(self.text, self.other, self.compressor)}"
