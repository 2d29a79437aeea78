"""Named games in which a method falls behind for good.

The first four are the counter-examples of Schurz and Thorn's Theorem 2.
"""

from collections.abc import Callable
from dataclasses import dataclass

from .. import checks
from ..methods import Constant, MethodLike, as_method
from .game import Game
from .rigged import Clairvoyant, deceivers, oscillators
from .run import Run
from .worlds import Adversary, Coin, Cycle, Opposed, World

_BITS = (0, 1)
_CONSTANTS = (Constant(0), Constant(1))


@dataclass(frozen=True)
class Scenario:
    """A game and a world in which the `loser` stays behind the best method, unlike LRW and ERW."""

    title: str
    game: Game
    world: World | Adversary
    loser: str

    def play(self, rounds: int = 1000) -> Run:
        return self.game.play(self.world, rounds)

    def __repr__(self) -> str:
        return f"<Scenario: {self.title}>"


def independent(method: MethodLike = "M-I") -> Scenario:
    """Any method that ignores the others meets a world built against it, and that world's seer."""
    loser = as_method(method).among((0.0, 1.0))
    game = Game([loser, Clairvoyant()], ["LRW", "ERW"], _BITS)
    return Scenario("A world built against one method", game, Opposed(loser), loser.name)


def _one_favourite(seed: int) -> Scenario:
    game = Game(_CONSTANTS, values=_BITS)
    return Scenario("An adversary against ITB", game, Adversary("ITB"), "ITB")


def _success_weighting(seed: int) -> Scenario:
    game = Game([Constant(0.3), Constant(0.9)], ["SW", "LRW", "ERW"])
    return Scenario("SW never drops a poor method", game, Cycle([1]), "SW")


def _regression(seed: int) -> Scenario:
    game = Game(_CONSTANTS, ["Regression", "LRW", "ERW"], _BITS)
    return Scenario("Regression aims at the wrong loss", game, Coin(0.75, seed), "Regression")


def _deceivers(seed: int) -> Scenario:
    game = Game(deceivers(3), values=_BITS)
    return Scenario("Deceivers fail whoever imitates them", game, Coin(seed=seed), "ITB")


def _oscillators(seed: int) -> Scenario:
    game = Game(oscillators(), values=_BITS)
    return Scenario("Oscillators trade the lead", game, Coin(seed=seed), "ITB")


def _clairvoyant(seed: int) -> Scenario:
    game = Game(["M-I", "M-AI", Clairvoyant(0.9, seed)], values=_BITS)
    return Scenario("A clairvoyant beats induction", game, Coin(seed=seed), "M-I")


_MAKERS: dict[str, Callable[[int], Scenario]] = {
    "independent": lambda seed: independent(),
    "one-favourite": _one_favourite,
    "success-weighting": _success_weighting,
    "regression": _regression,
    "deceivers": _deceivers,
    "oscillators": _oscillators,
    "clairvoyant": _clairvoyant,
}
SCENARIOS = tuple(_MAKERS)


def scenario(name: str, seed: int = 0) -> Scenario:
    """One of `SCENARIOS`."""
    return _MAKERS[checks.one_of(name, "The scenario", SCENARIOS)](
        checks.whole_number(seed, "seed")
    )
