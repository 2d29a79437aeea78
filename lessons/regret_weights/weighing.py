"""The steps that watch meta-methods at work, side by side."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

from ...toolkit import games
from ...toolkit.games.meta import as_meta
from .. import kit
from ..figures.arena import Arena
from ..figures.match import CONSTANTS, Match, Watched
from ..figures.standings import draw_regrets
from .workings import RULES, draw_shares, draw_workings, figures, worked_mean

LOSS = kit.Choice("Loss", {"absolute": "Absolute", "squared": "Squared"})
_MEAN = r"\frac{\sum w_i\, p_i}{\sum w_i}"


@dataclass(frozen=True)
class Weighing(Watched):
    """Each meta-method's workings, above the history of its shares."""

    def shown(self) -> tuple[str, ...]:
        return tuple(meta.name for meta in self.match().game.meta)

    @kit.action("Next round", key="n")
    def onward(self) -> Self:
        return replace(self, moment=self.moment + 1 if self.moment < self.last_moment() else 0)

    def pace(self) -> float:
        return max(1.5, self.last_moment() / 20)

    def draw(self, sheet: kit.Sheet) -> None:
        run, shown = self.match().run, self.shown()
        for meta, column in zip(shown, sheet.box.columns(*[1] * len(shown), gap=12), strict=True):
            panel, history = column.split_bottom(0.23 * column.height, gap=8)
            draw_workings(sheet, panel, run, meta, self.moment)
            if sheet.revealed:
                draw_shares(sheet, history.trim(2, 0, 2, 4), run, meta, self.moment)
            else:
                sheet.rect(history, "card", radius=10)
        sheet.caption = (
            self.story() if sheet.revealed else "The regrets are known. The weights follow."
        )

    def story(self) -> str:
        run, at = self.match().run, self.moment
        parts = [
            f"{meta} predicts {kit.number(run.predictions[meta][at], 2)} and scores "
            f"{kit.number(run.scores[meta][at], 2)}"
            for meta in self.shown()
        ]
        event = kit.number(run.events[at], 2)
        return f"In round {at + 1:,} the event is {event}. {'; '.join(parts)}."

    def formula(self) -> kit.Formula:
        lines = [worked_mean(self.match().run, meta, self.moment) for meta in self.shown()]
        return kit.Formula(rf"\text{{prediction}} = {_MEAN}", lines)

    def script(self) -> str:
        return self.match().script(
            f"for name in {list(self.shown())}:",
            f"    print(*run.weights[name][{self.moment}].round(3))",
            f"    print(run.predictions[name][{self.moment}].round(3))",
        )


def _seasons(meta: list[str]) -> Match:
    methods = CONSTANTS[0], "Av", CONSTANTS[1]
    return Match(games.Game(methods, meta), games.Regimes((0.8, 0.1, 0.1), 14, seed=7), 42)


@dataclass(frozen=True)
class Linear(Weighing):
    def match(self) -> Match:
        return _seasons(["LRW"])

    def formula(self) -> kit.Formula:
        run, at = self.match().run, self.moment
        name = run.game.names[int(run.regrets["LRW"][at].argmax())]
        theirs, own = (run.success[player][at - 1] if at else 0 for player in (name, "LRW"))
        regret = f"{kit.number(theirs, 2)} − {kit.number(own, 2)} = {kit.number(theirs - own, 2)}"
        return kit.Formula(
            rf"w_i = \max(R_i, 0) \qquad p = {_MEAN}",
            [f"regret R towards “{name}”: {regret}", worked_mean(run, "LRW", at)],
        )


@dataclass(frozen=True)
class Exponential(Weighing):
    def match(self) -> Match:
        return _seasons(["LRW", "ERW"])

    def spares_the_losers(self, meta: str) -> bool:
        """Whether any method ever has weight while the regret towards it is negative."""
        run = self.match().run
        return bool(run.weights[meta][run.regrets[meta] < 0].any())

    def formula(self) -> kit.Formula:
        run, at = self.match().run, self.moment
        eta, regrets, methods = run.eta["ERW"][at], run.regrets["ERW"][at], len(run.game.names)
        last = int(regrets.argmin())
        power = f"e^{{{figures(eta)} × {figures(regrets[last])}}}"
        weight = (
            f"{power} = {figures(run.raw_weights['ERW'][at, last])}" if at else "none in round 1"
        )
        return kit.Formula(
            r"w_i = e^{\eta R_i} \qquad \eta = \sqrt{\frac{8 \ln m}{\text{round}}}",
            [
                f"η = √(8 ln {methods} / {at + 1}) = {figures(eta)}",
                f"ERW's weight on “{run.game.names[last]}”: {weight}",
                *super().formula().lines,
            ],
        )


@dataclass(frozen=True)
class BySuccess(Weighing):
    poor: Annotated[float, kit.Slider("The poor method says", kit.span(0, 0.8, 0.1))] = 0.4

    def match(self) -> Match:
        methods = games.Constant(self.poor), games.Constant(0.9)
        return Match(games.Game(methods, ["SW", "LRW"]), games.Cycle([1]), 100)

    def kept(self, meta: str) -> float:
        """The poor method's share in the last round."""
        return float(self.match().run.weights[meta][-1, 0])

    def facts(self) -> dict[str, str]:
        run = self.match().run
        regrets = {name.lower(): kit.number(run.regret[name][-1], 1) for name in self.shown()}
        return {"poor": kit.number(self.poor), "kept": kit.percent(self.kept("SW")), **regrets}


@dataclass(frozen=True)
class Sandbox(Arena, Weighing):
    left: Annotated[str, kit.Choice("Left", tuple(RULES))] = "LRW"
    right: Annotated[str, kit.Choice("Right", tuple(RULES))] = "ERW"
    loss: Annotated[str, LOSS] = "absolute"

    def shown(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.left, self.right)))

    def match(self) -> Match:
        return self.arranged([as_meta(name) for name in self.shown()], self.loss)

    def changed(self, name: str, value: Any) -> Self:
        state = super().changed(name, value)
        if name == "world" and value in games.SCENARIOS and games.scenario(value).loser in RULES:
            return replace(state, left=games.scenario(value).loser)
        return state

    def draw(self, sheet: kit.Sheet) -> None:
        run, shown = self.match().run, self.shown()
        above, below = sheet.box.split_bottom(0.34 * sheet.box.height, gap=6)
        for meta, panel in zip(shown, above.columns(*[1] * len(shown), gap=12), strict=True):
            draw_workings(sheet, panel, run, meta, self.moment)
        draw_regrets(sheet, below, run, shown, self.moment + 1, bounded=shown)
        sheet.caption = self.story() + self.remark()
