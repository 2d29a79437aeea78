"""Players that may see the coming event. They show what meta-induction withstands."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import NoReturn, Self

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..methods import Floats, Method


@dataclass(frozen=True)
class Rigged(Method):
    """In each round it says the event itself, or else the possible value farthest from it."""

    name: str = field(default="", kw_only=True)
    extremes: tuple[float, float] = field(default=(0.0, 1.0), kw_only=True, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.name or type(self).__name__.lower())

    @abstractmethod
    def is_right(self, seen: int, rounds: int) -> NDArray[np.bool_]:
        """For each of so many rounds, after the first `seen`."""

    def predictions(self, events: Floats, seen: int = 0) -> Floats:
        low, high = self.extremes
        farthest = np.where(high - events > events - low + 1e-15, high, low)
        return np.where(self.is_right(seen, len(events)), events, farthest)

    def among(self, values: tuple[float, ...] | None) -> Self:
        return replace(self, extremes=(values[0], values[-1]) if values else (0.0, 1.0))

    def start(self) -> NoReturn:
        raise ValueError(
            f"{self.name!r} sees the coming event, so it has no prediction until that is fixed. "
            "Play it on given events or in an ordinary world, or leave it out."
        )


@dataclass(frozen=True)
class Clairvoyant(Rigged):
    """Right in each round with a chance of `accuracy`, whatever the world does."""

    accuracy: float = 1.0
    seed: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        checks.number(self.accuracy, "accuracy")
        checks.whole_number(self.seed, "seed")

    def is_right(self, seen: int, rounds: int) -> NDArray[np.bool_]:
        # A stream apart from that of a world with the same seed.
        stream = np.random.PCG64([self.seed, 1]).advance(seen)
        return np.random.Generator(stream).random(rounds) < self.accuracy


@dataclass(frozen=True)
class Oscillator(Rigged):
    """One of a team who take turns at being right, so that the lead keeps changing hands.

    Turns last `period` rounds, but the first is half as long: then each turn overtakes the last.
    """

    place: int = 0
    team: int = 2
    period: int = 2

    def __post_init__(self) -> None:
        checks.whole_number(self.team, "team", 2, 10**6)
        checks.whole_number(self.place, "place", 0, self.team - 1)
        checks.whole_number(self.period, "period", 1, 10**9)
        object.__setattr__(self, "name", self.name or f"oscillator {self.place + 1}")

    def is_right(self, seen: int, rounds: int) -> NDArray[np.bool_]:
        turns = (np.arange(seen, seen + rounds) + self.period // 2) // self.period
        return np.equal(turns % self.team, self.place)


@dataclass(frozen=True)
class Deceiver(Clairvoyant):
    """A clairvoyant who is wrong whenever its target, an ITB in the game, imitates it."""

    target: str = "ITB"


def oscillators(team: int = 2, period: int = 2) -> list[Oscillator]:
    places = range(checks.whole_number(team, "team", 2, 10_000))
    return [Oscillator(place, team, period) for place in places]


def deceivers(
    team: int = 2, accuracy: float = 1.0, seed: int = 0, target: str = "ITB"
) -> list[Deceiver]:
    places = range(checks.whole_number(team, "team", 1, 10_000))
    first = checks.whole_number(seed, "seed") * team
    return [Deceiver(accuracy, first + i, target, name=f"deceiver {i + 1}") for i in places]
