"""ε-ITB: the lead of one method over the other, inside the funnel that it must leave."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from ...toolkit import games
from .. import kit
from ..figures.match import CONSTANTS, Match
from . import faces
from .ledger import success
from .races import EPSILON, Race, imitator

_RIVALS = {"oscillators": "Oscillators", "adversary": "Its adversary"}


@dataclass(frozen=True)
class Patience(Race):
    epsilon: Annotated[float, EPSILON] = 0.08
    rival: Annotated[str, kit.Choice("Against", _RIVALS)] = "oscillators"

    def match(self) -> Match:
        meta = list(dict.fromkeys([imitator(self.epsilon), imitator(0)]))
        if self.rival == "oscillators":
            return Match(games.Game(games.oscillators(), meta), games.Coin(), 80)
        return Match(games.Game(CONSTANTS, meta[:1]), games.Adversary(meta[0].name), 200)

    def draw(self, sheet: kit.Sheet) -> None:
        run, seen = self.match().run, self.moment + 1 if sheet.revealed else 0
        (first, second), name = run.game.names, run.game.meta[0].name
        looks = kit.looks(run.game.players)
        above, below = sheet.box.split_bottom(28 + 30 * len(run.game.players), gap=8)
        reach = max(self.epsilon * run.rounds, 2.5) * 1.2
        chart = kit.Chart(
            sheet, above, kit.Axis(0, run.rounds, "Round", whole=True),
            kit.Axis(-reach, reach, f"Lead of “{first}” over “{second}”", whole=True), right=96,
        )  # fmt: skip
        ends = np.array([0, run.rounds])
        chart.band(ends, -self.epsilon * ends, self.epsilon * ends, "accent", alpha=0.1)
        for side in (1, -1) if self.epsilon else ():
            wall = kit.Look("accent", kit.DOTTED)
            chart.line(ends, side * self.epsilon * ends, wall, "switch here", width=1.5)
        if not sheet.revealed:
            sheet.cover(below)
            sheet.caption = "While the lead stays inside the funnel, ε-ITB keeps its favourite."
            return
        rounds = np.arange(seen + 1)
        lead = np.r_[0, (run.success[first] - run.success[second])[:seen]]
        favourites = run.favourite[name][:seen]
        for place, method in enumerate(run.game.names):
            legs = np.c_[lead[:-1], lead[1:], np.full(seen, np.nan)]
            legs[favourites != place] = np.nan
            across = np.c_[rounds[:-1], rounds[1:], rounds[1:]]
            look = looks[method].colour
            sheet.line(chart.xs(across.ravel()), chart.ys(legs.ravel()), look, 2.4)
        switches = np.flatnonzero(np.diff(favourites)) + 1
        chart.dots(switches, lead[switches], looks[name].colour, 3.5, shape="diamond")
        sheet.record("Lead", rounds, lead)
        self._draw_bars(sheet, below, run, seen)
        best, own = map(kit.percent, self.rates(self.moment))
        sheet.caption = (
            f"The line takes the favourite's colour, and a diamond marks each switch: "
            f"{len(switches)} so far. {name}'s success rate is {own}; the best method's is {best}."
        )

    def _draw_bars(self, sheet: kit.Sheet, box: kit.Box, run: games.Run, seen: int) -> None:
        names, looks = run.game.players, kit.looks(run.game.players)
        rows = sheet.heading(box, "Success rates").rows(*[1] * len(names), gap=8)
        favourite = names[run.favourite[run.game.meta[0].name][seen - 1]]
        for name, row in zip(names, rows, strict=True):
            colour, rate = looks[name].colour, float(run.success_rate[name][seen - 1])
            track = row.trim(left=124, right=96)
            sheet.text(row.x, row.centre.y, name, 14, colour, bold=True, align="left")
            if name == favourite:
                faces.crown(sheet, kit.Point(track.x - 20, row.bottom - 5), 20)
            sheet.rect(track, "card", radius=6)
            sheet.rect(track._replace(width=track.width * rate), colour, radius=6)
            sheet.text(
                track.right + 8, row.centre.y, kit.percent(rate), 15, bold=True, align="left"
            )
            sheet.record(f"Success rate: {name}", [seen], [rate])

    def formula(self) -> kit.Formula:
        run, at = self.match().run, self.moment
        favourites = run.favourite[run.game.meta[0].name]
        held = int(favourites[max(at - 1, 0)])
        own, rival = (success(run, run.game.names[i], at) for i in (held, 1 - held))
        margin = kit.number(self.epsilon * at)
        return kit.Formula(
            r"\text{switch if}\;\; \text{rival's lead} > \varepsilon \times \text{rounds}",
            [
                f"rival's lead: {rival:g} − {own:g} = {kit.number(rival - own)}",
                f"ε × rounds: {self.epsilon:g} × {at} = {margin}",
                f"so in round {at + 1} it **{'stays' if favourites[at] == held else 'switches'}**",
            ],
        )

    def plain_rate(self) -> float:
        """Of plain ITB, in the same kind of world."""
        return Patience(epsilon=0, rival=self.rival).rates()[1]

    def facts(self) -> dict[str, str]:
        plain = kit.percent(self.plain_rate())
        return {**super().facts(), "plain": plain, "epsilon": kit.number(self.epsilon)}
