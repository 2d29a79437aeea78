"""How well one cloud matches another."""

import numpy as np

from .. import checks
from .clouds import Floats, as_cloud
from .geometry import Neighbours, norms


def diagonal(points: object) -> float:
    """The length of the diagonal of the cloud's bounding box."""
    return float(norms(np.ptp(as_cloud(points), axis=0)))


def f_score(guess: object, truth: object, within: float) -> float:
    """The harmonic mean of precision and recall, where points match `within` a distance.

    Guessing nothing scores 1 if there is nothing, and 0 otherwise.
    """
    ours, theirs = pair(guess, truth, "The guessed points", "The true points", fewest=0)
    within = checks.number(within, "within", 0, np.inf)
    if not (len(ours) and len(theirs)):
        return float(len(ours) == len(theirs))
    precision = float(np.mean(Neighbours(theirs).nearest(ours)[0] <= within))
    recall = float(np.mean(Neighbours(ours).nearest(theirs)[0] <= within))
    return 2 * precision * recall / (precision + recall) if precision else 0.0


def pair(first: object, second: object, *names: str, fewest: int) -> tuple[Floats, Floats]:
    ours, theirs = as_cloud(first, names[0], fewest), as_cloud(second, names[1], fewest)
    if ours.shape[1] != theirs.shape[1]:
        raise ValueError(
            "Both clouds must have the same number of coordinates, "
            f"not {ours.shape[1]} and {theirs.shape[1]}."
        )
    return ours, theirs
