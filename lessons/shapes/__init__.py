"""Hidden shapes: self-guessing for point clouds."""

import numpy as np

from .. import kit
from .animals import Animal, Footless, kind_of_lens
from .covered import Covered
from .graphs import Mapping, loops_gained
from .lenses import Choosing, Looking, best_lens
from .rivals import Rivals
from .sandbox import Drawing, Sandbox


def _cover(sheet: kit.Sheet) -> None:
    x, y = sheet.box.centre
    sheet.rect(kit.Box(x + 22, y - 26, 50, 52), "orange", "orange", radius=3, alpha=0.13)
    for width, count in ((62, 40), (34, 22)):
        ring = np.exp(2j * np.pi * np.arange(count) / count) * width
        hidden = ring.real > 22
        xs, ys = x + ring.real, y + ring.imag / 3
        sheet.dots(xs[~hidden], ys[~hidden], "blue", 2.2)
        sheet.dots(xs[hidden], ys[hidden], "red", 2.6, shape="diamond")


LESSON = kit.Lesson(
    __file__,
    {
        "cover": kit.Step(Covered(), ("shape", "peek")),
        "noise": kit.Step(Looking(low=(-0.45, -0.72), high=(1.25, 0.15)), ("lens",), best_lens),
        "cost": kit.Step(Choosing(shape="heart").placed(), ("shape", "price")),
        "mapper": kit.Step(Mapping(), ("shape", "slice"), loops_gained),
        "animal": kit.Step(
            Animal(turn=128, low=(0.23, 0.05, -0.05), high=(0.63, 0.33, 0.36)),
            ("shape", "peek"),
            kind_of_lens,
        ),
        "surprise": kit.Step(Footless(), ("shape", "lost")),
        "draw": kit.Step(Drawing().placed(), ("pen", "wipe", "peek")),
        "closing": kit.Step(Rivals(), ("lifted",)),
        "sandbox": kit.Step(
            Sandbox(pen=False).placed(),
            ("shape", "guesser", "show", "pen", "peek", "larger", "smaller", "wipe", "open_cloud"),
        ),
    },
    cover=_cover,
)
