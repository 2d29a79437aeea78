"""Three shapes that agree wherever they can be seen, and so get one and the same guess."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

import numpy as np

from ...toolkit import shapes
from ...toolkit.shapes.clouds import Floats
from .. import kit
from . import sources
from .sources import RADIUS, Source
from .stage import GUESSED, HIDDEN, KEY_HEIGHT, SEEN, Stage, key

BOX = (-1.1, -1.15), (1.1, -0.3)
WITHIN = 0.05
WORLDS = {"rings": "The rings go on", "ripple": "They ripple", "flat": "They are squashed"}

SCRIPT = f"""\
import numpy as np

from inductionlab import shapes

done = shapes.complete(shapes.circles(), box={BOX})
x, y = done.hidden.T
depth = y + 0.3
for height in (y, y + 0.3 * depth * (np.cos(14 * x) - 0.4), y - 0.7 * depth):
    print(shapes.f_score(done.points, np.c_[x, height], within={WITHIN}))
"""


@lru_cache(maxsize=1)
def truths() -> dict[str, Floats]:
    points = sources.cloud(Source("rings")).points
    x, y = points[shapes.Box(*np.array(BOX)).holds(points)].T
    depth = y - BOX[1][1]
    heights = y, y + 0.3 * depth * (np.cos(14 * x) - 0.4), y - 0.7 * depth
    return {name: np.c_[x, height] for name, height in zip(WORLDS, heights, strict=True)}


@dataclass(frozen=True)
class Rivals(kit.Exhibit):
    lifted: Annotated[bool, kit.Toggle("Lift the covers")] = True

    def draw(self, sheet: kit.Sheet) -> None:
        room, below = sheet.box.split_bottom(KEY_HEIGHT)
        key(sheet, below, [SEEN, GUESSED, HIDDEN])
        done = sources.guessed(Source("rings"), BOX, ())
        sheet.caption = "Three worlds look the same outside the box."
        if not isinstance(done, shapes.Completion):
            return
        scores = [shapes.f_score(done.points, truth, WITHIN) for truth in truths().values()]
        sheet.record("F-score", list(WORLDS.values()), scores)
        left, right = room.columns(1, 1.15, gap=16)
        whole = Stage(sheet, sheet.heading(left, "One guess"), np.zeros(2), RADIUS, np.eye(2))
        whole.backdrop()
        whole.box(done.box)
        whole.cloud(done.visible, SEEN[0])
        whole.marked(done.points, GUESSED, 250, 2)
        rows = sheet.heading(right, "Three worlds under the box").rows(1, 1, 1, gap=8)
        for name, score, row in zip(WORLDS, scores, rows, strict=True):
            if self.lifted:
                self._world(sheet, row, done, name, score)
            else:
                sheet.cover(row, "Lift the covers to see")
        sheet.caption += " So they get one guess, and it cannot be right in all three."

    def _world(
        self, sheet: kit.Sheet, row: kit.Box, done: shapes.Completion, name: str, score: float
    ) -> None:
        sheet.rect(row, stroke="faint", width=1, radius=10)
        view, aside = row.inset(8).split_right(104, gap=8)
        low, high = done.box.low, done.box.high
        width, height = high - low
        stage = Stage(sheet, view.fit(width / height), (low + high) / 2, height / 2, np.eye(2))
        stage.box(done.box)
        stage.marked(done.points, GUESSED, 130, 2)
        stage.marked(truths()[name], HIDDEN, 170, 2)
        x, y = aside.centre
        sheet.text(
            x, y - 42, WORLDS[name], 14, bold=True, level="top", width=aside.width, wrap=True
        )
        sheet.text(x, y + 12, kit.fixed(score), 26, bold=True)
        sheet.text(x, y + 38, "F-score", 13, "muted")

    def script(self) -> str:
        return SCRIPT
