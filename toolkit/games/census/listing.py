"""The enumeration for any method: a chunk is every sequence that starts in one way."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from ...methods import Floats, Method
from ..pool import Pool
from . import playing
from .chunks import Job
from .forecasting import Pulse
from .tally import Tally, rows_of


@dataclass(frozen=True)
class Listing(Job):
    each: Floats | None = None
    """If given, the cells add up chances: those of one sequence with each count vector."""

    @property
    def chunks(self) -> int:
        return int(len(self._values) ** (self.rounds - self._depth))

    def tally(self, chunk: int, pulse: Pulse) -> Tally:
        kinds, endings = len(self._values), len(self._values) ** self._depth
        places = kinds ** np.arange(self.rounds - 1, -1, -1)
        symbols = np.empty((self.rounds, endings), np.int64)
        opening = self.rounds - self._depth
        symbols[:opening] = (chunk * endings // places[:opening] % kinds)[:, None]
        symbols[opening:] = np.indices((kinds,) * self._depth).reshape(self._depth, endings)
        events = np.array(self._values)[symbols]
        ask = partial(self._ask, events[:opening, 0].tolist(), pulse)
        results = playing.results(self.game, events, ask, pulse, self.width)
        return Tally.of(results, rows_of(self.game, symbols), self.rounds, self.each)

    def _ask(self, opening: list[float], pulse: Pulse, method: Method) -> Floats:
        """Ask once at each node of the tree, forking the learner where the sequences part."""
        kinds = len(self._values)
        said: list[list[float]] = [[] for _ in range(self.rounds)]

        def visit(pool: Pool, seen: int) -> None:
            pulse()
            said[seen] += pool.predict()
            if seen + 1 < self.rounds:
                *others, last = opening[seen : seen + 1] or self._values
                for event in others:
                    twin = pool.fork()
                    twin.observe(event)
                    visit(twin, seen + 1)
                pool.observe(last)
                visit(pool, seen + 1)

        visit(Pool([method], [0], None), 0)
        return np.array([np.repeat(level, kinds**self._depth // len(level)) for level in said])

    @property
    def _values(self) -> tuple[float, ...]:
        return self.game.values or ()

    @property
    def _depth(self) -> int:
        most = min(2**19 // (self.rounds * len(self.game.players)), 2**13)
        most = most if playing.is_vectorised(self.game) else min(most, 2**11)
        depths = range(2, self.rounds + 1)
        return max([1, *(depth for depth in depths if len(self._values) ** depth <= most)])
