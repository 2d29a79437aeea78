"""Across all worlds: the best λ for each, and why no λ is best in all."""

import math
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from ...toolkit import carnap
from ..kit import DASHED, DOTTED, Axis, Box, Chart, Formula, Look, Sheet, number, percent
from . import dial
from .errors import BLUE_SHARE, SHARES, Errors, World
from .evidence import draw_balls

_WORLDS = [(share, 1 - share) for share in BLUE_SHARE.stops]
_ACROSS = replace(SHARES, label="the world's blue share")


@cache
def _best_lambdas() -> list[float]:
    return [carnap.best_lambda(world) for world in _WORLDS]


@lru_cache(maxsize=64)
def _errors(lam: float, test_size: int) -> list[float]:
    return [carnap.mean_square_error(lam, world, test_size) for world in _WORLDS]


def _drag_the_world(chart: Chart, share: float) -> None:
    chart.rule(x=share, colour="accent")
    chart.region("Drag the world", lambda s, path: s.changed("share", BLUE_SHARE.snap(path[-1].x)))


@dataclass(frozen=True)
class BestMethods(World):
    def draw(self, sheet: Sheet) -> None:
        left, right = sheet.box.columns(1, 2, gap=24)
        self._draw_world(sheet, sheet.heading(left, f"A world {percent(self.share)} blue"))
        sheet.caption = f"This world is {percent(self.share)} blue."
        if not sheet.revealed:
            return sheet.cover(right)
        sheet.caption += f" The best method for it is λ = {number(self.best, 2)}."
        chart = Chart(sheet, right, _ACROSS, dial.along(""), "The best λ for each world", right=20)
        chart.line(BLUE_SHARE.stops, _best_lambdas(), Look("green"), name="best λ", width=3)
        _drag_the_world(chart, self.share)
        dial.knob(chart, self.share, self.best, "accent")
        x, y = chart.at(self.share, self.best)
        x += -44 if 0.2 < self.share < 0.5 or self.share > 0.8 else 44
        label = f"λ = {number(self.best, 2)}"
        return sheet.text(x, y - 12, label, 15, "accent", bold=True, halo=True)

    def _draw_world(self, sheet: Sheet, box: Box) -> None:
        grid = box.trim(top=6).fit(7 / 15)
        pitch, blue = grid.width / 7, round(100 * self.share)
        rows, places = np.divmod(np.arange(100), 7)
        xs, ys = grid.x + (places + 0.5) * pitch, grid.bottom - (rows + 0.5) * pitch
        for kind, part in enumerate((slice(blue), slice(blue, None))):
            draw_balls(sheet, xs[part], ys[part], kind, 0.43 * pitch)

    def formula(self) -> Formula:
        q = number(self.q, 4)
        worked = f"(1 − {q}) / ({q} − 1/2) = **{number(self.best, 2)}**"
        return Formula(r"\lambda_{\text{best}} = \frac{1 - Q}{Q - 1/k}", [self.worked_q, worked])

    def home_of_the_deaf(self) -> int:
        """Whether λ = ∞ is best in a world of one colour (0), an even world (1), or neither (2)."""
        return [carnap.best_lambda((1, 0)), carnap.best_lambda((1, 1)), math.inf].index(math.inf)

    def script(self) -> str:
        return f"from inductionlab import carnap\n\nprint(carnap.best_lambda({self.world}))\n"


@dataclass(frozen=True)
class NoWinner(Errors):
    """The student's method beside the two extremes, in every world."""

    def draw(self, sheet: Sheet) -> None:
        y = Axis(0, max(_errors(math.inf, self.test_size)))
        title = f"Mean square error after {self.test_size} balls"
        chart = Chart(sheet, sheet.box, _ACROSS, y, title, left=46, right=76)
        looks = {0: Look("red", DASHED), math.inf: Look("grey", DOTTED), self.lam: Look("accent")}
        for lam, look in looks.items():
            errors = _errors(lam, self.test_size)
            chart.line(BLUE_SHARE.stops, errors, look, f"λ = {number(lam, 2)}", width=2.8)
        _drag_the_world(chart, self.share)
        dial.knob(chart, self.share, self.error, "accent")
        sheet.caption = (
            f"In a world that is {percent(self.share)} blue, λ = {number(self.lam, 2)} errs by "
            f"{number(self.error, 4)} and the best method is λ = {number(self.best, 2)}. "
            "No curve is lowest everywhere."
        )
