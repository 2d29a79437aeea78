import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intc]

def fill_scores(said: Floats, events: Floats, squared: bool, scores: Floats) -> None:
    """An absence scores NaN."""

def fill_success(scores: Floats, success: Floats) -> None: ...
def fill_regret(
    said: Floats, events: Floats, squared: bool, own: Floats, totals: Floats, regret: Floats
) -> None:
    """The greatest lead of a method over the scores `own`. `totals` is (2, methods) zeros."""

def fill_switching(
    said: Floats,
    events: Floats,
    squared: bool,
    best: Floats,
    since: Indices,
    leaders: Indices,
    starts: Indices,
) -> None:
    """For each round and number of switches, the best path's last method and its first round.

    `best` and `since` are (switches + 1, methods) zeros.
    """
