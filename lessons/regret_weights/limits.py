"""The steps about how large regret can grow."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Self

import numpy as np

from ...toolkit import games
from ...toolkit.games.meta import as_meta
from .. import kit
from ..figures.gaps import Contests, Gaps, tournament
from ..figures.match import CONSTANTS, Match
from ..figures.standings import draw_rates, draw_regrets
from .seesaw import draw_seesaw
from .weighing import LOSS, Weighing
from .workings import percent_loads

MOST_MOVES = 10_000
_TARGETS = kit.Choice("Target", ("LRW", "ERW"))


def worked_regret(run: games.Run, meta: str, at: int) -> str:
    own, regret = run.success[meta][at], run.regret[meta][at]
    return f"{kit.number(own + regret, 2)} − {kit.number(own, 2)} = **{kit.number(regret, 2)}**"


def bound_formula(run: games.Run, meta: str, seen: int) -> kit.Formula:
    m, at = len(run.game.names), seen - 1
    latex, worked = {
        "LRW": (r"\sqrt{m\,n}", f"√({m} × {seen:,})"),
        "ERW": (
            r"\sqrt{2\,n \ln m} + \sqrt{\tfrac{\ln m}{8}}",
            f"√(2 × {seen:,} ln {m}) + √(ln {m} / 8)",
        ),
    }[meta]
    lines = [f"m = {m} methods, n = {kit.plural(seen, 'round')}"]
    if seen:
        lines += [
            f"regret: {worked_regret(run, meta, at)}",
            f"bound: {worked} = **{kit.fixed(run.bound[meta][at])}**",
        ]
    return kit.Formula(rf"\text{{regret}} \le {latex}", lines)


@dataclass(frozen=True)
class Rematch(Weighing):
    """ITB and a weighting method, each against its own adversary."""

    target: Annotated[str, _TARGETS] = "LRW"

    def against(self, meta: str) -> Match:
        return Match(games.Game(CONSTANTS, [meta]), games.Adversary(meta), 200)

    def match(self) -> Match:
        return self.against(self.target)

    def draw(self, sheet: kit.Sheet) -> None:
        at = self.moment if sheet.revealed else 0
        for meta, row in zip(("ITB", self.target), sheet.box.rows(1, 1, gap=14), strict=True):
            run = self.against(meta).run
            left, right = sheet.heading(row, f"The adversary against {meta}").columns(
                1, 1.9, gap=14
            )
            colour, said = kit.looks([meta])[meta].colour, run.predictions[meta][at]
            draw_seesaw(sheet, left, percent_loads(run, meta, at), said, colour, run.events[at])
            if sheet.revealed or meta == "ITB":
                seen = at + 1 if sheet.revealed else run.rounds
                draw_rates(sheet, right, run, run.game.players, seen, shaded=meta)
            else:
                sheet.cover(right)
        rate = kit.percent(self.match().run.success_rate[self.target][at])
        sheet.caption = (
            "ITB always stands at one end of the beam, and the adversary picks the other."
        )
        if sheet.revealed:
            sheet.caption += f" {self.target} creeps to the middle: its success rate is now {rate}."

    def formula(self) -> kit.Formula:
        lines = [
            f"{meta}: {worked_regret(self.against(meta).run, meta, self.moment)}"
            for meta in ("ITB", self.target)
        ]
        return kit.Formula(r"\text{regret} = \text{best success} - \text{own}", lines)

    def facts(self) -> dict[str, str]:
        run = self.match().run
        best, own = games.best_method(run).success / run.rounds, run.success_rate[self.target][-1]
        return {"target": self.target, "best": kit.percent(best), "own": kit.percent(own)}

    def script(self) -> str:
        return self.match().last("success_rate", self.match().game.players, self.moment + 1)


@dataclass(frozen=True)
class Push(kit.Exhibit):
    """The student picks each event."""

    moves: Annotated[tuple[int, ...], kit.Within(0, 1, MOST_MOVES)] = (1, 0, 0, 1)
    target: Annotated[str, _TARGETS] = "LRW"

    def then(self, *events: int) -> Self:
        return replace(self, moves=(*self.moves, *events)[:MOST_MOVES])

    @kit.action("Event 0", key="0")
    def zero(self) -> Self:
        return self.then(0)

    @kit.action("Event 1", key="1")
    def one(self) -> Self:
        return self.then(1)

    @kit.action("Call the adversary", key="a")
    def assisted(self) -> Self:
        live = self.match().game.start()
        for event in (*self.moves, *[games.Adversary(self.target)] * 25):
            live.step(event)
        return self.then(*map(int, live.run.events[len(self.moves) :]))

    @kit.action("Start again")
    def again(self) -> Self:
        return replace(self, moves=())

    def match(self) -> Match:
        """Padded to the width of the chart. Only the first padded round's prediction is shown."""
        rounds = 25 * math.ceil((len(self.moves) + 1) / 25)
        events = self.moves + (0,) * (rounds - len(self.moves))
        return Match(games.Game(CONSTANTS, [self.target, "ITB"]), events, rounds)

    def closest(self) -> float:
        """The greatest share of its bound that the regret has reached."""
        run, seen = self.match().run, len(self.moves)
        return float((run.regret[self.target] / run.bound[self.target])[:seen].max(initial=0))

    def draw(self, sheet: kit.Sheet) -> None:
        run, seen = self.match().run, len(self.moves)
        above, below = sheet.box.split_top(0.33 * sheet.box.height, gap=4)
        left, middle, right = above.columns(1, 3.6, 1, gap=14)
        colour, said = (
            kit.looks([self.target])[self.target].colour,
            run.predictions[self.target][seen],
        )
        draw_seesaw(
            sheet, middle.trim(bottom=-18), percent_loads(run, self.target, seen), said, colour
        )
        for event, side in enumerate((left, right)):
            key = side.centred(side.width, 84)
            sheet.rect(key, "accent", radius=14)
            sheet.text(*key.at(0.5, 0.25), "make it", 14, "paper")
            sheet.text(*key.at(0.5, 0.64), str(event), 32, "paper", bold=True)
            sheet.button(key, f"Make the event {event}", Push.one if event else Push.zero)
        sheet.caption = f"{self.target} is about to predict {kit.number(said, 2)}."
        if not sheet.revealed:
            sheet.cover(below, "Place your bet, then try")
            return
        draw_regrets(sheet, below, run, ("ITB", self.target), seen, bounded=[self.target])
        sheet.caption += (
            f" At your best, its regret reached {kit.percent(self.closest())} of the bound. "
            "ITB, on the same events, has no such bound."
        )

    def formula(self) -> kit.Formula:
        return bound_formula(self.match().run, self.target, len(self.moves))

    def facts(self) -> dict[str, str]:
        return {"target": self.target}

    def script(self) -> str:
        match, seen = self.match(), len(self.moves)
        if not seen:
            return match.script(f"print(run.predictions[{self.target!r}][0])")
        return match._replace(world=self.moves, rounds=seen).last("regret", [self.target], seen)


