"""A sample: each chunk draws its own sequences, from the seed and its number."""

from dataclasses import dataclass

import numpy as np

from ...methods import Floats
from . import lattice, playing
from .chunks import Job
from .forecasting import Pulse, sequence_by_sequence
from .lattice import Ints
from .tally import Tally, rows_of

_ROOM = 2**21
"""How many predictions and counts a chunk may hold, unless one sequence alone has more."""
_LONGEST_IN_LANES = 2000
"""Past this, plain sums would drift too far to tell a whole number, and sequences are stepped."""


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
            # Steps of 2^-32 are finer than any sample can tell, and come twice as fast as doubles.
            bits = random.bit_generator.random_raw((self.rounds, -(-shape[1] // 2))).view(np.uint32)
            events, rows = bits[:, : shape[1]] * 2.0**-32, np.zeros(shape[1], np.int64)
        if self.rounds > _LONGEST_IN_LANES:
            results = playing.one_by_one(self.game, events, pulse)
        else:
            ask = sequence_by_sequence(events, pulse)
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
        each_round = len(self.game.players) + 2 * len(self.game.values or ())
        in_lanes = self.rounds <= _LONGEST_IN_LANES and playing.is_vectorised(self.game)
        fitting = min(_ROOM // (1 if in_lanes else 16) // (self.rounds * each_round), 2**14)
        return fitting // 128 * 128 or fitting or 1
