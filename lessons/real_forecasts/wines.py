"""The game of the first two steps: which of two wines has more alcohol?"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...toolkit import games

PAIRS = 100


class Comparisons(NamedTuple):
    pairs: NDArray[np.intp]
    run: games.Run


@cache
def wines() -> games.Cues:
    return games.bundled_cues("wine")


@lru_cache(maxsize=4)
def comparisons(seed: int) -> Comparisons:
    pairs = wines().pairs(PAIRS, seed)
    return Comparisons(pairs, wines().compare(pairs).play(["ITB", games.LRW("leader"), "ERW"]))


def script(seed: int, printing: str) -> str:
    return (
        "from inductionlab import games\n\n"
        f'wines = games.bundled_cues("wine").game(pairs={PAIRS}, seed={seed})\n'
        f'run = wines.play(["ITB", games.LRW("leader"), "ERW"])\n{printing}\n'
    )