@lru_cache(maxsize=32)
def _fixed_rates(coin: games.Coin, loss: str, rounds: int) -> tuple[np.ndarray, np.ndarray]:
    """The success rate of each fixed prediction."""
    grid = np.linspace(0, 1, 51)
    run = games.Game(map(games.Constant, grid), [], loss=loss).play(coin, rounds)
    return grid, np.array([rates[-1] for rates in run.success_rate.values()])


@dataclass(frozen=True)
class Losses(Weighing):
    loss: Annotated[str, LOSS] = "squared"
    chance: Annotated[float, kit.Slider("Chance of a 1", kit.span(0.5, 1, 0.05), kit.percent)] = 0.5

    def coin(self) -> games.Coin:
        return games.Coin(self.chance, seed=2)

    def match(self) -> Match:
        return Match(games.Game(CONSTANTS, ["LRW", "ERW"], loss=self.loss), self.coin(), 200)

    def lead(self, meta: str) -> float:
        """Its final success, less the better constant's."""
        return -float(self.match().run.regret[meta][-1])

    def draw(self, sheet: kit.Sheet) -> None:
        run, at = self.match().run, self.moment
        left, right = sheet.box.columns(1, 1.5, gap=20)
        across = kit.Axis(0, 1, "Always predicting", ticks=(0, 0.5, 1))
        up = kit.Axis(0, 1, "Success rate", ticks=(0, 0.25, 0.5, 0.75, 1), show=kit.percent)
        chart = kit.Chart(sheet, left, across, up, "What a fixed prediction earns")
        grid, rates = _fixed_rates(self.coin(), self.loss, run.rounds)
        looks = kit.looks(run.game.players)
        right = sheet.heading(right, "How far behind the better constant")
        if sheet.revealed:
            chart.band(grid, np.linspace(rates[0], rates[-1], len(grid)), rates, "accent")
            chart.line(grid, rates, kit.Look("accent"), name="Success rate")
            draw_regrets(sheet, right, run, self.shown(), at + 1, bounded=self.shown())
        else:
            sheet.cover(right)
        for constant, rate in zip(CONSTANTS, rates[[0, -1]], strict=True):
            colour, (x, y) = looks[constant.name].colour, chart.at(constant.value, rate)
            chart.dots(constant.value, rate, colour, 7)
            sheet.text(
                x, y + (20 if rate > 0.1 else -20), constant.name, 14, colour, bold=True,
                align="right" if constant.value else "left", halo=True,
            )  # fmt: skip
        sheet.caption = "The dots are what the two base methods earn on this coin."
        if sheet.revealed:
            regrets = [
                f"{name}'s is {kit.number(run.regret[name][at], 1)}" for name in self.shown()
            ]
            sheet.caption = (
                f"Regret below 0 means being ahead of every base method. After "
                f"{kit.plural(at + 1, 'round')}, {' and '.join(regrets)}."
            )

    def formula(self) -> kit.Formula:
        run, at, squared = self.match().run, self.moment, self.loss == "squared"
        misses = {
            name: f"{kit.number(run.predictions[name][at])} − {run.events[at]:g}"
            for name in self.shown()
        }
        return kit.Formula(
            r"\text{score} = 1 - " + ("(p - e)^2" if squared else "|p - e|"),
            [
                f"{name} in round {at + 1}: 1 − {f'({miss})^{{2}}' if squared else f'|{miss}|'}"
                f" = **{kit.number(run.scores[name][at])}**"
                for name, miss in misses.items()
            ],
        )

    def facts(self) -> dict[str, str]:
        leads = {meta.lower(): self.lead(meta) for meta in self.shown()}
        ends = {
            meta: f"{kit.number(abs(lead), 1)} {'ahead' if lead > 0 else 'behind'}"
            for meta, lead in leads.items()
        }
        return {**ends, "loss": self.loss}

    def script(self) -> str:
        return self.match().last("regret", self.shown(), self.moment + 1)


@dataclass(frozen=True)
class Optimality(Gaps):
    def contests(self) -> Contests:
        worlds = "one-favourite", "deceivers", "success-weighting", "regression"
        return tournament(worlds, tuple(map(as_meta, ("ITB", "SW", "Regression", "LRW", "ERW"))))


@dataclass(frozen=True)
class Price(kit.Exhibit):
    """The bounds on the gap in success rate, as the rounds go by."""

    methods: Annotated[int, kit.Slider("Base methods", (2, 3, 5, 10, 30, 100, 1000))] = 10

    def gaps(self, name: str, rounds: np.ndarray) -> np.ndarray:
        return np.asarray(as_meta(name).bound(rounds, self.methods, 2)) / rounds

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
