"""The closing steps: who closes the gap to the best method, and how soon."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from ...toolkit.games.meta import as_meta
from ...toolkit.methods import Floats
from .. import kit
from ..figures.gaps import Contests, Gaps, tournament


@dataclass(frozen=True)
class Optimality(Gaps):
    def contests(self) -> Contests:
        worlds = "one-favourite", "deceivers", "success-weighting", "regression"
        return tournament(worlds, tuple(map(as_meta, ("ITB", "SW", "Regression", "LRW", "ERW"))))


@dataclass(frozen=True)
class Price(kit.Exhibit):
    """The bounds on the gap in success rate, as the rounds go by."""

    methods: Annotated[int, kit.Slider("Base methods", (2, 3, 5, 10, 30, 100, 1000))] = 10

    def gaps(self, name: str, rounds: Floats) -> Floats:
        return np.asarray(as_meta(name).bound(rounds, self.methods, 2), np.float64) / rounds

    def needed(self, name: str) -> int:
        """The rounds after which the gap is sure to be 5% at most."""
        return 1 + int((self.gaps(name, np.arange(1.0, 500 * self.methods)) > 0.05).sum())

    def draw(self, sheet: kit.Sheet) -> None:
        across = kit.Axis(1, 10**6, "Rounds", scale=kit.LOG)
        up = kit.Axis(0, 1, "The widest that the gap in success rate can be", show=kit.percent)
        title = f"The price of safety, with {self.methods:,} base methods"
        chart = kit.Chart(sheet, sheet.box, across, up, title, right=44)
        rounds = np.geomspace(1, 10**6, 181)
        chart.rule(y=0.05, label="5%")
        for name, look in kit.looks(("LRW", "ERW")).items():
            gaps = self.gaps(name, rounds)
            chart.band(rounds, 0, np.minimum(gaps, 1), look.colour)
            chart.line(rounds, gaps, look, name=name, width=3)
            chart.dots(self.needed(name), 0.05, look.colour, 6)
            upper = (name == "LRW") == (self.needed("LRW") > self.needed("ERW"))
            x, y = chart.at(rounds[(gaps > 0.4).sum()], 0.4)
            sheet.text(
                x + (12 if upper else -14), y, name, 16, look.colour, bold=True,
                align="left" if upper else "right",
            )  # fmt: skip
        sheet.caption = (
            f"In every world, LRW is within 5% of the best method after {self.needed('LRW'):,} "
            f"rounds, and ERW after {self.needed('ERW'):,}."
        )

    def formula(self) -> kit.Formula:
        rounds = self.needed("LRW")
        gap = kit.percent(float(self.gaps("LRW", np.array([rounds]))[0]), 1)
        worked = f"√({self.methods:,} / {rounds:,}) = **{gap}**"
        return kit.Formula(r"\text{LRW's gap} \le \sqrt{\frac{m}{n}}", [worked])

    def script(self) -> str:
        rounds = self.needed("LRW")
        return (
            "from inductionlab import games\n\n"
            f"print(games.LRW().bound({rounds}, methods={self.methods}, values=2) / {rounds})\n"
        )
