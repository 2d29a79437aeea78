"""The urn with every control, beside the errors in a world of the urn's own proportions."""

from dataclasses import dataclass
from typing import Annotated

from ..kit import Box, Choice, Sheet
from .errors import TestSize, draw_errors
from .urn import Urn


@dataclass(frozen=True)
class Sandbox(Urn):
    chart: Annotated[str, Choice("Chart", ("chances", "errors"))] = "errors"
    test_size: TestSize = 4

    def draw_chart(self, sheet: Sheet, box: Box) -> None:
        if self.chart == "chances":
            super().draw_chart(sheet, box)
        elif self.size:
            title = "Error in a world like your urn"
            draw_errors(sheet, box, title, self.lam, self.counts, self.test_size)
        else:
            sheet.cover(box, "Drop in a ball to make a world")

    def script(self) -> str:
        best = f"print(carnap.best_lambda({self.counts}))\n"
        return super().script() + (best if self.size else "")
