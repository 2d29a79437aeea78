"""What the sandboxes of prediction games share: a choice of world and of base methods."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

from ...toolkit import games
from ...toolkit.methods import as_method
from .. import kit
from .match import CONSTANTS, Match, Watched, World, staged

WORLDS = {
    "adversary": "The adversary",
    "coin": "A fair coin",
    "bent": "A bent coin: 70% ones",
    "sticky": "Streaks: 90% as before",
    "seasons": "Seasons that come and go",
    "cycle": "0, 1, 1, over and over",
    "uniform": "Any number from 0 to 1",
    "yours": "Your own events",
    "independent": "Scenario: built against M-I",
    "one-favourite": "Scenario: against one favourite",
    "success-weighting": "Scenario: against SW",
    "regression": "Scenario: against regression",
    "deceivers": "Scenario: deceivers",
    "oscillators": "Scenario: oscillators",
    "clairvoyant": "Scenario: a clairvoyant",
}
MOST_ROWS = 6
LENGTHS = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
_FIXED = {constant.name: constant for constant in CONSTANTS}
_EVENT = re.compile(r"0?\.\d+|1\.0+(?!\d)|[01]|[^\s,]")


def _offered(state: object) -> tuple[str, ...]:
    return (*_FIXED, "M-I", "M-AI", "Av", *kit.own.names())


@dataclass(frozen=True)
class Arena(Watched):
    """A scenario brings base methods of its own, which the chosen ones join."""

    world: Annotated[str, kit.Choice("World", WORLDS)] = "seasons"
    methods: Annotated[tuple[str, ...], kit.Several("Base methods", _offered, least=0)] = (*_FIXED,)
    rounds: Annotated[int, kit.Slider("Rounds", LENGTHS)] = 200
    typed: Annotated[str, kit.TextBox("Your events", 20_000)] = "111000 1010"
    seed: Annotated[int, kit.Within(0, 10**6)] = 0

    @kit.action("New luck", key="n")
    def reseed(self) -> Self:
        return replace(self, seed=(self.seed + 1) % 10**6)

    def changed(self, name: str, value: Any) -> Self:
        state = super().changed(name, value)
        if name == "typed":
            return replace(state, world="yours", moment=kit.END)
        if name == "world" and value in games.SCENARIOS:
            return replace(state, methods=())
        if state.world not in games.SCENARIOS and not state.methods:
            return replace(state, methods=(*_FIXED,))
        return state

    def last_moment(self) -> int:
        return (len(self._events()) if self.world == "yours" else self.rounds) - 1

    def arranged(self, meta: Sequence[games.MetaMethod], loss: str = "absolute") -> Match:
        """With these meta-methods, of which the adversary attacks the first."""
        chosen = [_FIXED.get(name) or as_method(kit.own.resolve(name)) for name in self.methods]
        if self.world in games.SCENARIOS:
            return staged(self.world, meta, self.rounds, more=chosen, loss=loss, seed=self.seed)
        game = games.Game(chosen or CONSTANTS, meta, loss=loss)
        return Match(game, self._world(meta[0].name), self.last_moment() + 1)

    def remark(self) -> str:
        """A sentence about whatever is left out of the game or of the picture."""
        if (methods := len(self.match().game.methods)) > MOST_ROWS:
            return f" The best {MOST_ROWS} of {methods} methods are listed."
        pieces = _EVENT.findall(self.typed) if self.world == "yours" else ["0"]
        if stray := [piece for piece in pieces if not _is_event(piece)]:
            return f" “{stray[0]}” is left out: type 0s, 1s, or numbers such as 0.3."
        return "" if pieces else " Type some 0s and 1s; until then the only event is 0."

    def _events(self) -> tuple[float, ...]:
        return tuple(map(float, filter(_is_event, _EVENT.findall(self.typed)))) or (0.0,)

    def _world(self, target: str) -> World:
        if self.world == "yours":
            return self._events()
        worlds: dict[str, World] = {
            "adversary": games.Adversary(target),
            "coin": games.Coin(0.5, self.seed),
            "bent": games.Coin(0.7, self.seed),
            "sticky": games.Markov(seed=self.seed),
            "seasons": games.Regimes((0.9, 0.1, 0.1, 0.9), max(self.rounds // 5, 2), self.seed),
            "cycle": games.Cycle((0, 1, 1)),
            "uniform": games.Uniform(self.seed),
        }
        return worlds[self.world]


def _is_event(piece: str) -> bool:
    return len(piece) > 1 or piece in "01"
