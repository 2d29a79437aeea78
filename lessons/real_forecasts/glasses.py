"""A glass of wine."""

import numpy as np

from ..kit import Box, Sheet


def draw_glass(sheet: Sheet, box: Box, full: float = 0.6) -> None:
    glass = box.fit(0.55)
    # Half of the bowl's outline, from the rim down to the stem.
    turn = np.linspace(-0.6, np.pi / 2, 20)
    half = glass.width / 2 * np.cos(turn)
    down = glass.y + glass.height * 0.6 * (np.sin(turn) - np.sin(turn[0])) / (1 - np.sin(turn[0]))
    xs, ys = glass.centre.x + np.r_[-half, half[::-1]], np.r_[down, down[::-1]]
    wet = ys >= down[-1] - full * (down[-1] - down[0])
    sheet.area(xs[wet], ys[wet], "purple")
    sheet.line(np.r_[xs, xs[0]], np.r_[ys, ys[0]], "muted", 1.6)
    middle, base = glass.centre.x, glass.bottom - 1
    sheet.line([middle, middle], [down[-1], base], "muted", 2)
    sheet.line([middle - glass.width / 3, middle + glass.width / 3], [base, base], "muted", 2)
