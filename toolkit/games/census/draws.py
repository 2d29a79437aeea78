"""A sample: each chunk draws its own sequences, from the seed and its number."""

from dataclasses import dataclass

import numpy as np

from ...methods import Floats
from . import lattice, playing
from .chunks import Job
from .lattice import Ints
from .playing import Pulse
from .tally import Tally, rows_of

_ROOM = 2**19
"""How many predictions a chunk holds, unless one sequence alone has more."""
_FEWEST_LANES = 32


@dataclass(frozen=True, kw_only=True)
class Draws(Job):
    sequences: int
    seed: int
    chances: Floats | None = None
    """Of each count vector. Without them, every sequence is as likely as any other."""

    @property
    def chunks(self) -> int:
        return -(-self.sequences // self._batch)

    def tally(self, chunk: int, pulse: Pulse) -> Tally:
        random = np.random.Generator(np.random.SFC64([self.seed, chunk]))
        shape = self.rounds, min(self._batch, self.sequences - chunk * self._batch)
        if self.game.values:
            symbols = self._symbols(random, shape)
            events, rows = np.array(self.game.values).take(symbols), rows_of(self.game, symbols)
        else:
            events, rows = random.random(shape), np.zeros(shape[1], np.int64)
        if self._batch < _FEWEST_LANES:
            results = playing.one_by_one(self.game, events, pulse)
        else:
            ask = playing.sequence_by_sequence(events, pulse)
            results = playing.results(self.game, events, ask, pulse, self.width)
        return Tally.of(results, rows, self.rounds)

    def _symbols(self, random: np.random.Generator, shape: tuple[int, int]) -> Ints:
        kinds = len(self.game.values or ())
        if self.chances is None:
            return random.integers(kinds, size=shape)
        counts = random.choice(lattice.count_vectors(kinds, self.rounds), shape[1], p=self.chances)
        in_order = np.tile(np.arange(kinds), shape[1]).repeat(counts.ravel())
        return np.ascontiguousarray(random.permuted(in_order.reshape(shape[::-1]), axis=1).T)

    @property
    def _batch(self) -> int:
        fitting = min(_ROOM // (self.rounds * len(self.game.players)), 2**13)
        return fitting // 128 * 128 or fitting or 1
