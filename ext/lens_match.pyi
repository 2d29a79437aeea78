import numpy as np
from numpy.typing import NDArray

_Shorts = NDArray[np.short]
_Ints = NDArray[np.intc]

ANALOGY_LEVELS: int

def analogies(
    source: _Shorts, target: _Shorts, cells: _Ints, offsets: _Ints, rewards: _Shorts, prior: _Shorts
) -> _Ints: ...
