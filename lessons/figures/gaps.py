"""Several players in several worlds: how far each stays behind the best base method."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...toolkit import games
from .. import kit
from .match import Match, staged

_ROUNDS = 10_000
_STOPS = np.unique([int(float(f"{stop:.2g}")) for stop in np.geomspace(10, _ROUNDS, 61)])
_TITLES = {
    "one-favourite": "Its own adversary",
    "deceivers": "Deceivers",
    "oscillators": "Oscillators",
    "success-weighting": "A poor and a good method",
    "regression": "A bent coin",
}
Contests = Mapping[str, Mapping[str, Match]]


@lru_cache(maxsize=4)
def tournament(scenarios: tuple[str, ...], metas: tuple[games.MetaMethod, ...]) -> Contests:
    """Each meta-method by itself in each scenario."""
    return {
        _TITLES[name]: {meta.name: staged(name, [meta], _ROUNDS) for meta in metas}
        for name in scenarios
    }


def _gaps(match: Match, name: str) -> NDArray[np.float64]:
    return np.asarray(match.run.regret[name][_STOPS - 1] / _STOPS)


@dataclass(frozen=True)
class Gaps(kit.Timed):
    """The moment picks a number of rounds, on a logarithmic scale."""

    @abstractmethod
    def contests(self) -> Contests:
        """A `tournament`."""

    @property
    def seen(self) -> int:
        return int(_STOPS[min(self.moment, self.last_moment())])

    def last_moment(self) -> int:
        return len(_STOPS) - 1

    def moment_label(self) -> str:
        return f"After {self.seen:,} rounds"

    def gap(self, world: str, player: str) -> float:
        return float(self.contests()[world][player].run.regret[player][self.seen - 1] / self.seen)

    def worst(self) -> tuple[str, str]:
        """The world and the player with the widest gap."""
        cells = [(world, player) for world, row in self.contests().items() for player in row]
        return max(cells, key=lambda cell: self.gap(*cell))

    def draw(self, sheet: kit.Sheet) -> None:
        contests = self.contests()
        players = list(next(iter(contests.values())))
        title = f"The gap to the best base method, from round 10 to round {self.seen:,}"
        heads, body = sheet.heading(sheet.box, title).split_top(26, gap=2)
        for name, head in zip(players, _cells(heads, len(players)), strict=True):
            sheet.text(*head.centre, name, 15, kit.looks([name])[name].colour, bold=True)
        for world, row in zip(contests, body.rows(*[1] * len(contests), gap=6), strict=True):
            sheet.text(row.x, row.centre.y, world, 14, align="left", width=104, wrap=True)
            curves = {name: _gaps(match, name) for name, match in contests[world].items()}
            widest = max(gaps.max() for gaps in curves.values())
            for name, cell in zip(players, _cells(row, len(players)), strict=True):
                gaps = curves[name][: self.moment + 1]
                _draw_cell(sheet, cell, gaps, widest, kit.looks([name])[name].colour)
                sheet.record(f"{world}: {name}", _STOPS[: len(gaps)], gaps)
        world, name = self.worst()
        sheet.caption = (
            f"Colour that stays is a gap that does not close. After {self.seen:,} rounds the "
            f"widest is {name}'s in “{world}”, at {kit.percent(self.gap(world, name))}."
        )

    def formula(self) -> kit.Formula:
        world, name = self.worst()
        run, at = self.contests()[world][name].run, self.seen - 1
        own, best = run.success[name][at], run.success[name][at] + run.regret[name][at]
        worked = f"({kit.number(best, 1)} − {kit.number(own, 1)}) / {self.seen:,}"
        return kit.Formula(
            r"\text{gap} = \frac{\text{best success} - \text{own success}}{\text{rounds}}",
            [f"{name} in “{world}”:", f"{worked} = **{kit.percent(self.gap(world, name), 1)}**"],
        )

    def script(self) -> str:
        world, name = self.worst()
        line = f"print(run.regret[{name!r}][{self.seen - 1}] / {self.seen})  # the widest gap"
        return self.contests()[world][name].script(line)


def _cells(row: kit.Box, count: int) -> list[kit.Box]:
    return row.trim(left=110).columns(*[1] * count, gap=6)


def _draw_cell(
    sheet: kit.Sheet, cell: kit.Box, gaps: NDArray[np.float64], widest: float, colour: str
) -> None:
    inner, wide = cell.trim(5, 22, 5, 5), bool(gaps[-1] >= 0.05)
    xs = inner.x + inner.width * np.log(_STOPS[: len(gaps)] / _STOPS[0]) / np.log(
        _ROUNDS / _STOPS[0]
    )
    ys = inner.bottom - inner.height * np.maximum(gaps / widest, 0)
    sheet.rect(cell, "card", radius=7)
    sheet.area(np.r_[xs[0], xs, xs[-1]], np.r_[inner.bottom, ys, inner.bottom], colour, alpha=0.35)
    sheet.line(xs, ys, colour, 1.8)
    sheet.text(
        inner.right - 2, cell.y + 3, kit.percent(gaps[-1], 1), 14, "ink" if wide else "muted",
        bold=wide, align="right", level="top",
    )  # fmt: skip
