"""The self-guesser as a player in a prediction game."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from ..methods import Floats, WindowMethod
from .filling import fill
from .grids import HIDDEN


@dataclass(frozen=True)
class SelfGuesser(WindowMethod):
    """Sees the latest events as a row of cells whose last is hidden, and fills that in.

    The guessed value gets its confidence as its chance, and the others share the rest.
    """

    name: str = "self-guesser"
    window: int = field(default=64, kw_only=True)

    def chances(self, symbols: bytes) -> Floats:
        if len(self.values) == 1:
            return np.ones(1)
        symbol, confidence = _next_symbol(symbols)
        chances = np.full(len(self.values), (1 - confidence) / (len(self.values) - 1))
        chances[symbol] = confidence
        return chances


@lru_cache(maxsize=4096)
def _next_symbol(symbols: bytes) -> tuple[int, float]:
    """Remembered, since regular worlds and rival futures show the same windows again and again."""
    guess = fill([*symbols, HIDDEN])
    return int(guess.grid[0, -1]), float(guess.confidence[0, -1])
